//! Text on its way to the widget that is being typed in.

use std::collections::BTreeMap;

use super::{Command, RoutingCx, RoutingView};
use crate::{
    geometry::Rect,
    input::{Action, ButtonState, Key, Keystroke, Modifiers, PlayerId, Response, TextKind},
    notice::Notice,
    screens::ScreenId,
    tree::{Event, WidgetId},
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

impl TextInput {
    /// Where the keyboard's player is typing, if they are.
    pub(crate) fn current(view: RoutingView) -> Option<Self> {
        let typing = view.input.typing.get(&view.players.mouse_player()?)?;
        view.tree.nodes.contains_key(typing.widget).then(|| Self {
            widget: typing.widget,
            caret: (view.tree.transform_to_window(typing.widget))
                .map_or_else(Rect::default, |to_window| to_window.bounds(typing.caret)),
            wants_ime: typing.request.kind != TextKind::Password && !typing.request.is_read_only,
        })
    }
}

/// Whether a player is typing a password or the like.
pub(super) fn is_secret(view: RoutingView, player: PlayerId) -> bool {
    view.input.typing.get(&player).is_some_and(|typing| {
        typing.request.kind == TextKind::Password
            || view.tree.get(typing.widget).is_some_and(|widget| widget.is_secret())
    })
}

/// What an IME last said that it was composing.
struct Composition {
    text: String,
    /// Whether its edit has ended, and so has put it into its field.
    is_taken: bool,
}

/// Hands typed text to widgets, and asks the host for on-screen keyboards.
#[derive(Default)]
pub(crate) struct TextRouter {
    /// Whether the text that comes next was typed by a press that did something else.
    is_text_spent: bool,
    composition: Option<Composition>,
    /// The widget that the host has been asked to show each player a keyboard for.
    keyboards: BTreeMap<PlayerId, WidgetId>,
}

impl TextRouter {
    pub(super) fn set_text_spent(&mut self, is_spent: bool) {
        self.is_text_spent = is_spent;
    }

    /// Gives text, or what an IME is composing, to the widget that a player is typing in.
    pub fn send(&mut self, cx: &mut RoutingCx, event: Event, player: PlayerId) -> Response {
        // The field that was left has taken what was being composed, and now the IME commits that too.
        if let Event::Text(text) = event
            && self.composition.take().is_some_and(|known| known.is_taken && known.text == text)
        {
            return Response::CONSUMED;
        }
        let Some(widget) = cx.input.typed_in(player) else { return cx.view().unclaimed(player).response() };
        if let Event::Composition(text, _) = event {
            // An IME clears its text just before it commits it.
            self.composition.take_if(|known| !known.is_taken);
            if !text.is_empty() {
                self.composition = Some(Composition { text: text.into(), is_taken: false });
            }
        }
        // The Space that begins an edit is not its first letter.
        let is_spent = self.is_text_spent && matches!(event, Event::Text(_));
        // Text counts while the window has no focus: an IME commits as that goes, and a system's keyboard may have taken it.
        if matches!(event, Event::TextSubmitted(_)) || !(is_spent || cx.players.is_suspended_by_token(player))
        {
            cx.dispatch(widget, event, player);
        }
        Response::CONSUMED
    }

    /// Gives what an on-screen keyboard has typed to the widget that a player is typing in.
    pub fn strike(&self, cx: &mut RoutingCx, keystroke: &Keystroke, player: PlayerId) {
        let Some(widget) = cx.input.typed_in(player) else { return };
        let press = |key: Key| Event::Input(key.into(), ButtonState::Pressed);
        let event = match keystroke {
            Keystroke::Text(text) => Event::Text(text),
            Keystroke::Backspace => press(Key::Backspace),
            Keystroke::Left => press(Key::ArrowLeft),
            Keystroke::Right => press(Key::ArrowRight),
            Keystroke::Submit => Event::Action(Action::CONFIRM),
            Keystroke::Cancel => Event::Action(Action::CANCEL),
        };
        cx.input.modifiers = Modifiers::empty();
        cx.dispatch(widget, event, player);
    }

    /// Ends a player's typing, and tells the widget.
    pub fn end(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        let Some(typing) = cx.input.typing.remove(&player) else { return };
        cx.tree.note_typing_change();
        if let Some(composition) = &mut self.composition {
            composition.is_taken = true;
        }
        cx.dispatch(typing.widget, Event::TypingEnded, player);
    }

    pub(super) fn end_on_screen(&mut self, cx: &mut RoutingCx, screen: ScreenId) {
        let keyboard_of =
            cx.screens.get(screen).filter(|screen| screen.config.is_keyboard).map(|screen| screen.player);
        for player in cx.players.ids() {
            let Some(typing) = cx.input.typing.get(&player) else { continue };
            let has_lost_keyboard = typing.wants_keyboard
                && keyboard_of == Some(player)
                && cx.screens.active(player).is_none_or(|active| !active.config.is_keyboard);
            if has_lost_keyboard || cx.screens.id_around(cx.tree, typing.widget) == Some(screen) {
                self.end(cx, player);
            }
        }
    }

    /// Ends typing where focus has left, and tells the host who needs an on-screen keyboard.
    pub fn update(&mut self, cx: &mut RoutingCx) {
        let has_left = |view: RoutingView, player| {
            view.input.typed_in(player) != view.focused(player)
                && view.screen_under_keyboard(player).is_none()
        };
        while let Some(&player) = cx.input.typing.keys().find(|&&player| has_left(cx.view(), player)) {
            self.end(cx, player);
            // The widget may have answered by starting again.
            cx.input.typing.remove(&player);
        }
        self.keyboards.retain(|&player, _| cx.players.has_joined(player));
        for player in cx.players.ids() {
            let typing = cx.input.typing.get(&player).filter(|typing| typing.wants_keyboard);
            let wanted = typing.map(|typing| typing.widget);
            if let Some(keyboard) = cx.screens.active(player).filter(|screen| screen.config.is_keyboard)
                && cx.input.typed_in(player).is_none()
            {
                cx.commands.push(Command::Close(keyboard.id));
            }
            let shown = self.keyboards.get(&player).copied();
            if shown == wanted {
                continue;
            }
            let source = wanted.or(shown);
            if self.keyboards.remove(&player).is_some() {
                cx.commands.push(Command::Notify { notice: Notice::HideKeyboard, player, source });
            }
            if let Some(typing) = typing {
                self.keyboards.insert(player, typing.widget);
                cx.commands.push(Command::Notify {
                    notice: Notice::ShowKeyboard(typing.request.clone()),
                    player,
                    source,
                });
            }
        }
    }
}
