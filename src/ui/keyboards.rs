//! Opening the built-in on-screen keyboard for the edits that the host leaves to us.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::Ui;
use crate::{
    coordinator::Screen,
    input::{InputEvent, InputMethod, Keystroke, PlayerId, TextKind, TextRequest},
    locale::Language,
    screens::{Layer, ScreenId, Transition},
    style::{Align, Anchor, Justify, percent},
    tree::{Target, Widget, WidgetId},
    widgets::{Keyboard, KeyboardLayout, TextField, column, keyboard, safe_zone, scale_box},
};

/// A host that drains its notices after each update has seen the request by the second.
const UPDATES_TO_ANSWER: u8 = 2;

#[derive(Default)]
pub(super) struct Keyboards {
    is_off: bool,
    layouts: FxHashMap<Language, KeyboardLayout>,
    requests: BTreeMap<PlayerId, Request>,
}

/// An edit that wants a keyboard.
struct Request {
    field: WidgetId,
    answer: Answer,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    /// The host has had this many updates to answer in.
    Awaited(u8),
    ByHost,
    BuiltIn(ScreenId),
}

impl Keyboards {
    pub fn needs_frame(&self) -> bool {
        self.requests.values().any(|request| matches!(request.answer, Answer::Awaited(_)))
    }
}

/// The on-screen keyboard.
impl Ui {
    /// Whether the built-in keyboard opens for an edit that a pad starts and the host does not answer, as it does by default.
    /// Turn it off if the system's keyboard answers [`Notice::ShowKeyboard`](crate::Notice::ShowKeyboard) only some frames later.
    pub fn set_screen_keyboard(&mut self, is_on: bool) {
        self.keyboards.is_off = !is_on;
    }

    /// Gives the built-in keyboard other letters for a language. Numbers and e-mail addresses keep theirs.
    pub fn set_keyboard_layout(&mut self, language: Language, layout: KeyboardLayout) {
        self.keyboards.layouts.insert(language, layout);
    }

    /// Takes text from the host as its answer, and has the built-in keyboard make way for that.
    pub(super) fn note_hosts_text(&mut self, event: &InputEvent) {
        if matches!(
            event,
            InputEvent::Text(_)
                | InputEvent::Composition(..)
                | InputEvent::Key(_, crate::input::ButtonState::Pressed)
        ) && let Some(player) = self.player_of(event)
            && let Some(edit) = self.coordinator.input.typing.get(&player).filter(|edit| edit.wants_keyboard)
            && let Some(Request { answer: Answer::BuiltIn(_), .. }) =
                self.keyboards.requests.insert(player, Request { field: edit.widget, answer: Answer::ByHost })
        {
            self.coordinator.put_keyboard_away(player);
        }
    }

    /// Types what keyboards have sent, and shows them the outcome.
    pub(super) fn deliver_keystrokes(&mut self) {
        let keystrokes = std::mem::take(&mut self.coordinator.requests.keystrokes);
        for (player, keystroke) in &keystrokes {
            self.type_keystroke(*player, keystroke);
        }
        if !keystrokes.is_empty() {
            self.echo_fields();
        }
    }

    fn type_keystroke(&mut self, player: PlayerId, keystroke: &Keystroke) {
        self.record_keystroke(player, keystroke);
        self.coordinator.route(|router, cx| router.typing_mut().strike(cx, keystroke, player));
        self.coordinator.settle();
    }

