//! What a screen reader asks for. It gets only as far as that player's keys or pointer could.

use accesskit::{Action as Asked, ActionData, ActionRequest};
use glam::Vec2;

use crate::{
    description::Assist,
    input::{Action, CueKind, Perform, PlayerId},
    screen::Subsystem,
    text_runs::byte_at,
    tree::{Event, WidgetId},
};

/// How much of a scroller's size one page is.
const PAGE: f32 = 0.8;

fn widget_of(request: &ActionRequest) -> WidgetId {
    WidgetId::from_bits(request.target_node.0)
}

impl Subsystem {
    /// The player whose active screen a request is for.
    pub(super) fn reading_player(&self, request: &ActionRequest) -> Option<PlayerId> {
        let screen = self.screen_of(widget_of(request))?;
        self.devices
            .desk()
            .into_iter()
            .chain(self.player_ids())
            .find(|&player| self.active_id(player) == Some(screen))
    }

    pub(super) fn assist(&mut self, request: &ActionRequest, player: PlayerId) -> Option<()> {
        let widget = widget_of(request);
        if !self.can_assist(widget, player) {
            self.cue(CueKind::Blocked, player, Some(widget));
            return None;
        }
        let view = self.tree.get(widget)?;
        let (page, is_expanded, takes_focus) =
            (view.size() * PAGE, view.description().is_expanded, view.takes_focus());
        let assist = match (request.action, &request.data) {
            (Asked::ScrollIntoView, _) => {
                self.tree.requests.reveal.push(widget);
                return None;
            }
            (Asked::ScrollUp, _) => return self.page(widget, page * Vec2::Y, player),
            (Asked::ScrollDown, _) => return self.page(widget, page * Vec2::NEG_Y, player),
            (Asked::ScrollLeft, _) => return self.page(widget, page * Vec2::X, player),
            (Asked::ScrollRight, _) => return self.page(widget, page * Vec2::NEG_X, player),
            (Asked::Focus, _) => None,
            (Asked::Click, _) => Some(Assist::Activate),
            (Asked::Expand, _) if is_expanded == Some(false) => Some(Assist::Activate),
            (Asked::Collapse, _) if is_expanded == Some(true) => {
                return self.dispatch(widget, Event::Action(Action::CANCEL), player).map(drop);
            }
            (Asked::Increment, _) => Some(Assist::Step(1)),
            (Asked::Decrement, _) => Some(Assist::Step(-1)),
            (Asked::SetValue, Some(ActionData::NumericValue(number))) => {
                Some(Assist::SetNumber(*number as f32))
            }
            (Asked::SetValue, Some(ActionData::Value(text))) => Some(Assist::SetText(text)),
            (Asked::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => {
                let text = view.description().value;
                let byte = |position| byte_at(request.target_node, &text, position);
                Some(Assist::Select { anchor: byte(selection.anchor)?, caret: byte(selection.focus)? })
            }
            _ => return None,
        };
        if takes_focus {
            self.select(self.active_id(player)?, player, |mode, cx| mode.select_widget(cx, widget));
            self.settle();
        }
        let is_passed = self.dispatch(widget, Event::Assist(assist?), player).is_none();
        match assist {
            Some(Assist::Activate) if is_passed && self.focused(player) == Some(widget) => {
                self.actions.requests.push((player, Perform::Tap(Action::CONFIRM)));
            }
            Some(Assist::Activate) if is_passed && self.tree.nodes.get(widget)?.is_control() => {
                self.click(widget, player)
            }
            _ => {}
        }
        Some(())
    }

    fn can_assist(&self, widget: WidgetId, player: PlayerId) -> bool {
        let tree = &self.tree;
        let open_list = tree.overlays.iter().rfind(|it| it.is_modal && it.player == player);
        let is_inert = self.selecting_on(player).is_none() && tree.nodes[widget].is_focusable();
        tree.is_usable(widget)
            && open_list.is_none_or(|it| it.owner == widget || tree.is_within(widget, it.frame))
            && !(is_inert
                || self.is_suspended(player)
                || self.is_between_screens(player)
                || self.state(player).is_some_and(|it| it.capture.is_some()))
    }

    fn page(&mut self, widget: WidgetId, by: Vec2, player: PlayerId) -> Option<()> {
        self.dispatch(widget, Event::Wheel(by), player).map(drop)
    }
}
