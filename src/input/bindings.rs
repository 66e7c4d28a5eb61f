//! Which inputs stand for which actions.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{Action, Chord, Input, Key, Modifiers, PadButton};

/// Which inputs stand for which actions. Each player has their own, which can be saved and loaded.
///
/// ```
/// # use proscenium::{Action, Bindings, Key};
/// const JUMP: Action = Action::gameplay("Jump");
///
/// let mut bindings = Bindings::default();
/// bindings.bind(Action::UP, Key::KeyW).bind(JUMP, Key::Space);
/// assert!(bindings.actions(Key::Space).any(|action| action == JUMP));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    /// An action stays listed when it has no chord left, so that a file can still name it.
    pub(crate) by_action: Vec<(Action, Vec<Chord>)>,
    /// What keys have been seen to type.
    pub(crate) legends: BTreeMap<Key, char>,
}

/// What rebinding does when another action has the chord.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnConflict {
    /// The other action gets the chord that this one gave up.
    #[default]
    Swap,
    /// Nothing changes.
    Refuse,
}

/// How rebinding an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rebinding {
    /// The action has the chord now.
    Bound {
        /// The new chord.
        chord: Chord,
        /// The action that had it, and has the old one now.
        swapped: Option<Action>,
    },
    /// Nothing changed, since another action has the chord and may not lose it.
    Refused {
        /// What was pressed.
        chord: Chord,
        /// The action that has it.
        conflict: Action,
    },
    /// Nothing was pressed in time.
    TimedOut,
    /// The game called it off, or the screen that was active at the start closed.
    Cancelled,
}

impl Bindings {
    /// No action bound to anything.
    pub fn empty() -> Self {
        Self { by_action: Vec::new(), legends: BTreeMap::new() }
    }

    /// Adds a way to perform an action, whatever else it stands for.
    pub fn bind(&mut self, action: Action, chord: impl Into<Chord>) -> &mut Self {
        let (chords, chord) = (self.chords_mut(action), chord.into());
        if !chords.contains(&chord) {
            chords.push(chord);
        }
        self
    }

    /// Takes one away.
    pub fn unbind(&mut self, action: Action, chord: impl Into<Chord>) -> &mut Self {
        let chord = chord.into();
        self.chords_mut(action).retain(|known| *known != chord);
        self
    }

    /// Makes a player's change: `chord` replaces the action's first one on the same kind of device, pad or not.
    ///
    /// It never leaves two actions of one kind on a chord, nor Confirm or Cancel without one. It takes no chord from
    /// Menu, since a player who presses Escape or Start means to back out, and not to move their pause key.
    pub fn rebind(&mut self, action: Action, chord: impl Into<Chord>, on_conflict: OnConflict) -> Rebinding {
        let chord = chord.into();
        let alike = |other: &Chord| other.input.is_pad() == chord.input.is_pad();
        let old = self.chords(action).find(alike).filter(|_| self.chords(action).all(|known| known != chord));
        let rivals: Vec<_> = self.conflicts(action, chord).collect();
        let is_stranded = |rival: Action| {
            rival.is_essential() && old.is_none() && self.chords(rival).filter(alike).count() == 1
        };
        if let Some(&conflict) = rivals
            .iter()
            .find(|&&rival| on_conflict == OnConflict::Refuse || rival == Action::MENU || is_stranded(rival))
        {
            return Rebinding::Refused { chord, conflict };
        }

        for &rival in &rivals {
            let replacement = old.filter(|old| self.chords(rival).all(|known| known != *old));
            let chords = self.chords_mut(rival);
            *chords = chords
                .iter()
                .filter_map(|&known| if known == chord { replacement } else { Some(known) })
                .collect();
        }
        // In front, so that prompts show it.
        let chords = self.chords_mut(action);
        chords.retain(|known| *known != chord && Some(*known) != old);
        chords.insert(0, chord);
        Rebinding::Bound { chord, swapped: rivals.first().copied() }
    }

    /// The other actions of the same kind, menu or gameplay, that have this chord.
    pub fn conflicts(&self, action: Action, chord: Chord) -> impl Iterator<Item = Action> {
        let rivals =
            self.by_action.iter().filter(move |(other, _)| *other != action && other.scope == action.scope);
        rivals.filter(move |(_, chords)| chords.contains(&chord)).map(|(other, _)| *other)
    }

    /// Every action that is or was bound, in the order in which they were first bound.
    pub fn all_actions(&self) -> impl Iterator<Item = Action> {
        self.by_action.iter().map(|(action, _)| *action)
    }

