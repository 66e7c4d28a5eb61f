//! What the mouse's pointer or a finger is over, hovers and selects.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    CursorMode, InputRouter, Owner, RoutingCx, RoutingView,
    crosshair::CrosshairPointer,
    gestures::FirstClick,
    pointer_capture::PointerCapture,
    stick_pointer::StickPointer,
    surfaces::{self, SurfacePoint},
};
use crate::{
    compose::hit_test,
    focus,
    input::{Cause, CueKind, Finger, MouseButton, PlayerId},
    projection::SurfaceId,
    screens::OpenScreen,
    style::{CursorShape, State},
    surfaces::Aim,
    tree::{Event, EventOrigin, Interaction, Node, Pointer, Reply, Tree, WidgetId},
};

/// The mouse's index among the pointers.
pub(super) const MOUSE: usize = 0;

pub(super) struct Pointers {
    /// The mouse, and then each finger that is down, each pointer that a stick moves and each crosshair.
    pub all: Vec<PointerState>,
    /// How far the mouse has come lately, in device pixels. It fades, so that drift never adds up.
    pub mouse_travel: Vec2,
    /// Whether the mouse has been used since the last key, button or finger. Only then does what comes under it light up.
    pub is_mouse_in_use: bool,
    /// The hovered widget, if it was disabled already when the mouse came onto it.
    disabled_under_mouse: Option<WidgetId>,
    pub first_click: Option<FirstClick>,
    /// The part of a notch that the wheel has turned since its last whole one.
    pub wheel_rest: Vec2,
}

impl Default for Pointers {
    fn default() -> Self {
        Self {
            all: vec![PointerState::new(None, PlayerId::ONE)],
            mouse_travel: Vec2::ZERO,
            is_mouse_in_use: false,
            disabled_under_mouse: None,
            first_click: None,
            wheel_rest: Vec2::ZERO,
        }
    }
}

impl Pointers {
    /// The widgets that stay hovered though they may be disabled, to show their tooltips: one that the mouse has come onto
    /// and not pressed, and those under the sticks' pointers.
    pub fn disabled_under_resting_pointers(&self) -> SmallVec<[WidgetId; 2]> {
        let under_mouse = self.disabled_under_mouse.filter(|_| self.all[MOUSE].capture.is_none());
        let resting = self.all.iter().filter(|pointer| pointer.stick.is_some() && pointer.capture.is_none());
        resting.filter_map(|pointer| pointer.hovered).chain(under_mouse).collect()
    }
}

/// The mouse, one finger, a stick's pointer or a crosshair.
pub(super) struct PointerState {
    pub finger: Option<Finger>,
    pub stick: Option<StickPointer>,
    pub crosshair: Option<CrosshairPointer>,
    pub player: PlayerId,
    /// Where the pointer is, in the window's device pixels. A stick's pointer is in those of its screen.
    pub position: Option<Vec2>,
    /// Where its ray last met the surface that it is over, or on which it holds a press.
    pub on_surface: Option<SurfacePoint>,
    /// A finger's owner. Those of the mouse's buttons are among the presses.
    pub owner: Owner,
    pub capture: Option<PointerCapture>,
    /// What a finger came down on.
    pub touched: Option<WidgetId>,
    pub hovered: Option<WidgetId>,
}

impl PointerState {
    pub fn new(finger: Option<Finger>, player: PlayerId) -> Self {
        Self {
            finger,
            stick: None,
            crosshair: None,
            player,
            position: None,
            on_surface: None,
            owner: Owner::Ui,
            capture: None,
            touched: None,
            hovered: None,
        }
    }

    pub fn cause(&self) -> Cause {
        match (self.finger, self.stick) {
            (Some(_), _) => Cause::Touch,
            (None, Some(stick)) => Cause::Pad(stick.pad),
            (None, None) => self.crosshair.map_or(Cause::Mouse, |crosshair| crosshair.cause),
        }
    }

    /// Where it is in the device pixels of the widgets that it works, which on a surface are that surface's UI units.
    pub fn device_position(&self) -> Option<Vec2> {
        self.on_surface.map(|point| point.position).or(self.position)
    }

    /// The pointer as a widget hears of it.
    pub fn event(&self, moved: Vec2, button: Option<MouseButton>) -> Pointer {
        Pointer {
            position: self.device_position().unwrap_or_default(),
            moved,
            button,
            is_touch: self.finger.is_some(),
        }
    }
}

