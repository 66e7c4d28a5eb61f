//! Widget trees before they are opened or inserted.

use std::{any::Any, marker::PhantomData};

use super::{Attachment, Behavior, FRAME_LEVELS, MAX_DEPTH, MAX_WIDGETS, Widget, WidgetType};
use crate::{
    opaque::opaque_debug,
    style::{Computed, Look, State, Style, style_properties},
};

/// A widget with its style and children, built by chaining calls. It comes to life when it is opened as a screen
/// or inserted into one.
///
/// ```
/// # use proscenium::prelude::*;
/// let badge = |count: u32| row().gap(6.0).children(("Keys", text(count.to_string()).look(Look::HEADING)));
/// let hud = stack().child(badge(3).anchor(Anchor::TOP_RIGHT).margin(24.0));
/// Ui::new().player(PlayerId::ONE).open(Layer::GAME, hud);
/// ```
#[must_use = "an element shows nothing until it is opened or inserted"]
pub struct Element<W: ?Sized = dyn Widget> {
    /// Boxed, so that a long chain of calls moves a pointer.
    pub(crate) parts: Box<Parts>,
    widget: PhantomData<fn(&W)>,
}

opaque_debug!(impl[W: ?Sized] Element<W>);

pub(crate) struct Parts {
    pub widget: Box<dyn Widget>,
    pub name: Option<Box<str>>,
    pub scope_info: super::ScopeInfo,
    pub look: Option<Look>,
    pub style: Style,
    pub children: Vec<Element>,
    pub behaviors: Vec<Box<dyn Behavior>>,
    pub attachments: Vec<Attachment>,
    pub presence: Option<Box<super::Presence>>,
    /// How many levels it has with its deepest line of descendants.
    levels: usize,
    /// How many widgets it has, itself included.
    count: usize,
}

impl Parts {
    pub fn watches_input(&self) -> bool {
        self.attachments.iter().any(|attachment| matches!(attachment, Attachment::WatchInput))
    }
}

impl<W: Widget> Element<W> {
    /// Wraps a widget.
    pub fn new(widget: W) -> Self {
        let widget = Box::new(widget);
        let parts = Parts {
            widget,
            name: None,
            scope_info: Default::default(),
            look: None,
            style: Style::new(),
            children: Vec::new(),
            behaviors: Vec::new(),
            attachments: Vec::new(),
            presence: None,
            levels: 1,
            count: 1,
        };
        Self { parts: Box::new(parts), widget: PhantomData }
    }

    /// Changes the widget itself. Builder methods for a widget's own fields are made from this.
    pub fn with(mut self, change: impl FnOnce(&mut W)) -> Self {
        if let Some(widget) = W::downcast_mut(&mut *self.parts.widget) {
            change(widget);
        }
        self
    }
}

