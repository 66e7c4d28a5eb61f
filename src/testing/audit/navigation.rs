//! Where directions lead.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Notes, own_properties, probe};
use crate::{
    description::Role,
    focus,
    geometry::Direction,
    input::PlayerId,
    style::{Check, Scroll, State, Value},
    tree::{Tree, WidgetId},
    ui::Ui,
    widgets::{Button, HoldButton, Popover},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub from: WidgetId,
    pub direction: Direction,
    pub to: WidgetId,
}

/// A control may use a direction for a while before it lets focus go, as a radial menu does.
const MOST_PRESSES: usize = 8;
const MOST_COLUMNS: usize = 64;

type Graph = FxHashMap<WidgetId, Vec<WidgetId>>;

pub fn explore(ui: &mut Ui, player: PlayerId, notes: &mut Notes) {
    let mut reached = Vec::new();
    if let Some((screen, start)) =
        probe::screen_with_focus(&ui.coordinator, player).zip(ui.coordinator.view().focused(player))
    {
        let tree = &ui.coordinator.tree;
        let scope = ui
            .coordinator
            .input
            .overlays
            .with_focus(tree, screen.0, player)
            .map_or(screen.0, |popover| popover.frame);
        let controls: Vec<_> =
            focus::controls(tree, scope).filter(|&it| ends_for(tree, it).is_none()).collect();
        let start = ends_for(tree, start).and_then(|it| it.first().copied()).unwrap_or(start);
        let links;
        (reached, links) = walk(ui, player, scope, start);
        let known: FxHashSet<_> = reached.iter().collect();
        for control in controls.into_iter().filter(|it| !known.contains(it)) {
            notes.add(control, Check::Unreachable, "no direction leads here");
        }
        find_traps(&reached, &links, notes);
        notes.links.extend(links);
    }
    if let Some(content) = ui.coordinator.active_content(player)
        && !(probe::may_end_otherwise(&ui.coordinator, player)
            || reached.into_iter().any(|it| says_something(ui, player, it)))
    {
        notes.add(
            content,
            Check::NoWayOut,
            "Cancel does not close this screen, and no button or binding on it does anything",
        );
    }
}

/// The rows in the middle of a virtual list come and go, so the first controls of its first and last rows stand for them.
fn ends_for(tree: &Tree, control: WidgetId) -> Option<Vec<WidgetId>> {
    tree.ancestry(control).zip(tree.ancestry(control).skip(1)).find_map(|(row, list)| {
        let rows = &tree.nodes[list].children;
        // One that loops has no ends, so any one of its rows will do, as long as it is always the same.
        if tree.get(list)?.property("loops") == Some(true.into())
            && tree.nodes[list].widget.scroll_extent().is_some()
        {
            let kept = rows.iter().find(|&&row| tree.nodes[row].state.contains(State::HOVERED));
            let controls = rows.iter().filter_map(|&it| focus::first_control_in(tree, it));
            let stand_in = kept.and_then(|&row| focus::first_control_in(tree, row)).or(controls.min())?;
            return (stand_in != control).then(|| vec![stand_in]);
        }
        let ends = [*rows.first()?, *rows.last()?];
        if tree.nodes[list].widget.scroll_extent().is_none() || ends.contains(&row) {
            return None;
        }
        // A heading may be at either end.
        let controls = || rows.iter().filter_map(|&it| focus::first_control_in(tree, it));
        Some(controls().next().into_iter().chain(controls().next_back()).collect())
            .filter(|it: &Vec<_>| !it.contains(&control))
    })
}

