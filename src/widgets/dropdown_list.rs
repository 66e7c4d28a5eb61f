//! The open list of a dropdown.

use glam::Vec2;

use super::{
    List, Text,
    choice::{Choice, Kind, choice, index_of_target, single_out},
    list, scroller, text,
};
use crate::{
    description::Role,
    locale::Phrase,
    style::{Computed, Look, State},
    text::TextBlock,
    tree::{Edit, Element, EventCx, Tree, WidgetId},
};

/// With more options than this, only those in view get widgets.
const MOST_BUILT: usize = 256;
/// Such a list is as wide as the widest of this many options, which have the most letters.
const MOST_MEASURED: usize = 64;
/// The room for the tick beside an option's words.
const TICK_WIDTH: f32 = 24.0;

/// One option of a long list.
struct Row {
    index: usize,
    label: Phrase,
    state: State,
}

fn option(label: &Phrase, state: State) -> Element<Choice> {
    choice(Kind::Option, state, text(label).margin([0.0, 0.0, TICK_WIDTH, 0.0])).focusable(false)
}

/// The list for the dropdown that hears an event.
pub(super) fn build(cx: &mut EventCx, options: &[Phrase], selected: Option<usize>, visible: u32) -> Element {
    let (frame, row) = (cx.part(Look::DROPDOWN_LIST), cx.part(Look::DROPDOWN_OPTION));
    let mut padding = frame.padding;
    if options.len() <= visible as usize {
        padding.right = padding.left;
    }
    let state = |index| State::CHECKED.only_if(Some(index) == selected);
    let list = if options.len() <= MOST_BUILT {
        scroller()
            .extend(options.iter().enumerate().map(|(index, label)| option(label, state(index))))
            .erase()
    } else {
        let rows = options.iter().enumerate().map(|(index, label)| Row {
            index,
            label: label.clone(),
            state: state(index),
        });
        let width = widest_label(cx, options, &row) + TICK_WIDTH + row.padding.sum().x + padding.sum().x;
        let room = cx
            .tree()
            .get(cx.id())
            .and_then(|this| this.ancestors().last())
            .map_or(width, |screen| screen.size().x);
        let list = list(rows.collect(), |row| row.index, || option(&Phrase::default(), State::empty()), bind);
        list.row_height(row.fixed_size().y).width(width.min(room * 0.9)).erase()
    };
    // Half an option shows that there are more.
    let height =
        (visible as f32 + 0.5) * (row.fixed_size().y.max(row.font_size) + frame.gap) + padding.sum().y;
    let list = list.look(Look::DROPDOWN_LIST).font_size(cx.style().font_size).padding(padding);
    list.min_width(cx.size().x).max_height(height).accessible_role(Role::List)
}

fn widest_label(cx: &mut EventCx, options: &[Phrase], row: &Computed) -> f32 {
    let mut longest: Vec<_> = options.iter().collect();
    if let Some(this) = cx.tree().get(cx.id()) {
        longest.sort_by_cached_key(|label| std::cmp::Reverse(this.translate(label).len()));
    }
    let width = |label: &&Phrase| {
        cx.lay_out_text(&row.text_style(), &mut TextBlock::new(*label), Vec2::MAX).bounds().width().ceil()
    };
    longest[..MOST_MEASURED].iter().map(width).fold(0.0, f32::max)
}

fn bind(option: &mut Edit<Choice>, row: &Row) {
    Choice::show_row(option, row.index, row.state);
    let label =
        option.view().children().find_map(|label| label.downcast::<Text>()).map(|label| label.handle());
    if let Some(Ok(mut label)) = label.map(|label| option.other(label)) {
        label.set_text(&row.label);
    }
}

/// Moves the highlight of an open list from one option to another.
pub(super) fn highlight(tree: &mut Tree, list: WidgetId, from: usize, to: usize, reveals: bool) {
    let Ok(mut list) = tree.edit(list) else { return };
    if let Some(mut list) = list.downcast::<List<Row>>() {
        list.update_item(from, |row| row.state -= State::HIGHLIGHTED)
            .update_item(to, |row| row.state |= State::HIGHLIGHTED);
        if reveals {
            list.scroll_to_item(to);
        }
        return;
    }
    let options = list.children();
    single_out(&mut list, &options, Some(to), State::HIGHLIGHTED);
    if reveals && let Some(Ok(mut option)) = options.get(to).map(|&option| list.other(option)) {
        option.scroll_into_view();
    }
}

/// Which option of an open list an event is meant for.
pub(super) fn target(cx: &EventCx, list: WidgetId) -> Option<usize> {
    let among_children = index_of_target(cx, list, 1)?;
    Some(cx.tree().get(cx.target())?.downcast::<Choice>()?.row().unwrap_or(among_children))
}
