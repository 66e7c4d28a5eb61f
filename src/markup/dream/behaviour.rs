//! How a node takes focus, clicks and drags.

use super::{algebra::*, known::Known, names::On};
use crate::{class::Expr, style::State};

/// The colours of `+ UIButton`, each with its state. A later one wins.
const STATE_COLORS: [(&str, State); 6] = [
    ("NormalColor", State::empty()),
    ("HoveredColor", State::HOVERED),
    ("HoveredColor", State::FOCUSED),
    ("FocusedColor", State::FOCUSED),
    ("PressedColor", State::PRESSED),
    ("DisabledColor", State::DISABLED),
];

pub fn derive(known: &mut Known) {
    if let Some(is_restricted) = known.get("bRestrictNavigationArea") {
        let edge = known.or("NavigationBoundaryRule", "Stop");
        known.set(
            "focus_group",
            select(is_restricted, record([("Horizontal", edge.clone()), ("Vertical", edge)]), nothing()),
        );
    }
    if known.on.contains(On::CLICKABLE) && !known.on.intersects(On::CONTROLS - On::CLICKABLE) {
        known.set("focusable", true);
        known.set("look", "Clickable");
        state_colors(known);
    }
    if known.on.contains(On::DRAG_SOURCE) {
        known.attach("Draggable", "Payload", record([("Kind", known.or("Tag", "None"))]));
    }
    if known.on.contains(On::DROP_TARGET) {
        let tag = known.get("RequiredTag").filter(|tag| *tag != Expr::from("None"));
        known.attach("DropTarget", "Accepts", tag.map_or_else(nothing, |tag| list([tag])));
    }
}

fn state_colors(known: &mut Known) {
    let colored = match known.on {
        _ if known.word("TransitionType").is_some_and(|kind| kind != "Color") => None,
        on if on.contains(On::TEXT) => Some("color"),
        on if on.intersects(On::POLYGON | On::SHAPE) => Some("fill"),
        on if on.intersects(On::IMAGE | On::RECT) && known.get("Brush.ResourceObject").is_none() => {
            Some("background")
        }
        _ => None,
    };
    for (name, state) in STATE_COLORS {
        match colored.zip(known.get(name)) {
            Some((property, color)) => known.set_when(state, property, color),
            None => known.ignore_line(
                name,
                "only colours a text, a shape or a flat box, with `TransitionType = Color`",
            ),
        }
    }
}
