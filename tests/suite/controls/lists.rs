//! Virtual lists and tile grids.

use proscenium::Rect;

use super::*;
use crate::common::*;

fn rows(count: u32) -> Element<List<u32>> {
    let build = || button("").padding(0.0).look(Look::LIST_ROW);
    let rows = list((0..count).collect(), |it| *it, build, |row, it| _ = row.set_label(it.to_string()));
    rows.name("List").size(300.0, 430.0).padding(0.0).on_activate(|it| Said(*it))
}

/// Each row is 20 to 80 high.
fn uneven(count: u32) -> Element<List<u32>> {
    let bind = |row: &mut proscenium::Edit<Button>, it: &u32| {
        _ = row.set_label(it.to_string()).set_height(20.0 + (it * 7 % 4 * 20) as f32)
    };
    list((0..count).collect(), |it| *it, || button("").padding(0.0), bind)
        .name("List")
        .size(300.0, 430.0)
        .padding(0.0)
}

fn the_list(game: &mut Harness) -> proscenium::Edit<'_, List<u32>> {
    edit(game, "List")
}

fn live_rows(game: &Harness) -> usize {
    game.widget("List").children().count()
}

/// Checks that the rows in view touch, in order, and fill the view.
fn assert_seamless(game: &mut Harness) {
    game.settle();
    let list = get::<List<u32>>(game, "List");
    let rects: Vec<_> =
        list.items()[list.in_view()].iter().map(|it| game.widget(&it.to_string()).rect()).collect();
    assert!(rects.windows(2).all(|pair| (pair[0].max.y - pair[1].min.y).abs() < 0.02), "{rects:?}");
    assert!(rects[0].min.y <= 0.0 && rects[rects.len() - 1].max.y >= 429.98, "{rects:?}");
}

#[test]
fn ten_thousand_keyed_rows_in_eight_boxes_stay_few_and_keep_focus_on_the_item() {
    let mut game =
        showing((0..8).fold(rows(10_000).row_height(43.0).erase(), |inner, _| column().child(inner).erase()));
    for _ in 0..98 {
        game.press(PAD.down);
        game.wait(0.1);
    }
    assert_eq!(game.focused(), Some("98"));
    assert!(live_rows(&game) <= 17 && game.rect("98").max.y == 430.0);

    the_list(&mut game).update_items(|all| all.reverse());
    assert_eq!(game.focused(), Some("98"));
    assert_eq!(game.rect("98").max.y, 430.0);
    assert_eq!(game.walk(&[UP, DOWN, DOWN]), "99 98 97");
    assert_seamless(&mut game);
    game.wait(0.5);
    assert!(game.ui.counts() == Default::default() && !game.ui.needs_frame());
}

#[test]
fn the_millionth_row_is_exact() {
    let mut game = showing(rows(1_000_000).row_height(43.0));
    game.press(Key::End);
    assert_eq!(game.focused(), Some("999999"));
    assert_eq!(game.rect("999999"), Rect::new(0.0, 387.0, 300.0, 43.0));
    for back in [0.25, 7.0, 100_000.5, 20_000_000.75] {
        let position = 43.0 * 999_990.0 - back;
        the_list(&mut game).set_position(position);
        assert_seamless(&mut game);
        let first = (position / 43.0) as u32;
        assert_eq!(f64::from(game.rect(&first.to_string()).min.y), f64::from(first) * 43.0 - position);
    }
    game.press(Key::End);
    game.click("999995");
    assert_eq!(said::<u32>(&mut game), [999_995]);
}

#[test]
fn a_list_scrolls_across_its_windows_without_a_jump() {
    let mut game = showing(rows(100_000).row_height(43.0));
    game.move_pointer((100.0, 100.0));
    for turn in 1..=400 {
        game.scroll(10.0);
        assert_eq!(get::<List<u32>>(&game, "List").position(), f64::from(turn) * 560.0);
        let first = turn * 560 / 43;
        assert_eq!(game.rect(&first.to_string()).min.y, (first * 43) as f32 - (turn * 560) as f32);
    }
}

#[test]
fn a_list_is_worked_by_every_device() {
    let mut game = showing(rows(1000).row_height(43.0));
    press_all(
        &mut game,
        [KEYS.down, KEYS.confirm, PAD.down, PAD.confirm, Key::PageDown.into(), KEYS.confirm],
    );
    Hand::Finger.down(&mut game, Vec2::new(100.0, 400.0));
    Hand::Finger.up(&mut game, Vec2::new(100.0, 400.0 - 43.0 * 8.0));
    Hand::Finger.click_at(&mut game, Vec2::new(100.0, 20.0));
    Hand::Mouse.down(&mut game, Vec2::new(295.0, 200.0));
    Hand::Mouse.up(&mut game, Vec2::new(295.0, 590.0));
    Hand::Mouse.click_at(&mut game, Vec2::new(100.0, 420.0));
    assert_eq!(said::<u32>(&mut game), [1, 2, 11, 10, 999]);
}

