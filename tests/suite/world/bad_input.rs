//! What a game's bugs hand to world-space UI.

use proscenium::{
    Camera, Marker, Popup, PopupClass, Rect, Tween, WorldEvent, WorldFrame, WorldId, WorldSelection,
    glam::{Mat4, Vec3},
    prelude::*,
};

use crate::{common::*, stage::*};

/// A selection, a popup and a waypoint on one entity.
fn busy() -> Stage {
    let mut stage = Stage::new();
    let orc = stage.put(1, 300.0, 300.0);
    stage.game.open(Layer::MENU, WorldSelection::entities([orc]));
    stage.game.ui.show_popup(ONE, Popup::new(&PopupClass::text("Damage"), orc).text("12"));
    stage.game.ui.add_marker(ONE, Marker::new(orc, "Orc").clamp_to_edge(8.0));
    stage.frame();
    assert_eq!(stage.game.labels(), ["Orc", "12"]);
    stage
}

#[test]
fn a_bad_camera_position_or_viewport_hides_everything_and_loses_nothing() {
    fn with_matrix(stage: &mut Stage, matrix: Mat4) {
        stage.cameras[0].1 = Camera::new(matrix, Vec3::ZERO, Vec3::Y);
    }
    let faults: [fn(&mut Stage); 10] = [
        |stage| with_matrix(stage, Mat4::ZERO),
        |stage| with_matrix(stage, Mat4::NAN),
        |stage| with_matrix(stage, Mat4::from_scale(Vec3::new(0.0, 1.0, 1.0))),
        |stage| {
            with_matrix(
                stage,
                view_projection(Vec3::ZERO, Vec3::NEG_Z, 1.0) * Mat4::from_scale(Vec3::new(1.0, 0.0, 1.0)),
            )
        },
        |stage| stage.cameras[0].1 = Camera::new(Mat4::IDENTITY, Vec3::NAN, Vec3::NAN),
        |stage| stage.cameras.clear(),
        |stage| _ = stage.things.entities.insert(1, Vec3::NAN),
        |stage| _ = stage.things.entities.insert(1, Vec3::NEG_INFINITY),
        |stage| _ = stage.things.entities.insert(1, Vec3::new(0.0, f32::NAN, -10.0)),
        |stage| _ = stage.game.ui.player(ONE).set_viewport(Rect::new(0.0, 0.0, 1e-6, 1.0)),
    ];
    for (index, fault) in faults.into_iter().enumerate() {
        let mut stage = busy();
        fault(&mut stage);
        stage.step(f32::NAN);
        assert!(stage.game.labels().is_empty() && stage.cursor().is_none(), "fault {index}");

        stage.cameras = Stage::new().cameras;
        stage.put(1, 300.0, 300.0);
        stage.game.ui.player(ONE).set_viewport(None);
        stage.step(-1.0);
        assert_eq!(stage.game.labels(), ["Orc", "12"], "fault {index}");
        assert_near(stage.cursor().unwrap(), (300.0, 300.0));
    }
}

#[test]
fn without_a_source_what_follows_an_entity_only_hides() {
    let mut stage = busy();
    stage.game.ui.update_world(WorldFrame::new(0.0).camera(ONE, stage.cameras[0].1));
    assert!(stage.game.labels().is_empty());
    stage.frame();
    assert_eq!(stage.game.labels(), ["Orc", "12"]);
}

#[test]
fn an_entity_may_vanish_between_two_questions() {
    for answers in 0..3 {
        let (mut stage, left) = (busy(), std::cell::Cell::new(answers));
        let source = |_| (left.replace(left.get() - 1) > 0).then_some(Vec3::NEG_Z);
        stage.game.ui.update_world(WorldFrame::new(0.0).camera(ONE, stage.cameras[0].1).source(&source));
        stage.things.entities.clear();
        stage.frame();
        assert!(stage.game.labels().is_empty() && stage.cursor().is_none());
        assert_eq!(stage.game.drain::<WorldEvent>(), [WorldEvent::Selected(WorldId(1)), WorldEvent::Cleared]);
    }
}

