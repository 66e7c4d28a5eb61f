//! What is done to the selected nodes as a whole: aligning, nudging, copying and deleting them.

use proscenium::{
    Error, Flow, Modifiers, Rect, Result, View,
    markup::{NodeId, Place},
    prelude::*,
    widget::PropertyValue,
};

use super::{
    Designer,
    canvas::Grip,
    chrome::Status,
    command::{Animation, Arrangement, DragPayload},
    landing::place_toward,
    quad::pixels_per_step,
    shaping::{Shaping, Travel, Values, is_free},
};

impl Designer {
    pub(super) fn arrange(&mut self, ui: &mut Ui, arrangement: Arrangement) {
        let nodes = self.selection.nodes.clone();
        let parent = self.selection.primary().and_then(|node| self.editor.node(node)?.parent);
        match arrangement {
            Arrangement::Paste => {
                let (text, place) = (ui.clipboard().text().unwrap_or_default(), self.place_for_paste());
                if self.edit("Pasted", |editor| editor.paste(&text, place)) {
                    self.selection.copied = self.selection.nodes.clone();
                }
            }
            Arrangement::Delete if self.timeline.key.is_some() => self.animate(Animation::RemoveKey),
            _ if nodes.is_empty() => {}
            Arrangement::Shift(direction) => self.shift(direction),
            Arrangement::Nudge(by) => self.nudge(by),
            Arrangement::Align { axis, share } => {
                self.move_each("Aligned", aligned(&self.boxes(), axis, share), axis, Some(share))
            }
            Arrangement::Distribute { axis } => {
                self.move_each("Distributed", distributed(&self.boxes(), axis), axis, None)
            }
            Arrangement::Duplicate => {
                // From the last, since a node with no id goes by its place among its like.
                let from_last = self.editor.nodes().iter().rev().map(|node| node.id);
                let nodes: Vec<_> = from_last
                    .filter(|node| nodes.contains(node) && !self.is_inside_selection(*node))
                    .collect();
                self.edit("Duplicated", |editor| {
                    editor.group(|editor| nodes.iter().map(|&node| editor.duplicate(node)).collect())
                });
            }
            Arrangement::Delete => {
                _ = self.edit("Deleted", |editor| {
                    editor.remove_all(&nodes).map(|()| parent.into_iter().collect())
                })
            }
            Arrangement::Copy | Arrangement::Cut => {
                let Some(text) = self.report(self.editor.copy(&nodes)) else { return };
                ui.clipboard().set_text(&text);
                self.status = Status::Note("Copied".into());
                self.selection.copied.clone_from(&nodes);
                if let Arrangement::Cut = arrangement {
                    self.edit("Cut", |editor| {
                        editor.remove_all(&nodes).map(|()| parent.into_iter().collect())
                    });
                }
            }
        }
    }

    /// Beside the selection if that is what was copied or pasted last, since a copy is seldom meant to go into its original.
    fn place_for_paste(&self) -> Place {
        match self.selection.primary().and_then(|node| self.editor.node(node)) {
            Some(node) if node.parent.is_some() && self.selection.copied.contains(&node.id) => {
                Place::After(node.id)
            }
            _ => self.place_for_new(),
        }
    }

    fn shift(&mut self, direction: Direction) {
        let mut selected = self.editor.nodes().iter().filter(|node| self.selection.nodes.contains(&node.id));
        let leader = if direction == Direction::Down { selected.next_back() } else { selected.next() };
        if let Some((node, place)) =
            leader.and_then(|node| Some((node.id, place_toward(&self.editor, node, direction)?)))
        {
            self.put(DragPayload::Node(node), place, Vec::new());
        }
    }

    /// The selected nodes that can be moved on the canvas, with their widgets.
    fn movable(&self) -> impl Iterator<Item = (NodeId, View<'_>)> {
        let nodes = self.selection.nodes.iter().filter(|&&node| self.can_move(node));
        nodes.filter_map(|&node| Some((node, self.stage.widget_of(node)?)))
    }

