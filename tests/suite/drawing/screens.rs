//! Pictures of prompts, dialogs, cursors, groups and the inspector.

use proscenium::{
    Chord, Inspector, Modifiers, MouseButton, PadFamily, Sharing, prelude::*, testing::Harness,
};

use crate::common::*;

#[test]
fn prompt_icons() {
    let line = || row().gap(8.0).align(Align::Center);
    let families = [
        PadFamily::Xbox,
        PadFamily::PlayStation,
        PadFamily::Switch,
        PadFamily::SteamDeck,
        PadFamily::Generic,
    ];
    let pads = families.map(|family| line().extend(PadButton::ALL.iter().map(|&it| input_icon(it, family))));
    let keys = [Key::KeyW, Key::Digit1, Key::Enter, Key::Escape, Key::Space, Key::F12, UP, DOWN, LEFT, RIGHT];
    let mouse =
        [MouseButton::Left, MouseButton::Right, MouseButton::Middle, MouseButton::Back, MouseButton::Forward];
    let others = [
        Chord::new(Modifiers::SHIFT, Key::Tab),
        Chord::new(Modifiers::LEFT_TRIGGER, PadButton::South),
        proscenium::Input::Wheel(Direction::Up).into(),
        proscenium::Input::Wheel(Direction::Down).into(),
    ];
    let chords = keys.map(Chord::from).into_iter().chain(others);
    let desk =
        line().extend(chords.chain(mouse.map(Chord::from)).map(|it| input_icon(it, PadFamily::Generic)));
    let mut game = Harness::new(1700, 340);
    game.ui.set_scaling(Scaling::Fixed(1.5));
    game.open(Layer::GAME, column().gap(8.0).children((pads, desk)));
    game.assert_snapshot("prompt_icons");
}

#[test]
fn a_dialog_with_an_action_bar_and_a_hold_on_its_way() {
    let (erase, mut game) = (Action::menu("Erase"), Harness::new(640, 380));
    game.ui.bind(erase, PadButton::North);
    let dialog =
        Dialog::yes_no_cancel("Save before you go?", "You have played for 12 minutes since the last save.");
    let binding = ActionBinding::new(erase, "Hold to erase").send(()).hold(1.0);
    game.open(Layer::MODAL, Screen::from(dialog).bind_action(binding).action_bar());
    game.pad(0).connect(PadFamily::Xbox).hold(PadButton::North);
    game.wait(0.6);
    game.assert_snapshot("dialog");
}

#[test]
fn three_cursors_on_one_grid() {
    let mut game = Harness::new(520, 160);
    game.open(
        Layer::MENU,
        Screen::new(grid(3).gap(32.0).children(numbered(0..6))).sharing(Sharing::Everyone),
    );
    game.ui.join(TWO);
    game.ui.join(PlayerId::THREE);
    game.walk(&[DOWN, RIGHT]);
    game.wait(1.0);
    game.assert_snapshot("cursors");
}

#[test]
fn the_inspector() {
    let (mut game, mut inspector) = (Harness::new(680, 620), Inspector::new().times(false));
    game.open(Layer::GAME, text("Score 120").anchor(Anchor::TOP_LEFT).margin(20.0));
    game.open(Layer::MENU, menu(&["Resume", "Quit"]).name("Pause").anchor(Anchor::LEFT).margin(80.0));
    game.wait(0.1);
    game.ui.edit(game.widget("Quit").id()).unwrap().set_height(44.0);
    game.frame();
    inspector.set_open(true);
    inspector.update(&mut game.ui);
    game.assert_snapshot("inspector");
}

#[test]
fn a_group_fades_as_one_picture_with_no_show_through() {
    let (red, blue) = (Color::hex(0xFF0000), Color::hex(0x0000FF));
    let overlap = |as_group| {
        let card =
            block("Card", 60.0, 60.0).background(red).child(block("Badge", 30.0, 30.0).background(blue));
        let ground = block("Ground", 100.0, 100.0).background(Color::BLACK);
        showing(ground.child(card.opacity(0.5).group_opacity(as_group))).render().pixel(15, 15).unwrap()
    };
    assert!(matches!(overlap(true), [0, 0, 127..=128, 255]), "{:?}", overlap(true));
    assert!(matches!(overlap(false), [63..=65, 0, 127..=128, 255]), "{:?}", overlap(false));
}

#[test]
fn groups_nest_and_follow_changes_inside_them() {
    let tile = |name| block(name, 60.0, 60.0).background(Color::hex(0xFF0000)).opacity(0.5);
    let inner = tile("Inner").child(block("Badge", 30.0, 30.0).background(Color::WHITE));
    let mut game =
        showing(block("Ground", 100.0, 100.0).background(Color::BLACK).child(tile("Outer").child(inner)));
    assert!(matches!(game.render().pixel(15, 15), Some([127..=128, 63..=65, 63..=65, 255])));
    game.edit("Badge").set_background(Color::hex(0x0000FF));
    assert!(matches!(game.render().pixel(15, 15), Some([63..=65, 0, 63..=65, 255])));
}
