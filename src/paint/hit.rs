//! Whether a shape covers a point, for widgets that take the pointer by their shape.

use glam::Vec2;

use super::{Brush, ImageBrush, Mesh, Shape, image_brush::ImageSource};
use crate::geometry::Rect;

/// What is less opaque lets the pointer through.
const LEAST_ALPHA: f32 = 0.5;

impl Shape {
    pub fn covers(&self, point: Vec2) -> bool {
        match self {
            Self::Box { rect, radii, fill, border_width, wedge, .. } => {
                let within = point - rect.min;
                let is_on_border = !rect.inflate(-border_width).contains(point);
                radii.contains(rect.size(), within)
                    && wedge.contains(point - rect.center())
                    && (is_on_border || fill.alpha_at(within, rect.size()) >= LEAST_ALPHA)
            }
            Self::Backdrop { rect, radii, .. } => radii.contains(rect.size(), point - rect.min),
            Self::Mesh { mesh, origin, scale, fill } => {
                let bounds = self.ink();
                mesh.contains((point - *origin) / *scale)
                    && fill.alpha_at(point - bounds.min, bounds.size()) >= LEAST_ALPHA
            }
            Self::Text(text) => text.shaped.ink.translate(text.origin).contains(point),
            Self::Outline { .. } | Self::Shadow { .. } => false,
        }
    }
}

impl Mesh {
    fn contains(&self, point: Vec2) -> bool {
        let holds = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|index| self.vertices[index as usize] - point);
            let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            sides != [0.0; 3]
                && (sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0))
        };
        self.bounds.contains(point) && self.indices.as_chunks().0.iter().any(holds)
    }
}

impl Brush {
    /// How opaque it is at a point of a box of this size. What only the GPU knows counts as opaque.
    fn alpha_at(&self, point: Vec2, size: Vec2) -> f32 {
        match self {
            Self::Solid(color) => color.a,
            Self::Gradient(gradient) => gradient.color_at(gradient.position_of(point, size)).a,
            Self::Image(image) => image.alpha_at(point, size) * image.tint.a,
            Self::Material(_) => 1.0,
        }
    }
}

impl ImageBrush {
    fn alpha_at(&self, point: Vec2, size: Vec2) -> f32 {
        let (before, after) = (self.slice.top_left(), self.slice.bottom_right());
        let middle = Rect { min: before / self.density, max: size - after / self.density };
        let stretched = before + (point - middle.min) / middle.size() * (self.region.size() - before - after);
        let from_start = Vec2::select(point.cmplt(middle.min), point * self.density, stretched);
        let from_end = self.region.size() - (size - point) * self.density;
        let within = Vec2::select(point.cmpge(middle.max), from_end, from_start);
        let pixel = (self.region.min + within).min(self.region.max - 1.0).max(self.region.min).floor();
        let alpha = match &self.source {
            ImageSource::Pixels(image) => {
                image.pixel(pixel.x as u32, pixel.y as u32).map_or(0, |pixel| pixel[3])
            }
            #[cfg(feature = "svg")]
            ImageSource::Svg(svg) => {
                svg.rasterize(Rect::at(pixel, Vec2::ONE), glam::UVec2::ONE, self.current_color)[3]
            }
            #[cfg(feature = "render")]
            ImageSource::Texture(_) => u8::MAX,
        };
        f32::from(alpha) / 255.0
    }
}
