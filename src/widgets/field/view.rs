//! How the text of an edit is laid out, scrolled and drawn.

use std::time::Duration;

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::entry::{Outcome, TextEntry};
use crate::{
    geometry::Rect,
    input::TextKind,
    style::{Computed, Level, Look},
    text::{TextLayout, TextOverflow, TextStyle},
    tree::{EventCx, PaintCx},
};

const DOT: &str = "•";
const BLINK: Duration = Duration::from_millis(530);
/// After this many the caret stays on, and the host can sleep.
const MOST_BLINKS: u32 = 20;

impl TextEntry {
    pub(super) fn is_secret(&self) -> bool {
        self.rules.kind == TextKind::Password
    }

    /// Brings `shown` up to date, and returns how it is set.
    pub(super) fn show(&mut self, style: &Computed) -> TextStyle {
        let (text, selection) = (&self.editor.draft.text, self.editor.selection());
        match self.session.as_ref().and_then(|session| session.composition.as_ref()) {
            _ if self.is_secret() => self.shown.set(DOT.repeat(text.graphemes(true).count())),
            Some((composed, ..)) => {
                self.shown.set([&text[..selection.start], composed, &text[selection.end..]].concat())
            }
            None => self.shown.set(text),
        };
        let overflow = if self.rules.multiline { TextOverflow::Wrap } else { TextOverflow::Spill };
        let mut text_style = style.text_style();
        text_style.overflow = overflow;
        text_style.max_lines = 0;
        text_style.min_size = 0.0;
        text_style
    }

    fn shown_place(&self, place: usize) -> usize {
        if self.is_secret() {
            self.editor.draft.text[..place].graphemes(true).count() * DOT.len()
        } else {
            place
        }
    }

    /// Where the text's box starts in the widget.
    fn origin(&self, layout: &TextLayout, rect: Rect) -> Vec2 {
        let spare = if self.rules.multiline { 0.0 } else { (rect.height() - layout.bounds().height()) * 0.5 };
        rect.min + Vec2::Y * spare - self.scroll
    }

    pub(super) fn layout(&mut self, cx: &mut EventCx, rect: Rect) -> TextLayout {
        let style = self.show(cx.style());
        cx.lay_out_text(&style, &mut self.shown, rect.size())
    }

    pub(super) fn caret_rect(&mut self, cx: &mut EventCx, rect: Rect) -> Rect {
        let layout = self.layout(cx, rect);
        self.caret_in(&layout, self.shown_place(self.editor.draft.caret))
            .translate(self.origin(&layout, rect))
    }

    /// The caret at a place of the shown text.
    fn caret_in(&self, layout: &TextLayout, place: usize) -> Rect {
        if self.line_end == Some(place)
            && let Some(letter) = layout
                .boxes(self.editor.next_to(place.min(self.editor.draft.text.len()), false)..place)
                .last()
        {
            let x = if layout.is_right_to_left() { letter.min.x } else { letter.max.x };
            return Rect::new(x, letter.min.y, 0.0, letter.height());
        }
        layout.caret(place)
    }

    pub(super) fn place_at(&mut self, cx: &mut EventCx, point: Vec2, rect: Rect) -> usize {
        let (layout, text) = (self.layout(cx, rect), &self.editor.draft.text);
        let point = point - self.origin(&layout, rect);
        let place = layout.place_at(point);
        let line = point.y.clamp(0.0, layout.bounds().max.y - 1.0);
        self.line_end = None;
        if self.is_secret() {
            return text.grapheme_indices(true).nth(place / DOT.len()).map_or(text.len(), |(at, _)| at);
        }
        // The end of a line that wraps is also the start of the next. The caret goes before a space there.
        if layout.caret(place).min.y > line {
            let place = text.floor_char_boundary(place);
            if text[..place].ends_with(char::is_whitespace) {
                return self.editor.next_to(place, false);
            }
            self.line_end = Some(place);
        }
        place
    }

