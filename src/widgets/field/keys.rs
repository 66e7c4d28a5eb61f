//! What each key does during an edit.

use glam::Vec2;

use super::{
    editor::Run,
    entry::{Outcome, TextEntry},
};
use crate::{
    geometry::Rect,
    input::{CueKind, Key, KeyStyle, Modifiers},
    tree::EventCx,
};

impl TextEntry {
    pub(super) fn key(&mut self, cx: &mut EventCx, key: Key, modifiers: Modifiers, rect: Rect) -> Outcome {
        let (shift, multiline) = (modifiers.contains(Modifiers::SHIFT), self.rules.multiline);
        let command = cx.key_style().is_shortcut(modifiers);
        let by_line = command && cx.key_style() == KeyStyle::Mac;
        let by_word = modifiers.intersects(Modifiers::CTRL | Modifiers::ALT);
        let (selection, length) = (self.editor.selection(), self.editor.draft.text.len());
        let column = self.session.as_mut().and_then(|session| session.column.take());
        match key {
            Key::Escape => {
                cx.cue(CueKind::Cancelled);
                return Outcome::Cancelled;
            }
            Key::Enter | Key::NumpadEnter if modifiers.contains(Modifiers::ALT) => return Outcome::Passed,
            Key::Enter | Key::NumpadEnter if multiline && !command => self.insert(cx, "\n", None),
            Key::Enter | Key::NumpadEnter => {
                cx.cue(CueKind::Confirmed);
                return Outcome::Submitted;
            }
            Key::Tab => return Outcome::Passed,
            _ if (Key::F1..=Key::F24).contains(&key) => return Outcome::Passed,
            Key::ArrowUp | Key::ArrowDown if by_line => {
                self.editor.move_to(if key == Key::ArrowDown { length } else { 0 }, shift)
            }
            Key::ArrowLeft | Key::ArrowRight if by_line => {
                let forward = (key == Key::ArrowRight) != self.layout(cx, rect).is_right_to_left();
                let place = self.end_of_line(cx, forward, rect);
                self.editor.move_to(place, shift);
            }
            Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown if multiline => {
                let caret = self.caret_rect(cx, rect);
                let height =
                    if matches!(key, Key::PageUp | Key::PageDown) { rect.height() } else { caret.height() };
                let x = column.unwrap_or(caret.min.x);
                let y = caret.center().y
                    + if matches!(key, Key::ArrowUp | Key::PageUp) { -height } else { height };
                let place = self.place_at(cx, Vec2::new(x, y), rect);
                self.editor.move_to(place, shift);
                if let Some(session) = &mut self.session {
                    session.column = Some(x);
                }
            }
            Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown => return Outcome::Passed,
            Key::ArrowLeft | Key::ArrowRight => {
                let forward = (key == Key::ArrowRight) != self.layout(cx, rect).is_right_to_left();
                let place = match selection.is_empty() || shift || by_word {
                    true => self.step_from_caret(forward, by_word),
                    false => [selection.start, selection.end][usize::from(forward)],
                };
                self.editor.move_to(place, shift);
            }
            Key::Home | Key::End if command || !multiline => {
                self.editor.move_to(if key == Key::End { length } else { 0 }, shift)
            }
            Key::Home | Key::End => {
                let place = self.end_of_line(cx, key == Key::End, rect);
                self.editor.move_to(place, shift);
            }
            Key::Delete if shift && !selection.is_empty() => self.shortcut(cx, 'x', false),
            Key::Insert if shift || command => self.shortcut(cx, if shift { 'v' } else { 'c' }, false),
            Key::Backspace | Key::Delete if !self.is_read_only => {
                let other_end = match by_line {
                    true => self.end_of_line(cx, key == Key::Delete, rect),
                    false => self.step_from_caret(key == Key::Delete, by_word),
                };
                let places = if selection.is_empty() {
                    other_end.min(selection.start)..other_end.max(selection.end)
                } else {
                    selection
                };
                self.editor.replace(places, "", self.rules, Some(Run::Deleting));
            }
            _ if command => match cx.letter_of(key).filter(|letter| "acvxyz".contains(*letter)) {
                Some(letter) => self.shortcut(cx, letter, shift),
                None if Modifiers::of(key.into()).is_empty() => return Outcome::Passed,
                None => {}
            },
            _ => {}
        }
        Outcome::Taken
    }

    /// The start or the end of the caret's line as it is wrapped.
    fn end_of_line(&mut self, cx: &mut EventCx, forward: bool, rect: Rect) -> usize {
        if !self.rules.multiline {
            return usize::from(forward) * self.editor.draft.text.len();
        }
        // Each line may have a direction of its own.
        let y = self.caret_rect(cx, rect).center().y;
        let [left, right] = [-1e6, 1e6].map(|x| self.place_at(cx, Vec2::new(x, y), rect));
        let x = if forward == (right > left) { 1e6 } else { -1e6 };
        self.place_at(cx, Vec2::new(x, y), rect)
    }

    /// A password is one word, so that the caret does not give its spaces away.
    fn step_from_caret(&self, forward: bool, by_word: bool) -> usize {
        match (by_word, self.is_secret()) {
            (false, _) => self.editor.next_to(self.editor.draft.caret, forward),
            (true, false) => self.editor.word_from_caret(forward),
            (true, true) => usize::from(forward) * self.editor.draft.text.len(),
        }
    }

    fn shortcut(&mut self, cx: &mut EventCx, letter: char, shift: bool) {
        let selection = self.editor.selection();
        match letter {
            'a' => self.editor.select(0..self.editor.draft.text.len()),
            'c' | 'x' if !selection.is_empty() && !self.is_secret() => {
                cx.clipboard().set_text(&self.editor.draft.text[selection]);
                if letter == 'x' {
                    self.insert(cx, "", None);
                }
            }
            'v' => cx
                .clipboard()
                .text()
                .filter(|text| !text.is_empty())
                .into_iter()
                .for_each(|text| self.insert(cx, &text, None)),
            _ if self.is_read_only => {}
            'z' if !shift => self.editor.undo(),
            'z' | 'y' => self.editor.redo(),
            _ => {}
        }
    }
}
