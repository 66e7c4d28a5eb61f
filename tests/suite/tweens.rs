use proscenium::{Ease, Error, Tween, Value, prelude::*, testing::Harness};

use crate::common::*;

fn linear(property: &str, to: impl Into<Value>) -> Tween {
    Tween::new(property, to, 1.0).ease(Ease::Linear)
}

fn bar() -> Harness {
    showing(column().child(block("Bar", 100.0, 10.0)))
}

#[test]
fn a_tween_waits_runs_and_reports_its_end_once() {
    let mut game = bar();
    game.edit("Bar").animate(linear("width", 200.0).delay(0.5).on_finish(Clicked("Done".into()))).unwrap();
    let widths = [(); 4].map(|()| {
        game.wait(0.5);
        (game.rect("Bar").width().round(), game.clicks().len(), game.ui.needs_frame())
    });
    assert_eq!(widths, [(100.0, 0, true), (150.0, 0, true), (200.0, 1, false), (200.0, 0, false)]);
}

#[test]
fn a_new_tween_goes_on_from_where_the_old_one_was_and_a_stopped_one_stays() {
    let mut game = bar();
    game.edit("Bar").animate(linear("width", 200.0).on_finish(Clicked("Old".into()))).unwrap();
    game.wait(0.5);
    game.edit("Bar").animate(linear("width", 50.0)).unwrap();
    game.wait(0.5);
    game.edit("Bar").stop_animating("width");
    game.wait(1.0);
    assert_eq!((game.rect("Bar").width().round(), game.clicks()), (100.0, vec![]));
}

#[test]
fn a_value_with_nothing_in_between_changes_at_the_end() {
    let mut game = showing(text("Old").name("Label"));
    game.edit("Label").animate(linear("text", "New")).unwrap();
    game.wait(0.9);
    assert_eq!(game.labels(), ["Old"]);
    game.wait(0.1);
    assert_eq!(game.labels(), ["New"]);
}

#[test]
fn a_tween_that_does_not_fit_is_refused_and_one_ends_with_its_widget() {
    let mut game = bar();
    assert!(matches!(game.edit("Bar").animate(linear("widht", 1.0)), Err(Error::UnknownProperty { .. })));
    assert!(matches!(game.edit("Bar").animate(linear("opacity", "half")), Err(Error::WrongValue { .. })));
    game.edit("Bar").animate(linear("opacity", 0.0).on_finish(Clicked("Done".into()))).unwrap();
    game.edit("Bar").remove().unwrap();
    game.frame();
    assert!(!game.ui.needs_frame() && game.clicks().is_empty());
}

#[test]
fn tweening_a_transform_causes_no_layout_or_shaping() {
    let mut game = showing(item("A"));
    game.edit("A").animate(linear("scale", 2.0)).unwrap().animate(linear("opacity", 0.2)).unwrap();
    game.wait(0.5);
    assert_eq!((game.ui.counts().layouts, game.ui.counts().shapings), (0, 0));
    assert_eq!(game.rect("A").width().round(), 180.0);
}

#[test]
fn a_stagger_waits_for_a_loops_data_and_for_a_lists_rows() {
    for (kind, repetition) in [("Column", "for"), ("List", "each")] {
        let file = format!(
            "props {{ Data Names }}  timeline In {{ Opacity: 0 = 0, 1 = 1 }}
            {kind} {{ + Animation {{ Timeline = In  Stagger = 0.2 }}  {repetition} name in Names {{ Text {{ Text <- name }} }} }}"
        );
        let class = proscenium::markup::Library::new(proscenium::Assets::embedded([("a.dui", file)]))
            .load("a.dui")
            .unwrap();
        let mut game = Harness::new(400, 300);
        let screen = game.open(Layer::GAME, &class);
        game.ui.edit(screen).unwrap().set_data("Names", Data::of(&["A", "B"]).unwrap()).unwrap();
        game.settle();
        game.wait(0.5);
        assert_eq!(
            ["A", "B"].map(|name| (game.widget(name).style().opacity * 10.0).round()),
            [5.0, 3.0],
            "{kind}"
        );
    }
}
