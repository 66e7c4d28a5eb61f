//! Fits shaped text to a box: by breaking its lines, then by shrinking it, and last by cutting it short.

use std::ops::Range;

use glam::Vec2;

use super::{
    TextOverflow, TextStyle, Typesetter,
    itemize::Content,
    shaped::{Glyph, Line, Marks, Run, Shaped},
};
use crate::geometry::sanitize;

/// Forgives the float error in a size that comes back from layout.
pub(super) const TOLERANCE: f32 = 0.01;

impl TextStyle {
    /// The share of its size that it may shrink to.
    pub(super) fn least_scale(&self) -> f32 {
        if self.min_size > 0.0 {
            (sanitize(self.min_size).max(1.0) / sanitize(self.size).max(1.0)).min(1.0)
        } else {
            1.0
        }
    }
}

impl Glyph {
    fn scaled(self, scale: f32) -> Self {
        Self { advance: self.advance * scale, nudge: self.nudge * scale, ..self }
    }
}

impl Typesetter {
    /// `whole` has a line for each paragraph. The height counts only for text that may shrink.
    pub(super) fn fit(&mut self, whole: &Shaped, style: &TextStyle, room: Vec2) -> Shaped {
        self.shapings += 1;
        let (size, width) = (whole.runs[0].size, room.x + TOLERANCE);
        let height = if style.min_size > 0.0 { room.y + TOLERANCE } else { f32::INFINITY };
        let most_lines = if style.max_lines > 0 { style.max_lines as usize } else { usize::MAX };
        // In steps of one unit, so that like labels come out alike and share their glyphs.
        let attempt = |steps: u32| {
            let scale = ((size - steps as f32) / size).max(style.least_scale());
            whole.broken(scale, width, style.overflow == TextOverflow::Wrap).placed(
                &self.fonts,
                style,
                Some(room.x),
            )
        };
        let fits = |it: &Shaped| {
            !it.splits_word
                && it.line_count() <= most_lines
                && it.lines.iter().all(|line| line.rect.width() <= width && line.rect.max.y <= height)
        };
        let (mut fitted, mut steps) = (attempt(0), 0..(size * (1.0 - style.least_scale())).ceil() as u32);
        if !steps.is_empty() && !fits(&fitted) {
            while !steps.is_empty() {
                let middle = steps.start.midpoint(steps.end);
                steps = if fits(&attempt(middle)) { steps.start..middle } else { middle + 1..steps.end };
            }
            fitted = attempt(steps.end);
        }

        let kept =
            fitted.lines.iter().take(most_lines).take_while(|line| line.rect.max.y <= height).count().max(1);
        let widest = if style.overflow == TextOverflow::Ellipsis { width } else { f32::INFINITY };
        if kept >= fitted.line_count() && fitted.lines.iter().all(|line| line.rect.width() <= widest) {
            fitted.lines.truncate(most_lines);
            fitted.size.y = fitted.lines.last().map_or(0.0, |line| line.rect.max.y);
            return fitted;
        }
        let dots = self.shape(
            Content { text: "…", ..Content::default() },
            &TextStyle { size: fitted.runs[0].size, ..style.clone() },
        );
        let last_width = if style.overflow == TextOverflow::Spill { f32::INFINITY } else { width };
        fitted.cut(kept, widest, last_width, &dots.glyphs).placed(&self.fonts, style, Some(room.x))
    }
}

impl Shaped {
    /// Blank lines at the end are nothing to mark with an ellipsis.
    pub(super) fn line_count(&self) -> usize {
        self.lines.iter().rposition(|line| !line.glyphs.is_empty()).map_or(1, |last| last + 1)
    }

    pub(super) fn longest_word(&self) -> f32 {
        let words = self
            .lines
            .iter()
            .flat_map(|line| self.glyphs_of(line).chunk_by(|_, next| !next.marks.contains(Marks::MAY_BREAK)));
        let width = |word: &[Glyph]| {
            let solid = word.iter().rev().skip_while(|it| it.marks.contains(Marks::SPACE));
            solid.map(|it| it.advance).sum::<f32>() + word.last().map_or(0.0, hyphen_width)
        };
        words.map(width).fold(0.0, f32::max).ceil()
    }

