//! The data that `quad.wgsl` reads.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::{
    compose::{ItemId, Placement, RoundedClip},
    geometry::Rect,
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
        /// A triangle of a path.
        const TRIANGLE = 5;
        /// The strip along one edge of a path, across which that fades out.
        const FRINGE = 6;
/// A group's texture, through any projective map.
const LAYER = 7;

        const TWO_STOPS = 0x10;
        const RAMP = 0x20;
        const IMAGE = 0x30;
        const MATERIAL = 0x40;
/// A texture that spans the pixels whose corner and inverse size are in `params`.
const BACKDROP = 0x50;

        /// An image of which only the alpha counts.
const FLAT = 0x80;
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
        // The upper half holds the sixteenths of an image's `texels`.
    }
}

/// One instance. It is in its widget's own units, so moving or fading the widget leaves it as it is.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// A box, or a mask's texels from its anchor. If it is empty, nothing is drawn. A path has two of its corners here.
    pub rect: [f32; 4],
    /// A box's radii, or a mask's anchor and the units that one of its texels covers. A path has its other corners here.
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
    /// The width of the border or outline, a shadow's sigma, or half the thickness of a path.
    pub width: f32,
    /// The index of its item.
    pub placement: u32,
    pub kind: u32,
}

impl Quad {
    /// The `placement` of the empty quads in a gap. It is that of a layer's root, which draws nothing.
    pub const NO_ITEM: u32 = 0;

    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint16x4, 4 => Uint32x4, 5 => Float32, 6 => Uint32x2
        ],
    };

    /// About how many pixels it shades, when a square unit of its item has this many.
    #[inline]
    pub fn pixels(&self, pixels_per_square: f32) -> f32 {
        let [left, top, right, bottom] = self.rect;
        let area = ((right - left) * (bottom - top)).abs();
        if self.kind & 0x7 >= Kind::MASK.bits() { area } else { area * pixels_per_square }
    }

    /// Points it at a region of an image, to a sixteenth of a texel.
    pub fn set_image_texels(&mut self, texels: Rect) {
        let sixteenths = corners(texels).map(|texel| (texel * 16.0).round() as u32);
        self.texels = sixteenths.map(|sixteenths| (sixteenths >> 4) as u16);
        self.kind |= (0..4).map(|side| (sixteenths[side] & 15) << (16 + 4 * side)).sum::<u32>();
    }

    /// The quad that draws a group's texture on some pixels. The map from those to its texels takes the place of the numbers
    /// that a box has.
    pub fn of_layer(id: ItemId, pixels: Rect, to_texels: glam::Mat3) -> Self {
        let [a, b, c, d, e, f, g, h, width] = to_texels.to_cols_array();
        Self {
            rect: corners(pixels),
            radii: [a, b, c, d],
            params: [e, f, g, h],
            width,
            placement: id.index() as u32,
            kind: (Kind::LAYER | Kind::IN_TARGET_SPACE).bits(),
            ..Self::default()
        }
    }

    /// For a triangle or a fringe: its four corners, and for each the way out of the path, which is at most 2 long.
    pub fn set_corners(&mut self, points: [Vec2; 4], outwards: [Vec2; 4]) {
        [self.rect, self.radii] = bytemuck::cast(points);
        let [first, second, third, fourth] =
            outwards.map(|way| way.to_array().map(|part| (part * 8192.0 + 32768.0).round() as u16));
        self.texels = bytemuck::cast([first, second]);
        self.border_color = bytemuck::cast(third);
        self.wedge = fourth;
    }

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
#[inline]
fn clip_number(owner: Option<ItemId>) -> u32 {
    owner.map_or(0, |owner| owner.index() as u32 + 1)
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

        Self {
            matrix: placement.transform.matrix2.to_cols_array(),
            clip: corners(placement.clip),
            translation: placement.transform.translation,
            opacity: if placement.snaps() { placement.opacity } else { -placement.opacity },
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
