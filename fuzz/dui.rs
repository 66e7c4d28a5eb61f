//! Any bytes print as they were, and a file that passes its check can be shown.

#![no_main]

use proscenium::{
    Assets,
    markup::{Document, Library},
    prelude::*,
    testing::Harness,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = Document::parse("a.dui", bytes) else { return };
    assert_eq!(document.to_bytes(), bytes);
    let card = b"props { Text Title }  Panel { Text Heading { Text <- Title }  slot Body default }";
    let mut library =
        Library::new(Assets::embedded([("a.dui", bytes.to_vec()), ("card.dui", card.to_vec())]));
    match library.load("a.dui") {
        Ok(class) => {
            let mut game = Harness::new(640, 360);
            game.open(Layer::MENU, &class);
            game.press(Key::Enter);
            game.frame();
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
