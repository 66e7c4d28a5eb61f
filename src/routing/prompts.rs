//! Tells prompts and action bars what each player's input is like.

use std::collections::BTreeMap;

use super::{InputRouter, RoutingCx, RoutingView};
use crate::{
    diagnostic::Code,
    input::{ActionHint, InputMethod, InputState, PlayerId},
    locale::tr,
    tree::{Event, WidgetId},
};

/// What a widget was last told about.
#[derive(Clone, Copy, PartialEq)]
struct Seen {
    revision: u64,
    player: PlayerId,
    is_overlaid: bool,
}

/// The widgets that hear [`Event::InputChanged`].
#[derive(Default)]
pub(crate) struct Prompts {
    /// Counts the changes to any player's input state.
    revision: u64,
    /// Each widget, with what it was last told about.
    watchers: BTreeMap<WidgetId, Option<Seen>>,
}

impl Prompts {
    /// Has a widget told of its player's input now, and whenever that changes.
    pub fn watch(&mut self, widget: WidgetId) {
        self.watchers.insert(widget, None);
    }

    /// Has every widget told again, for a change that no player's state shows.
    pub fn tell_all(&mut self) {
        self.revision += 1;
    }

    /// All that prompts and action bars should show for a player.
    pub fn input_state(router: &InputRouter, view: RoutingView, player: PlayerId) -> InputState {
        let players = view.players;
        let mut bindings = match players.bindings(player) {
            Some(bindings) if players.has_joined(player) => bindings.clone(),
            _ => return InputState::default(),
        };
        for (_, chords) in &mut bindings.by_action {
            chords.retain(|chord| chord.input.is_pad() || players.key_player(chord.input) == Some(player));
        }
        let chosen = players.prompt_family(player);
        let method = players.shown_method(player);
        let rebinding = router.rebindings.target(player);
        InputState {
            method,
            bindings,
            hints: match rebinding {
                Some(target) => {
                    let label = Some(tr("proscenium-cancel").or("Cancel"));
                    let way_out = target.way_out(matches!(method, InputMethod::Pad(_)));
                    Vec::from_iter(way_out.map(|action| ActionHint {
                        action,
                        label,
                        control_label: None,
                        is_hold: false,
                    }))
                }
                None => router.bindings.hints(view, player),
            },
            rebinding: rebinding.map(|target| target.action),
            rebinding_slot: rebinding.and_then(|target| target.slot),
            pad: match method {
                InputMethod::Pad(family) => Some(family),
                _ => chosen.or_else(|| players.pads_acting_for(player).next().map(|pad| pad.info.family)),
            },
            holds: router.bindings.holds(player).map(|hold| (hold.action, hold.progress())).collect(),
        }
    }

    /// Works out each player's input state, and tells the widgets for which something differs.
    pub fn update(router: &mut InputRouter, cx: &mut RoutingCx) {
        cx.input.is_stale = false;
        cx.players.clear_changed();
        for player in cx.players.ids() {
            if Self::update_state(router, cx, player) {
                router.prompts.revision += 1;
            }
        }
        let Self { revision, watchers } = &mut router.prompts;
        watchers.retain(|&widget, _| cx.tree.nodes.contains_key(widget));
        for (widget, seen) in watchers {
            let Some(player) = cx.tree.player_of(*widget) else { continue };
            // A screen on its way out keeps its looks.
            if cx.screens.around(cx.tree, *widget).is_some_and(|screen| screen.closing) {
                continue;
            }
            let is_overlaid = cx.tree.roots[cx.tree.nodes[*widget].root].is_overlaid;
            let now = Seen { revision: *revision, player, is_overlaid };
            if seen.replace(now) != Some(now) {
                cx.dispatch(*widget, Event::InputChanged, player);
            }
        }
    }

    /// Returns whether the state is a new one.
    fn update_state(router: &InputRouter, cx: &mut RoutingCx, player: PlayerId) -> bool {
        let mut state = Self::input_state(router, cx.view(), player);
        let known = cx.input.states.get(&player);
        // Prompts that changed now would move what a finger has just come down on.
        if let Some(known) = known
            && router.has_captured_pointer(player)
        {
            state.method = known.method;
        }
        if known == Some(&state) {
            return false;
        }
        if let Some(name) = state.bindings.unknown_actions().next() {
            let fault = format!(
                "the saved bindings name the action {name:?}, which the game has not bound or declared"
            );
            cx.tree.diagnostics.warn(Code::UnknownName, fault);
        }
        cx.input.states.insert(player, state);
        true
    }
}
