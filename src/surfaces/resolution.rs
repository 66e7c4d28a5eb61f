//! How many texels each surface's texture has.
//!
//! A new resolution means drawing the surface again. So one grows in steps as the surface comes closer, and shrinks only when
//! the surface has to be drawn anyway, or the budget needs the room. Mipmaps see to the distances in between.

use std::f32::consts::SQRT_2;

use glam::{UVec2, Vec2};

/// No side of a texture is longer.
const LONGEST_SIDE: f32 = 4096.0;
/// With fewer texels to a unit, thin lines and small text change their looks from step to step. Only the budget goes lower.
const LEAST_USUAL: f32 = 0.5;
/// A surface that changes keeps a resolution of up to this many times what it needs.
const MOST_EXCESS: f32 = 2.1;

/// One surface's part in the sharing of the budget. Resolutions are in texels to a UI unit.
pub(super) struct Claim {
    /// The surface's size in UI units.
    pub size: Vec2,
    /// The resolution that its texture has, if it has one. Sharing changes it.
    pub resolution: Option<f32>,
    /// The resolution that it needs, unless it is out of view.
    pub needed: Option<f32>,
    pub is_fixed: bool,
    /// Whether what shows on it has changed since the last frame.
    pub has_changed: bool,
    /// The number of the frame in which it was last in view.
    pub last_seen: u64,
}

/// The size of the texture of a surface at a resolution.
pub(super) fn texture_size(size: Vec2, resolution: f32) -> UVec2 {
    (size * resolution).round().as_uvec2().max(UVec2::ONE)
}

/// Keeps a resolution to what a texture can have.
pub(super) fn within_limits(resolution: f32, size: Vec2) -> f32 {
    resolution.clamp(1.0 / size.max_element(), LONGEST_SIDE / size.max_element())
}

/// The resolution for a surface that shows this large. There are two steps to an octave, so that surfaces share their glyphs.
pub(super) fn needed_for(pixels_per_unit: f32, size: Vec2) -> f32 {
    let step = (pixels_per_unit.max(LEAST_USUAL).log2() * 2.0 - 0.05).ceil();
    within_limits((step * 0.5).exp2(), size)
}

impl Claim {
    fn texels(&self) -> u64 {
        self.resolution
            .map_or(0, |resolution| texture_size(self.size, resolution).as_u64vec2().element_product())
    }
}

/// Gives each surface in view a resolution, with no more than `budget` texels in all. Fixed ones count, but never give way.
pub(super) fn share(claims: &mut [Claim], budget: u64) {
    for claim in claims.iter_mut() {
        let Some(needed) = claim.needed else { continue };
        let is_kept = |&has: &f32| has >= needed && !(claim.has_changed && has > MOST_EXCESS * needed);
        claim.resolution = claim.resolution.filter(is_kept).filter(|_| !claim.is_fixed).or(Some(needed));
    }
    let mut total: u64 = claims.iter().map(Claim::texels).sum();
    if total <= budget {
        return;
    }

    // First go the textures that have been out of view for longest, and then the texels that no player can make out.
    let mut by_age: Vec<_> = claims.iter_mut().filter(|claim| !claim.is_fixed).collect();
    by_age.sort_by_key(|claim| claim.last_seen);
    for claim in &mut by_age {
        if total <= budget {
            return;
        }
        total -= claim.texels();
        claim.resolution = claim.needed;
        total += claim.texels();
    }
    // Then all get softer together.
    while total > budget && by_age.iter().any(|claim| claim.texels() > 1) {
        for claim in &mut by_age {
            total -= claim.texels();
            claim.resolution = claim.resolution.map(|resolution| resolution / SQRT_2);
            total += claim.texels();
        }
    }
}