macro_rules! element_builders {
    ($($(#[$doc:meta])* $_constant:ident, $name:ident($arg:ty), $_set:ident, $_variant:ident: $_type:ty = $_default:expr, $_level:ident, $_reach:ident;)*) => {
        /// The style properties.
        impl<W: ?Sized> Element<W> {$(
            $(#[$doc])*
            pub fn $name(self, value: $arg) -> Self {
                self.restyled(|style| style.$name(value))
            }
        )*}
    };
}

style_properties!(element_builders);

impl<W: ?Sized> Element<W> {
    /// Names it, for `find` and for tests.
    pub fn name(mut self, name: impl Into<Box<str>>) -> Self {
        self.parts.name = Some(name.into());
        self
    }

    /// Adds a child after the others.
    pub fn child(self, child: impl IntoElement) -> Self {
        self.child_at(usize::MAX, child)
    }

    /// Adds a child at `index`, or last if there are not that many.
    pub fn child_at(mut self, index: usize, child: impl IntoElement) -> Self {
        let child = child.into_element().erase();
        self.parts.levels = self.parts.levels.max(child.levels() + 1);
        self.parts.count = self.parts.count.saturating_add(child.count());
        // A tree past a limit will be refused. Keeping it would only fill memory, or the stack when it is dropped.
        if child.levels() < MAX_DEPTH + FRAME_LEVELS && self.count() <= MAX_WIDGETS + FRAME_LEVELS {
            self.parts.children.insert(index.min(self.parts.children.len()), child);
        }
        self
    }

    /// Adds children after the others: a tuple, an array, a `Vec` or an `Option`, nested as deeply as you like.
    pub fn children(self, children: impl Children) -> Self {
        children.add_to(self)
    }

    /// Changes the child at `index`, if there is one, as the builder of a widget with parts does.
    pub fn within(mut self, index: usize, change: impl FnOnce(Element) -> Element) -> Self {
        if index >= self.parts.children.len() {
            return self;
        }
        let child = self.parts.children.remove(index);
        self.parts.count -= child.count();
        self.child_at(index, change(child))
    }

    /// The same element with its type known if it is a `T`, or else as it was.
    pub fn downcast<T: Widget>(self) -> Result<Element<T>, Self> {
        match T::downcast_ref(&*self.parts.widget) {
            Some(_) => Ok(Element { parts: self.parts, widget: PhantomData }),
            None => Err(self),
        }
    }

    /// Adds a child for each item of an iterator.
    pub fn extend(self, children: impl IntoIterator<Item = impl IntoElement>) -> Self {
        children.into_iter().take(MAX_WIDGETS).fold(self, Self::child)
    }

    /// Wears this style of the theme in place of its usual one.
    pub fn look(mut self, look: Look) -> Self {
        self.parts.look = Some(look);
        self
    }

    /// Sets all that a style sets.
    pub fn style(self, style: &Style) -> Self {
        self.restyled(|own| own.with(style))
    }

    /// Applies a style as well while it is in all of `state`.
    pub fn when(self, state: State, style: Style) -> Self {
        self.restyled(|own| own.when(state, style))
    }

    /// Applies a style as well while the nearest ancestor with this name is in all of `state`, as [`Style::when_ancestor`] does.
    pub fn when_ancestor(self, name: &str, state: State, style: Style) -> Self {
        self.restyled(|own| own.when_ancestor(name, state, style))
    }

    /// Sets `width` and `height`.
    pub fn size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        self.width(width).height(height)
    }

    /// Sets `border_width` and `border_color`.
    pub fn border(self, width: f32, color: Color) -> Self {
        self.restyled(|own| own.border(width, color))
    }

    /// Sets `outline_width` and `outline_color`.
    pub fn outline(self, width: f32, color: Color) -> Self {
        self.restyled(|own| own.outline(width, color))
    }

    /// Sets `text_outline_width` and `text_outline_color`.
    pub fn text_outline(self, width: f32, color: Color) -> Self {
        self.restyled(|own| own.text_outline(width, color))
    }

    /// Keeps text on one line, which shrinks down to this size and is then cut short.
    pub fn shrink_to_fit(self, min_font_size: f32) -> Self {
        self.restyled(|own| own.shrink_to_fit(min_font_size))
    }

    /// Makes it hear [`Event::InputChanged`](super::Event::InputChanged), as a prompt does.
    pub fn watch_input(self) -> Self {
        self.attach(Attachment::WatchInput)
    }

    /// Makes it hear [`Event::Started`](super::Event::Started) before it is first drawn.
    pub fn watch_start(self) -> Self {
        self.attach(Attachment::WatchStart)
    }

    /// Adds a behaviour, in place of any other of that type.
    pub fn behavior(mut self, behavior: impl Behavior) -> Self {
        add_behavior(&mut self.parts.behaviors, behavior);
        self
    }

    /// Forgets the widget's type, so that different widgets fit in one `Vec` or one `match`.
    pub fn erase(self) -> Element {
        Element { parts: self.parts, widget: PhantomData }
    }

    pub(crate) fn retyped<T: ?Sized>(self) -> Element<T> {
        Element { parts: self.parts, widget: PhantomData }
    }

    /// Adds style properties that its own overrule. `defaults` is told what those say.
    pub(crate) fn with_defaults(self, defaults: impl FnOnce(&Computed) -> Style) -> Self {
        let mut own = Computed::default();
        self.parts.style.apply_always(&mut own);
        self.restyled(|style| defaults(&own).with(&style))
    }

    /// As the root of a screen's tree: unless it has an anchor, a stack fills the screen and anything else is centred.
    pub(crate) fn placed_on_screen(self) -> Self {
        self.with_defaults(|own| {
            Style::new().anchor(if own.flow == Flow::Stack { Anchor::FILL } else { Anchor::CENTER })
        })
    }

    /// Gives it something for the floors above to pick up when it comes to life.
    pub(crate) fn attach(mut self, attachment: Attachment) -> Self {
        self.parts.attachments.push(attachment);
        self
    }

    pub(crate) fn without_children(mut self) -> Self {
        self.parts.children = Vec::new();
        self.parts.levels = 1;
        self.parts.count = 1;
        self
    }

    pub(crate) fn levels(&self) -> usize {
        self.parts.levels
    }

    pub(crate) fn count(&self) -> usize {
        self.parts.count
    }

    fn restyled(mut self, change: impl FnOnce(Style) -> Style) -> Self {
        self.parts.style = change(std::mem::take(&mut self.parts.style));
        self
    }
}

pub(super) fn add_behavior<B: Behavior>(all: &mut Vec<Box<dyn Behavior>>, behavior: B) {
    all.retain(|known| !(&**known as &dyn Any).is::<B>());
    all.push(Box::new(behavior));
}

/// What can stand where a widget is expected: an [`Element`], a bare [`Widget`], or a string, which becomes text.
pub trait IntoElement {
    /// The widget at its top.
    type Widget: WidgetType + ?Sized;

    /// Makes the element.
    fn into_element(self) -> Element<Self::Widget>;
}

impl<W: WidgetType + ?Sized> IntoElement for Element<W> {
    type Widget = W;

    fn into_element(self) -> Self {
        self
    }
}

impl<W: Widget> IntoElement for W {
    type Widget = W;

    fn into_element(self) -> Element<W> {
        Element::new(self)
    }
}

/// Any number of children, for [`Element::children`].
pub trait Children {
    /// Adds them to `parent`, in order.
    fn add_to<W: ?Sized>(self, parent: Element<W>) -> Element<W>;
}

impl<E: IntoElement> Children for E {
    fn add_to<W: ?Sized>(self, parent: Element<W>) -> Element<W> {
        parent.child(self)
    }
}

macro_rules! children_in_collections {
    ($([$($parameters:tt)*] $collection:ty;)*) => {$(
        impl<C: Children, $($parameters)*> Children for $collection {
            fn add_to<W: ?Sized>(self, parent: Element<W>) -> Element<W> {
                self.into_iter().fold(parent, Element::children)
            }
        }
    )*};
}

children_in_collections! {
    [] Option<C>;
    [] Vec<C>;
    [const N: usize] [C; N];
}

macro_rules! children_in_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Children, $($rest: Children),*> Children for ($first, $($rest,)*) {
            #[expect(non_snake_case, reason = "each value is named for its type")]
            fn add_to<W: ?Sized>(self, parent: Element<W>) -> Element<W> {
                let ($first, $($rest,)*) = self;
                parent.children($first)$(.children($rest))*
            }
        }

        children_in_tuples!($($rest)*);
    };
}

children_in_tuples!(A B C D E F G H I J K L M N O P);
