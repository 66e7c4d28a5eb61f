//! Widgets that glide to the places that layout gives them.
//!
//! Layout puts a widget in its new place at once. Its `shift` then takes it back to where it was, and fades to nothing.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Arena, Decoration, Node, Tree, WidgetId};
use crate::{
    geometry::Rect,
    style::{Changes, Ease, Scroll},
};

#[derive(Default)]
pub(crate) struct Glides {
    /// The widgets with a `layout_transition`, and the likenesses, which stay where they are when their parents move.
    followed: BTreeSet<WidgetId>,
    /// Where those and their ancestors lay in their parents when they were last drawn.
    boxes: FxHashMap<WidgetId, Rect>,
    /// The layout pass after which that was.
    layout_pass: u32,
    moving: BTreeMap<WidgetId, Glide>,
}

struct Glide {
    from: Vec2,
    start: Duration,
}

impl Glides {
    pub(super) fn follow(&mut self, id: WidgetId) {
        self.followed.insert(id);
    }

    /// Has a likeness stay where a widget was last drawn. The layout that will take the widget out has yet to run.
    pub(super) fn take_place(&mut self, likeness: WidgetId, widget: WidgetId, nodes: &Arena) {
        self.followed.insert(likeness);
        self.boxes.insert(likeness, nodes[widget].laid_out_box());
        self.note_boxes(nodes[widget].parent, nodes);
    }

    pub(super) fn is_moving(&self, id: WidgetId) -> bool {
        self.moving.contains_key(&id)
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.moving.is_empty()
    }

    /// Notes the boxes of a widget and its ancestors, up to the first that is known.
    fn note_boxes(&mut self, mut next: Option<WidgetId>, nodes: &Arena) {
        while let Some(id) = next.filter(|id| !self.boxes.contains_key(id)) {
            self.boxes.insert(id, nodes[id].laid_out_box());
            next = nodes[id].parent;
        }
    }

    /// How far a widget has jumped since it was last drawn. An ancestor that has changed size has moved because of its content,
    /// as a centred list does, so its move counts too. One that has kept its size, scrolls or glides takes its content along.
    fn jump_of(&self, id: WidgetId, nodes: &Arena) -> Option<Vec2> {
        let mut jump = nodes[id].laid_out_box().min - self.boxes.get(&id)?.min;
        let mut next = nodes[id].parent;
        while let Some(ancestor) = next {
            let (node, old) = (&nodes[ancestor], self.boxes.get(&ancestor)?);
            let is_same_size = node.size.abs_diff_eq(old.size(), 0.01);
            if is_same_size || node.style.scroll != Scroll::None || node.style.layout_transition > 0.0 {
                break;
            }
            jump += node.laid_out_box().min - old.min;
            next = node.parent;
        }
        Some(jump)
    }
}

fn is_likeness(node: &Node) -> bool {
    node.scope_info.decoration == Some(Decoration::Likeness)
}

impl Tree {
    /// Shifts back the widgets that layout has moved since they were last drawn. Layout must be up to date.
    pub(crate) fn start_glides(&mut self) {
        let glides = &mut self.animations.glides;
        if glides.followed.is_empty() && glides.boxes.is_empty() {
            return;
        }
        let is_new = |id: &WidgetId| {
            !glides.boxes.contains_key(id) && self.nodes.get(*id).is_none_or(Node::is_visible)
        };
        if glides.layout_pass == self.dirty.layout_passes && !glides.followed.iter().any(is_new) {
            return;
        }
        let mut glides = std::mem::take(glides);
        glides.layout_pass = self.dirty.layout_passes;
        let is_followed = |node: &Node| node.style.layout_transition > 0.0 || is_likeness(node);
        glides.followed.retain(|&id| self.nodes.get(id).is_some_and(is_followed));

        let mut shifted = Vec::new();
        for &id in &glides.followed {
            let (node, Some(jump)) = (&self.nodes[id], glides.jump_of(id, &self.nodes)) else { continue };
            let root = &self.roots[node.root];
            let is_far = jump.abs().cmpgt(2.0 * root.viewport.size() / root.scale).any();
            let is_instant = self.timers.clock.reduced_motion || node.skips_transitions || node.pin.is_some();
            if jump.length() > 0.01
                && !is_far
                && !is_instant
                && node.is_visible()
                && !self.is_clipped_away(node, jump)
            {
                shifted.push((id, node.shift - jump));
            }
        }
        glides.boxes.clear();
        for id in glides.followed.clone().into_iter().filter(|&id| self.is_shown(id)) {
            glides.note_boxes(Some(id), &self.nodes);
        }
        self.animations.glides = glides;

        for (id, from) in shifted {
            if !is_likeness(&self.nodes[id]) {
                self.animations.glides.moving.insert(id, Glide { from, start: self.timers.clock.now });
            }
            self.set_shift(id, from);
        }
    }

    /// Moves the widgets that are gliding on.
    pub(crate) fn advance_glides(&mut self) {
        let (clock, mut shifts) = (self.timers.clock, Vec::new());
        self.animations.glides.moving.retain(|&id, glide| {
            let Some(node) = self.nodes.get(id) else { return false };
            let time = (clock.now - glide.start).as_secs_f32() / node.style.layout_transition;
            let goes_on = (0.0..0.999).contains(&time) && !clock.reduced_motion && !node.skips_transitions;
            shifts
                .push((id, if goes_on { glide.from * (1.0 - Ease::OutCubic.at(time)) } else { Vec2::ZERO }));
            goes_on
        });
        for (id, shift) in shifts {
            self.set_shift(id, shift);
        }
    }

    /// Whether a widget's parent hides the whole way of its jump.
    fn is_clipped_away(&self, node: &Node, jump: Vec2) -> bool {
        let Some(parent) =
            node.parent.map(|parent| &self.nodes[parent]).filter(|parent| parent.style.clips())
        else {
            return false;
        };
        let now = node.laid_out_box();
        !Rect::at(parent.scroll_shift(), parent.size).overlaps(now.union(now.translate(node.shift - jump)))
    }

    fn set_shift(&mut self, id: WidgetId, shift: Vec2) {
        self.nodes[id].shift = shift;
        self.invalidate(id, Changes::COMPOSE);
        self.note_motion(id);
    }
}
