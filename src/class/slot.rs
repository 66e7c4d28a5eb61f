//! The holes in a class that its host fills.

use super::instance::Instance;
use crate::{
    diagnostic::Code,
    error::{Error, Result},
    name::Name,
    tree::{Children, Edit, Element, Tree, View, Widget, WidgetId, WidgetType},
};

/// A column for what an instance's host puts in it. Its own children show only while it has nothing else.
#[derive(Debug)]
pub struct Slot {
    is_default: bool,
    is_filled: bool,
}

/// Around a class whose root is an instance of another.
pub(super) struct Wrapper;

impl Widget for Wrapper {}

/// A slot in a [`Class`](super::Class)'s tree.
pub fn slot(name: &str) -> Element<Slot> {
    Element::new(Slot { is_default: false, is_filled: false }).name(name)
}

/// The slot that takes the children that a `.dui` file gives an instance.
pub fn default_slot(name: &str) -> Element<Slot> {
    slot(name).with(|slot| slot.is_default = true)
}

impl Slot {
    /// Whether it is its class's default slot.
    pub fn is_default(&self) -> bool {
        self.is_default
    }
}

impl Widget for Slot {
    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let (guests, own): (Vec<_>, Vec<_>) =
            this.children().into_iter().partition(|&it| this.tree.nodes[it].scope_info.is_guest);
        if std::mem::replace(&mut self.is_filled, !guests.is_empty()) || self.is_filled {
            for id in own {
                _ = this.other(id).map(|mut it| _ = it.set_shown(!self.is_filled));
            }
        }
    }
}

pub(super) fn find_slot(tree: &Tree, instance: WidgetId, name: &Name) -> Option<WidgetId> {
    tree.get(instance)?.slots().find(|it| it.name().is_some_and(|it| name.is(it))).map(|it| it.id())
}

/// The indices that lead to a slot. `depth` is how many instances lie between.
fn way_to_slot(element: &Element, name: &Name, depth: u32) -> Option<Vec<usize>> {
    element.parts.children.iter().enumerate().find_map(|(index, child)| {
        let (parts, depth) = (&child.parts, depth.checked_sub(child.parts.scope_info.is_guest.into())?);
        let is_it = depth == 0
            && Slot::downcast_ref(&*parts.widget).is_some()
            && parts.name.as_ref().is_some_and(|it| name.is(it));
        let mut way = if is_it {
            Vec::new()
        } else {
            way_to_slot(child, name, depth + u32::from(parts.scope_info.is_instance()))?
        };
        way.push(index);
        Some(way)
    })
}

fn guests(content: impl Children) -> Vec<Element> {
    let mut all = Element::new(Wrapper).children(content).parts.children;
    for element in all.iter_mut() {
        element.parts.scope_info.is_guest = true;
    }
    all
}

fn filled<W: ?Sized>(element: Element<W>, way: &[usize], content: Vec<Element>) -> Element<W> {
    match way {
        [] => element.children(content),
        [rest @ .., index] => element.within(*index, |inner| filled(inner, rest, content)),
    }
}

impl<W: ?Sized> Element<W> {
    /// Puts widgets in one of an instance's slots. Their names stay the host's. With no such slot they are added as
    /// children, with a warning.
    pub fn with_slot(self, name: &str, content: impl Children) -> Self {
        let mut this = self.erase();
        let way = way_to_slot(&this, &name.into(), 0);
        if way.is_none() {
            this = this.with_mistake(Code::UndeclaredSlot, format!("there is no slot {name:?}"));
        }
        filled(this, &way.unwrap_or_default(), guests(content)).retyped()
    }
}

/// For an instance of a class, or a screen whose tree is one.
impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Replaces what is in one of its slots.
    pub fn set_slot(&mut self, name: &str, content: impl Children) -> Result<&mut Self> {
        let id = self.instance_id()?;
        let Some(slot) = find_slot(self.tree, id, &name.into()) else {
            return Err(Instance::of(self.tree, id).map_or(Error::NoInstance, |it| it.lacks("slot", name)));
        };
        let old: Vec<_> = self.tree.get(slot).iter().flat_map(View::guests).map(|it| it.id()).collect();
        guests(content).into_iter().try_for_each(|it| self.tree.insert(slot, usize::MAX, it).map(drop))?;
        old.into_iter().try_for_each(|it| self.tree.remove(it))?;
        Ok(self)
    }

    /// Empties one of the instance's slots.
    pub fn clear_slot(&mut self, name: &str) -> Result<&mut Self> {
        self.set_slot(name, None::<Element>)
    }
}

impl<'a, W: WidgetType + ?Sized> View<'a, W> {
    /// The slots of an instance, or of a screen whose tree is one.
    pub fn slots(&self) -> impl Iterator<Item = View<'a, Slot>> + use<'a, W> {
        let tree = self.tree;
        tree.instance_at(self.id())
            .into_iter()
            .flat_map(|id| tree.own_parts(id, true))
            .filter_map(|id| tree.get(id)?.downcast())
    }

    /// What a host has put in it, if it is a slot.
    pub fn guests(&self) -> impl Iterator<Item = View<'a>> + use<'a, W> {
        self.children().filter(|it| it.tree.nodes[it.id()].scope_info.is_guest)
    }
}
