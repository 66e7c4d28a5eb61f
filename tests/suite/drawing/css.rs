//! Effects look as Chromium draws the same CSS. `tests/css/chromium.py` has taken its colours.

use proscenium::{
    Image,
    prelude::*,
    testing::{Harness, assert_snapshot},
};

use crate::markup::Disk;

const WIDTH: u32 = 144;
const HEIGHT: u32 = 108;
const STEP: usize = 12;
/// Chromium's blur is three box blurs, and it reduces a picture in other steps.
const BLUR_TOLERANCE: u8 = 9;
const TOLERANCE: u8 = 2;

#[derive(serde::Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(serde::Deserialize)]
struct Case {
    name: String,
    dui: String,
    /// That of the scene.
    #[serde(default)]
    perspective: u32,
    pixels: String,
}

impl Case {
    fn draw(&self) -> Image {
        let Self { dui, perspective, .. } = self;
        let file = format!(
            r#"Stack {{ Background = "linear-gradient(#204080, #E0A040)"  Perspective = {perspective}
                Stack {{ Anchor = FillLeft  Offset = (60, 0)  Width = 24  Background = #F0F0F0 }}
                Stack {{ Anchor = TopLeft  Offset = (32, 24)  Width = 80  Height = 60  {dui}
                    Stack {{ Anchor = TopLeft  Width = 40  Height = 36  Background = #D03050 }}
                    Stack {{ Anchor = BottomRight  Width = 50  Height = 34  Background = #30C06099 }}
                }}
            }}"#
        );
        let mut game = Harness::new(WIDTH, HEIGHT);
        let class = Disk::with(&[("case.dui", &file)]).library().load("case.dui").unwrap();
        game.open(Layer::GAME, &class);
        let picture = game.render();
        game.assert_no_diagnostics();
        picture
    }

    /// The greatest difference of any channel from Chromium's.
    fn error_of(&self, picture: &Image) -> u8 {
        let points = (STEP as u32 / 2..HEIGHT)
            .step_by(STEP)
            .flat_map(|y| (STEP as u32 / 2..WIDTH).step_by(STEP).map(move |x| (x, y)));
        let probes = points.zip(self.pixels.split_whitespace()).filter_map(|((x, y), hex)| {
            let [_, due @ ..] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
            picture.pixel(x, y)?.iter().zip(due).map(|(found, due)| found.abs_diff(due)).max()
        });
        probes.max().expect("the case has no pixels")
    }
}

#[test]
fn each_effect_looks_as_in_chromium() {
    const COLUMNS: usize = 6;
    let cases = toml::from_str::<Cases>(include_str!("../../css/cases.toml")).unwrap().case;
    let pictures: Vec<_> = cases.iter().map(Case::draw).collect();
    let rows = pictures.len().div_ceil(COLUMNS);
    let sheet = crate::common::picture(WIDTH * COLUMNS as u32, HEIGHT * rows as u32, |x, y| {
        let picture = pictures.get((y / HEIGHT) as usize * COLUMNS + (x / WIDTH) as usize);
        picture.and_then(|picture| picture.pixel(x % WIDTH, y % HEIGHT)).unwrap_or_default()
    });
    assert_snapshot("css_effects", &sheet);

    let wrong = cases.iter().zip(&pictures).filter_map(|(case, picture)| {
        let is_blurred = case.dui.contains("blur") || case.dui.contains("shadow");
        let error = case.error_of(picture);
        (error > if is_blurred { BLUR_TOLERANCE } else { TOLERANCE })
            .then(|| format!("{}: {error}", case.name))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
