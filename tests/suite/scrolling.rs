use proscenium::{Flow, MouseButton, Scroll, prelude::*, testing::Harness};

use crate::common::*;

fn list(name: &str, height: f32, rows: std::ops::Range<usize>) -> Element<Scroller> {
    scroller().name(name).height(height).gap(10.0).children(numbered(rows))
}

fn offset(game: &mut Harness, name: &str) -> f32 {
    game.settle();
    game.widget(name).scroll_offset().y
}

#[test]
fn the_wheel_scrolls_within_the_content() {
    let mut game = showing(list("List", 200.0, 0..10));
    game.hover("0");
    game.scroll(-1.0);
    assert_eq!(offset(&mut game, "List"), 0.0);
    game.scroll(1.0);
    assert_eq!(game.rect("1").min.y, 0.0);
    game.scroll(100.0);
    assert_eq!(game.rect("9").max.y, 194.0);
}

#[test]
fn the_inner_scroller_moves_first() {
    let mut game = showing(
        scroller()
            .name("Outer")
            .height(200.0)
            .children((list("Inner", 150.0, 0..4), block("Rest", 10.0, 400.0))),
    );
    game.move_pointer((60.0, 100.0));
    game.scroll(1.0);
    assert_eq!((offset(&mut game, "Inner"), offset(&mut game, "Outer")), (52.0, 0.0));
    game.scroll(1.0);
    assert_eq!((offset(&mut game, "Inner"), offset(&mut game, "Outer")), (52.0, 56.0));
}

#[test]
fn a_sideways_scroller_takes_the_ordinary_wheel() {
    let mut game = showing(list("List", 60.0, 0..10).flow(Flow::Row).scroll(Scroll::Horizontal).width(300.0));
    game.hover("0");
    game.scroll(2.0);
    assert_eq!(game.widget("List").scroll_offset(), Vec2::new(112.0, 0.0));
}

#[test]
fn the_bar_can_be_dragged_even_past_the_scrollers_edge() {
    let mut game = showing(list("List", 200.0, 0..20));
    let bar = game.rect("List").max.x - 5.0;
    game.move_pointer((bar, 10.0));
    game.hold(MouseButton::Left);
    assert_eq!(offset(&mut game, "List"), 0.0);
    game.move_pointer((60.0, 500.0));
    game.release(MouseButton::Left);
    game.move_pointer((bar, 10.0));
    assert_eq!(offset(&mut game, "List"), game.widget("List").max_scroll_offset().y);
    assert!(game.clicks().is_empty());
}

#[test]
fn focus_brings_a_hidden_row_and_its_ring_into_view_through_nested_scrollers() {
    let lists = (list("First", 170.0, 0..6), list("Second", 170.0, 6..12));
    let mut game = showing(scroller().name("Outer").height(220.0).children(lists));
    game.walk(&[DOWN, DOWN, UP, DOWN]);
    assert_eq!(
        (offset(&mut game, "First"), offset(&mut game, "Outer")),
        (0.0, 0.0),
        "visible rows do not scroll"
    );

    for row in (3..12).chain((0..11).rev()) {
        let going_down = game.focused().unwrap().parse::<usize>().unwrap() < row;
        assert_eq!(game.walk(&[if going_down { DOWN } else { UP }]), row.to_string());
        let with_ring = game.rect(&row.to_string()).inflate(4.0);
        assert!(game.rect("Outer").encloses(with_ring), "row {row}");
        assert!(game.rect(if row < 6 { "First" } else { "Second" }).encloses(with_ring), "row {row}");
    }
}

#[test]
fn a_direction_enters_a_scroller_at_a_row_that_shows() {
    let mut game = showing(column().children((item("Top"), list("List", 150.0, 0..20))));
    game.edit("List").set_scroll_offset((0.0, 500.0));
    assert_eq!(game.walk(&[DOWN]), "10");
}

#[test]
fn wrapping_reaches_the_far_end_of_a_list() {
    let mut game = Harness::new(400, 400);
    game.open(Layer::MENU, Screen::new(list("List", 150.0, 0..20)).wrap_navigation(true));
    assert_eq!(game.walk(&[UP, DOWN]), "19 0");
}

#[test]
fn a_clipped_row_takes_no_clicks() {
    let mut game = showing(list("List", 100.0, 0..5));
    let hidden = game.rect("3").center();
    game.click_at(hidden);
    assert!(game.clicks().is_empty());
}

