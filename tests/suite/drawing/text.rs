//! Scripts, rich text and the effects on letters.

use proscenium::{
    Gradient, Offscreen, Scaling, Shadow,
    prelude::*,
    testing::{Harness, with_gpu},
};

use crate::{common::*, text::*};

const AMBER: Color = Color::hex(0xFFC04D);
const RED: Color = Color::hex(0xFF0000);

fn page(width: u32, height: u32, lines: impl proscenium::Children) -> Harness {
    let mut game = with_fonts(Harness::new(width, height));
    let coin = picture(32, 32, |x, y| {
        let inside = 15.0 - (Vec2::new(x as f32, y as f32) - 15.5).length();
        [
            255,
            200,
            if (2.0..4.0).contains(&inside) { 160 } else { 40 },
            (inside.clamp(0.0, 1.0) * 255.0) as u8,
        ]
    });
    game.ui.add_image("coin", coin);
    game.open(
        Layer::GAME,
        column().anchor(Anchor::FILL).padding(20.0).gap(10.0).font_size(22.0).children(lines),
    );
    game.frame();
    game
}

#[test]
fn scripts() {
    let samples = [
        (ARABIC, "ar"),
        ("<b>افتح</b> Gate 12 <color=orange>الق</color>لعة (الباب)", "ar"),
        (HEBREW, "he"),
        (HINDI, "hi"),
        (THAI, "th"),
        (JAPANESE, "ja"),
        (CHINESE, "zh-CN"),
        (KOREAN, "ko"),
        ("<lang=ja>直 <b>直</b> <i>直</i></lang> · <lang=zh>直</lang>", "en"),
        (EMOJI, "en"),
    ];
    page(520, 500, samples.map(|(words, tag)| rich(words).language(language(tag))))
        .assert_snapshot("scripts");
}

#[test]
fn rich_text() {
    let mut game = page(
        560,
        400,
        [
            rich(
                "<b>Bold</b>, <i>italic</i>, <u>underlined</u>, <s>struck</s>, <b><i><u>all three</u></i></b>",
            ),
            rich(
                "H<sub>2</sub>O, m<sup>2</sup>, <size=36>large</size>, <size=-8>small</size>, <color=#55C6CE>teal</color>",
            ),
            rich("<gradient=Gold>A golden name</gradient>, a <warning>custom tag</warning> and 1 &lt; 2"),
            rich(
                "Press <prompt=Confirm/> to pay 12<img=coin/>, or <prompt=Cancel/> to leave. <size=34>Large <img=coin/> <prompt=Confirm/></size> ones grow with the words.",
            ),
            rich(
                "Read <a=terms>the terms, which run on past the end of this line</a>, or <a=help>ask for help</a>.",
            ),
            rich("افتح الباب <prompt=Confirm/> ثم ادخل <a=keep>القلعة</a> <img=coin/>."),
        ],
    );
    let mut theme = Theme::dark();
    theme.set(
        Look::new("Gold"),
        Style::new().text_fill(Gradient::linear(90.0, [(0.0, AMBER), (1.0, Color::hex(0xE5566D))])),
    );
    theme.set(Look::new("warning"), Style::new().color(Color::hex(0xE5566D)).font_weight(FontWeight::BOLD));
    game.ui.set_theme(theme);
    game.hover("the terms, which run on past the end of this line");
    game.wait(0.5);
    game.assert_snapshot("rich_text");
}

#[test]
fn text_effects() {
    let ink = Color::hex(0x0B0E16);
    let gold = || Gradient::vertical(Color::hex(0xFFF3C4), Color::hex(0xFF8A1F));
    let big = |words| text(words).font_size(34.0).font_weight(FontWeight::SEMIBOLD);
    let all = |words| {
        big(words)
            .text_fill(gold())
            .text_outline(2.5, ink)
            .text_shadow(Shadow::new(ink, 4.0).offset(0.0, 4.0))
    };
    let boxed = |words| text(words).width(150.0).padding(6.0).background(ink).shrink_to_fit(14.0);
    let samples = column().grow(1.0).padding(16.0).gap(14.0).background(Color::hex(0x46608F)).children((
        row().gap(24.0).children((
            big("Outline").text_outline(2.0, ink),
            big("Shadow").text_shadow(Shadow::new(ink, 3.0).offset(2.0, 3.0)),
            big("Glow").text_glow(Shadow::new(Color::hex(0x4DF3FF), 14.0)),
            big("Fill").text_fill(gold()),
        )),
        row().gap(24.0).children((
            all("WAVY").letter_spacing(-0.06),
            all("القلعة"),
            all("扉 🔥"),
            all("Lined").underline(true),
        )),
        row().gap(70.0).height(110.0).align(Align::Center).children((
            all("Turned").rotation(-14.0),
            all("Scaled").font_size(16.0).text_outline(1.0, ink).scale(3.0).margin((50.0, 0.0)),
        )),
        row().gap(12.0).align(Align::Center).children((
            boxed("Settings"),
            boxed("Einstellungen …"),
            boxed("Spielstand dauerhaft speichern"),
        )),
        rich("A typewriter <img=coin/> stops in the middle of this.").typewriter(24.0).text_outline(1.5, ink),
    ));
    let mut game = page(600, 420, samples);
    game.wait(1.0);
    game.assert_snapshot("text_effects");
}

