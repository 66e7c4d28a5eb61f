//! The glyphon route, for text that is still, upright, plain and not covered by anything.
//!
//! glyphon cannot take lines that it has not laid out itself, so it gets each glyph as a custom one.

use std::sync::Arc;

use cosmic_text::{Buffer, FontSystem, Metrics, SwashCache, fontdb};
use glam::{UVec2, Vec2};
use glyphon::{ContentType, CustomGlyph, RasterizedCustomGlyph};
use rustc_hash::FxHashMap;

use super::{
    atlas::Budget,
    raster::{GlyphKey, Raster, Rasterizer},
    target::RenderTarget,
    uploader::Uploader,
};
use crate::{
    color::Color,
    compose::{Item, ItemId},
    diagnostic::{Code, Diagnostic},
    geometry::{Rect, is_upright, snap},
    paint::{Lettering, Shape},
    text::{Faces, Shaped},
};

/// Changing one label prepares its whole chunk again, and each chunk is one draw.
pub(super) const LABELS_IN_A_CHUNK: usize = 64;
/// Larger text would soon fill glyphon's atlas.
const LARGEST_SIZE: f32 = 64.0;
/// glyphon's atlas cannot be looked into. It is taken to pack at least one texel in this many.
const FULLEST: u32 = 3;
/// What glyphon uploads for each glyph.
const GLYPH_BYTES: usize = 28;
/// glyphon's ids have 16 bits.
const MOST_GLYPHS: usize = 60_000;

/// A text, placed as glyphon takes it.
#[derive(Clone, PartialEq)]
pub(super) struct Label {
    shaped: Arc<Shaped>,
    /// The text's top left corner, in whole device pixels.
    origin: Vec2,
    scale: f32,
    color: Color,
}

impl Label {
    /// An item's last shape and its pixel bounds, if it is a text that glyphon would draw just as our own route does.
    #[inline]
    pub fn of(item: &Item) -> Option<(Self, Rect)> {
        let placement = &item.placement;
        if item.changed_recently
            || placement.gliding
            || placement.group.is_some()
            || placement.rounded_clip.is_some()
        {
            return None;
        }
        let last = item.drawing.shapes().last()?;
        let Shape::Text(Lettering {
            shaped,
            origin,
            color,
            clip: None,
            shown: u32::MAX,
            effects: None,
            time: None,
        }) = last
        else {
            return None;
        };
        let transform = &placement.transform;
        let (scale, bounds) = (transform.matrix2.x_axis.x, Self::bounds_of(item));
        let is_plain = is_upright(transform)
            && scale == transform.matrix2.y_axis.y
            && (1.0..=LARGEST_SIZE).contains(&(scale * shaped.largest_size()))
            && shaped.runs.iter().all(|run| !(run.underline || run.strike || run.fill.is_some()))
            && placement.opacity * color.a == 1.0
            && placement.clip.encloses(bounds);
        let origin = snap(transform.transform_point2(*origin));
        is_plain.then(|| (Self { shaped: shaped.clone(), origin, scale, color: *color }, bounds))
    }

    /// The pixels of an item's last shape.
    pub fn bounds_of(item: &Item) -> Rect {
        item.drawing
            .shapes()
            .last()
            .map_or(Rect::NOTHING, |last| last.ink().transform(&item.placement.transform))
    }

    /// Each glyph with its pixel and colour.
    fn glyphs(&self) -> impl Iterator<Item = (GlyphKey, Vec2, [u8; 4])> {
        let color = self.color.to_bytes();
        self.shaped.lines.iter().flat_map(move |line| {
            self.shaped.glyphs_of(line).iter().filter(|it| it.is_drawn()).map(move |glyph| {
                let run = self.shaped.run_of(glyph);
                let (key, pen) = GlyphKey::placed(glyph, line.baseline, run.size, self.scale, true);
                (key, self.origin + pen, run.color.map_or(color, Color::to_bytes))
            })
        })
    }
}

