//! The `Ui`'s events, players and settings.

use super::Ui;
use crate::{
    coordinator::Player,
    input::{Action, Chord, Clipboard, InputEvent, PlayerId, Response},
    input::{KeyStyle, Settings},
    players::PadAssignment,
    routing::{CursorMode, TextInput},
    tree::PromptArt,
};

/// Input and players.
impl Ui {
    /// Hands over one raw event, and says at once whether the game may have it.
    pub fn handle(&mut self, event: &InputEvent) -> Response {
        self.record_event(event);
        self.note_hosts_text(event);
        let response = self.coordinator.handle(event);
        self.attend_to_requests();
        response
    }

    /// Whose device an event comes from. `None` for a pad that is nobody's.
    pub fn player_of(&self, event: &InputEvent) -> Option<PlayerId> {
        self.coordinator.router.player_of(self.coordinator.view(), event)
    }

    /// One player's screens, viewport and devices.
    pub fn player(&mut self, player: PlayerId) -> Player<'_> {
        Player::new(&mut self.coordinator, player)
    }

    /// The players who have joined, in order. A new UI has the first.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> + use<> {
        self.coordinator.players.ids().into_iter()
    }

    /// Adds a player, unless they are there. They get a viewport, a spare pad and the start screens.
    pub fn join(&mut self, player: PlayerId) -> Player<'_> {
        self.coordinator.join(player);
        self.player(player)
    }

    /// Removes a player and closes their screens, popups and markers. The mouse and keyboard, and screens that
    /// everyone shares, pass to the first who is left.
    pub fn leave(&mut self, player: PlayerId) {
        self.coordinator.leave(player);
        self.popups.forget(player);
        self.markers.forget(player);
    }

    /// How pads find their players from now on.
    pub fn set_pad_assignment(&mut self, assignment: PadAssignment) {
        self.coordinator.players.set_pad_assignment(assignment);
    }

    /// How input behaves.
    pub fn settings(&self) -> &Settings {
        self.coordinator.settings()
    }

    /// Changes how input behaves. If the bindings differ from the last settings', they replace every player's.
    pub fn set_settings(&mut self, settings: Settings) {
        self.coordinator.set_settings(settings);
    }

    /// Adds a way to perform an action for every player, later ones too.
    pub fn bind(&mut self, action: Action, chord: impl Into<Chord>) -> &mut Self {
        let chord = chord.into();
        self.coordinator.change_bindings(|bindings| _ = bindings.bind(action, chord));
        self
    }

    /// Lists an action that has no key or button until a player gives it one, for every player, later ones too.
    pub fn declare_action(&mut self, action: Action) -> &mut Self {
        self.coordinator.change_bindings(|bindings| _ = bindings.declare(action));
        self
    }

    /// Has East confirm and South cancel on every player's pad, later ones too, as on Nintendo's consoles, or the other way round.
    pub fn set_confirm_on_east(&mut self, on_east: bool) {
        let is_on_east = self
            .settings()
            .bindings
            .actions(crate::input::PadButton::East)
            .any(|action| action == Action::CONFIRM);
        if is_on_east != on_east {
            self.coordinator.change_bindings(|bindings| bindings.set_confirm_on_east(on_east));
        }
    }

    /// Has every prompt show the game's own pictures, where it has one.
    pub fn set_prompt_art(&mut self, art: PromptArt) {
        self.coordinator.input.prompt_art = art;
        self.coordinator.input.is_stale = true;
        self.coordinator.router.prompts_mut().tell_all();
    }

    /// Where the keyboard's player is typing, if they are. The winit bridge turns the IME on and places it by this.
    pub fn text_input(&self) -> Option<TextInput> {
        TextInput::current(self.coordinator.view())
    }

    /// Where text fields copy to and paste from.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        &mut *self.coordinator.input.clipboard
    }

    /// Replaces the clipboard that text fields copy to and paste from, as with a console's own.
    pub fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        self.coordinator.input.clipboard = Box::new(clipboard);
    }

    /// Makes text fields follow another system's habits than the one that the program was built for, as in a browser.
    pub fn set_key_style(&mut self, style: KeyStyle) {
        self.coordinator.input.key_style = style;
    }

    /// What the mouse's cursor does while no screen is active. A game with mouse-look captures it.
    pub fn set_game_cursor(&mut self, mode: CursorMode) {
        self.coordinator.router.set_game_cursor(mode);
    }

    /// What the mouse's cursor should do now. The winit bridge applies this.
    pub fn cursor_mode(&self) -> CursorMode {
        self.coordinator.router.cursor_mode(self.coordinator.view())
    }
}
