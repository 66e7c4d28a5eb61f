//! Pictures of world-space UI.

use proscenium::{Marker, Popup, PopupClass, WorldAnchor, WorldSelection, glam::Vec3, prelude::*};

use crate::{common::*, stage::*};

fn ball(color: u32) -> Element<Panel> {
    block("", 26.0, 26.0).anchor(Anchor::CENTER).corner_radius(13.0).background(Color::hex(color))
}

/// Half the usual size, with the same camera.
fn small_stage() -> Stage {
    let mut stage = Stage::new();
    stage.game.ui.resize(400, 300);
    stage
}

#[test]
fn the_cursor_among_nameplates() {
    let mut stage = small_stage();
    let foes = [
        ("Archer", 160.0, 0x5AD1FF, 90.0),
        ("Brute", 400.0, 0xFF6B81, 35.0),
        ("Shaman", 640.0, 0x7BE87B, 60.0),
    ];
    let ids: Vec<_> = (0..)
        .zip(foes)
        .map(|(id, (name, x, color, health))| {
            let id = stage.put(id, x, 340.0);
            let level = row().width(percent(health)).corner_radius(3.0).background(Color::hex(0xE5566D));
            let bar = row().size(70.0, 6.0).corner_radius(3.0).background(Color::hex(0x39415C)).child(level);
            let plate = column().gap(2.0).align(Align::Center).children((text(name).font_size(14.0), bar));
            stage.game.ui.add_marker(ONE, Marker::new(id, ball(color)));
            stage.game.ui.add_marker(ONE, Marker::new(WorldAnchor::entity(id, Vec3::Y * 2.4), plate));
            id
        })
        .collect();
    stage
        .game
        .open(Layer::MENU, Screen::from(WorldSelection::entities(ids.clone())).preferred_target(ids[1]));
    stage.frame();
    stage.game.assert_snapshot("world_cursor");
}

#[test]
fn stacked_popups() {
    let mut stage = small_stage();
    let class = PopupClass::text("Damage").stack_height(2.0).pop_scale(1.6).max_active(8);
    let (orc, chest) = (stage.put(1, 250.0, 480.0), stage.put(2, 580.0, 480.0));
    stage.game.ui.add_marker(ONE, Marker::new(orc, ball(0xFF6B81)));
    stage.game.ui.add_marker(ONE, Marker::new(chest, ball(0xC79BFF)));
    let loot =
        PopupClass::new("Loot", || panel().padding((12.0, 6.0)).corner_radius(8.0).child("")).lifetime(9.0);
    stage.game.ui.show_popup(ONE, Popup::new(&loot, WorldAnchor::entity(chest, Vec3::Y)).text("+40 gold"));
    for (words, color, seconds) in
        [("12", 0xFFFFFF, 0.3), ("9", 0xFFFFFF, 0.3), ("+15", 0x7BE87B, 0.3), ("48!", 0xFFC04D, 0.1)]
    {
        let popup = Popup::new(&class, WorldAnchor::entity(orc, Vec3::Y));
        stage.game.ui.show_popup(ONE, popup.text(words).color(Color::hex(color)));
        [0.0, seconds].into_iter().for_each(|seconds| stage.step(seconds));
    }
    stage.game.assert_snapshot("world_popups");
}

#[test]
fn edge_markers() {
    let mut stage = small_stage();
    let places = [
        ("Ahead", 0.0, 0.0, -9.0),
        ("Left", -40.0, 2.0, -9.0),
        ("Above", 9.0, 30.0, -9.0),
        ("Behind, right", 9.0, -3.0, 9.0),
        ("Behind", 0.0, 0.0, 9.0),
    ];
    for (name, x, y, z) in places {
        let sign = panel().padding((10.0, 4.0)).corner_radius(8.0).font_size(14.0).child(name);
        stage.game.ui.add_marker(ONE, Marker::new(Vec3::new(x, y, z), sign).clamp_to_edge(8.0));
    }
    stage.frame();
    stage.game.assert_snapshot("world_edge_markers");
}

#[test]
fn popups_fade_in_and_out_and_markers_with_distance() {
    let white = || block("", 100.0, 100.0).anchor(Anchor::CENTER).background(Color::WHITE);
    let mut stage = small_stage();
    let opacity = |stage: &mut Stage| {
        let picture = stage.game.render();
        let [dark, lit] = [(0, 0), (200, 150)].map(|(x, y)| f32::from(picture.pixel(x, y).unwrap()[0]));
        ((lit - dark) / (255.0 - dark) * 20.0).round() / 20.0
    };
    stage.game.ui.show_popup(ONE, Popup::new(&PopupClass::new("White", white), Vec3::NEG_Z * 10.0));
    for (seconds, expected) in [(0.0, 0.0), (0.05, 0.5), (0.05, 1.0), (0.7, 1.0), (0.3, 0.25), (0.1, 0.0)] {
        stage.step(seconds);
        assert_eq!(opacity(&mut stage), expected);
    }
    for (distances, expected) in [(8.0..18.0, 0.8), (18.0..8.0, 0.2), (10.0..10.0, 1.0)] {
        let marker = stage
            .game
            .ui
            .add_marker(ONE, Marker::new(Vec3::NEG_Z * 10.0, white()).fade_with_distance(distances));
        stage.frame();
        assert_eq!(opacity(&mut stage), expected);
        stage.game.ui.remove_marker(marker);
    }
}

#[test]
fn moving_text_glides_between_pixels_and_keeps_its_weight() {
    let mut stage = small_stage();
    let marker = stage.game.ui.add_marker(ONE, Marker::new(Vec3::ZERO, "Hill 1177"));
    let weighed = (0..=8).map(|step| {
        let shift = step as f32 / 8.0;
        stage.game.ui.move_marker(marker, behind_pixel(400.0 + 2.0 * shift, 300.0 + 2.0 * shift)).unwrap();
        stage.frame();
        let picture = stage.game.render();
        let ink = |x, y| f32::from(picture.pixel(x, y).unwrap()[0] - picture.pixel(0, 0).unwrap()[0]);
        let pixels = (140..260).flat_map(|x| (110..170).map(move |y| (x, y)));
        let sum: Vec3 = pixels.map(|(x, y)| Vec3::new(x as f32, y as f32, 1.0) * ink(x, y)).sum();
        (sum.truncate() / sum.z - shift, sum.z)
    });
    let weighed: Vec<_> = weighed.collect();
    for (middle, weight) in &weighed {
        assert!(
            middle.distance(weighed[0].0) < 0.08 && (weight / weighed[0].1 - 1.0).abs() < 0.005,
            "{weighed:?}"
        );
    }
}

#[test]
fn scaling_text_reuses_its_glyphs() {
    let mut stage = small_stage();
    let class = PopupClass::text("Damage").pop_scale(3.0).pop_time(1.0).fade_in(0.0);
    stage.game.ui.show_popup(ONE, Popup::new(&class, Vec3::NEG_Z * 10.0).text("0123456789"));
    let rasterising = (0..60).filter(|_| {
        stage.frame();
        stage.game.render();
        // One for the quads, and one for the placements.
        stage.game.render_stats().uploads > 2
    });
    assert!((2..=5).contains(&rasterising.count()));
}
