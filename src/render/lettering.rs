//! Turns text into quads.

use glam::Vec2;

use super::{
    bake::{Baker, resampling_scale, stamp_quad},
    quad::{Kind, Quad, corners},
    raster::GlyphKey,
    slot::Texture,
};
use crate::{
    color::Color,
    geometry::Rect,
    gradient::Gradient,
    paint::{Lettering, Shadow},
    text::{Glyph, Line, Run},
};

/// A wider blur is rasterised smaller and enlarged, which cannot be told apart.
const WIDEST_SIGMA: f32 = 4.0;
/// A longer text gets quads only for what is in view, and as much again on each side.
const MOST_GLYPHS_BAKED_WHOLE: usize = 4096;

/// One sweep over all glyphs.
#[derive(Clone, Copy)]
struct Sweep<'a> {
    text: &'a Lettering,
    /// The shadow, glow or outline that is drawn, or `None` for the letters themselves.
    layer: Option<Shadow>,
    /// Texels to a unit.
    scale: f32,
    on_grid: bool,
    /// Only the glyphs whose pens lie in this part of the text are drawn.
    near: Option<Rect>,
}

/// What some glyphs are filled with. A gradient spans a box.
#[derive(Clone, Copy)]
struct Ink<'a> {
    color: Color,
    /// The same colour, as a quad has it.
    bytes: [u8; 4],
    gradient: Option<(&'a Gradient, Rect)>,
}

impl Baker<'_, '_> {
    /// Each effect is drawn for all letters before the next, so that no outline covers a neighbour.
    pub(super) fn text(&mut self, text: &Lettering) {
        let (on_screen, size) = (self.pin_scale(), text.shaped.largest_size());
        let near = (text.shaped.glyphs.len() > MOST_GLYPHS_BAKED_WHOLE).then(|| {
            let in_view = self.placement.unclipped_part();
            let covers = Rect { min: in_view.min - in_view.size(), max: in_view.max + in_view.size() };
            self.outcome.covers = Some(covers);
            // An effect reaches up to a few ems from its letter, and a shadow may be moved too.
            let moved =
                text.effects.iter().flat_map(|effects| effects.layers).map(|layer| layer.offset.length());
            covers.translate(-text.origin).inflate(4.0 * size + moved.fold(0.0, f32::max))
        });
        let clip = text.clip.map(|clip| clip.translate(-text.origin).inflate(4.0 * size));
        let near = near.into_iter().chain(clip).reduce(Rect::intersection);
        let layers = text.effects.iter().flat_map(|it| it.visible_layers(size));
        for layer in layers.map(Some).chain([None]).filter(|_| on_screen.is_finite()) {
            let (spread, sigma) = layer.map_or((0.0, 0.0), |it| (it.spread, it.blur * 0.5));
            let largest = (self.pictures.largest_glyph / (size + 2.0 * spread)).min(WIDEST_SIGMA / sigma);
            let on_grid = self.snaps() && on_screen.x == on_screen.y && on_screen.x <= largest;
            let scale =
                if on_grid { on_screen.x } else { resampling_scale(on_screen.max_element()).min(largest) };
            if size * scale >= 0.25 {
                let is_near =
                    |line: &&Line| near.is_none_or(|near| (near.min.y..near.max.y).contains(&line.baseline));
                for line in text.shaped.lines.iter().filter(is_near) {
                    self.line(Sweep { text, layer, scale, on_grid, near }, line);
                }
            }
        }
    }

    fn line(&mut self, sweep: Sweep, line: &Line) {
        let (Lettering { shaped, shown, .. }, near) = (sweep.text, sweep.near);
        let is_drawn = |glyph: &&Glyph| {
            glyph.start < *shown && near.is_none_or(|near| near.contains(Vec2::new(glyph.x, line.baseline)))
        };
        for glyphs in shaped.glyphs_of(line).chunk_by(|a, b| (a.run, a.level) == (b.run, b.level)) {
            let run = shaped.run_of(&glyphs[0]);
            let ink = sweep.ink(run, glyphs, line);
            if !ink.color.is_visible() {
                continue;
            }
            let drawn = glyphs.iter().filter(is_drawn).filter(|glyph| glyph.is_drawn());
            match run.motion.zip(sweep.text.time) {
                None => drawn.for_each(|glyph| self.glyph(sweep, glyph, line.baseline, run.size, ink)),
                Some((motion, time)) => {
                    // Letters that move glide between pixels, and a mark moves with its letter.
                    let scale = if sweep.on_grid {
                        resampling_scale(sweep.scale).min(self.pictures.largest_glyph / run.size)
                    } else {
                        sweep.scale
                    };
                    let (gliding, mut cluster) = (Sweep { scale, on_grid: false, ..sweep }, &glyphs[0]);
                    for glyph in drawn {
                        cluster = if glyph.start == cluster.start { cluster } else { glyph };
                        let nudge =
                            glyph.nudge + motion.offset(cluster.x / run.size, glyph.start, time) * run.size;
                        self.glyph(gliding, &Glyph { nudge, ..*glyph }, line.baseline, run.size, ink);
                    }
                }
            }
            let face = self.faces.face(run.face);
            for (_, (top, thickness)) in
                [(run.underline, face.underline), (run.strike, face.strike)].into_iter().filter(|it| it.0)
            {
                let top = line.baseline - run.rise - top * run.size;
                let rule = across(glyphs.iter().filter(is_drawn), top, thickness * run.size);
                self.rule(sweep, rule, ink);
            }
        }
    }

