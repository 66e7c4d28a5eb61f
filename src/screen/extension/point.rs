//! What a point takes, and what it makes of that.

use std::any::{Any, TypeId};

use super::{Content, Extension, ExtensionContext, ExtensionId, Tag};
use crate::{
    opaque::opaque_debug,
    tree::{Element, IntoElement},
};

type Mapper = Box<dyn FnMut(&Extension) -> Option<Element> + Send>;

/// Says which extensions a place in a layout takes. A tag converts into one that takes the widgets of just that tag.
///
/// ```
/// # use proscenium::{Flow, prelude::*, ExtensionPoint};
/// struct Buff { name: &'static str, secret: bool }
///
/// let buffs = ExtensionPoint::new("HUD.Buffs").partial().map(|buff: &Buff| (!buff.secret).then(|| text(buff.name)));
/// let hud = extension_point(buffs).flow(Flow::Row).gap(8.0);
/// ```
#[must_use]
pub struct ExtensionPoint {
    pub(super) tag: Tag,
    pub(super) context: Option<ExtensionContext>,
    is_partial: bool,
    allowed: Vec<(TypeId, Mapper)>,
}

opaque_debug!(ExtensionPoint);

impl ExtensionPoint {
    /// Takes the widgets of this tag.
    pub fn new(tag: impl Into<Tag>) -> Self {
        Self { tag: tag.into(), context: None, is_partial: false, allowed: Vec::new() }
    }

    /// Also takes the tags under its own: at `A.B`, `A.B.C` but never `A`.
    pub fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// Takes this context's extensions beside the global ones. By default a point on a screen takes its player's.
    pub fn context(self, context: impl Into<ExtensionContext>) -> Self {
        Self { context: Some(context.into()), ..self }
    }

    /// Also takes data of this type, and makes a widget for each value, or declines with `None`.
    pub fn map<T: Any, E: IntoElement>(
        mut self,
        mut map: impl FnMut(&T) -> Option<E> + Send + 'static,
    ) -> Self {
        let mapper = move |extension: &Extension| Some(map(extension.get()?)?.into_element().erase());
        self.allowed.push((TypeId::of::<T>(), Box::new(mapper)));
        self
    }

    /// Also takes data of this type, for a point that code listens to.
    pub fn allow<T: Any>(self) -> Self {
        self.map(|_: &T| None::<Element>)
    }

    /// Its tag.
    pub fn tag(&self) -> &Tag {
        &self.tag
    }

    pub(super) fn takes(&self, extension: &Extension) -> bool {
        let is_allowed = match &extension.content {
            Content::Widget(_) => true,
            Content::Data(data) => self.allowed.iter().any(|(allowed, _)| *allowed == (**data).type_id()),
        };
        is_allowed
            && (extension.tag == self.tag || (self.is_partial && extension.tag.is_within(&self.tag)))
            && (extension.context.is_none() || extension.context == self.context)
    }

    pub(super) fn element(&mut self, extension: &Extension) -> Option<Element> {
        match &extension.content {
            Content::Widget(class) => Some(class.into_element()),
            Content::Data(_) => self.allowed.iter_mut().find_map(|(_, map)| map(extension)),
        }
    }
}

impl<T: Into<Tag>> From<T> for ExtensionPoint {
    fn from(tag: T) -> Self {
        Self::new(tag)
    }
}

impl<W: ?Sized> Element<W> {
    /// Makes it an extension point: what the point takes follows its own children.
    ///
    /// Inside a point of the same tag and context it takes nothing, so an extension cannot hold itself.
    pub fn extended_by(self, point: impl Into<ExtensionPoint>) -> Self {
        self.attach(point.into())
    }
}

/// What [`Ui::listen`](crate::Ui::listen) hears.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExtensionEvent<'a> {
    /// Whether it came or went.
    pub change: ExtensionChange,
    /// The same for both.
    pub id: ExtensionId,
    /// What came or went.
    pub extension: &'a Extension,
}

/// Whether an extension came or went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ExtensionChange {
    Added,
    Removed,
}
