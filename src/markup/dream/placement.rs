//! Where a node goes, from its anchors or its slot lines.

use glam::Vec2;

use super::{
    algebra::*,
    containers::{Arranges, Parent},
    known::Known,
    names::On,
};
use crate::{
    class::{Expr, Function},
    markup::ir::{Setting, Wrapper},
};

const SIZES: [&str; 2] = ["width", "height"];
const LEAST: [&str; 2] = ["min_width", "min_height"];
const MOST: [&str; 2] = ["max_width", "max_height"];
const ALIGNMENTS: [&str; 2] = ["@HorizontalAlignment", "@VerticalAlignment"];
/// What DreamGUI's plain white sprite asks for.
const FLAT_IMAGE: f32 = 4.0;

/// What a node holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    None,
    /// One `each`, and nothing else.
    Each,
    Some,
    /// The tree of a class that takes whatever size its instance has.
    Unmeasured,
}

/// Returns whether its parent's layout sizes the node, and any widget that must go around it.
pub fn derive(known: &mut Known, parent: &Parent, content: Content) -> (bool, Option<Wrapper>) {
    let ratio = known.or("AspectRatio", 1);
    let controlled = match known.word("AspectRatioType") {
        Some("WidthControlHeight") => Some(1),
        Some("HeightControlWidth") => Some(0),
        Some(fit @ ("FitInParent" | "EnvelopeParent")) => {
            let fit = if fit == "FitInParent" { "Contain" } else { "Cover" };
            let lines = [("ratio", ratio), ("fit", fit.into()), ("anchor", "Fill".into())];
            return (
                false,
                Some(Wrapper {
                    kind: "AspectBox",
                    settings: lines.map(|(name, it)| Setting::derived(name, it, known.site)).into(),
                    holds_children: false,
                }),
            );
        }
        _ => None,
    };
    if controlled.is_some() {
        known.set("aspect_ratio", ratio);
    }
    let is_anchored =
        known.is_on("bIgnoreLayout") || (parent.arranges == Arranges::Canvas && known.has_any("AnchorData"));
    if is_anchored && parent.arranges != Arranges::Root {
        anchor(known, controlled);
    } else {
        slot(known, parent, content, controlled);
    }
    (!is_anchored && parent.arranges != Arranges::Root, None)
}

/// Ours go down from the top left, and a stretched axis has margins in place of a size.
fn anchor(known: &mut Known, controlled: Option<usize>) {
    let point = |name| known.or(name, Vec2::splat(0.5));
    let (min, max, pivot) = (
        point("AnchorData.AnchorMin"),
        point("AnchorData.AnchorMax"),
        flipped(&point("AnchorData.Pivot"), 1.0),
    );
    let (min, max) = (
        list([part(&min, 0), part(&flipped(&max, 1.0), 1)]),
        list([part(&max, 0), part(&flipped(&min, 1.0), 1)]),
    );
    let spacer = known.on.contains(On::SPACER).then(|| known.or("Size", Vec2::ZERO));
    let delta = spacer.unwrap_or_else(|| known.or("AnchorData.SizeDelta", Vec2::splat(100.0)));
    let stretches = |axis| less(part(&min, axis), part(&max, axis));
    let margin = |axis, share: Expr| select(stretches(axis), part(&delta, axis) * share, 0);
    let (before, after) =
        (|axis| margin(axis, part(&pivot, axis) * -1), |axis| margin(axis, part(&pivot, axis) - 1));
    if known.on.contains(On::TEXT) {
        // The anchors need our margin, and theirs lies inside the box.
        for it in known.ours.iter_mut().filter(|it| it.is("margin")) {
            it.name = "padding".into();
        }
    }
    known.set("margin", list([before(0), before(1), after(0), after(1)]));
    known.set("offset", flipped(&known.or("AnchorData.AnchoredPosition", Vec2::ZERO), 0.0));
    for axis in (0..2).filter(|&axis| controlled != Some(axis)) {
        if !known.is_on("@bAutoSize") {
            known.set(SIZES[axis], select(stretches(axis), nothing(), part(&delta, axis)));
        }
    }
    known.set("anchor", record([("Min", min), ("Max", max), ("Pivot", pivot)]));
}

