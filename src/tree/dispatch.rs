//! Lending widgets the tree: to hear events, and to arrange their children.

use super::{Edit, Event, EventCx, Node, Reply, Signal, Tree, Widget, WidgetId};
use crate::{
    geometry::tame,
    input::PlayerId,
    style::{Changes, State},
    unwind,
};

/// Stands in for a widget while it has the tree. It has no size, so boxing it allocates nothing.
struct Lent;

impl Widget for Lent {}

impl Tree {
    /// Puts the message that the game connected to a signal, if any, in the outbox.
    pub(crate) fn emit<T>(&mut self, signal: &Signal<T>, value: T, player: PlayerId, source: WidgetId) {
        let payloads = [signal.routed_event(&value), signal.make(value)].into_iter().flatten();
        self.outbox.extend(payloads.map(|payload| payload.sent_by(player, Some(source))));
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
            // A disabled widget hears only what ends something, what is not input, and for its tooltip a hover.
            let hears = match event {
                Event::ChildClicked if id == target => false,
                // What is being carried passes over a slider without moving it.
                Event::Action(it) if id == target && it.repeats() && self.drags.contains_key(&player) => {
                    false
                }
                Event::FocusLost | Event::HoverStarted | Event::HoverEnded => true,
                _ => event.is_notice() || !self.nodes[id].state.contains(State::DISABLED),
            };
            if hears {
                let reply = self.deliver(id, target, event, player);
                end = (reply == Reply::Take || stops(&self.nodes[id])).then_some((id, reply));
            }
            let node = &self.nodes[id];
            next = node
                .parent
                .or(self.roots[node.root].owner)
                .filter(|&it| event.bubbles() && self.nodes.contains_key(it));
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
        let node = &mut self.nodes[id];
        let (mut widget, mut behaviors) =
            (std::mem::replace(&mut node.widget, Box::new(Lent)), std::mem::take(&mut node.behaviors));
        let (mirrors, width) = (node.style.is_mirrored() && widget.mirrors(), node.size.x);
        let mut cx = EventCx { tree: self, id, target, player, is_mirrored: false };
        let reply = unwind::catch(|| {
            if behaviors.iter_mut().any(|behavior| behavior.event(&mut cx, &event) == Reply::Take) {
                return Reply::Take;
            }
            cx.is_mirrored = mirrors;
            widget.event(&mut cx, &if mirrors { event.mirrored(width) } else { event })
        });
        let node = &mut self.nodes[id];
        (node.widget, node.behaviors) = (widget, behaviors);
        self.check_own_state(id);
        reply.resume()
    }

    /// The arrange pass. What that queues in turn waits for the layout that follows.
    pub(crate) fn arrange(&mut self) {
        let due = self.dirty.arrange.len();
        if due == 0 {
            return;
        }
        let timer = self.stats.profile.start(super::Pass::Arrange, &self.dirty.arrange);
        for index in 0..due {
            let Some(&id) = self.dirty.arrange.get(index) else { break };
            let Some(node) = self.nodes.get_mut(id) else { continue };
            node.dirty -= Changes::ARRANGE;
            let mut widget = std::mem::replace(&mut node.widget, Box::new(Lent));
            let outcome = unwind::catch(|| Edit::new(self, id).map(|mut this| widget.arrange(&mut this)));
            if let Some(node) = self.nodes.get_mut(id) {
                node.widget = widget;
            }
            outcome.resume();
        }
        self.dirty.arrange.drain(..due.min(self.dirty.arrange.len()));
        self.stats.profile.stop(timer);
    }
}
