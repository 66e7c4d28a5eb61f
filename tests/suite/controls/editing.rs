//! The finer points of editing text: IMEs, words, wrapped lines, and a game that changes the text meanwhile.

use proscenium::{Chord, InputEvent, Modifiers, MouseButton, prelude::*, testing::Harness};

use super::get;
use crate::{common::*, text::load_font};

/// A field that is being edited, with its caret at the end, over another field and a button.
fn editing(field: Element<TextField>) -> Harness {
    let mut game =
        showing(column().children((field.name("Field"), text_field("").name("Other"), item("Done"))));
    game.press(Key::Enter);
    game.press(Chord::new(Modifiers::CTRL, Key::End));
    game
}

fn typed(game: &Harness) -> &str {
    game.widget("Field").label().unwrap()
}

fn compose(game: &mut Harness, text: &str) {
    game.send(InputEvent::Composition(text.into(), None));
}

#[test]
fn the_syllable_being_composed_goes_once_into_its_own_field_however_that_is_left() {
    let ways: [fn(&mut Harness); 4] = [
        |game| _ = game.click("Done"),
        |game| _ = game.click("Other"),
        |game| _ = game.send(InputEvent::WindowFocus(false)),
        |game| _ = game.open(Layer::MODAL, item("OK")),
    ];
    for (index, leave) in ways.into_iter().enumerate() {
        let mut game = editing(text_field("바다"));
        compose(&mut game, "새");
        leave(&mut game);
        compose(&mut game, "");
        game.type_text("새");
        assert_eq!((typed(&game), get::<TextField>(&game, "Other").text()), ("바다새", ""), "way {index}");
    }
    let mut game = editing(text_field("바다").on_commit(|text| text));
    compose(&mut game, "새");
    game.press(PadButton::South);
    assert_eq!(game.drain::<String>(), ["바다새"]);
}
