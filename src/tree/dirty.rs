//! Marking widgets for the passes, so that a frame costs what changed.

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::{Attachment, PendingAttachment, RootId, Tree, WidgetId, scope::InstanceQueue};
use crate::{
    geometry::{Rect, sanitize},
    input::PlayerId,
    style::{Changes, Declaration, Level, State, Theme},
};

/// The widgets that each pass has to visit. Some may be gone by then.
#[derive(Default)]
pub(crate) struct Queues {
    pub style: Vec<WidgetId>,
    /// Layout boundaries, and containers in which something has changed.
    pub layout: Vec<WidgetId>,
    pub arrange: Vec<WidgetId>,
    pub paint: Vec<WidgetId>,
    pub compose: Vec<WidgetId>,
    pub instances: InstanceQueue,
    /// How often the layout pass has run.
    pub layout_passes: u32,
    /// How often children have been sorted, as a list's are when its rows stand for other items.
    pub reorders: u64,
    /// Goes up each time that the passes have had work.
    pub revision: u64,
    /// The scrollers whose offsets may lie past their ends.
    pub scroll: Vec<WidgetId>,
    /// Whether a root has come or gone.
    pub layers: bool,
    /// Whether the roots must be put in drawing order again.
    pub drawing_order: bool,
    /// Whether controls have changed since the screens pass last looked at which screens are usable.
    pub screens: bool,
    /// Whether any root has `controls_changed`.
    pub focus: bool,
    /// Goes up whenever a widget may have moved, come or gone. Cursors, overlays and drags follow that.
    pub changes: u64,
    /// Goes up whenever a widget is marked for any pass.
    pub marks: u64,
    /// While a screen reader or narration listens: the widgets that may have something else to say.
    pub undescribed: Option<FxHashSet<WidgetId>>,
    /// How many pinned widgets have gone since the queues were last cleared of them.
    removed: usize,
}

/// What widgets have asked for that must wait for a pass.
#[derive(Default)]
pub(crate) struct Requests {
    /// The widgets that asked for focus, to be given it once they have a place. Each may say whose focus it wants.
    pub focus: Vec<(WidgetId, Option<PlayerId>)>,
    /// The widgets that asked to be scrolled into view, once they have a place.
    pub reveal: Vec<WidgetId>,
    pub attachments: Vec<PendingAttachment>,
    /// The widgets that have yet to hear `Event::Started`.
    pub start: Vec<WidgetId>,
    /// The widgets that have asked for `Event::Woken`.
    pub wake: Vec<WidgetId>,
}

impl Tree {
    /// Wakes the passes that follow widgets, for a change that marks no widget.
    pub(crate) fn note_change(&mut self) {
        self.dirty.changes += 1;
    }

    /// Notes that a widget may have something else to say, after a change that no pass is concerned with.
    pub(super) fn note_description(&mut self, id: WidgetId) {
        if let Some(undescribed) = &mut self.dirty.undescribed {
            undescribed.insert(id);
            self.dirty.revision += 1;
        }
    }

    #[inline]
    pub(crate) fn invalidate(&mut self, id: WidgetId, mut changes: Changes) {
        let node = &mut self.nodes[id];
        changes.set(Changes::ARRANGE, node.arranges && !(changes - Changes::COMPOSE).is_empty());
        self.dirty.marks += 1;
        if let Some(undescribed) = &mut self.dirty.undescribed
            && !changes.is_empty()
            && !node.is_decorative
        {
            undescribed.insert(id);
        }
        let new = changes - node.dirty;
        node.dirty |= changes & (Changes::STYLE | Changes::ARRANGE | Changes::PAINT | Changes::COMPOSE);
        for (pass, queue) in [
            (Changes::STYLE, &mut self.dirty.style),
            (Changes::ARRANGE, &mut self.dirty.arrange),
            (Changes::PAINT, &mut self.dirty.paint),
            (Changes::COMPOSE, &mut self.dirty.compose),
        ] {
            if new.contains(pass) {
                queue.push(id);
            }
        }
        if changes.contains(Changes::CONTROLS) {
            self.roots[node.root].controls_changed = true;
            self.dirty.screens = true;
            self.dirty.focus = true;
        }
        self.dirty.changes += u64::from(changes.intersects(Changes::COMPOSE | Changes::CONTROLS));
        if changes.contains(Changes::LAYOUT) {
            self.invalidate_layout(id, changes.contains(Changes::PARENT_LAYOUT));
        }
    }

