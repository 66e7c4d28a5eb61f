//! Sticks as they tilt, for widgets that point, and the scrolling that the right stick and the page keys do.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{RoutingCx, RoutingView};
use crate::{
    focus,
    input::{Action, Cause, Input, Key, PadId, PlayerId, Stick},
    style::Scroll,
    tree::{Event, EventOrigin, Node, Tree, WidgetId},
};

/// How many of the wheel's notches a second the right stick is worth at full tilt.
const NOTCHES_A_SECOND: f32 = 20.0;

/// How much of its view a scroller moves for Page Up and Page Down. The rest overlaps, so that the reader finds their line.
const PAGE: f32 = 0.875;

/// A widget that last heard of a stick while that was tilted.
pub(super) struct StickListener {
    pub widget: WidgetId,
    pub player: PlayerId,
    pub pad: PadId,
    stick: Stick,
}

/// A right stick that is scrolling.
pub(super) struct StickScroll {
    pad: PadId,
    tilt: Vec2,
}

#[derive(Default)]
pub(super) struct Sticks {
    listeners: Vec<StickListener>,
    /// The pad whose right stick each player last moved, unless a widget took that.
    scrolling_pads: BTreeMap<PlayerId, PadId>,
}

/// How far a stick is pushed. It grows from 0 at the edge of the dead zone.
pub(super) fn tilt(view: RoutingView, pad: PadId, stick: Stick) -> Vec2 {
    let raw = view.players.pad(pad).map_or(Vec2::ZERO, |pad| pad.axes.tilt(stick));
    let dead = view.settings.stick.off;
    raw.normalize_or_zero() * ((raw.length() - dead) / (1.0 - dead).max(1e-3)).clamp(0.0, 1.0)
}

impl Sticks {
    /// Tells a player's focused widget how a stick is tilted now.
    pub fn moved(&mut self, cx: &mut RoutingCx, pad: PadId, stick: Stick, player: PlayerId) {
        let Some(screen) = cx.screens.active(player) else { return };
        let tilt = tilt(cx.view(), pad, stick);
        let taker = cx.dispatch(cx.view().key_target(screen, player), Event::Stick(stick, tilt), player);
        if stick == Stick::Right {
            match taker {
                Some(_) => self.scrolling_pads.remove(&player),
                None => self.scrolling_pads.insert(player, pad),
            };
        }
        let is_of_this_stick =
            |listener: &StickListener| listener.player == player && listener.stick == stick;
        self.listeners.retain(|listener| !(is_of_this_stick(listener) && Some(listener.widget) == taker));
        self.center(cx, |_, listener| is_of_this_stick(listener));
        if let Some(widget) = taker
            && tilt != Vec2::ZERO
        {
            self.listeners.push(StickListener { widget, player, pad, stick });
        }
    }

    /// Tells widgets that will hear no more of a stick that it is back in the middle.
    pub fn center(&mut self, cx: &mut RoutingCx, is_chosen: impl Fn(RoutingView, &StickListener) -> bool) {
        while let Some(index) = self.listeners.iter().position(|listener| is_chosen(cx.view(), listener)) {
            let StickListener { widget, player, stick, .. } = self.listeners.remove(index);
            cx.dispatch(widget, Event::Stick(stick, Vec2::ZERO), player);
        }
    }

    /// The right stick that a player is scrolling with. During gameplay it is the game's.
    pub fn scrolling(&self, view: RoutingView, player: PlayerId) -> Option<StickScroll> {
        let pad = *self.scrolling_pads.get(&player)?;
        let tilt = tilt(view, pad, Stick::Right);
        let scrolls = tilt != Vec2::ZERO
            && view.players.pad_player(pad) == Some(player)
            && !view.gameplay_allowed(player);
        scrolls.then_some(StickScroll { pad, tilt })
    }

    /// Scrolls as far as a player's right stick does in this time.
    pub fn scroll(&self, cx: &mut RoutingCx, under_cursor: Option<WidgetId>, seconds: f32, player: PlayerId) {
        let Some(StickScroll { pad, tilt }) = self.scrolling(cx.view(), player) else { return };
        let tree = &*cx.tree;
        let pointed_at = under_cursor
            .and_then(|hit| tree.ancestry(hit).find(|&id| focus::has_more_to_read(&tree.nodes[id])));
        let Some(target) = pointed_at.or_else(|| scroll_target(cx.view(), player)) else { return };
        // Squared, for fine control near the middle.
        let by = -tilt * tilt.length() * NOTCHES_A_SECOND * cx.settings.wheel_step.abs() * seconds;
        cx.with_origin(EventOrigin::continuous(Cause::Pad(pad)), |cx| {
            cx.dispatch(target, Event::Wheel(by), player)
        });
    }
}