/// The control that a hit counts for: the one that it lies in, or the only one that its label names.
pub(super) fn control_at(tree: &Tree, hit: WidgetId) -> Option<WidgetId> {
    tree.ancestry(hit).find_map(|id| {
        let node = &tree.nodes[id];
        if node.interaction != Interaction::Label {
            return node.is_control().then_some(id);
        }
        // A label cannot say which of several controls is meant.
        let mut controls = focus::controls(tree, id);
        let first = controls.next()?;
        controls.next().is_none().then_some(first)
    })
}

/// The widget at a device pixel of a surface, or with `None` of the window, among the screens that take a player's input.
pub(super) fn hit_on(
    view: RoutingView,
    surface: Option<SurfaceId>,
    position: Vec2,
    player: PlayerId,
) -> Option<WidgetId> {
    let tree = view.tree;
    tree.roots.drawn_on(surface).rev().find_map(|root| {
        let screen = view.screen_taking_input(tree.roots[root].frame, player)?;
        if screen.is_in_transition() {
            return None;
        }
        let hit = hit_test(tree, view.display, root, position, Node::stops_pointer)?;
        // Where nothing is selected, a control that would take focus is only a part of the picture.
        let is_inert = screen.is_logical()
            && control_at(tree, hit).is_some_and(|control| tree.nodes[control].is_focusable());
        Some(if is_inert { screen.id.0 } else { hit })
    })
}

impl InputRouter {
    /// The widget under a pointer, among the screens that take its player's input.
    pub(super) fn hit(&self, view: RoutingView, pointer: &PointerState) -> Option<WidgetId> {
        let (pixel, player) = (self.pointing_position(view, pointer)?, pointer.player);
        let in_world = || surfaces::hit(view, Aim { player, pixel });
        match (pointer.stick, pointer.crosshair) {
            (Some(stick), _) => hit_on(view, view.tree.surface_of(stick.screen.0), pixel, player),
            (None, Some(_)) => in_world().filter(|&hit| surfaces::is_workable(view, hit)),
            (None, None) => hit_on(view, None, pixel, player).or_else(in_world),
        }
    }

    /// Where a pointer is, in device pixels, if it may point at anything now.
    pub(super) fn pointing_position(&self, view: RoutingView, pointer: &PointerState) -> Option<Vec2> {
        let is_put_away = match pointer.crosshair {
            Some(_) => pointer.capture.is_none() && !view.gameplay_allowed(pointer.player),
            None => pointer.cause() == Cause::Mouse && self.cursor_mode(view) == CursorMode::Captured,
        };
        if is_put_away || view.is_held_back(pointer.player) { None } else { pointer.position }
    }

    /// Where a pointer is in the UI units of its player's active screen, if it may select there.
    fn selecting_position(
        &self,
        view: RoutingView,
        pointer: &PointerState,
        screen: &OpenScreen,
    ) -> Option<Vec2> {
        let pixel = self.pointing_position(view, pointer).filter(|_| pointer.crosshair.is_none())?;
        if screen.config.is_in_world && !view.players.viewport(pointer.player).contains(pixel) {
            return None;
        }
        let position = surfaces::position_for(view, pointer, screen.id.0)?;
        Some(view.tree.roots[screen.root].transform().inverse().transform_point2(position))
    }

    /// Moves a pointer's hover to a widget. A finger hovers nothing.
    pub(super) fn hover(&mut self, cx: &mut RoutingCx, pointer: usize, widget: Option<WidgetId>) {
        if self.pointers.all[pointer].finger.is_some() {
            return;
        }
        if pointer == MOUSE {
            self.pointers.disabled_under_mouse = widget.filter(|&id| !cx.tree.is_usable(id));
        }
        let player = self.pointers.all[pointer].player;
        let old = std::mem::replace(&mut self.pointers.all[pointer].hovered, widget);
        if old == widget {
            return;
        }
        if let Some(old) = old {
            cx.tree.set_state(
                old,
                State::HOVERED,
                self.pointers.all.iter().any(|other| other.hovered == Some(old)),
            );
            cx.dispatch(old, Event::HoverEnded, player);
        }
        if let Some(new) = widget {
            cx.tree.set_state(new, State::HOVERED, true);
            cx.dispatch(new, Event::HoverStarted, player);
        }
    }