    fn broken(&self, scale: f32, width: f32, wraps: bool) -> Self {
        let scaled = |run: &Run| Run { size: run.size * scale, rise: run.rise * scale, ..run.clone() };
        let mut broken = Self {
            glyphs: self.glyphs.iter().map(|glyph| glyph.scaled(scale)).collect(),
            runs: self.runs.iter().map(scaled).collect(),
            ..Self::default()
        };
        for paragraph in &self.lines {
            let mut rest = paragraph.clone();
            while let Some((length, splits)) = next_break(broken.glyphs_of(&rest), width).filter(|_| wraps) {
                let next = rest.glyphs.start + length as u32;
                let byte = broken.glyphs[next as usize].start;
                broken.lines.push(Line {
                    glyphs: rest.glyphs.start..next,
                    bytes: rest.bytes.start..byte,
                    wraps: true,
                    ..rest
                });
                rest.glyphs.start = next;
                rest.bytes.start = byte;
                broken.splits_word |= splits;
                let last = &mut broken.glyphs[next as usize - 1];
                if last.marks.contains(Marks::SOFT) {
                    last.marks -= Marks::BLANK;
                    last.advance = last.nudge.x;
                    last.nudge = Vec2::ZERO;
                }
            }
            // Spaces at its very end count for as long as they fit.
            rest.wraps = wraps && broken.glyphs_of(&rest).iter().map(|it| it.advance).sum::<f32>() > width;
            broken.lines.push(rest);
        }
        broken
    }

    /// Its first lines, with an ellipsis on each that is wider than `widest`, and on the last if more would follow.
    fn cut(self, kept: usize, widest: f32, last_width: f32, dots: &[Glyph]) -> Self {
        let (mut glyphs, mut lines) = (Vec::new(), self.lines.clone());
        lines.truncate(kept);
        for (index, line) in lines.iter_mut().enumerate() {
            let (all, first) = (self.glyphs_of(line), glyphs.len() as u32);
            let has_more = index + 1 == kept && kept < self.line_count();
            if has_more || line.rect.width() > widest {
                let width = dots.iter().map(|it| it.advance).sum::<f32>();
                // They look like the last letter before them.
                let run = all[clusters_within(all, last_width - width)].last().map_or(0, |it| it.run);
                let scale = self.runs[usize::from(run)].size / self.runs[0].size;
                let shown = clusters_within(all, last_width - width * scale);
                line.bytes.end = all.get(shown.end).map_or(line.bytes.end, |it| it.start);
                let (start, level) = (line.bytes.end, line.is_right_to_left.into());
                glyphs.extend(all[shown].iter().copied().chain(dots.iter().map(|&it| Glyph {
                    start,
                    level,
                    run,
                    ..it.scaled(scale)
                })));
                line.wraps = false;
            } else {
                glyphs.extend(all);
            }
            line.glyphs = first..glyphs.len() as u32;
        }
        Self { glyphs: glyphs.into(), lines, is_cut: true, ..self }
    }
}

fn hyphen_width(glyph: &Glyph) -> f32 {
    if glyph.marks.contains(Marks::SOFT) { glyph.nudge.x } else { 0.0 }
}

/// How many glyphs the next line takes, and whether that splits a word. `None` if it takes them all.
fn next_break(glyphs: &[Glyph], width: f32) -> Option<(usize, bool)> {
    let (mut x, mut between_words, mut between_clusters) = (0.0, None, None);
    for (index, glyph) in glyphs.iter().enumerate() {
        if index > 0 && glyph.marks.contains(Marks::START) {
            let hyphen = hyphen_width(&glyphs[index - 1]);
            if glyph.marks.contains(Marks::MAY_BREAK) && (hyphen == 0.0 || x + hyphen <= width) {
                between_words = Some((index, false));
            }
            if !glyph.marks.intersects(Marks::CLINGS | Marks::SPACE) {
                between_clusters = Some((index, true));
            }
        }
        x += glyph.advance;
        if let Some(found) = between_words.or(between_clusters)
            && x > width
            && !glyph.marks.contains(Marks::SPACE)
        {
            return Some(found);
        }
    }
    None
}

/// The whole clusters that fit in a width, without spaces at their end.
fn clusters_within(glyphs: &[Glyph], width: f32) -> Range<usize> {
    let (mut x, mut seen, mut end) = (0.0, 0, 0);
    for cluster in glyphs.chunk_by(|_, next| !next.marks.contains(Marks::START)) {
        (x, seen) = (x + cluster.iter().map(|it| it.advance).sum::<f32>(), seen + cluster.len());
        if x > width {
            break;
        } else if !cluster[0].marks.intersects(Marks::SPACE | Marks::SOFT) {
            end = seen;
        }
    }
    0..end
}
