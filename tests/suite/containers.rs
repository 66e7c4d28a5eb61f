//! The boxes that fit, inset, switch and order their children.

use proscenium::{Rect, prelude::*};

use crate::common::*;

#[test]
fn a_scale_box_scales_its_child_with_no_new_layout_for_it() {
    let cases = [
        (Stretch::Contain, 9.0, Rect::new(0.0, 50.0, 200.0, 100.0)),
        (Stretch::Cover, 9.0, Rect::new(-100.0, 0.0, 400.0, 200.0)),
        (Stretch::Height, 1.0, Rect::new(50.0, 75.0, 100.0, 50.0)),
    ];
    for (stretch, most, due) in cases {
        let mut game = showing(
            scale_box(item("It").size(100.0, 50.0)).size(200.0, 200.0).stretch(stretch).max_scale(most),
        );
        assert_eq!((game.rect("It"), game.widget("It").size()), (due, Vec2::new(100.0, 50.0)));
        game.click_at(due.center() + Vec2::new(45.0, 20.0));
        assert_eq!(game.clicks(), ["It"]);
    }
}

#[test]
fn a_scale_box_shrinks_text_that_would_wrap_and_follows_its_changes() {
    let mut game = showing(scale_box(text("Short").name("It")).size(100.0, 40.0));
    game.set_text("It", "A much longer line of several words");
    assert!((game.rect("It").width() - 100.0).abs() < 0.01 && game.widget("It").size().y < 30.0);
}

#[test]
fn an_aspect_box_fits_or_covers() {
    for (fit, due) in [
        (Fit::Contain, Rect::new(0.0, 50.0, 200.0, 100.0)),
        (Fit::Cover, Rect::new(-100.0, 0.0, 400.0, 200.0)),
    ] {
        assert_eq!(showing(aspect_box(2.0, column().name("It")).fit(fit).size(200.0, 200.0)).rect("It"), due);
    }
}

#[test]
fn a_safe_zone_insets_only_the_edges_that_its_viewport_has() {
    let mut game = proscenium::testing::Harness::new(800, 600);
    game.open(Layer::GAME, safe_zone(stack().name("It")).share([0.0, 0.0, 0.0, 0.1]));
    game.ui.set_safe_insets([40.0, 20.0, 30.0, 0.0]);
    assert_eq!(game.rect("It"), Rect::new(40.0, 20.0, 730.0, 520.0));
    game.ui.join(TWO);
    game.ui.set_ui_scale(2.0);
    assert_eq!(game.rect("It"), Rect::new(20.0, 10.0, 180.0, 260.0));
}

#[test]
fn a_switcher_shows_one_child_and_takes_its_size() {
    let mut game = showing(switcher(0).name("It").children((block("A", 10.0, 10.0), block("B", 50.0, 60.0))));
    assert_eq!(game.rect("It").size(), Vec2::splat(10.0));
    game.edit("It").set_property("selected", 9.0).unwrap();
    assert_eq!((game.rect("It").size(), game.widget("A").is_shown()), (Vec2::new(50.0, 60.0), false));
}

#[test]
fn equal_rows_are_as_high_as_the_highest() {
    let mut game =
        showing(grid(1).equal_rows(true).children((column().name("Low"), block("High", 10.0, 70.0))));
    assert_eq!(game.rect("Low").height(), 70.0);
}

#[test]
fn z_order_decides_what_is_on_top_and_not_the_order_of_tab() {
    let mut game = showing(stack().children((item("A").z_order(1), item("B"), item("C"))));
    assert_eq!(game.walk(&[Key::Tab, Key::Tab]), "B C");
    game.click_at((20.0, 20.0));
    game.edit("B").set_z_order(2);
    game.click_at((20.0, 20.0));
    assert_eq!(game.clicks(), ["A", "B"]);
}
