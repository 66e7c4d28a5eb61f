//! The virtual list, which is also the tile grid, the tree, the carousel and the body of a table.

mod arrow;
mod building;
mod editing;
mod folding;
mod geometry;
mod grid;
mod items;
mod lines;
mod marking;
mod moving;
mod order;
mod properties;
mod rows;
mod sort_key;
mod titles;
mod window;

use std::ops::Range;

pub use building::list;
use glam::Vec2;
pub use sort_key::SortKey;

use super::{
    scrolling::{Reach, Scrolling},
    table::Cells,
};
use crate::{
    description::{Description, Role},
    locale::Language,
    style::{Look, State},
    tree::{AnyProperty, Edit, Event, EventCx, Interaction, MeasureCx, Offer, PaintCx, Reply, View, Widget},
};
use geometry::Axis;
use items::{Shown, TypedItems};
use marking::Marks;
use moving::Moving;
use order::{Order, Rules};
use rows::Row;
use window::{Keep, Seek, Window};

/// Sends a message about an item, given its index and the item.
type Tell<T> = Box<dyn Fn(&mut EventCx, usize, &T) + Send>;
type TellSeveral<T> = Box<dyn Fn(&mut EventCx, &[&T]) + Send>;

/// Shows any number of items through the few rows that are in view, which it uses again as it scrolls.
///
/// It scrolls as a scroller does, and sideways with `.scroll(Scroll::Horizontal)`. Page Up, Page Down, the triggers, Home and
/// End move focus, a held direction speeds up, and Tab leaves it. A direction, a click or a tap selects an item, and hovering
/// does not. When the items or the list's size change, the view, focus, the selection and what is being typed all stay with
/// their items.
pub struct List<T> {
    items: TypedItems<T>,
    rules: Rules,
    order: Order,
    /// Whether the items have changed since their order was worked out.
    is_stale: bool,
    /// The language that they were sorted and grouped in.
    language: Option<Language>,
    sought_item: Option<SoughtItem>,
    folds_on_click: bool,
    /// The columns of the table that it is in.
    cells: Option<Cells>,
    window: Window,
    scrolling: Scrolling,
    moving: Moving,
    marks: Marks,
    on_activate: Option<Tell<T>>,
    on_select: Option<Tell<T>>,
    on_selection_change: Option<TellSeveral<T>>,
    /// The key of the selected item that the game last heard of.
    told: Option<u64>,
}

/// An item that the game has asked to see.
#[derive(Clone, Copy)]
struct SoughtItem {
    index: usize,
    focuses: bool,
}

impl<T: Send + 'static> List<T> {
    /// The items, as the game gave them.
    pub fn items(&self) -> &[T] {
        &self.items.all
    }

    /// The indices of the items as they show: sorted, grouped, and without those that are folded away.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        (0..self.order.count()).map(|slot| self.order.index_at(slot))
    }

    /// The selected item, whose row is in `State::SELECTED`.
    pub fn selected(&self) -> Option<&T> {
        self.items.all.get(self.order.index_at(self.window.rows.selected()?.slot))
    }

    /// The items that a command should act on: those that are marked, or with none, the selected one.
    pub fn selection(&self) -> Vec<&T> {
        if self.marks.keys.is_empty() {
            return self.selected().into_iter().collect();
        }
        let marked = self
            .items
            .all
            .iter()
            .enumerate()
            .filter(|&(index, _)| self.marks.keys.contains(&self.items.key(index)));
        marked.map(|(_, item)| item).collect()
    }

    /// Whether an item of a tree shows its children. It is `None` if that has none.
    pub fn is_open(&self, index: usize) -> Option<bool> {
        let has_children = index < self.items.all.len() && self.order.branch(index)?.has_children;
        has_children.then(|| self.order.is_open(self.items.key(index)))
    }

    /// The places in its [`order`](Self::order) that are in view, wholly or in part. In a list that shows its items as they
    /// are, these are their indices. In one that loops they may run on past its end.
    pub fn in_view(&self) -> Range<usize> {
        let start = self.order.place_of(self.window.in_view.start);
        start..start + self.window.in_view.len()
    }

    /// How many units it is scrolled from its start. Its `scroll_offset` only counts within a part of a long list.
    pub fn position(&self) -> f64 {
        self.window.jump.unwrap_or(self.window.position)
    }

    fn reach(&self) -> Reach {
        let along = self.window.axis().turn(Vec2::Y).as_dvec2();
        Reach {
            offset: along * self.position().min(self.window.max_position),
            max: along * self.window.max_position,
        }
    }

    /// The key of the item in a slot.
    fn key_at(&self, slot: usize) -> Option<u64> {
        let index = self.order.index_at(slot);
        (index < self.items.all.len()).then(|| self.items.key(index))
    }

    /// Takes the event that it is about if it has a message for that.
    fn tell(&self, cx: &mut EventCx, tell: Option<&Tell<T>>, row: Row) -> Reply {
        let index = self.order.index_at(row.slot);
        let Some((tell, item)) = tell.zip(self.items.all.get(index)) else { return Reply::Pass };
        tell(cx, index, item);
        Reply::Take
    }

    fn bring_order_up_to_date(&mut self, this: View) {
        let is_sorted_anew = (&self.rules.sort_by, self.rules.descending)
            != (&self.order.rules.sort_by, self.order.rules.descending);
        let has_new_language = self.language.replace(this.style().language) != Some(this.style().language);
        if self.rules != self.order.rules || (has_new_language && !self.order.is_plain()) {
            self.order.rules.clone_from(&self.rules);
            self.is_stale = true;
        }
        if is_sorted_anew && !this.state().contains(State::FOCUS_WITHIN) && !self.rules.loops {
            self.window.jump.get_or_insert(0.0);
            self.window.keep = Keep::Slots;
        }
        if std::mem::take(&mut self.is_stale) {
            self.work_out_order(this);
            self.prune_marks();
        }
        let Some(SoughtItem { index, focuses }) = self.sought_item.take() else { return };
        let index = index.min(self.items.all.len().saturating_sub(1));
        if self.unfold_to(index) {
            self.work_out_order(this);
        }
        let middle = self.order.middle().filter(|_| self.window.has_new_items);
        let near = middle.unwrap_or(self.window.in_view.start.midpoint(self.window.in_view.end));
        self.window.sought =
            self.order.slot_of(index, near).map(|slot| Seek { focuses, ..Seek::showing(slot) });
    }

    fn work_out_order(&mut self, this: View) {
        let was_plain = self.order.is_plain();
        self.order.work_out(&self.items, this);
        self.window.has_new_items = true;
        if !(was_plain && self.order.is_plain()) {
            self.window.unbind_all();
        }
    }

    fn row_event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Some(row) = cx.path_from_target().find_map(|part| self.window.rows.with_id(part.id())) else {
            return Reply::Pass;
        };
        let is_taken = (self.marks.is_allowed && self.marking_event(cx, event, row) == Reply::Take)
            || self.folding_event(cx, event, row) == Reply::Take;
        if is_taken { Reply::Take } else { self.moving_event(cx, event, row) }
    }
}

