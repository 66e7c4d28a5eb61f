//! Changing a live widget.

use std::{any::Any, marker::PhantomData};

use super::{
    Attachment, Behavior, Handle, IntoElement, Property, Target, Tree, View, Widget, WidgetId, WidgetType,
};
use crate::{
    error::{Error, Result},
    input::PlayerId,
    opaque::opaque_debug,
    style::{
        Changes, Declaration, Key, Level, Look, PropertyInfo, PropertyValue, STYLE_PROPERTIES, State, Style,
        Value, style_properties,
    },
};

/// A live widget, to change. Each setter compares first, so setting what is already there costs no work.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut ui = Ui::new();
/// let log = ui.player(PlayerId::ONE).open(Layer::GAME, column().name("Log"));
/// let mut log = ui.edit(ui.find::<Panel>(log, "Log")?)?;
/// log.set_gap(4.0).append("The gate opens.")?;
/// assert_eq!(log.children().len(), 1);
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Edit<'a, W: ?Sized = dyn Widget> {
    pub(crate) tree: &'a mut Tree,
    pub(crate) id: WidgetId,
    widget: PhantomData<fn(&W)>,
}

opaque_debug!(impl[W: ?Sized] Edit<'_, W> { id });

macro_rules! style_setters {
    ($($(#[$doc:meta])* $_constant:ident, $_name:ident($arg:ty), $set:ident, $variant:ident: $type:ty = $_default:expr, $_level:ident, $_reach:ident;)*) => {
        /// The style properties.
        impl<W: ?Sized> Edit<'_, W> {$(
            $(#[$doc])*
            #[inline]
            pub fn $set(&mut self, value: $arg) -> &mut Self {
                self.tree.declare(self.id, Declaration::$variant(<$type>::sanitized(value.into())));
                self
            }
        )*}
    };
}

style_properties!(style_setters);

impl<W: ?Sized> Edit<'_, W> {
    pub(crate) fn attach(&mut self, attachment: Attachment) {
        self.tree.add_attachment(self.id, attachment);
    }
}

impl<W: Widget> Edit<'_, W> {
    /// Sets one of the widget's own properties.
    pub fn set<T: PropertyValue>(&mut self, property: Property<W, T>, value: impl Into<T>) -> &mut Self {
        self.tree.lift_overrides(self.id);
        let widget = W::downcast_mut(&mut *self.tree.nodes[self.id].widget);
        if widget.is_some_and(|widget| property.assign(widget, value.into())) {
            self.tree.invalidate_widget(self.id, property.level);
        }
        self
    }

    /// Changes the widget in a way that no property covers, and says what that costs.
    pub fn update(&mut self, level: Level, change: impl FnOnce(&mut W)) -> &mut Self {
        self.tree.lift_overrides(self.id);
        if let Some(widget) = W::downcast_mut(&mut *self.tree.nodes[self.id].widget) {
            change(widget);
        }
        self.tree.invalidate_widget(self.id, level);
        self
    }
}

impl<'a, W: WidgetType + ?Sized> Edit<'a, W> {
    #[inline]
    pub(super) fn new(tree: &'a mut Tree, id: WidgetId) -> Option<Self> {
        W::downcast_ref(tree.nodes.get(id)?.widget())?;
        Some(Self { tree, id, widget: PhantomData })
    }

