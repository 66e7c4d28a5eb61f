//! Draws the glyphs of a font's COLR table, of either version, with skrifa and tiny-skia.

use cosmic_text::skrifa::{
    FontRef, GlyphId, MetadataProvider,
    color::{self, Brush, ColorGlyph, ColorPainter, ColorStop, CompositeMode, Extend},
    instance::{Location, Size},
    outline::{DrawSettings, OutlinePen},
    raw::types::{BoundingBox, Point},
};
use glam::IVec2;
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect,
    Shader, SpreadMode, Transform,
};

use crate::text::Face;

/// A glyph is cut off this many ems from its pen, and a font that needs more fills for one glyph is drawn no further.
const FURTHEST: f32 = 4.0;
const MOST_FILLS: usize = 16_384;

pub(super) struct Painted {
    /// From the pen to its top left texel.
    pub offset: IVec2,
    pub pixmap: Pixmap,
}

/// `shape` takes ems, with Y up, to texels from the pen. `None` if the glyph is not in such a table, or has no ink.
pub(super) fn draw(face: &Face, id: u16, shape: Transform) -> Option<Painted> {
    let font = FontRef::from_index(face.font.data(), face.index).ok()?;
    let glyph = font.color_glyphs().get(GlyphId::from(id))?;
    let outlines = Outlines { location: font.axes().location([("wght", f32::from(face.weight))]), font };
    let em_per_unit = f32::from(face.font.metrics().units_per_em.max(1)).recip();
    let transform = shape.pre_scale(em_per_unit, em_per_unit);

    let limit = Rect::from_ltrb(-FURTHEST, -FURTHEST, FURTHEST, FURTHEST)?.transform(shape)?;
    let bounds = outlines.bounds(&glyph, transform)?.intersect(&limit)?.round_out()?;
    let mut painter = Painter {
        transforms: vec![transform.post_translate(-bounds.x() as f32, -bounds.y() as f32)],
        clips: Vec::new(),
        layers: vec![(Pixmap::new(bounds.width(), bounds.height())?, BlendMode::SourceOver)],
        fills_left: MOST_FILLS,
        outlines: &outlines,
    };
    glyph.paint(&outlines.location, &mut painter).ok()?;
    let (pixmap, _) = painter.layers.swap_remove(0);
    Some(Painted { offset: IVec2::new(bounds.x(), bounds.y()), pixmap })
}

struct Outlines<'a> {
    font: FontRef<'a>,
    location: Location,
}

