use proscenium::{Scaling, TextOverflow, prelude::*};

use crate::common::*;

const LINE: f32 = 23.0;
const SENTENCE: &str = "The quick brown fox jumps over the lazy dog";

/// The bundled semibold face, under another family name of the same length.
fn renamed_font() -> Vec<u8> {
    let mut bytes = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf").to_vec();
    let (old, new) = (b"\0I\0n\0t\0e\0r", b"\0O\0u\0t\0e\0r");
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn text_wraps_is_cut_or_spills() {
    let texts = (
        text(SENTENCE).name("Wrap"),
        text(SENTENCE).name("Ellipsis").text_overflow(TextOverflow::Ellipsis),
        text(SENTENCE).name("Spill").text_overflow(TextOverflow::Spill),
        text(SENTENCE).name("Two").max_lines(2),
        text("one\r\ntwo\nthree").name("Breaks"),
        text("").name("Empty"),
        text("one\ntwo\nthree").name("Cut").max_lines(2),
    );
    let mut game = showing(column().width(150.0).children(texts));
    let lines = ["Wrap", "Ellipsis", "Spill", "Two", "Breaks", "Empty", "Cut"]
        .map(|name| game.rect(name).height() / LINE);
    assert_eq!(lines, [3.0, 1.0, 1.0, 2.0, 3.0, 1.0, 2.0]);
}

#[test]
fn in_a_tight_row_a_sentence_gives_way_and_a_word_does_not() {
    let mut roomy = showing(row().children((text(SENTENCE), button("Continue"))));
    let mut tight = showing(row().width(300.0).children((text(SENTENCE), button("Continue"))));
    assert_eq!(tight.rect("Continue").width(), roomy.rect("Continue").width());
    assert_eq!(tight.rect("Continue").max.x, 300.0);
}

#[test]
fn no_label_wraps_inside_its_own_measured_width() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut label = || {
        (0..random.usize(3..18))
            .map(|at| if at % 5 == 2 { ' ' } else { random.alphanumeric() })
            .collect::<String>()
    };
    let labels = (0..200).map(|_| column().padding(3.3).child(text(label()).font_size(13.7)));
    let mut game =
        showing(column().name("All").align(Align::Center).text_align(TextAlign::Center).extend(labels));
    for scale in [1.0, 1.1667, 1.25, 1.5, 2.0] {
        game.ui.set_scaling(Scaling::Fixed(scale));
        game.settle();
        for label in game.widget("All").subtree().filter_map(|it| it.downcast::<Text>()) {
            assert_eq!(label.size().y, 18.0, "{:?} at {scale}", label.text());
        }
    }
}

#[test]
fn a_games_own_font_is_used_by_name_also_by_text_that_was_already_showing() {
    let texts = (text(SENTENCE).name("Default"), text(SENTENCE).name("Own").font("Outer"));
    let mut game = showing(column().align(Align::Start).children(texts));
    let regular = game.rect("Default").width();
    assert_eq!(game.rect("Own").width(), regular, "an unknown family is set in the default");

    assert_eq!(game.ui.add_font(renamed_font()).unwrap().name(), "Outer");
    assert!(game.rect("Own").width() > regular);
    assert_eq!(game.rect("Default").width(), regular);
}

#[test]
fn any_string_stays_text() {
    let hostile = [
        "<b>{x}</b>\\n",
        "abc\u{2029}אבג\u{1C}def\u{85}مرحبا",
        "\0\u{202E}\u{FEFF}\t",
        "👩‍👩‍👧 e\u{301}\u{301}\u{301}",
        "a\u{1D}א\u{1E}b\rא",
    ];
    let mut game = showing(column().width(60.0).extend(hostile));
    assert_eq!(game.labels(), hostile);
    game.render();
}

#[test]
fn a_limit_on_lines_keeps_justification_and_passes_over_a_final_line_break() {
    let picture = |words: &str, lines| {
        let words = text(words).width(230.0).text_align(TextAlign::Justify).max_lines(lines);
        showing(words).render()
    };
    assert_eq!(difference(&picture("one\ntwo\r\n", 2), &picture("one\ntwo", 0)), 0);

    let (whole, cut) = (picture(&SENTENCE.repeat(3), 0), picture(&SENTENCE.repeat(3), 3));
    let two_lines = 800 * 4 * 2 * LINE as usize;
    assert!(whole.as_bytes()[..two_lines] == cut.as_bytes()[..two_lines]);
}
