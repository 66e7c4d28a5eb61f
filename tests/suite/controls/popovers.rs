//! Popovers, context menus, and tooltips of any widgets.

use proscenium::{Chord, Modifiers, MouseButton, Rect, prelude::*, testing::Harness};

use super::*;
use crate::{common::*, markup::stage};

fn choice(name: &str) -> Element<MenuItem> {
    menu_item(name).name(name).on_click(Clicked(name.into()))
}

fn with_menu() -> Harness {
    let amounts = context_menu((choice("One"), choice("All"))).name("Amounts");
    let menu = context_menu((choice("Equip"), menu_item("Drop").name("Drop").child(amounts))).name("Menu");
    showing(column().gap(10.0).children((item("Sword").child(menu), item("Other"))).margin(250.0))
}

fn is_open(game: &mut Harness, name: &str) -> bool {
    game.frame();
    game.labels().contains(&name)
}

#[test]
fn a_popover_holds_focus_until_cancel_and_gives_it_back() {
    for device in [KEYS, PAD] {
        let card = popover((item("A"), item("B"))).name("Card").on_change(Said);
        let mut game = showing(column().children((item("Filter").child(card), item("Other"))));
        assert_eq!(game.rect("Filter").size(), Vec2::new(120.0, 40.0));
        game.press(device.confirm);
        assert_eq!(game.focused(), Some("A"));
        assert!(game.rect("Card").min.y >= game.rect("Filter").max.y);
        press_all(&mut game, [device.down, device.down, device.confirm]);
        assert_eq!(game.clicks(), ["Filter", "B"]);
        game.press(device.cancel);
        assert_eq!(game.focused(), Some("Filter"));
        assert!(!is_open(&mut game, "A"));
        assert_eq!(said::<bool>(&mut game), [true, false]);
    }
}

#[test]
fn a_press_outside_only_closes_it() {
    for hand in HANDS {
        let mut game =
            showing(row().gap(200.0).children((item("Filter").child(popover(item("A"))), item("Other"))));
        hand.click(&mut game, "Filter");
        assert!(is_open(&mut game, "A"));
        hand.click(&mut game, "Other");
        assert!(!is_open(&mut game, "A"));
        assert_eq!(game.clicks(), ["Filter"]);
    }
}

#[test]
fn it_stays_on_screen_however_large_and_wherever_it_opens() {
    let window = Rect::from_size(Vec2::new(800.0, 600.0));
    for (anchor, count) in [(Anchor::BOTTOM_RIGHT, 3), (Anchor::TOP_LEFT, 60), (Anchor::CENTER, 60)] {
        let owner = item("Owner").anchor(anchor).child(popover(numbered(0..count)).name("Card"));
        let mut game = showing(stack().size(800.0, 600.0).child(owner));
        game.press(Key::Enter);
        press_all(&mut game, vec![DOWN; count]);
        game.wait(0.3);
        let (card, last) = (game.rect("Card"), game.rect(&(count - 1).to_string()));
        assert!(card.min.cmpge(window.min).all() && card.max.cmple(window.max).all(), "{card:?}");
        assert!(card.contains(last.center()));
    }
}

#[test]
fn keys_and_a_pad_open_a_menu_and_its_submenu() {
    let openers =
        [Chord::from(Key::ContextMenu), Chord::new(Modifiers::SHIFT, Key::F10), PadButton::North.into()];
    for (opener, device) in openers.into_iter().zip([KEYS, KEYS, PAD]) {
        for is_mirrored in [false, true] {
            let mut game = with_menu();
            if is_mirrored {
                mirror(&mut game);
            }
            let (inward, out) =
                if is_mirrored { (device.left, device.right) } else { (device.right, device.left) };
            game.press(opener);
            assert_eq!(game.focused(), Some("Equip"));
            press_all(&mut game, [device.down, inward]);
            assert_eq!(game.focused(), Some("One"));
            assert_eq!(game.rect("Amounts").center().x < game.rect("Menu").center().x, is_mirrored);
            game.press(out);
            assert_eq!(game.focused(), Some("Drop"));
            press_all(&mut game, [device.confirm, device.down, device.confirm]);
            assert_eq!(game.clicks(), ["All"]);
            assert!(!is_open(&mut game, "Equip"));
            assert_eq!(game.focused(), Some("Sword"));
        }
    }
}

