//! Text on its way to the widget that is being typed in.

use crate::{
    geometry::Rect,
    input::{InputEvent, PlayerId, Response, TextKind},
    screen::{Notice, Subsystem},
    tree::{Event, WidgetId},
    tree::{Message, Retention},
};

/// Where the keyboard's player is typing, from [`Ui::text_input`](crate::Ui::text_input).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextInput {
    /// The widget that is typed in. When that changes, turn the IME off and on again, or it goes on with the last one's syllable.
    pub widget: WidgetId,
    /// The caret, in device pixels.
    pub caret: Rect,
    /// Whether the window should let an IME compose.
    pub wants_ime: bool,
}

/// What an IME last said that it was composing.
pub(crate) struct Composition {
    text: String,
    /// Whether its edit has ended, and so has put it into its field.
    is_taken: bool,
}

impl Subsystem {
    pub fn typed_in(&self, player: PlayerId) -> Option<WidgetId> {
        self.tree.typing.get(&player).map(|typing| typing.widget)
    }

    /// Whether the player whose device an event comes from is typing a password.
    pub fn is_for_password(&self, event: &InputEvent) -> bool {
        let typed_in = self.player_of(event).and_then(|player| self.tree.typing.get(&player));
        typed_in.is_some_and(|typing| {
            typing.request.kind == TextKind::Password
                || self.tree.get(typing.widget).is_some_and(|widget| widget.is_secret())
        })
    }

    pub fn text_input(&self) -> Option<TextInput> {
        let typing = self
            .tree
            .typing
            .get(&self.devices.desk()?)
            .filter(|it| self.tree.nodes.contains_key(it.widget))?;
        let caret = typing.caret.transform(&self.tree.transform_to_device(typing.widget));
        Some(TextInput {
            widget: typing.widget,
            caret,
            wants_ime: typing.request.kind != TextKind::Password && !typing.request.is_read_only,
        })
    }

    pub fn type_text(&mut self, event: Event, player: PlayerId) -> Response {
        // The field that was left has taken what was being composed, and now the IME commits that too.
        if matches!(event, Event::Text(text) if self.composition.take().is_some_and(|known| known.is_taken && known.text == text))
        {
            return Response::CONSUMED;
        }
        let Some(widget) = self.typed_in(player) else { return self.unclaimed(player).response() };
        if let Event::Composition(text, _) = event {
            // An IME clears its text just before it commits it.
            self.composition.take_if(|known| !known.is_taken);
            if !text.is_empty() {
                self.composition = Some(Composition { text: text.into(), is_taken: false });
            }
        }
        // The Space that begins an edit is not its first letter.
        let is_spent = self.text_is_spent && matches!(event, Event::Text(_));
        // Text counts while the window has no focus: an IME commits as that goes, and a system's keyboard may have taken it.
        if matches!(event, Event::TextSubmitted(_)) || !(is_spent || self.is_suspended_by_token(player)) {
            self.dispatch(widget, event, player);
        }
        Response::CONSUMED
    }

    pub(super) fn end_typing(&mut self, player: PlayerId) {
        if let Some(typing) = self.tree.typing.remove(&player) {
            self.tree.dirty.roots = true;
            if let Some(composition) = &mut self.composition {
                composition.is_taken = true;
            }
            self.dispatch(typing.widget, Event::TypingEnded, player);
        }
    }

    pub fn end_typing_on(&mut self, screen: crate::screen::ScreenId) {
        for player in self.player_ids() {
            if self.typed_in(player).and_then(|widget| self.screen_of(widget)) == Some(screen) {
                self.end_typing(player);
            }
        }
    }

    /// Ends typing where focus has left, and tells the host who needs an on-screen keyboard.
    pub fn tend_typing(&mut self) {
        let has_left = |subsystem: &Self, player| subsystem.typed_in(player) != subsystem.focused(player);
        while let Some(&player) = self.tree.typing.keys().find(|&&player| has_left(self, player)) {
            self.end_typing(player);
            self.tree.typing.remove(&player);
        }
        for player in &mut self.players {
            let typing = self.tree.typing.get(&player.id).filter(|typing| typing.wants_keyboard);
            let before = std::mem::replace(&mut player.keyboard_for, typing.map(|typing| typing.widget));
            if before != player.keyboard_for {
                let show = typing.map(|typing| Notice::ShowKeyboard(typing.request.clone()));
                for notice in before.map(|_| Notice::HideKeyboard).into_iter().chain(show) {
                    self.messages.send(
                        Message::new(notice, player.id, player.keyboard_for.or(before)),
                        Retention::Lasting,
                    );
                }
            }
        }
    }
}
