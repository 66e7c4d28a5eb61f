//! The built-in looks of controls and their parts.

use super::{
    Look, Palette,
    kit::{Kit, line, style},
};
use crate::{
    color::Color,
    geometry::Corners,
    paint::Shadow,
    style::{Align, CursorShape, Justify, State, Style},
    text::{FontWeight, TextAlign, TextOverflow},
};

pub(super) fn all(kit: Kit) -> Vec<(Look, Style)> {
    [buttons(kit), switches(kit), gauges(kit), fields(kit)].concat()
}

fn round(width: f32, height: f32) -> Style {
    style().size(width, height).corner_radius(Corners::ROUND)
}

fn button(kit: Kit) -> Style {
    let Palette { control, text, accent, on_accent, .. } = *kit.palette;
    let hovered = style().background(kit.lit(control.mix(text, 0.12), 0.04)).border_color(kit.edge(3.0));
    let focused = (kit.ring().background(kit.lit(accent, 0.22)))
        .border_color(Color::WHITE.with_alpha(0.35))
        .color(on_accent)
        .shadow(Shadow::new(accent.with_alpha(0.2 * kit.metrics.sheen), 14.0));
    let pressed = (style().background(accent.mix(on_accent, 0.22)))
        .border_color(Color::TRANSPARENT)
        .color(on_accent)
        .shadow(Shadow::NONE)
        .state_transition(0.0);
    let disabled = style().background(control.with_alpha(0.4)).border_color(kit.edge(0.4)).color(kit.faded());
    (line(10.0).with(&kit.bordered()))
        .justify(Justify::Center)
        .padding((24.0, 12.0))
        .background(kit.lit(control, 0.03))
        .color(text)
        .font_weight(FontWeight::SEMIBOLD)
        .text_align(TextAlign::Center)
        .when(State::HOVERED, hovered)
        .when(State::MARKED, style().background(control.mix(accent, 0.35)).border_color(accent))
        .when(State::FOCUSED, focused)
        .when(State::MARKED | State::FOCUSED, style().border(3.0, on_accent))
        .when(State::PRESSED, pressed)
        .when(State::DISABLED, disabled.shadow(Shadow::NONE))
        .with(&kit.drop_target())
}

