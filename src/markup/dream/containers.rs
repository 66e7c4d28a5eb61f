//! How a node arranges its children.

use super::{algebra::*, known::Known, names::On};
use crate::{
    class::Expr,
    data::Data,
    markup::registry::ResolvedType,
    name::Name,
    style::{Computed, Length, Style},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arranges {
    /// There is no parent.
    Root,
    /// Children go by their anchors, and a child with none goes in the middle.
    Canvas,
    Column,
    Row,
    Stack,
    /// A grid with no automatic placement.
    Cells,
}

/// What a child needs to know of its parent.
#[derive(Clone)]
pub struct Parent {
    pub(super) arranges: Arranges,
    pub(super) scrolls: bool,
    /// The axes along which its size is written, so that what fills it has no say.
    pub(super) is_sized: [bool; 2],
    /// For children that do not say.
    pub(super) alignments: [Option<&'static str>; 2],
    pub(super) defaults: Vec<(&'static str, Expr)>,
    /// Works out more of the parent's style, once those of its children are known.
    pub(super) style_from_children: Option<fn(&[Computed]) -> Style>,
}

impl Parent {
    pub fn root() -> Self {
        Self { arranges: Arranges::Root, ..Self::plain() }
    }

    /// A stack whose children go by their anchors.
    pub fn canvas() -> Self {
        Self { arranges: Arranges::Canvas, ..Self::plain() }
    }

    pub fn plain() -> Self {
        Self {
            arranges: Arranges::Column,
            scrolls: false,
            is_sized: [false; 2],
            alignments: [None; 2],
            defaults: Vec::new(),
            style_from_children: None,
        }
    }

    pub(super) fn main_axis(&self) -> Option<usize> {
        [Arranges::Row, Arranges::Column].iter().position(|it| *it == self.arranges)
    }
}

fn equal_columns(children: &[Computed]) -> Style {
    let end = children.iter().map(|it| it.grid_column.start.unwrap_or(0) + it.grid_column.len).max();
    Style::new().columns(usize::from(end.unwrap_or(1)))
}

/// Each counts with its distance from the edge that it is docked to.
fn around_anchored(children: &[Computed]) -> Style {
    let reach = |axis: usize| {
        let of_child = |it: &Computed| match (it.anchor?, [it.width, it.height][axis]) {
            (anchor, Length::Units(size)) => {
                Some(size + if anchor.min[axis].fract() == 0.0 { it.offset[axis].abs() } else { 0.0 })
            }
            _ => None,
        };
        children.iter().filter_map(of_child).reduce(f32::max).map_or(Length::Auto, Length::Units)
    };
    Style::new().min_width(reach(0)).min_height(reach(1))
}

pub(super) fn derive(known: &mut Known, node_type: &ResolvedType, is_in_flow: bool) -> Parent {
    let (on, mut parent) = (known.on, Parent::plain());
    let is_canvas = on.contains(On::CANVAS)
        || (on.intersects(On::WIDGET | On::IMAGE | On::RECT | On::SHAPES)
            && !on.intersects(On::CONTAINERS | On::LIST));
    let is_across =
        known.word("Orientation").map_or(on.intersects(On::HORIZONTAL | On::WRAP), |it| it == "Horizontal");
    let written = known.our("flow").and_then(Expr::constant).and_then(Data::as_str).map(Name::from);
    let flow = match on & On::CONTAINERS {
        _ if written.is_some() => None,
        _ if is_canvas => Some("Stack"),
        On::OVERLAY | On::SIZE | On::BORDER | On::SWITCHER => Some("Stack"),
        On::GRID | On::UNIFORM => Some("Grid"),
        it if it.is_empty() || On::SCALE.union(On::SAFE).contains(it) => None,
        _ => Some(if is_across { "Row" } else { "Column" }),
    };
    if let Some(flow) = flow {
        known.set("flow", flow);
    }
    let flow = written.unwrap_or_else(|| flow.unwrap_or(node_type.type_name()).into());
    parent.is_sized = [("width", "bOverrideWidth"), ("height", "bOverrideHeight")]
        .map(|(ours, theirs)| known.our(ours).is_some() || known.is_on(theirs));
    parent.arranges = match flow.key() {
        "stack" if is_canvas => Arranges::Canvas,
        "grid" if on.intersects(On::GRID | On::UNIFORM) => Arranges::Cells,
        "stack" | "grid" | "safezone" | "aspectbox" => Arranges::Stack,
        "row" | "button" | "holdbutton" | "labelled" | "checkbox" | "radio" => Arranges::Row,
        // What is anchored in a text has nothing else to go by.
        "text" => Arranges::Canvas,
        _ => Arranges::Column,
    };

    if is_canvas && parent.arranges == Arranges::Canvas {
        known.set("align", "Center");
        parent.style_from_children =
            (is_in_flow && known.our("width").or(known.our("height")).is_none()).then_some(around_anchored);
    }
    match on & On::CONTAINERS {
        On::GRID => [("ColumnFill", "columns"), ("RowFill", "rows")]
            .into_iter()
            .for_each(|(name, ours)| tracks(known, name, ours)),
        On::UNIFORM => {
            known.set("equal_rows", true);
            let cell = [
                ("SlotPadding", "margin"),
                ("MinDesiredSlotWidth", "min_width"),
                ("MinDesiredSlotHeight", "min_height"),
            ];
            parent.defaults =
                cell.into_iter().filter_map(|(name, ours)| Some((ours, known.get(name)?))).collect();
            parent.style_from_children = Some(equal_columns);
        }
        On::WRAP => {
            known.set("wrap", true);
            known.set(
                ["max_height", "max_width"][usize::from(is_across)],
                select(known.or("bExplicitWrapSize", false), known.or("WrapSize", 0), nothing()),
            );
            known.set(
                "justify",
                known.or("HorizontalAlignment", "Left").looked_up(&[("Center", "Center"), ("Right", "End")]),
            );
        }
        On::BORDER => {
            let words = ["Left", "Top", "Center", "Right", "Bottom"];
            parent.alignments = ["HorizontalAlignment", "VerticalAlignment"]
                .map(|name| words.into_iter().find(|&it| known.word(name) == Some(it)));
        }
        On::SCROLL => {
            parent.scrolls = true;
            known.set("scroll", if is_across { "Horizontal" } else { "Vertical" });
        }
        On::SCALE => scale_box(known),
        On::SAFE if known.has_any("bPad") || known.has_any("bUsePlatform") => {
            let side =
                |name| select(known.or("bUsePlatformSafeZone", true), select(known.or(name, true), 1, 0), 0);
            known.set("sides", list(["bPadLeft", "bPadTop", "bPadRight", "bPadBottom"].map(side)));
        }
        _ => {}
    }
    parent
}

fn tracks(known: &mut Known, name: &str, ours: &str) {
    let track = |weight: &Data| {
        weight.as_number().filter(|it| *it > 0.0).map_or("Auto".into(), |it| format!("{it}fr"))
    };
    let tracks = known
        .constant(name)
        .map(Data::items)
        .filter(|it| !it.is_empty())
        .map(|it| it.iter().map(track).collect::<Data>());
    known.set(ours, tracks.unwrap_or_default());
}

fn scale_box(known: &mut Known) {
    let (stretch, direction) = (known.or("Stretch", "Contain"), known.or("StretchDirection", "Both"));
    let ours = [("ScaleToFill", "Cover"), ("ScaleToFitX", "Width"), ("ScaleToFitY", "Height")];
    let contained = ["None", "Fill", "ScaleToFit", "UserSpecified"].map(|it| (it, "Contain"));
    known.set("stretch", stretch.clone().translated(&[&ours[..], &contained].concat()));
    known.set("clip", stretch.clone().looked_up(&ours.map(|it| (it.0, true))));
    let fixed = record([("None", 1.into()), ("UserSpecified", known.or("UserSpecifiedScale", 1))]);
    let fixed = Expr::call(crate::class::Function::Field, [fixed, stretch]);
    for (name, only) in [("min_scale", "UpOnly"), ("max_scale", "DownOnly")] {
        known.set(
            name,
            Expr::call(
                crate::class::Function::Otherwise,
                [fixed.clone(), direction.clone().looked_up(&[(only, 1)])],
            ),
        );
    }
}