impl Outlines<'_> {
    fn path(&self, id: GlyphId) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        self.font
            .outline_glyphs()
            .get(id)?
            .draw(DrawSettings::unhinted(Size::unscaled(), &self.location), &mut pen)
            .ok()?;
        pen.0.finish()
    }

    fn bounds(&self, glyph: &ColorGlyph, transform: Transform) -> Option<Rect> {
        let mut measurer = Measurer { transforms: vec![transform], depth: 0, bounds: None, outlines: self };
        glyph.paint(&self.location, &mut measurer).ok()?;
        measurer.bounds
    }

    /// What would have the colour of the text around it is white.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let palettes = self.font.color_palettes();
        let entry = palettes.get(0).and_then(|palette| palette.colors().get(usize::from(index)).copied());
        let mut color = entry
            .map_or(Color::WHITE, |entry| Color::from_rgba8(entry.red, entry.green, entry.blue, entry.alpha));
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush, transform: Transform) -> Option<Shader<'static>> {
        let point = |point: Point<f32>| tiny_skia::Point::from_xy(point.x, point.y);
        let stops = |all: &[ColorStop]| {
            all.iter()
                .map(|stop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha)))
                .collect()
        };
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => tiny_skia::LinearGradient::new(
                point(p0),
                point(p1),
                stops(color_stops),
                spread(extend),
                transform,
            ),
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => tiny_skia::RadialGradient::new(
                point(c0),
                r0.max(0.0),
                point(c1),
                r1.max(0.0),
                stops(color_stops),
                spread(extend),
                transform,
            ),
            // skrifa's angles go from X towards -Y, and tiny-skia's towards Y.
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let center = tiny_skia::Point::from_xy(c0.x, -c0.y);
                tiny_skia::SweepGradient::new(
                    center,
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    transform.pre_scale(1.0, -1.0),
                )
            }
        }
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to(control_x, control_y, x, y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.cubic_to(first_x, first_y, second_x, second_y, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn top(transforms: &[Transform]) -> Transform {
    transforms.last().copied().unwrap_or_default()
}

fn push(transforms: &mut Vec<Transform>, color::Transform { xx, yx, xy, yy, dx, dy }: color::Transform) {
    transforms.push(top(transforms).pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
}

fn box_path(area: BoundingBox<f32>) -> Option<Path> {
    Rect::from_ltrb(area.x_min, area.y_min, area.x_max, area.y_max).map(PathBuilder::from_rect)
}

/// Finds the box around the outermost clips, outside which nothing is filled.
struct Measurer<'a> {
    transforms: Vec<Transform>,
    depth: usize,
    bounds: Option<Rect>,
    outlines: &'a Outlines<'a>,
}

impl Measurer<'_> {
    fn clip(&mut self, path: impl FnOnce() -> Option<Path>) {
        if self.depth == 0
            && let Some(new) =
                path().and_then(|path| path.transform(top(&self.transforms))).map(|path| path.bounds())
        {
            let old = self.bounds.unwrap_or(new);
            self.bounds = Rect::from_ltrb(
                old.left().min(new.left()),
                old.top().min(new.top()),
                old.right().max(new.right()),
                old.bottom().max(new.bottom()),
            );
        }
        self.depth += 1;
    }
}

impl ColorPainter for Measurer<'_> {
    fn push_transform(&mut self, transform: color::Transform) {
        push(&mut self.transforms, transform);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        let outlines = self.outlines;
        self.clip(|| outlines.path(id));
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        self.clip(|| box_path(area));
    }

    fn pop_clip(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    fn fill(&mut self, _: Brush) {}

    fn push_layer(&mut self, _: CompositeMode) {}
}

struct Painter<'a> {
    transforms: Vec<Transform>,
    /// Each lies inside those before it. With `None`, nothing does.
    clips: Vec<Option<Mask>>,
    /// The first is the glyph. Each other has the way in which it goes onto the one before.
    layers: Vec<(Pixmap, BlendMode)>,
    fills_left: usize,
    outlines: &'a Outlines<'a>,
}

impl Painter<'_> {
    fn clip(&mut self, path: Option<Path>) {
        let (pixmap, transform) = (&self.layers[0].0, top(&self.transforms));
        let inside = |path: Path| match self.clips.last() {
            Some(outer) => {
                let mut mask = outer.clone()?;
                mask.intersect_path(&path, FillRule::Winding, true, transform);
                Some(mask)
            }
            None => {
                let mut mask = Mask::new(pixmap.width(), pixmap.height())?;
                mask.fill_path(&path, FillRule::Winding, true, transform);
                Some(mask)
            }
        };
        let mask = if self.fills_left == 0 { None } else { path.and_then(inside) };
        self.clips.push(mask);
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, transform: color::Transform) {
        push(&mut self.transforms, transform);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        self.clip(self.outlines.path(id));
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        self.clip(box_path(area));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        self.fills_left = self.fills_left.saturating_sub(1);
        if let Some(Some(mask)) = self.clips.last()
            && let Some((pixmap, _)) = self.layers.last_mut()
            && let Some(shader) = self.outlines.shader(brush, top(&self.transforms))
            && let Some(everywhere) = Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)
        {
            pixmap.fill_rect(
                everywhere,
                &Paint { shader, ..Paint::default() },
                Transform::identity(),
                Some(mask),
            );
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let mut clear = self.layers[0].0.clone();
        clear.fill(Color::TRANSPARENT);
        self.layers.push((clear, blend_mode(mode)));
    }

    fn pop_layer(&mut self) {
        if let [.., (below, _), (layer, blend_mode)] = self.layers.as_mut_slice() {
            let paint = PixmapPaint { blend_mode: *blend_mode, ..PixmapPaint::default() };
            below.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
            self.layers.pop();
        }
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Clear => BlendMode::Clear,
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => BlendMode::SourceOver,
    }
}
