//! What each player has selected on each screen, and the cursors that point at it.

mod cursor;
mod mode;
mod shapes;
mod widget_focus;

use std::collections::BTreeMap;

use glam::Vec2;
use rustc_hash::FxHashMap;

pub use mode::{Navigation, Recovery, SelectionCx, SelectionMode};
pub(crate) use shapes::chevron;
pub use widget_focus::WidgetFocus;

use crate::{
    input::PlayerId,
    screens::{OpenScreen, ScreenId, Screens},
    tree::{Dispatcher, Tree, WidgetId},
};

/// Keeps each screen's selection mode, and each player's cursor.
#[derive(Default)]
pub(crate) struct Selections {
    modes: FxHashMap<ScreenId, Box<dyn SelectionMode>>,
    /// How each player's selection was last restored.
    recoveries: BTreeMap<PlayerId, Recovery>,
    cursors: BTreeMap<PlayerId, cursor::Cursor>,
}

impl Selections {
    /// Gives a new screen a mode, or with `None` widget focus.
    pub fn add(&mut self, screen: ScreenId, mode: Option<Box<dyn SelectionMode>>) {
        self.modes.insert(screen, mode.unwrap_or_else(|| Box::new(WidgetFocus::default())));
    }

    /// Drops the modes of the screens that have left.
    pub fn prune(&mut self, screens: &Screens) {
        self.modes.retain(|&screen, _| screens.get(screen).is_some());
    }

    /// Drops what was kept for a player who leaves.
    pub fn forget_player(&mut self, tree: &mut Tree, player: PlayerId) {
        self.recoveries.remove(&player);
        if let Some(cursor) = self.cursors.remove(&player) {
            cursor.remove(tree);
        }
    }

    pub fn mode(&self, screen: ScreenId) -> Option<&dyn SelectionMode> {
        self.modes.get(&screen).map(|mode| &**mode)
    }

    pub fn mode_mut(&mut self, screen: ScreenId) -> Option<&mut dyn SelectionMode> {
        self.modes.get_mut(&screen).map(|mode| &mut **mode)
    }

    pub fn recovery(&self, player: PlayerId) -> Option<Recovery> {
        self.recoveries.get(&player).copied()
    }

    /// The widget that a player's keys go to.
    pub fn focused(&self, tree: &Tree, screens: &Screens, player: PlayerId) -> Option<WidgetId> {
        let selected = self.mode(screens.selecting_on(player)?.id)?.selected_widget(player)?;
        tree.allows_focus(selected).then_some(selected)
    }

    /// Calls a screen's mode in a player's name.
    pub fn call<T>(
        &mut self,
        dispatcher: Dispatcher,
        screen: &OpenScreen,
        player: PlayerId,
        call: impl FnOnce(&mut dyn SelectionMode, &mut SelectionCx) -> T,
    ) -> Option<T> {
        let mode = &mut **self.modes.get_mut(&screen.id)?;
        let Dispatcher { tree, input, origin, outbox } = dispatcher;
        let mut cx = SelectionCx {
            tree,
            input,
            outbox,
            origin,
            screen: screen.id,
            player,
            wraps: screen.config.wraps,
            is_borrowed: !screen.is_interactive(),
            preferred: screen.config.preferred.as_ref(),
            recovery: None,
            carried: Vec2::ZERO,
        };
        let selection = |mode: &dyn SelectionMode| (mode.has_selection(player), mode.selected_widget(player));
        let before = selection(mode);
        let result = call(mode, &mut cx);
        // Which actions are live follows the selection.
        cx.input.is_stale |= before != selection(mode);
        if let Some(recovery) = cx.recovery {
            self.recoveries.insert(player, recovery);
        }
        if let Some(cursor) = self.cursors.get_mut(&player) {
            cursor.carry(cx.carried);
        }
        Some(result)
    }
}
