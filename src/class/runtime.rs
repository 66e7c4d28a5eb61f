//! What a running UI knows about its instances of classes.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SlotMap;
use smallvec::SmallVec;

use super::{Block, expr::Env};
use crate::{
    data::Data,
    error::Result,
    input::PlayerId,
    name::Name,
    players::Players,
    tree::{Sent, Tree, WidgetId},
};

slotmap::new_key_type! {
    pub(super) struct LiveBlockId;
}

/// One live copy of a block.
pub(super) struct LiveBlock {
    pub owner: WidgetId,
    pub block: Arc<Block>,
    /// The widget of each part. It is null for a part that was not found.
    pub widgets: Vec<WidgetId>,
    /// For each of its loops, the copies of that loop's body, in order.
    pub copies: Vec<Vec<LiveBlockId>>,
    /// What its bindings last ran with.
    pub seen: Env,
    pub has_run: bool,
    pub eased: Vec<super::easing::EasedValue>,
    /// The key of the loop item that this copy shows.
    pub key: u64,
    /// Whether its parts are the tree, and not only found in it by name.
    pub is_built: bool,
}

pub(super) struct LiveInstance {
    /// One for each plan of its lineage.
    pub live_blocks: Vec<LiveBlockId>,
    pub player: PlayerId,
    /// The instances inside it that read its view models.
    pub dependents: FxHashSet<WidgetId>,
    /// Its view models whose global or parent source has had a value.
    pub followed_models: Vec<Name>,
}

#[derive(Default)]
pub(crate) struct Runtime {
    /// The view models that any instance can ask for.
    pub(super) globals: Data,
    pub(super) readers_of_globals: FxHashSet<WidgetId>,
    pub(super) live: FxHashMap<WidgetId, LiveInstance>,
    pub(super) live_blocks: SlotMap<LiveBlockId, LiveBlock>,
    /// The live blocks that have routes for a widget.
    pub(super) listeners: FxHashMap<WidgetId, SmallVec<[LiveBlockId; 1]>>,
    /// The live block and loop that fill each virtual list, and the live block of each of their rows.
    pub(super) lists: FxHashMap<WidgetId, (LiveBlockId, usize)>,
    pub(super) rows: FxHashMap<WidgetId, LiveBlockId>,
    /// The live blocks with a value that is on its way.
    pub(super) easing: std::collections::BTreeSet<LiveBlockId>,
    pub(super) unconstructed: Vec<WidgetId>,
    pub is_in_designer: bool,
    /// The messages for the screens' controllers and the game.
    pub(super) sent: Vec<Sent>,
}

/// The runtime at work on a tree.
pub(crate) struct ClassCx<'a> {
    pub(super) classes: &'a mut Runtime,
    pub(super) tree: &'a mut Tree,
    pub(super) players: &'a Players,
}

impl Runtime {
    pub fn on<'a>(&'a mut self, tree: &'a mut Tree, players: &'a Players) -> ClassCx<'a> {
        ClassCx { classes: self, tree, players }
    }

    /// Takes what routes and controllers have sent to the screens' controllers and the game.
    pub fn take_sent(&mut self) -> Vec<Sent> {
        std::mem::take(&mut self.sent)
    }

    pub fn is_idle(&self) -> bool {
        self.unconstructed.is_empty() && self.sent.is_empty()
    }

    pub fn origins(&self) -> impl Iterator<Item = (WidgetId, &super::Origin)> {
        let parts = self
            .live_blocks
            .values()
            .flat_map(|live_block| live_block.widgets.iter().zip(&live_block.block.parts));
        parts.filter_map(|(widget, part)| Some((*widget, part.origin.as_ref()?)))
    }

    pub fn globals(&self) -> &Data {
        &self.globals
    }

    pub fn set_global(&mut self, tree: &mut Tree, path: &[Name], data: Data) -> Result<()> {
        if self.globals.put(path, data)? {
            tree.dirty.instances.stale.extend(&self.readers_of_globals);
        }
        Ok(())
    }
}