fn slot(known: &mut Known, parent: &Parent, content: Content, controlled: Option<usize>) {
    for (name, it) in parent.defaults.iter() {
        known.set(name, it.clone());
    }
    if let Some(own) = known.get("@Padding") {
        let with_cell = known
            .derived("margin")
            .map(|cell| list([0, 1, 2, 3].map(|side| part(cell, side) + part(&own, side))));
        known.set("margin", with_cell.unwrap_or(own));
    }
    for (axis, ours, span) in [("@Column", "grid_column", "@ColumnSpan"), ("@Row", "grid_row", "@RowSpan")] {
        if parent.arranges == Arranges::Cells || known.get(axis).or(known.get(span)).is_some() {
            known.set(ours, list([known.or(axis, 0), known.or(span, 1)]));
        }
    }
    for axis in 0..2 {
        let fills = align(known, parent, axis);
        let is_shared = parent.main_axis() == Some(axis) && fills;
        let limit = |names: [&str; 3]| {
            names.iter().find_map(|it| known.get(it)).map(|it| if_positive(part(&it, axis)))
        };
        let (least, most) = (
            limit(["@Size", "@MinDesiredSize", "MinDesiredSize"]),
            limit(["@Size", "@MaxDesiredSize", "MaxDesiredSize"]),
        );
        let wanted = desired(known, parent, content, axis)
            .filter(|_| controlled != Some(axis) && known.our(SIZES[axis]).is_none() && !is_shared)
            .filter(|_| !(fills && parent.is_sized[axis] && !parent.scrolls));
        known.set(if fills { LEAST[axis] } else { SIZES[axis] }, wanted.unwrap_or_else(nothing));
        known.set(LEAST[axis], least.filter(|_| !is_shared).unwrap_or_else(nothing));
        known.set(MOST[axis], most.filter(|_| !fills).unwrap_or_else(nothing));
    }
}

/// Whether the node fills its slot along an axis.
fn align(known: &mut Known, parent: &Parent, axis: usize) -> bool {
    let word = known.word(ALIGNMENTS[axis]).or(parent.alignments[axis]).map(|it| match it {
        "Fill" => "Stretch",
        "Center" => "Center",
        "Left" | "Top" => "Start",
        _ => "End",
    });
    if parent.main_axis() != Some(axis) {
        let ours = if axis == 0 && parent.main_axis().is_none() { "justify_self" } else { "align_self" };
        if let Some(word) = word {
            known.set(ours, word);
        }
        return word
            .map_or(!matches!(parent.arranges, Arranges::Root | Arranges::Canvas), |it| it == "Stretch");
    } else if known.word("@SizeRule") != Some("Fill") || parent.scrolls {
        return false;
    } else if word.is_some_and(|it| it != "Stretch") {
        known.ignore_line(ALIGNMENTS[axis], "has no effect along a box");
    }
    // Sizes in proportion to the weights keep that proportion as they shrink, whatever is in them.
    let weight = known.or("@FillWeight", 1);
    known.set(SIZES[axis], Expr::call(Function::Percent, [weight.clone() * 100]));
    known.set(LEAST[axis], 0);
    known.set("grow", weight);
    true
}

/// What a node asks for that has no content to say so.
fn desired(known: &Known, parent: &Parent, content: Content, axis: usize) -> Option<Expr> {
    let (on, authored) = (known.on, || part(&known.or("AnchorData.SizeDelta", Vec2::splat(100.0)), axis));
    let is_bare = on.intersects(On::WIDGET | On::IMAGE | On::RECT | On::SHAPES)
        && !on.intersects(On::CONTAINERS)
        && content == Content::None;
    let scroll_axis = usize::from(known.word("Orientation") != Some("Horizontal"));
    Some(match on {
        _ if on.contains(On::SPACER) => part(&known.or("Size", Vec2::ZERO), axis),
        _ if on.contains(On::SIZE) => {
            let (is_set, length) =
                [("bOverrideWidth", "WidthOverride"), ("bOverrideHeight", "HeightOverride")][axis];
            select(known.or(is_set, false), known.or(length, 100), nothing())
        }
        _ if parent.arranges == Arranges::Root => return None,
        _ if is_bare && on.contains(On::IMAGE) && parent.arranges != Arranges::Canvas => part(
            &known.or(
                "Brush.ImageSize",
                Vec2::splat(if known.get("Brush.ResourceObject").is_some() { 32.0 } else { FLAT_IMAGE }),
            ),
            axis,
        ),
        _ if is_bare || content == Content::Unmeasured => authored(),
        _ if axis == scroll_axis && (on.contains(On::SCROLL) || on.contains(On::LIST | On::WIDGET)) => {
            authored()
        }
        _ => return None,
    })
}
