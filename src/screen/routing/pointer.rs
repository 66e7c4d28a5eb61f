//! What the mouse's pointer or a finger hovers, selects, presses and drags.

use glam::Vec2;

use super::{CursorMode, presses::Owner};
use crate::{
    compose::hit_test,
    focus,
    input::{Cause, CueKind, Finger, MouseButton, PlayerId},
    screen::{Subsystem, life::OpenScreen},
    style::{CursorShape, State},
    tree::{Event, Interaction, Node, Pointer, Reply, WidgetId},
};

/// The mouse's index among the pointers.
pub(super) const MOUSE: usize = 0;

pub(crate) struct Pointers {
    /// The mouse, and then each finger that is down.
    pub(super) all: Vec<PointerState>,
    /// How far the mouse has come lately, in device pixels. It fades, so that drift never adds up.
    pub(super) mouse_travel: Vec2,
    /// Whether the mouse has been used since the last key, button or finger. Only then does what comes under it light up.
    pub(super) is_mouse_in_use: bool,
    disabled_under_mouse: Option<WidgetId>,
}

impl Default for Pointers {
    fn default() -> Self {
        Self {
            all: vec![PointerState::new(None, PlayerId::ONE)],
            mouse_travel: Vec2::ZERO,
            is_mouse_in_use: false,
            disabled_under_mouse: None,
        }
    }
}

impl Pointers {
    /// Whether the mouse came onto a widget that was disabled already, and has pressed nothing. That shows its tooltip.
    pub(super) fn rests_on_disabled(&self, widget: WidgetId) -> bool {
        self.disabled_under_mouse == Some(widget) && self.all[MOUSE].grip.is_none()
    }

    /// Whether one of a player's pointers is down on a widget.
    pub fn grips_for(&self, player: PlayerId) -> bool {
        self.all.iter().any(|pointer| pointer.player == player && pointer.grip.is_some())
    }
}

pub(super) struct PointerState {
    pub finger: Option<Finger>,
    pub player: PlayerId,
    /// In device pixels.
    pub position: Option<Vec2>,
    /// A finger's owner. Those of the mouse's buttons are among the presses.
    pub owner: Owner,
    pub grip: Option<Grip>,
    /// What a finger came down on.
    pub touched: Option<WidgetId>,
    hovered: Option<WidgetId>,
}

impl PointerState {
    pub fn new(finger: Option<Finger>, player: PlayerId) -> Self {
        Self { finger, player, position: None, owner: Owner::Ui, grip: None, touched: None, hovered: None }
    }

    pub fn event(&self, moved: Vec2, button: Option<MouseButton>) -> Pointer {
        Pointer {
            position: self.position.unwrap_or_default(),
            moved,
            button,
            is_touch: self.finger.is_some(),
        }
    }
}

/// A press that came down on a widget.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    button: MouseButton,
    /// The widget that holds it, or the one that was hit while none does.
    widget: WidgetId,
    purpose: Purpose,
    /// Where it came down, while it may still become a drag.
    origin: Option<Vec2>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Nothing took it.
    None,
    /// It clicks its widget, if that is a control and it ends there.
    Press,
    Drag,
    /// It carries what its player has picked up.
    Carry,
}

impl Subsystem {
    /// Tells the widget that holds a pointer about a move.
    pub(super) fn move_grip(&mut self, pointer: usize, moved: Vec2) {
        if self.try_to_drag(pointer).is_some() {
            return;
        }
        let state = &self.pointers.all[pointer];
        let Some(Grip { button, widget, purpose, .. }) =
            state.grip.filter(|grip| grip.purpose != Purpose::None)
        else {
            return;
        };
        let (event, player) = (state.event(moved, Some(button)), state.player);
        if purpose == Purpose::Carry {
            self.tree.dirty.roots = true;
            return;
        }
        if purpose == Purpose::Press {
            let is_over = self.is_over(pointer, widget);
            self.tree.set_state(widget, State::PRESSED, is_over && button == MouseButton::Left);
            self.hover(pointer, is_over.then_some(widget));
        }
        if moved != Vec2::ZERO {
            self.dispatch(widget, Event::PointerMoved(event), player);
        }
    }

