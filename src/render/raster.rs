//! Draws one glyph into pixels, with swash.

use ::image::{GrayImage, imageops};
use glam::{IVec2, UVec2, Vec2};
use swash::{
    scale::{
        Render, ScaleContext, Source, StrikeWith,
        image::{Content, Image},
    },
    zeno::{Angle, Join, Stroke, Transform, Vector},
};

use super::{
    color_glyph::{self, Painted},
    reduce::premultiplied,
};
use crate::text::{Face, FaceId, Glyph};

/// Places, spreads and blurs count in quarters of a texel.
const STEPS: f32 = 4.0;
const SHEAR_IN_DEGREES: f32 = 12.0;
/// How far each edge of a thickened glyph moves, in ems.
const THICKENING: f32 = 0.018;

/// All that a glyph's pixels depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GlyphKey {
    pub face: FaceId,
    id: u16,
    size_bits: u32,
    /// How far into a pixel it starts. `None` if it does not lie on the pixel grid, and is not hinted.
    phase: Option<u8>,
    /// For an outline or shadow: its spread and sigma.
    halo: Option<[u16; 2]>,
}

/// One word is far quicker to hash than each field.
impl std::hash::Hash for GlyphKey {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let halo = self.halo.map_or(0, |[spread, sigma]| u64::from(spread ^ sigma << 6));
        state.write_u64(
            u64::from(self.size_bits) << 32
                ^ halo << 19
                ^ u64::from(self.phase.unwrap_or(4)) << 16
                ^ u64::from(self.id),
        );
        self.face.hash(state);
    }
}

/// The nearest whole number, with halves going up. `f32::round` is a call into the system's library on most targets.
#[inline]
fn nearest(number: f32) -> i32 {
    let truncated = (number + 0.5) as i32;
    truncated.saturating_sub(i32::from(truncated as f32 > number + 0.5))
}

impl GlyphKey {
    /// The key of a glyph, and the pen's place from its text's corner, in texels. On the grid that is a whole pixel.
    #[inline]
    pub fn placed(glyph: &Glyph, baseline: f32, size: f32, scale: f32, on_grid: bool) -> (Self, Vec2) {
        let key = Self {
            face: glyph.face,
            id: glyph.id,
            size_bits: (size * scale).to_bits(),
            phase: None,
            halo: None,
        };
        if !on_grid {
            return (key, (Vec2::new(glyph.x, baseline) + glyph.nudge) * scale);
        }
        let steps = nearest((glyph.x + glyph.nudge.x) * scale * STEPS);
        let y = nearest(baseline * scale) as f32
            + if glyph.nudge.y == 0.0 { 0.0 } else { (glyph.nudge.y * scale).round() };
        (
            Self { phase: Some(steps.rem_euclid(STEPS as i32) as u8), ..key },
            Vec2::new(steps.div_euclid(STEPS as i32) as f32, y),
        )
    }

    /// Its shape alone, spread and blurred by so many texels.
    pub fn halo(self, spread: f32, sigma: f32) -> Self {
        Self { halo: Some([spread, sigma].map(|it| (it * STEPS).round() as u16)), ..self }
    }
}

pub(super) struct Raster {
    /// From the pen to its top left texel.
    pub offset: IVec2,
    pub size: UVec2,
    /// Coverage, or if it `is_color`, premultiplied RGBA.
    pub bytes: Vec<u8>,
    pub is_color: bool,
}

impl From<Painted> for Raster {
    fn from(Painted { offset, pixmap }: Painted) -> Self {
        Self {
            offset,
            size: UVec2::new(pixmap.width(), pixmap.height()),
            bytes: pixmap.take(),
            is_color: true,
        }
    }
}

impl From<Image> for Raster {
    fn from(Image { placement, data, content, .. }: Image) -> Self {
        let (offset, size) =
            (IVec2::new(placement.left, -placement.top), UVec2::new(placement.width, placement.height));
        let is_color = content == Content::Color;
        let bytes = if is_color {
            data.as_chunks().0.iter().flat_map(|&pixel| premultiplied(pixel)).collect()
        } else {
            data
        };
        Self { offset, size, bytes, is_color }
    }
}

#[derive(Default)]
pub(super) struct Rasterizer {
    context: ScaleContext,
    /// How many glyphs and paths have been rasterised, for the statistics.
    pub count: u32,
}

impl Rasterizer {
    /// Rasterises a glyph, or returns `None` if it has no ink.
    pub fn draw(&mut self, face: &Face, key: GlyphKey) -> Option<Raster> {
        self.count += 1;
        let size = f32::from_bits(key.size_bits);
        // The context keeps the last font's axes, and `variations` changes only those that it names.
        let mut scaler = (self.context.builder(face.font.as_swash()).size(size).hint(key.phase.is_some()))
            .normalized_coords([0_i16; 0])
            .variations([("wght", f32::from(face.weight))])
            .build();
        let mut render = |sources: &[Source], pen: Option<f32>| {
            let mut render = Render::new(sources);
            render.offset(Vector::new(f32::from(key.phase.unwrap_or(0)) / STEPS, 0.0));
            render.transform(
                face.synthesis
                    .is_sheared
                    .then(|| Transform::skew(Angle::from_degrees(SHEAR_IN_DEGREES), Angle::ZERO)),
            );
            render.embolden(if face.synthesis.is_thickened { size * THICKENING } else { 0.0 });
            if let Some(width) = pen {
                render.style(*Stroke::new(width).join(Join::Round));
            }
            render.render(&mut scaler, key.id).map(Raster::from).filter(|it| it.size.min_element() > 0)
        };
        let in_color = face.has_color.then(|| {
            let slant = if face.synthesis.is_sheared { SHEAR_IN_DEGREES.to_radians().tan() } else { 0.0 };
            let phase = f32::from(key.phase.unwrap_or(0)) / STEPS;
            color_glyph::draw(
                face,
                key.id,
                tiny_skia::Transform::from_row(size, 0.0, size * slant, -size, phase, 0.0),
            )
        });
        let glyph = in_color
            .flatten()
            .map(Raster::from)
            .or_else(|| render(&[Source::ColorBitmap(StrikeWith::BestFit), Source::Outline], None))?;
        let Some([spread, sigma]) = key.halo.map(|it| it.map(|steps| f32::from(steps) / STEPS)) else {
            return Some(glyph);
        };
        let edge = (spread > 0.0).then(|| render(&[Source::Outline], Some(2.0 * spread))).flatten();
        Some(blurred_union([Some(glyph), edge], sigma))
    }
}

/// The coverage of the first raster and any second together.
fn blurred_union(parts: [Option<Raster>; 2], sigma: f32) -> Raster {
    let (parts, margin) = (|| parts.iter().flatten(), (3.0 * sigma).ceil() as i32);
    let offset = parts().fold(IVec2::MAX, |min, it| min.min(it.offset)) - margin;
    let size = (parts().fold(IVec2::MIN, |max, it| max.max(it.offset + it.size.as_ivec2())) + margin
        - offset)
        .as_uvec2();
    let mut union = GrayImage::new(size.x, size.y);
    for part in parts() {
        let (corner, channels) = ((part.offset - offset).as_uvec2(), if part.is_color { 4 } else { 1 });
        for (index, texel) in (0..).zip(part.bytes.chunks_exact(channels)) {
            let [known] =
                &mut union.get_pixel_mut(corner.x + index % part.size.x, corner.y + index / part.size.x).0;
            *known = texel[channels - 1].max(*known);
        }
    }
    let bytes = if sigma > 0.0 { imageops::blur(&union, sigma) } else { union }.into_raw();
    Raster { offset, size, bytes, is_color: false }
}
