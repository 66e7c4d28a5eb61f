//! A host that sleeps until input comes, and then updates with all the time that has passed.

use std::time::Duration;

use proscenium::{MouseButton, PadAxis, Rebinding, prelude::*, testing::Harness};

use crate::common::*;

const DELETE: Action = Action::menu("Delete");

/// Lets the UI come to rest, gives it input, and only then tells it of five seconds.
fn wake(game: &mut Harness, input: impl FnOnce(&mut Harness)) {
    game.wait(1.0);
    input(game);
    game.ui.update(Duration::from_secs(5));
    game.frame();
}

#[test]
fn a_tap_fills_no_hold_button() {
    for input in [proscenium::Input::from(Key::Enter), MouseButton::Left.into(), PadButton::South.into()] {
        let mut game = showing(hold_button("Delete").on_confirm("deleted"));
        game.hover("Delete");
        wake(&mut game, |game| _ = game.hold(input));
        assert_eq!(game.drain::<&str>(), [""; 0], "{input}");
        game.wait(1.0);
        assert_eq!(game.drain::<&str>(), ["deleted"], "{input}");
    }
}

#[test]
fn a_tap_fills_no_held_binding_even_while_something_else_moves() {
    let binding = ActionBinding::new(DELETE, "Delete").send("deleted").hold(0.5);
    let mut game = showing(
        column()
            .bind_action(binding)
            .children((item("A"), hold_button("B").play(&proscenium::Timeline::slide_in((9.0, 0.0), 30.0)))),
    );
    game.ui.bind(DELETE, Key::KeyX);
    wake(&mut game, |game| _ = game.hold(Key::KeyX));
    assert_eq!(game.drain::<&str>(), [""; 0]);
}

#[test]
fn a_direction_does_not_repeat_and_a_stick_does_not_leap() {
    let mut game = showing(scroller().name("List").height(200.0).extend(numbered(0..100)));
    wake(&mut game, |game| _ = game.hold(DOWN));
    game.release(DOWN);
    assert_eq!(game.focused(), Some("1"));
    wake(&mut game, |game| _ = game.pad(0).tilt(PadAxis::RightY, -1.0));
    assert!((1.0..80.0).contains(&game.widget("List").scroll_offset().y));
}

#[test]
fn a_spin_box_steps_once() {
    let mut game = showing(spin_box(0.0..=99.0, 5.0).name("Amount"));
    let rect = game.rect("Amount");
    game.move_pointer((rect.max.x - 8.0, rect.center().y));
    wake(&mut game, |game| _ = game.hold(MouseButton::Left));
    game.release(MouseButton::Left);
    assert_eq!(game.widget("Amount").downcast::<SpinBox>().unwrap().value(), 6.0);
}

#[test]
fn rebinding_does_not_time_out_as_it_starts() {
    let mut game = showing(key_binding("Delete", DELETE));
    wake(&mut game, |game| _ = game.press(Key::Enter));
    assert!(!game.drain::<Notice>().contains(&Notice::Rebound(DELETE, Rebinding::TimedOut)));
    assert_eq!(game.ui.player(ONE).rebinding(), Some(DELETE));
}
