//! Toggles, checkboxes, radio groups, pickers, tabs and radial menus.

use proscenium::PadAxis;

use super::*;
use crate::common::*;

#[test]
fn a_toggle_and_a_checkbox_flip_by_every_device() {
    for control in [toggle(false), checkbox("Hints", false)] {
        let mut game = showing(control.name("It").on_change(Said));
        press_all(&mut game, [KEYS.confirm, PAD.confirm]);
        HANDS.into_iter().for_each(|hand| hand.click(&mut game, "It"));
        assert_eq!(said::<bool>(&mut game), [true, false, true, false]);
        assert_eq!(cues(&mut game), [CueKind::ValueChanged; 4]);

        edit::<Toggle>(&mut game, "It").set_on(true);
        game.settle();
        assert!(game.widget("It").state().contains(State::CHECKED) && said::<bool>(&mut game).is_empty());
        edit::<Toggle>(&mut game, "It").set_mixed(true);
        game.press(KEYS.confirm);
        assert_eq!(said::<bool>(&mut game), [false]);
    }
}

#[test]
fn a_label_stands_for_its_control() {
    for hand in HANDS {
        let rows = (
            labelled("A", toggle(false)),
            labelled("B", toggle(false).name("Second").on_change(Said)).name("Row"),
        );
        let mut game = showing(column().width(400.0).children(rows));
        hand.click(&mut game, "B");
        assert_eq!((said::<bool>(&mut game), game.focused()), (vec![true], Some("Second")));
        assert!(game.widget("Row").state().contains(State::FOCUS_WITHIN));
        game.edit("Second").remove().unwrap();
        game.settle();
        assert!(!game.widget("Row").state().contains(State::FOCUS_WITHIN));
    }
}

fn checked(game: &Harness, labels: &[&str]) -> Vec<bool> {
    labels.iter().map(|label| game.widget(label).state().contains(State::CHECKED)).collect()
}

#[test]
fn a_radio_group_has_one_choice() {
    let mut game = showing(radio_group(["A", "B", "C"], None).name("It").on_change(Said));
    for (buttons, step) in [(KEYS, KEYS.down), (PAD, PAD.down)] {
        press_all(&mut game, [step, buttons.confirm, buttons.confirm]);
    }
    Hand::Mouse.click(&mut game, "A");
    Hand::Finger.click(&mut game, "B");
    assert_eq!(
        (said::<usize>(&mut game), checked(&game, &["A", "B", "C"])),
        (vec![1, 2, 0, 1], vec![false, true, false])
    );
    edit::<RadioGroup>(&mut game, "It").set_selected(2);
    game.settle();
    assert_eq!(
        (said::<usize>(&mut game), checked(&game, &["A", "B", "C"])),
        (vec![], vec![false, false, true])
    );
}

#[test]
fn a_picker_steps_by_every_device() {
    let pick =
        || showing(column().children((picker(["A", "B", "C"], 0).name("It").on_change(Said), item("Under"))));
    for it in [KEYS, PAD] {
        let mut game = pick();
        press_all(&mut game, [it.left, it.right, it.right, it.right, it.confirm]);
        assert_eq!(said::<usize>(&mut game), [1, 2, 0]);
        assert_eq!(cues(&mut game).iter().filter(|&&cue| cue == CueKind::Blocked).count(), 2);
        game.press(it.down);
        assert_eq!(game.focused(), Some("Under"));
    }
    for hand in HANDS {
        let mut game = pick();
        for x in [0.9, 0.7, 0.1] {
            let at = point(&game, "It", x, 0.5);
            hand.click_at(&mut game, at);
        }
        assert_eq!((said::<usize>(&mut game), game.labels()[0]), (vec![1, 2, 1], "B"));
    }
}

#[test]
fn a_picker_that_loops_stops_a_held_direction_at_its_end() {
    let mut game = showing(picker(["A", "B", "C"], 0).loops(true).on_change(Said));
    game.hold(RIGHT);
    game.wait(2.0);
    game.release(RIGHT);
    game.press(RIGHT);
    assert_eq!(said::<usize>(&mut game), [1, 2, 0]);
}