#[test]
fn any_numbers_give_finite_places() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-30, 0.5, 3.0, 1e20];
    let mut random = fastrand::Rng::with_seed(9);
    let mut number = || odd[random.usize(..odd.len())];
    let (mut stage, mut shown) = (Stage::new(), 0);
    for _ in 0..2000 {
        let point = Vec3::new(number(), number(), -number());
        let class = PopupClass::new("Odd", || block("", 9.0, 9.0)).lifetime(number()).rise_speed(number());
        let class = class.fade_in(number()).fade_out(number()).pop_scale(number()).pop_time(number());
        let class = class.max_distance(number()).stack_height(number()).max_active(number() as usize);
        let marker =
            Marker::new(point, block("", 9.0, 9.0)).scale_with_distance(number(), number()..=number());
        let marker = stage
            .game
            .ui
            .add_marker(ONE, marker.fade_with_distance(number()..number()).clamp_to_edge(number()));
        let popup = stage.game.ui.show_popup(ONE, Popup::new(&class, point));
        (0..2).for_each(|_| stage.step(number()));
        for foot in [stage.foot(marker), stage.foot(popup)].into_iter().flatten() {
            assert!(foot.is_finite(), "{class:?} at {point}");
            shown += 1;
        }
        stage.game.ui.remove_marker(marker);
    }
    assert!(shown > 200, "{shown}");
}

#[test]
fn a_hundred_thousand_popups_in_one_frame_keep_to_the_classs_memory() {
    let mut stage = Stage::new();
    let class = PopupClass::new("Damage", || row().children((text(""), prompt(Action::CONFIRM))));
    let memory = allocation_counter::measure(|| {
        for number in 0..100_000 {
            let popup =
                stage.game.ui.show_popup(ONE, Popup::new(&class, WorldId(number)).text(number.to_string()));
            stage.game.ui.edit(popup).unwrap().animate(Tween::new("scale", 2.0, 1.0)).unwrap();
        }
    });
    assert!(memory.bytes_max < 100_000, "{memory:?}");
    stage.things.entities.extend((99_990..100_000).map(|id| (id, Vec3::NEG_Z)));
    stage.frame();
    let numbers: Vec<u32> = stage.game.labels().iter().filter_map(|label| label.parse().ok()).collect();
    assert_eq!(numbers, [99_996, 99_997, 99_998, 99_999]);
}

#[test]
fn a_tree_that_the_game_removes_or_moves_is_let_go() {
    let mut stage = busy();
    let hud = stage.game.open(Layer::GAME, column().name("Hud"));
    let column = stage.game.ui.find::<Panel>(hud, "Hud").unwrap();
    stage.game.edit("Orc").remove().unwrap();
    stage.game.edit("12").move_to(column, 0).unwrap();
    stage.step(9.0);
    assert_eq!(stage.game.labels(), ["12"]);
    assert_near(stage.game.rect("12").center(), (400.0, 300.0));
}

#[test]
fn a_tree_that_is_too_deep_says_so_and_one_at_the_limit_shows() {
    for (levels, words) in [(127, "Leaf"), (128, "more than 128 levels")] {
        let nested = move || (0..levels).fold(text("Leaf").erase(), |inner, _| column().child(inner).erase());
        let (mut stage, class) = (Stage::new(), PopupClass::new("Deep", nested).max_active(1));
        stage.game.ui.add_marker(ONE, Marker::new(Vec3::NEG_Z, nested()));
        (0..2).for_each(|_| _ = stage.game.ui.show_popup(ONE, Popup::new(&class, Vec3::NEG_Z)));
        stage.frame();
        assert_eq!(stage.game.labels().iter().filter(|label| label.contains(words)).count(), 2);
    }
}

#[test]
fn a_player_who_has_left_is_shown_nothing_and_stays_away() {
    let mut stage = Stage::new();
    let popup = stage.game.ui.show_popup(TWO, Popup::new(&PopupClass::text("Damage"), Vec3::NEG_Z));
    let marker = stage.game.ui.add_marker(TWO, Marker::new(Vec3::NEG_Z, "Orc"));
    assert!(!stage.is_there(popup) && !stage.is_there(marker) && stage.game.ui.players().len() == 1);
}
