//! Where nodes are kept, and the ids that name them. They wrap slotmap, to keep it out of the public API.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::Node;

/// Names a widget of any type. Once the widget is gone it names nothing, and never another widget. The default names
/// nothing too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WidgetId(DefaultKey);

impl WidgetId {
    /// For taffy and AccessKit, which name their nodes by number.
    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(KeyData::from_ffi(bits).into())
    }
}

impl fmt::Debug for WidgetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WidgetId({:?})", self.0.data())
    }
}

/// The nodes are boxed, so that the spare capacity is small and growing it copies little.
#[derive(Default)]
pub(crate) struct Arena(SlotMap<DefaultKey, Box<Node>>);

impl Arena {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn contains_key(&self, id: WidgetId) -> bool {
        self.0.contains_key(id.0)
    }

    #[inline]
    pub fn get(&self, id: WidgetId) -> Option<&Node> {
        self.0.get(id.0).map(Box::as_ref)
    }

    #[inline]
    pub fn get_mut(&mut self, id: WidgetId) -> Option<&mut Node> {
        self.0.get_mut(id.0).map(Box::as_mut)
    }

    pub fn insert(&mut self, node: Box<Node>) -> WidgetId {
        WidgetId(self.0.insert(node))
    }

    pub fn remove(&mut self, id: WidgetId) -> Option<Box<Node>> {
        self.0.remove(id.0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (WidgetId, &Node)> {
        self.0.iter().map(|(key, node)| (WidgetId(key), node.as_ref()))
    }
}

impl Index<WidgetId> for Arena {
    type Output = Node;

    #[inline]
    fn index(&self, id: WidgetId) -> &Node {
        &self.0[id.0]
    }
}

impl IndexMut<WidgetId> for Arena {
    #[inline]
    fn index_mut(&mut self, id: WidgetId) -> &mut Node {
        &mut self.0[id.0]
    }
}
