//! The quads of one layer, in drawing order and with gaps, so that an item can come, go or grow where it is.
//!
//! It is a packed-memory array. When an item does not fit between its neighbours, ever more of those are moved with it, until
//! there is enough spare room among them. The gaps hold empty quads, so one draw can pass over them.

use std::ops::Range;

use super::{buffer::GpuVec, quad::Quad, uploader::Uploader};
use crate::{compose::ItemId, render_frame::SceneLayer};

/// The buffer's draws are planned in blocks of this many quads.
pub(super) const BLOCK: usize = 256;
/// Quads that are laid out afresh get one gap for every so many.
const QUADS_TO_A_GAP: usize = 8;

/// Where an item's quads are.
#[derive(Clone, Copy, Default)]
struct Room {
    /// In the buffer, or while it waits for room, among the waiting quads.
    start: u32,
    count: u32,
    /// How far the item can grow without moving.
    end: u32,
    is_waiting: bool,
}

impl Room {
    #[inline]
    fn quads(self) -> Range<usize> {
        self.start as usize..(self.start + self.count) as usize
    }
}

/// Some neighbouring items, and how many quads they have.
struct Window {
    first: ItemId,
    last: ItemId,
    quads: usize,
}

pub(super) struct QuadBuffer {
    quads: GpuVec<Quad>,
    rooms: Vec<Room>,
    /// How many quads the items have together.
    count: usize,
    most_quads: usize,
    waiting_items: Vec<ItemId>,
    waiting_quads: Vec<Quad>,
    /// The blocks whose draws must be planned again. One may be listed more than once.
    pub changed_blocks: Vec<usize>,
}