impl<T: Send + 'static> Widget for List<T> {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::SCROLLER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(match (&self.items.depth, &self.cells) {
            (Some(_), _) => Role::Tree,
            (None, Some(_)) => Role::Group,
            (None, None) => Role::List,
        });
    }

    fn describe_child(&self, child: View, description: &mut Description) {
        let Some(row) = self.window.rows.with_id(child.id()) else {
            // A section's title lies below any heading of the screen.
            description.level = (description.role == Some(Role::Heading)).then_some(1);
            return;
        };
        let index = self.order.index_at(row.slot);
        // The first and last rows are always there, for focus to wrap to.
        let is_away = !self.window.in_view.contains(&row.slot)
            && !child.state().intersects(State::FOCUSED | State::FOCUS_WITHIN | State::HIGHLIGHTED);
        description.role = Some(match description.role {
            _ if is_away => Role::Hidden,
            None | Some(Role::Button | Role::ListItem) if self.items.depth.is_some() => Role::TreeItem,
            None | Some(Role::Button | Role::ListItem) if self.cells.is_some() => Role::TableRow,
            role => role.unwrap_or(Role::ListItem),
        });
        description.position = Some((self.order.place_of(row.slot), self.order.count()));
        if description.role != Some(Role::Option) || description.is_selected.is_none() {
            description.is_selected = Some(self.window.rows.selected == Some(row.id));
        }
        if !self.marks.keys.is_empty() {
            description.checked.get_or_insert(self.is_marked_at(row.slot).into());
        }
        if let Some(branch) = self.order.branch(index) {
            description.level = Some(branch.depth);
            description.is_expanded = self.is_open(index);
        }
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        let (shape, length) = (self.window.shape, self.window.natural_height);
        match Axis::of(cx.style()) {
            Axis::Vertical => Vec2::new(cx.metrics().control_width.max(shape.tile_width), length),
            Axis::Horizontal if shape.row_height > 0.0 => Vec2::new(length, shape.row_height),
            Axis::Horizontal => Vec2::new(length, cx.metrics().control_height),
        }
    }

    fn scroll_extent(&self) -> Option<Vec2> {
        Some(self.window.axis().turn(Vec2::Y * self.window.extent))
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        if Axis::of(this.view().style()) == Axis::Horizontal && this.view().look() == Some(Look::SCROLLER) {
            this.set_look(Look::HORIZONTAL_LIST);
        }
        self.marks.keep_hint(this);
        self.bring_order_up_to_date(this.view());
        if this.view().behavior::<Cells>() != self.cells.as_ref() {
            self.cells = this.view().behavior::<Cells>().cloned();
            self.window.unbind_all();
        }
        let shown = Shown {
            items: &self.items,
            order: &self.order,
            shape: self.window.shape,
            cells: self.cells.as_ref(),
        };
        self.window.arrange(this, &shown);

        let rows = &self.window.rows;
        for row in &rows.live {
            if let Ok(mut widget) = this.other(row.id) {
                widget.mark_selected(rows.selected == Some(row.id)).set_marked(self.is_marked_at(row.slot));
            }
        }
        let selected = rows.selected().and_then(|row| self.key_at(row.slot));
        if selected.is_none() && self.told.take().is_some() {
            self.marks.is_news = true;
        }
        if selected != self.told || (self.marks.is_news && self.on_selection_change.is_some()) {
            this.request_tick();
        }
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        if self.order.middle().is_none() {
            self.scrolling.paint_bars(cx, self.reach());
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if let (Event::Tick(_), Some(row)) = (event, self.window.rows.selected()) {
            self.select(cx, row);
        }
        self.scrolling.shows_bar = self.order.middle().is_none();
        self.scrolling.drags_with_mouse = self.window.shape.centers;
        let reply = if self.row_event(cx, event) == Reply::Take {
            Reply::Take
        } else {
            self.scrolling_event(cx, event)
        };
        if std::mem::take(&mut self.marks.is_news)
            && let Some(tell) = &self.on_selection_change
        {
            tell(cx, &self.selection());
        }
        reply
    }
}

impl<T> std::fmt::Debug for List<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "List({} items, {:?} in view)", self.items.all.len(), self.window.in_view)
    }
}
