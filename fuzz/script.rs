//! Any script that is read is written as the same steps, and breaks no promise when it is played.

#![no_main]

use proscenium::{
    prelude::*,
    testing::{Harness, Monkey, Script, Step},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut script) = text.parse::<Script>() else { return };
    assert_eq!(script.to_string().parse::<Script>().unwrap(), script);
    script.steps.retain(|it| !matches!(it, Step::Wait(_) | Step::Focus(_)));
    let mut game = Harness::new(640, 360);
    let controls = (
        text_field("a"),
        slider(0.0..=1.0, 0.5),
        dropdown(["A", "B"], 0),
        button("Go").draggable(Draggable::new(1)),
    );
    game.open(Layer::MENU, scroller().height(120.0).children(controls));
    Monkey::replay(&script, &mut game).unwrap();
});
