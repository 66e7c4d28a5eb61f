//! The built-in looks of the options screen, key bindings, the on-screen keyboard and subtitles.

use super::{
    Look, Palette,
    kit::{Kit, line, style},
    surfaces::panel,
};
use crate::{
    color::Color,
    style::{Align, Anchor, Flow, Justify, State, Style, percent},
    text::{FontWeight, TextAlign, TextOverflow},
};

/// The share of a row that each slot has, in percent. It is the same whatever they show, so that columns line up.
const SLOT_WIDTH: f32 = 16.0;

pub(super) fn all(kit: Kit) -> Vec<(Look, Style)> {
    let Palette { muted, accent, well, .. } = *kit.palette;
    let waiting = style().background(well.mix(accent, 0.25)).border_color(accent);
    let slot = kit
        .field()
        .with(&line(0.0))
        .justify(Justify::Center)
        .min_width(0.0)
        .width(percent(SLOT_WIDTH))
        .padding((6.0, 0.0))
        .shrink(0.0);
    let key_row = line(8.0).with(&kit.quiet_row(State::FOCUS_WITHIN)).padding([14.0, 4.0, 8.0, 4.0]);
    let card = panel(kit).padding([24.0, 20.0, 24.0, 20.0]).size(percent(100.0), percent(100.0));
    // The action bar has the bottom.
    let room = style().padding([24.0, 20.0, 24.0, 68.0]).align(Align::Center).justify(Justify::Center);
    let details = kit.rounded().background(well.with_alpha(0.6)).padding(20.0).gap(10.0).width(percent(30.0));
    let keyboard = kit
        .floating()
        .corner_radius(2.0 * kit.metrics.corner_radius)
        .padding(14.0)
        .gap(10.0)
        .margin(16.0)
        .width(760.0);
    let subtitles = style().anchor(Anchor::BOTTOM.stretch_x()).margin([48.0, 0.0, 48.0, 72.0]).gap(6.0);
    let subtitle = line(10.0)
        .with(&kit.text(24.0))
        .color(Color::WHITE)
        .text_align(TextAlign::Center)
        .padding((14.0, 5.0));
    vec![
        (Look::KEY_ROW, key_row),
        (Look::KEY_TITLE, kit.text(14.0).color(muted).min_width(0.0).width(percent(SLOT_WIDTH)).shrink(0.0)),
        (Look::KEY_SLOT, slot.when(State::EDITING, waiting)),
        (Look::KEYBOARD, keyboard),
        (Look::KEY_LINE, style().flow(Flow::Row).gap(6.0)),
        (Look::KEY, key(kit)),
        (Look::OPTIONS, card.max_width(1120.0).max_height(600.0)),
        (Look::OPTIONS_ROOM, room),
        (Look::OPTION_DETAILS, details),
        (Look::OPTION_REASON, kit.text(16.0).color(accent)),
        (Look::SUBTITLES, subtitles),
        (
            Look::SUBTITLE,
            subtitle.corner_radius(kit.metrics.corner_radius * 0.5).text_outline_color(Color::BLACK),
        ),
        (Look::SPEAKER, style().color(Color::hex(0xFFD98A)).font_weight(FontWeight::SEMIBOLD)),
    ]
}

fn key(kit: Kit) -> Style {
    let Palette { control, text, accent, on_accent, .. } = *kit.palette;
    line(8.0)
        .with(&kit.bordered())
        .justify(Justify::Center)
        .basis(0.0)
        .grow(1.0)
        .min_width(0.0)
        .height(kit.metrics.control_height + 2.0)
        .background(kit.lit(control, 0.03))
        .text_overflow(TextOverflow::Spill)
        .state_transition(0.0)
        .when(State::SELECTED, style().border_color(accent))
        .when(State::MARKED, style().background(control.mix(accent, 0.3)))
        .when(State::HOVERED, style().background(control.mix(text, 0.12)))
        .when(State::FOCUSED, style().background(accent).color(on_accent))
        .when(State::PRESSED, style().background(accent.mix(on_accent, 0.22)).color(on_accent))
}
