//! Keeping what a `Ui` is fed.

use super::Ui;
use crate::{
    diagnostic::Code,
    script::{Script, Step},
};

/// Recording.
impl Ui {
    /// Keeps each event, update and change of size from now on, up to [`Script::MAX_STEPS`]. That includes all that is
    /// typed, passwords too.
    pub fn start_recording(&mut self) {
        let window = &self.subsystem.window;
        self.recording =
            Some(Script { steps: vec![Step::Resize(window.size), Step::ScaleFactor(window.scale_factor)] });
    }

    /// Ends that. Played on a game that starts as this one did, the script does the same.
    pub fn stop_recording(&mut self) -> Script {
        self.recording.take().unwrap_or_default()
    }

    #[inline]
    pub(super) fn record(&mut self, step: impl FnOnce() -> Step) {
        if let Some(Script { steps }) =
            self.recording.as_mut().filter(|it| it.steps.len() < Script::MAX_STEPS)
        {
            steps.push(step());
            if steps.len() == Script::MAX_STEPS {
                let message = format!("the recording ends at its limit of {} steps", Script::MAX_STEPS);
                self.subsystem.tree.diagnostics.warn(Code::OverLimit, message);
            }
        }
    }
}
