//! The style pass: works out each marked widget's style, and marks it for what the difference costs.

use std::sync::Arc;

use super::{Pass, Tree, WidgetId};
use crate::style::{Changes, Computed, Keys, Look, State};

/// The last few styles that were worked out. Widgets come in runs of like ones, which then share one copy.
#[derive(Default)]
pub(super) struct RecentStyles {
    styles: [Arc<Computed>; 8],
    oldest: usize,
    placeholder: Arc<Computed>,
}

impl RecentStyles {
    /// For a new widget, until its first style pass.
    pub fn placeholder(&self) -> Arc<Computed> {
        self.placeholder.clone()
    }

    fn share(&mut self, style: Computed) -> Arc<Computed> {
        if let Some(known) = self.styles.iter().find(|known| ***known == style) {
            return known.clone();
        }
        let style = Arc::new(style);
        self.styles[self.oldest] = style.clone();
        self.oldest = (self.oldest + 1) % self.styles.len();
        style
    }
}

/// A widget's style as it will be once any transition is over.
struct Resolved {
    style: Computed,
    state: State,
    /// The properties that a change of state has just given another rule.
    switched: Keys,
}

impl Tree {
    pub(crate) fn restyle(&mut self) {
        if self.dirty.style.is_empty() {
            return;
        }
        let mut queue = std::mem::take(&mut self.dirty.style);
        let timer = self.stats.profile.start(Pass::Style, &queue);
        for id in queue.drain(..) {
            if self.nodes.get(id).is_some_and(|node| node.dirty.contains(Changes::STYLE)) {
                self.restyle_widget(id);
            }
        }
        self.dirty.style = queue;
        self.stats.profile.stop(timer);
    }

    fn restyle_widget(&mut self, id: WidgetId) {
        self.stats.counts.restyles += 1;
        let Resolved { mut style, state, switched } = self.resolve(id);
        self.blend(id, &mut style, state, switched);
        let node = &mut self.nodes[id];
        let mut changes = style.changes_from(&node.style) - Changes::STYLE;
        if state != node.state {
            changes |= Changes::PAINT;
        }
        if (state ^ node.state).contains(State::DISABLED) {
            changes |= Changes::INHERITED | Changes::CONTROLS;
        }
        self.dirty.instances.has_new_theme |= style.theme != node.style.theme;
        let (was_in_flow, is_reordered) = (node.is_in_flow(), style.z_order != node.style.z_order);
        node.style = self.recent_styles.share(style);
        node.state = state;
        node.styled_for = state;
        node.dirty -= Changes::STYLE;

        if let Some(parent) = node.parent
            && is_reordered
        {
            self.nodes[parent].orders_children = true;
            self.invalidate_root(self.nodes[id].root);
        }
        let node = &self.nodes[id];
        // An anchored widget is a layout boundary, but its parent must close the gap that it left.
        if let Some(parent) = node.parent
            && was_in_flow != node.is_in_flow()
        {
            self.invalidate(parent, Changes::ARRANGE);
            self.invalidate_place(id);
        }
        self.invalidate(id, changes);
        if changes.contains(Changes::INHERITED) {
            for index in 0..self.nodes[id].children.len() {
                self.restyle_widget(self.nodes[id].children[index]);
            }
        }
    }

    fn resolve(&self, id: WidgetId) -> Resolved {
        let node = &self.nodes[id];
        let parent = node.parent.map(|parent| &self.nodes[parent]);
        let own_theme = node.own_style.declared_theme();
        let theme = own_theme.or_else(|| parent?.style.theme.as_ref()).unwrap_or(&self.resources.theme);
        let looks = [(parent.is_none() || own_theme.is_some()).then_some(Look::SCREEN), node.look];
        let themed = looks.map(|look| theme.get(look?));
        let sources = || themed.into_iter().flatten().chain([&node.own_style]);

        let of_root = || Computed {
            language: self.resources.language,
            reading_direction: self.resources.language.direction(),
            ..Computed::default()
        };
        let mut style = parent.map_or_else(of_root, |parent| parent.style.for_child());
        for source in sources() {
            source.apply_always(&mut style);
        }

        let disabled = !style.enabled || parent.is_some_and(|parent| parent.state.contains(State::DISABLED));
        let mut state = (node.state - State::OWN) | (node.widget.state() & State::OWN);
        state.set(State::DISABLED, disabled);
        for source in sources() {
            source.apply_for(state.as_shown(), &mut style);
        }
        let (before, now) = (node.styled_for.as_shown(), state.as_shown());
        let switched = if before == now {
            Keys::default()
        } else {
            sources().flat_map(|source| source.keys_switched(before, now)).collect()
        };
        Resolved { style, state, switched }
    }
}
