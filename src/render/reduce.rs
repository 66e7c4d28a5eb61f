//! Turns a part of an image into texels: premultiplied, and halved as often as is needed.

use ::image::RgbaImage;
use glam::{UVec2, Vec2};

use crate::geometry::Rect;

/// An image is uploaded whole if it has no more texels than this, so that all its regions share one copy.
const MOST_WHOLE_TEXELS: u32 = 4096 * 4096;
/// A larger one is uploaded in parts whose sides are multiples of this many texels, so that a region can move within one.
const PART_STEP: u32 = 512;
/// The sum of a block's pixels must fit in 32 bits.
const LARGEST_DIVISOR: u32 = 4096;

/// The part of an image that is uploaded to show a region of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Excerpt {
    /// Its corners, in the image's pixels.
    min: UVec2,
    max: UVec2,
    /// How many pixels along each side make one texel. It is a power of two.
    divisor: u32,
}

impl Excerpt {
    /// For a region that is drawn this large. It has under two texels to a pixel, so that it does not sparkle.
    pub fn new(image: UVec2, region: Rect, drawn: Vec2, longest_side: u32) -> Self {
        let pixels_per_pixel = (region.size() / drawn).min_element() as u32;
        let mut divisor = 1 << pixels_per_pixel.clamp(1, LARGEST_DIVISOR).ilog2();
        loop {
            let whole = Self { min: UVec2::ZERO, max: image, divisor };
            let step = PART_STEP * divisor;
            let part = Self {
                min: region.min.as_uvec2() / step * step,
                max: region.max.as_uvec2().map(|side| side.next_multiple_of(step)).min(image),
                divisor,
            };
            if whole.size().element_product() <= MOST_WHOLE_TEXELS
                && whole.size().max_element() <= longest_side
            {
                return whole;
            } else if part.size().max_element() <= longest_side {
                return part;
            }
            divisor *= 2;
        }
    }

    /// Its size in texels.
    pub fn size(self) -> UVec2 {
        (self.max - self.min).map(|side| side.div_ceil(self.divisor))
    }

    /// Where a region of the image lies in it, in texels.
    pub fn texels_of(self, region: Rect) -> Rect {
        let to_texels = |pixel: Vec2| (pixel - self.min.as_vec2()) / self.divisor as f32;
        // The last texel may stand for fewer pixels than the others, and must show all the same.
        let max =
            Vec2::select(region.max.cmpeq(self.max.as_vec2()), self.size().as_vec2(), to_texels(region.max));
        Rect { min: to_texels(region.min), max }
    }

    pub fn texels(self, image: &RgbaImage) -> Vec<u8> {
        let (pixels, _) = image.as_raw().as_chunks::<4>();
        let row = |y: u32| &pixels[(y * image.width()) as usize..][self.min.x as usize..self.max.x as usize];
        let mut texels = Vec::<[u8; 4]>::with_capacity(self.size().element_product() as usize);
        if self.divisor == 1 {
            for y in self.min.y..self.max.y {
                texels.extend(row(y).iter().map(|&pixel| premultiplied(pixel)));
            }
            return texels.into_flattened();
        }
        // Each is premultiplied before it is added, or the colour of transparent pixels would bleed into a fringe.
        let mut sums = vec![[0_u32; 4]; (self.max.x - self.min.x) as usize];
        for top in (self.min.y..self.max.y).step_by(self.divisor as usize) {
            let rows = top..(top + self.divisor).min(self.max.y);
            sums.fill([0; 4]);
            for y in rows.clone() {
                for (sum, &pixel) in sums.iter_mut().zip(row(y)) {
                    *sum = add(*sum, premultiplied(pixel).map(u32::from));
                }
            }
            texels.extend(sums.chunks(self.divisor as usize).map(|block| {
                let count = (block.len() * rows.len()) as u32;
                block.iter().copied().fold([count / 2; 4], add).map(|sum| (sum / count) as u8)
            }));
        }
        texels.into_flattened()
    }
}

#[inline]
fn add(one: [u32; 4], other: [u32; 4]) -> [u32; 4] {
    [one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] + other[3]]
}

/// Multiplies two channels at a time, each in one half of a word, which the compiler can then do for several pixels at once.
#[inline]
pub(super) fn premultiplied(pixel: [u8; 4]) -> [u8; 4] {
    const HALVES: u32 = 0x00FF_00FF;
    let word = u32::from_le_bytes(pixel);
    let scaled = |pair: u32| {
        let product = pair * (word >> 24) + 0x0080_0080;
        (product + (product >> 8 & HALVES)) >> 8 & HALVES
    };
    (scaled(word & HALVES) | scaled(word >> 8 & 0xFF | 0xFF << 16) << 8).to_le_bytes()
}
