//! What the pointer does on the canvas.

use proscenium::{
    CursorShape, Edges, Error, Flow, Modifiers, MouseButton, Rect, Result, View,
    markup::{Editor, NodeId, NodeRole},
    prelude::*,
};

use super::{
    Designer,
    canvas::{Marks, Selection, grips},
    command::{Cargo, Touch},
    landing::{self, Landing},
    shaping::Shaping,
    stage::{Stage, pixels_per_unit, target},
};

/// A press that has moved this many pixels is a drag, and a handle reaches as far.
const SLACK: f32 = 5.0;
/// The wheel doubles the zoom in this many UI units.
const WHEEL_PER_DOUBLING: f32 = 240.0;

#[derive(Default)]
pub struct Pointing {
    /// The device pixel that it is at.
    pixel: Option<Vec2>,
    gesture: Option<Gesture>,
    landing: Option<Landing>,
    is_resizable: bool,
}

/// Each with the pixel that it began at.
enum Gesture {
    Press(Vec2, WidgetId, NodeId),
    Shape(Box<Shaping>),
    /// To another place in a flow.
    Carry(Vec2, WidgetId, NodeId),
    Pan,
}

/// An error with the reason, if one of them cannot be written.
fn check_unlocked(
    editor: &Editor,
    node: NodeId,
    mut properties: impl Iterator<Item = &'static str>,
) -> Result<()> {
    let details = editor.details(node);
    let lock = properties.find_map(|name| details.iter().find(|it| it.name == name)?.lock.clone());
    editor.check_writable().and(lock.map_or(Ok(()), |it| Err(Error::Refused(it))))
}

/// The slots of an instance are a part of that.
fn pick<'a>(stage: &'a Stage, editor: &Editor, pixel: Vec2) -> Option<(View<'a>, NodeId)> {
    stage.under(pixel).find(|it| editor.node(it.1).is_some_and(|it| it.role != NodeRole::Fill))
}

impl Pointing {
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// For when nothing from the palette or the hierarchy is over the canvas.
    pub fn forget_cargo(&mut self) {
        self.landing.take_if(|_| self.gesture.is_none());
    }

    pub fn learn_locks(&mut self, editor: &Editor, selected: Option<NodeId>) {
        let node = selected.and_then(|it| editor.node(it)).filter(|it| it.role.is_widget());
        self.is_resizable =
            node.is_some_and(|it| check_unlocked(editor, it.id, ["Width", "Height"].into_iter()).is_ok());
    }

    fn grip_at(&self, selected: Option<View>, pixel: Vec2) -> Option<Vec2> {
        let mut all = grips(selected.filter(|_| self.is_resizable)?.pixel_rect());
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
        let grip = match &self.gesture {
            Some(Gesture::Shape(shaping)) => {
                marks.guides.clone_from(&shaping.guides);
                Some(shaping.grip)
            }
            Some(Gesture::Carry(..) | Gesture::Pan) => Some(Vec2::ZERO),
            _ => idle.and_then(|it| self.grip_at(widget, it)),
        };
        let cursor = match grip.map(|it| (it.x as i8, it.y as i8)) {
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
            size: matches!(&self.gesture, Some(Gesture::Shape(it)) if it.grip != Vec2::ZERO)
                .then(|| widget.size().round()),
            is_shaded: self.pixel.is_some_and(|it| rect.contains(it)),
            has_handles: self.is_resizable && !matches!(self.gesture, Some(Gesture::Carry(..))),
        }
    }
}

impl Designer {
    pub(super) fn point(&mut self, pixel: Vec2, touch: Touch) {
        if let Touch::Left = touch {
            return self.pointing.pixel = self.pointing.pixel.filter(|_| self.pointing.is_busy());
        }
        let before = self.pointing.pixel.replace(pixel).unwrap_or(pixel);
        let (gesture, landing) = (self.pointing.gesture.take(), self.pointing.landing.take());
        match (touch, gesture) {
            (Touch::Down(MouseButton::Left), _) => self.press(pixel),
            (Touch::Down(_), _) => self.pointing.gesture = Some(Gesture::Pan),
            (Touch::Moved(modifiers), Some(gesture)) => {
                self.pointing.gesture = self.drag(gesture, before, pixel, modifiers)
            }
            (Touch::Up, Some(Gesture::Press(from, ..))) => {
                self.select(pick(&self.stage, &self.editor, from).map(|it| it.1))
            }
            (Touch::Up, Some(Gesture::Shape(shaping))) if !shaping.values.is_empty() => {
                let done = if shaping.grip == Vec2::ZERO { "Moved" } else { "Resized" };
                self.edit(done, |it| it.set_values(shaping.node, &shaping.values).map(|()| None));
            }
            (Touch::Up, Some(Gesture::Carry(.., node))) if let Some(it) = &landing => {
                self.put(Cargo::Node(node), it.place, Vec::new())
            }
            (Touch::Up | Touch::Lost, Some(Gesture::Shape(_) | Gesture::Carry(..))) => self.show_file(),
            (Touch::Wheel(by), None) => {
                self.stage.zoom_by(Some((by / WHEEL_PER_DOUBLING).exp2()), Some(pixel))
            }
            (Touch::Wheel(_), gesture) => (self.pointing.gesture, self.pointing.landing) = (gesture, landing),
            (Touch::Over(cargo), _) => {
                (self.pointing.pixel, self.pointing.landing) = (None, self.landing(pixel, &cargo))
            }
            (Touch::Drop(cargo), _) if let Some(it) = self.landing(pixel, &cargo) => {
                self.put(cargo, it.place, it.values)
            }
            _ => {}
        }
    }

