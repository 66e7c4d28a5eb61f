//! The page of themes and of the player's own display settings.

use proscenium::{Result, Shadow, prelude::*};

use crate::{section, skin, skins};

pub const NAMES: [&str; 6] = ["Dark", "Light", "High contrast", "Nine-slice skin", "Heist", "Orbit"];
/// How many of those are made in Rust. The others are files.
const IN_RUST: usize = 4;
const SCALES: [f32; 4] = [0.8, 1.0, 1.1, 1.25];

enum Change {
    Theme(usize),
    Scale(usize),
    ReducedMotion(bool),
}

pub fn theme(index: usize) -> Result<Theme> {
    let in_rust: [fn() -> Theme; IN_RUST] = [Theme::dark, Theme::light, Theme::high_contrast, skin::theme];
    match in_rust.get(index) {
        Some(make) => Ok(make()),
        None => skins::library().load_theme(&format!("{}.dui", NAMES[index].to_lowercase())),
    }
}

pub fn page() -> Result<Element<Panel>> {
    let settings = grid(3).gap(12.0).children((
        labelled("Theme", picker(NAMES, 0).name("Theme").loops(true).on_change(Change::Theme)),
        labelled(
            "UI scale",
            picker(SCALES.map(|it| format!("{:.0}%", it * 100.0)), 1).width(180.0).on_change(Change::Scale),
        ),
        labelled("Reduced motion", toggle(false).on_change(Change::ReducedMotion)),
    ));
    let themes = (0..IN_RUST).map(theme).collect::<Result<Vec<_>>>()?;
    let sample = |(theme, name)| {
        panel().theme(theme).padding(24.0).gap(12.0).shadow(Shadow::NONE).children((
            text(name).look(Look::HEADING).font_size(22.0),
            text_field("").placeholder("Your name"),
            picker(["Archer", "Knight", "Witch"], 1).width(percent(100.0)).accessible_name("Class"),
            slider(0.0..=1.0, 0.6).accessible_name("Volume"),
            row().align(Align::Center).children((
                checkbox("Hints", true),
                spacer(),
                toggle(true).accessible_name("Music"),
            )),
            progress_bar(0.45),
            button("Begin"),
        ))
    };
    let samples = grid(4).gap(16.0).margin((14.0, 4.0)).extend(themes.into_iter().zip(NAMES).map(sample));
    Ok(column()
        .gap(20.0)
        .children((section("For the whole UI", settings), section("For a part of a screen", samples))))
}

pub fn obey(ui: &mut Ui) -> Result<()> {
    for change in ui.drain() {
        match change {
            Change::Theme(index) => ui.set_theme(theme(index)?),
            Change::Scale(index) => ui.set_ui_scale(SCALES[index]),
            Change::ReducedMotion(reduced) => ui.set_reduced_motion(reduced),
        }
    }
    Ok(())
}
