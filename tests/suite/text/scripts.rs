//! Fonts, shaping, line breaks and fitting.

use proscenium::{Language, Missing, TextOverflow, prelude::*};
use unicode_segmentation::UnicodeSegmentation;

use super::*;
use crate::common::*;

fn sample(words: &str) -> Harness {
    with_fonts(showing(column().align(Align::Start).child(text(words).name("Text").font_size(20.0))))
}

fn width(words: &str) -> f32 {
    layout(&mut sample(words), "Text").bounds().width()
}

#[test]
fn each_script_finds_the_font_that_the_game_supplied() {
    for (words, tag, family) in [
        (ARABIC, "ar", "Noto Sans Arabic"),
        (HEBREW, "he", "Noto Sans Hebrew"),
        (HINDI, "hi", "Noto Sans Devanagari"),
        (THAI, "th", "Noto Sans Thai"),
        (JAPANESE, "ja", "Noto Sans CJK JP"),
        (CHINESE, "zh", "Noto Sans CJK SC"),
        (KOREAN, "ko", "Noto Sans CJK KR"),
        (EMOJI, "en", "Noto Color Emoji"),
    ] {
        let mut game = Harness::new(800, 600);
        game.ui.set_language(language(tag));
        let mut game = with_fonts(game);
        game.open(Layer::GAME, text(format!("A1 {words}")).name("Text"));
        game.frame();
        let fonts = [0, 1, 3].map(|place| game.widget("Text").font_at(place));
        assert_eq!(fonts, ["Inter", "Inter", family].map(Some));
        assert_eq!(game.drain::<Missing>(), [], "{tag}");
    }
}

#[test]
fn letters_join_and_sequences_become_one_picture() {
    let apart = |words: &str| words.chars().map(|it| width(&it.to_string())).sum::<f32>();
    assert!(width("القلعة") < 0.8 * apart("القلعة"));
    assert!(width("क्ष") < 0.8 * apart("कष"));
    assert_eq!(width("שָׁ"), width("ש"));
    assert_eq!([FAMILY, "👍🏽", "🇯🇵", "❤️", "1️⃣"].map(width), [width("🔥"); 5]);
}

#[test]
fn a_right_to_left_sentence_keeps_its_numbers_and_latin_words_in_their_order() {
    let words = "افتح Gate 12 الباب";
    let layout = layout(&mut sample(words), "Text");
    let left_of = |part: &str| {
        let at = words.find(part).unwrap();
        layout.boxes(at..at + part.len()).next().unwrap().min.x
    };
    assert!(layout.is_right_to_left());
    assert!(["الباب", "Gate", "1", "2", "افتح"].map(left_of).is_sorted());
}

#[test]
fn a_han_character_takes_the_form_of_the_games_language() {
    let mut game = sample("直");
    let mut form = |tag| {
        game.ui.set_language(language(tag));
        game.frame();
        (game.widget("Text").font_at(0).unwrap().to_owned(), game.render())
    };
    let ((japanese, before), (chinese, after)) = (form("ja-JP"), form("zh-CN"));
    assert_eq!([japanese, chinese], ["Noto Sans CJK JP", "Noto Sans CJK SC"]);
    assert!(difference(&before, &after) > 128);

    game.ui.set_fallback_fonts(language("zh"), ["Noto Sans CJK JP"]);
    game.open(Layer::GAME, rich("直<lang=ko>直</lang>").name("Mixed"));
    game.frame();
    let fonts = [0, 3].map(|place| game.widget("Mixed").font_at(place).unwrap());
    assert_eq!(fonts, ["Noto Sans CJK JP", "Noto Sans CJK KR"]);
}

#[test]
fn a_language_can_put_another_family_in_place_of_one() {
    let mut game = sample("1");
    game.ui.substitute_font(language("ja"), "Inter", "Noto Sans CJK JP");
    for (tag, family) in [("ja-JP", "Noto Sans CJK JP"), ("de", "Inter")] {
        game.ui.set_language(language(tag));
        game.frame();
        assert_eq!(game.widget("Text").font_at(0), Some(family));
    }
}

#[test]
fn a_missing_glyph_is_reported_once_and_system_fonts_help_only_when_asked() {
    // DejaVu Sans has Armenian, and `./dev test` installs it.
    let mut game = showing(column().children((text("Ա Ա").name("Text"), text("Ա again"))));
    game.frame();
    assert_eq!(game.drain::<Missing>(), [Missing::Glyph('Ա')]);
    game.set_text("Text", "Ա, still");
    game.frame();
    assert_eq!((game.drain::<Missing>(), game.widget("Text").font_at(0)), (vec![], Some("Inter")));

    game.ui.use_system_fonts();
    game.frame();
    assert_ne!(game.widget("Text").font_at(0), Some("Inter"));
    assert_eq!(game.widget("Text").font_at(4), Some("Inter"));
}

