//! Turns shapes into quads.

use std::sync::Arc;

use glam::Vec2;

use super::{
    atlas::Texels,
    draws::Solo,
    pictures::{Pictures, Stamp},
    quad::{Kind, Quad, corners},
    uploader::Uploader,
};
use crate::{
    compose::Placement,
    geometry::{Rect, is_upright},
    gradient::{Gradient, GradientShape},
    paint::{Brush, ImageBrush, Mesh, Shape},
    text::Faces,
};

/// A path's mask has at most this many texels. A larger path is rasterised smaller and enlarged.
const MOST_MASK_TEXELS: f32 = 2048.0 * 2048.0;

/// Sparing fewer pixels than this is not worth three more quads.
const LEAST_HOLE: f32 = 96.0 * 96.0;

/// Makes the quads of one item.
pub(super) struct Baker<'a, 'gpu> {
    pub uploader: &'a mut Uploader<'gpu>,
    pub pictures: &'a mut Pictures,
    pub faces: &'a Faces,
    pub quads: &'a mut Vec<Quad>,
    /// The quads, by their index in `quads`, that need a draw of their own.
    pub solos: &'a mut Vec<(u32, Solo)>,
    pub index: u32,
    pub placement: &'a Placement,
}

/// The scale at which to rasterise what cannot lie on the pixel grid. It is a little over the true one, to stay sharp
/// when filtered, and one of few, so that scaling reuses glyphs.
pub(super) fn resampling_scale(scale: f32) -> f32 {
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
                if fill.is_visible() {
                    self.push_filled(quad, Kind::BOX, fill, rect.size())
                } else {
                    self.push_ring(quad, Kind::BOX, *rect)
                }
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
                self.push_ring(quad, Kind::OUTLINE, *rect);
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
                if *is_inner {
                    self.push(quad, Kind::SHADOW | Kind::INNER)
                } else {
                    self.push_ring(quad, Kind::SHADOW, *rect)
                }
            }
            Shape::Mesh { mesh, origin, scale, fill } => self.mesh(mesh, *origin, *scale, fill),
            Shape::Text(text) => self.text(text),
        }
    }

    /// Device pixels to one of the item's units, along its own axes.
    pub(super) fn scale(&self) -> Vec2 {
        let matrix = self.placement.transform.matrix2;
        Vec2::new(matrix.x_axis.length(), matrix.y_axis.length())
    }

    pub(super) fn snaps(&self) -> bool {
        is_upright(&self.placement.transform) && !self.placement.gliding
    }

    fn mesh(&mut self, mesh: &Arc<Mesh>, origin: Vec2, mesh_scale: Vec2, fill: &Brush) {
        let on_screen = self.scale() * mesh_scale;
        let wanted = if self.snaps() { on_screen } else { on_screen.map(resampling_scale) };
        let size = mesh.bounds.size() * wanted;
        let longest = self.pictures.longest_mask() as f32;
        let reduction = (MOST_MASK_TEXELS.min(longest * longest) / size.element_product())
            .sqrt()
            .min(longest / size.max_element())
            .min(1.0);
        let scale = wanted * reduction;
        if !(scale.is_finite() && scale.min_element() > 0.0) {
            return;
        }
        if let Some(stamp) = self.pictures.mesh(self.uploader, mesh, scale) {
            let exact = if self.snaps() && reduction == 1.0 { Kind::PIXEL_EXACT } else { Kind::empty() };
            let quad = stamp_quad(stamp, Vec2::ZERO, origin, mesh_scale / scale);
            self.push_filled(quad, Kind::MASK | exact, fill, mesh.bounds.size() * mesh_scale);
            if let (Brush::Image(_) | Brush::Material(_), Some(quad)) = (fill, self.quads.last_mut()) {
                quad.set_masked_picture(stamp.texels);
            }
        }
    }

    fn push_filled(&mut self, mut quad: Quad, mut kind: Kind, fill: &Brush, size: Vec2) {
        match fill {
            Brush::Solid(color) => quad.color = color.to_bytes(),
            Brush::Gradient(gradient) => {
                kind |= self.gradient(&mut quad, gradient, size, Rect::from_size(Vec2::ONE))
            }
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
                quad.texels = texels;
                quad.color = image.tint.to_bytes();
                kind |= if image.pixelated { Kind::IMAGE | Kind::PIXELATED } else { Kind::IMAGE };
                if solo.texture.is_some() {
                    self.solos.push((self.quads.len() as u32, solo));
                }
            }
            Brush::Material(material) => {
                let picture = material.image.as_ref().map(|image| self.picture(image, size, &mut kind));
                let (texels, solo) = picture.unwrap_or_default();
                let pipelines = self.pictures.material(self.uploader, &material.source);
                quad.texels = texels;
                quad.color = material.color.to_bytes();
                quad.params = material.params.into();
                quad.second = material.time.unwrap_or(0.0).to_ne_bytes();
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

    /// The gradient spans a box of this size, of which the quad is a `part`, in fractions.
    pub(super) fn gradient(&mut self, quad: &mut Quad, gradient: &Gradient, size: Vec2, part: Rect) -> Kind {
        let is_linear = matches!(gradient.shape(), GradientShape::Linear { .. });
        let (kind, start, end) = match *gradient.stops() {
            [(start, first), (end, second)] if end > start && (is_linear || end - start == 1.0) => {
                quad.color = first.to_bytes();
                quad.second = second.to_bytes();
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
        let within = |point: Vec2| (point - part.min) / part.size();
        match gradient.shape() {
            // As in CSS, the line is just long enough for its ends to colour two opposite corners.
            GradientShape::Linear { angle } => {
                let (sin, cos) = angle.to_radians().sin_cos();
                let along = Vec2::new(sin, -cos) * size;
                let slope = along / along.abs().element_sum();
                let plane =
                    (slope * part.size()).extend(0.5 + slope.dot(part.min - 0.5) - start) / (end - start);
                quad.params = plane.extend(0.0).to_array();
                kind
            }
            GradientShape::Radial { center, radius } => {
                quad.params =
                    corners(Rect { min: within(center), max: part.size() / radius.max(Vec2::splat(1e-4)) });
                kind | Kind::RADIAL
            }
            GradientShape::Conic { center, angle } => {
                quad.params = [
                    within(center).x,
                    within(center).y,
                    size.x * part.width() / (size.y * part.height()),
                    (angle / 360.0).rem_euclid(1.0),
                ];
                kind | Kind::CONIC
            }
        }
    }

    /// For a shape that leaves its middle clear.
    fn push_ring(&mut self, quad: Quad, kind: Kind, rect: Rect) {
        if (rect.size() * self.scale()).element_product() < LEAST_HOLE {
            return self.push(quad, kind);
        }
        for side in 0..4 {
            self.push(Quad { texels: [side; 4], ..quad }, kind | Kind::RING_SIDE);
        }
    }

    pub(super) fn push(&mut self, quad: Quad, kind: Kind) {
        self.quads.push(Quad { placement: self.index, kind: kind.bits(), ..quad });
    }
}

/// A quad for a stamp whose own anchor is `pen` texels from the point `origin` of its item.
pub(super) fn stamp_quad(stamp: Stamp, pen: Vec2, origin: Vec2, units_per_texel: Vec2) -> Quad {
    let [left, top, right, bottom] = stamp.texels.map(f32::from);
    Quad {
        rect: corners(Rect::at(pen + stamp.offset.as_vec2(), Vec2::new(right - left, bottom - top))),
        radii: [origin.x, origin.y, units_per_texel.x, units_per_texel.y],
        texels: stamp.texels,
        ..Quad::default()
    }
}
