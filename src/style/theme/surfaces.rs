//! The built-in looks of text, panels, overlays and markers.

use super::{
    Look,
    kit::{Kit, line, style},
};
use crate::{
    geometry::Corners,
    paint::Shadow,
    style::{Align, Anchor, Flow, Justify, State, Style},
    text::{FontWeight, TextAlign, TextOverflow},
};

pub(super) fn all(kit: Kit) -> Vec<(Look, Style)> {
    let (palette, metrics) = (kit.palette, kit.metrics);
    let heavy = |size| kit.text(size).font_weight(FontWeight::SEMIBOLD);
    let thumb = style()
        .height(28.0)
        .corner_radius(Corners::ROUND)
        .background(palette.text.with_alpha(kit.groove().a + 0.2));
    let lit = || style().background(palette.accent);
    vec![
        (Look::SCREEN, kit.text(18.0).color(palette.text)),
        (Look::BACKDROP, style().background(palette.background.with_alpha(0.62))),
        (Look::PANEL, panel(kit)),
        (Look::TITLE, heavy(36.0).letter_spacing(-0.015)),
        (Look::HEADING, heavy(28.0).letter_spacing(-0.01)),
        (Look::BODY, style().color(palette.muted.mix(palette.text, 0.3)).line_height(1.4)),
        (Look::CAPTION, kit.text(14.0).color(palette.muted)),
        (Look::LINK, style().color(palette.accent).underline(true)),
        (Look::LINK_BOX, link_box(kit)),
        (Look::PROMPT, prompt(kit)),
        (Look::ACTION_BAR, style().flow(Flow::Row).wrap(true).justify(Justify::End).gap(8.0)),
        (Look::ACTION, action(kit)),
        (Look::CURSOR, style().size(16.0, 16.0).margin([0.0, 0.0, 8.0, 0.0]).color(palette.accent)),
        (
            Look::STICK_CURSOR,
            style()
                .size(36.0, 36.0)
                .corner_radius(Corners::ROUND)
                .background(palette.text.with_alpha(0.14))
                .border(2.0, palette.text)
                .outline(1.5, palette.background.with_alpha(0.6)),
        ),
        (Look::WORLD_CURSOR, style().size(48.0, 48.0).color(palette.accent)),
        (Look::EDGE_ARROW, style().size(18.0, 18.0).color(palette.accent)),
        (Look::POPUP, heavy(26.0).line_height(1.1)),
        // Room for focus rings, and on the right for the bar.
        (Look::SCROLLER, style().padding([6.0, 6.0, 16.0, 6.0])),
        (
            Look::SCROLL_TRACK,
            style()
                .width(5.0)
                .margin(3.0)
                .corner_radius(Corners::ROUND)
                .background(palette.text.with_alpha(0.07)),
        ),
        (Look::SCROLL_THUMB, thumb.when(State::FOCUSED, lit()).when(State::PRESSED, lit())),
        (Look::TABS, style().gap(16.0)),
        (Look::TAB_BAR, line(4.0).shrink(0.0)),
        (Look::TAB, tab(kit)),
        (
            Look::TAB_MARK,
            style().height(3.0).margin((14.0, 0.0)).corner_radius(Corners::ROUND).when(State::CHECKED, lit()),
        ),
        (
            Look::TOOLTIP,
            kit.floating().with(&kit.text(15.0)).padding((12.0, 8.0)).margin(8.0).max_width(320.0).gap(4.0),
        ),
        (Look::TOASTS, style().anchor(Anchor::TOP_RIGHT).margin(24.0).align(Align::End)),
        (
            Look::TOAST,
            kit.floating()
                .with(&line(12.0))
                .with(&kit.text(16.0))
                .padding((18.0, 12.0))
                .max_width(420.0)
                .margin([0.0, 0.0, 0.0, 10.0]),
        ),
        (
            Look::DRAG_GHOST,
            style()
                .opacity(0.92)
                .scale(1.08)
                .corner_radius(metrics.corner_radius)
                .shadow(Shadow::new(palette.shadow, 18.0).offset(0.0, 8.0)),
        ),
    ]
}

pub(super) fn panel(kit: Kit) -> Style {
    style()
        .padding(32.0)
        .gap(12.0)
        .corner_radius(2.0 * kit.metrics.corner_radius)
        .background(kit.lit(kit.palette.surface, 0.025))
        .border(kit.metrics.border_width, kit.edge(0.9))
        .shadow(Shadow::new(kit.palette.shadow, 40.0).offset(0.0, 16.0))
}

fn link_box(kit: Kit) -> Style {
    let wash = |alpha| style().background(kit.palette.accent.with_alpha(alpha));
    (style().corner_radius(kit.metrics.corner_radius * 0.5).padding((3.0, 0.0)))
        .when(State::HOVERED, wash(0.1))
        .when(State::FOCUSED, wash(0.14).with(&kit.ring()).outline_gap(-1.0))
        .when(State::PRESSED, wash(0.3))
}

fn prompt(kit: Kit) -> Style {
    kit.text(13.0)
        .font_weight(FontWeight::SEMIBOLD)
        .text_align(TextAlign::Center)
        .text_overflow(TextOverflow::Spill)
        .line_height(1.3)
        .letter_spacing(0.0)
        .italic(false)
        .underline(false)
        .strike(false)
        .text_fill(None)
        .text_outline_width(0.0)
        .text_glow(Shadow::NONE)
        .shrink(0.0)
}

fn action(kit: Kit) -> Style {
    let text = kit.palette.text;
    line(8.0)
        .with(&kit.text(16.0))
        .padding((10.0, 6.0))
        .corner_radius(kit.metrics.corner_radius)
        .color(text)
        .when(State::HOVERED, style().background(text.with_alpha(0.1)))
        .when(State::PRESSED, style().background(text.with_alpha(0.2)))
}

fn tab(kit: Kit) -> Style {
    let text = kit.palette.text;
    line(8.0)
        .with(&kit.rounded())
        .padding([14.0, 10.0, 14.0, 12.0])
        .font_weight(FontWeight::SEMIBOLD)
        .text_overflow(TextOverflow::Ellipsis)
        .color(kit.palette.muted)
        .when(State::HOVERED, style().color(text).background(text.with_alpha(0.06)))
        .when(State::CHECKED, style().color(text))
        .when(State::FOCUSED, kit.ring().color(text).outline_gap(-2.0))
        .when(State::DISABLED, style().color(kit.faded()))
}
