//! Typing on a HUD.

use proscenium::{PadAxis, Routed, prelude::*, testing::Harness};

use super::*;
use crate::markup::Disk;

const CHAT: Action = Action::gameplay("Chat");
const HUD: &str = r#"props { Data Lines }
Column {
    + Screen { Layer = Game  Interactive = false }
    + Action { Action = Chat }
    OnTriggered -> Entry.Edit
    Width = 300
    List Log { Height = 200  StickToEnd = true  each line in Lines { Text { Text <- line } } }
    TextField Entry { ClearsOnSubmit = true  OnSubmit -> Say }
}"#;

fn hud() -> Harness {
    let (mut library, mut game) = (Disk::with(&[("hud.dui", HUD)]).library(), Harness::new(800, 600));
    library.add_actions([CHAT]);
    game.ui.bind(CHAT, Key::KeyT).bind(CHAT, PadButton::Select);
    let lines: Data = (0..100).map(|line| format!("Line {line}")).collect();
    game.open(Layer::GAME, library.load("hud.dui").unwrap().instance().with_data("Lines", lines));
    game.wait(0.1);
    game
}

fn is_playing(game: &mut Harness) -> bool {
    game.game_input();
    game.press(Key::KeyW);
    !game.game_input().is_empty()
}

#[test]
fn one_action_starts_typing_and_one_press_gives_the_game_back() {
    for (end, said) in [(Key::Escape, None), (Key::Enter, Some("gg"))] {
        let mut game = hud();
        assert!(is_playing(&mut game));
        game.hold(Key::KeyT);
        game.send(proscenium::InputEvent::Text("t".into()));
        game.release(Key::KeyT);
        assert!(!is_playing(&mut game));
        game.type_text("gg");
        game.press(end);
        assert!(is_playing(&mut game));
        assert_eq!(game.drain::<Routed>().first().and_then(|say| say.argument(0).as_str()), said);
        assert_eq!(get::<TextField>(&game, "Entry").text(), "");
        assert!(game.labels().contains(&"Line 99"), "the HUD stays");
    }
}

#[test]
fn the_log_scrolls_while_the_edit_goes_on() {
    let ways: [fn(&mut Harness); 3] = [
        |game| _ = game.press(Key::PageUp),
        |game| {
            game.hover("Log");
            game.scroll(-3.0);
        },
        |game| {
            game.pad(0).tilt(PadAxis::RightY, 1.0);
            game.wait(0.3);
            game.pad(0).tilt(PadAxis::RightY, 0.0);
        },
    ];
    for (index, scroll_back) in ways.into_iter().enumerate() {
        let mut game = hud();
        game.press(Key::KeyT);
        game.frame();
        game.type_text("a");
        scroll_back(&mut game);
        game.wait(0.3);
        assert!(get::<List<Data>>(&game, "Log").in_view().end < 99, "way {index}");
        game.type_text("b");
        assert_eq!(get::<TextField>(&game, "Entry").text(), "ab");
    }
}

#[test]
fn a_pad_starts_it_too_and_cancel_ends_it() {
    let mut game = hud();
    game.press(PadButton::Select);
    game.frame();
    assert!(game.drain::<Notice>().iter().any(|notice| matches!(notice, Notice::ShowKeyboard(_))));
    game.press(PAD.cancel);
    assert!(is_playing(&mut game));
}