    fn boxes(&self) -> Vec<Rect> {
        self.movable().map(|(_, widget)| widget.pixel_rect()).collect()
    }

    /// The values that move a node by some device pixels.
    fn values_to_move(&self, node: NodeId, widget: View, pixels: Vec2) -> Values {
        let is_transform = self.selection.playhead.is_some();
        let Some(mut shaping) =
            Shaping::start(&self.stage, node, widget, Grip::Body, Vec2::ZERO, is_transform)
        else {
            return Vec::new();
        };
        shaping.follow(Travel { pixels, has_snapped: true }, Modifiers::empty());
        shaping.values
    }

    /// Those in a flow change places instead.
    fn nudge(&mut self, by: Vec2) {
        if self.selection.playhead.is_none() && self.movable().any(|(_, widget)| !is_free(widget)) {
            let is_mirrored = self
                .movable()
                .any(|(_, widget)| widget.parent().is_some_and(|parent| parent.style().is_mirrored()));
            let onward = if is_mirrored { by.y - by.x } else { by.y + by.x };
            return self.shift(if onward < 0.0 { Direction::Up } else { Direction::Down });
        }
        let values_for = |(node, widget): (NodeId, View)| {
            Some((node, self.values_to_move(node, widget, pixels_per_step(widget.parent()?, false) * by)))
        };
        self.write_values("Moved", self.movable().filter_map(values_for).collect());
    }

    /// Moves each movable node by its number of pixels along an axis. Across its flow, a node is aligned by `AlignSelf`.
    fn move_each(&mut self, done: &str, shifts: Vec<f32>, axis: usize, share: Option<f32>) {
        let values_for = |((node, widget), shift): ((NodeId, View), f32)| {
            let parent = widget.parent().map(|parent| parent.style());
            let is_across = parent.is_some_and(|parent| parent.flow == [Flow::Column, Flow::Row][axis]);
            match share {
                _ if is_free(widget) || self.selection.playhead.is_some() => {
                    Ok((node, self.values_to_move(node, widget, [Vec2::X, Vec2::Y][axis] * shift)))
                }
                Some(share) if is_across => {
                    let share = if axis == 0 && parent.is_some_and(|parent| parent.is_mirrored()) {
                        1.0 - share
                    } else {
                        share
                    };
                    Ok((
                        node,
                        vec![(
                            "AlignSelf",
                            [Align::Start, Align::Center, Align::End][(share * 2.0) as usize].to_value(),
                        )],
                    ))
                }
                _ => Err(Error::Refused(
                    "their flow places these nodes; set its Gap or Justify, or Ctrl+drag them out of it"
                        .into(),
                )),
            }
        };
        let values: Result<Vec<_>> = self.movable().zip(shifts).map(values_for).collect();
        if let Some(values) = self.report(values) {
            self.write_values(done, values);
        }
    }
}

/// How far each box must go along an axis for its point at a share of its length to lie at that of them all.
fn aligned(boxes: &[Rect], axis: usize, share: f32) -> Vec<f32> {
    let point = |rect: Rect| rect.min[axis] + rect.size()[axis] * share;
    let all = boxes.iter().copied().reduce(Rect::union).unwrap_or_default();
    boxes.iter().map(|&rect| point(all) - point(rect)).collect()
}

/// How far each box must go along an axis for the gaps between them to be equal. The outermost edges stay.
fn distributed(boxes: &[Rect], axis: usize) -> Vec<f32> {
    let all = boxes.iter().copied().reduce(Rect::union).unwrap_or_default();
    let gap = (all.size()[axis] - boxes.iter().map(|rect| rect.size()[axis]).sum::<f32>())
        / (boxes.len().max(2) - 1) as f32;
    let mut order: Vec<_> = (0..boxes.len()).collect();
    order.sort_by(|&one, &other| boxes[one].center()[axis].total_cmp(&boxes[other].center()[axis]));
    let (mut shifts, mut next) = (vec![0.0; boxes.len()], all.min[axis]);
    for index in order {
        shifts[index] = next - boxes[index].min[axis];
        next += boxes[index].size()[axis] + gap;
    }
    shifts
}
