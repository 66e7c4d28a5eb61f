//! Where nodes are kept, and the ids that name them. They wrap slotmap, to keep it out of the public API.

use std::{
    fmt,
    hash::{Hash, Hasher},
    num::NonZeroU32,
    ops::{Index, IndexMut},
    sync::atomic::{AtomicU32, Ordering},
};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::Node;

/// Names a widget of any type. Once the widget is gone it names nothing, and never another widget. It names nothing in
/// another [`Ui`](crate::Ui) either, and nor does the default.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WidgetId {
    slot: u32,
    /// How often the slot has been used, mixed with the arena's salt. It is odd, as slotmap's versions are.
    version: NonZeroU32,
}

impl WidgetId {
    /// For taffy and AccessKit, which name their nodes by number.
    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.version.get()) << 32 | u64::from(self.slot)
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, version: NonZeroU32::MIN | (bits >> 32) as u32 }
    }
}

impl Default for WidgetId {
    fn default() -> Self {
        Self::from_bits(DefaultKey::null().data().as_ffi())
    }
}

/// Without the salt, so that maps of widgets have the same order in every UI, and a replay does the same.
impl Hash for WidgetId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.slot.hash(state);
    }
}

impl fmt::Debug for WidgetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WidgetId({}v{:x})", self.slot, self.version)
    }
}

/// The nodes are boxed, so that the spare capacity is small and growing it copies little.
pub(crate) struct Arena {
    slots: SlotMap<DefaultKey, Box<Node>>,
    /// Makes this arena's ids differ from every other's.
    salt: u64,
    /// Removed nodes that an [`Edit`](super::Edit) may still be open on. Indexing finds them, and `get` does not.
    orphans: Vec<(WidgetId, Box<Node>)>,
}

impl Default for Arena {
    fn default() -> Self {
        static ARENAS: AtomicU32 = AtomicU32::new(0);
        // Multiples of the golden ratio lie far apart, and the lowest bit of a version stays as it is.
        let salt = ARENAS.fetch_add(1, Ordering::Relaxed).wrapping_mul(0x9E37_79B9) << 1;
        Self { slots: SlotMap::new(), salt: u64::from(salt) << 32, orphans: Vec::new() }
    }
}

impl Arena {
    #[inline]
    fn key(&self, id: WidgetId) -> DefaultKey {
        KeyData::from_ffi(id.to_bits() ^ self.salt).into()
    }

    fn id(&self, key: DefaultKey) -> WidgetId {
        WidgetId::from_bits(key.data().as_ffi() ^ self.salt)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn contains_key(&self, id: WidgetId) -> bool {
        self.slots.contains_key(self.key(id))
    }

    #[inline]
    pub fn get(&self, id: WidgetId) -> Option<&Node> {
        self.slots.get(self.key(id)).map(Box::as_ref)
    }

    #[inline]
    pub fn get_mut(&mut self, id: WidgetId) -> Option<&mut Node> {
        let key = self.key(id);
        self.slots.get_mut(key).map(Box::as_mut)
    }

    pub fn insert(&mut self, node: Box<Node>) -> WidgetId {
        let key = self.slots.insert(node);
        self.id(key)
    }

    pub fn remove(&mut self, id: WidgetId) -> Option<Box<Node>> {
        self.slots.remove(self.key(id))
    }

    /// Keeps a removed node, with no parent and no children, for the edits that are still open on it.
    pub fn keep_orphan(&mut self, id: WidgetId, mut node: Box<Node>) {
        node.parent = None;
        node.children = Default::default();
        node.decorations = Box::default();
        self.orphans.push((id, node));
    }

    /// For when no edit can be open.
    pub fn drop_orphans(&mut self) {
        self.orphans.clear();
    }

    #[cold]
    fn orphan_index(&self, id: WidgetId) -> usize {
        self.orphans
            .iter()
            .rposition(|(known, _)| *known == id)
            .expect("only a live or edited widget is indexed")
    }

    pub fn iter(&self) -> impl Iterator<Item = (WidgetId, &Node)> {
        self.slots.iter().map(|(key, node)| (self.id(key), node.as_ref()))
    }
}

impl Index<WidgetId> for Arena {
    type Output = Node;

    #[inline]
    fn index(&self, id: WidgetId) -> &Node {
        self.get(id).unwrap_or_else(|| &self.orphans[self.orphan_index(id)].1)
    }
}

impl IndexMut<WidgetId> for Arena {
    #[inline]
    fn index_mut(&mut self, id: WidgetId) -> &mut Node {
        let key = self.key(id);
        if self.slots.contains_key(key) {
            return &mut self.slots[key];
        }
        let index = self.orphan_index(id);
        &mut self.orphans[index].1
    }
}
