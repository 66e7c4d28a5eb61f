//! The style pass: works out each marked widget's style, and marks it for what the difference costs.

use std::sync::Arc;

use super::{Node, Pass, Tree, WidgetId};
use crate::style::{Changes, Computed, Keys, Look, State};

/// The last few styles that were worked out. Widgets come in runs of like ones, which then share one copy.
#[derive(Default)]
pub(super) struct RecentStyles {
    styles: [Arc<Computed>; 8],
    oldest: usize,
    placeholder: Arc<Computed>,
    /// The first styles of some new widgets, while the style pass runs.
    precedents: Vec<Precedent>,
}

/// A new screen has many widgets that are alike, and whose parents are too.
const MOST_PRECEDENTS: usize = 16;

/// A widget that has just had its first style. Another that agrees with it in all that styles come from gets the same.
#[derive(Clone, Copy)]
struct Precedent {
    widget: WidgetId,
    /// The states that it had before.
    state: State,
    changes: Changes,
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

/// The style that a widget shows next, and the work that its differences from the last cause.
struct Restyled {
    style: Arc<Computed>,
    state: State,
    changes: Changes,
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
        self.recent_styles.precedents.clear();
        self.stats.profile.stop(timer);
    }

    fn restyle_widget(&mut self, id: WidgetId) {
        self.stats.counts.restyles += 1;
        let node = &self.nodes[id];
        let is_new = Arc::ptr_eq(&node.style, &self.recent_styles.placeholder);
        let has_styled_parent =
            node.parent.is_some_and(|parent| !self.nodes[parent].dirty.contains(Changes::STYLE));
        let precedent = if is_new && has_styled_parent { self.precedent_for(node) } else { None };
        let Restyled { style, state, changes } = match precedent {
            Some(Precedent { widget, changes, .. }) => {
                let alike = &self.nodes[widget];
                Restyled { style: alike.style.clone(), state: alike.state, changes }
            }
            None => self.work_out(id),
        };

        let node = &mut self.nodes[id];
        if !is_new {
            // It may be the parent of a precedent, which would then stand for a style that it no longer has.
            self.recent_styles.precedents.clear();
        } else if precedent.is_none() && has_styled_parent {
            let precedents = &mut self.recent_styles.precedents;
            precedents.truncate(MOST_PRECEDENTS - 1);
            precedents.insert(0, Precedent { widget: id, state: node.state, changes });
        }
        self.dirty.instances.has_new_theme |= style.theme != node.style.theme;
        let (was_in_flow, is_reordered) = (node.is_in_flow(), style.z_order != node.style.z_order);
        node.style = style;
        node.state = state;
        node.styled_for = state;
        node.dirty -= Changes::STYLE;
        self.roots[node.root].has_had_controls |= node.is_focusable();
        if let Some(parent) = node.parent
            && is_reordered
        {
            self.nodes[parent].orders_children = true;
            self.invalidate(parent, Changes::COMPOSE);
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

    fn precedent_for(&self, node: &Node) -> Option<Precedent> {
        let (parent, own_state) = (&self.nodes[node.parent?], node.widget.state());
        self.recent_styles.precedents.iter().copied().find(|precedent| {
            let alike = &self.nodes[precedent.widget];
            let is_like_parent =
                |other: &Node| Arc::ptr_eq(&other.style, &parent.style) && other.state == parent.state;
            alike.look == node.look
                && precedent.state == node.state
                && alike.parent.is_some_and(|other| is_like_parent(&self.nodes[other]))
                && alike.widget.state() == own_state
                && alike.own_style == node.own_style
        })
    }

    fn work_out(&mut self, id: WidgetId) -> Restyled {
        let Resolved { mut style, state, switched } = self.resolve(id);
        self.blend(id, &mut style, state, switched);
        let node = &self.nodes[id];
        let mut changes = style.changes_from(&node.style) - Changes::STYLE;
        if state != node.state {
            changes |= Changes::PAINT;
        }
        if (state ^ node.state).contains(State::DISABLED) {
            changes |= Changes::INHERITED | Changes::CONTROLS;
        }
        Restyled { style: self.recent_styles.share(style), state, changes }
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
