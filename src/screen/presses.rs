//! Who owns each press until its release.

use super::{Notice, ScreenId, Subsystem};
use crate::{
    input::{ButtonState, Input, Modifiers, PlayerId, Response},
    style::State,
    tree::{Event, WidgetId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Game,
    /// The UI, or nobody: either way the game hears no more of it.
    Ui,
    /// A control that shows as pressed until the release.
    Control(WidgetId),
    /// A widget that took the raw press, and hears the release.
    Listener(WidgetId),
    /// It was down when the window lost the keyboard. Its release may never come.
    Forgotten,
}

impl Owner {
    pub fn response(self) -> Response {
        if self == Self::Game { Response::IGNORED } else { Response::CONSUMED }
    }
}

struct Press {
    input: Input,
    player: PlayerId,
    owner: Owner,
}

/// Everything that is down.
#[derive(Default)]
pub(super) struct Presses(Vec<Press>);

impl Presses {
    pub fn owner(&self, input: Input) -> Option<Owner> {
        self.0.iter().find(|press| press.input == input).map(|press| press.owner)
    }

    pub fn modifiers(&self) -> Modifiers {
        let down = self.0.iter().filter(|press| press.owner != Owner::Forgotten);
        down.map(|press| Modifiers::of(press.input)).collect()
    }

    pub fn begin(&mut self, input: Input, player: PlayerId, owner: Owner) {
        self.0.retain(|press| press.input != input);
        self.0.push(Press { input, player, owner });
    }

    /// Whether the game holds a mouse button, and so is dragging or aiming.
    pub fn game_holds_mouse(&self) -> bool {
        self.0.iter().any(|press| press.owner == Owner::Game && matches!(press.input, Input::Mouse(_)))
    }
}

impl Subsystem {
    /// Ends a press. One that began before the UI was listening is the game's.
    pub(super) fn end_press(&mut self, input: Input) -> Response {
        let Some(index) = self.presses.0.iter().position(|press| press.input == input) else {
            return Response::IGNORED;
        };
        let Press { player, owner, .. } = self.presses.0.remove(index);
        self.player_state(player).repeat.take_if(|repeat| repeat.input == input);
        self.let_go_of_widget(input, player, owner);
        owner.response()
    }

    /// Tells the game to let go of all that it holds for a player.
    pub(super) fn take_presses_from_game(&mut self, player: PlayerId) {
        for press in
            self.presses.0.iter_mut().filter(|press| press.player == player && press.owner == Owner::Game)
        {
            press.owner = Owner::Ui;
            self.messages.notify(Notice::LetGo(press.input), player, None);
        }
    }

    /// Lets go of everything, for when the releases will go to another window.
    pub(super) fn forget_presses(&mut self) {
        for index in 0..self.players.len() {
            self.players[index].repeat = None;
            self.take_presses_from_game(self.players[index].id);
        }
        self.release_widgets(|_, _| true);
        self.presses.0.iter_mut().for_each(|press| press.owner = Owner::Forgotten);
    }

    /// Ends what is held on a screen that is closing or being covered, so that no press acts on two screens.
    pub(super) fn release_screen(&mut self, screen: ScreenId) {
        for player in &mut self.players {
            player.repeat.take_if(|repeat| repeat.screen == screen);
        }
        self.release_widgets(|subsystem, widget| subsystem.screen_of(widget) == Some(screen));
    }

    /// Ends the presses and hovers of widgets that have been removed, hidden, disabled or blocked.
    pub(super) fn release_unusable_widgets(&mut self) {
        self.release_widgets(|subsystem, widget| {
            let screen = subsystem.screen_of(widget).and_then(|screen| subsystem.screen(screen));
            !subsystem.tree.is_usable(widget)
                || !screen.is_some_and(|it| subsystem.takes_input(it, it.player))
        });
    }

    fn release_widgets(&mut self, chosen: impl Fn(&Self, WidgetId) -> bool) {
        while let Some(index) = self.presses.0.iter().position(|press| {
            matches!(press.owner, Owner::Control(widget) | Owner::Listener(widget) if chosen(self, widget))
        }) {
            let press = &mut self.presses.0[index];
            let (input, player, owner) = (press.input, press.player, std::mem::replace(&mut press.owner, Owner::Ui));
            self.let_go_of_widget(input, player, owner);
        }
        self.release_pointer(chosen);
    }

    fn let_go_of_widget(&mut self, input: Input, player: PlayerId, owner: Owner) {
        match owner {
            Owner::Control(control) => self.tree.set_state(control, State::PRESSED, false),
            Owner::Listener(widget) => {
                _ = self.dispatch(widget, Event::Input(input, ButtonState::Released), player)
            }
            Owner::Game | Owner::Ui | Owner::Forgotten => {}
        }
    }
}
