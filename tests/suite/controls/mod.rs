//! Each control, by pad, keys, mouse and touch.

mod boards;
mod chat;
mod choices;
mod dragging;
mod editing;
mod flicks;
mod gestures;
mod list_changes;
mod list_marks;
mod list_shapes;
mod lists;
mod numbers;
mod overlays;
mod passwords;
mod popovers;
mod presses;
mod screen_keyboard;
mod smooth_scrolling;
mod stick_cursor;
mod tables;
mod text_field;
mod trees;
mod typing;

use proscenium::{Cue, CueKind, Input, MouseButton, TouchPhase, View, prelude::*, testing::Harness};

/// What a control's signal sends.
#[derive(Clone, Debug, PartialEq)]
pub struct Said<T>(pub T);

pub fn said<T: 'static>(game: &mut Harness) -> Vec<T> {
    game.drain::<Said<T>>().into_iter().map(|said| said.0).collect()
}

pub fn cues(game: &mut Harness) -> Vec<CueKind> {
    game.drain::<Cue>().into_iter().map(|cue| cue.kind).collect()
}

pub fn get<'a, W: Widget>(game: &'a Harness, name: &str) -> View<'a, W> {
    game.widget(name).downcast().unwrap()
}

pub fn edit<'a, W: Widget>(game: &'a mut Harness, name: &str) -> proscenium::Edit<'a, W> {
    let handle = get::<W>(game, name).handle();
    game.ui.edit(handle).unwrap()
}

/// The buttons of a device that has no pointer.
#[derive(Clone, Copy, Debug)]
pub struct Buttons {
    pub confirm: Input,
    pub cancel: Input,
    pub up: Input,
    pub down: Input,
    pub left: Input,
    pub right: Input,
    pub next_tab: Input,
}

pub const KEYS: Buttons = Buttons {
    confirm: Input::Key(Key::Enter),
    cancel: Input::Key(Key::Escape),
    up: Input::Key(Key::ArrowUp),
    down: Input::Key(Key::ArrowDown),
    left: Input::Key(Key::ArrowLeft),
    right: Input::Key(Key::ArrowRight),
    next_tab: Input::Key(Key::KeyE),
};

pub const PAD: Buttons = Buttons {
    confirm: Input::Pad(PadButton::South),
    cancel: Input::Pad(PadButton::East),
    up: Input::Pad(PadButton::DPadUp),
    down: Input::Pad(PadButton::DPadDown),
    left: Input::Pad(PadButton::DPadLeft),
    right: Input::Pad(PadButton::DPadRight),
    next_tab: Input::Pad(PadButton::RightShoulder),
};

pub fn press_all(game: &mut Harness, inputs: impl IntoIterator<Item = impl Into<proscenium::Chord>>) {
    inputs.into_iter().for_each(|input| _ = game.press(input));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Mouse,
    Finger,
}

pub const HANDS: [Hand; 2] = [Hand::Mouse, Hand::Finger];

impl Hand {
    pub fn down(self, game: &mut Harness, at: Vec2) {
        match self {
            Self::Mouse => _ = (game.move_pointer(at), game.hold(MouseButton::Left)),
            Self::Finger => _ = game.touch(1, TouchPhase::Started, at),
        }
    }

    pub fn to(self, game: &mut Harness, at: Vec2) {
        match self {
            Self::Mouse => game.move_pointer(at),
            Self::Finger => game.touch(1, TouchPhase::Moved, at),
        };
    }

    pub fn up(self, game: &mut Harness, at: Vec2) {
        match self {
            Self::Mouse => _ = (game.move_pointer(at), game.release(MouseButton::Left)),
            Self::Finger => _ = game.touch(1, TouchPhase::Ended, at),
        }
    }

    pub fn click_at(self, game: &mut Harness, at: Vec2) {
        self.down(game, at);
        self.up(game, at);
    }

    pub fn click(self, game: &mut Harness, name: &str) {
        self.click_at(game, point(game, name, 0.5, 0.5));
    }
}

/// A pixel of a widget, in shares of its size.
pub fn point(game: &Harness, name: &str, x: f32, y: f32) -> Vec2 {
    let rect = game.widget(name).pixel_rect();
    rect.min + rect.size() * Vec2::new(x, y)
}

/// A list named `List` of 120×40 rows, each labelled with its number.
pub fn numbers(count: u32) -> Element<List<u32>> {
    let build = || button("").look(Look::LIST_ROW).min_height(0.0).padding(0.0);
    let rows = list(
        (0..count).collect(),
        |number| *number,
        build,
        |row, number| {
            row.set_label(number.to_string());
        },
    );
    rows.name("List").row_height(40.0).gap(0.0).padding(0.0).size(300.0, 400.0)
}

pub fn list_in(game: &Harness) -> View<'_, List<u32>> {
    get(game, "List")
}

pub fn mirror(game: &mut Harness) {
    game.ui.set_language("ar".parse::<proscenium::Language>().unwrap());
    game.settle();
}

/// All that narration has said since the last call.
pub fn heard(game: &mut Harness) -> String {
    game.frame();
    game.drain::<proscenium::Narration>().into_iter().map(|words| words.text).collect::<Vec<_>>().join(" | ")
}

pub fn assert_audit_is_clean(game: &mut Harness) {
    proscenium::testing::Audit::new().sizes([(800, 600)]).run(&mut game.ui).assert_clean();
}
