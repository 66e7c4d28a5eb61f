//! The control that lies over a link's words.

use crate::{
    description::{Description, Role},
    geometry::Rect,
    style::{CursorShape, HitTest, Level, Look},
    tree::{Edit, Element, Interaction, PaintCx, View, Widget},
    widgets::column,
};

/// It has the box of the link's first line, which is what directions aim at, and a child over each line for pointers.
#[derive(Debug, Default)]
pub(super) struct Link {
    words: String,
    boxes: Vec<Rect>,
}

pub(super) fn link() -> Element<Link> {
    Element::new(Link::default()).mouse_cursor(CursorShape::Hand)
}

impl Edit<'_, Link> {
    /// `boxes` are counted from the first one's leading corner.
    pub(super) fn cover(&mut self, words: &str, boxes: Vec<Rect>) {
        if (self.view().words.as_str(), &self.view().boxes) == (words, &boxes) {
            return;
        }
        self.clear();
        for rect in boxes.iter().skip(1) {
            let patch = column()
                .anchor(crate::style::Anchor::TOP_LEFT)
                .offset(rect.min)
                .size(rect.width(), rect.height());
            _ = self.append(patch.hit_test(HitTest::Block));
        }
        self.update(Level::Paint, |link| *link = Link { words: words.into(), boxes });
    }
}

impl Widget for Link {
    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn label(&self) -> Option<&str> {
        Some(&self.words)
    }

    fn describe(&self, this: View, description: &mut Description) {
        // With no words it is an icon, which comes just before it.
        let icon = || this.parent()?.children().take_while(|it| it.id() != this.id()).last();
        let name = self.words.is_empty().then(icon).flatten().map(|it| it.description().name);
        description.role = Some(Role::Link);
        description.name = name.unwrap_or_else(|| self.words.clone());
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let part = cx.part(Look::LINK_BOX);
        for rect in &self.boxes {
            cx.draw_box(
                &part,
                Rect { min: rect.min - part.padding.top_left(), max: rect.max + part.padding.bottom_right() },
            );
        }
    }
}
