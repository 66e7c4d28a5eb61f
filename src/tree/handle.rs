//! The `Copy` values that a game holds in place of widgets.

use std::{any::Any, fmt, hash::Hash, marker::PhantomData};

use super::{Widget, WidgetId};

/// Names a widget of type `W`. Once the widget is gone it names nothing, and never another widget.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut ui = Ui::new();
/// let hud = ui.player(PlayerId::ONE).open(Layer::GAME, text("0").name("Score"));
/// let score: Handle<Text> = ui.find(hud, "Score")?;
/// ui.edit(score)?.set_text("120");
///
/// ui.end_level();
/// assert!(ui.get(score).is_none());
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Handle<W: ?Sized> {
    id: WidgetId,
    widget: PhantomData<fn(&W)>,
}

impl<W: ?Sized> Handle<W> {
    pub(crate) fn new(id: WidgetId) -> Self {
        Self { id, widget: PhantomData }
    }
}

impl<W: ?Sized> Clone for Handle<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: ?Sized> Copy for Handle<W> {}

impl<W: ?Sized> PartialEq for Handle<W> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<W: ?Sized> Eq for Handle<W> {}

impl<W: ?Sized> Hash for Handle<W> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl<W: WidgetType + ?Sized> fmt::Debug for Handle<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle<{}>({:?})", W::name(), self.id)
    }
}

/// Anything that names a widget: a [`Handle`], a [`WidgetId`], or a screen, which names the frame around it.
pub trait Target: Copy {
    /// The widget's type, as far as it is known.
    type Widget: WidgetType + ?Sized;

    /// The widget, without its type.
    fn id(self) -> WidgetId;
}

impl Target for WidgetId {
    type Widget = dyn Widget;

    fn id(self) -> WidgetId {
        self
    }
}

impl<W: WidgetType + ?Sized> Target for Handle<W> {
    type Widget = W;

    fn id(self) -> WidgetId {
        self.id
    }
}

/// A widget's type, or `dyn Widget` for any. It is implemented for all of them.
pub trait WidgetType: 'static {
    #[doc(hidden)]
    fn name() -> &'static str;
    #[doc(hidden)]
    fn downcast_ref(widget: &dyn Widget) -> Option<&Self>;
    #[doc(hidden)]
    fn downcast_mut(widget: &mut dyn Widget) -> Option<&mut Self>;
}

impl<W: Widget> WidgetType for W {
    fn name() -> &'static str {
        short_type_name::<W>()
    }

    fn downcast_ref(widget: &dyn Widget) -> Option<&Self> {
        (widget as &dyn Any).downcast_ref()
    }

    fn downcast_mut(widget: &mut dyn Widget) -> Option<&mut Self> {
        widget.downcast_mut()
    }
}

impl WidgetType for dyn Widget {
    fn name() -> &'static str {
        "Widget"
    }

    fn downcast_ref(widget: &dyn Widget) -> Option<&Self> {
        Some(widget)
    }

    fn downcast_mut(widget: &mut dyn Widget) -> Option<&mut Self> {
        Some(widget)
    }
}

/// A type's name without its module or parameters.
pub(crate) fn short_type_name<T: ?Sized>() -> &'static str {
    let full = std::any::type_name::<T>();
    let path = full.split_once('<').map_or(full, |(path, _)| path);
    path.rsplit_once("::").map_or(path, |(_, name)| name)
}
