//! Fluent messages, and switching between them.

use proscenium::{Error, Language, Missing, ReadingDirection, prelude::*};

use super::*;
use crate::{common::*, controls::get};

pub(super) fn speaking(tag: &str, files: &[(&str, &str)]) -> Ui {
    let mut ui = Ui::new();
    files.iter().for_each(|(tag, fluent)| ui.add_translations(language(tag), fluent).unwrap());
    ui.set_language(language(tag));
    ui
}

#[test]
fn plurals_follow_each_languages_rules() {
    let forms =
        "n = { $n ->\n [zero] zero\n [one] one\n [two] two\n [few] few\n [many] many\n *[other] other\n}";
    for (tag, expected) in [
        ("en", "other one other other other other other"),
        ("pl", "many one few few many many other"),
        ("ar", "zero one two few many other other"),
        ("ja", "other other other other other other other"),
    ] {
        let mut ui = speaking(tag, &[(tag, forms)]);
        let found = [0.0, 1.0, 2.0, 3.0, 11.0, 100.0, 1.5].map(|n| ui.translate(&tr("n").arg("n", n)));
        assert_eq!(found.join(" "), expected);
        for odd in [f64::NAN, f64::INFINITY, -1e300, 1e-300, 1e19] {
            assert!(expected.contains(&ui.translate(&tr("n").arg("n", odd))));
        }
    }
}

#[test]
fn arguments_terms_attributes_and_nested_messages_are_put_in() {
    let fluent = "-game = Shardkeeper\nsword = Schwert\nfound = { $who } fand { $count } × { $item }\n  .title = { -game }";
    let mut ui = speaking("de", &[("de", fluent)]);
    let found = tr("found").arg("who", "Wren").arg("count", 0.1_f32).arg("item", tr("sword"));
    assert_eq!(ui.translate(&found), "Wren fand 0,1 × Schwert");
    assert_eq!(ui.translate(&tr("found.title")), "Shardkeeper");
    assert_eq!(ui.translate(&tr("found").arg("count", 2)), "{$who} fand 2 × {$item}");
}

#[test]
fn a_message_comes_from_the_nearest_language_then_the_fallbacks_then_its_source() {
    let files = [
        ("pt-BR", "a = pt-BR"),
        ("pt", "a = pt\nb = pt"),
        ("es", "b = es\nc = es"),
        ("en", "c = en\nd = en"),
        ("zh-TW", "d = zh-TW"),
    ];
    let all = |ui: &mut Ui| {
        [tr("a"), tr("b"), tr("c"), tr("d"), tr("e").or("source"), tr("f")]
            .map(|it| ui.translate(&it))
            .join(" ")
    };
    let mut ui = speaking("pt_BR", &files);
    assert_eq!(all(&mut ui), "pt-BR pt en en source f");
    ui.set_fallback_languages(["es", "en"].map(language));
    assert_eq!(all(&mut ui), "pt-BR pt es en source f");
    assert_eq!(["zh-HK", "zh-CN"].map(|tag| speaking(tag, &files).translate(&tr("d"))), ["zh-TW", "en"]);
}

#[test]
fn a_missing_key_shows_its_source_and_is_reported_once_for_each_language() {
    let label = || text(tr("coins").or("{ $n } coins").arg("n", 3));
    let mut game = showing(column().children((label().name("Text"), label())));
    for (tag, reports) in [("en", 0), ("de", 1), ("fr", 1), ("de", 0)] {
        game.ui.set_language(language(tag));
        assert_eq!(words(&mut game, "Text"), "3 coins");
        assert_eq!(game.drain::<Missing>(), vec![Missing::Message(language(tag), "coins".into()); reports]);
    }
}

#[test]
fn a_broken_file_names_its_lines_and_keeps_its_good_messages() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut ui) = (folder.path().join("de.ftl"), speaking("de", &[]));
    let deep = "{".repeat(100_000);
    std::fs::write(
        &path,
        format!("a = eins\nb = {{ $open\nc = drei\n\nno equals sign\nd = {deep}\ne = fünf\n"),
    )
    .unwrap();
    let error = ui.load_translations(language("de"), &path).unwrap_err().to_string();
    assert!(["de.ftl", "line 2", "line 5", "line 6"].iter().all(|it| error.contains(it)), "{error}");
    assert_eq!(["a", "b", "c", "e"].map(|key| ui.translate(&tr(key))), ["eins", "b", "drei", "fünf"]);
    assert!(matches!(
        ui.load_translations(language("de"), folder.path().join("none.ftl")),
        Err(Error::Io { .. })
    ));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (folder, clean) = (tempfile::tempdir().unwrap(), "a = Grüße\nb =\n    eins\n    zwei\n");
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{FEFF}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into(),
        clean.trim().into(),
        utf16,
    ] {
        let (path, mut ui) = (folder.path().join("de.ftl"), speaking("de", &[]));
        std::fs::write(&path, bytes).unwrap();
        ui.load_translations(language("de"), path).unwrap();
        assert_eq!(["a", "b"].map(|key| ui.translate(&tr(key))), ["Grüße", "eins\nzwei"]);
    }
}

