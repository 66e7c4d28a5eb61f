//! The queues of messages: what waits, what expires, and what is dropped.

use std::time::Duration;

use proscenium::{ActionEvent, ButtonState, Code, Cue, Input, prelude::*, testing::Harness};

use crate::common::*;

const JUMP: Action = Action::gameplay("Jump");

fn playing() -> Harness {
    let mut game = Harness::new(400, 300);
    game.ui.bind(JUMP, Key::Space);
    game
}

fn states(game: &mut Harness) -> Vec<ButtonState> {
    game.ui.drain::<ActionEvent>().map(|event| event.state).collect()
}

#[test]
fn a_game_that_drains_ten_times_a_second_misses_nothing_at_any_frame_rate() {
    for frames_in_a_tick in [1, 3, 24, 100] {
        let (mut game, mut heard) = (playing(), 0);
        for _ in 0..20 {
            game.press(Key::Space);
            game.press(Key::Escape);
            (0..frames_in_a_tick).for_each(|_| game.ui.update(Duration::from_millis(100) / frames_in_a_tick));
            heard += states(&mut game).len() + game.drain::<Notice>().len();
        }
        assert_eq!(heard, 60, "with {frames_in_a_tick} frames in a tick");
    }
}

#[test]
fn a_hitch_or_a_sleep_expires_nothing() {
    let mut game = playing();
    game.press(Key::Space);
    (0..3).for_each(|_| game.ui.update(Duration::from_secs(60)));
    assert_eq!(states(&mut game), [ButtonState::Pressed, ButtonState::Released]);
}

#[test]
fn what_ends_a_hold_waits_for_a_game_that_is_paused() {
    let mut game = playing();
    game.hold(Key::Space);
    assert_eq!(states(&mut game), [ButtonState::Pressed]);
    game.open(Layer::MENU, item("Resume"));
    game.wait(10.0);
    assert_eq!(states(&mut game), [ButtonState::Released]);
    assert_eq!(game.drain::<Notice>(), [Notice::LetGo(Input::Key(Key::Space))]);
}

#[test]
fn presses_and_sounds_that_nobody_wanted_expire() {
    let mut game = playing();
    game.press(Key::Space);
    game.open(Layer::MENU, menu(&["A", "B"]));
    game.press(DOWN);
    game.wait(1.5);
    assert_eq!((states(&mut game), game.drain::<Cue>()), (vec![], vec![]));
    game.assert_no_diagnostics();
}

#[test]
fn one_types_backlog_touches_no_other_and_its_drop_is_named() {
    #[derive(Clone)]
    struct Unread;
    let mut game = playing();
    let screen = game.open(Layer::MENU, column().children((item("Once"), button("Often").on_click(Unread))));
    game.press(Key::Enter);
    game.press(DOWN);
    (0..5000).for_each(|_| _ = game.press(Key::Enter));
    game.ui.close(screen);
    game.press(Key::Escape);
    game.press(Key::Space);

    assert_eq!((game.clicks(), game.drain::<Notice>()), (vec!["Once".into()], vec![Notice::Menu]));
    assert_eq!((states(&mut game).len(), game.drain::<Unread>().len()), (2, 4096));
    let found = game.diagnostics();
    assert!(
        matches!(&found[..], [it] if it.code == Code::MessagesDropped && it.message.contains("::Unread`")),
        "{found:?}"
    );
}
