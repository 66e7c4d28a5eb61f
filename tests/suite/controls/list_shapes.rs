//! Lists that run sideways, have sections, page, hurry, snap, centre and loop.

use proscenium::{InputEvent, Scroll, prelude::*, testing::Harness};

use super::*;
use crate::{common::*, markup::stage};

fn selected(game: &mut Harness) -> Option<u32> {
    game.frame();
    list_in(game).selected().copied()
}

#[test]
fn a_horizontal_list_moves_and_scrolls_sideways_and_mirrors() {
    for is_mirrored in [false, true] {
        for device in [KEYS, PAD] {
            let mut game =
                showing(numbers(1000).tiles(100.0, 60.0).scroll(Scroll::Horizontal).size(400.0, 60.0));
            if is_mirrored {
                mirror(&mut game);
            }
            press_all(&mut game, [if is_mirrored { device.left } else { device.right }; 6]);
            game.wait(0.5);
            assert_eq!(game.focused(), Some("6"));
            let (list, row, before) = (game.rect("List"), game.rect("6"), game.rect("5"));
            assert!(list.contains(row.center()), "{row:?} is not in {list:?}");
            assert_eq!(row.min.x - before.min.x, if is_mirrored { -100.0 } else { 100.0 });
            assert!(list_in(&game).children().count() < 16);
        }
    }
}

#[test]
fn the_wheel_and_a_finger_scroll_a_horizontal_list() {
    let mut game = showing(numbers(1000).tiles(100.0, 60.0).scroll(Scroll::Horizontal).size(400.0, 60.0));
    game.hover("1");
    game.scroll(2.0);
    let by_wheel = list_in(&game).position();
    assert!(by_wheel > 50.0);
    game.wait(0.5);
    Hand::Finger.down(&mut game, Vec2::new(350.0, 20.0));
    for x in [330.0, 250.0, 150.0] {
        Hand::Finger.to(&mut game, Vec2::new(x, 20.0));
    }
    assert!(list_in(&game).position() > by_wheel + 150.0);
}

#[test]
fn sections_group_items_under_titles_that_focus_passes() {
    let mut game = showing(numbers(12).sections(|number| if number % 2 == 0 { "Even" } else { "Odd" }));
    assert_eq!(list_in(&game).order().collect::<Vec<_>>(), [0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11]);
    assert!(game.rect("Even").max.y <= game.rect("0").min.y);
    assert!(
        game.rect("10").max.y <= game.rect("Odd").min.y && game.rect("Odd").max.y <= game.rect("1").min.y
    );
    assert_eq!(game.walk(&[DOWN; 7]), "2 4 6 8 10 1 3");
    press_all(&mut game, [Key::End, Key::Home]);
    assert_eq!(list_in(&game).position(), 0.0, "the first title comes back into view");
    assert_audit_is_clean(&mut game);
}

#[test]
fn each_section_of_a_grid_starts_a_line() {
    let mut game =
        showing(numbers(9).tiles(100.0, 40.0).sections(|number| if *number < 4 { "Few" } else { "More" }));
    assert_eq!(game.rect("4").min.x, game.rect("0").min.x);
    assert_eq!(game.walk(&[DOWN, DOWN, RIGHT, DOWN]), "3 4 5 8");
}

#[test]
fn the_triggers_turn_pages() {
    let mut game = showing(numbers(25));
    let mut after = |button| {
        game.press(button);
        game.focused().unwrap().to_owned()
    };
    let (up, down) = (PadButton::LeftTrigger, PadButton::RightTrigger);
    assert_eq!([down, down, down, up].map(&mut after), ["9", "18", "24", "15"]);
}

#[test]
fn a_held_direction_speeds_up_and_a_new_press_is_one_step_again() {
    for device in [KEYS, PAD] {
        let mut game = showing(numbers(10_000));
        game.hold(device.down);
        let mut each_second = [0; 5].map(|_| {
            let before = selected(&mut game).unwrap();
            game.wait(1.0);
            selected(&mut game).unwrap() - before
        });
        assert!(each_second[4] > 4 * each_second[0], "{each_second:?}");
        game.release(device.down);
        each_second[0] = selected(&mut game).unwrap();
        game.press(device.down);
        assert_eq!(selected(&mut game), Some(each_second[0] + 1));
    }
}

