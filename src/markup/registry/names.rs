//! The registry itself: every name that is built in, or that the game has added.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use super::{
    attachments::{self, AttachmentType},
    interface::Interface,
    kind::WidgetKind,
    widgets,
};
use crate::{
    class::Surroundings,
    data::Data,
    input::{Action, Bindings},
    name::Name,
    paint::ImageBrush,
    style::{Look, State, Theme},
};

#[derive(Clone)]
pub struct Registry {
    pub widgets: BTreeMap<Name, Arc<WidgetKind>>,
    pub classes: BTreeMap<Name, Arc<Interface>>,
    pub attachments: BTreeMap<Name, Arc<AttachmentType>>,
    /// A sample of each type of view model.
    pub models: BTreeMap<Name, Data>,
    pub looks: BTreeMap<Name, Look>,
    pub actions: BTreeMap<Name, Action>,
}

/// Shared, so that a reload knows a type by its recipe.
pub(super) static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| Registry {
    widgets: widgets::all().into_iter().map(|it| (it.name.clone(), Arc::new(it))).collect(),
    classes: BTreeMap::new(),
    attachments: attachments::all().into_iter().map(|it| (it.name.clone(), Arc::new(it))).collect(),
    models: BTreeMap::new(),
    looks: Theme::dark().looks().map(|it| (it.name().into(), it)).collect(),
    actions: Bindings::default().all_actions().map(|it| (it.name().into(), it)).collect(),
});

impl Default for Registry {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Surroundings for Registry {
    fn image(&self, _: &str) -> Option<ImageBrush> {
        None
    }

    fn action(&self, name: &str) -> Option<Action> {
        self.actions.get(&Name::from(name)).copied()
    }
}

pub fn built_in(name: &str) -> Arc<WidgetKind> {
    BUILT_IN.widgets[&Name::from(name)].clone()
}

/// `max_health` as files spell it.
pub fn pascal_case(name: &str) -> String {
    let capitalised = |part: &str| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(|it| it == '_' || !unicode_ident::is_xid_continue(it)).map(capitalised).collect()
}

/// The states in a set, as files spell them.
pub fn state_names(states: State) -> impl Iterator<Item = String> {
    states.iter_names().map(|(name, _)| pascal_case(&name.to_lowercase()))
}
