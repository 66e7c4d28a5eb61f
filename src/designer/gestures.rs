//! What presses and drags on the canvas do.

use proscenium::{
    Modifiers, MouseButton, Rect, Result, View,
    markup::{Detail, Editor, NodeId, Source},
    prelude::*,
};

use super::{
    Designer,
    canvas::Grip,
    command::{DragPayload, Touch},
    landing::{self, Landing, point_in},
    pointing::{Gesture, Press, SLACK, box_between, check_unbound, is_pickable, pick},
    quad::pixels_per_step,
    shaping::{Shaping, is_free},
};

/// The wheel doubles the zoom in this many UI units.
const WHEEL_PER_DOUBLING: f32 = 240.0;

impl Designer {
    pub(super) fn point(&mut self, pixel: Vec2, touch: Touch) {
        match touch {
            Touch::Left => {
                return self.pointing.pixel = self.pointing.pixel.filter(|_| self.pointing.is_busy());
            }
            Touch::DoubleClick => return self.enter(),
            _ => {}
        }
        let before = self.pointing.pixel.replace(pixel).unwrap_or(pixel);
        let (gesture, landing) = (self.pointing.gesture.take(), self.pointing.landing.take());
        match (touch, gesture) {
            (Touch::Down(MouseButton::Left, modifiers), _) => {
                self.pointing.gesture = self.press(pixel, modifiers)
            }
            (Touch::Down(..), _) => self.pointing.gesture = Some(Gesture::Pan),
            (Touch::Moved(modifiers), Some(gesture)) => {
                self.pointing.gesture = self.drag(gesture, before, pixel, modifiers)
            }
            (Touch::Up, Some(Gesture::Press(press))) => {
                match pick(&self.stage, &self.editor, &self.selection, press.pixel).map(|(_, node)| node) {
                    Some(node) if press.adds => self.select_too(node),
                    None if press.adds => {}
                    node => self.select(node),
                }
            }
            (Touch::Up, Some(Gesture::Shape(all)))
                if all.iter().any(|shaping| !shaping.values.is_empty()) =>
            {
                let done = match all[0].grip {
                    Grip::Body => "Moved",
                    Grip::Edges(_) => "Resized",
                    Grip::Rotation => "Turned",
                };
                self.write_values(
                    done,
                    all.into_iter().map(|shaping| (shaping.node, shaping.values)).collect(),
                );
            }
            (Touch::Up, Some(Gesture::Carry(press))) if let Some(landing) = landing => {
                self.drop_selection(&landing, Some(press.pixel))
            }
            (Touch::Up | Touch::Lost, Some(Gesture::Shape(_) | Gesture::Carry(_))) => self.show_file(),
            (Touch::Wheel(by), None) => {
                self.stage.zoom_by(Some((by / WHEEL_PER_DOUBLING).exp2()), Some(pixel))
            }
            (Touch::Over(payload), _) => {
                self.pointing.pixel = None;
                self.pointing.landing = self.landing(pixel, &payload);
            }
            (Touch::Drop(payload), _) => self.drop_payload(pixel, payload),
            (Touch::Wheel(_), gesture) => self.pointing.gesture = gesture,
            _ => {}
        }
    }

    fn landing(&self, pixel: Vec2, payload: &DragPayload) -> Option<Landing> {
        let moved = if let DragPayload::Node(node) = payload { self.moved_with(*node) } else { Vec::new() };
        landing::at(pixel, &moved, &self.stage, &self.editor)
    }

    fn drop_payload(&mut self, pixel: Vec2, payload: DragPayload) {
        // What is dropped on a backdrop is meant to lie in front of that.
        let under = pick(&self.stage, &self.editor, &self.selection, pixel)
            .filter(|(widget, _)| !self.stage.is_covered_by(*widget))
            .map(|(_, node)| node);
        if let (DragPayload::Asset(asset), Some(node)) = (&payload, under)
            && self.dress(node, asset, false)
        {
            return;
        }
        let Some(landing) = self.landing(pixel, &payload) else { return };
        match payload {
            DragPayload::Node(node) => {
                self.selection.nodes = self.moved_with(node);
                self.drop_selection(&landing, None);
            }
            new => self.put(
                new,
                landing.place,
                landing.spot.map(|spot| spot.values(Vec2::ZERO, Vec2::ZERO)).unwrap_or_default(),
            ),
        }
    }

