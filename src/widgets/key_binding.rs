//! The row that rebinds an action.

use super::action_words::Word;
use super::{input_icon, row, text};
use crate::properties;
use crate::{
    description::{Description, Role},
    diagnostic::Code,
    input::ActionUse,
    input::{Action, Chord, InputState, OnConflict, PadFamily, Rebind},
    locale::{Phrase, tr},
    style::{Align, Justify, Look, State},
    tree::{Element, Event, EventCx, Interaction, IntoElement, Reply, View, Widget},
};

/// The width of each device's column, so that rows line up.
const COLUMN: f32 = 76.0;

/// Shows an action's key and its pad button. A click or Confirm waits for a press, and binds that on whichever device it
/// comes from. A tap, or the rebinding's timeout, calls that off.
///
/// The game hears how it went through [`Notice::Rebound`](crate::Notice::Rebound).
#[derive(Debug)]
pub struct KeyBinding {
    action: Action,
    on_conflict: OnConflict,
    waiting_label: Phrase,
    shown: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shown {
    /// The keyboard's or mouse's, and the pad's.
    Chords([Option<Chord>; 2], PadFamily),
    Waiting,
}

/// A row for an action, with a label.
///
/// ```
/// # use proscenium::prelude::*;
/// let jump = key_binding("Jump", Action::gameplay("Jump"));
/// ```
pub fn key_binding(label: impl IntoElement, action: Action) -> Element<KeyBinding> {
    unlabelled_key_binding(action).child_at(0, label.into_element().grow(1.0))
}

/// Its first child must be a label.
pub(crate) fn unlabelled_key_binding(action: Action) -> Element<KeyBinding> {
    let waiting_label = tr("proscenium-press-a-key").or("Press a key or button…");
    let binding = KeyBinding { action, on_conflict: OnConflict::Swap, waiting_label, shown: None };
    Element::new(binding).watch_input().child(row().align(Align::Center))
}

properties!(KeyBinding {
    /// The action that it shows and rebinds.
    ACTION, action(Action), set_action: Action = action, Paint;
    /// What happens if the new key is another action's. By default the two swap.
    ON_CONFLICT, on_conflict(OnConflict), set_on_conflict: OnConflict = on_conflict, Paint;
    /// What it says while it waits for a press.
    WAITING_LABEL, waiting_label(impl Into<Phrase>), set_waiting_label: Phrase = waiting_label, Paint;
});

impl KeyBinding {
    /// Whether it waits for a press.
    pub fn is_waiting(&self) -> bool {
        self.shown == Some(Shown::Waiting)
    }

    fn due(&self, input: &InputState) -> Shown {
        let chord = |is_pad| input.bindings.chords(self.action).find(|chord| chord.input.is_pad() == is_pad);
        match input.rebinding == Some(self.action) {
            true => Shown::Waiting,
            false => Shown::Chords([false, true].map(chord), input.pad.unwrap_or_default()),
        }
    }

    fn show(&mut self, cx: &mut EventCx, shown: Shown) {
        self.shown = Some(shown);
        let parts = match shown {
            Shown::Waiting => vec![text(&self.waiting_label).look(Look::BODY).erase()],
            Shown::Chords(chords, family) => {
                let icon = |chord: Option<Chord>| {
                    chord.map_or_else(
                        || text("–").look(Look::CAPTION).accessible_role(Role::Hidden).erase(),
                        |it| input_icon(it, family).erase(),
                    )
                };
                chords
                    .map(|chord| row().min_width(COLUMN).justify(Justify::Center).child(icon(chord)).erase())
                    .into()
            }
        };
        let slot = cx.tree().get(cx.id()).and_then(|this| this.children().next_back()).map(|it| it.id());
        cx.defer(move |tree| {
            let Some(Ok(mut slot)) = slot.map(|slot| tree.edit(slot)) else { return };
            slot.clear();
            if let Err(error) = parts.into_iter().try_for_each(|part| slot.append(part).map(drop)) {
                slot.view().warn(Code::NotShown, format!("a key binding cannot be shown: {error}"));
            }
        });
    }
}

impl Widget for KeyBinding {
    fn properties(&self) -> &'static [&'static dyn crate::tree::AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::KEY_BINDING)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::EDITING.only_if(self.is_waiting())
    }

    fn describe(&self, this: View, description: &mut Description) {
        let spoken = |index| this.children().nth(index).map(|it| it.spoken_text()).unwrap_or_default();
        description.name = spoken(0);
        description.value = spoken(1);
    }

    fn action_use(&self, action: Action) -> ActionUse {
        Word::Rebind.on_confirm(action)
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match event {
            Event::Click if self.is_waiting() => cx.send(Rebind::Cancel),
            Event::Click => cx.send(Rebind::Start(self.action, self.on_conflict)),
            Event::InputChanged => {
                let due = cx.input(cx.player()).map(|input| self.due(input));
                if let Some(due) = due.filter(|_| due != self.shown) {
                    self.show(cx, due);
                }
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
