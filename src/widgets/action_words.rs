//! The words that the action bar has for what controls do.

use crate::{
    input::{Action, ActionUse},
    locale::tr,
};

#[derive(Clone, Copy)]
pub(super) enum Word {
    Toggle,
    Change,
    Open,
    Edit,
    Rebind,
}

impl Word {
    /// For a control that does this on Confirm.
    pub fn on_confirm(self, action: Action) -> ActionUse {
        let label = match self {
            Self::Toggle => tr("proscenium-toggle").or("Toggle"),
            Self::Change => tr("proscenium-change").or("Change"),
            Self::Open => tr("proscenium-open").or("Open"),
            Self::Edit => tr("proscenium-edit").or("Edit"),
            Self::Rebind => tr("proscenium-rebind").or("Rebind"),
        };
        if action == Action::CONFIRM { ActionUse::Named(label) } else { ActionUse::Usual }
    }

    /// For a control on which Confirm starts something that it then accepts, and Cancel undoes.
    pub fn to_start(self, action: Action, has_started: bool) -> ActionUse {
        match action {
            _ if !has_started => self.on_confirm(action),
            Action::CONFIRM => ActionUse::Named(tr("proscenium-accept").or("Accept")),
            _ => ActionUse::Named(tr("proscenium-cancel").or("Cancel")),
        }
    }
}
