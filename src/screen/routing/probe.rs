//! Trying input out, with no word of it to the game.

use super::presses::Owner;
use crate::{
    input::{Action, Cause, PadId, PlayerId},
    screen::{Layer, ScreenId, SelectionMode, Subsystem, WidgetFocus, life::OpenScreen},
    style::State,
    tree::WidgetId,
};

impl Subsystem {
    /// Performs an action as a pad would.
    pub fn probe(&mut self, action: Action, player: PlayerId) {
        self.tree.origin.is_probe = true;
        let owner =
            self.caused_by(Cause::Pad(PadId(0)), |it| it.route_actions([action].into_iter(), None, player));
        self.tree.origin.is_probe = false;
        if let Owner::Control(control) = owner {
            self.tree.set_state(control, State::PRESSED, false);
        }
    }

    /// A player's active screen, if its selection is focus on its controls.
    pub fn focusing_on(&self, player: PlayerId) -> Option<ScreenId> {
        let is_focus = |mode: &dyn SelectionMode| (mode as &dyn std::any::Any).is::<WidgetFocus>();
        self.active(player).filter(|it| !it.is_logical() && is_focus(&*it.selection)).map(|it| it.id)
    }

    /// Those of the screens that show, but for tools and those that wait behind an active one.
    pub fn audited_frames(&self) -> Vec<WidgetId> {
        let counts = |it: &&OpenScreen| {
            it.showing && it.config.layer != Layer::TOOLS && !self.tree.roots[it.root].is_overlaid
        };
        self.screens.iter().filter(counts).map(|it| it.id.0).collect()
    }

    /// Moves focus, and leaves no way back.
    pub fn put_focus(&mut self, control: WidgetId, player: PlayerId) {
        self.focusing_on(player)
            .and_then(|screen| self.select(screen, player, |mode, cx| mode.select_widget(cx, control)));
    }

    /// An open dropdown would take each direction.
    pub fn dismiss_overlays(&mut self) {
        self.tree.overlays.iter_mut().for_each(|it| it.is_dismissed |= it.is_modal);
        self.tend_overlays();
    }

    /// Takes back what a Confirm may have begun.
    pub fn end_interactions(&mut self, player: PlayerId) {
        self.cancel_drag(player);
        self.end_typing(player);
    }

    /// Whether something other than its controls may end a player's active screen.
    pub fn may_end_otherwise(&self, player: PlayerId) -> bool {
        let Some(screen) = self.active(player) else { return true };
        let has_own_mode = !screen.is_logical() && self.focusing_on(player).is_none();
        screen.closes_on_cancel()
            || screen.controller.is_some()
            || has_own_mode
            || self.binds_anything(screen.id, player)
    }
}
