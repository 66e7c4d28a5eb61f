use proscenium::{
    ButtonState, InputEvent, PadAssignment, PadFamily, PadId, PadInfo, Rect, Sharing, Split, TouchPhase,
    prelude::*, testing::Harness,
};

use crate::{common::*, diary::Diary};

const SECOND_PAD: PadInfo = PadInfo::new(PadFamily::PlayStation, 2);

/// Two players, each with the pad of their own index.
pub fn couch() -> Harness {
    let mut game = Harness::new(800, 600);
    game.ui.join(TWO);
    game.pad(0).connect(PadInfo::new(PadFamily::Xbox, 1));
    game.pad(1).connect(SECOND_PAD);
    game
}

fn open_shops(game: &mut Harness) {
    for player in [ONE, TWO] {
        game.ui.player(player).open(Layer::MENU, column().children(numbered(0..12)));
    }
}

fn both(game: &mut Harness) -> String {
    [ONE, TWO].map(|player| game.focused_by(player).unwrap_or("-").to_owned()).join(" ")
}

#[test]
fn focus_repeat_and_cancel_are_each_players_own() {
    let mut game = couch();
    open_shops(&mut game);
    game.pad(0).hold(PadButton::DPadDown);
    game.wait(0.2);
    game.pad(1).hold(PadButton::DPadDown);
    game.wait(0.4);
    assert_eq!(both(&mut game), "4 2");

    game.ui.player(TWO).open(None, Dialog::yes_no("Buy?", ""));
    game.wait(0.2);
    assert_eq!(both(&mut game), "6 No");
    game.pad(0).press(PadButton::East);
    assert_eq!(both(&mut game), "- No");
    assert!(!game.pad(0).press(PadButton::South).consumed && game.pad(1).press(PadButton::East).consumed);
    assert_eq!(both(&mut game), "- 2");
}

#[test]
fn on_a_screen_that_everyone_shares_each_has_a_cursor() {
    let mut game = couch();
    game.open(Layer::MENU, Screen::new(grid(3).children(numbered(0..6))).sharing(Sharing::Everyone));
    game.pad(1).press(PadButton::DPadRight);
    assert!(game.widget("0").state().contains(State::FOCUSED), "the first player is still on it");
    game.pad(0).press(PadButton::DPadDown);
    game.wait(1.0);
    assert_eq!(both(&mut game), "3 1");
    let cursors = [ONE, TWO].map(|player| game.ui.player(player).cursor_position());
    assert_eq!(cursors, [Some(Vec2::new(220.0, 320.0)), Some(Vec2::new(340.0, 280.0))]);

    game.pad(1).press(PadButton::South);
    let click = game.ui.drain_messages::<Clicked>().next().unwrap();
    assert_eq!((click.player, click.value.0.as_str()), (TWO, "1"));
    game.ui.leave(ONE);
    assert_eq!(both(&mut game), "- 1");
    assert!(game.widget("3").state().is_empty());
}

#[test]
fn a_shared_screen_with_one_driver_blocks_everyone_and_obeys_one() {
    let mut game = couch();
    game.pad(0).hold(PadButton::West);
    game.ui.player(TWO).open(Layer::MENU, Screen::new(menu(&["A", "B"])).sharing(Sharing::Driver));
    assert_eq!(game.notices(), [(ONE, Notice::LetGo(PadButton::West.into()))]);
    assert_eq!(game.rect("A").center().x, 400.0);
    for button in [PadButton::DPadDown, PadButton::South, PadButton::East] {
        assert!(game.pad(0).press(button).consumed);
    }
    assert_eq!((both(&mut game).as_str(), game.clicks()), ("- A", vec![]));
    game.pad(1).press(PadButton::East);
    assert!(game.ui.player(ONE).gameplay_allowed());
}

