//! Only the picture lags behind a scroll. Also tabs that do not fit.

use proscenium::{prelude::*, testing::Harness};

use super::*;
use crate::common::*;

fn scrollers() -> [Harness; 2] {
    [showing(scroller().name("List").height(400.0).extend(numbered(0..100))), showing(numbers(100))]
}

#[test]
fn the_picture_follows_the_wheel_while_code_and_the_next_click_are_there_at_once() {
    for mut game in scrollers() {
        game.wait(0.1);
        game.move_pointer((60.0, 30.0));
        let start = offscreen(&mut game);
        game.scroll(3.0);
        let place = game.rect("8");
        game.wait(0.05);
        let between = offscreen(&mut game);
        assert_eq!(game.rect("8"), place);
        game.click_at(place.center());
        assert_eq!(game.focused(), Some("8"));
        game.wait(0.3);
        assert_eq!(game.rect("8"), place);
        assert!(difference(&start, &between) > 50 && difference(&between, &offscreen(&mut game)) > 50);
    }
}

#[test]
fn the_picture_comes_to_rest_and_never_lags_under_reduced_motion() {
    for is_reduced in [false, true] {
        for mut game in scrollers() {
            game.ui.set_reduced_motion(is_reduced);
            game.wait(0.1);
            press_all(&mut game, [DOWN; 20]);
            assert_eq!(game.widget("List").scroll_lag() == Vec2::ZERO, is_reduced);
            game.wait(0.2);
            assert_eq!(game.widget("List").scroll_lag(), Vec2::ZERO);
        }
    }
}

#[test]
fn focus_is_brought_into_view_with_room_for_its_ring() {
    let rows =
        list((0..100_u32).collect(), |it| *it, || button(""), |row, it| _ = row.set_label(it.to_string()));
    for tree in [scroller().extend(numbered(0..100)).erase(), rows.row_height(40.0).erase()] {
        let mut game = showing(tree.name("List").size(300.0, 390.0));
        for key in [DOWN; 30].into_iter().chain([UP; 30]) {
            game.press(key);
            game.wait(0.2);
            let name = game.focused().unwrap().to_owned();
            let (style, view) = (game.widget(&name).style(), game.widget("List").rect());
            let (ring, row) = (style.outline_width + style.outline_gap, game.widget(&name).rect());
            assert!(
                ring > 0.0 && view.contains(row.min - ring) && view.contains(row.max + ring - 0.01),
                "{name}: {row:?}"
            );
        }
    }
}

fn many_tabs() -> Harness {
    let page = |index: usize| column().children((item(&format!("a{index}")), item(&format!("b{index}"))));
    let tabs = (0..20).fold(tabs(), |tabs, index| tabs.page(format!("Tab {index}"), page(index)));
    showing(tabs.name("Tabs").width(500.0))
}

#[test]
fn tabs_that_do_not_fit_scroll_to_the_selected_one() {
    for is_mirrored in [false, true] {
        let mut game = many_tabs();
        if is_mirrored {
            mirror(&mut game);
        }
        for index in 1..20 {
            game.press(if is_mirrored { PadButton::LeftShoulder } else { PadButton::RightShoulder });
            let (all, tab) = (game.rect("Tabs"), game.rect(&format!("Tab {index}")));
            assert!(
                all.width() == 500.0 && all.min.x <= tab.min.x && tab.max.x <= all.max.x,
                "{index}: {tab:?}"
            );
        }
        assert_audit_is_clean(&mut game);
    }
}

#[test]
fn each_page_remembers_its_focus() {
    let mut game = many_tabs();
    assert_eq!(game.walk(&[DOWN, Key::KeyE, Key::KeyQ, Key::KeyE]), "b0 a1 b0 a1");
}
