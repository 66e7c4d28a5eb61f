//! Text that has been shaped and broken into lines.

use std::sync::Arc;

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
    body: Body,
    /// The extent of the lines, rounded up: a box of exactly this width never breaks them again.
    pub size: Vec2,
    /// Holds every glyph.
    pub ink: Rect,
    pub lines: u32,
    pub glyphs: u32,
    pub right_to_left: bool,
}

#[derive(Debug)]
enum Body {
    Whole(Buffer),
    /// One line of words that other texts share, each with where it starts.
    Words(Box<[(Arc<Shaped>, f32)]>),
}

/// The part of a style that the shaper needs.
pub(super) struct Setting<'a> {
    pub metrics: Metrics,
    pub attrs: Attrs<'a>,
}

impl<'a> Setting<'a> {
    pub fn new(fonts: &Fonts, style: &'a TextStyle) -> Self {
        let size = tame(style.size).clamp(1.0, TextStyle::MAX_SIZE);
        let line_height = (size * tame(style.line_height).clamp(0.1, 100.0)).round().max(1.0);
        let slant = if style.italic { cosmic_text::Style::Italic } else { cosmic_text::Style::Normal };
        let mut attrs = Attrs::new().family(fonts.family(style)).weight(Weight(style.weight.0)).style(slant);
        if style.letter_spacing != 0.0 {
            attrs = attrs.letter_spacing(tame(style.letter_spacing).clamp(-1.0, 100.0));
        }
        Self { metrics: Metrics::new(size, line_height), attrs }
    }
}

impl Shaped {
    /// Shapes text in one piece, with no limit on its width.
    pub(super) fn new(fonts: &mut Fonts, text: &str, style: &TextStyle) -> Self {
        let Setting { metrics, attrs } = Setting::new(fonts, style);
        let mut buffer = Buffer::new_empty(metrics);
        buffer.set_wrap(Wrap::None);
        // The shaper panics on these separators between text of opposite directions.
        let text = text.replace(['\u{1C}', '\u{1D}', '\u{1E}', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        // Blank lines at the end are nothing to mark with an ellipsis.
        let text = if style.max_lines > 0 { text.trim_end_matches(['\r', '\n']) } else { &text };
        buffer.set_text(text, &attrs, Shaping::Advanced, None);
        buffer.lines.shrink_to_fit();
        Self::lay_out(fonts, buffer)
    }

    /// Words side by side. `None` if they lie on different baselines, as they may in different fonts.
    pub(super) fn joined(words: impl Iterator<Item = Arc<Self>>) -> Option<Self> {
        let (mut x, mut ink, mut glyphs, mut baseline) = (0.0, Rect::NOTHING, 0, None);
        let place = |word: Arc<Self>| {
            let line = word.whole()?.layout_runs().next()?;
            let start = x;
            (x, ink, glyphs) =
                (x + line.line_w, ink.union(word.ink.translate(Vec2::X * x)), glyphs + word.glyphs);
            (*baseline.get_or_insert(line.line_y) == line.line_y).then_some((word, start))
        };
        let words: Box<[_]> = words.map(place).collect::<Option<_>>()?;
        let size = Vec2::new(x.ceil(), words.first()?.0.size.y);
        Some(Self { body: Body::Words(words), size, ink, lines: 1, glyphs, right_to_left: false })
    }

    /// Its one piece, unless it is made of words.
    pub fn whole(&self) -> Option<&Buffer> {
        if let Body::Whole(buffer) = &self.body { Some(buffer) } else { None }
    }

    /// Each of its pieces, with how far from its left edge that starts.
    pub fn pieces(&self) -> impl Iterator<Item = (&Buffer, f32)> {
        let words = if let Body::Words(words) = &self.body { &words[..] } else { &[] };
        let whole = self.whole().map(|buffer| (buffer, 0.0));
        whole.into_iter().chain(words.iter().filter_map(|(word, x)| Some((word.whole()?, *x))))
    }

    /// The same glyphs, broken or cut to `width` and aligned in it.
    pub(super) fn fitted(&self, fonts: &mut Fonts, style: &TextStyle, width: f32) -> Self {
        let align = match style.align {
            TextAlign::Start => None,
            TextAlign::Center => Some(Align::Center),
            TextAlign::End => Some(Align::End),
            TextAlign::Justify => Some(Align::Justified),
        };
        let Some(mut buffer) = self.whole().cloned() else {
            let text: String =
                self.pieces().flat_map(|(buffer, _)| &buffer.lines).map(|line| line.text()).collect();
            return Self::new(fonts, &text, style).fitted(fonts, style, width);
        };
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
        if let Some((buffer, last)) = self.whole().and_then(|it| Some((it, it.layout_runs().nth(lines - 1)?)))
        {
            text.extend(buffer.lines[..last.line_i].iter().flat_map(|line| [line.text(), "\n"]));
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
        let spans = self
            .pieces()
            .flat_map(|(buffer, _)| &buffer.lines)
            .filter_map(|line| line.shape_opt())
            .flat_map(|line| &line.spans);
        let widths = spans.flat_map(|span| &span.words).map(|word| word.width(self.font_size()));
        widths.fold(0.0, f32::max).ceil()
    }

    pub fn font_size(&self) -> f32 {
        self.pieces().next().map_or(1.0, |(buffer, _)| buffer.metrics().font_size)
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
        Self { body: Body::Whole(buffer), glyphs, size: size.ceil(), ink, lines, right_to_left }
    }
}

impl PartialEq for Shaped {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