/// What all chunks share.
pub(super) struct StillText {
    target: RenderTarget,
    /// It is never trimmed, since that corrupts each chunk that is not prepared again.
    atlas: glyphon::TextAtlas,
    viewport: glyphon::Viewport,
    /// Each glyph's index in `rasters`, unless it has no ink.
    known: FxHashMap<GlyphKey, Option<u16>>,
    /// glyphon asks for them again whenever its atlas grows.
    rasters: Vec<Raster>,
    texels: u32,
    /// The most that the labels which have been admitted in this frame could add.
    promised_texels: u32,
    most_texels: u32,
    pub overflowed: bool,
    /// What glyphon would shape with.
    unused: (FontSystem, SwashCache, Buffer),
    /// Kept for its capacity.
    placed: Vec<CustomGlyph>,
}

impl StillText {
    pub fn new(uploader: &Uploader, cache: &glyphon::Cache, target: RenderTarget, budget: Budget) -> Self {
        let mode = if target.is_linear() { glyphon::ColorMode::Accurate } else { glyphon::ColorMode::Web };
        let no_fonts = FontSystem::new_with_locale_and_db(String::new(), fontdb::Database::new());
        Self {
            target,
            atlas: glyphon::TextAtlas::with_color_mode(
                uploader.device,
                uploader.queue,
                cache,
                target.format,
                mode,
            ),
            viewport: glyphon::Viewport::new(uploader.device, cache),
            known: FxHashMap::default(),
            rasters: Vec::new(),
            texels: 0,
            promised_texels: 0,
            most_texels: budget.still_text_side(uploader.device).pow(2) / FULLEST,
            overflowed: false,
            unused: (no_fonts, SwashCache::new(), Buffer::new_empty(Metrics::new(1.0, 1.0))),
            placed: Vec::new(),
        }
    }

    pub fn resize(&mut self, queue: &wgpu::Queue, size: UVec2) {
        self.viewport.update(queue, glyphon::Resolution { width: size.x, height: size.y });
    }

    /// The most that its atlas and the copies of its glyphs take now.
    pub fn bytes(&self) -> u64 {
        // The last glyph that is admitted may go a little past the mark, which does not make the atlas double.
        let side = (self.texels.min(self.most_texels) * FULLEST).isqrt().next_power_of_two();
        u64::from(side.pow(2) + self.texels)
    }

    /// Whether it takes no further glyphs.
    pub fn is_full(&self) -> bool {
        self.texels >= self.most_texels || self.known.len() >= MOST_GLYPHS
    }

    /// Whether the atlas has room for a label's glyphs. If not, the label takes the other route.
    pub fn admit(&mut self, label: &Label, faces: &Faces, rasterizer: &mut Rasterizer) -> bool {
        // glyphon's shader knows nothing of HDR, and a colour glyph would take a second atlas.
        let shaped = &label.shaped;
        if self.target.hdr.is_some() || shaped.glyphs.iter().any(|glyph| faces.face(glyph.face).has_color) {
            return false;
        }
        // While there would be room even if every glyph were new, none has to be looked up.
        let side = (label.scale * shaped.largest_size()) as u32 + 8;
        let promised =
            self.promised_texels.saturating_add((side * side).saturating_mul(shaped.glyphs.len() as u32));
        if self.texels.saturating_add(promised) < self.most_texels && self.known.len() < MOST_GLYPHS / 2 {
            self.promised_texels = promised;
            return true;
        }
        for (key, ..) in label.glyphs() {
            if !self.known.contains_key(&key) {
                if self.is_full() {
                    return false;
                }
                self.add(key, faces, rasterizer);
            }
        }
        true
    }

    /// For when the chunks have been prepared, and so have added the glyphs that `admit` has kept room for.
    pub fn forget_promises(&mut self) {
        self.promised_texels = 0;
    }

    /// Rasterises a glyph for the atlas, and returns its id unless it has no ink.
    #[cold]
    fn add(&mut self, key: GlyphKey, faces: &Faces, rasterizer: &mut Rasterizer) -> Option<u16> {
        let Ok(next) = u16::try_from(self.rasters.len()) else {
            self.overflowed = true;
            return None;
        };
        let raster = rasterizer.draw(faces.face(key.face), key);
        self.texels += raster.as_ref().map_or(0, |raster| raster.size.x * raster.size.y.next_multiple_of(8));
        let id = raster.is_some().then_some(next);
        self.known.insert(key, id);
        self.rasters.extend(raster);
        id
    }
}

