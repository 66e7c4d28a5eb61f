//! The controls that focus can rest on.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Vec2};

use crate::{
    geometry::Rect,
    transform::Transform,
    tree::{Interaction, Node, Tree, WidgetId},
};

fn is_open_to_focus(node: &Node) -> bool {
    node.is_visible() && !node.is_turned_away()
}

fn takes_focus(node: &Node) -> bool {
    node.is_focusable() && node.allows_focus()
}

/// Whether focus can rest on a widget, and it lies inside `scope`.
pub(crate) fn can_focus(tree: &Tree, id: WidgetId, scope: WidgetId) -> bool {
    tree.allows_focus(id) && tree.nodes[id].is_focusable() && tree.is_within(id, scope)
}

/// The controls inside a widget that focus can rest on, in tree order.
pub(crate) fn controls(tree: &Tree, scope: WidgetId) -> impl Iterator<Item = WidgetId> {
    tree.subtree_where(scope, is_open_to_focus).filter(|&id| takes_focus(&tree.nodes[id]))
}

/// A widget if focus can rest on it, or else the first control inside it.
pub(crate) fn first_control_in(tree: &Tree, id: WidgetId) -> Option<WidgetId> {
    tree.is_shown(id).then(|| controls(tree, id).next())?
}

/// The control that is now where `place` is, or nearest to it. A tie goes to the later one, as when a row is deleted.
pub(crate) fn nearest_control(tree: &Tree, scope: WidgetId, place: Rect) -> Option<WidgetId> {
    let all = Candidates::inside(tree, scope, None, Axes::default());
    let distance = |rect: Rect| {
        let gap = (rect.min - place.max).max(place.min - rect.max).max(Vec2::ZERO);
        (gap.length_squared(), rect.center().distance_squared(place.center()))
    };
    let by_distance = all.ids.iter().zip(&all.rects).map(|(&id, &rect)| (id, distance(rect))).rev();
    by_distance.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(id, _)| id)
}

/// The widget whose box directions go by: a `labelled` row stands for its only control, as its highlight does.
pub(super) fn aimed_at(tree: &Tree, control: WidgetId) -> WidgetId {
    let is_its_row = |&row: &WidgetId| {
        tree.nodes[row].interaction == Interaction::Label && controls(tree, row).all(|it| it == control)
    };
    tree.nodes[control].parent.filter(is_its_row).unwrap_or(control)
}

/// The screen's UI units, turned so that the menu around a control is upright. Directions follow these axes.
#[derive(Clone, Copy, Default)]
pub(super) struct Axes(Affine2);

impl Axes {
    /// The axes of the innermost widget that holds this control and another.
    pub fn around(tree: &Tree, control: WidgetId) -> Self {
        let is_turned = |id: WidgetId| {
            let node = &tree.nodes[id];
            node.style.rotation != 0.0 || node.style.skew.0.y != 0.0 || node.is_tilted()
        };
        if !tree.ancestry(control).skip(1).any(is_turned) {
            return Self::default();
        }
        let menu =
            tree.ancestry(control).skip(1).find(|&id| controls(tree, id).any(|other| other != control));
        menu.map_or(Self::default(), |menu| {
            Self(untilt(tree.transform_to(menu, None).around(tree.nodes[menu].size * 0.5)))
        })
    }

    /// A widget's box along these axes.
    pub fn rect_of(self, tree: &Tree, id: WidgetId) -> Rect {
        upright_box(tree.nodes[id].size, Transform::from(self.0) * tree.transform_to(id, None))
    }
}

/// The smallest turn that lines a transform's axes up with the screen's.
fn untilt(transform: Affine2) -> Affine2 {
    let angle = transform.matrix2.x_axis.to_angle();
    Affine2::from_angle((angle / FRAC_PI_2).round() * FRAC_PI_2 - angle)
}

/// The box that a widget of this size would have on screen if it were not turned or slanted about its middle.
fn upright_box(size: Vec2, transform: Transform) -> Rect {
    let transform = transform.around(size * 0.5);
    if transform.matrix2.x_axis.y == 0.0 && transform.matrix2.y_axis.x == 0.0 {
        return Rect::from_size(size).transform(&transform);
    }
    let axes = (untilt(transform) * transform).matrix2;
    let upright = (axes.x_axis * size.x).abs().max((axes.y_axis * size.y).abs());
    let is_on_its_side = axes.x_axis.x.abs() < axes.x_axis.y.abs();
    let upright = if is_on_its_side { upright } else { Vec2::new(axes.x_axis.x, axes.y_axis.y).abs() * size };
    Rect::at(transform.transform_point2(size * 0.5) - upright * 0.5, upright)
}

/// Controls with their boxes along some axes.
#[derive(Default)]
pub(super) struct Candidates {
    pub ids: Vec<WidgetId>,
    /// The box of each candidate. One that is clipped by a widget inside the scope is pressed into that widget's box.
    pub rects: Vec<Rect>,
}

impl Candidates {
    /// The controls inside `scope`, without those inside `except`.
    pub fn inside(tree: &Tree, scope: WidgetId, except: Option<WidgetId>, axes: Axes) -> Self {
        let mut all = Self::default();
        let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
        all.add_children(
            tree,
            scope,
            Transform::from(axes.0) * tree.transform_to(scope, None),
            everywhere,
            except,
        );
        all
    }

    /// The candidates that no widget inside the scope clips away.
    pub fn in_view(&self) -> Self {
        let (ids, rects) = self.ids.iter().zip(&self.rects).filter(|(_, rect)| !rect.is_empty()).unzip();
        Self { ids, rects }
    }

    fn add_children(
        &mut self,
        tree: &Tree,
        parent: WidgetId,
        transform: Transform,
        clip: Rect,
        except: Option<WidgetId>,
    ) {
        let parent = &tree.nodes[parent];
        let scrolled = transform * Transform::translation(-parent.scroll_shift());
        let of_parent = || pressed_into(upright_box(parent.size, transform), clip);
        for &id in &parent.children {
            let node = &tree.nodes[id];
            if Some(id) == except || !is_open_to_focus(node) {
                continue;
            }
            let transform = scrolled * tree.transform_to_parent(node);
            let rect = pressed_into(upright_box(node.size, transform), clip);
            if takes_focus(node) {
                self.ids.push(id);
                self.rects.push(if aimed_at(tree, id) == id { rect } else { of_parent() });
            }
            self.add_children(tree, id, transform, if node.style.clips() { rect } else { clip }, except);
        }
    }
}

/// The part of `rect` inside `clip`, or if there is none, the nearest part of the clip's edge.
pub(super) fn pressed_into(rect: Rect, clip: Rect) -> Rect {
    Rect { min: rect.min.max(clip.min).min(clip.max), max: rect.max.max(clip.min).min(clip.max) }
}
