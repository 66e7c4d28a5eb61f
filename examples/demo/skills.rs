//! The skill tree's rules. It knows nothing about the UI.

use std::collections::BTreeSet;

use proscenium::glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a skill makes better.
#[derive(Clone, Copy, PartialEq)]
pub enum Branch {
    Might,
    Haste,
    Breath,
}

impl Branch {
    /// What each of its skills adds: damage for Might, and percent for the others.
    pub fn step(self) -> u32 {
        match self {
            Self::Might => 3,
            Self::Haste => 5,
            Self::Breath => 8,
        }
    }
}

pub struct Skill {
    pub branch: Branch,
    /// From the middle of the tree.
    pub place: Vec2,
    /// The index of the skill that must be known first.
    pub after: Option<usize>,
}

const fn skill(branch: Branch, x: f32, y: f32, after: Option<usize>) -> Skill {
    Skill { branch, place: Vec2::new(x, y), after }
}

pub const TREE: [Skill; 16] = [
    skill(Branch::Might, -130.0, -50.0, None),
    skill(Branch::Might, -250.0, -110.0, Some(0)),
    skill(Branch::Might, -250.0, 10.0, Some(0)),
    skill(Branch::Might, -380.0, -110.0, Some(1)),
    skill(Branch::Might, -380.0, 10.0, Some(2)),
    skill(Branch::Haste, 130.0, -50.0, None),
    skill(Branch::Haste, 250.0, -110.0, Some(5)),
    skill(Branch::Haste, 250.0, 10.0, Some(5)),
    skill(Branch::Haste, 380.0, -110.0, Some(6)),
    skill(Branch::Haste, 380.0, 10.0, Some(7)),
    skill(Branch::Breath, 0.0, 110.0, None),
    skill(Branch::Breath, -130.0, 170.0, Some(10)),
    skill(Branch::Breath, 130.0, 170.0, Some(10)),
    skill(Branch::Breath, -260.0, 170.0, Some(11)),
    skill(Branch::Breath, 260.0, 170.0, Some(12)),
    skill(Branch::Might, 0.0, -140.0, None),
];

/// The indices of the skills that a hero knows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Skills(BTreeSet<usize>);

impl Skills {
    /// A hero starts with two points, and gets two for each shard.
    pub fn points(&self, shards: usize) -> usize {
        (2 + 2 * shards).saturating_sub(self.0.len())
    }

    pub fn knows(&self, index: usize) -> bool {
        self.0.contains(&index)
    }

    /// Whether a skill is new, and follows one that is known.
    pub fn is_open(&self, index: usize) -> bool {
        !self.knows(index)
            && TREE.get(index).is_some_and(|skill| skill.after.is_none_or(|after| self.knows(after)))
    }

    /// Returns whether it could be learnt.
    pub fn learn(&mut self, index: usize, shards: usize) -> bool {
        self.is_open(index) && self.points(shards) > 0 && self.0.insert(index)
    }

    pub fn bonus(&self, branch: Branch) -> u32 {
        let known = self.0.iter().filter_map(|&index| TREE.get(index));
        known.filter(|skill| skill.branch == branch).count() as u32 * branch.step()
    }
}
