//! Asking a player what to do when the key that they have pressed for an action is another's.

use super::Ui;
use crate::{
    coordinator::Screen,
    input::{Bindings, OnConflict, Rebinding},
    locale::tr,
    notice::Notice,
    routing::Conflict,
    screens::Layer,
    widgets::Dialog,
};

/// What the dialog reports.
struct Resolved(Conflict, OnConflict);

impl Ui {
    pub(super) fn attend_to_conflicts(&mut self) {
        for conflict in std::mem::take(&mut self.coordinator.requests.conflicts) {
            let dialog = dialog(conflict, self.player(conflict.player).bindings());
            self.player(conflict.player).open(Layer::MODAL, Screen::from(dialog).action_bar());
            self.open_conflicts += 1;
        }
        if self.open_conflicts == 0 {
            return;
        }
        for Resolved(Conflict { player, target, chord, .. }, choice) in self.drain() {
            self.open_conflicts -= 1;
            let Some(bindings) = self.coordinator.players.bindings_mut(player) else { continue };
            let outcome = target.bind(bindings, chord, choice);
            self.coordinator.notify(Notice::Rebound(target.action, outcome), player, None);
        }
    }
}

fn dialog(conflict: Conflict, bindings: &Bindings) -> Dialog<Resolved> {
    let Conflict { target, chord, rival, .. } = conflict;
    let after = |choice| {
        let mut changed = bindings.clone();
        matches!(target.bind(&mut changed, chord, choice), Rebinding::Bound { .. }).then_some(changed)
    };
    let (swapped, replaced) = (after(OnConflict::Swap), after(OnConflict::Replace));
    let body = tr("proscenium-conflict.body")
        .or("That is already used for “{ $action }”.")
        .arg("action", rival.label());
    let mut dialog = Dialog::new(tr("proscenium-conflict").or("Already in use"), body, OnConflict::Refuse);
    // With an empty slot there is nothing to swap.
    if swapped != replaced {
        dialog = dialog.button(tr("proscenium-conflict.swap").or("Swap"), OnConflict::Swap);
    }
    if replaced.is_some() {
        dialog = dialog.button(tr("proscenium-conflict.replace").or("Replace"), OnConflict::Replace);
    }
    dialog
        .safe_button(tr("proscenium-cancel").or("Cancel"), OnConflict::Refuse)
        .map(|choice| Resolved(conflict, choice))
}
