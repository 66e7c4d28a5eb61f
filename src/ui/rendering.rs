//! The `Ui` for renderers.

use super::Ui;
use crate::{
    render_frame::{Feedback, FrameSource, Outputs, RenderFeed, RenderFrame, WindowOutput},
    tree::Pass,
};

/// Rendering.
impl Ui {
    /// Returns what has changed in the picture since the last frame of this feed, edits since the last `update` included.
    /// It needs no GPU. A host with one thread can call [`Renderer::prepare`](crate::Renderer::prepare) instead.
    ///
    /// ```
    /// # use proscenium::{RenderFeed, prelude::*};
    /// let (mut ui, mut feed) = (Ui::new(), RenderFeed::new());
    /// ui.player(PlayerId::ONE).open(Layer::GAME, text("100"));
    /// assert!(ui.render_frame(&mut feed).is_complete());
    /// assert!(!ui.render_frame(&mut feed).has_changes());
    /// ```
    pub fn render_frame(&mut self, feed: &mut RenderFeed) -> RenderFrame {
        self.coordinator.settle();
        self.next_frame(feed)
    }

    /// Whether a widget with a `backdrop_filter` is in view, edits since the last `update` included. A host that cannot read its
    /// window's texture need only draw its scene into another while this holds.
    pub fn has_backdrop_filter(&mut self) -> bool {
        self.coordinator.settle();
        let display = &self.coordinator.composer.display;
        self.coordinator.tree.roots.drawn_on(None).any(|root| display.layers[root].backdrops > 0)
    }

    /// The next frame of a feed, unless it would have no changes. The passes must be at rest.
    pub(crate) fn changed_frame(&mut self, feed: &mut RenderFeed) -> Option<RenderFrame> {
        let composer = &self.coordinator.composer;
        let is_known = feed.has_sent(
            &composer.costs,
            composer.display.revision,
            self.size(),
            self.theme().palette().background,
        );
        (!is_known).then(|| self.next_frame(feed))
    }

    fn next_frame(&mut self, feed: &mut RenderFeed) -> RenderFrame {
        let window = WindowOutput {
            size: self.size(),
            background: self.theme().palette().background,
            layers: self.coordinator.tree.roots.drawn_on(None).collect(),
        };
        let (tree, composer) = (&self.coordinator.tree, &mut self.coordinator.composer);
        feed.next_frame(FrameSource {
            display: &mut composer.display,
            outputs: Outputs::new(window, tree, self.coordinator.screens.surfaces()),
            faces: tree.resources.typesetter.fonts.faces(),
            feedback: Feedback { diagnostics: tree.diagnostics.clone(), costs: composer.costs.clone() },
        })
    }

    /// Runs the other passes, and then `prepare`, whose time is reported as that of [`Pass::Prepare`].
    pub(crate) fn run_prepare_pass(&mut self, prepare: impl FnOnce(&mut Self)) {
        self.coordinator.settle();
        let timer = self.coordinator.tree.stats.profile.start(Pass::Prepare, &[]);
        prepare(self);
        self.coordinator.tree.stats.profile.stop(timer);
    }
}
