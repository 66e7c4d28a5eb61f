//! A surface as a player's active screen.

use std::sync::{Arc, Mutex};

use proscenium::{
    Camera, Engage, Gameplay, PadAxis, PadFamily, PadId, SurfaceId, WorldEvent, WorldSelection, glam::Vec3,
    prelude::*,
};

use super::{ahead, page, terminal};
use crate::{common::*, stage::*};

pub struct Log(pub Arc<Mutex<Vec<String>>>);

impl Controller for Log {
    fn activated(&mut self, cx: &mut ScreenCx, resumed: bool) {
        self.0.lock().unwrap().push(format!("activated for {} {resumed}", cx.player().index()));
    }

    fn suspended(&mut self, _: &mut ScreenCx) {
        self.0.lock().unwrap().push("suspended".into());
    }

    fn closed(&mut self, _: &mut ScreenCx) {
        self.0.lock().unwrap().push("closed".into());
    }
}

#[test]
fn a_pad_engages_a_surface_and_cancel_hands_back_to_the_game() {
    let (mut stage, log) = (Stage::new(), Arc::default());
    let screen = Screen::new(page(menu(&["Open", "Close"]))).controller(Log(Arc::clone(&log))).action_bar();
    let surface = stage.put_up(ahead(), screen);
    let game = &mut stage.game;
    assert!(!game.press(PadButton::South).consumed && !game.labels().contains(&"Back"));

    assert!(game.ui.player(ONE).engage(surface));
    assert_eq!(game.focused(), Some("Open"));
    assert!(!game.ui.player(ONE).gameplay_allowed() && game.labels().contains(&"Back"));
    game.press(PadButton::DPadDown);
    game.press(PadButton::South);
    assert_eq!(game.clicks(), ["Close"]);

    assert!(game.press(PadButton::East).consumed);
    assert!(game.ui.player(ONE).gameplay_allowed() && !game.widget("Close").state().contains(State::FOCUSED));
    assert_eq!(game.notices(), [(ONE, Notice::Engaged(surface)), (ONE, Notice::Disengaged(surface))]);
    game.ui.player(ONE).engage(surface);
    assert_eq!(game.focused(), Some("Close"));
    assert_eq!(*log.lock().unwrap(), ["activated for 0 false", "suspended", "activated for 0 true"]);
}

#[test]
fn its_action_bindings_sleep_until_it_is_engaged() {
    const HACK: Action = Action::gameplay("Hack");
    let mut stage = Stage::new();
    let binding = ActionBinding::new(HACK, "Hack").send(Clicked("hacked".into()));
    let surface = stage.put_up(ahead(), Screen::new(page(item("Open"))).bind_action(binding));
    stage.game.ui.bind(HACK, Key::KeyH).bind(Action::gameplay("Use"), Key::KeyU);
    let prompt = ActionBinding::new(Action::gameplay("Use"), "Use").send(Engage(surface));
    stage.game.open(Layer::GAME, stack().bind_action(prompt));
    for key in [Key::KeyH, Key::KeyU, Key::KeyH] {
        stage.game.press(key);
    }
    assert_eq!(stage.game.clicks(), ["hacked"]);
}

#[test]
fn screens_stack_on_a_surface_and_its_last_one_stays() {
    struct Opens;
    impl Controller for Opens {
        fn message(&mut self, cx: &mut ScreenCx, message: &proscenium::Message) -> Reply {
            if message.get::<Clicked>().is_some() {
                cx.open(Layer::MODAL, item("Sure").anchor(Anchor::TOP_LEFT));
            }
            Reply::Pass
        }
    }
    let mut stage = Stage::new();
    let first = page(column().children((item("Open"), button("Leave").on_click(CloseScreen))));
    let surface = stage.put_up(ahead(), Screen::new(first).controller(Opens));
    let game = &mut stage.game;
    game.click("Open");
    assert_near(game.widget("Sure").pixel_rect().min, (200.0, 150.0));
    game.click_at(game.widget("Open").pixel_rect().center());
    assert_eq!(game.clicks(), ["Open"], "the second screen keeps the pointer from the first");

    game.ui.player(ONE).engage(surface);
    assert_eq!(game.focused(), Some("Sure"));
    game.press(Key::Escape);
    assert_eq!(game.focused(), Some("Open"));
    game.click("Leave");
    assert!(game.ui.player(ONE).engaged_surface().is_none() && game.labels().contains(&"Open"));
}

#[test]
fn a_pause_menu_comes_first_and_closing_everything_spares_the_surface() {
    let (mut stage, surface) = terminal(&["Open"]);
    let game = &mut stage.game;
    game.ui.player(ONE).engage(surface);
    game.open(Layer::GAME_MENU, item("Resume"));
    assert_eq!(game.walk(&[DOWN, Key::Escape]), "Resume Open");

    game.ui.player(ONE).close_all();
    assert!(game.ui.player(ONE).gameplay_allowed() && game.labels().contains(&"Open"));
    game.ui.end_level();
    assert!(game.labels().is_empty() && game.ui.surfaces().count() == 0);
}

#[test]
fn the_mouse_works_an_engaged_surface_beyond_its_reach() {
    let mut stage = Stage::new();
    let surface = stage.put_up(ahead().reach(1.0), page(menu(&["Open", "Close"])));
    stage.game.ui.player(ONE).engage(surface);
    stage.game.click("Close");
    assert_eq!((stage.game.clicks(), stage.game.focused()), (vec!["Close".into()], Some("Close")));
}