    /// Moves the selected nodes to a landing. `held_at` is the pixel that they were picked up by, if that was on the canvas.
    fn drop_selection(&mut self, landing: &Landing, held_at: Option<Vec2>) {
        // The widgets have been dragged about, and are measured as the file has them.
        self.stage.show(&mut self.editor, &self.selection);
        let in_order = self.editor.nodes().iter().filter(|node| self.selection.nodes.contains(&node.id));
        let nodes: Vec<_> =
            in_order.map(|node| node.id).filter(|&node| !self.is_inside_selection(node)).collect();
        let values_for = |&node: &NodeId| {
            let (Some(spot), Some(widget)) = (landing.spot, self.stage.widget_of(node)) else {
                return Vec::new();
            };
            let (margin, is_mirrored) = (widget.style().margin, widget.style().is_mirrored());
            let grab = held_at.map_or(Vec2::ZERO, |pixel| point_in(widget, is_mirrored, pixel));
            let mut values = spot.values(widget.size(), grab + Vec2::new(margin.left, margin.top));
            // In a flow it was as wide as its parent made it.
            values.extend((!is_free(widget)).then(|| ("Width", widget.size().x.round().into())));
            values
        };
        let values: Vec<_> = nodes.iter().map(values_for).collect();
        self.edit("Moved", |editor| {
            editor.group(|editor| {
                let moved = editor.move_all(&nodes, landing.place)?;
                for (&node, values) in moved.iter().zip(&values) {
                    if values.is_empty() {
                        join_flow(editor, node)?
                    } else {
                        editor.set_values(node, values)?
                    }
                }
                Ok(moved)
            })
        });
    }

    fn press(&mut self, pixel: Vec2, modifiers: Modifiers) -> Option<Gesture> {
        let selected =
            || self.selection.nodes.iter().filter_map(|&node| Some((self.stage.widget_of(node)?, node)));
        if let Some((grip, widget, node)) = selected()
            .find_map(|(widget, node)| Some((self.pointing.handle_at(widget, pixel)?, widget.id(), node)))
        {
            return self.start_shaping(widget, node, grip, pixel);
        }
        let adds = modifiers.contains(Modifiers::SHIFT);
        // A drag inside the selection moves that, whatever lies on top. If the press stays a click, it selects then.
        let is_held = |(widget, node): &(View, NodeId)| {
            self.selection.nodes.contains(node)
                && is_pickable(&self.editor, &self.selection, *node)
                && !self.stage.is_covered_by(*widget)
        };
        if let Some((widget, node)) = self.stage.under(pixel).find(is_held).filter(|_| !adds) {
            return Some(Gesture::Press(Press { pixel, held: Some((widget.id(), node)), adds }));
        }
        let picked = pick(&self.stage, &self.editor, &self.selection, pixel);
        let held = picked
            .filter(|(widget, _)| !adds && !self.stage.is_covered_by(*widget))
            .map(|(widget, node)| (widget.id(), node));
        if !adds {
            self.select(picked.map(|(_, node)| node));
        }
        Some(Gesture::Press(Press { pixel, held, adds }))
    }

    /// A move takes the rest of the selection along.
    fn start_shaping(&mut self, widget: WidgetId, node: NodeId, grip: Grip, from: Vec2) -> Option<Gesture> {
        let others = self
            .selection
            .nodes
            .iter()
            .filter(|&&other| other != node && grip == Grip::Body && self.can_move(other));
        let held = Some((self.stage.ui.get(widget)?, node)).filter(|_| !self.is_inside_selection(node));
        let widgets: Vec<_> = held
            .into_iter()
            .chain(others.filter_map(|&other| Some((self.stage.widget_of(other)?, other))))
            .collect();
        let is_transform = self.selection.playhead.is_some();
        let start = |&(widget, node): &(View, NodeId)| {
            Shaping::start(&self.stage, node, widget, grip, from, is_transform)
        };
        let mut all: Vec<_> = widgets.iter().filter_map(start).collect();
        for (other, _) in widgets.iter().skip(1) {
            all.first_mut()?.ignore(other.pixel_rect());
        }
        let check = |shaping: &Shaping| {
            check_unbound(&self.editor, self.selection.own_target(shaping.node), &shaping.properties())
        };
        let outcome = all.iter().try_for_each(check);
        self.report(outcome).filter(|()| !all.is_empty()).map(|()| Gesture::Shape(all))
    }

