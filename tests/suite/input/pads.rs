//! Sticks, the last input method, the window's focus and the mouse's capture.

use proscenium::{
    Chord, CursorMode, Gameplay, InputEvent, InputMethod, Modifiers, MouseButton, MouseCapture, PadAxis,
    PadFamily, Rect, prelude::*, testing::Harness,
};

use crate::common::*;

fn list() -> Harness {
    showing(column().children(numbered(0..12)))
}

#[test]
fn a_noisy_stick_takes_as_many_steps_as_the_d_pad_at_any_frame_rate() {
    let mut random = fastrand::Rng::with_seed(3);
    for (fps, by_stick) in [(30, false), (30, true), (240, false), (240, true)] {
        let mut game = list();
        for _ in 0..fps {
            if by_stick {
                game.pad(0).tilt(PadAxis::LeftY, -0.8 + (random.f32() - 0.5) * 0.4);
                game.pad(0).tilt(PadAxis::LeftX, (random.f32() - 0.5) * 0.6);
            } else {
                game.hold(PadButton::DPadDown);
            }
            game.ui.update(Frame::new(1.0 / fps as f32));
        }
        assert_eq!(game.focused(), Some("8"), "{fps} fps, stick: {by_stick}");
    }
}

#[test]
fn a_stick_comes_on_at_a_half_and_goes_off_below_that() {
    let mut game = list();
    let stops = [0.49, 0.5, 0.36, 0.9, 0.34, 0.5].map(|tilt| {
        game.pad(0).tilt(PadAxis::LeftY, -tilt);
        game.focused().unwrap().to_owned()
    });
    assert_eq!(stops.join(" "), "0 1 1 1 1 2");
}

#[test]
fn drift_moves_nothing_and_changes_no_input_method() {
    let mut game = list();
    for frame in 0..600 {
        game.pad(0).tilt(PadAxis::LeftY, -0.15 + (frame % 3) as f32 * 0.01);
        game.frame();
    }
    assert_eq!(game.ui.player(ONE).input_method(), InputMethod::MouseAndKeyboard);
    assert_eq!(game.focused(), Some("0"));

    game.press(PadButton::North);
    for _ in 0..600 {
        game.send(InputEvent::MouseMotion(Vec2::X * 0.2));
        game.frame();
    }
    assert_eq!(game.ui.player(ONE).input_method(), InputMethod::Pad(PadFamily::Generic));
    game.send(InputEvent::MouseMotion(Vec2::X * 20.0));
    assert_eq!(game.ui.player(ONE).input_method(), InputMethod::MouseAndKeyboard);
    game.tap("0");
    assert_eq!(game.ui.player(ONE).input_method(), InputMethod::Touch);
}

#[test]
fn the_sticks_are_the_games_while_gameplay_is_allowed() {
    let mut game = Harness::new(400, 300);
    game.open(Layer::GAME_MENU, Screen::new(menu(&["A", "B"])).gameplay(Gameplay::Allow));
    assert!(!game.pad(0).tilt(PadAxis::LeftY, -1.0).consumed);
    assert_eq!(game.focused(), Some("A"));

    game.open(Layer::MENU, menu(&["X", "Y"]));
    assert_eq!(game.drain::<Notice>(), [Notice::CenterAxis(PadAxis::LeftY)]);
    assert!(game.pad(0).tilt(PadAxis::LeftY, -0.9).consumed);
    game.wait(1.0);
    assert_eq!(game.focused(), Some("X"), "a stick that was already held does not run through the menu");
}

#[test]
fn start_asks_for_the_menu_only_when_no_screen_blocks_the_game() {
    let mut game = Harness::new(400, 300);
    game.press(PadButton::Start);
    game.open(Layer::MENU, item("Resume"));
    game.press(PadButton::Start);
    assert_eq!(game.drain::<Notice>(), [Notice::Menu]);
}

#[test]
fn confirm_and_cancel_never_repeat() {
    let mut game = showing(item("A"));
    game.hold(PadButton::South);
    game.wait(2.0);
    game.open(Layer::MENU, item("B"));
    game.hold(PadButton::East);
    game.wait(2.0);
    assert_eq!((game.clicks(), game.focused()), (vec!["A".into()], Some("A")));
}

#[test]
fn families_are_told_by_vendor_or_by_name() {
    let pads = [
        (Some(0x054C), "Wireless Controller", PadFamily::PlayStation),
        (Some(0x057E), "Pro Controller", PadFamily::Switch),
        (Some(0x0E6F), "PDP Controller for XBOX One", PadFamily::Xbox),
        (None, "USB Gamepad", PadFamily::Generic),
    ];
    pads.into_iter().for_each(|(vendor, name, family)| assert_eq!(PadFamily::detect(vendor, name), family));
}

