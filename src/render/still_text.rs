//! The glyphon route, for text that is still, upright, plain and not covered by anything.

use std::sync::Arc;

use cosmic_text::{Buffer, FontSystem, SwashCache, fontdb};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashSet;

use super::{RenderTarget, Uploader};
use crate::{
    geometry::{Rect, is_upright, snap},
    paint::{Item, Shape},
    text::Shaped,
};

/// Changing one label prepares its whole chunk again, and each chunk is one draw.
pub(super) const LABELS_IN_A_CHUNK: usize = 64;
/// Larger text would fill glyphon's atlas, which cannot be looked into.
const LARGEST_SIZE: f32 = 64.0;
/// glyphon's atlas is replaced once its glyphs may take this many texels.
const TEXEL_BUDGET: f32 = 2048.0 * 2048.0;
/// A glyph covers about half of an em's square, and may be kept at four offsets within a pixel.
const TEXELS_TO_A_SQUARE_EM: f32 = 2.0;
/// What glyphon uploads for each glyph.
const GLYPH_BYTES: usize = 28;

/// A text, placed as glyphon takes it.
#[derive(Clone, PartialEq)]
pub(super) struct Label {
    shaped: Arc<Shaped>,
    /// In whole device pixels.
    origin: Vec2,
    scale: f32,
    color: [u8; 4],
}

impl Label {
    /// An item's last shape and its pixel bounds, if it is a text that glyphon would draw just as our own route does.
    pub fn of(item: &Item) -> Option<(Self, Rect)> {
        let (placement, last) = (&item.placement, item.drawing.shapes().last()?);
        let Shape::Text { shaped, origin, color, clip: None } = last else { return None };
        let transform = &placement.transform;
        let (scale, bounds) = (transform.matrix2.x_axis.x, last.ink().transform(transform));
        let is_plain = is_upright(transform)
            && scale == transform.matrix2.y_axis.y
            && (1.0..=LARGEST_SIZE).contains(&(scale * shaped.font_size()))
            && !(item.restless || placement.gliding)
            // Colour glyphs would ignore alpha.
            && placement.opacity * color.a == 1.0
            && placement.rounded_clip.is_none()
            && placement.clip.encloses(bounds);
        let origin = snap(transform.transform_point2(*origin));
        is_plain.then(|| (Self { shaped: shaped.clone(), origin, scale, color: color.to_bytes() }, bounds))
    }

    /// Each of its pieces, with the pixel that that starts at.
    fn pieces(&self) -> impl Iterator<Item = (&Buffer, Vec2)> {
        self.shaped.pieces().map(|(buffer, x)| (buffer, self.origin + Vec2::X * x * self.scale))
    }
}

/// What all chunks share.
pub(super) struct StillText {
    target: RenderTarget,
    atlas: glyphon::TextAtlas,
    viewport: glyphon::Viewport,
    /// The glyphs in the atlas, each with its font and size. The atlas is never trimmed, since that corrupts each chunk
    /// that is not prepared again.
    known: FxHashSet<(fontdb::ID, u16, u32)>,
    texels: f32,
    pub overflowed: bool,
}

impl StillText {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        cache: &glyphon::Cache,
        target: RenderTarget,
    ) -> Self {
        let mode = if target.is_linear() { glyphon::ColorMode::Accurate } else { glyphon::ColorMode::Web };
        Self {
            target,
            atlas: glyphon::TextAtlas::with_color_mode(device, queue, cache, target.format, mode),
            viewport: glyphon::Viewport::new(device, cache),
            known: FxHashSet::default(),
            texels: 0.0,
            overflowed: false,
        }
    }

    pub fn resize(&mut self, queue: &wgpu::Queue, size: UVec2) {
        self.viewport.update(queue, glyphon::Resolution { width: size.x, height: size.y });
    }

    /// Whether the atlas has room for a label. If not, the label takes the other route.
    pub fn admit(&mut self, label: &Label) -> bool {
        if self.texels > TEXEL_BUDGET {
            self.overflowed = true;
            return false;
        }
        let size = label.shaped.font_size() * label.scale;
        let glyphs = label.pieces().flat_map(|(buffer, _)| buffer.layout_runs()).flat_map(|line| line.glyphs);
        let new =
            glyphs.filter(|glyph| self.known.insert((glyph.font_id, glyph.glyph_id, size.to_bits()))).count();
        self.texels += new as f32 * TEXELS_TO_A_SQUARE_EM * size.max(8.0).powi(2);
        true
    }
}

/// Some labels that are drawn together.
#[derive(Default)]
pub(super) struct Chunk {
    /// Each with the index of its item.
    pub labels: Vec<(usize, Label)>,
    pub touched: bool,
    prepared: Vec<Label>,
    pub glyphs: u32,
    renderer: Option<glyphon::TextRenderer>,
}

impl Chunk {
    pub fn prepare(
        &mut self,
        shared: &mut StillText,
        uploader: &mut Uploader,
        fonts: &mut FontSystem,
        swash: &mut SwashCache,
    ) {
        let labels = || self.labels.iter().map(|(_, label)| label);
        if !std::mem::take(&mut self.touched) || labels().eq(&self.prepared) {
            return;
        }
        let StillText { target, atlas, viewport, .. } = shared;
        let renderer = self.renderer.get_or_insert_with(|| {
            glyphon::TextRenderer::new(atlas, uploader.device, target.multisample(), target.depth_stencil())
        });
        let areas = labels().flat_map(|label| label.pieces().map(move |piece| (label, piece))).map(
            |(label, (buffer, origin))| {
                let [r, g, b, a] = label.color;
                glyphon::TextArea {
                    buffer,
                    left: origin.x,
                    top: origin.y,
                    scale: label.scale,
                    bounds: glyphon::TextBounds::default(),
                    default_color: glyphon::Color::rgba(r, g, b, a),
                    custom_glyphs: &[],
                }
            },
        );
        shared.overflowed |=
            renderer.prepare(uploader.device, uploader.queue, fonts, atlas, viewport, areas, swash).is_err();
        self.glyphs = labels().map(|label| label.shaped.glyphs).sum();
        uploader.count(self.glyphs as usize * GLYPH_BYTES);
        self.prepared.clear();
        self.prepared.extend(labels().cloned());
    }

    pub fn draw(&self, shared: &StillText, pass: &mut wgpu::RenderPass) {
        if let Some(renderer) = self.renderer.as_ref().filter(|_| self.glyphs > 0)
            && let Err(error) = renderer.render(&shared.atlas, &shared.viewport, pass)
        {
            tracing::warn!("some text was not drawn: {error}");
        }
    }
}