#[test]
fn a_mirrored_menu() {
    let rows = column().gap(2.0).children((
        labelled("الباب", slider(0.0..=10.0, 3.0).format(|it| it.to_string())),
        labelled("القلعة", toggle(true)),
        labelled("افتح", checkbox("", true)),
        labelled("ادخل", picker(["القديمة", "ثم"], 0)),
        labelled("ثم", spin_box(0.0..=9.0, 0.0)),
        labelled("الباب", dropdown(["القلعة"], 0)),
        labelled("افتح", text_field("ادخل القلعة")),
        progress_bar(0.3).margin(14.0),
        block("", 1.0, 80.0),
    ));
    let mut game = with_fonts(Harness::new(640, 560));
    game.ui.set_language(language("ar"));
    let pages = tabs().grow(1.0).page("القلعة", scroller().grow(1.0).child(rows)).page("الباب", column());
    game.open(
        Layer::MENU,
        Screen::new(
            panel()
                .size(600.0, 520.0)
                .corner_radius([4.0, 40.0, 4.0, 4.0])
                .background(Gradient::horizontal(Color::hex(0x2A3350), Color::hex(0x11141F)))
                .child(pages),
        ),
    );
    game.wait(0.5);
    game.assert_snapshot("mirrored_menu");
}

#[test]
fn no_outline_covers_the_fill_of_a_neighbour() {
    for markup in [
        "Take the <b>old</b> <img=coin/>, and open the gate.",
        "افتح الباب <img=coin/> ثم ادخل الق<b>لعة</b>.",
    ] {
        let mut game = page(440, 200, rich(markup).name("Text").color(Color::WHITE).line_height(1.0));
        for width in (80..=400).step_by(40) {
            let [plain, outlined] = [0.0, 4.0].map(|outline| {
                game.edit("Text")
                    .set_width(width as f32)
                    .set_text_outline_width(outline)
                    .set_text_outline_color(RED);
                game.render()
            });
            let pixels = || plain.as_bytes().chunks(4).zip(outlined.as_bytes().chunks(4));
            let solid: Vec<_> = pixels().filter(|(plain, _)| plain[1] >= 250).collect();
            assert!(solid.len() > 50 && solid.iter().all(|(_, outlined)| outlined[1] >= 245), "at {width}");
            assert!(pixels().filter(|(_, outlined)| outlined[..3] == [255, 0, 0]).count() > solid.len());
        }
    }
}

#[test]
fn scaled_letters_and_outlines_are_as_sharp_as_large_ones() {
    let soft_pixels = |size: f32, scale: f32| {
        let label =
            text("Hill").font_size(size).color(Color::WHITE).text_outline(size / 16.0, RED).scale(scale);
        let picture =
            page(400, 200, stack().grow(1.0).background(Color::BLACK).child(label.anchor(Anchor::CENTER)))
                .render();
        let pixels = picture.as_bytes().chunks(4);
        pixels.filter(|it| (40..215).contains(&it[0]) || (40..215).contains(&it[1])).count() as f32
    };
    assert!(soft_pixels(12.0, 8.0) < 1.6 * soft_pixels(96.0, 1.0));
}

#[test]
fn ten_thousand_han_characters_a_tween_and_a_huge_glyph_stay_within_the_budget() {
    const BUDGET: u64 = 16 << 20;
    let mut game = Harness::new(1000, 700);
    game.ui.set_scaling(Scaling::Fixed(1.0));
    load_font(&mut game, "han-10000.otf");
    let steady = row().height(40.0).gap(20.0).children((
        text("Steady"),
        text("Outlined").text_outline(1.0, RED),
        text("Turned").rotation(5.0),
    ));
    let paper = column()
        .height(640.0)
        .margin([0.0, 20.0, 0.0, 0.0])
        .clip(true)
        .child(text("").name("Page").font_size(30.0).line_height(1.0));
    game.open(Layer::GAME, column().anchor(Anchor::FILL).children((steady, paper)));
    with_gpu(|gpu| {
        let mut camera = Offscreen::new(gpu).unwrap();
        camera.renderer_mut().set_atlas_budget(BUDGET);
        let mut steady = None;
        let mut look = |game: &mut Harness| {
            game.frame();
            let picture = camera.render(&mut game.ui).unwrap();
            let (top, page) = picture.as_bytes().split_at(1000 * 50 * 4);
            assert!(steady.get_or_insert(top.to_vec()).iter().zip(top).all(|(a, b)| a.abs_diff(*b) <= 1));
            assert!(camera.stats().atlas_bytes <= BUDGET, "{}", camera.stats().atlas_bytes);
            page.chunks(4).filter(|it| it[1] > 128).count()
        };
        let all: Vec<_> = ('\u{4E00}'..).take(10_000).collect();
        for (index, letters) in all.chunks(625).enumerate() {
            game.set_text("Page", &String::from_iter(letters));
            game.edit("Page").set_text_outline_width((index % 2) as f32);
            assert!(look(&mut game) > 625 * 150, "page {index}");
        }
        assert_eq!(game.drain::<proscenium::Missing>(), []);

        game.set_text("Page", "1234567890");
        for step in 0..=30 {
            game.edit("Page").set_font_size(30.0 + 9.0 * step as f32);
            assert!(look(&mut game) > 500);
        }
        game.set_text("Page", "█");
        game.edit("Page").set_font_size(5000.0).set_translation((0.0, -2000.0));
        assert!(look(&mut game) > 100_000);
    });
}
