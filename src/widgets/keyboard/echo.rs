//! The line above the keys, which repeats the field in case that is covered.

use std::ops::Range;

use glam::Vec2;

use crate::{
    description::{Description, Role},
    geometry::Rect,
    style::Look,
    text::{TextBlock, TextOverflow},
    tree::{MeasureCx, Offer, PaintCx, View, Widget},
};

#[derive(Default)]
pub(super) struct Echo {
    pub text: TextBlock,
    pub placeholder: TextBlock,
    pub caret: usize,
}

impl Echo {
    /// The bytes of the line of a text that has the caret.
    pub fn line_around(text: &str, caret: usize) -> Range<usize> {
        let start = text[..caret].rfind('\n').map_or(0, |before| before + 1);
        start..text[caret..].find('\n').map_or(text.len(), |after| caret + after)
    }
}

impl Widget for Echo {
    fn look(&self) -> Option<Look> {
        Some(Look::TEXT_FIELD)
    }

    fn label(&self) -> Option<&str> {
        Some(self.text.as_str())
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::Hidden);
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        Vec2::new(0.0, (cx.style().font_size * cx.style().line_height).round())
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (rect, mut style, caret_style) =
            (cx.content_rect(), cx.style().text_style(), cx.part(Look::CARET));
        style.overflow = TextOverflow::Spill;
        if self.text.as_str().is_empty() {
            let hint = cx.part(Look::PLACEHOLDER);
            cx.text_in(&hint.text_style(), &mut self.placeholder, rect, hint.color);
        }
        let layout = cx.lay_out_text(&style, &mut self.text, rect.size());
        let (caret, width) = (layout.caret(self.caret), caret_style.fixed_size().x);
        // A long text slides along, so that the caret stays in view.
        let slide = caret.min.x.clamp(0.0, (rect.width() - width).max(0.0)) - caret.min.x;
        let origin = rect.min + Vec2::new(slide, (rect.height() - caret.height()) * 0.5);
        cx.draw_text(&layout, origin, cx.style().color, Some(rect));
        cx.draw_box(&caret_style, Rect::at(origin + caret.min, Vec2::new(width, caret.height())));
    }
}