    pub(super) fn scroll_by(&mut self, cx: &mut EventCx, by: f32, rect: Rect) -> Outcome {
        let most = (self.layout(cx, rect).bounds().height() - rect.height()).max(0.0);
        let to = (self.scroll.y + by).clamp(0.0, if self.rules.multiline { most } else { 0.0 });
        if std::mem::replace(&mut self.scroll.y, to) == to {
            return Outcome::Passed;
        }
        cx.invalidate(Level::Paint);
        Outcome::Taken
    }

    /// Draws the text in `rect`, with its selection and caret.
    pub fn paint(&mut self, cx: &mut PaintCx, rect: Rect) {
        self.sync();
        let style = self.show(cx.style());
        let (layout, caret_part) =
            (cx.lay_out_text(&style, &mut self.shown, rect.size()), cx.part(Look::CARET));
        let selection = self.editor.selection();
        let (composed, selected, caret) = match self
            .session
            .as_ref()
            .and_then(|it| it.composition.as_ref())
            .filter(|_| !self.is_secret())
        {
            Some((text, from, to)) => {
                let at = selection.start;
                (at..at + text.len(), at + from..at + to, at + to)
            }
            None => (
                0..0,
                self.shown_place(selection.start)..self.shown_place(selection.end),
                self.shown_place(self.editor.draft.caret),
            ),
        };
        let (caret, bounds) = (self.caret_in(&layout, caret), layout.bounds());
        if std::mem::take(&mut self.follows_caret) {
            self.scroll = self.scroll.max(caret.max - rect.size()).min(caret.min);
        }
        let moves = Vec2::new((!self.rules.multiline).into(), self.rules.multiline.into());
        self.scroll =
            self.scroll.min((bounds.max - rect.size()).max(Vec2::ZERO)).max(bounds.min.min(Vec2::ZERO))
                * moves;

        let origin = self.origin(&layout, rect);
        // Letters may use a little of the padding, which keeps their overhangs whole.
        let clip = rect.inset((-2.0, 0.0).into());
        if self.shown.as_str().is_empty() {
            let part = cx.part(Look::PLACEHOLDER);
            let line = Rect::at(Vec2::new(rect.min.x, origin.y), Vec2::new(rect.width(), caret.height()));
            cx.text_in(&part.text_style(), &mut self.placeholder, line, part.color);
        }
        if let Some(touched_at) = self.session.as_ref().map(|session| session.touched_at) {
            let (behind, color) = (cx.part(Look::SELECTION), cx.style().color);
            for span in layout.boxes(selected.clone()).filter(|_| !selected.is_empty()) {
                cx.draw_box(&behind, span.translate(origin).intersection(clip));
            }
            for span in layout.boxes(composed.clone()).filter(|_| !composed.is_empty()) {
                let underline = Rect { min: span.min.with_y(span.max.y - 2.0), max: span.max - Vec2::Y };
                cx.fill(underline.translate(origin).intersection(clip), 0.0, color);
            }
            let (corner, width) = (caret.min + origin, caret_part.fixed_size().x);
            let caret = Rect::new(corner.x.min(rect.max.x) - width * 0.5, corner.y, width, caret.height());
            cx.set_caret(caret);
            if is_lit(cx, touched_at) {
                cx.draw_box(&caret_part, caret.intersection(clip));
            }
        }
        cx.draw_text(&layout, origin, cx.style().color, Some(clip));
    }
}

/// Whether the caret shows now. It has the widget painted again for the next blink.
fn is_lit(cx: &mut PaintCx, since: Duration) -> bool {
    let blinks = cx.now().saturating_sub(since).div_duration_f32(BLINK) as u32;
    let rests = blinks >= MOST_BLINKS || cx.reduced_motion();
    if !rests {
        cx.repaint_at(since + BLINK * (blinks + 1));
    }
    rests || blinks.is_multiple_of(2)
}
