//! Dropdowns, tooltips and toasts.

use std::time::Duration;

use proscenium::{PadAxis, Rect};

use super::*;
use crate::common::*;

fn sizes() -> Element<Dropdown> {
    dropdown((0..20).map(|index| format!("Size {index}")), 2).name("It").on_change(Said)
}

fn is_open(game: &Harness) -> bool {
    get::<Dropdown>(game, "It").is_open()
}

#[test]
fn a_dropdown_is_worked_by_keys_and_pad() {
    for it in [KEYS, PAD] {
        let mut game = showing(column().children((sizes(), item("Under"))));
        press_all(&mut game, [it.confirm, it.down, it.left, it.cancel]);
        assert!(!is_open(&game) && said::<usize>(&mut game).is_empty() && game.focused() == Some("It"));
        game.press(it.confirm);
        press_all(&mut game, [it.down; 12]);
        let (list, option) = (game.widget("Size 14").parent().unwrap().rect(), game.rect("Size 14"));
        assert!(list.encloses(option) && game.widget("Size 14").state().contains(State::HIGHLIGHTED));
        press_all(&mut game, [it.confirm, it.down]);
        assert_eq!((said::<usize>(&mut game), game.labels()), (vec![14], vec!["Size 14", "Under"]));
        assert_eq!(game.focused(), Some("Under"));
    }
}

#[test]
fn a_dropdown_opens_outside_its_clip_and_a_click_outside_only_closes_it() {
    for hand in HANDS {
        let mut game = showing(row().children((scroller().height(60.0).child(sizes()), item("Beside"))));
        hand.click(&mut game, "It");
        hand.click(&mut game, "Size 4");
        assert_eq!((said::<usize>(&mut game), is_open(&game)), (vec![4], false));
        hand.click(&mut game, "It");
        hand.click(&mut game, "Beside");
        assert_eq!((game.clicks().len(), is_open(&game), game.focused()), (0, false, Some("It")));
    }
}

#[test]
fn the_wheel_and_the_stick_scroll_an_open_dropdown_and_not_its_page() {
    let mut game = showing(scroller().name("Page").height(100.0).children((sizes(), numbered(0..9))));
    game.click("It");
    game.hover("Size 3");
    game.scroll(1.0);
    let offset = |game: &Harness| game.widget("Size 3").parent().unwrap().scroll_offset().y;
    assert_eq!(offset(&game), 56.0);
    game.pad(0).tilt(PadAxis::RightY, -1.0);
    game.wait(2.0);
    assert!(offset(&game) > 400.0 && game.widget("Page").scroll_offset() == Vec2::ZERO);
}

#[test]
fn a_dropdown_stays_in_the_viewport_and_over_later_screens() {
    let mut game = Harness::new(400, 400);
    game.open(Layer::MENU, stack().child(sizes().anchor(Anchor::BOTTOM_RIGHT)));
    game.open(Layer::MODAL, Screen::new(text("Banner")).interactive(false));
    game.press(KEYS.confirm);
    let list = game.widget("Size 0").parent().unwrap().rect();
    assert!(Rect::new(0.0, 0.0, 400.0, 360.0).encloses(list), "{list:?}");
    assert_eq!((game.labels().last(), game.ui.visible_screens().count()), (Some(&"Size 19"), 2));
}

#[test]
fn a_dropdown_closes_when_it_or_its_screen_goes() {
    let ways: [fn(&mut Harness); 5] = [
        |game| _ = game.edit("It").set_shown(false),
        |game| game.edit("It").remove().unwrap(),
        |game| game.ui.player(ONE).close_all(),
        |game| _ = game.open(Layer::MODAL, Dialog::ok("Hello", "")),
        |game| _ = edit::<Dropdown>(game, "It").set_options(["Other"]),
    ];
    for go in ways {
        let mut game = showing(column().child(sizes()));
        game.press(KEYS.confirm);
        go(&mut game);
        game.wait(0.3);
        assert!(
            !game.labels().contains(&"Size 0")
                && game.try_widget("It").is_none_or(|it| !it.state().contains(State::EDITING))
        );
    }
}

fn tips() -> Harness {
    let rows = (0..20).map(|index| item(&index.to_string()).tooltip(format!("Tip {index}")));
    showing(scroller().height(200.0).extend(rows).tooltip("The list"))
}

fn tip(game: &Harness) -> Vec<&str> {
    game.labels().into_iter().filter(|label| label.starts_with('T')).collect()
}

#[test]
fn a_tooltip_comes_after_a_wait_by_every_device() {
    let ways: [fn(&mut Harness); 4] = [
        |game| _ = game.press(KEYS.down),
        |game| _ = game.press(PAD.down),
        |game| _ = game.hover("1"),
        |game| Hand::Finger.down(game, point(game, "1", 0.5, 0.5)),
    ];
    for (index, select) in ways.into_iter().enumerate() {
        let mut game = tips();
        select(&mut game);
        game.wait(0.3);
        let wait = game.ui.next_frame_in().unwrap();
        // A finger that may become a long press keeps frames coming.
        let expected = Duration::from_millis(if index == 3 { 0 } else { 200 });
        assert!(tip(&game).is_empty() && wait.abs_diff(expected).as_millis() == 0, "{index}: {wait:?}");
        game.wait(0.4);
        assert_eq!((tip(&game), game.ui.next_frame_in()), (vec!["Tip 1"], None));
        assert!(game.rect("Tip 1").min.y > game.rect("1").max.y);
    }
}