#[test]
fn controls_with_no_options_do_nothing() {
    let none = [""; 0];
    let all = [
        picker(none, 3).on_change(Said).erase(),
        dropdown(none, 3).on_change(Said).erase(),
        radio_group(none, 3).on_change(Said).erase(),
        radial_menu(none).on_select(Said).erase(),
        tabs().selected(3).on_change(Said).erase(),
        switcher(3).erase(),
        list(Vec::<u8>::new(), |it| *it, column, |_, _| {}).erase(),
    ];
    for control in all {
        let mut game = showing(control.name("It").size(200.0, 100.0));
        press_all(
            &mut game,
            [KEYS.confirm, KEYS.left, KEYS.right, KEYS.down, KEYS.next_tab, Key::End.into(), KEYS.confirm],
        );
        game.pad(0).tilt(PadAxis::RightX, 1.0);
        HANDS.into_iter().for_each(|hand| hand.click(&mut game, "It"));
        game.wait(0.1);
        assert!(said::<usize>(&mut game).is_empty() && !game.widget("It").state().contains(State::EDITING));
    }
}

fn book() -> Element<Panel> {
    let pages =
        tabs().page("One", menu(&["1a", "1b"])).page("Two", menu(&["2a", "2b"])).page("Three", "Only words");
    column().children((pages.name("It").on_change(Said), item("Apply")))
}

#[test]
fn tabs_turn_by_every_device_and_take_focus_along() {
    for it in [KEYS, PAD] {
        let mut game = showing(book());
        press_all(&mut game, [it.down, it.next_tab]);
        assert_eq!(game.focused(), Some("2a"));
        assert!(!game.widget("1a").is_shown());
        // They turn from outside too, and leave focus there.
        press_all(&mut game, [it.next_tab, it.next_tab]);
        assert_eq!((said::<usize>(&mut game), game.focused()), (vec![1, 2, 0], Some("Apply")));
    }
    for hand in HANDS {
        let mut game = showing(book());
        hand.click(&mut game, "Two");
        assert_eq!((said::<usize>(&mut game), checked(&game, &["One", "Two"])), (vec![1], vec![false, true]));
    }
}

#[test]
fn turning_passes_over_a_disabled_tab_and_a_request_for_focus_wins() {
    let mut game = showing(book());
    game.edit("Two").set_enabled(false);
    game.press(KEYS.next_tab);
    assert_eq!(said::<usize>(&mut game), [2]);
    game.edit("1b").focus();
    edit::<Tabs>(&mut game, "It").set_selected(0);
    assert_eq!(game.focused(), Some("1b"));
    game.edit("2b").focus();
    edit::<Tabs>(&mut game, "It").set_selected(1);
    assert_eq!(game.focused(), Some("2b"));
}

#[test]
fn tabs_with_no_actions_take_focus() {
    let mut game = showing(tabs().page("One", item("1")).page("Two", item("2")).turned_by(None));
    press_all(&mut game, [PAD.next_tab, PAD.right]);
    assert!(game.widget("1").is_shown());
    press_all(&mut game, [PAD.confirm, PAD.down]);
    assert_eq!(game.focused(), Some("2"));
}

fn wheel() -> Harness {
    let items = [text("North"), text("East"), text("South").enabled(false), text("West")];
    showing(column().children((radial_menu(items).name("It").on_select(Said), item("Under"))))
}

#[test]
fn a_radial_menu_is_worked_by_every_device() {
    for it in [KEYS, PAD] {
        let mut game = wheel();
        press_all(
            &mut game,
            [it.left, it.confirm, it.up, it.right, it.confirm, it.down, it.confirm, it.down],
        );
        assert_eq!((said::<usize>(&mut game), game.focused()), (vec![3, 1], Some("Under")));
    }
    for hand in HANDS {
        let mut game = wheel();
        for (x, y) in [(0.9, 0.4), (0.5, 0.5), (0.45, 0.1)] {
            let at = point(&game, "It", x, y);
            hand.click_at(&mut game, at);
        }
        assert_eq!(said::<usize>(&mut game), [1, 0]);
    }
    for axis in [PadAxis::LeftX, PadAxis::RightX] {
        let mut game = wheel();
        game.pad(0).tilt(axis, -0.9);
        game.wait(1.0);
        game.pad(0).tilt(axis, 0.0);
        game.press(PAD.confirm);
        assert_eq!(said::<usize>(&mut game), [3]);
    }
}

#[test]
fn a_stick_points_in_a_radial_menu_over_gameplay() {
    let mut game = Harness::new(800, 600);
    let wheel = radial_menu(["a", "b", "c", "d"]).name("Wheel");
    game.open(Layer::MENU, Screen::new(wheel).gameplay(proscenium::Gameplay::Allow));
    game.pad(0).tilt(proscenium::PadAxis::RightX, 1.0);
    assert_eq!(get::<RadialMenu>(&game, "Wheel").highlighted(), Some(1));
}
