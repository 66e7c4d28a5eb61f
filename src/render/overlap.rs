//! Finds which items of a layer overlap a rectangle.

use glam::Vec4;

use crate::{
    compose::{Item, ItemId, Space},
    geometry::Rect,
    render_frame::SceneLayer,
};

/// Items with neighbouring ids are mostly neighbours on screen, so one box around each run of them skips most.
const RUN: usize = 16;

/// A rectangle as its left, its top and the negatives of its right and bottom, so that four sides are compared at once.
#[derive(Clone, Copy)]
struct Sides(Vec4);

impl Sides {
    const NOTHING: Self = Self(Vec4::INFINITY);

    fn of(rect: Rect) -> Self {
        Self(Vec4::new(rect.min.x, rect.min.y, -rect.max.x, -rect.max.y))
    }

    fn rect(self) -> Rect {
        Rect { min: self.0.truncate().truncate(), max: -glam::Vec2::new(self.0.z, self.0.w) }
    }
}

/// Holds every pixel that an item touches.
pub(super) fn pixel_bounds(item: &Item) -> Rect {
    let placement = &item.placement;
    let bounds = item.drawing.ink().transform(&placement.transform).inflate(1.0).intersection(placement.clip);
    if bounds.is_empty() || placement.opacity == 0.0 { Rect::NOTHING } else { bounds }
}

/// Holds every pixel of the window that an item touches. For what is inside a layer, its group has those.
fn window_bounds(item: &Item) -> Rect {
    match item.effects() {
        _ if item.placement.space != Space::Window => Rect::NOTHING,
        Some(effects) => effects.bounds,
        None => pixel_bounds(item),
    }
}

/// The pixel bounds of each item, with a box around each run of items and around each run of runs.
#[derive(Default)]
pub(super) struct OverlapIndex {
    items: Vec<Sides>,
    runs: Vec<Sides>,
    runs_of_runs: Vec<Sides>,
    /// For each run, a bit for each item whose bounds are out of date.
    stale: Vec<u32>,
    stale_runs: Vec<usize>,
}

fn union_of_run(boxes: &[Sides], run: usize) -> Sides {
    Sides(boxes[run * RUN..][..RUN].iter().fold(Vec4::INFINITY, |all, sides| all.min(sides.0)))
}

impl OverlapIndex {
    /// Makes sure that it knows of this many items.
    pub fn grow_to(&mut self, items: usize) {
        if self.items.len() < items {
            self.items.resize(items.next_multiple_of(RUN), Sides::NOTHING);
            self.stale.resize(items.div_ceil(RUN), 0);
            self.runs.resize(self.stale.len().next_multiple_of(RUN), Sides::NOTHING);
            self.runs_of_runs.resize(self.runs.len() / RUN, Sides::NOTHING);
        }
    }

    /// Notes that an item has changed. Its bounds are only worked out when they are needed.
    #[inline]
    pub fn invalidate(&mut self, id: ItemId) {
        let run = id.index() / RUN;
        if self.stale[run] == 0 {
            self.stale_runs.push(run);
        }
        self.stale[run] |= 1 << (id.index() % RUN);
    }

    /// Notes that an item's id has been given up, or has gone to another item.
    #[inline]
    pub fn forget(&mut self, id: ItemId) {
        self.items[id.index()] = Sides::NOTHING;
        self.invalidate(id);
    }

    /// Brings the bounds up to date, and lists the items that reach where they did not before.
    pub fn refresh(&mut self, layer: &SceneLayer, grown: &mut Vec<ItemId>) {
        self.stale_runs.sort_unstable();
        for &run in &self.stale_runs {
            let stale = std::mem::take(&mut self.stale[run]);
            for index in (0..RUN).filter(|bit| stale >> bit & 1 == 1).map(|bit| run * RUN + bit) {
                let id = ItemId::from_index(index);
                let bounds =
                    if index < layer.row_count() { window_bounds(layer.item(id)) } else { Rect::NOTHING };
                if !std::mem::replace(&mut self.items[index], Sides::of(bounds)).rect().encloses(bounds)
                    && !bounds.is_empty()
                {
                    grown.push(id);
                }
            }
            self.runs[run] = union_of_run(&self.items, run);
        }
        self.stale_runs.dedup_by_key(|run| *run / RUN);
        for run in self.stale_runs.drain(..) {
            self.runs_of_runs[run / RUN] = union_of_run(&self.runs, run / RUN);
        }
    }

    pub fn get(&self, id: ItemId) -> Rect {
        self.items[id.index()].rect()
    }

    /// Calls `visit` with each item that overlaps a rectangle.
    #[inline]
    pub fn overlapping(&self, rect: Rect, mut visit: impl FnMut(ItemId)) {
        let limits = Vec4::new(rect.max.x, rect.max.y, -rect.min.x, -rect.min.y);
        let overlaps = |sides: &Sides| sides.0.cmplt(limits).all();
        for (outer, _) in self.runs_of_runs.iter().enumerate().filter(|(_, sides)| overlaps(sides)) {
            for (run, _) in
                (outer * RUN..).zip(&self.runs[outer * RUN..][..RUN]).filter(|(_, sides)| overlaps(sides))
            {
                for (index, _) in
                    (run * RUN..).zip(&self.items[run * RUN..][..RUN]).filter(|(_, sides)| overlaps(sides))
                {
                    visit(ItemId::from_index(index));
                }
            }
        }
    }
}