/// What the right stick and the page keys scroll: an open overlay, or else a pane of text, which focus cannot scroll, or
/// else what lies around focus, or else the first thing on the screen that can.
pub(super) fn scroll_target(view: RoutingView, player: PlayerId) -> Option<WidgetId> {
    if view.gameplay_allowed(player) {
        return None;
    }
    let screen = view.screens.active(player)?;
    let tree = view.tree;
    let scrolls = |id: &WidgetId| focus::has_more_to_read(&tree.nodes[*id]);
    let first_in = |scope| tree.subtree_where(scope, Node::is_visible).find(scrolls);
    if let Some(overlay) = view.input.overlays.modal(player) {
        return first_in(overlay.content);
    }
    if !view.focused(player).is_some_and(|focused| scrolls(&focused))
        && let Some(pane) = focus::text_panes(tree, screen.id.0).next()
    {
        return Some(pane);
    }
    tree.ancestry(view.key_target(screen, player)).find(scrolls).or_else(|| first_in(screen.id.0))
}

/// Scrolls if the input is Page Up, Page Down, Home or End.
pub(super) fn scroll_by_key(cx: &mut RoutingCx, input: Input, player: PlayerId) {
    let pages = match input {
        Input::Key(Key::PageUp) => PAGE,
        Input::Key(Key::PageDown) => -PAGE,
        Input::Key(Key::Home) => f32::INFINITY,
        Input::Key(Key::End) => f32::NEG_INFINITY,
        _ => return,
    };
    if let Some(target) = scroll_target(cx.view(), player) {
        scroll_pages(cx, target, pages, player);
    }
}

/// Offers Page up or Page down to what there is to read, and scrolls that if it passes. Says whether there is anything.
pub(super) fn turn_page(cx: &mut RoutingCx, action: Action, player: PlayerId) -> bool {
    let Some(target) = scroll_target(cx.view(), player) else { return false };
    // It has had its chance if focus is in it.
    let has_heard = cx.view().focused(player).is_some_and(|focused| cx.tree.is_within(focused, target));
    if has_heard || cx.dispatch(target, Event::Action(action), player).is_none() {
        let focused = cx.view().focused(player).filter(|&focused| has_heard && focused != target);
        let place =
            focused.and_then(|focused| cx.tree.get(focused)).map(|focused| focused.device_rect().center());
        scroll_pages(cx, target, if action == Action::PAGE_UP { PAGE } else { -PAGE }, player);
        if let Some(control) =
            focused.zip(place).and_then(|(focused, place)| successor(cx.tree, target, focused, place))
        {
            _ = cx.tree.edit(control).map(|mut control| _ = control.focus_for(player));
        }
    }
    true
}

/// If the focused control has been scrolled out of view, the one in view that is nearest to the place where that was.
fn successor(tree: &Tree, scroller: WidgetId, focused: WidgetId, place: Vec2) -> Option<WidgetId> {
    let center = |id: WidgetId| tree.get(id).map_or(Vec2::INFINITY, |widget| widget.device_rect().center());
    let view = tree.get(scroller)?.device_rect();
    let in_view = focus::controls(tree, scroller).filter(|&id| id != scroller && view.contains(center(id)));
    let nearest =
        in_view.min_by(|&one, &other| center(one).distance(place).total_cmp(&center(other).distance(place)));
    nearest.filter(|_| !view.contains(center(focused)))
}

fn scroll_pages(cx: &mut RoutingCx, target: WidgetId, pages: f32, player: PlayerId) {
    if let Some(node) = cx.tree.nodes.get(target) {
        let page = if node.style.scroll == Scroll::Horizontal { node.size.x } else { node.size.y };
        let by = Vec2::new(0.0, (pages * page.max(1.0)).clamp(-1e12, 1e12));
        cx.dispatch(target, Event::Wheel(by), player);
    }
}
