//! A table of actions, with a cell for each slot of their bindings.

use super::{action_words::Word, column, context_menu, input_icon, menu_item, row, scale_box, text};
use crate::{
    description::{Description, Role},
    diagnostic::Code,
    input::{Action, ActionUse, BindingSlot, Chord, OnConflict, PadFamily, Rebind},
    locale::{Phrase, tr},
    properties,
    style::{Align, Look, State, percent},
    text::TextAlign,
    tree::{AnyProperty, Element, Event, EventCx, Interaction, Reply, View, Widget},
    widgets::Panel,
};

/// Shows one slot of an action's bindings. A click or Confirm waits for a press to put there, and its context menu clears it or
/// resets the action.
#[derive(Debug)]
pub struct KeySlot {
    action: Action,
    slot: BindingSlot,
    on_conflict: OnConflict,
    shown: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shown {
    Empty,
    Chord(Chord, PadFamily),
    Waiting,
}

/// What an item of a slot's menu asks for.
#[derive(Clone, Copy)]
enum Command {
    Clear,
    Reset,
}

/// The cell for one slot of an action.
pub fn key_slot(action: Action, slot: BindingSlot) -> Element<KeySlot> {
    let item = |label: Phrase, command: Command| menu_item(label).behavior(command);
    let menu = context_menu((
        item(tr("proscenium-clear").or("Clear"), Command::Clear),
        item(tr("proscenium-reset-action").or("Reset to default"), Command::Reset),
    ));
    Element::new(KeySlot { action, slot, on_conflict: OnConflict::Ask, shown: None })
        .watch_input()
        .children((scale_box(row()).max_scale(1.0).max_width(percent(100.0)), menu))
}

/// A row for each action under its [`label`](Action::label), with a [`key_slot`] for each of these slots, below their titles.
///
/// ```
/// # use proscenium::{BindingSlot, prelude::*};
/// let page = key_bindings([Action::gameplay("Jump"), Action::gameplay("Crouch")], &BindingSlot::ALL);
/// ```
pub fn key_bindings(actions: impl IntoIterator<Item = Action>, slots: &[BindingSlot]) -> Element<Panel> {
    let line = || row().look(Look::KEY_ROW);
    let titles = slots
        .iter()
        .map(|&slot| column().look(Look::KEY_TITLE).child(text(title(slot)).text_align(TextAlign::Center)));
    let titles = line()
        .min_height(0.0)
        .align(Align::End)
        .accessible_role(Role::Hidden)
        .child(column().grow(1.0))
        .extend(titles);
    let rows = actions.into_iter().map(|action| {
        let cells =
            slots.iter().map(|&slot| key_slot(action, slot).name(format!("{} {slot:?}", action.name())));
        line().child(text(action.label()).basis(0.0).min_width(0.0).grow(1.0)).extend(cells)
    });
    column().child(titles).extend(rows)
}

fn title(slot: BindingSlot) -> Phrase {
    match slot {
        BindingSlot::PrimaryKey => tr("proscenium-primary-key").or("Key"),
        BindingSlot::SecondaryKey => tr("proscenium-secondary-key").or("Second key"),
        BindingSlot::PrimaryButton => tr("proscenium-primary-button").or("Pad"),
        BindingSlot::SecondaryButton => tr("proscenium-secondary-button").or("Second pad"),
    }
}

properties!(KeySlot {
    /// The action that it shows and rebinds.
    ACTION, action(Action), set_action: Action = action, Paint;
    /// Which of that action's chords.
    BINDING_SLOT, binding_slot(BindingSlot), set_binding_slot: BindingSlot = slot, Paint;
    /// What happens if the new key is another action's. By default the player is asked.
    ON_CONFLICT, on_conflict(OnConflict), set_on_conflict: OnConflict = on_conflict, Paint;
});

impl crate::tree::Behavior for Command {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let menu = cx.tree().get(cx.id()).and_then(|item| item.parent());
        let cell =
            menu.and_then(|menu| menu.host()?.downcast::<KeySlot>()).filter(|_| *event == Event::Click);
        if let Some((action, slot)) = cell.map(|cell| (cell.action, cell.slot)) {
            cx.send(match self {
                Self::Clear => Rebind::Clear(action, slot),
                Self::Reset => Rebind::Reset(action),
            });
        }
        Reply::Pass
    }
}

impl KeySlot {
    /// The action that it shows and rebinds.
    pub fn action(&self) -> Action {
        self.action
    }

    /// Whether it waits for a press.
    pub fn is_waiting(&self) -> bool {
        self.shown == Some(Shown::Waiting)
    }

    /// What to tell the player while it waits.
    pub fn request(&self) -> Phrase {
        match self.slot {
            BindingSlot::PrimaryKey | BindingSlot::SecondaryKey => {
                tr("proscenium-press-key").or("Press a key or a mouse button…")
            }
            _ => tr("proscenium-press-button").or("Press a button on the pad…"),
        }
    }

    fn follow_input(&mut self, cx: &mut EventCx) {
        let Some(input) = cx.input(cx.player()) else { return };
        let due = match input.bindings.chord_in(self.action, self.slot) {
            _ if (input.rebinding, input.rebinding_slot) == (Some(self.action), Some(self.slot)) => {
                Shown::Waiting
            }
            Some(chord) => Shown::Chord(chord, input.pad.unwrap_or_default()),
            None => Shown::Empty,
        };
        if self.shown.replace(due) == Some(due) {
            return;
        }
        let content = match due {
            Shown::Empty => text("–").look(Look::CAPTION).accessible_role(Role::Hidden).erase(),
            Shown::Chord(chord, family) => input_icon(chord, family).erase(),
            Shown::Waiting => text("…").erase(),
        };
        let holder = cx.tree().get(cx.id()).and_then(|this| this.children().next()).map(|holder| holder.id());
        cx.defer(move |tree| {
            if let Some(Ok(mut holder)) = holder.map(|holder| tree.edit(holder))
                && let Err(error) = holder.clear().append(content)
            {
                holder.view().warn(Code::NotShown, format!("a key cannot be shown: {error}"));
            }
        });
    }
}

impl Widget for KeySlot {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::KEY_SLOT)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::EDITING.only_if(self.is_waiting())
    }

    fn describe(&self, this: View, description: &mut Description) {
        description.name =
            format!("{}, {}", this.translate(&self.action.label()), this.translate(&title(self.slot)));
        description.value = match self.shown {
            Some(Shown::Waiting) => this.translate(&self.request()),
            Some(Shown::Chord(..)) => {
                this.children().next().map(|holder| holder.spoken_text()).unwrap_or_default()
            }
            _ => this.translate(&tr("proscenium-unbound").or("not bound")),
        };
    }

    fn action_use(&self, action: Action) -> ActionUse {
        Word::Rebind.on_confirm(action)
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match event {
            Event::Click if self.is_waiting() => cx.send(Rebind::Cancel),
            Event::Click => cx.send(Rebind::StartSlot(self.action, self.slot, self.on_conflict)),
            Event::InputChanged => self.follow_input(cx),
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
