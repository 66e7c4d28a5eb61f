//! Rules that reach beyond a widget's style and state: those that ask about ancestors, and those that set its own properties.

use super::{Decoration, Node, Tree, WidgetId};
use crate::{
    diagnostic::Code,
    name,
    style::{AncestorState, Changes, Condition, State, Value},
};

/// What a widget with such rules remembers between two style passes.
#[derive(Default)]
pub(crate) struct Watch {
    /// The states that its style was worked out for.
    pub ancestors: Vec<AncestorState>,
    overrides: Vec<Override>,
}

/// One of a widget's own properties while a rule sets it.
struct Override {
    name: &'static str,
    /// What the property goes back to.
    base: Value,
    /// What the rule has put there.
    shown: Value,
    /// Whether a setter has since had the base put back.
    is_lifted: bool,
}

/// A value of one of a widget's own properties.
#[derive(Clone)]
pub(super) struct OwnValue {
    pub name: &'static str,
    pub value: Value,
}

fn is_named(name: Option<&str>, wanted: &str) -> bool {
    name.is_some_and(|name| name::same(name, wanted))
}

impl Node {
    fn own_value(&self, name: &str) -> Option<Value> {
        self.widget.properties().iter().find(|property| property.info().name == name)?.read(self.widget())
    }

    /// What one of its own properties showed after the last style pass.
    pub(super) fn shown_value(&self, name: &'static str) -> Option<OwnValue> {
        let overridden =
            self.watch.iter().flat_map(|watch| &watch.overrides).find(|known| known.name == name);
        Some(OwnValue {
            name,
            value: overridden.map(|known| known.shown.clone()).or_else(|| self.own_value(name))?,
        })
    }
}

impl Tree {
    /// The nearest ancestor with a name. What fills a slot does not see the names inside the slot's class.
    pub(super) fn named_ancestor(&self, id: WidgetId, name: &str) -> Option<WidgetId> {
        let wants_control = name::same(name, Condition::CONTROL);
        let mut foreign_instances = 0_u32;
        self.event_path(id).zip(self.event_path(id).skip(1)).find_map(|(child, parent)| {
            let (child, node) = (&self.nodes[child], &self.nodes[parent]);
            foreign_instances += u32::from(child.scope_info.is_guest);
            let has_inner_name =
                foreign_instances == 0 && is_named(node.scope_info.inner_name.as_deref(), name);
            foreign_instances = foreign_instances.saturating_sub(node.scope_info.is_instance().into());
            let has_name = foreign_instances == 0 && is_named(node.name.as_deref(), name);
            let is_control = child.scope_info.decoration == Some(Decoration::Template)
                || (node.is_control() && !node.is_decorative);
            (has_inner_name || has_name || (wants_control && is_control)).then_some(parent)
        })
    }

    /// The states of the ancestors with these names, which from now on tell their descendants of changes.
    pub(super) fn watch_ancestors(
        &mut self,
        id: WidgetId,
        names: Vec<std::sync::Arc<str>>,
    ) -> Vec<AncestorState> {
        let state_of = |name: std::sync::Arc<str>| {
            let Some(ancestor) = self.named_ancestor(id, &name) else {
                // A look may well be worn both inside a control and outside.
                if !name::same(&name, Condition::CONTROL) {
                    self.warn(
                        id,
                        Code::UnknownName,
                        format!("a rule asks about {name:?}, and no ancestor has that name"),
                    );
                }
                return AncestorState { name, state: State::empty() };
            };
            self.nodes[ancestor].is_watched = true;
            AncestorState { name, state: self.nodes[ancestor].state.as_shown() }
        };
        names.into_iter().map(state_of).collect()
    }

    /// Marks the descendants whose rules may ask about a widget.
    pub(super) fn tell_watchers(&mut self, id: WidgetId) {
        let asks = |node: &Node| node.watch.as_ref().is_some_and(|watch| !watch.ancestors.is_empty());
        for watcher in self.decorated_subtree(id) {
            if watcher != id && asks(&self.nodes[watcher]) {
                self.invalidate(watcher, Changes::STYLE);
            }
        }
    }

    /// Lets a setter change what a widget's properties go back to, and not what its rules have put there.
    #[inline]
    pub(crate) fn lift_overrides(&mut self, id: WidgetId) {
        let Some(watch) = self.nodes[id].watch.as_mut().filter(|watch| !watch.overrides.is_empty()) else {
            return;
        };
        let mut overrides = std::mem::take(&mut watch.overrides);
        for Override { name, base, shown, is_lifted } in &mut overrides {
            if !std::mem::replace(is_lifted, true) && self.nodes[id].own_value(name).as_ref() == Some(shown) {
                self.write_own(id, name, base.clone());
            }
        }
        self.nodes[id].watch.get_or_insert_default().overrides = overrides;
        self.invalidate(id, Changes::STYLE);
    }

    /// Gives a widget's own properties what its rules now say, as far as a state transition has come. Those that no
    /// rule sets any longer go back.
    pub(super) fn apply_overrides(&mut self, id: WidgetId, wanted: &[OwnValue]) {
        let Some(watch) = &mut self.nodes[id].watch else { return };
        let old = std::mem::take(&mut watch.overrides);
        let mut names: Vec<_> =
            old.iter().map(|old| old.name).chain(wanted.iter().map(|own| own.name)).collect();
        names.sort_unstable();
        names.dedup();

        let mut overrides = Vec::new();
        for name in names {
            let Some(present) = self.nodes[id].own_value(name) else {
                self.warn(
                    id,
                    Code::UnknownProperty,
                    format!("a rule sets {name:?}, which this widget does not have"),
                );
                continue;
            };
            let untouched = old.iter().find(|old| old.name == name && !old.is_lifted && old.shown == present);
            let base = untouched.map_or(present, |old| old.base.clone());
            let ruled = wanted.iter().rfind(|own| own.name == name).map(|own| &own.value);
            let on_its_way = self.blended_value(id, name, ruled.unwrap_or(&base));
            let is_overridden = ruled.is_some() || on_its_way.is_some();
            self.write_own(id, name, on_its_way.or(ruled.cloned()).unwrap_or_else(|| base.clone()));
            if let Some(shown) = self.nodes[id].own_value(name).filter(|_| is_overridden) {
                overrides.push(Override { name, base, shown, is_lifted: false });
            }
        }
        self.nodes[id].watch.get_or_insert_default().overrides = overrides;
    }

    fn write_own(&mut self, id: WidgetId, name: &str, value: Value) {
        let widget = &mut *self.nodes[id].widget;
        let Some(property) = widget.properties().iter().find(|property| property.info().name == name) else {
            return;
        };
        if property.write(widget, value) == Some(true) {
            self.invalidate(id, Changes::from(property.info().level) - Changes::STYLE);
        }
    }
}
