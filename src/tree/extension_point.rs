//! What a point takes, and what it makes of that.

use std::{
    any::{Any, TypeId},
    sync::Arc,
};

use super::{Attachment, Element, IntoElement};
use crate::{input::PlayerId, opaque::opaque_debug};

/// A dotted name, such as `HUD.Top.Score`. A string converts into one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag(Arc<str>);

impl Tag {
    /// The tag as text, with its dots.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it is `other` or lies under it, as `A.B.C` does under `A.B`.
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.strip_prefix(&*other.0).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

impl From<&str> for Tag {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl From<String> for Tag {
    fn from(name: String) -> Self {
        Self(name.into())
    }
}

/// Whom an extension or a point is for. A player converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExtensionContext {
    /// A local player.
    Player(PlayerId),
    /// Whatever the game knows by this number, such as a vehicle or a team.
    Key(u64),
}

impl From<PlayerId> for ExtensionContext {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

/// Makes a widget for a value of the game's, or declines.
type Mapper = Box<dyn FnMut(&dyn Any) -> Option<Element> + Send>;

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
    pub(crate) tag: Tag,
    pub(crate) context: Option<ExtensionContext>,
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
        let mapper = move |data: &dyn Any| Some(map(data.downcast_ref()?)?.into_element().erase());
        self.allowed.push((TypeId::of::<T>(), Box::new(mapper)));
        self
    }

    /// Also takes data of this type, for a point that code listens to.
    pub fn allow<T: Any>(self) -> Self {
        self.map(|_: &T| None::<Element>)
    }

    /// The tag of the extensions that the point takes.
    pub fn tag(&self) -> &Tag {
        &self.tag
    }

    /// Whether it takes extensions with this tag and context.
    pub(crate) fn matches(&self, tag: &Tag, context: Option<ExtensionContext>) -> bool {
        (*tag == self.tag || (self.is_partial && tag.is_within(&self.tag)))
            && (context.is_none() || context == self.context)
    }

    /// Whether it takes data of this value's type.
    pub(crate) fn allows(&self, data: &dyn Any) -> bool {
        self.allowed.iter().any(|(allowed, _)| *allowed == data.type_id())
    }

    /// The widget that it shows for a value, unless it declines.
    pub(crate) fn element_for(&mut self, data: &dyn Any) -> Option<Element> {
        self.allowed.iter_mut().find_map(|(_, map)| map(data))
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
        self.attach(Attachment::ExtensionPoint(point.into()))
    }
}
