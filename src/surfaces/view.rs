//! One surface as one player sees it in a frame.

use glam::{Affine3A, Vec2, Vec3};

use super::{Surface, sight::SightSamples, surface::Orientation};
use crate::{
    geometry::Rect,
    input::PlayerId,
    projection::{ClipQuad, Lens, Ray, WorldQuad},
    transform::Transform,
};

/// The reach under a perspective camera, in world units, unless the game sets another.
const USUAL_REACH: f32 = 5.0;

/// A player with a camera.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Viewer {
    pub player: PlayerId,
    /// Their part of the window, in device pixels.
    pub viewport: Rect,
    pub lens: Lens,
}

pub(crate) struct SurfaceView {
    pub viewer: Viewer,
    /// Where the surface lies. For a mesh, it is a square that faces the camera and covers that.
    pub quad: WorldQuad,
    pub clip: ClipQuad,
    /// From the space of its entity, or the one around its point, to the world's.
    mesh_to_world: Affine3A,
    is_front: bool,
    /// Whether the player may be near enough to use some part of it.
    pub is_near: bool,
    /// The most pixels that one of its UI units covers.
    pub pixels_per_unit: f32,
    pub(super) sight: SightSamples,
}

/// Where a pointer's ray meets a surface.
#[derive(Clone, Copy)]
pub(super) struct RayHit {
    /// It may lie beyond the surface's edges.
    pub uv: Vec2,
    pub point: Vec3,
}

impl SurfaceView {
    pub(super) fn new(surface: &Surface, entity_to_world: Affine3A, viewer: Viewer) -> Self {
        let (mut quad, is_front) = place(surface, entity_to_world, &viewer.lens);
        // This is all that a left-handed world, or an entity that is mirrored, needs.
        if quad.project(&viewer.lens).is_mirrored() == is_front {
            quad.across = -quad.across;
        }
        let clip = quad.project(&viewer.lens);
        let sight = SightSamples::default();
        let view = Self {
            viewer,
            quad,
            clip,
            mesh_to_world: match surface.anchor.entity {
                Some(_) => entity_to_world,
                None => Affine3A::from_translation(surface.anchor.offset),
            },
            is_front,
            is_near: false,
            pixels_per_unit: 0.0,
            sight,
        };
        Self { is_near: view.reaches(surface, view.nearest_point(surface)), ..view }
    }

    /// Works out how large the surface shows. Returns whether any part of it does.
    pub(super) fn find_visible_part(&mut self, surface: &Surface) -> bool {
        let magnification = match surface.mesh {
            _ if !(self.clip.has_area() && (self.is_front || surface.is_two_sided)) => None,
            Some(_) => self.magnification_of_mesh(surface),
            None => self.magnification(surface.size),
        };
        self.pixels_per_unit = magnification.unwrap_or(0.0);
        magnification.is_some()
    }

    /// The most pixels to a unit in the part that shows, when the quad has this many units.
    fn magnification(&self, size: Vec2) -> Option<f32> {
        let to_pixels = self.to_pixels();
        let at_corner = |uv: Vec2| {
            let axes = to_pixels.around(uv).matrix2;
            (Vec2::new(axes.x_axis.length(), axes.y_axis.length()) / size).max_element()
        };
        self.clip.visible_part().into_iter().map(at_corner).reduce(f32::max)
    }

    /// A mesh may show while the square around it does not, if the camera is close to it.
    fn magnification_of_mesh(&self, surface: &Surface) -> Option<f32> {
        let units = surface.size.length();
        let (lens, diameter) = (&self.viewer.lens, self.quad.across.length());
        let ahead = lens.ray(Vec2::ZERO).direction.dot(self.quad.center - lens.eye);
        let is_close =
            lens.is_perspective() && self.distance_to(self.quad.center) < diameter && ahead > -0.5 * diameter;
        let close_up = is_close.then(|| 2.0 * self.viewer.viewport.size().max_element() / units);
        close_up.or_else(|| self.magnification(Vec2::splat(units)))
    }

    /// The greatest share of its width and of its height that one pixel covers.
    #[cfg(feature = "render")]
    pub fn largest_pixel(&self) -> Vec2 {
        let to_pixels = self.to_pixels();
        let at_corner = |uv: Vec2| {
            let to_uv = to_pixels.around(uv).matrix2.inverse();
            to_uv.x_axis.abs() + to_uv.y_axis.abs()
        };
        self.clip.visible_part().into_iter().map(at_corner).fold(Vec2::ZERO, Vec2::max)
    }

    /// From a UV on its quad to the window's device pixels.
    pub fn to_pixels(&self) -> Transform {
        self.clip.to_pixels(self.viewer.viewport)
    }

