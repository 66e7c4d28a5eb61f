//! The text field.

mod editor;
mod entry;
mod keys;
mod view;

use glam::Vec2;

pub(super) use editor::Rules;
pub(super) use entry::{Outcome, TextEntry};

use crate::widgets::action_words::Word;
use crate::{
    description::{Assist, Description, Role},
    input::TextKind,
    input::{Action, ActionUse},
    style::{Level, Look, State},
    text::TextBlock,
    tree::{
        AnyProperty, Edit, Element, Event, EventCx, Interaction, MeasureCx, Offer, PaintCx, Reply, Signal,
        View, Widget,
    },
};
use crate::{properties, signals};

/// Text that a player edits. Directions pass it by until a click, a tap, Confirm or Tab starts an edit.
///
/// Enter or Confirm ends that, as moving on does; on several lines Enter breaks the line, and Ctrl+Enter ends it. Cancel
/// puts the old text back. With a pad or a finger, the game gets [`Notice::ShowKeyboard`](crate::Notice::ShowKeyboard).
#[derive(Debug)]
pub struct TextField {
    entry: TextEntry,
    lines: u32,
    on_change: Signal<String>,
    on_commit: Signal<String>,
    on_submit: Signal<String>,
    /// The game has asked for an edit to start.
    is_asked: bool,
    selects_all: bool,
    clears_on_submit: bool,
}

/// A field of one line with this text in it.
///
/// ```
/// # use proscenium::prelude::*;
/// enum Hero { Named(String) }
///
/// let name = text_field("").placeholder("Your name").max_length(16).on_commit(Hero::Named);
/// ```
pub fn text_field(text: impl Into<String>) -> Element<TextField> {
    let rules = Rules { kind: TextKind::Any, multiline: false, max_length: TextField::MAX_BYTES };
    let (on_change, on_commit, on_submit) = Default::default();
    Element::new(TextField {
        entry: TextEntry::new(text.into(), rules),
        lines: 1,
        on_change,
        on_commit,
        on_submit,
        is_asked: false,
        selects_all: false,
        clears_on_submit: false,
    })
}

properties!(TextField {
    /// Its text. Setting it sends no message, and no filter or limit applies.
    TEXT, text(impl Into<String>), set_text: String = entry.value, Paint;
    /// The hint that shows while it is empty.
    PLACEHOLDER, placeholder(impl Into<TextBlock>), set_placeholder: TextBlock = entry.placeholder, Paint;
    /// What may be typed, or that it is a password.
    KIND, kind(TextKind), set_kind: TextKind = entry.rules.kind, Paint;
    /// The most characters that may be typed, as a player would count them. What is over is left out, with a cue.
    MAX_LENGTH, max_length(usize), set_max_length: usize = entry.rules.max_length, Paint;
    /// How many lines high it is. With more than 1 it wraps, and scrolls when it has more.
    LINES, lines(u32), set_lines: u32 = lines, Layout;
    /// Whether it can only be selected and copied.
    READ_ONLY, read_only(bool), set_read_only: bool = entry.is_read_only, Paint;
    /// Whether it is emptied once its text has been submitted, as a chat's line is.
    CLEARS_ON_SUBMIT, clears_on_submit(bool), set_clears_on_submit: bool = clears_on_submit, Paint;
});

signals!(TextField {
    /// Sends what `make` returns each time that a player changes the text, or Cancel puts it back.
    on_change(String);
    /// Sends what `make` returns when an edit ends in any way but Cancel.
    on_commit(String);
    /// Sends what `make` returns when it ends with Enter, Confirm or the on-screen keyboard, as for a chat.
    on_submit(String);
});

impl Edit<'_, TextField> {
    /// Gives it focus, and starts an edit before the next input or update.
    pub fn start_editing(&mut self) -> &mut Self {
        self.update(Level::Paint, |field| field.is_asked = true).focus().wake()
    }

    /// Starts an edit with all its text selected, so that typing replaces the text.
    pub fn start_replacing(&mut self) -> &mut Self {
        self.update(Level::Paint, |field| field.selects_all = true).start_editing()
    }
}

