//! However a UI got to its state, it looks as if it had been built that way.

use proscenium::{Rect, Tween, View, prelude::*, testing::Harness};

use crate::{
    common::*,
    generated::{Generator, Mix, check_rows, widgets_of_the_game},
};

const STEPS: u32 = 40;

struct Game {
    harness: Harness,
    generator: Generator,
    root: WidgetId,
}

impl Game {
    fn new(seed: u64) -> Self {
        let (mut harness, mut generator) = (Harness::new(320, 240), Generator::new(seed, Mix::Repeatable));
        let screen = harness.ui.player(PlayerId::ONE).open(Layer::GAME, generator.screen());
        let root = harness.ui.get(screen).unwrap().find::<Panel>("Root").unwrap().id();
        Self { harness, generator, root }
    }

    fn root(&self) -> View<'_> {
        self.harness.ui.get(self.root).unwrap()
    }

    fn change(&mut self) {
        self.generator.change(&mut self.harness, self.root);
    }

    fn come_to_rest(&mut self) {
        // A change of the height alone is the one that a cache of layouts misses most easily.
        let size = self.harness.ui.size();
        self.harness.ui.resize(size.x, size.y + 40);
        self.harness.wait(0.1);
        // A list keeps its reader's place through changes, so where it stands depends on which of them were seen.
        let lists = self.root().subtree().filter_map(|it| Some(it.downcast::<List<u32>>()?.handle()));
        for list in lists.collect::<Vec<_>>() {
            self.harness.ui.edit(list).unwrap().set_position(50.0);
        }
        self.harness.wait(3.0);
    }

    fn start_state_transitions(&mut self) {
        for id in widgets_of_the_game(self.root()).into_iter().skip(1) {
            if self.generator.random.u32(..6) == 0 {
                self.harness.ui.edit(id).unwrap().set_state_transition(0.3).set_enabled(false);
            }
        }
    }

    /// They move, fade and resize.
    fn start_tweens(&mut self) {
        for id in widgets_of_the_game(self.root()).into_iter().skip(1) {
            let tween = match self.generator.random.u32(..12) {
                0 => Tween::new("opacity", 0.2, 0.3),
                1 => Tween::new("translation", Vec2::new(30.0, 9.0), 0.3),
                2 => Tween::new("gap", 14.0, 0.3),
                3 => Tween::new("font_size", 20.0, 0.3),
                _ => continue,
            };
            self.harness.ui.edit(id).unwrap().animate(tween).unwrap();
        }
    }

    /// Those of a list's rows are left out, as it may keep more rows than it shows. The pictures show them.
    fn shown_rects(&self) -> Vec<Rect> {
        let is_in_list = |it: &View| it.ancestors().any(|it| it.downcast::<List<u32>>().is_some());
        self.root().subtree().filter(|it| it.is_shown() && !is_in_list(it)).map(|it| it.rect()).collect()
    }
}

#[track_caller]
fn assert_alike(stepped: &mut Game, fresh: &mut Game, when: &str) {
    let rects = [stepped.shown_rects(), fresh.shown_rects()];
    assert_eq!(rects[0].len(), rects[1].len(), "{when}");
    for (a, b) in rects[0].iter().zip(&rects[1]) {
        assert!(a.min.abs_diff_eq(b.min, 0.01) && a.max.abs_diff_eq(b.max, 0.01), "{when}: {a:?} and {b:?}");
    }
    // One has kept its renderer since the start, and the other gets a new one.
    let difference = difference(&stepped.harness.render(), &offscreen(&mut fresh.harness));
    assert!(difference <= 2, "{when}: the pictures differ by {difference}");
}

#[test]
fn a_ui_that_was_changed_bit_by_bit_has_the_rectangles_and_pixels_of_a_fresh_one() {
    for seed in 0..seeds(8) {
        let (mut stepped, mut fresh) = (Game::new(seed), Game::new(seed));
        for step in 0..STEPS {
            // Some changes come in a row, as in an animation, and some after a rest.
            stepped.harness.wait(if step % 3 == 0 { 0.02 } else { 0.1 });
            stepped.harness.render();
            check_rows(stepped.root()).unwrap_or_else(|fault| panic!("seed {seed}, step {step}: {fault}"));
            stepped.change();
            fresh.change();
        }
        stepped.come_to_rest();
        fresh.come_to_rest();
        assert_alike(&mut stepped, &mut fresh, &format!("seed {seed}, at rest"));

        // One after the other, since a widget that has never been in view has no state transition.
        for start in [Game::start_state_transitions, Game::start_tweens] {
            for game in [&mut stepped, &mut fresh] {
                game.harness.wait(0.5);
                start(game);
            }
            for _ in 0..6 {
                stepped.harness.frame();
                stepped.harness.render();
                fresh.harness.frame();
            }
            assert_alike(&mut stepped, &mut fresh, &format!("seed {seed}, in the middle of transitions"));
        }
    }
}
