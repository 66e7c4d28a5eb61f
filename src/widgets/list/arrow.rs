//! The arrow before a row of a tree.

use glam::Vec2;

use crate::{
    description::Role,
    style::{Anchor, Level, Look, State},
    tree::{Edit, Element, Interaction, PaintCx, Widget},
    widgets::marks::Mark,
};

/// It hangs out of its row, and passes its clicks, which the list then hears.
#[derive(Debug, Default)]
pub(super) struct Arrow {
    is_open: bool,
}

pub(super) fn arrow() -> Element<Arrow> {
    let before_the_row = Anchor { pivot: Vec2::new(1.0, 0.5), ..Anchor::LEFT }.stretch_y();
    Element::new(Arrow::default()).anchor(before_the_row).focusable(false).accessible_role(Role::Hidden)
}

impl Arrow {
    /// With `None` the row has no children, and shows no arrow.
    pub fn show_in(row: &mut Edit, is_open: Option<bool>, width: f32) {
        let arrow =
            row.view().children().find_map(|child| child.downcast::<Self>()).map(|arrow| arrow.handle());
        let Some(Ok(mut arrow)) = arrow.map(|arrow| row.other(arrow)) else { return };
        arrow.set_shown(is_open.is_some()).set_width(width);
        if let Some(is_open) = is_open.filter(|&is_open| is_open != arrow.view().is_open) {
            arrow.update(Level::Paint, |arrow| arrow.is_open = is_open);
        }
    }
}

impl Widget for Arrow {
    fn type_name(&self) -> &'static str {
        "TreeArrow"
    }

    fn look(&self) -> Option<Look> {
        Some(Look::TREE_ARROW)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::CHECKED.only_if(self.is_open)
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if !cx.has_template() {
            let mark = if self.is_open { Mark::Down } else { Mark::Right };
            mark.paint(cx, cx.size() * 0.5, cx.size().x.min(22.0), cx.style().color);
        }
    }
}