/// Tries each direction on each control that one has led to. Returns those in that order.
fn walk(ui: &mut Ui, player: PlayerId, frame: WidgetId, start: WidgetId) -> (Vec<WidgetId>, Vec<Link>) {
    let tree = &ui.coordinator.tree;
    let values =
        tree.subtree(frame).filter(|&it| tree.nodes[it].is_control() || !tree.nodes[it].children.is_empty());
    let values: FxHashMap<_, Vec<_>> =
        values.filter_map(|it| Some((it, own_properties(tree.get(it)?).collect()))).collect();
    let (mut reached, mut known, mut links, mut next) =
        (vec![start], FxHashSet::from_iter([start]), Vec::new(), 0);
    while let Some(&from) = reached.get(next) {
        next += 1;
        let presses =
            if ui.get(from).is_some_and(|it| it.downcast::<Button>().is_some()) { 1 } else { MOST_PRESSES };
        for direction in Direction::ALL {
            probe::put_focus(&mut ui.coordinator, from, player);
            if ui.coordinator.view().focused(player) != Some(from) {
                break;
            }
            for _ in 0..presses {
                probe::press_direction(&mut ui.coordinator, direction, player);
                if ui.coordinator.view().focused(player) != Some(from) {
                    break;
                }
            }
            cross_grid(ui, player, direction);
            let to = ui.coordinator.view().focused(player).unwrap_or(from);
            for it in [from, to] {
                restore(ui, it, &values);
            }
            for to in
                ends_for(&ui.coordinator.tree, to).unwrap_or(vec![to]).into_iter().filter(|&it| it != from)
            {
                links.push(Link { from, direction, to });
                if known.insert(to) {
                    reached.push(to);
                }
            }
        }
    }
    (reached, links)
}

/// Goes on across the tiles of a virtual grid, which stand for nothing themselves, to whatever lies beside it.
fn cross_grid(ui: &mut Ui, player: PlayerId, direction: Direction) {
    let along = if direction.is_vertical() { Scroll::Vertical } else { Scroll::Horizontal };
    let mut before = None;
    for _ in 0..MOST_COLUMNS {
        let (tree, focused) = (&ui.coordinator.tree, ui.coordinator.view().focused(player));
        let Some(tile) = focused.filter(|&tile| before != focused && ends_for(tree, tile).is_some()) else {
            return;
        };
        let list = tree.ancestry(tile).find(|&id| tree.nodes[id].widget.scroll_extent().is_some());
        if list.is_none_or(|list| {
            tree.nodes[list].style.scroll == along || tree.nodes[list].style.scroll == Scroll::Both
        }) {
            return;
        }
        before = focused;
        probe::press_direction(&mut ui.coordinator, direction, player);
    }
}

/// A control may have taken a direction to change its value, or that of a group around it.
fn restore(ui: &mut Ui, control: WidgetId, values: &FxHashMap<WidgetId, Vec<(&'static str, Value)>>) {
    let mut next = Some(control);
    while let Some(Ok(mut widget)) = next.map(|it| ui.edit(it)) {
        for (name, value) in values.get(&widget.view().id()).into_iter().flatten() {
            _ = widget.set_property(name, value.clone());
        }
        next = widget.view().parent().map(|it| it.id());
    }
}

fn closure(graph: &Graph, start: WidgetId) -> FxHashSet<WidgetId> {
    let (mut all, mut waiting) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(node) = waiting.pop() {
        waiting.extend(graph.get(&node).into_iter().flatten().filter(|it| all.insert(**it)));
    }
    all
}

/// Each is reported once, where focus comes into it.
fn find_traps(reached: &[WidgetId], links: &[Link], notes: &mut Notes) {
    let (mut forth, mut back) = (Graph::default(), Graph::default());
    for link in links {
        forth.entry(link.from).or_default().push(link.to);
        back.entry(link.to).or_default().push(link.from);
    }
    let mut settled = closure(&back, reached[0]);
    for &control in reached {
        if !settled.contains(&control) {
            notes.add(
                control,
                Check::FocusTrap,
                "directions lead here, and from here never back to where focus starts",
            );
            settled.extend(closure(&forth, control));
        }
    }
}

/// Whether a button sends a message. Other controls would change their values.
fn says_something(ui: &mut Ui, player: PlayerId, control: WidgetId) -> bool {
    let Some(view) = ui.get(control) else { return false };
    if view.downcast::<HoldButton>().is_some()
        || matches!(view.description().role, Some(Role::TextField | Role::TreeItem))
    {
        return true;
    } else if !matches!(
        view.description().role,
        Some(Role::Button | Role::Link | Role::ListItem | Role::TableRow)
    ) {
        return false;
    }
    // It would open its popover, whose own controls are out of sight.
    view.floaters().any(|floater| floater.downcast::<Popover>().is_some())
        || probe::confirm_sends_message(&mut ui.coordinator, control, player)
}
