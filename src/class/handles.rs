//! Structs of typed handles to a class's widgets.

use super::Class;
use crate::{
    error::{Error, Result},
    opaque::opaque_debug,
    tree::{Handle, Tree, View, WidgetId, WidgetType},
};

/// A struct of handles that are found by name. [`handles!`](crate::handles) or a build script writes it.
pub trait Handles: Sized {
    /// Asks for each. `None` if a required one is missing.
    fn find(finder: &mut Finder) -> Option<Self>;
}

/// Looks for widgets in one instance, and notes all that are missing.
pub struct Finder<'a> {
    within: View<'a>,
    faults: Vec<Error>,
}

opaque_debug!(Finder<'_>);

impl Finder<'_> {
    /// The instance or screen that it looks in.
    pub fn within(&self) -> WidgetId {
        self.within.id()
    }

    /// A widget that must be there.
    pub fn required<W: WidgetType + ?Sized>(&mut self, name: &str) -> Option<Handle<W>> {
        self.within.find::<W>(name).map(|it| it.handle()).map_err(|fault| self.faults.push(fault)).ok()
    }

    /// Finds a widget that may be missing. A widget of that name and another type is still a fault.
    pub fn optional<W: WidgetType + ?Sized>(&mut self, name: &str) -> Option<Option<Handle<W>>> {
        match self.within.find::<W>(name) {
            Err(Error::NotFound(_)) => Some(None),
            _ => self.required(name).map(Some),
        }
    }

    /// The handles of an instance inside it.
    pub fn nested<H: Handles>(&mut self, name: &str) -> Option<H> {
        let handles = self.within.find::<dyn crate::tree::Widget>(name).and_then(|it| it.find_handles());
        handles.map_err(|fault| self.faults.push(fault)).ok()
    }
}

impl<W: WidgetType + ?Sized> View<'_, W> {
    /// Finds all the handles of a struct within it. An error names each widget that is missing or of another type.
    pub fn find_handles<H: Handles>(&self) -> Result<H> {
        let mut finder =
            Finder { within: self.tree.get(self.id()).ok_or(Error::StaleHandle)?, faults: Vec::new() };
        H::find(&mut finder).ok_or(Error::Handles(finder.faults))
    }
}

impl Class {
    /// Checks that the class's instances have all that a struct of handles requires, and returns the class. Call it when the
    /// class is loaded.
    pub fn requiring<H: Handles>(self) -> Result<Self> {
        let mut tree = Tree::new();
        let frame = |child| super::slot("").child(child).erase();
        let frame = tree.add_root(frame(frame(self.instance())), None);
        tree.get(frame)
            .ok_or(Error::StaleHandle)?
            .find_handles::<H>()
            .map_err(|error| error.in_file(self.id()))?;
        Ok(self)
    }
}

/// Declares a struct of handles, each `required` or `optional`, with the names that they are found by.
///
/// ```
/// # use proscenium::prelude::*;
/// proscenium::handles! {
///     struct Hud {
///         score: required Text = "Score",
///         boost: optional Progress = "Boost",
///     }
/// }
///
/// let class = Class::new("Hud", || row().child(text("0").name("Score"))).requiring::<Hud>()?;
/// let mut ui = Ui::new();
/// let screen = ui.player(PlayerId::ONE).open(Layer::GAME, &class);
/// let hud: Hud = ui.find_handles(screen)?;
/// ui.edit(hud.score)?.set_text("120");
/// # assert!(hud.boost.is_none());
/// # Ok::<(), proscenium::Error>(())
/// ```
#[macro_export]
macro_rules! handles {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $need:ident $widget:ty = $id:literal),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $crate::handles!(@$need $widget),)*
        }

        impl $crate::Handles for $name {
            fn find(finder: &mut $crate::Finder) -> Option<Self> {
                $(let $field = finder.$need::<$widget>($id);)*
                Some(Self { $($field: $field?,)* })
            }
        }
    };
    (@required $widget:ty) => { $crate::Handle<$widget> };
    (@optional $widget:ty) => { Option<$crate::Handle<$widget>> };
}
