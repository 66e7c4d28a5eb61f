//! Sending an event to a widget, and on up through its ancestors.

use crate::transform::Transform;
use smallvec::SmallVec;

use super::{Event, EventCx, EventOrigin, Gesture, InputContext, Node, Reply, Sent, Tree, Widget, WidgetId};
use crate::{geometry::sanitize, input::PlayerId, style::State, unwind};

/// Stands in a widget's node while the widget is lent the tree. It has no size, so boxing it allocates nothing.
pub(super) struct Placeholder;

impl Widget for Placeholder {}

/// A change that a widget has put off until its event has been dispatched.
pub(super) enum Deferred {
    Edit(Box<dyn FnOnce(&mut Tree) + Send>),
    CloseOverlay(WidgetId),
}

/// Where an event stopped, and what came of it.
#[derive(Default)]
pub(crate) struct Dispatched {
    /// The widget that took the event, or at which it had to stop.
    pub stopped_at: Option<WidgetId>,
    /// Whether that widget took it.
    pub is_taken: bool,
    /// Whether a widget gave a cue of its own, or asked for none.
    pub is_silenced: bool,
}

/// What widgets leave behind while one event passes through them.
#[derive(Default)]
pub(super) struct Effects {
    pub deferred: Vec<Deferred>,
    pub is_silenced: bool,
}

/// An event that has come to one widget on its way.
#[derive(Clone, Copy)]
struct Delivery<'a> {
    host: WidgetId,
    target: WidgetId,
    event: Event<'a>,
    player: PlayerId,
}

/// Everything that an event needs on its way through the tree.
pub(crate) struct Dispatcher<'a> {
    pub tree: &'a mut Tree,
    pub input: &'a mut InputContext,
    pub origin: EventOrigin,
    /// Collects what widgets send, for the caller to deliver.
    pub outbox: &'a mut Vec<Sent>,
}

