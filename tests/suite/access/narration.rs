//! Narration, for a game's own speech.

use proscenium::{Narration, Occasion, TextKind, prelude::*, testing::Harness};

use super::options;
use crate::common::*;

fn heard(game: &mut Harness) -> Vec<String> {
    game.frame();
    game.drain::<Narration>().into_iter().map(|it| format!("{:?}: {}", it.occasion, it.text)).collect()
}

fn after(game: &mut Harness, key: Key) -> Vec<String> {
    game.press(key);
    heard(game)
}

fn narrating<W: ?Sized>(tree: Element<W>) -> Harness {
    let mut game = showing(tree);
    game.ui.set_narration(true);
    game
}

#[test]
fn a_screen_its_focus_and_each_change_are_said_once() {
    let mut game = showing(options());
    assert_eq!(after(&mut game, RIGHT), [""; 0]);
    game.ui.set_narration(true);
    assert_eq!(heard(&mut game), ["Screen: Options", "Focus: Volume, slider, 45%"]);
    assert_eq!(after(&mut game, RIGHT), ["Change: 50%"]);
    assert_eq!(after(&mut game, DOWN), ["Focus: Subtitles, switch, on, Shows what is said."]);
    assert_eq!(after(&mut game, Key::Enter), ["Change: off"]);
    assert!((0..60).all(|_| heard(&mut game).is_empty()));

    game.open(Layer::MODAL, Dialog::yes_no("Quit?", "All is lost."));
    assert_eq!(heard(&mut game), ["Screen: Quit?, dialog. All is lost.", "Focus: No, button"]);
    game.ui.player(ONE).toast("Saved");
    assert_eq!((0..30).flat_map(|_| heard(&mut game)).collect::<Vec<_>>(), ["Status: Saved"]);
}

#[test]
fn a_password_is_never_said() {
    let mut game = narrating(text_field("secret").kind(TextKind::Password).placeholder("Code"));
    game.frame();
    game.press(Key::Enter);
    game.press(Key::End);
    game.type_text("x");
    game.frame();
    assert!(game.drain::<Narration>().iter().all(|it| !format!("{it:?}").contains("secret")));
    assert_eq!(game.widget("Code").description().value, "•••••••");
}

#[test]
fn tabs_and_rows_say_where_they_are_in_the_players_language() {
    let rows =
        list(vec!["Eins", "Zwei"], |it| *it, || button(""), |row, it| _ = row.set_label(*it)).height(200.0);
    let mut game = narrating(tabs().page("A", item("Los")).page("B", rows));
    let german =
        "proscenium-button = Taste\nproscenium-tab = Reiter\nproscenium-position = { $index } von { $count }";
    game.ui.add_translations("de".parse().unwrap(), german).unwrap();
    game.ui.set_language("de".parse().unwrap());
    assert_eq!(heard(&mut game), ["Screen: A, Reiter, 1 von 2", "Focus: Los, Taste"]);
    assert_eq!(after(&mut game, Key::KeyE), ["Screen: B, Reiter, 2 von 2", "Focus: Eins, Taste, 1 von 2"]);
    assert_eq!(after(&mut game, DOWN), ["Focus: Zwei, Taste, 2 von 2"]);
}

#[test]
fn a_typewriters_line_is_said_whole_when_it_starts() {
    let mut game = Harness::new(800, 600);
    game.ui.set_narration(true);
    game.open(Layer::GAME, rich("Press <prompt=Confirm/> to go on.").typewriter(20.0));
    assert_eq!((0..90).flat_map(|_| heard(&mut game)).collect::<Vec<_>>(), ["Status: Press Enter to go on."]);
    game.press(PadButton::North);
    assert_eq!(heard(&mut game), [""; 0]);
}

#[test]
fn each_player_hears_their_own_screen() {
    let mut game = narrating(item("Mine"));
    game.ui.join(TWO).open(Layer::MENU, item("Yours"));
    game.frame();
    let said = game
        .ui
        .drain_messages::<Narration>()
        .map(|it| (it.player, it.value.occasion, it.value.description.name));
    assert_eq!(
        said.collect::<Vec<_>>(),
        [(ONE, Occasion::Focus, "Mine".into()), (TWO, Occasion::Focus, "Yours".into())]
    );
}

#[test]
fn leading_texts_editing_and_carrying_are_said() {
    let mut game = narrating(column().children((
        text("Score 120"),
        text_field("").placeholder("Name"),
        item("Sword").draggable(Draggable::new(1)),
    )));
    assert_eq!(heard(&mut game), ["Screen: Score 120", "Focus: Name, text field"]);
    let said =
        [Key::Enter, Key::Enter, DOWN, Key::Enter, Key::Escape].map(|key| after(&mut game, key).concat());
    assert_eq!(
        said,
        ["Change: editing", "Change: done", "Focus: Sword, button", "Change: picked up", "Change: put down"]
    );
}
