//! A batch draws what its primitives would, one after the other.

use fastrand::Rng;
use proscenium::{Gradient, Image, Path, Shadow, prelude::*, testing::Harness};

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

/// A rounded clip needs the whole shader, even where it cuts nothing off.
#[test]
fn the_cheap_shaders_draw_what_the_whole_one_does() {
    let [mut cheap, mut whole] = [(); 2].map(|()| Harness::new(200, 140));
    for seed in 0..seeds(12) {
        for (game, radius) in [(&mut cheap, 0.0), (&mut whole, 1.0)] {
            let mut random = Rng::with_seed(seed);
            let one = |_| {
                let mut number = |most| f32::from(random.u8(..most));
                let color = Color::rgba(number(9) / 8.0, 0.5, 1.0, number(9) / 8.0);
                let plain = block("", number(130) + 0.4, number(130))
                    .corner_radius(number(20))
                    .border(number(5), Color::WHITE.with_alpha(0.5));
                let element = match random.u8(..5) {
                    0 => plain.background(color).erase(),
                    1 => {
                        plain.background(Gradient::linear(30.0, [(0.0, color), (1.0, Color::BLACK)])).erase()
                    }
                    2 => plain.outline(2.0, color).erase(),
                    3 if seed % 4 >= 2 => plain
                        .shadow(Shadow::new(color, 5.0))
                        .inner_shadow(Shadow::new(Color::BLACK, 3.0))
                        .erase(),
                    kind => text("Words").color(color).glide(kind == 4 && seed % 2 == 1).erase(),
                };
                element.anchor(Anchor::TOP_LEFT).offset((random.f32() * 120.0, random.f32() * 60.0))
            };
            game.ui.end_level();
            game.open(
                Layer::GAME,
                stack().margin(-10.0).clip(true).corner_radius(radius).extend((0..10).map(one)),
            );
        }
        let difference = difference(&cheap.render(), &whole.render());
        assert!(difference <= 2, "seed {seed}: by {difference}");
    }
}

#[test]
fn a_large_shadow_and_border_leave_out_their_middle_and_have_no_seams() {
    let mut game = Harness::new(300, 300);
    let card = block("", 150.0, 150.0)
        .corner_radius(30.0)
        .border(9.0, Color::WHITE)
        .shadow(Shadow::new(Color::WHITE, 8.0).spread(150.0).offset(20.0, 0.0));
    game.open(Layer::GAME, card.rotation(20.0));
    let picture = game.render();
    assert_eq!(game.render_stats().quads, 8);
    for (x, y) in (0..300).flat_map(|x| (0..300).map(move |y| (x, y))) {
        let (distance, [red, ..]) =
            (Vec2::new(x as f32, y as f32).distance(Vec2::splat(150.0)), picture.pixel(x, y).unwrap());
        assert!(
            if distance < 64.0 { red < 40 } else { !(96.0..180.0).contains(&distance) || red > 250 },
            "{red} at {x}, {y}"
        );
    }
}
