//! What world-space UI costs.

use std::cell::Cell;

use proscenium::{
    FrameCounts, Marker, Popup, PopupClass, WorldFrame, WorldId, WorldSelection, glam::Vec3, prelude::*,
};

use crate::{common::*, stage::*};

#[test]
fn moving_fading_and_scaling_cause_no_layout_shaping_or_allocation() {
    let mut stage = Stage::new();
    let class =
        PopupClass::text("Damage").max_active(200).lifetime(9.0).fade_out(9.0).pop_scale(2.0).pop_time(9.0);
    let ids: Vec<_> = (0..200).map(|id| stage.put(id, 200.0 + 2.0 * id as f32, 300.0)).collect();
    for &id in &ids {
        stage.game.ui.show_popup(ONE, Popup::new(&class, id).text(id.to_string()));
        stage
            .game
            .ui
            .add_marker(ONE, Marker::new(id, "Orc").scale_with_distance(9.0, 0.1..=9.0).clamp_to_edge(8.0));
    }
    stage.game.open(Layer::MENU, WorldSelection::entities(ids));
    let mut step = |number: i32| {
        stage.cameras[0].1 = camera(Vec3::X * (number as f32 * 0.3).sin(), Vec3::NEG_Z);
        stage.frame();
        stage.game.ui.counts()
    };
    (0..30).for_each(|number| _ = step(number));
    let memory = allocation_counter::measure(|| {
        for counts in (30..60).map(&mut step) {
            assert!(
                counts.layouts + counts.shapings + counts.paints + counts.restyles == 0
                    && counts.composes >= 400
            );
        }
    });
    assert_eq!(memory.count_total, 0);
}

#[test]
fn with_no_popups_and_a_still_world_nothing_is_done() {
    let mut stage = Stage::new();
    stage.game.ui.show_popup(ONE, Popup::new(&PopupClass::text("Damage"), Vec3::NEG_Z).text("12"));
    stage.game.ui.add_marker(ONE, Marker::new(Vec3::Z, "Camp").clamp_to_edge(8.0));
    stage.game.open(Layer::MENU, WorldSelection::locations([(WorldId(0), Vec3::NEG_Z)]));
    (0..4).for_each(|_| stage.step(2.0));
    assert_eq!(allocation_counter::measure(|| stage.frame()).count_total, 0);
    assert!(stage.game.ui.counts() == FrameCounts::default() && !stage.game.ui.needs_frame());
}

#[test]
fn a_new_popup_costs_the_same_among_many() {
    let [few, many] = [1, 500].map(|count| {
        let (mut stage, class) = (Stage::new(), PopupClass::text("Damage").max_active(count));
        for (words, times) in [("Old", count), ("New", 1)] {
            (0..times)
                .for_each(|_| _ = stage.game.ui.show_popup(ONE, Popup::new(&class, Vec3::NEG_Z).text(words)));
            stage.frame();
        }
        let counts = stage.game.ui.counts();
        (counts.layouts, counts.shapings, counts.paints, counts.restyles)
    });
    assert!(few == many && few.1 == 1, "{few:?} {many:?}");
}

#[test]
fn ten_thousand_candidates_are_each_asked_about_once_a_frame_and_never_by_input() {
    let (mut stage, asked) = (Stage::new(), Cell::new(0));
    let source = |WorldId(id)| {
        asked.set(asked.get() + 1);
        Some(behind_pixel(5.0 + 7.0 * (id % 100) as f32, 5.0 + 5.0 * (id / 100) as f32))
    };
    stage.game.open(Layer::MENU, WorldSelection::entities((0..10_000).map(WorldId)));
    stage.game.ui.update_world(WorldFrame::new(0.0).camera(ONE, stage.cameras[0].1).source(&source));
    [RIGHT, DOWN].repeat(50).into_iter().for_each(|key| _ = stage.game.press(key));
    assert_eq!((asked.get(), &*stage.game.ui.inspect().screens[0].selections[0].1), (10_000, "5050"));
}

#[test]
fn only_what_would_show_casts_a_ray() {
    let (mut stage, wide) = (Stage::new(), || block("", 100.0, 10.0));
    for x in [400.0, 840.0, 860.0, 5000.0] {
        stage.game.ui.add_marker(ONE, Marker::new(behind_pixel(x, 300.0), wide()).hide_when_blocked(true));
        stage.game.ui.show_popup(ONE, Popup::new(&PopupClass::new("Wide", wide), behind_pixel(x, 300.0)));
    }
    (0..2).for_each(|_| stage.frame());
    assert_eq!(stage.things.sights.take().len(), 4);
}
