//! Named actions.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use crate::{
    geometry::Direction,
    locale::{Phrase, tr},
};

/// The most names, and the longest, that files can bring for actions. They are kept until the program ends.
const MOST_NAMES_FROM_FILES: usize = 4096;
const LONGEST_NAME_FROM_A_FILE: usize = 256;

/// What a player means by a press, whichever key or button it was.
///
/// An action belongs to menus or to gameplay. Two of different kinds may share a key without conflict, as Confirm and
/// a jump share Space.
///
/// ```
/// # use proscenium::prelude::*;
/// const JUMP: Action = Action::gameplay("Jump");
///
/// let mut ui = Ui::new();
/// ui.bind(JUMP, Key::Space).bind(JUMP, PadButton::South);
/// assert!(ui.player(PlayerId::ONE).bindings().actions(Key::Space).any(|it| it == JUMP));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Action {
    name: &'static str,
    pub(super) scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Scope {
    Menus,
    Gameplay,
}

impl Action {
    /// Presses the selected control. Enter, Space and pad South.
    pub const CONFIRM: Self = Self::menu("Confirm");
    /// Goes back. Escape and pad East.
    pub const CANCEL: Self = Self::menu("Cancel");
    /// Asks for the pause menu, when no screen takes the press. Escape and pad Start.
    pub const MENU: Self = Self::gameplay("Menu");
    /// Moves the selection up. The arrow, the D-pad and the left stick, as for the other three.
    pub const UP: Self = Self::menu("Up");
    /// Moves the selection down.
    pub const DOWN: Self = Self::menu("Down");
    /// Moves the selection left.
    pub const LEFT: Self = Self::menu("Left");
    /// Moves the selection right.
    pub const RIGHT: Self = Self::menu("Right");
    /// Selects the next control in tree order. Tab.
    pub const NEXT: Self = Self::menu("Next");
    /// Selects the one before. Shift+Tab.
    pub const PREVIOUS: Self = Self::menu("Previous");
    /// Shows the next tab. E and the right shoulder button.
    pub const NEXT_TAB: Self = Self::menu("NextTab");
    /// Shows the tab before. Q and the left shoulder button.
    pub const PREVIOUS_TAB: Self = Self::menu("PreviousTab");

    /// Goes a page up in a list or a text, or zooms a board out. Page Up and the left trigger.
    ///
    /// This and the next three give way: where a game has another action on the same key or button, that is tried first.
    pub const PAGE_UP: Self = Self::menu("PageUp");
    /// Goes a page down, or zooms a board in. Page Down and the right trigger.
    pub const PAGE_DOWN: Self = Self::menu("PageDown");
    /// Marks or unmarks an item in a list with multiple selection. X and pad West.
    pub const MARK: Self = Self::menu("MarkItem");
    /// Opens the context menu of the selected control. The Menu key, Shift+F10 and pad North.
    pub const CONTEXT_MENU: Self = Self::menu("ContextMenu");

    /// An action of the game's own that is used in menus, such as sorting a list.
    pub const fn menu(name: &'static str) -> Self {
        Self { name, scope: Scope::Menus }
    }

    /// An action of the game's own that is used while playing, such as jumping or opening the map.
    pub const fn gameplay(name: &'static str) -> Self {
        Self { name, scope: Scope::Gameplay }
    }

    /// The action that a file names, which equals the game's own constant of that name and kind. `None` past the limits.
    pub(crate) fn from_file(name: &str, is_gameplay: bool) -> Option<Self> {
        static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        if !names.contains(name)
            && names.len() < MOST_NAMES_FROM_FILES
            && name.len() <= LONGEST_NAME_FROM_A_FILE
        {
            names.insert(String::leak(name.into()));
        }
        names.get(name).map(|name| if is_gameplay { Self::gameplay(name) } else { Self::menu(name) })
    }

    /// Whether a file means the action by this name. Neither letter case nor underscores count.
    pub fn is_named(self, name: &str) -> bool {
        crate::name::same(self.name, name)
    }

    /// Whether it was made with [`gameplay`](Self::gameplay).
    pub fn is_gameplay(self) -> bool {
        self.scope == Scope::Gameplay
    }

    /// Its name, which saved bindings know it by.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// What a bindings screen calls it. For `StepLeft` that is the message `action-step-left`, or with none "Step left".
    pub fn label(self) -> Phrase {
        let mut words = String::new();
        let mut follows_small_letter = false;
        for letter in self.name.chars().map(|letter| if letter == '_' { ' ' } else { letter }) {
            if letter.is_uppercase() && follows_small_letter {
                words.push(' ');
            }
            follows_small_letter = letter.is_lowercase();
            if words.is_empty() {
                words.extend(letter.to_uppercase())
            } else {
                words.extend(letter.to_lowercase())
            }
        }
        tr(format!("action-{}", words.to_lowercase().replace(' ', "-"))).or(words)
    }

    /// Its direction, if it is one of the four.
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self == direction.into())
    }

    /// Whether holding it down moves the selection again and again.
    pub(crate) fn repeats(self) -> bool {
        self.direction().is_some()
            || [Self::NEXT, Self::PREVIOUS, Self::PAGE_UP, Self::PAGE_DOWN].contains(&self)
    }

    /// Whether it only gets a press that no other action wants, and so conflicts with none.
    pub(crate) fn gives_way(self) -> bool {
        [Self::PAGE_UP, Self::PAGE_DOWN, Self::MARK, Self::CONTEXT_MENU].contains(&self)
    }

    /// Whether a player without it could be stuck in a menu.
    pub(crate) fn is_essential(self) -> bool {
        self == Self::CONFIRM || self == Self::CANCEL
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
