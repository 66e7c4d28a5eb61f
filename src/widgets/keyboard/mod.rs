//! The on-screen keyboard.

mod echo;
mod layout;

pub use layout::KeyboardLayout;

use super::{Button, Panel, Switcher, button, column, path, prompt, row, switcher, text};
use crate::{
    description::{Description, Role},
    input::{Action, CueKind, Keystroke, TextRequest},
    locale::{Phrase, ReadingDirection, tr},
    paint::Path,
    style::{FocusEdge, FocusGroup, Level, Look},
    tree::{Behavior, Children, Edit, Element, Event, EventCx, Interaction, Reply, View, Widget},
};
use echo::Echo;
use layout::shifted;

/// Keys that type into the field which its player is editing, for a [`Screen::keyboard`](crate::Screen::keyboard).
///
/// Directions move and Confirm types. A pad also has West for Backspace, North for a space, the shoulders for the caret, the
/// triggers for Shift and the next page, and Start to finish. Cancel puts the old text back.
#[derive(Debug)]
pub struct Keyboard {
    shift: Shift,
    page: usize,
    pages: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shift {
    Off,
    Once,
    Locked,
}

/// What one key does.
#[derive(Clone, Copy, PartialEq)]
enum KeyRole {
    Letter(char),
    Space,
    NewLine,
    Backspace,
    Left,
    Right,
    Shift,
    NextPage,
    Done,
}

/// The keys that a pad also has a button for.
const SHORTCUTS: [(KeyRole, Action); 7] = [
    (KeyRole::Shift, Action::PAGE_UP),
    (KeyRole::NextPage, Action::PAGE_DOWN),
    (KeyRole::Left, Action::PREVIOUS_TAB),
    (KeyRole::Right, Action::NEXT_TAB),
    (KeyRole::Space, Action::CONTEXT_MENU),
    (KeyRole::Backspace, Action::MARK),
    (KeyRole::Done, Action::MENU),
];

impl Behavior for KeyRole {
    fn event(&mut self, _: &mut EventCx, _: &Event) -> Reply {
        Reply::Pass
    }
}

fn key(role: KeyRole, content: impl Children) -> Element<Button> {
    let shortcut = SHORTCUTS.iter().find(|(known, _)| *known == role).map(|&(_, action)| prompt(action));
    button(shortcut).children(content).look(Look::KEY).behavior(role)
}

fn symbol_key(role: KeyRole, name: Phrase, symbol: Path) -> Element<Button> {
    key(role, path(symbol).pen(1.8).shrink(0.0)).accessible_name(name)
}

fn keys_in_a_row() -> Element<Panel> {
    row().look(Look::KEY_LINE)
}

fn page(rows: &[String]) -> Element<Panel> {
    let line = |letters: &String| {
        keys_in_a_row().extend(letters.chars().map(|letter| key(KeyRole::Letter(letter), letter.to_string())))
    };
    column().gap(6.0).extend(rows.iter().map(line))
}

/// The row under the letters.
fn commands(layout: &KeyboardLayout, request: &TextRequest) -> Element<Panel> {
    let letters = || layout.pages.iter().flatten().flat_map(|row| row.chars());
    let has_words = letters().any(char::is_alphabetic);
    let up = Path::polygon([
        (8.0, 0.0),
        (16.0, 8.0),
        (12.0, 8.0),
        (12.0, 15.0),
        (4.0, 15.0),
        (4.0, 8.0),
        (0.0, 8.0),
    ]);
    let tag = Path::builder().lines([(6.0, 0.0), (20.0, 0.0), (20.0, 14.0), (6.0, 14.0), (0.0, 7.0)]).close();
    let crossed_tag = tag.lines([(9.0, 4.0), (15.0, 10.0)]).lines([(15.0, 4.0), (9.0, 10.0)]).build();
    let arrow = |tip: f32| Path::polyline([(6.0 - tip, 0.0), (tip, 6.0), (6.0 - tip, 12.0)]);
    let bent_arrow = Path::builder().lines([(16.0, 0.0), (16.0, 8.0), (0.0, 8.0)]).lines([
        (4.0, 4.0),
        (0.0, 8.0),
        (4.0, 12.0),
    ]);
    let gap = Path::polyline([(0.0, 0.0), (0.0, 6.0), (26.0, 6.0), (26.0, 0.0)]);
    let more = key(KeyRole::NextPage, "…").accessible_name(tr("proscenium-key-more").or("More letters"));
    keys_in_a_row().children((
        has_words.then(|| symbol_key(KeyRole::Shift, tr("proscenium-key-shift").or("Shift"), up)),
        (layout.pages.len() > 1).then_some(more),
        symbol_key(KeyRole::Left, tr("proscenium-key-left").or("Caret left"), arrow(0.0)),
        symbol_key(KeyRole::Right, tr("proscenium-key-right").or("Caret right"), arrow(6.0)),
        has_words.then(|| symbol_key(KeyRole::Space, tr("proscenium-key-space").or("Space"), gap).grow(2.0)),
        request.multiline.then(|| {
            symbol_key(KeyRole::NewLine, tr("proscenium-key-new-line").or("New line"), bent_arrow.build())
        }),
        symbol_key(KeyRole::Backspace, tr("proscenium-key-delete").or("Delete"), crossed_tag),
        key(KeyRole::Done, text(tr("proscenium-key-done").or("Done"))).grow(2.0),
    ))
}

/// A keyboard with these letters, for the edit that the request tells of.
pub fn keyboard(layout: &KeyboardLayout, request: &TextRequest) -> Element<Keyboard> {
    let echo = Element::new(Echo { placeholder: request.placeholder.as_str().into(), ..Echo::default() });
    let pages = switcher(0).extend(layout.pages.iter().map(|rows| page(rows)));
    // Keyboards have the same order of keys whichever way their language reads.
    let keys = column().gap(6.0).reading_direction(ReadingDirection::LeftToRight);
    let keys = keys.focus_group(FocusGroup::new().horizontal(FocusEdge::Wrap).vertical(FocusEdge::Wrap));
    Element::new(Keyboard { shift: Shift::Off, page: 0, pages: layout.pages.len() }).children((
        echo.mouse_cursor(crate::style::CursorShape::Arrow),
        keys.children((pages, commands(layout, request))),
    ))
}

impl Edit<'_, Keyboard> {
    /// Has the line above the keys show this text, with the caret before one of its bytes. The UI does this for any keyboard on
    /// a keyboard's screen.
    pub fn set_echo(&mut self, text: &str, caret: usize) -> &mut Self {
        let caret = text.floor_char_boundary(caret);
        let line = Echo::line_around(text, caret);
        let (caret, line) = (caret - line.start, &text[line]);
        let echo = self.view().children().find_map(|child| child.downcast::<Echo>());
        let stale =
            echo.filter(|echo| (echo.text.as_str(), echo.caret) != (line, caret)).map(|echo| echo.handle());
        if let Some(Ok(mut echo)) = stale.map(|echo| self.other(echo)) {
            echo.update(Level::Paint, |echo| {
                echo.text.set(line);
                echo.caret = caret;
            });
        }
        self
    }
}

