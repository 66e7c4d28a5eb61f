//! Idle frames, changes of properties, and opening screens.

use proscenium::{FrameCounts, Path, ScreenClass, prelude::*, testing::Harness};

use super::{cells, cost};
use crate::common::*;

#[test]
fn an_idle_frame_does_nothing_and_a_thousand_buttons_take_few_draws() {
    let mut game = cells(1000);
    game.render();
    assert_eq!(allocation_counter::measure(|| game.frame()).count_total, 0);
    assert_eq!(game.ui.counts(), FrameCounts::default());
    assert!(!game.ui.needs_frame());
    game.render();
    let stats = game.render_stats();
    assert_eq!(stats.uploads, 0);
    assert!(stats.draws <= 24 && stats.still_glyphs > 2800, "{stats:?}");
}

#[test]
fn an_idle_frame_does_nothing_with_four_players_and_five_screens() {
    let mut game = cells(1000);
    for player in (0..4).map(PlayerId) {
        let screen = Screen::new(menu(&["A", "B"])).action_bar().cursor(true);
        game.ui.player(player).open(Layer::MODAL, screen);
    }
    game.wait(0.2);
    game.render();
    assert_eq!(allocation_counter::measure(|| game.frame()).count_total, 0);
    game.render();
    assert_eq!((game.ui.counts(), game.render_stats().uploads), (FrameCounts::default(), 0));
    assert!(!game.ui.needs_frame());
}

#[test]
fn one_label_costs_the_same_among_ten_times_as_many() {
    let [few, many] = [1000, 10_000].map(|count| {
        let mut game = cells(count);
        game.render();
        let counts = cost(&mut game, |game| game.set_text("#500", "9999"));
        game.render();
        assert!(game.render_stats().uploaded_bytes < 8000, "{:?}", game.render_stats());
        counts
    });
    assert_eq!(few, many);
    assert!(few.shapings == 1 && few.layouts < 8 && few.paints == 1 && few.composes <= 2, "{few:?}");
}

#[test]
fn a_widget_takes_under_two_kilobytes() {
    let mut game = None;
    let memory = allocation_counter::measure(|| game = Some(cells(10_000)));
    assert!(memory.bytes_current / 20_000 <= 2048, "{} bytes", memory.bytes_current / 20_000);
}

#[test]
fn setting_what_is_already_there_costs_nothing() {
    let mut game = cells(40);
    let counts = cost(&mut game, |game| {
        game.set_text("#3", "3");
        game.edit("Grid").set_height(1075.0).set_scroll_offset((0.0, 0.0));
    });
    assert_eq!(counts, FrameCounts::default());
}

#[test]
fn moving_fading_and_scrolling_never_reach_layout_or_the_shaper() {
    let mut game = cells(2000);
    let changes: [fn(&mut proscenium::Edit); 4] = [
        |it| _ = it.set_scroll_offset((0.0, 300.0)),
        |it| _ = it.set_translation((5.0, 5.0)),
        |it| _ = it.set_opacity(0.5),
        |it| _ = it.set_rotation(3.0).set_scale(0.9),
    ];
    for change in changes {
        let counts = cost(&mut game, |game| change(&mut game.edit("Grid")));
        assert!(
            counts.layouts + counts.shapings == 0 && counts.paints <= 1 && counts.composes > 0,
            "{counts:?}"
        );
    }
}

#[test]
fn moving_a_widget_allocates_nothing() {
    let mut game = cells(40);
    let label = game.widget("#3").id();
    let mut step = |x| {
        game.ui.edit(label).unwrap().set_translation((x, 0.0)).set_opacity(1.0 / x);
        game.frame();
    };
    (1..400).for_each(|x| step(x as f32));
    assert_eq!(allocation_counter::measure(|| step(2.0)).count_total, 0);
}

#[test]
fn moving_focus_only_repaints_two_buttons() {
    let counts = cost(&mut cells(1000), |game| _ = game.press(RIGHT));
    // Both at the press, and both with their labels in the first frame of their transitions.
    assert_eq!((counts.layouts, counts.shapings, counts.paints), (0, 0, 6));
}

#[test]
fn a_change_on_one_screen_costs_the_others_nothing() {
    let mut game = cells(1000);
    game.open(Layer::GAME, stack().child(column().anchor(Anchor::TOP).child(text("0").name("Score"))));
    let counts = cost(&mut game, |game| game.set_text("Score", "100"));
    assert!(counts.layouts < 16 && counts.composes < 5, "{counts:?}");
}

#[test]
fn renumbering_every_label_lays_each_out_alone_and_uploads_in_few_writes() {
    let mut game = cells(1000);
    let screen = game.ui.get(game.ui.visible_screens().next().unwrap()).unwrap();
    let labels: Vec<_> = screen.subtree().filter_map(|it| Some(it.downcast::<Text>()?.handle())).collect();
    let mut allocations = 0;
    for round in [1000, 2000, 3000, 1000] {
        let words: Vec<_> = (round..round + 1000).map(|it| it.to_string()).collect();
        let renumber = || {
            labels
                .iter()
                .zip(&words)
                .for_each(|(&label, words)| _ = game.ui.edit(label).unwrap().set_text(words.as_str()));
            game.frame();
        };
        allocations = allocation_counter::measure(renumber).count_total;
        game.render();
    }
    let (counts, stats) = (game.ui.counts(), game.render_stats());
    assert!(counts.shapings == 1000 && counts.layouts <= 2000 && counts.restyles == 0, "{counts:?}");
    // One write is for the quads. The placements take one for their texture's whole rows, and one for the last.
    assert!(
        allocations <= 4100 && stats.uploads <= 3 && stats.draws <= 4 && stats.rasterized == 0,
        "{allocations} {stats:?}"
    );
}

#[test]
fn a_screen_that_was_warmed_up_opens_with_nothing_to_shape_or_rasterise() {
    let diary = crate::diary::Diary::default();
    let screen = {
        let diary = diary.clone();
        move || {
            diary
                .screen("Resume")
                .beside(checkbox("Hints", true).anchor(Anchor::TOP))
                .transition(Transition::slide(Direction::Up, 0.2))
        }
    };
    let [cold, warm] = [false, true].map(|warms_up| {
        let (mut game, class) = (Harness::new(400, 300), ScreenClass::new("Pause", screen.clone()).pooled());
        if warms_up {
            game.ui.player(ONE).warm_up(&class);
        }
        game.frame();
        assert_eq!(difference(&game.render(), &Harness::new(400, 300).render()), 0);
        assert_eq!((diary.take(), game.ui.inspect().widgets), (String::new(), 0));
        game.open(Layer::MENU, &class);
        let one_frame = |_| {
            game.frame();
            game.render();
            game.ui.counts().shapings + game.render_stats().rasterized
        };
        let work = (0..20).map(one_frame).sum::<u32>();
        assert_eq!(diary.take(), "Resume opened, Resume activated");
        (work, game.render())
    });
    assert!(cold.0 > 10 && warm.0 == 0 && difference(&cold.1, &warm.1) == 0, "{} {}", cold.0, warm.0);
}

#[test]
fn a_path_that_is_built_again_is_not_rasterised_again() {
    let mut game = Harness::new(200, 200);
    let rasterized = [10.0, 10.0, 11.0].map(|tip| {
        let arrow = Path::polygon([(0.0, 0.0), (20.0, tip), (0.0, 20.0)]);
        let screen = game.open(Layer::GAME, column().child(path(arrow)));
        game.render();
        game.ui.close(screen);
        game.render_stats().rasterized
    });
    assert_eq!(rasterized, [1, 0, 1]);
}