#[test]
fn an_offset_may_be_set_before_layout_and_shrinks_with_the_content() {
    let mut game = Harness::new(400, 400);
    let screen = game.ui.player(PlayerId::ONE).open(Layer::GAME, list("List", 100.0, 0..10));
    let handle = game.ui.find::<Scroller>(screen, "List").unwrap();
    game.ui.edit(handle).unwrap().set_scroll_offset((0.0, f32::INFINITY));
    assert_eq!(offset(&mut game, "List"), 402.0);
    game.edit("9").remove().unwrap();
    assert_eq!(offset(&mut game, "List"), 352.0);
}

#[test]
fn a_focusable_scroller_of_text_scrolls_by_keys_and_then_lets_focus_go() {
    let credits = scroller().name("Credits").height(100.0).focusable(true).child(block("Text", 100.0, 150.0));
    let mut game = showing(column().children((credits, item("Back"))));
    assert_eq!(game.walk(&[DOWN, DOWN, DOWN]), "Credits Credits Back");
}

#[test]
fn a_long_list_in_a_panel_gives_way_to_a_short_window() {
    let mut game = Harness::new(400, 300);
    game.open(
        Layer::MENU,
        panel().name("Panel").children((text("Saves"), scroller().children(numbered(0..30)), item("Back"))),
    );
    assert_eq!(game.rect("Panel").height(), 300.0);
    assert!(game.rect("Panel").encloses(game.rect("Back")));
}

#[test]
fn content_that_just_fits_settles_in_one_frame_with_no_bar() {
    let art = image(picture(4, 2, |_, _| [255; 4])).width(percent(100.0));
    let mut game = showing(scroller().name("View").size(222.0, 112.0).child(art));
    game.frame();
    game.frame();
    assert_eq!((game.widget("View").max_scroll_offset(), game.ui.counts().layouts), (Vec2::ZERO, 0));
}

#[test]
fn a_scroller_with_both_axes_leaves_its_content_its_own_size() {
    let map = image(picture(400, 300, |_, _| [255; 4]));
    let game =
        showing(scroller().name("Map").size(100.0, 100.0).padding(0.0).scroll(Scroll::Both).child(map));
    assert_eq!(game.widget("Map").max_scroll_offset(), Vec2::new(300.0, 200.0));
}

#[test]
fn the_focused_control_stays_in_view_whatever_moves_it() {
    let changes: [fn(&mut Harness); 5] = [
        |game| game.ui.set_ui_scale(1.5),
        |game| game.ui.resize(800, 300),
        |game| _ = game.edit("List").insert(0, block("Banner", 50.0, 400.0)),
        |game| _ = game.edit("3").set_height(300.0),
        |game| _ = game.edit("10").set_height(200.0),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut game = showing(
            column().max_height(percent(90.0)).child(scroller().name("List").extend(numbered(0..30))),
        );
        (0..10).for_each(|_| _ = game.press(DOWN));
        change(&mut game);
        let (list, row) = (game.rect("List"), game.rect("10"));
        assert!(list.inflate(0.5).encloses(row), "change {index}: {row:?} in {list:?}");
    }
}

#[test]
fn a_focused_control_that_the_player_has_scrolled_away_from_stays_away() {
    let mut game = showing(scroller().name("List").height(300.0).extend(numbered(0..30)));
    game.hover("1");
    game.scroll(10.0);
    let offset = game.widget("List").scroll_offset();
    game.edit("0").set_height(60.0);
    game.frame();
    assert_eq!(game.widget("List").scroll_offset(), offset);
}

/// Presses a button again and again, and lists where focus goes. Fails if the scroller skips any of its content.
fn read(game: &mut Harness, name: &str, button: PadButton) -> Vec<String> {
    let mut stops = Vec::new();
    for _ in 0..40 {
        let before = game.widget(name).scroll_offset();
        let was_inside = game.widget(name).state().contains(State::FOCUS_WITHIN);
        game.press(button);
        let scroller = game.widget(name);
        let moved = (scroller.scroll_offset() - before).abs();
        assert!(!was_inside || moved.cmple(scroller.size()).all(), "{moved} after {stops:?}");
        stops.push(game.focused().unwrap_or("-").to_owned());
    }
    stops.dedup();
    stops
}

