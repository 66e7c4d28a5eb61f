//! A frame costs what changed. These count the work; the benchmark times it.

mod data;
mod edits;
mod frames;
mod input;
mod layout;
mod reader;

use proscenium::{FrameCounts, prelude::*, testing::Harness};

fn cells(count: usize) -> Harness {
    let cell = |index: usize| {
        button(text(index.to_string()).name(format!("#{index}"))).size(48.0, 43.0).padding(0.0)
    };
    let rows = (0..count / 40).map(|line| row().extend((line * 40..line * 40 + 40).map(cell)));
    let mut game = Harness::new(1920, 1080);
    game.open(Layer::MENU, scroller().name("Grid").height(1075.0).padding(0.0).font_size(14.0).extend(rows));
    game.frame();
    game
}

fn cost(game: &mut Harness, change: impl FnOnce(&mut Harness)) -> FrameCounts {
    game.wait(0.1);
    change(game);
    game.frame();
    game.ui.counts()
}
