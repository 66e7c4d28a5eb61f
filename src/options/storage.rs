//! Loading and saving the options, and each player's bindings beside them.

use std::path::{Path, PathBuf};

use serde_json::Value;
use smallvec::SmallVec;

use super::{Options, file};
use crate::{
    diagnostic::{Code, Diagnostic},
    error::Result,
    input::{self, Action, Bindings, Chord, PlayerId},
    name,
    ui::Ui,
};

const OPTIONS_FILE: &str = "options.toml";

/// A player, from when they join until they leave.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stay {
    player: PlayerId,
    departures: u32,
}

fn bindings_path(folder: &Path, player: PlayerId) -> PathBuf {
    folder.join(if player == PlayerId::ONE {
        "keys.toml".into()
    } else {
        format!("keys-{}.toml", player.index() + 1)
    })
}

fn unless_missing(outcome: Result<()>) -> Result<()> {
    outcome.or_else(|error| if error.is_missing_file() { Ok(()) } else { Err(error) })
}

impl Options {
    /// Reads `options.toml` and the players' bindings from a folder, where Apply saves them from now on. Add the options and
    /// bind the game's actions first.
    ///
    /// A file that is missing is no error. One that is broken changes nothing, and is copied to `NAME.broken` before it is saved
    /// over. A value that an option can no longer have gives way to the nearest or the default, with a diagnostic.
    pub fn load(&mut self, ui: &mut Ui, folder: impl Into<PathBuf>) -> Result<()> {
        let path = self.folder.insert(folder.into()).join(OPTIONS_FILE);
        let text = input::file::read(&path);
        let options = text.and_then(|text| self.read_toml(ui, &text).map_err(|error| error.in_file(&path)));
        self.stays.clear();
        unless_missing(options).and(self.welcome_players(ui))
    }

    /// Reads options from TOML text that the game stores itself, as [`load`](Self::load) does from a file.
    pub fn read_toml(&mut self, ui: &mut Ui, text: &str) -> Result<()> {
        let entries = file::parse(text)?;
        self.saved = self.defaults();
        self.unhonoured.clear();
        for entry in entries {
            let remark = match self.specs.iter().find(|spec| name::same(spec.name, &entry.name)) {
                Some(spec) => {
                    let (value, remark) = entry.read(spec);
                    self.saved.0.insert(spec.name, value);
                    self.unhonoured.extend(remark.as_ref().map(|_| spec.name));
                    remark
                }
                None => Some(format!("the game has no option `{}`, which is kept in the file", entry.name)),
            };
            if let Some(remark) = remark {
                ui.report(Diagnostic::warning(
                    Code::NotHonoured,
                    format!("line {} of the options: {remark}", entry.line),
                ));
            }
        }
        self.text = text.into();
        self.in_file.clone_from(&self.saved);
        self.draft.clone_from(&self.saved);
        self.current.clone_from(&self.saved);
        self.is_screen_stale = true;
        self.run_effects(ui);
        Ok(())
    }

    /// The applied options as TOML text, with whatever else the text that was last read had.
    pub fn to_toml(&self) -> Result<String> {
        self.rewrite(&self.text)
    }

    fn rewrite(&self, old: &str) -> Result<String> {
        // In place of a file that is gone or broken, the one that was loaded is the start.
        let old = if old.is_empty() { &self.text } else { old };
        let all = self.specs.iter().map(|spec| (spec, &self.saved.0[spec.name]));
        file::rewrite(old, all.filter(|(spec, value)| self.in_file.0.get(spec.name) != Some(value)))
    }

    /// Writes the applied options and the bindings of every player who is there to the folder of [`load`](Self::load), each file in
    /// one step. Apply does this, and so a game needs it only after [`set`](Self::set). With no folder it does nothing.
    pub fn save(&mut self, ui: &mut Ui) -> Result<()> {
        self.follow_players(ui);
        let mut outcome = self.save_values();
        let Some(folder) = &self.folder else { return outcome };
        let defaults = ui.settings().bindings.clone();
        for id in ui.players() {
            let (path, player) = (bindings_path(folder, id), ui.player(id));
            let editing = self.session.as_ref().filter(|session| session.player == id);
            let applied = editing.map_or(player.bindings(), |session| &session.bindings);
            if crate::storage::exists(&path) || !applied.has_same_chords(&defaults) {
                outcome = outcome.and(applied.save_changes(path, &defaults));
            }
        }
        outcome
    }

    /// Writes the options' file, and notes what it now has, since the next save writes only what differs from that.
    fn save_values(&mut self) -> Result<()> {
        if let Some(folder) = &self.folder {
            input::file::write(&folder.join(OPTIONS_FILE), |old| self.rewrite(old))?;
        }
        self.text = self.to_toml()?;
        self.unhonoured.retain(|name| self.in_file.0.contains_key(name));
        self.in_file.clone_from(&self.saved);
        Ok(())
    }

    /// Loads the bindings of the players who have joined since the last time, and reports a file that cannot be read.
    pub(super) fn follow_players(&mut self, ui: &mut Ui) {
        if let Err(error) = self.welcome_players(ui) {
            ui.report(Diagnostic::warning(Code::Unreadable, error.to_string()));
        }
    }

    fn welcome_players(&mut self, ui: &mut Ui) -> Result<()> {
        let stays =
            ui.players().map(|player| Stay { player, departures: ui.coordinator.players.departures(player) });
        let stays: SmallVec<[Stay; 4]> = stays.collect();
        if self.stays[..] == stays[..] {
            return Ok(());
        }
        let known = std::mem::replace(&mut self.stays, stays.to_vec());
        self.effected = Default::default();
        self.run_effects(ui);
        let newcomers = stays.into_iter().filter(|stay| !known.contains(stay));
        newcomers.map(|stay| unless_missing(self.load_bindings(ui, stay.player))).fold(Ok(()), Result::and)
    }

    fn load_bindings(&self, ui: &mut Ui, player: PlayerId) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let (defaults, mut bindings) = (ui.settings().bindings.clone(), ui.player(player).bindings().clone());
        bindings.load(bindings_path(folder, player))?;
        // The file may be from before that option was last changed.
        if let Some(on_east) = self.current.0.get(super::CONFIRM_ON_EAST.name()).and_then(Value::as_bool) {
            bindings.set_confirm_on_east(on_east);
        }
        for (action, chord) in taken_defaults(&bindings, &defaults) {
            bindings.unbind(action, chord);
            let remark = format!(
                "the player has given {chord} to another action, so {} goes without it",
                action.name()
            );
            ui.report(Diagnostic::warning(Code::NotHonoured, remark));
        }
        *ui.player(player).bindings_mut() = bindings;
        Ok(())
    }
}

/// The default chords that a player had already given to another action, as happens when a patch brings a new one.
fn taken_defaults(bindings: &Bindings, defaults: &Bindings) -> Vec<(Action, Chord)> {
    let is_default = |action, chord| defaults.chords(action).any(|default| default == chord);
    let all =
        bindings.all_actions().flat_map(|action| bindings.chords(action).map(move |chord| (action, chord)));
    all.filter(|&(action, chord)| {
        let is_needed = action.is_essential() || action == Action::MENU;
        !is_needed
            && is_default(action, chord)
            && bindings.conflicts(action, chord).any(|rival| !is_default(rival, chord))
    })
    .collect()
}
