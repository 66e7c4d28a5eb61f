//! The `[keys]` table, which the settings file and the bindings file share.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{Fault, Word, parsed, word};
use crate::input::{Action, Bindings, Chord};

/// The chords of each action, by its name.
pub(super) type Keys = BTreeMap<Word, Vec<Word>>;

/// One of these goes before a name that would not be enough to find the action.
const GAMEPLAY: &str = "gameplay:";
const MENU: &str = "menu:";

impl Bindings {
    pub(super) fn keys(&self) -> Keys {
        let known = self.by_action.iter().map(|(action, chords)| (self.name_in_file(*action), chords));
        let unknown = self.unknown.iter().map(|(name, chords)| (name.clone(), chords));
        unknown.chain(known).map(|(name, chords)| (word(name), chords.iter().map(word).collect())).collect()
    }

    /// Only the actions whose chords are not their defaults, and those that the game no longer has.
    pub(super) fn changed_keys(&self, defaults: &Self) -> Keys {
        let mut keys = self.keys();
        for action in defaults.all_actions().filter(|&action| self.chords(action).eq(defaults.chords(action)))
        {
            keys.remove(&word(self.name_in_file(action)));
        }
        keys
    }

    /// A copy with the chords of each action that a file names.
    pub(super) fn with_keys(&self, keys: &Keys) -> Result<Self, Fault> {
        let (mut bindings, mut seen) = (self.clone(), BTreeSet::new());
        let mut essential_names = Vec::new();
        for (name, written) in keys {
            let mut chords = Vec::new();
            for chord in written {
                let chord = parsed::<Chord>(chord)?;
                if !chords.contains(&chord) {
                    chords.push(chord);
                }
            }
            let Some(action) = self.action_named(name.get_ref()) else {
                bindings.unknown.insert(name.get_ref().clone(), chords);
                continue;
            };
            if !seen.insert(action) {
                return Err(Fault(name.span(), format!("the key `{}` is there twice", name.get_ref())));
            }
            if self.all_actions().all(|known| known != action) {
                bindings.without_default.insert(action);
            }
            *bindings.chords_mut(action) = chords;
            if action.is_essential() {
                essential_names.push((action, name));
            }
        }
        for (action, name) in essential_names {
            self.check_essential(action, &bindings).map_err(|fault| Fault(name.span(), fault))?;
        }
        Ok(bindings)
    }

    /// A copy that also has the unknown actions of the file that it is about to replace.
    pub(super) fn with_unknown_of(&self, on_disk: Self) -> Self {
        let mut unknown = on_disk.unknown;
        unknown.extend(self.unknown.clone());
        Self { unknown, ..self.clone() }
    }

    fn name_in_file(&self, action: Action) -> String {
        let has_namesake = self.all_actions().any(|other| other != action && other.name() == action.name());
        if has_namesake || self.without_default.contains(&action) {
            format!("{}{}", if action.is_gameplay() { GAMEPLAY } else { MENU }, action.name())
        } else {
            action.name().to_owned()
        }
    }

    /// The action that a key of the table means. The letter case counts only where it tells two actions apart.
    fn action_named(&self, written: &str) -> Option<Action> {
        let find = |name: &str, is_of_kind: &dyn Fn(&Action) -> bool| {
            crate::name::find(self.all_actions().filter(is_of_kind), name, |action| action.name())
        };
        find(written, &|_| true).or_else(|| {
            let (kind, name) = written.split_at(written.find(':')? + 1);
            let is_gameplay = kind.eq_ignore_ascii_case(GAMEPLAY);
            if !is_gameplay && !kind.eq_ignore_ascii_case(MENU) {
                return None;
            }
            find(name, &|action| action.is_gameplay() == is_gameplay)
                .or_else(|| Action::from_file(name, is_gameplay))
        })
    }

    /// Checks that a file leaves a player a way to confirm or cancel on each device that had one.
    fn check_essential(&self, action: Action, loaded: &Self) -> Result<(), String> {
        let has =
            |bindings: &Self, on_pad| bindings.chords(action).any(|chord| chord.input.is_pad() == on_pad);
        for (on_pad, device) in [(false, "key"), (true, "pad button")] {
            if has(self, on_pad) && !has(loaded, on_pad) {
                return Err(format!(
                    "{} needs a {device}, or a player could be stuck in a menu",
                    action.name()
                ));
            }
        }
        match loaded
            .chords(Action::CONFIRM)
            .find(|&chord| loaded.chords(Action::CANCEL).any(|other| other == chord))
        {
            Some(both) => Err(format!("{both} cannot be both Confirm and Cancel")),
            None => Ok(()),
        }
    }
}
