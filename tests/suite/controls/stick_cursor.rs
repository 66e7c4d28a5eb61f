//! The cursor that a stick moves.

use proscenium::{InputMethod, PadAxis, State, prelude::*, testing::Harness};

use super::*;
use crate::common::*;

fn screen(names: [&str; 2]) -> Screen {
    let ends = row().gap(200.0).children((item(names[0]), item(names[1]))).anchor(Anchor::CENTER);
    Screen::new(ends).stick_cursor(true)
}

/// Tilts a stick to the right until its cursor is on a widget, and returns how many frames that took.
fn steer_to(game: &mut Harness, pad: usize, name: &str) -> usize {
    game.pad(pad).tilt(PadAxis::LeftX, 0.7);
    let frames = (1..300).find(|_| {
        game.frame();
        game.widget(name).state().intersects(State::HOVERED | State::DROP_TARGET)
    });
    game.pad(pad).tilt(PadAxis::LeftX, 0.0);
    frames.unwrap_or_else(|| panic!("the cursor never came to {name}"))
}

#[test]
fn it_hovers_and_clicks_and_the_pads_prompts_stay() {
    let mut game = Harness::new(800, 600);
    game.open(Layer::MENU, screen(["A", "B"]));
    assert!(steer_to(&mut game, 0, "B") > 5, "the stick moves a cursor, and not focus");
    game.press(PAD.confirm);
    assert_eq!(game.clicks(), ["B"]);
    assert!(matches!(game.ui.player(ONE).input_method(), InputMethod::Pad(_)));
    game.press(PAD.left);
    assert_eq!(game.focused(), Some("A"), "the directional pad hands back to focus");
    assert!(!game.widget("B").state().contains(State::HOVERED));
}

#[test]
fn it_is_slower_over_controls() {
    let frames = [false, true].map(|is_control| {
        let between = column().size(300.0, 40.0).focusable(is_control);
        let mut game = Harness::new(800, 600);
        let tree = row().children((item("A"), between, item("B"))).anchor(Anchor::CENTER);
        game.open(Layer::MENU, Screen::new(tree).stick_cursor(true));
        steer_to(&mut game, 0, "B")
    });
    assert!(frames[1] * 2 > frames[0] * 3, "{frames:?}");
}

#[test]
fn it_drags() {
    let mut game = Harness::new(800, 600);
    let ends = (item("A").draggable(Draggable::new(7_u8)), item("B").on_drop(|number: u8| Said(number)));
    game.open(
        Layer::MENU,
        Screen::new(row().gap(200.0).children(ends).anchor(Anchor::CENTER)).stick_cursor(true),
    );
    steer_to(&mut game, 0, "A");
    game.hold(PAD.confirm);
    steer_to(&mut game, 0, "B");
    game.release(PAD.confirm);
    assert_eq!(said::<u8>(&mut game), [7]);
}

#[test]
fn each_player_has_their_own_which_keeps_to_their_part_of_the_window() {
    let mut game = crate::players::couch();
    game.ui.player(ONE).open(Layer::MENU, screen(["A", "B"]));
    game.ui.player(TWO).open(Layer::MENU, screen(["C", "D"]));
    steer_to(&mut game, 1, "D");
    game.pad(1).press(PadButton::South);
    game.pad(0).press(PadButton::South);
    assert_eq!(game.clicks(), ["D", "A"]);
}
