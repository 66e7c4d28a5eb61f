//! The virtual list and tile grid.

mod lines;
mod rows;
mod window;

use std::{
    any::Any,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    ops::Range,
};

use glam::{DVec2, Vec2};

use super::{
    properties::documented,
    scrolling::{Reach, Scrolling},
};
use crate::{
    description::{Description, Role},
    input::{Action, ButtonState, Cause, Input, Key, Modifiers},
    style::{FocusGroup, Level, Look, PropertyValue, Scroll, State},
    tree::{
        AnyProperty, Edit, Element, Event, EventCx, Interaction, IntoElement, MeasureCx, Offer, PaintCx,
        Property, Reply, View, Widget,
    },
};
use rows::{Items, Row};
use window::Window;

const ROWS: FocusGroup = FocusGroup::new().remember().one_tab_stop();

// Each of these is given an item's index and the item.
type ItemKey<T> = dyn Fn(usize, &T) -> u64 + Send;
type Bind<T> = dyn Fn(&mut Edit, usize, &T) + Send;
type Tell<T> = Box<dyn Fn(&mut EventCx, usize, &T) + Send>;

/// Shows any number of items through the few rows that are in view, which it uses again as it scrolls.
///
/// It scrolls as a scroller does. Page Up, Page Down, Home and End move focus, and Tab leaves it. A direction, a click or
/// a tap selects an item, and hovering does not. When the items or the list's size change, the view, focus, the
/// selection and what is being typed all stay with their items.
pub struct List<T> {
    items: TypedItems<T>,
    window: Window,
    scrolling: Scrolling,
    on_activate: Option<Tell<T>>,
    on_select: Option<Tell<T>>,
    /// The key of the selected item that the game last heard of.
    told: Option<u64>,
}

struct TypedItems<T> {
    all: Vec<T>,
    key: Box<ItemKey<T>>,
    build: Box<dyn Fn() -> Element + Send>,
    bind: Box<Bind<T>>,
    binds_index: bool,
}

impl<T> Items for TypedItems<T> {
    fn len(&self) -> usize {
        self.all.len()
    }

    fn key(&self, index: usize) -> u64 {
        (self.key)(index, &self.all[index])
    }

    fn binds_index(&self) -> bool {
        self.binds_index
    }

    fn build(&self) -> Element {
        (self.build)()
    }

    fn bind(&self, row: &mut Edit, index: usize) {
        (self.bind)(row, index, &self.all[index]);
    }
}

/// A list of items. `key` tells them apart, `build` makes an empty row, and `bind` makes a row show an item, whatever
/// it showed before. Rows are measured unless it has a `row_height`, and `tiles` makes it a grid.
///
/// ```
/// # use proscenium::prelude::*;
/// struct Save { id: u32, name: String }
/// struct Load(u32);
///
/// let saves: Vec<_> = (0..10_000).map(|id| Save { id, name: format!("Day {id}") }).collect();
/// let saves = list(saves, |save| save.id, || button("").look(Look::LIST_ROW), |row, save| _ = row.set_label(&save.name))
///     .row_height(44.0)
///     .on_activate(|save| Load(save.id));
/// ```
pub fn list<T: Send + 'static, K: Hash, E: IntoElement>(
    items: Vec<T>,
    key: impl Fn(&T) -> K + Send + 'static,
    build: impl Fn() -> E + Send + 'static,
    bind: impl Fn(&mut Edit<E::Widget>, &T) + Send + 'static,
) -> Element<List<T>> {
    let items = TypedItems {
        all: items,
        binds_index: false,
        key: Box::new(move |_, item| BuildHasherDefault::<DefaultHasher>::new().hash_one(key(item))),
        build: Box::new(move || build().into_element().erase()),
        bind: Box::new(move |row, _, item| {
            if let Some(mut row) = row.downcast() {
                bind(&mut row, item);
            }
        }),
    };
    let list = List {
        items,
        window: Window::new(),
        scrolling: Scrolling::default(),
        on_activate: None,
        on_select: None,
        told: None,
    };
    Element::new(list).scroll(Scroll::Vertical).focus_group(ROWS)
}

