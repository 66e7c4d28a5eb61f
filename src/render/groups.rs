//! Widgets that are drawn as one picture. Each is drawn into a texture, which is filtered and masked, and is then drawn at its
//! opacity. Each of those steps is only taken again when something that it depends on has changed.

use std::sync::Arc;

use glam::{Affine2, Mat3};
use rustc_hash::FxHashMap;

use super::{
    draws::Draw,
    filter_plan::{FilterPlan, Planner},
    layer_texture::{LayerTexture, QuadTarget},
    overlap::pixel_bounds,
    pipeline::BindGroups,
    quad::{GpuPlacement, Quad},
    uploader::Uploader,
};
use crate::{
    compose::{Effects, ItemId, ItemKind, Placement},
    geometry::Rect,
    render_frame::SceneLayer,
    transform::Transform,
};

/// The groups of one layer, by the items that stand for them.
#[derive(Default)]
pub(super) struct Groups {
    pub all: FxHashMap<ItemId, Group>,
    /// The groups that are not [`Stale::No`]. A change of a group's own opacity alone does not put it here.
    pub stale: Vec<ItemId>,
}

/// The earliest step that a group must take again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stale {
    No,
    /// Its texture goes somewhere else, and may need another filter.
    Place,
    Filter,
    Content,
}

pub(super) struct Group {
    /// What goes into its texture.
    pub draws: Vec<Draw>,
    pub mask_draws: Vec<Draw>,
    /// The group that it is in.
    pub outer: Option<ItemId>,
    pub effects: Option<Arc<Effects>>,
    pub stale: Stale,
    /// The pixels that its members touch, and those that its mask does.
    ink: Ink,
    /// The pixels around it that it touches.
    pub bounds: Rect,
    pub content: Option<QuadTarget>,
    pub mask: Option<QuadTarget>,
    pub plan: FilterPlan,
    /// The output of the plan, if that has any passes.
    pub filtered: Option<LayerTexture>,
    /// Those of its own pixels in which a member shows its backdrop, and what lies behind the members there.
    pub backdrop_area: Rect,
    pub below: Option<QuadTarget>,
}

#[derive(Clone, Copy)]
struct Ink {
    content: Rect,
    mask: Rect,
}

impl Ink {
    const NOTHING: Self = Self { content: Rect::NOTHING, mask: Rect::NOTHING };
}

impl Groups {
    /// Adds a group unless it is there, and notes which group it is in and what its effects are.
    pub fn keep(&mut self, id: ItemId, outer: Option<ItemId>, effects: Option<&Arc<Effects>>) {
        let Some(group) = self.all.get_mut(&id) else {
            self.all.insert(id, Group::new(outer, effects.cloned()));
            return self.stale.push(id);
        };
        let is_moved = std::mem::replace(&mut group.outer, outer) != outer;
        if is_moved || group.effects.as_ref() != effects {
            group.effects = effects.cloned();
            self.mark(id, Stale::Place);
        }
    }

    /// Notes that what is in a group has changed, if there is one.
    #[inline]
    pub fn invalidate(&mut self, id: Option<ItemId>) {
        if let Some(id) = id {
            self.mark(id, Stale::Content);
        }
    }

    pub fn mark(&mut self, id: ItemId, stale: Stale) {
        if let Some(group) = self.all.get_mut(&id) {
            if group.stale == Stale::No {
                self.stale.push(id);
            }
            group.stale = group.stale.max(stale);
        }
    }

    /// Marks the groups around the stale ones too, and puts them all in the order in which they are drawn: inner ones first.
    pub fn complete_stale(&mut self) {
        self.stale.retain(|id| self.all.contains_key(id));
        let mut next = 0;
        while let Some(&id) = self.stale.get(next) {
            self.invalidate(self.all[&id].outer);
            next += 1;
        }
        let depth = |id: ItemId| std::iter::successors(Some(id), |id| self.all[id].outer).count();
        self.stale.sort_by_cached_key(|&id| (std::cmp::Reverse(depth(id)), id));
        self.stale.dedup();
    }

    pub fn get_mut(&mut self, id: ItemId) -> &mut Group {
        self.all.get_mut(&id).expect("a group outlives its members")
    }