    /// `Some` if a widget took the press as a drag, and so has heard of all its movement.
    fn try_to_drag(&mut self, pointer: usize) -> Option<()> {
        let state = &mut self.pointers.all[pointer];
        let grip = state.grip?;
        let (moved, root_id) = (state.position? - grip.origin?, self.tree.nodes.get(grip.widget)?.root);
        if moved.length() <= self.settings.drag_threshold * self.tree.roots[root_id].scale {
            return None;
        }
        state.grip = Some(Grip { origin: None, ..grip });
        let (event, player) = (Event::DragStarted(state.event(moved, Some(grip.button))), state.player);
        let was_carrying = self.tree.drags.contains_key(&player);
        let taker = self.dispatch(grip.widget, event, player)?;
        let carries = !was_carrying && self.hang_from_pointer(grip.origin?, player).is_some();
        let purpose = if carries { Purpose::Carry } else { Purpose::Drag };
        *self.pointers.all[pointer].grip.as_mut()? = Grip { widget: taker, purpose, origin: None, ..grip };
        self.hover(pointer, None);
        self.tree.set_state(grip.widget, State::PRESSED, false);
        if (carries || taker != grip.widget) && grip.purpose == Purpose::Press {
            self.dispatch(grip.widget, Event::PointerCancelled, player);
        }
        Some(())
    }

    /// Presses the widget that was hit. Says whether the press is spent, and cannot also be an action.
    pub(super) fn press_widget(&mut self, pointer: usize, hit: WidgetId, button: MouseButton) -> bool {
        let (state, Some(screen)) = (&self.pointers.all[pointer], self.screen_of(hit)) else { return true };
        let (event, player, is_left) =
            (state.event(Vec2::ZERO, Some(button)), state.player, button == MouseButton::Left);
        // A press puts back what the keys or the pad have picked up.
        if self.tree.drags.contains_key(&player) && self.carrying_pointer(player).is_none() {
            self.cancel_drag(player);
            return true;
        }
        if self.typed_in(player).is_some_and(|typed_in| self.control_at(hit) != Some(typed_in)) {
            self.end_typing(player);
            self.point_at(pointer, Some(hit).filter(|&hit| self.tree.nodes.contains_key(hit)));
        }
        if let Some(widget) = self.dispatch(hit, Event::PointerDownWithin(event), player) {
            self.pointers.all[pointer].grip =
                Some(Grip { button, widget, purpose: Purpose::Drag, origin: None });
            return true;
        }
        // A disabled control swallows the press, rather than hand it to a control around it.
        if let Some(disabled) = self.control_at(hit).filter(|&control| !self.tree.is_usable(control)) {
            self.cue(CueKind::Blocked, player, Some(disabled));
            return true;
        }
        let holder =
            self.tree.bubble(hit, Event::PointerDown(event), player, |node| node.is_control() && is_left);
        let labelled = || self.control_at(hit).filter(|_| is_left).map(|control| (control, Reply::Pass));
        let (holder, origin) = (holder.or_else(labelled), Some(event.position));
        self.pointers.all[pointer].grip = match holder {
            Some((widget, reply)) => {
                self.tree.set_state(widget, State::PRESSED, is_left);
                Some(Grip {
                    button,
                    widget,
                    purpose: Purpose::Press,
                    origin: origin.filter(|_| reply == Reply::Pass),
                })
            }
            None => is_left.then_some(Grip { button, widget: hit, purpose: Purpose::None, origin }),
        };
        self.deliver_messages(screen);
        holder.is_some() || is_left
    }

    /// The pointer that carries what a player has picked up, and where it is.
    pub(super) fn carrying_pointer(&self, player: PlayerId) -> Option<(usize, Vec2)> {
        let carries = |it: &PointerState| {
            it.player == player && it.grip.is_some_and(|grip| grip.purpose == Purpose::Carry)
        };
        let pointer = self.pointers.all.iter().position(carries)?;
        Some((pointer, self.pointers.all[pointer].position?))
    }

