//! Boards that pan and zoom, and their lines.

use proscenium::{PadAxis, TouchPhase, prelude::*, testing::Harness};

use super::*;
use crate::common::*;

/// Nodes named by their column and row, 200 apart, from `0 0` in the middle.
fn board(reach: i32) -> Harness {
    let places = || (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
    let at = |x: i32, y: i32| Vec2::new(x as f32, y as f32) * 200.0;
    let lines: Vec<_> =
        places().filter(|&(x, _)| x > -reach).map(|(x, y)| line(at(x - 1, y), at(x, y))).collect();
    let nodes: Vec<_> = places()
        .map(|(x, y)| item(&format!("{x} {y}")).offset(at(x, y)).autofocus((x, y) == (0, 0)))
        .collect();
    let mut game = showing(pan_zoom((lines, nodes)).name("Board").size(600.0, 400.0).on_change(Said));
    game.wait(0.3);
    game
}

fn zoom(game: &Harness) -> f32 {
    get::<PanZoom>(game, "Board").zoom()
}

fn center(game: &mut Harness) -> Vec2 {
    game.wait(0.5);
    get::<PanZoom>(game, "Board").center()
}

#[test]
fn it_starts_on_its_middle_and_follows_focus() {
    for is_mirrored in [false, true] {
        for device in [KEYS, PAD] {
            let mut game = board(5);
            if is_mirrored {
                mirror(&mut game);
            }
            assert!(game.rect("0 0").center().distance(game.rect("Board").center()) <= 1.0);
            press_all(&mut game, [device.left; 5].into_iter().chain([device.up; 5]));
            game.wait(0.5);
            let corner = if is_mirrored { "5 -5" } else { "-5 -5" };
            assert_eq!(game.focused(), Some(corner));
            let (view, node) = (game.rect("Board"), game.rect(corner));
            assert!(view.contains(node.min - 4.0) && view.contains(node.max + 4.0), "{node:?} in {view:?}");
        }
    }
}

#[test]
fn a_drag_pans_it_as_far_as_its_content_goes_and_clicks_nothing() {
    for hand in HANDS {
        let mut game = board(3);
        let drag = |game: &mut Harness| {
            hand.down(game, Vec2::new(300.0, 200.0));
            for to in [(280.0, 190.0), (200.0, 150.0), (100.0, 100.0)] {
                hand.to(game, to.into());
            }
            game.wait(0.3);
            hand.up(game, Vec2::new(100.0, 100.0));
        };
        drag(&mut game);
        assert!(center(&mut game).abs_diff_eq(Vec2::new(200.0, 100.0), 25.0), "{}", center(&mut game));
        (0..9).for_each(|_| drag(&mut game));
        game.wait(1.0);
        assert!(game.rect("Board").contains(game.rect("3 3").max));
        assert!(game.rect("3 3").max.distance(game.rect("Board").max) < 100.0);
        assert!(game.clicks().is_empty());
    }
}

#[test]
fn the_wheel_zooms_about_the_pointer_within_limits() {
    let mut game = board(9);
    game.hover("1 0");
    let before = game.rect("1 0").center();
    game.scroll(-2.0);
    assert!(zoom(&game) > 1.2, "code sees the new zoom at once");
    assert_eq!(said::<f32>(&mut game), [zoom(&game)]);
    game.wait(0.5);
    assert!(game.rect("1 0").center().distance(before) <= 1.5);
    assert!((game.rect("1 0").width() - 120.0 * zoom(&game)).abs() < 0.5);
    game.scroll(-100.0);
    assert_eq!(zoom(&game), 2.0);
    game.scroll(100.0);
    assert_eq!(zoom(&game), 0.25);
    game.wait(0.5);
    game.click("3 3");
    assert_eq!(game.clicks(), ["3 3"]);
}

#[test]
fn a_pinch_zooms_and_a_pad_zooms_and_pans() {
    let mut game = board(9);
    game.touch(1, TouchPhase::Started, (250.0, 200.0));
    game.touch(2, TouchPhase::Started, (350.0, 200.0));
    game.touch(1, TouchPhase::Moved, (225.0, 200.0));
    game.touch(2, TouchPhase::Moved, (375.0, 200.0));
    game.touch(1, TouchPhase::Ended, (225.0, 200.0));
    game.touch(2, TouchPhase::Ended, (375.0, 200.0));
    assert!((zoom(&game) - 1.5).abs() < 0.01, "{}", zoom(&game));
    assert!(center(&mut game).length() < 3.0, "{}", center(&mut game));
    assert!(game.clicks().is_empty());

    game.press(PadButton::LeftTrigger);
    assert!((zoom(&game) - 1.2).abs() < 0.01);
    game.pad(0).tilt(PadAxis::RightX, 1.0);
    game.wait(0.3);
    game.pad(0).tilt(PadAxis::RightX, 0.0);
    assert!(center(&mut game).x > 100.0);
}

#[test]
fn panning_lays_out_and_shapes_nothing() {
    let mut game = board(22);
    for step in 0..30 {
        edit::<PanZoom>(&mut game, "Board").look_at(Vec2::new(97.0, -61.0) * step as f32);
        game.frame();
        assert_eq!((game.ui.counts().layouts, game.ui.counts().shapings), (0, 0), "at step {step}");
    }
    assert!(center(&mut game).abs_diff_eq(Vec2::new(97.0, -61.0) * 29.0, 1.0));
}

#[test]
fn it_reaches_as_far_as_a_node_that_moves_or_is_added() {
    let mut game = board(1);
    game.edit("1 1").set_offset((3000.0, 0.0));
    edit::<PanZoom>(&mut game, "Board").board().unwrap().append(item("New").offset((-6000.0, 0.0))).unwrap();
    for (name, x) in [("1 1", 3000.0), ("New", -6000.0)] {
        edit::<PanZoom>(&mut game, "Board").look_at((x, 0.0));
        game.wait(0.3);
        assert!(game.rect("Board").contains(game.rect(name).center()), "{name}");
    }
}

#[test]
fn the_audit_reaches_what_can_be_panned_to() {
    assert_audit_is_clean(&mut board(4));
}

#[test]
fn no_content_and_a_zoom_of_0_or_nan_are_harmless() {
    let mut empty = showing(pan_zoom(Vec::<Element>::new()).name("Board").size(600.0, 400.0));
    empty.move_pointer((100.0, 100.0));
    empty.scroll(-3.0);
    assert!(center(&mut empty).is_finite());

    for bad in [0.0, f32::NAN, -1.0, f32::INFINITY] {
        let mut game = board(2);
        edit::<PanZoom>(&mut game, "Board")
            .set_min_zoom(bad)
            .set_max_zoom(bad)
            .set_zoom(bad)
            .look_at((bad, bad));
        game.press(RIGHT);
        assert!(center(&mut game).is_finite() && zoom(&game) > 0.0);
        edit::<PanZoom>(&mut game, "Board").set_min_zoom(0.5).set_max_zoom(2.0).set_zoom(1.0);
        game.wait(0.5);
        assert_eq!(game.rect("0 0").width(), 120.0);
    }
}

#[test]
fn a_board_on_a_hidden_page_starts_on_its_middle_too() {
    let nodes = [-900.0, 0.0, 900.0].map(|x| text(x.to_string()).offset((x, x)));
    let board = pan_zoom((line((-900.0, -900.0), (900.0, 900.0)), nodes)).name("Board").grow(1.0);
    let mut game = showing(tabs().page("Bag", "").page("Skills", board).size(600.0, 400.0));
    game.wait(0.1);
    game.click("Skills");
    game.assert_no_diagnostics();
    assert!(center(&mut game).length() < 10.0, "{}", center(&mut game));
}

#[test]
fn a_locked_node_shows_its_tooltip_to_a_finger_and_a_drag_from_it_pans() {
    let mut game = board(3);
    game.edit("0 0").set_enabled(false).set_tooltip("Needs level 5");
    Hand::Finger.down(&mut game, Vec2::new(300.0, 200.0));
    game.wait(0.7);
    assert!(game.labels().contains(&"Needs level 5"));
    for x in [280.0, 200.0] {
        Hand::Finger.to(&mut game, Vec2::new(x, 200.0));
    }
    assert!(center(&mut game).x > 70.0);
}