    /// Moves the hover to what has come under a pointer that is still. The mouse's selection stays where it is.
    pub fn follow_hover(&mut self, cx: &mut RoutingCx) {
        for index in 0..self.pointers.all.len() {
            let pointer = &self.pointers.all[index];
            if pointer.crosshair.is_some() && pointer.capture.is_none() {
                let under = self.hit(cx.view(), pointer).map(|hit| control_at(cx.tree, hit).unwrap_or(hit));
                cx.with_origin(EventOrigin::continuous(pointer.cause()), |cx| self.hover(cx, index, under));
            } else if pointer.stick.is_some() && pointer.capture.is_none() {
                // A pad's other buttons go by focus, which must be where its Confirm would click.
                let hit = self.hit(cx.view(), pointer);
                if hit.map(|hit| control_at(cx.tree, hit).unwrap_or(hit)) != pointer.hovered {
                    cx.with_origin(EventOrigin::continuous(pointer.cause()), |cx| {
                        self.point_at(cx, index, hit)
                    });
                }
            }
        }
        let mouse = &self.pointers.all[MOUSE];
        let is_idle = mouse.hovered.is_none() && !self.pointers.is_mouse_in_use;
        if is_idle || mouse.position.is_none() || mouse.capture.is_some() || self.presses.game_holds_mouse() {
            return;
        }
        let under = self.hit(cx.view(), mouse).map(|hit| control_at(cx.tree, hit).unwrap_or(hit));
        if under != mouse.hovered {
            let hovered = if self.pointers.is_mouse_in_use { under } else { None };
            cx.with_origin(EventOrigin { cause: Cause::Mouse, ..cx.origin }, |cx| {
                self.hover(cx, MOUSE, hovered)
            });
        }
    }

    /// Takes the highlight from the mouse, if that is a player's, for when they go over to another device.
    pub fn drop_hover(&mut self, cx: &mut RoutingCx, player: PlayerId) {
        if self.pointers.all[MOUSE].player == player {
            self.pointers.is_mouse_in_use = false;
            self.hover(cx, MOUSE, None);
        }
    }

    /// The shape that the mouse's cursor should have.
    pub fn cursor_shape(&self, tree: &Tree) -> CursorShape {
        let mouse = &self.pointers.all[MOUSE];
        let widget = match mouse.capture {
            Some(capture) if capture.is_carrying() => return CursorShape::Grabbing,
            Some(capture) => Some(capture.widget),
            None => mouse.hovered,
        };
        widget.and_then(|id| tree.nodes.get(id)).map_or(CursorShape::Arrow, |node| node.style.mouse_cursor)
    }

    /// Hovers what a pointer is over, and lets the active screen select it.
    pub(super) fn point_at(&mut self, cx: &mut RoutingCx, pointer: usize, hit: Option<WidgetId>) {
        let control = hit.and_then(|hit| control_at(cx.tree, hit));
        self.hover(cx, pointer, control.or(hit));
        let pointer = &self.pointers.all[pointer];
        let Some(screen) = cx.screens.selecting_on(pointer.player) else { return };
        // A nudged mouse must not end typing, and a widget hides the world behind it.
        let is_typing = cx.input.typed_in(pointer.player).is_some();
        let is_world_hidden = screen.config.is_in_world && hit.is_some_and(|hit| hit != screen.id.0);
        if !is_typing
            && !is_world_hidden
            && let Some(position) = self.selecting_position(cx.view(), pointer, screen)
        {
            cx.select(screen.id, pointer.player, |mode, cx| mode.observe_pointer(cx, position, control));
        }
    }

    /// Offers the selection mode a press that hit no widget, and says whether it took it.
    pub(super) fn click_selection(
        &mut self,
        cx: &mut RoutingCx,
        pointer: usize,
        hit: Option<WidgetId>,
    ) -> bool {
        let pointer = &self.pointers.all[pointer];
        let Some(screen) = cx.screens.selecting_on(pointer.player) else { return false };
        if hit.is_some_and(|hit| hit != screen.id.0) {
            return false;
        }
        let Some(position) = self.selecting_position(cx.view(), pointer, screen) else { return false };
        let is_taken =
            cx.select(screen.id, pointer.player, |mode, cx| mode.click(cx, position)) == Some(Reply::Take);
        if is_taken {
            cx.cue(CueKind::Confirmed, pointer.player, None);
        }
        is_taken
    }
}
