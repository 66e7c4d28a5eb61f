//! Scrolling by the right stick, and with inertia.

use proscenium::PadAxis;

use super::*;
use crate::common::*;

fn page() -> Element<Scroller> {
    scroller().name("Page").height(400.0).extend(numbered(0..200))
}

fn offset(game: &Harness) -> f32 {
    game.widget("Page").scroll_offset().y
}

/// 20 units a frame for six frames, then a rest.
fn flick(game: &mut Harness, hand: Hand, rest: f32) {
    let at = |step: u8| Vec2::new(60.0, 350.0 - 20.0 * f32::from(step));
    hand.down(game, at(0));
    for step in 1..=6 {
        game.frame();
        hand.to(game, at(step));
    }
    game.wait(rest);
    hand.up(game, at(6));
}

#[test]
fn a_flick_runs_on_and_comes_to_rest_alike_at_any_frame_rate() {
    for (hand, dt) in [(Hand::Finger, 1.0 / 30.0), (Hand::Mouse, 1.0 / 240.0)] {
        let mut game = showing(page().drags_with_mouse(true));
        flick(&mut game, hand, 0.0);
        assert_eq!(offset(&game), 120.0);
        (0..(3.0 / dt) as u32).for_each(|_| game.ui.update(Frame::new(dt)));
        assert!(
            (offset(&game) - 516.0).abs() < 2.0 && !game.ui.needs_frame() && game.clicks().is_empty(),
            "{}",
            offset(&game)
        );
    }
}

#[test]
fn a_finger_that_rests_first_does_not_flick_nor_does_any_under_reduced_motion() {
    for (rest, reduced) in [(0.2, false), (0.0, true)] {
        let mut game = showing(page());
        game.ui.set_reduced_motion(reduced);
        flick(&mut game, Hand::Finger, rest);
        game.wait(1.0);
        assert_eq!(offset(&game), 120.0);
    }
}

#[test]
fn a_touch_stops_a_flick_and_clicks_nothing() {
    let mut game = showing(page());
    flick(&mut game, Hand::Finger, 0.0);
    game.wait(0.1);
    let caught = offset(&game);
    Hand::Finger.click_at(&mut game, Vec2::new(60.0, 200.0));
    game.wait(1.0);
    assert_eq!((offset(&game), game.clicks().len()), (caught, 0));
}

#[test]
fn the_right_stick_scrolls_a_pane_that_has_no_focus() {
    let mut game = showing(
        row()
            .children((item("A"), scroller().name("Page").height(100.0).child(block("Text", 100.0, 5000.0)))),
    );
    for (tilt, due) in [(-0.3, 0.0), (-1.0, 1120.0), (0.0, 1120.0), (1.0, 0.0)] {
        game.pad(0).tilt(PadAxis::RightY, tilt);
        game.wait(1.0);
        assert!((offset(&game) - due).abs() < 0.1 && game.ui.needs_frame() == (tilt.abs() == 1.0), "{tilt}");
    }
}