    fn distance_to(&self, point: Vec3) -> f32 {
        self.viewer.lens.distance(point)
    }

    /// Whether the player is near enough to a point to use it.
    pub(super) fn reaches(&self, surface: &Surface, point: Vec3) -> bool {
        let usual = if self.viewer.lens.is_perspective() { USUAL_REACH } else { f32::INFINITY };
        self.is_front && self.distance_to(point) < surface.reach.unwrap_or(usual)
    }

    /// The point of it that is nearest to the eye, or for a mesh the nearest that it could have.
    fn nearest_point(&self, surface: &Surface) -> Vec3 {
        let eye = self.viewer.lens.eye;
        match surface.mesh {
            Some(_) => self.quad.center.move_towards(eye, 0.5 * self.quad.across.length()),
            None => self.quad.nearest(eye),
        }
    }

    /// The box around the part of it that shows, in the window's device pixels.
    pub fn bounds(&self) -> Rect {
        self.to_pixels().bounds(Rect::from_size(Vec2::ONE)).intersection(self.viewer.viewport)
    }

    /// Where the ray through a device pixel meets the front of the surface's plane, or its mesh.
    pub(super) fn cast(&self, surface: &Surface, pixel: Vec2) -> Option<RayHit> {
        let Viewer { viewport, lens, .. } = &self.viewer;
        let at = (pixel - viewport.center()) / viewport.size() * Vec2::new(2.0, -2.0);
        let Some(cast) = &surface.mesh else {
            let uv = self.clip.uv_at(at).filter(|&uv| self.is_front && self.clip.is_within_depth(uv))?;
            return Some(RayHit { uv, point: self.quad.point(uv) });
        };
        let (ray, to_mesh) = (lens.ray(at), self.mesh_to_world.inverse());
        let origin = Some(to_mesh.transform_point3(ray.origin)).filter(|origin| origin.is_finite())?;
        let direction = to_mesh.transform_vector3(ray.direction).try_normalize()?;
        let hit = cast(Ray { origin, direction })?;
        let point = self.mesh_to_world.transform_point3(origin + direction * hit.distance);
        (hit.uv.is_finite() && point.is_finite()).then_some(RayHit { uv: hit.uv, point })
    }

    /// The device pixel at which a UV of the surface shows.
    pub(super) fn pixel_of(&self, surface: &Surface, uv: Vec2) -> Option<Vec2> {
        if surface.mesh.is_none() {
            return Some(self.to_pixels().point(uv));
        }
        // A mesh only answers rays. The best of a grid of those is refined by Newton's method.
        let miss_at = |pixel: Vec2| Some(self.cast(surface, pixel)?.uv - uv);
        let grid = super::sight::grid(48).map(|on_quad| self.to_pixels().point(on_quad));
        let tries = grid.filter_map(|pixel| Some((pixel, miss_at(pixel)?.length())));
        let (mut pixel, _) = tries.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
        for _ in 0..4 {
            let miss = miss_at(pixel)?;
            let slope =
                glam::Mat2::from_cols(miss_at(pixel + Vec2::X)? - miss, miss_at(pixel + Vec2::Y)? - miss);
            pixel -= slope.inverse() * miss;
        }
        pixel.is_finite().then_some(pixel)
    }
}

/// Where a surface lies for a camera, and whether that looks at its front.
fn place(surface: &Surface, entity_to_world: Affine3A, lens: &Lens) -> (WorldQuad, bool) {
    let center = entity_to_world.transform_point3(surface.anchor.offset);
    let size = surface.size / surface.size.x * surface.width;
    match surface.orientation {
        Some(Orientation { normal, up }) if surface.mesh.is_none() => {
            let right = up.cross(normal).normalize();
            let across = entity_to_world.transform_vector3(right * size.x);
            let down = entity_to_world.transform_vector3(right.cross(normal).normalize() * size.y);
            let side_of = |way: Vec3| across.cross(down).dot(way) > 0.0;
            let to_camera = if lens.is_perspective() {
                lens.origin_for(center) - center
            } else {
                -lens.view_axes().z_axis
            };
            (
                WorldQuad { center, across, down },
                side_of(to_camera) == side_of(entity_to_world.transform_vector3(normal)),
            )
        }
        _ => {
            let size = if surface.mesh.is_some() { Vec2::splat(size.length()) } else { size };
            let (size, axes) = (size * entity_to_world.matrix3.x_axis.length(), lens.view_axes());
            let (across, down) = (axes.x_axis.normalize() * size.x, axes.y_axis.normalize() * -size.y);
            (WorldQuad { center, across, down }, true)
        }
    }
}
