use proscenium::{
    Chord, CursorMode, FrameCounts, Inspector, Modifiers, Pass, Recovery, Rect, ScreenClass, ScreenOwner,
    ScreenState, Value, prelude::*, testing::Harness,
};

use crate::common::*;

#[test]
fn an_inspection_has_each_player_and_screen() {
    let mut game = Harness::new(800, 600);
    game.open(Layer::MENU, menu(&["A", "B", "C"]).name("Pause"));
    game.ui.player(ONE).add_to_viewport(3, Screen::new(text("Chat")).layer(Layer::GAME));
    let dialog = game.open(Layer::MODAL, &ScreenClass::new("Question", || menu(&["Yes", "No"])));
    game.edit("Yes").remove().unwrap();
    let _token = game.ui.player(ONE).suspend_input("saving");
    game.frame();
    game.render();

    let inspection = game.ui.inspect();
    let player = &inspection.players[0];
    assert_eq!((player.active, player.recovery), (Some(dialog), Some(Recovery::Nearest)));
    assert_eq!((player.gameplay_allowed, player.mouse), (false, Some(CursorMode::Shown)));
    assert_eq!(player.suspensions, ["saving"]);
    let screens =
        inspection.screens.iter().map(|it| (it.name.as_str(), it.state, it.owner, it.selections.clone()));
    let expected = [
        ("Chat", ScreenState::Passive, ScreenOwner::Game { z_order: 3 }, vec![]),
        ("Pause", ScreenState::Suspended, ScreenOwner::Subsystem, vec![(ONE, "A".into())]),
        ("Question", ScreenState::Active, ScreenOwner::Subsystem, vec![(ONE, "No".into())]),
    ];
    assert_eq!(screens.collect::<Vec<_>>(), expected);
    assert!(inspection.counts.layouts > 0 && inspection.counts.shapings == 6 && inspection.uploads > 0);
    assert_eq!(inspection.screens.iter().map(|it| it.draws).sum::<u32>(), game.render_stats().draws);
}

#[test]
fn widgets_are_reported_with_their_rectangles_and_properties() {
    let game = showing(column().name("Root").child(text("Hi").size(50.0, 20.0).opacity(0.5)));
    let reports: Vec<_> = game.ui.inspect_widgets(game.widget("Root").id()).collect();
    let [root, label] = reports.as_slice() else { panic!("{reports:?}") };
    assert_eq!((root.name.as_deref(), label.depth, label.type_name), (Some("Root"), 1, "Text"));
    assert_eq!(label.rect, Rect::new(0.0, 0.0, 50.0, 20.0));
    for property in [("text", Value::from(Phrase::from("Hi"))), ("opacity", 0.5.into())] {
        assert!(label.properties.contains(&property), "{:?}", label.properties);
    }
}

fn run(game: &mut Harness, inspector: &mut Inspector) -> String {
    game.frame();
    inspector.update(&mut game.ui);
    game.labels().join("|")
}

#[test]
fn f12_opens_the_overlay_which_takes_no_other_input_and_outlasts_a_level() {
    let (mut game, mut inspector) = (showing(menu(&["A", "B"])), Inspector::new());
    assert_eq!(run(&mut game, &mut inspector), "A|B");
    game.press(Key::F12);
    assert!(run(&mut game, &mut inspector).contains("on A"));
    game.press(DOWN);
    assert!(run(&mut game, &mut inspector).contains("WIDGET 4 OF 5"));
    game.press(Chord::new(Modifiers::ALT, UP));
    assert!(run(&mut game, &mut inspector).contains("WIDGET 3 OF 5") && game.focused() == Some("B"));

    game.ui.end_level();
    assert!(run(&mut game, &mut inspector).contains("gameplay allowed"));
    assert!(!game.click_at((700.0, 300.0)).consumed);
    game.press(Key::F12);
    assert_eq!(run(&mut game, &mut inspector), "");
}

#[test]
fn the_overlay_does_not_count_its_own_work_and_comes_to_rest() {
    let (mut game, mut inspector) = (showing(menu(&["A", "B"])), Inspector::new().times(false));
    inspector.set_open(true);
    let shown: Vec<_> = (0..8).map(|_| (run(&mut game, &mut inspector), game.render()).0).collect();
    assert!(shown[3..].iter().all(|lines| lines.contains("|0 uploads · 2 draws|")), "{shown:#?}");
    assert_eq!((game.ui.counts(), game.render_stats().uploads), (FrameCounts::default(), 0));
}

#[test]
fn each_pass_says_what_made_it_run_and_is_timed_on_request() {
    let mut game = showing(column().child(button(text("0").name("Score")).name("Box").size(90.0, 40.0)));
    game.wait(0.5);
    assert_eq!(game.ui.inspect().passes, []);
    for is_timed in [false, true] {
        game.ui.set_timing(is_timed);
        game.set_text("Score", &is_timed.to_string());
        game.frame();
        let passes = game.ui.inspect().passes.into_iter();
        let passes: Vec<_> = passes
            .map(|it| (it.pass, it.cause.and_then(|it| game.ui.get(it)?.name()), it.time.is_some()))
            .collect();
        let expected = [(Pass::Layout, "Box"), (Pass::Paint, "Score"), (Pass::Compose, "Score")];
        assert_eq!(passes, expected.map(|(pass, cause)| (pass, Some(cause), is_timed)));
    }
}
