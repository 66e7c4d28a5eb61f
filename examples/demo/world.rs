//! The game itself. It knows nothing about the UI.

use proscenium::glam::{Mat4, Vec2, Vec3, Vec3Swizzles, camera::rh};

use super::ruins::{Stone, around, stones};

pub const SHARDS: usize = 6;
const ARENA_RADIUS: f32 = 24.0;
const PLAYER_RADIUS: f32 = 0.45;
const WALK_SPEED: f32 = 5.0;
const RUN_SPEED: f32 = 9.0;
const JUMP_SPEED: f32 = 7.5;
const GRAVITY: f32 = 22.0;
pub const FULL_HEALTH: u32 = 150;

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

pub struct Enemy {
    pub id: u64,
    pub name: &'static str,
    pub position: Vec3,
    pub health: u32,
    /// When it was last hit.
    pub hit_at: f32,
    /// The middle of the line that it patrols.
    post: Vec3,
}

impl Enemy {
    /// A fallen one stays a moment, for its last damage number to be read.
    const FALL_SECONDS: f32 = 0.9;

    /// From 1 while it lives, down to 0.
    pub fn size(&self, time: f32) -> f32 {
        if self.health > 0 { 1.0 } else { 1.0 - (time - self.hit_at) / Self::FALL_SECONDS }
    }
}

pub struct Blow {
    pub damage: u32,
    pub is_critical: bool,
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
        let (eye, half) = (Vec3::Y * 60.0, Vec2::new(aspect, 1.0) / aspect.min(1.0) * 28.0);
        let projection = rh::proj::directx::orthographic(-half.x, half.x, -half.y, half.y, 1.0, 100.0);
        let view = rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::NEG_Z);
        Self { view_projection: projection * view, eye, is_map: true }
    }
}

pub struct World {
    pub time: f32,
    pub position: Vec3,
    pub facing: f32,
    /// The camera's yaw and pitch.
    pub look: Vec2,
    pub stamina: f32,
    pub is_armed: bool,
    pub is_charmed: bool,
    pub shards: Vec<Vec3>,
    pub stones: Vec<Stone>,
    pub enemies: Vec<Enemy>,
    rise: f32,
    blows: u32,
}

impl World {
    pub fn new() -> Self {
        let shards =
            (0..SHARDS).map(|index| around(index, SHARDS, 7.0 + 5.0 * (index % 3) as f32).with_y(1.1));
        let posts =
            [("warden", -5.0, -11.0), ("sentry", 3.0, -9.5), ("watcher", 9.0, -4.0), ("lurker", 8.0, 10.0)];
        let enemies = (1..).zip(posts).map(|(id, (name, x, z))| {
            let post = Vec3::new(x, 1.3, z);
            Enemy { id, name, position: post, health: FULL_HEALTH, hit_at: f32::NEG_INFINITY, post }
        });
        Self {
            time: 0.0,
            position: Vec3::ZERO,
            facing: 0.0,
            look: Vec2::new(0.0, 0.2),
            stamina: 1.0,
            is_armed: false,
            is_charmed: false,
            shards: shards.collect(),
            stones: stones(),
            enemies: enemies.collect(),
            rise: 0.0,
            blows: 0,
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
        let tiring = if self.is_charmed { 0.15 } else { 0.35 };
        self.stamina = (self.stamina + if running { -tiring } else { 0.2 } * dt).clamp(0.0, 1.0);
        let speed = if running && self.stamina > 0.0 { RUN_SPEED } else { WALK_SPEED };
        if heading != Vec2::ZERO {
            self.facing = heading.x.atan2(-heading.y);
        }
        let ground = (self.position.xz() + heading * speed * dt).clamp_length_max(ARENA_RADIUS);
        let ground = Vec3::new(ground.x, 0.0, ground.y);
        let ground = self.stones.iter().fold(ground, |at, stone| stone.push_out(at, PLAYER_RADIUS));

        if controls.jump && self.position.y == 0.0 {
            self.rise = JUMP_SPEED;
        }
        self.rise = (self.rise - GRAVITY * dt).max(-GRAVITY);
        self.position = ground.with_y((self.position.y + self.rise * dt).max(0.0));
        self.shards.retain(|shard| shard.xz().distance(ground.xz()) > 1.1);

        self.enemies.retain(|enemy| enemy.size(self.time) > 0.0);
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.health > 0) {
            let stride = self.time * (0.4 + 0.06 * enemy.id as f32);
            enemy.position = enemy.post + Vec3::new(3.0 * stride.sin(), 0.12 * (stride * 5.0).sin(), 0.0);
        }
    }

    pub fn enemy(&self, id: u64) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.id == id)
    }

    pub fn strike(&mut self, id: u64) -> Option<Blow> {
        let enemy = self.enemies.iter_mut().find(|enemy| enemy.id == id && enemy.health > 0)?;
        self.blows += 1;
        let is_critical = self.blows.is_multiple_of(3);
        let damage =
            (11 + self.blows * 7 % 9 + 10 * u32::from(self.is_armed)) * if is_critical { 3 } else { 1 };
        (enemy.health, enemy.hit_at) = (enemy.health.saturating_sub(damage), self.time);
        Some(Blow { damage, is_critical })
    }

    pub fn nearest_shard(&self) -> Option<Vec3> {
        let distance = |shard: &Vec3| shard.distance(self.position);
        self.shards.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// From behind the player.
    pub fn viewpoint(&self, aspect: f32, field_of_view: f32) -> Viewpoint {
        let target = self.position.with_y(1.7);
        let back = Vec3::new(-self.look.x.sin(), 0.0, self.look.x.cos()) * self.look.y.cos();
        let eye = target + back.with_y(self.look.y.sin()) * 7.0;
        let projection = rh::proj::directx::perspective(field_of_view.to_radians(), aspect, 0.5, 500.0);
        Viewpoint {
            view_projection: projection * rh::view::look_at_mat4(eye, target, Vec3::Y),
            eye,
            is_map: false,
        }
    }
}
