//! The game itself. It knows nothing about the UI.

use std::f32::consts::TAU;

use proscenium::glam::{Vec2, Vec3, Vec3Swizzles};

pub const SHARDS: usize = 6;
const ARENA_RADIUS: f32 = 24.0;
const PLAYER_RADIUS: f32 = 0.45;
const WALK_SPEED: f32 = 5.0;
const RUN_SPEED: f32 = 9.0;
const JUMP_SPEED: f32 = 7.5;
const GRAVITY: f32 = 22.0;

/// What the player is asking for in one frame.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// Right and forward, from the camera's point of view.
    pub walk: Vec2,
    /// Radians to the right and down.
    pub look: Vec2,
    pub run: bool,
    pub jump: bool,
}

pub struct Pillar {
    pub position: Vec2,
    pub width: f32,
    pub height: f32,
}

pub struct World {
    pub time: f32,
    pub position: Vec3,
    pub facing: f32,
    /// The camera's yaw and pitch.
    pub look: Vec2,
    pub stamina: f32,
    pub shards: Vec<Vec3>,
    pub pillars: Vec<Pillar>,
    rise: f32,
}

impl World {
    pub fn new() -> Self {
        let around = |index: usize, count: usize, radius: f32| {
            Vec2::from_angle(TAU * (index as f32 / count as f32 - 0.25)) * radius
        };
        let shards = (0..SHARDS).map(|index| around(index, SHARDS, 7.0 + 5.0 * (index % 3) as f32));
        let pillars = (0..14).map(|index| Pillar {
            position: around(2 * index + 1, 28, if index % 2 == 0 { 20.0 } else { 14.5 }),
            width: 1.5 + 0.3 * (index % 3) as f32,
            height: 2.5 + (index * 5 % 7) as f32 * 0.8,
        });
        Self {
            time: 0.0,
            position: Vec3::ZERO,
            facing: 0.0,
            look: Vec2::new(0.0, 0.2),
            stamina: 1.0,
            shards: shards.map(|at| Vec3::new(at.x, 1.1, at.y)).collect(),
            pillars: pillars.collect(),
            rise: 0.0,
        }
    }

    pub fn collected(&self) -> usize {
        SHARDS - self.shards.len()
    }

    pub fn step(&mut self, controls: Controls, dt: f32) {
        self.time += dt;
        self.look += controls.look;
        self.look.y = self.look.y.clamp(0.0, 1.2);

        let heading =
            Vec2::from_angle(self.look.x).rotate(controls.walk.clamp_length_max(1.0) * Vec2::new(1.0, -1.0));
        let running = controls.run && heading != Vec2::ZERO;
        self.stamina = (self.stamina + if running { -0.35 } else { 0.2 } * dt).clamp(0.0, 1.0);
        let speed = if running && self.stamina > 0.0 { RUN_SPEED } else { WALK_SPEED };
        if heading != Vec2::ZERO {
            self.facing = heading.x.atan2(-heading.y);
        }
        let ground =
            self.kept_clear((self.position.xz() + heading * speed * dt).clamp_length_max(ARENA_RADIUS));

        if controls.jump && self.position.y == 0.0 {
            self.rise = JUMP_SPEED;
        }
        self.rise = (self.rise - GRAVITY * dt).max(-GRAVITY);
        self.position = Vec3::new(ground.x, (self.position.y + self.rise * dt).max(0.0), ground.y);
        self.shards.retain(|shard| shard.xz().distance(ground) > 1.1);
    }

    /// Where the camera is, and what it looks at.
    pub fn camera(&self) -> (Vec3, Vec3) {
        let target = self.position.with_y(1.7);
        let back = Vec3::new(-self.look.x.sin(), 0.0, self.look.x.cos()) * self.look.y.cos();
        (target + back.with_y(self.look.y.sin()) * 7.0, target)
    }

    fn kept_clear(&self, position: Vec2) -> Vec2 {
        self.pillars.iter().fold(position, |position, pillar| {
            let least = pillar.width * 0.7 + PLAYER_RADIUS;
            pillar.position + (position - pillar.position).clamp_length_min(least)
        })
    }
}