impl<T: Send + 'static> Element<List<T>> {
    /// Like the public builders, but each of the three functions also gets the item's index.
    pub(crate) fn with_indices<M: Any + Send>(
        self,
        bind: fn(&mut Edit, usize, &T),
        on_activate: fn(usize, &T) -> M,
        on_select: fn(usize, &T) -> M,
    ) -> Self {
        self.with(|list| {
            list.items.bind = Box::new(bind);
            list.items.binds_index = true;
            list.on_activate = Some(Box::new(move |cx, index, item| cx.send(on_activate(index, item))));
            list.on_select = Some(Box::new(move |cx, index, item| cx.send(on_select(index, item))));
        })
    }

    /// Gives every row this height, so that none is measured and the scrollbar is exact. Text in them is cut short
    /// unless it has a `text_overflow` of its own.
    pub fn row_height(self, height: f32) -> Self {
        let list = self.with(|list| list.window.shape.row_height = height.sanitized());
        if height > 0.0 { list.text_overflow(crate::text::TextOverflow::Ellipsis) } else { list }
    }

    /// Makes it a grid with as many tiles of at least this width to a line as fit. A height of 0 is measured.
    pub fn tiles(self, width: f32, height: f32) -> Self {
        self.row_height(height)
            .with(|list| list.window.shape.tile_width = width.sanitized())
            .focus_group(ROWS.grid())
    }

    /// Sends what `make` returns when a control in an item's row that has no message of its own is clicked.
    pub fn on_activate<M: Any + Send>(self, make: impl Fn(&T) -> M + Send + 'static) -> Self {
        self.with(|list| list.on_activate = Some(Box::new(move |cx, _, item| cx.send(make(item)))))
    }

    /// Sends what `make` returns when another item is selected, also in place of one that is removed.
    pub fn on_select<M: Any + Send>(self, make: impl Fn(&T) -> M + Send + 'static) -> Self {
        self.with(|list| list.on_select = Some(Box::new(move |cx, _, item| cx.send(make(item)))))
    }
}

impl<T: Send + 'static> Edit<'_, List<T>> {
    /// Changes how its items are told apart, and how the rows that it has yet to make are built.
    pub(crate) fn set_row_builder(
        &mut self,
        key: impl Fn(usize, &T) -> u64 + Send + 'static,
        build: impl Fn() -> Element + Send + 'static,
    ) -> &mut Self {
        self.update(Level::Paint, |list| {
            list.items.key = Box::new(key);
            list.items.build = Box::new(build);
        })
    }

    /// Replaces its items.
    pub fn set_items(&mut self, items: Vec<T>) -> &mut Self {
        self.update_items(|all| *all = items)
    }

    /// Changes, adds, removes or sorts its items. The live rows are bound again.
    pub fn update_items(&mut self, change: impl FnOnce(&mut Vec<T>)) -> &mut Self {
        self.update(Level::Paint, |list| {
            change(&mut list.items.all);
            list.window.has_new_items = true;
            list.window.rows.unbind_all();
        })
    }

    /// Changes one item, if it has that many. Only that item's row is bound again.
    pub fn update_item(&mut self, index: usize, change: impl FnOnce(&mut T)) -> &mut Self {
        self.update(Level::Paint, |list| {
            if index < list.items.len() {
                let key = list.items.key(index);
                change(&mut list.items.all[index]);
                // A row that is measured may change its height, and the others must keep their places.
                let is_measured = list.window.shape.row_height <= 0.0;
                list.window.has_new_items |= is_measured || list.items.key(index) != key;
                list.window.unbind(key);
            }
        })
    }

    /// Adds an item at `index`, or last if there are not that many. The other items' rows are not bound again.
    pub fn insert_item(&mut self, index: usize, item: T) -> &mut Self {
        self.update(Level::Paint, |list| {
            let index = index.min(list.items.len());
            list.items.all.insert(index, item);
            list.window.has_new_items = true;
            list.window.unbind(list.items.key(index));
        })
    }

    /// Takes an item out, if it has that many. The other items' rows are not bound again.
    pub fn remove_item(&mut self, index: usize) -> Option<T> {
        let mut removed = None;
        self.update(Level::Paint, |list| {
            if index < list.items.len() {
                removed = Some(list.items.all.remove(index));
                list.window.has_new_items = true;
            }
        });
        removed
    }

    /// Scrolls it to this many units from its top, as far as it goes.
    pub fn set_position(&mut self, position: f64) -> &mut Self {
        self.update(Level::Paint, |list| {
            (list.window.jump, list.window.sought) = (Some(position.max(0.0)), None)
        })
    }