#[test]
fn a_pad_activates_nothing_while_the_window_has_no_focus_and_alt_is_forgotten() {
    let (sort, mut game) = (Action::menu("Sort"), list());
    game.ui.bind(sort, Chord::new(Modifiers::ALT, Key::KeyS)).bind(Action::DOWN, Key::KeyS);
    game.edit("0").bind_action(ActionBinding::unlisted(sort));
    game.hold(Key::AltLeft);
    game.hold(DOWN);
    game.send(InputEvent::WindowFocus(false));
    assert!(game.press(PadButton::South).consumed);
    game.wait(1.0);
    game.send(InputEvent::WindowFocus(true));
    assert_eq!((game.walk(&[Key::KeyS]).as_str(), game.clicks()), ("2", vec![]));
}

#[test]
fn the_release_chord_frees_the_mouse_until_a_click_in_the_games_area() {
    let (mut game, chord) = (Harness::new(800, 600), Chord::new(Modifiers::SHIFT, Key::F1));
    game.ui.set_game_cursor(CursorMode::Captured);
    assert!(!game.press(chord).consumed, "there is none by default");
    let mut settings = game.ui.settings().clone();
    settings.release_chord = Some(chord);
    game.ui.set_settings(settings);

    game.hold(Key::KeyW);
    game.press(chord);
    assert!(game.drain::<Notice>().contains(&Notice::LetGo(Key::KeyW.into())));
    assert_eq!((game.ui.cursor_mode(), game.press(Key::KeyA).consumed), (CursorMode::Shown, true));
    game.click_at((400.0, 300.0));
    assert_eq!((game.ui.cursor_mode(), game.press(Key::KeyA).consumed), (CursorMode::Captured, false));
}

#[test]
fn a_click_outside_the_games_area_suspends_and_one_inside_resumes() {
    let mut game = list();
    game.ui.set_area(Rect::new(200.0, 0.0, 600.0, 600.0));
    game.click_at((10.0, 10.0));
    assert_eq!(game.walk(&[DOWN]), "0");
    game.click_at((700.0, 10.0));
    assert_eq!(game.walk(&[DOWN]), "1");
    assert_eq!(game.widget("0").pixel_rect().min.x, 200.0);
}

#[test]
fn a_screen_that_allows_gameplay_may_capture_the_mouse() {
    use CursorMode::{Captured, Shown};
    let cases = [
        (Gameplay::Allow, MouseCapture::Never, [Shown, Shown]),
        (Gameplay::Allow, MouseCapture::WhileButtonDown, [Shown, Captured]),
        (Gameplay::Automatic, MouseCapture::Always, [Captured, Captured]),
        (Gameplay::Block, MouseCapture::Always, [Shown, Shown]),
    ];
    for (gameplay, capture, expected) in cases {
        let mut game = Harness::new(400, 300);
        assert_eq!(game.ui.cursor_mode(), CursorMode::Hidden);
        game.open(
            Layer::GAME,
            Screen::new(item("A")).interactive(true).gameplay(gameplay).mouse_capture(capture),
        );
        let before = game.ui.cursor_mode();
        game.move_pointer((5.0, 5.0));
        game.hold(MouseButton::Right);
        assert_eq!([before, game.ui.cursor_mode()], expected);
        game.release(MouseButton::Right);
        assert_eq!(game.ui.cursor_mode(), before);
    }
}

#[test]
fn a_widget_that_heard_a_stick_tilt_always_hears_it_come_back() {
    use proscenium::widget::{Behavior, Event, EventCx};
    struct Pan;
    impl Behavior for Pan {
        fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
            let Event::Stick(_, tilt) = event else { return Reply::Pass };
            cx.send(*tilt);
            Reply::Take
        }
    }
    let interruptions: [fn(&mut Harness); 4] = [
        |game| _ = game.open(Layer::MODAL, item("OK")),
        |game| game.pad(0).disconnect(),
        |game| _ = game.send(proscenium::InputEvent::WindowFocus(false)),
        |game| {
            game.press(DOWN);
            game.pad(0).tilt(PadAxis::RightX, 0.9);
        },
    ];
    for interrupt in interruptions {
        let mut game = showing(column().children((item("Map").behavior(Pan), item("Other"))));
        game.pad(0).tilt(PadAxis::RightX, 1.0);
        interrupt(&mut game);
        assert_eq!(game.drain::<Vec2>(), [Vec2::X, Vec2::ZERO]);
    }
}
