//! Making a list, and its builders.

use std::{
    any::Any,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use super::{List, SortKey, items::TypedItems, window::Window};
use crate::{
    locale::Phrase,
    style::{FocusGroup, PropertyValue, Scroll},
    text::TextOverflow,
    tree::{Edit, Element, IntoElement},
};

const ROWS: FocusGroup = FocusGroup::new().remember().one_tab_stop();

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
        sort_key: None,
        section_title: None,
        depth: None,
    };
    let list = List {
        items,
        rules: Default::default(),
        order: Default::default(),
        is_stale: true,
        language: None,
        sought_item: None,
        folds_on_click: true,
        cells: None,
        window: Window::new(),
        scrolling: Default::default(),
        moving: Default::default(),
        marks: Default::default(),
        on_activate: None,
        on_select: None,
        on_selection_change: None,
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
        if height > 0.0 { list.text_overflow(TextOverflow::Ellipsis) } else { list }
    }

    /// Makes it a grid with as many tiles of at least this width to a line as fit. A height of 0 is measured.
    ///
    /// With `.scroll(Scroll::Horizontal)` each tile has this width, and as many of at least this height as fit make a column.
    pub fn tiles(self, width: f32, height: f32) -> Self {
        self.row_height(height)
            .with(|list| list.window.shape.tile_width = width.sanitized())
            .focus_group(ROWS.grid())
    }

    /// Makes it a row of cards of this size, which [`centers`](Self::centers) the selected one and [`loops`](Self::loops).
    pub fn carousel(self, width: f32, height: f32) -> Self {
        self.tiles(width, height).scroll(Scroll::Horizontal).centers(true).loops(true)
    }

    /// Whether it only comes to rest with a whole line at its start.
    pub fn snaps(self, snaps: bool) -> Self {
        self.with(|list| list.window.shape.snaps = snaps)
    }

    /// Whether it keeps the selected item in its middle, and selects the one that it is scrolled to.
    pub fn centers(self, centers: bool) -> Self {
        self.with(|list| list.window.shape.centers = centers)
    }

    /// Whether its first item follows its last, without end. It then has no bar and no sections.
    pub fn loops(self, loops: bool) -> Self {
        self.with(|list| list.rules.loops = loops)
    }

    /// Whether players can mark several items, with Ctrl, Shift, [`Action::MARK`](crate::Action::MARK) or a finger's long press.
    pub fn multi_select(self, allows: bool) -> Self {
        self.with(|list| list.marks.is_allowed = allows)
    }

    /// Groups the items that have the same title under that title. Sections come in the order of their first items.
    pub fn sections<P: Into<Phrase>>(self, title: impl Fn(&T) -> P + Send + 'static) -> Self {
        self.with(|list| list.items.section_title = Some(Box::new(move |item| title(item).into())))
    }

    /// Tells it an item's value in each column that it may be sorted by, with [`sort_by`](Self::sort_by) or a table's headers.
    pub fn sort_keys(self, key: impl Fn(&T, &str) -> SortKey + Send + 'static) -> Self {
        self.with(|list| list.items.sort_key = Some(Box::new(key)))
    }

    /// Shows its items in the order of this column. The items themselves, and their indices, stay as they are.
    pub fn sort_by(self, column: impl Into<String>) -> Self {
        self.with(|list| list.rules.sort_by = column.into())
    }

    /// Whether it sorts from the greatest to the least.
    pub fn descending(self, descending: bool) -> Self {
        self.with(|list| list.rules.descending = descending)
    }

    /// Makes it a tree whose rows fold. Each item is followed by its descendants, which have a greater `depth`.
    pub fn tree(self, depth: impl Fn(&T) -> usize + Send + 'static) -> Self {
        self.with(|list| list.items.depth = Some(Box::new(depth)))
    }

    /// How far each level of a tree is set in. The default is 24.
    pub fn indent(self, indent: f32) -> Self {
        self.with(|list| list.window.shape.indent = indent.sanitized())
    }

    /// Whether the branches of a tree are open until a player closes them, as they are by default.
    pub fn starts_open(self, starts_open: bool) -> Self {
        self.with(|list| list.rules.starts_open = starts_open)
    }

    /// Whether a click or Confirm on a branch opens and closes it, as by default. Its arrow, Left and Right always do.
    pub fn folds_on_click(self, folds: bool) -> Self {
        self.with(|list| list.folds_on_click = folds)
    }

    /// Sends what `make` returns when a control in an item's row that has no message of its own is clicked.
    pub fn on_activate<M: Any + Send>(self, make: impl Fn(&T) -> M + Send + 'static) -> Self {
        self.with(|list| list.on_activate = Some(Box::new(move |cx, _, item| cx.send(make(item)))))
    }

    /// Sends what `make` returns when another item is selected, also in place of one that is removed.
    pub fn on_select<M: Any + Send>(self, make: impl Fn(&T) -> M + Send + 'static) -> Self {
        self.with(|list| list.on_select = Some(Box::new(move |cx, _, item| cx.send(make(item)))))
    }

    /// Sends what `make` returns for its [`selection`](List::selection) each time that this or the items change, focus comes
    /// back into it, or a context menu is asked for.
    pub fn on_selection_change<M: Any + Send>(self, make: impl Fn(&[&T]) -> M + Send + 'static) -> Self {
        self.with(|list| list.on_selection_change = Some(Box::new(move |cx, items| cx.send(make(items)))))
    }
}