    pub(super) fn release_grip(&mut self, pointer: usize, button: MouseButton) {
        let PointerState { player, grip, .. } = self.pointers.all[pointer];
        if grip.is_some_and(|grip| (grip.purpose, grip.button) == (Purpose::Carry, button)) {
            self.drop_carried(player);
        }
        let state = &mut self.pointers.all[pointer];
        let Some(Grip { widget, purpose, .. }) = state.grip.take_if(|grip| grip.button == button) else {
            return;
        };
        let (event, player) = (state.event(Vec2::ZERO, Some(button)), state.player);
        self.publisher.stale = true;
        if matches!(purpose, Purpose::None | Purpose::Carry) {
            return;
        }
        let clicks =
            purpose == Purpose::Press && button == MouseButton::Left && self.is_over(pointer, widget);
        self.tree.set_state(widget, State::PRESSED, false);
        self.dispatch(widget, Event::PointerUp(event), player);
        if clicks && self.tree.nodes.get(widget).is_some_and(|node| node.is_control()) {
            self.click(widget, player);
        }
    }

    /// Ends a pointer's press, with no click, and its hover, if their widgets are `chosen`.
    pub(super) fn release_pointer(
        &mut self,
        pointer: usize,
        chosen: &impl Fn(&Self, WidgetId, PlayerId) -> bool,
    ) {
        let PointerState { player, hovered, grip, .. } = self.pointers.all[pointer];
        if hovered.is_some_and(|hovered| chosen(self, hovered, player)) {
            self.hover(pointer, None);
        }
        if let Some(Grip { widget, purpose, .. }) = grip.filter(|grip| chosen(self, grip.widget, player)) {
            self.pointers.all[pointer].grip = None;
            self.publisher.stale = true;
            // A widget that is gone cannot let go of an action that it holds.
            if !self.tree.nodes.contains_key(widget) {
                self.drop_holds(player, |hold| hold.press.is_none());
            }
            if purpose != Purpose::None {
                self.tree.set_state(widget, State::PRESSED, false);
                self.dispatch(widget, Event::PointerCancelled, player);
            }
        }
    }

    /// A finger hovers nothing.
    pub(super) fn hover(&mut self, pointer: usize, widget: Option<WidgetId>) {
        if pointer != MOUSE {
            return;
        }
        self.pointers.disabled_under_mouse = widget.filter(|&id| !self.tree.is_usable(id));
        let old = std::mem::replace(&mut self.pointers.all[pointer].hovered, widget);
        let player = self.pointers.all[pointer].player;
        let changes = [(old, Event::HoverEnded), (widget, Event::HoverStarted)];
        for (id, event) in
            changes.into_iter().filter_map(|(id, event)| Some((id.filter(|_| old != widget)?, event)))
        {
            self.tree.set_state(id, State::HOVERED, event == Event::HoverStarted);
            self.dispatch(id, event, player);
        }
    }

    /// Moves the hover to what has come under a mouse that is still. The selection stays where it is.
    pub fn follow_hover(&mut self) {
        let PointerState { grip, hovered, position, .. } = self.pointers.all[MOUSE];
        let is_idle = hovered.is_none() && !self.pointers.is_mouse_in_use;
        if is_idle || position.is_none() || grip.is_some() || self.presses.game_holds_mouse() {
            return;
        }
        let under = self.hit(MOUSE).map(|hit| self.control_at(hit).unwrap_or(hit));
        if under != hovered {
            let under = under.filter(|_| self.pointers.is_mouse_in_use);
            self.caused_by(Cause::Mouse, |subsystem| subsystem.hover(MOUSE, under));
        }
    }

    pub fn cursor_shape(&self) -> CursorShape {
        let PointerState { grip, hovered, .. } = self.pointers.all[MOUSE];
        match grip {
            Some(Grip { purpose: Purpose::Carry, .. }) => CursorShape::Grabbing,
            _ => (grip.map(|grip| grip.widget).or(hovered))
                .and_then(|id| self.tree.nodes.get(id))
                .map_or(CursorShape::Arrow, |node| node.style.mouse_cursor),
        }
    }

