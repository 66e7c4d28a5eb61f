//! However a UI got to its state, it looks as if it had been built that way.

use fastrand::Rng;
use proscenium::{Edit, Flow, Rect, Scaling, Scroll, Shadow, Visibility, prelude::*, testing::Harness};

use crate::common::*;

const WORDS: [&str; 5] = ["A", "Play", "Two words", "A longer label that may wrap", ""];

fn subtree(random: &mut Rng, levels: u32) -> Element {
    let words = WORDS[random.usize(..WORDS.len())];
    let container = match random.u32(if levels == 0 { 0..3 } else { 0..8 }) {
        0 => return text(words).erase(),
        1 => return button(words).padding(4.0).erase(),
        2 => return button(words).size(70.0, 30.0).padding(0.0).erase(),
        3 => row().wrap(random.bool()).erase(),
        4 => grid(2).erase(),
        5 => stack().erase(),
        6 => scroller().size(130.0, 70.0).erase(),
        _ => column().erase(),
    };
    container.extend((0..random.u32(1..5)).map(|_| subtree(random, levels - 1)))
}

fn change(mut widget: Edit, other: WidgetId, random: &mut Rng) {
    let mut number = |most: f32| (random.f32() * most * 4.0).round() / 4.0;
    let (small, large, color) =
        (number(12.0), number(150.0), Color::rgba(number(1.0), number(1.0), 0.5, number(1.0)));
    let (flag, words) = (random.bool(), WORDS[random.usize(..WORDS.len())]);
    match random.u32(..24) {
        0 => _ = widget.set_width(large),
        1 => _ = widget.set_width(large).set_height(large / 2.0),
        2 => _ = widget.reset_property("width"),
        3 => _ = widget.set_padding(small).set_gap(small),
        4 => _ = widget.set_margin(small).set_grow(small),
        5 => _ = widget.set_shown(flag),
        6 => _ = widget.set_visibility(if flag { Visibility::Visible } else { Visibility::Hidden }),
        7 => _ = widget.set_anchor(flag.then_some(Anchor::BOTTOM_RIGHT)),
        8 => _ = widget.set_background(color).set_corner_radius(small),
        9 => _ = widget.set_shadow(Shadow::new(color, small)),
        10 => _ = widget.set_translation(if flag { Vec2::new(small, large - 60.0) } else { Vec2::ZERO }),
        11 => _ = widget.set_translation((if flag { 900.0 } else { 0.0 }, 0.0)),
        12 => _ = widget.set_rotation(if flag { small } else { 0.0 }),
        13 => _ = widget.set_scale(if flag { 0.5 + small / 8.0 } else { 1.0 }),
        14 => _ = widget.set_opacity(if flag { small / 12.0 } else { 1.0 }),
        15 => _ = widget.set_clip(flag),
        16 => _ = widget.set_scroll(Scroll::Vertical).set_max_height(40.0),
        17 => _ = widget.set_font_size(10.0 + small).set_color(color.with_alpha(1.0)),
        18 => _ = widget.set_flow(if flag { Flow::Row } else { Flow::Column }),
        19 => _ = widget.insert(random.usize(..3), subtree(random, 1)),
        20 => _ = widget.move_to(other, 0),
        21 if widget.view().children().next().is_none() => _ = widget.remove(),
        _ => _ = widget.set_property("text", words),
    }
}

/// Makes the same changes for the same seed, and if `draw_each`, a frame after each.
fn play(seed: u64, steps: u32, draw_each: bool) -> Harness {
    let (mut random, mut game) = (Rng::with_seed(seed), Harness::new(320, 240));
    game.ui.set_scaling(Scaling::Fixed([1.0, 1.25][random.usize(..2)]));
    let tree =
        row().wrap(true).anchor(Anchor::FILL).font_size(13.0).extend((0..6).map(|_| subtree(&mut random, 2)));
    let screen = game.ui.player(PlayerId::ONE).open(Layer::GAME, tree);
    for step in 0..steps {
        if draw_each {
            // Some changes come in a row, as in an animation, and some after a rest.
            game.wait(if step % 3 == 0 { 0.02 } else { 0.1 });
            game.render();
        }
        let all: Vec<_> = game.ui.get(screen).unwrap().subtree().skip(3).map(|it| it.id()).collect();
        let [target, other] = [(); 2].map(|()| all[random.usize(..all.len())]);
        change(game.ui.edit(target).unwrap(), other, &mut random);
    }
    game.settle();
    game
}

fn shown_rects(game: &Harness) -> Vec<Rect> {
    let frame = game.ui.get(game.ui.visible_screens().next().unwrap()).unwrap();
    frame.subtree().filter(|it| it.is_shown()).map(|it| it.rect()).collect()
}

#[test]
fn a_ui_that_was_changed_bit_by_bit_has_the_rectangles_and_pixels_of_a_fresh_one() {
    for seed in 0..seeds(8) {
        let (mut stepped, mut fresh) = (play(seed, 40, true), play(seed, 40, false));
        for (a, b) in shown_rects(&stepped).into_iter().zip(shown_rects(&fresh)) {
            assert!(
                a.min.abs_diff_eq(b.min, 0.01) && a.max.abs_diff_eq(b.max, 0.01),
                "seed {seed}: {a:?} and {b:?}"
            );
        }
        assert!(difference(&stepped.render(), &fresh.render()) <= 2, "seed {seed}");
    }
}