    /// Opens the built-in keyboard for each edit that has waited long enough for the host.
    pub(super) fn update_keyboards(&mut self) {
        let (typing, requests) = (&self.coordinator.input.typing, &mut self.keyboards.requests);
        if typing.is_empty() && requests.is_empty() {
            return;
        }
        requests.retain(|player, request| {
            typing.get(player).is_some_and(|edit| edit.wants_keyboard && edit.widget == request.field)
        });
        for (&player, edit) in typing.iter().filter(|(_, edit)| edit.wants_keyboard) {
            requests.entry(player).or_insert(Request { field: edit.widget, answer: Answer::Awaited(0) });
        }
        for player in self.players() {
            let Some(Answer::Awaited(updates)) =
                self.keyboards.requests.get(&player).map(|request| request.answer)
            else {
                continue;
            };
            let answer = if updates + 1 < UPDATES_TO_ANSWER {
                Answer::Awaited(updates + 1)
            } else {
                self.open_keyboard(player).map_or(Answer::ByHost, Answer::BuiltIn)
            };
            self.keyboards.requests.entry(player).and_modify(|request| request.answer = answer);
        }
        self.echo_fields();
        self.coordinator.settle();
    }

    fn open_keyboard(&mut self, player: PlayerId) -> Option<ScreenId> {
        let (view, input) = (self.coordinator.view(), self.coordinator.input.states.get(&player)?);
        // A touch screen with a pad around it, such as a Steam Deck's, has no keyboard of its own either.
        let has_no_keys = input.pad.is_some() && input.method != InputMethod::MouseAndKeyboard;
        let is_answered = view.screen_under_keyboard(player).is_some() || view.players.is_suspended(player);
        if self.keyboards.is_off || is_answered || !has_no_keys {
            return None;
        }
        let edit = view.input.typing.get(&player)?;
        let (request, field) = (edit.request.clone(), view.tree.get(edit.widget)?);
        let (language, theme) = (field.style().language, field.style().theme.clone());
        let is_field_low = field.pixel_rect().center().y > view.players.viewport(player).center().y;
        let layout = self.layout_for(language, &request);
        let keys = scale_box(keyboard(&layout, &request))
            .max_scale(1.0)
            .max_width(percent(100.0))
            .max_height(percent(100.0));
        let dock = column().anchor(Anchor::FILL).align(Align::Center).justify(if is_field_low {
            Justify::Start
        } else {
            Justify::End
        });
        let screen =
            Screen::new(safe_zone(dock.language(language).theme(theme).child(keys)).anchor(Anchor::FILL));
        Some(
            self.player(player)
                .open(Layer::KEYBOARD, screen.keyboard(true).backdrop(false).transition(Transition::NONE)),
        )
    }

    fn layout_for(&mut self, language: Language, request: &TextRequest) -> KeyboardLayout {
        let takes_words = !matches!(request.kind, TextKind::Integer | TextKind::Decimal | TextKind::Email);
        if let Some(layout) = self.keyboards.layouts.get(&language).filter(|_| takes_words) {
            return layout.clone();
        }
        // A game's font may have only the letters that its messages use.
        let fonts = &mut self.coordinator.tree.resources.typesetter.fonts;
        KeyboardLayout::built_in(language, request.kind)
            .retain_pages(|letters| letters.chars().all(|letter| fonts.has_letter(letter)))
    }

    /// Shows each keyboard the text and the caret of its field.
    fn echo_fields(&mut self) {
        for player in self.players() {
            let view = self.coordinator.view();
            let screen = view.screen_under_keyboard(player).and(view.screens.active_id(player));
            let keys = screen.and_then(|screen| {
                self.get(screen.id())?.subtree().find_map(|part| part.downcast::<Keyboard>())
            });
            let field = view.input.typed_in(player).and_then(|field| self.get(field));
            let Some((keys, field)) = keys.map(|keys| keys.handle()).zip(field) else { continue };
            let description = field.description();
            let caret = match field.downcast::<TextField>() {
                // A description has dots for a password, and keeps its caret to itself.
                Some(field) if field.is_secret() => {
                    field.text()[..field.text().floor_char_boundary(field.selection().end)]
                        .graphemes(true)
                        .count()
                        * '•'.len_utf8()
                }
                _ => description.selection.map_or(description.value.len(), |selection| selection.end),
            };
            _ = self.edit(keys).map(|mut keys| _ = keys.set_echo(&description.value, caret));
        }
    }
}
