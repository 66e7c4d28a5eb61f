//! A game's options, with the example's 25 of them.

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../../examples/options.rs"]
pub mod example;
mod file;
mod screen;

use std::path::Path;

use proscenium::{Chord, Game, GameCx, Result, options::Options, prelude::*, testing::Session};

use crate::common::*;

pub struct Host {
    pub options: Options,
    /// How many updates have had a change of the shadows.
    shadow_changes: usize,
}

impl Game for Host {
    fn update(&mut self, ui: &mut Ui, _: &mut GameCx) -> Result<()> {
        self.shadow_changes += usize::from(self.options.update(ui).has(example::SHADOWS));
        Ok(())
    }
}

pub type Visit = Session<Host>;

/// The open screen of some options, which are saved in a folder if there is one.
pub fn visit(declare: impl FnOnce(&mut Ui) -> Options, folder: Option<&Path>) -> Visit {
    let mut ui = Ui::new();
    let mut options = declare(&mut ui);
    folder.into_iter().for_each(|folder| options.load(&mut ui, folder).unwrap());
    options.open(&mut ui, ONE);
    let mut visit = Session::new(Host { options, shadow_changes: 0 }, ui);
    visit.wait(0.3);
    visit
}

pub fn press(visit: &mut Visit, inputs: impl IntoIterator<Item = impl Into<Chord>>) {
    for input in inputs {
        visit.press(input);
        visit.wait(0.05);
    }
}

pub fn click(visit: &mut Visit, names: &[&str]) {
    for name in names {
        visit.click(name);
        visit.wait(0.3);
    }
}

#[test]
fn the_example_has_25_options_in_under_100_lines() {
    let source = include_str!("../../../examples/options.rs");
    assert_eq!(source.matches("        .option(").count(), 25);
    assert!(source.lines().count() < 100);
}
