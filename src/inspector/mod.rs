//! An overlay that shows the UI's own state. It uses only what a game can use.

mod panel;
mod report;

use std::collections::BTreeMap;

use crate::{
    coordinator::Screen,
    diagnostic::{Code, Diagnostic},
    error::Result,
    input::{Chord, Key, Modifiers},
    inspection::Inspection,
    screens::{Layer, ScreenId, Sharing},
    tree::{ActionBinding, Pass, PassReport, WidgetId},
    ui::Ui,
};
use panel::Overlay;

/// Shows each player's input, each screen, a screen's widgets and the work of each pass over any game.
///
/// F12 opens and closes it. It picks the focused widget; Alt with Up and Down picks another, and with Left and Right
/// another screen. It takes no other input. [`Ui::inspect`] has the same as plain data.
///
/// ```no_run
/// # use proscenium::{prelude::*, Inspector};
/// # let mut ui = Ui::new();
/// let mut inspector = Inspector::new();
/// loop {
///     ui.update(Frame::new(1.0 / 60.0));
///     inspector.update(&mut ui);
/// }
/// ```
#[derive(Debug)]
pub struct Inspector {
    key: Chord,
    is_open: bool,
    shows_times: bool,
    /// The last run of each pass since it was opened.
    passes: BTreeMap<Pass, PassReport>,
    overlay: Option<Overlay>,
    /// The widget that was picked by hand, and the one that it overrules for as long as that stays.
    picked: Option<(WidgetId, WidgetId)>,
}

#[derive(Clone, Copy)]
enum Command {
    Toggle,
    StepWidget(isize),
    StepScreen(isize),
}

impl Inspector {
    /// The width of its panel at the window's right edge, in UI units.
    pub const WIDTH: f32 = 400.0;

    /// An inspector that is closed.
    pub fn new() -> Self {
        Self {
            key: Key::F12.into(),
            is_open: false,
            shows_times: true,
            passes: BTreeMap::new(),
            overlay: None,
            picked: None,
        }
    }

    /// What opens and closes it, in place of F12.
    #[must_use]
    pub fn key(self, key: impl Into<Chord>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Whether it times the passes, as it does by default. A snapshot is better off without.
    #[must_use]
    pub fn times(self, shows_times: bool) -> Self {
        Self { shows_times, ..self }
    }

    /// Whether it shows.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens or closes it, in the next [`update`](Self::update).
    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
    }

    /// Call this once a frame, after the UI's update. Its own work is left out of the counts that it shows.
    pub fn update(&mut self, ui: &mut Ui) {
        let commands: Vec<Command> = ui.drain().collect();
        self.is_open ^= commands.iter().filter(|command| matches!(command, Command::Toggle)).count() % 2 == 1;
        // A level clean-up closes its screen like any other.
        self.overlay.take_if(|overlay| !ui.is_open(overlay.screen));
        if let Err(error) = self.keep_up(ui, &commands) {
            ui.report(Diagnostic::warning(Code::NotShown, format!("the inspector cannot be shown: {error}")));
        }
    }

    fn keep_up(&mut self, ui: &mut Ui, commands: &[Command]) -> Result<()> {
        // A step of its own, so that it has been laid out when it is filled.
        if self.overlay.is_none() {
            self.overlay = ui.without_counting(|ui| self.open_overlay(ui))?;
        }
        if self.is_open || self.overlay.as_ref().is_some_and(Overlay::is_shown) {
            ui.without_counting(|ui| self.refresh(ui, commands))?;
        }
        Ok(())
    }

    fn refresh(&mut self, ui: &mut Ui, commands: &[Command]) -> Result<()> {
        let mut inspection = ui.inspect();
        for own in inspection.screens.extract_if(.., |screen| screen.layer == Layer::TOOLS) {
            inspection.uploads = inspection.uploads.saturating_sub(own.uploads);
            inspection.draws = inspection.draws.saturating_sub(own.draws);
        }
        ui.set_timing(self.is_open && self.shows_times);
        self.passes.extend(inspection.passes.iter().map(|it| (it.pass, *it)));
        self.passes.retain(|_, _| self.is_open);
        let picked = self.pick(ui, &inspection, commands);
        match &mut self.overlay {
            Some(overlay) if self.is_open => {
                overlay.show(ui, &report::lines(ui, &inspection, self.passes.values(), picked), picked)
            }
            Some(overlay) => overlay.hide(ui),
            None => Ok(()),
        }
    }

    fn open_overlay(&self, ui: &mut Ui) -> Result<Option<Overlay>> {
        let Some(player) = ui.players().next() else { return Ok(None) };
        let steps = [
            (Key::ArrowUp, Command::StepWidget(-1)),
            (Key::ArrowDown, Command::StepWidget(1)),
            (Key::ArrowLeft, Command::StepScreen(-1)),
            (Key::ArrowRight, Command::StepScreen(1)),
        ];
        let bindings =
            steps.map(|(key, command)| ActionBinding::fixed(Chord::new(Modifiers::ALT, key)).send(command));
        let screen = Screen::new(
            bindings.into_iter().fold(Overlay::tree(), |tree, binding| tree.bind_action(binding)),
        )
        .interactive(false)
        .sharing(Sharing::Everyone)
        .bind_action(ActionBinding::fixed(self.key).send(Command::Toggle));

        let screen = ui.player(player).open(Layer::TOOLS, screen);
        Overlay::on(ui, screen).map(Some)
    }

    fn pick(&mut self, ui: &mut Ui, inspection: &Inspection, commands: &[Command]) -> Option<WidgetId> {
        let screens: Vec<ScreenId> = inspection.screens.iter().map(|screen| screen.id).collect();
        let focused = ui.players().find_map(|player| ui.player(player).focused());
        let usual = focused.or_else(|| report::root(ui, *screens.last()?))?;
        let kept = self.picked.filter(|&(picked, overruled)| overruled == usual && ui.get(picked).is_some());
        let mut picked = kept.map_or(usual, |(picked, _)| picked);
        for command in commands {
            let screen = ui.screen_of(picked)?;
            picked = match *command {
                Command::Toggle => usual,
                Command::StepWidget(step) => stepped(&report::widgets(ui, screen), picked, step)?,
                Command::StepScreen(step) => report::root(ui, stepped(&screens, screen, step)?)?,
            };
        }
        self.picked = Some((picked, usual));
        Some(picked)
    }
}

fn stepped<T: Copy + PartialEq>(items: &[T], from: T, step: isize) -> Option<T> {
    let index = items.iter().position(|item| *item == from)?;
    Some(items[(index as isize + step).rem_euclid(items.len() as isize) as usize])
}

impl Default for Inspector {
    fn default() -> Self {
        Self::new()
    }
}
