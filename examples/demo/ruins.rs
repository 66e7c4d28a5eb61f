//! The stones and the places of the level.

use std::f32::consts::TAU;

use proscenium::glam::{Quat, Vec2, Vec3, Vec3Swizzles};

/// Where the map can send the player.
pub const TRAVEL_POINTS: [(&str, Vec3); 5] = [
    ("courtyard", Vec3::ZERO),
    ("north-gate", Vec3::new(3.5, 0.0, -16.0)),
    ("east-steps", Vec3::new(22.0, 0.0, 0.0)),
    ("south-well", Vec3::new(0.0, 0.0, 16.0)),
    ("west-arch", Vec3::new(-16.0, 0.0, 0.0)),
];

/// The middle of the floor of the vault that the north gate shuts.
pub const VAULT: Vec3 = Vec3::new(0.0, 0.0, -21.4);
/// The middle of the terminal's screen, which faces south.
pub const TERMINAL: Vec3 = Vec3::new(3.0, 1.55, -18.0);

/// One of `count` points on a circle, the first of them to the north.
pub fn around(index: usize, count: usize, radius: f32) -> Vec3 {
    let at = Vec2::from_angle(TAU * (index as f32 / count as f32 - 0.25)) * radius;
    Vec3::new(at.x, 0.0, at.y)
}

pub fn nearest<T>(to: Vec3, things: impl IntoIterator<Item = T>, at: impl Fn(&T) -> Vec3) -> Option<T> {
    things.into_iter().min_by(|a, b| at(a).distance(to).total_cmp(&at(b).distance(to)))
}

/// The name of a travel point.
pub fn nearest_place(to: Vec3) -> &'static str {
    nearest(to, TRAVEL_POINTS, |(_, at)| *at).unwrap_or(TRAVEL_POINTS[0]).0
}

/// A pillar or a wall.
pub struct Stone {
    pub foot: Vec3,
    pub size: Vec3,
    pub turn: Quat,
}

pub fn stones() -> Vec<Stone> {
    let pillars = (0..14).map(|index| {
        let foot = around(2 * index + 1, 28, if index % 2 == 0 { 20.0 } else { 14.5 });
        let (width, height) = (1.5 + 0.3 * (index % 3) as f32, 2.5 + (index * 5 % 7) as f32 * 0.8);
        Stone {
            foot,
            size: Vec3::new(width, height, width),
            turn: Quat::from_rotation_y(-foot.xz().to_angle()),
        }
    });
    let walls = [(-6.0, -8.0, 0.3), (8.0, 6.0, 0.9)].map(|(x, z, angle)| Stone {
        foot: Vec3::new(x, 0.0, z),
        size: Vec3::new(3.6, 4.2, 0.7),
        turn: Quat::from_rotation_y(angle),
    });
    let upright = |foot: Vec3, size: [f32; 3]| Stone { foot, size: size.into(), turn: Quat::IDENTITY };
    let vault = [
        upright(VAULT + Vec3::new(-1.9, 0.0, 0.0), [0.7, 3.6, 4.6]),
        upright(VAULT + Vec3::new(1.9, 0.0, 0.0), [0.7, 3.6, 4.6]),
        upright(VAULT + Vec3::new(0.0, 0.0, -2.0), [3.1, 3.6, 0.6]),
        upright(TERMINAL.with_y(0.0) - Vec3::Z * 0.25, [1.8, 2.4, 0.5]),
    ];
    pillars.chain(walls).chain(vault).collect()
}

/// The portcullis of the vault.
#[derive(Default)]
pub struct Gate {
    pub is_open: bool,
    /// How far it has sunk into the ground, from 0 to 1.
    pub sunk: f32,
}

impl Gate {
    pub const STONE: Stone = Stone {
        foot: Vec3::new(VAULT.x, 0.0, VAULT.z + 2.0),
        size: Vec3::new(3.1, 3.2, 0.2),
        turn: Quat::IDENTITY,
    };

    pub fn step(&mut self, dt: f32) {
        self.sunk = if self.is_open { (self.sunk + dt / 2.0).min(1.0) } else { 0.0 };
    }

    /// What keeps the heroes out, while anything does.
    pub fn obstacle(&self) -> Option<&'static Stone> {
        (self.sunk < 0.9).then_some(&Self::STONE)
    }
}

impl Stone {
    /// A point from the stone's own middle, along its own axes.
    fn local(&self, point: Vec3) -> Vec3 {
        self.turn.inverse() * (point - self.foot.with_y(self.size.y / 2.0))
    }

    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let (from, step, half) = (self.local(from), self.local(to) - self.local(from), self.size / 2.0);
        let (a, b) = ((-half - from) / step, (half - from) / step);
        a.min(b).max_element().max(0.0) < a.max(b).min_element().min(1.0)
    }

    /// Moves a point on the ground until it is `radius` away.
    pub fn push_out(&self, point: Vec3, radius: f32) -> Vec3 {
        let (local, half) = (self.local(point).with_y(0.0), self.size / 2.0);
        let outside = local - local.clamp(-half, half);
        point + self.turn * outside.normalize_or(Vec3::Z) * (radius - outside.length()).max(0.0)
    }
}