#[test]
fn a_list_that_snaps_rests_on_a_line() {
    let mut game = showing(numbers(100).snaps(true));
    Hand::Finger.down(&mut game, Vec2::new(100.0, 300.0));
    for y in [280.0, 230.0, 193.0] {
        Hand::Finger.to(&mut game, Vec2::new(100.0, y));
    }
    game.wait(0.3);
    assert_ne!(list_in(&game).position() % 40.0, 0.0);
    Hand::Finger.up(&mut game, Vec2::new(100.0, 193.0));
    game.wait(1.0);
    let rest = list_in(&game).position();
    assert!(rest > 0.0 && rest % 40.0 == 0.0, "{rest}");
    game.move_pointer((100.0, 100.0));
    game.scroll(1.0);
    game.wait(1.0);
    let next = list_in(&game).position();
    assert!(next > rest && next % 40.0 == 0.0, "{next}");
}

fn carousel(count: u32) -> Harness {
    let cards = numbers(count).carousel(100.0, 60.0).size(500.0, 60.0);
    showing(cards.on_activate(|number| Clicked(number.to_string())))
}

fn assert_in_the_middle(game: &mut Harness, number: u32) {
    game.wait(0.6);
    assert_eq!(selected(game), Some(number));
    let list = list_in(game);
    let is_there = |row: View| {
        row.label() == Some(&number.to_string())
            && (row.rect().center().x - list.rect().center().x).abs() < 1.0
    };
    assert!(list.subtree().any(is_there), "{number} is not in the middle");
}

#[test]
fn a_carousel_centres_its_selection_and_goes_round() {
    for device in [KEYS, PAD] {
        let mut game = carousel(7);
        assert_in_the_middle(&mut game, 0);
        game.press(device.left);
        assert_in_the_middle(&mut game, 6);
        press_all(&mut game, [device.right; 17]);
        assert_in_the_middle(&mut game, 2);
        game.press(device.confirm);
        assert_eq!(game.clicks(), ["2"]);
        assert_audit_is_clean(&mut game);
    }
}

#[test]
fn a_click_at_the_side_of_a_carousel_turns_it_and_a_drag_does_too() {
    for hand in HANDS {
        let mut game = carousel(7);
        game.wait(0.1);
        hand.click_at(&mut game, Vec2::new(350.0, 30.0));
        assert_in_the_middle(&mut game, 1);
        assert!(game.clicks().is_empty());
        hand.click_at(&mut game, Vec2::new(250.0, 30.0));
        assert_eq!(game.clicks(), ["1"]);

        hand.down(&mut game, Vec2::new(100.0, 30.0));
        for x in [120.0, 220.0, 320.0] {
            hand.to(&mut game, Vec2::new(x, 30.0));
        }
        game.wait(0.3);
        hand.up(&mut game, Vec2::new(320.0, 30.0));
        assert_in_the_middle(&mut game, 6);
    }
}

#[test]
fn a_carousel_of_none_or_one_is_harmless() {
    for count in [0, 1] {
        let mut game = carousel(count);
        press_all(&mut game, [LEFT, RIGHT, Key::End, Key::PageDown, Key::Home]);
        game.move_pointer((250.0, 30.0));
        game.scroll(-3.0);
        game.wait(0.5);
        assert_eq!(selected(&mut game), (count == 1).then_some(0));
        edit::<List<u32>>(&mut game, "List").set_items(vec![4, 5, 6]).focus_item(1);
        assert_in_the_middle(&mut game, 5);
        game.assert_no_diagnostics();
    }
}

#[test]
fn a_log_sticks_to_its_end_until_it_is_scrolled_back() {
    let mut game = showing(numbers(50).stick_to_end(true));
    let add = |game: &mut Harness| {
        edit::<List<u32>>(game, "List").update_items(|all| all.push(all.len() as u32));
        game.wait(0.3);
        list_in(game).in_view().end
    };
    assert_eq!([add(&mut game), add(&mut game)], [51, 52]);
    game.move_pointer((100.0, 100.0));
    game.scroll(-2.0);
    game.send(InputEvent::PointerLeft);
    game.frame();
    let read_to = list_in(&game).in_view().end;
    assert!(read_to < 52);
    assert_eq!(add(&mut game), read_to);
    game.move_pointer((100.0, 100.0));
    game.scroll(20.0);
    assert_eq!(add(&mut game), 54);
}

