//! One command in a menu.

use glam::Vec2;

use super::{Popover, marks::Mark};
use crate::signals;
use crate::{
    description::{Description, Role},
    style::{Level, Look},
    tree::{Children, Edit, Element, Event, EventCx, Interaction, PaintCx, Reply, Signal, View, Widget},
};

/// A button that also closes the [`Popover`]s around it. With a [`context_menu`](super::context_menu) in it, it opens that instead.
#[derive(Debug, Default)]
pub struct MenuItem {
    on_click: Signal,
    has_submenu: bool,
}

/// An item around a label, or around any children, which it lays out in a row.
pub fn menu_item(content: impl Children) -> Element<MenuItem> {
    Element::new(MenuItem::default()).children(content)
}

signals!(MenuItem {
    /// Sends a clone of `message` each time that it is chosen.
    on_click;
});

impl Edit<'_, MenuItem> {
    /// Changes what it sends when it is chosen, as one in a list's row must for each item.
    pub fn set_on_click(&mut self, message: impl std::any::Any + Clone + Send) -> &mut Self {
        self.update(Level::Paint, |item| item.on_click = Signal::message(message))
    }
}

impl MenuItem {
    pub(super) fn submenu(item: View) -> Option<View<Popover>> {
        item.floaters().find_map(|floater| floater.downcast())
    }
}

impl Widget for MenuItem {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn look(&self) -> Option<Look> {
        Some(Look::MENU_ITEM)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn describe(&self, this: View, description: &mut Description) {
        description.role = Some(Role::MenuItem);
        description.is_expanded = Self::submenu(this).map(|submenu| submenu.is_open());
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let has_submenu = Self::submenu(this.view()).is_some();
        if std::mem::replace(&mut self.has_submenu, has_submenu) != has_submenu {
            this.invalidate(Level::Paint);
        }
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if self.has_submenu && !cx.has_template() {
            Mark::Right.paint(cx, Vec2::new(cx.size().x - 16.0, cx.size().y * 0.5), 20.0, cx.style().color);
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        // It passes the click on, for its menu to close.
        if *event == Event::Click {
            cx.emit(&self.on_click, ());
        }
        Reply::Pass
    }
}