    /// Gives a stale group its textures and its plan. The groups inside it must have theirs.
    pub fn cover(
        &mut self,
        id: ItemId,
        layer: &SceneLayer,
        uploader: &mut Uploader,
        bind_groups: &BindGroups,
        masks: &wgpu::Texture,
    ) {
        if self.all[&id].stale == Stale::Content {
            let ink = self.ink_of_members(id, layer);
            let group = self.get_mut(id);
            group.ink = ink;
            group.content =
                QuadTarget::covering(group.content.take(), ink.content, uploader, bind_groups, masks);
            group.mask = QuadTarget::covering(group.mask.take(), ink.mask, uploader, bind_groups, masks);
        }
        self.get_mut(id).plan_effects(uploader.device.limits().max_texture_dimension_2d);
    }

    pub fn bytes(&self) -> u64 {
        let textures = self.all.values().flat_map(|group| {
            let targets = [&group.content, &group.mask, &group.below].into_iter().flatten();
            targets.map(|target| &target.texture).chain(&group.filtered)
        });
        textures.map(|texture| texture.bytes).sum()
    }

    fn ink_of_members(&self, group: ItemId, layer: &SceneLayer) -> Ink {
        let outer = |id: &ItemId| layer.item(*id).placement.group;
        let inside = layer
            .after(group)
            .take_while(|id| std::iter::successors(outer(id), outer).any(|around| around == group));
        let mut ink = Ink::NOTHING;
        for id in inside.filter(|id| outer(id) == Some(group)) {
            let item = layer.item(id);
            match item.kind {
                ItemKind::Shapes => ink.content = ink.content.union(pixel_bounds(item)),
                ItemKind::Group(_) => ink.content = ink.content.union(self.all[&id].bounds),
                ItemKind::Mask => ink.mask = pixel_bounds(item),
            }
        }
        ink
    }
}

impl Group {
    fn new(outer: Option<ItemId>, effects: Option<Arc<Effects>>) -> Self {
        Self {
            draws: Vec::new(),
            mask_draws: Vec::new(),
            outer,
            effects,
            stale: Stale::Content,
            ink: Ink::NOTHING,
            bounds: Rect::NOTHING,
            content: None,
            mask: None,
            plan: FilterPlan::default(),
            filtered: None,
            backdrop_area: Rect::NOTHING,
            below: None,
        }
    }

    /// From its own pixels to those around it.
    pub fn to_outer(&self) -> Transform {
        self.effects.as_ref().map_or(Transform::IDENTITY, |effects| effects.to_outer)
    }

    /// The texture that its quad shows.
    pub fn picture(&self) -> Option<&LayerTexture> {
        if self.plan.passes.is_empty() {
            Some(&self.content.as_ref()?.texture)
        } else {
            self.filtered.as_ref()
        }
    }

    /// The quad that draws its texture, for the item that stands for it.
    pub fn quad(&self, id: ItemId) -> Quad {
        let grid = self
            .plan
            .passes
            .last()
            .map(|pass| pass.output)
            .or(self.content.as_ref().map(|content| content.grid));
        match grid {
            Some(grid) if !self.bounds.is_empty() => {
                let to_texels = (self.to_outer() * grid.texels_to_pixels().into()).inverse();
                Quad::of_layer(id, self.bounds, to_texels.matrix())
            }
            _ => Quad::of_layer(id, Rect::default(), Mat3::ZERO),
        }
    }

    /// The placement that its quad needs, given that of its item.
    pub fn placement(&self, own: &Placement) -> GpuPlacement {
        let rounded_clip = if self.effects.is_some() { own.rounded_clip } else { None };
        (&Placement { transform: Affine2::IDENTITY, rounded_clip, gliding: false, ..*own }).into()
    }

    fn plan_effects(&mut self, longest_side: u32) {
        let (mut plan, mut bounds) = (FilterPlan::default(), self.ink.content);
        if let Some(effects) = &self.effects
            && !bounds.is_empty()
        {
            let mut planner = Planner::for_layer(bounds, effects.wanted, longest_side);
            planner.filter(&effects.filter, effects.scale, effects.area);
            if effects.has_mask {
                planner.mask(self.ink.mask);
            }
            let ink = planner.ink();
            bounds = if ink.is_empty() {
                ink
            } else {
                effects.to_outer.bounds(ink).inflate(1.0).intersection(effects.bounds)
            };
            plan = planner.finish();
        }
        self.bounds = if bounds.is_empty() {
            Rect::NOTHING
        } else {
            Rect { min: bounds.min.floor(), max: bounds.max.ceil() }
        };
        if plan != self.plan {
            if plan.passes.is_empty() {
                self.filtered = None;
            }
            self.plan = plan;
            self.stale = self.stale.max(Stale::Filter);
        }
    }
}
