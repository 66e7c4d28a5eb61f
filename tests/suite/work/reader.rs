//! A screen reader is told what has changed, and only that is described again.

use std::collections::HashMap;

use proscenium::{accesskit, prelude::*, testing::Harness};

use super::cells;
use crate::{
    common::*,
    generated::{Generator, Mix},
};

#[test]
fn one_label_is_described_alone() {
    let [few, many] = [200, 2000].map(|count| {
        let mut game = cells(count);
        game.ui.set_narration(true);
        game.ui.accessibility_update().unwrap();
        game.wait(0.1);
        game.set_text("#7", "New");
        let update = game.ui.accessibility_update().unwrap();
        game.frame();
        assert_eq!(Vec::from_iter(update.nodes.iter().map(|(_, node)| node.label())), [Some("New")]);
        game.ui.counts().descriptions
    });
    assert!(few <= 4 && many <= 4, "{few} {many}");
}

#[test]
fn a_tooltip_that_is_added_later_is_heard() {
    let mut game = showing(menu(&["A"]));
    game.ui.accessibility_update().unwrap();
    game.edit("A").set_tooltip("Help");
    assert_eq!(game.ui.accessibility_update().unwrap().nodes[0].1.description(), Some("Help"));
}

#[test]
fn the_changes_add_up_to_the_tree_that_a_new_reader_gets() {
    for seed in 0..seeds(12) {
        let (mut game, mut generator) = (Harness::new(320, 240), Generator::new(seed, Mix::Repeatable));
        let screen = game.open(Layer::MENU, generator.screen());
        let root = game.ui.find::<Panel>(screen, "Root").unwrap().id();
        let mut told = HashMap::<accesskit::NodeId, accesskit::Node>::new();
        for step in 0..60 {
            match step % 3 {
                0 => _ = game.press([DOWN, RIGHT, Key::Tab, Key::Enter][generator.random.usize(..4)]),
                _ => generator.change(&mut game, root),
            }
            game.frame();
            told.extend(game.ui.accessibility_update().into_iter().flat_map(|update| update.nodes));

            game.ui.reset_accessibility();
            for (id, node) in game.ui.accessibility_update().unwrap().nodes {
                assert_eq!(told.get(&id), Some(&node), "seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn a_label_that_gets_wider_in_a_long_column_is_described_alone() {
    let lines = (0..300).map(|line| text("Old").name(format!("Line{line}")));
    let mut game = showing(scroller().size(200.0, 300.0).extend(lines));
    game.ui.accessibility_update().unwrap();
    game.frame();
    game.set_text("Line3", "Much wider");
    game.ui.accessibility_update().unwrap();
    game.frame();
    assert!(game.ui.counts().descriptions <= 4, "{:?}", game.ui.counts());
}