#[test]
fn thai_and_japanese_wrap_with_each_cluster_once_and_no_closing_mark_first() {
    for sentence in [THAI, JAPANESE] {
        let mut game = sample(sentence);
        let starts: Vec<_> = sentence.grapheme_indices(true).map(|(at, _)| at).collect();
        for width in 40..=300 {
            game.edit("Text").set_width(width as f32);
            let layout = layout(&mut game, "Text");
            let lines: Vec<_> = layout.lines().map(|bytes| &sentence[bytes]).collect();
            assert_eq!(lines.concat(), sentence);
            assert!(layout.lines().all(|line| starts.contains(&line.start)), "{lines:?}");
            let is_sound = |line: &&str| {
                !line.starts_with(['」', '）', '、', '。', '！', 'ょ', 'っ', ')', '!', 'ะ', 'า'])
                    && !line.ends_with(['「', '（', '(', 'เ', 'แ', 'ไ', 'ใ'])
            };
            assert!(lines.len() > 1 && lines.iter().all(is_sound), "at {width}: {lines:?}");
            assert!(width < 80 || layout.bounds().width() <= width as f32, "at {width}: {lines:?}");
        }
    }
}

#[test]
#[cfg(feature = "thai")]
fn thai_breaks_between_its_words() {
    let words = ["ปราสาท", "เก่า", "ละลาย", "แล้ว"];
    let (sentence, mut game) = (words.concat(), sample(&words.concat()));
    for width in 75..150 {
        game.edit("Text").set_width(width as f32);
        let layout = layout(&mut game, "Text");
        let lines: Vec<_> = layout.lines().map(|bytes| &sentence[bytes]).collect();
        assert!(lines.iter().all(|line| words.iter().any(|word| line.starts_with(word))), "{lines:?}");
    }
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks() {
    assert_eq!(width("Ein\u{AD}stellungen").round(), width("Einstellungen").round());
    let mut game = sample("Ein\u{AD}stellungen");
    game.edit("Text").set_width(110.0);
    let layout = layout(&mut game, "Text");
    assert_eq!(layout.lines().collect::<Vec<_>>(), [0..5, 5..15]);
    assert!(layout.boxes(0..5).next().unwrap().width() > width("Ein") + 5.0);
}

#[test]
fn a_german_label_shrinks_to_its_least_size_and_then_ends_in_an_ellipsis() {
    let label = |key| button(tr(key)).name(key).width(160.0).shrink_to_fit(14.0);
    let mut game = showing(column().children(["quit", "options", "save"].map(label)));
    game.ui.add_translations(Language::ENGLISH, "quit = Quit\noptions = Options\nsave = Save").unwrap();
    let german = "quit = Beenden\noptions = Einstellungen …\nsave = Spielstand dauerhaft speichern";
    game.ui.add_translations(language("de"), german).unwrap();
    let fits = |game: &mut Harness| {
        ["quit", "options", "save"].map(|name| {
            let (layout, rect) = (layout(game, name), game.rect(name));
            assert!(
                layout.lines().len() == 1 && layout.bounds().width() < rect.width() && rect.width() == 160.0
            );
            (layout.font_size(), layout.is_cut())
        })
    };
    let english = fits(&mut game);
    let full = english[0];
    game.ui.set_language(language("de"));
    let [quit, options, save] = fits(&mut game);
    assert_eq!((quit, options.1, save), (full, false, (14.0, true)));
    assert!(14.0 <= options.0 && options.0 < full.0);
    game.ui.set_language(Language::ENGLISH);
    assert_eq!(fits(&mut game), [full; 3]);
}

#[test]
fn a_paragraph_shrinks_to_the_height_of_its_box() {
    let words = "Six shards lie among the ruins of the old keep, far to the north.";
    let mut game = showing(text(words).name("Text").size(200.0, 44.0).min_font_size(10.0));
    let layout = layout(&mut game, "Text");
    assert!(layout.bounds().height() <= 44.0 && layout.font_size() < 18.0 && !layout.is_cut());
}

#[test]
fn any_mix_of_scripts_and_controls_is_set_with_each_byte_in_a_line() {
    let pile = format!("a{}", "\u{301}".repeat(700));
    let parts = [
        ARABIC, HEBREW, HINDI, THAI, JAPANESE, EMOJI, &pile, " ", "\n", "\r\n", "\t", "\0", "\u{1C}",
        "\u{85}", "\u{AD}", "\u{202E}", "\u{2067}", "\u{2069}", "\u{2029}", "\u{200D}", "\u{FFFC}",
        "\u{FEFF}", "fi", "(", "1",
    ];
    let (mut random, mut game) = (fastrand::Rng::with_seed(6), sample(""));
    for _ in 0..300 {
        let mut part = || {
            let letters = parts[random.usize(..parts.len())].chars();
            letters
                .clone()
                .skip(random.usize(..letters.count()))
                .take(random.usize(1..800))
                .collect::<String>()
        };
        let words: String = (0..6).map(|_| part()).collect();
        game.set_text("Text", &words);
        (game.edit("Text").set_width(random.f32() * 300.0).set_max_lines(random.u32(0..3)))
            .set_text_overflow(random.choice([TextOverflow::Wrap, TextOverflow::Ellipsis]).unwrap())
            .set_text_align(random.choice([TextAlign::Justify, TextAlign::End]).unwrap())
            .set_min_font_size(random.choice([0.0, 9.0]).unwrap());
        let layout = layout(&mut game, "Text");
        let shown: String = layout.lines().map(|bytes| &words[bytes]).collect();
        let solid = |words: &str| words.replace(|it: char| it.is_whitespace() || it.is_control(), "");
        assert!(layout.is_cut() || solid(&shown) == solid(&words), "{words:?}");
        for (at, _) in words.char_indices().take(50) {
            let caret = layout.caret(at);
            assert!(
                caret.min.is_finite() && words.is_char_boundary(layout.place_at(caret.center())),
                "{words:?}"
            );
        }
    }
}