#[test]
fn a_player_who_can_walk_leaves_a_surface_by_walking_away() {
    let mut stage = Stage::new();
    let surface = stage.put_up(ahead(), Screen::new(page(item("Open"))).gameplay(Gameplay::Allow));
    stage.game.ui.player(ONE).engage(surface);
    for (eye, is_engaged) in [(Vec3::ZERO, true), (Vec3::Z * 4.0, false)] {
        stage.turn_to(eye, Vec3::Z);
        stage.frame();
        assert_eq!(stage.game.ui.player(ONE).engaged_surface().is_some(), is_engaged);
    }
}

#[test]
fn a_page_can_be_swapped_but_an_empty_surface_is_left() {
    let (mut stage, surface) = terminal(&["Open"]);
    let game = &mut stage.game;
    game.ui.player(ONE).engage(surface);
    let first = game.ui.player(ONE).active_screen().unwrap();
    game.ui.close(first);
    let second = game.ui.open_on(surface, None, item("Next"));
    game.frame();
    assert_eq!(game.focused(), Some("Next"));
    game.ui.close(second);
    game.frame();
    assert!(game.ui.player(ONE).engaged_surface().is_none() && !game.ui.player(ONE).engage(surface));
}

#[test]
fn a_pad_uses_a_dropdown_the_keyboard_and_a_stick_cursor_there() {
    let mut stage = Stage::new();
    let form = column()
        .children((dropdown(["One", "Two"], 0).name("Choices"), text_field("").name("Code").width(200.0)));
    let surface = stage.put_up(ahead(), Screen::new(page(form)).stick_cursor(true));
    let game = &mut stage.game;
    game.pad(0).connect(PadFamily::Xbox);
    game.ui.player(ONE).engage(surface);
    use PadButton::{DPadDown, South, Start};
    for button in [South, DPadDown, South, DPadDown, South, South, Start] {
        game.press(button);
        game.wait(0.1);
    }
    assert_eq!(game.widget("Choices").downcast::<Dropdown>().unwrap().selected(), Some(1));
    assert_eq!(game.widget("Code").downcast::<TextField>().unwrap().text().len(), 1);
    assert_eq!(game.focused(), Some("Code"));

    game.pad(0).tilt(PadAxis::LeftY, 0.7);
    game.wait(0.2);
    assert_eq!(game.focused(), Some("Choices"));
    game.wait(2.0);
    assert_eq!(game.ui.player(ONE).cursor_position().unwrap().y, 0.0);
}

fn two_terminals() -> (Stage, [SurfaceId; 2]) {
    let mut stage = Stage::new();
    let surfaces = [("Left", -1.0), ("Right", 1.0)]
        .map(|(name, x)| stage.put_up(ahead().width(1.6).anchor(Vec3::new(x, 0.0, -3.0)), page(item(name))));
    (stage, surfaces)
}

#[test]
fn world_selection_picks_a_surface_and_resumes_afterwards() {
    let (mut stage, [left, right]) = two_terminals();
    let far = stage.put_up(ahead().anchor(Vec3::new(9.0, 0.0, -20.0)), page(item("Far")));
    let picker = stage.game.open(Layer::GAME_MENU, WorldSelection::surfaces([left, right, far]));
    stage.frame();
    assert_near(stage.cursor().unwrap(), (300.0, 300.0));
    let game = &mut stage.game;
    assert_eq!(game.walk(&[RIGHT, RIGHT, Key::Enter]), "- - Right");
    assert_eq!(game.drain::<WorldEvent>().pop(), Some(WorldEvent::Confirmed(right.into())));

    game.press(Key::Escape);
    assert_eq!(game.ui.player(ONE).active_screen(), Some(picker));
    stage.frame();
    stage.game.click_at((230.0, 250.0));
    assert_eq!(stage.game.ui.player(ONE).engaged_surface(), Some(left));
    assert_eq!(stage.game.clicks(), [""; 0]);
}

#[test]
fn each_player_of_a_split_screen_uses_a_surface_of_their_own() {
    let (mut stage, [left, right]) = two_terminals();
    stage.game.pad(0).connect(PadFamily::Xbox);
    stage.game.ui.player(TWO).take_pad(PadId(0));
    let looking_from =
        |x| Camera::new(view_projection(Vec3::X * x, Vec3::NEG_Z, 2.0 / 3.0), Vec3::X * x, Vec3::Y);
    stage.cameras = vec![(ONE, looking_from(-1.0)), (TWO, looking_from(1.0))];
    stage.frame();
    let game = &mut stage.game;
    assert_eq!([ONE, TWO].map(|player| game.ui.player(player).nearest_surface()), [Some(left), Some(right)]);
    assert!(game.ui.player(TWO).engage(right) && !game.ui.player(ONE).engage(right));
    assert_near(game.widget("Right").pixel_rect().center(), (600.0, 300.0));
    game.click_at((390.0, 300.0));
    game.click("Left");
    assert!(game.ui.player(ONE).engage(left));
    game.press(PadButton::South);
    game.press(Key::Enter);
    let clicks: Vec<_> = game.ui.drain_messages::<Clicked>().map(|it| (it.player, it.value.0)).collect();
    assert_eq!(clicks, [(ONE, "Left".into()), (TWO, "Right".into()), (ONE, "Left".into())]);

    let wrist = game.ui.add_surface(ahead().only_for(TWO));
    game.ui.leave(TWO);
    assert!(!game.ui.surfaces().any(|surface| surface == wrist) && game.ui.player(ONE).engage(right));
    assert_eq!(game.focused(), Some("Right"));
}
