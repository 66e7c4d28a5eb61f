//! Where on the canvas something that is dragged would go.

use proscenium::{
    Flow, Rect, Value, View,
    markup::{Editor, Node, NodeId, NodeRole, Place},
    prelude::*,
};

use super::{
    quad::{Quad, pixels_per_step},
    stage::{Stage, covers, pixels_per_unit, target},
};

/// This near to a container's edge, in pixels, a drop goes beside it.
const RIM: f32 = 4.0;

/// Its boxes are in device pixels.
#[derive(Clone)]
pub struct Landing {
    pub place: Place,
    pub holder: Rect,
    /// The gap that it would open, unless it would be alone.
    pub gap: Option<Rect>,
    /// Where the pointer is in a container that has no flow.
    pub spot: Option<Spot>,
}

/// A point of a container whose children each have a place of their own.
#[derive(Clone, Copy)]
pub struct Spot {
    /// In the units of an offset.
    point: Vec2,
    /// Whether an offset is where a child's middle lies, as on a board, and not its corner.
    is_of_middle: bool,
}

impl Spot {
    /// The values that put a node of some size there. `grab` is the point of it that the pointer holds, from its corner.
    pub fn values(self, size: Vec2, grab: Vec2) -> Vec<(&'static str, Value)> {
        if self.is_of_middle {
            return vec![("Offset", (self.point - grab + size * 0.5).round().into())];
        }
        vec![("Anchor", Anchor::TOP_LEFT.into()), ("Offset", (self.point - grab).round().into())]
    }
}

/// Whether a widget lies on the board of a `PanZoom`.
pub fn is_on_board(widget: View) -> bool {
    widget.ancestors().nth(1).is_some_and(|holder| holder.downcast::<PanZoom>().is_some())
}

/// The point of a widget that shows at a device pixel, from the corner that its offsets start at.
pub fn point_in(widget: View, is_mirrored: bool, pixel: Vec2) -> Vec2 {
    widget.size() * 0.5
        + pixels_per_step(widget, is_mirrored).inverse() * (pixel - Quad::of(widget).at(Vec2::splat(0.5)))
}

fn spot_in(holder: View, pixel: Vec2) -> Option<Spot> {
    let point = point_in(holder, holder.style().is_mirrored(), pixel);
    match holder.downcast::<PanZoom>() {
        Some(view) => Some(Spot {
            point: view.center() + (point - holder.size() * 0.5) / view.zoom(),
            is_of_middle: true,
        }),
        None => (holder.style().flow == Flow::Stack)
            .then(|| Spot { point: point + holder.scroll_offset(), is_of_middle: false }),
    }
}

pub fn at(pixel: Vec2, moved: &[NodeId], stage: &Stage, editor: &Editor) -> Option<Landing> {
    if editor.nodes().is_empty() {
        return Some(Landing { place: Place::Root, holder: stage.board, gap: None, spot: None });
    }
    let is_moved = |node: &Node| {
        std::iter::successors(Some(node), |it| editor.node(it.parent?)).any(|it| moved.contains(&it.id))
    };
    // All of the display counts as the root.
    let root = stage.widgets().next().filter(|_| stage.board.contains(pixel));
    let (holder, node) = stage.under(pixel).chain(root).find_map(|(widget, node)| {
        let node = editor.node(node).filter(|it| it.is_container && !is_moved(it))?;
        let is_inside = covers(widget, pixel) && target(widget.pixel_rect()).inflate(-RIM).contains(pixel);
        (node.parent.is_none() || is_inside).then_some((widget, node))
    })?;
    let mut landing = Landing {
        place: Place::Into(node.id),
        holder: target(holder.pixel_rect()),
        gap: None,
        spot: spot_in(holder, pixel),
    };
    if landing.spot.is_some() {
        return Some(landing);
    }
    // A child may stand inside an `if`, a loop or a table, which have no widgets.
    let widget_around = |id: NodeId| {
        let around = std::iter::successors(editor.node(id), |inner| editor.node(inner.parent?)).skip(1);
        around
            .into_iter()
            .find(|outer| !matches!(outer.role, NodeRole::Branch | NodeRole::Loop | NodeRole::Table))
            .map(|outer| outer.id)
    };
    let is_child = |id: NodeId| !moved.contains(&id) && widget_around(id) == Some(node.id);
    let children = stage.widgets().filter(|(it, id)| {
        is_child(*id) && it.style().anchor.is_none() && it.ancestors().any(|it| it.id() == holder.id())
    });
    let distance =
        |it: &View| pixel.distance_squared(pixel.max(it.pixel_rect().min).min(it.pixel_rect().max));
    if let Some((nearest, id)) = children.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0))) {
        let (parent, mut gap) = (nearest.parent()?, nearest.pixel_rect());
        let axis = usize::from(parent.style().flow == Flow::Column);
        let (is_past, half) =
            (pixel[axis] > gap.center()[axis], parent.style().gap * pixels_per_unit(parent) * 0.5);
        gap.min[axis] = if is_past { gap.max[axis] + half } else { gap.min[axis] - half };
        gap.max[axis] = gap.min[axis];
        let runs_backwards = parent.style().reverse != (axis == 0 && parent.style().is_mirrored());
        let is_after = is_past != runs_backwards;
        landing.place = if is_after { Place::After(id) } else { Place::Before(id) };
        landing.gap = Some(gap);
    }
    Some(landing)
}

/// Where a node goes that is moved one step through the hierarchy.
pub fn place_toward(editor: &Editor, node: &Node, direction: Direction) -> Option<Place> {
    let parent = editor.node(node.parent?)?;
    let index = parent.children.iter().position(|it| *it == node.id)?;
    let is_else = |id: &&NodeId| {
        editor.node(**id).is_some_and(|it| it.role == NodeRole::Branch && it.kind.starts_with("else"))
    };
    match direction {
        Direction::Up => parent.children[..index].last().copied().map(Place::Before),
        Direction::Down => {
            parent.children[index + 1..].iter().find(|it| !is_else(it)).copied().map(Place::After)
        }
        Direction::Right => parent.children[..index].last().copied().map(Place::Into),
        Direction::Left if parent.role == NodeRole::Fill => parent.parent.map(Place::After),
        Direction::Left => parent.parent.map(|_| Place::After(parent.id)),
    }
}
