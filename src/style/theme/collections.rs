//! The built-in looks of popovers, menus, tables, trees and boards.

use super::{
    Look, Palette,
    kit::{Kit, line, style},
};
use crate::{
    style::{Flow, FocusEdge, FocusGroup, State, Style},
    text::{FontWeight, TextOverflow},
};

pub(super) fn all(kit: Kit) -> Vec<(Look, Style)> {
    let Palette { text, muted, accent, well, .. } = *kit.palette;
    let menu = kit
        .floating()
        .padding(5.0)
        .margin(6.0)
        .min_width(180.0)
        .focus_group(FocusGroup::new().vertical(FocusEdge::Wrap));
    let arrow = style().color(muted).when(State::HOVERED, style().color(text));
    let section = small_title(kit).color(accent).padding([14.0, 8.0, 14.0, 0.0]);
    vec![
        (Look::POPOVER, kit.floating().padding(16.0).gap(10.0).margin(8.0)),
        (Look::MENU, menu),
        (Look::MENU_ITEM, menu_item(kit)),
        (Look::HORIZONTAL_LIST, style().padding([6.0, 6.0, 6.0, 16.0])),
        (Look::TABLE, style().flow(Flow::Grid).padding([6.0, 0.0, 16.0, 0.0])),
        (Look::HEADER, header(kit)),
        (Look::SECTION_HEADER, section),
        (Look::TREE_ARROW, arrow),
        (Look::PAN_ZOOM, kit.bordered().background(well).padding(48.0)),
        (Look::LINE, style().color(well.mix(text, 0.25))),
    ]
}

fn small_title(kit: Kit) -> Style {
    kit.text(14.0)
        .font_weight(FontWeight::SEMIBOLD)
        .letter_spacing(0.03)
        .text_overflow(TextOverflow::Ellipsis)
}

fn header(kit: Kit) -> Style {
    let Palette { text, muted, .. } = *kit.palette;
    line(6.0)
        .with(&kit.rounded())
        .with(&small_title(kit))
        .padding((14.0, 9.0))
        .min_width(0.0)
        .color(muted)
        .when(State::CHECKED, style().color(text))
        .when(State::HOVERED, style().color(text).background(text.with_alpha(0.06)))
        .when(State::FOCUSED, kit.ring().color(text).outline_gap(-2.0))
}

fn menu_item(kit: Kit) -> Style {
    let Palette { text, accent, on_accent, .. } = *kit.palette;
    line(10.0)
        .corner_radius(kit.metrics.corner_radius * 0.6)
        .padding([12.0, 0.0, 32.0, 0.0])
        .height(kit.metrics.control_height - 4.0)
        .text_overflow(TextOverflow::Ellipsis)
        .when(State::HOVERED, style().background(text.with_alpha(0.08)))
        .when(State::FOCUS_WITHIN, style().background(accent.with_alpha(0.25)))
        .when(State::FOCUSED, style().background(accent).color(on_accent))
        .when(State::DISABLED, style().color(kit.faded()))
        .when(State::DISABLED | State::FOCUSED, style().background(text.with_alpha(0.12)))
}