    fn landing(&self, pixel: Vec2, cargo: &Cargo) -> Option<Landing> {
        let moved = if let Cargo::Node(node) = cargo { Some(*node) } else { None };
        landing::at(pixel, moved, &self.stage, &self.editor)
    }

    fn press(&mut self, pixel: Vec2) {
        let selected = self.selected.and_then(|node| Some((self.stage.widget_of(node)?, node)));
        if let Some((grip, (widget, node))) =
            self.pointing.grip_at(selected.map(|it| it.0), pixel).zip(selected)
        {
            self.pointing.gesture = self.start_shaping(widget.id(), node, grip, pixel);
            return;
        }
        // A drag inside the selection moves that, whatever lies on top. If the press stays a click, it selects then.
        if let Some((widget, node)) = selected
            && self.stage.under(pixel).any(|it| it.0.id() == widget.id())
            && !self.stage.is_covered_by(widget)
        {
            self.pointing.gesture = Some(Gesture::Press(pixel, widget.id(), node));
            return;
        }
        let picked = pick(&self.stage, &self.editor, pixel).map(|it| (it.0.id(), it.1));
        self.pointing.gesture =
            Some(picked.map_or(Gesture::Pan, |(widget, node)| Gesture::Press(pixel, widget, node)));
        self.select(picked.map(|it| it.1));
    }

    fn start_shaping(&mut self, widget: WidgetId, node: NodeId, grip: Vec2, from: Vec2) -> Option<Gesture> {
        let is_root = self.editor.node(node)?.parent.is_none();
        let shaping = Shaping::start(&self.stage, self.stage.ui.get(widget)?, node, is_root, grip, from)?;
        let outcome = check_unlocked(&self.editor, node, shaping.properties());
        self.report(outcome).map(|()| Gesture::Shape(Box::new(shaping)))
    }

    fn drag(
        &mut self,
        mut gesture: Gesture,
        before: Vec2,
        pixel: Vec2,
        modifiers: Modifiers,
    ) -> Option<Gesture> {
        if let Gesture::Press(from, widget, node) = gesture
            && from.distance(pixel) > SLACK
        {
            let view = self.stage.ui.get(widget)?;
            let is_free = view.style().anchor.is_some() || view.parent()?.style().flow == Flow::Stack;
            gesture = if self.stage.is_covered_by(view) {
                Gesture::Pan
            } else if is_free || modifiers.intersects(Modifiers::CTRL | Modifiers::SUPER) {
                self.start_shaping(widget, node, Vec2::ZERO, from)?
            } else {
                self.report(self.editor.check_movable(node))?;
                Gesture::Carry(from, widget, node)
            };
        }
        match &mut gesture {
            Gesture::Press(..) => {}
            Gesture::Pan => self.stage.pan_by(pixel - before),
            Gesture::Shape(shaping) => {
                for (property, value) in shaping.follow(pixel, !modifiers.contains(Modifiers::ALT)) {
                    self.stage.try_value(shaping.node, &property.to_lowercase(), &value);
                }
            }
            Gesture::Carry(from, widget, node) => {
                let parent = self.stage.ui.get(*widget)?.parent()?;
                let by = (pixel - *from) / pixels_per_unit(parent);
                let by = if parent.style().is_mirrored() { by.with_x(-by.x) } else { by };
                self.stage.ui.edit(*widget).ok()?.set_translation(by).set_opacity(0.6).set_z_order(i32::MAX);
                self.pointing.landing = self.landing(pixel, &Cargo::Node(*node));
            }
        }
        Some(gesture)
    }
}
