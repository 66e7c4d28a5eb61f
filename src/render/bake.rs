//! Turns shapes into quads.

use std::sync::Arc;

use cosmic_text::{CacheKey, CacheKeyFlags, FontSystem};
use glam::Vec2;

use super::{
    Uploader,
    atlas::{Atlas, Texels},
    groups::Solo,
    pictures::{Pictures, Stamp},
    quad::{Kind, Quad, corners},
};
use crate::{
    color::Color,
    geometry::{Rect, is_upright},
    paint::{Brush, Course, Gradient, ImageBrush, Mesh, Placement, Shape},
    text::Shaped,
};

/// Larger glyphs are rasterised at this size, in pixels, and enlarged.
const LARGEST_GLYPH: f32 = 512.0;
/// A path's mask has at most this many texels. A larger path is rasterised smaller and enlarged.
const MOST_MASK_TEXELS: f32 = 2048.0 * 2048.0;

/// Makes the quads of one item.
pub(super) struct Baker<'a, 'gpu> {
    pub uploader: &'a mut Uploader<'gpu>,
    pub pictures: &'a mut Pictures,
    pub fonts: &'a mut FontSystem,
    pub quads: &'a mut Vec<Quad>,
    /// The quads, by their index in `quads`, that need a draw of their own.
    pub solos: &'a mut Vec<(u32, Solo)>,
    pub index: u32,
    pub placement: &'a Placement,
}

/// The scale at which to rasterise what cannot lie on the pixel grid. It is a little over the true one, to stay sharp
/// when filtered, and one of few, so that scaling reuses glyphs.
fn resampling_scale(scale: f32) -> f32 {
    (((scale * 1.4).log2() * 2.0).ceil() * 0.5).exp2()
}

