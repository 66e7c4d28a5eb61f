//! The game itself. It knows nothing about the UI.

use proscenium::glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    hero::Hero,
    ruins::{Gate, Stone, VAULT, around, stones},
};

pub const SHARDS: usize = 6;
pub const FULL_HEALTH: u32 = 150;
/// Each enemy's name, and its post on the ground.
const POSTS: [(&str, f32, f32); 4] =
    [("warden", -5.0, -11.0), ("sentry", 3.0, -9.5), ("watcher", 9.0, -4.0), ("lurker", 8.0, 10.0)];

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

/// What a save keeps of the world.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    pub seconds: f32,
    pub position: [f32; 3],
    pub found: [bool; SHARDS],
    wounds: [u32; POSTS.len()],
    #[serde(default)]
    is_gate_open: bool,
}

pub struct World {
    pub time: f32,
    /// One for each player.
    pub heroes: Vec<Hero>,
    pub shards: Vec<Vec3>,
    pub stones: Vec<Stone>,
    pub gate: Gate,
    pub enemies: Vec<Enemy>,
    blows: u32,
}

fn shard(index: usize) -> Vec3 {
    let in_the_open = around(index, SHARDS, 7.0 + 5.0 * (index % 3) as f32);
    if index == SHARDS - 1 { VAULT } else { in_the_open }.with_y(1.1)
}

impl World {
    pub fn new(progress: &Progress) -> Self {
        let enemies = (0..).zip(POSTS).zip(progress.wounds).map(|((id, (name, x, z)), wounds)| {
            let (post, health) = (Vec3::new(x, 1.3, z), FULL_HEALTH.saturating_sub(wounds));
            Enemy { id, name, position: post, health, hit_at: f32::NEG_INFINITY, post }
        });
        Self {
            time: progress.seconds,
            heroes: vec![Hero::at(progress.position.into())],
            shards: (0..SHARDS).filter(|&index| !progress.found[index]).map(shard).collect(),
            stones: stones(),
            gate: Gate { is_open: progress.is_gate_open, sunk: f32::from(progress.is_gate_open) },
            enemies: enemies.filter(|enemy| enemy.health > 0).collect(),
            blows: 0,
        }
    }

    pub fn progress(&self) -> Progress {
        Progress {
            seconds: self.time,
            position: self.heroes[0].position.into(),
            found: std::array::from_fn(|index| !self.shards.contains(&shard(index))),
            wounds: std::array::from_fn(|id| FULL_HEALTH - self.enemy(id as u64).map_or(0, |it| it.health)),
            is_gate_open: self.gate.is_open,
        }
    }

    /// For each shard whether it has been found, with the found ones first.
    pub fn tally(&self) -> [bool; SHARDS] {
        std::array::from_fn(|index| index < self.collected())
    }

    pub fn collected(&self) -> usize {
        SHARDS - self.shards.len()
    }

    /// All but the heroes, who take their own steps.
    pub fn step(&mut self, dt: f32) {
        self.time += dt;
        self.gate.step(dt);
        self.shards.retain(|shard| self.heroes.iter().all(|it| shard.xz().distance(it.position.xz()) > 1.1));
        self.enemies.retain(|enemy| enemy.size(self.time) > 0.0);
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.health > 0) {
            let stride = self.time * (0.46 + 0.06 * enemy.id as f32);
            enemy.position = enemy.post + Vec3::new(3.0 * stride.sin(), 0.12 * (stride * 5.0).sin(), 0.0);
        }
    }

    pub fn enemy(&self, id: u64) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.id == id)
    }

    pub fn strike(&mut self, hero: usize, id: u64) -> Option<Blow> {
        let enemy = self.enemies.iter_mut().find(|enemy| enemy.id == id && enemy.health > 0)?;
        self.blows += 1;
        let is_critical = self.blows.is_multiple_of(3);
        let damage =
            (11 + self.blows * 7 % 9 + self.heroes[hero].perks.damage) * if is_critical { 3 } else { 1 };
        (enemy.health, enemy.hit_at) = (enemy.health.saturating_sub(damage), self.time);
        Some(Blow { damage, is_critical })
    }
}
