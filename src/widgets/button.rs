//! The push button.

use super::{Text, text};
use crate::signals;
use crate::{
    diagnostic::Code,
    locale::Words,
    style::{Level, Look},
    tree::{Children, Edit, Element, Event, EventCx, Interaction, Reply, Signal, Widget},
};

/// Sends a message when it is clicked or confirmed.
#[derive(Debug, Default)]
pub struct Button {
    on_click: Signal,
}

/// A button around a label, or around any children, which it lays out in a row.
///
/// ```
/// # use proscenium::prelude::*;
/// #[derive(Clone)]
/// struct Resume;
///
/// let resume = button("Resume").on_click(Resume);
/// ```
pub fn button(content: impl Children) -> Element<Button> {
    Element::new(Button::default()).children(content)
}

signals!(Button {
    /// Sends a clone of `message` for each click, which the game gets from [`Ui::drain`](crate::Ui::drain).
    on_click;
});

impl Edit<'_, Button> {
    /// Changes what it sends when it is clicked, as a button in a list's row must for each item.
    pub fn set_on_click(&mut self, message: impl std::any::Any + Clone + Send) -> &mut Self {
        self.update(Level::Paint, |button| button.on_click = Signal::message(message))
    }

    /// Replaces the words of the first text in it, or adds one.
    pub fn set_label(&mut self, label: impl Words) -> &mut Self {
        let first_text = self.view().subtree().find_map(|part| part.downcast::<Text>()).map(|it| it.handle());
        let outcome = match first_text {
            Some(handle) => self.other(handle).map(|mut it| _ = it.set_text(label)),
            None => self.append(text(label)).map(drop),
        };
        if let Err(error) = outcome {
            self.view().warn(Code::NotShown, format!("a button's label was not set: {error}"));
        }
        self
    }
}

impl Widget for Button {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn look(&self) -> Option<Look> {
        Some(Look::BUTTON)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some()
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        // With no message of its own it leaves the click to a list around it.
        if *event != Event::Click || !self.on_click.is_connected() {
            return Reply::Pass;
        }
        cx.emit(&self.on_click, ());
        Reply::Take
    }
}