#[test]
fn wrapping_follows_the_items() {
    let mut game = Harness::new(800, 600);
    game.open(Layer::MENU, Screen::new(rows(100_000).row_height(43.0)).wrap_navigation(true));
    assert_eq!(game.walk(&[UP, UP, DOWN, DOWN]), "99999 99998 99999 0");
}

#[test]
fn focus_takes_the_place_of_an_item_that_goes() {
    let mut game = showing(column().children((rows(100).row_height(43.0), item("Under"))));
    the_list(&mut game).focus_item(50);
    assert_eq!(game.focused(), Some("50"));
    the_list(&mut game).update_items(|all| all.retain(|it| *it != 50));
    assert_eq!(game.focused(), Some("51"));
    the_list(&mut game).set_items(vec![7, 7, 3]);
    assert_eq!(game.focused(), Some("3"));
    assert_eq!(game.labels(), vec!["7", "7", "3", "Under"]);
    the_list(&mut game).set_items(Vec::new());
    assert_eq!(game.focused(), Some("Under"));
    assert_eq!(live_rows(&game), 0);
}

#[test]
fn an_item_keeps_focus_through_a_sort_under_a_dialog() {
    let mut game = showing(rows(1000).row_height(43.0));
    press_all(&mut game, [DOWN; 3]);
    let dialog = game.open(Layer::MODAL, Dialog::ok("Sorting", ""));
    the_list(&mut game).update_items(|all| all.reverse());
    game.ui.close(dialog);
    assert_eq!(game.walk(&[DOWN]), "2");
}

#[test]
fn rows_of_varying_height_touch_wherever_the_list_goes() {
    let (mut game, mut random) = (showing(uneven(1_000_000)), fastrand::Rng::with_seed(5));
    game.move_pointer((100.0, 100.0));
    for _ in 0..60 {
        let index = random.usize(..1_000_000);
        the_list(&mut game).focus_item(index);
        assert_eq!(game.focused(), Some(index.to_string().as_str()));
        assert!(Rect::new(0.0, -0.02, 300.0, 430.04).encloses(game.rect(&index.to_string())));
        assert_seamless(&mut game);
        // What is in view moves by just what the wheel says, though the rows that come in are new.
        let first = get::<List<u32>>(&game, "List").in_view().start.to_string();
        let before = game.rect(&first).min.y;
        game.scroll(-3.0);
        assert!((game.rect(&first).min.y - before - 168.0).abs() < 0.05);
        assert_seamless(&mut game);
    }
    game.press(Key::End);
    assert!((game.rect("999999").max.y - 430.0).abs() < 0.02 && live_rows(&game) < 45);
}

#[test]
fn a_tile_grid_fits_its_columns_and_is_walked_as_a_grid() {
    let mut game = showing(rows(1_000_002).tiles(60.0, 50.0).gap(10.0));
    assert_eq!(game.rect("5"), Rect::new(77.5, 60.0, 67.5, 50.0));
    assert_eq!(game.walk(&[LEFT, DOWN, RIGHT, RIGHT, RIGHT, RIGHT, DOWN]), "0 4 5 6 7 7 11");
    assert_eq!(game.walk(&[Key::End, UP, RIGHT, DOWN]), "1000001 999997 999998 1000001");
    game.edit("List").set_width(140.0);
    assert_eq!((game.walk(&[UP]), live_rows(&game) < 70), ("999999".into(), true));
    assert!(game.rect("List").encloses(game.rect("999999")));
}

#[test]
fn scrolling_between_rows_costs_no_layout_shaping_or_allocation() {
    let mut game = showing(rows(1_000_000).row_height(43.0));
    let handle = get::<List<u32>>(&game, "List").handle();
    let warm_up = (1..9).map(|position| (f64::from(position), false));
    for (position, is_steady) in warm_up.chain([(15.0, true), (22.0, true), (50.0, false)]) {
        let memory = allocation_counter::measure(|| {
            game.ui.edit(handle).unwrap().set_position(4_300_000.0 + position);
            game.frame();
        });
        let counts = game.ui.counts();
        assert!(
            !is_steady || (counts.layouts, counts.shapings, memory.count_total) == (0, 0, 0),
            "{counts:?} {memory:?}"
        );
        assert!(position < 2.0 || counts.shapings <= 1, "{counts:?}");
    }
}

