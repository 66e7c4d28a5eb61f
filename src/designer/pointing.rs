//! Where the pointer is on the canvas, and the marks that show there.

use proscenium::{
    CursorShape, Edges, Error, Rect, Result, View,
    markup::{EditTarget, Editor, NodeId, NodeRole},
    prelude::*,
};

use super::{
    canvas::{Grip, Marks, SelectionMarks, handles},
    landing::Landing,
    quad::Quad,
    selection::{Flag, Selection},
    shaping::Shaping,
    stage::{Stage, pixels_per_unit, target},
};

/// A press that has moved this many pixels is a drag, and a handle reaches as far.
pub const SLACK: f32 = 5.0;

#[derive(Default)]
pub struct Pointing {
    /// The device pixel that it is at.
    pub pixel: Option<Vec2>,
    pub gesture: Option<Gesture>,
    pub landing: Option<Landing>,
    has_handles: bool,
}

/// What the pointer is doing.
pub enum Gesture {
    /// It is down and has not moved yet.
    Press(Press),
    /// Moves, resizes or turns nodes. The first is the one that it holds.
    Shape(Vec<Shaping>),
    /// Carries the selection to another place in a flow.
    Carry(Press),
    /// Draws a box from a pixel, and selects what is inside along with these nodes.
    Marquee(Vec2, Vec<NodeId>),
    Pan,
}

#[derive(Clone, Copy)]
pub struct Press {
    pub pixel: Vec2,
    /// What a drag would move.
    pub held: Option<(WidgetId, NodeId)>,
    /// Whether it adds to the selection.
    pub adds: bool,
}

/// An error with the reason, if one of them cannot be written.
pub fn check_unbound(editor: &Editor, target: EditTarget, properties: &[&str]) -> Result<()> {
    let details = editor.details(target);
    let lock =
        properties.iter().find_map(|name| details.iter().find(|detail| detail.name == *name)?.lock.clone());
    editor.check_writable().and(lock.map_or(Ok(()), |reason| Err(Error::Refused(reason))))
}

/// Whether the canvas can select a node. The slots of an instance are a part of that.
pub fn is_pickable(editor: &Editor, selection: &Selection, node: NodeId) -> bool {
    editor.node(node).is_some_and(|node| node.role != NodeRole::Fill)
        && !selection.inherits(editor, node, Flag::Locked)
}

pub fn pick<'a>(
    stage: &'a Stage,
    editor: &Editor,
    selection: &Selection,
    pixel: Vec2,
) -> Option<(View<'a>, NodeId)> {
    stage.under(pixel).find(|(_, node)| is_pickable(editor, selection, *node))
}

pub fn box_between(one: Vec2, other: Vec2) -> Rect {
    Rect { min: one.min(other), max: one.max(other) }
}

impl Pointing {
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// For when nothing from the palette or the hierarchy is over the canvas.
    pub fn forget_payload(&mut self) {
        self.landing.take_if(|_| self.gesture.is_none());
    }

    /// Finds out whether the selection has handles.
    pub fn follow(&mut self, editor: &Editor, selection: &Selection) {
        self.has_handles = match selection.nodes[..] {
            [node] if editor.node(node).is_some_and(|node| node.role.is_widget()) => {
                let is_resizable =
                    check_unbound(editor, selection.own_target(node), &["Width", "Height"]).is_ok();
                is_resizable && !selection.inherits(editor, node, Flag::Locked)
            }
            _ => false,
        };
    }

    pub fn handle_at(&self, selected: View, pixel: Vec2) -> Option<Grip> {
        let is_near = |(_, place): &(Grip, Vec2)| (place - pixel).abs().max_element() <= SLACK;
        handles(Quad::of(selected)).find(is_near).filter(|_| self.has_handles).map(|(grip, _)| grip)
    }

