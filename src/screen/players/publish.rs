//! Tells prompts and action bars what each player's input is like.

use crate::{
    diagnostic::Code,
    input::{InputMethod, InputState, PlayerId},
    screen::Subsystem,
    tree::{Event, WidgetId},
};

/// What a widget was last told about.
#[derive(Clone, Copy, PartialEq)]
struct Seen {
    edition: u64,
    player: PlayerId,
    is_overlaid: bool,
}

#[derive(Default)]
pub(crate) struct Publisher {
    /// Something has happened that may have changed a player's state.
    pub stale: bool,
    /// Counts the changes to any player's.
    edition: u64,
    watchers: Vec<(WidgetId, Option<Seen>)>,
}

impl Publisher {
    pub fn watch(&mut self, widget: WidgetId) {
        self.watchers.retain(|(known, _)| *known != widget);
        self.watchers.push((widget, None));
        self.stale = true;
    }
}

impl Subsystem {
    pub fn input_state(&self, player: PlayerId) -> InputState {
        let Some(state) = self.state(player) else { return InputState::default() };
        let mut bindings = state.bindings.clone();
        for (_, chords) in &mut bindings.by_action {
            chords
                .retain(|chord| chord.input.is_pad() || self.devices.desk_owner(chord.input) == Some(player));
        }
        let holds = state.holds.iter().map(|hold| (hold.action, hold.progress())).collect();
        let pad = match state.method {
            InputMethod::Pad(family) => Some(family),
            _ => self
                .devices
                .pads
                .iter()
                .find(|pad| self.pad_player(pad.id) == Some(player))
                .map(|pad| pad.info.family),
        };
        let rebinding = state.capture.as_ref().map(|capture| capture.action);
        InputState { method: state.method, bindings, hints: self.hints(player), rebinding, pad, holds }
    }

    pub fn publish_input(&mut self) {
        if !std::mem::take(&mut self.publisher.stale) {
            return;
        }
        for player in self.player_ids() {
            let (mut state, known) = (self.input_state(player), self.tree.inputs.get(&player));
            // Prompts that changed now would move what a finger has just come down on.
            if let Some(known) = known.filter(|_| self.pointers.grips_for(player)) {
                state.method = known.method;
            }
            if known != Some(&state) {
                if let Some(name) = state.bindings.unknown_actions().next() {
                    let fault = format!(
                        "the saved bindings name the action {name:?}, which the game has not bound or declared"
                    );
                    self.tree.diagnostics.warn(Code::UnknownName, fault);
                }
                self.tree.inputs.insert(player, state);
                self.publisher.edition += 1;
            }
        }
        self.publisher.watchers.retain(|(widget, _)| self.tree.nodes.contains_key(*widget));
        for index in 0..self.publisher.watchers.len() {
            let (widget, seen) = self.publisher.watchers[index];
            // A screen on its way out keeps its looks.
            let is_leaving = self.screen_around(widget).is_some_and(|screen| screen.closing);
            let Some(player) = self.player_around(widget).filter(|_| !is_leaving) else { continue };
            let is_overlaid = self.tree.roots[self.tree.nodes[widget].root].is_overlaid;
            let now = Seen { edition: self.publisher.edition, player, is_overlaid };
            if seen != Some(now) {
                self.publisher.watchers[index].1 = Some(now);
                self.dispatch(widget, Event::InputChanged, now.player);
            }
        }
    }
}