fn buttons(kit: Kit) -> Vec<(Look, Style)> {
    let Palette { control, text, accent, on_accent, danger, .. } = *kit.palette;
    let row = |selected| {
        line(16.0)
            .with(&kit.quiet_row(selected))
            .padding((14.0, 6.0))
            .min_height(kit.metrics.control_height + 12.0)
    };
    let pressed = || style().background(accent.with_alpha(0.22));
    let selected = style().when(State::SELECTED, style().background(accent.with_alpha(0.12)));
    let list_row = (selected.with(&row(State::FOCUSED)).min_height(0.0).with(&kit.drop_target()))
        .when(State::MARKED, style().background(accent.with_alpha(0.3)))
        .when(State::PRESSED, pressed());
    let holding = || style().background(kit.lit(control, 0.03)).color(text).border_color(accent);
    let slot = (kit.field().align(Align::Center).justify(Justify::Center).padding(4.0))
        .when(State::SELECTED, style().background(kit.palette.well.mix(accent, 0.1)))
        .when(State::FOCUSED, style().background(kit.palette.well.mix(accent, 0.1)))
        .when(State::MARKED, style().background(kit.palette.well.mix(accent, 0.35)))
        .when(State::DRAGGED, style().opacity(0.4))
        .when(
            State::DROP_TARGET,
            kit.ring().border_color(accent).background(kit.palette.well.mix(accent, 0.25)),
        )
        .when(
            State::DROP_REFUSED,
            style().border_color(danger).background(kit.palette.well.mix(danger, 0.2)),
        );
    let sector = (style().color(control.with_alpha(0.94)).border(4.0, kit.edge(1.0)))
        .when(State::HIGHLIGHTED, style().color(control.mix(text, 0.12)).border_color(kit.edge(4.0)))
        .when(
            State::HIGHLIGHTED | State::FOCUSED,
            style().color(control.mix(accent, 0.24)).border_color(accent),
        )
        .when(State::DISABLED, style().color(control.with_alpha(0.4)).border_color(kit.edge(0.4)));
    let item =
        (kit.text(15.0).align(Align::Center).gap(4.0).text_align(TextAlign::Center).color(kit.palette.muted))
            .state_transition(kit.metrics.transition)
            .when(State::HIGHLIGHTED, style().color(text))
            .when(State::DISABLED, style().color(kit.faded()));
    let option = (line(10.0).corner_radius(kit.metrics.corner_radius * 0.6).padding((10.0, 0.0)))
        .height(kit.metrics.control_height - 4.0)
        .text_overflow(TextOverflow::Ellipsis)
        .when(State::CHECKED, style().color(accent))
        .when(State::HIGHLIGHTED, style().background(accent).color(on_accent));
    vec![
        (Look::BUTTON, button(kit)),
        (Look::HOLD_BUTTON, button(kit).when(State::FOCUSED, holding()).when(State::PRESSED, holding())),
        (
            Look::HOLD_FILL,
            style().corner_radius(kit.metrics.corner_radius).background(danger.with_alpha(0.6)),
        ),
        (Look::LIST_ROW, list_row),
        (Look::SLOT, slot),
        (Look::CLICKABLE, style().when(State::FOCUSED, kit.ring()).with(&kit.drop_target())),
        (Look::LABELLED, row(State::FOCUS_WITHIN).padding([14.0, 6.0, 8.0, 6.0])),
        (Look::KEY_BINDING, row(State::FOCUSED).when(State::EDITING, pressed().border_color(accent))),
        (Look::DROPDOWN_LIST, kit.floating().padding([5.0, 5.0, 11.0, 5.0]).margin(6.0)),
        (Look::DROPDOWN_OPTION, option),
        (Look::RADIAL_MENU, style().size(340.0, 340.0).corner_radius(Corners::ROUND)),
        (Look::RADIAL_SECTOR, sector),
        (Look::RADIAL_ITEM, item),
    ]
}

fn switches(kit: Kit) -> Vec<(Look, Style)> {
    let Palette { well, muted, accent, on_accent, .. } = *kit.palette;
    let lit = |shape: Style| {
        (shape.background(well).border(kit.metrics.border_width.max(1.5), kit.edge(3.2)).color(on_accent))
            .when(State::HOVERED, style().border_color(kit.edge(5.5)))
            .when(State::CHECKED, style().background(accent).border_color(accent))
            .when(State::CHECKED | State::HOVERED, style().background(accent.mix(Color::WHITE, 0.2)))
            .when(State::FOCUSED, kit.ring().outline_color(accent))
            .when(State::DISABLED, style().border_color(kit.edge(1.0).mix(well, 0.3)))
            .when(State::DISABLED | State::CHECKED, style().background(kit.faded()))
    };
    let knob = (round(18.0, 18.0).background(muted))
        .when(State::DISABLED, style().background(kit.faded()))
        .when(State::CHECKED, style().background(on_accent));
    let with_label = line(10.0)
        .padding([36.0, 7.0, 0.0, 7.0])
        .min_height(36.0)
        .state_transition(kit.metrics.transition)
        .when(State::FOCUSED, style().color(accent))
        .when(State::DISABLED, style().color(kit.faded()));
    vec![
        (Look::TOGGLE, style().padding(6.0)),
        (Look::TOGGLE_TRACK, lit(round(50.0, 28.0))),
        (Look::TOGGLE_KNOB, knob),
        (Look::CHECKBOX, with_label.clone()),
        (Look::CHECKBOX_MARK, lit(style().size(24.0, 24.0).corner_radius(kit.metrics.corner_radius * 0.75))),
        (Look::RADIO_GROUP, style().gap(2.0)),
        (Look::RADIO, with_label),
        (Look::RADIO_MARK, lit(round(24.0, 24.0))),
    ]
}

