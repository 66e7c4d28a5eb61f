//! Named actions, and the inputs that are bound to them.

use smallvec::SmallVec;

use super::{Input, Key};
use crate::geometry::Direction;

/// What a player means by a press, whichever key or button it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Action(&'static str);

impl Action {
    /// Presses the selected control. Enter and Space.
    pub const CONFIRM: Self = Self("Confirm");
    /// Goes back. Escape.
    pub const CANCEL: Self = Self("Cancel");
    /// Asks for the pause menu, when no screen takes the press. Escape.
    pub const MENU: Self = Self("Menu");
    /// Moves the selection up.
    pub const UP: Self = Self("Up");
    /// Moves the selection down.
    pub const DOWN: Self = Self("Down");
    /// Moves the selection left.
    pub const LEFT: Self = Self("Left");
    /// Moves the selection right.
    pub const RIGHT: Self = Self("Right");
    /// Selects the next control in tree order. Tab.
    pub const NEXT: Self = Self("Next");
    /// Selects the one before. Shift+Tab.
    pub const PREVIOUS: Self = Self("Previous");
    /// Shows the next tab. E.
    pub const NEXT_TAB: Self = Self("NextTab");
    /// Shows the tab before. Q.
    pub const PREVIOUS_TAB: Self = Self("PreviousTab");

    /// An action of the game's own.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }

    /// Its direction, if it is one of the four.
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self == direction.into())
    }

    /// Whether holding it down moves the selection again and again.
    pub(crate) fn repeats(self) -> bool {
        self.direction().is_some() || self == Self::NEXT || self == Self::PREVIOUS
    }
}

impl From<Direction> for Action {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::UP,
            Direction::Down => Self::DOWN,
            Direction::Left => Self::LEFT,
            Direction::Right => Self::RIGHT,
        }
    }
}

bitflags::bitflags! {
    /// The modifier keys, left and right alike.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// Shift.
        const SHIFT = 1;
        /// Control.
        const CTRL = 1 << 1;
        /// Alt, or Option.
        const ALT = 1 << 2;
        /// The Windows or Command key.
        const SUPER = 1 << 3;
    }
}

impl Modifiers {
    /// The modifier that an input is, or none.
    pub(crate) fn of(input: Input) -> Self {
        match input {
            Input::Key(Key::ShiftLeft | Key::ShiftRight) => Self::SHIFT,
            Input::Key(Key::ControlLeft | Key::ControlRight) => Self::CTRL,
            Input::Key(Key::AltLeft | Key::AltRight) => Self::ALT,
            Input::Key(Key::SuperLeft | Key::SuperRight) => Self::SUPER,
            _ => Self::empty(),
        }
    }
}

/// An input, with the modifiers that must be down too. An input alone converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    /// What must be held already.
    pub modifiers: Modifiers,
    /// What is pressed.
    pub input: Input,
}

impl Chord {
    /// An input with modifiers.
    pub fn new(modifiers: Modifiers, input: impl Into<Input>) -> Self {
        Self { modifiers, input: input.into() }
    }
}

impl<T: Into<Input>> From<T> for Chord {
    fn from(input: T) -> Self {
        Self::new(Modifiers::empty(), input)
    }
}

/// Which inputs stand for which actions.
///
/// ```
/// # use proscenium::{Action, Bindings, Key};
/// let mut bindings = Bindings::default();
/// bindings.bind(Action::UP, Key::KeyW);
/// assert_eq!(bindings.chords(Action::UP).count(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    pairs: Vec<(Action, Chord)>,
}

impl Bindings {
    /// Adds a way to perform an action.
    pub fn bind(&mut self, action: Action, chord: impl Into<Chord>) {
        let pair = (action, chord.into());
        if !self.pairs.contains(&pair) {
            self.pairs.push(pair);
        }
    }

    /// Takes one away.
    pub fn unbind(&mut self, action: Action, chord: impl Into<Chord>) {
        let pair = (action, chord.into());
        self.pairs.retain(|known| *known != pair);
    }

    /// The ways to perform an action, in the order in which they were bound.
    pub fn chords(&self, action: Action) -> impl Iterator<Item = Chord> {
        self.pairs.iter().filter(move |(known, _)| *known == action).map(|(_, chord)| *chord)
    }

    /// What a press stands for. Spare modifiers do no harm, since players hold Shift to run, but only the chords
    /// that use the most of them count: Shift+Tab is not also Tab.
    pub(crate) fn actions(&self, pressed: Chord) -> SmallVec<[Action; 2]> {
        let fitting = self
            .pairs
            .iter()
            .filter(|(_, chord)| chord.input == pressed.input && pressed.modifiers.contains(chord.modifiers));
        let used = |chord: &Chord| chord.modifiers.bits().count_ones();
        let most = fitting.clone().map(|(_, chord)| used(chord)).max();
        fitting.filter(|(_, chord)| Some(used(chord)) == most).map(|(action, _)| *action).collect()
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let pairs = vec![
            (Action::CONFIRM, Key::Enter.into()),
            (Action::CONFIRM, Key::Space.into()),
            (Action::CONFIRM, Key::NumpadEnter.into()),
            (Action::CANCEL, Key::Escape.into()),
            (Action::MENU, Key::Escape.into()),
            (Action::UP, Key::ArrowUp.into()),
            (Action::DOWN, Key::ArrowDown.into()),
            (Action::LEFT, Key::ArrowLeft.into()),
            (Action::RIGHT, Key::ArrowRight.into()),
            (Action::NEXT, Key::Tab.into()),
            (Action::PREVIOUS, Chord::new(Modifiers::SHIFT, Key::Tab)),
            (Action::NEXT_TAB, Key::KeyE.into()),
            (Action::PREVIOUS_TAB, Key::KeyQ.into()),
        ];
        Self { pairs }
    }
}
