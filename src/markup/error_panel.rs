//! What shows over the last good UI while a file is broken.

use crate::{
    color::Color,
    diagnostic::{Diagnostic, Severity},
    error::Error,
    locale::ReadingDirection,
    style::{Anchor, HitTest, Theme},
    text::{FontWeight, TextOverflow},
    tree::Element,
    widgets::{Panel, column, row, text},
};

const MOST_SHOWN: usize = 4;
const RED: Color = Color::hex(0xFF7A85);
const GREY: Color = Color::hex(0xAEB6C8);

pub(crate) fn error_panel(error: &Error) -> Element<Panel> {
    let panel =
        (column().name("ReloadErrors").anchor(Anchor::TOP.stretch_x()).margin(16.0).padding((18.0, 14.0)))
            .gap(14.0)
            .corner_radius(10.0)
            .background(Color::hex(0x16090C).with_alpha(0.96))
            .border(1.5, RED)
            .theme(Theme::dark())
            .reading_direction(ReadingDirection::LeftToRight)
            .hit_test(HitTest::PassAll)
            .font_size(15.0)
            .color(Color::WHITE);
    let Error::Markup(all) = error else { return panel.child(error.to_string()) };
    let errors: Vec<_> = all.iter().filter(|it| it.severity == Severity::Error).collect();
    let more = errors.len().checked_sub(MOST_SHOWN).filter(|&more| more > 0);
    panel
        .extend(errors.into_iter().take(MOST_SHOWN).map(entry))
        .children(more.map(|more| text(format!("and {more} more")).color(GREY)))
}

fn entry(error: &Diagnostic) -> Element<Panel> {
    let excerpt = error.excerpt().map(|(line, meant)| {
        let part = |words: &str| text(words.replace(['\t', ' '], "\u{A0}"));
        let parts = (
            part(line[..meant.start].trim_start()),
            part(&line[meant.clone()]).color(RED).underline(true),
            part(&line[meant.end..]),
        );
        row()
            .padding((10.0, 5.0))
            .corner_radius(5.0)
            .background(Color::BLACK)
            .clip(true)
            .text_overflow(TextOverflow::Spill)
            .children(parts)
    });
    column().gap(4.0).children((
        text(format!("{}: {}", error.code, error.message))
            .font_size(17.0)
            .font_weight(FontWeight::SEMIBOLD)
            .color(RED),
        text(format!("{}:{}:{}", error.path, error.line, error.column)).color(GREY),
        excerpt,
        error.help.as_deref().map(text),
    ))
}