impl QuadBuffer {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            quads: GpuVec::new(device),
            rooms: Vec::new(),
            count: 0,
            most_quads: GpuVec::<Quad>::most_items(device),
            waiting_items: Vec::new(),
            waiting_quads: Vec::new(),
            changed_blocks: Vec::new(),
        }
    }

    pub fn as_slice(&self) -> &[Quad] {
        self.quads.as_slice()
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        self.quads.store()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The index of an item's first quad. Of two items with quads, the one that is drawn later has the greater.
    #[inline]
    pub fn start_of(&self, id: ItemId) -> u32 {
        self.rooms[id.index()].start
    }

    /// Makes sure that it knows of this many items.
    pub fn grow_to(&mut self, items: usize) {
        if self.rooms.len() < items {
            self.rooms.resize(items, Room::default());
        }
    }

    /// Whether an item can have this many quads in place of its own, as far as the device goes. Each item can always have one.
    #[inline]
    pub fn has_room_for(&self, id: ItemId, count: usize) -> bool {
        self.count - self.rooms[id.index()].count as usize + count + self.rooms.len() <= self.most_quads
    }

    /// Whether an item has its room, and just these quads in it.
    pub fn holds(&self, id: ItemId, quads: &[Quad]) -> bool {
        let room = self.rooms[id.index()];
        !room.is_waiting && self.quads.as_slice()[room.quads()] == *quads
    }

    /// Replaces an item's quads. If they do not fit where it is, they wait for [`place_waiting`](Self::place_waiting).
    #[inline]
    pub fn write(&mut self, id: ItemId, quads: &[Quad]) {
        let room = self.rooms[id.index()];
        if room.is_waiting || room.start as usize + quads.len() > room.end as usize {
            self.remove(id);
            let start = self.waiting_quads.len();
            self.waiting_quads.extend_from_slice(quads);
            return self.wait(id, start);
        }
        let start = room.start as usize;
        let (used, rest) =
            self.change(start..start + quads.len().max(room.count as usize)).split_at_mut(quads.len());
        used.copy_from_slice(quads);
        rest.fill(Quad::default());
        self.count = self.count + quads.len() - room.count as usize;
        self.rooms[id.index()].count = quads.len() as u32;
    }

    /// Has an item that has a new place in the order wait for room, with the quads that its id has.
    #[inline]
    pub fn unplace(&mut self, id: ItemId) {
        let room = self.rooms[id.index()];
        if !room.is_waiting {
            let start = self.waiting_quads.len();
            self.waiting_quads.extend_from_slice(&self.quads.as_slice()[room.quads()]);
            self.remove(id);
            self.wait(id, start);
        }
    }

    #[inline]
    pub fn remove(&mut self, id: ItemId) {
        let room = std::mem::take(&mut self.rooms[id.index()]);
        self.count -= room.count as usize;
        if !room.is_waiting {
            self.change(room.quads()).fill(Quad::default());
        }
    }

    /// Notes that an item's quads are to be drawn in another way.
    pub fn replan(&mut self, id: ItemId) {
        let room = self.rooms[id.index()];
        if !room.is_waiting {
            self.note_blocks(room.quads());
        }
    }

    /// Gives every waiting item its room.
    pub fn place_waiting(&mut self, layer: &SceneLayer) {
        let mut items = std::mem::take(&mut self.waiting_items);
        for id in items.drain(..) {
            if self.rooms[id.index()].is_waiting {
                self.place_around(id, layer);
            }
        }
        self.waiting_items = items;
        self.waiting_quads.clear();
    }

    pub fn upload(&mut self, uploader: &mut Uploader) {
        self.quads.upload(uploader);
    }

    /// Has an item wait with the waiting quads from `start` on.
    #[inline]
    fn wait(&mut self, id: ItemId, start: usize) {
        let count = self.waiting_quads.len() - start;
        self.rooms[id.index()] = Room { start: start as u32, count: count as u32, end: 0, is_waiting: true };
        self.count += count;
        self.waiting_items.push(id);
    }

    fn place_around(&mut self, id: ItemId, layer: &SceneLayer) {
        let mut window = Window { first: id, last: id, quads: self.rooms[id.index()].count as usize };
        self.widen(&mut window, 0, layer);
        let newcomers = [window.first, window.last];
        for level in 0.. {
            let start =
                layer.previous(window.first).map_or(0, |previous| self.rooms[previous.index()].quads().end);
            // Gaps at the front, as a log leaves them, must not let the buffer grow for ever.
            let most = (2 * self.count + BLOCK).min(self.most_quads);
            let end = match layer.next(window.last) {
                Some(next) => self.start_of(next) as usize,
                None => (start + window.quads + window.quads / QUADS_TO_A_GAP).min(most),
            };
            // A wider window must have more to spare, so that moving it pays off for longer.
            let wanted_spare = if layer.next(window.last).is_some() { window.quads * level / 64 } else { 0 };
            if start + window.quads + wanted_spare <= end {
                return self.spread(&window, start..end, newcomers, level > 0, layer);
            }
            self.widen(&mut window, 2 << level, layer);
        }
    }

    /// Takes in this many more items on each side, and then any that wait there.
    fn widen(&self, window: &mut Window, items: usize, layer: &SceneLayer) {
        type Step = fn(&SceneLayer, ItemId) -> Option<ItemId>;
        let sides: [(_, Step); 2] =
            [(&mut window.first, SceneLayer::previous), (&mut window.last, SceneLayer::next)];
        for (edge, step) in sides {
            let mut taken = 0;
            while let Some(beyond) =
                step(layer, *edge).filter(|beyond| taken < items || self.rooms[beyond.index()].is_waiting)
            {
                window.quads += self.rooms[beyond.index()].count as usize;
                *edge = beyond;
                taken += 1;
            }
        }
    }

    /// Lays a window's items out over a range. Where they were `crowded`, half of the spare room goes around the newcomers.
    fn spread(
        &mut self,
        window: &Window,
        range: Range<usize>,
        newcomers: [ItemId; 2],
        crowded: bool,
        layer: &SceneLayer,
    ) {
        let items =
            || std::iter::successors(Some(window.first), |&id| layer.next(id).filter(|_| id != window.last));
        if crowded {
            for id in items() {
                self.unplace(id);
            }
        }
        self.quads.grow_to(range.end);
        if let Some(previous) = layer.previous(window.first) {
            self.rooms[previous.index()].end = range.start as u32;
        }
        let spare = range.len() - window.quads;
        let beside_newcomers = if crowded { spare / 4 } else { 0 };
        // Newcomers that fit at once leave the rest of a large gap for the next.
        let shared =
            if crowded { spare - 2 * beside_newcomers } else { spare.min(window.quads / QUADS_TO_A_GAP) };
        let (mut at, mut quads_so_far, mut gaps_so_far) = (range.start, 0, 0);
        for id in items() {
            let waiting = self.rooms[id.index()].quads();
            let start = at + if id == newcomers[0] { beside_newcomers } else { 0 };
            self.note_blocks(start..start + waiting.len());
            self.quads
                .slice_mut(start..start + waiting.len())
                .copy_from_slice(&self.waiting_quads[waiting.clone()]);

            quads_so_far += waiting.len();
            let gaps = (shared as u64 * quads_so_far as u64 / window.quads.max(1) as u64) as usize;
            at = start + waiting.len() + gaps - std::mem::replace(&mut gaps_so_far, gaps);
            at += if id == newcomers[1] { beside_newcomers } else { 0 };
            let end = if id == window.last { range.end } else { at };
            self.rooms[id.index()] =
                Room { start: start as u32, count: waiting.len() as u32, end: end as u32, is_waiting: false };
        }
    }

    #[inline]
    fn change(&mut self, quads: Range<usize>) -> &mut [Quad] {
        self.note_blocks(quads.clone());
        self.quads.slice_mut(quads)
    }

    #[inline]
    fn note_blocks(&mut self, quads: Range<usize>) {
        if !quads.is_empty() {
            for block in quads.start / BLOCK..quads.end.div_ceil(BLOCK) {
                if self.changed_blocks.last() != Some(&block) {
                    self.changed_blocks.push(block);
                }
            }
        }
    }
}
