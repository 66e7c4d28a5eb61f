//! Markup, spans, inline prompts, links and the typewriter.

use proscenium::{Missing, PadFamily, PadInfo, View, prelude::*};

use super::*;
use crate::{
    common::*,
    controls::{HANDS, Said, edit, get, said},
};

fn showing_rich(rich: Element<RichText>) -> Harness {
    let mut game = with_fonts(showing(column().align(Align::Start).child(rich.name("Text"))));
    game.ui.add_image("coin", picture(8, 8, |_, _| [255, 200, 0, 255]));
    game.frame();
    game
}

fn inline<'a>(game: &'a Harness, index: usize) -> View<'a> {
    game.widget("Text").children().nth(index).unwrap()
}

#[test]
fn tags_are_taken_out_and_what_is_no_tag_stays() {
    for (markup, shown) in [
        ("<b>a<I>b</b>c</I></u>", "abc"),
        ("1 < 2 > 0, <3 <> <=>", "1 < 2 > 0, <3 <> <=>"),
        ("&lt;b&gt; &amp;lt; R&D &nope;", "<b> &lt; R&D &nope;"),
        ("a<br>b<br/>c", "a\nb\nc"),
        ("<color=\"red\">open <size=+4", "open <size=+4"),
        ("<<b>>", "<>"),
        ("a<img=coin/>b<img=\"coin\" />", "a\u{FFFC}b\u{FFFC}"),
    ] {
        assert_eq!(words(&mut showing_rich(rich(markup)), "Text"), shown);
    }
}

#[test]
fn markup_and_spans_give_the_same_picture() {
    let red = Color::hex(0xFF0000);
    let markup =
        "<b>a</b><i>b<u>c</u></i><s>d</s><size=30><color=red>e</color></size><prompt=Confirm/><a=x>f</a>";
    let spans = [
        span("a").bold(),
        span("b").italic(true),
        span("c").italic(true).underline(true),
        span("d").strike(true),
        span("e").size(30.0).color(red),
        Span::prompt(Action::CONFIRM),
        span("f").link("x"),
    ];
    let [from_markup, from_spans, plain] =
        [rich(markup), rich_spans(spans), rich("abcdef")].map(|it| showing_rich(it).render());
    assert_eq!(difference(&from_markup, &from_spans), 0);
    assert!(difference(&from_markup, &plain) > 128);
}

#[test]
fn a_name_that_stands_for_nothing_is_reported_once_and_its_words_stay() {
    let mut game = showing(
        rich("<shout>a</shout><img=gem/><prompt=Fly/><color=reddish>b<shout><font=Nope>c").name("Text"),
    );
    let mut missing = Vec::new();
    for _ in 0..3 {
        missing.extend(game.drain::<Missing>());
        game.frame();
    }
    let names = ["shout", "img=gem", "prompt=Fly", "color=reddish", "font=Nope"];
    assert!(
        missing.len() == 5 && names.iter().all(|&it| missing.contains(&Missing::Name(it.into()))),
        "{missing:?}"
    );
    assert_eq!(words(&mut game, "Text"), "abc");
}

#[test]
fn data_is_never_markup() {
    let sources = [
        ("<b>{ $name }</b>!", "{}!"),
        ("<{ $name }>", "<{}>"),
        ("&{ $name };", "&{};"),
        ("<color={ $name }>x", "x"),
        ("{ $name ->\n *[other] { $name }\n}", "{}"),
    ];
    for name in ["<size=90>Wren</size>", "&lt;", "b", "lt", "red><size=90", "{ $name }", "\u{FDD1}<size=90>a"]
    {
        for (source, shown) in sources {
            let mut game = showing(rich(tr("greeting").or(source).arg("name", name)).name("Text"));
            assert_eq!(words(&mut game, "Text"), shown.replace("{}", &name.replace('\u{FDD1}', "")));
            assert_eq!(game.rect("Text").height(), 23.0);
        }
        let mut game =
            showing(column().children((rich_spans([name]).name("Span"), text(name).name("Plain"))));
        assert_eq!([words(&mut game, "Span"), words(&mut game, "Plain")], [name; 2]);
    }
}

