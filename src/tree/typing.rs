//! A widget that is being typed in.

use super::{EventCx, Tree, WidgetId};
use crate::{
    geometry::Rect,
    input::{Cause, Clipboard, InputMethod, TextRequest},
    style::State,
};

pub(crate) struct Typing {
    pub widget: WidgetId,
    pub request: TextRequest,
    /// Whether the player has no keyboard at hand.
    pub wants_keyboard: bool,
    /// Where the caret is, in the widget's units.
    pub caret: Rect,
}

/// Typing.
impl EventCx<'_> {
    /// Has the player's text and IME come to this widget for as long as it has their focus. If they use a pad or a
    /// finger, the host is asked for an on-screen keyboard.
    pub fn start_typing(&mut self, request: TextRequest) {
        let wants_keyboard = match self.cause() {
            _ if request.is_read_only => false,
            Cause::Pad(_) | Cause::Touch => true,
            Cause::Keyboard | Cause::Mouse => false,
            Cause::Code | Cause::Reader => {
                self.input(self.player).is_some_and(|it| it.method != InputMethod::MouseAndKeyboard)
            }
        };
        let typing = Typing { widget: self.id, request, wants_keyboard, caret: self.content_rect() };
        self.input.typing.insert(self.player, typing);
        if !self.state().contains(State::FOCUSED) {
            self.request_focus();
        }
        self.tree.note_typing_change();
    }

    /// Ends the typing that `start_typing` began.
    pub fn stop_typing(&mut self) {
        self.input.typing.retain(|_, typing| typing.widget != self.id);
        self.tree.note_typing_change();
    }

    /// The clipboard.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        &mut *self.input.clipboard
    }
}

impl Tree {
    /// Wakes the passes that follow who is typing. A passive screen is active for as long as someone types in it.
    pub(crate) fn note_typing_change(&mut self) {
        self.dirty.screens = true;
        self.note_change();
    }
}
