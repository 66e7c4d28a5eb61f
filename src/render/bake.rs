//! Turns shapes into quads.

use std::sync::Arc;

use glam::Vec2;

use super::{
    backdrops::{Backdrop, Backdrops},
    filter_plan::Planner,
    pictures::{Picture, Pictures, Stamp},
    pipeline::Pipelines,
    quad::{Kind, Quad, corners},
    slot::{Binding, Scales, Slot, Texture},
    uploader::Uploader,
};
use crate::{
    compose::{ItemId, Placement},
    diagnostic::Code,
    geometry::{Corners, Rect},
    gradient::{Gradient, GradientShape},
    paint::{Brush, Filter, ImageBrush, Shape},
    text::Faces,
};

/// Sparing fewer pixels than this is not worth three more quads.
const LEAST_HOLE: f32 = 96.0 * 96.0;

/// Makes the quads of one item.
pub(super) struct Baker<'a, 'gpu> {
    pub uploader: &'a mut Uploader<'gpu>,
    pub pictures: &'a mut Pictures,
    pub faces: &'a Faces,
    pub backdrops: &'a Backdrops,
    pub id: ItemId,
    pub placement: &'a Placement,
    /// Whether the item changes in every frame, and has needed a new mask in the last.
    pub is_restless: bool,
    pub quads: &'a mut Vec<Quad>,
    pub slot: &'a mut Slot,
    pub outcome: Outcome,
}

/// What has come of baking an item, beside its quads.
pub(super) struct Outcome {
    pub scales: Scales,
    /// The part of the item's own space that has quads, if not all has.
    pub covers: Option<Rect>,
    /// Whether a path needed a mask that was not in the atlas.
    pub lacked_mask: bool,
    /// Whether it should be baked again in the next frame, even if it does not change.
    pub is_provisional: bool,
    /// Whether it has a backdrop filter, which ties its quads to its place.
    pub has_backdrop: bool,
    /// That backdrop, if any of it shows.
    pub backdrop: Option<Backdrop>,
}

