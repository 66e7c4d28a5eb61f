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

#[test]
fn deleting_a_word_of_emoji_or_signs_spares_the_word_before_it() {
    for (text, left) in
        [("well played 🔥", "well played "), ("gg :)", "gg "), ("wow🔥", "wow"), ("well played!", "well ")]
    {
        let mut game = editing(text_field(text));
        game.press(Chord::new(Modifiers::CTRL, Key::Backspace));
        assert_eq!(typed(&game), left);
    }
}

#[test]
fn end_goes_behind_the_last_letter_of_a_line_that_wraps_without_a_space() {
    let mut game = editing(text_field("文".repeat(40)).lines(3).width(240.0));
    load_font(&mut game, "han-10000.otf");
    game.press(Chord::new(Modifiers::CTRL, Key::Home));
    let (first, start) = (
        game.widget("Field").texts().last().unwrap().lines().next().unwrap(),
        game.ui.text_input().unwrap().caret,
    );
    (0..2).for_each(|_| _ = game.press(Chord::new(Modifiers::SHIFT, Key::End)));
    assert_eq!(get::<TextField>(&game, "Field").selection(), first);
    let end = game.ui.text_input().unwrap().caret;
    assert!(end.min.y == start.min.y && end.min.x > start.min.x + 150.0, "{end:?}");
    game.press(Key::Home);
    assert_eq!(get::<TextField>(&game, "Field").selection(), 0..0);
}

#[test]
fn a_double_click_and_drag_selects_whole_words_both_ways() {
    let mut game = editing(text_field("north south east west"));
    let corner = game.rect("Field").min;
    let [north, south, east] =
        [2, 8, 14].map(|byte| corner + game.widget("Field").texts().last().unwrap().caret(byte).center());
    game.click_at(south);
    game.hold(MouseButton::Left);
    for (to, expected) in [(east, 6..16), (north, 0..11), (south, 6..11)] {
        game.move_pointer(to);
        assert_eq!(get::<TextField>(&game, "Field").selection(), expected);
    }
}

#[test]
fn the_caret_stays_among_its_letters_when_the_game_changes_what_is_typed() {
    let mut game = editing(text_field("AD").on_change(|text| text));
    game.press(LEFT);
    for letter in ["b", "ß", "c"] {
        game.type_text(letter);
        let text = game.drain::<String>().pop().unwrap();
        game.set_text("Field", &text.to_uppercase());
        game.frame();
    }
    assert_eq!(typed(&game), "ABSSCD");
}

#[test]
fn a_value_that_is_set_while_a_spin_box_is_open_for_typing_stays() {
    let mut game = showing(
        column().children((spin_box(0.0..=99.0, 5.0).name("Amount").on_change(|it| it), item("Done"))),
    );
    game.click("Amount");
    game.edit("Amount").set_property("value", 40.0).unwrap();
    game.click("Done");
    assert_eq!((get::<SpinBox>(&game, "Amount").value(), game.drain::<f32>()), (40.0, vec![]));
}

#[test]
fn super_is_command_only_on_a_mac_and_acts_on_the_line_there() {
    let command = |key| Chord::new(Modifiers::SUPER, key);
    let mut game = editing(text_field("one\ntwo three").lines(3));
    game.press(command(Key::KeyA));
    game.type_text("!");
    assert_eq!(typed(&game), "one\ntwo three!");

    game.ui.set_key_style(proscenium::KeyStyle::Mac);
    for (key, text) in
        [(Key::ArrowLeft, "<"), (Key::ArrowRight, ">"), (Key::ArrowUp, "^"), (Key::ArrowDown, "$")]
    {
        game.press(command(key));
        game.type_text(text);
    }
    assert_eq!(typed(&game), "^one\n<two three!>$");
    game.press(command(Key::Backspace));
    assert_eq!(typed(&game), "^one\n");
    game.press(command(Key::KeyA));
    game.type_text("new");
    assert_eq!(typed(&game), "new");
}

#[test]
fn home_goes_to_the_start_of_a_line_whose_direction_differs_from_the_first() {
    let mut game = editing(text_field("שלום\nhello").lines(3));
    game.press(Key::Home);
    game.type_text("a ");
    assert_eq!(typed(&game), "שלום\na hello");
}
