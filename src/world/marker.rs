//! Markers before they are added.

use std::ops::{Range, RangeInclusive};

use super::UNDER_ALL;
use crate::{
    geometry::{Edges, sanitize},
    opaque::opaque_debug,
    projection::WorldAnchor,
    style::PropertyValue,
    tree::{Element, IntoElement, Target, Widget, WidgetId},
};

/// Names a marker, and where a widget is expected, the root of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MarkerId(pub(crate) WidgetId);

impl Target for MarkerId {
    type Widget = dyn Widget;

    fn id(self) -> WidgetId {
        self.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// The distance at which it has its own size, and its least and greatest scale.
    scaling: (f32, f32, f32),
    /// The distances at which it is whole and gone.
    fading: Option<(f32, f32)>,
    pub hide_when_blocked: bool,
    pub edge_margin: Option<Edges>,
}

impl Rules {
    pub fn scale(&self, distance: f32) -> f32 {
        let (reference, least, most) = self.scaling;
        (reference / distance).max(least).min(most)
    }

    pub fn opacity(&self, distance: f32) -> f32 {
        match self.fading {
            None => 1.0,
            Some((whole, gone)) if whole == gone => f32::from(distance <= gone),
            Some((whole, gone)) => ((gone - distance) / (gone - whole)).clamp(0.0, 1.0),
        }
    }
}

/// A lasting tree on a point or an entity, such as a nameplate, a health bar or a waypoint. It takes no input.
///
/// The middle of its bottom edge lies on the point, unless its `anchor` names another.
///
/// ```
/// # use proscenium::{prelude::*, glam::Vec3, Marker};
/// let mut ui = Ui::new();
/// let camp = ui.add_marker(PlayerId::ONE, Marker::new(Vec3::new(40.0, 2.0, 8.0), "Camp").clamp_to_edge(16.0));
/// ```
#[must_use = "a marker shows nothing until it is given to `add_marker`"]
pub struct Marker {
    pub(super) anchor: WorldAnchor,
    pub(super) tree: Element,
    pub(super) arrow: Option<Element>,
    pub(super) z_order: i32,
    pub(super) rules: Rules,
}

opaque_debug!(Marker);

impl Marker {
    /// A marker that keeps its size, shows through walls, and leaves the view with its point.
    pub fn new(anchor: impl Into<WorldAnchor>, tree: impl IntoElement) -> Self {
        Self {
            anchor: anchor.into(),
            tree: tree.into_element().erase(),
            arrow: None,
            z_order: UNDER_ALL,
            rules: Rules {
                scaling: (1.0, 1.0, 1.0),
                fading: None,
                hide_when_blocked: false,
                edge_margin: None,
            },
        }
    }

    /// Gives it its own size at `distance` from the eye, and half that at twice the distance, within `limits`.
    pub fn scale_with_distance(mut self, distance: f32, limits: RangeInclusive<f32>) -> Self {
        let [distance, least, most] =
            [distance, *limits.start(), *limits.end()].map(|it| sanitize(it).max(0.0));
        self.rules.scaling = (distance, least, most);
        self
    }

    /// Fades it from whole at the start of `distances` to gone at their end. With the larger one first, it fades as
    /// the eye comes near.
    pub fn fade_with_distance(mut self, distances: Range<f32>) -> Self {
        self.rules.fading = Some((sanitize(distances.start), sanitize(distances.end)));
        self
    }

    /// Whether it hides while the source says that its line of sight is blocked. By default it does not.
    pub fn hide_when_blocked(mut self, hides: bool) -> Self {
        self.rules.hide_when_blocked = hides;
        self
    }

    /// Keeps it in the viewport, this many UI units from the edges. While it is held there, an arrow shows which way to
    /// turn, even to a point behind the camera.
    pub fn clamp_to_edge(mut self, margin: impl Into<Edges>) -> Self {
        self.rules.edge_margin = Some(margin.into().sanitized());
        self
    }

    /// Replaces the theme's arrow with a tree that points to the right.
    pub fn arrow(self, arrow: impl IntoElement) -> Self {
        Self { arrow: Some(arrow.into_element().erase()), ..self }
    }

    /// Draws it over the layers whose height is below this. By default it is under every layer.
    pub fn z_order(self, z_order: i32) -> Self {
        Self { z_order, ..self }
    }
}
