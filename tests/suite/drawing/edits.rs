//! A renderer that has followed many edits draws what a new one would.

use fastrand::Rng;
use proscenium::{Image, prelude::*, testing::Harness};

use crate::common::*;

fn piece(random: &mut Rng, icon: &Image, depth: u8) -> Element {
    let color = Color::rgba(random.f32(), random.f32(), random.f32(), 1.0);
    let piece = match random.u8(..if depth == 0 { 4 } else { 6 }) {
        0 => block("", 14.0, 9.0).background(color).erase(),
        1 => image(icon.clone()).erase(),
        2 | 3 => text("Words".repeat(random.usize(1..4))).font_size(11.0).color(color).erase(),
        _ => stack()
            .size(70.0, 50.0)
            .background(color)
            .extend((0..random.u8(..9)).map(|_| piece(random, icon, depth - 1)))
            .erase(),
    };
    piece
        .anchor(Anchor::TOP_LEFT)
        .offset(Vec2::new(random.f32() * 6.0, random.f32() * 4.0) * (8.0 + 22.0 * f32::from(depth)))
}

fn edit(game: &mut Harness, random: &mut Rng, icon: &Image) {
    let all: Vec<_> = game.widget("Root").subtree().map(|part| part.id()).collect();
    let [one, other] = [(); 2].map(|()| all[random.usize(..all.len())]);
    let index = random.usize(..40);
    let mut widget = game.ui.edit(one).unwrap();
    match random.u8(..12) {
        _ if one == all[0] => _ = widget.insert(index, piece(random, icon, 2)),
        0..3 => _ = widget.other(all[0]).unwrap().insert(index, piece(random, icon, 2)),
        3 | 4 => widget.remove().unwrap(),
        5 => _ = widget.move_to(other, index),
        6 => _ = widget.set_z_order(random.i32(-1..2)),
        7 => _ = widget.set_opacity([1.0, 0.5][random.usize(..2)]),
        8 => _ = widget.set_clip(random.bool()).set_corner_radius(f32::from(random.u8(..20))),
        9 => _ = widget.set_translation((random.f32() * 500.0 - 200.0, 0.0)),
        10 => _ = widget.set_shown(random.bool()),
        _ => _ = widget.set_property("text", "Longer ".repeat(random.usize(..9))),
    }
}

#[test]
fn pieces_that_come_go_move_and_fade_leave_the_picture_of_a_ui_that_was_built_so() {
    let icon = picture(9, 9, |x, y| [x as u8 * 25, y as u8 * 25, 99, 200]);
    for seed in 0..seeds(3) {
        let start = || {
            let (mut game, mut random) = (Harness::new(320, 240), Rng::with_seed(seed));
            game.open(
                Layer::GAME,
                stack().name("Root").extend((0..30).map(|_| piece(&mut random, &icon, 2))),
            );
            (game, random)
        };
        let (mut stepped, mut random) = start();
        for step in 1..=80 {
            edit(&mut stepped, &mut random, &icon);
            // Some edits come together, some in a row, and some after a rest.
            if step % 7 != 0 {
                stepped.wait(if step % 30 < 10 { 0.01 } else { 0.1 });
                stepped.render();
            }
            if step % 40 == 0 {
                let (mut fresh, mut random) = start();
                for _ in 0..step {
                    edit(&mut fresh, &mut random, &icon);
                }
                assert!(
                    difference(&stepped.render(), &offscreen(&mut fresh)) <= 2,
                    "seed {seed}, step {step}"
                );
            }
        }
    }
}