#[test]
fn an_unplugged_pad_stops_repeating_and_comes_back_to_its_player() {
    let mut game = couch();
    open_shops(&mut game);
    game.pad(1).hold(PadButton::DPadDown);
    game.pad(1).disconnect();
    assert_eq!(game.notices(), [(TWO, Notice::PadLost(PadId(1)))]);
    game.wait(1.0);
    game.pad(5).connect(SECOND_PAD).disconnect();
    game.pad(6).connect(SECOND_PAD);
    let notices = [Notice::PadReturned(PadId(5)), Notice::PadLost(PadId(5)), Notice::PadReturned(PadId(6))];
    assert_eq!(game.notices(), notices.map(|notice| (TWO, notice)));
    assert_eq!((both(&mut game).as_str(), game.ui.players().len()), ("0 1", 2));
    game.pad(6).press(PadButton::DPadDown);
    assert_eq!(both(&mut game), "0 2");
}

#[test]
fn when_two_pads_are_lost_each_returns_to_its_own_player() {
    let mut game = couch();
    game.pad(0).disconnect();
    game.pad(1).disconnect();
    game.pad(0).connect(SECOND_PAD);
    assert_eq!(game.ui.player(TWO).pads().collect::<Vec<_>>(), [PadId(0)]);
}

#[test]
fn the_game_lets_go_of_what_a_lost_pad_held() {
    let mut game = couch();
    game.pad(1).hold(PadButton::West);
    game.pad(1).tilt(proscenium::PadAxis::LeftX, 0.9);
    game.pad(1).disconnect();
    let expected = [
        Notice::LetGo(PadButton::West.into()),
        Notice::CenterAxis(proscenium::PadAxis::LeftX),
        Notice::PadLost(PadId(1)),
    ];
    assert_eq!(game.notices(), expected.map(|notice| (TWO, notice)));
}

#[test]
fn the_first_pad_used_is_the_first_players_and_others_drop_in() {
    let uses: [fn(&mut Harness); 2] = [
        |game| _ = game.pad(1).press(PadButton::DPadDown),
        |game| _ = game.pad(1).tilt(proscenium::PadAxis::LeftY, -1.0),
    ];
    for move_down in uses {
        let mut game = showing(menu(&["A", "B", "C"]));
        game.ui.set_pad_assignment(PadAssignment::DropIn);
        game.pad(0).tilt(proscenium::PadAxis::LeftY, -0.2);
        game.pad(0).press(PadButton::Start);
        assert_eq!(game.drain::<Notice>(), [Notice::UnownedPad(PadId(0), PadButton::Start)]);

        move_down(&mut game);
        game.pad(0).press(PadButton::DPadDown);
        assert_eq!(game.focused(), Some("B"));
        assert_eq!(game.ui.player(ONE).pads().collect::<Vec<_>>(), [PadId(1)]);
        assert_eq!(game.drain::<Notice>(), [Notice::UnownedPad(PadId(0), PadButton::DPadDown)]);
    }
}

#[test]
fn a_pad_that_is_nobodys_can_ask_to_join() {
    let mut game = showing(item("A"));
    game.ui.set_pad_assignment(PadAssignment::Manual);
    assert!(game.pad(3).hold(PadButton::South).consumed);
    assert_eq!(game.drain::<Notice>(), [Notice::UnownedPad(PadId(3), PadButton::South)]);
    game.ui.player(TWO).take_pad(PadId(3)).open(Layer::MENU, item("B"));
    game.pad(3).release(PadButton::South);
    assert!(game.clicks().is_empty());
    game.pad(3).press(PadButton::South);
    assert_eq!(game.clicks(), ["B"]);
}

#[test]
fn a_lone_player_can_use_any_pad() {
    let mut game = showing(menu(&["A", "B", "C"]));
    (0..2).for_each(|pad| _ = game.pad(pad).press(PadButton::DPadDown));
    assert_eq!(game.focused(), Some("C"));
}

#[test]
fn one_player_has_the_mouse_and_keyboard_but_for_the_keys_that_another_took() {
    let mut game = couch();
    open_shops(&mut game);
    game.ui.player(TWO).take_keys([Key::KeyS]).bindings_mut().bind(Action::DOWN, Key::KeyS);
    game.walk(&[DOWN, Key::KeyS, Key::KeyS]);
    game.click_at((600.0, 300.0));
    assert_eq!((both(&mut game).as_str(), game.clicks()), ("1 2", vec![]));
    assert_eq!(game.ui.player_of(&InputEvent::Key(Key::KeyS, ButtonState::Pressed)), Some(TWO));
}

