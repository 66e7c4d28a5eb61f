//! Entrances, exits, glides and eased values, from files.

use super::*;

const FEED: &str = r#"props { Data Items = [1, 2, 3]  Bool Shows = false }
timeline In { Opacity: 0 = 0, 1 = 1 }
timeline Out { Opacity: 0 = 1, 1 = 0 }
Column { Align = Start
    if Shows { Column Banner { Height = 10  EnterAnimation = In } }
    for n in Items key n { Button { Text <- n  Height = 50  OnClick -> Pick(n)  ExitAnimation = Out  LayoutTransition = 1 } }
}"#;

fn top(stage: &mut Stage, label: &str) -> f32 {
    stage.game.settle();
    stage.game.widget(label).rect().min.y
}

fn feed() -> Stage {
    let mut stage = stage(FEED);
    stage.game.finish_animations();
    stage
}

#[test]
fn a_widget_that_leaves_is_gone_at_once_and_its_siblings_glide_without_layout() {
    let mut stage = feed();
    stage.set("Items", data!([2, 3]));
    assert_eq!(stage.labels(), "2 3");
    stage.game.click_at((10.0, 10.0));
    stage.game.press(Key::Enter);
    assert_eq!((stage.routes().as_str(), top(&mut stage, "2")), ("Pick[2]", 50.0));
    stage.game.wait(0.5);
    assert!((5.0..8.0).contains(&top(&mut stage, "2")) && stage.game.ui.counts().layouts == 0);
    stage.game.wait(0.6);
    assert_eq!((top(&mut stage, "2"), stage.game.ui.needs_frame()), (0.0, false));
}

#[test]
fn a_glide_that_is_interrupted_makes_no_jump_and_reduced_motion_ends_it() {
    let mut stage = feed();
    stage.set("Items", data!([3, 1, 2]));
    stage.game.wait(0.2);
    let before = top(&mut stage, "3");
    stage.game.ui.edit(stage.screen).unwrap().set_data("Items", data!([1, 2, 3])).unwrap();
    assert!(before > 10.0 && before < 90.0 && (top(&mut stage, "3") - before).abs() < 0.01);
    stage.game.ui.set_reduced_motion(true);
    stage.game.frame();
    assert_eq!(top(&mut stage, "3"), 100.0);
    stage.set("Items", data!([3]));
    assert_eq!((top(&mut stage, "3"), stage.game.ui.needs_frame()), (0.0, false));
}

#[test]
fn a_panel_that_only_moves_takes_its_content_along() {
    let mut stage = stage("Column { Width = 100  Height = 100  Button A { LayoutTransition = 1 } }");
    stage.game.finish_animations();
    stage.game.ui.resize(400, 300);
    assert_eq!(stage.rect("A")[..2], [150.0, 100.0]);
}

#[test]
fn an_entrance_plays_each_time_that_a_branch_shows() {
    let mut stage = feed();
    for _ in 0..2 {
        stage.set("Shows", true);
        stage.game.wait(0.5);
        assert!((stage.game.widget("Banner").style().opacity - 0.5).abs() < 0.05);
        stage.game.finish_animations();
        stage.set("Shows", false);
    }
}

#[test]
fn any_number_of_exits_leave_nothing_behind() {
    let mut stage = feed();
    stage.set("Items", Data::of(&Vec::from_iter(0..3000)).unwrap());
    stage.set("Items", data!([]));
    stage.game.ui.close(stage.screen);
    stage.game.finish_animations();
    assert!(!stage.game.ui.needs_frame());
    stage.game.assert_no_diagnostics();
}

#[test]
fn an_eased_value_starts_where_it_is_and_turns_without_a_jump() {
    let mut stage = stage(
        "props { Number Score = 100  Color Tint = #000  Text Who = \"A\" }
        Column { Text Words { Text <- round(eased(Score, 1))  Color <- eased(Tint, 1) }  Text { Text <- eased(Who, 1) } }",
    );
    stage.game.finish_animations();
    assert_eq!(stage.labels(), "100 A");
    stage
        .game
        .ui
        .edit(stage.screen)
        .unwrap()
        .set_data("Score", 900)
        .unwrap()
        .set_data("Tint", Color::WHITE)
        .unwrap()
        .set_data("Who", "B")
        .unwrap();
    stage.game.settle();
    assert_eq!(stage.labels(), "100 B");
    stage.game.ui.update(std::time::Duration::from_millis(500));
    assert_eq!(stage.labels(), "800 B");
    assert!((0.5..0.99).contains(&stage.game.widget("Words").style().color.r));
    stage.game.ui.edit(stage.screen).unwrap().set_data("Score", 0).unwrap();
    stage.game.settle();
    assert_eq!(stage.labels(), "800 B");
    stage.game.finish_animations();
    stage.game.frame();
    assert_eq!(
        (stage.labels().as_str(), stage.game.ui.needs_frame(), stage.game.ui.counts().bindings),
        ("0 B", false, 0)
    );

    stage.game.ui.set_reduced_motion(true);
    stage.set("Score", 7);
    assert_eq!(stage.labels(), "7 B");
}

#[test]
fn a_reused_row_neither_eases_nor_glides() {
    let mut stage = stage(
        "props { Data Items }  List Rows { Width = 100  Height = 100
            each n in Items key n { Text { Height = 20  Text <- eased(n, 1)  LayoutTransition = 1 } } }",
    );
    stage.set("Items", Data::of(&Vec::from_iter(0..1000)).unwrap());
    stage.game.finish_animations();
    stage.game.edit("Rows").set_scroll_offset((0.0, 120.0));
    stage.game.frame();
    stage.game.edit("Rows").set_scroll_offset((0.0, 260.0));
    stage.game.frame();
    assert!(stage.game.try_widget("14").is_some() && !stage.game.ui.needs_frame(), "{}", stage.labels());
}
