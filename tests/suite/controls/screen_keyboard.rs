//! The on-screen keyboard.

use proscenium::{InputEvent, Keystroke, PadButton::*, PadFamily, TextKind, prelude::*, testing::Harness};

use super::*;
use crate::{common::*, players::couch};

fn field(text: &str) -> Element<TextField> {
    text_field(text).name("Field").width(300.0).on_commit(|text| Said(text.to_string()))
}

/// A pad has begun an edit, and the host has not answered.
fn editing(tree: impl proscenium::IntoElement) -> Harness {
    let mut game = showing(column().children((tree.into_element(), item("Next"))));
    game.pad(0).connect(PadFamily::Xbox).press(South);
    game.wait(0.1);
    game
}

fn is_open(game: &Harness) -> bool {
    game.labels().contains(&"Done")
}

fn text_of(game: &Harness) -> String {
    get::<TextField>(game, "Field").text().into()
}

#[test]
fn a_name_is_entered_by_pad_alone_with_no_code() {
    let mut game = editing(field(""));
    // From 1 to w, which gets a capital, and on to r and e.
    press_all(
        &mut game,
        [DPadDown, DPadRight, LeftTrigger, South, DPadRight, DPadRight, South, DPadLeft, South],
    );
    assert_eq!(text_of(&game), "Wre");
    game.press(Start);
    game.wait(0.1);
    assert_eq!(
        (said::<String>(&mut game), is_open(&game), game.focused()),
        (vec!["Wre".into()], false, Some("Field"))
    );
    game.assert_no_diagnostics();
}

#[test]
fn it_keeps_the_fields_caret_filter_and_limit() {
    let mut game = editing(field("78").max_length(4).kind(TextKind::Integer));
    press_all(&mut game, [LeftShoulder, North, South, DPadRight, South, South]);
    assert_eq!(text_of(&game), "7128");
    press_all(&mut game, [West]);
    assert_eq!(text_of(&game), "718");
}

#[test]
fn cancel_puts_the_old_text_back_and_leaves_the_menu_open() {
    let mut game = editing(field("ab"));
    press_all(&mut game, [South, East]);
    game.wait(0.3);
    assert_eq!((text_of(&game).as_str(), is_open(&game), game.focused()), ("ab", false, Some("Field")));
}

#[test]
fn it_stays_away_from_keys_and_from_a_host_that_answers() {
    let mut game = showing(field(""));
    game.press(Key::Enter);
    game.wait(0.1);
    assert!(!is_open(&game));

    let mut game = showing(field(""));
    game.pad(0).connect(PadFamily::Xbox).press(South);
    assert!(game.notices().iter().any(|(_, notice)| matches!(notice, Notice::ShowKeyboard(_))));
    game.send(InputEvent::Text("Wren".into()));
    game.wait(0.1);
    assert_eq!((is_open(&game), text_of(&game).as_str()), (false, "Wren"));
}

#[test]
fn it_makes_way_for_a_late_answer_and_for_real_keys() {
    let answers: [fn(&mut Harness); 2] =
        [|game| _ = game.send(InputEvent::Text("x".into())), |game| _ = game.type_text("x")];
    for answer in answers {
        let mut game = editing(field(""));
        game.press(South);
        answer(&mut game);
        game.wait(0.1);
        assert_eq!((is_open(&game), text_of(&game).as_str()), (false, "1x"));
        assert!(get::<TextField>(&game, "Field").is_editing());
    }
}

#[test]
fn it_follows_the_language_and_the_kind_of_text() {
    let second_row = |language: &str, kind| {
        let mut game =
            editing(field("").language(language.parse::<proscenium::Language>().unwrap()).kind(kind));
        press_all(&mut game, [DPadDown, South]);
        text_of(&game)
    };
    let letters = ["en", "fr", "ru"].map(|language| second_row(language, TextKind::default()));
    assert_eq!(
        (letters, second_row("fr", TextKind::Integer)),
        (["q", "a", "й"].map(String::from), "6".into())
    );
}

#[test]
fn a_password_shows_nowhere_and_is_not_recorded() {
    let mut game = showing(field("").kind(TextKind::Password));
    game.ui.start_recording();
    game.pad(0).connect(PadFamily::Xbox).press(South);
    game.wait(0.1);
    press_all(&mut game, [DPadDown, South, DPadRight, South]);
    game.frame();
    assert_eq!(text_of(&game), "qw");
    assert!(game.labels().contains(&"••") && !game.labels().contains(&"qw"));
    let script = game.ui.stop_recording().to_string();
    assert!(!script.contains("DPad"), "{script}");
}

