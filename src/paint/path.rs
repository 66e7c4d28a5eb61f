//! Free shapes, tessellated by lyon.

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use glam::Vec2;
use lyon::{
    math::{Angle, Point, point, vector},
    path::{builder::WithSvg, path::BuilderImpl},
    tessellation::{
        self as tess, BuffersBuilder, FillOptions, FillTessellator, FillVertex, StrokeOptions,
        StrokeTessellator, StrokeVertex, VertexBuffers,
    },
};

use crate::{
    geometry::{Rect, sanitize},
    opaque::opaque_debug,
};

/// Curves are flattened to within this share of the path's size: a quarter pixel when it is drawn 1,024 wide.
const RELATIVE_TOLERANCE: f32 = 1.0 / 4096.0;
/// A large path is flattened to within this many units instead, but no finer than a sixteenth of that share.
const LARGE_TOLERANCE: f32 = 0.05;
/// An animated stroke width must not keep every mesh that it has had.
const REMEMBERED_MESHES: usize = 4;

/// Lines and curves to fill or stroke. Clones are cheap and share one tessellation.
///
/// ```
/// # use proscenium::Path;
/// let arrow = Path::builder().move_to((0.0, 0.0)).line_to((12.0, 8.0)).line_to((0.0, 16.0)).close().build();
/// assert_eq!(arrow.bounds().height(), 16.0);
/// ```
#[derive(Clone)]
pub struct Path(Arc<Outline>);

struct Outline {
    path: lyon::path::Path,
    bounds: Rect,
    meshes: Mutex<Vec<(Ink, Arc<Mesh>)>>,
    /// Its mirror image, once that has been asked for.
    mirrored: OnceLock<Path>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Fill(FillRule),
    Stroke(Stroke),
}

/// Which parts of a path that crosses or encloses itself are inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillRule {
    /// A loop is a hole only if it runs the other way round.
    #[default]
    NonZero,
    /// Every loop inside another is a hole.
    EvenOdd,
}

/// The shape of a stroke's ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineCap {
    /// A half circle.
    #[default]
    Round,
    /// Cut off at the end point.
    Butt,
    /// Cut off half a width past the end point.
    Square,
}

/// The shape of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineJoin {
    /// Rounded.
    #[default]
    Round,
    /// Pointed.
    Miter,
    /// Cut off.
    Bevel,
}

/// The pen that a path is stroked with. A width converts into a round one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Stroke {
    /// Its thickness, in the path's units.
    pub width: f32,
    /// The shape of a stroke's ends.
    pub cap: LineCap,
    /// The shape of a stroke's corners.
    pub join: LineJoin,
}

impl Stroke {
    /// A pen with round ends and corners.
    pub const fn new(width: f32) -> Self {
        Self { width, cap: LineCap::Round, join: LineJoin::Round }
    }

    /// Sets the shape of the stroke's ends.
    pub const fn cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the shape of the stroke's corners.
    pub const fn join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}

/// The triangles of a filled or stroked path.
#[derive(Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderer reads some of it"))]
pub(crate) struct Mesh {
    pub vertices: Vec<Vec2>,
    pub indices: Vec<u32>,
    pub bounds: Rect,
    /// A hash of its triangles, so that a screen which is built again finds its masks in the atlas.
    pub fingerprint: u64,
    /// Whether lyon could not tessellate the path, which leaves the mesh empty.
    pub has_failed: bool,
    is_stroke: bool,
    #[cfg(feature = "render")]
    area: std::sync::OnceLock<super::area::Area>,
}

#[cfg(feature = "render")]
impl Mesh {
    /// What it covers, which is worked out when it is first asked for.
    pub fn area(&self) -> &super::area::Area {
        self.area.get_or_init(|| match self.is_stroke {
            true => super::area::Area::of_stroke(&self.vertices, &self.indices),
            false => super::area::Area::of_fill(self.vertices.clone(), &self.indices),
        })
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Path {
    /// Starts a path. Coordinates are clamped to ±1,000,000, and NaN counts as 0.
    pub fn builder() -> PathBuilder {
        PathBuilder(lyon::path::Path::svg_builder())
    }

    /// A closed shape through these corners.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::builder().lines(corners).close().build()
    }

    /// An open line through these points.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::builder().lines(points).build()
    }

    /// The box around it, before any stroke.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    fn of(path: lyon::path::Path) -> Self {
        let bounds = lyon::algorithms::aabb::bounding_box(&path);
        let bounds = Rect { min: bounds.min.to_array().into(), max: bounds.max.to_array().into() };
        Self(Arc::new(Outline { path, bounds, meshes: Mutex::default(), mirrored: OnceLock::new() }))
    }

    /// The same shape with left and right swapped.
    pub(crate) fn mirrored(&self) -> &Self {
        self.0.mirrored.get_or_init(|| {
            Self::of(self.0.path.clone().transformed(&lyon::math::Transform::scale(-1.0, 1.0)))
        })
    }

    pub(crate) fn filled(&self, rule: FillRule) -> Arc<Mesh> {
        self.mesh(Ink::Fill(rule))
    }

    pub(crate) fn stroked(&self, stroke: Stroke) -> Arc<Mesh> {
        self.mesh(Ink::Stroke(Stroke { width: sanitize(stroke.width).max(0.0), ..stroke }))
    }

    fn mesh(&self, ink: Ink) -> Arc<Mesh> {
        let mut meshes = self.0.meshes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, mesh)) = meshes.iter().find(|(known, _)| *known == ink) {
            return mesh.clone();
        }
        let mesh = Arc::new(self.0.tessellate(ink));
        meshes.truncate(REMEMBERED_MESHES - 1);
        meshes.insert(0, (ink, mesh.clone()));
        mesh
    }
}