#[test]
fn a_plain_scroller_sticks_to_its_end_too() {
    let mut game =
        showing(scroller().name("Log").stick_to_end(true).height(100.0).extend(["a"; 20].map(text)));
    game.edit("Log").append(text("Last")).unwrap();
    game.wait(0.3);
    assert!(game.rect("Log").contains(game.rect("Last").center()));
}

#[test]
fn a_route_sets_a_prop_for_a_description_pane() {
    let mut stage = stage(
        r#"props { Data Shown }
        Row {
            List { Width = 200  RowHeight = 40  OnSelect -> Shown = Value
                each item in [{ Name: "Axe", About: "Heavy" }, { Name: "Bow", About: "Far" }] { Button { Text <- item.Name } } }
            Text { Text <- Shown.About }
        }"#,
    );
    stage.game.wait(0.1);
    assert_eq!(stage.labels(), "Axe Bow Heavy");
    stage.game.press(PAD.down);
    stage.game.frame();
    assert_eq!(stage.labels(), "Axe Bow Far");
    stage.game.assert_no_diagnostics();
}

#[test]
fn preferred_focus_waits_for_data_unless_the_player_has_moved() {
    let source = r#"props { Data Saves }
        Column {
            + Screen { Focus = "Saves" }
            Button Back { Text = "Back" }
            Button Help { Text = "Help" }
            List Saves { Height = 200  each save in Saves { Button Save { Text <- save } } }
        }"#;
    for (presses, expected) in [(0, "Save"), (1, "Help")] {
        let mut stage = stage(source);
        stage.game.frame();
        press_all(&mut stage.game, vec![PAD.down; presses]);
        stage.set("Saves", vec!["Day 1", "Day 2"]);
        stage.game.frame();
        assert_eq!(stage.game.focused(), Some(expected));
    }
}

#[test]
fn a_log_of_wrapped_lines_comes_to_rest_at_its_end_also_on_a_hidden_page() {
    let words = |line: &u32| format!("{line} {}", "and so on ".repeat(if line % 5 == 2 { 12 } else { 1 }));
    for count in [3, 40, 41, 5000] {
        for first_page in [0, 1] {
            let log = list(
                (0..count).collect(),
                |line| *line,
                || text(""),
                move |row, line| _ = row.set_text(words(line)),
            );
            let log = log.name("List").stick_to_end(true).gap(6.0).grow(1.0);
            let mut game =
                showing(tabs().page("Map", "").page("Chat", log).selected(first_page).size(500.0, 400.0));
            game.click("Chat");
            game.assert_no_diagnostics();
            assert_eq!(list_in(&game).in_view().end, count as usize);
        }
    }
}

#[test]
fn on_a_shared_screen_a_list_moves_only_the_focus_of_whoever_pressed() {
    let mut game = crate::players::couch();
    game.open(Layer::MENU, Screen::new(numbers(100)).sharing(proscenium::Sharing::Everyone));
    game.pad(1).press(PadButton::RightTrigger);
    assert_eq!(game.focused_by(TWO), Some("9"));
    edit::<List<u32>>(&mut game, "List").remove_item(9);
    assert_eq!(game.focused_by(TWO), Some("10"));
    assert_eq!(game.focused_by(ONE), Some("0"));
}

#[test]
fn the_audit_crosses_a_grid_and_leaves_focus_on_its_item() {
    let tiles = numbers(500).tiles(100.0, 40.0).size(500.0, 300.0);
    let belt = numbers(8).name("Belt").carousel(100.0, 60.0).size(700.0, 60.0);
    let mut game =
        showing(column().children((row().align(Align::Start).children((tiles, item("Slot"))), belt)));
    press_all(&mut game, [DOWN, RIGHT]);
    assert_audit_is_clean(&mut game);
    assert_eq!(selected(&mut game), Some(6));
    assert_eq!(game.walk(&[RIGHT]), "7");
}

#[test]
fn a_selection_is_told_again_when_its_data_changes_or_goes() {
    let mut stage = stage(
        r#"props { Data Items  Data Shown }
        Row {
            List { Width = 200  OnSelectionChange -> Shown = at(Value, 0)  each item in Items key item.Id { Button {} } }
            Text { Text <- Shown.Price }
        }"#,
    );
    for price in [Some(5), Some(777), None] {
        stage.set("Items", Vec::from_iter(price.map(|price| Data::record([("Id", 1), ("Price", price)]))));
        stage.game.wait(0.1);
        assert_eq!(stage.labels().trim(), price.map(|price| price.to_string()).unwrap_or_default());
    }
}
