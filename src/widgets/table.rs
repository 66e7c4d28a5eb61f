//! A list under a row of column headers.

use glam::Vec2;

use super::{Text, marks::Mark};
use crate::{
    description::{Description, Role},
    geometry::Edges,
    input::CueKind,
    locale::tr,
    style::{Align, Flow, GridSpan, HitTest, Justify, Level, Look, State, Track, Tracks, Visibility},
    text::TextAlign,
    tree::{
        AnyProperty, Behavior, Children, Edit, Element, Event, EventCx, Interaction, PaintCx, Reply, Signal,
        View, Widget, WidgetId,
    },
};
use crate::{properties, signals};

/// The side of the square that a header's arrow is drawn in.
const ARROW: f32 = 16.0;

/// Lines the children of each row of its list up under its headers, and sorts the list by the header that is clicked.
#[derive(Debug, Default)]
pub struct Table {
    sort_by: String,
    descending: bool,
    on_change: Signal<String>,
    /// How many equal columns it has given itself, for want of any others.
    own_columns: usize,
}

/// A table of some [`header`]s over a [`list`](super::list). Its `columns` give their widths, as in a grid.
///
/// ```
/// # use proscenium::{Track, prelude::*};
/// struct Item { name: &'static str, weight: f32 }
///
/// let build = || button((text("").name("Name"), text("").name("Weight"))).look(Look::LIST_ROW);
/// let rows = list(vec![Item { name: "Rope", weight: 2.0 }], |item| item.name, build, |row, item| {
///     _ = row.find::<Text>("Name").map(|mut cell| _ = cell.set_text(item.name));
///     _ = row.find::<Text>("Weight").map(|mut cell| _ = cell.set_text(item.weight.to_string()));
/// });
/// let rows = rows.row_height(40.0).sort_keys(|item, column| if column == "name" { item.name.into() } else { item.weight.into() });
/// let headers = (header("Name").sort_key("name"), header("Weight").sort_key("weight").justify(Justify::End));
/// let bag = table(headers, rows).columns([Track::Share(1.0), Track::Units(120.0)]);
/// ```
pub fn table(headers: impl Children, list: impl Children) -> Element<Table> {
    Element::new(Table::default()).rows([Track::Auto, Track::Share(1.0)]).children((headers, list))
}

properties!(Table {
    /// The `sort_key` of the header that it is sorted by. Setting it sends no message.
    SORT_BY, sort_by(impl Into<String>), set_sort_by: String = sort_by, Paint;
    /// Whether it sorts from the greatest to the least.
    DESCENDING, descending(bool), set_descending: bool = descending, Paint;
});

signals!(Table {
    /// Sends what `make` returns for a header's `sort_key` each time that a player sorts by it, or turns the order round.
    on_change(String);
});

impl Table {
    /// The `sort_key` of the header that it is sorted by, or nothing.
    pub fn sort_by(&self) -> &str {
        &self.sort_by
    }

    /// Whether it sorts from the greatest to the least.
    pub fn is_descending(&self) -> bool {
        self.descending
    }

    fn show_sorting(&self, this: &mut Edit) {
        for id in this.children() {
            let Ok(mut child) = this.other(id) else { continue };
            let Some(mut header) = child.downcast::<Header>() else { continue };
            let is_chosen = !self.sort_by.is_empty() && header.view().sort_key == self.sort_by;
            let sorting =
                is_chosen.then_some(if self.descending { Sorting::Descending } else { Sorting::Ascending });
            if header.view().sorting != sorting {
                header.update(Level::Paint, |header| header.sorting = sorting);
            }
        }
    }

    fn fit_list(&self, this: &mut Edit, list: WidgetId, columns: usize) {
        let cells = Cells::under(this.view());
        let Ok(mut list) = this.other(list) else { return };
        // Its rows are then as wide as the headers together.
        let Edges { left, right, .. } = list.view().style().padding;
        list.set_margin([-left, 0.0, -right, 0.0]).set_grid_column(GridSpan::next(columns.max(1) as u16));
        _ = list
            .set_property("sort_by", self.sort_by.clone())
            .and_then(|list| list.set_property("descending", self.descending));
        if let Some(cells) = cells.filter(|cells| list.view().behavior() != Some(cells)) {
            list.set_behavior(cells).invalidate(Level::Paint);
        }
    }
}

fn headers_of<'a>(table: View<'a>) -> impl DoubleEndedIterator<Item = View<'a, Header>> {
    table.children().filter_map(|child| child.downcast::<Header>())
}

fn takes_room(header: &View<Header>) -> bool {
    header.style().visibility != Visibility::Collapsed
}

impl Widget for Table {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn look(&self) -> Option<Look> {
        Some(Look::TABLE)
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::Table);
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let columns = headers_of(this.view()).filter(takes_room).count();
        let tracks = this.view().style().columns.as_slice();
        if tracks.is_empty() || (self.own_columns > 0 && tracks == Tracks::from(self.own_columns).as_slice())
        {
            self.own_columns = columns;
            this.set_columns(columns);
        }
        self.show_sorting(this);
        let list =
            this.view().children().find(|child| child.property("row_height").is_some()).map(|list| list.id());
        if let Some(list) = list {
            self.fit_list(this, list, columns);
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let clicked = cx
            .tree()
            .get(cx.target())
            .filter(|_| *event == Event::ChildClicked)
            .and_then(|target| target.downcast::<Header>());
        let Some(key) = clicked.map(|header| header.sort_key.clone()).filter(|key| !key.is_empty()) else {
            return Reply::Pass;
        };
        self.descending = key == self.sort_by && !self.descending;
        self.sort_by.clone_from(&key);
        cx.invalidate(Level::Paint);
        cx.cue(CueKind::ValueChanged);
        cx.emit(&self.on_change, key);
        Reply::Take
    }
}