fn beside_a_button() -> Harness {
    struct Activated;
    let rows = rows(1000).row_height(43.0).on_activate(|_| Activated).on_select(|it| Said(*it));
    let mut game = showing(row().children((rows, item("Delete"))));
    assert_eq!(said::<u32>(&mut game), [0]);
    game
}

#[test]
fn a_click_or_tap_selects_a_row_and_neither_hovering_nor_swiping_does() {
    for hand in HANDS {
        let mut game = beside_a_button();
        hand.click(&mut game, "7");
        for name in ["6", "5", "Delete"] {
            game.hover(name);
        }
        let start = point(&game, "3", 0.5, 0.5);
        Hand::Finger.down(&mut game, start);
        Hand::Finger.to(&mut game, start - Vec2::Y * 60.0);
        Hand::Finger.up(&mut game, start - Vec2::Y * 60.0);
        assert_eq!(said::<u32>(&mut game), [7]);
        assert_eq!(get::<List<u32>>(&game, "List").selected(), Some(&7));
        let marked = game.widget("List").children().filter(|it| it.state().contains(State::SELECTED));
        assert_eq!(marked.map(|it| it.label()).collect::<Vec<_>>(), [Some("7")]);
    }
}

#[test]
fn the_item_that_takes_a_removed_ones_place_is_told_as_selected() {
    let mut game = beside_a_button();
    assert_eq!(game.walk(&[DOWN, RIGHT]), "1 Delete");
    the_list(&mut game).update_items(|all| _ = all.remove(1));
    game.wait(0.1);
    assert_eq!(said::<u32>(&mut game), [1, 2]);
    the_list(&mut game).update_items(|all| all.reverse());
    game.wait(0.1);
    assert!(said::<u32>(&mut game).is_empty() && !game.ui.needs_frame());
}

#[test]
fn a_list_is_one_tab_stop_and_focus_comes_back_to_its_row() {
    let mut game = beside_a_button();
    assert_eq!(game.walk(&[Key::End, UP, Key::Tab, Key::Tab, RIGHT, LEFT]), "999 998 Delete 998 Delete 998");
}

#[test]
fn after_scrolling_away_a_direction_goes_on_from_the_rows_in_view() {
    let mut game = beside_a_button();
    the_list(&mut game).set_position(43.0 * 50.0);
    assert_eq!(game.walk(&[DOWN, DOWN]), "50 51");
}

#[test]
fn focus_passes_over_rows_that_are_disabled() {
    let bind = |row: &mut Edit<Button>, it: &u32| {
        _ = row.set_label(it.to_string()).set_enabled(!(10..40).contains(it))
    };
    let mut game =
        showing(list((0..1000).collect(), |it| *it, || button(""), bind).row_height(43.0).size(300.0, 430.0));
    assert!(game.walk(&[DOWN; 11]).ends_with("8 9 40 41"));
    assert_eq!(game.walk(&[UP, UP, UP]), "40 9 8");
}

#[test]
fn measured_rows_hold_still_when_their_items_are_set_again() {
    let mut game = showing(uneven(1000));
    game.walk(&[DOWN; 40]);
    game.walk(&[UP; 2]);
    let before = game.rect("38");
    the_list(&mut game).update_items(|_| {});
    assert_eq!(game.rect("38"), before);
}

#[test]
fn a_press_a_drag_and_an_edit_end_with_their_item() {
    let mut game = showing(rows(10).row_height(43.0));
    game.hover("3");
    game.hold(MouseButton::Left);
    the_list(&mut game).update_items(|all| _ = all.remove(3));
    game.release(MouseButton::Left);
    assert_eq!(said::<u32>(&mut game), [0; 0]);

    let bind =
        |row: &mut Edit<Button>, it: &u32| _ = row.set_draggable(Some(Draggable::new(*it).on_cancel(Said)));
    let mut game =
        showing(list(vec![0, 1], |it| *it, || button("Crate"), bind).name("List").size(300.0, 430.0));
    game.press(PAD.confirm);
    the_list(&mut game).update_items(|all| _ = all.remove(0));
    game.settle();
    assert_eq!(said::<u32>(&mut game), [0]);

    let bind = |row: &mut Edit<TextField>, it: &u32| _ = row.set_text(format!("Save {it}"));
    let mut game =
        showing(list(vec![0, 1], |it| *it, || text_field(""), bind).name("List").size(300.0, 430.0));
    game.press(KEYS.confirm);
    game.type_text("Mine");
    the_list(&mut game).update_items(|all| _ = all.remove(0));
    assert_eq!(game.focused(), Some("Save 1"));
    assert_eq!(game.ui.text_input(), None);
}
