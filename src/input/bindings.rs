//! Which inputs stand for which actions.

use std::collections::{BTreeMap, BTreeSet};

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
    /// The actions that only a player has bound. The game will not name them when it next starts, so a file says their kind.
    pub(crate) without_default: BTreeSet<Action>,
    /// What a file has for actions that the game has not named, by name. It is saved again, in case they come back.
    pub(crate) unknown: BTreeMap<String, Vec<Chord>>,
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
    /// The other action loses the chord, and gets none for it.
    Replace,
    /// A dialog lets the player choose among those three. Where there is nobody to ask, nothing changes.
    Ask,
}

/// One of the places that a bindings screen has for each action. When a primary chord is cleared, the secondary one moves up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingSlot {
    /// The first key, mouse button or turn of the wheel, which prompts show.
    PrimaryKey,
    /// The second key, mouse button or turn of the wheel.
    SecondaryKey,
    /// The first of a pad's buttons, which prompts show.
    PrimaryButton,
    /// The second of a pad's buttons.
    SecondaryButton,
}

impl BindingSlot {
    /// Every slot.
    pub const ALL: [Self; 4] =
        [Self::PrimaryKey, Self::SecondaryKey, Self::PrimaryButton, Self::SecondaryButton];

    /// Whether a chord is of its kind of device.
    pub fn suits(self, chord: Chord) -> bool {
        chord.input.is_pad() == matches!(self, Self::PrimaryButton | Self::SecondaryButton)
    }
}

