//! Any markup can be laid out and typed out.

#![no_main]

use std::cell::RefCell;

use proscenium::{prelude::*, testing::Harness};

thread_local!(static GAME: RefCell<Harness> = RefCell::new(Harness::new(640, 360)));

libfuzzer_sys::fuzz_target!(|markup: &str| {
    GAME.with_borrow_mut(|game| {
        let screen = game.open(
            Layer::MENU,
            rich(markup.to_owned()).typewriter(600.0).width(200.0).max_lines(markup.len() as u32 % 4),
        );
        game.frame();
        assert!(game.ui.get(screen).unwrap().subtree().all(|it| it.size().is_finite()));
        game.ui.close(screen);
    })
});
