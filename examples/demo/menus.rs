//! What the menus ask of the game, and the dialogs.

use proscenium::{Error, Result, Sharing, prelude::*};

use super::saves::SaveSlot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Continue,
    ShowSlots,
    Play(SaveSlot),
    PlayAgain(SaveSlot),
    /// From the loading screen into the level.
    Enter,
    AskToErase(SaveSlot),
    Erase(SaveSlot),
    ShowSettings,
    DropOut,
    ShowTitle,
    ShowTitleUnsaved,
    AskToQuit,
    Quit,
    QuitUnsaved,
    Stay,
}

pub fn quit_dialog() -> Screen {
    let dialog = Dialog::new(tr("quit-title"), tr("quit-body"), Command::Stay);
    Screen::from(dialog.safe_button(tr("quit-stay"), Command::Stay).button(tr("quit-confirm"), Command::Quit))
        .action_bar()
}

pub fn erase_dialog(slot: SaveSlot) -> Screen {
    let dialog = Dialog::new(tr("erase-title").arg("number", slot.0 + 1), tr("erase-body"), Command::Stay);
    Screen::from(
        dialog.safe_button(tr("erase-keep"), Command::Stay).button(tr("erase"), Command::Erase(slot)),
    )
    .action_bar()
}

pub fn damaged_dialog(error: &Error) -> Screen {
    let dialog = Dialog::new(tr("damaged"), error.to_string(), Command::Stay);
    Screen::from(dialog.safe_button(tr("proscenium-back").or("Back"), Command::Stay)).action_bar()
}

pub fn unsaved_dialog(error: &Error, anyway: Command) -> Screen {
    let dialog = Dialog::new(tr("unsaved"), error.to_string(), Command::Stay);
    let dialog = dialog.safe_button(tr("quit-stay"), Command::Stay).button(tr("unsaved.leave"), anyway);
    Screen::from(dialog).sharing(Sharing::Driver).action_bar()
}

pub fn victory(seconds: f32, slot: SaveSlot) -> Screen {
    let body = tr("victory-body").arg("seconds", seconds.floor());
    let dialog = Dialog::new(tr("victory-title"), body, Command::ShowTitle);
    Screen::from(
        dialog
            .safe_button(tr("to-title"), Command::ShowTitle)
            .button(tr("play-again"), Command::PlayAgain(slot)),
    )
    .sharing(Sharing::Driver)
    .action_bar()
}

/// Tells the player of a file that could not be read or written. The game goes on.
pub fn report<T>(ui: &mut Ui, outcome: Result<T>) -> Option<T> {
    let tell = |error: &Error| {
        eprintln!("{error}");
        ui.player(PlayerId::ONE).toast(Toast::from(error.to_string()).seconds(8.0));
    };
    outcome.inspect_err(tell).ok()
}
