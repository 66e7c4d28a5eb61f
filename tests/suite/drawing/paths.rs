//! Paths that are drawn from their triangles.

use proscenium::{FillRule, Gradient, Image, Path, prelude::*, testing::Harness};

use crate::common::*;

fn graph(width: f32, phase: usize) -> Path {
    Path::polyline(
        (0..40).map(|x| Vec2::new(x as f32 * width / 40.0, 30.0 + 25.0 * ((x + phase) as f32 * 0.4).sin())),
    )
}

#[test]
fn zooming_large_paths_rasterises_nothing_and_uploads_only_their_places() {
    let line = |index: usize| {
        path(Path::polyline([(0.0, index as f32 * 50.0), (2400.0, 2400.0)]))
            .pen(3.0)
            .shrink(0.0)
            .anchor(Anchor::TOP_LEFT)
    };
    let mut game =
        showing(stack().name("Board").size(2400.0, 2400.0).pivot((0.0, 0.0)).extend((0..10).map(line)));
    game.render();
    for step in 5..24 {
        game.edit("Board").set_scale(step as f32 / 10.0);
        game.render();
        let stats = game.render_stats();
        assert!(stats.rasterized == 0 && stats.uploaded_bytes < 1000, "{stats:?}");
    }
}

#[test]
fn a_path_that_changes_in_every_frame_needs_no_masks_and_is_exact_again_at_rest() {
    for width in [100.0, 400.0] {
        let mut game = showing(column().child(path(graph(width, 0)).pen(2.0).name("Graph")));
        let mut camera = proscenium::testing::with_gpu(|gpu| proscenium::Offscreen::new(gpu).unwrap());
        for phase in 0..12 {
            game.edit("Graph").set_property("path", graph(width, phase)).unwrap();
            game.frame();
            camera.render(&mut game.ui).unwrap();
            assert!(phase < 3 || camera.stats().rasterized == 0, "{width} wide, frame {phase}");
        }
        assert_eq!(difference(&camera.render(&mut game.ui).unwrap(), &offscreen(&mut game)), 0);
    }
}

/// A path on black. With an image for its ink it takes a mask at any size.
fn drawn(shape: &Path, pen: f32, ink: impl Into<proscenium::Brush>) -> Image {
    let vector = path(shape.clone()).view_box(200.0, 200.0).fill_rule(FillRule::EvenOdd);
    let vector = if pen > 0.0 { vector.pen(pen).stroke(ink) } else { vector.fill(ink) };
    let mut game = Harness::new(200, 200);
    game.open(Layer::GAME, stack().background(Color::BLACK).child(vector));
    game.render()
}

#[test]
fn triangles_cover_what_a_mask_does_even_where_a_stroke_crosses_itself() {
    let star = Path::polygon((0..5).map(|tip| Vec2::from_angle(tip as f32 * 2.513) * 90.0 + 100.0));
    let rings = Path::builder().circle((100.0, 100.0), 90.0).circle((110.0, 100.0), 40.0).build();
    for (index, shape) in [star, rings, graph(190.0, 0)].iter().enumerate() {
        for pen in [0.0, 0.4, 1.0, 3.0, 14.0] {
            let [triangles, mask] = [
                drawn(shape, pen, Color::WHITE.with_alpha(0.5)),
                drawn(shape, pen, picture(1, 1, |_, _| [255, 255, 255, 128])),
            ];

            let reds =
                |shot: &Image| Vec::from_iter(shot.as_bytes().iter().step_by(4).map(|&red| i32::from(red)));
            let (triangles, mask) = (reds(&triangles), reds(&mask));
            let far_off =
                triangles.iter().zip(&mask).filter(|(one, other)| (*one - *other).abs() > 32).count();
            let ink = triangles.iter().sum::<i32>() as f32 / mask.iter().sum::<i32>() as f32;
            assert!(
                far_off <= 12 && (0.94..1.06).contains(&ink),
                "shape {index}, pen {pen}: {far_off} pixels, {ink} of the ink"
            );
        }
    }
}

#[test]
fn a_gradient_spans_a_large_path_as_it_does_a_box() {
    let square = Path::polygon([(20.0, 40.0), (180.0, 40.0), (180.0, 160.0), (20.0, 160.0)]);
    for gradient in ["linear-gradient(30deg, red, blue)", "radial-gradient(red, lime, blue)"] {
        let gradient: Gradient = gradient.parse().unwrap();
        let mut game = Harness::new(200, 200);
        let boxed = block("", 160.0, 120.0).anchor(Anchor::CENTER).background(gradient.clone());
        game.open(Layer::GAME, stack().background(Color::BLACK).child(boxed));

        assert!(difference(&drawn(&square, 0.0, gradient), &game.render()) <= 2);
    }
}