    /// The widget, to read.
    pub fn view(&self) -> View<'_, W> {
        View::of_node(self.tree, self.id, &self.tree.nodes[self.id]).expect("an edit's widget keeps its type")
    }

    /// The same widget with its type known, if it is a `T`.
    pub fn downcast<T: WidgetType + ?Sized>(&mut self) -> Option<Edit<'_, T>> {
        let id = self.id;
        Edit::new(self.lend(), id)
    }

    /// The first widget with this name inside it, to change.
    pub fn find<T: WidgetType + ?Sized>(&mut self, name: &str) -> Result<Edit<'_, T>> {
        let found = self.tree.find::<T>(self.id, name)?;
        self.lend().edit(found)
    }

    /// Another widget, such as one of this one's parts. If that edit removes this widget, further changes to this one
    /// have no effect, and those that can fail give [`Error::StaleHandle`].
    pub fn other<T: Target>(&mut self, target: T) -> Result<Edit<'_, T::Widget>> {
        self.lend().edit(target)
    }

    /// The tree, for an edit that may remove this widget.
    fn lend(&mut self) -> &mut Tree {
        self.tree.nodes[self.id].has_lent_tree = true;
        self.tree
    }

    /// Marks the widget to be worked on again at a level, as a widget does for itself in [`Widget::arrange`].
    pub fn invalidate(&mut self, level: Level) -> &mut Self {
        self.tree.invalidate(self.id, level.into());
        self
    }

    /// Its children, in order, as a copy that leaves it free to edit them.
    pub fn children(&self) -> Vec<WidgetId> {
        self.tree.nodes[self.id].children.to_vec()
    }

    /// Sets any property in its table by name.
    pub fn set_property(&mut self, name: &str, value: impl Into<Value>) -> Result<&mut Self> {
        let wrong =
            |info: PropertyInfo| Error::WrongValue { name: info.name, expected: info.kind.to_string() };
        let table = self.tree.nodes[self.id].widget.properties();
        if let Some(own) = table.iter().find(|property| property.info().name == name) {
            self.tree.lift_overrides(self.id);
            if own
                .write(&mut *self.tree.nodes[self.id].widget, value.into())
                .ok_or_else(|| wrong(own.info()))?
            {
                self.tree.invalidate_widget(self.id, own.info().level);
            }
        } else {
            let (key, info) = self.style_property(name)?;
            self.tree.declare(self.id, key.declare(value.into()).ok_or_else(|| wrong(info))?);
        }
        Ok(self)
    }

    /// Gives a style property back to the theme or the parent.
    pub fn reset_property(&mut self, name: &str) -> Result<&mut Self> {
        let (key, _) = self.style_property(name)?;
        if self.tree.nodes[self.id].own_style.forget(key) {
            self.tree.invalidate(self.id, Changes::STYLE);
        }
        Ok(self)
    }

    pub(crate) fn property_info(&self, name: &str) -> Result<PropertyInfo> {
        let mut own = self.tree.nodes[self.id].widget.properties().iter().map(|property| property.info());
        own.find(|info| info.name == name).map_or_else(|| self.style_property(name).map(|(_, info)| info), Ok)
    }

    fn style_property(&self, name: &str) -> Result<(Key, PropertyInfo)> {
        STYLE_PROPERTIES.iter().find(|(_, info)| info.name == name).copied().ok_or_else(|| {
            Error::UnknownProperty {
                widget: self.tree.nodes[self.id].widget.type_name(),
                name: name.to_owned(),
            }
        })
    }

    /// Sets all that a style sets.
    pub fn set_style(&mut self, style: &Style) -> &mut Self {
        let own = &mut self.tree.nodes[self.id].own_style;
        *own = std::mem::take(own).with(style);
        self.tree.invalidate(self.id, Changes::STYLE);
        self
    }

    /// Wears another style of the theme.
    pub fn set_look(&mut self, look: Look) -> &mut Self {
        if self.tree.nodes[self.id].look.replace(look) != Some(look) {
            self.tree.invalidate(self.id, Changes::STYLE);
        }
        self
    }

    /// Adds a behaviour, in place of any other of that type.
    pub fn set_behavior(&mut self, behavior: impl Behavior) -> &mut Self {
        let mut all = std::mem::take(&mut self.tree.nodes[self.id].behaviors).into_vec();
        super::element::add_behavior(&mut all, behavior);
        self.tree.nodes[self.id].behaviors = all.into();
        self.tree.note_description(self.id);
        self
    }

    /// Its behaviour of this type, to change.
    pub fn behavior_mut<B: Behavior>(&mut self) -> Option<&mut B> {
        self.tree.note_description(self.id);
        self.tree.nodes[self.id]
            .behaviors
            .iter_mut()
            .find_map(|it| (&mut **it as &mut dyn Any).downcast_mut())
    }

    /// Takes away its behaviour of this type.
    pub fn remove_behavior<B: Behavior>(&mut self) -> &mut Self {
        let all = &mut self.tree.nodes[self.id].behaviors;
        *all = std::mem::take(all).into_iter().filter(|it| !(&**it as &dyn Any).is::<B>()).collect();
        self.tree.note_description(self.id);
        self
    }

    /// Sets `visibility` to visible or collapsed.
    pub fn set_shown(&mut self, shown: bool) -> &mut Self {
        self.set_visibility(if shown { Visibility::Visible } else { Visibility::Collapsed })
    }

    /// Puts it in `State::SELECTED` or takes it out, as a list does with its rows.
    pub fn mark_selected(&mut self, is_selected: bool) -> &mut Self {
        self.tree.set_state(self.id, crate::style::State::SELECTED, is_selected);
        self
    }

    /// Puts it in `State::MARKED` or takes it out, as a list does with its rows.
    pub fn set_marked(&mut self, is_marked: bool) -> &mut Self {
        self.tree.set_state(self.id, crate::style::State::MARKED, is_marked);
        self
    }

    /// Has it look as it does in exactly these states, for a preview. Input changes them again as usual. The states that follow
    /// from its own values stay as they are: set `on` for `CHECKED`, and `enabled` for `DISABLED`.
    pub fn preview_state(&mut self, states: State) -> &mut Self {
        for state in (State::all() - State::OWN - State::DISABLED).iter() {
            self.tree.set_state(self.id, state, states.contains(state));
        }
        self
    }

    /// Asks for an [`Event::Woken`](super::Event::Woken) for it before the next drawn frame, for what it can only do in an event.
    pub fn wake(&mut self) -> &mut Self {
        self.tree.requests.wake.push(self.id);
        self
    }

    /// Asks for an [`Event::Tick`](super::Event::Tick) for it in the next update.
    pub fn request_tick(&mut self) -> &mut Self {
        self.tree.timers.alarms.insert((self.id, super::Alarm::Tick), self.tree.timers.clock.now);
        self
    }

    /// Scrolls its content to this offset, as far as it goes.
    pub fn set_scroll_offset(&mut self, offset: impl Into<Vec2>) -> &mut Self {
        self.tree.set_scroll(self.id, offset.into());
        self
    }

    /// Scrolls the scrollers around it as little as will show it, once it has its place.
    pub fn scroll_into_view(&mut self) -> &mut Self {
        self.tree.requests.reveal.push(self.id);
        self
    }

    /// Moves its screen's focus to it, or to the first control inside it, by the next drawn frame.
    pub fn focus(&mut self) -> &mut Self {
        self.tree.requests.focus.push((self.id, None));
        self
    }

    /// Gives it focus as [`focus`](Self::focus) does, unless something else asks for focus in the same frame.
    pub fn focus_unless_asked(&mut self) -> &mut Self {
        self.tree.requests.focus.insert(0, (self.id, None));
        self
    }

    /// Gives it the focus of one player, on a screen that everyone shares.
    pub fn focus_for(&mut self, player: PlayerId) -> &mut Self {
        self.tree.requests.focus.push((self.id, Some(player)));
        self
    }

    /// Adds a child after the others.
    pub fn append<E: IntoElement>(&mut self, child: E) -> Result<Handle<E::Widget>> {
        self.insert(usize::MAX, child)
    }

    /// Adds a child at `index`, or last if there are not that many.
    pub fn insert<E: IntoElement>(&mut self, index: usize, child: E) -> Result<Handle<E::Widget>> {
        self.tree.insert(self.id, index, child.into_element().erase()).map(Handle::new)
    }

    /// Moves it to `index` among the children of `parent`. It keeps its handles and its state.
    pub fn move_to(&mut self, parent: impl Target, index: usize) -> Result<&mut Self> {
        self.tree.reparent(self.id, parent.id(), index)?;
        Ok(self)
    }

    /// Puts its children in the order of their keys. Focus forgets its way back, since they may stand for other things.
    pub fn sort_children_by_key<K: Ord>(&mut self, key: impl Fn(WidgetId) -> K) -> &mut Self {
        self.tree.dirty.reorders += 1;
        let children = &mut self.tree.nodes[self.id].children;
        if !children.is_sorted_by_key(|&child| key(child)) {
            children.sort_by_cached_key(|&child| key(child));
            let nodes = &self.tree.nodes;
            let has_flow = nodes[self.id].children.iter().any(|&child| nodes[child].is_in_flow());
            // Anchored children, such as a list's rows, keep their places.
            if has_flow {
                self.tree.invalidate_child_order(self.id);
            }
            self.tree.invalidate(self.id, Changes::CONTROLS | Changes::COMPOSE);
        }
        self
    }

    /// Removes the children that fail a test, in one pass over them.
    pub fn retain_children(&mut self, mut keep: impl FnMut(View) -> bool) -> &mut Self {
        let parent = self.tree.inside_frame(self.id);
        let children = self.tree.nodes[parent].children.iter().filter_map(|&child| self.tree.get(child));
        let unwanted = children.filter(|&child| !keep(child)).map(|child| child.id()).collect();
        self.tree.remove_among(parent, &unwanted);
        self
    }

    /// Removes all its children.
    pub fn clear(&mut self) -> &mut Self {
        self.tree.remove_children(self.id);
        self
    }

    /// Removes it with its descendants. A screen is closed, not removed.
    pub fn remove(self) -> Result<()> {
        self.tree.remove(self.id)
    }
}
