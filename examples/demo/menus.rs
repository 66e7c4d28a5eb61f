//! What the menus ask of the game, and the dialogs.

use proscenium::{Routed, prelude::*};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Command {
    NewGame,
    ShowSettings,
    ShowTitle,
    AskToQuit,
    Quit,
    Stay,
    ChooseTarget,
    ShowMap,
    ShowBag,
}

impl Command {
    /// The one that a route such as `OnClick -> NewGame` names.
    pub fn read(routed: &Routed) -> Option<Self> {
        Data::from(&*routed.name).to().ok()
    }
}

pub fn quit_dialog() -> Screen {
    let dialog = Dialog::new(tr("quit-title"), tr("quit-body"), Command::Stay);
    Screen::from(dialog.safe_button(tr("quit-stay"), Command::Stay).button(tr("quit-confirm"), Command::Quit))
        .action_bar()
}

pub fn victory(seconds: f32) -> Screen {
    let body = tr("victory-body").arg("seconds", seconds.round());
    let dialog = Dialog::new(tr("victory-title"), body, Command::ShowTitle);
    Screen::from(dialog.button(tr("play-again"), Command::NewGame).button(tr("to-title"), Command::ShowTitle))
        .action_bar()
}