impl Dispatcher<'_> {
    /// Sends an event to a widget, and on up until a widget takes it or is one that `stops` it.
    ///
    /// A pointer's position is given in device pixels, and each widget hears it in its own units.
    pub fn bubble(
        &mut self,
        target: WidgetId,
        event: Event,
        player: PlayerId,
        stops: impl Fn(&Node) -> bool,
    ) -> Dispatched {
        let is_long_touch = matches!(event, Event::LongPress(pointer) if pointer.is_touch);
        if is_long_touch || Gesture::of(&event) == Some(Gesture::RightClick) {
            let asked = self.bubble_one(target, Event::ContextRequested, player, |_| false);
            if asked.is_taken {
                return asked;
            }
        }
        self.bubble_one(target, event, player, stops)
    }

    fn bubble_one(
        &mut self,
        target: WidgetId,
        event: Event,
        player: PlayerId,
        stops: impl Fn(&Node) -> bool,
    ) -> Dispatched {
        let mut effects = Effects::default();
        let mut dispatched = Dispatched::default();
        let mut next = self.tree.nodes.contains_key(target).then_some(target);
        let mut transforms = SmallVec::new();
        while let Some(id) = next {
            let mut local = event;
            if let Some(pointer) = local.pointer_mut() {
                let to_local = self.next_transform(id, &mut transforms).inverse();
                pointer.moved =
                    to_local.around(pointer.position).transform_vector2(pointer.moved).map(sanitize);
                pointer.position = to_local.point(pointer.position).map(sanitize);
            }
            if self.hears(id, target, event, player) {
                let delivery = Delivery { host: id, target, event: local, player };
                dispatched.is_taken = self.tell_floaters(delivery, &mut effects)
                    || self.deliver(id, delivery, &mut effects) == Reply::Take;
                if dispatched.is_taken || stops(&self.tree.nodes[id]) {
                    dispatched.stopped_at = Some(id);
                    break;
                }
            }
            // The menu that an item closes may be a submenu. Nothing else in a popover concerns the widgets behind it.
            let ends_here = event != Event::ChildClicked
                && self.tree.nodes[id].parent.is_none()
                && self.input.overlays.has_focus_in(id);
            next = if event.bubbles() && !ends_here { self.tree.event_path(id).nth(1) } else { None };
        }
        for change in effects.deferred {
            match change {
                Deferred::Edit(edit) => edit(self.tree),
                Deferred::CloseOverlay(content) => self.input.overlays.close(self.tree, content),
            }
        }
        Dispatched { is_silenced: effects.is_silenced, ..dispatched }
    }

    /// The transform from a widget's space to device pixels. Those of its ancestors are worked out with it, and wait in `stack`.
    fn next_transform(&self, id: WidgetId, stack: &mut SmallVec<[Transform; 12]>) -> Transform {
        if stack.is_empty() {
            let nodes = &self.tree.nodes;
            let ancestry: SmallVec<[&Node; 12]> =
                std::iter::successors(Some(&nodes[id]), |node| Some(&nodes[node.parent?])).collect();
            let mut content = Transform::from(self.tree.roots[nodes[id].root].transform());
            for node in ancestry.iter().rev() {
                content = content * self.tree.transform_to_parent(node);
                stack.push(content);
                content = content * Transform::translation(-node.scroll_shift());
            }
        }
        stack.pop().expect("a widget is in its own ancestry")
    }

    fn hears(&self, id: WidgetId, target: WidgetId, event: Event, player: PlayerId) -> bool {
        match event {
            Event::ChildClicked if id == target => false,
            // What is being dragged passes over a slider without moving it.
            Event::Action(action)
                if id == target && action.repeats() && self.input.drags.contains_key(&player) =>
            {
                false
            }
            // A disabled widget hears only what ends something, what is not input, and for its tooltip a hover or focus.
            Event::FocusGained | Event::FocusLost | Event::HoverStarted | Event::HoverEnded => true,
            _ => event.is_notice() || !self.tree.nodes[id].state.contains(State::DISABLED),
        }
    }

    /// Gives an event to a widget's floating children, unless it has come from inside them. Says whether one took it.
    fn tell_floaters(&mut self, delivery: Delivery, effects: &mut Effects) -> bool {
        if self.tree.nodes[delivery.host].floaters.is_empty() || delivery.event.is_notice() {
            return false;
        }
        let tree = &*self.tree;
        let listens = |&floater: &WidgetId| {
            !tree.nodes[floater].state.contains(State::DISABLED)
                && tree.event_path(delivery.target).all(|id| id != floater)
        };
        let floaters: SmallVec<[_; 2]> = tree.floaters_of(delivery.host).filter(listens).collect();
        floaters.into_iter().any(|floater| self.deliver(floater, delivery, effects) == Reply::Take)
    }

    /// Gives an event to one widget's behaviours, and then to the widget.
    fn deliver(&mut self, id: WidgetId, delivery: Delivery, effects: &mut Effects) -> Reply {
        let Delivery { host, target, event, player } = delivery;
        let node = &mut self.tree.nodes[id];
        let mut widget = std::mem::replace(&mut node.widget, Box::new(Placeholder));
        let mut behaviors = std::mem::take(&mut node.behaviors);
        let mirrors = node.style.is_mirrored() && widget.mirrors() && host == id;
        let width = node.size.x;
        let mut cx = EventCx {
            tree: self.tree,
            input: self.input,
            outbox: self.outbox,
            effects,
            origin: self.origin,
            id,
            host,
            target,
            player,
            is_mirrored: false,
        };
        let reply = unwind::catch(|| {
            if host == id
                && behaviors.iter_mut().any(|behavior| behavior.event(&mut cx, &event) == Reply::Take)
            {
                return Reply::Take;
            }
            cx.is_mirrored = mirrors;
            widget.event(&mut cx, &if mirrors { event.mirrored(width) } else { event })
        });
        let node = &mut self.tree.nodes[id];
        node.widget = widget;
        node.behaviors = behaviors;
        self.tree.check_own_state(id);
        reply.resume()
    }
}
