//! Opening from a future, and suspending input.

use std::{future::poll_fn, sync::mpsc, task::Poll};

use proscenium::{LoadStatus, Loading, prelude::*, testing::Harness};

use crate::{common::*, diary::Diary};

/// A load that ends when it is sent a screen, and fails when the sender is dropped.
fn pending() -> (mpsc::Sender<Screen>, Loading) {
    let (sender, receiver) = mpsc::channel();
    let future = poll_fn(move |_| match receiver.try_recv() {
        Err(mpsc::TryRecvError::Empty) => Poll::Pending,
        other => Poll::Ready(other.ok()),
    });
    (sender, Loading::new(future))
}

#[test]
fn a_load_suspends_input_and_reports_before_and_after_its_push() {
    let (mut game, diary, (sender, loading)) = (Harness::new(400, 300), Diary::default(), pending());
    let writer = diary.clone();
    let loading = loading.before_push(move |tree, screen| {
        writer.write(format!("found {}", tree.find::<Button>(screen, "Shop").is_ok()))
    });
    let load = game.ui.player(ONE).open_async(Layer::MENU, loading);
    game.wait(0.1);
    assert!(game.press(Key::KeyW).consumed && game.ui.needs_frame() && game.labels().is_empty());

    sender.send(diary.screen("Shop")).unwrap();
    game.frame();
    let screen = game.ui.player(ONE).active_screen().unwrap();
    let reports = [LoadStatus::BeforePush(screen), LoadStatus::AfterPush(screen)];
    assert_eq!(game.drain::<Notice>(), reports.map(|status| Notice::Load(load, status)));
    assert_eq!(diary.take(), "found true, Shop opened, Shop activated");
    game.press(Key::Enter);
    assert_eq!(game.clicks(), ["Shop"]);
}

#[test]
fn input_resumes_however_a_load_is_cancelled() {
    for way in 0..5 {
        let (mut game, (sender, loading)) = (Harness::new(400, 300), pending());
        let load = game.ui.player(ONE).open_async(Layer::MENU, loading);
        match way {
            0 => drop(sender),
            1 => game.ui.cancel_load(load),
            2 => game.ui.player(ONE).close_all(),
            3 => game.ui.player(ONE).close_layer(Layer::MENU),
            _ => game.ui.end_level(),
        }
        game.frame();
        assert_eq!(game.drain::<Notice>(), [Notice::Load(load, LoadStatus::Cancelled)], "way {way}");
        assert!(!game.press(Key::KeyW).consumed, "way {way}");
    }
}

#[test]
fn a_load_may_leave_input_alone() {
    let (mut game, (_sender, loading)) = (Harness::new(400, 300), pending());
    game.ui.player(ONE).open_async(Layer::MENU, loading.suspend_input(false));
    assert!(!game.press(Key::KeyW).consumed);
}

#[test]
fn input_returns_when_all_tokens_are_gone() {
    let mut game = showing(menu(&["A", "B", "C"]));
    game.hold(DOWN);
    let [saving, scene] = ["saving", "cut scene"].map(|reason| game.ui.player(ONE).suspend_input(reason));
    game.wait(1.0);
    game.release(DOWN);
    drop(saving);
    game.click_at((10.0, 10.0));
    assert_eq!(game.walk(&[DOWN, Key::Enter, Key::Escape]), "B B B");
    assert!(game.clicks().is_empty());
    drop(scene);
    assert_eq!(game.walk(&[DOWN]), "C");
}

#[test]
fn releases_pass_while_input_is_suspended_and_other_players_go_on() {
    let mut game = Harness::new(400, 300);
    game.ui.join(TWO).take_keys([Key::KeyI]);
    game.hold(Key::KeyW);
    let _token = game.ui.player(ONE).suspend_input("cut scene");
    assert!(game.hold(Key::KeyA).consumed && game.release(Key::KeyA).consumed);
    assert!(!game.release(Key::KeyW).consumed && !game.press(Key::KeyI).consumed);
    assert!(!game.ui.player(ONE).gameplay_allowed() && game.ui.player(TWO).gameplay_allowed());
}
