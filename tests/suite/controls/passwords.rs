//! A password shows nowhere but to the game that asks for it.

use proscenium::{
    InputEvent, Narration, TextKind,
    prelude::*,
    testing::{Harness, Playable},
};

use super::get;
use crate::common::*;

fn form() -> Harness {
    showing(column().children((text_field("").name("Secret").kind(TextKind::Password), item("Done"))))
}

/// Types as a window reports it, with each key let go only after the next has gone down.
fn type_password(game: &mut Harness) {
    game.press(Key::Enter);
    for (key, letter) in [(Key::KeyQ, 'ж'), (Key::KeyZ, 'ы')] {
        game.send(InputEvent::KeyLegend(key, letter));
        game.hold(key);
        game.type_text(&letter.to_string());
    }
    game.release(Key::KeyQ);
    game.press(Key::Enter);
    game.release(Key::KeyZ);
    game.frame();
}

#[test]
fn no_tool_and_no_debug_output_shows_it() {
    let mut game = form();
    game.ui.set_narration(true);
    type_password(&mut game);
    game.press(PadButton::South);
    game.frame();
    let (notices, narration) = (game.drain::<Notice>(), game.drain::<Narration>());
    assert!(matches!(&notices[..], [Notice::ShowKeyboard(request)] if request.text == "жы"));
    let field = get::<TextField>(&game, "Secret");
    let reports: Vec<_> = game.ui.inspect_widgets(field.id()).collect();
    let shown = format!("{:?}", (&*field, reports, game.ui.inspect(), notices, narration, game.labels()));
    let saved = game.ui.player(ONE).bindings().to_toml();
    assert!(!(shown.clone() + &saved).contains(['ж', 'ы', 'Ж', 'Ы']), "{shown} {saved}");
}

#[test]
fn a_recording_has_neither_its_letters_nor_its_keys_and_still_plays() {
    let mut game = form();
    game.ui.start_recording();
    type_password(&mut game);
    game.press(DOWN);
    let script = game.ui.stop_recording();
    assert!(!script.to_string().contains(['ж', 'ы', 'Q', 'Z']), "{script}");

    let mut replay = form();
    replay.play(&script).unwrap();
    assert_eq!(get::<TextField>(&replay, "Secret").text(), "••");
    assert_eq!(replay.focused(), Some("Done"));
}

#[test]
fn a_recording_does_not_tell_which_letters_were_capitals_and_still_replays() {
    let form =
        || showing(column().children((item("Back"), text_field("").kind(proscenium::TextKind::Password))));
    let mut game = form();
    game.ui.start_recording();
    game.press(Key::Tab);
    game.hold(Key::ShiftLeft);
    game.send(proscenium::InputEvent::Modifiers(proscenium::Modifiers::SHIFT));
    game.press(Key::KeyB);
    game.type_text("B");
    game.press(Key::Tab);
    let script = game.ui.stop_recording();
    let text = script.to_string();
    assert!(!text[..text.find('•').unwrap()].contains("Shift"), "{text}");

    let mut replay = form();
    proscenium::testing::Playable::play(&mut replay, &script).unwrap();
    assert_eq!(replay.focused(), Some("Back"));
}
