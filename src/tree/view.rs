//! Reading a live widget.

use std::ops::Deref;

use glam::Vec2;

use super::{Behavior, Handle, Node, Tree, Widget, WidgetId, WidgetType};
use crate::{
    geometry::{Edges, Rect},
    opaque::opaque_debug,
    style::{Computed, PropertyInfo, STYLE_PROPERTIES, State, Value},
};

/// A live widget, to read. It derefs to the widget itself.
///
/// Its style and place are those of the last `update`; changes made since then show after the next.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut ui = Ui::new();
/// let menu = ui.player(PlayerId::ONE).open(Layer::MENU, slider(0.0..=10.0, 4.0).name("Volume").width(300.0));
/// ui.update(Frame::new(0.0));
/// let volume = ui.get(menu).unwrap().find::<Slider>("Volume")?;
/// assert_eq!((volume.value(), volume.rect().width()), (4.0, 300.0));
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct View<'a, W: ?Sized = dyn Widget> {
    pub(crate) tree: &'a Tree,
    id: WidgetId,
    pub(super) node: &'a Node,
    widget: &'a W,
}

opaque_debug!(impl[W: ?Sized] View<'_, W> { id });

impl<'a, W: WidgetType + ?Sized> View<'a, W> {
    pub(super) fn new(tree: &'a Tree, id: WidgetId) -> Option<Self> {
        Self::of_node(tree, id, tree.nodes.get(id)?)
    }

    pub(super) fn of_node(tree: &'a Tree, id: WidgetId, node: &'a Node) -> Option<Self> {
        Some(Self { tree, id, node, widget: W::downcast_ref(node.widget())? })
    }

    /// The widget's id, which stays the same for as long as it lives.
    pub fn id(&self) -> WidgetId {
        self.id
    }

    /// A handle to it.
    pub fn handle(&self) -> Handle<W> {
        Handle::new(self.id)
    }

    /// The same widget with its type known, if it is a `T`.
    pub fn downcast<T: Widget>(&self) -> Option<View<'a, T>> {
        View::new(self.tree, self.id)
    }

    /// The name that it was given.
    pub fn name(&self) -> Option<&'a str> {
        self.node.name.as_deref()
    }

    /// The words that a player would know it by: its own, or else those of its first visible descendant with any.
    pub fn label(&self) -> Option<&'a str> {
        let (tree, node) = (self.tree, self.node);
        let mut shown = tree.subtree_where(self.id, |it| it.is_visible() || std::ptr::eq(it, node));
        shown.find_map(|id| tree.nodes[id].widget.label())
    }

    /// Its parent. A screen's frame has none.
    pub fn parent(&self) -> Option<View<'a>> {
        View::new(self.tree, self.node.parent?)
    }

    /// Its parent, then that one's, and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = View<'a>> + use<'a, W> {
        std::iter::successors(self.parent(), View::parent)
    }

    /// Its children, in order.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = View<'a>> + use<'a, W> {
        let tree = self.tree;
        self.node.children.iter().filter_map(move |&child| View::new(tree, child))
    }

    /// Its children that [float](Widget::floats), whether they are waiting or showing.
    pub fn floaters(&self) -> impl Iterator<Item = View<'a>> + use<'a, W> {
        let tree = self.tree;
        tree.floaters_of(self.id).filter_map(move |id| View::new(tree, id))
    }

    /// The widget that it belongs to, if it [floats](Widget::floats). That is its parent while it is not showing.
    pub fn host(&self) -> Option<View<'a>> {
        View::new(self.tree, self.tree.host_of(self.id)).filter(|_| self.node.floats)
    }

    /// The widget and all its descendants, in tree order.
    pub fn subtree(&self) -> impl Iterator<Item = View<'a>> + use<'a, W> {
        let tree = self.tree;
        tree.subtree(self.id).filter_map(move |id| View::new(tree, id))
    }

    /// The box around it in its screen's UI units, after scrolling and transforms.
    pub fn rect(&self) -> Rect {
        self.tree.screen_rect(self.id)
    }

    /// The widget's box in the window's device pixels. On a surface, it is the box around where the last
    /// [`update_world`](crate::Ui::update_world) showed it, and is empty if that surface is out of view or is a mesh.
    pub fn pixel_rect(&self) -> Rect {
        let to_window = self.tree.transform_to_window(self.id);
        to_window.map_or_else(Rect::default, |to_window| to_window.bounds(Rect::from_size(self.node.size)))
    }

    /// The window's device pixel that shows a point of the widget, which is given in its own units from its top left corner.
    /// It follows every rotation, scale and tilt. It is `None` on a surface that is out of view or is a mesh.
    pub fn pixel_at(&self, point: Vec2) -> Option<Vec2> {
        self.tree.transform_to_window(self.id).map(|to_window| to_window.point(point))
    }

    /// The widget's box in the device pixels of its root, which on a surface are that surface's UI units.
    pub(crate) fn device_rect(&self) -> Rect {
        self.tree.transform_to_device(self.id).bounds(Rect::from_size(self.node.size))
    }

    /// Where layout put its corner in its parent, before scrolling and transforms, and as if from left to right.
    pub fn corner(&self) -> Vec2 {
        self.node.position
    }

    /// The size that layout gave it, before transforms.
    pub fn size(&self) -> Vec2 {
        self.node.size
    }

    /// How far from each edge of its viewport the display's safe area starts, in UI units.
    pub fn safe_insets(&self) -> Edges {
        let root = &self.tree.roots[self.node.root];
        let safe = self.tree.safe_area_of(root);
        let (before, after) = (safe.min - root.viewport.min, root.viewport.max - safe.max);
        [before.x, before.y, after.x, after.y].map(|pixels| pixels.max(0.0) / root.scale).into()
    }

    /// How far its content is scrolled.
    pub fn scroll_offset(&self) -> Vec2 {
        self.node.scroll
    }

    /// How far from its scroll offset its content is drawn, while it scrolls smoothly. Nothing else goes by that.
    pub fn scroll_lag(&self) -> Vec2 {
        self.node.scroll_lag
    }

    /// How far its content can be scrolled.
    pub fn max_scroll_offset(&self) -> Vec2 {
        self.node.max_scroll
    }

    /// Whether it is hovered, focused, pressed and so on.
    pub fn state(&self) -> State {
        self.node.state
    }

    /// Whether neither it nor an ancestor is hidden.
    pub fn is_shown(&self) -> bool {
        self.tree.is_shown(self.id)
    }

    /// The style of the theme that it wears.
    pub fn look(&self) -> Option<crate::style::Look> {
        self.node.look
    }

    /// Whether focus can rest on it now.
    pub fn takes_focus(&self) -> bool {
        self.node.is_focusable() && self.tree.allows_focus(self.id)
    }

    /// Its behaviour of this type.
    pub fn behavior<B: Behavior>(&self) -> Option<&'a B> {
        self.node.behaviors.iter().find_map(|it| (&**it as &dyn std::any::Any).downcast_ref())
    }

    /// The value that each style property has.
    pub fn style(&self) -> &'a Computed {
        &self.node.style
    }

    /// Its property table: the widget's own, then the style's.
    pub fn properties(&self) -> impl Iterator<Item = PropertyInfo> + use<W> {
        let own = self.node.widget.properties().iter().map(|property| property.info());
        own.chain(STYLE_PROPERTIES.iter().map(|(_, info)| *info))
    }

    /// The value of a property, if it has one of this name.
    pub fn property(&self, name: &str) -> Option<Value> {
        match self.node.widget.properties().iter().find(|property| property.info().name == name) {
            Some(own) => own.read(self.node.widget()),
            None => self.style().property(name),
        }
    }
}

impl<W: ?Sized> Deref for View<'_, W> {
    type Target = W;

    fn deref(&self) -> &W {
        self.widget
    }
}

impl<W: ?Sized> Clone for View<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: ?Sized> Copy for View<'_, W> {}