#[test]
fn a_prompt_in_a_sentence_follows_its_players_device_and_bindings() {
    let sentence = |name: &str| rich("Press <prompt=Cancel/> to go").name(name);
    let mut game = showing(row().child(sentence("Text")));
    game.ui.join(TWO).open(Layer::GAME, sentence("Other"));
    let seen = |game: &mut Harness| {
        let (layout, prompt) = (layout(game, "Text"), inline(game, 0).downcast::<Prompt>().unwrap());
        let (room, at) = (layout.room(6).unwrap(), game.widget("Text").rect().min);
        assert!(room.translate(at).center().distance(prompt.rect().center()) < 1.0);
        assert!((0.0..4.0).contains(&(room.width() - prompt.rect().width())));
        (prompt.chord().unwrap().input, prompt.family(), layout.bounds().width())
    };
    let of_other = |game: &Harness| {
        game.widget("Other").children().next().unwrap().downcast::<Prompt>().unwrap().chord()
    };
    let (keys, other) = (seen(&mut game), of_other(&game));
    assert_eq!((keys.0, keys.1), (Key::Escape.into(), None));

    game.ui
        .player(ONE)
        .bindings_mut()
        .unbind(Action::CANCEL, Key::Escape)
        .bind(Action::CANCEL, Key::ControlRight);
    let rebound = seen(&mut game);
    assert!(rebound.0 == Key::ControlRight.into() && rebound.2 != keys.2);

    game.pad(0).connect(PadFamily::PlayStation).press(PadButton::DPadUp);
    let pad = seen(&mut game);
    assert_eq!((pad.0, pad.1), (PadButton::East.into(), Some(PadFamily::PlayStation)));
    assert!(pad.2 < keys.2);

    game.pad(0).disconnect();
    game.pad(0)
        .connect(PadInfo::from(PadFamily::detect(Some(0x1234), "Arcade stick")))
        .press(PadButton::DPadUp);
    assert_eq!((seen(&mut game).1, of_other(&game)), (Some(PadFamily::Generic), other));
}

#[test]
fn an_icon_wraps_like_a_word() {
    for markup in [
        "Take the old <img=coin/>, and open the gate with it.",
        "افتح الباب <img=coin/>، ثم ادخل القلعة القديمة.",
    ] {
        let mut game = showing_rich(rich(markup).text_outline(2.0, Color::BLACK));
        let shown = words(&mut game, "Text");
        let (at, mut rows) = (shown.find('\u{FFFC}').unwrap(), Vec::new());
        for width in 80..=400 {
            game.edit("Text").set_width(width as f32);
            let (layout, icon) = (layout(&mut game, "Text"), inline(&game, 0).rect());
            let (row, line) = layout.lines().enumerate().find(|(_, line)| line.contains(&at)).unwrap();
            assert!(line.contains(&(at + 3)), "its comma stays with it");
            assert!(icon.min.x >= 0.0 && icon.max.x <= width as f32, "at {width}: {icon:?}");
            assert!((icon.center().y - layout.caret(at).center().y).abs() <= 1.0);
            let mut letters = layout.boxes(0..at).chain(layout.boxes(at + 3..shown.len()));
            assert!(!letters.any(|it| it.overlaps(icon.inflate(-1.0))), "at {width}");
            rows.push(row);
        }
        assert!(rows[0] > 0 && rows.is_sorted_by(|a, b| a >= b) && rows.ends_with(&[0]));
    }
}

#[test]
fn links_take_focus_in_reading_order_and_are_pressed_on_any_of_their_lines() {
    let markup = "Read <a=terms>the terms of <b>this</b> game</a> or <a=help>ask</a>.";
    let mut game =
        showing(column().width(180.0).children((rich(markup).name("Text").on_link(Said), item("OK"))));
    assert_eq!(game.focused(), Some("the terms of this game"));
    game.press(PadButton::South);
    assert_eq!(game.walk(&[Key::Tab, Key::Enter, DOWN]), "ask ask OK");
    assert_eq!(said::<String>(&mut game), ["terms", "help"]);

    let boxes: Vec<_> = layout(&mut game, "Text").boxes(5..27).collect();
    assert_eq!(boxes.len(), 2);
    for hand in HANDS {
        [boxes[0].center(), boxes[1].center(), Vec2::new(10.0, 10.0)]
            .into_iter()
            .for_each(|at| hand.click_at(&mut game, at));
        assert_eq!(said::<String>(&mut game), ["terms"; 2], "{hand:?}");
    }
}

#[test]
fn a_typewriter_shows_whole_graphemes_in_order_and_nothing_moves() {
    let markup = format!("Bring <img=coin/> to the {FAMILY} at the cafe\u{301} by the gate.");
    let mut game = showing_rich(rich(markup).width(150.0).typewriter(30.0).on_revealed(Said(())));
    let (first, shown, icon) = (layout(&mut game, "Text"), words(&mut game, "Text"), inline(&game, 0).rect());
    assert_eq!(first.lines().len(), 3);
    let mut stops = Vec::new();
    while get::<RichText>(&game, "Text").is_revealing() {
        assert_eq!(said::<()>(&mut game), []);
        let now = layout(&mut game, "Text");
        assert!(now.boxes(0..shown.len()).eq(first.boxes(0..shown.len())));
        let (stop, counts) = (now.hidden_from().unwrap_or(shown.len()), game.ui.counts());
        assert_eq!(
            (inline(&game, 0).is_shown(), inline(&game, 0).rect(), counts.shapings),
            (stop > 6, icon, 0)
        );
        stops.push(stop);
    }
    stops.dedup();
    let ends = unicode_segmentation::UnicodeSegmentation::grapheme_indices(&*shown, true)
        .map(|(at, it)| at + it.len());
    assert_eq!(stops.into_iter().filter(|&it| it > 0).collect::<Vec<_>>(), ends.collect::<Vec<_>>());
    game.wait(1.0);
    assert_eq!((said::<()>(&mut game).len(), game.ui.next_frame_in()), (1, None));
}

