//! Extension points: places in a layout that features fill without knowing of each other.

mod registry;

use std::{any::Any, fmt, sync::Arc};

pub use registry::Registration;
pub(crate) use registry::{Extensions, Lease};

use crate::{
    class::Class,
    tree::{Element, ExtensionContext, ExtensionPoint, Tag},
};

/// Names an extension while it is registered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExtensionId(u64);

/// A widget or some data, for every point that has its tag. Give it to [`Ui::add_extension`](crate::Ui::add_extension).
///
/// ```
/// # use proscenium::{prelude::*, Extension};
/// let mut ui = Ui::new();
/// let hud = ui.player(PlayerId::ONE).open(Layer::GAME, extension_point("HUD.Top"));
///
/// let score = ui.add_extension(Extension::widget("HUD.Top", &Class::new("Score", || text("0").name("Score"))));
/// assert!(ui.find::<Text>(hud, "Score").is_ok());
/// drop(score); // it is gone by the next frame
/// ```
#[derive(Clone)]
#[must_use]
pub struct Extension {
    tag: Tag,
    content: Content,
    priority: i32,
    context: Option<ExtensionContext>,
}

#[derive(Clone)]
enum Content {
    Widget(Class),
    Data(Arc<dyn Any + Send + Sync>),
}

impl Extension {
    /// An instance of this class in each point.
    pub fn widget(tag: impl Into<Tag>, class: &Class) -> Self {
        Self { tag: tag.into(), content: Content::Widget(class.clone()), priority: 0, context: None }
    }

    /// A value, for the points that allow its type.
    pub fn data(tag: impl Into<Tag>, data: impl Any + Send + Sync) -> Self {
        Self { tag: tag.into(), content: Content::Data(Arc::new(data)), priority: 0, context: None }
    }

    /// A higher priority comes first in a point, and then the earlier arrival. The default is 0.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Keeps it to the points of one player or other context. By default it is global.
    pub fn context(self, context: impl Into<ExtensionContext>) -> Self {
        Self { context: Some(context.into()), ..self }
    }

    /// The tag of the points that it is for.
    pub fn tag(&self) -> &Tag {
        &self.tag
    }

    /// Its class, if it is a widget.
    pub fn class(&self) -> Option<&Class> {
        match &self.content {
            Content::Widget(class) => Some(class),
            Content::Data(_) => None,
        }
    }

    /// Its data, if that is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        match &self.content {
            Content::Widget(_) => None,
            Content::Data(data) => data.downcast_ref(),
        }
    }

    fn suits(&self, point: &ExtensionPoint) -> bool {
        let is_allowed = match &self.content {
            Content::Widget(_) => true,
            Content::Data(data) => point.allows(&**data),
        };
        is_allowed && point.matches(&self.tag, self.context)
    }

    /// The widget that stands for it in a point, unless that declines.
    fn element_in(&self, point: &mut ExtensionPoint) -> Option<Element> {
        match &self.content {
            Content::Widget(class) => Some(class.instance()),
            Content::Data(data) => point.element_for(&**data),
        }
    }
}

impl fmt::Debug for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extension")
            .field("tag", &self.tag)
            .field("class", &self.class())
            .finish_non_exhaustive()
    }
}

/// What [`Ui::listen`](crate::Ui::listen) hears.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExtensionEvent<'a> {
    /// Whether it came or went.
    pub change: ExtensionChange,
    /// Names the extension. Its `Added` and its `Removed` have the same id.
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
