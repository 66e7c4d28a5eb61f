//! Tokens, themes for a part of a screen, and the player's display settings.

use proscenium::{Computed, CursorImage, CursorShape, Metrics, Palette, prelude::*};

use crate::common::*;

fn contrast(a: Color, b: Color) -> f32 {
    let linear = |it: f32| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) };
    let [a, b] =
        [a, b].map(|it| 0.2126 * linear(it.r) + 0.7152 * linear(it.g) + 0.0722 * linear(it.b) + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn the_built_in_palettes_meet_wcag_contrast() {
    for (it, least) in [(Palette::dark(), 4.5), (Palette::light(), 4.5), (Palette::high_contrast(), 7.0)] {
        for (ink, ground) in [it.text, it.muted, it.accent]
            .into_iter()
            .flat_map(|ink| [it.surface, it.control, it.well].map(|on| (ink, on)))
        {
            assert!(contrast(ink, ground) >= least, "{ink} on {ground}");
        }
        assert!(contrast(it.on_accent, it.accent) >= least);
    }
}

#[test]
fn a_subtree_keeps_its_own_theme_in_its_overlays_too() {
    let letter = column()
        .name("Letter")
        .theme(Theme::light())
        .children((text("Inside"), dropdown(["Option"], None).name("It")));
    let mut game = showing(column().children((letter, text("Outside"))));
    game.ui.set_theme(Theme::high_contrast());
    game.press(Key::Enter);
    let color = |game: &proscenium::testing::Harness, name| game.widget(name).style().color;
    let list: &Computed = game.widget("Option").parent().unwrap().style();
    assert_eq!(
        [color(&game, "Inside"), list.color, color(&game, "Outside")],
        [Palette::light().text, Palette::light().text, Color::WHITE]
    );
    game.edit("Letter").set_theme(None);
    game.settle();
    assert_eq!(color(&game, "Inside"), Color::WHITE);
}

#[test]
fn new_measures_and_parts_lay_controls_out_again() {
    let mut game = showing(
        column().align(Align::Start).children((toggle(true).name("Toggle"), text_field("").name("Field"))),
    );
    let mut metrics = Metrics::default();
    (metrics.control_width, metrics.control_height) = (300.0, 60.0);
    let mut theme = Theme::with_metrics(Palette::dark(), metrics);
    theme.extend(Look::TOGGLE_TRACK, &Style::new().size(88.0, 38.0));
    game.ui.set_theme(theme);
    assert_eq!(
        [game.rect("Toggle").size(), game.rect("Field").size()],
        [Vec2::new(100.0, 50.0), Vec2::new(300.0, 60.0)]
    );
}

#[test]
fn the_ui_scale_enlarges_every_screen_within_limits() {
    let mut game = showing(item("A"));
    for (scale, width) in [(1.5, 180.0), (f32::NAN, 120.0), (0.0, 30.0), (1e9, 480.0)] {
        game.ui.set_ui_scale(scale);
        game.settle();
        assert_eq!(game.widget("A").pixel_rect().width(), width);
    }
}

#[test]
fn the_cursor_image_follows_what_is_under_the_pointer() {
    let art = |side| CursorImage::new(picture(side, side, |_, _| [255; 4]), (3, 3));
    assert!(
        art(3).unwrap_err().to_string().contains("hotspot")
            && art(257).unwrap_err().to_string().contains("256")
    );
    let mut game = showing(
        column()
            .children((item("A").mouse_cursor(CursorShape::Hand), item("B").mouse_cursor(CursorShape::Grab))),
    );
    game.ui.set_cursor_image(CursorShape::Arrow, art(8).unwrap());
    game.ui.set_cursor_image(CursorShape::Hand, art(16).unwrap());
    for (name, side) in [("A", 16), ("B", 8)] {
        game.hover(name);
        assert_eq!(game.ui.cursor_image().unwrap().image().size().x, side);
    }
}