#[test]
fn a_typewriter_pauses_and_changes_speed_by_tag() {
    let mut game = showing_rich(rich("ab<pause=1>cd<speed=10>efghijklmn</speed>op").typewriter(10.0));
    let revealed = [0.25, 0.9, 0.3, 0.07, 0.1].map(|seconds| {
        game.wait(seconds);
        get::<RichText>(&game, "Text").revealed()
    });
    assert!(matches!(revealed, [2, 2, 8..=12, 14, 15]), "{revealed:?}");
    assert_eq!(words(&mut game, "Text"), "abcdefghijklmnop");
}

#[test]
fn a_typewriter_can_be_skipped_starts_again_for_a_new_text_and_goes_on_in_another_language() {
    let mut game =
        showing_rich(rich(tr("line").or("Hello there, traveller")).typewriter(10.0).on_revealed(Said(())));
    game.ui.add_translations(language("de"), "line = Sei gegrüßt, Wanderer").unwrap();
    let revealed = |game: &mut Harness, seconds| {
        game.wait(seconds);
        (get::<RichText>(game, "Text").revealed(), said::<()>(game).len())
    };
    assert_eq!(revealed(&mut game, 0.55), (5, 0));
    game.ui.set_language(language("de"));
    assert_eq!(revealed(&mut game, 0.3), (8, 0));
    edit::<RichText>(&mut game, "Text").reveal_all();
    assert_eq!(revealed(&mut game, 0.1), (21, 1));
    assert!(edit::<RichText>(&mut game, "Text").set_markup("Farewell").view().is_revealing());
    assert_eq!([0.35, 1.0, 1.0].map(|it| revealed(&mut game, it)), [(3, 0), (8, 1), (8, 0)]);
    edit::<RichText>(&mut game, "Text").restart();
    assert_eq!([0.35, 1.0].map(|it| revealed(&mut game, it)), [(3, 0), (8, 1)]);
}

#[test]
fn absurd_markup_is_set_and_drawn() {
    let deep = format!("{}deep{}", "<b>".repeat(10_000), "</b>".repeat(10_000));
    let sizes = "<size=1e30>a<size=-1e30>b<size=NaN>c<size=0>d<size=inf>e<sup><sup><sup>f";
    for (markup, start) in [
        (deep, "deep"),
        ("</b></a>".repeat(5000) + "open<i>", "open"),
        ("<".repeat(1 << 20), "<<<"),
        ("word <b>and</b> ".repeat(1 << 16), "word and word"),
        ("<img=coin/><a=x>a</a>".repeat(5000), "\u{FFFC}a"),
        ("a\0\u{7}\u{1B}\u{1C}\u{202E}<b>\u{2029}\u{2069}b".into(), "a\0"),
        (sizes.into(), "abcdef"),
    ] {
        let mut game = showing_rich(rich(markup).width(300.0).text_outline(1e9, Color::BLACK));
        assert!(words(&mut game, "Text").starts_with(start));
        assert!(game.widget("Text").children().count() <= 1024 && game.rect("Text").max.is_finite());
        game.render();
        assert!(game.render_stats().atlas_bytes <= 64 << 20);
    }
}

#[test]
fn any_soup_of_tags_keeps_its_letters() {
    let parts = [
        "<b>",
        "</b>",
        "<a=1>",
        "</a>",
        "<a=2/>",
        "<size=+9>",
        "</size>",
        "<img=coin/>",
        "<sub>",
        "<br>",
        "</",
        "&",
        ">",
        " ",
    ];
    let (mut random, mut game) =
        (fastrand::Rng::with_seed(2), showing_rich(rich("").width(90.0).max_lines(3)));
    for _ in 0..300 {
        let markup: String = (0..12)
            .flat_map(|_| [parts[random.usize(..parts.len())], "ж", "ب"].into_iter().take(random.usize(1..4)))
            .collect();
        edit::<RichText>(&mut game, "Text").set_markup(&markup);
        assert_eq!(words(&mut game, "Text").matches('ж').count(), markup.matches('ж').count(), "{markup}");
        game.press(Key::Tab);
    }
}

#[test]
fn icons_shrink_with_the_words() {
    let sentence = rich("Press <prompt=Confirm/> to continue on your way").font_size(40.0);
    let mut game = showing_rich(sentence.width(300.0).shrink_to_fit(10.0));
    let (layout, icon) = (layout(&mut game, "Text"), inline(&game, 0).rect());
    assert!(
        layout.font_size() < 25.0 && (icon.height() / layout.font_size() - 1.25).abs() < 0.05,
        "{icon:?}"
    );
    assert!(layout.room(6).unwrap().inflate(1.0).encloses(icon));
}

#[test]
fn numeric_references_stand_for_their_characters_and_make_no_tags() {
    for (markup, shown) in [
        ("5&#x20AC; or 5&#8364;, Wren&apos;s", "5€ or 5€, Wren's"),
        ("&#60;b&#62;", "<b>"),
        ("&#xD800; &#0; &#; &#x110000; &#+65; &#65", "&#xD800; &#0; &#; &#x110000; &#+65; &#65"),
    ] {
        assert_eq!(words(&mut showing(rich(markup).name("Text")), "Text"), shown);
    }
}