/// The columns that a table gives its list, taken from where layout has put the headers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cells {
    widths: Vec<f32>,
    gap: f32,
    padding: Edges,
    /// Where the content of each header lies, also of those that are hidden.
    alignments: Vec<Justify>,
}

impl Behavior for Cells {
    fn event(&mut self, _: &mut EventCx, _: &Event) -> Reply {
        Reply::Pass
    }
}

impl Cells {
    fn under(table: View) -> Option<Self> {
        let inside_padding = |header: View<Header>| {
            let Edges { left, right, .. } = header.style().padding;
            header.corner().x + left..header.corner().x + header.size().x - right
        };
        let spans: Vec<_> = headers_of(table).filter(takes_room).map(inside_padding).collect();
        let (first, last) = (spans.first().filter(|_| table.size().x > 0.0)?, spans.last()?);
        let gap = spans.get(1).map_or(0.0, |second| (second.start - first.end).max(0.0));
        let widths = spans
            .array_windows()
            .map(|[span, next]| next.start - gap - span.start)
            .chain([last.end - last.start]);
        let (outer, inner) = (table.style().padding, headers_of(table).next()?.style().padding);
        Some(Self {
            widths: widths.collect(),
            gap,
            padding: [
                first.start - outer.left,
                inner.top,
                (table.size().x - outer.right - last.end).max(0.0),
                inner.bottom,
            ]
            .into(),
            alignments: headers_of(table).map(|header| header.style().justify).collect(),
        })
    }

    /// Makes a row a grid of these columns. The first is narrower by as much as the row is set in.
    pub fn line_up(&self, row: &mut Edit, indent: f32, has_fixed_height: bool) {
        let widths = self
            .widths
            .iter()
            .enumerate()
            .map(|(column, &width)| if column == 0 { width - indent } else { width });
        row.set_flow(Flow::Grid)
            .set_columns(widths.map(Track::Units).collect::<Tracks>())
            .set_rows([Track::Share(1.0)]);
        let padding =
            if has_fixed_height { Edges { top: 0.0, bottom: 0.0, ..self.padding } } else { self.padding };
        row.set_gap(self.gap).set_padding(padding).set_align(Align::Center);
        let floaters: Vec<_> = row.view().floaters().map(|floater| floater.id()).collect();
        let cells = row.children().into_iter().filter(|cell| !floaters.contains(cell));
        for (cell, alignment) in cells.zip(&self.alignments) {
            let Ok(mut cell) = row.other(cell) else { continue };
            let is_text = cell.view().downcast::<Text>().is_some();
            match alignment {
                Justify::End if is_text => {
                    cell.set_justify_self(Align::Stretch).set_text_align(TextAlign::End)
                }
                Justify::Center if is_text => {
                    cell.set_justify_self(Align::Stretch).set_text_align(TextAlign::Center)
                }
                Justify::End => cell.set_justify_self(Align::End),
                Justify::Center => cell.set_justify_self(Align::Center),
                _ => cell.set_justify_self(Align::Stretch),
            };
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sorting {
    Ascending,
    Descending,
}

/// The title of a table's column. Its `justify` also places the column's cells.
#[derive(Debug, Default)]
pub struct Header {
    sort_key: String,
    sorting: Option<Sorting>,
    /// Where its content ends.
    content_end: f32,
}

/// A header around a label, or around any children.
pub fn header(content: impl Children) -> Element<Header> {
    Element::new(Header::default()).children(content)
}

properties!(Header {
    /// The column that a click or Confirm sorts the table by: in a file, a field of the items. With none it takes no input.
    SORT_KEY, sort_key(impl Into<String>), set_sort_key: String = sort_key, Paint;
});

impl Widget for Header {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::HEADER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::CHECKED.only_if(self.sorting.is_some())
    }

    fn describe(&self, this: View, description: &mut Description) {
        description.role = Some(Role::ColumnHeader);
        description.value = match self.sorting {
            Some(Sorting::Ascending) => this.translate(&tr("proscenium-ascending").or("ascending")),
            Some(Sorting::Descending) => this.translate(&tr("proscenium-descending").or("descending")),
            None => String::new(),
        };
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let sorts = !self.sort_key.is_empty();
        this.set_focusable(sorts).set_hit_test(if sorts { HitTest::Block } else { HitTest::Pass });
        let end = this.view().children().map(|child| child.corner().x + child.size().x).fold(0.0, f32::max);
        if std::mem::replace(&mut self.content_end, end) != end {
            this.invalidate(Level::Paint);
        }
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let Some(sorting) = self.sorting.filter(|_| !cx.has_template()) else { return };
        let x = (self.content_end + ARROW * 0.6).min(cx.size().x - ARROW * 0.4);
        let mark = if sorting == Sorting::Ascending { Mark::Up } else { Mark::Down };
        mark.paint(cx, Vec2::new(x, cx.size().y * 0.5), ARROW, cx.style().color);
    }
}
