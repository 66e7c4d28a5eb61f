//! One player's figure, and the camera behind it.

use proscenium::{
    Color,
    glam::{Mat4, Vec2, Vec3, Vec3Swizzles, camera::rh},
};

use super::ruins::{Stone, TERMINAL};

pub const COATS: [Color; 2] = [Color::hex(0x3FB5C9), Color::hex(0xA6D65A)];
const ARENA_RADIUS: f32 = 24.0;
const RADIUS: f32 = 0.45;
const WALK_SPEED: f32 = 5.0;
const RUN_SPEED: f32 = 9.0;
const JUMP_SPEED: f32 = 7.5;
const GRAVITY: f32 = 22.0;

/// What a player is asking for in one frame.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// Right and forward, from the camera's point of view.
    pub walk: Vec2,
    /// Radians to the right and down.
    pub look: Vec2,
    pub run: bool,
    pub jump: bool,
}

/// What a hero's gear and skills add.
#[derive(Clone, Copy, Default)]
pub struct Perks {
    /// To each blow.
    pub damage: u32,
    /// How many percent less running tires.
    pub endurance: u32,
    /// In percent.
    pub speed: u32,
}

/// What a frame is drawn with.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub view_projection: Mat4,
    pub eye: Vec3,
    pub is_map: bool,
}

impl Viewpoint {
    pub fn map(aspect: f32) -> Self {
        // North of the middle, to leave room for the heading.
        let (eye, half) = (Vec3::new(0.0, 60.0, -3.5), Vec2::new(aspect, 1.0) / aspect.min(1.0) * 30.0);
        let projection = rh::proj::directx::orthographic(-half.x, half.x, -half.y, half.y, 1.0, 100.0);
        let view = rh::view::look_at_mat4(eye, eye.with_y(0.0), Vec3::NEG_Z);
        Self { view_projection: projection * view, eye, is_map: true }
    }
}

#[derive(Default)]
pub struct Hero {
    pub position: Vec3,
    pub facing: f32,
    /// The camera's yaw and pitch.
    pub look: Vec2,
    pub stamina: f32,
    pub perks: Perks,
    /// How far the camera has moved from behind them to the terminal, from 0 to 1.
    pub at_terminal: f32,
    rise: f32,
}

impl Hero {
    pub fn at(position: Vec3) -> Self {
        Self { position: position.with_y(0.0), look: Vec2::new(0.0, 0.2), stamina: 1.0, ..Self::default() }
    }

    pub fn step<'a>(&mut self, controls: Controls, stones: impl Iterator<Item = &'a Stone>, dt: f32) {
        self.look += controls.look;
        self.look.y = self.look.y.clamp(0.0, 1.2);

        let heading =
            Vec2::from_angle(self.look.x).rotate(controls.walk.clamp_length_max(1.0) * Vec2::new(1.0, -1.0));
        let running = controls.run && heading != Vec2::ZERO;
        let tiring = 0.35 * (1.0 - self.perks.endurance as f32 / 100.0);
        self.stamina = (self.stamina + if running { -tiring } else { 0.2 } * dt).clamp(0.0, 1.0);
        let pace = if running && self.stamina > 0.0 { RUN_SPEED } else { WALK_SPEED };
        let speed = pace * (1.0 + self.perks.speed as f32 / 100.0);
        if heading != Vec2::ZERO {
            self.facing = heading.x.atan2(-heading.y);
        }
        let ground = (self.position.xz() + heading * speed * dt).clamp_length_max(ARENA_RADIUS);
        let ground = Vec3::new(ground.x, 0.0, ground.y);
        let ground = stones.fold(ground, |at, stone| stone.push_out(at, RADIUS));

        if controls.jump && self.position.y == 0.0 {
            self.rise = JUMP_SPEED;
        }
        self.rise = (self.rise - GRAVITY * dt).max(-GRAVITY);
        self.position = ground.with_y((self.position.y + self.rise * dt).max(0.0));
    }

    pub fn viewpoint(&self, aspect: f32, field_of_view: f32) -> Viewpoint {
        let target = self.position.with_y(1.7);
        let back = Vec3::new(-self.look.x.sin(), 0.0, self.look.x.cos()) * self.look.y.cos();
        let eye = target + back.with_y(self.look.y.sin()) * 7.0;
        // There its screen nearly fills the view, whatever the shape of that.
        let distance = 0.56 / (field_of_view.to_radians() / 2.0).tan() * (1.6 / aspect).max(1.0);
        let share = self.at_terminal * self.at_terminal * (3.0 - 2.0 * self.at_terminal);
        let (eye, target) =
            (eye.lerp(TERMINAL + Vec3::new(-0.12, 0.04, distance), share), target.lerp(TERMINAL, share));
        let projection = rh::proj::directx::perspective(field_of_view.to_radians(), aspect, 0.25, 500.0);
        Viewpoint {
            view_projection: projection * rh::view::look_at_mat4(eye, target, Vec3::Y),
            eye,
            is_map: false,
        }
    }
}
