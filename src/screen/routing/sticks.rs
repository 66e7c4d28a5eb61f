//! Sticks as they tilt, for widgets that point, and the scrolling that the right stick and the page keys do.

use glam::Vec2;

use crate::{
    input::{Cause, Input, Key, PadId, PlayerId, Stick},
    screen::{ScreenId, Subsystem},
    style::Scroll,
    tree::{Event, Node, WidgetId},
};

/// How many of the wheel's notches a second the right stick is worth at full tilt.
const NOTCHES_A_SECOND: f32 = 20.0;
/// How much of its view a scroller moves for Page Up and Page Down. The rest overlaps, so that the reader finds their line.
const PAGE: f32 = 0.875;

/// A widget that last heard of a stick while that was tilted.
pub(crate) struct StickListener {
    pub widget: WidgetId,
    pub pad: PadId,
    stick: Stick,
}

impl Subsystem {
    /// The screen whose focused widget hears a player's sticks.
    fn hearing(&self, player: PlayerId) -> Option<ScreenId> {
        let is_deaf = self.is_suspended(player) || self.is_between_screens(player);
        self.active_id(player)
            .filter(|_| !is_deaf && self.state(player).is_some_and(|it| it.capture.is_none()))
    }

    /// The screen that they scroll. During gameplay they are the game's.
    fn steered_by(&self, player: PlayerId) -> Option<ScreenId> {
        self.hearing(player).filter(|_| !self.gameplay_allowed(player))
    }

    /// It grows from 0 at the edge of the dead zone.
    fn tilt(&self, pad: PadId, stick: Stick) -> Vec2 {
        let raw =
            self.devices.pads.iter().find(|it| it.id == pad).map_or(Vec2::ZERO, |it| it.axes.tilt(stick));
        let dead = self.settings.stick.off;
        raw.normalize_or_zero() * ((raw.length() - dead) / (1.0 - dead).max(1e-3)).clamp(0.0, 1.0)
    }

    pub(super) fn stick_moved(&mut self, pad: PadId, stick: Stick, player: PlayerId) {
        if let Some(screen) = self.hearing(player) {
            let tilt = self.tilt(pad, stick);
            let taker = self.dispatch(self.key_target(screen, player), Event::Stick(stick, tilt), player);
            let Some(state) = self.state_mut(player) else { return };
            if stick == Stick::Right {
                state.scrolling_pad = taker.is_none().then_some(pad);
            }
            state.stick_listeners.retain(|known| (known.stick, Some(known.widget)) != (stick, taker));
            self.center_sticks(player, |_, known| known.stick == stick);
            if let Some(widget) = taker.filter(|_| tilt != Vec2::ZERO) {
                self.state_or_join(player).stick_listeners.push(StickListener { widget, stick, pad });
            }
        }
    }

    /// Tells widgets that will hear no more of a stick that it is back in the middle.
    pub(super) fn center_sticks(&mut self, player: PlayerId, chosen: impl Fn(&Self, &StickListener) -> bool) {
        while let Some(index) =
            self.state(player).and_then(|state| state.stick_listeners.iter().position(|it| chosen(self, it)))
        {
            let StickListener { widget, stick, .. } =
                self.state_or_join(player).stick_listeners.remove(index);
            self.dispatch(widget, Event::Stick(stick, Vec2::ZERO), player);
        }
    }

    /// The pad whose right stick is scrolling for a player, and how far it is pushed.
    pub fn stick_scroll(&self, player: PlayerId) -> Option<(PadId, Vec2)> {
        let pad = self.state(player)?.scrolling_pad.filter(|&pad| self.pad_player(pad) == Some(player))?;
        Some((pad, self.tilt(pad, Stick::Right)))
            .filter(|(_, tilt)| *tilt != Vec2::ZERO && self.steered_by(player).is_some())
    }

    /// What the right stick and the page keys scroll: an open overlay, or else a pane of text, which focus cannot scroll, or
    /// else what lies around focus, or else the first thing on the screen that can.
    fn scroll_target(&self, player: PlayerId) -> Option<WidgetId> {
        let (screen, tree) = (self.steered_by(player)?, &self.tree);
        let scrolls = |node: &Node| node.style.scroll != Scroll::None && node.max_scroll != Vec2::ZERO;
        let first_in =
            |scope| tree.subtree_where(scope, Node::is_visible).find(|&id| scrolls(&tree.nodes[id]));
        match tree.overlays.iter().rfind(|it| it.is_modal && it.player == player) {
            Some(overlay) => first_in(overlay.content),
            None => crate::focus::text_panes(tree, screen.0)
                .find(|_| !self.focused(player).is_some_and(|id| tree.nodes.get(id).is_some_and(scrolls)))
                .or_else(|| {
                    tree.ancestry(self.key_target(screen, player)).find(|&id| scrolls(&tree.nodes[id]))
                })
                .or_else(|| first_in(screen.0)),
        }
    }

    /// Scrolls for Page Up, Page Down, Home or End, when nothing else has taken that key.
    pub(super) fn scroll_by_key(&mut self, input: Input, player: PlayerId) {
        let pages = match input {
            Input::Key(Key::PageUp) => PAGE,
            Input::Key(Key::PageDown) => -PAGE,
            Input::Key(Key::Home) => f32::INFINITY,
            Input::Key(Key::End) => f32::NEG_INFINITY,
            _ => return,
        };
        if let Some(target) = self.scroll_target(player) {
            let node = &self.tree.nodes[target];
            let view = if node.style.scroll == Scroll::Horizontal { node.size.x } else { node.size.y };
            self.dispatch(
                target,
                Event::Wheel(Vec2::new(0.0, (pages * view.max(1.0)).clamp(-1e12, 1e12))),
                player,
            );
        }
    }

    pub fn scroll_by_stick(&mut self, seconds: f32, player: PlayerId) -> Option<()> {
        let ((pad, tilt), target) = (self.stick_scroll(player)?, self.scroll_target(player)?);
        // Squared, for fine control near the middle.
        let by = -tilt * tilt.length() * NOTCHES_A_SECOND * self.settings.wheel_step.abs() * seconds;
        self.caused_by(Cause::Pad(pad), |subsystem| subsystem.dispatch(target, Event::Wheel(by), player))
            .map(drop)
    }
}
