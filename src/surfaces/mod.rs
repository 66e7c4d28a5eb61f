//! The rectangles in the game's world that screens are opened on: who sees and reaches each, and at what resolution it is drawn.

mod resolution;
mod sight;
mod surface;
mod view;

use glam::{Affine2, Affine3A, UVec2, Vec2};
use slotmap::SlotMap;
use smallvec::SmallVec;

pub use surface::{Engage, MeshHit, Surface};
pub(crate) use view::{SurfaceView, Viewer};

use crate::{
    geometry::Rect,
    input::PlayerId,
    projection::{SurfaceId, WorldSource},
    transform::Transform,
};
use resolution::Claim;
use sight::SightSamples;

/// The texels that all surfaces' textures may have together, unless the game says otherwise.
const USUAL_BUDGET: u64 = 4096 * 4096;

fn is_on_surface(uv: Vec2) -> bool {
    Rect::from_size(Vec2::ONE).contains(uv)
}

/// A surface that has been added.
pub(crate) struct LiveSurface {
    pub config: Surface,
    /// The player who has engaged it.
    pub user: Option<PlayerId>,
    /// The players whose cameras were out of its reach in the last `update_world`.
    far_from: SmallVec<[PlayerId; 4]>,
    /// One for each player who saw it in the last `update_world`.
    views: SmallVec<[SurfaceView; 1]>,
    /// Its texels to a UI unit, while it has a texture.
    resolution: Option<f32>,
    /// The number of the frame in which it was last in view.
    last_seen: u64,
}

/// A point of a surface that lies under a pointer.
#[derive(Clone, Copy)]
pub(crate) struct SurfaceHit {
    pub surface: SurfaceId,
    /// Where it is on the surface, in UI units.
    pub position: Vec2,
    /// Whether the player may use that point: it is within reach and in sight, or they have engaged the surface.
    pub is_usable: bool,
    depth: f32,
}

/// What has changed since the surfaces were last observed.
#[derive(Default)]
pub(crate) struct Observed {
    /// The surfaces whose entities are gone.
    pub gone: Vec<SurfaceId>,
    /// Whether any has come into view or left it.
    pub has_new_visibility: bool,
    /// Whether any has come within a player's reach and sight, or left those.
    pub has_new_reach: bool,
    /// Whether any shows in another place.
    pub has_moved: bool,
}

/// Where a player points, in the window's device pixels.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub player: PlayerId,
    pub pixel: Vec2,
}

impl LiveSurface {
    pub fn view(&self, player: PlayerId) -> Option<&SurfaceView> {
        self.views.iter().find(|view| view.viewer.player == player)
    }

    #[cfg(feature = "render")]
    pub fn views(&self) -> &[SurfaceView] {
        &self.views
    }

    /// The view by which its widgets have places in the window: that of its user, or else of the first player who sees it.
    fn main_view(&self) -> Option<&SurfaceView> {
        self.user.map_or(self.views.first(), |user| self.view(user))
    }

    /// Whether its texture must be kept up to date.
    pub fn is_seen(&self) -> bool {
        !self.views.is_empty() || self.config.fixed_resolution.is_some()
    }

    pub fn is_open_to(&self, player: PlayerId) -> bool {
        self.user.is_none_or(|user| user == player) && self.config.shows_to(player)
    }

    /// Whether a player was too far away to use it in the last `update_world`, whichever way they looked.
    pub fn is_far_from(&self, player: PlayerId) -> bool {
        self.far_from.contains(&player)
    }

    /// Gives it to a player, who counts as near it until the next `update_world`, or with `None` to nobody.
    pub fn set_user(&mut self, user: Option<PlayerId>) {
        self.user = user;
        self.far_from.retain(|player| Some(*player) != user);
    }

    /// Whether a player could point at some part of it without engaging it.
    pub fn is_reached_by(&self, player: PlayerId) -> bool {
        self.is_open_to(player) && self.view(player).is_some_and(|view| view.sight.is_any_clear())
    }

