//! The display list: what is on screen, as a tree of items in drawing order, with a log of what changed.

use std::ops::{Index, IndexMut};

use slotmap::SecondaryMap;

use super::item::{Effects, Item, ItemId};
use crate::{
    geometry::Rect,
    tree::{Node, RootId, WidgetId},
};

/// Everything that one `Ui` draws.
#[derive(Default)]
pub(crate) struct DisplayList {
    /// One for each root that has been drawn.
    pub layers: SecondaryMap<RootId, DisplayLayer>,
    /// Layers that never show. The next render frame takes them, so that a renderer has their glyphs and pictures ready.
    pub warming: Vec<DisplayLayer>,
    /// Goes up whenever any of it, or the order of the layers, may have changed.
    pub revision: u64,
}

/// The part of the display list that one screen fills. It holds only what can be seen.
pub(crate) struct DisplayLayer {
    entries: Vec<Entry>,
    vacant: Vec<ItemId>,
    /// About how many pixels the textures of its groups have.
    pub group_pixels: u64,
    /// How many of its items filter their backdrop.
    pub backdrops: u32,
    /// The latest changes, oldest first. Each makes one revision of the layer.
    log: Vec<Change>,
    /// The revision that the layer had before the first change in `log`.
    log_start: u64,
    is_logging: bool,
}

/// An item with its place in the tree. A widget's children lie in its `Under` item, and its other two lie beside that.
pub(crate) struct Entry {
    pub item: Item,
    pub widget: WidgetId,
    pub part: Part,
    /// At least the device pixels in which it or an item inside it can be hit.
    pub bounds: Rect,
    /// The update in which the item last changed.
    pub changed_at: Option<u64>,
    /// For an `Under` item, the widget's `Group` item.
    pub group: Option<ItemId>,
    /// For an `Under` item, the widget's `Over` item.
    pub over: Option<ItemId>,
    /// What it adds to the layer's `group_pixels`.
    pub group_pixels: u32,
    pub parent: ItemId,
    pub previous: Option<ItemId>,
    next: Option<ItemId>,
    first_child: Option<ItemId>,
    last_child: Option<ItemId>,
}

/// Which of a widget's items one is, in drawing order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// The picture of the widget and its descendants, while they fade as one or have effects.
    Group,
    /// The shapes of its mask. This item lies inside the `Group` one.
    Mask,
    /// What it draws under its children.
    Under,
    /// What it draws over its children.
    Over,
}

/// A place among the items inside one item.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub parent: ItemId,
    /// The item before it, unless it is at the start.
    pub after: Option<ItemId>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only render frames read the log"))]
pub(crate) enum Change {
    /// The item is new, and is drawn right after another.
    Inserted {
        id: ItemId,
        after: ItemId,
    },
    Removed(ItemId),
    /// The item has only another placement.
    Placed(ItemId),
    /// The item has other shapes or another clip, and may have moved too.
    Redrawn(ItemId),
}

impl Entry {
    fn new(item: Item, widget: WidgetId, part: Part, parent: ItemId) -> Self {
        Self {
            item,
            widget,
            part,
            bounds: Rect::NOTHING,
            changed_at: None,
            group: None,
            over: None,
            group_pixels: 0,
            parent,
            previous: None,
            next: None,
            first_child: None,
            last_child: None,
        }
    }

    /// Whether it is all that its widget has in the layer, and makes no clip.
    #[inline]
    pub(super) fn is_plain_leaf(&self) -> bool {
        self.first_child.is_none() && self.group.is_none() && self.over.is_none() && self.item.clip.is_none()
    }

    fn of_no_widget() -> Self {
        Self::new(Item::default(), WidgetId::default(), Part::Under, ItemId::ROOT)
    }
}

impl Default for DisplayLayer {
    fn default() -> Self {
        Self {
            entries: vec![Entry::of_no_widget()],
            vacant: Vec::new(),
            group_pixels: 0,
            backdrops: 0,
            log: Vec::new(),
            log_start: 0,
            is_logging: false,
        }
    }
}

/// Reading.
impl DisplayLayer {
    /// A widget's `Under` item, if it has one.
    #[inline]
    pub(super) fn item_of(&self, id: WidgetId, node: &Node) -> Option<ItemId> {
        let index = node.item? as usize;
        let entry = self.entries.get(index)?;
        (entry.widget == id && entry.part == Part::Under).then(|| ItemId::from_index(index))
    }

    /// The effects of the widget that an `Under` or `Over` item belongs to, if that has a layer.
    #[inline]
    pub(super) fn effects_of(&self, id: ItemId) -> Option<&Effects> {
        let group = &self[self[id].item.placement.group?];
        group.item.effects().filter(|_| group.widget == self[id].widget).map(|effects| &**effects)
    }