    pub fn marks(&self, stage: &Stage, editor: &Editor, selection: &Selection) -> (Marks, CursorShape) {
        let mut marks = Marks { board: stage.board, ..Marks::default() };
        if stage.is_playing {
            return (marks, CursorShape::Arrow);
        }
        let selected: Vec<_> =
            selection.nodes.iter().filter_map(|&node| stage.widget_of(node)).filter(View::is_shown).collect();
        let only = if let [only] = selected[..] { Some(only) } else { None };
        let idle = self.pixel.filter(|_| !self.is_busy());
        let is_empty = |id| {
            editor.node(id).is_some_and(|node| {
                node.is_container && node.children.is_empty() && node.role != NodeRole::Fill
            })
        };
        marks.safe_area = Some(stage.safe_area).filter(|area| *area != stage.board);
        marks.is_blank = editor.nodes().is_empty() && editor.check_writable().is_ok();
        marks.is_keying = selection.playhead.is_some();
        let empty =
            stage.widgets().filter(|(widget, node)| is_empty(*node) && Quad::of(*widget).is_upright());
        marks.empty = empty.map(|(widget, _)| target(widget.pixel_rect())).collect();
        marks.hovered =
            idle.and_then(|pixel| pick(stage, editor, selection, pixel)).map(|(widget, _)| Quad::of(widget));
        marks.selection = only.map(|widget| self.selection_marks(widget, marks.is_keying));
        if only.is_none() {
            marks.several = selected.iter().copied().map(Quad::of).collect();
        }
        marks.landing = self.landing.as_ref().map(|landing| (landing.holder, landing.gap));
        let grip = match &self.gesture {
            Some(Gesture::Shape(all)) => {
                marks.guides.clone_from(&all[0].guides);
                Some(all[0].grip)
            }
            Some(Gesture::Marquee(from, _)) => {
                marks.marquee = self.pixel.map(|pixel| box_between(*from, pixel));
                None
            }
            Some(Gesture::Carry(_) | Gesture::Pan) => Some(Grip::Body),
            _ => only.zip(idle).and_then(|(widget, pixel)| self.handle_at(widget, pixel)),
        };
        (marks, grip.map_or(CursorShape::Arrow, |grip| cursor_for(grip, only.map(Quad::of))))
    }

    fn selection_marks(&self, widget: View, is_keying: bool) -> SelectionMarks {
        let (style, quad, scale) = (widget.style(), Quad::of(widget), pixels_per_unit(widget));
        let (rect, is_mirrored) =
            (quad.bounds(), widget.parent().is_some_and(|parent| parent.style().is_mirrored()));
        let scaled = |edges: Edges, by: f32| Edges::from(<[f32; 4]>::from(edges).map(|side| side * by));
        let point_in =
            |quad: Quad, share: Vec2| quad.at(if is_mirrored { share.with_x(1.0 - share.x) } else { share });
        let anchored = style.anchor.zip(widget.parent().map(Quad::of));
        let anchor = anchored
            .filter(|(anchor, parent)| *anchor != Anchor::FILL && parent.is_upright() && !is_keying)
            .map(|(anchor, parent)| {
                let [min, max] = [anchor.min, anchor.max].map(|share| point_in(parent, share));
                [min, max, min + (max - min) * anchor.pivot, point_in(quad, anchor.pivot)]
            });
        let grip = if let Some(Gesture::Shape(all)) = &self.gesture { Some(all[0].grip) } else { None };
        SelectionMarks {
            quad,
            content: rect.inset(scaled(style.shown_padding(), scale)),
            outer: rect
                .inset(scaled(if is_mirrored { style.margin.mirrored() } else { style.margin }, -scale)),
            anchor,
            caption: match grip {
                Some(Grip::Edges(_)) if is_keying => Some(format!("{:.0}%", style.scale.0.x * 100.0)),
                Some(Grip::Edges(_)) => {
                    Some(format!("{} × {}", widget.size().x.round(), widget.size().y.round()))
                }
                Some(Grip::Rotation) => Some(format!("{}°", style.rotation + 0.0)),
                _ => None,
            },
            is_shaded: self.pixel.is_some_and(|pixel| rect.contains(pixel)),
            has_handles: self.has_handles
                && !matches!(self.gesture, Some(Gesture::Carry(_) | Gesture::Marquee(..))),
        }
    }
}

/// A handle's arrows point the way that it faces on the canvas.
fn cursor_for(grip: Grip, quad: Option<Quad>) -> CursorShape {
    let (Grip::Edges(edges), Some(quad)) = (grip, quad) else {
        return if grip == Grip::Rotation { CursorShape::Crosshair } else { CursorShape::Grabbing };
    };
    let facing = quad.up().perp().rotate(edges);
    let eighths = (facing.to_angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(4.0);
    [
        CursorShape::ResizeHorizontal,
        CursorShape::ResizeFalling,
        CursorShape::ResizeVertical,
        CursorShape::ResizeRising,
    ][eighths as usize % 4]
}
