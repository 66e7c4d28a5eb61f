//! A class that is played with no window.

use std::time::Duration;

use proscenium::{
    ScreenId, Ui,
    testing::{FRAME, Harness, Playable, Script, Step},
};

use crate::{
    Failure, Outcome,
    state::{self, State},
};

pub struct Played {
    pub harness: Harness,
    pub screen: ScreenId,
    pub state: State,
}

impl Playable for Played {
    fn harness(&mut self) -> &mut Harness {
        &mut self.harness
    }

    fn run_frame(&mut self, dt: Duration) {
        // First, since the update may remove the widgets that the messages name.
        self.state.follow(&mut self.harness.ui, self.screen);
        self.harness.run_frame(dt);
    }
}

impl Played {
    /// Finite animations end before the first step and after the last.
    pub fn new(ui: Ui, screen: ScreenId, script: &Script) -> Outcome<Self> {
        let mut this = Self { harness: Harness::with_ui(ui), screen, state: State::default() };
        this.settle();
        for step in &script.steps {
            match step {
                Step::Focus(id) => this.focus(id)?,
                other => this.play_step(other)?,
            }
        }
        this.settle();
        Ok(this)
    }

    /// Moves focus to a node, which is named by its path as `--json` prints it.
    fn focus(&mut self, id: &str) -> Outcome {
        let found = state::named(&self.harness.ui, self.screen)
            .into_iter()
            .find(|it| it.0.to_lowercase() == id.to_lowercase());
        let widget = found
            .ok_or_else(|| Failure::Other(format!("in `focus {id}`: no node on the screen has that id")))?
            .1
            .id();
        self.harness.ui.edit(widget)?.focus();
        self.run_frame(FRAME);
        Ok(())
    }

    fn settle(&mut self) {
        self.run_frame(FRAME);
        self.harness.finish_animations();
    }
}
