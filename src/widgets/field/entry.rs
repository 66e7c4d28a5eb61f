//! An edit from its start to its end, as a text field and a spin box have it.

use std::{fmt, time::Duration};

use glam::Vec2;

use super::editor::{Editor, Rules, Run};
use crate::{
    geometry::Rect,
    input::{Action, ButtonState, Cause, CueKind, Input, Key, Modifiers, MouseButton, PlayerId, TextRequest},
    style::Level,
    text::TextBlock,
    tree::{Event, EventCx, Pointer},
};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// What came of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::widgets) enum Outcome {
    Passed,
    Taken,
    /// The edit ended with Enter, Confirm or the on-screen keyboard.
    Submitted,
    /// It ended as focus or the pointer went elsewhere.
    Left,
    /// It ended with the text as it was before.
    Cancelled,
}

pub(in crate::widgets) struct TextEntry {
    /// The text, as the game reads and sets it.
    pub value: String,
    pub placeholder: TextBlock,
    pub rules: Rules,
    pub is_read_only: bool,
    pub(super) editor: Editor,
    pub(super) session: Option<Session>,
    /// What is drawn: with dots for a password, and with what an IME is composing.
    pub(super) shown: TextBlock,
    pub(super) scroll: Vec2,
    /// Whether it should scroll to the caret.
    pub(super) follows_caret: bool,
    /// A place where a line wraps, if the caret was put at the end of that line and not at the start of the next.
    pub(super) line_end: Option<usize>,
}

impl fmt::Debug for TextEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = if self.is_secret() { "••••" } else { &self.value };
        f.debug_struct("TextEntry").field("value", &value).field("rules", &self.rules).finish_non_exhaustive()
    }
}

#[derive(Default)]
pub(super) struct Session {
    player: Option<PlayerId>,
    /// The text from before the edit, which Cancel brings back.
    pub text_before: String,
    /// What an IME is composing, with its caret and selection in that text.
    pub composition: Option<(String, usize, usize)>,
    /// When something was last done. The caret blinks from there.
    pub touched_at: Duration,
    /// Where Up and Down aim for, through shorter lines.
    pub column: Option<f32>,
    clicks: Option<Clicks>,
}

/// The latest clicks in a row at one place in the text.
#[derive(Clone, Copy, Debug)]
struct Clicks {
    last: Duration,
    place: usize,
    count: u8,
}

impl TextEntry {
    pub fn new(value: String, rules: Rules) -> Self {
        let (placeholder, editor, shown) = Default::default();
        Self {
            value,
            placeholder,
            rules,
            is_read_only: false,
            editor,
            session: None,
            shown,
            scroll: Vec2::ZERO,
            follows_caret: false,
            line_end: None,
        }
    }

    pub fn is_editing(&self) -> bool {
        self.session.is_some()
    }

    /// Takes up what the game has set.
    pub fn sync(&mut self) {
        if self.value != self.editor.draft.text || (!self.rules.multiline && self.value.contains('\n')) {
            self.value = self.rules.cleaned(&self.value);
            self.follows_caret = self.is_editing();
            self.line_end = None;
            if self.is_editing() {
                self.editor.adopt(self.value.clone());
            } else {
                self.editor = Editor::new(self.value.clone());
            }
        }
    }

    /// Starts an edit. From a keyboard, a single line is selected, so that typing replaces it.
    pub fn begin(&mut self, cx: &mut EventCx) {
        self.sync();
        let Rules { kind, multiline, max_length } = self.rules;
        let (text, placeholder) = (
            self.value.clone(),
            cx.tree().get(cx.id()).map(|it| it.translate(&self.placeholder.phrase())).unwrap_or_default(),
        );
        self.editor
            .select(if multiline || cx.cause() != Cause::Keyboard { text.len() } else { 0 }..text.len());
        self.session = Some(Session {
            player: Some(cx.player()),
            text_before: text.clone(),
            touched_at: cx.now(),
            ..Session::default()
        });
        self.follows_caret = true;
        let mut request = TextRequest::new(text);
        request.placeholder = placeholder;
        request.kind = kind;
        request.multiline = multiline;
        request.max_length = max_length;
        request.is_read_only = self.is_read_only;
        cx.start_typing(request);
        cx.invalidate(Level::Paint);
    }

    /// `rect` is where the text lies in the widget.
    pub fn event(&mut self, cx: &mut EventCx, event: &Event, rect: Rect) -> Outcome {
        self.sync();
        let is_theirs = self.session.as_ref().map(|session| session.player == Some(cx.player()));
        let outcome = match (*event, is_theirs) {
            (Event::Wheel(by), _) if self.rules.multiline => return self.scroll_by(cx, -by.y, rect),
            (Event::DragStarted(it), _) if it.is_touch && self.rules.multiline => {
                return self.scroll_by(cx, -it.moved.y, rect);
            }
            (Event::PointerMoved(it), _) if it.is_touch => return self.scroll_by(cx, -it.moved.y, rect),
            (Event::Click, Some(false)) => {
                cx.cue(CueKind::Blocked);
                return Outcome::Taken;
            }
            (_, Some(false)) => return Outcome::Passed,
            // A finger may be about to scroll the page, so it counts when it lifts.
            (Event::PointerDown(it), _) if !it.is_touch && it.button == Some(MouseButton::Left) => {
                self.point(cx, it, rect)
            }
            (Event::PointerUp(it), _) if it.is_touch && Rect::from_size(cx.size()).contains(it.position) => {
                self.point(cx, it, rect)
            }
            (Event::Click, None) => {
                self.begin(cx);
                Outcome::Taken
            }
            // Tab goes on typing in the next field.
            (Event::FocusGained, None)
                if matches!(cx.action(), Some(Action::NEXT | Action::PREVIOUS))
                    && cx.cause() == Cause::Keyboard =>
            {
                self.begin(cx);
                return Outcome::Passed;
            }
            (_, None) => return Outcome::Passed,
            (_, Some(true)) => self.edit(cx, event, rect),
        };
        self.finish(cx, outcome)
    }

