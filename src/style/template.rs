//! A tree that is drawn in place of a widget's own box and parts.

use std::{any::Any, fmt, sync::Arc};

/// An artist's tree that a widget wears in place of its own box, track, thumb or tick. Make one from a
/// [`Class`](crate::Class), and give it to a widget or to a theme's look.
///
/// It lies over the widget's whole box, behind its children and its text, and takes no input and no room. Each of its props
/// that is named like a property of the widget follows that property, and the prop `Share` follows
/// [`Widget::share`](crate::Widget::share). Its rules name the widget's states as those of the ancestor `"Control"`.
///
/// ```
/// # use proscenium::prelude::*;
/// let lit = Style::new().background(Color::hex(0xE60012));
/// let slash = Class::new("Slash", move || {
///     column().skew(-15.0).background(Color::BLACK).when_ancestor("Control", State::FOCUSED, lit.clone())
/// });
/// let start = button("Start").template(&slash);
/// ```
#[derive(Clone)]
pub struct Template(Arc<dyn TemplateTree>);

/// What a template is made from. Classes contain styles, so a style can only know its class through a trait.
pub(crate) trait TemplateTree: Any + Send + Sync + fmt::Debug {
    /// Whether another builds the same tree.
    fn is_same(&self, other: &Template) -> bool;
}

impl Template {
    pub(crate) fn new(tree: impl TemplateTree) -> Self {
        Self(Arc::new(tree))
    }

    pub(crate) fn tree<T: TemplateTree>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.is_same(other)
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Template({:?})", self.0)
    }
}
