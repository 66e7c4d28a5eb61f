use proscenium::{
    Finger,
    TouchPhase::{Cancelled, Ended, Moved, Started},
    prelude::*,
    testing::Harness,
};

use crate::common::*;

fn hud() -> Harness {
    let mut game = Harness::new(800, 600);
    game.open(Layer::GAME, item("Fire").anchor(Anchor::TOP_LEFT));
    game
}

#[test]
fn each_finger_has_its_own_owner() {
    let mut game = hud();
    assert!(!game.touch(1, Started, (400.0, 300.0)).consumed);
    assert!(game.tap("Fire").consumed);
    assert!(!game.touch(1, Moved, (10.0, 10.0)).consumed && !game.touch(1, Ended, (10.0, 10.0)).consumed);
    assert_eq!((game.clicks(), game.game_input().len()), (vec!["Fire".into()], 3));
}

#[test]
fn a_blocking_screen_takes_a_finger_from_the_game() {
    let mut game = hud();
    game.touch(1, Started, (400.0, 300.0));
    game.open(Layer::MENU, item("Resume"));
    assert_eq!(game.drain::<Notice>(), [Notice::LetGoFinger(Finger(1))]);
    assert!(game.touch(1, Ended, (400.0, 300.0)).consumed && game.clicks().is_empty());
}

#[test]
fn a_drag_from_a_button_scrolls_its_list_and_a_tap_with_a_wobble_clicks() {
    let mut game = showing(scroller().name("List").height(200.0).padding(0.0).children(numbered(0..20)));
    for (phase, y) in [(Started, 180.0), (Moved, 160.0), (Moved, 100.0), (Ended, 100.0)] {
        game.touch(0, phase, (50.0, y));
    }
    assert_eq!((game.clicks(), game.widget("List").scroll_offset().y), (vec![], 80.0));
    assert!(!game.widget("4").state().contains(State::PRESSED));

    for (phase, y) in [(Started, 60.0), (Moved, 65.0), (Ended, 57.0)] {
        game.touch(0, phase, (50.0, y));
    }
    assert_eq!((game.clicks(), game.widget("List").scroll_offset().y), (vec!["3".into()], 80.0));
}

#[test]
fn a_cancelled_touch_clicks_nothing_and_leaves_no_state() {
    let mut game = hud();
    game.touch(0, Started, (10.0, 10.0));
    assert_eq!(game.widget("Fire").state(), State::PRESSED);
    game.touch(0, Cancelled, (10.0, 10.0));
    assert!(game.clicks().is_empty() && game.widget("Fire").state().is_empty());
}

#[test]
fn fingers_that_never_lift_do_not_block_a_new_one() {
    let mut game = hud();
    (0..1000).for_each(|finger| _ = game.touch(finger, Started, (400.0, 300.0)));
    game.tap("Fire");
    assert_eq!((game.clicks(), game.drain::<Notice>().len()), (vec!["Fire".into()], 1000 - 31));
}