#[test]
fn the_right_button_opens_a_menu_at_the_pointer_and_resting_opens_a_submenu() {
    let mut game = with_menu();
    let at = point(&game, "Sword", 0.8, 0.3);
    game.move_pointer(at);
    game.press(MouseButton::Right);
    assert!(game.rect("Menu").min.distance(at) < 12.0, "{:?} is not at {at}", game.rect("Menu"));
    game.hover("Drop");
    game.wait(0.4);
    assert!(is_open(&mut game, "One"));
    game.hover("Equip");
    game.wait(0.4);
    assert!(!is_open(&mut game, "One"));
    game.click("Equip");
    assert_eq!(game.clicks(), ["Equip"]);
    assert!(!is_open(&mut game, "Equip"));
}

#[test]
fn a_long_press_opens_a_menu_and_does_not_click() {
    let mut game = with_menu();
    let at = point(&game, "Sword", 0.5, 0.5);
    Hand::Finger.down(&mut game, at);
    game.wait(0.6);
    Hand::Finger.up(&mut game, at);
    game.tap("Drop");
    game.tap("All");
    assert_eq!(game.clicks(), ["All"]);
}

#[test]
fn a_menu_goes_with_an_owner_that_is_removed_hidden_or_disabled() {
    let changes: [fn(proscenium::Edit); 3] = [
        |owner| owner.remove().unwrap(),
        |mut owner| _ = owner.set_shown(false),
        |mut owner| _ = owner.set_enabled(false),
    ];
    for change in changes {
        let mut game = with_menu();
        press_all(&mut game, [PadButton::North, PadButton::DPadDown, PadButton::DPadRight]);
        change(game.edit("Sword"));
        game.wait(0.3);
        assert!(!is_open(&mut game, "Equip") && !is_open(&mut game, "One"));
        assert_eq!(game.focused(), Some("Other"));
        game.assert_no_diagnostics();
    }
}

const BAG: &str = r#"props { Data Items }
List Bag {
    Width = 300  Height = 200  RowHeight = 40  TooltipSide = Right  TooltipDelay = 1
    each item in Items key item {
        Button {
            Text { Text <- item }
            Tooltip Card { Text { Text <- "About " + item } }
            ContextMenu { MenuItem { Text <- "Drop " + item  OnClick -> Drop(item) } }
        }
    }
}"#;

#[test]
fn a_rows_menu_is_about_its_item_and_closes_when_that_goes() {
    let mut stage = stage(BAG);
    stage.set("Items", vec!["Axe", "Bow", "Cap"]);
    press_all(&mut stage.game, [PadButton::DPadDown, PadButton::North]);
    stage.set("Items", vec!["Dart", "Axe", "Bow", "Cap"]);
    stage.game.press(PAD.confirm);
    assert_eq!(stage.routes(), r#"Drop["Bow"]"#);

    stage.game.press(PadButton::North);
    stage.set("Items", vec!["Dart", "Axe", "Cap"]);
    stage.game.wait(0.2);
    assert!(!stage.labels().contains("Drop"), "{}", stage.labels());
}

#[test]
fn a_tooltip_waits_once_and_then_follows_focus_at_once() {
    let mut stage = stage(BAG);
    stage.set("Items", vec!["Axe", "Bow", "Cap"]);
    let game = &mut stage.game;
    game.press(PAD.down);
    game.wait(0.8);
    assert!(!is_open(game, "About Bow"));
    game.wait(0.3);
    assert!(game.rect("About Bow").min.x > game.rect("Bow").max.x);
    game.press(PAD.down);
    assert!(is_open(game, "About Cap") && !is_open(game, "About Bow"));
    assert_audit_is_clean(game);
}

#[test]
fn routes_open_and_close_a_popover() {
    let mut stage = stage(
        r#"Column {
            Button Open { Text = "Open"  OnClick -> Card.Open }
            Text { Text = "Here"  Popover Card { OpensOn = Code  Button Done { Text = "Done"  OnClick -> Card.Close } } }
        }"#,
    );
    stage.game.press(PAD.confirm);
    stage.game.frame();
    assert_eq!(stage.game.focused(), Some("Done"));
    stage.game.press(PAD.confirm);
    stage.game.frame();
    assert_eq!(stage.game.focused(), Some("Open"));
}