#[test]
fn a_finger_is_the_players_in_whose_viewport_it_lands() {
    let mut game = couch();
    open_shops(&mut game);
    game.touch(0, TouchPhase::Started, (600.0, 200.0));
    assert_eq!(both(&mut game), "0 3");
}

#[test]
fn viewports_follow_the_split_and_who_is_there() {
    let mut game = couch();
    let second = |game: &mut Harness| game.ui.player(TWO).viewport();
    assert_eq!(second(&mut game), Rect::new(400.0, 0.0, 400.0, 600.0));
    game.ui.set_split(Split::Rows);
    assert_eq!(second(&mut game), Rect::new(0.0, 300.0, 800.0, 300.0));
    game.ui.join(PlayerId::THREE);
    assert_eq!(second(&mut game), Rect::new(400.0, 0.0, 400.0, 300.0));
    game.ui.set_split(Split::Off);
    assert_eq!(second(&mut game), Rect::new(0.0, 0.0, 800.0, 600.0));

    let mut player = game.ui.player(TWO);
    player.set_viewport(Rect::new(0.5, 0.5, 0.5, 0.5)).set_scale(2.0).open(Layer::MENU, item("A"));
    game.settle();
    assert_eq!(game.widget("A").pixel_rect(), Rect::new(480.0, 410.0, 240.0, 80.0));
}

#[test]
fn a_player_who_leaves_takes_their_screens_and_frees_their_devices() {
    let (mut game, diary) = (couch(), Diary::default());
    game.open(Layer::MENU, diary.screen("Mine"));
    game.ui.player(TWO).open(Layer::MENU, menu(&["A", "B"]));
    diary.take();
    game.ui.leave(ONE);
    game.press(DOWN);
    assert_eq!((diary.take().as_str(), both(&mut game).as_str()), ("Mine closed", "- B"));
    assert_eq!(game.rect("A").center().x, 400.0);
    assert_eq!(game.ui.join(PlayerId::THREE).pads().collect::<Vec<_>>(), [PadId(0)]);
}

#[test]
fn while_a_drivers_pad_is_lost_the_others_work_the_screen_in_their_name() {
    for (driver, opens_first) in [(ONE, true), (ONE, false), (TWO, true), (TWO, false)] {
        let (mut game, (theirs, other)) = (couch(), (driver.index(), 1 - driver.index()));
        game.pad(theirs).press(PadButton::North);
        let open = |game: &mut Harness| {
            game.ui.player(driver).open(Layer::MENU, Screen::new(menu(&["A", "B"])).sharing(Sharing::Driver));
        };
        opens_first.then(|| open(&mut game));
        game.pad(theirs).disconnect();
        (!opens_first).then(|| open(&mut game));
        game.pad(other).press(PadButton::DPadDown);
        game.pad(other).press(PadButton::South);
        game.click("A");
        let clicks: Vec<_> = game.ui.drain_messages::<Clicked>().map(|it| (it.player, it.value.0)).collect();
        assert_eq!(clicks, [(driver, "B".into()), (driver, "A".into())]);

        game.pad(theirs).connect(PadInfo::new(PadFamily::Switch, 9));
        game.pad(other).press(PadButton::South);
        assert!(game.clicks().is_empty());
    }
}

#[test]
fn a_dropped_in_pad_replaces_a_lost_one_and_can_be_freed() {
    let mut game = showing(item("A"));
    game.ui.set_pad_assignment(PadAssignment::DropIn);
    game.pad(0).connect(SECOND_PAD).press(PadButton::North);
    game.pad(0).disconnect();
    game.pad(1).press(PadButton::Start);
    assert!(game.ui.player(ONE).pads().eq([PadId(1)]));

    game.drain::<Notice>();
    game.ui.player(ONE).free_pads();
    game.pad(1).press(PadButton::Start);
    assert_eq!(game.drain::<Notice>(), [Notice::UnownedPad(PadId(1), PadButton::Start)]);
}

