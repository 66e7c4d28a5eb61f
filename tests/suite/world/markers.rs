//! Nameplates, health bars and waypoints.

use proscenium::{Error, Marker, Rect, Tween, WorldAnchor, glam::Vec3, prelude::*};

use crate::{common::*, stage::*};

#[test]
fn a_marker_follows_its_entity_can_be_edited_and_goes_with_it() {
    let mut stage = Stage::new();
    let orc = stage.put(1, 100.0, 300.0);
    let plate = stage
        .game
        .ui
        .add_marker(ONE, Marker::new(WorldAnchor::entity(orc, Vec3::Y), text("Orc").name("Name")));
    stage.step(100.0);
    assert_near(stage.foot(plate).unwrap(), (100.0, 270.0));

    stage.put(1, 300.0, 200.0);
    stage.step(100.0);
    stage.game.set_text("Name", "Orc chieftain");
    stage.game.edit("Name").animate(Tween::new("font_size", 30.0, 0.01).on_finish(7_u8)).unwrap();
    stage.game.frame();
    assert_near(stage.foot(plate).unwrap(), (300.0, 170.0));
    assert_eq!(stage.game.drain::<u8>(), [7]);

    stage.things.entities.clear();
    stage.frame();
    assert!(
        !stage.is_there(plate) && matches!(stage.game.ui.move_marker(plate, orc), Err(Error::StaleHandle))
    );
}

#[test]
fn its_anchor_and_offset_say_how_it_lies_on_its_point() {
    let mut stage = Stage::new();
    let tree = block("Tag", 40.0, 20.0).anchor(Anchor::LEFT).offset((5.0, 0.0));
    stage.game.ui.add_marker(ONE, Marker::new(behind_pixel(100.0, 100.0), tree));
    stage.frame();
    assert_near(stage.game.rect("Tag").min, (105.0, 90.0));
}

#[test]
fn it_scales_fades_and_hides_as_its_options_say() {
    let mut stage = Stage::new();
    let bar = Marker::new(Vec3::ZERO, block("Bar", 100.0, 10.0)).scale_with_distance(10.0, 0.4..=2.0);
    let bar = stage.game.ui.add_marker(ONE, bar.fade_with_distance(30.0..40.0).hide_when_blocked(true));
    let plain = stage.game.ui.add_marker(ONE, Marker::new(Vec3::NEG_Z * 500.0, "Tower"));
    for (distance, width) in
        [(1.0, Some(200.0)), (10.0, Some(100.0)), (20.0, Some(50.0)), (39.0, Some(40.0)), (40.0, None)]
    {
        stage.game.ui.move_marker(bar, Vec3::NEG_Z * distance).unwrap();
        stage.frame();
        assert_eq!(stage.foot(bar).map(|_| stage.game.rect("Bar").width().round()), width);
    }
    stage.game.ui.move_marker(bar, Vec3::NEG_Z).unwrap();
    stage.things.is_blocked = true;
    stage.frame();
    assert!(stage.foot(bar).is_none() && stage.foot(plain).is_some());
}

#[test]
fn nearer_ones_draw_over_farther_ones() {
    let mut stage = Stage::new();
    for (name, z) in [("B", -5.0), ("A", -2.0), ("C", -9.0)] {
        stage.game.ui.add_marker(ONE, Marker::new(Vec3::Z * z, name));
    }
    stage.frame();
    assert_eq!(stage.game.labels(), ["C", "B", "A"]);
    stage.cameras[0].1 = camera(Vec3::NEG_Z * 20.0, Vec3::Z);
    stage.frame();
    assert_eq!(stage.game.labels(), ["A", "B", "C"]);
}

#[test]
fn a_clamped_one_stays_inside_the_margin_with_an_arrow_that_points_the_way() {
    let mut stage = Stage::new();
    let arrow = block("Arrow", 10.0, 10.0).child(block("Tip", 0.0, 0.0).anchor(Anchor::RIGHT));
    let waypoint = Marker::new(Vec3::ZERO, block("Camp", 60.0, 30.0)).clamp_to_edge(20.0).arrow(arrow);
    let waypoint = stage.game.ui.add_marker(ONE, waypoint);
    let bounds = Rect::new(0.0, 0.0, 800.0, 600.0).inflate(-20.0);
    for (degrees, z) in (0..360).step_by(15).flat_map(|degrees| [-3.0, 0.0, 30.0].map(|z| (degrees, z))) {
        let way = Vec2::from_angle((degrees as f32).to_radians());
        stage.game.ui.move_marker(waypoint, Vec3::new(way.x * 10.0, way.y * -10.0, z)).unwrap();
        stage.frame();
        let [camp, arrow, tip] = ["Camp", "Arrow", "Tip"].map(|name| stage.game.rect(name));
        assert!(stage.game.widget("Arrow").is_shown() && !camp.overlaps(arrow));
        // A square arrow's corners reach further as it turns.
        assert!(bounds.encloses(camp.union(arrow.inflate(-2.1))), "{camp:?} {arrow:?}");
        assert!(!bounds.inflate(-15.0).encloses(camp), "{degrees}° is not at the edge");
        assert_near((tip.center() - arrow.center()) / 5.0, way);
        assert_near((arrow.center() - camp.center()).normalize(), way);
        assert_near((stage.foot(waypoint).unwrap() - bounds.center()).normalize(), way);
    }

    stage.game.ui.edit(waypoint).unwrap().set_shown(false);
    stage.frame();
    assert!(!stage.game.widget("Arrow").is_shown());
    stage.game.ui.edit(waypoint).unwrap().set_shown(true);
    stage.game.ui.move_marker(waypoint, behind_pixel(300.0, 200.0)).unwrap();
    stage.frame();
    assert_near(stage.foot(waypoint).unwrap(), (300.0, 200.0));
    assert!(!stage.game.widget("Arrow").is_shown());
    stage.game.ui.remove_marker(waypoint);
    assert!(stage.game.try_widget("Arrow").is_none() && !stage.is_there(waypoint));
}

#[test]
fn in_2d_a_higher_z_is_in_front_and_equals_keep_their_order() {
    let mut stage = Stage::new();
    let matrix =
        proscenium::glam::camera::rh::proj::directx::orthographic(-4.0, 4.0, -3.0, 3.0, -100.0, 100.0);
    stage.cameras[0].1 = proscenium::Camera::new(matrix, Vec3::ZERO, Vec3::Y);
    let gone = [(); 3].map(|()| stage.game.ui.add_marker(ONE, Marker::new(Vec3::ZERO, "")));
    gone.into_iter().for_each(|marker| stage.game.ui.remove_marker(marker));
    for (name, x, z) in
        [("A", 0.0, 1.0), ("B", 2.0, 1.0), ("C", 1.0, 1.0), ("Front", 0.0, 5.0), ("Back", 0.0, -5.0)]
    {
        stage.game.ui.add_marker(ONE, Marker::new(Vec3::new(x, 0.0, z), name));
    }
    stage.frame();
    assert_eq!(stage.game.labels(), ["Back", "A", "B", "C", "Front"]);
}

#[test]
fn removed_markers_leave_nothing_behind_whatever_their_z_order() {
    let mut game = proscenium::testing::Harness::new(640, 360);
    for z_order in 0..50 {
        let marker = game.ui.add_marker(ONE, Marker::new(Vec2::ZERO, "Orc").z_order(-z_order));
        game.frame();
        game.ui.remove_marker(marker);
    }
    game.frame();
    assert_eq!(game.ui.inspect().widgets, 0);
}