    /// Scrolls it as little as will show an item.
    pub fn scroll_to_item(&mut self, index: usize) -> &mut Self {
        self.update(Level::Paint, |list| list.window.sought = Some((index, false)))
    }

    /// Brings an item into view, and moves focus to it.
    pub fn focus_item(&mut self, index: usize) -> &mut Self {
        self.update(Level::Paint, |list| list.window.sought = Some((index, true)))
    }
}

impl<T: Send + 'static> List<T> {
    documented! {
        /// The height of every row. At 0 each is measured.
        pub const ROW_HEIGHT: Property<Self, f32> = Property::new(
            "row_height",
            Level::Paint,
            |it| &it.window.shape.row_height,
            |it| &mut it.window.shape.row_height,
        );
        /// The least width of a tile. At 0 each item has a line to itself.
        pub const TILE_WIDTH: Property<Self, f32> = Property::new(
            "tile_width",
            Level::Layout,
            |it| &it.window.shape.tile_width,
            |it| &mut it.window.shape.tile_width,
        );
    }

    /// The items that the list shows.
    pub fn items(&self) -> &[T] {
        &self.items.all
    }

    /// The selected item, whose row is in `State::SELECTED`.
    pub fn selected(&self) -> Option<&T> {
        self.items.all.get(self.window.rows.selected()?.index)
    }

    /// The indices of the items that are in view, wholly or in part.
    pub fn in_view(&self) -> Range<usize> {
        self.window.in_view.clone()
    }

    /// How many units it is scrolled from its top. Its `scroll_offset` only counts within a part of a long list.
    pub fn position(&self) -> f64 {
        self.window.jump.unwrap_or(self.window.position)
    }

    fn reach(&self) -> Reach {
        Reach {
            offset: DVec2::Y * self.position().min(self.window.max_position),
            max: DVec2::Y * self.window.max_position,
        }
    }

    fn row_of_target(&self, cx: &EventCx) -> Option<Row> {
        cx.path_from_target().find_map(|it| self.window.rows.with_id(it.id()))
    }

    fn seek(&mut self, cx: &mut EventCx, index: usize, focuses: bool) {
        self.window.sought = Some((index, focuses));
        cx.invalidate(Level::Paint);
    }

    fn tell(&self, cx: &mut EventCx, tell: &Option<Tell<T>>, row: Row) -> Option<()> {
        tell.as_ref()?(cx, row.index, self.items.all.get(row.index)?);
        Some(())
    }

    /// Whether a live line next to a row has a control for focus to go to, or the list ends there.
    fn has_next_stop(&self, cx: &EventCx, row: Row, action: Action) -> bool {
        let step = self.window.columns() as isize * if action == Action::UP { -1 } else { 1 };
        let next = row.index.checked_add_signed(step).filter(|&next| next < self.items.len());
        let view = |next| cx.tree().get(self.window.rows.showing(next)?.id);
        next.is_none_or(|next| view(next).is_some_and(|row| row.subtree().any(|it| it.takes_focus())))
    }

    /// The item in view that has a control and lies nearest to a row, in its column if any does.
    fn nearest_stop_in_view(&self, cx: &EventCx, row: Row) -> Option<usize> {
        let has_control = |&index: &usize| {
            let shown = self.window.rows.showing(index).and_then(|it| cx.tree().get(it.id));
            shown.is_some_and(|it| it.subtree().any(|part| part.takes_focus()))
        };
        let columns = self.window.columns();
        let distance = |&index: &usize| (index % columns != row.index % columns, index.abs_diff(row.index));
        self.in_view().filter(has_control).min_by_key(distance)
    }

    fn select(&mut self, cx: &mut EventCx, row: Row) {
        if self.window.rows.selected.replace(row.id) != Some(row.id) {
            cx.invalidate(Level::Paint);
        }
        if self.told.replace(row.key) != Some(row.key) {
            self.tell(cx, &self.on_select, row);
        }
    }

    /// What comes up from inside a row.
    fn row_event(&mut self, cx: &mut EventCx, event: &Event) -> Option<()> {
        let (row, in_view) = (self.row_of_target(cx)?, self.in_view());
        match *event {
            Event::ChildClicked => {
                self.select(cx, row);
                return self.tell(cx, &self.on_activate, row);
            }
            // A finger may be about to scroll.
            Event::PointerDownWithin(it) if !it.is_touch => self.select(cx, row),
            Event::FocusGained => {
                self.window.looks_far = false;
                let current = &mut self.window.rows.current;
                current.retain(|(player, _)| *player != cx.player());
                current.push((cx.player(), row.id));
                if matches!(cx.cause(), Cause::Mouse | Cause::Touch) {
                    return None;
                }
                self.select(cx, row);
                // Only the list itself can scroll to a row that is kept far away.
                if !in_view.contains(&row.index) {
                    self.window.sought.get_or_insert((row.index, false));
                    cx.invalidate(Level::Paint);
                }
            }
            // After it was scrolled away from focus, the player goes on from what they see.
            Event::Action(Action::UP | Action::DOWN)
                if !in_view.contains(&row.index)
                    && let Some(index) = self.nearest_stop_in_view(cx, row) =>
            {
                self.seek(cx, index, true);
                return Some(());
            }
            Event::Action(action @ (Action::UP | Action::DOWN)) if !self.has_next_stop(cx, row, action) => {
                self.window.looks_far = true;
                cx.invalidate(Level::Paint);
            }
            // Its neighbours must be there to move to.
            Event::Action(Action::LEFT | Action::RIGHT) if !in_view.contains(&row.index) => {
                self.seek(cx, row.index, false)
            }
            // With Shift they are left to a pane of text beside the list.
            Event::Input(Input::Key(key), ButtonState::Pressed)
                if !cx.modifiers().contains(Modifiers::SHIFT) =>
            {
                let (columns, last) = (self.window.columns(), self.items.len().checked_sub(1)?);
                let page = (in_view.len() / columns).saturating_sub(1).max(1) * columns;
                let index = match key {
                    Key::Home => 0,
                    Key::End => last,
                    Key::PageUp => row.index.saturating_sub(page),
                    Key::PageDown => (row.index + page).min(last),
                    _ => return None,
                };
                self.seek(cx, index, true);
                return Some(());
            }
            _ => {}
        }
        None
    }
}

