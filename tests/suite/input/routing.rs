use proscenium::{
    ButtonState, CursorMode, Gameplay, HitTest, InputEvent, MouseButton, prelude::*, testing::Harness,
};

use crate::common::*;

fn playing() -> Harness {
    let mut game = Harness::new(800, 600);
    let vanishing = button("Once").size(120.0, 40.0).anchor(Anchor::BOTTOM).on_click(Clicked("Once".into()));
    game.open(
        Layer::GAME,
        stack().children((item("Bag").anchor(Anchor::TOP_LEFT), text("+").anchor(Anchor::CENTER), vanishing)),
    );
    game
}

/// The presses and releases that reached the game.
fn buttons_seen(game: &mut Harness) -> Vec<InputEvent> {
    game.game_input()
        .into_iter()
        .filter(|it| matches!(it, InputEvent::Key(..) | InputEvent::Mouse(..)))
        .collect()
}

#[test]
fn the_game_sees_only_the_click_on_empty_hud() {
    let mut game = playing();
    game.click("Bag");
    game.click_at((400.0, 300.0));
    game.hover("Once");
    game.hold(MouseButton::Left);
    game.edit("Once").remove().unwrap();
    game.release(MouseButton::Left);
    let left = |state| InputEvent::Mouse(MouseButton::Left, state);
    assert_eq!(buttons_seen(&mut game), [left(ButtonState::Pressed), left(ButtonState::Released)]);
    assert_eq!(game.clicks(), ["Bag"]);
}

#[test]
fn a_hud_takes_no_keys_and_no_focus_and_no_clicks_under_a_blocking_menu() {
    let mut game = playing();
    assert!([Key::Enter, DOWN, Key::Tab].iter().all(|&key| !game.press(key).consumed));
    game.hover("Bag");
    assert_eq!(game.widget("Bag").state(), State::HOVERED);
    assert_eq!(game.focused(), None);

    game.open(Layer::MENU, Screen::new(item("Resume")).backdrop(false));
    assert!(game.widget("Bag").state().is_empty());
    game.click_at((10.0, 10.0));
    assert!(game.clicks().is_empty());
}

#[test]
fn hit_test_decides_what_stops_the_pointer() {
    for (hit_test, on_panel, on_button) in
        [(HitTest::Auto, true, true), (HitTest::Pass, false, true), (HitTest::PassAll, false, false)]
    {
        let mut game = Harness::new(400, 300);
        game.open(
            Layer::GAME,
            block("Plate", 200.0, 200.0)
                .anchor(Anchor::TOP_LEFT)
                .background(Color::BLACK)
                .hit_test(hit_test)
                .child(item("A")),
        );
        assert_eq!(
            (game.click_at((150.0, 150.0)).consumed, game.click_at((10.0, 10.0)).consumed),
            (on_panel, on_button)
        );
    }
}

#[test]
fn the_game_lets_go_of_a_held_key_once_when_a_menu_opens() {
    let mut game = playing();
    game.hold(Key::KeyW);
    let menu = game.ui.player(PlayerId::ONE).open(Layer::MENU, item("Resume"));
    assert_eq!(game.drain::<Notice>(), [Notice::LetGo(Key::KeyW.into())]);
    game.hold(Key::KeyW);
    game.release(Key::KeyW);
    game.ui.close(menu);
    assert_eq!(buttons_seen(&mut game), [InputEvent::Key(Key::KeyW, ButtonState::Pressed)]);
    assert!(game.drain::<Notice>().is_empty());
}

#[test]
fn holding_escape_opens_pause_once_and_holding_confirm_does_not_jump() {
    let (mut game, mut opened) = (playing(), 0);
    for _ in 0..120 {
        game.hold(Key::Escape);
        game.frame();
        if game.drain::<Notice>().contains(&Notice::Menu) {
            game.open(Layer::MENU, button("Resume").on_click(CloseScreen));
            opened += 1;
        }
    }
    game.release(Key::Escape);
    assert_eq!((opened, game.focused()), (1, Some("Resume")));

    game.game_input();
    (0..30).for_each(|_| _ = game.hold(Key::Space));
    game.release(Key::Space);
    assert_eq!((buttons_seen(&mut game), game.focused()), (vec![], None));
    assert!(!game.press(Key::Space).consumed);
}

#[test]
fn an_unread_notice_expires() {
    let mut game = playing();
    game.press(Key::Escape);
    game.wait(1.1);
    assert!(game.drain::<Notice>().is_empty());
}

#[test]
fn a_screen_that_allows_gameplay_leaves_the_game_what_it_does_not_take() {
    let mut game = Harness::new(800, 600);
    game.hold(Key::KeyD);
    game.open(Layer::GAME_MENU, Screen::new(menu(&["A", "B"])).gameplay(Gameplay::Allow));
    assert!(game.press(DOWN).consumed && game.press(Key::Enter).consumed);
    assert!(
        !game.press(Key::KeyW).consumed
            && !game.click_at((5.0, 5.0)).consumed
            && !game.release(Key::KeyD).consumed
    );
    assert!(game.ui.player(PlayerId::ONE).gameplay_allowed());
}

#[test]
fn mouse_look_stops_under_a_menu() {
    let mut game = playing();
    game.ui.set_game_cursor(CursorMode::Captured);
    let look =
        |game: &mut Harness| (game.ui.cursor_mode(), game.send(InputEvent::MouseMotion(Vec2::X)).consumed);
    assert_eq!(look(&mut game), (CursorMode::Captured, false));
    assert!(!game.click_at((10.0, 10.0)).consumed, "a captured pointer clicks no HUD button");
    game.open(Layer::MENU, item("Resume"));
    assert_eq!(look(&mut game), (CursorMode::Shown, true));
    game.press(Key::Escape);
    assert_eq!(look(&mut game), (CursorMode::Captured, false));
}

