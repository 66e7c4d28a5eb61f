//! The designer's own theme and small parts.

use proscenium::{Flow, Metrics, Palette, Rect, TextOverflow, prelude::*, widget::PaintCx};

use super::{
    command::Command,
    icons::{Glyph, icon},
};

pub const ACCENT: Color = Color::hex(0x3B82F6);
pub const BACKDROP: Color = Color::hex(0x2A2C31);
pub const SURFACE: Color = Color::hex(0x1C1D21);
pub const RULE: Color = Color::hex(0x34363C);
pub const TEXT: Color = Color::hex(0xE4E6EB);
pub const MUTED: Color = Color::hex(0x9499A5);
pub const DANGER: Color = Color::hex(0xFF7A85);
pub const WARNING: Color = Color::hex(0xF5C15C);
/// Marks keys, and the canvas while edits become keys.
pub const KEYING: Color = Color::hex(0xF59E42);
pub const ROW_HEIGHT: f32 = 24.0;

/// A control that has no box until it is pointed at.
pub const QUIET: Look = Look::new("Quiet");
/// A row of the hierarchy. It shows the designer's selection, and not the row that its list last saw chosen.
pub const NODE_ROW: Look = Look::new("NodeRow");

pub fn theme() -> Theme {
    let (mut palette, mut metrics) = (Palette::dark(), Metrics::default());
    palette.background = BACKDROP;
    palette.surface = SURFACE;
    palette.control = Color::hex(0x2B2D33);
    palette.well = Color::hex(0x131417);
    palette.text = TEXT;
    palette.muted = MUTED;
    palette.accent = ACCENT;
    palette.on_accent = Color::WHITE;
    metrics.font_size = 12.0;
    metrics.corner_radius = 4.0;
    metrics.ring_width = 1.0;
    metrics.sheen = 0.0;
    metrics.control_height = ROW_HEIGHT;
    metrics.control_width = 120.0;
    metrics.transition = 0.0;
    let style = Style::new;
    let quiet =
        (style().flow(Flow::Row).align(Align::Center).gap(6.0).height(ROW_HEIGHT).padding((6.0, 0.0)))
            .corner_radius(4.0)
            .text_overflow(TextOverflow::Ellipsis)
            .when(State::HOVERED, style().background(TEXT.with_alpha(0.08)))
            .when(State::CHECKED, style().background(ACCENT.with_alpha(0.32)))
            .when(State::FOCUSED, style().border(1.0, ACCENT.with_alpha(0.7)))
            .when(State::PRESSED, style().background(TEXT.with_alpha(0.16)))
            .when(State::DRAGGED, style().opacity(0.5))
            .when(State::DISABLED, style().color(MUTED.with_alpha(0.45)));
    let mut theme = Theme::with_metrics(palette, metrics);
    theme.set(NODE_ROW, quiet.clone());
    theme.set(QUIET, quiet.when(State::SELECTED, style().background(ACCENT.with_alpha(0.32))));
    theme.set(Look::DRAG_GHOST, style().translation((28.0, 24.0)));
    for (look, changes) in [
        (Look::TEXT_FIELD, style().padding((7.0, 4.0))),
        (Look::DROPDOWN, style().padding([7.0, 0.0, 0.0, 0.0])),
        (Look::STEPPER, style().width(24.0)),
        (Look::DROPDOWN_OPTION, style().height(ROW_HEIGHT).padding((7.0, 0.0))),
        (Look::TOGGLE, style().padding((0.0, 3.0))),
        (Look::TOGGLE_TRACK, style().size(32.0, 18.0)),
        (Look::TOGGLE_KNOB, style().size(12.0, 12.0)),
        (Look::SCROLLER, style().padding([8.0, 0.0, 12.0, 8.0])),
        (Look::TOOLTIP, style().font_size(12.0).padding((8.0, 6.0)).margin(4.0)),
        (Look::CAPTION, style().font_size(11.0)),
    ] {
        theme.extend(look, &changes);
    }
    theme
}

pub fn icon_button(glyph: Glyph, name: &str, tooltip: &str, command: Command) -> Element<Button> {
    let button = button(icon(glyph)).look(QUIET).padding(0.0).width(ROW_HEIGHT).justify(Justify::Center);
    button.name(name).accessible_name(name.to_owned()).tooltip(tooltip.to_owned()).on_click(command)
}

/// The bar at the top of a panel.
pub fn heading(words: &'static str) -> Element<Panel> {
    let title = text(words).font_weight(FontWeight::SEMIBOLD).grow(1.0);
    row().height(36.0).align(Align::Center).padding([14.0, 0.0, 8.0, 0.0]).child(title)
}

pub fn rule(flow: Flow) -> Element<Panel> {
    let rule = column().background(RULE).shrink(0.0);
    if flow == Flow::Row { rule.height(1.0) } else { rule.width(1.0) }
}

/// What follows the pointer in a drag.
pub fn chip(words: String) -> Element<Panel> {
    row().padding((8.0, 3.0)).corner_radius(4.0).background(ACCENT).color(Color::WHITE).child(text(words))
}

/// What shows through a colour that is not opaque.
pub fn chequer(cx: &mut PaintCx, rect: Rect) {
    const SIDE: f32 = 6.0;
    cx.fill(rect, 0.0, Color::hex(0x45484F));
    let counts = (rect.size() / SIDE).ceil().as_uvec2();
    for (x, y) in (0..counts.x).flat_map(|x| (x % 2..counts.y).step_by(2).map(move |y| (x, y))) {
        let cell = Rect::at(rect.min + Vec2::new(x as f32, y as f32) * SIDE, Vec2::splat(SIDE));
        cx.fill(cell.intersection(rect), 0.0, Color::hex(0x6B6F78));
    }
}

/// A button with words, which has a faint box.
pub fn soft_button(words: impl Into<String>) -> Element<Button> {
    let button = button(words.into()).look(QUIET).padding((8.0, 0.0)).background(TEXT.with_alpha(0.05));
    button
        .when(State::HOVERED, Style::new().background(TEXT.with_alpha(0.12)))
        .when(State::SELECTED, Style::new().background(ACCENT.with_alpha(0.4)))
}

pub fn caption(words: &'static str) -> Element<Text> {
    text(words).look(Look::CAPTION)
}
