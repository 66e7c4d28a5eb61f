//! The subsystem's state as plain data.

use super::{
    CursorMode, Layer, Recovery, ScreenId, ScreenOwner, SelectionPolicy, Sharing, Subsystem,
    life::{OpenScreen, Stage},
    players::PlayerState,
};
use crate::{
    diagnostic::Diagnostic,
    geometry::Rect,
    input::{HIDDEN_TEXT, InputMethod, PadId, PlayerId},
    style::{Computed, STYLE_PROPERTIES, State, Value},
    tree::{FrameCounts, PassReport, View, WidgetId},
};

/// What [`Ui::inspect`](crate::Ui::inspect) reports, and the inspector shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// Whether input is elsewhere: the window lost focus, a click fell outside the game's area, or the release chord
    /// was pressed.
    pub is_away: bool,
    /// Each player.
    pub players: Vec<PlayerReport>,
    /// Each screen, by layer from the lowest, and then from the oldest.
    pub screens: Vec<ScreenReport>,
    /// How many widgets there are, on screens and off.
    pub widgets: usize,
    /// The work of the last update.
    pub counts: FrameCounts,
    /// The passes that did that work.
    pub passes: Vec<PassReport>,
    /// The writes to the GPU for the last frame that was prepared.
    pub uploads: u32,
    /// The draws of that frame.
    pub draws: u32,
    /// The last 256 different diagnostics, oldest first, whether or not the game has drained them.
    pub diagnostics: Vec<Diagnostic>,
}

/// One player in an [`Inspection`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerReport {
    /// Who it is.
    pub id: PlayerId,
    /// In device pixels.
    pub viewport: Rect,
    /// The reason of each token that suspends their input.
    pub suspensions: Vec<String>,
    /// Whether the game gets their input.
    pub gameplay_allowed: bool,
    /// What the mouse's cursor does, if the mouse is theirs.
    pub mouse: Option<CursorMode>,
    /// What they last used.
    pub method: InputMethod,
    /// Their pads.
    pub pads: Vec<PadId>,
    /// The screen that has their input.
    pub active: Option<ScreenId>,
    /// How their selection was last restored.
    pub recovery: Option<Recovery>,
}

/// One screen in an [`Inspection`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScreenReport {
    /// Which it is.
    pub id: ScreenId,
    /// Its class's id, or else the name or first label of its tree.
    pub name: String,
    /// Who opened it.
    pub player: PlayerId,
    /// Its layer.
    pub layer: Layer,
    /// Where it is in its life.
    pub state: ScreenState,
    /// Whether it is drawn, or another on its layer or its own visibility hides it.
    pub is_drawn: bool,
    /// Who decides when it goes.
    pub owner: ScreenOwner,
    /// Who sees and works it.
    pub sharing: Sharing,
    /// Whether anything is selected on it.
    pub policy: SelectionPolicy,
    /// The name of its selection mode.
    pub mode: &'static str,
    /// What each player has selected on it, in the mode's words.
    pub selections: Vec<(PlayerId, String)>,
    /// Its share of [`Inspection::uploads`].
    pub uploads: u32,
    /// Its share of [`Inspection::draws`].
    pub draws: u32,
}

/// Where a screen is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScreenState {
    /// It is not interactive, and so never active.
    Passive,
    /// It has not been active yet.
    Waiting,
    /// It has a player's input.
    Active,
    /// It was active, and may be again.
    Suspended,
    /// It has closed, and its transition has not ended.
    Leaving,
}

/// One widget, from [`Ui::inspect_widgets`](crate::Ui::inspect_widgets).
///
/// Two reports are equal if all but their ids are, so that a test can compare the widgets of two UIs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WidgetReport {
    /// Which it is.
    pub id: WidgetId,
    /// How many levels it lies under the widget that was asked about.
    pub depth: usize,
    /// Its type.
    pub type_name: &'static str,
    /// The name that it was given.
    pub name: Option<String>,
    /// Its box in its screen's UI units.
    pub rect: Rect,
    /// Whether it is hovered, focused, pressed or disabled.
    pub state: State,
    /// Its own properties, and those of the style that are neither the default nor inherited.
    pub properties: Vec<(&'static str, Value)>,
}

