//! Action bindings, the action bar, prompts and cues.

use proscenium::{
    Cause, Cue, CueKind, InputEvent, MouseButton, OnConflict, PadFamily, PadId, View, prelude::*,
    testing::Harness, widget::*,
};

use crate::common::*;

const SORT: Action = Action::menu("Sort");
const DROP: Action = Action::menu("Drop");

fn bound(action: Action, label: &str) -> ActionBinding {
    ActionBinding::new(action, label).send(Clicked(label.into()))
}

fn with_keys() -> Harness {
    let mut game = Harness::new(800, 600);
    game.ui.bind(SORT, Key::KeyS).bind(SORT, PadButton::North).bind(DROP, Key::KeyX);
    game
}

fn icon<'a>(game: &'a Harness, name: &str) -> View<'a, Prompt> {
    game.widget(name).downcast().unwrap()
}

#[test]
fn a_binding_lives_while_its_screen_is_active_and_a_persistent_one_always() {
    let mut game = with_keys();
    let bag =
        Screen::new(item("A")).bind_action(bound(SORT, "Sort")).bind_action(bound(DROP, "Drop").persistent());
    let bag = game.open(Layer::MENU, bag);
    game.walk(&[Key::KeyS, Key::KeyX]);
    game.open(Layer::MODAL, item("Cover"));
    game.walk(&[Key::KeyS, Key::KeyX]);
    game.ui.close(bag);
    game.walk(&[Key::KeyS, Key::KeyX]);
    assert_eq!(game.clicks(), ["Sort", "Drop", "Drop"]);
}

#[test]
fn a_hud_binding_takes_its_key_only_while_gameplay_is_allowed() {
    let mut game = with_keys();
    game.open(
        Layer::GAME,
        Screen::new(stack()).bind_action(bound(Action::MENU, "Pause")).bind_action(bound(SORT, "Map")),
    );
    assert!(game.press(Key::Escape).consumed && game.press(Key::KeyS).consumed);
    game.open(Layer::MENU, item("Resume"));
    game.walk(&[Key::KeyS, Key::Escape]);
    assert_eq!((game.clicks(), game.drain::<Notice>()), (vec!["Pause".into(), "Map".into()], vec![]));
}

#[test]
fn a_widgets_binding_follows_its_focus_and_its_life() {
    let mut game = with_keys();
    let row = |name| item(name).bind_action(bound(DROP, &format!("Drop {name}")).while_focused());
    let sorter = item("Sorter").bind_action(ActionBinding::unlisted(SORT));
    game.open(Layer::MENU, column().children((row("A"), row("B"), sorter)));
    game.walk(&[Key::KeyX, DOWN, Key::KeyX, Key::KeyS, DOWN, Key::KeyX]);
    game.edit("Sorter").set_enabled(false);
    game.edit("B").unbind_action(DROP);
    game.walk(&[Key::KeyS, Key::KeyX]);
    assert_eq!(game.clicks(), ["Drop A", "Drop B", "Sorter"]);
}

fn holding() -> Harness {
    let mut game = with_keys();
    let screen = Screen::new(column().children((item("A"), prompt(DROP).name("Icon")))).action_bar();
    game.open(
        Layer::MENU,
        screen.bind_action(bound(DROP, "Drop all").hold(1.0)).bind_action(bound(DROP, "Drop one")),
    );
    game
}

#[test]
fn a_hold_fills_its_prompt_and_fires_once_and_a_short_one_is_a_press() {
    let mut game = holding();
    game.hold(Key::KeyX);
    game.wait(0.5);
    assert!((icon(&game, "Icon").progress().unwrap() - 0.5).abs() < 0.001 && game.clicks().is_empty());
    game.release(Key::KeyX);
    assert_eq!((game.clicks(), icon(&game, "Icon").progress()), (vec!["Drop one".into()], Some(0.0)));
    game.hold(Key::KeyX);
    game.wait(3.0);
    game.release(Key::KeyX);
    assert_eq!(game.clicks(), ["Drop all"]);
}

