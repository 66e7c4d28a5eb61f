//! The list of what a player can do now.

use super::{prompt, safe_zone, text};
use crate::properties;
use crate::{
    coordinator::Screen,
    description::{Assist, Description, Role},
    diagnostic::Code,
    input::{Action, ActionHint, InputMethod, InputState, MouseButton, Perform},
    locale::{Phrase, tr},
    style::{Anchor, Look},
    text::TextOverflow,
    tree::{Edit, Element, Event, EventCx, Interaction, Reply, View, Widget},
};

/// Lists the actions that would do something now, each with its prompt, and Back last. They can be clicked or tapped.
#[derive(Debug)]
pub struct ActionBar {
    confirm_label: Phrase,
    cancel_label: Phrase,
    listed: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq)]
struct Listed {
    entry: ActionButton,
    has_prompt: bool,
}

fn usual_label(action: Action) -> Phrase {
    if action == Action::CANCEL {
        tr("proscenium-back").or("Back")
    } else {
        tr("proscenium-select").or("Select")
    }
}

/// An action bar for its screen's player. It is empty while a screen above has their input.
pub fn action_bar() -> Element<ActionBar> {
    let bar = ActionBar {
        confirm_label: usual_label(Action::CONFIRM),
        cancel_label: usual_label(Action::CANCEL),
        listed: Vec::new(),
    };
    Element::new(bar).watch_input()
}

properties!(ActionBar {
    /// What it calls Confirm where no binding names it. Unless this is set, the focused control may have its own word.
    CONFIRM_LABEL, confirm_label(impl Into<Phrase>), set_confirm_label: Phrase = confirm_label, Paint;
    /// What it calls Cancel where no binding names it.
    CANCEL_LABEL, cancel_label(impl Into<Phrase>), set_cancel_label: Phrase = cancel_label, Paint;
});

impl Screen {
    /// Adds an [`action_bar`] along the bottom of the viewport, inside the safe area.
    pub fn action_bar(self) -> Self {
        self.beside(ActionBar::along_bottom())
    }
}

impl ActionBar {
    /// A bar along the bottom of the viewport, inside the safe area.
    pub(crate) fn along_bottom() -> Element {
        safe_zone(action_bar().anchor(Anchor::BOTTOM.stretch_x()).margin((28.0, 24.0))).erase()
    }

    fn list(&self, input: &InputState) -> Vec<Listed> {
        let listed = |&ActionHint { action, ref label, ref control_label, is_hold, .. }: &ActionHint| {
            let usual = if action == Action::CANCEL { &self.cancel_label } else { &self.confirm_label };
            let is_bound = input.chord(action).is_some();
            let is_reachable = match input.method {
                InputMethod::Pad(_) => is_bound,
                // A finger confirms a control by tapping it.
                InputMethod::Touch => label.is_some() || action != Action::CONFIRM,
                _ => true,
            };
            // A word that the game has given the bar holds for every control.
            let control_label = control_label.clone().filter(|_| *usual == usual_label(action));
            let entry = ActionButton {
                action,
                is_hold,
                label: label.as_ref().unwrap_or(usual).clone(),
                control_label,
            };
            is_reachable.then_some(Listed { entry, has_prompt: is_bound || is_hold })
        };
        input.hints.iter().filter_map(listed).collect()
    }
}

impl Widget for ActionBar {
    fn properties(&self) -> &'static [&'static dyn crate::tree::AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::ACTION_BAR)
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if *event != Event::InputChanged {
            return Reply::Pass;
        }
        let input = cx.input(cx.player()).filter(|_| !cx.is_overlaid());
        let listed = input.map(|input| self.list(input)).unwrap_or_default();
        if listed != self.listed {
            self.listed.clone_from(&listed);
            let bar = cx.id();
            cx.defer(move |tree| {
                let Ok(mut bar) = tree.edit(bar) else { return };
                bar.clear();
                if let Err(error) = listed.into_iter().try_for_each(|it| bar.append(it.element()).map(drop)) {
                    bar.view().warn(Code::NotShown, format!("an action bar cannot be filled: {error}"));
                }
            });
        }
        Reply::Take
    }
}

impl Listed {
    fn element(self) -> Element<ActionButton> {
        let icon = self.has_prompt.then(|| prompt(self.entry.action).hold(self.entry.is_hold));
        let label = text(&self.entry.label).text_overflow(TextOverflow::Spill);
        Element::new(self.entry).focusable(false).children((icon, label))
    }
}

/// Performs an action for a pointer.
#[derive(Clone, Debug, PartialEq)]
struct ActionButton {
    action: Action,
    is_hold: bool,
    label: Phrase,
    /// The focused control's own word, which shows in the languages that have it.
    control_label: Option<Phrase>,
}

impl Widget for ActionButton {
    fn type_name(&self) -> &'static str {
        "ActionBarEntry"
    }

    fn stands_for(&self) -> Option<Action> {
        Some(self.action)
    }

    fn look(&self) -> Option<Look> {
        Some(Look::ACTION)
    }

    fn interaction(&self) -> Interaction {
        // An area is never clicked, so letting go of a hold too soon is silent.
        if self.is_hold { Interaction::Area } else { Interaction::Control }
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::Button);
    }

    fn arranges(&self) -> bool {
        self.control_label.is_some()
    }

    fn arrange(&mut self, this: &mut Edit) {
        let words = self
            .control_label
            .as_ref()
            .filter(|words| this.view().has_translation(words))
            .unwrap_or(&self.label);
        if let Some(Ok(mut label)) = this.children().pop().map(|label| this.other(label)) {
            _ = label.set_property("text", words.clone());
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        cx.send(match (event, self.is_hold) {
            (Event::Click, false) => Perform::Tap(self.action),
            (Event::PointerDown(it), true) if it.button == Some(MouseButton::Left) => {
                Perform::Hold(self.action)
            }
            (Event::Assist(Assist::Activate), true) => Perform::Hold(self.action),
            (Event::PointerUp(_) | Event::PointerCancelled, true) => Perform::Release(self.action),
            _ => return Reply::Pass,
        });
        Reply::Take
    }
}