/// Some labels that are drawn together.
#[derive(Default)]
pub(super) struct Chunk {
    /// Its labels, in the order of their items' ids.
    labels: Vec<(ItemId, Label)>,
    touched: bool,
    prepared: Vec<Label>,
    pub glyphs: u32,
    renderer: Option<glyphon::TextRenderer>,
    /// The most glyphs that the renderer has held.
    capacity: usize,
}

impl Chunk {
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn set(&mut self, id: ItemId, label: Label) {
        match self.labels.binary_search_by_key(&id, |(item, _)| *item) {
            Ok(index) => self.labels[index].1 = label,
            Err(index) => self.labels.insert(index, (id, label)),
        }
        self.touched = true;
    }

    pub fn remove(&mut self, id: ItemId) {
        if let Ok(index) = self.labels.binary_search_by_key(&id, |(item, _)| *item) {
            self.labels.remove(index);
            self.touched = true;
        }
    }

    pub fn prepare(
        &mut self,
        shared: &mut StillText,
        uploader: &mut Uploader,
        faces: &Faces,
        rasterizer: &mut Rasterizer,
    ) {
        let labels = || self.labels.iter().map(|(_, label)| label);
        if !std::mem::take(&mut self.touched) || labels().eq(&self.prepared) {
            return;
        }
        shared.placed.clear();
        for label in labels() {
            label.glyphs().for_each(|(key, pen, color)| {
                let Some(id) =
                    shared.known.get(&key).copied().unwrap_or_else(|| shared.add(key, faces, rasterizer))
                else {
                    return;
                };
                let (raster, [r, g, b, a]) = (&shared.rasters[usize::from(id)], color);
                let (Vec2 { x: left, y: top }, Vec2 { x: width, y: height }) =
                    (pen + raster.offset.as_vec2(), raster.size.as_vec2());
                let color = Some(glyphon::Color::rgba(r, g, b, a));
                shared.placed.push(CustomGlyph {
                    id,
                    left,
                    top,
                    width,
                    height,
                    color,
                    snap_to_physical_pixel: true,
                    metadata: 0,
                });
            });
        }
        let StillText { target, atlas, viewport, rasters, unused: (no_fonts, swash, buffer), placed, .. } =
            shared;
        let area = glyphon::TextArea {
            buffer,
            left: 0.0,
            top: 0.0,
            scale: 1.0,
            bounds: glyphon::TextBounds::default(),
            default_color: glyphon::Color(0),
            custom_glyphs: placed,
        };
        // glyphon destroys a buffer that it outgrows, and a pass that is yet to be submitted may still use that.
        if placed.len() > self.capacity {
            self.renderer = None;
            self.capacity = placed.len();
        }
        let renderer = self.renderer.get_or_insert_with(|| {
            glyphon::TextRenderer::new(atlas, uploader.device, target.multisample(), target.depth_stencil())
        });
        let outcome = renderer.prepare_with_custom(
            uploader.device,
            uploader.queue,
            no_fonts,
            atlas,
            viewport,
            [area],
            swash,
            |asked| {
                Some(RasterizedCustomGlyph {
                    data: rasters[usize::from(asked.id)].bytes.clone(),
                    content_type: ContentType::Mask,
                })
            },
        );
        self.glyphs = placed.len() as u32;
        shared.overflowed |= outcome.is_err();
        if self.glyphs > 0 {
            uploader.count(self.glyphs as usize * GLYPH_BYTES);
        }
        self.prepared.clear();
        self.prepared.extend(labels().cloned());
    }

    pub fn draw(&self, shared: &StillText, pass: &mut wgpu::RenderPass) {
        if let Some(renderer) = self.renderer.as_ref()
            && let Err(error) = renderer.render(&shared.atlas, &shared.viewport, pass)
        {
            Diagnostic::warning(Code::NotShown, format!("some text was not drawn: {error}")).log();
        }
    }
}