    pub(super) fn drop_hover(&mut self, player: PlayerId) {
        if self.pointers.all[MOUSE].player == player {
            self.pointers.is_mouse_in_use = false;
            self.hover(MOUSE, None);
        }
    }

    /// Hovers what a pointer is over, and lets the active screen select it.
    pub(super) fn point_at(&mut self, pointer: usize, hit: Option<WidgetId>) {
        let control = hit.and_then(|hit| self.control_at(hit));
        self.hover(pointer, control.or(hit));
        // A nudged mouse must not end typing.
        if let Some((screen, position)) = self.on_selecting_screen(pointer)
            && self.typed_in(self.pointers.all[pointer].player).is_none()
            && (!screen.config.is_in_world || hit.is_none_or(|hit| hit == screen.id.0))
        {
            let player = self.pointers.all[pointer].player;
            self.select(screen.id, player, |mode, cx| mode.observe_pointer(cx, position, control));
        }
    }

    /// Offers the selection mode a press that hit no widget, and says whether it took it.
    pub(super) fn click_selection(&mut self, pointer: usize, hit: Option<WidgetId>) -> bool {
        let player = self.pointers.all[pointer].player;
        let reply = match self.on_selecting_screen(pointer) {
            Some((screen, position)) if hit.is_none_or(|hit| hit == screen.id.0) => {
                self.select(screen.id, player, |mode, cx| mode.click(cx, position))
            }
            _ => None,
        };
        if reply == Some(Reply::Take) {
            self.cue(CueKind::Confirmed, player, None);
        }
        reply == Some(Reply::Take)
    }

    /// The screen on which a pointer selects, and where it is in that screen's units.
    fn on_selecting_screen(&self, pointer: usize) -> Option<(&OpenScreen, Vec2)> {
        let PointerState { player, position, .. } = self.pointers.all[pointer];
        let screen = self.active(player).filter(|screen| self.can_point(pointer) && !screen.is_logical())?;
        let position =
            position.filter(|&at| !screen.config.is_in_world || self.viewport(player).contains(at))?;
        Some((screen, self.tree.roots[screen.root].transform().inverse().transform_point2(position)))
    }

    pub(super) fn control_at(&self, hit: WidgetId) -> Option<WidgetId> {
        self.tree.ancestry(hit).find_map(|id| match &self.tree.nodes[id] {
            node if node.interaction == Interaction::Label => {
                // A label cannot say which of several controls is meant.
                let mut controls = focus::controls(&self.tree, id);
                controls.next().filter(|_| controls.next().is_none())
            }
            node => node.is_control().then_some(id),
        })
    }

    fn is_over(&self, pointer: usize, widget: WidgetId) -> bool {
        self.hit(pointer)
            .is_some_and(|hit| self.tree.is_within(hit, widget) || self.control_at(hit) == Some(widget))
    }

    fn can_point(&self, pointer: usize) -> bool {
        let player = self.pointers.all[pointer].player;
        let is_captured = pointer == MOUSE && self.cursor_mode() == CursorMode::Captured;
        !(is_captured || self.is_suspended(player) || self.is_between_screens(player))
    }

    /// The widget under a pointer, among the screens that take its player's input.
    pub(super) fn hit(&self, pointer: usize) -> Option<WidgetId> {
        let PointerState { player, position, .. } = self.pointers.all[pointer];
        let position = position.filter(|_| self.can_point(pointer))?;
        let hit_on = |screen: &OpenScreen, root_id| {
            let hit = hit_test(&self.tree, &self.composer.display, root_id, position, Node::stops_pointer)?;
            // Under Logical, a control that would take focus is only a part of the picture.
            let is_inert = screen.is_logical()
                && self.control_at(hit).is_some_and(|it| self.tree.nodes[it].is_focusable());
            Some(if is_inert { screen.id.0 } else { hit })
        };
        self.tree.roots.drawing_order.iter().rev().find_map(|&root_id| {
            let screen = self.screen_around(self.tree.roots[root_id].frame)?;
            (self.takes_input(screen, player) && !screen.is_in_transition())
                .then(|| hit_on(screen, root_id))?
        })
    }
}
