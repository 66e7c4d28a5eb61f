//! Dragging and dropping: what is under the thing that a player carries, and how the drag ends.

use glam::Vec2;

use crate::{
    input::{Action, CueKind, PlayerId},
    screen::{ScreenId, Subsystem},
    style::{Scroll, State},
    tree::{Carrier, Event, Place, WidgetId},
};

/// How far a ghost hangs from the focused control, in shares of that's size.
const LIFT: Vec2 = Vec2::new(0.22, -0.22);
/// A drag scrolls a list while it is this close to its edge, at up to this many UI units a second.
const EDGE: f32 = 36.0;
const EDGE_SPEED: f32 = 700.0;

impl Subsystem {
    /// Makes a drag that has just begun hang from a pointer, which took hold at this device pixel.
    pub(super) fn hang_from_pointer(&mut self, grip: Vec2, player: PlayerId) -> Option<()> {
        let carried = self.tree.drags.get(&player)?;
        let source = self.tree.get(carried.source)?;
        let (grip, rect) = (self.in_units(carried.screen, grip), source.rect());
        let within = (grip - rect.min) / rect.size().max(Vec2::ONE);
        self.tree.drags.get_mut(&player)?.carrier = Carrier::Pointer(within);
        Some(())
    }

    /// Says whether a player's drag took an action.
    pub(super) fn steer_drag(&mut self, action: Action, player: PlayerId) -> bool {
        let Some(carried) = self.tree.drags.get(&player) else { return false };
        let drops = matches!(carried.carrier, Carrier::Focus(lifted) if action == Action::CONFIRM || Some(action) == lifted);
        let is_home = self.focused(player) == Some(carried.source);
        match carried.target {
            _ if action == Action::CANCEL => self.cancel_drag(player),
            None if drops && !is_home => self.cue(CueKind::Blocked, player, None),
            _ if drops => self.drop_carried(player),
            // The controls under it must not be pressed.
            _ => return action == Action::CONFIRM,
        }
        true
    }

    /// Lets go of what a player carries: onto its target, or if there is none, back where it came from.
    pub(super) fn drop_carried(&mut self, player: PlayerId) {
        self.follow_carrier(player);
        if let Some(target) = self.tree.drags.get(&player).and_then(|carried| carried.target) {
            self.dispatch(target, Event::Drop, player);
        }
        self.cancel_drag(player);
    }

    /// Ends a drag, with its cancel message unless its payload has been taken.
    pub(super) fn cancel_drag(&mut self, player: PlayerId) {
        self.aim(None, player);
        let Some(carried) = self.tree.drags.remove(&player) else { return };
        let is_cancelled = carried.payload.is_some();
        self.tree.close_overlay(carried.ghost);
        self.tree.set_state(carried.source, State::DRAGGED, false);
        self.cue(
            if is_cancelled { CueKind::Cancelled } else { CueKind::Confirmed },
            player,
            Some(carried.source),
        );
        let message = carried.on_cancel.filter(|_| is_cancelled);
        self.tree.outbox.extend(message.map(|value| value.sent_by(player, Some(carried.source))));
        self.deliver_messages(ScreenId(carried.screen));
    }

    /// Cancels the drags whose source or screen has gone, and brings the others' ghosts and targets up to date.
    pub fn tend_drags(&mut self) {
        for player in self.tree.drags.keys().copied().collect::<Vec<_>>() {
            let goes_on = self.tree.drags.get(&player).is_some_and(|carried| {
                let is_held =
                    matches!(carried.carrier, Carrier::Focus(_)) || self.carrying_pointer(player).is_some();
                let screen = self.screen(ScreenId(carried.screen));
                is_held
                    && self.tree.nodes.contains_key(carried.source)
                    && screen.is_some_and(|it| self.takes_input(it, player))
            });
            if goes_on { _ = self.follow_carrier(player) } else { self.cancel_drag(player) }
        }
    }

    /// Scrolls what a pointer drags something to the edge of.
    pub fn scroll_under_drag(&mut self, seconds: f32, player: PlayerId) -> Option<()> {
        let (pointer, position) =
            self.carrying_pointer(player).filter(|_| self.tree.drags.contains_key(&player))?;
        // The innermost that has an edge there and can go further that way.
        let (scroller, by) = self.tree.ancestry(self.hit(pointer)?).find_map(|id| {
            let node = Some(&self.tree.nodes[id]).filter(|node| node.style.scroll != Scroll::None)?;
            let (at, rect) = (self.in_units(id, position), self.tree.screen_rect(id));
            let depth = (rect.min + EDGE - at).max(Vec2::ZERO) - (at - rect.max + EDGE).max(Vec2::ZERO);
            let by = Vec2::select(node.style.scroll.axes(), depth / EDGE * EDGE_SPEED * seconds, Vec2::ZERO);
            let to = (node.scroll - by * node.scroll_axes()).clamp(Vec2::ZERO, node.max_scroll);
            (to != node.scroll).then_some((id, by))
        })?;
        self.dispatch(scroller, Event::Wheel(by), player).map(drop)
    }

    fn follow_carrier(&mut self, player: PlayerId) -> Option<()> {
        let carried = self.tree.drags.get(&player)?;
        let (ghost, scale) = (carried.ghost, self.tree.resting_scale(self.tree.get(carried.source)?.id()));
        let size = self.tree.nodes.get(ghost)?.size * scale;
        let (over, corner) = match (carried.carrier, self.carrying_pointer(player)) {
            (Carrier::Pointer(within), Some((pointer, position))) => {
                (self.hit(pointer), Some(self.in_units(carried.screen, position) - within * size))
            }
            _ => {
                let rect = self.focused(player).map(|focused| self.tree.screen_rect(focused));
                (
                    self.focused(player),
                    rect.map(|rect| rect.center() - size * 0.5 + LIFT * rect.size().min_element()),
                )
            }
        };
        if let Some((overlay, corner)) =
            self.tree.overlays.iter_mut().find(|it| it.content == ghost).zip(corner)
        {
            overlay.place = Place::At { corner, scale };
        }
        self.tree.drags.get_mut(&player)?.pointer = self.carrying_pointer(player).map(|it| it.1);
        let target = over.and_then(|over| self.dispatch(over, Event::DragOver, player));
        self.aim(target, player)
    }

    fn aim(&mut self, target: Option<WidgetId>, player: PlayerId) -> Option<()> {
        let old = std::mem::replace(&mut self.tree.drags.get_mut(&player)?.target, target);
        for id in old.into_iter().chain(target) {
            let is_aimed_at = self.tree.drags.values().any(|carried| carried.target == Some(id));
            self.tree.set_state(id, State::DROP_TARGET, is_aimed_at);
        }
        Some(())
    }

    /// A device pixel in the UI units of a widget's screen.
    fn in_units(&self, widget: WidgetId, pixel: Vec2) -> Vec2 {
        let root = self.tree.nodes.get(widget).map(|node| &self.tree.roots[node.root]);
        root.map_or(pixel, |root| root.transform().inverse().transform_point2(pixel))
    }
}
