//! State transitions, springs and timelines.

use std::time::Duration;

use proscenium::{Ease, Keyframes, Looping, Spring, Timeline, Tween, prelude::*, testing::Harness};

use crate::common::*;

fn x(game: &Harness, name: &str) -> f32 {
    game.widget(name).style().translation.x
}

/// The place after each frame.
fn track(game: &mut Harness, name: &str, frames: usize) -> Vec<f32> {
    (0..frames).map(|_| (game.frame(), x(game, name)).1).collect()
}

fn largest_step(places: &[f32]) -> f32 {
    places.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

fn nudged() -> Harness {
    let nudge = |name| {
        item(name)
            .state_transition(0.5)
            .state_ease(Ease::Linear)
            .when(State::FOCUSED, Style::new().translation((60.0, 0.0)))
    };
    showing(column().children((nudge("A"), nudge("B"))))
}

#[test]
fn a_state_transition_turns_back_from_where_it_is() {
    let mut game = nudged();
    assert!(x(&game, "A") == 60.0 && !game.ui.needs_frame(), "a screen starts at rest");
    game.press(DOWN);
    let mut places = track(&mut game, "B", 15);
    assert!(
        (places[14] - 30.0).abs() < 0.01 && (game.ui.counts().layouts, game.ui.counts().shapings) == (0, 0)
    );
    game.press(UP);
    places.extend(track(&mut game, "B", 31));
    assert!(largest_step(&places) < 2.01 && places.last() == Some(&0.0) && !game.ui.needs_frame());
}

#[test]
fn a_spring_overshoots_by_its_bounce_and_rests_alike_at_any_frame_rate() {
    for (bounce, overshoots) in [(0.0, false), (0.5, true)] {
        let at_a_tenth = [30.0, 240.0].map(|rate| {
            let mut game = showing(text("A"));
            game.edit("A")
                .animate(Tween::spring("translation", Vec2::X * 100.0, Spring::new(0.5, bounce)))
                .unwrap();
            let places: Vec<_> = (0..3 * rate as usize)
                .map(|_| (game.ui.update(Frame::new(1.0 / rate)), x(&game, "A")).1)
                .collect();
            assert_eq!(
                (places.iter().any(|&it| it > 100.1), places.last(), game.ui.needs_frame()),
                (overshoots, Some(&100.0), false)
            );
            places[rate as usize / 10 - 1]
        });
        assert!((at_a_tenth[0] - at_a_tenth[1]).abs() < 0.01);
    }
}

#[test]
fn a_spring_that_interrupts_keeps_the_speed() {
    let mut game = showing(text("A"));
    game.edit("A").animate(Tween::new("translation", Vec2::X * 600.0, 1.0).ease(Ease::Linear)).unwrap();
    game.wait(0.25);
    game.edit("A").animate(Tween::spring("translation", Vec2::ZERO, Spring::new(2.0, 0.0))).unwrap();
    let step = track(&mut game, "A", 1)[0] - 150.0;
    assert!((9.0..10.0).contains(&step), "it was going 10 a frame, and went {step}");
}

fn there_and_on() -> Timeline {
    let keys = Keyframes::of("B", "translation")
        .key(1.0, Vec2::X * 100.0)
        .eased_key(0.0, Vec2::ZERO, Ease::InQuad)
        .key(2.0, Vec2::X * 300.0);
    Timeline::new().track(keys).cue(0.0, Clicked("start".into())).cue(1.5, Clicked("late".into()))
}

fn stage() -> Harness {
    showing(column().child(column().name("A").child(text("B").name("B"))))
}

#[test]
fn a_timeline_eases_out_of_each_key_and_sends_its_cues() {
    let cases = [
        (Looping::Once, [25.0, 200.0, 300.0, 300.0, 300.0], "start late"),
        (Looping::Loop, [25.0, 200.0, 25.0, 200.0, 25.0], "start late start late start"),
        (Looping::PingPong, [25.0, 200.0, 200.0, 25.0, 25.0], "start late late start"),
    ];
    for (looping, due, cues) in cases {
        let mut game = stage();
        game.edit("A").play(&there_and_on().looping(looping)).unwrap();
        let places = [0.5, 1.0, 1.0, 1.0, 1.0].map(|seconds| (game.wait(seconds), x(&game, "B").round()).1);
        assert_eq!(
            (places, game.clicks().join(" "), game.ui.needs_frame()),
            (due, cues.into(), looping != Looping::Once)
        );
        assert_eq!((game.ui.counts().layouts, game.ui.counts().shapings), (0, 0));
    }
}

#[test]
fn a_loop_survives_a_jump_of_an_hour_and_sleeps_while_hidden_or_stopped() {
    let (mut game, timeline) = (stage(), there_and_on().looping(Looping::Loop));
    game.edit("A").play(&timeline).unwrap();
    game.ui.update(Frame::new(3600.5));
    assert_eq!((game.clicks().len(), x(&game, "B")), (2, 25.0));
    game.edit("A").set_shown(false);
    game.frame();
    assert!(!game.ui.needs_frame());
    game.edit("A").set_shown(true).stop(&timeline);
    game.wait(3.0);
    assert!(!game.ui.needs_frame() && game.clicks().is_empty());
}

#[test]
fn a_timeline_that_interrupts_makes_no_jump() {
    let mut game = stage();
    game.edit("A").play(&there_and_on()).unwrap();
    let mut places = track(&mut game, "B", 60);
    game.edit("A").play(&there_and_on()).unwrap();
    places.extend(track(&mut game, "B", 30));
    assert!(largest_step(&places) < 20.0 && (places[89] - 25.0).abs() < 0.01, "{places:?}");
}

#[test]
fn a_timeline_that_does_not_fit_changes_nothing() {
    let mut game = stage();
    for (bad, cause) in [
        (Keyframes::of("Z", "scale"), "\"Z\""),
        (Keyframes::new("zoom"), "\"zoom\""),
        (Keyframes::new("color"), "a colour"),
    ] {
        let error = game.edit("A").play(&Timeline::fade_in(1.0).track(bad.key(0.0, 1.0))).err().unwrap();
        game.frame();
        assert!(error.to_string().contains(cause) && game.widget("A").style().opacity == 1.0, "{error}");
    }
}

#[test]
fn children_enter_one_after_the_other() {
    let mut game = showing(menu(&["A", "B", "C"]).stagger(&Timeline::slide_in((40.0, 0.0), 0.2), 0.5));
    let opacities = |game: &Harness| ["A", "B", "C"].map(|name| game.widget(name).style().opacity);
    assert_eq!(opacities(&game), [0.0; 3]);
    game.wait(0.3);
    assert_eq!(opacities(&game), [1.0, 0.0, 0.0]);
    assert_eq!(
        game.ui.next_frame_in().map(|wait| wait.abs_diff(Duration::from_millis(200)).as_millis()),
        Some(0)
    );
    game.wait(1.0);
    assert_eq!((opacities(&game), x(&game, "C"), game.ui.needs_frame()), ([1.0; 3], 0.0, false));
}

#[test]
fn reduced_motion_holds_things_still_and_keeps_fades_and_messages() {
    let mut game = nudged();
    game.ui.set_reduced_motion(true);
    game.press(DOWN);
    assert_eq!(x(&game, "B"), 60.0);
    game.edit("A").play(&Timeline::slide_in((40.0, 0.0), 1.0).cue(1.0, Clicked("end".into()))).unwrap();
    assert_eq!(x(&game, "A"), 0.0);
    assert_eq!(
        (track(&mut game, "A", 30), game.widget("A").style().opacity < 0.9, game.clicks().len()),
        (vec![0.0; 30], true, 0)
    );
    game.wait(0.5);
    assert_eq!(game.clicks(), ["end"]);

    game.open(Layer::MODAL, Screen::new(item("C")).transition(Transition::zoom(1.0)));
    game.wait(0.2);
    assert_eq!(game.rect("C").width(), 120.0);
}

#[test]
fn no_way_of_interrupting_or_starting_makes_a_jump() {
    let nudged = item("B").state_transition(1.0).when(State::FOCUSED, Style::new().translation((100.0, 0.0)));
    let mut game = showing(column().width(400.0).children((
        nudged,
        item("A"),
        block("Bar", 0.0, 9.0).width(percent(100.0)),
    )));
    game.wait(0.1);
    game.press(DOWN);
    game.wait(0.25);
    let before = game.rect("B").min.x;
    let far =
        Timeline::new().track(Keyframes::new("translation").key(0.0, Vec2::X * -100.0).key(5.0, Vec2::ZERO));
    game.edit("B").play(&far).unwrap();
    game.edit("Bar").animate(Tween::new("width", 0.0, 1.0).ease(Ease::Linear)).unwrap();
    game.edit("Bar").animate(Tween::new("color", Color::WHITE, 100.0)).unwrap();
    game.frame();
    assert!(before > 20.0 && (game.rect("B").min.x - before).abs() < 10.0);
    game.edit("Bar").animate(Tween::spring("color", Color::TRANSPARENT, Spring::new(0.4, 0.0))).unwrap();
    game.wait(0.5 - 1.0 / 60.0);
    assert!((game.rect("Bar").width() - 200.0).abs() < 1.0 && game.widget("Bar").style().color.a < 0.02);
}

#[test]
fn a_loop_that_is_replaced_or_held_still_lets_the_host_sleep() {
    let pulse = |property| {
        Timeline::new().track(Keyframes::new(property).key(0.0, 1.0).key(0.5, 0.5)).looping(Looping::Loop)
    };
    let mut game = showing(
        block("Dot", 9.0, 9.0)
            .play(&pulse("opacity").cue(0.25, Clicked("Beat".into())))
            .play(&pulse("scale")),
    );
    game.edit("Dot").animate(Tween::new("opacity", 1.0, 0.1)).unwrap();
    game.ui.set_reduced_motion(true);
    game.wait(1.0);
    assert_eq!((game.clicks().len(), game.ui.next_frame_in()), (0, None));
}
