//! Turns paths into quads.
//!
//! A small path, such as an icon, is one quad with a coverage mask, which is exact and which equal paths share. A large one, or
//! one that would need a new mask in every frame, is drawn from its triangles, with a fringe one pixel wide along its edges.

use glam::Vec2;

use super::{
    bake::{Baker, resampling_scale, stamp_quad},
    quad::{Kind, Quad},
    slot::Scales,
};
use crate::{
    geometry::Rect,
    paint::{Brush, Mesh},
};

/// A path that is longer than this on screen, in pixels, is drawn from its triangles.
const LONGEST_MASKED: f32 = 128.0;
/// How far a corner's fringe may reach, in pixels. A sharper corner's is cut short.
const MITER_LIMIT: f32 = 2.0;

impl Baker<'_, '_> {
    /// For a mesh whose vertices lie at `vertex * mesh_scale + origin`.
    pub(super) fn mesh(&mut self, mesh: &Mesh, origin: Vec2, mesh_scale: Vec2, fill: &Brush) {
        // A triangle's quad has no room left for the texels of a picture.
        let takes_triangles = matches!(fill, Brush::Solid(_) | Brush::Gradient(_));
        let least_scale = LONGEST_MASKED / (mesh.bounds.size() * mesh_scale).max_element();
        if takes_triangles && self.scale().max_element() >= least_scale {
            if let Scales::AtLeast(known) = &mut self.outcome.scales {
                *known = known.max(least_scale);
            }
            return self.triangles(mesh, origin, mesh_scale, fill);
        }

        let on_screen = self.pin_scale() * mesh_scale;
        let wanted = if self.snaps() { on_screen } else { on_screen.map(resampling_scale) };
        let reduction =
            (self.pictures.longest_mask() as f32 / (mesh.bounds.size() * wanted).max_element()).min(1.0);
        let scale = wanted * reduction;
        if !(scale.is_finite() && scale.min_element() > 0.0) {
            return;
        }
        if !self.pictures.has_mesh(mesh, scale) {
            self.outcome.lacked_mask = true;
            if takes_triangles && self.is_restless {
                self.outcome.is_provisional = true;
                return self.triangles(mesh, origin, mesh_scale, fill);
            }
        }
        if let Some(stamp) = self.pictures.mesh(self.uploader, mesh, scale, &mut self.slot.leases) {
            let exact = if self.snaps() && reduction == 1.0 { Kind::PIXEL_EXACT } else { Kind::empty() };
            let quad = stamp_quad(stamp, Vec2::ZERO, origin, mesh_scale / scale);
            self.push_filled(quad, Kind::MASK | exact, fill, mesh.bounds.size() * mesh_scale);
            if let (false, Some(quad)) = (takes_triangles, self.quads.last_mut()) {
                quad.set_masked_picture(stamp.texels);
            }
        }
    }

    /// The shader moves each corner half a pixel in, and the outer corners of a fringe half a pixel out.
    fn triangles(&mut self, mesh: &Mesh, origin: Vec2, scale: Vec2, fill: &Brush) {
        let area = mesh.area();
        let points: Vec<_> = area.vertices.iter().map(|&vertex| vertex * scale + origin).collect();
        let mut normals = vec![Vec2::ZERO; points.len()];
        let mut perimeter = 0.0;
        for &[from, to] in &area.edges {
            let along = points[to] - points[from];
            perimeter += along.length();
            for end in [from, to] {
                normals[end] -= along.perp().normalize_or_zero() * 0.5;
            }
        }
        let miter = |mean: &Vec2| (mean / mean.length_squared().max(1e-4)).clamp_length_max(MITER_LIMIT);
        let outwards: Vec<_> = normals.iter().map(miter).collect();

        let mut model = Quad { width: area.size * scale.element_product() / perimeter, ..Quad::default() };
        let (first, mut fill_kind) = (self.quads.len() as u32, Kind::empty());
        if let Brush::Gradient(gradient) = fill {
            // The shader gives the gradient a point in the item's units, which is to say within a quad of one square unit.
            let (corner, size) = (mesh.bounds.min * scale + origin, mesh.bounds.size() * scale);
            fill_kind = self.gradient(&mut model, gradient, size, Rect::at(-corner / size, size.recip()));
        } else if let Brush::Solid(color) = fill {
            model.color = color.to_bytes();
        }
        let triangles = area.triangles.iter().map(|&[a, b, c]| (Kind::TRIANGLE, [a, b, c, c]));
        let fringes = area.edges.iter().map(|&[from, to]| (Kind::FRINGE, [from, from, to, to]));
        for (kind, corners) in triangles.chain(fringes) {
            let mut quad = model;
            quad.set_corners(corners.map(|corner| points[corner]), corners.map(|corner| outwards[corner]));
            self.push(quad, kind | fill_kind);
        }
        if let Some(ramp) = self.slot.bindings.last_mut().filter(|binding| binding.quads.end > first) {
            ramp.quads.end = self.quads.len() as u32;
        }
    }
}
