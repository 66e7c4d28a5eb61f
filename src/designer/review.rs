//! The audit of the preview, which is drawn over it.

use proscenium::{
    prelude::*,
    testing::{Audit, Finding},
};

#[derive(Default)]
pub struct Review {
    pub is_on: bool,
    pub findings: Vec<Finding>,
    drawing: Option<ScreenId>,
}

impl Review {
    /// The preview has changed, or is about to.
    pub fn forget(&mut self, preview: &mut Ui) {
        if let Some(drawing) = self.drawing.take() {
            preview.close(drawing);
        }
    }

    pub fn toggle(&mut self, preview: &mut Ui) {
        self.forget(preview);
        *self = Self { is_on: !self.is_on, ..Self::default() };
    }

    /// Says whether it had to run.
    pub fn catch_up(&mut self, preview: &mut Ui) -> bool {
        let is_due = self.is_on && self.drawing.is_none();
        if is_due {
            let report = Audit::new().run(preview);
            self.drawing = Some(report.show(preview));
            self.findings = report.findings().into();
        }
        is_due
    }
}