#[test]
fn a_tooltip_goes_when_its_list_scrolls_or_it_is_pressed() {
    let ways: [fn(&mut Harness); 5] = [
        |game| press_all(game, [DOWN; 6]),
        |game| _ = game.scroll(1.0),
        |game| _ = game.edit("19").scroll_into_view(),
        |game| _ = game.press(MouseButton::Left),
        |game| _ = game.edit("1").remove_tooltip(),
    ];
    for end in ways {
        let mut game = tips();
        game.hover("1");
        game.wait(1.0);
        end(&mut game);
        game.settle();
        assert!(!tip(&game).contains(&"Tip 1"));
    }
}

#[test]
fn toasts_take_turns_and_no_input_and_leave_nothing_behind() {
    let mut game = showing(item("A"));
    (0..6).for_each(|index| game.ui.player(ONE).toast(Toast::new(format!("T{index}")).seconds(1.0)));
    game.wait(0.5);
    assert_eq!(tip(&game), vec!["T0", "T1", "T2", "T3"]);
    assert_eq!(game.focused(), Some("A"));
    assert!(game.ui.next_frame_in().is_some_and(|wait| wait.as_millis() > 400));
    game.wait(1.2);
    assert_eq!(tip(&game), ["T4", "T5"]);
    game.wait(2.0);
    assert_eq!((game.ui.visible_screens().count(), game.ui.needs_frame()), (1, false));

    (0..10_000).for_each(|index| game.ui.player(ONE).toast(format!("T{index}")));
    game.frame();
    assert_eq!(tip(&game)[0], "T9932");
}

#[test]
fn a_tooltip_that_shows_stays_when_it_is_set_again() {
    let mut game = showing(column().child(item("Rope").tooltip("Long")));
    game.hover("Rope");
    game.wait(0.6);
    for words in ["Long", "Frayed"] {
        game.edit("Rope").set_tooltip(words);
        game.wait(0.05);
        assert_eq!(game.labels(), ["Rope", words]);
    }
}

#[test]
fn a_quick_tap_shows_no_tooltip_and_hovering_a_disabled_control_does() {
    let mut game = showing(column().width(500.0).children((
        block("Icon", 80.0, 80.0).tooltip("Tip"),
        labelled("V-Sync", toggle(true).name("Switch")).tooltip("Tip"),
        item("Locked").enabled(false).tooltip("Why"),
    )));
    for name in ["Icon", "Switch"] {
        game.tap(name);
        game.wait(1.0);
        assert!(!game.labels().contains(&"Tip"), "{name}");
    }
    game.hover("Locked");
    game.wait(0.6);
    assert!(game.labels().contains(&"Why"));
}

#[test]
fn lists_tooltips_and_ghosts_have_their_owners_scale() {
    let mut game = proscenium::testing::Harness::new(1280, 720);
    let sword = button("Sword").draggable(Draggable::new(1_u8).ghost(|_| block("Ghost", 40.0, 20.0)));
    let choice = dropdown(["Low", "High"], 0).name("Choice").tooltip("Tip");
    game.open(
        Layer::MENU,
        scale_box(panel().size(426.0, 240.0).children((choice, sword))).anchor(Anchor::FILL),
    );
    let scale = |game: &proscenium::testing::Harness, name| {
        game.widget(name).pixel_rect().height() / game.widget(name).size().y
    };

    game.hover("Choice");
    game.wait(1.0);
    assert!((scale(&game, "Tip") - 3.0).abs() < 0.01);
    game.click("Choice");
    let (list, owner) =
        (game.widget("High").parent().unwrap().pixel_rect(), game.widget("Choice").pixel_rect());
    assert!((scale(&game, "High") - 3.0).abs() < 0.01);
    assert!(
        (list.center().x - owner.center().x).abs() < 1.0 && (0.0..40.0).contains(&(list.min.y - owner.max.y))
    );
    game.click("High");
    game.hover("Sword");
    game.hold(proscenium::MouseButton::Left);
    game.move_pointer((900.0, 600.0));
    game.frame();
    assert!(
        scale(&game, "Ghost") > 2.99 && game.widget("Ghost").pixel_rect().contains(Vec2::new(900.0, 600.0))
    );
}

#[test]
fn a_list_that_fits_on_neither_side_is_shortened_and_shows_its_chosen_option() {
    let mut game = proscenium::testing::Harness::new(640, 360);
    game.open(
        Layer::MENU,
        panel().child(dropdown((0..20).map(|it| format!("Option {it}")), 15).name("Choice")),
    );
    game.click("Choice");
    for height in [360, 300] {
        game.ui.resize(640, height);
        game.settle();
        let list = game.widget("Option 0").parent().unwrap();
        assert!(!list.pixel_rect().overlaps(game.widget("Choice").pixel_rect()), "at {height}");
        assert!(height < 360 || list.pixel_rect().encloses(list.children().nth(15).unwrap().pixel_rect()));
    }
}
