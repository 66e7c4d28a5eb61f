//! What a player has picked up.

use std::any::Any;

use glam::Vec2;

use super::{
    Element, EventCx, IntoElement, Overlay, WidgetId,
    likeness::{Likeness, Names},
};
use crate::{
    input::Action,
    opaque::opaque_debug,
    style::{Look, State},
};

/// What is being dragged.
type DragPayload = Box<dyn Any + Send>;

/// Something to be dragged, for [`EventCx::start_drag`]. Each ends in exactly one drop or cancel.
#[must_use]
pub struct Drag {
    payload: DragPayload,
    ghost: Option<Element>,
    on_cancel: Option<super::Payload>,
}

opaque_debug!(Drag);

impl Drag {
    /// A drag of any value.
    pub fn new(payload: impl Any + Send) -> Self {
        Self { payload: Box::new(payload), ghost: None, on_cancel: None }
    }

    /// What shows under the pointer. By default it is a picture of the widget.
    pub fn ghost(self, ghost: impl IntoElement) -> Self {
        Self { ghost: Some(ghost.into_element().erase()), ..self }
    }

    /// The message that is sent if nothing takes it, even when its widget or screen is gone by then.
    pub fn on_cancel(self, message: impl Any + Send) -> Self {
        Self { on_cancel: Some(super::Payload::new(message)), ..self }
    }
}

/// A drag that a player has begun.
pub(crate) struct ActiveDrag {
    /// What is dragged, until a widget has taken it.
    pub payload: Option<DragPayload>,
    pub on_cancel: Option<super::Payload>,
    pub source: WidgetId,
    /// The frame of the source's screen.
    pub screen: WidgetId,
    pub ghost: WidgetId,
    pub carrier: Carrier,
    /// The widget that would take it now.
    pub target: Option<WidgetId>,
    /// The widget under it that takes drops, but not this one.
    pub refuser: Option<WidgetId>,
    /// The device pixel of the pointer that carries it.
    pub pointer: Option<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Carrier {
    /// It goes where focus goes. The action that picked it up puts it down too.
    Focus(Option<Action>),
    /// It hangs from a pointer by this point, from (0, 0) at the ghost's top left to (1, 1).
    Pointer(Vec2),
}

/// Dragging and dropping. `Draggable` and `drop_target` do this for any widget.
impl EventCx<'_> {
    /// Picks something up, unless the player already holds something. Called for a `DragStarted` that the widget takes,
    /// it follows that pointer. Otherwise it follows focus, until Confirm drops it or Cancel puts it back.
    pub fn start_drag(&mut self, drag: Drag) -> bool {
        let (source, player, tree) = (self.id, self.player, &mut *self.tree);
        let Some(screen) = tree.frame_of(source) else { return false };
        if self.input.drags.contains_key(&player) {
            return false;
        }
        let Drag { payload, ghost, on_cancel } = drag;
        // A row of a list has no box of its own, and its words would be lost among those that it passes over.
        let is_bare = ghost.is_none() && tree.nodes[source].look == Some(Look::LIST_ROW);
        let backing = tree.resources.theme.unless_replaced(&tree.nodes[source].style).palette().control;
        let ghost = ghost.unwrap_or_else(|| tree.likeness(source, Names::Dropped).erase());
        let holder = Element::new(Likeness::default());
        let ghost = if is_bare { holder.background(backing).scale(1.0) } else { holder }
            .look(Look::DRAG_GHOST)
            .theme(tree.nodes[source].style.theme.clone())
            .child(ghost);
        let ghost = Overlay::free(ghost.erase(), tree.screen_rect(source).min, tree.resting_scale(source));
        let ghost = self.input.overlays.show(tree, screen, player, ghost);
        let carrier = Carrier::Focus(self.origin.action);
        self.input.drags.insert(
            player,
            ActiveDrag {
                payload: Some(payload),
                on_cancel,
                source,
                screen,
                ghost,
                carrier,
                target: None,
                refuser: None,
                pointer: None,
            },
        );
        tree.set_state(source, State::DRAGGED, true);
        true
    }

    /// Whether the player is dragging anything.
    pub fn is_dragging(&self) -> bool {
        self.input.drags.contains_key(&self.player)
    }

    /// What the player holds, if it is a `T`.
    pub fn dragged<T: Any>(&self) -> Option<&T> {
        self.input.drags.get(&self.player)?.payload.as_ref()?.downcast_ref()
    }

    /// Where in this widget a pointer holds what is being dragged, for `DragOver` and `Drop`. With keys or a pad it is
    /// `None`.
    pub fn drag_position(&self) -> Option<Vec2> {
        let pixel = self.input.drags.get(&self.player)?.pointer?;
        let position = self.tree.transform_to_device(self.id).inverse().point(pixel);
        Some(if self.is_mirrored { position.with_x(self.size().x - position.x) } else { position })
    }

    /// Says in answer to `DragOver` that the widget takes drops, but not this one. Unless a widget around it would, that puts it
    /// in `State::DROP_REFUSED`.
    pub fn refuse_drop(&mut self) {
        if let Some(drag) = self.input.drags.get_mut(&self.player) {
            drag.refuser.get_or_insert(self.id);
        }
    }

    /// Takes what the player is dragging, in answer to `Drop`.
    pub fn take_dragged<T: Any>(&mut self) -> Option<T> {
        let payload = self.input.drags.get_mut(&self.player)?.payload.take_if(|it| it.is::<T>())?;
        payload.downcast().ok().map(|payload| *payload)
    }
}