impl Default for Outcome {
    fn default() -> Self {
        Self {
            scales: Scales::AtLeast(0.0),
            covers: None,
            lacked_mask: false,
            is_provisional: false,
            has_backdrop: false,
            backdrop: None,
        }
    }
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
            Shape::Backdrop { rect, radii, filter } => self.backdrop(*rect, *radii, filter),
            Shape::Mesh { mesh, origin, scale, fill } => self.mesh(mesh, *origin, *scale, fill),
            Shape::Text(text) => self.text(text),
        }
    }

    /// Device pixels to one of the item's units, along its own axes.
    #[inline]
    pub(super) fn scale(&self) -> Vec2 {
        let matrix = self.placement.transform.matrix2;
        Vec2::new(matrix.x_axis.length(), matrix.y_axis.length())
    }

    /// Notes that the quads point at pictures for the present scale, and returns that.
    #[inline]
    pub(super) fn pin_scale(&mut self) -> Vec2 {
        self.outcome.scales = Scales::Only(self.placement.transform.matrix2);
        self.scale()
    }

    pub(super) fn snaps(&self) -> bool {
        self.placement.snaps()
    }

    pub(super) fn push_filled(&mut self, mut quad: Quad, mut kind: Kind, fill: &Brush, size: Vec2) {
        match fill {
            Brush::Solid(color) => quad.color = color.to_bytes(),
            Brush::Gradient(gradient) => {
                kind |= self.gradient(&mut quad, gradient, size, Rect::from_size(Vec2::ONE))
            }
            Brush::Image(image) => {
                let source = image.region.size();
                let Some(picture) = self.picture(image, size, &mut kind) else {
                    return self.push(quad, kind);
                };
                let reduction = picture.texels.size() / source;
                // Slices that overlap leave one texel between them to stretch.
                let fit = ((source - 1.0) / image.slice.sum()).min(Vec2::ONE) * reduction;
                quad.params = corners(Rect {
                    min: image.slice.top_left() * fit,
                    max: image.slice.bottom_right() * fit,
                });
                quad.second = (image.density * reduction.x).recip().to_ne_bytes();
                quad.set_image_texels(picture.texels);
                quad.color = image.ink().to_bytes();
                kind.set(Kind::FLAT, image.flat.is_some());
                kind |= if image.pixelated { Kind::IMAGE | Kind::PIXELATED } else { Kind::IMAGE };
                self.bind(picture.texture.map(Texture::Pictures), None);
            }
            Brush::Material(material) => {
                let picture = material
                    .image
                    .as_ref()
                    .map_or(Some(Picture::default()), |image| self.picture(image, size, &mut kind));
                let Some(picture) = picture else { return self.push(quad, kind) };
                let pipelines = self.pictures.material(self.uploader, &material.source);
                quad.set_image_texels(picture.texels);
                quad.color = material.color.to_bytes();
                quad.params = material.params.into();
                quad.second = material.time.unwrap_or(0.0).to_ne_bytes();
                kind |= Kind::MATERIAL;
                self.bind(picture.texture.map(Texture::Pictures), pipelines);
            }
        }
        self.push(quad, kind);
    }

    /// Puts an image on the GPU for a box of this size. `None` if it cannot be drawn, or not yet.
    fn picture(&mut self, image: &ImageBrush, size: Vec2, kind: &mut Kind) -> Option<Picture> {
        let drawn = if image.is_sliced() { image.size() } else { size } * self.pin_scale();
        let drawn = if self.snaps() { drawn } else { drawn * resampling_scale(drawn.x) / drawn.x / 1.4 };
        let picture = self.pictures.image(self.uploader, image, drawn, &mut self.slot.leases);
        self.outcome.is_provisional |= picture.is_none();
        self.slot.is_waiting |= picture.is_none();
        kind.set(Kind::LINEAR_TEXTURE, picture?.is_linear);
        picture.filter(|picture| picture.texture.is_some())
    }

    /// The gradient spans a box of this size, of which the quad is a `part`, in fractions. The quad must come next.
    pub(super) fn gradient(&mut self, quad: &mut Quad, gradient: &Gradient, size: Vec2, part: Rect) -> Kind {
        let is_linear = matches!(gradient.shape(), GradientShape::Linear { .. });
        let (kind, start, end) = match *gradient.stops() {
            [(start, first), (end, second)] if end > start && (is_linear || end - start == 1.0) => {
                quad.color = first.to_bytes();
                quad.second = second.to_bytes();
                (Kind::TWO_STOPS, start, end)
            }
            _ => {
                let ramp = self.pictures.ramp(self.uploader, gradient, &mut self.slot.leases);
                quad.second = (ramp.corner.x | ramp.corner.y << 16).to_ne_bytes();
                self.bind(ramp.texture.map(Texture::Pictures), None);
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

    fn backdrop(&mut self, rect: Rect, radii: Corners, filter: &Filter) {
        self.outcome.has_backdrop = true;
        let area = rect.transform(&self.placement.transform);
        let whole =
            if self.snaps() { area.snapped() } else { Rect { min: area.min.floor(), max: area.max.ceil() } };
        let region = whole.intersection(self.placement.clip);
        if region.is_empty() || self.placement.opacity == 0.0 {
            return;
        }
        if !self.backdrops.has_room_for(self.id, region) {
            let fault = "a screen has over 256 backdrop filters, or they cover four 4K screens; further ones show only their background";
            return self.uploader.diagnostics.warn(Code::OverLimit, fault);
        }
        let mut planner =
            Planner::for_backdrop(region, self.uploader.device.limits().max_texture_dimension_2d);
        planner.filter(filter, self.scale(), area);
        self.outcome.backdrop = Some(Backdrop { region, plan: planner.finish(), filtered: None });
        let params = corners(Rect { min: region.min, max: region.size().recip() });
        self.bind(Some(Texture::Backdrop(self.id)), None);
        self.push(
            Quad { rect: corners(rect), radii: radii.to_array(), params, ..Quad::default() },
            Kind::BACKDROP | Kind::IN_TARGET_SPACE,
        );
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

    #[inline]
    pub(super) fn push(&mut self, quad: Quad, kind: Kind) {
        self.quads.push(Quad { placement: self.id.index() as u32, kind: quad.kind | kind.bits(), ..quad });
    }

    /// Says what the next quad needs bound.
    pub(super) fn bind(&mut self, texture: Option<Texture>, material: Option<Arc<Pipelines>>) {
        let next = self.quads.len() as u32;
        match self.slot.bindings.last_mut() {
            Some(last)
                if last.texture == texture
                    && last.material.is_none()
                    && material.is_none()
                    && last.quads.end == next =>
            {
                last.quads.end += 1
            }
            _ => self.slot.bindings.push(Binding { quads: next..next + 1, texture, material }),
        }
    }
}

/// A quad for a stamp whose own anchor is `pen` texels from the point `origin` of its item.
#[inline]
pub(super) fn stamp_quad(stamp: Stamp, pen: Vec2, origin: Vec2, units_per_texel: Vec2) -> Quad {
    let [left, top, right, bottom] = stamp.texels;
    Quad {
        rect: corners(Rect::at(
            pen + stamp.offset.as_vec2(),
            Vec2::new((right - left).into(), (bottom - top).into()),
        )),
        radii: [origin.x, origin.y, units_per_texel.x, units_per_texel.y],
        texels: stamp.texels,
        ..Quad::default()
    }
}
