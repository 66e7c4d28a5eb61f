use proscenium::{
    ActionEvent, ButtonState::*, Input, InputEvent, PadAxis, Stick, prelude::*, testing::Harness,
};

use crate::common::*;

const FIRE: Action = Action::gameplay("Fire");

fn playing() -> Harness {
    let mut game = Harness::new(800, 600);
    game.ui.bind(FIRE, Key::Space).bind(FIRE, PadButton::RightTrigger).bind(FIRE, PadButton::RightStickUp);
    game
}

fn fired(game: &mut Harness) -> Vec<proscenium::ButtonState> {
    game.ui.drain::<ActionEvent>().filter(|it| it.action == FIRE).map(|it| it.state).collect()
}

const HOLDS: [fn(&mut Harness, bool); 3] = [
    |game, is_down| _ = if is_down { game.hold(Key::Space) } else { game.release(Key::Space) },
    |game, is_down| _ = game.pad(0).tilt(PadAxis::RightTrigger, f32::from(is_down)),
    |game, is_down| _ = game.pad(0).tilt(PadAxis::RightY, f32::from(is_down)),
];

#[test]
fn a_key_a_trigger_and_a_stick_are_one_action() {
    let mut game = playing();
    for hold in HOLDS {
        [true, false].into_iter().for_each(|is_down| hold(&mut game, is_down));
        assert_eq!(fired(&mut game), [Pressed, Released]);
    }
    HOLDS.iter().for_each(|hold| hold(&mut game, true));
    HOLDS[1..].iter().for_each(|hold| hold(&mut game, false));
    assert_eq!((fired(&mut game), game.ui.player(ONE).is_holding(FIRE)), (vec![Pressed], true));
}

#[test]
fn a_menu_or_lost_focus_releases_it_and_a_menus_press_is_not_the_games() {
    let interruptions: [fn(&mut Harness); 2] =
        [|game| _ = game.open(Layer::MENU, item("A")), |game| _ = game.send(InputEvent::WindowFocus(false))];
    for (hold, interrupt) in HOLDS.into_iter().flat_map(|hold| interruptions.map(|it| (hold, it))) {
        let mut game = playing();
        hold(&mut game, true);
        interrupt(&mut game);
        assert!(!game.ui.player(ONE).is_holding(FIRE));
        game.frame();
        assert_eq!(fired(&mut game), [Pressed, Released]);
        [false, true].into_iter().for_each(|is_down| hold(&mut game, is_down));
        assert_eq!((fired(&mut game), game.ui.player(ONE).stick(Stick::Right)), (vec![], Vec2::ZERO));
    }
}

#[test]
fn each_player_has_their_own_until_their_pad_is_unplugged() {
    let mut game = playing();
    game.ui.join(TWO);
    game.pad(0).tilt(PadAxis::LeftX, -0.25);
    game.pad(1).tilt(PadAxis::LeftY, 0.75);
    game.pad(1).hold(PadButton::RightTrigger);
    let state = |game: &mut Harness| {
        [ONE, TWO]
            .map(|it| (game.ui.player(it).stick(Stick::Left).to_array(), game.ui.player(it).is_holding(FIRE)))
    };
    assert_eq!(state(&mut game), [([-0.25, 0.0], false), ([0.0, 0.75], true)]);
    game.pad(1).disconnect();
    assert_eq!(state(&mut game)[1], ([0.0; 2], false));
    let heard: Vec<_> =
        game.ui.drain_messages::<ActionEvent>().map(|it| (it.player, it.value.state)).collect();
    assert_eq!(heard, [(TWO, Pressed), (TWO, Released)]);
}

#[test]
fn a_cut_scene_or_a_menu_only_interrupts_a_stick() {
    let mut game = playing();
    game.hold(Key::Space);
    game.pad(0).tilt(PadAxis::LeftY, 1.0);
    let cut_scene = game.ui.player(ONE).suspend_input("a cut scene");
    game.frame();
    assert_eq!(
        (fired(&mut game), game.ui.player(ONE).stick(Stick::Left)),
        (vec![Pressed, Released], Vec2::ZERO)
    );

    drop(cut_scene);
    let menu = game.open(Layer::MENU, item("A"));
    game.ui.close(menu);
    assert_eq!(game.ui.player(ONE).stick(Stick::Left), Vec2::Y);
}

#[test]
fn a_button_on_the_hud_can_perform_one_and_menu_is_not_one() {
    let mut game = playing();
    game.open(Layer::GAME, button("Fire").on_click(proscenium::Perform::Tap(FIRE)));
    game.tap("Fire");
    assert_eq!(fired(&mut game), [Pressed, Released]);
    game.press(Key::Escape);
    assert_eq!(game.drain::<ActionEvent>(), []);
}

#[test]
fn new_bindings_release_what_a_held_input_was_and_press_nothing_until_it_is_pressed_again() {
    const LEAVE: Action = Action::gameplay("Leave");
    for (hold, input) in HOLDS.into_iter().zip([Input::from(Key::Space), PadButton::RightTrigger.into()]) {
        let mut game = playing();
        hold(&mut game, true);
        game.ui.player(ONE).bindings_mut().unbind(FIRE, input).bind(LEAVE, input);
        game.frame();
        let events = game.ui.drain::<ActionEvent>().map(|it| (it.action, it.state));
        assert_eq!(Vec::from_iter(events), [(FIRE, Pressed), (FIRE, Released)]);
        assert!(!game.ui.player(ONE).is_holding(LEAVE));

        [false, true].into_iter().for_each(|is_down| hold(&mut game, is_down));
        assert!(game.ui.player(ONE).is_holding(LEAVE));
    }
}
