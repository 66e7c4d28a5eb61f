//! The modifiers that the system reports, where they differ from the keys that are down.

use proscenium::{
    Chord, InputEvent, Modifiers,
    prelude::*,
    testing::{Harness, Playable, Script},
};

use crate::common::*;

fn editing(text: &str) -> Harness {
    let mut game = showing(text_field(text).name("Field"));
    game.press(Key::Enter);
    game
}

fn replace_all_with(game: &mut Harness, text: &str) -> String {
    game.press(Key::KeyA);
    game.send(InputEvent::Modifiers(Modifiers::empty()));
    game.type_text(text);
    game.widget("Field").label().unwrap().to_owned()
}

#[test]
fn caps_lock_as_ctrl_and_a_sticky_ctrl_make_a_shortcut() {
    for key in [Key::CapsLock, Key::ControlLeft] {
        let mut game = editing("old");
        game.press(Key::End);
        game.press(key);
        game.send(InputEvent::Modifiers(Modifiers::CTRL));
        assert_eq!(replace_all_with(&mut game, "new"), "new", "{key:?}");
    }
}

#[test]
fn a_modifier_whose_release_never_came_and_altgr_count_for_nothing() {
    for key in [Key::SuperLeft, Key::AltRight] {
        let mut game = showing(menu(&["A"]));
        game.hold(key);
        game.send(InputEvent::Modifiers(Modifiers::empty()));
        game.press(Key::Enter);
        assert_eq!(game.clicks(), ["A"], "{key:?}");
    }
}

#[test]
fn one_players_shift_is_not_the_others() {
    let mut game = showing(menu(&["A", "B", "C"]));
    game.ui.player(TWO).take_keys([Key::ShiftRight]);
    game.hold(Key::ShiftRight);
    game.send(InputEvent::Modifiers(Modifiers::SHIFT));
    assert_eq!(game.walk(&[Key::Tab]), "B");
}

#[test]
fn a_script_has_them_and_chords_still_work_after_it() {
    let script: Script = "modifiers shift Ctrl; modifiers".parse().unwrap();
    assert_eq!(script.to_string(), "modifiers Ctrl Shift\nmodifiers\n");
    let mut game = showing(menu(&["A", "B", "C"]));
    game.play(&script).unwrap();
    game.press(Chord::new(Modifiers::SHIFT, Key::Tab));
    assert_eq!(game.walk(&[Key::Tab]), "A");
}

#[test]
fn caps_lock_is_rebound_alone_or_as_the_ctrl_that_it_stands_for() {
    let (save, mut game) = (Action::gameplay("Save"), Harness::new(400, 300));
    let bound = |game: &mut Harness| game.ui.player(ONE).bindings().chords(save).collect::<Vec<_>>();
    game.ui.player(ONE).start_rebinding(save, proscenium::OnConflict::Swap);
    game.press(Key::CapsLock);
    assert_eq!(bound(&mut game), [Key::CapsLock.into()]);

    game.ui.player(ONE).start_rebinding(save, proscenium::OnConflict::Swap);
    game.hold(Key::CapsLock);
    game.send(InputEvent::Modifiers(Modifiers::CTRL));
    game.press(Key::KeyS);
    assert_eq!(bound(&mut game), [Chord::new(Modifiers::CTRL, Key::KeyS)]);
}