impl Keyboard {
    fn cased(&self, letter: char) -> char {
        if self.shift == Shift::Off { letter } else { shifted(letter) }
    }

    fn press(&mut self, cx: &mut EventCx, role: KeyRole) {
        match role {
            KeyRole::Letter(letter) => {
                cx.send(Keystroke::Text(self.cased(letter).into()));
                if self.shift == Shift::Once {
                    self.shift = Shift::Off;
                }
            }
            KeyRole::Space => cx.send(Keystroke::Text(" ".into())),
            KeyRole::NewLine => cx.send(Keystroke::Text("\n".into())),
            KeyRole::Backspace => cx.send(Keystroke::Backspace),
            KeyRole::Left => cx.send(Keystroke::Left),
            KeyRole::Right => cx.send(Keystroke::Right),
            KeyRole::Done => cx.send(Keystroke::Submit),
            KeyRole::Shift => {
                self.shift = match self.shift {
                    Shift::Off => Shift::Once,
                    Shift::Once => Shift::Locked,
                    Shift::Locked => Shift::Off,
                }
            }
            KeyRole::NextPage => self.page = (self.page + 1) % self.pages.max(1),
        }
        // The field gives the cue for what is typed, or for what it refuses.
        cx.silence();
        if matches!(role, KeyRole::Shift | KeyRole::NextPage | KeyRole::Done) {
            cx.cue(CueKind::Confirmed);
        }
        cx.invalidate(Level::Paint);
    }
}

impl Widget for Keyboard {
    fn look(&self) -> Option<Look> {
        Some(Look::KEYBOARD)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn describe(&self, this: View, description: &mut Description) {
        description.role = Some(Role::Dialog);
        description.name = this.translate(&tr("proscenium-keyboard").or("Keyboard"));
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let keys: Vec<_> = this
            .view()
            .subtree()
            .filter_map(|key| Some((key.downcast::<Button>()?.handle(), *key.behavior::<KeyRole>()?)))
            .collect();
        for (key, role) in keys {
            let Ok(mut key) = this.other(key) else { continue };
            match role {
                KeyRole::Letter(letter) => _ = key.set_label(self.cased(letter).to_string()),
                KeyRole::Shift => {
                    _ = key.mark_selected(self.shift != Shift::Off).set_marked(self.shift == Shift::Locked)
                }
                _ => {}
            }
        }
        let pages =
            this.view().subtree().find_map(|part| part.downcast::<Switcher>()).map(|pages| pages.handle());
        if let Some(Ok(mut pages)) = pages.map(|pages| this.other(pages)) {
            pages.set_selected(self.page);
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match *event {
            Event::ChildClicked => {
                let role = cx.tree().get(cx.target()).and_then(|key| key.behavior::<KeyRole>()).copied();
                if let Some(role) = role {
                    self.press(cx, role);
                }
            }

            Event::Action(action)
                if let Some(&(role, _)) = SHORTCUTS.iter().find(|(_, known)| *known == action) =>
            {
                if !cx.is_repeat() {
                    self.press(cx, role);
                }
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