impl Outline {
    fn tessellate(&self, ink: Ink) -> Mesh {
        let tolerance = |pen: f32| {
            let relative = ((self.bounds.size().max_element() + pen) * RELATIVE_TOLERANCE).max(1e-4);
            LARGE_TOLERANCE.clamp(relative / 16.0, relative)
        };
        let mut buffers = VertexBuffers::<Vec2, u32>::new();
        let outcome = match ink {
            Ink::Fill(rule) => {
                let rule = match rule {
                    FillRule::NonZero => tess::FillRule::NonZero,
                    FillRule::EvenOdd => tess::FillRule::EvenOdd,
                };
                FillTessellator::new().tessellate_path(
                    &self.path,
                    &FillOptions::tolerance(tolerance(0.0)).with_fill_rule(rule),
                    &mut BuffersBuilder::new(&mut buffers, |it: FillVertex| it.position().to_array().into()),
                )
            }
            Ink::Stroke(stroke) => {
                let options = StrokeOptions::tolerance(tolerance(stroke.width))
                    .with_line_width(stroke.width)
                    .with_line_cap(match stroke.cap {
                        LineCap::Round => tess::LineCap::Round,
                        LineCap::Butt => tess::LineCap::Butt,
                        LineCap::Square => tess::LineCap::Square,
                    })
                    .with_line_join(match stroke.join {
                        LineJoin::Round => tess::LineJoin::Round,
                        LineJoin::Miter => tess::LineJoin::Miter,
                        LineJoin::Bevel => tess::LineJoin::Bevel,
                    });
                StrokeTessellator::new().tessellate_path(
                    &self.path,
                    &options,
                    &mut BuffersBuilder::new(&mut buffers, |it: StrokeVertex| {
                        it.position().to_array().into()
                    }),
                )
            }
        };
        let has_failed = outcome.is_err() || !buffers.vertices.iter().all(|vertex| vertex.is_finite());
        if has_failed {
            buffers = VertexBuffers::new();
        }
        let bounds =
            buffers.vertices.iter().fold(Rect::NOTHING, |all, &at| all.union(Rect::at(at, Vec2::ZERO)));
        let mut hasher = DefaultHasher::new();
        buffers.indices.hash(&mut hasher);
        for at in buffers.vertices.iter() {
            at.to_array().map(f32::to_bits).hash(&mut hasher);
        }
        Mesh {
            vertices: buffers.vertices,
            indices: buffers.indices,
            bounds,
            fingerprint: hasher.finish(),
            has_failed,
            is_stroke: matches!(ink, Ink::Stroke(_)),
            #[cfg(feature = "render")]
            area: Default::default(),
        }
    }
}

impl Default for Path {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.path.iter().eq(&other.0.path)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.path.fmt(f)
    }
}

/// Builds a [`Path`] one segment at a time.
#[must_use]
pub struct PathBuilder(WithSvg<BuilderImpl>);

opaque_debug!(PathBuilder);

fn sanitized(at: impl Into<Vec2>) -> Point {
    let at = at.into();
    point(sanitize(at.x), sanitize(at.y))
}

impl PathBuilder {
    /// Lifts the pen and puts it down here.
    pub fn move_to(mut self, to: impl Into<Vec2>) -> Self {
        self.0.move_to(sanitized(to));
        self
    }

    /// Draws a straight line.
    pub fn line_to(mut self, to: impl Into<Vec2>) -> Self {
        self.0.line_to(sanitized(to));
        self
    }

    /// Moves to the first point and draws lines through the rest.
    pub fn lines(self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut points = points.into_iter();
        match points.next() {
            Some(first) => points.fold(self.move_to(first), Self::line_to),
            None => self,
        }
    }

    /// Draws a quadratic Bézier curve.
    pub fn quad_to(mut self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.0.quadratic_bezier_to(sanitized(control), sanitized(to));
        self
    }

    /// Draws a cubic Bézier curve.
    pub fn cubic_to(mut self, first: impl Into<Vec2>, second: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.0.cubic_bezier_to(sanitized(first), sanitized(second), sanitized(to));
        self
    }

    /// Lifts the pen and draws part of a circle. Angles are in degrees, clockwise from the top.
    pub fn arc(mut self, center: impl Into<Vec2>, radius: f32, start: f32, sweep: f32) -> Self {
        let arc = lyon::geom::Arc {
            center: sanitized(center),
            radii: vector(sanitize(radius), sanitize(radius)),
            start_angle: Angle::degrees(sanitize(start) - 90.0),
            sweep_angle: Angle::degrees(sanitize(sweep).clamp(-360.0, 360.0)),
            x_rotation: Angle::zero(),
        };
        self.0.move_to(arc.from());
        arc.for_each_cubic_bezier(&mut |curve| {
            self.0.cubic_bezier_to(curve.ctrl1, curve.ctrl2, curve.to);
        });
        self
    }

    /// Lifts the pen and draws a whole circle.
    pub fn circle(self, center: impl Into<Vec2>, radius: f32) -> Self {
        self.arc(center, radius, 0.0, 360.0).close()
    }

    /// Draws a line back to where the pen was put down.
    pub fn close(mut self) -> Self {
        self.0.close();
        self
    }

    /// Finishes the path.
    pub fn build(self) -> Path {
        Path::of(self.0.build())
    }
}
