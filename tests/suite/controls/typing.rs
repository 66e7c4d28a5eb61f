//! How an edit starts and ends: among other controls, with an IME, and with an on-screen keyboard.

use std::time::Duration;

use proscenium::InputEvent;

use super::*;
use crate::common::*;

fn form() -> Element<Tabs> {
    let name = text_field("Wren").name("Name").max_length(8).on_commit(Said).on_submit(|text| Said([text]));
    let first = (item("First"), name, spin_box(0.0..=9.0, 1.0).name("Level"), item("Last"));
    tabs().name("Tabs").page("Hero", first).page("Other", item("Elsewhere"))
}

fn name(game: &Harness) -> (&str, bool) {
    let field = get::<TextField>(game, "Name");
    (field.label().unwrap(), field.is_editing())
}

fn compose(game: &mut Harness, text: &str) {
    game.send(InputEvent::Composition(text.into(), None));
}

#[test]
fn a_pad_passes_through_fields_and_edits_only_on_confirm() {
    let mut game = showing(form());
    for due in ["Name", "Level"] {
        game.press(PAD.down);
        assert!(game.focused() == Some(due) && !game.widget(due).state().contains(State::EDITING));
        game.press(PAD.confirm);
        assert!(game.widget(due).state().contains(State::EDITING));
        game.press(PAD.cancel);
        assert!(game.focused() == Some(due) && !game.widget(due).state().contains(State::EDITING));
    }
    game.press(PAD.down);
    assert_eq!(game.focused(), Some("Last"));
    press_all(&mut game, [PAD.up, PAD.up, PAD.confirm, PAD.next_tab]);
    assert_eq!(game.focused(), Some("Elsewhere"));
    assert_eq!(game.ui.text_input(), None);
}

#[test]
fn a_pad_or_a_finger_asks_once_for_a_keyboard_and_cancel_keeps_the_old_text() {
    let starts: [fn(&mut Harness); 2] =
        [|game| press_all(game, [PAD.down, PAD.confirm]), |game| _ = game.tap("Name")];
    for start in starts {
        let mut game = showing(form());
        start(&mut game);
        press_all(&mut game, [PAD.right, PAD.left]);
        game.type_text("xx");
        let [(ONE, Notice::ShowKeyboard(request))] = &game.notices()[..] else { panic!("not one request") };
        assert_eq!((request.text.as_str(), request.max_length, name(&game).0), ("Wren", 8, "Wrexxn"));
        game.press(PAD.cancel);
        assert_eq!((game.notices(), name(&game)), (vec![(ONE, Notice::HideKeyboard)], ("Wren", false)));
        assert_eq!(said::<String>(&mut game), [""; 0]);

        game.press(PAD.confirm);
        game.ui.player(ONE).submit_text("Marigold the Brave");
        assert_eq!(
            (said::<[String; 1]>(&mut game), name(&game)),
            (vec![["Marigold".into()]], ("Marigold", false))
        );
    }
}

#[test]
fn an_ime_keeps_the_keys_and_leaves_nothing_behind() {
    let mut game = showing(form());
    game.press(DOWN);
    assert_eq!(game.ui.text_input(), None);
    press_all(&mut game, [Key::Enter, Key::End]);
    let before = game.ui.text_input().unwrap();
    compose(&mut game, "ka");
    press_all(&mut game, [DOWN, LEFT, Key::Tab, Key::Escape, Key::Enter]);
    assert!(game.ui.text_input().unwrap().caret.min.x > before.caret.min.x && before.wants_ime);
    assert_eq!(name(&game), ("Wren", true));
    assert_eq!(said::<String>(&mut game).len(), 0);
    assert_eq!(game.notices().len(), 0);
    compose(&mut game, "");
    game.type_text("か");
    compose(&mut game, "n");

    edit::<Tabs>(&mut game, "Tabs").set_selected(1);
    game.settle();
    assert_eq!((game.ui.text_input(), said::<String>(&mut game)), (None, vec!["Wrenかn".into()]));
    game.click("Hero");
    game.click("Name");
    press_all(&mut game, [Key::End, Key::Backspace, Key::Backspace, Key::Enter]);
    assert_eq!(name(&game), ("Wren", false));
}