    /// The ways to perform an action. Prompts show the first that suits the player's device.
    pub fn chords(&self, action: Action) -> impl Iterator<Item = Chord> {
        self.by_action
            .iter()
            .filter(move |(known, _)| *known == action)
            .flat_map(|(_, chords)| chords)
            .copied()
    }

    /// What a press stands for. Only the chords that use the most of its modifiers count: Shift+Tab is not also Tab.
    pub fn actions<C: Into<Chord>>(&self, pressed: C) -> impl Iterator<Item = Action> + Clone + use<C> {
        let pressed = pressed.into();
        let pairs = self
            .by_action
            .iter()
            .flat_map(|(action, chords)| chords.iter().map(move |chord| (*action, *chord)));
        let fitting = pairs.filter(|(_, chord)| chord.accepts(pressed));
        let used = |chord: Chord| chord.modifiers.bits().count_ones();
        let most = fitting.clone().map(|(_, chord)| used(chord)).max();
        let actions: SmallVec<[_; 4]> =
            fitting.filter(|(_, chord)| Some(used(*chord)) == most).map(|(it, _)| it).collect();
        actions.into_iter()
    }

    /// What is printed on a key: the letter that it was last seen to type, or else its name on a US keyboard.
    pub fn legend(&self, key: Key) -> String {
        if let Some(letter) = self.legends.get(&key) {
            return letter.to_string();
        }
        let short = match key {
            Key::Escape => "Esc",
            Key::ShiftLeft => "Shift",
            Key::ShiftRight => "Right Shift",
            Key::ControlLeft => "Ctrl",
            Key::ControlRight => "Right Ctrl",
            Key::AltLeft => "Alt",
            Key::AltRight => "Right Alt",
            Key::SuperLeft | Key::SuperRight => "Super",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::Backquote => "`",
            Key::Minus => "-",
            Key::Equal => "=",
            Key::BracketLeft => "[",
            Key::BracketRight => "]",
            Key::Backslash => "\\",
            Key::Semicolon => ";",
            Key::Quote => "'",
            Key::Comma => ",",
            Key::Period => ".",
            Key::Slash => "/",
            _ => return Input::Key(key).to_string().replace("Numpad", "Num "),
        };
        short.to_owned()
    }

    /// Notes what a key types. Returns whether that changes its legend.
    pub(crate) fn learn_legend(&mut self, key: Key, typed: char) -> bool {
        // "ß" has no capital of one letter.
        let mut capital = typed.to_uppercase();
        let letter = capital.next().filter(|_| capital.next().is_none()).unwrap_or(typed);
        let is_keypad = (Key::Numpad0..=Key::NumpadEnter).contains(&key);
        let is_new = !(typed.is_whitespace() || typed.is_control() || is_keypad)
            && self.legend(key) != letter.to_string();
        if is_new {
            self.legends.insert(key, letter);
        }
        is_new
    }

    pub(crate) fn chords_mut(&mut self, action: Action) -> &mut Vec<Chord> {
        let index = self.by_action.iter().position(|(known, _)| *known == action).unwrap_or_else(|| {
            self.by_action.push((action, Vec::new()));
            self.by_action.len() - 1
        });
        &mut self.by_action[index].1
    }
}

impl Default for Bindings {
    fn default() -> Self {
        use PadButton::*;
        let table: [(Action, &[Key], &[PadButton]); 10] = [
            (Action::CONFIRM, &[Key::Enter, Key::Space, Key::NumpadEnter], &[South]),
            (Action::CANCEL, &[Key::Escape], &[East]),
            (Action::MENU, &[Key::Escape], &[Start]),
            (Action::UP, &[Key::ArrowUp], &[DPadUp, LeftStickUp]),
            (Action::DOWN, &[Key::ArrowDown], &[DPadDown, LeftStickDown]),
            (Action::LEFT, &[Key::ArrowLeft], &[DPadLeft, LeftStickLeft]),
            (Action::RIGHT, &[Key::ArrowRight], &[DPadRight, LeftStickRight]),
            (Action::NEXT_TAB, &[Key::KeyE], &[RightShoulder]),
            (Action::PREVIOUS_TAB, &[Key::KeyQ], &[LeftShoulder]),
            (Action::NEXT, &[Key::Tab], &[]),
        ];
        let mut bindings = Self::empty();
        for (action, keys, buttons) in table {
            let inputs = keys.iter().copied().map(Input::Key).chain(buttons.iter().copied().map(Input::Pad));
            bindings.chords_mut(action).extend(inputs.map(Chord::from));
        }
        bindings.bind(Action::PREVIOUS, Chord::new(Modifiers::SHIFT, Key::Tab));
        bindings
    }
}
