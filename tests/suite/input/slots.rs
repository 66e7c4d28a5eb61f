//! Slots of bindings, the wheel, a pad's chords, and what prompts and the action bar show of them.

use proscenium::{
    ActionEvent, BindingSlot, BindingSlot::*, Bindings, Chord, Input, InputMethod, Modifiers, PadButton::*,
    PadFamily, PromptArt, Rebind, prelude::*, testing::Harness,
};

use crate::{common::*, controls::press_all};

const JUMP: Action = Action::gameplay("Jump");
const CROUCH: Action = Action::gameplay("Crouch");
const PHOTO: Action = Action::gameplay("PhotoMode");

fn playing() -> Harness {
    let mut game = Harness::new(800, 600);
    game.ui.bind(JUMP, Key::Space).bind(JUMP, South).bind(CROUCH, Key::KeyC).declare_action(PHOTO);
    game
}

fn table() -> Harness {
    let mut game = playing();
    let rows = key_bindings([JUMP, CROUCH, PHOTO], &BindingSlot::ALL).width(700.0);
    game.open(Layer::MENU, Screen::new(rows).action_bar());
    game
}

fn chords(game: &mut Harness, action: Action) -> String {
    let player = game.ui.player(ONE);
    let name = |slot| player.bindings().chord_in(action, slot).map_or("-".into(), |chord| chord.to_string());
    BindingSlot::ALL.map(name).join(" ")
}

fn presses(game: &mut Harness) -> Vec<Action> {
    game.frame();
    let events = game.drain::<ActionEvent>();
    let pressed = |event: ActionEvent| [JUMP, CROUCH, PHOTO].into_iter().find(|&it| event.is_press_of(it));
    events.into_iter().filter_map(pressed).collect()
}

