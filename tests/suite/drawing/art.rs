//! Pictures, sheets and fonts in the forms that artists deliver.

use proscenium::{
    Assets, Code, Image, ImageBrush, SpriteSheet, markup::Library, prelude::*, testing::Harness,
};
use serde_json::json;

use crate::common::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn encoded(picture: &Image, format: image::ImageFormat) -> Vec<u8> {
    let pixels =
        image::RgbaImage::from_raw(picture.size().x, picture.size().y, picture.as_bytes().into()).unwrap();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::DynamicImage::from(pixels).into_rgb8().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A red, a green and a blue square of 4 pixels, side by side.
fn strip() -> Image {
    picture(12, 4, |x, _| [RED, GREEN, BLUE][x as usize / 4])
}

fn on_white(tree: Element<impl Widget>) -> Harness {
    let mut game = Harness::new(120, 120);
    game.open(Layer::GAME, stack().background(Color::WHITE).align(Align::Start).child(tree));
    game
}

fn drawn(brush: ImageBrush) -> Image {
    offscreen(&mut on_white(image(brush)))
}

fn from_files(main: &str, files: Vec<(&'static str, Vec<u8>)>) -> (Harness, Library) {
    let fonts = Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts/bars"));
    let mut library =
        Library::new(Assets::embedded([("main.dui", main.to_owned())]).or(Assets::embedded(files)).or(fonts));
    let class = library.load("main.dui").unwrap_or_else(|error| panic!("{error}"));
    (on_white(row().child(&class)), library)
}

fn aseprite() -> Vec<u8> {
    let frame = |x, duration| json!({"frame": {"x": x, "y": 0, "w": 4, "h": 4}, "duration": duration});
    let tags = json!([{"name": "Back", "from": 0, "to": 2, "direction": "reverse"}]);
    // The order of the file counts, and not that of the names.
    let frames = format!(
        r#"{{"hero 9": {}, "hero 10": {}, "hero 11": {}}}"#,
        frame(0, 100),
        frame(4, 500),
        frame(8, 100)
    );
    format!(r#"{{"frames": {frames}, "meta": {}}}"#, json!({"image": "C:\\art\\hero.png", "frameTags": tags}))
        .into()
}

#[cfg(all(feature = "jpeg", feature = "webp"))]
#[test]
fn jpeg_and_webp_are_read_and_a_photograph_is_turned_upright() {
    let halves = picture(32, 16, |x, _| if x < 16 { RED } else { BLUE });
    let jpeg = encoded(&halves, image::ImageFormat::Jpeg);
    assert_eq!(difference(&Image::decode(&encoded(&halves, image::ImageFormat::WebP)).unwrap(), &halves), 0);
    assert!(difference(&Image::decode(&jpeg).unwrap(), &halves) < 8);

    // An EXIF segment whose one entry says that the picture must be turned a quarter clockwise.
    let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = Image::decode(&[&jpeg[..2], exif, &jpeg[2..]].concat()).unwrap();
    assert!(difference(&turned, &picture(16, 32, |_, y| if y < 16 { RED } else { BLUE })) < 8);
}

#[test]
fn a_file_that_cannot_be_read_is_named_for_what_it_is() {
    let png = encoded(&strip(), image::ImageFormat::Png);
    let files = vec![
        ("a.psd", b"8BPS".into()),
        ("b.png", b"GIF89a".into()),
        ("c.png", png[..40].into()),
        ("d.json", b"{}".into()),
    ];
    let (_, library) = from_files(
        "Row {\n Background = /a\n Row { Background = /b }\n Row { Background = /c }\n Sprite { Sheet = /d } }",
        files,
    );
    let causes = ["format PSD", "format GIF", "a whole PNG", "a sheet's JSON"];
    assert_eq!(library.warnings().len(), causes.len());
    for (warning, cause) in library.warnings().iter().zip(causes) {
        assert!(warning.code == Code::MissingAsset && warning.message.contains(cause), "{warning}");
    }
}

#[test]
fn cells_lie_within_their_margin_and_spacing() {
    let spaced = picture(13, 6, |x, y| match (x, y) {
        (1..=4, 1..=4) => RED,
        (8..=11, 1..=4) => GREEN,
        _ => BLUE,
    });
    let second = drawn(SpriteSheet::new(spaced, 2, 1).spacing(3.0, 0.0).margin(1.0, 1.0).frame(1));
    assert_eq!([(0, 0), (3, 3), (4, 0)].map(|(x, y)| second.pixel(x, y).unwrap()), [GREEN, GREEN, WHITE]);
}

#[test]
fn a_turned_and_trimmed_frame_is_whole_and_upright() {
    let sheet = json!({"frames": [{
        "filename": "flag.png", "frame": {"x": 0, "y": 0, "w": 4, "h": 8}, "rotated": true,
        "spriteSourceSize": {"x": 2, "y": 1, "w": 4, "h": 8}, "sourceSize": {"w": 8, "h": 10},
    }]});
    let flag =
        drawn(SpriteSheet::from_json(sheet.to_string().as_bytes(), &strip()).unwrap().named("flag").unwrap());
    assert_eq!(
        [(1, 1), (2, 1), (5, 8), (6, 8)].map(|(x, y)| flag.pixel(x, y).unwrap()),
        [WHITE, GREEN, RED, WHITE]
    );

    let outside = sheet.to_string().replace(r#""x":0"#, r#""x":9"#);
    assert!(
        SpriteSheet::from_json(outside.as_bytes(), &strip())
            .unwrap_err()
            .to_string()
            .contains("lies outside")
    );
}

#[test]
fn a_sprite_plays_the_times_and_tags_of_its_file_and_sleeps_between() {
    for (sheet, order) in [
        ("/hero.json", [RED, GREEN, GREEN, BLUE]),
        (r#"{ Image: /hero.json, Animation: "Back" }"#, [BLUE, GREEN, GREEN, RED]),
    ] {
        let files = vec![("hero.json", aseprite()), ("hero.png", encoded(&strip(), image::ImageFormat::Png))];
        let (mut game, _) = from_files(&format!("Sprite {{ Sheet = {sheet} }}"), files);
        let shown = [0.0, 0.15, 0.4, 0.1].map(|seconds| {
            game.wait(seconds);
            offscreen(&mut game).pixel(1, 1).unwrap()
        });
        assert_eq!(shown, order);
        assert!(game.ui.next_frame_in().unwrap().as_millis() > 10);
    }
}

#[test]
fn a_build_embeds_sheets_materials_and_themes() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.dui", b"Sprite { Sheet = /hero.json  Look = Badge }".to_vec()),
        ("z.dui", b"look Badge { Background = /tint }".into()),
        ("tint.wgsl", b"fn material(in: MaterialInput) -> vec4f { return in.color; }".into()),
        ("hero.json", aseprite()),
        ("hero.png", encoded(&strip(), image::ImageFormat::Png)),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let (code, warnings) = proscenium::markup::Build::new(folder.path()).generate().unwrap();
    assert!(
        warnings.is_empty()
            && files.iter().all(|(name, _)| code.contains(&format!("({name:?}, include_bytes!"))),
        "{code}"
    );
}

#[cfg(feature = "svg")]
#[test]
fn an_icon_takes_the_texts_colour_or_a_flat_one_and_says_what_it_leaves_out() {
    let svg = |more: &str| {
        let shapes =
            r##"<path d="M0 0H10V10H0Z" fill="currentColor"/><path d="M10 0H20V10H10Z" fill="#00F"/>"##;
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">{shapes}{more}</svg>"#)
            .into_bytes()
    };
    let main =
        "Column { Color = #F00  Image { Source = /icon }  Image { Source = { Image: /icon, Flat: true } }
        Image { Source = { Image: /icon, Flat: #0F0 } }  Image { Source = /label } }";
    let (mut game, library) =
        from_files(main, vec![("icon.svg", svg("")), ("label.svg", svg("<text>A</text>"))]);
    let shown = offscreen(&mut game);
    let rows = [5, 15, 25].map(|y| [5, 15].map(|x| shown.pixel(x, y).unwrap()));
    assert_eq!(rows, [[RED, BLUE], [RED, RED], [GREEN, GREEN]]);
    assert!(matches!(library.warnings(), [only] if only.message.contains("text is not drawn")));
}

fn letter(font: &str) -> Image {
    let (mut game, library) = from_files(
        &format!("Text {{ Font = /{font}  FontSize = 41  Color = #000  Text = \"A\" }}"),
        Vec::new(),
    );
    assert!(library.warnings().is_empty(), "{}", library.warnings()[0]);
    offscreen(&mut game)
}

#[test]
fn a_colour_glyph_has_its_gradient_and_no_dark_edge() {
    let (layered, graded) = (letter("red"), letter("graded"));
    assert!(layered.as_bytes().chunks(4).all(|pixel| pixel[0] == 255) && layered.pixel(40, 25) == Some(RED));
    let [left, right] = [2, 79].map(|x| graded.pixel(x, 25).unwrap());
    assert!(left[0] > 230 && left[2] < 25 && right[0] < 25 && right[2] > 230, "{left:?} {right:?}");
}

#[cfg(feature = "woff")]
#[test]
fn a_collection_and_a_woff_are_the_fonts_that_they_hold() {
    for packed in ["collection.ttc", "packed.woff", "packed.woff2"] {
        assert_eq!(difference(&letter(packed), &letter("black")), 0, "{packed}");
    }
}