impl PartialEq for WidgetReport {
    fn eq(&self, other: &Self) -> bool {
        let Self { id: _, depth, type_name, name, rect, state, properties } = self;
        (depth, type_name, name, rect, state, properties)
            == (&other.depth, &other.type_name, &other.name, &other.rect, &other.state, &other.properties)
    }
}

impl Subsystem {
    pub fn inspect(&self, counts: FrameCounts, passes: Vec<PassReport>) -> Inspection {
        let mut screens: Vec<_> = self.screens.iter().collect();
        screens.sort_by_key(|screen| screen.layer_config.height);
        Inspection {
            is_away: self.away,
            players: self.players.iter().map(|player| self.report_player(player)).collect(),
            screens: screens.into_iter().map(|screen| self.report_screen(screen)).collect(),
            widgets: self.tree.nodes.len(),
            counts,
            passes,
            uploads: self.composer.display.uploads,
            draws: self.composer.display.draws,
            diagnostics: self.tree.diagnostics.recent(),
        }
    }

    fn report_player(&self, player: &PlayerState) -> PlayerReport {
        let id = player.id;
        PlayerReport {
            id,
            viewport: self.viewport(id),
            suspensions: player
                .suspensions
                .iter()
                .filter_map(|token| Some(token.upgrade()?.to_string()))
                .collect(),
            gameplay_allowed: self.gameplay_allowed(id),
            mouse: (self.devices.desk() == Some(id)).then(|| self.cursor_mode()),
            method: player.method,
            pads: self.devices.pads_of(id).collect(),
            active: self.active_id(id),
            recovery: player.recovery,
        }
    }

    fn report_screen(&self, screen: &OpenScreen) -> ScreenReport {
        let content = self.tree.get(screen.content(&self.tree));
        let name = screen
            .class
            .as_ref()
            .map(|class| class.id())
            .or_else(|| content.and_then(|it| it.name().or(it.label())));
        let selection = |player: &PlayerState| {
            let words = screen.selection.describe(&self.tree, player.id);
            screen
                .selection
                .has_selection(player.id)
                .then(|| (player.id, words.unwrap_or_else(|| "something".into())))
        };
        let is_drawn = screen.showing || screen.presence > 0.0;
        let root_id = self.composer.display.layers.get(screen.root).filter(|_| is_drawn);
        ScreenReport {
            id: screen.id,
            name: name.unwrap_or("Screen").to_owned(),
            player: screen.player,
            layer: screen.config.layer,
            state: match screen.stage {
                Stage::Leaving => ScreenState::Leaving,
                _ if !screen.config.is_interactive() => ScreenState::Passive,
                Stage::New | Stage::Waiting => ScreenState::Waiting,
                Stage::Active => ScreenState::Active,
                Stage::Suspended => ScreenState::Suspended,
            },
            is_drawn,
            owner: screen.owner,
            sharing: screen.config.sharing,
            policy: screen.config.policy,
            mode: screen.selection.name(),
            selections: self.players.iter().filter_map(selection).collect(),
            uploads: root_id.map_or(0, |root_id| root_id.uploads),
            draws: root_id.map_or(0, |root_id| root_id.draws),
        }
    }

    pub fn inspect_widgets(&self, within: WidgetId) -> impl Iterator<Item = WidgetReport> {
        let report = move |view: View| {
            let node = &self.tree.nodes[view.id()];
            let plain = view.parent().map_or_else(Computed::default, |parent| parent.style().for_child());
            let own = view.properties().take(node.widget.properties().len());
            let own = own.filter_map(|info| match view.property(info.name)? {
                Value::Text(_) if view.is_secret() => Some((info.name, Value::Text(HIDDEN_TEXT.into()))),
                value => Some((info.name, value)),
            });
            let styled = STYLE_PROPERTIES.iter().filter(|(key, _)| view.style().get(*key) != plain.get(*key));
            WidgetReport {
                id: view.id(),
                depth: usize::from(node.depth - self.tree.nodes[within].depth),
                type_name: view.type_name(),
                name: view.name().map(str::to_owned),
                rect: view.rect(),
                state: view.state(),
                properties: own
                    .chain(styled.map(|(key, info)| (info.name, view.style().get(*key))))
                    .collect(),
            }
        };
        self.tree.get(within).into_iter().flat_map(|view| view.subtree()).map(report)
    }
}
