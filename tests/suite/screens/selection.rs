//! Selection requests, a game's own selection mode, and the cursor.

use proscenium::{
    CursorCurve, Navigation, PreferredTarget, SelectionCx, SelectionMode, SelectionPolicy, prelude::*,
    testing::Harness, widget::*,
};

use crate::{common::*, diary::Diary};

#[test]
fn under_logical_nothing_is_selected_and_only_confirm_and_cancel_act() {
    let mut game = Harness::new(400, 300);
    let bound = |action: Action| ActionBinding::unlisted(action).send(Clicked(action.name().into()));
    let screen = Screen::new(menu(&["A", "B"]).anchor(Anchor::TOP_LEFT))
        .selection_policy(SelectionPolicy::Logical)
        .gameplay(proscenium::Gameplay::Allow)
        .cursor(true);
    game.open(Layer::MENU, screen.bind_action(bound(Action::CONFIRM)).bind_action(bound(Action::NEXT_TAB)));
    assert!(game.press(DOWN).consumed && game.click_at((10.0, 10.0)).consumed);
    assert_eq!(game.walk(&[Key::KeyE, Key::Enter]), "- -");
    assert_eq!((game.clicks(), game.ui.player(ONE).cursor_position()), (vec!["Confirm".into()], None));
    game.press(Key::Escape);
    assert!(game.labels().is_empty());
}

#[test]
fn the_selection_request_may_change_while_the_screen_is_open() {
    let mut game = Harness::new(400, 300);
    let screen = game.open(Layer::MENU, Screen::new(menu(&["A", "B", "C"])).preferred_target("B"));
    assert_eq!(game.focused(), Some("B"));
    game.ui.screen(screen).unwrap().set_selection_policy(SelectionPolicy::Logical);
    assert!(game.focused().is_none() && game.widget("B").state().is_empty());
    game.ui.screen(screen).unwrap().set_selection_policy(SelectionPolicy::Automatic);
    assert_eq!(game.focused(), Some("B"));
    let c = game.widget("C").id();
    game.ui.screen(screen).unwrap().set_preferred_target(c);
    assert_eq!(game.focused(), Some("C"));
}

#[test]
fn a_preferred_target_that_cannot_be_selected_gives_way_to_the_first_control() {
    for name in ["Off", "Missing"] {
        let mut game = Harness::new(400, 300);
        let tree = column().children((item("A"), item("Off").enabled(false)));
        game.open(Layer::MENU, Screen::new(tree).preferred_target(name));
        assert_eq!(game.focused(), Some("A"));
    }
}

/// Selects one of five notches, 50 units apart.
struct Notches(Option<u64>);

impl SelectionMode for Notches {
    fn restore(&mut self, cx: &mut SelectionCx) {
        self.0.get_or_insert(if let Some(&PreferredTarget::Key(key)) = cx.preferred_target() {
            key
        } else {
            0
        });
    }

    fn has_selection(&self, _: PlayerId) -> bool {
        self.0.is_some()
    }

    fn cursor_position(&self, _: PlayerId) -> Option<Vec2> {
        self.0.map(|notch| Vec2::new(notch as f32 * 50.0, 100.0))
    }

    fn navigate(&mut self, _: &mut SelectionCx, _: Navigation) -> Reply {
        self.0 = self.0.map(|notch| (notch + 1) % 5);
        Reply::Take
    }

    fn observe_pointer(&mut self, _: &mut SelectionCx, position: Vec2, _: Option<WidgetId>) {
        self.0 = Some((position.x / 50.0) as u64);
    }

    fn confirm(&mut self, cx: &mut SelectionCx) -> Reply {
        cx.send(self.0);
        Reply::Take
    }
}

#[test]
fn a_games_own_mode_gets_directions_the_pointer_and_confirm_and_survives_suspension() {
    let mut game = Harness::new(800, 600);
    game.ui.set_scaling(Scaling::Fixed(2.0));
    let screen = Screen::new(stack()).selection_mode(Notches(None)).preferred_target(PreferredTarget::Key(2));
    let screen = game.open(Layer::MENU, screen.cursor(true));
    game.walk(&[Key::Enter, RIGHT, Key::Enter]);
    game.move_pointer((120.0, 10.0));
    game.open(Layer::MODAL, item("Cover"));
    game.walk(&[RIGHT, Key::Escape, Key::Enter]);
    assert_eq!(game.drain::<Option<u64>>(), [Some(2), Some(3), Some(1)]);
    assert_eq!(game.ui.player(ONE).cursor_position(), Some(Vec2::new(50.0, 100.0)));
    assert_eq!(game.ui.screen(screen).unwrap().selection_mode::<Notches>().unwrap().0, Some(1));
}

/// One link in the chain that Confirm and Cancel go along. It writes its name, and takes them if it is the taker.
struct Link(&'static str, &'static str, Diary);