/// How rebinding an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rebinding {
    /// The action has the chord now.
    Bound {
        /// The new chord.
        chord: Chord,
        /// The action that had it. After a swap, that has the old one now.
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
        Self {
            by_action: Vec::new(),
            without_default: BTreeSet::new(),
            unknown: BTreeMap::new(),
            legends: BTreeMap::new(),
        }
    }

    /// Adds a way to perform an action, whatever else it stands for.
    pub fn bind(&mut self, action: Action, chord: impl Into<Chord>) -> &mut Self {
        let (chords, chord) = (self.declare(action).chords_mut(action), chord.into());
        if !chords.contains(&chord) {
            chords.push(chord);
        }
        self
    }

    /// Lists an action that has no chord until a player gives it one, so that [`all_actions`](Self::all_actions) has it.
    pub fn declare(&mut self, action: Action) -> &mut Self {
        self.chords_mut(action);
        self.without_default.remove(&action);
        self
    }

    /// The names of the actions that a loaded file binds and the game has not, as after a patch has retired one. They do
    /// nothing, and are saved again. Binding or declaring such an action gives it its saved chords.
    pub fn unknown_actions(&self) -> impl Iterator<Item = &str> {
        self.unknown.keys().map(String::as_str)
    }

    /// Takes away a way to perform an action.
    pub fn unbind(&mut self, action: Action, chord: impl Into<Chord>) -> &mut Self {
        let chord = chord.into();
        self.chords_mut(action).retain(|known| *known != chord);
        self
    }

    /// Makes a player's change: `chord` replaces the action's first one on the same kind of device, pad or not.
    ///
    /// It never leaves two actions of one kind on a chord, nor Confirm or Cancel without one. It takes no chord from
    /// Menu or Cancel, since a player who presses Escape means to back out. Only Confirm can trade with Cancel, for a chord
    /// that is not also Menu's.
    pub fn rebind(&mut self, action: Action, chord: impl Into<Chord>, on_conflict: OnConflict) -> Rebinding {
        let chord = chord.into();
        let is_known = self.chords(action).any(|known| known == chord);
        let old = self.chords(action).find(|known| known.input.is_pad() == chord.input.is_pad() && !is_known);
        let outcome = self.free_for(action, chord, old, on_conflict);
        if matches!(outcome, Rebinding::Bound { .. }) {
            // In front, so that prompts show it.
            let chords = self.chords_mut(action);
            chords.retain(|known| *known != chord && Some(*known) != old);
            chords.insert(0, chord);
        }
        outcome
    }

    /// Makes a player's change to one slot, by the rules of [`rebind`](Self::rebind). A chord of the other kind of device is
    /// not taken.
    pub fn rebind_slot(
        &mut self,
        action: Action,
        slot: BindingSlot,
        chord: impl Into<Chord>,
        on_conflict: OnConflict,
    ) -> Rebinding {
        let (chord, old) = (chord.into(), self.chord_in(action, slot));
        if !slot.suits(chord) {
            return Rebinding::Cancelled;
        }
        let is_known = self.chords(action).any(|known| known == chord);
        let outcome = self.free_for(action, chord, old.filter(|_| !is_known), on_conflict);
        if matches!(outcome, Rebinding::Bound { .. }) {
            let chords = self.chords_mut(action);
            let place_of = |wanted| chords.iter().position(|&known| Some(known) == wanted);
            match (place_of(old), place_of(Some(chord))) {
                (Some(place), Some(other_place)) => chords.swap(place, other_place),
                (Some(place), None) => chords[place] = chord,
                (None, Some(_)) => {}
                (None, None) => chords.push(chord),
            }
        }
        outcome
    }

    /// Takes a chord from the actions that have it, so that `action` can have it in place of `old`.
    fn free_for(
        &mut self,
        action: Action,
        chord: Chord,
        old: Option<Chord>,
        on_conflict: OnConflict,
    ) -> Rebinding {
        let given = old.filter(|_| on_conflict == OnConflict::Swap);
        let rivals: Vec<_> = self.conflicts(action, chord).collect();
        let is_stranded =
            |rival: Action| rival.is_essential() && given.is_none() && self.is_only_way(rival, chord);
        // Confirm and Cancel may trade a button, as on Nintendo's pads.
        let is_trade = action == Action::CONFIRM && self.chords(Action::MENU).all(|known| known != chord);
        let backs_out = |rival: Action| rival == Action::MENU || (rival == Action::CANCEL && !is_trade);
        let may_take = matches!(on_conflict, OnConflict::Swap | OnConflict::Replace);
        if let Some(&conflict) =
            rivals.iter().find(|&&rival| !may_take || backs_out(rival) || is_stranded(rival))
        {
            return Rebinding::Refused { chord, conflict };
        }

        for &rival in &rivals {
            let replacement = given.filter(|given| self.chords(rival).all(|known| known != *given));
            let chords = self.chords_mut(rival);
            *chords = chords
                .iter()
                .filter_map(|&known| if known == chord { replacement } else { Some(known) })
                .collect();
        }
        if self.all_actions().all(|known| known != action) {
            self.without_default.insert(action);
        }
        Rebinding::Bound { chord, swapped: rivals.first().copied() }
    }

    /// Whether an action has no other chord on the same kind of device.
    fn is_only_way(&self, action: Action, chord: Chord) -> bool {
        self.chords(action).all(|known| known == chord || known.input.is_pad() != chord.input.is_pad())
    }

    /// What is in one of an action's slots.
    pub fn chord_in(&self, action: Action, slot: BindingSlot) -> Option<Chord> {
        let is_secondary = matches!(slot, BindingSlot::SecondaryKey | BindingSlot::SecondaryButton);
        self.chords(action).filter(|&chord| slot.suits(chord)).nth(is_secondary.into())
    }

    /// Empties a slot, and says whether it did. Confirm, Cancel and Menu keep their last key and their last button.
    pub fn clear(&mut self, action: Action, slot: BindingSlot) -> bool {
        let is_needed =
            |chord| (action.is_essential() || action == Action::MENU) && self.is_only_way(action, chord);
        let Some(chord) = self.chord_in(action, slot).filter(|&chord| !is_needed(chord)) else {
            return false;
        };
        self.unbind(action, chord);
        true
    }

    /// Gives an action its default chords again. Any other action that has taken one of those gets its own defaults too.
    pub fn reset(&mut self, action: Action, defaults: &Self) {
        let (mut waiting, mut done) = (vec![action], Vec::new());
        while let Some(action) = waiting.pop() {
            *self.chords_mut(action) = defaults.chords(action).collect();
            done.push(action);
            for chord in defaults.chords(action) {
                let has_taken_it =
                    |rival: &Action| defaults.chords(*rival).all(|own| own != chord) && !done.contains(rival);
                waiting.extend(self.conflicts(action, chord).filter(has_taken_it));
            }
        }
    }

    /// Takes the chords of other bindings, such as the defaults, and keeps what it knows of the keyboard and of retired actions.
    pub fn reset_all(&mut self, defaults: &Self) {
        self.by_action.clone_from(&defaults.by_action);
        self.without_default.clone_from(&defaults.without_default);
    }

    /// Whether every action has the same chords in both.
    pub fn has_same_chords(&self, other: &Self) -> bool {
        self.all_actions()
            .chain(other.all_actions())
            .all(|action| self.chords(action).eq(other.chords(action)))
    }

    /// Has a pad's East button confirm and South cancel, as on Nintendo's consoles, or the other way round. It changes
    /// nothing if a player has moved either action to another button.
    pub fn set_confirm_on_east(&mut self, on_east: bool) {
        let [mut from, mut to] = [PadButton::South, PadButton::East].map(Chord::from);
        if !on_east {
            std::mem::swap(&mut from, &mut to);
        }
        let place = |action, chord| self.chords(action).position(|known| known == chord);
        if let (Some(confirm), Some(cancel)) = (place(Action::CONFIRM, from), place(Action::CANCEL, to)) {
            self.chords_mut(Action::CONFIRM)[confirm] = to;
            self.chords_mut(Action::CANCEL)[cancel] = from;
        }
    }

    /// The other actions of the same kind, menu or gameplay, that have this chord.
    pub fn conflicts(&self, action: Action, chord: Chord) -> impl Iterator<Item = Action> {
        let rivals = self.by_action.iter().filter(move |(other, _)| {
            *other != action && other.scope == action.scope && other.gives_way() == action.gives_way()
        });
        rivals.filter(move |(_, chords)| chords.contains(&chord)).map(|(other, _)| *other)
    }

    /// Every action that is or was bound, in the order in which they were first bound.
    pub fn all_actions(&self) -> impl Iterator<Item = Action> {
        self.by_action.iter().map(|(action, _)| *action)
    }

    /// The ways to perform an action. Prompts show the first that suits the player's device.
    pub fn chords(&self, action: Action) -> impl Iterator<Item = Chord> {
        let known = self.by_action.iter().find(|(known, _)| *known == action).map(|(_, chords)| chords);
        let saved = || self.unknown.iter().find(|(name, _)| action.is_named(name)).map(|(_, chords)| chords);
        known.or_else(saved).into_iter().flatten().copied()
    }

    /// What a press stands for. Only the chords that use the most of its modifiers count: Shift+Tab is not also Tab.
    /// A menu action takes no spare modifier that would make one of the system's chords, such as Alt+Enter or Alt+Tab.
    pub fn actions<C: Into<Chord>>(&self, pressed: C) -> impl Iterator<Item = Action> + Clone + use<C> {
        let pressed = pressed.into();
        let pairs = self
            .by_action
            .iter()
            .flat_map(|(action, chords)| chords.iter().map(move |chord| (*action, *chord)));
        let is_system_chord = |chord: &Chord| {
            let spare = pressed.modifiers - chord.modifiers;
            match chord.input {
                Input::Key(Key::Enter | Key::NumpadEnter | Key::Tab | Key::Space | Key::Escape | Key::F4) => {
                    spare.intersects(Modifiers::ALT | Modifiers::SUPER)
                }
                Input::Key(_) => spare.contains(Modifiers::SUPER),
                _ => false,
            }
        };
        let fitting = pairs.filter(|(action, chord)| {
            chord.accepts(pressed) && (action.is_gameplay() || !is_system_chord(chord))
        });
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
            Key::ContextMenu => "Menu",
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
            let saved = self.unknown.extract_if(.., |name, _| action.is_named(name)).next();
            self.by_action.push((action, saved.map(|(_, chords)| chords).unwrap_or_default()));
            self.by_action.len() - 1
        });
        &mut self.by_action[index].1
    }
}

impl Default for Bindings {
    fn default() -> Self {
        use PadButton::*;
        let table: [(Action, &[Key], &[PadButton]); 14] = [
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
            (Action::PAGE_UP, &[Key::PageUp], &[LeftTrigger]),
            (Action::PAGE_DOWN, &[Key::PageDown], &[RightTrigger]),
            (Action::MARK, &[Key::KeyX], &[West]),
            (Action::CONTEXT_MENU, &[Key::ContextMenu], &[North]),
        ];
        let mut bindings = Self::empty();
        for (action, keys, buttons) in table {
            let inputs = keys.iter().copied().map(Input::Key).chain(buttons.iter().copied().map(Input::Pad));
            bindings.chords_mut(action).extend(inputs.map(Chord::from));
        }
        bindings.bind(Action::CONTEXT_MENU, Chord::new(Modifiers::SHIFT, Key::F10));
        bindings.bind(Action::PREVIOUS, Chord::new(Modifiers::SHIFT, Key::Tab));
        bindings
    }
}
