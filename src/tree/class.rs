//! A tree that can be built again and again.

use std::{fmt, sync::Arc};

use super::{Element, IntoElement, Widget};

/// An id and a way to build a tree. Clones are cheap, and `&Class` can stand wherever a widget is expected.
///
/// ```
/// # use proscenium::prelude::*;
/// let heart = Class::new("Heart", || text("♥").color(Color::hex(0xE5566D)));
/// let lives = row().children([&heart; 3]);
/// ```
#[derive(Clone)]
pub struct Class {
    id: Arc<str>,
    build: Arc<dyn Fn() -> Element + Send + Sync>,
}

impl Class {
    /// A class whose instances `build` makes.
    pub fn new<E: IntoElement>(
        id: impl Into<Arc<str>>,
        build: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        Self { id: id.into(), build: Arc::new(move || build().into_element().erase()) }
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn shared_id(&self) -> Arc<str> {
        self.id.clone()
    }
}

impl IntoElement for &Class {
    type Widget = dyn Widget;

    fn into_element(self) -> Element {
        (self.build)()
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Class({:?})", self.id)
    }
}
