//! Where the pointer is on the canvas, and the marks that show there.

use proscenium::{
    CursorShape, Edges, Error, Rect, Result, View,
    markup::{Editor, NodeId, NodeRole},
    prelude::*,
};

use super::{
    canvas::{Marks, Selection, handles},
    landing::Landing,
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
    is_resizable: bool,
}

/// What the pointer is doing, each with the pixel where that began.
pub enum Gesture {
    Press(Vec2, WidgetId, NodeId),
    Shape(Box<Shaping>),
    /// Carries a node to another place in a flow.
    Carry(Vec2, WidgetId, NodeId),
    Pan,
}

/// An error with the reason, if one of them cannot be written.
pub fn check_unlocked(
    editor: &Editor,
    node: NodeId,
    mut properties: impl Iterator<Item = &'static str>,
) -> Result<()> {
    let details = editor.details(node);
    let lock = properties.find_map(|name| details.iter().find(|it| it.name == name)?.lock.clone());
    editor.check_writable().and(lock.map_or(Ok(()), |it| Err(Error::Refused(it))))
}

/// The slots of an instance are a part of that.
pub fn pick<'a>(stage: &'a Stage, editor: &Editor, pixel: Vec2) -> Option<(View<'a>, NodeId)> {
    stage.under(pixel).find(|it| editor.node(it.1).is_some_and(|it| it.role != NodeRole::Fill))
}

impl Pointing {
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// For when nothing from the palette or the hierarchy is over the canvas.
    pub fn forget_payload(&mut self) {
        self.landing.take_if(|_| self.gesture.is_none());
    }

    pub fn learn_locks(&mut self, editor: &Editor, selected: Option<NodeId>) {
        let node = selected.and_then(|it| editor.node(it)).filter(|it| it.role.is_widget());
        self.is_resizable =
            node.is_some_and(|it| check_unlocked(editor, it.id, ["Width", "Height"].into_iter()).is_ok());
    }

    pub fn handle_at(&self, selected: Option<View>, pixel: Vec2) -> Option<Vec2> {
        let mut all = handles(selected.filter(|_| self.is_resizable)?.pixel_rect());
        all.find(|it| (it.1 - pixel).abs().max_element() <= SLACK).map(|it| it.0)
    }

    pub fn marks(&self, stage: &Stage, editor: &Editor, selected: Option<NodeId>) -> (Marks, CursorShape) {
        let mut marks = Marks { board: stage.board, ..Marks::default() };
        if stage.is_playing {
            return (marks, CursorShape::Arrow);
        }
        let (widget, idle) = (
            selected.and_then(|it| stage.widget_of(it)).filter(View::is_shown),
            self.pixel.filter(|_| !self.is_busy()),
        );
        let is_empty = |id| {
            editor
                .node(id)
                .is_some_and(|it| it.is_container && it.children.is_empty() && it.role != NodeRole::Fill)
        };
        marks.safe_area = Some(stage.safe_area).filter(|it| *it != stage.board);
        marks.is_blank = editor.nodes().is_empty() && editor.check_writable().is_ok();
        marks.empty =
            stage.widgets().filter(|it| is_empty(it.1)).map(|it| target(it.0.pixel_rect())).collect();
        marks.hovered = idle.and_then(|it| pick(stage, editor, it)).map(|it| it.0.pixel_rect());
        marks.selection = widget.map(|it| self.selection(it));
        marks.landing = self.landing.as_ref().map(|it| (it.holder, it.gap));
        let handle = match &self.gesture {
            Some(Gesture::Shape(shaping)) => {
                marks.guides.clone_from(&shaping.guides);
                Some(shaping.handle)
            }
            Some(Gesture::Carry(..) | Gesture::Pan) => Some(Vec2::ZERO),
            _ => idle.and_then(|it| self.handle_at(widget, it)),
        };
        let cursor = match handle.map(|it| (it.x as i8, it.y as i8)) {
            None => CursorShape::Arrow,
            Some((0, 0)) => CursorShape::Grabbing,
            Some((_, 0)) => CursorShape::ResizeHorizontal,
            Some((0, _)) => CursorShape::ResizeVertical,
            Some((x, y)) if x == y => CursorShape::ResizeFalling,
            Some(_) => CursorShape::ResizeRising,
        };
        (marks, cursor)
    }

    fn selection(&self, widget: View) -> Selection {
        let (style, rect, scale) = (widget.style(), widget.pixel_rect(), pixels_per_unit(widget));
        let is_mirrored = widget.parent().is_some_and(|it| it.style().is_mirrored());
        let scaled = |edges: Edges, by: f32| Edges::from(<[f32; 4]>::from(edges).map(|it| it * by));
        let point_in = |rect: Rect, share: Vec2| {
            rect.min + rect.size() * if is_mirrored { share.with_x(1.0 - share.x) } else { share }
        };
        let anchor =
            style.anchor.zip(widget.parent()).filter(|it| it.0 != Anchor::FILL).map(|(anchor, parent)| {
                let [min, max] = [anchor.min, anchor.max].map(|it| point_in(parent.pixel_rect(), it));
                [min, max, min + (max - min) * anchor.pivot, point_in(rect, anchor.pivot)]
            });
        Selection {
            rect,
            content: rect.inset(scaled(style.shown_padding(), scale)),
            outer: rect
                .inset(scaled(if is_mirrored { style.margin.mirrored() } else { style.margin }, -scale)),
            anchor,
            size: matches!(&self.gesture, Some(Gesture::Shape(it)) if it.handle != Vec2::ZERO)
                .then(|| widget.size().round()),
            is_shaded: self.pixel.is_some_and(|it| rect.contains(it)),
            has_handles: self.is_resizable && !matches!(self.gesture, Some(Gesture::Carry(..))),
        }
    }
}
