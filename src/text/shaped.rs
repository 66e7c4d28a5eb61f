//! Text that has been shaped and broken into lines.

use cosmic_text::{Align, Attrs, Buffer, Ellipsize, EllipsizeHeightLimit, Metrics, Shaping, Weight, Wrap};
use glam::Vec2;

use super::{Fonts, TextAlign, TextOverflow, TextStyle};
use crate::geometry::{Rect, tame};

/// How far glyphs are taken to reach past their line's box, in ems.
const OVERHANG: f32 = 0.3;
/// How many letters are dropped one by one to make room for an ellipsis, before the whole line is.
const MOST_CUTS: usize = 12;

/// Positioned glyphs. They never change, so the display list can share them.
#[derive(Debug)]
pub(crate) struct Shaped {
    pub buffer: Buffer,
    /// The extent of the lines, rounded up: a box of exactly this width never breaks them again.
    pub size: Vec2,
    /// Holds every glyph.
    pub ink: Rect,
    pub lines: u32,
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderer counts them"))]
    pub glyphs: u32,
    pub right_to_left: bool,
}

impl Shaped {
    /// Shapes text with no limit on its width.
    pub(super) fn new(fonts: &mut Fonts, text: &str, style: &TextStyle) -> Self {
        let size = tame(style.size).clamp(1.0, TextStyle::MAX_SIZE);
        let line_height = (size * tame(style.line_height).clamp(0.1, 100.0)).round().max(1.0);
        let slant = if style.italic { cosmic_text::Style::Italic } else { cosmic_text::Style::Normal };
        let mut attrs = Attrs::new().family(fonts.family(style)).weight(Weight(style.weight.0)).style(slant);
        if style.letter_spacing != 0.0 {
            attrs = attrs.letter_spacing(tame(style.letter_spacing).clamp(-1.0, 100.0));
        }

        let mut buffer = Buffer::new_empty(Metrics::new(size, line_height));
        buffer.set_wrap(Wrap::None);
        // The shaper panics on these separators between text of opposite directions.
        let text = text.replace(['\u{1C}', '\u{1D}', '\u{1E}', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        // Blank lines at the end are nothing to mark with an ellipsis.
        let text = if style.max_lines > 0 { text.trim_end_matches(['\r', '\n']) } else { &text };
        buffer.set_text(text, &attrs, Shaping::Advanced, None);
        buffer.lines.shrink_to_fit();
        Self::lay_out(fonts, buffer)
    }

    /// The same glyphs, broken or cut to `width` and aligned in it.
    pub(super) fn fitted(&self, fonts: &mut Fonts, style: &TextStyle, width: f32) -> Self {
        let align = match style.align {
            TextAlign::Start => None,
            TextAlign::Center => Some(Align::Center),
            TextAlign::End => Some(Align::End),
            TextAlign::Justify => Some(Align::Justified),
        };
        let mut buffer = self.buffer.clone();
        buffer.set_wrap(if style.overflow == TextOverflow::Wrap { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(Some(width), None);
        if style.overflow == TextOverflow::Ellipsis {
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(1)));
        }
        for line in &mut buffer.lines {
            line.set_align(align);
            line.reset_layout();
        }
        let fitted = Self::lay_out(fonts, buffer);
        if !fitted.has_too_many_lines(style) {
            return fitted;
        }
        let uncut = TextStyle { max_lines: 0, ..style.clone() };
        let cuts = fitted.cuts(style.max_lines as usize);
        let mut attempts = cuts.map(|text| Self::new(fonts, &text, &uncut).fitted(fonts, &uncut, width));
        attempts.find(|attempt| !attempt.has_too_many_lines(style)).unwrap_or(fitted)
    }

    pub(super) fn has_too_many_lines(&self, style: &TextStyle) -> bool {
        style.max_lines > 0 && self.lines > style.max_lines
    }

    /// The text of the first lines with an ellipsis, ever shorter until it is sure to fit. The shaper's own limit is
    /// for each paragraph, and leaves a space at the start of the last line.
    fn cuts(&self, lines: usize) -> impl Iterator<Item = String> + use<> {
        let (mut text, mut ends) = (String::new(), Vec::new());
        if let Some(last) = self.buffer.layout_runs().nth(lines - 1) {
            text.extend(self.buffer.lines[..last.line_i].iter().flat_map(|line| [line.text(), "\n"]));
            ends.extend(
                last.glyphs.iter().flat_map(|glyph| [glyph.start, glyph.end]).map(|at| text.len() + at),
            );
            ends.extend(ends.is_empty().then_some(text.len()));
            text += last.text;
        }
        ends.sort_unstable();
        ends.dedup();
        let line_start = ends.first().copied();
        let ends = ends.into_iter().rev().take(MOST_CUTS).chain(line_start).chain([0]);
        ends.map(move |end| format!("{}…", text[..end].trim_end_matches(' ')))
    }

    /// The width of the longest word.
    pub(super) fn longest_word(&self) -> f32 {
        let spans = self.buffer.lines.iter().filter_map(|line| line.shape_opt()).flat_map(|line| &line.spans);
        let widths = spans.flat_map(|span| &span.words).map(|word| word.width(self.font_size()));
        widths.fold(0.0, f32::max).ceil()
    }

    pub fn font_size(&self) -> f32 {
        self.buffer.metrics().font_size
    }

    fn lay_out(fonts: &mut Fonts, mut buffer: Buffer) -> Self {
        fonts.shapings += 1;
        buffer.shape_until_scroll(&mut fonts.system, false);

        let (mut size, mut ink, mut lines, mut right_to_left) = (Vec2::ZERO, Rect::NOTHING, 0, false);
        for line in buffer.layout_runs() {
            size = size.max(Vec2::new(line.line_w, line.line_top + line.line_height));
            right_to_left |= lines == 0 && line.rtl;
            lines += 1;
            for glyph in line.glyphs {
                let em = Rect::new(glyph.x, line.line_y - glyph.font_size, glyph.w, glyph.font_size);
                ink = ink.union(em.inflate(glyph.font_size * OVERHANG));
            }
        }
        let glyphs = buffer.layout_runs().map(|line| line.glyphs.len() as u32).sum();
        Self { buffer, glyphs, size: size.ceil(), ink, lines, right_to_left }
    }
}

impl PartialEq for Shaped {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
