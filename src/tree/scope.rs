//! Whose a name is: each instance of a class keeps its own.

use super::{Behavior, Handle, Node, Target, Tree, View, WidgetId, WidgetType};
use crate::error::{Error, Result};

/// Where a widget stands among the instances around it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScopeInfo {
    /// If it is the root of an instance, the name that it has in there.
    pub inner_name: Option<std::sync::Arc<str>>,
    /// It fills a slot, and so belongs to whoever holds the slot's instance.
    pub is_guest: bool,
    /// It is an instance whose life has begun.
    pub is_live: bool,
    /// Which part of its class it is, if a file describes it.
    pub part: Option<u32>,
    /// What it is the root of, if its parent does not count it among its children.
    pub decoration: Option<super::Decoration>,
}

impl ScopeInfo {
    pub fn is_instance(&self) -> bool {
        self.inner_name.is_some()
    }
}

type Behaviors = Box<[Box<dyn Behavior>]>;

/// What the floor of classes has yet to see to.
#[derive(Default)]
pub(crate) struct InstanceQueue {
    /// Instances that are new or have new data, and rows that show another item.
    pub stale: Vec<WidgetId>,
    /// What the roots of removed instances had.
    pub departed: Vec<(WidgetId, Behaviors)>,
    /// The widgets whose templates may have to be built, dropped or told of new values.
    pub templated: Vec<WidgetId>,
    pub has_new_theme: bool,
}

impl InstanceQueue {
    pub fn is_empty(&self) -> bool {
        self.stale.is_empty() && self.departed.is_empty() && self.templated.is_empty() && !self.has_new_theme
    }

    pub(super) fn note_removal(&mut self, id: WidgetId, node: &mut Node) {
        if std::mem::take(&mut node.scope_info.is_live) {
            self.departed.push((id, std::mem::take(&mut node.behaviors)));
        }
    }
}

impl Tree {
    /// The first widget with this name, in tree order, within a screen or another widget.
    ///
    /// An instance of a class keeps its names to itself: `"Audio.Heading"` is the `Heading` in the instance `Audio`.
    pub fn find<W: WidgetType + ?Sized>(&self, within: impl Target, name: &str) -> Result<Handle<W>> {
        let within = self.get(within.id()).ok_or(Error::StaleHandle)?.id();
        let by_path = || name.split('.').try_fold(within, |within, step| self.named(within, step));
        let id = self.named(within, name).or_else(by_path).ok_or_else(|| Error::NotFound(name.to_owned()))?;
        let widget = self.nodes[id].widget();
        match W::downcast_ref(widget) {
            Some(_) => Ok(Handle::new(id)),
            None => Err(Error::WrongType {
                name: name.to_owned(),
                expected: W::name(),
                found: widget.type_name(),
            }),
        }
    }

    fn named(&self, within: WidgetId, name: &str) -> Option<WidgetId> {
        let is_named = |&id: &WidgetId| self.nodes[id].name.as_deref() == Some(name);
        let inside = |root: WidgetId| {
            let is_root = self.nodes[root].scope_info.inner_name.as_deref() == Some(name);
            is_root.then_some(root).or_else(|| self.own_parts(root, true).find(is_named))
        };
        inside(within).or_else(|| inside(self.instance_at(within)?))
    }

    /// A widget if it is an instance, or a screen's tree if that is one.
    pub(crate) fn instance_at(&self, id: WidgetId) -> Option<WidgetId> {
        let content = self
            .nodes
            .contains_key(id)
            .then(|| self.subtree(id))?
            .find(|&it| usize::from(self.nodes[it].depth) >= super::FRAME_LEVELS)?;
        self.nodes[content].scope_info.is_instance().then_some(content)
    }

    /// A widget and the descendants that have the same owner, in tree order. If it is an instance, `is_entered` says
    /// whether that is itself or its host.
    pub(crate) fn own_parts(&self, root: WidgetId, is_entered: bool) -> impl Iterator<Item = WidgetId> {
        // Each with the number of instances that it is inside.
        let mut waiting = vec![(root, 0_u32)];
        std::iter::from_fn(move || {
            loop {
                let (id, depth) = waiting.pop()?;
                let node = &self.nodes[id];
                let inside = depth + u32::from(node.scope_info.is_instance() && !(is_entered && id == root));
                let with_depth = |&child: &WidgetId| {
                    Some((child, inside.checked_sub(self.nodes[child].scope_info.is_guest.into())?))
                };
                let showing = node
                    .floaters
                    .iter()
                    .filter(|&&floater| self.host_of(floater) == id && !self.nodes[floater].is_parked());
                waiting.extend(node.children.iter().chain(showing).rev().filter_map(with_depth));
                if depth == 0 {
                    return Some(id);
                }
            }
        })
    }

    /// The instance that a widget is a part of. That of an instance is its host.
    pub(crate) fn owner_of(&self, id: WidgetId) -> Option<WidgetId> {
        let mut to_pass = 0_u32;
        self.event_path(id).zip(self.event_path(id).skip(1)).find_map(|(child, parent)| {
            to_pass += u32::from(self.nodes[child].scope_info.is_guest);
            let is_instance = self.nodes[parent].scope_info.is_instance();
            let is_owner = is_instance && to_pass == 0;
            to_pass = to_pass.saturating_sub(is_instance.into());
            is_owner.then_some(parent)
        })
    }
}

impl<'a, W: WidgetType + ?Sized> View<'a, W> {
    /// The instance of a class that it is a part of.
    pub fn owner(&self) -> Option<View<'a>> {
        self.tree.get(self.tree.owner_of(self.id())?)
    }

    /// What it is called inside, if it is the root of an instance whose class names that.
    pub fn inner_name(&self) -> Option<&'a str> {
        self.node.scope_info.inner_name.as_deref().filter(|it| !it.is_empty())
    }

    /// What finds it from its screen: its name, after those of the instances that it is in.
    pub fn path(&self) -> Option<String> {
        let own = self.name().or(self.inner_name())?;
        let owners = std::iter::successors(self.owner(), View::owner);
        let mut names: Vec<_> = owners
            .filter(|it| usize::from(it.node.depth) > super::FRAME_LEVELS)
            .map(|it| it.name())
            .collect::<Option<_>>()?;
        names.reverse();
        names.push(own);
        Some(names.join("."))
    }

    /// Finds the widget with this name and type within this one, as [`Tree::find`] does.
    pub fn find<T: WidgetType + ?Sized>(&self, name: &str) -> Result<View<'a, T>> {
        self.tree.get(self.tree.find::<T>(self.id(), name)?).ok_or(Error::StaleHandle)
    }
}
