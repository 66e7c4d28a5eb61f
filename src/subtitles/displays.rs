//! The screens that show subtitles.

use std::collections::BTreeMap;

use super::{Subtitle, SubtitleSettings};
use crate::{
    coordinator::{Coordinator, Player, Screen},
    input::PlayerId,
    screens::{Layer, ScreenId, Sharing},
    style::{Anchor, HitTest, Look, Theme},
    widgets::{Panel, column, safe_zone},
};

/// One for each player whose viewport has lines, and under `None` one across the window.
#[derive(Default)]
pub(super) struct Displays(BTreeMap<Option<PlayerId>, Display>);

struct Display {
    screen: ScreenId,
    shown: Shown,
}

/// All that a screen of subtitles is built from.
#[derive(PartialEq)]
struct Shown {
    lines: Vec<Subtitle>,
    settings: SubtitleSettings,
    theme: Theme,
}

impl Displays {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Opens, refills and closes screens so that just these lines show.
    pub fn show(
        &mut self,
        coordinator: &mut Coordinator,
        due: BTreeMap<Option<PlayerId>, Vec<Subtitle>>,
        settings: SubtitleSettings,
    ) {
        self.0.retain(|viewer, display| {
            if !due.contains_key(viewer) {
                coordinator.close(display.screen);
            }
            coordinator.screens.is_open(display.screen)
        });
        for (viewer, lines) in due {
            let shown = Shown { lines, settings, theme: coordinator.tree.resources.theme.clone() };
            let screen = match self.0.get(&viewer) {
                Some(display) if display.shown == shown => continue,
                Some(display) => Some(display.screen),
                None => open(coordinator, viewer),
            };
            if let Some(screen) = screen {
                fill(coordinator, screen, &shown);
                self.0.insert(viewer, Display { screen, shown });
            }
        }
    }
}

fn open(coordinator: &mut Coordinator, viewer: Option<PlayerId>) -> Option<ScreenId> {
    let stack = safe_zone(column().look(Look::SUBTITLES).name("Subtitles"))
        .anchor(Anchor::FILL)
        .hit_test(HitTest::PassAll);
    let sharing = if viewer.is_some() { Sharing::Private } else { Sharing::Everyone };
    let screen = Screen::new(stack).interactive(false).backdrop(false).sharing(sharing);
    let owner = viewer.or(coordinator.players.ids().first().copied())?;
    Some(Player::new(coordinator, owner).open(Layer::SUBTITLES, screen))
}

fn fill(coordinator: &mut Coordinator, screen: ScreenId, shown: &Shown) {
    let stack = coordinator.tree.find::<Panel>(screen, "Subtitles");
    if let Ok(mut stack) = stack.and_then(|stack| coordinator.tree.edit(stack)) {
        stack.clear();
        for line in &shown.lines {
            _ = stack.append(line.element(shown.settings, &shown.theme));
        }
    }
}