impl<T: Send + 'static> Widget for List<T> {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[&Self::ROW_HEIGHT, &Self::TILE_WIDTH]
    }

    fn look(&self) -> Option<Look> {
        Some(Look::SCROLLER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::List);
    }

    fn describe_child(&self, child: View, description: &mut Description) {
        // The first and last rows are always there, for focus to wrap to.
        let is_away =
            self.window.rows.with_id(child.id()).is_some_and(|row| !self.in_view().contains(&row.index))
                && !child.state().intersects(State::FOCUSED | State::FOCUS_WITHIN | State::HIGHLIGHTED);
        description.role =
            if is_away { Some(Role::Hidden) } else { description.role.or(Some(Role::ListItem)) };
        description.position = self.window.rows.with_id(child.id()).map(|row| (row.index, self.items.len()));
        description.is_selected = description
            .is_selected
            .filter(|_| description.role == Some(Role::Option))
            .or(Some(self.window.rows.selected == Some(child.id())));
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        Vec2::new(cx.metrics().control_width.max(self.window.shape.tile_width), self.window.natural_height)
    }

    fn scroll_extent(&self) -> Option<Vec2> {
        Some(Vec2::Y * self.window.extent)
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        self.window.arrange(this, &self.items);
        let rows = &self.window.rows;
        for row in &rows.live {
            _ = this.other(row.id).map(|mut it| _ = it.mark_selected(rows.selected == Some(row.id)));
        }
        match rows.selected() {
            Some(row) if self.told != Some(row.key) => _ = this.request_tick(),
            Some(_) => {}
            None => self.told = None,
        }
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        self.scrolling.paint_bars(cx, self.reach());
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if self.row_event(cx, event).is_some() {
            return Reply::Take;
        }
        if let (Event::Tick(_), Some(row)) = (event, self.window.rows.selected()) {
            self.select(cx, row);
        }
        let mut reach = self.reach();
        let reply = self.scrolling.event(cx, event, &mut reach);
        if reach != self.reach() {
            self.window.jump = Some(reach.offset.y);
            cx.invalidate(Level::Paint);
        }
        reply
    }
}

impl<T> std::fmt::Debug for List<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "List({} items, {:?} in view)", self.items.len(), self.window.in_view)
    }
}