#[test]
fn a_pad_alone_shows_what_lies_before_between_and_after_a_scrollers_controls() {
    let words = |height| block("Words", 100.0, height);
    let page = scroller().name("Page").height(200.0).children((
        words(500.0),
        item("A"),
        words(700.0),
        item("B"),
        words(500.0),
    ));
    let mut game = showing(column().children((item("Top"), page.padding(0.0), item("Bottom"))));
    game.edit("A").focus();
    game.frame();
    assert_eq!(read(&mut game, "Page", PadButton::DPadDown), ["A", "B", "Bottom"]);
    assert_eq!(game.widget("Page").scroll_offset(), game.widget("Page").max_scroll_offset());
    assert_eq!(read(&mut game, "Page", PadButton::DPadUp).last().unwrap(), "Top");
    assert_eq!(game.widget("Page").scroll_offset(), Vec2::ZERO);
}

#[test]
fn a_long_text_with_no_controls_is_read_by_directions_and_page_keys() {
    for with_button in [true, false] {
        let terms = scroller().name("Terms").height(200.0).child(block("Words", 100.0, 2000.0));
        let mut game = showing(column().children((terms, with_button.then(|| item("OK")))));
        let (offset, end) = (
            |game: &Harness| game.widget("Terms").scroll_offset().y,
            game.widget("Terms").max_scroll_offset().y,
        );
        read(&mut game, "Terms", PadButton::DPadDown);
        assert_eq!(offset(&game), end);
        for (key, expected) in
            [(Key::Home, 0.0), (Key::PageDown, 175.0), (Key::End, end), (Key::PageUp, end - 175.0)]
        {
            game.press(key);
            assert_eq!(offset(&game), expected, "{key:?}");
        }
    }
}

#[test]
fn hover_follows_what_moves_under_a_still_pointer_until_the_keys_take_over() {
    let mut game = showing(scroller().name("List").height(300.0).gap(0.0).extend(numbered(0..100)));
    let hovered = |game: &mut Harness| {
        game.settle();
        let rows = game.widget("List").children();
        rows.filter(|row| row.state().contains(State::HOVERED))
            .map(|row| row.name().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    game.hover("2");
    game.scroll(10.0);
    game.wait(0.2);
    assert_eq!((hovered(&mut game), game.focused()), ("16".into(), Some("2")));
    game.edit("16").remove().unwrap();
    assert_eq!(hovered(&mut game), "17");
    game.press(DOWN);
    assert_eq!(hovered(&mut game), "");
}

#[test]
fn a_pad_reads_tall_controls_and_the_rows_of_a_list_that_take_no_focus() {
    let rows = |height| {
        let bind = |row: &mut Edit<Button>, it: &u32| {
            _ = row.set_label(it.to_string()).set_focusable(it.is_multiple_of(12))
        };
        proscenium::prelude::list(
            (0..if height > 200.0 { 2 } else { 34 }).collect(),
            |it| *it,
            || button(""),
            bind,
        )
        .row_height(height)
        .erase()
    };
    let card = scroller().children((block("Card", 100.0, 900.0).focusable(true), item("B"))).erase();
    for (page, stops) in [(rows(40.0), &["0", "12", "24"][..]), (rows(700.0), &["0"]), (card, &["Card", "B"])]
    {
        let mut game = showing(page.name("Page").size(300.0, 200.0));
        assert_eq!(read(&mut game, "Page", PadButton::DPadDown), stops);
        let page = game.widget("Page");
        assert!(page.max_scroll_offset().y - page.scroll_offset().y < 10.0, "{stops:?}");
    }
}

#[test]
fn the_right_stick_and_shifted_page_keys_scroll_the_details_beside_a_list() {
    let quests = proscenium::prelude::list((0..100).collect(), |it: &u32| *it, || button("Quest"), |_, _| {})
        .name("List");
    let details = scroller().name("Details").child(block("Words", 100.0, 5000.0));
    let mut game = showing(row().children((quests.size(300.0, 300.0), details.size(300.0, 300.0))));
    let offsets = |game: &Harness| ["List", "Details"].map(|name| game.widget(name).scroll_offset().y);
    game.press(proscenium::Chord::new(proscenium::Modifiers::SHIFT, Key::PageDown));
    assert_eq!(offsets(&game), [0.0, 262.5]);
    game.pad(0).tilt(proscenium::PadAxis::RightY, -1.0);
    game.wait(0.2);
    assert!(offsets(&game)[0] == 0.0 && offsets(&game)[1] > 300.0);
}
