//! The states that a widget can be in, and what a rule asks of them.

use std::sync::Arc;

bitflags::bitflags! {
    /// What is happening to a widget. Styles can depend on it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct State: u16 {
        /// The pointer has moved onto it.
        const HOVERED = 1;
        /// It is a player's selection.
        const FOCUSED = 1 << 1;
        /// It is being held down.
        const PRESSED = 1 << 2;
        /// It or an ancestor is not enabled.
        const DISABLED = 1 << 3;
        /// One of its descendants is a player's selection.
        const FOCUS_WITHIN = 1 << 4;
        /// It is on, or is the chosen tab or option.
        const CHECKED = 1 << 5;
        /// It is being typed in, is open, or waits for a key.
        const EDITING = 1 << 6;
        /// It is the option that Confirm would choose in the control around it.
        const HIGHLIGHTED = 1 << 7;
        /// What it holds has been picked up.
        const DRAGGED = 1 << 8;
        /// What is being dragged is over it, and it would take that.
        const DROP_TARGET = 1 << 9;
        /// It is the row of a list's selected item, wherever focus is.
        const SELECTED = 1 << 10;
        /// It is the row of one of several items that a player has marked in a list.
        const MARKED = 1 << 11;
        /// What is being dragged is over it, and it takes drops, but not that one.
        const DROP_REFUSED = 1 << 12;
    }
}

impl State {
    /// The states that a widget reports itself.
    pub(crate) const OWN: Self = Self::CHECKED.union(Self::EDITING).union(Self::HIGHLIGHTED);

    /// A control that was disabled under the pointer must not keep its highlight.
    pub(crate) fn as_shown(self) -> Self {
        if self.contains(Self::DISABLED) { self - (Self::HOVERED | Self::PRESSED) } else { self }
    }

    /// Returns this state if `condition` holds, and otherwise no state.
    #[must_use]
    pub const fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

/// When a rule holds: while a widget is in some states, and some of its ancestors are in others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub own: State,
    pub ancestors: Vec<AncestorState>,
}

/// The states of the nearest ancestor with a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AncestorState {
    pub name: Arc<str>,
    pub state: State,
}

/// The states that a widget's rules are held against.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Situation<'a> {
    pub own: State,
    /// One for each name that its rules ask about.
    pub ancestors: &'a [AncestorState],
}

impl Condition {
    /// The name that also stands for the widget whose template a rule is in, or else for the nearest control around it.
    pub const CONTROL: &'static str = "Control";

    pub fn of_ancestor(name: &str, state: State) -> Self {
        Self { own: State::empty(), ancestors: vec![AncestorState { name: name.into(), state }] }
    }

    /// What a control's condition is for a widget inside that control.
    pub fn of_control(self) -> Self {
        if self.own.is_empty() {
            self
        } else {
            Self::of_ancestor(Self::CONTROL, self.own).and(&Self { own: State::empty(), ..self })
        }
    }

    pub fn is_always(&self) -> bool {
        self.own.is_empty() && self.ancestors.is_empty()
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.own |= other.own;
        self.ancestors.extend_from_slice(&other.ancestors);
        self
    }

    #[inline]
    pub fn holds(&self, now: Situation) -> bool {
        let is_met = |needed: &AncestorState| {
            now.ancestors.iter().any(|found| found.name == needed.name && found.state.contains(needed.state))
        };
        now.own.contains(self.own) && self.ancestors.iter().all(is_met)
    }
}

impl From<State> for Condition {
    fn from(own: State) -> Self {
        Self { own, ancestors: Vec::new() }
    }
}

impl From<State> for Situation<'_> {
    fn from(own: State) -> Self {
        Self { own, ancestors: &[] }
    }
}
