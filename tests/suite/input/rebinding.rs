use proscenium::{
    Bindings, Chord, Input, InputEvent, Modifiers, MouseButton, OnConflict, PadAxis, Rebinding, prelude::*,
    testing::Harness,
};

use crate::common::*;

const JUMP: Action = Action::gameplay("Jump");

fn capturing(action: Action, on_conflict: OnConflict) -> Harness {
    let mut game = showing(item("Row"));
    game.ui.player(ONE).start_rebinding(action, on_conflict);
    game
}

fn outcome(game: &mut Harness) -> Option<Rebinding> {
    game.ui
        .drain()
        .find_map(|notice| if let Notice::Rebound(_, outcome) = notice { Some(outcome) } else { None })
}

fn bound(chord: impl Into<Chord>) -> Option<Rebinding> {
    Some(Rebinding::Bound { chord: chord.into(), swapped: None })
}

#[test]
fn capture_passes_over_what_is_held_or_resting_and_can_bind_east() {
    let mut game = showing(item("Row"));
    game.hold(PadButton::South);
    game.ui.player(ONE).start_rebinding(JUMP, OnConflict::Swap);
    game.hold(PadButton::South);
    game.pad(0).tilt(PadAxis::RightY, -1.0);
    game.pad(0).tilt(PadAxis::RightY, -0.98);
    game.release(PadButton::South);
    assert_eq!((outcome(&mut game), game.ui.player(ONE).rebinding()), (None, Some(JUMP)));
    assert!(game.press(PadButton::East).consumed);
    assert_eq!((outcome(&mut game), game.focused()), (bound(PadButton::East), Some("Row")));
}

#[test]
fn capture_times_out_and_ends_with_its_screen() {
    let mut game = capturing(JUMP, OnConflict::Swap);
    game.wait(4.9);
    assert_eq!(outcome(&mut game), None);
    game.ui.update(Frame::new(0.2));
    assert_eq!(outcome(&mut game), Some(Rebinding::TimedOut));

    game.ui.player(ONE).start_rebinding(JUMP, OnConflict::Swap);
    game.ui.player(ONE).close_all();
    assert_eq!(outcome(&mut game), Some(Rebinding::Cancelled));
    assert!(!game.press(Key::KeyW).consumed);
}

#[test]
fn capture_takes_any_key_button_or_chord() {
    let chords: [Chord; 5] = [
        Key::Tab.into(),
        Key::ShiftRight.into(),
        MouseButton::Left.into(),
        PadButton::LeftStick.into(),
        Chord::new(Modifiers::CTRL, Key::KeyK),
    ];
    for chord in chords {
        let mut game = capturing(JUMP, OnConflict::Swap);
        game.hover("Row");
        game.press(chord);
        assert_eq!((outcome(&mut game), game.clicks()), (bound(chord), vec![]));
    }
    let mut game = capturing(JUMP, OnConflict::Swap);
    [0.1, 0.9, 0.0].into_iter().for_each(|pull| _ = game.pad(0).tilt(PadAxis::RightTrigger, pull));
    assert_eq!(outcome(&mut game), bound(PadButton::RightTrigger));
}

#[test]
fn binding_cancel_to_confirms_button_swaps_or_is_refused() {
    let chord = PadButton::South.into();
    let mut game = capturing(Action::CANCEL, OnConflict::Swap);
    game.press(chord);
    assert_eq!(outcome(&mut game), Some(Rebinding::Bound { chord, swapped: Some(Action::CONFIRM) }));
    game.press(PadButton::East);
    game.press(PadButton::South);
    assert_eq!((game.clicks(), game.focused()), (vec!["Row".into()], None));

    let mut game = capturing(Action::CANCEL, OnConflict::Refuse);
    game.press(chord);
    assert_eq!(outcome(&mut game), Some(Rebinding::Refused { chord, conflict: Action::CONFIRM }));
    assert_eq!(*game.ui.player(ONE).bindings(), Bindings::default());
}

#[test]
fn no_run_of_rebindings_leaves_confirm_or_cancel_unbound_or_equal_or_unsaveable() {
    let (mut random, mut bindings) = (fastrand::Rng::with_seed(5), Bindings::default());
    bindings.bind(JUMP, Key::Space).bind(Action::menu("Sort"), Key::KeyS);
    let (defaults, actions): (_, Vec<_>) = (bindings.clone(), bindings.all_actions().collect());
    let mut inputs: Vec<Input> =
        actions.iter().flat_map(|&it| bindings.chords(it)).map(|it| it.input).collect();
    inputs.extend([Input::from(Key::KeyZ), PadButton::West.into(), MouseButton::Right.into()]);
    for _ in 0..400 {
        bindings.rebind(
            *random.choice(&actions).unwrap(),
            *random.choice(&inputs).unwrap(),
            OnConflict::Swap,
        );
        for action in [Action::CONFIRM, Action::CANCEL] {
            let has = |on_pad| bindings.chords(action).any(|chord| chord.input.is_pad() == on_pad);
            assert!(has(true) && has(false));
            assert!(bindings.chords(action).all(|chord| bindings.conflicts(action, chord).next().is_none()));
        }
        let mut loaded = defaults.clone();
        loaded.read_toml(&bindings.to_toml()).unwrap();
        assert_eq!(loaded, bindings);
    }
}

#[test]
fn a_physical_key_is_saved_as_itself_and_labelled_by_what_it_types() {
    let (mut game, folder) = (capturing(JUMP, OnConflict::Swap), tempfile::tempdir().unwrap());
    game.send(InputEvent::KeyLegend(Key::KeyW, 'z'));
    game.press(Key::KeyW);
    game.ui.player(ONE).bindings().save(folder.path().join("keys.toml")).unwrap();

    let mut game = showing(prompt(JUMP).name("Icon"));
    game.ui.bind(JUMP, Key::Space);
    game.ui.player(ONE).bindings_mut().load(folder.path().join("keys.toml")).unwrap();
    game.settle();
    let icon = game.widget("Icon").downcast::<Prompt>().unwrap();
    assert_eq!((icon.chord(), icon.legend()), (Some(Key::KeyW.into()), "Z"));
}

#[test]
fn one_players_capture_leaves_the_other_alone() {
    let mut game = capturing(JUMP, OnConflict::Swap);
    game.ui.join(TWO).take_keys([Key::KeyI]);
    assert!(!game.press(Key::KeyI).consumed);
    game.press(Key::KeyJ);
    assert_eq!(
        (outcome(&mut game), game.ui.player(TWO).bindings().chords(JUMP).count()),
        (bound(Key::KeyJ), 0)
    );
}

#[test]
fn backing_out_with_the_pause_key_leaves_it_the_pause_key() {
    for chord in [Chord::from(Key::Escape), PadButton::Start.into()] {
        let mut game = capturing(JUMP, OnConflict::Swap);
        game.press(chord);
        assert_eq!(outcome(&mut game), Some(Rebinding::Refused { chord, conflict: Action::MENU }));
        assert_eq!(game.focused(), Some("Row"));
    }
}

#[test]
fn escape_backs_out_of_rebinding_a_menu_action() {
    for action in [Action::NEXT_TAB, Action::CONFIRM] {
        let mut game = showing(key_binding("Row", action));
        game.press(Key::Enter);
        game.press(Key::Escape);
        let player = game.ui.player(ONE);
        assert_eq!((player.rebinding(), player.bindings()), (None, &proscenium::Bindings::default()));
    }
}
