//! Keeps every point filled with the extensions that it takes.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{
            AtomicBool,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
};

use super::{Extension, ExtensionChange, ExtensionEvent, ExtensionId, feature::Enabled};
use crate::{
    diagnostic::Code,
    screen::Subsystem,
    tree::{ExtensionPoint, Tree, WidgetId},
};

/// Keeps an extension, a listener or a feature registered until it is dropped, which may happen anywhere, a callback
/// included. What it added is gone by the next frame.
#[derive(Debug)]
#[must_use = "dropping it undoes the registration; call `keep` to keep that for good"]
pub struct Registration {
    lease: Option<Lease>,
    registry_is_stale: Arc<AtomicBool>,
}

impl Registration {
    /// Keeps it registered for as long as the UI lasts.
    pub fn keep(mut self) {
        self.lease = None;
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(Lease(is_held)) = &self.lease {
            is_held.store(false, Relaxed);
            self.registry_is_stale.store(true, Release);
        }
    }
}

/// The registry's side of a [`Registration`].
#[derive(Clone, Debug)]
pub(super) struct Lease(Arc<AtomicBool>);

impl Lease {
    pub fn is_held(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// An extension's place in every point.
type Order = (Reverse<i32>, ExtensionId);
type Callback = Box<dyn FnMut(ExtensionEvent, &mut Tree) + Send>;

struct Placed {
    point: ExtensionPoint,
    /// `None` for data that it declined.
    shown: BTreeMap<Order, Option<WidgetId>>,
    is_stale: bool,
}

struct Listener {
    point: ExtensionPoint,
    lease: Lease,
    callback: Callback,
    heard: BTreeMap<Order, Extension>,
}

#[derive(Default)]
pub(crate) struct Registry {
    extensions: BTreeMap<Order, (Extension, Lease)>,
    points: BTreeMap<WidgetId, Placed>,
    listeners: Vec<Listener>,
    pub(super) features: Vec<Enabled>,
    registered: u64,
    is_stale: Arc<AtomicBool>,
}

impl Registry {
    pub fn is_stale(&self) -> bool {
        self.is_stale.load(Relaxed)
    }

    pub(super) fn next_id(&mut self) -> u64 {
        self.registered += 1;
        self.registered
    }

    pub(super) fn lease(&self) -> (Lease, Registration) {
        let lease = Lease(Arc::new(AtomicBool::new(true)));
        self.is_stale.store(true, Relaxed);
        (lease.clone(), Registration { lease: Some(lease), registry_is_stale: self.is_stale.clone() })
    }

    pub(super) fn add(&mut self, extension: Extension, lease: Lease) {
        let order = (Reverse(extension.priority), ExtensionId(self.next_id()));
        self.extensions.insert(order, (extension, lease));
    }

    fn tell_listeners(&mut self, tree: &mut Tree) {
        for Listener { point, lease, callback, heard } in &mut self.listeners {
            let mut tell = |change, (_, id): Order, extension: &Extension| {
                if lease.is_held() {
                    callback(ExtensionEvent { change, id, extension }, tree);
                }
            };
            for (order, extension) in heard.extract_if(.., |order, _| !self.extensions.contains_key(order)) {
                tell(ExtensionChange::Removed, order, &extension);
            }
            for (&order, (extension, lease)) in &self.extensions {
                if lease.is_held() && extension.suits(point) && !heard.contains_key(&order) {
                    heard.insert(order, extension.clone());
                    tell(ExtensionChange::Added, order, extension);
                }
            }
        }
    }

    fn fill(&mut self, tree: &mut Tree) {
        for (&widget, Placed { point, shown, is_stale }) in &mut self.points {
            if !std::mem::take(is_stale) || !tree.nodes.contains_key(widget) {
                continue;
            }
            for (_, child) in shown.extract_if(.., |order, _| !self.extensions.contains_key(order)) {
                // The game may have removed it already.
                _ = child.map(|child| tree.edit(child).and_then(|child| child.remove()));
            }
            for (&order, (extension, lease)) in &self.extensions {
                if !lease.is_held() || !extension.suits(point) || shown.contains_key(&order) {
                    continue;
                }
                let place = |child: WidgetId| tree.nodes[widget].children.iter().position(|it| *it == child);
                let index =
                    shown.range(order..).find_map(|(_, child)| place((*child)?)).unwrap_or(usize::MAX);
                let child = extension
                    .element_in(point)
                    .map(|element| tree.insert(widget, index, element))
                    .transpose();
                let child = child.inspect_err(|error| {
                    tree.warn(widget, Code::NotShown, format!("{extension:?} cannot be shown: {error}"))
                });
                shown.insert(order, child.ok().flatten());
            }
        }
    }
}

impl Subsystem {
    pub fn extend(&mut self, extension: Extension) -> Registration {
        let (lease, registration) = self.extensions.lease();
        self.extensions.add(extension, lease);
        self.sync_extensions();
        registration
    }

    pub fn listen(&mut self, point: ExtensionPoint, callback: Callback) -> Registration {
        let (lease, registration) = self.extensions.lease();
        self.extensions.listeners.push(Listener { point, lease, callback, heard: BTreeMap::new() });
        self.sync_extensions();
        registration
    }

    pub fn add_point(&mut self, widget: WidgetId, mut point: ExtensionPoint) {
        point.context = point.context.or(self.screen_around(widget).map(|screen| screen.player.into()));
        let mut around = self.tree.ancestry(widget).skip(1).filter_map(|id| self.extensions.points.get(&id));
        if !around.any(|outer| (&outer.point.tag, outer.point.context) == (&point.tag, point.context)) {
            // One that is given another tag keeps track of what it shows.
            let shown = self.extensions.points.remove(&widget).map(|it| it.shown).unwrap_or_default();
            self.extensions.points.insert(widget, Placed { point, shown, is_stale: true });
        }
    }

    pub fn prune_points(&mut self) {
        self.extensions.points.retain(|widget, _| self.tree.nodes.contains_key(*widget));
    }

    /// Fills new points, and those that their extensions bring in turn.
    pub fn fill_points(&mut self) {
        while !self.tree.requests.attachments.is_empty() {
            self.adopt_attachments();
            self.extensions.fill(&mut self.tree);
        }
    }

    /// Acts on the registrations that have been made and dropped.
    pub fn sync_extensions(&mut self) {
        // Each further round is for a callback that dropped one, so they end.
        while self.extensions.is_stale.swap(false, Acquire) {
            self.drop_disabled_features();
            let registry = &mut self.extensions;
            registry.extensions.retain(|_, (_, lease)| lease.is_held());
            registry.listeners.retain(|listener| listener.lease.is_held());
            registry.points.values_mut().for_each(|placed| placed.is_stale = true);
            registry.fill(&mut self.tree);
            registry.tell_listeners(&mut self.tree);
        }
        self.fill_points();
    }
}