#[test]
fn a_hold_comes_to_nothing_when_its_screen_is_covered_or_the_window_loses_focus() {
    let ways: [fn(&mut Harness); 2] = [
        |game| _ = game.open(Layer::MODAL, item("Cover")),
        |game| _ = game.send(InputEvent::WindowFocus(false)),
    ];
    for interrupt in ways {
        let mut game = holding();
        game.hold(Key::KeyX);
        game.wait(0.5);
        interrupt(&mut game);
        game.wait(1.0);
        game.release(Key::KeyX);
        assert!(game.clicks().is_empty());
    }
}

#[test]
fn the_action_bar_lists_what_is_live_with_back_last() {
    let mut game = with_keys();
    let rows = column().children((item("A"), item("B").bind_action(bound(DROP, "Drop").while_focused())));
    game.open(Layer::MENU, Screen::new(rows).bind_action(bound(SORT, "Sort")).action_bar());
    assert_eq!(game.labels(), ["A", "B", "Select", "Sort", "Back"]);
    game.press(DOWN);
    assert_eq!(game.labels(), ["A", "B", "Select", "Sort", "Drop", "Back"]);
    game.press(PadButton::West);
    assert_eq!(game.labels(), ["A", "B", "Select", "Sort", "Back"], "no pad button drops");
    game.open(Layer::MODAL, Screen::new(text("Wait")).closes_on_cancel(false).action_bar());
    assert_eq!(game.labels(), ["A", "B", "Wait"]);
}

#[test]
fn the_action_bar_can_be_clicked_and_held_and_takes_no_focus() {
    let mut game = holding();
    game.click("Drop one");
    game.click("Select");
    game.hover("Drop all");
    game.hold(MouseButton::Left);
    game.wait(1.1);
    game.release(MouseButton::Left);
    assert_eq!(game.clicks(), ["Drop one", "A", "Drop all"]);
    assert_eq!(game.walk(&[DOWN, Key::Tab]), "A A");
    game.tap("Back");
    assert!(game.labels().is_empty());
}

#[test]
fn a_prompt_in_a_sentence_follows_its_players_device_and_bindings_and_reflows() {
    let mut game = Harness::new(800, 600);
    let sentence = |name: &str| row().children(("Press", prompt(Action::CONFIRM).name(name), text("to go")));
    game.ui.player(TWO).take_keys([Key::Space]).open(Layer::GAME, sentence("Other"));
    game.open(Layer::GAME, sentence("Icon").anchor(Anchor::TOP_LEFT));
    let mut seen = Vec::new();
    let mut look = |game: &mut Harness| {
        let tail = game.rect("to go").min.x;
        assert_eq!((icon(game, "Other").legend(), icon(game, "Icon").rect().max.x), ("Space", tail));
        seen.push((icon(game, "Icon").chord().unwrap().to_string(), icon(game, "Icon").family()));
        tail
    };
    let with_key = look(&mut game);
    game.pad(0).connect(PadFamily::PlayStation).press(PadButton::West);
    assert!(look(&mut game) < with_key);
    game.pad(0).disconnect();
    game.pad(1).press(PadButton::West);
    look(&mut game);
    game.ui.player(ONE).bindings_mut().rebind(Action::CONFIRM, PadButton::North, OnConflict::Swap);
    look(&mut game);
    let expected = [
        ("Enter", None),
        ("Pad.South", Some(PadFamily::PlayStation)),
        ("Pad.South", Some(PadFamily::Generic)),
        ("Pad.North", Some(PadFamily::Generic)),
    ];
    assert_eq!(seen, expected.map(|(chord, family)| (chord.to_owned(), family)));
}

fn cues(game: &mut Harness) -> Vec<(CueKind, Cause)> {
    game.drain::<Cue>().into_iter().map(|cue| (cue.kind, cue.cause)).collect()
}

