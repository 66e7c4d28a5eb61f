//! The data that `quad.wgsl` reads.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::{
    compose::{Placement, RoundedClip},
    geometry::{Rect, is_upright},
};

bitflags::bitflags! {
    /// One shape, one fill, and any options. `quad.wgsl` has the same numbers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Kind: u32 {
        const BOX = 0;
        const OUTLINE = 1;
        const SHADOW = 2;
        const MASK = 3;
        const COLOR_GLYPH = 4;

        const TWO_STOPS = 0x10;
        const RAMP = 0x20;
        const IMAGE = 0x30;
        const MATERIAL = 0x40;

        /// A mask whose texels are device pixels.
        const PIXEL_EXACT = 0x100;
        const PIXELATED = 0x200;
        /// Its texture was drawn for this target, and is linear already if that is.
        const IN_TARGET_SPACE = 0x400;
        const RADIAL = 0x800;
        const CONIC = 0x1000;
        /// Its texture is the game's, and gives linear light.
        const LINEAR_TEXTURE = 0x2000;
        /// A shadow inside its box.
        const INNER = 0x4000;
        /// One side of a shape whose middle is clear. `texels[0]` counts clockwise from the top one.
        const RING_SIDE = 0x8000;
    }
}

/// One instance. It is in its widget's own units, so moving or fading the widget leaves it as it is.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// A box, or a mask's texels from its anchor. If it is empty, nothing is drawn.
    pub rect: [f32; 4],
    /// A box's radii, or a mask's anchor and the units that one of its texels covers.
    pub radii: [f32; 4],
    /// A linear gradient as a plane over the shape, another's middle and reach, an image's slices in texels, a
    /// material's numbers, an outline's gap, or a shadow's offset and spread.
    pub params: [f32; 4],
    /// Where its mask or image is.
    pub texels: [u16; 4],
    pub color: [u8; 4],
    /// The second stop's bytes, the ramp's texel, a material's time, or the units that one texel of an image covers.
    pub second: [u8; 4],
    pub border_color: [u8; 4],
    /// Where the drawn slice of a box starts, and how much of the turn it leaves out.
    pub wedge: [u16; 2],
    /// The width of the border or outline, or a shadow's sigma.
    pub width: f32,
    pub placement: u32,
    pub kind: u32,
}

impl Quad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint16x4, 4 => Uint32x4, 5 => Float32, 6 => Uint32x2
        ],
    };

    /// For a mask that is filled with an image or a material. The picture's texels move to where a box has its border and
    /// its wedge, and the mask's take their place.
    pub fn set_masked_picture(&mut self, mask: [u16; 4]) {
        let [left, top, right, bottom] = std::mem::replace(&mut self.texels, mask);
        self.border_color = bytemuck::cast([left, top]);
        self.wedge = [right, bottom];
    }
}

pub(super) fn corners(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
}

/// The shader counts clips from 1, with 0 for none.
fn clip_number(index: Option<u32>) -> u32 {
    index.map_or(0, |index| index + 1)
}

#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuPlacement {
    matrix: [f32; 4],
    clip: [f32; 4],
    translation: Vec2,
    /// Negative if it does not snap.
    opacity: f32,
    rounded_clip: u32,
}

impl From<&Placement> for GpuPlacement {
    #[inline]
    fn from(placement: &Placement) -> Self {
        if !placement.transform.is_finite() {
            return Self::default();
        }
        let snaps = is_upright(&placement.transform) && !placement.gliding;
        Self {
            matrix: placement.transform.matrix2.to_cols_array(),
            clip: corners(placement.clip),
            translation: placement.transform.translation,
            opacity: if snaps { placement.opacity } else { -placement.opacity },
            rounded_clip: clip_number(placement.rounded_clip),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuClip {
    matrix: [f32; 4],
    radii: [f32; 4],
    translation: Vec2,
    half_size: Vec2,
    parent: u32,
    padding: [u32; 3],
}

impl From<&RoundedClip> for GpuClip {
    fn from(clip: &RoundedClip) -> Self {
        Self {
            matrix: clip.from_device.matrix2.to_cols_array(),
            radii: clip.radii.fitted(clip.size).to_array(),
            translation: clip.from_device.translation - clip.size * 0.5,
            half_size: clip.size * 0.5,
            parent: clip_number(clip.parent),
            padding: [0; 3],
        }
    }
}
