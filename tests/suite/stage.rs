//! A game's world for the tests of world-space UI.

use std::{cell::RefCell, collections::HashMap, f32::consts::FRAC_PI_2};

use proscenium::{
    Camera, Sight, WorldFrame, WorldId, WorldSource,
    glam::{Affine3A, Mat3, Mat4, Vec3, camera::rh},
    prelude::*,
    testing::{FRAME, Harness},
};

use crate::common::ONE;

/// The point, 10 units in front of the first camera, that shows at this pixel. A unit there is 30 pixels.
pub fn behind_pixel(x: f32, y: f32) -> Vec3 {
    Vec3::new((x - 400.0) / 30.0, (300.0 - y) / 30.0, -10.0)
}

pub fn view_projection(eye: Vec3, forward: Vec3, aspect: f32) -> Mat4 {
    rh::proj::directx::perspective(FRAC_PI_2, aspect, 0.1, 1000.0)
        * rh::view::look_at_mat4(eye, eye + forward, Vec3::Y)
}

pub fn camera(eye: Vec3, forward: Vec3) -> Camera {
    Camera::new(view_projection(eye, forward, 800.0 / 600.0), eye, Vec3::Y)
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(found.distance(expected) < 0.05, "{found} is not {expected}");
}

#[derive(Default)]
pub struct Things {
    pub entities: HashMap<u64, Vec3>,
    /// The entities that are turned or scaled.
    pub turns: HashMap<u64, Mat3>,
    pub is_blocked: bool,
    /// A wall hides every point whose X is below this.
    pub wall_left_of: Option<f32>,
    /// Each line of sight that was asked about.
    pub sights: RefCell<Vec<Sight>>,
}

impl WorldSource for Things {
    fn position(&self, WorldId(id): WorldId) -> Option<Vec3> {
        self.entities.get(&id).copied()
    }

    fn is_blocked(&self, sight: Sight) -> bool {
        self.sights.borrow_mut().push(sight);
        self.is_blocked || self.wall_left_of.is_some_and(|edge| sight.to.x < edge)
    }

    fn transform(&self, WorldId(id): WorldId) -> Option<Affine3A> {
        Some(Affine3A::from_mat3_translation(
            self.turns.get(&id).copied().unwrap_or_default(),
            *self.entities.get(&id)?,
        ))
    }
}

/// An 800×600 game whose first player looks down -Z from the origin.
pub struct Stage {
    pub game: Harness,
    pub cameras: Vec<(PlayerId, Camera)>,
    pub things: Things,
}

impl Stage {
    pub fn new() -> Self {
        let cameras = vec![(ONE, camera(Vec3::ZERO, Vec3::NEG_Z))];
        Self { game: Harness::new(800, 600), cameras, things: Things::default() }
    }

    /// Puts an entity behind a pixel.
    pub fn put(&mut self, id: u64, x: f32, y: f32) -> WorldId {
        self.things.entities.insert(id, behind_pixel(x, y));
        WorldId(id)
    }

    /// One frame of the UI's clock, with this much game time.
    pub fn step(&mut self, seconds: f32) {
        self.things.sights.get_mut().clear();
        self.game.frame();
        let frame = WorldFrame::new(seconds).source(&self.things);
        self.game
            .ui
            .update_world(self.cameras.iter().fold(frame, |frame, &(player, it)| frame.camera(player, it)));
    }

    pub fn frame(&mut self) {
        self.step(FRAME.as_secs_f32());
    }

    /// The pixel at the middle of a widget's bottom edge, if it shows.
    pub fn foot(&self, widget: impl Target) -> Option<Vec2> {
        let rect = self.game.ui.get(widget).filter(|view| view.is_shown())?.pixel_rect();
        Some(rect.center().with_y(rect.max.y))
    }

    pub fn is_there(&self, widget: impl Target) -> bool {
        self.game.ui.get(widget).is_some()
    }

    pub fn cursor(&mut self) -> Option<Vec2> {
        self.game.ui.player(ONE).cursor_position()
    }
}
