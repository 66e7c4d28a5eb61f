//! Which face sets a text. The fonts are those of `tests/fonts/make`, told apart by the width of their one letter.

use proscenium::{Assets, Code, markup::Library, prelude::*, testing::Harness};

use super::*;
use crate::common::*;

/// Opens a column of texts at 100 units to the em.
fn opened(game: &mut Harness, texts: &str) {
    let file = format!("Column {{ Align = Start  FontSize = 100  {texts} }}");
    let fonts = Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts/bars"));
    let class = Library::new(Assets::embedded([("a.dui", file)]).or(fonts)).load("a.dui").unwrap();
    game.open(Layer::GAME, &class);
}

fn widths<const N: usize>(game: &mut Harness, texts: [&str; N]) -> [f32; N] {
    let nodes = texts.iter().enumerate().map(|(index, body)| format!("Text T{index} {{ {body} }}\n"));
    opened(game, &nodes.collect::<String>());
    // A text's width is rounded up to whole units.
    std::array::from_fn(|index| (game.rect(&format!("T{index}")).width() / 5.0).floor() * 5.0)
}

fn game() -> Harness {
    Harness::new(400, 800)
}

#[test]
fn a_path_picks_its_own_face_at_any_weight_short_of_bold() {
    let texts = [
        r#"Font = /light  Text = "A""#,
        r#"Font = /regular  Text = "A""#,
        r#"Font = /black  Text = "A""#,
        r#"Font = /twin  Text = "A""#,
        r#"Font = /light  FontWeight = 600  Text = "A""#,
        r#"Font = /regular  FontWeight = 700  Text = "A""#,
    ];
    assert_eq!(widths(&mut game(), texts), [10.0, 40.0, 90.0, 70.0, 10.0, 90.0]);
}

#[test]
fn a_family_picks_by_weight_and_uses_each_of_its_scripts_files() {
    let mut game = game();
    for name in ["light", "regular", "black", "cyrillic"] {
        load_font(&mut game, &format!("bars/{name}.ttf"));
    }
    let texts = [
        r#"Font = "Bars"  FontWeight = 200  Text = "A""#,
        r#"Font = "Bars"  FontWeight = 500  Text = "A""#,
        r#"Font = "Bars"  FontWeight = 600  Text = "A""#,
        r#"Font = "Bars"  Text = "Ж""#,
    ];
    assert_eq!(widths(&mut game, texts), [10.0, 40.0, 90.0, 150.0]);
}

#[test]
fn a_games_own_inter_goes_before_the_bundled_one() {
    let texts = [
        r#"Font = /inter  Text = "A""#,
        r#"Font = /inter  FontWeight = 900  Text = "A""#,
        r#"Font = "Inter"  FontWeight = 600  Text = "A""#,
        r#"Text = "A""#,
    ];
    assert_eq!(widths(&mut game(), texts), [40.0, 90.0, 60.0, 40.0]);
}

#[test]
fn a_named_colour_font_sets_its_letters_and_an_unnamed_one_does_not() {
    let [named, plain] = widths(&mut game(), [r#"Font = /red  Text = "A""#, r#"Text = "A""#]);
    assert_eq!((named, plain), (200.0, widths(&mut game(), [r#"Text = "A""#])[0]));
}

#[test]
fn the_private_use_area_is_left_to_the_games_icons() {
    let mut game = game();
    load_font(&mut game, "bars/icons.ttf");
    assert_eq!(widths(&mut game, ["Text = \"\u{E000}\"", "Font = /light  Text = \"\u{E000}\""]), [200.0; 2]);
}

#[test]
fn one_fonts_axes_do_not_reach_the_next_font() {
    let ink_of_second = |first_weight: u16| {
        let mut game = game();
        let first = format!(r#"Text {{ Font = /inter  FontWeight = {first_weight}  Text = "A" }}"#);
        opened(
            &mut game,
            &format!(r#"Width = 300  {first}  Text Second {{ Font = /two-axes  Text = "A" }}"#),
        );
        let (y, picture) = (game.rect("Second").center().y as u32, game.render());
        (0..400).filter(|&x| picture.pixel(x, y).unwrap()[0] > 128).count()
    };
    assert_eq!([400, 900].map(ink_of_second), [40, 40]);
}

#[test]
fn a_font_that_is_not_there_or_is_cut_short_is_reported() {
    let mut game = showing(text("A").font("Garamond"));
    assert!(game.diagnostics().iter().any(|it| it.message.contains("font=Garamond")));

    let whole = include_bytes!("../../fonts/thai.ttf");
    let files =
        [("a.dui", &br#"Text { Font = /cut  Text = "A" }"#[..]), ("cut.ttf", &whole[..whole.len() - 8])];
    game.open(Layer::GAME, &Library::new(Assets::embedded(files)).load("a.dui").unwrap());
    let found = game.diagnostics();
    assert!(
        matches!(&found[..], [it] if it.code == Code::MissingAsset && it.message.contains("cut.ttf")),
        "{found:?}"
    );
}
