//! Where a point of the world shows, for each kind of camera.

use proscenium::{
    Camera, Marker, Rect,
    glam::{
        Mat4, Vec3,
        camera::{lh, rh},
    },
    prelude::*,
};

use crate::{common::*, stage::*};

macro_rules! projections {
    ($hand:ident: $($api:ident)*) => {
        [$(
            $hand::proj::$api::perspective(1.0, 1.5, 0.1, 100.0),
            $hand::proj::$api::frustum(-0.02, 0.1, -0.05, 0.03, 0.1, 100.0),
            $hand::proj::$api::orthographic(-12.0, 12.0, -8.0, 8.0, 0.0, 100.0),
            $hand::proj::$api::orthographic(-12.0, 12.0, -8.0, 8.0, 100.0, 0.0),
        )*
            $hand::proj::directx::perspective_infinite(1.0, 1.5, 0.1),
            $hand::proj::directx::perspective_infinite_reverse(1.0, 1.5, 0.1),
        ]
    };
}

#[test]
fn each_of_glams_projections_agrees_and_mirrors_nothing() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut point = || Vec3::from_array([(); 3].map(|()| random.f32() * 40.0 - 20.0));
    let right =
        projections!(rh: directx opengl vulkan).map(|it| (it, rh::view::look_at_mat4 as fn(_, _, _) -> _));
    let left =
        projections!(lh: directx opengl vulkan).map(|it| (it, lh::view::look_at_mat4 as fn(_, _, _) -> _));
    let mut stage = Stage::new();
    let marker = stage.game.ui.add_marker(ONE, Marker::new(Vec3::ZERO, block("Dot", 4.0, 4.0)));
    for (projection, look_at) in right.into_iter().chain(left) {
        for _ in 0..40 {
            let (eye, target, point) = (point(), point(), point());
            let matrix: Mat4 = projection * look_at(eye, target, Vec3::Z);
            stage.cameras = vec![(ONE, Camera::new(matrix, eye, Vec3::Z))];
            stage.game.ui.move_marker(marker, point).unwrap();
            stage.frame();

            let ahead = (point - eye).dot((target - eye).normalize());
            let pixel = (matrix.project_point3(point).truncate() * Vec2::new(0.5, -0.5) + 0.5)
                * Vec2::new(800.0, 600.0);
            match stage.foot(marker) {
                Some(found) => assert!(ahead > -0.02 && found.distance(pixel) < 0.01 + pixel.length() * 1e-4),
                None => assert!(ahead < 0.02, "{projection} hides a point {ahead} ahead"),
            }
        }
    }
}

#[test]
fn a_2d_camera_shows_sprites_on_its_own_plane_and_on_both_sides() {
    let mut stage = Stage::new();
    for (near, z) in [(0.0, 0.0), (-100.0, 0.0), (-100.0, 50.0), (-100.0, -50.0)] {
        let matrix = rh::proj::directx::orthographic(0.0, 800.0, 600.0, 0.0, near, 100.0);
        stage.cameras = vec![(ONE, Camera::new(matrix, Vec3::ZERO, Vec3::NEG_Y))];
        let marker = stage.game.ui.add_marker(ONE, Marker::new(Vec3::new(120.0, 80.0, z), "Chest"));
        stage.frame();
        assert_near(stage.foot(marker).unwrap(), (120.0, 80.0));
    }
}

#[test]
fn a_point_follows_the_viewport_and_the_scale() {
    let mut stage = Stage::new();
    let marker =
        stage.game.ui.add_marker(ONE, Marker::new(behind_pixel(200.0, 150.0), block("Dot", 10.0, 10.0)));
    stage.frame();
    stage.game.ui.set_scaling(Scaling::Fixed(2.0));
    stage.game.ui.player(ONE).set_viewport(Rect::new(0.5, 0.5, 0.5, 0.5));
    stage.frame();
    assert_near(stage.foot(marker).unwrap(), (500.0, 375.0));
    assert_eq!(stage.game.widget("Dot").pixel_rect().width(), 20.0);
}

#[test]
fn orbiting_and_passing_through_an_anchor_in_two_viewports() {
    let (mut stage, anchor) = (Stage::new(), Vec3::new(1.0, 0.0, -2.0));
    stage.game.ui.join(TWO);
    let markers = [ONE, TWO].map(|player| {
        let marker = || Marker::new(anchor, block("", 20.0, 20.0).anchor(Anchor::CENTER));
        [marker(), marker().clamp_to_edge(0.0)].map(|marker| stage.game.ui.add_marker(player, marker))
    });
    let orbit = (0..360).map(|degrees| Vec2::from_angle((degrees as f32).to_radians()) * 5.0);
    let orbit = orbit.map(|at| Vec3::new(at.x, 0.0, at.y));
    let through = (-50..=50).map(|step| Vec3::Z * step as f32 * 0.125);
    for offset in orbit.chain(through) {
        // They look opposite ways.
        let (eye, facings) = (anchor + offset, [Vec3::NEG_Z, Vec3::Z]);
        let matrices = facings.map(|forward| view_projection(eye, forward, 400.0 / 600.0));
        stage.cameras =
            [ONE, TWO].into_iter().zip(matrices.map(|it| Camera::new(it, eye, Vec3::Y))).collect();
        stage.frame();

        for (index, [plain, clamped]) in markers.into_iter().enumerate() {
            let viewport = Rect::new(400.0 * index as f32, 0.0, 400.0, 600.0);
            let (ahead, right) = (-offset.dot(facings[index]), -offset.dot(facings[index].cross(Vec3::Y)));
            let held = stage.game.ui.get(clamped).unwrap();
            assert!(held.is_shown() && viewport.encloses(held.pixel_rect()), "{offset}");
            let from_middle = held.pixel_rect().center() - viewport.center();

            let expected = 300.0 * right / ahead;
            if ahead > 0.01 {
                let found = stage.foot(plain).unwrap().x - viewport.center().x;
                assert!((found - expected).abs() < 0.01 + expected.abs() * 1e-4, "{offset}");
            } else if ahead <= 0.0 {
                assert_eq!(stage.foot(plain), None, "{offset}");
            }
            match ahead > 0.0 && expected.abs() < 168.0 {
                true => assert_near(from_middle, (expected, 0.0)),
                false if right.abs() > 0.01 => assert_near(from_middle, (168.0_f32.copysign(right), 0.0)),
                false => assert!(from_middle.abs().cmpgt(Vec2::new(167.0, 267.0)).any(), "{offset}"),
            }
        }
    }
}

#[test]
fn a_flat_camera_shows_popups_in_pixels_however_far_out() {
    let (mut game, view) =
        (proscenium::testing::Harness::new(800, 600), Rect::new(5000.0, -100.0, 400.0, 300.0));
    let class = proscenium::PopupClass::text("Hit").rise_speed(40.0);
    let popup = game.ui.show_popup(ONE, proscenium::Popup::new(&class, Vec2::new(5300.0, 100.0)).text("7"));
    game.ui.update_world(proscenium::WorldFrame::new(0.0).camera(ONE, Camera::flat(view)));
    game.ui.update_world(proscenium::WorldFrame::new(0.5).camera(ONE, Camera::flat(view)));
    game.settle();
    let shown = game.ui.get(popup).unwrap().pixel_rect();
    assert!(
        game.labels() == ["7"]
            && Vec2::new(shown.center().x, shown.max.y).distance(Vec2::new(600.0, 360.0)) < 1.0,
        "{shown:?}"
    );
}
