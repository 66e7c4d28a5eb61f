//! Sending events to widgets, and what they are lent meanwhile.

use std::any::Any;

use glam::Vec2;

use super::{Event, Message, Node, Reply, Signal, Tree, Widget, WidgetId};
use crate::{
    geometry::tame,
    input::{CueKind, InputState, PlayerId},
    style::{Computed, Level, State},
};

/// Lent to [`Widget::event`].
pub struct EventCx<'a> {
    tree: &'a mut Tree,
    id: WidgetId,
    target: WidgetId,
    player: PlayerId,
}

impl EventCx<'_> {
    /// The widget that is hearing the event.
    pub fn id(&self) -> WidgetId {
        self.id
    }

    /// The widget that the event was meant for: this one, or a descendant that passed it.
    pub fn target(&self) -> WidgetId {
        self.target
    }

    /// Whose input or screen it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// A player's device, bindings and live actions. `None` if they have not joined.
    pub fn input(&self, player: PlayerId) -> Option<&InputState> {
        self.tree.inputs.get(&player)
    }

    /// Whether another screen lies over this widget's and has its player's input.
    pub fn is_overlaid(&self) -> bool {
        self.tree.roots[self.node().sheet].is_overlaid
    }

    /// The widget's style.
    pub fn style(&self) -> &Computed {
        &self.node().style
    }

    /// The widget's state.
    pub fn state(&self) -> State {
        self.node().state
    }

    /// The widget's size, padding included.
    pub fn size(&self) -> Vec2 {
        self.node().size
    }

    /// How far its content is scrolled.
    pub fn scroll_offset(&self) -> Vec2 {
        self.node().scroll
    }

    /// How far its content can be scrolled.
    pub fn max_scroll_offset(&self) -> Vec2 {
        self.node().max_scroll
    }

    /// Scrolls its content to this offset, as far as it goes.
    pub fn set_scroll_offset(&mut self, offset: Vec2) {
        self.tree.set_scroll(self.id, offset.min(self.node().max_scroll));
    }

    /// Says that the widget has changed itself, and what that costs.
    pub fn invalidate(&mut self, level: Level) {
        self.tree.invalidate(self.id, level.into());
    }

    /// Sends the game the message that it connected to a signal, if any.
    pub fn emit<T>(&mut self, signal: &Signal<T>, value: T) {
        self.tree.emit(signal, value, self.player, self.id);
    }

    /// Sends the game a message.
    pub fn send(&mut self, message: impl Any + Send) {
        self.tree.outbox.push(Message::new(message, self.player, Some(self.id)));
    }

    /// Gives the game a cue for a sound or a rumble.
    pub fn cue(&mut self, kind: CueKind) {
        self.send(kind);
    }

    /// Moves the screen's focus to this widget, by the next drawn frame.
    pub fn request_focus(&mut self) {
        self.tree.focus_requests.push((self.id, Some(self.player)));
    }

    /// Asks for an [`Event::Tick`] in the next update.
    pub fn request_tick(&mut self) {
        self.tree.ticking.push(self.id);
    }

    /// Changes the tree once the event has been dispatched. The widget may even remove itself.
    pub fn defer(&mut self, change: impl FnOnce(&mut Tree) + Send + 'static) {
        self.tree.deferred.push(Box::new(change));
    }

    fn node(&self) -> &Node {
        &self.tree.nodes[self.id]
    }
}

/// Stands in for a widget while it hears an event. It has no size, so boxing it allocates nothing.
struct Lent;

impl Widget for Lent {}

impl Tree {
    /// Puts the message that the game connected to a signal, if any, in the outbox.
    pub(crate) fn emit<T>(&mut self, signal: &Signal<T>, value: T, player: PlayerId, source: WidgetId) {
        self.outbox.extend(signal.make(value).map(|value| Message { value, player, source: Some(source) }));
    }

    /// Sends an event to a widget and, while it is passed, on up. Returns the widget that took it.
    ///
    /// A pointer's position is given in device pixels, and each widget hears it in its own units.
    pub(crate) fn dispatch(&mut self, target: WidgetId, event: Event, player: PlayerId) -> Option<WidgetId> {
        self.bubble(target, event, player, |_| false).map(|(taker, _)| taker)
    }

    /// As `dispatch`, but the event also ends at a widget that `stops`, which is returned with its reply.
    pub(crate) fn bubble(
        &mut self,
        target: WidgetId,
        event: Event,
        player: PlayerId,
        stops: impl Fn(&Node) -> bool,
    ) -> Option<(WidgetId, Reply)> {
        let (mut next, mut end) = (self.nodes.contains_key(target).then_some(target), None);
        while let Some(id) = next.filter(|_| end.is_none()) {
            // A disabled widget hears only what ends something, and what is not input.
            let hears = !self.nodes[id].state.contains(State::DISABLED)
                || matches!(
                    event,
                    Event::PointerCancelled | Event::FocusLost | Event::InputChanged | Event::Tick(_)
                );
            if hears {
                let reply = self.deliver(id, target, event, player);
                end = (reply == Reply::Take || stops(&self.nodes[id])).then_some((id, reply));
            }
            next = self.nodes[id].parent.filter(|_| event.bubbles());
        }
        self.apply_deferred();
        end
    }

    fn apply_deferred(&mut self) {
        std::mem::take(&mut self.deferred).into_iter().for_each(|change| change(self));
    }

    fn deliver(&mut self, id: WidgetId, target: WidgetId, mut event: Event, player: PlayerId) -> Reply {
        if let Some(pointer) = event.pointer_mut() {
            let to_local = self.transform_to_device(id).inverse();
            pointer.position = to_local.transform_point2(pointer.position).map(tame);
            pointer.moved = to_local.transform_vector2(pointer.moved).map(tame);
        }
        let mut widget = std::mem::replace(&mut self.nodes[id].widget, Box::new(Lent));
        let reply = widget.event(&mut EventCx { tree: self, id, target, player }, &event);
        self.nodes[id].widget = widget;
        reply
    }
}
