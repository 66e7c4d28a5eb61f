//! A batch draws what its primitives would, one after the other.

use fastrand::Rng;
use proscenium::{prelude::*, testing::Harness};

use crate::common::*;

fn primitive(random: &mut Rng, large: &Image) -> Element {
    let color = Color::rgba(random.f32(), random.f32(), random.f32(), [1.0, 0.6][random.usize(..2)]);
    let plain = block("", random.u8(10..70).into(), random.u8(10..50).into());
    let element = match random.u8(..8) {
        0 => plain
            .background(color)
            .corner_radius(f32::from(random.u8(..12)))
            .border(2.0, Color::WHITE)
            .erase(),
        1 => plain.shadow(Shadow::new(color, 6.0)).erase(),
        2 => plain.background(Gradient::linear(30.0, [(0.0, color), (1.0, Color::BLACK)])).erase(),
        3 => plain.background(picture(4, 4, |x, y| [x as u8 * 80, y as u8 * 80, 99, 200])).erase(),
        4 => plain.background(large.clone()).erase(),
        5 => path(Path::builder().circle((15.0, 15.0), 15.0).build()).color(color).erase(),
        _ => text("Words").font_size(f32::from(random.u8(12..30))).color(color).erase(),
    };
    let rotation = if random.u8(..5) == 0 { 20.0 } else { 0.0 };
    element
        .anchor(Anchor::TOP_LEFT)
        .offset((f32::from(random.u8(..130)), f32::from(random.u8(..90))))
        .rotation(rotation)
}

#[test]
fn one_sheet_has_the_pixels_of_a_sheet_for_each_primitive() {
    // It is too wide for the atlas, and splits the draw.
    let large = picture(70_000 / 64, 8, |x, y| [x as u8, 30 * y as u8, 0, 180]);
    let [mut batched, mut single] = [(); 2].map(|()| Harness::new(200, 140));
    for seed in 0..seeds(12) {
        let all = || {
            let (mut random, large) = (Rng::with_seed(seed), &large);
            (0..16).map(move |_| primitive(&mut random, large))
        };
        batched.open(Layer::GAME, stack().extend(all()));
        let sheets: Vec<_> =
            (0..).zip(all()).map(|(z, it)| single.ui.player(ONE).add_to_viewport(z, it)).collect();
        let difference = difference(&batched.render(), &single.render());
        assert!(difference <= 2, "seed {seed}: by {difference}");
        assert!(single.render_stats().draws >= 16 && batched.render_stats().draws < 12);
        batched.ui.end_level();
        sheets.into_iter().for_each(|it| single.ui.remove_from_viewport(it));
    }
}