#[test]
fn messages_that_loop_or_multiply_end() {
    let laughs =
        (1..30).map(|n| format!("m{n} = {}\n", format!("{{ m{} }}", n - 1).repeat(10))).collect::<String>();
    let chain = (1..20_000).map(|n| format!("c{n} = {{ c{} }}\n", n - 1)).collect::<String>();
    let mut ui = speaking("en", &[("en", &format!("a = {{ b }}\nb = {{ a }}\nm0 = ha\n{laughs}{chain}"))]);
    for key in ["a", "m29", "c19999"] {
        assert!(ui.translate(&tr(key)).len() < 10_000);
    }
}

#[test]
fn a_language_is_mirrored_if_its_usual_or_named_script_runs_right_to_left() {
    for tag in ["ms", "ms-MY", "az", "uz", "pa-IN", "ha", "kk", "ky", "ku", "tg", "tk", "id", "tr", "ar-Latn"]
    {
        assert_eq!(language(tag).direction(), ReadingDirection::LeftToRight, "{tag}");
    }
    for tag in
        ["ar", "he", "iw", "fa", "ur", "ps", "yi", "dv", "ckb", "ug", "pa-PK", "uz-AF", "ms-Arab", "en-XB"]
    {
        assert_eq!(language(tag).direction(), ReadingDirection::RightToLeft, "{tag}");
    }
}