#[test]
fn two_players_type_at_once_each_in_their_half() {
    let mut game = couch();
    for (player, pad, name) in [(ONE, 0, "A"), (TWO, 1, "B")] {
        game.ui.player(player).open(Layer::MENU, field("").name(name));
        game.pad(pad).press(South);
    }
    game.wait(0.1);
    game.pad(1).press(DPadRight);
    game.pad(0).press(South);
    game.pad(1).press(South);
    assert_eq!(["A", "B"].map(|name| get::<TextField>(&game, name).text().to_owned()), ["1", "2"]);
    for player in [ONE, TWO] {
        let (key, half) = (game.ui.player(player).focused().unwrap(), game.ui.player(player).viewport());
        assert!(half.contains(game.ui.get(key).unwrap().pixel_rect().center()));
    }
}

#[test]
fn a_games_own_screen_serves_in_its_place() {
    let mut game = showing(field(""));
    game.pad(0).connect(PadFamily::Xbox).press(South);
    let keys = row().children((
        button("ᚠ").on_click(Keystroke::Text("ᚠ".into())),
        button("End").on_click(Keystroke::Submit),
    ));
    let screen = game.open(Layer::KEYBOARD, Screen::new(keys).keyboard(true));
    game.wait(0.3);
    assert!(!is_open(&game));
    press_all(&mut game, [South, South, DPadRight, South]);
    game.wait(0.3);
    assert_eq!((said::<String>(&mut game), game.ui.is_open(screen)), (vec!["ᚠᚠ".into()], false));
}

#[test]
fn it_goes_with_its_field_and_its_screen() {
    let ends: [fn(&mut Harness); 3] = [
        |game| _ = game.edit("Field").set_enabled(false),
        |game| game.edit("Field").remove().unwrap(),
        |game| game.ui.close(game.ui.screen_of(game.widget("Field").id()).unwrap()),
    ];
    for end in ends {
        let mut game = editing(field(""));
        assert!(is_open(&game));
        end(&mut game);
        game.wait(0.3);
        assert!(!is_open(&game));
    }
}

#[test]
fn it_types_into_a_field_on_a_hud_and_gives_the_game_back() {
    let mut game = Harness::new(800, 600);
    game.open(Layer::GAME, field(""));
    game.pad(0).connect(PadFamily::Xbox).press(North);
    edit::<TextField>(&mut game, "Field").start_editing();
    game.wait(0.1);
    press_all(&mut game, [South, Start]);
    game.wait(0.3);
    assert_eq!(said::<String>(&mut game), ["1"]);
    assert!(game.ui.player(ONE).gameplay_allowed() && !game.notices().contains(&(ONE, Notice::Menu)));
}

#[test]
fn it_passes_the_audit() {
    assert_audit_is_clean(&mut editing(field("")));
}

#[test]
fn a_finger_and_the_mouse_press_its_keys() {
    for hand in HANDS {
        let mut game = editing(field(""));
        for key in ["o", "k", "Done"] {
            hand.click(&mut game, key);
            game.frame();
        }
        assert_eq!(said::<String>(&mut game), ["ok"]);
    }
}

#[test]
fn a_keyboard_from_a_file_types_and_cancels() {
    let file = r#"Button { + Screen { Keyboard = true }  Text = "a"  OnClick -> Type("a") }"#;
    let class = proscenium::markup::Library::new(proscenium::Assets::embedded([("a.dui", file)]))
        .load("a.dui")
        .unwrap();
    let mut game = showing(field("old"));
    game.pad(0).connect(PadFamily::Xbox).press(South);
    game.open(Layer::KEYBOARD, &class.on_with("Type", Keystroke::Text));
    game.wait(0.3);
    game.press(South);
    assert_eq!(text_of(&game), "olda");
    game.press(East);
    game.wait(0.3);
    assert_eq!((text_of(&game).as_str(), game.focused()), ("old", Some("Field")));
}

#[test]
fn narration_reads_back_what_is_typed() {
    let mut game = showing(field("a"));
    game.ui.set_narration(true);
    game.pad(0).connect(PadFamily::Xbox).press(South);
    game.wait(0.1);
    assert!(!heard(&mut game).contains("done"));
    game.press(South);
    assert_eq!(heard(&mut game), "a1");
}