    /// Notes that a widget's children came, went or changed order.
    pub(super) fn invalidate_children(&mut self, parent: WidgetId) {
        self.invalidate(parent, Changes::CONTROLS | Changes::COMPOSE);
        self.invalidate_child_order(parent);
    }

    /// Keeps the queues as small as the tree, however many widgets come and go between two updates.
    pub(super) fn forget_the_removed(&mut self) {
        self.dirty.removed += 1;
        if self.dirty.removed < self.nodes.len() {
            return;
        }
        let Queues { style, layout, arrange, paint, compose, removed, instances, .. } = &mut self.dirty;
        let is_there = |id: &WidgetId| self.nodes.contains_key(*id);
        for queue in [style, layout, arrange, paint, compose, &mut self.requests.reveal] {
            queue.retain(is_there);
        }
        instances.stale.retain(is_there);
        instances.templated.retain(is_there);
        self.timers.ticking.retain(is_there);
        self.requests.start.retain(is_there);
        self.requests.attachments.retain(|pending| is_there(&pending.widget));
        self.requests.focus.retain(|(id, _)| is_there(id));
        self.animations.tweens.retain(|(id, _), _| is_there(id));
        self.timers.alarms.retain(|(id, _), _| is_there(id));
        *removed = 0;
    }

    pub(crate) fn invalidate_all(&mut self, changes: Changes) {
        for id in self.nodes.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.invalidate(id, changes);
        }
    }

    /// Has every pass visit every widget. A pass that a panic ends has lost its queue, and leaves marks that nothing clears.
    pub(crate) fn start_passes_again(&mut self) {
        let Queues { style, layout, arrange, paint, compose, .. } = &mut self.dirty;
        for queue in [style, layout, arrange, paint, compose] {
            queue.clear();
        }
        for id in self.nodes.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let node = &mut self.nodes[id];
            node.dirty = Changes::empty();

            if node.scope_info.is_instance() {
                self.dirty.instances.stale.push(id);
            }
        }
        self.invalidate_all(Changes::all());
    }

    /// Notes that a widget's own fields have changed, which may change the state that it reports.
    pub(crate) fn invalidate_widget(&mut self, id: WidgetId, level: Level) {
        self.invalidate(id, level.into());
        self.check_own_state(id);
        // What it shows of the input may depend on them. One that arranges sees to that there.
        if self.nodes[id].watches_input && !self.nodes[id].arranges {
            self.add_attachment(id, Attachment::WatchInput);
        }
    }

    pub(super) fn check_own_state(&mut self, id: WidgetId) {
        let node = &self.nodes[id];
        if (node.widget.state() ^ node.state).intersects(State::OWN) {
            self.invalidate(id, Changes::STYLE);
        }
    }

    /// Sets one of a widget's own style properties.
    #[inline]
    pub(crate) fn declare(&mut self, id: WidgetId, declaration: Declaration) {
        let node = &mut self.nodes[id];
        let Some(declaration) = node.own_style.declare(declaration) else { return };
        let changes = declaration.key().changes();
        // Moving and fading many widgets must be cheap, and with no state there is no rule that could overrule it.
        if changes == Changes::COMPOSE && node.state.is_empty() && node.watch.is_none() {
            std::sync::Arc::make_mut(&mut node.style).apply(declaration);
            self.invalidate(id, changes);
        } else {
            self.invalidate(id, Changes::STYLE);
        }
    }

    /// Turns a state on or off, if the widget is still there.
    pub(crate) fn set_state(&mut self, id: WidgetId, state: State, on: bool) {
        if let Some(node) = self.nodes.get_mut(id)
            && node.state.contains(state) != on
        {
            node.state.set(state, on);
            self.invalidate(id, Changes::STYLE | Changes::PAINT);
        }
    }

    /// Scrolls a widget. With a layout to come the limit is not known yet, so the scroll pass clamps it.
    pub(crate) fn set_scroll(&mut self, id: WidgetId, offset: Vec2) {
        let node = &mut self.nodes[id];
        let mut offset = offset.map(|it| if it.is_nan() { 0.0 } else { it.clamp(0.0, f32::MAX) });
        let Queues { style, layout, arrange, .. } = &self.dirty;
        if style.is_empty() && layout.is_empty() && arrange.is_empty() && self.dirty.instances.is_empty() {
            offset = offset.min(node.max_scroll);
        } else if node.scroll != offset {
            self.dirty.scroll.push(id);
        }
        if node.scroll != offset {
            node.scroll = offset;
            self.invalidate(id, Changes::COMPOSE | Changes::PAINT);
        }
    }

    /// Brings the offsets that lie past the ends of their scrollers back to those ends. Layout must be up to date.
    pub(crate) fn clamp_scrolling(&mut self) {
        while let Some(id) = self.dirty.scroll.pop() {
            if let Some(node) = self.nodes.get_mut(id)
                && node.scroll.cmpgt(node.max_scroll).any()
            {
                node.scroll = node.scroll.min(node.max_scroll);
                self.invalidate(id, Changes::COMPOSE | Changes::PAINT);
            }
        }
    }

    /// Makes a change after which any text may be set differently.
    pub(crate) fn reset_text<T>(&mut self, change: impl FnOnce(&mut crate::text::Typesetter) -> T) -> T {
        let result = change(&mut self.resources.typesetter);
        self.resources.typesetter.start_revision();
        self.pool.clear();
        self.invalidate_all(Changes::STYLE | Changes::PAINT | Changes::LAYOUT | Changes::PARENT_LAYOUT);
        result
    }

    /// Adds a font that a class or a theme has brought, unless it is there.
    pub(crate) fn add_font(&mut self, file: &crate::text::FontFile) {
        if !self.resources.typesetter.fonts.has_file(file)
            && let Err(error) = self.reset_text(|typesetter| typesetter.fonts.add_file(file))
        {
            self.diagnostics
                .warn(crate::diagnostic::Code::MissingAsset, format!("{}: {error}", file.font.name()));
        }
    }

    pub(crate) fn set_theme(&mut self, theme: Theme) {
        for font in theme.fonts() {
            self.add_font(font);
        }
        self.resources.theme = theme;
        self.dirty.instances.has_new_theme = true;
        self.pool.clear();
        self.animations.blends.clear();
        self.invalidate_all(Changes::STYLE | Changes::PAINT | Changes::LAYOUT | Changes::PARENT_LAYOUT);
    }

    /// Places a screen in the window.
    pub(crate) fn set_viewport(&mut self, root_id: RootId, viewport: Rect, scale: f32) {
        let root = &mut self.roots[root_id];
        if (root.viewport, root.scale) != (viewport, scale) {
            root.viewport = viewport;
            root.scale = scale;
            let frame = root.frame;
            self.invalidate(frame, Changes::LAYOUT | Changes::COMPOSE);
        }
    }

    /// Gives a widget the place that layout found for it.
    pub(crate) fn set_box(&mut self, id: WidgetId, position: Vec2, size: Vec2) {
        let node = &mut self.nodes[id];
        // A long list may reach far past the limit on any one length.
        let position = position.map(|it| if it.is_finite() { it } else { sanitize(it) });
        let size = size.map(|it| if it.is_finite() { it } else { sanitize(it) }).max(Vec2::ZERO);
        let mut changes = Changes::empty();
        changes.set(Changes::COMPOSE, (node.position, node.size) != (position, size));
        changes.set(Changes::PAINT, node.size != size);
        node.position = position;
        node.size = size;
        if let Some(parent) = node.parent
            && changes.contains(Changes::PAINT)
        {
            self.invalidate(parent, Changes::ARRANGE);
        }
        if changes.contains(Changes::PAINT) {
            for index in 0..self.nodes[id].decorations.len() {
                self.invalidate(self.nodes[id].decorations[index], Changes::LAYOUT);
            }
        }
        self.invalidate(id, changes);
    }
}
