//! Where on the canvas something that is dragged would go.

use proscenium::{Direction, markup::Node};
use proscenium::{
    Flow, Rect, Value, View,
    markup::{Editor, NodeId, NodeRole, Place},
    prelude::*,
};

use super::stage::{Stage, pixels_per_unit, target};

/// This near to a container's edge, in pixels, a drop goes beside it.
const RIM: f32 = 4.0;

/// Its boxes are in device pixels.
#[derive(Clone)]
pub struct Landing {
    pub place: Place,
    pub holder: Rect,
    /// The gap that it would open, unless it would be alone.
    pub gap: Option<Rect>,
    /// What puts a new node at the pointer, in a container that has no flow.
    pub values: Vec<(&'static str, Value)>,
}

pub fn at(pixel: Vec2, moved: Option<NodeId>, stage: &Stage, editor: &Editor) -> Option<Landing> {
    if editor.nodes().is_empty() {
        return Some(Landing { place: Place::Root, holder: stage.board, gap: None, values: Vec::new() });
    }
    let is_moved = |node: &Node| {
        std::iter::successors(Some(node), |it| editor.node(it.parent?)).any(|it| Some(it.id) == moved)
    };
    // All of the display counts as the root.
    let root = stage.widgets().next().filter(|_| stage.board.contains(pixel));
    let (holder, node) = stage.under(pixel).chain(root).find_map(|(widget, node)| {
        let node = editor.node(node).filter(|it| it.is_container && !is_moved(it))?;
        (node.parent.is_none() || target(widget.pixel_rect()).inflate(-RIM).contains(pixel))
            .then_some((widget, node))
    })?;
    let mut landing = Landing {
        place: Place::Into(node.id),
        holder: target(holder.pixel_rect()),
        gap: None,
        values: Vec::new(),
    };
    if holder.style().flow == Flow::Stack {
        let offset = offset_in(holder, Rect::at(pixel, Vec2::ZERO));
        landing.values = vec![("Anchor", Anchor::TOP_LEFT.into()), ("Offset", offset.into())];
        return Some(landing);
    }
    let is_child =
        |id: NodeId| Some(id) != moved && editor.node(id).is_some_and(|it| it.parent == Some(node.id));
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

/// The offset that puts a widget anchored at the top left on some device pixels.
pub fn offset_in(parent: View, pixels: Rect) -> Vec2 {
    let (around, scale) = (parent.pixel_rect(), pixels_per_unit(parent));
    let x =
        if parent.style().is_mirrored() { around.max.x - pixels.max.x } else { pixels.min.x - around.min.x };
    (Vec2::new(x, pixels.min.y - around.min.y) / scale + parent.scroll_offset()).round()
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