    #[inline]
    fn glyph(&mut self, sweep: Sweep, glyph: &Glyph, baseline: f32, size: f32, ink: Ink) {
        let Sweep { text, layer, scale, on_grid, .. } = sweep;
        let (mut key, mut pen) = GlyphKey::placed(glyph, baseline, size, scale, on_grid);
        if let Some(layer) = layer {
            key = key.halo(layer.spread * scale, layer.blur * 0.5 * scale);
            pen += if on_grid { (layer.offset * scale).round() } else { layer.offset * scale };
        }
        let Some(mut stamp) = self.pictures.glyph(self.uploader, self.faces, key, &mut self.slot.leases)
        else {
            return;
        };
        if let Some(clip) = text.clip.map(|clip| clip.translate(-text.origin)) {
            stamp = stamp.cut_to(
                Rect { min: (clip.min * scale).round(), max: (clip.max * scale).round() }.translate(-pen),
            );
        }
        let mut kind = Kind::MASK;
        if let Some(texture) = stamp.texture {
            kind = Kind::COLOR_GLYPH;
            self.bind(Some(Texture::Pictures(texture)), None);
        }
        kind.set(Kind::PIXEL_EXACT, on_grid);
        let quad = stamp_quad(stamp, pen, text.origin, Vec2::splat(scale.recip()));
        if ink.gradient.is_none() {
            return self.push(Quad { color: ink.bytes, ..quad }, kind);
        }
        let [left, top, right, bottom] = quad.rect;
        self.push_inked(
            quad,
            kind,
            Rect { min: Vec2::new(left, top) / scale, max: Vec2::new(right, bottom) / scale },
            ink,
        );
    }

    /// An underline or strike.
    fn rule(&mut self, Sweep { text, layer, .. }: Sweep, rule: Rect, ink: Ink) {
        // It has no blurred copy.
        let Some(layer) = Some(layer.unwrap_or_default()).filter(|it| it.blur == 0.0 && !rule.is_empty())
        else {
            return;
        };
        let rect = rule.inflate(layer.spread).translate(layer.offset + text.origin);
        let quad = Quad {
            rect: corners(text.clip.map_or(rect, |clip| clip.intersection(rect))),
            radii: [layer.spread; 4],
            ..Quad::default()
        };
        self.push_inked(quad, Kind::BOX, rule, ink);
    }

    /// `rect` is where the quad lies in its text.
    #[inline]
    fn push_inked(&mut self, mut quad: Quad, mut kind: Kind, rect: Rect, ink: Ink) {
        quad.color = ink.bytes;
        if let Some((gradient, spanned)) = ink.gradient
            && !kind.contains(Kind::COLOR_GLYPH)
        {
            let (size, rect) = (spanned.size().max(Vec2::ONE), rect.translate(-spanned.min));
            kind |=
                self.gradient(&mut quad, gradient, size, Rect { min: rect.min / size, max: rect.max / size });
        }
        self.push(quad, kind);
    }
}

impl<'a> Sweep<'a> {
    fn ink(self, run: &'a Run, glyphs: &[Glyph], line: &Line) -> Ink<'a> {
        if let Some(layer) = self.layer {
            return Ink { color: layer.color, bytes: layer.color.to_bytes(), gradient: None };
        }
        // From about the top of a capital to just under the baseline, so that both ends show.
        let band =
            |glyphs: &[Glyph], size: f32| across(glyphs.iter(), line.baseline - 0.76 * size, 0.84 * size);
        let of_widget =
            self.text.effects.as_ref().and_then(|it| it.fill.as_ref()).filter(|_| run.color.is_none());
        let gradient = run.fill.as_ref().map(|it| (it, band(glyphs, run.size))).or_else(|| {
            let height = band(&glyphs[..1], run.size);
            Some((
                of_widget?,
                Rect { min: height.min.with_x(line.rect.min.x), max: height.max.with_x(line.rect.max.x) },
            ))
        });
        let color = if gradient.is_some() { Color::WHITE } else { run.color.unwrap_or(self.text.color) };
        Ink { color, bytes: color.to_bytes(), gradient }
    }
}

/// A band as wide as some glyphs.
fn across<'a>(glyphs: impl Iterator<Item = &'a Glyph>, top: f32, height: f32) -> Rect {
    glyphs.fold(Rect::NOTHING, |band, it| band.union(Rect::new(it.x, top, it.advance, height)))
}