#[test]
fn a_games_function_shows_its_answer_or_chooses_a_variant() {
    let fluent = "foe = You face { THE($who, case: \"upper\") }
pair = { HALF($n) ->\n [one] a pair\n *[other] { HALF($n) } pairs\n}
-sword = { $case ->\n [genitive] sword's\n *[plain] sword\n}
hilt = { -sword(case: \"genitive\") } hilt, { THE(-sword) }
odd = { THE(3) } { NONE() }";
    let mut ui = speaking("en", &[("en", fluent)]);
    ui.add_message_function("THE", |call| {
        let article = if call.option("case") == Some("upper") { "The" } else { "the" };
        Some(format!("{article} {}", call.text(0)?).into())
    });
    ui.add_message_function("HALF", |call| Some((call.number(0)? / 2.0).into()));
    assert_eq!(ui.translate(&tr("foe").arg("who", "troll")), "You face The troll");
    assert_eq!([2, 4000].map(|n| ui.translate(&tr("pair").arg("n", n))), ["a pair", "2,000 pairs"]);
    assert_eq!(ui.translate(&tr("hilt")), "sword's hilt, the sword");
    assert_eq!(ui.drain_diagnostics().count(), 0);
    assert_eq!(ui.translate(&tr("odd")), "{THE()} {NONE()}");
    assert!(ui.drain_diagnostics().any(|it| it.message.contains("odd: there is no answer from THE()")));

    let mut game = Harness::with_ui(ui);
    game.open(Layer::GAME, rich(tr("foe").arg("who", "<b>Orc</b>")).name("Foe"));
    assert_eq!(words(&mut game, "Foe"), "You face The <b>Orc</b>");
}

#[test]
fn a_wrong_tag_is_named() {
    for tag in ["", "English", "de--DE", "日本語"] {
        assert!(tag.parse::<Language>().unwrap_err().to_string().contains(&format!("{tag:?}")));
    }
}

#[test]
fn switching_language_changes_every_label_and_keeps_focus_and_state() {
    let mut game = with_fonts(showing(column().width(400.0).children((
        text_field("").name("Field").placeholder(tr("word")),
        picker([tr("none"), tr("word")], 0).name("Picker"),
        dropdown([tr("word"), tr("none")], 0).name("Dropdown"),
        tabs().page(tr("word"), column()),
        scroller().name("Scroller").height(60.0).extend(numbered(0..5)),
        rich(tr("link")).name("Rich"),
        action_bar(),
    ))));
    for (tag, word, back) in [("en", "Gate", "Back"), ("ar", "الباب", "ادخل")] {
        let fluent = format!("word = {word}\nlink = <a=x>{word}</a>\nproscenium-back = {back}");
        game.ui.add_translations(language(tag), &fluent).unwrap();
    }
    game.click("Field");
    game.type_text("Wr");
    game.edit("Scroller").set_scroll_offset((0.0, 30.0));
    game.ui.set_language(language("ar"));
    game.type_text("en");
    assert_eq!(
        (get::<TextField>(&game, "Field").text(), game.widget("Scroller").scroll_offset().y),
        ("Wren", 30.0)
    );

    game.click("Picker");
    let link = game.widget("Rich").children().next().unwrap().id();
    game.ui.edit(link).unwrap().focus();
    for (tag, shown, gone) in [("en", ["Gate", "Back"], "الباب"), ("ar", ["الباب", "ادخل"], "Gate")]
    {
        game.ui.set_language(language(tag));
        game.wait(0.5);
        let labels = game.labels();
        assert!(shown.iter().all(|it| labels.contains(it)) && !labels.contains(&gone), "{labels:?}");
        assert_eq!(game.focused(), Some(shown[0]));
    }
}

#[test]
fn a_subtree_can_keep_a_language_of_its_own() {
    let mut game = showing(column().children((
        text(tr("a")).name("Outer"),
        column().language(language("de")).child(text(tr("a")).name("Inner")),
    )));
    game.ui.add_translations(language("de"), "a = Tor").unwrap();
    game.ui.add_translations(Language::ENGLISH, "a = Gate").unwrap();
    assert_eq!(["Outer", "Inner"].map(|name| words(&mut game, name)), ["Gate", "Tor"]);
}

#[test]
fn the_pseudo_language_lengthens_messages_and_leaves_tags_and_arguments() {
    let source = "<b>Save</b> &amp; quit, { $name }<prompt=Confirm/>";
    let mut game = showing(column().align(Align::Start).children((
        rich(tr("a").or(source).arg("name", "Wren")).name("Rich"),
        text(tr("b").or("Continue the journey")).name("Long"),
        text(tr("c").or("OK")).name("Short"),
    )));
    let widths = |game: &mut Harness| ["Long", "Short"].map(|name| game.rect(name).width());
    let before = widths(&mut game);
    game.ui.set_language(Language::PSEUDO);
    assert_eq!(words(&mut game, "Rich"), "[Šååvéé & qüüîît, Wren\u{FFFC}··]");
    assert!(widths(&mut game).iter().zip(before).all(|(now, before)| *now > 1.35 * before));
    assert_eq!(game.drain::<Missing>(), []);
}

#[test]
fn numbers_and_lengths_in_a_message_are_bounded() {
    let huge = format!("big = {}\nhuge = {}", "x".repeat(500_000), "{ big }".repeat(50));
    let fluent =
        "a = { NUMBER($n, minimumFractionDigits: 200000000) }\nb = { NUMBER($n, maximumFractionDigits: 1) }
c = { NUMBER($n, minimumFractionDigits: 20) ->\n [one] one\n *[other] other\n}";
    let credits = format!("credits =\n{}", "  Ann (art)\n".repeat(300));
    let mut ui = speaking("en", &[("en", fluent), ("en", &huge), ("en", &credits)]);
    assert_eq!(
        ["a", "b", "c"].map(|key| ui.translate(&tr(key).arg("n", 1.26))),
        ["1.260000", "1.3", "other"]
    );
    assert_eq!(ui.translate(&tr("huge")).len(), 1 << 20);
    let long = format!("d = {{ {0}.{0} ->\n [one] one\n *[other] other\n}}", "1".repeat(50_000));
    ui.add_translations(Language::ENGLISH, &long).unwrap();
    assert_eq!(ui.translate(&tr("d")), "other");
}

#[test]
fn any_source_text_takes_its_arguments_and_a_wrong_name_in_a_file_is_reported() {
    let mut game = showing(text(tr("hello").arg("name", "Wren")));
    for source in ["Hi { $n }\n[Press A]", "... { $n }\n  * one\n\n.two }"] {
        assert_eq!(game.ui.translate(&tr("a").or(source).arg("n", "W")), source.replace("{ $n }", "W"));
    }
    game.drain::<Missing>();
    game.ui.add_translations(Language::ENGLISH, "hello = Hello { $nam }").unwrap();
    game.frame();
    assert!(
        matches!(&game.drain::<Missing>()[..], [Missing::Name(it)] if it.contains("hello") && it.contains("$nam"))
    );
}

#[test]
fn an_open_list_follows_the_language() {
    let mut game = showing(dropdown([tr("a").or("Low"), tr("b").or("High")], 0));
    game.ui.add_translations(language("de"), "b = Hoch").unwrap();
    game.press(Key::Enter);
    game.ui.set_language(language("de"));
    game.frame();
    assert_eq!(game.labels(), ["Low", "Low", "Hoch"]);
}

#[test]
fn a_fluent_file_reads_the_same_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let mut ui = Ui::new();
        ui.add_translations(Language::ENGLISH, &["a = One", "b =", "    Two", "    lines"].join(end))
            .unwrap();
        assert_eq!(["a", "b"].map(|it| ui.translate(&tr(it))), ["One", "Two\nlines"]);
    }
}

#[test]
fn a_file_that_is_not_valid_in_its_encoding_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let lone_surrogate = [0xFEFF, 0x23, 0x0A, 0x23, 0xD800, 0x0A].map(u16::to_le_bytes).concat();
    for bytes in [&b"# \xEF\xBF\xBD\r\n# Zur\xFCck\n"[..], b"#\r# Zur\xFCck\r", &lone_surrogate] {
        std::fs::write(&path, bytes).unwrap();
        for error in [
            Ui::new().load_translations(language("de"), &path).unwrap_err(),
            proscenium::Settings::default().load(&path).unwrap_err(),
            proscenium::Bindings::default().load(&path).unwrap_err(),
            proscenium::testing::Script::open(&path).unwrap_err(),
            proscenium::read_text(&path).unwrap_err(),
        ] {
            assert!(error.to_string().contains("file: line 2: this is not UTF-"), "{error}");
        }
    }
}