    /// How far its middle is from a player who reaches it.
    pub fn distance_if_reached(&self, player: PlayerId) -> Option<f32> {
        let view = self.view(player).filter(|_| self.is_reached_by(player))?;
        Some(view.quad.center.distance(view.viewer.lens.eye))
    }

    /// Finds its views, with its entity at this place.
    fn observe(&mut self, to_world: Affine3A, viewers: &[Viewer], aims: &[Aim], source: &dyn WorldSource) {
        let config = &self.config;
        self.far_from.clear();
        for viewer in viewers.iter().filter(|viewer| config.shows_to(viewer.player)) {
            let mut view = SurfaceView::new(config, to_world, *viewer);
            self.far_from.extend((!view.is_near).then_some(viewer.player));
            if !view.find_visible_part(config) {
                continue;
            }
            if view.is_near && self.is_open_to(viewer.player) {
                let pointers = aims.iter().filter(|aim| aim.player == viewer.player).map(|aim| aim.pixel);
                view.sight = SightSamples::take(config, &view, pointers, source);
            }
            self.views.push(view);
        }
    }

    /// Its texels to a UI unit, while it has a texture.
    pub fn resolution(&self) -> Option<f32> {
        self.resolution
    }

    pub fn texture_size(&self) -> Option<UVec2> {
        Some(resolution::texture_size(self.config.size, self.resolution?))
    }

    /// The UI units that its texture spans. That has whole texels, so this may be half of one more or less than its size.
    fn extent(&self) -> Vec2 {
        self.texture_size()
            .zip(self.resolution)
            .map_or(self.config.size, |(size, resolution)| size.as_vec2() / resolution)
    }

    /// From its UI units to the window's device pixels, if it is a rectangle that is in view.
    pub fn to_window(&self) -> Option<Transform> {
        let view = self.main_view().filter(|_| self.config.mesh.is_none())?;
        Some(view.to_pixels() * Affine2::from_scale(self.extent().recip()).into())
    }

    /// The device pixel at which a player sees a point of it, which is given in its UI units.
    pub fn pixel_of(&self, position: Vec2, player: PlayerId) -> Option<Vec2> {
        self.view(player)?.pixel_of(&self.config, position / self.extent())
    }

    /// Where a pointer is in its UI units, even beyond its edges. `None` if the ray misses its plane or its mesh.
    pub fn position_of(&self, aim: Aim) -> Option<Vec2> {
        Some(self.view(aim.player)?.cast(&self.config, aim.pixel)?.uv * self.extent())
    }
}

/// Every surface. It knows nothing of the screens on them.
pub(crate) struct Surfaces {
    all: SlotMap<SurfaceId, LiveSurface>,
    /// The texels that their textures may have together.
    budget: u64,
    /// How often the world has been looked at.
    frames: u64,
    /// Kept for its capacity.
    claims: Vec<Claim>,
}

impl Default for Surfaces {
    fn default() -> Self {
        Self { all: SlotMap::default(), budget: USUAL_BUDGET, frames: 0, claims: Vec::new() }
    }
}

/// Finding surfaces.
impl Surfaces {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn get(&self, id: SurfaceId) -> Option<&LiveSurface> {
        self.all.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (SurfaceId, &LiveSurface)> {
        self.all.iter()
    }

    /// The surface that a player has engaged.
    pub fn engaged_by(&self, player: PlayerId) -> Option<SurfaceId> {
        self.iter().find(|(_, surface)| surface.user == Some(player)).map(|(id, _)| id)
    }