fn gauges(kit: Kit) -> Vec<(Look, Style)> {
    let (Palette { accent, shadow, .. }, metrics) = (*kit.palette, kit.metrics);
    let bar = |color: Color| style().corner_radius(Corners::ROUND).background(color);
    let faded = || style().background(kit.faded());
    let thumb = (round(20.0, 20.0)
        .background(Color::WHITE)
        .border(1.0, kit.edge(1.5))
        .shadow(Shadow::new(shadow, 6.0).offset(0.0, 2.0)))
    .when(State::FOCUSED, kit.ring().outline_color(accent).background(accent))
    .when(State::PRESSED, round(24.0, 24.0))
    .when(State::DISABLED, faded().shadow(Shadow::NONE));
    vec![
        (Look::SLIDER, style().padding(4.0).when(State::DISABLED, style().color(kit.faded()))),
        (Look::SLIDER_TRACK, bar(kit.groove()).size(metrics.control_width - 8.0, 6.0)),
        (Look::SLIDER_FILL, bar(accent).when(State::DISABLED, faded())),
        (Look::SLIDER_THUMB, thumb),
        (
            Look::SLIDER_VALUE,
            kit.text(16.0).width(56.0).text_align(TextAlign::End).text_overflow(TextOverflow::Spill),
        ),
        (Look::PROGRESS_BAR, bar(kit.groove()).height(8.0).min_width(48.0).color(accent)),
        (Look::PROGRESS_FILL, style().corner_radius(Corners::ROUND)),
        (Look::PROGRESS_RING, style().size(56.0, 56.0).align(Align::Center).justify(Justify::Center)),
        (Look::PROGRESS_ARC, style().border(6.0, kit.groove()).color(accent)),
    ]
}

fn fields(kit: Kit) -> Vec<(Look, Style)> {
    let (Palette { text, muted, accent, control, .. }, width) = (*kit.palette, kit.metrics.control_width);
    let raised = kit.field().background(kit.lit(control, 0.03)).text_overflow(TextOverflow::Ellipsis);
    let glow = Shadow::new(accent.with_alpha(0.35), 0.0).spread(3.0);
    let editing = || style().border(kit.metrics.ring_width, accent).shadow(glow);
    let stepper = (style().width(36.0).color(muted))
        .when(State::HOVERED, style().color(text))
        .when(State::FOCUSED, style().color(accent))
        .when(State::DISABLED, style().color(kit.faded().with_alpha(0.6)));
    vec![
        (
            Look::TEXT_FIELD,
            kit.field().padding((12.0, 8.0)).mouse_cursor(CursorShape::Text).when(State::EDITING, editing()),
        ),
        (Look::PLACEHOLDER, style().color(muted).text_overflow(TextOverflow::Ellipsis)),
        (Look::CARET, style().width(2.0).background(accent)),
        (Look::SELECTION, style().corner_radius(2.0).background(accent.with_alpha(0.35))),
        (
            Look::SPIN_BOX,
            kit.field().width(width * 0.6).text_align(TextAlign::Center).when(State::EDITING, editing()),
        ),
        (Look::PICKER, raised.clone().width(width).text_align(TextAlign::Center)),
        (
            Look::PICKER_PIP,
            round(10.0, 2.0)
                .background(kit.groove())
                .when(State::CHECKED, style().background(accent))
                .when(State::DISABLED | State::CHECKED, style().background(kit.faded())),
        ),
        (Look::STEPPER, stepper),
        (Look::DROPDOWN, raised.width(width).padding([14.0, 0.0, 0.0, 0.0]).when(State::EDITING, editing())),
    ]
}