#[test]
fn closing_the_screen_turns_the_ime_off() {
    let mut game = showing(form());
    game.click("Name");
    compose(&mut game, "ka");
    game.ui.player(ONE).close_all();
    game.settle();
    assert!(game.ui.text_input().is_none() && !game.type_text("か").consumed);
}

#[test]
fn typing_keeps_its_keys_and_the_space_that_starts_it_is_no_letter() {
    let mut game = showing(form());
    let type_key = |game: &mut Harness, key, text| {
        for _repeat in 0..2 {
            game.hold(key);
            game.type_text(text);
        }
        game.release(key);
    };
    game.press(DOWN);
    type_key(&mut game, Key::Space, " ");
    type_key(&mut game, Key::KeyE, "e");
    type_key(&mut game, Key::Space, " ");
    assert_eq!(name(&game), ("ee  ", true));
    type_key(&mut game, Key::Backspace, "");
    assert_eq!(name(&game), ("ee", true));
}

#[test]
fn a_moving_mouse_leaves_an_edit_alone_and_a_click_or_tab_ends_it() {
    let mut game = showing(form());
    game.click("Name");
    game.hover("Last");
    assert_eq!(game.focused(), Some("Name"));
    assert!(name(&game).1);
    game.click("Last");
    assert_eq!(game.focused(), Some("Last"));
    assert!(!name(&game).1);
    assert_eq!(game.clicks(), ["Last"]);
    game.click("Name");
    game.click_at((700.0, 500.0));
    assert!(!name(&game).1);
    press_all(&mut game, [Key::Enter, Key::Tab]);
    assert!(!name(&game).1 && get::<SpinBox>(&game, "Level").is_editing());
    assert_eq!((said::<String>(&mut game).len(), said::<[String; 1]>(&mut game).len()), (3, 0));
}

#[test]
fn the_host_sleeps_between_blinks_and_then_for_good() {
    let mut game = showing(form());
    edit::<TextField>(&mut game, "Name").start_editing();
    game.wait(0.3);
    let wait = game.ui.next_frame_in().unwrap();
    assert!(name(&game).1 && wait > Duration::from_millis(200), "{wait:?}");
    game.ui.update(wait);
    assert_eq!((game.ui.counts().paints, game.ui.counts().shapings), (1, 0));
    game.wait(11.0);
    assert_eq!(game.ui.next_frame_in(), None);
}

#[test]
fn typed_text_is_not_lost_to_a_keyboard_that_takes_the_window_or_to_a_closing_screen() {
    let mut game = Harness::new(800, 600);
    let screen = game.open(Layer::MENU, panel().child(text_field("").on_commit(Said)));
    game.press(PAD.confirm);
    game.send(InputEvent::WindowFocus(false));
    game.ui.player(ONE).submit_text("Wren");
    game.send(InputEvent::WindowFocus(true));
    game.press(PAD.confirm);
    game.type_text("na");
    game.ui.close(screen);
    assert_eq!(said::<String>(&mut game), ["Wren", "Wrenna"]);
}

#[test]
fn a_field_that_is_read_only_undoes_nothing_and_is_left_by_a_click_outside() {
    let mut game = showing(column().child(text_field("").name("Name")));
    edit::<TextField>(&mut game, "Name").start_editing();
    game.frame();
    game.type_text("Wren");
    edit::<TextField>(&mut game, "Name").set_read_only(true);
    game.press(proscenium::Chord::new(proscenium::Modifiers::CTRL, Key::KeyZ));
    press_all(&mut game, [KEYS.confirm, PAD.confirm]);
    assert!(get::<TextField>(&game, "Name").is_editing() && game.notices().is_empty());
    game.click_at((700.0, 500.0));
    let field = get::<TextField>(&game, "Name");
    assert_eq!((field.text(), field.is_editing()), ("Wren", false));
}
