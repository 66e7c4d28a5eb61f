//! What a screen reader asks for. It gets only as far as that player's keys or pointer could.

use accesskit::{Action as Asked, ActionData, ActionRequest};
use glam::Vec2;

use super::{Command, RoutingCx, RoutingView, rebinding::Rebindings};
use crate::{
    description::{Assist, Role},
    input::{Action, CueKind, Perform, PlayerId},
    surfaces::Engage,
    text_runs::byte_at,
    tree::{Event, Payload, View, WidgetId},
};

/// How much of a scroller's size one page is.
const PAGE: f32 = 0.8;

/// A request in our own terms.
enum Request<'a> {
    Reveal,
    Focus,
    /// The widget hears an event, and focus stays where it is.
    Send(Event<'static>),
    /// The widget gets focus, and is then worked.
    Assist(Assist<'a>),
}

/// A request that waits for its widget to have focus.
pub(crate) struct PendingAssist<'a> {
    widget: WidgetId,
    player: PlayerId,
    assist: Assist<'a>,
}

fn widget_of(request: &ActionRequest) -> WidgetId {
    WidgetId::from_bits(request.target_node.0)
}

/// The player in whose name a request is made.
pub(super) fn reading_player(view: RoutingView, request: &ActionRequest) -> Option<PlayerId> {
    view.reading_player(view.screens.around(view.tree, widget_of(request))?)
}

/// Carries a request out as far as giving its widget focus. Returns what is left to do after that.
pub(super) fn begin<'a>(
    cx: &mut RoutingCx,
    rebindings: &Rebindings,
    request: &'a ActionRequest,
) -> Option<PendingAssist<'a>> {
    let widget = widget_of(request);
    let player = reading_player(cx.view(), request)?;
    if rebindings.action(player).is_some() || !can_reach(cx.view(), widget, player) {
        cx.cue(CueKind::Blocked, player, Some(widget));
        return None;
    }
    match translate(cx.tree.get(widget)?, request)? {
        Request::Reveal => cx.tree.requests.reveal.push(widget),
        Request::Focus => focus(cx, widget, player),
        Request::Send(event) => _ = cx.dispatch(widget, event, player),
        Request::Assist(assist) => {
            focus(cx, widget, player);
            return Some(PendingAssist { widget, player, assist });
        }
    }
    None
}

/// Gives a request to its widget. One that passes an activation is confirmed or clicked.
pub(super) fn finish(cx: &mut RoutingCx, PendingAssist { widget, player, assist }: PendingAssist) {
    let is_taken = cx.dispatch(widget, Event::Assist(assist), player).is_some();
    if is_taken || assist != Assist::Activate {
        return;
    }
    if cx.view().focused(player) == Some(widget) {
        cx.commands.push(Command::Perform(Perform::Tap(Action::CONFIRM), player));
    } else if cx.tree.nodes.get(widget).is_some_and(|node| node.is_control()) {
        cx.click(widget, player);
    }
}

fn focus(cx: &mut RoutingCx, widget: WidgetId, player: PlayerId) {
    let Some(screen) = cx.screens.around(cx.tree, widget).filter(|_| cx.tree.nodes[widget].is_focusable())
    else {
        return;
    };
    // Only an active screen has focus.
    if let Some(surface) =
        screen.config.surface.filter(|_| screen.is_unattended && screen.config.is_interactive())
    {
        cx.deliver(None, Payload::new(Engage(surface)).sent_by(player, Some(widget)));
    } else if cx.screens.active_id(player) != Some(screen.id) {
        return;
    }
    cx.select(screen.id, player, |mode, cx| mode.select_widget(cx, widget));
    cx.commands.push(Command::Settle);
}

/// Whether a player's keys or pointer could get to a widget now.
fn can_reach(view: RoutingView, widget: WidgetId, player: PlayerId) -> bool {
    let tree = view.tree;
    let is_inert = view.screens.around(tree, widget).is_none_or(|screen| screen.is_logical())
        && tree.nodes[widget].is_focusable();
    let is_behind_overlay = view
        .input
        .overlays
        .modal(player)
        .is_some_and(|overlay| overlay.owner != widget && !tree.is_within(widget, overlay.frame));
    tree.is_usable(widget) && !(is_inert || is_behind_overlay || view.is_held_back(player))
}

/// What a request means for a widget, if it means anything.
fn translate<'a>(widget: View, request: &'a ActionRequest) -> Option<Request<'a>> {
    let scroll = |direction: Vec2| Request::Send(Event::Wheel(widget.size() * PAGE * direction));
    let description = widget.description();
    Some(match (request.action, &request.data) {
        (Asked::ScrollIntoView, _) => Request::Reveal,
        (Asked::ScrollUp, _) => scroll(Vec2::Y),
        (Asked::ScrollDown, _) => scroll(Vec2::NEG_Y),
        (Asked::ScrollLeft, _) => scroll(Vec2::X),
        (Asked::ScrollRight, _) => scroll(Vec2::NEG_X),
        (Asked::Focus, _) => Request::Focus,
        (Asked::Click, _) => Request::Assist(Assist::Activate),
        (Asked::ShowContextMenu, _) => Request::Send(Event::Action(Action::CONTEXT_MENU)),
        (Asked::Expand | Asked::Collapse, _) if description.role == Some(Role::TreeItem) => {
            let opens = request.action == Asked::Expand;
            if description.is_expanded? == opens {
                return None;
            }
            Request::Send(Event::Action(if opens == widget.style().is_mirrored() {
                Action::LEFT
            } else {
                Action::RIGHT
            }))
        }
        (Asked::Expand, _) if description.is_expanded == Some(false) => Request::Assist(Assist::Activate),
        (Asked::Collapse, _) if description.is_expanded == Some(true) => {
            Request::Send(Event::Action(Action::CANCEL))
        }
        (Asked::Increment, _) => Request::Assist(Assist::Step(1)),
        (Asked::Decrement, _) => Request::Assist(Assist::Step(-1)),
        (Asked::SetValue, Some(ActionData::NumericValue(number))) => {
            Request::Assist(Assist::SetNumber(*number as f32))
        }
        (Asked::SetValue, Some(ActionData::Value(text))) => Request::Assist(Assist::SetText(text)),
        (Asked::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => {
            let byte = |position| byte_at(request.target_node, &description.value, position);
            Request::Assist(Assist::Select { anchor: byte(selection.anchor)?, caret: byte(selection.focus)? })
        }
        _ => return None,
    })
}
