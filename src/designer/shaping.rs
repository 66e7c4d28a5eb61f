//! Moving and resizing a widget, with snapping.

use proscenium::{Flow, Rect, Value, View, markup::NodeId, prelude::*};

use super::{
    landing::offset_in,
    stage::{Stage, pixels_per_unit},
};

/// An edge snaps from this many pixels away.
const REACH: f32 = 6.0;

type Values = Vec<(&'static str, Value)>;

pub struct Shaping {
    pub node: NodeId,
    /// Which edges are held: -1, 0 or 1 along each axis. With neither, it is moved.
    pub handle: Vec2,
    /// What would be written now.
    pub values: Values,
    /// The lines that it has snapped to, in device pixels.
    pub guides: Vec<Rect>,
    /// The values that must be written along with any change.
    along: Values,
    from: Vec2,
    pixels: Rect,
    pixels_per_unit: f32,
    size: Vec2,
    offset: Vec2,
    anchor: Option<Anchor>,
    /// -1 along an axis that is mirrored.
    flip: Vec2,
    targets: Vec<Rect>,
}

impl Shaping {
    /// Moving a widget that is in a flow takes it out of that.
    pub fn start(
        stage: &Stage,
        widget: View,
        node: NodeId,
        is_root: bool,
        handle: Vec2,
        from: Vec2,
    ) -> Option<Self> {
        let (parent, style, size, pixels) =
            (widget.parent()?, widget.style(), widget.size().round(), widget.pixel_rect());
        let (mut offset, mut anchor, mut along, scale) =
            (style.offset, style.anchor, Values::new(), pixels_per_unit(parent));
        let sides = [("Width", size.x.into()), ("Height", size.y.into())];
        if handle == Vec2::ZERO && anchor.is_none() {
            anchor = Some(Anchor::TOP_LEFT);
            offset = offset_in(parent, pixels) - Vec2::new(style.margin.left, style.margin.top);
            along.push(("Anchor", Anchor::TOP_LEFT.into()));
            let count = if parent.style().flow == Flow::Stack { 2 } else { 1 };
            along.extend(sides.into_iter().take(count));
        } else if is_root && anchor == Some(Anchor::FILL) {
            // With one side it would no longer fill the screen along the other.
            along.extend(sides);
        }
        let padding = <[f32; 4]>::from(parent.style().shown_padding()).map(|it| it * scale);
        let siblings =
            parent.children().filter(|it| it.id() != widget.id() && it.is_shown()).map(|it| it.pixel_rect());
        let around = [parent.pixel_rect(), parent.pixel_rect().inset(padding.into()), stage.safe_area];
        Some(Self {
            node,
            handle,
            values: Vec::new(),
            guides: Vec::new(),
            along,
            from,
            pixels,
            pixels_per_unit: scale,
            size,
            offset,
            anchor,
            flip: Vec2::new(if parent.style().is_mirrored() { -1.0 } else { 1.0 }, 1.0),
            targets: around.into_iter().chain(siblings).collect(),
        })
    }

    /// The properties that it may come to write.
    pub fn properties(&self) -> impl Iterator<Item = &'static str> {
        let own = [
            ("Width", self.handle.x != 0.0),
            ("Height", self.handle.y != 0.0),
            ("Offset", self.handle == Vec2::ZERO),
        ];
        own.into_iter().filter(|it| it.1).map(|it| it.0).chain(self.along.iter().map(|it| it.0))
    }

    /// Returns what the preview should show.
    pub fn follow(&mut self, pointer: Vec2, snaps: bool) -> Values {
        let (mut size, mut offset, mut shown) = (self.size, self.offset, self.along.clone());
        self.guides.clear();
        for axis in (0..2).filter(|&it| self.handle == Vec2::ZERO || self.handle[it] != 0.0) {
            let (handle, moved) = (self.handle[axis], pointer - self.from);
            let snap =
                snaps.then(|| snap(self.pixels.translate(moved), axis, handle, &self.targets)).flatten();
            let units = (moved[axis] + snap.map_or(0.0, |it| it.0)) / self.pixels_per_unit;
            // A middle may lie between two units.
            let round = |it: f32| if snap.is_some() { (it * 2.0).round() / 2.0 } else { it.round() };
            self.guides.extend(snap.map(|it| it.1));
            if handle == 0.0 {
                offset[axis] = round(offset[axis] + units * self.flip[axis]);
                continue;
            }
            let pivot = self.anchor.map(|it| it.pivot[axis]);
            let stays_centred = pivot == Some(0.5) && offset[axis] == 0.0;
            size[axis] = round(size[axis] + units * handle * if stays_centred { 2.0 } else { 1.0 }).max(1.0);
            if let Some(pivot) = pivot
                && !stays_centred
            {
                offset[axis] +=
                    (size[axis] - self.size[axis]) * (pivot - f32::from(handle * self.flip[axis] < 0.0));
            }
            shown.push((["Width", "Height"][axis], size[axis].into()));
        }
        self.values = if (size, offset) == (self.size, self.offset) { Vec::new() } else { shown.clone() };
        let is_freed = self.along.first().is_some_and(|it| it.0 == "Anchor") && !self.values.is_empty();
        if offset != self.offset || is_freed {
            self.values.push(("Offset", offset.into()));
        }
        shown.extend(self.anchor.map(|_| ("Offset", offset.into())));
        shown
    }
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