#[test]
fn a_spare_pad_lets_go_when_a_second_player_joins() {
    let mut game = Harness::new(800, 600);
    (0..2).for_each(|pad| _ = game.pad(pad).connect(PadFamily::Xbox));
    game.pad(1).tilt(proscenium::PadAxis::LeftX, 1.0);
    game.ui.join(TWO);
    assert_eq!(game.notices(), [(ONE, Notice::CenterAxis(proscenium::PadAxis::LeftX))]);
}

#[test]
fn a_dialog_over_a_shared_screen_stops_everyone_and_over_a_private_one_its_player() {
    for (sharing, expected) in [(Sharing::Everyone, "- No"), (Sharing::Private, "A No")] {
        let mut game = couch();
        game.open(Layer::MENU, Screen::new(item("A")).sharing(sharing));
        game.ui.player(TWO).open(None, Dialog::yes_no("Buy?", ""));
        assert_eq!(both(&mut game), expected);
        game.ui.player(ONE).open(None, Dialog::yes_no("Buy too?", ""));
        assert_eq!(both(&mut game), if sharing == Sharing::Private { "No No" } else { "No -" });
    }
}

#[test]
fn a_controller_can_hold_one_players_cursor_still() {
    struct Locked(PlayerId);

    impl Controller for Locked {
        fn navigate(&mut self, cx: &mut ScreenCx, _: proscenium::Navigation) -> Reply {
            if cx.player() == self.0 { Reply::Take } else { Reply::Pass }
        }
    }

    let mut game = couch();
    game.open(
        Layer::MENU,
        Screen::new(menu(&["A", "B"]))
            .sharing(Sharing::Everyone)
            .controller(Locked(ONE))
            .transition(Transition::fade(0.2)),
    );
    for _ in 0..2 {
        (0..2).for_each(|pad| _ = game.pad(pad).press(PadButton::DPadDown));
        assert_eq!(both(&mut game), "A B");
        game.wait(0.3);
    }
    game.audit().assert_clean();
}

#[test]
fn a_player_who_has_left_comes_back_only_by_joining_or_taking_a_device() {
    let mut game = Harness::new(800, 600);
    game.ui.join(TWO);
    game.ui.leave(TWO);
    let mut gone = game.ui.player(TWO);
    gone.toast("Saved");
    let screen = gone.open(Layer::MENU, item("Late"));
    gone.open_async(Layer::MENU, proscenium::Loading::new(async { Some(item("Later")) }));
    gone.add_to_viewport(0, text("Frame"));
    gone.set_scale(2.0).set_viewport(None).start_rebinding(Action::UP, proscenium::OnConflict::Swap);
    gone.bindings_mut().bind(Action::UP, Key::KeyW);
    drop(gone.suspend_input("a cutscene"));
    game.frame();
    assert_eq!((game.ui.players().len(), game.ui.is_open(screen), game.labels()), (1, false, vec![]));

    let mut back = game.ui.player(TWO);
    assert_eq!(back.take_keys([Key::KeyW]).bindings().actions(Key::KeyW).next(), Some(Action::UP));
    assert_eq!(game.ui.players().len(), 2);
}

#[test]
fn a_finger_that_came_down_with_no_players_never_becomes_the_games() {
    let mut game = Harness::new(640, 360);
    game.ui.leave(ONE);
    game.touch(0, proscenium::TouchPhase::Started, (480.0, 180.0));
    game.ui.join(ONE);
    game.touch(0, proscenium::TouchPhase::Moved, (470.0, 180.0));
    game.touch(0, proscenium::TouchPhase::Ended, (470.0, 180.0));
    assert_eq!(game.game_input(), []);
}

#[test]
fn two_alike_pads_that_sleep_and_wake_keep_their_players() {
    let mut game = Harness::new(800, 600);
    game.ui.join(TWO);
    let plug = |game: &mut Harness, pad| _ = game.pad(pad).connect(proscenium::PadFamily::Xbox);
    for pad in [0, 1] {
        plug(&mut game, pad);
    }
    for pad in [0, 1] {
        game.pad(pad).disconnect();
    }
    for pad in [1, 0] {
        plug(&mut game, pad);
    }
    assert_eq!([ONE, TWO].map(|it| game.ui.player(it).pads().collect::<Vec<_>>()), [[PadId(0)], [PadId(1)]]);
}