impl Baker<'_, '_> {
    pub fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Box { rect, radii, fill, border_width, border_color, wedge } => {
                let quad = Quad {
                    rect: corners(*rect),
                    radii: radii.to_array(),
                    border_color: border_color.to_bytes(),
                    width: *border_width,
                    wedge: [wedge.start, wedge.missing],
                    ..Quad::default()
                };
                self.push_filled(quad, Kind::BOX, fill, rect.size());
            }
            Shape::Outline { rect, radii, gap, width, color } => {
                let quad = Quad {
                    rect: corners(*rect),
                    radii: radii.to_array(),
                    params: [*gap, 0.0, 0.0, 0.0],
                    border_color: color.to_bytes(),
                    width: *width,
                    ..Quad::default()
                };
                self.push(quad, Kind::OUTLINE);
            }
            Shape::Shadow { rect, radii, shadow, is_inner } => {
                let quad = Quad {
                    rect: corners(*rect),
                    radii: radii.to_array(),
                    params: [shadow.offset.x, shadow.offset.y, shadow.spread, 0.0],
                    color: shadow.color.to_bytes(),
                    width: shadow.blur * 0.5,
                    ..Quad::default()
                };
                self.push(quad, if *is_inner { Kind::SHADOW | Kind::INNER } else { Kind::SHADOW });
            }
            Shape::Mesh { mesh, origin, scale, fill } => self.mesh(mesh, *origin, *scale, fill),
            Shape::Text { shaped, origin, color, clip } => self.text(shaped, *origin, *color, *clip),
        }
    }

    /// Device pixels to one of the item's units, along its own axes.
    fn scale(&self) -> Vec2 {
        let matrix = self.placement.transform.matrix2;
        Vec2::new(matrix.x_axis.length(), matrix.y_axis.length())
    }

    fn snaps(&self) -> bool {
        is_upright(&self.placement.transform) && !self.placement.gliding
    }

    fn mesh(&mut self, mesh: &Arc<Mesh>, origin: Vec2, mesh_scale: Vec2, fill: &Brush) {
        let on_screen = self.scale() * mesh_scale;
        let wanted = if self.snaps() { on_screen } else { on_screen.map(resampling_scale) };
        let size = mesh.bounds.size() * wanted;
        let longest = Atlas::largest_side(self.uploader.device) as f32 - 8.0;
        let reduction =
            (MOST_MASK_TEXELS / size.element_product()).sqrt().min(longest / size.max_element()).min(1.0);
        let scale = wanted * reduction;
        if !(scale.is_finite() && scale.min_element() > 0.0) {
            return;
        }
        if let Some(stamp) = self.pictures.mesh(self.uploader, mesh, scale) {
            let exact = if self.snaps() && reduction == 1.0 { Kind::PIXEL_EXACT } else { Kind::empty() };
            let quad = stamp_quad(stamp, Vec2::ZERO, origin, mesh_scale / scale);
            match fill {
                Brush::Image(image) => self.push_filled(quad, Kind::MASK | exact, &image.tint.into(), size),
                Brush::Material(it) => self.push_filled(quad, Kind::MASK | exact, &it.color.into(), size),
                _ => self.push_filled(quad, Kind::MASK | exact, fill, size),
            }
        }
    }

    /// On the pixel grid this places glyphs just as glyphon does, so both routes give the same pixels.
    fn text(&mut self, shaped: &Shaped, origin: Vec2, color: Color, clip: Option<Rect>) {
        let (on_screen, largest) = (self.scale(), LARGEST_GLYPH / shaped.font_size());
        let exact = self.snaps() && on_screen.x == on_screen.y && on_screen.x <= largest;
        let scale = if exact { on_screen.x } else { resampling_scale(on_screen.max_element()).min(largest) };
        if !(on_screen.is_finite() && shaped.font_size() * scale >= 0.25) {
            return;
        }
        let color = color.to_bytes();
        let clip = clip.map(|clip| clip.translate(-origin));
        let (near, clip) = (
            clip.map(|clip| clip.inflate(2.0 * shaped.font_size())),
            clip.map(|clip| Rect { min: (clip.min * scale).round(), max: (clip.max * scale).round() }),
        );
        for (line, start) in
            shaped.pieces().flat_map(|(buffer, x)| buffer.layout_runs().map(move |line| (line, x)))
        {
            let is_near = |x| near.is_none_or(|near| near.contains(Vec2::new(x, line.line_y)));
            for glyph in line.glyphs.iter().filter(|glyph| is_near(start + glyph.x)) {
                let (key, pen) = if exact {
                    let placed = glyph.physical((start * scale, 0.0), scale);
                    (
                        placed.cache_key,
                        Vec2::new(placed.x as f32, (line.line_y * scale).round() + placed.y as f32),
                    )
                } else {
                    let flags = glyph.cache_key_flags | CacheKeyFlags::DISABLE_HINTING;
                    let size = glyph.font_size * scale;
                    let (key, ..) = CacheKey::new(
                        glyph.font_id,
                        glyph.glyph_id,
                        size,
                        (0.0, 0.0),
                        glyph.font_weight,
                        flags,
                    );
                    let nudge = Vec2::new(glyph.x_offset, -glyph.y_offset) * glyph.font_size;
                    (key, (Vec2::new(start + glyph.x, line.line_y + glyph.y) + nudge) * scale)
                };
                if let Some(stamp) = self.pictures.glyph(self.uploader, self.fonts, key) {
                    let stamp = clip.map_or(stamp, |clip| stamp.cut_to(clip.translate(-pen)));
                    let shape = if stamp.is_color { Kind::COLOR_GLYPH } else { Kind::MASK };
                    let quad = Quad { color, ..stamp_quad(stamp, pen, origin, Vec2::splat(scale.recip())) };
                    self.push(quad, if exact { shape | Kind::PIXEL_EXACT } else { shape });
                }
            }
        }
    }

    fn push_filled(&mut self, mut quad: Quad, mut kind: Kind, fill: &Brush, size: Vec2) {
        match fill {
            Brush::Solid(color) => quad.color = color.to_bytes(),
            Brush::Gradient(gradient) => kind |= self.gradient(&mut quad, gradient, size),
            Brush::Image(image) => {
                let source = image.region.size();
                let (texels, solo) = self.picture(image, size, &mut kind);
                let [left, top, right, bottom] = texels.map(f32::from);
                let reduction = Vec2::new(right - left, bottom - top) / source;
                // Slices that overlap leave one texel between them to stretch.
                let fit = ((source - 1.0) / image.slice.sum()).min(Vec2::ONE) * reduction;
                quad.params = corners(Rect {
                    min: image.slice.top_left() * fit,
                    max: image.slice.bottom_right() * fit,
                });
                quad.second = (image.density * reduction.x).recip().to_ne_bytes();
                (quad.texels, quad.color) = (texels, image.tint.to_bytes());
                kind |= if image.pixelated { Kind::IMAGE | Kind::PIXELATED } else { Kind::IMAGE };
                self.solos.extend(solo.texture.is_some().then_some((self.quads.len() as u32, solo)));
            }
            Brush::Material(material) => {
                let picture = material.image.as_ref().map(|image| self.picture(image, size, &mut kind));
                let (texels, solo) = picture.unwrap_or_default();
                let pipelines = self.pictures.material(self.uploader.device, &material.source);
                (quad.texels, quad.color) = (texels, material.color.to_bytes());
                (quad.params, quad.second) =
                    (material.params.into(), material.time.unwrap_or(0.0).to_ne_bytes());
                kind |= Kind::MATERIAL;
                self.solos.push((self.quads.len() as u32, Solo { pipelines, ..solo }));
            }
        }
        self.push(quad, kind);
    }

    /// Puts an image on the GPU for a box of this size.
    fn picture(&mut self, image: &ImageBrush, size: Vec2, kind: &mut Kind) -> (Texels, Solo) {
        let drawn = if image.is_sliced() { image.size() } else { size } * self.scale();
        let drawn = if self.snaps() { drawn } else { drawn * resampling_scale(drawn.x) / drawn.x / 1.4 };
        let picture = self.pictures.image(self.uploader, image, drawn);
        kind.set(Kind::LINEAR_TEXTURE, picture.is_linear);
        (picture.texels, picture.solo)
    }

    fn gradient(&mut self, quad: &mut Quad, gradient: &Gradient, size: Vec2) -> Kind {
        let is_linear = matches!(gradient.course(), Course::Linear { .. });
        let (kind, start, end) = match *gradient.stops() {
            [(start, first), (end, second)] if end > start && (is_linear || end - start == 1.0) => {
                (quad.color, quad.second) = (first.to_bytes(), second.to_bytes());
                (Kind::TWO_STOPS, start, end)
            }
            _ => {
                let Some([x, y, ..]) = self.pictures.ramp(self.uploader, gradient) else {
                    return Kind::empty();
                };
                quad.second = (u32::from(x) | u32::from(y) << 16).to_ne_bytes();
                (Kind::RAMP, 0.0, 1.0)
            }
        };
        match gradient.course() {
            // As in CSS, the line is just long enough for its ends to colour two opposite corners.
            Course::Linear { angle } => {
                let (sin, cos) = angle.to_radians().sin_cos();
                let along = Vec2::new(sin, -cos) * size;
                let slope = along / along.abs().element_sum();
                let plane = slope.extend(0.5 - 0.5 * slope.element_sum() - start) / (end - start);
                quad.params = plane.extend(0.0).to_array();
                kind
            }
            Course::Radial { center, radius } => {
                quad.params = corners(Rect { min: center, max: radius.max(Vec2::splat(1e-4)).recip() });
                kind | Kind::RADIAL
            }
            Course::Conic { center, angle } => {
                quad.params = [center.x, center.y, size.x / size.y, (angle / 360.0).rem_euclid(1.0)];
                kind | Kind::CONIC
            }
        }
    }

    fn push(&mut self, quad: Quad, kind: Kind) {
        self.quads.push(Quad { placement: self.index, kind: kind.bits(), ..quad });
    }
}

/// A quad for a stamp whose own anchor is `pen` texels from the point `origin` of its item.
fn stamp_quad(stamp: Stamp, pen: Vec2, origin: Vec2, units_per_texel: Vec2) -> Quad {
    let [left, top, right, bottom] = stamp.texels.map(f32::from);
    Quad {
        rect: corners(Rect::at(pen + stamp.offset.as_vec2(), Vec2::new(right - left, bottom - top))),
        radii: [origin.x, origin.y, units_per_texel.x, units_per_texel.y],
        texels: stamp.texels,
        ..Quad::default()
    }
}