impl Link {
    fn offer(&self) -> Reply {
        self.2.write(self.0);
        if self.0 == self.1 { Reply::Take } else { Reply::Pass }
    }
}

impl Widget for Link {
    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn event(&mut self, _: &mut EventCx, event: &Event) -> Reply {
        match event {
            Event::Action(_) => return self.offer(),
            Event::Click => self.2.write("click"),
            _ => {}
        }
        Reply::Pass
    }
}

impl Controller for Link {
    fn confirm(&mut self, _: &mut ScreenCx) -> Reply {
        self.offer()
    }

    fn cancel(&mut self, _: &mut ScreenCx) -> Reply {
        self.offer()
    }

    fn closed(&mut self, _: &mut ScreenCx) {
        self.2.write("close");
    }
}

struct Mode(Link, Option<WidgetId>);

impl SelectionMode for Mode {
    fn restore(&mut self, cx: &mut SelectionCx) {
        let screen = cx.screen();
        self.1 = cx.tree().find::<Link>(screen, "Control").ok().map(Target::id);
    }

    fn has_selection(&self, _: PlayerId) -> bool {
        true
    }

    fn cursor_position(&self, _: PlayerId) -> Option<Vec2> {
        None
    }

    fn selected_widget(&self, _: PlayerId) -> Option<WidgetId> {
        self.1
    }

    fn confirm(&mut self, _: &mut SelectionCx) -> Reply {
        self.0.offer()
    }

    fn cancel(&mut self, _: &mut SelectionCx) -> Reply {
        self.0.offer()
    }
}

#[test]
fn confirm_and_cancel_go_to_the_control_the_hook_and_the_mode_until_one_takes_them() {
    for (key, last) in [(Key::Enter, "click"), (Key::Escape, "close")] {
        let chain = ["control", "hook", "mode", last];
        for (index, taker) in chain.into_iter().enumerate() {
            let (mut game, diary) = (Harness::new(400, 300), Diary::default());
            let link = |name| Link(name, taker, diary.clone());
            let screen = Screen::new(link("control").into_element().name("Control")).controller(link("hook"));
            game.open(Layer::MENU, screen.selection_mode(Mode(link("mode"), None)));
            game.press(key);
            assert_eq!(diary.take(), chain[..=index].join(", "));
        }
    }
}

fn with_cursor() -> Harness {
    let mut game = Harness::new(400, 300);
    game.open(Layer::MENU, Screen::new(menu(&["A", "B"])).cursor(true));
    game
}

fn cursor(game: &mut Harness) -> Option<Vec2> {
    game.settle();
    game.ui.player(ONE).cursor_position()
}

#[test]
fn the_cursor_closes_on_the_middle_of_the_left_edge_alike_at_any_frame_rate() {
    for frames in [3, 24] {
        let mut game = with_cursor();
        assert_eq!(cursor(&mut game), Some(Vec2::new(140.0, 125.0)));
        game.press(DOWN);
        (0..frames).for_each(|_| game.ui.update(Frame::new(0.1 / frames as f32)));
        let expected = Vec2::new(140.0, 175.0 - 50.0 * (-1.8_f32).exp());
        assert!(cursor(&mut game).unwrap().abs_diff_eq(expected, 0.01) && game.ui.counts().layouts == 0);
        game.wait(1.0);
        assert_eq!((cursor(&mut game), game.ui.needs_frame()), (Some(Vec2::new(140.0, 175.0)), false));
    }
}

#[test]
fn the_cursors_speed_and_curve_are_settings() {
    for (curve, y) in [(CursorCurve::Linear, 145.0), (CursorCurve::Instant, 175.0)] {
        let mut game = with_cursor();
        let mut settings = game.ui.settings().clone();
        (settings.cursor.curve, settings.cursor.speed) = (curve, 2.0);
        game.ui.set_settings(settings);
        game.press(DOWN);
        game.wait(0.1);
        assert!((cursor(&mut game).unwrap().y - y).abs() < 0.01);
    }
}

#[test]
fn the_cursor_hides_with_no_selection_snaps_when_it_returns_and_takes_no_hits() {
    let mut game = Harness::new(400, 300);
    let screen = Screen::new(row().children(["A", "B"].map(item))).cursor(true);
    game.open(Layer::MENU, screen);
    ["A", "B"].into_iter().for_each(|name| _ = game.edit(name).set_enabled(false));
    assert_eq!(cursor(&mut game), None);
    game.edit("B").set_enabled(true);
    assert_eq!(cursor(&mut game), Some(Vec2::new(200.0, 150.0)));

    game.edit("A").set_enabled(true);
    game.click_at((186.0, 150.0));
    assert_eq!(game.clicks(), ["A"]);
}
