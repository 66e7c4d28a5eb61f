//! Moving, resizing and turning one widget, with snapping.

use proscenium::{Flow, Modifiers, Rect, Value, View, glam::Mat2, markup::NodeId, prelude::*};

use super::{
    canvas::Grip,
    landing::is_on_board,
    quad::{Quad, pixels_per_step},
    stage::{Stage, pixels_per_unit},
};

/// An edge snaps from this many pixels away.
const REACH: f32 = 6.0;
/// With Shift, an angle is a multiple of this many degrees.
const ANGLE_STEP: f32 = 15.0;
/// An angle snaps to a right angle from this many degrees away.
const ANGLE_REACH: f32 = 3.0;

pub type Values = Vec<(&'static str, Value)>;

pub struct Shaping {
    pub node: NodeId,
    pub grip: Grip,
    /// What would be written now.
    pub values: Values,
    /// The lines that it has snapped to, in device pixels.
    pub guides: Vec<Rect>,
    /// Whether it changes the transform and leaves layout alone, as the keys of an animation should.
    is_transform: bool,
    /// The values that must be written along with any change.
    along: Values,
    /// The pixel where the drag began.
    from: Vec2,
    start: Start,
    /// The boxes that it snaps to.
    targets: Vec<Rect>,
}

/// The widget as it was when the drag began.
struct Start {
    quad: Quad,
    size: Vec2,
    offset: Vec2,
    /// The point of it that its offset places, if it is outside the flow.
    anchor_pivot: Option<Vec2>,
    pivot: Vec2,
    translation: Vec2,
    rotation: f32,
    scale: Vec2,
    /// -1 along an axis that is mirrored.
    flip: Vec2,
    /// The pixels to a unit along each axis of the widget, and of its parent.
    own_steps: Mat2,
    parent_steps: Mat2,
}

/// Whether a widget has a place of its own, and is not in a flow.
pub fn is_free(widget: View) -> bool {
    widget.style().anchor.is_some()
        || is_on_board(widget)
        || widget.parent().is_some_and(|parent| parent.style().flow == Flow::Stack)
}

impl Shaping {
    /// Moving a widget that is in a flow takes it out of that, unless only its transform changes.
    pub fn start(
        stage: &Stage,
        node: NodeId,
        widget: View,
        grip: Grip,
        from: Vec2,
        is_transform: bool,
    ) -> Option<Self> {
        let (parent, style, size) = (widget.parent()?, widget.style(), widget.size().round());
        let is_mirrored = parent.style().is_mirrored();
        let mut start = Start {
            quad: Quad::of(widget),
            size,
            offset: style.offset,
            anchor_pivot: style
                .anchor
                .map(|anchor| anchor.pivot)
                .or(is_on_board(widget).then_some(Vec2::splat(0.5))),
            pivot: style.pivot,
            translation: style.translation,
            rotation: style.rotation,
            scale: style.scale.0,
            flip: Vec2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0),
            own_steps: pixels_per_step(widget, is_mirrored),
            parent_steps: pixels_per_step(parent, is_mirrored),
        };
        let (sides, mut along) = ([("Width", size.x.into()), ("Height", size.y.into())], Values::new());
        match grip {
            _ if is_transform => {}
            Grip::Body if start.anchor_pivot.is_none() => {
                start.anchor_pivot = Some(Vec2::ZERO);
                start.offset = (widget.corner() - Vec2::new(style.margin.left, style.margin.top)).round();
                along.push(("Anchor", Anchor::TOP_LEFT.into()));
                along.extend(sides.into_iter().take(if parent.style().flow == Flow::Stack { 2 } else { 1 }));
            }
            // With one side the root would no longer fill the screen along the other.
            Grip::Edges(_) if stage.is_root(widget) && style.anchor == Some(Anchor::FILL) => {
                along.extend(sides)
            }
            _ => {}
        }
        let padding =
            <[f32; 4]>::from(parent.style().shown_padding()).map(|side| side * pixels_per_unit(parent));
        let around = [parent.pixel_rect(), parent.pixel_rect().inset(padding.into()), stage.safe_area];
        let siblings = parent.children().filter(|sibling| sibling.id() != widget.id() && sibling.is_shown());
        let targets = around.into_iter().chain(siblings.map(|sibling| sibling.pixel_rect())).collect();
        Some(Self {
            node,
            grip,
            values: Vec::new(),
            guides: Vec::new(),
            is_transform,
            along,
            from,
            start,
            targets,
        })
    }

    /// Keeps it from snapping to a box, such as one that moves with it.
    pub fn ignore(&mut self, rect: Rect) {
        self.targets.retain(|target| *target != rect);
    }

    /// The properties that it may come to write.
    pub fn properties(&self) -> Vec<&'static str> {
        let own = match self.grip {
            Grip::Rotation => vec!["Rotation"],
            Grip::Body => vec![if self.is_transform { "Translation" } else { "Offset" }],
            Grip::Edges(_) if self.is_transform => vec!["Scale"],
            Grip::Edges(edges) => {
                (0..2).filter(|&axis| edges[axis] != 0.0).map(|axis| ["Width", "Height"][axis]).collect()
            }
        };
        own.into_iter().chain(self.along.iter().map(|(name, _)| *name)).collect()
    }

    /// How many pixels the pointer has come, with any snapping.
    pub fn snapped(&mut self, pointer: Vec2, modifiers: Modifiers) -> Travel {
        let mut travel = Travel { pixels: pointer - self.from, has_snapped: false };
        self.guides.clear();
        let edges = match self.grip {
            _ if modifiers.contains(Modifiers::ALT) => return travel,
            Grip::Body => Vec2::ZERO,
            Grip::Edges(edges) if self.start.quad.is_upright() && !self.is_transform => edges,
            _ => return travel,
        };
        let moved = self.start.quad.bounds().translate(travel.pixels);
        for axis in (0..2).filter(|&axis| edges == Vec2::ZERO || edges[axis] != 0.0) {
            if let Some((shift, guide)) = snap(moved, axis, edges[axis], &self.targets) {
                travel.pixels[axis] += shift;
                travel.has_snapped = true;
                self.guides.push(guide);
            }
        }
        travel
    }

    /// Works out its values for a travel of the pointer, and returns what the preview should show.
    pub fn follow(&mut self, travel: Travel, modifiers: Modifiers) -> Values {
        let start = &self.start;
        // A middle may lie between two units.
        let round =
            |units: Vec2| if travel.has_snapped { (units * 2.0).round() / 2.0 } else { units.round() };
        let moved = start.parent_steps.inverse() * travel.pixels;
        let (mut shown, mut offset) = (self.along.clone(), start.offset);
        let is_changed = match self.grip {
            Grip::Rotation => {
                let rotation = self.rotation(travel.pixels, modifiers);
                shown.push(("Rotation", rotation.into()));
                rotation != start.rotation
            }
            Grip::Body if self.is_transform => {
                let translation = round(start.translation + moved);
                shown.push(("Translation", translation.into()));
                translation != start.translation
            }
            Grip::Body => {
                offset = round(offset + moved);
                offset != start.offset
            }
            Grip::Edges(edges) if self.is_transform => {
                let scale = self.scale(edges * start.flip, travel.pixels, modifiers);
                shown.push(("Scale", scale.into()));
                scale != start.scale
            }
            Grip::Edges(edges) => {
                let (edges, grown) = (edges * start.flip, start.own_steps.inverse() * travel.pixels);
                let keeps_shape = modifiers.contains(Modifiers::SHIFT) && edges.x != 0.0 && edges.y != 0.0;
                let share = (grown * edges / start.size.max(Vec2::ONE)).max_element();
                let grown = if keeps_shape { start.size * edges * share } else { grown };
                let (size, shift) = self.resized(edges, grown, round);
                offset = ((offset + shift) * 2.0).round() / 2.0;
                shown.extend(
                    (0..2)
                        .filter(|&axis| edges[axis] != 0.0)
                        .map(|axis| (["Width", "Height"][axis], size[axis].into())),
                );
                size != start.size
            }
        };
        self.values = if is_changed { shown.clone() } else { Vec::new() };
        if start.anchor_pivot.is_some() && !self.is_transform && self.grip != Grip::Rotation {
            shown.push(("Offset", offset.into()));
            if is_changed && (self.grip == Grip::Body || offset != start.offset) {
                self.values.push(("Offset", offset.into()));
            }
        }
        shown
    }

    /// The new size, and the change of offset that keeps the opposite edges where they are.
    fn resized(&self, edges: Vec2, grown: Vec2, round: impl Fn(Vec2) -> Vec2) -> (Vec2, Vec2) {
        let start = &self.start;
        // What is centred on its anchor stays so, and grows both ways.
        let is_centred = |axis: usize| {
            start.anchor_pivot.is_some_and(|pivot| pivot[axis] == 0.5) && start.offset[axis] == 0.0
        };
        let growth = Vec2::from(
            [0, 1].map(|axis| grown[axis] * edges[axis] * if is_centred(axis) { 2.0 } else { 1.0 }),
        );
        let size = round(start.size + growth).max(Vec2::ONE);
        let Some(anchor_pivot) = start.anchor_pivot else { return (size, Vec2::ZERO) };
        // Along an axis whose edges are not held, the size does not change, so any point of it will do.
        let held =
            Vec2::from([0, 1].map(|axis| if is_centred(axis) { 0.5 } else { 0.5 - edges[axis] * 0.5 }));
        let (change, turn) = (size - start.size, start.parent_steps.inverse() * start.own_steps);
        (size, -(change * (start.pivot - anchor_pivot) + turn * (change * (held - start.pivot))))
    }

    /// The scale that brings the held edges to the pointer. A corner keeps the shape, unless Shift is held.
    fn scale(&self, edges: Vec2, pixels: Vec2, modifiers: Modifiers) -> Vec2 {
        let start = &self.start;
        let (arm, grown) =
            (start.size * (edges * 0.5 + 0.5 - start.pivot), start.own_steps.inverse() * pixels);
        let factor = if edges.abs() == Vec2::ONE && !modifiers.contains(Modifiers::SHIFT) && arm != Vec2::ZERO
        {
            Vec2::splat(1.0 + grown.dot(arm) / arm.length_squared())
        } else {
            Vec2::from([0, 1].map(|axis| {
                if edges[axis] == 0.0 || arm[axis] == 0.0 { 1.0 } else { 1.0 + grown[axis] / arm[axis] }
            }))
        };
        (start.scale * factor * 100.0).round() / 100.0
    }

    fn rotation(&self, pixels: Vec2, modifiers: Modifiers) -> f32 {
        let start = &self.start;
        let pivot = start.quad.at((start.pivot - 0.5) * start.flip + 0.5);
        let in_parent = |pixel: Vec2| start.parent_steps.inverse() * (pixel - pivot);
        let turned = in_parent(self.from).angle_to(in_parent(self.from + pixels)).to_degrees();
        let angle = start.rotation + if turned.is_nan() { 0.0 } else { turned };
        let nearest = |step: f32| (angle / step).round() * step;
        match nearest(90.0) {
            _ if modifiers.contains(Modifiers::SHIFT) => nearest(ANGLE_STEP),
            right if (right - angle).abs() <= ANGLE_REACH && !modifiers.contains(Modifiers::ALT) => right,
            _ => nearest(1.0),
        }
    }
}

/// How far a drag has come.
#[derive(Clone, Copy)]
pub struct Travel {
    pub pixels: Vec2,
    pub has_snapped: bool,
}

/// How far the held edges, or any of them or the middle, are from the nearest line along an axis, and that line.
fn snap(rect: Rect, axis: usize, handle: f32, targets: &[Rect]) -> Option<(f32, Rect)> {
    let stops = |it: Rect| [(-1.0, it.min[axis]), (0.0, it.center()[axis]), (1.0, it.max[axis])];
    let own = stops(rect).into_iter().filter(|it| handle == 0.0 || it.0 == handle);
    let pairs = own.flat_map(|(_, from)| {
        targets.iter().flat_map(move |&it| stops(it).map(|(_, to)| (to - from, to, it)))
    });
    let (shift, at, target) =
        pairs.filter(|it| it.0.abs() <= REACH).min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))?;
    let mut line = rect.union(target);
    line.min[axis] = at;
    line.max[axis] = at;
    Some((shift, line))
}
