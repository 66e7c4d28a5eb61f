//! Shardkeeper, a very small game with a title menu, a HUD, a dialogue, enemies to target, a map, a bag to drag items
//! in, a pause menu, settings and dialogs. It speaks English, and in machine-made translations German, Japanese and
//! Arabic.
//!
//! F12 opens the inspector, and Shift+F1 frees the mouse. Pads work with `--features gamepad`. With
//! `--features reload`, saving a file in `ui` changes the running game.
//!
//! With `--tour FOLDER` it plays itself with no window, and writes pictures there. With `--record FILE` it writes
//! your input there as a script.

#[path = "../art/mod.rs"]
mod art;
mod bag;
#[cfg(test)]
mod checks;
mod combat;
mod controls;
mod dialogue;
pub(crate) mod game;
mod hud;
mod languages;
mod menus;
mod ruins;
mod scene;
mod screens;
mod settings;
#[cfg(test)]
mod soak;
pub(crate) mod tour;
mod travel;
pub(crate) mod world;

use std::process::ExitCode;

use proscenium::App;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (app, run) = (App::new("Shardkeeper"), |app: App| {
        game::Shardkeeper::new().and_then(|(game, ui)| app.run(ui, game))
    });
    let outcome = match arguments.as_slice() {
        [] => run(app),
        [flag, file] if flag == "--record" => run(app.record(file)),
        [flag, folder] if flag == "--tour" => tour::play(folder.as_ref()),
        _ => {
            eprintln!("usage: demo [--tour FOLDER | --record FILE]");
            return ExitCode::from(2);
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