    /// Brings the widget up to date with what came of an event, and ends the edit if that does.
    pub fn finish(&mut self, cx: &mut EventCx, outcome: Outcome) -> Outcome {
        match (outcome, &mut self.session) {
            (Outcome::Passed, _) | (_, None) => return outcome,
            (Outcome::Taken, Some(session)) => (session.touched_at, self.follows_caret) = (cx.now(), true),
            (_, Some(session)) => {
                let text = if outcome == Outcome::Cancelled {
                    &mut session.text_before
                } else {
                    &mut self.editor.draft.text
                };
                self.editor = Editor::new(std::mem::take(text));
                self.session = None;
                self.scroll = Vec2::ZERO;
                cx.stop_typing();
            }
        }
        self.line_end
            .take_if(|place| *place != self.editor.draft.caret || self.value != self.editor.draft.text);
        self.value.clone_from(&self.editor.draft.text);
        cx.invalidate(Level::Paint);
        outcome
    }

    fn edit(&mut self, cx: &mut EventCx, event: &Event, rect: Rect) -> Outcome {
        let Some(session) = &mut self.session else { return Outcome::Passed };
        match *event {
            Event::TypingEnded | Event::FocusLost => return self.commit_composition(cx, Outcome::Left),
            Event::Composition(text, caret) => {
                let text = self.rules.cleaned(&text[..text.floor_char_boundary(1024)]);
                let (start, end) = caret.unwrap_or((text.len(), text.len()));
                let (start, end) = (text.floor_char_boundary(start.min(end)), text.floor_char_boundary(end));
                session.composition = (!text.is_empty()).then_some((text, start, end));
            }
            Event::Text(text) => {
                session.composition = None;
                self.insert(cx, text, Some(Run::Typing));
            }
            Event::TextSubmitted(text) => {
                self.editor.select(0..self.editor.draft.text.len());
                self.insert(cx, text, None);
                return Outcome::Submitted;
            }
            // They are the IME's.
            Event::Input(Input::Key(_), ButtonState::Pressed) if session.composition.is_some() => {}
            Event::Input(Input::Key(key), ButtonState::Pressed) => {
                return self.key(cx, key, cx.modifiers(), rect);
            }
            Event::Action(Action::CANCEL) => return Outcome::Cancelled,
            Event::Action(Action::CONFIRM) => return self.commit_composition(cx, Outcome::Submitted),
            Event::Action(action) => {
                let keys = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
                return action.direction().map_or(Outcome::Passed, |way| {
                    self.key(cx, keys[way as usize], Modifiers::empty(), rect)
                });
            }
            Event::PointerMoved(it)
                if it.button.is_some()
                    && let Some(clicks) = session.clicks =>
            {
                let place = self.place_at(cx, it.position, rect);
                self.drag_selection(clicks, place);
            }
            Event::Click => cx.silence(),
            _ => return Outcome::Passed,
        }
        Outcome::Taken
    }

    /// Keeps what an IME is still composing as an edit ends. A Korean IME holds each last syllable so.
    fn commit_composition(&mut self, cx: &mut EventCx, outcome: Outcome) -> Outcome {
        if let Some((text, ..)) = self.session.as_mut().and_then(|session| session.composition.take()) {
            self.insert(cx, &text, Some(Run::Typing));
        }
        outcome
    }

    pub(super) fn insert(&mut self, cx: &mut EventCx, text: &str, run: Option<Run>) {
        if self.is_read_only || !self.editor.replace(self.editor.selection(), text, self.rules, run) {
            cx.cue(CueKind::Blocked);
        }
    }

    /// One click places the caret, two select a word, and three all.
    fn point(&mut self, cx: &mut EventCx, pointer: Pointer, rect: Rect) -> Outcome {
        let (place, was_editing) = (self.place_at(cx, pointer.position, rect), self.is_editing());
        if !was_editing {
            self.begin(cx);
        }
        let Some(session) = self.session.as_mut().filter(|it| it.composition.is_none()) else {
            return Outcome::Taken;
        };
        let earlier =
            session.clicks.filter(|clicks| clicks.place == place && cx.now() < clicks.last + DOUBLE_CLICK);
        let clicks =
            Clicks { last: cx.now(), place, count: earlier.map_or(1, |clicks| clicks.count % 3 + 1) };
        session.clicks = Some(clicks);
        session.column = None;
        self.editor.move_to(place, was_editing && cx.modifiers().contains(Modifiers::SHIFT));
        self.drag_selection(clicks, place);
        Outcome::Taken
    }

    /// Selects from where some clicks were to a place: by letters after one click, and by words after two.
    fn drag_selection(&mut self, clicks: Clicks, place: usize) {
        match clicks.count {
            1 => self.editor.move_to(place, true),
            2 if !self.is_secret() => {
                let (first, last) = (self.editor.word_at(clicks.place), self.editor.word_at(place));
                let (anchor, caret) =
                    if last.start < first.start { (first.end, last.start) } else { (first.start, last.end) };
                self.editor.move_to(anchor, false);
                self.editor.move_to(caret, true);
            }
            _ => self.editor.select(0..self.editor.draft.text.len()),
        }
    }
}
