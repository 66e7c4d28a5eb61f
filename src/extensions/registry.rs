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

use super::{Extension, ExtensionChange, ExtensionEvent, ExtensionId};
use crate::{
    diagnostic::Code,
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
pub(crate) struct Lease(Arc<AtomicBool>);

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
    /// The widget of each extension that it shows, or `None` for data that it declined.
    shown: BTreeMap<Order, Option<WidgetId>>,
    is_stale: bool,
    /// Whether its context is whichever player has its screen.
    follows_screen: bool,
}

struct Listener {
    point: ExtensionPoint,
    lease: Lease,
    callback: Callback,
    heard: BTreeMap<Order, Extension>,
}

/// Keeps the extensions, the points that take them, and the listeners that hear of them.
#[derive(Default)]
pub(crate) struct Extensions {
    extensions: BTreeMap<Order, (Extension, Lease)>,
    points: BTreeMap<WidgetId, Placed>,
    listeners: Vec<Listener>,
    registered: u64,
    is_stale: Arc<AtomicBool>,
}

impl Extensions {
    /// Whether a registration has been made or dropped that has not been acted on.
    pub fn is_stale(&self) -> bool {
        self.is_stale.load(Relaxed)
    }

    fn next_id(&mut self) -> u64 {
        self.registered += 1;
        self.registered
    }

    /// The two sides of a new registration.
    pub fn lease(&self) -> (Lease, Registration) {
        let lease = Lease(Arc::new(AtomicBool::new(true)));
        self.is_stale.store(true, Relaxed);
        (lease.clone(), Registration { lease: Some(lease), registry_is_stale: self.is_stale.clone() })
    }

    pub fn add(&mut self, extension: Extension, lease: Lease) {
        let order = (Reverse(extension.priority), ExtensionId(self.next_id()));
        self.extensions.insert(order, (extension, lease));
    }

    pub fn add_listener(&mut self, point: ExtensionPoint, lease: Lease, callback: Callback) {
        self.listeners.push(Listener { point, lease, callback, heard: BTreeMap::new() });
    }

    /// Makes a widget a point, unless it lies inside one with the same tag and context.
    pub fn add_point(&mut self, tree: &Tree, widget: WidgetId, mut point: ExtensionPoint) {
        let follows_screen = point.context.is_none();
        point.context = point.context.or(tree.player_of(widget).map(Into::into));
        let mut around = tree.ancestry(widget).skip(1).filter_map(|id| self.points.get(&id));
        if !around.any(|outer| outer.point.tag == point.tag && outer.point.context == point.context) {
            // A point that is given another tag keeps track of what it shows.
            let shown = self.points.remove(&widget).map(|old| old.shown).unwrap_or_default();
            self.points.insert(widget, Placed { point, shown, is_stale: true, follows_screen });
        }
    }

    /// Has each point on a screen that has gone to another player show that player's extensions.
    pub fn follow_players(&mut self, tree: &Tree) {
        for (&widget, placed) in self.points.iter_mut().filter(|(_, placed)| placed.follows_screen) {
            let context = tree.player_of(widget).map(Into::into);
            if context.is_some() && context != placed.point.context {
                placed.point.context = context;
                self.is_stale.store(true, Relaxed);
            }
        }
    }

    /// Forgets the points whose widgets are gone.
    pub fn prune(&mut self, tree: &Tree) {
        self.points.retain(|widget, _| tree.nodes.contains_key(*widget));
    }

    /// Returns [`is_stale`](Self::is_stale), and clears it.
    pub fn take_stale(&mut self) -> bool {
        self.is_stale.swap(false, Acquire)
    }

    /// Brings every point and listener in line with the registrations that are still held.
    pub fn sync(&mut self, tree: &mut Tree) {
        self.extensions.retain(|_, (_, lease)| lease.is_held());
        self.listeners.retain(|listener| listener.lease.is_held());
        for placed in self.points.values_mut() {
            placed.is_stale = true;
        }
        self.fill(tree);
        self.tell_listeners(tree);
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

    /// Fills the points that are new or stale.
    pub fn fill(&mut self, tree: &mut Tree) {
        for (&widget, Placed { point, shown, is_stale, .. }) in &mut self.points {
            if !std::mem::take(is_stale) || !tree.nodes.contains_key(widget) {
                continue;
            }
            let belongs = |order: &Order| {
                self.extensions.get(order).is_some_and(|(extension, _)| extension.suits(point))
            };
            for (_, child) in shown.extract_if(.., |order, _| !belongs(order)) {
                // The game may have removed it already.
                if let Some(child) = child {
                    _ = tree.remove(child);
                }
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
