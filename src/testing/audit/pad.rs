//! What a player with only a pad could not do or read.

use glam::Vec2;

use super::{Notes, probe, shown};
use crate::{
    description::Role,
    focus,
    geometry::Direction,
    input::{Action, PlayerId},
    style::{Check, State},
    tree::{Trigger, View, WidgetId},
    ui::Ui,
    widgets::{Tooltip, tooltip_of},
};

/// The parts of built-in controls that only repeat for a pointer what a pad does with the whole.
const FOR_POINTERS_ONLY: [&str; 2] = ["TreeArrow", "Header"];

pub fn check(ui: &mut Ui, notes: &mut Notes) {
    for widget in shown(ui).filter(|widget| !widget.state().contains(State::DISABLED)) {
        check_widget(ui, widget, notes);
    }
    let panes: Vec<_> = probe::audited_frames(&ui.coordinator)
        .into_iter()
        .flat_map(|frame| focus::text_panes(&ui.coordinator.tree, frame))
        .collect();
    for pane in panes {
        let Some(player) = ui.coordinator.tree.player_of(pane) else { continue };
        if !can_read(ui, pane, player) {
            notes.add(
                pane,
                Check::NeedsPointer,
                "it has more than it shows, and a pad cannot scroll it: make it focusable",
            );
        }
    }
}

fn check_widget(ui: &Ui, widget: View, notes: &mut Notes) {
    let (coordinator, id) = (&ui.coordinator, widget.id());
    let Some(player) = coordinator.tree.player_of(id) else { return };
    let has_button = |action: Action| {
        coordinator
            .players
            .bindings(player)
            .is_some_and(|bindings| bindings.chords(action).any(|chord| chord.input.is_pad()))
    };
    let actions: Vec<_> = coordinator
        .router
        .bindings()
        .acting_on(&coordinator.tree, id)
        .filter_map(|trigger| match trigger {
            Trigger::Action(action) => Some(action),
            Trigger::Fixed(_) => None,
        })
        .collect();
    let is_focusable = |widget: View| {
        widget.takes_focus()
            && coordinator
                .screens
                .around(&coordinator.tree, id)
                .is_some_and(|screen| screen.config.is_interactive())
    };

    // A binding on a control that takes focus is only a shortcut.
    if let Some(action) =
        actions.iter().find(|&&action| !has_button(action)).filter(|_| !is_focusable(widget))
    {
        notes.add(
            id,
            Check::NeedsPointer,
            format!("no button of a pad is bound to its action {}", action.name()),
        );
    }
    let role = widget.description().role;
    let is_exempt = coordinator.tree.nodes[id].widget.stands_for().is_some()
        || FOR_POINTERS_ONLY.contains(&widget.type_name())
        || matches!(role, Some(Role::Tab | Role::Option | Role::TextField));
    let is_part_of_control = || {
        widget.ancestors().any(|around| around.takes_focus())
            && !matches!(role, Some(Role::Button | Role::Link))
    };
    if coordinator.tree.nodes[id].is_control()
        && !(is_focusable(widget) || is_exempt || is_part_of_control())
        && actions.is_empty()
    {
        notes.add(id, Check::NeedsPointer, "it can be clicked, but takes no focus and has no action");
    }
    let has_tooltip = tooltip_of(&widget).is_some()
        || widget.floaters().any(|floater| floater.downcast::<Tooltip>().is_some());
    if has_tooltip && !widget.subtree().any(is_focusable) {
        notes.add(
            id,
            Check::NeedsPointer,
            "its tooltip shows only under a pointer, since nothing in it takes focus",
        );
    }
}

/// Whether the right stick or a direction scrolls a pane that has no controls.
fn can_read(ui: &mut Ui, pane: WidgetId, player: PlayerId) -> bool {
    let coordinator = &mut ui.coordinator;
    let (node, frame) = (&coordinator.tree.nodes[pane], coordinator.tree.frame_of(pane));
    // What has gone by in a log is no loss.
    if node.style.stick_to_end
        || coordinator.router.right_stick_target(coordinator.view(), player) == Some(pane)
    {
        return true;
    }
    let Some(screen) = probe::screen_with_focus(coordinator, player).filter(|screen| Some(screen.0) == frame)
    else {
        return false;
    };
    let (before, focused) = (node.scroll, coordinator.view().focused(player));
    let others: Vec<_> =
        focus::text_panes(&coordinator.tree, screen.0).filter(|&other| other != pane).collect();
    let starts: Vec<_> = focus::controls(&coordinator.tree, screen.0).map(Some).chain([None]).collect();
    let is_read = starts.into_iter().any(|start| {
        [Direction::Down, Direction::Right].into_iter().any(|direction| {
            if let Some(start) = start {
                probe::put_focus(coordinator, start, player);
            }
            // The player has read the others to their ends.
            for &other in &others {
                coordinator.tree.set_scroll(other, coordinator.tree.nodes[other].max_scroll);
            }
            coordinator.tree.set_scroll(pane, Vec2::ZERO);
            coordinator.run_router(|_, cx| {
                cx.select(screen, player, |mode, cx| {
                    mode.navigate(cx, crate::selection::Navigation::Toward(direction))
                })
            });
            coordinator.tree.nodes[pane].scroll != Vec2::ZERO
        })
    });
    coordinator.tree.set_scroll(pane, before);
    if let Some(focused) = focused {
        probe::put_focus(coordinator, focused, player);
    }
    is_read
}
