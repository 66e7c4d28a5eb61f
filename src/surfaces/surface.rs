//! What a game says about a surface.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::{
    geometry::sanitize,
    input::PlayerId,
    opaque::opaque_debug,
    projection::{Ray, SurfaceId, WorldAnchor},
};

/// No side of a surface is longer, in UI units.
const LONGEST_SIDE: f32 = 16_384.0;

/// A rectangle in the game's world that screens are opened on, such as a terminal on a wall.
///
/// ```
/// # use proscenium::{Surface, glam::Vec3, prelude::*};
/// let mut ui = Ui::new();
/// let on_the_wall = Surface::new((640.0, 400.0), Vec3::new(4.0, 1.5, -8.0)).width(1.2).facing(Vec3::Z, Vec3::Y);
/// let terminal = ui.add_surface(on_the_wall);
/// ui.open_on(terminal, Layer::MENU, panel().child(button("Open the gate")));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Surface {
    pub(crate) size: Vec2,
    pub(crate) anchor: WorldAnchor,
    pub(super) width: f32,
    /// It faces the camera if it has none.
    pub(super) orientation: Option<Orientation>,
    pub(super) reach: Option<f32>,
    pub(crate) only_for: Option<PlayerId>,
    is_visible: bool,
    pub(super) is_two_sided: bool,
    pub(crate) brightness: f32,
    pub(crate) is_drawn_by_game: bool,
    pub(super) mesh: Option<Arc<CastRay>>,
    pub(super) fixed_resolution: Option<f32>,
}

opaque_debug!(Surface { size, anchor, width, brightness, is_drawn_by_game });

type CastRay = dyn Fn(Ray) -> Option<MeshHit> + Send + Sync;

#[derive(Clone, Copy)]
pub(super) struct Orientation {
    pub normal: Vec3,
    pub up: Vec3,
}

/// Where a ray meets the [mesh](Surface::mesh) that shows a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshHit {
    /// The texture coordinates there. They go from 0 to 1 across the surface, starting at its top left.
    pub uv: Vec2,
    /// How far along the ray it is.
    pub distance: f32,
}

/// A message that has the player who sends it [engage](crate::Player::engage) a surface:
/// `ActionBinding::new(USE, "Use").send(Engage(terminal))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Engage(pub SurfaceId);

fn within_limits(size: Vec2) -> Vec2 {
    size.map(|side| sanitize(side).clamp(1.0, LONGEST_SIDE))
}

impl Surface {
    /// A surface of this size in UI units, with its middle on a point or an entity. Each side is from 1 to 16,384 units long.
    /// It is one world unit wide and faces the camera, until it is told otherwise.
    pub fn new(size: impl Into<Vec2>, anchor: impl Into<WorldAnchor>) -> Self {
        Self {
            size: within_limits(size.into()),
            anchor: anchor.into(),
            width: 1.0,
            orientation: None,
            reach: None,
            only_for: None,
            is_visible: true,
            is_two_sided: false,
            brightness: 1.0,
            is_drawn_by_game: false,
            mesh: None,
            fixed_resolution: None,
        }
    }

    /// Gives it another size in UI units. Its width in the world stays.
    pub fn size(self, size: impl Into<Vec2>) -> Self {
        Self { size: within_limits(size.into()), ..self }
    }

    /// Puts its middle on another point or entity.
    pub fn anchor(self, anchor: impl Into<WorldAnchor>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }

    /// Its width in world units. Its height follows from its size.
    pub fn width(self, width: f32) -> Self {
        Self { width: width.abs(), ..self }
    }

    /// Turns its front along `normal`, and its top edge towards `up`. On an entity, both are in that entity's own space. Its
    /// text reads from the front in a world of either handedness.
    pub fn facing(self, normal: Vec3, up: Vec3) -> Self {
        Self { orientation: Some(Orientation { normal, up }), ..self }
    }

    /// How far from the camera's eye a player can point at it or select it, in world units. The default is 5, and under an
    /// orthographic camera there is then no limit. With 0 it is only for looking at, unless a player engages it.
    pub fn reach(self, distance: f32) -> Self {
        Self { reach: Some(distance), ..self }
    }

    /// Lets only one player see and use it, as a wrist display. It goes when they leave.
    pub fn only_for(self, player: PlayerId) -> Self {
        Self { only_for: Some(player), ..self }
    }

    /// Hides it from everyone, or shows it again, as for a wrist display that is put away. Its screens stay open.
    pub fn visible(self, is_visible: bool) -> Self {
        Self { is_visible, ..self }
    }

    pub(super) fn shows_to(&self, player: PlayerId) -> bool {
        self.is_visible && self.only_for.is_none_or(|owner| owner == player)
    }

    /// Whether it also shows from behind, mirrored, as on a pane of glass. A pointer only ever reaches its front.
    pub fn two_sided(self, is_two_sided: bool) -> Self {
        Self { is_two_sided, ..self }
    }

    /// Multiplies its light as it is drawn, for a scene with exposure or bloom. The default is 1.
    pub fn brightness(self, brightness: f32) -> Self {
        Self { brightness: sanitize(brightness).max(0.0), ..self }
    }

    /// Whether the game draws its texture, as on a lit rectangle in the same place. It is then left out when the others are drawn.
    pub fn drawn_by_game(self, is_drawn_by_game: bool) -> Self {
        Self { is_drawn_by_game, ..self }
    }

    /// Says that the game draws its texture on a mesh of any shape, around its anchor. `cast` finds where a ray meets that
    /// mesh. The ray is in the space of the surface's entity. If that is anchored to a point, the point is the origin.
    ///
    /// Its [`width`](Self::width) should be that of the mesh when unrolled, and which way it faces no longer counts.
    pub fn mesh(self, cast: impl Fn(Ray) -> Option<MeshHit> + Send + Sync + 'static) -> Self {
        Self { mesh: Some(Arc::new(cast)), is_drawn_by_game: true, ..self }
    }

    /// Gives its texture this many texels to a UI unit for good, and keeps that up to date even where no player sees it, as
    /// for a mirror or a material that is made once. With `None` its resolution follows its size on screen.
    pub fn fixed_resolution(self, texels_per_unit: impl Into<Option<f32>>) -> Self {
        Self { fixed_resolution: texels_per_unit.into().map(sanitize), ..self }
    }
}
