//! Any gradient that is read has finite colours.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(gradient) = text.parse::<proscenium::Gradient>() {
        for color in [0.0, 0.3, 1.0].map(|it| gradient.color_at(it)) {
            assert!((color.r + color.g + color.b + color.a).is_finite());
        }
    }
});
