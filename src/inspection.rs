//! The state of the core as plain data.

use crate::{
    coordinator::Coordinator,
    diagnostic::Diagnostic,
    geometry::Rect,
    input::{HIDDEN_TEXT, InputMethod, PadId, PlayerId},
    projection::SurfaceId,
    routing::CursorMode,
    screens::{Layer, OpenScreen, ScreenId, ScreenOwner, SelectionPolicy, Sharing, Stage},
    selection::Recovery,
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
    /// A report on each player.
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
    /// The player that the report is on.
    pub id: PlayerId,
    /// The player's part of the window, in device pixels.
    pub viewport: Rect,
    /// The reason of each token that suspends their input.
    pub suspensions: Vec<String>,
    /// Whether the game gets their input.
    pub gameplay_allowed: bool,
    /// What the mouse's cursor does, if the mouse is theirs.
    pub mouse: Option<CursorMode>,
    /// What they last used.
    pub method: InputMethod,
    /// The pads that belong to the player.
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
    /// The screen that the report is on.
    pub id: ScreenId,
    /// Its class's id, or else the name or first label of its tree.
    pub name: String,
    /// The player who opened the screen.
    pub player: PlayerId,
    /// The layer that the screen is on.
    pub layer: Layer,
    /// The surface that it is on, if not on a viewport.
    pub surface: Option<SurfaceId>,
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
    /// The widget that the report is on.
    pub id: WidgetId,
    /// How many levels it lies under the widget that was asked about.
    pub depth: usize,
    /// The name of the widget's type.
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

impl Inspection {
    pub(crate) fn new(coordinator: &Coordinator, counts: FrameCounts, passes: Vec<PassReport>) -> Self {
        let mut screens: Vec<_> = coordinator.screens.all().iter().collect();
        screens.sort_by_key(|screen| screen.layer_config.height);
        Self {
            is_away: coordinator.players.is_away(),
            players: coordinator
                .players
                .ids()
                .into_iter()
                .map(|player| PlayerReport::new(coordinator, player))
                .collect(),
            screens: screens.into_iter().map(|screen| ScreenReport::new(coordinator, screen)).collect(),
            widgets: coordinator.tree.nodes.len(),
            counts,
            passes,
            uploads: coordinator.composer.costs.total().uploads,
            draws: coordinator.composer.costs.total().draws,
            diagnostics: coordinator.tree.diagnostics.recent(),
        }
    }
}

impl PlayerReport {
    fn new(coordinator: &Coordinator, id: PlayerId) -> Self {
        let players = &coordinator.players;
        Self {
            id,
            viewport: players.viewport(id),
            suspensions: players.suspension_reasons(id).map(|reason| reason.to_string()).collect(),
            gameplay_allowed: coordinator.view().gameplay_allowed(id),
            mouse: (players.mouse_player() == Some(id))
                .then(|| coordinator.router.cursor_mode(coordinator.view())),
            method: players.method(id),
            pads: players.pads_of(id).collect(),
            active: coordinator.screens.active_id(id),
            recovery: coordinator.selections.recovery(id),
        }
    }
}

impl ScreenReport {
    fn new(coordinator: &Coordinator, screen: &OpenScreen) -> Self {
        let content = coordinator.tree.get(screen.content(&coordinator.tree));
        let name = match &screen.class {
            Some(class) => Some(class.id.name()),
            None => content.and_then(|content| content.name().or(content.label())),
        };
        let mode = coordinator.selections.mode(screen.id);
        let selection = |player| {
            let mode = mode.filter(|mode| mode.has_selection(player))?;
            Some((player, mode.describe(&coordinator.tree, player).unwrap_or_else(|| "something".into())))
        };
        let cost =
            if screen.is_drawn() { coordinator.composer.costs.of(screen.root) } else { Default::default() };
        Self {
            id: screen.id,
            name: name.unwrap_or("Screen").to_owned(),
            player: screen.player,
            layer: screen.config.layer,
            surface: screen.config.surface,
            state: match screen.stage {
                Stage::Leaving => ScreenState::Leaving,
                _ if !screen.config.is_interactive() => ScreenState::Passive,
                Stage::New | Stage::Waiting => ScreenState::Waiting,
                Stage::Active => ScreenState::Active,
                Stage::Suspended => ScreenState::Suspended,
            },
            is_drawn: screen.is_drawn(),
            owner: screen.owner,
            sharing: screen.config.sharing,
            policy: screen.config.policy,
            mode: mode.map_or("", |mode| mode.name()),
            selections: coordinator.players.ids().into_iter().filter_map(selection).collect(),
            uploads: cost.uploads,
            draws: cost.draws,
        }
    }
}

impl WidgetReport {
    /// The report of a widget that lies in `within`, or is that.
    pub(crate) fn new(view: View, within: View) -> Self {
        let node = &view.tree.nodes[view.id()];
        let plain = view.parent().map_or_else(Computed::default, |parent| parent.style().for_child());
        let own = view.properties().take(node.widget.properties().len());
        let own = own.filter_map(|info| match view.property(info.name)? {
            Value::Text(_) if view.is_secret() => Some((info.name, Value::Text(HIDDEN_TEXT.into()))),
            value => Some((info.name, value)),
        });
        let styled = STYLE_PROPERTIES.iter().filter(|(key, _)| view.style().get(*key) != plain.get(*key));
        Self {
            id: view.id(),
            depth: usize::from(node.depth - view.tree.nodes[within.id()].depth),
            type_name: view.type_name(),
            name: view.name().map(str::to_owned),
            rect: view.rect(),
            state: view.state(),
            properties: own.chain(styled.map(|(key, info)| (info.name, view.style().get(*key)))).collect(),
        }
    }
}