fn bar(game: &mut Harness) -> String {
    game.wait(0.1);
    let words = [
        "Select", "Back", "Toggle", "Edit", "Accept", "Cancel", "Rebind", "Open", "Change", "Zurück",
        "Wählen",
    ];
    game.labels().into_iter().filter(|label| words.contains(label)).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_slot_is_bound_by_its_own_kind_of_device() {
    let mut game = table();
    assert!(game.labels().contains(&"Photo mode"));
    game.click("Jump SecondaryKey");
    press_all(&mut game, [North]);
    game.press(Key::KeyJ);
    game.click("PhotoMode PrimaryButton");
    game.press(LeftPaddle);
    assert_eq!(chords(&mut game, JUMP), "Space J Pad.South -");
    assert_eq!(chords(&mut game, PHOTO), "- - Pad.LeftPaddle -");
}

#[test]
fn a_slots_menu_clears_it_and_resets_its_action_by_pad() {
    let mut game = table();
    press_all(&mut game, [North, South]);
    assert_eq!(chords(&mut game, JUMP), "- - Pad.South -");
    press_all(&mut game, [North, DPadDown, South]);
    assert_eq!(chords(&mut game, JUMP), "Space - Pad.South -");
}

#[test]
fn menus_cannot_be_left_without_a_way_to_work_them() {
    let mut game = table();
    for _ in 0..4 {
        game.ui.player(ONE).rebind(Rebind::Clear(Action::CONFIRM, PrimaryButton));
    }
    assert!(chords(&mut game, Action::CONFIRM).contains("Pad.South"));
}

#[test]
fn a_conflict_is_the_players_to_settle() {
    let answers = [("Swap", "C", "Space"), ("Replace", "C", "-"), ("Cancel", "Space", "C")];
    for (answer, jump, crouch) in answers {
        let mut game = table();
        game.click("Jump PrimaryKey");
        game.press(Key::KeyC);
        game.wait(0.3);
        assert!(game.labels().iter().any(|label| label.contains("used for") && label.contains("Crouch")));
        game.click(answer);
        game.wait(0.3);
        let first = |game: &mut Harness, action| chords(game, action).split(' ').next().unwrap().to_owned();
        assert_eq!([first(&mut game, JUMP), first(&mut game, CROUCH)], [jump, crouch]);
        assert_eq!(game.focused(), Some("Jump PrimaryKey"));
    }
}

#[test]
fn resetting_an_action_takes_its_key_back_from_another() {
    let mut game = playing();
    game.ui.player(ONE).bindings_mut().rebind_slot(JUMP, PrimaryKey, Key::KeyC, proscenium::OnConflict::Swap);
    game.ui.player(ONE).rebind(Rebind::Reset(JUMP));
    assert_eq!([chords(&mut game, JUMP), chords(&mut game, CROUCH)], ["Space - Pad.South -", "C - - -"]);
}

#[test]
fn the_wheel_is_bound_and_presses_once_a_notch() {
    let mut game = table();
    game.click("Jump SecondaryKey");
    game.scroll(1.0);
    assert_eq!(chords(&mut game, JUMP), "Space Wheel.Down Pad.South -");
    game.scroll(1.0);
    assert_eq!(presses(&mut game), []);

    game.ui.player(ONE).close_all();
    game.finish_animations();
    for notches in [2.0, -1.0, 0.5, 0.5] {
        game.scroll(notches);
    }
    assert_eq!(presses(&mut game), [JUMP; 3]);
    assert!(!game.ui.player(ONE).is_holding(JUMP));
}

#[test]
fn a_pads_chord_wins_over_its_plain_button() {
    let mut game = table();
    game.click("PhotoMode PrimaryButton");
    game.hold(LeftTrigger);
    game.press(South);
    game.release(LeftTrigger);
    assert_eq!(chords(&mut game, PHOTO), "- - Pad.LeftTrigger+Pad.South -");

    game.ui.player(ONE).close_all();
    game.finish_animations();
    game.press(South);
    game.hold(LeftTrigger);
    game.press(South);
    assert_eq!(presses(&mut game), [JUMP, PHOTO]);
}

#[test]
fn a_file_keeps_slots_chords_and_an_action_with_none() {
    let (mut game, folder) = (playing(), tempfile::tempdir().unwrap());
    let mut changed: Bindings = game.ui.player(ONE).bindings().clone();
    changed
        .bind(PHOTO, Chord::new(Modifiers::RIGHT_SHOULDER, RightPaddle))
        .bind(JUMP, Input::Wheel(Direction::Up));
    assert!(changed.clear(CROUCH, PrimaryKey));
    changed.save(folder.path().join("keys.toml")).unwrap();
    game.ui.player(ONE).bindings_mut().load(folder.path().join("keys.toml")).unwrap();
    assert!(game.ui.player(ONE).bindings().has_same_chords(&changed));
    assert_eq!(chords(&mut game, CROUCH), "- - - -");
}

#[test]
fn the_bar_names_what_the_focused_control_does() {
    let mut game = playing();
    game.ui.set_screen_keyboard(false);
    let controls = (item("Go"), toggle(false), text_field(""), key_slot(JUMP, PrimaryButton));
    game.open(Layer::MENU, Screen::new(column().children(controls)).action_bar());
    let mut seen = vec![bar(&mut game)];
    for button in [DPadDown, DPadDown, South, East, DPadDown, South] {
        game.press(button);
        seen.push(bar(&mut game));
    }
    let due =
        ["Select Back", "Toggle Back", "Edit Back", "Accept Cancel", "Edit Back", "Rebind Back", "Cancel"];
    assert_eq!(seen, due);
}

#[test]
fn a_game_that_has_translated_only_select_shows_no_english() {
    let (mut game, german) = (playing(), "de".parse().unwrap());
    game.ui.add_translations(german, "proscenium-select = Wählen\nproscenium-back = Zurück").unwrap();
    game.ui.set_language(german);
    game.open(Layer::MENU, Screen::new(toggle(false)).action_bar());
    assert_eq!(bar(&mut game), "Wählen Zurück");
}

#[test]
fn confirm_and_cancel_swap_for_every_player_and_not_in_play() {
    let mut game = playing();
    game.ui.set_confirm_on_east(true);
    game.ui.join(TWO);
    assert!(game.ui.player(TWO).bindings().actions(East).eq([Action::CONFIRM]));
    game.ui.leave(TWO);
    game.open(Layer::MENU, item("Go"));
    press_all(&mut game, [East, South]);
    game.finish_animations();
    game.press(South);
    assert_eq!((game.clicks(), presses(&mut game)), (vec!["Go".into()], vec![JUMP]));
}

#[test]
fn a_games_art_shows_for_the_chosen_family_in_prompts_and_text() {
    let mut game = playing();
    let prompts = column()
        .align(Align::Start)
        .children((prompt(JUMP).name("Alone"), rich("<prompt=Jump/>").name("Line")));
    game.open(Layer::GAME, prompts);
    game.pad(0).connect(PadFamily::Xbox).press(North);
    let wide = picture(40, 10, |_, _| [255; 4]);
    game.ui.set_prompt_art(PromptArt::new().button(PadFamily::SteamDeck, South, wide));
    let are_wide = |game: &mut Harness| {
        game.wait(0.1);
        ["Alone", "Line"].map(|name| game.rect(name).width() > 60.0)
    };
    assert_eq!(are_wide(&mut game), [false; 2]);
    game.ui.player(ONE).set_prompt_family(PadFamily::SteamDeck);
    assert_eq!(are_wide(&mut game), [true; 2]);
    assert_eq!(game.ui.player(ONE).input_method(), InputMethod::Pad(PadFamily::SteamDeck));
    game.ui.set_prompt_art(PromptArt::new());
    assert_eq!(are_wide(&mut game), [false; 2]);
}

#[test]
fn the_hold_time_scales_held_actions() {
    let mut game = playing();
    let mut settings = game.ui.settings().clone();
    settings.hold_scale = 0.1;
    game.ui.set_settings(settings);
    let binding = ActionBinding::new(Action::MARK, "Erase").send(Clicked("Erase".into())).hold(2.0);
    game.open(Layer::MENU, Screen::new(item("Go")).bind_action(binding));
    game.hold(West);
    game.wait(0.3);
    assert_eq!(game.clicks(), ["Erase"]);
}

#[test]
fn a_click_on_the_bars_way_out_is_not_bound() {
    let mut game = table();
    game.click("Jump PrimaryKey");
    game.frame();
    game.click("Cancel");
    game.frame();
    assert_eq!(
        (chords(&mut game, JUMP).as_str(), game.ui.player(ONE).rebinding()),
        ("Space - Pad.South -", None)
    );
}
