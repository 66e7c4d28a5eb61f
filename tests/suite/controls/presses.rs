//! The hold button and the key-binding row.

use proscenium::{OnConflict, PadFamily};

use super::*;
use crate::common::*;

fn eraser() -> Harness {
    showing(
        column().children((hold_button("Erase").name("It").seconds(0.5).on_confirm(Said(())), item("Under"))),
    )
}

#[test]
fn a_hold_button_acts_once_and_only_when_it_is_held_to_the_end() {
    type Step = fn(&mut Harness);
    let devices: [(Step, Step); 4] = [
        (|game| _ = game.hold(KEYS.confirm), |game| _ = game.release(KEYS.confirm)),
        (|game| _ = game.hold(PAD.confirm), |game| _ = game.release(PAD.confirm)),
        (|game| Hand::Mouse.down(game, Vec2::splat(20.0)), |game| Hand::Mouse.up(game, Vec2::splat(20.0))),
        (|game| Hand::Finger.down(game, Vec2::splat(20.0)), |game| Hand::Finger.up(game, Vec2::splat(20.0))),
    ];
    for (down, up) in devices {
        let mut game = eraser();
        for (seconds, acts) in [(0.4, 0), (3.0, 1), (0.4, 0), (0.5, 1)] {
            down(&mut game);
            game.wait(seconds);
            up(&mut game);
            game.wait(0.5);
            assert_eq!(said::<()>(&mut game).len(), acts, "after {seconds} s");
            assert!(get::<HoldButton>(&game, "It").progress() == 0.0 && !game.ui.needs_frame());
        }
    }
}

#[test]
fn moving_away_lets_go_of_a_hold_button() {
    let mut game = eraser();
    game.hold(PAD.confirm);
    game.press(PAD.down);
    game.wait(1.0);
    game.release(PAD.confirm);
    Hand::Mouse.down(&mut game, Vec2::splat(20.0));
    game.move_pointer((700.0, 500.0));
    game.wait(1.0);
    assert_eq!(said::<()>(&mut game), []);
}

const JUMP: Action = Action::gameplay("Jump");

fn rows() -> Harness {
    let mut game = showing(column().children((
        key_binding("Jump", JUMP).name("It"),
        key_binding("Back", Action::CANCEL).on_conflict(OnConflict::Refuse),
    )));
    game.ui.bind(JUMP, Key::KeyJ).bind(JUMP, PadButton::North);
    game.pad(0).connect(PadFamily::Xbox);
    game
}

fn legends(game: &Harness) -> Vec<String> {
    game.widget("It")
        .subtree()
        .filter_map(|it| it.downcast::<Prompt>())
        .map(|it| it.legend().to_owned())
        .collect()
}

#[test]
fn a_key_binding_row_rebinds_by_every_device() {
    type Start = fn(&mut Harness);
    let cases: [(Start, Input, [&str; 2]); 4] = [
        (|game| _ = game.press(KEYS.confirm), Key::KeyK.into(), ["K", "Y"]),
        (|game| _ = game.press(PAD.confirm), PadButton::West.into(), ["J", "X"]),
        (|game| Hand::Mouse.click(game, "It"), Key::KeyL.into(), ["L", "Y"]),
        (|game| Hand::Finger.click(game, "It"), PadButton::East.into(), ["J", "B"]),
    ];
    for (start, input, due) in cases {
        let mut game = rows();
        start(&mut game);
        assert!(game.labels().contains(&"Press a key or button…"));
        game.press(input);
        assert_eq!(
            (legends(&game), get::<KeyBinding>(&game, "It").is_waiting()),
            (due.map(String::from).into(), false)
        );
    }
}

#[test]
fn a_key_binding_row_gives_up_on_a_tap_a_timeout_or_a_refusal() {
    let mut game = rows();
    game.tap("It");
    game.tap("It");
    assert_eq!(legends(&game), ["J", "Y"]);
    game.tap("It");
    game.wait(5.1);
    assert_eq!(legends(&game), ["J", "Y"]);
    press_all(&mut game, [KEYS.down, KEYS.confirm, KEYS.confirm]);
    assert_eq!((cues(&mut game).pop(), game.ui.player(ONE).rebinding()), (Some(CueKind::Blocked), None));
}