#[test]
fn a_disabled_control_takes_focus_if_asked_and_only_says_why() {
    let locked = item("Locked").enabled(false).focusable_when_disabled(true).tooltip("Needs level 5");
    let mut game = showing(column().children((item("A"), item("Skipped").enabled(false), locked)));
    game.press(PAD.down);
    assert_eq!(game.focused(), Some("Locked"));
    game.wait(0.6);
    assert!(is_open(&mut game, "Needs level 5"));
    cues(&mut game);
    game.press(PAD.confirm);
    assert!(game.clicks().is_empty());
    assert_eq!(cues(&mut game), [proscenium::CueKind::Blocked]);
}

const SHARED_MENU: &str = r#"props { Data Items  Data Chosen  Bool Marks }
Column {
    + Screen { StickCursor = true }
    ContextMenu { MenuItem { Text = "Sell"  OnClick -> Sell(Chosen) } }
    List { Width = 300  Height = 200  RowHeight = 40  MultiSelect <- Marks  OnSelectionChange -> Chosen = Value
        each item in Items key item { Button { Text <- item } } }
}"#;

fn long_press(game: &mut Harness, name: &str) {
    let at = point(game, name, 0.5, 0.5);
    Hand::Finger.down(game, at);
    game.wait(0.6);
    Hand::Finger.up(game, at);
}

#[test]
fn a_menu_around_a_list_is_about_the_row_that_it_was_asked_on() {
    let ways: [fn(&mut Harness); 4] = [
        |game| _ = (game.hover("Cap"), game.press(MouseButton::Right)),
        |game| _ = (game.hover("Cap"), game.press(Key::ContextMenu)),
        |game| {
            long_press(game, "Cap");
            if !is_open(game, "Sell") {
                long_press(game, "Cap");
            }
        },
        |game| {
            game.pad(0).tilt(proscenium::PadAxis::LeftY, -0.7);
            (0..200).find(|_| {
                game.frame();
                game.focused() == Some("Cap")
            });
            game.pad(0).tilt(proscenium::PadAxis::LeftY, 0.0);
            game.press(PadButton::North);
        },
    ];
    for marks in [false, true] {
        for (index, ask) in ways.into_iter().enumerate() {
            let mut stage = stage(SHARED_MENU);
            stage.set("Marks", marks);
            stage.set("Items", vec!["Axe", "Bow", "Cap"]);
            stage.game.click("Axe");
            ask(&mut stage.game);
            stage.game.press(PAD.confirm);
            assert_eq!(stage.routes(), r#"Sell[["Cap"]]"#, "way {index}");
        }
    }
}

#[test]
fn a_menu_around_a_list_closes_when_its_item_goes() {
    let mut stage = stage(SHARED_MENU);
    stage.set("Items", vec!["Axe", "Bow", "Cap"]);
    press_all(&mut stage.game, [PadButton::DPadDown, PadButton::North]);
    assert!(is_open(&mut stage.game, "Sell"));
    stage.set("Items", vec!["Axe", "Cap"]);
    assert!(!is_open(&mut stage.game, "Sell"));
}

#[test]
fn a_reload_leaves_a_popover_open() {
    let mut stage = stage(r#"Button { Text { Text = "Filter" }  Popover { Button { Text = "Old" } } }"#);
    stage.game.press(PAD.confirm);
    stage.game.frame();
    stage.disk.replace("main.dui", "Old", "New");
    stage.game.ui.reload(&mut stage.library).unwrap();
    assert_eq!(stage.game.focused(), Some("New"));
}

#[test]
fn the_audit_checks_a_popover_that_is_open_and_leaves_it_so() {
    let mut game = showing(item("Filter").child(popover((item("A"), button("").name("Nameless")))));
    game.audit().assert_clean();
    game.press(PAD.confirm);
    let found: Vec<_> = game.audit().findings().iter().map(|it| (it.check, it.name.clone())).collect();
    assert_eq!(found, [(proscenium::Check::Unnamed, "Nameless".to_owned())]);
    assert_eq!(game.focused(), Some("A"));
}

#[test]
fn no_menu_opens_while_something_is_carried() {
    let sword = item("Sword").draggable(Draggable::new(1_u8)).child(context_menu(choice("Equip")));
    let mut game = showing(sword);
    press_all(&mut game, [PadButton::South, PadButton::North]);
    assert_eq!(game.focused(), Some("Sword"));
}