impl TextField {
    /// The most bytes that typing and pasting bring a field to.
    pub const MAX_BYTES: usize = editor::MOST_BYTES;

    /// Its text, without what an IME is still composing.
    pub fn text(&self) -> &str {
        &self.entry.value
    }

    /// Whether a player is editing it.
    pub fn is_editing(&self) -> bool {
        self.entry.is_editing()
    }

    /// What Cancel would put back, while it is being edited.
    pub fn text_before_edit(&self) -> Option<&str> {
        self.entry.session.as_ref().map(|session| session.text_before.as_str())
    }

    /// The bytes of its text that are selected. With none, both ends are the caret.
    pub fn selection(&self) -> std::ops::Range<usize> {
        let is_current = self.entry.value == self.entry.editor.draft.text;
        if is_current { self.entry.editor.selection() } else { self.text().len()..self.text().len() }
    }
}

impl Widget for TextField {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::TEXT_FIELD)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::EDITING.only_if(self.is_editing())
    }

    fn label(&self) -> Option<&str> {
        Some(if self.text().is_empty() || self.entry.is_secret() {
            self.entry.placeholder.as_str()
        } else {
            self.text()
        })
    }

    fn is_secret(&self) -> bool {
        self.entry.is_secret()
    }

    fn describe(&self, this: View, description: &mut Description) {
        let is_secret = self.entry.is_secret();
        description.role = Some(if is_secret {
            Role::Password
        } else if self.lines > 1 {
            Role::TextArea
        } else {
            Role::TextField
        });
        description.name = this.translate(&self.entry.placeholder.phrase());
        description.value = if is_secret { self.entry.shown.as_str() } else { self.text() }.to_owned();
        description.selection = (self.is_editing() && !is_secret).then(|| self.selection());
        description.is_selected_backward = self.entry.editor.draft.caret < self.selection().end;
        description.is_read_only = self.entry.is_read_only;
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        let line = (cx.style().font_size * cx.style().line_height).round();
        Vec2::new(cx.metrics().control_width - cx.style().padding.sum().x, line * self.lines.max(1) as f32)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        self.entry.rules.multiline = self.lines > 1;
        self.entry.paint(cx, cx.content_rect());
    }

    fn action_use(&self, action: Action) -> ActionUse {
        Word::Edit.to_start(action, self.is_editing())
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        self.entry.rules.multiline = self.lines > 1;
        if *event == Event::Woken && std::mem::take(&mut self.is_asked) {
            if !self.is_editing() {
                self.entry.begin(cx);
            }
            if std::mem::take(&mut self.selects_all) {
                self.entry.editor.select(0..self.entry.editor.draft.text.len());
            }
        }
        if let (Event::Assist(Assist::SetText(text)), false) = (event, self.entry.is_read_only) {
            if !self.is_editing() {
                self.entry.begin(cx);
            }
            return self.event(cx, &Event::TextSubmitted(text));
        }
        self.entry.sync();
        if let (&Event::Assist(Assist::Select { anchor, caret }), false) = (event, self.entry.is_secret()) {
            if !self.is_editing() {
                self.entry.begin(cx);
            }
            self.entry.editor.select(anchor..caret);
            self.entry.finish(cx, Outcome::Taken);
            return Reply::Take;
        }
        let before = self.is_editing().then(|| self.entry.value.clone());
        let outcome = self.entry.event(cx, event, cx.content_rect());
        let is_changed = before.is_some_and(|before| before != self.entry.value);
        if is_changed {
            cx.cue(crate::input::CueKind::ValueChanged);
        }
        let due = [
            (&self.on_change, is_changed),
            (&self.on_commit, matches!(outcome, Outcome::Submitted | Outcome::Left)),
            (&self.on_submit, outcome == Outcome::Submitted),
        ];
        for (signal, _) in due.into_iter().filter(|(_, is_due)| *is_due) {
            cx.emit(signal, self.entry.value.clone());
        }
        if outcome == Outcome::Submitted && self.clears_on_submit && !self.entry.value.is_empty() {
            self.entry.value.clear();
            cx.emit(&self.on_change, String::new());
        }
        if matches!(outcome, Outcome::Passed | Outcome::Left) { Reply::Pass } else { Reply::Take }
    }
}