    /// The points at which a pointer's ray passes through surfaces, from near to far.
    pub fn under(&self, aim: Aim) -> SmallVec<[SurfaceHit; 2]> {
        let hit_on = |(id, surface): (SurfaceId, &LiveSurface)| {
            let view = surface.view(aim.player).filter(|view| view.viewer.viewport.contains(aim.pixel))?;
            let hit = view.cast(&surface.config, aim.pixel).filter(|hit| is_on_surface(hit.uv))?;
            let is_usable = surface.user == Some(aim.player)
                || (view.reaches(&surface.config, hit.point) && view.sight.is_clear_at(hit.uv));
            let depth = view.viewer.lens.depth(hit.point);
            Some(SurfaceHit { surface: id, position: hit.uv * surface.extent(), is_usable, depth })
        };
        let mut hits: SmallVec<_> = self.iter().filter_map(hit_on).collect();
        // Of those at one depth, the last is drawn on top.
        hits.reverse();
        hits.sort_by(|one: &SurfaceHit, other| one.depth.total_cmp(&other.depth));
        hits
    }
}

/// Changing surfaces.
impl Surfaces {
    pub fn add(&mut self, config: Surface) -> SurfaceId {
        self.all.insert(LiveSurface {
            config,
            user: None,
            far_from: SmallVec::new(),
            views: SmallVec::new(),
            resolution: None,
            last_seen: 0,
        })
    }

    pub fn remove(&mut self, id: SurfaceId) {
        self.all.remove(id);
    }

    pub fn get_mut(&mut self, id: SurfaceId) -> Option<&mut LiveSurface> {
        self.all.get_mut(id)
    }

    pub fn set_budget(&mut self, texels: u64) {
        self.budget = texels;
    }

    /// Keeps what players saw in their viewports, after those have changed.
    pub fn set_viewports(&mut self, viewport_of: impl Fn(PlayerId) -> Rect) {
        for view in self.all.values_mut().flat_map(|surface| &mut surface.views) {
            view.viewer.viewport = viewport_of(view.viewer.player);
        }
    }

    /// Works out who sees and reaches each surface. `aims` are where the pointers are.
    pub fn observe(&mut self, viewers: &[Viewer], aims: &[Aim], source: &dyn WorldSource) -> Observed {
        self.frames += 1;
        let mut observed = Observed::default();
        for (id, surface) in &mut self.all {
            let entity = surface.config.anchor.entity;
            let Some(to_world) = entity.map_or(Some(Affine3A::IDENTITY), |entity| source.transform(entity))
            else {
                observed.gone.push(id);
                continue;
            };
            let before = std::mem::take(&mut surface.views);
            surface.observe(to_world, viewers, aims, source);
            let (before, now) = (before.iter(), surface.views.iter());
            let reach = |view: &SurfaceView| view.sight.is_any_clear().then_some(view.viewer.player);
            let place = |view: &SurfaceView| (view.viewer, view.clip);
            observed.has_new_visibility |= (before.len() == 0) != (now.len() == 0);
            observed.has_new_reach |= before.clone().filter_map(reach).ne(now.clone().filter_map(reach));
            observed.has_moved |= before.map(place).ne(now.map(place));
            if !surface.views.is_empty() {
                surface.last_seen = self.frames;
            }
        }
        observed
    }

    /// Gives each surface its resolution, and returns whether any is a new one. `has_changed` says whether a surface has to be
    /// drawn again in any case.
    pub fn choose_resolutions(&mut self, has_changed: impl Fn(SurfaceId) -> bool) -> bool {
        self.claims.clear();
        self.claims.extend(self.all.iter().map(|(id, surface)| {
            let Surface { size, fixed_resolution, .. } = surface.config;
            let largest = surface.views.iter().map(|view| view.pixels_per_unit).reduce(f32::max);
            Claim {
                size,
                resolution: surface.resolution.map(|resolution| resolution::within_limits(resolution, size)),
                needed: match fixed_resolution {
                    Some(fixed) => Some(resolution::within_limits(fixed, size)),
                    None => largest.map(|pixels| resolution::needed_for(pixels, size)),
                },
                is_fixed: fixed_resolution.is_some(),
                has_changed: has_changed(id),
                last_seen: surface.last_seen,
            }
        }));
        resolution::share(&mut self.claims, self.budget);
        let mut is_any_new = false;
        for (surface, claim) in self.all.values_mut().zip(&self.claims) {
            is_any_new |= std::mem::replace(&mut surface.resolution, claim.resolution) != claim.resolution;
        }
        is_any_new
    }
}
