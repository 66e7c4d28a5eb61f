//! The style pass: works out each marked widget's style, and marks it for what the difference costs.

use crate::{geometry::Rect, style::Theme};
use std::sync::Arc;

use super::{Node, Pass, Tree, WidgetId, watch::OwnValue};
use crate::style::{AncestorState, Changes, Computed, Look, Situation, State, Style, Subject, Visibility};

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
    /// The properties that a change of state has just given another rule, or `None` if that starts or ends no transition.
    switched: Option<Vec<Subject>>,
    own_values: Vec<OwnValue>,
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
        if self.dirty.style.is_empty() {
            self.dirty.style = queue;
        }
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

        if self.nodes[id].presence.is_some() {
            self.note_presence(id, style.visibility == Visibility::Visible);
        }
        let node = &mut self.nodes[id];
        if !is_new {
            // It may be the parent of a precedent, which would then stand for a style that it no longer has.
            self.recent_styles.precedents.clear();
        } else if precedent.is_none() && has_styled_parent && node.watch.is_none() {
            let precedents = &mut self.recent_styles.precedents;
            precedents.truncate(MOST_PRECEDENTS - 1);
            precedents.insert(0, Precedent { widget: id, state: node.state, changes });
        }
        let (has_new_theme, has_new_state) = (style.theme != node.style.theme, state != node.styled_for);
        self.dirty.instances.has_new_theme |= has_new_theme;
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
        self.follow_style(id, has_new_theme, has_new_state);
        if changes.contains(Changes::INHERITED) {
            for index in 0..self.nodes[id].decorations.len() {
                self.restyle_widget(self.nodes[id].decorations[index]);
            }
            for index in 0..self.nodes[id].children.len() {
                self.restyle_widget(self.nodes[id].children[index]);
            }
        }
    }

    /// Sets going what a widget's new style asks for beside the passes.
    #[inline]
    fn follow_style(&mut self, id: WidgetId, has_new_theme: bool, has_new_state: bool) {
        let node = &self.nodes[id];
        if node.has_template() || !node.decorations.is_empty() {
            self.dirty.instances.templated.push(id);
        }
        if node.style.layout_transition > 0.0 {
            self.animations.glides.follow(id);
        }
        let theme = node.own_style.declared_theme().filter(|_| has_new_theme).cloned();
        if node.is_watched && has_new_state {
            self.tell_watchers(id);
        }
        for font in theme.iter().flat_map(|theme| theme.fonts()) {
            self.add_font(font);
        }
    }

    fn precedent_for(&self, node: &Node) -> Option<Precedent> {
        let (parent, own_state) = (&self.nodes[node.parent?], node.widget.state());
        self.recent_styles.precedents.iter().copied().find(|precedent| {
            let alike = &self.nodes[precedent.widget];
            let is_like_parent =
                |other: &Node| Arc::ptr_eq(&other.style, &parent.style) && other.state == parent.state;
            alike.look == node.look
                && !(alike.floats || node.floats)
                && precedent.state == node.state
                && alike.parent.is_some_and(|other| is_like_parent(&self.nodes[other]))
                && alike.widget.state() == own_state
                && alike.own_style == node.own_style
        })
    }

    fn work_out(&mut self, id: WidgetId) -> Restyled {
        let ancestors = self.update_watch(id);
        let Resolved { mut style, state, switched, own_values } = self.resolve(id, &ancestors);
        self.blend(id, &mut style, switched.as_deref());
        if let Some(watch) = &mut self.nodes[id].watch {
            watch.ancestors = ancestors;
            self.apply_overrides(id, &own_values);
        }
        let node = &self.nodes[id];
        let mut changes = style.changes_from(&node.style) - Changes::STYLE;
        if style.focusable_when_disabled != node.style.focusable_when_disabled {
            changes |= Changes::CONTROLS;
        }
        if state != node.state {
            changes |= Changes::PAINT;
        }
        if (state ^ node.state).contains(State::DISABLED) {
            changes |= Changes::INHERITED | Changes::CONTROLS;
        }
        Restyled { style: self.recent_styles.share(style), state, changes }
    }

    /// The styles that a widget takes, each over the last.
    fn sources<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Style> + Clone {
        let (theme, looks) =
            (self.theme_of(node), [is_screen_frame(node).then_some(Look::SCREEN), node.look]);
        looks.map(|look| theme.get(look?)).into_iter().flatten().chain([&node.own_style])
    }

    fn theme_of<'a>(&'a self, node: &'a Node) -> &'a Theme {
        let inherited = || self.nodes[node.parent?].style.theme.as_ref();
        node.own_style.declared_theme().or_else(inherited).unwrap_or(&self.resources.theme)
    }

    /// Whether some properties could bring a widget that has so far been out of view into it, as for the back of a card.
    fn may_move_into_view(&self, node: &Node, properties: &[Subject]) -> bool {
        let has_been_placed =
            node.extent != Rect::NOTHING && self.nodes[self.roots[node.root].frame].item.is_some();
        let moves = |subject: &Subject| matches!(subject, Subject::Style(key) if key.changes().intersects(Changes::COMPOSE | Changes::LAYOUT));
        has_been_placed && properties.iter().any(moves)
    }

    /// Gives a widget a watch if its rules need one, and returns the states of the ancestors that they ask about.
    fn update_watch(&mut self, id: WidgetId) -> Vec<AncestorState> {
        let sources = self.sources(&self.nodes[id]);
        if !sources.clone().any(Style::reaches_further) {
            return Vec::new();
        }
        let mut names: Vec<_> = sources.flat_map(Style::ancestor_names).cloned().collect();
        names.sort_unstable();
        names.dedup();
        self.nodes[id].watch.get_or_insert_default();
        self.watch_ancestors(id, names)
    }

    fn resolve(&self, id: WidgetId, ancestors: &[AncestorState]) -> Resolved {
        let node = &self.nodes[id];
        let (parent, sources) = (node.parent.map(|parent| &self.nodes[parent]), self.sources(node));
        let of_root = || Computed {
            language: self.resources.language,
            reading_direction: self.resources.language.direction(),
            ..Computed::default()
        };
        let mut style = parent.map_or_else(of_root, |parent| parent.style.for_child());
        // An overlay, or a widget with a theme of its own, takes the text of a screen and not its box.
        if (parent.is_none() || node.own_style.declared_theme().is_some())
            && !is_screen_frame(node)
            && let Some(of_screen) = self.theme_of(node).get(Look::SCREEN)
        {
            of_screen.apply_always(&mut style);
            style = style.for_child();
        }
        for source in sources.clone() {
            source.apply_always(&mut style);
        }

        // A floating widget that is hidden must not answer its parent's events, and one in a disabled parent may.
        let disabled = !style.enabled
            || match node.floats {
                true => style.visibility != Visibility::Visible,
                false => parent.is_some_and(|parent| parent.state.contains(State::DISABLED)),
            };
        let mut state = (node.state - State::OWN) | (node.widget.state() & State::OWN);
        state.set(State::DISABLED, disabled);
        let now = Situation { own: state.as_shown(), ancestors };
        let mut own_values = Vec::new();
        for source in sources.clone() {
            source.apply_for(now, &mut style);
            if node.watch.is_some() {
                own_values.extend(
                    source.own_values(now).map(|(name, value)| OwnValue { name, value: value.clone() }),
                );
            }
        }

        if node.is_parked() {
            style.visibility = Visibility::Collapsed;
        }
        let ancestors_before = node.watch.as_ref().map_or(&[][..], |watch| &watch.ancestors);
        let before = Situation { own: node.styled_for.as_shown(), ancestors: ancestors_before };
        let may_blend = style.state_transition > 0.0 || self.animations.blends.contains_key(&id);
        let switched = (may_blend && before != now)
            .then(|| sources.flat_map(|source| source.switched(before, now)).collect::<Vec<_>>())
            .filter(|switched| node.item.is_some() || self.may_move_into_view(node, switched));
        Resolved { style, state, switched, own_values }
    }
}

fn is_screen_frame(node: &Node) -> bool {
    node.parent.is_none() && matches!(node.look, Some(Look::SCREEN | Look::BACKDROP))
}
