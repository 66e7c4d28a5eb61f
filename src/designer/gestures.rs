//! What presses and drags on the canvas do.

use proscenium::{Flow, Modifiers, MouseButton, markup::NodeId, prelude::*};

use super::pointing::{Gesture, SLACK, check_unlocked, pick};
use super::{
    Designer,
    command::{DragPayload, Touch},
    landing::{self, Landing},
    shaping::Shaping,
    stage::pixels_per_unit,
};

/// The wheel doubles the zoom in this many UI units.
const WHEEL_PER_DOUBLING: f32 = 240.0;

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
                let done = if shaping.handle == Vec2::ZERO { "Moved" } else { "Resized" };
                self.edit(done, |it| it.set_values(shaping.node, &shaping.values).map(|()| None));
            }
            (Touch::Up, Some(Gesture::Carry(.., node))) if let Some(it) = &landing => {
                self.put(DragPayload::Node(node), it.place, Vec::new())
            }
            (Touch::Up | Touch::Lost, Some(Gesture::Shape(_) | Gesture::Carry(..))) => self.show_file(),
            (Touch::Wheel(by), None) => {
                self.stage.zoom_by(Some((by / WHEEL_PER_DOUBLING).exp2()), Some(pixel))
            }
            (Touch::Wheel(_), gesture) => (self.pointing.gesture, self.pointing.landing) = (gesture, landing),
            (Touch::Over(payload), _) => {
                (self.pointing.pixel, self.pointing.landing) = (None, self.landing(pixel, &payload))
            }
            (Touch::Drop(payload), _) if let Some(it) = self.landing(pixel, &payload) => {
                self.put(payload, it.place, it.values)
            }
            _ => {}
        }
    }

    fn landing(&self, pixel: Vec2, payload: &DragPayload) -> Option<Landing> {
        let moved = if let DragPayload::Node(node) = payload { Some(*node) } else { None };
        landing::at(pixel, moved, &self.stage, &self.editor)
    }

    fn press(&mut self, pixel: Vec2) {
        let selected = self.selected.and_then(|node| Some((self.stage.widget_of(node)?, node)));
        if let Some((handle, (widget, node))) =
            self.pointing.handle_at(selected.map(|it| it.0), pixel).zip(selected)
        {
            self.pointing.gesture = self.start_shaping(widget.id(), node, handle, pixel);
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

    fn start_shaping(&mut self, widget: WidgetId, node: NodeId, handle: Vec2, from: Vec2) -> Option<Gesture> {
        let is_root = self.editor.node(node)?.parent.is_none();
        let shaping = Shaping::start(&self.stage, self.stage.ui.get(widget)?, node, is_root, handle, from)?;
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
                self.pointing.landing = self.landing(pixel, &DragPayload::Node(*node));
            }
        }
        Some(gesture)
    }
}