#[test]
fn cues_say_what_happened_and_why_and_restored_focus_is_silent() {
    use CueKind::*;
    let mut game = showing(column().children((item("A"), item("B"), item("Off").enabled(false))));
    assert_eq!(cues(&mut game), []);
    game.walk(&[DOWN, DOWN]);
    assert_eq!(cues(&mut game), [(FocusMoved, Cause::Keyboard), (Blocked, Cause::Keyboard)]);
    game.click("A");
    game.tap("Off");
    assert_eq!(
        cues(&mut game),
        [(FocusMoved, Cause::Mouse), (Confirmed, Cause::Mouse), (Blocked, Cause::Touch)]
    );
    game.open(Layer::MODAL, item("Cover"));
    game.press(PadButton::East);
    game.edit("A").remove().unwrap();
    game.settle();
    assert_eq!(cues(&mut game), [(Cancelled, Cause::Pad(PadId(0)))]);
}

#[test]
fn a_direction_held_against_an_edge_does_not_rattle() {
    let (mut game, mut heard) = (showing(menu(&["A", "B"])), Vec::new());
    game.hold(UP);
    for _ in 0..120 {
        heard.extend(cues(&mut game));
        game.frame();
    }
    assert_eq!(heard, [(CueKind::Blocked, Cause::Keyboard)]);
}

struct Stepper;

impl Widget for Stepper {
    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if *event != Event::Action(Action::RIGHT) {
            return Reply::Pass;
        }
        cx.cue(CueKind::ValueChanged);
        Reply::Take
    }
}

#[test]
fn a_games_own_control_can_cue_a_change_of_value() {
    let mut game = showing(Stepper.into_element().size(40.0, 40.0));
    game.press(RIGHT);
    assert_eq!(cues(&mut game), [(CueKind::ValueChanged, Cause::Keyboard)]);
}

#[test]
fn a_hold_in_the_action_bar_ends_when_the_bar_changes_under_the_pointer() {
    let mut game = holding();
    game.hover("Drop all");
    game.hold(MouseButton::Left);
    game.edit("A").bind_action(bound(SORT, "Sort"));
    game.frame();
    game.release(MouseButton::Left);
    game.wait(2.0);
    assert!(game.clicks().is_empty());
}

#[test]
fn prompts_wait_for_the_first_tap_to_end_before_they_move_anything() {
    let mut game = showing(row().children((prompt(Action::CONFIRM).name("Icon"), item("A").width(20.0))));
    game.tap("A");
    assert_eq!((game.clicks(), icon(&game, "Icon").chord()), (vec!["A".into()], None));
}

#[test]
fn the_systems_chords_are_not_their_plain_keys_in_a_menu() {
    let mut game = showing(menu(&["Erase", "Keep"]));
    for modifiers in [proscenium::Modifiers::ALT, proscenium::Modifiers::SUPER] {
        for key in [Key::Enter, Key::Tab, Key::Space] {
            game.press(proscenium::Chord::new(modifiers, key));
        }
    }
    assert_eq!((game.clicks(), game.focused()), (vec![], Some("Erase")));
}

#[test]
fn a_games_shortcuts_work_during_an_edit_and_other_chords_do_nothing() {
    use proscenium::{Chord, Modifiers};
    const SHORTCUT: Action = Action::menu("Shortcut");
    let (full_screen, save) =
        (Chord::new(Modifiers::ALT, Key::Enter), Chord::new(Modifiers::CTRL, Key::KeyS));
    let bindings = [(SHORTCUT, "shortcut"), (Action::NEXT_TAB, "tab")]
        .map(|(action, word)| ActionBinding::unlisted(action).send(word));
    let field = text_field("half a line").name("Field").on_submit(|_| "submitted");
    let mut game = showing(bindings.into_iter().fold(column().child(field), Element::bind_action));
    game.ui.bind(SHORTCUT, full_screen).bind(SHORTCUT, save);
    game.press(Key::Enter);
    for chord in [full_screen, save, Chord::new(Modifiers::CTRL, Key::KeyE)] {
        game.press(chord);
    }
    assert_eq!(game.drain::<&str>(), ["shortcut"; 2]);
    assert!(game.widget("Field").state().contains(State::EDITING));
}
