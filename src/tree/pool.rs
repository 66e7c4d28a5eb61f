//! Retired trees that wait to be used again, by their class.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use rustc_hash::FxHashMap;

use super::Retired;
use crate::input::PlayerId;

/// What tells one class from another, wherever classes are compared, found or pooled.
///
/// Classes from Rust are the same if their names are. Each file is a class of its own, since files may share a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClassId {
    name: Arc<str>,
    file: Option<u64>,
}

impl ClassId {
    /// The id of a class that Rust builds.
    pub fn named(name: Arc<str>) -> Self {
        Self { name, file: None }
    }

    /// A new id for the class of a file.
    pub fn for_file(name: Arc<str>) -> Self {
        static FILES: AtomicU64 = AtomicU64::new(0);
        Self { name, file: Some(FILES.fetch_add(1, Ordering::Relaxed)) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Which trees can stand in for each other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum PoolKey {
    /// Screens of a class, with the frames around them.
    Screen(ClassId),
    /// One player's popups of a class.
    Popup(ClassId, PlayerId),
}

/// The retired trees. They hold styles, layout and shaped text, so whatever outdates those empties the pool.
#[derive(Default)]
pub(crate) struct Pool(FxHashMap<PoolKey, Vec<Retired>>);

impl Pool {
    pub fn take(&mut self, key: &PoolKey) -> Option<Retired> {
        self.0.get_mut(key)?.pop()
    }

    /// Keeps a tree, unless `limit` of its kind are waiting already.
    pub fn keep(&mut self, key: &PoolKey, retired: Retired, limit: usize) {
        match self.0.get_mut(key) {
            Some(waiting) if waiting.len() < limit => waiting.push(retired),
            Some(_) => {}
            None => _ = self.0.insert(key.clone(), vec![retired]),
        }
    }

    /// Drops the trees that were kept for a player who has left.
    pub fn forget(&mut self, player: PlayerId) {
        self.0.retain(|key, _| !matches!(key, PoolKey::Popup(_, owner) if *owner == player));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
