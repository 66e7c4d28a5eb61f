//! Shardkeeper, a very small game for one or two. It has a title, save slots, a loading screen, a HUD with a feed, a dialogue,
//! subtitles, enemies to target, a map, a bag, a skill tree, a terminal that opens a gate, a pause menu, settings and sound. It speaks
//! English, and in machine-made translations German, Japanese and Arabic. Start reading at `game.rs`, and at `ui/dusk.dui` for its look.
//!
//! F12 opens the inspector, and Shift+F1 frees the mouse. Pads work with `--features gamepad`, and Start on a spare one
//! brings in the second player. With `--features reload`, saving a file in `ui` changes the running game.
//!
//! Saves and settings go to `shardkeeper` in the user's data folder, or with `--guest` to a folder that is gone afterwards. With
//! `--record FILE` a guest's input is written there as a script. With `--tour FOLDER` it plays itself with no window, and
//! writes a picture of each screen there, and with `--film FOLDER` each frame of a short scene.

#[path = "../art/mod.rs"]
mod art;
mod bag;
#[cfg(test)]
mod checks;
mod combat;
mod controls;
mod dialogue;
mod feed;
mod film;
pub(crate) mod game;
mod hero;
mod hud;
mod items;
mod languages;
mod level;
mod loading;
mod menus;
mod mixer;
mod music;
mod options;
mod profile;
mod ruins;
mod saves;
mod scene;
mod screens;
mod seat;
mod skills;
#[cfg(test)]
mod soak;
mod sound;
mod speaker;
mod terminal;
pub(crate) mod tour;
mod travel;
pub(crate) mod world;

use std::process::ExitCode;

use proscenium::{App, Result, Video};

use self::{game::Shardkeeper, profile::Profile};

fn run(app: App, profile: Result<Profile>) -> Result<()> {
    let (game, ui) = Shardkeeper::new(profile?)?;
    app.video(Video::default().mode(options::window_mode(&game.options))).run(ui, game)
}

fn main() -> ExitCode {
    let (app, arguments) = (App::new("Shardkeeper"), Vec::from_iter(std::env::args().skip(1)));
    let outcome = match arguments.as_slice() {
        [] => run(app, Ok(Profile::open(dirs::data_dir().unwrap_or_default().join("shardkeeper")))),
        [flag] if flag == "--guest" => run(app, Profile::guest()),
        [flag, file] if flag == "--record" => run(app.record(file), Profile::guest()),
        [flag, folder] if flag == "--tour" => tour::play(folder.as_ref()),
        [flag, folder] if flag == "--film" => film::play(folder.as_ref()),
        _ => {
            eprintln!("usage: demo [--guest | --record FILE | --tour FOLDER | --film FOLDER]");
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