    /// The item at a cursor.
    #[inline]
    pub(super) fn at(&self, cursor: Cursor) -> Option<ItemId> {
        cursor.after.map_or(self[cursor.parent].first_child, |after| self[after].next)
    }

    /// An item and those after it in its parent.
    pub(super) fn siblings_from(&self, first: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(Some(first), |&id| self[id].next)
    }

    /// The items directly inside one, from the front to the back.
    pub(super) fn children_from_front(&self, parent: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(self[parent].last_child, |&id| self[id].previous)
    }

    /// Every item but the root, in drawing order.
    pub fn in_order(&self) -> impl Iterator<Item = ItemId> {
        let after_children = |id: ItemId| {
            let around = std::iter::successors(Some(id), |&id| Some(self[id].parent));
            around.take_while(|&id| id != ItemId::ROOT).find_map(|id| self[id].next)
        };
        std::iter::successors(self[ItemId::ROOT].first_child, move |&id| {
            self[id].first_child.or_else(|| after_children(id))
        })
    }

    /// How many items it has.
    #[cfg(feature = "render")]
    pub fn len(&self) -> usize {
        self.entries.len() - self.vacant.len() - 1
    }

    /// A number that goes up with every change.
    pub fn revision(&self) -> u64 {
        self.log_start + self.log.len() as u64
    }

    /// What has changed since a revision, or `None` if the log does not go back that far.
    #[cfg(feature = "render")]
    pub fn changes_since(&self, revision: u64) -> Option<&[Change]> {
        self.log.get(usize::try_from(revision.checked_sub(self.log_start)?).ok()?..)
    }
}

/// Changing.
impl DisplayLayer {
    /// Adds an item at a cursor.
    pub(super) fn insert(&mut self, cursor: Cursor, item: Item, widget: WidgetId, part: Part) -> ItemId {
        let Cursor { parent, after: previous } = cursor;
        let next = self.at(cursor);
        self.backdrops += u32::from(item.drawing.has_backdrop());
        let entry = Entry { previous, next, ..Entry::new(item, widget, part, parent) };
        let id = match self.vacant.pop() {
            Some(id) => {
                self[id] = entry;
                id
            }
            None => {
                self.entries.push(entry);
                ItemId::from_index(self.entries.len() - 1)
            }
        };
        self.link(parent, previous, Some(id));
        self.link(parent, Some(id), next);
        let drawn_before = std::iter::successors(previous, |&id| self[id].last_child).last();
        self.record(Change::Inserted { id, after: drawn_before.unwrap_or(parent) });
        id
    }

    /// Removes an item with those inside it.
    pub(super) fn remove(&mut self, id: ItemId) {
        while let Some(child) = self[id].last_child {
            self.remove(child);
        }
        let gone = std::mem::replace(&mut self[id], Entry::of_no_widget());
        self.link(gone.parent, gone.previous, gone.next);
        self.group_pixels -= u64::from(gone.group_pixels);
        self.backdrops -= u32::from(gone.item.drawing.has_backdrop());
        self.vacant.push(id);
        self.record(Change::Removed(id));
    }

    /// Removes all the items of the widget whose `Under` item this is.
    pub(super) fn remove_widget(&mut self, under: ItemId) {
        for id in [self[under].over, Some(under), self[under].group].into_iter().flatten() {
            self.remove(id);
        }
    }

    /// Nobody can know a layer before it is built, so only what changes from now on is logged.
    pub(super) fn start_log(&mut self) {
        self.is_logging = true;
        self.log.reserve(4 * self.entries.len());
    }

    #[inline]
    pub(super) fn record(&mut self, change: Change) {
        if !self.is_logging {
            return;
        }
        // For a reader that is this far behind, the whole layer is cheaper than its changes.
        let longest = 4 * self.entries.len();
        if self.log.len() >= longest.min(self.log.capacity()) {
            self.make_room_in_log(longest);
        }
        self.log.push(change);
    }

    #[cold]
    fn make_room_in_log(&mut self, longest: usize) {
        if self.log.len() >= longest {
            self.log.drain(..longest / 2);
            self.log_start += longest as u64 / 2;
        }
        self.log.reserve(longest.saturating_sub(self.log.len()));
    }

    /// Makes two items neighbours. `None` stands for an end of their parent.
    fn link(&mut self, parent: ItemId, first: Option<ItemId>, second: Option<ItemId>) {
        match first {
            Some(first) => self[first].next = second,
            None => self[parent].first_child = second,
        }
        match second {
            Some(second) => self[second].previous = first,
            None => self[parent].last_child = first,
        }
    }
}

impl Index<ItemId> for DisplayLayer {
    type Output = Entry;

    #[inline]
    fn index(&self, id: ItemId) -> &Entry {
        &self.entries[id.index()]
    }
}

impl IndexMut<ItemId> for DisplayLayer {
    #[inline]
    fn index_mut(&mut self, id: ItemId) -> &mut Entry {
        &mut self.entries[id.index()]
    }
}
