//! Turning elements into live widgets, afresh or in the shells of retired ones.

use glam::Vec2;

use super::{Attachment, Element, Node, RootId, Tree, WidgetId};
use crate::{
    geometry::Rect,
    paint::Drawing,
    style::{Changes, State},
};

/// A tree that has left the arena, with its styles, layout and drawings.
///
/// A new tree of the same class takes these over wherever it is the same. Everything else about it is new, its ids
/// too, so it starts clean and no old handle reaches it.
pub(crate) struct Retired {
    pub(super) node: Box<Node>,
    pub(super) children: Vec<Retired>,
}

impl Tree {
    pub(super) fn retire(&mut self, id: WidgetId) -> Option<Retired> {
        let mut node = self.nodes.remove(id)?;
        self.dirty.instances.note_removal(id, &mut node);
        node.skips_transitions = false;
        node.shift = Vec2::ZERO;
        node.scroll_lag = Vec2::ZERO;
        for decoration in std::mem::take(&mut node.decorations) {
            self.drop_subtree(decoration);
        }
        if let Some(presence) = &mut node.presence {
            presence.is_shown = false;
        }
        // The style pass is what sets each of these going.
        if node.watch.is_some()
            || node.presence.is_some()
            || node.has_template()
            || node.style.layout_transition > 0.0
        {
            node.dirty |= Changes::STYLE;
        }
        // Its children will come back under other ids.
        if let Some(cache) = &mut node.layout_cache {
            cache.column = None;
        }
        if self.animations.blends.remove(&id).is_some() {
            node.dirty |= Changes::STYLE;
        }
        let children =
            std::mem::take(&mut node.children).iter().filter_map(|&child| self.retire(child)).collect();
        Some(Retired { node, children })
    }

    /// The caller lists the result among its parent's children.
    pub(super) fn instantiate(
        &mut self,
        element: Element,
        parent: Option<WidgetId>,
        root_id: RootId,
        retired: Option<Retired>,
    ) -> WidgetId {
        let parts = *element.parts;
        let watches_input = parts.watches_input();
        let watches_start = parts.attachments.iter().any(|it| matches!(it, Attachment::WatchStart));
        let mut node = Box::new(Node {
            parent,
            children: Default::default(),
            root: root_id,
            depth: parent.map_or(0, |parent| self.nodes[parent].depth + 1),
            name: parts.name,
            is_decorative: parts.scope_info.decoration.is_some()
                || parent.is_some_and(|parent| self.nodes[parent].is_decorative),
            scope_info: parts.scope_info,
            decorations: Box::default(),
            is_watched: false,
            watch: None,
            presence: parts.presence,
            shift: Vec2::ZERO,
            interaction: parts.widget.interaction(),
            watches_input,
            watches_start,
            arranges: parts.widget.arranges(),
            floats: parts.widget.floats(),
            floaters: Box::default(),
            orders_children: false,
            has_lent_tree: false,
            behaviors: parts.behaviors.into(),
            look: parts.look.or(parts.widget.look()),
            widget: parts.widget,
            own_style: parts.style,
            state: State::empty(),
            styled_for: State::empty(),
            skips_transitions: parent.is_some_and(|parent| self.nodes[parent].skips_transitions),
            style: self.recent_styles.placeholder(),
            dirty: Changes::empty(),
            layout_cache: None,
            gives_way: Default::default(),
            holds_blending: false,
            gives_baseline: false,
            effects: None,
            pin: None,
            position: Vec2::ZERO,
            mirrored_in: None,
            size: Vec2::ZERO,
            scroll: Vec2::ZERO,
            max_scroll: Vec2::ZERO,
            scroll_lag: Vec2::ZERO,
            under: Drawing::default(),
            over: Drawing::default(),
            extent: Rect::NOTHING,
            in_motion: false,
            item: None,
        });
        let (changes, old_children) = match retired {
            Some(old) => {
                let has_other_children = old.children.len() != parts.children.len();
                let changes = take_over(&mut node, *old.node);
                (if has_other_children { changes | Changes::LAYOUT } else { changes }, old.children)
            }
            None => (Changes::STYLE | Changes::PAINT | Changes::COMPOSE, Vec::new()),
        };
        let id = self.nodes.insert(node);
        if self.nodes[id].skips_transitions {
            self.animations.skipping_transitions.push(id);
        }
        if self.nodes[id].scope_info.is_instance() {
            self.dirty.instances.stale.push(id);
        }
        self.invalidate(id, changes | Changes::ARRANGE);
        self.list_floater(id);
        for attachment in parts.attachments {
            self.add_attachment(id, attachment);
        }

        let (mut children, mut old_children) =
            (Vec::with_capacity(parts.children.len()), old_children.into_iter());
        children.extend(
            parts.children.into_iter().map(|it| self.instantiate(it, Some(id), root_id, old_children.next())),
        );
        self.nodes[id].children = children.into();
        id
    }
}

/// Gives a new node the results of the passes on an old one, and returns the work that their differences cause.
fn take_over(new: &mut Node, mut old: Node) -> Changes {
    let mut changes = old.dirty;
    new.state = (old.state & State::DISABLED) | new.widget.state();
    new.styled_for = new.state;
    new.orders_children = old.orders_children;
    if (new.look, &new.own_style, new.state) != (old.look, &old.own_style, old.state) {
        changes |= Changes::STYLE | Changes::PAINT;
    }
    if new.presence.is_some() {
        changes |= Changes::STYLE;
    }
    if old.scroll != Vec2::ZERO {
        changes |= Changes::PAINT;
    }
    if !new.widget.recycle(&mut *old.widget) {
        changes |= Changes::LAYOUT | Changes::PAINT;
    }
    new.style = old.style;
    new.layout_cache = old.layout_cache;
    new.under = old.under;
    new.over = old.over;
    new.effects = old.effects;
    new.gives_baseline = old.gives_baseline;
    new.holds_blending = old.holds_blending;
    new.position = old.position;
    new.size = old.size;
    new.max_scroll = old.max_scroll;
    new.extent = old.extent;
    new.mirrored_in = old.mirrored_in;
    changes
}