    /// What a press becomes once it has moved.
    fn start_drag(&mut self, press: Press, modifiers: Modifiers) -> Option<Gesture> {
        let Some((widget, node)) = press.held else {
            return Some(Gesture::Marquee(
                press.pixel,
                if press.adds { self.selection.nodes.clone() } else { Vec::new() },
            ));
        };
        let leaves_flow = modifiers.intersects(Modifiers::CTRL | Modifiers::SUPER);
        if is_free(self.stage.ui.get(widget)?) || leaves_flow || self.selection.playhead.is_some() {
            return self.start_shaping(widget, node, Grip::Body, press.pixel);
        }
        self.report(self.editor.check_movable(node)).map(|()| Gesture::Carry(press))
    }

    fn drag(&mut self, gesture: Gesture, before: Vec2, pixel: Vec2, modifiers: Modifiers) -> Option<Gesture> {
        let mut gesture = match gesture {
            Gesture::Press(press) if press.pixel.distance(pixel) > SLACK => {
                self.start_drag(press, modifiers)?
            }
            other => other,
        };
        match &mut gesture {
            Gesture::Press(_) => {}
            Gesture::Pan => self.stage.pan_by(pixel - before),
            Gesture::Shape(all) => {
                let travel = all[0].snapped(pixel, modifiers);
                for shaping in all {
                    for (property, value) in shaping.follow(travel, modifiers) {
                        self.stage.try_value(shaping.node, property, &value);
                    }
                }
            }
            Gesture::Carry(press) => {
                let (held, held_node) = press.held?;
                let others =
                    self.selection.nodes.iter().filter(|&&node| node != held_node && self.can_move(node));
                let widgets: Vec<_> =
                    others.filter_map(|&node| Some(self.stage.widget_of(node)?.id())).chain([held]).collect();
                for widget in widgets {
                    let parent = self.stage.ui.get(widget)?.parent()?;
                    let by = pixels_per_step(parent, parent.style().is_mirrored()).inverse()
                        * (pixel - press.pixel);
                    self.stage
                        .ui
                        .edit(widget)
                        .ok()?
                        .set_translation(by)
                        .set_opacity(0.6)
                        .set_z_order(i32::MAX);
                }
                self.pointing.landing = self.landing(pixel, &DragPayload::Node(held_node));
            }
            Gesture::Marquee(from, earlier) => self.select_inside(box_between(*from, pixel), earlier),
        }
        Some(gesture)
    }

    /// Selects the outermost nodes that lie wholly inside some pixels, with those that were selected earlier.
    fn select_inside(&mut self, pixels: Rect, earlier: &[NodeId]) {
        let mut nodes = earlier.to_vec();
        for (widget, node) in self.stage.widgets() {
            let mut around = std::iter::successors(Some(node), |&node| self.editor.node(node)?.parent);
            if pixels.encloses(widget.pixel_rect())
                && !self.stage.is_root(widget)
                && is_pickable(&self.editor, &self.selection, node)
                && !around.any(|node| nodes.contains(&node))
            {
                nodes.push(node);
            }
        }
        self.is_stale |= std::mem::replace(&mut self.selection.nodes, nodes) != self.selection.nodes;
    }
}

/// A node that is put into a flow loses the place of its own, or it would not lie in the gap that it was dropped in.
fn join_flow(editor: &mut Editor, node: NodeId) -> Result<()> {
    let is_own =
        |detail: &&Detail| ["Anchor", "Offset"].contains(&&*detail.name) && detail.source == Source::Node;
    editor.details(node).iter().filter(is_own).try_for_each(|detail| editor.reset(node, &detail.name))
}