#[test]
fn a_held_direction_repeats_alike_at_any_frame_rate() {
    for fps in [30, 60, 144, 240] {
        let mut game = showing(column().children(numbered(0..12)));
        game.hold(DOWN);
        for _ in 0..fps {
            // The system's own repeats count for nothing.
            game.hold(DOWN);
            game.ui.update(Frame::new(1.0 / fps as f32));
        }
        game.release(DOWN);
        game.wait(1.0);
        assert_eq!(game.focused(), Some("8"), "{fps} fps");
    }
}

#[test]
fn a_newer_direction_ends_the_repeat_of_an_older_one() {
    let mut game = showing(grid(4).children(numbered(0..16)));
    game.hold(RIGHT);
    game.press(DOWN);
    game.wait(1.0);
    assert_eq!(game.focused(), Some("5"));
}

#[test]
fn one_press_never_acts_on_two_screens() {
    let mut game = showing(menu(&["A", "B"]));
    game.hold(DOWN);
    game.hold(Key::Enter);
    game.open(Layer::MODAL, menu(&["X", "Y"]));
    game.hold(Key::Enter);
    game.wait(1.0);
    game.release(Key::Enter);
    assert_eq!((game.clicks(), game.focused()), (vec!["B".to_owned()], Some("X")));
    assert!(game.widget("B").state().is_empty());
}

#[test]
fn keys_work_on_a_screen_that_has_not_been_drawn_yet() {
    let mut game = Harness::new(400, 300);
    game.ui.player(PlayerId::ONE).open(Layer::MENU, menu(&["A", "B"]));
    for key in [DOWN, Key::Enter] {
        game.ui.handle(&InputEvent::Key(key, ButtonState::Pressed));
    }
    assert_eq!(game.clicks(), ["B"]);
}

#[test]
fn a_click_needs_its_press_and_release_on_the_same_button() {
    let mut game = showing(menu(&["A", "B"]));
    game.hover("A");
    game.hold(MouseButton::Left);
    assert!(game.widget("A").state().contains(State::PRESSED));
    game.hover("B");
    assert_eq!(game.widget("A").state(), State::FOCUSED);
    game.release(MouseButton::Left);
    game.hover("A");
    game.press(MouseButton::Right);
    assert!(game.clicks().is_empty());

    game.hold(MouseButton::Left);
    game.hover("B");
    game.hover("A");
    game.release(MouseButton::Left);
    assert_eq!(game.clicks(), ["A"]);
}

#[test]
fn a_button_that_is_hidden_or_disabled_while_held_never_clicks_or_sticks() {
    let ways: [fn(&mut proscenium::Edit, bool); 2] =
        [|it, on| _ = it.set_shown(on), |it, on| _ = it.set_enabled(on)];
    for switch in ways {
        let mut game = showing(menu(&["A"]));
        game.hover("A");
        game.hold(MouseButton::Left);
        switch(&mut game.edit("A"), false);
        game.frame();
        switch(&mut game.edit("A"), true);
        assert!(game.release(MouseButton::Left).consumed);
        assert!(game.clicks().is_empty() && !game.widget("A").state().contains(State::PRESSED));
        game.click("A");
        assert_eq!(game.clicks(), ["A"]);
    }
}

#[test]
fn a_disabled_button_does_not_click_the_control_around_it() {
    let mut game = showing(button(item("Inner").enabled(false)).on_click(Clicked("Outer".into())));
    game.click("Inner");
    assert!(game.clicks().is_empty());
}

#[test]
fn losing_the_window_forgets_what_is_held() {
    let mut game = showing(column().children(numbered(0..12)));
    game.hold(Key::AltLeft);
    game.hold(DOWN);
    game.send(InputEvent::WindowFocus(false));
    game.wait(1.0);
    game.press(Key::Enter);
    game.send(InputEvent::WindowFocus(true));
    game.send(InputEvent::KeyAlreadyDown(Key::Enter));
    game.press(Key::Enter);
    assert_eq!((game.clicks(), game.focused()), (vec![], Some("1")));
    assert_eq!(game.walk(&[DOWN, Key::Enter]), "2 2");
    assert_eq!(game.clicks(), ["2"]);
}

#[test]
fn the_game_lets_go_of_a_mouse_button_whose_release_goes_to_another_window() {
    let mut game = playing();
    game.hold(MouseButton::Left);
    game.send(InputEvent::WindowFocus(false));
    assert_eq!(game.drain::<Notice>(), [Notice::LetGo(MouseButton::Left.into())]);
    game.click_at((10.0, 10.0));
    assert_eq!(game.clicks(), ["Bag"]);
}

#[test]
fn keys_and_mouse_buttons_can_be_bound() {
    let mut game = showing(menu(&["A", "B"]));
    game.ui.bind(Action::DOWN, Key::KeyS);
    game.ui.player(PlayerId::ONE).bindings_mut().unbind(Action::UP, UP);
    game.ui.bind(Action::CANCEL, MouseButton::Right);
    assert_eq!(game.walk(&[Key::KeyS, UP]), "B B");
    game.hover("A");
    game.press(MouseButton::Right);
    assert!(game.labels().is_empty());
}
