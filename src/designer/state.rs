//! What the designer holds, and the steps that all its parts share.

use proscenium::{
    Result,
    markup::{Editor, NodeId},
};

use super::{
    chrome::{Chrome, Status},
    details::Details,
    hierarchy::Hierarchy,
    pointing::Pointing,
    presets::Presets,
    stage::Stage,
};

/// The visual editor that `proscenium design` opens. A game opens it itself to have its own widgets, classes, fonts and
/// themes there.
///
/// ```no_run
/// use proscenium::{Assets, Designer, markup::Library, prelude::*};
///
/// let mut library = Library::new(Assets::folder("ui"));
/// library.add_widget("Gauge", || progress_ring(0.0));
/// let mut like_the_game = Ui::new();
/// like_the_game.set_scaling(Scaling::Height(720.0));
/// Designer::open(library, "hud.dui")?.preview(like_the_game).data("Gold", 250).run()?;
/// # Ok::<(), proscenium::Error>(())
/// ```
///
/// It is a [`Game`](proscenium::Game), so a test can work it with a [`Harness`](proscenium::testing::Harness).
#[must_use]
pub struct Designer {
    pub(super) editor: Editor,
    pub(super) stage: Stage,
    pub(super) presets: Presets,
    pub(super) selected: Option<NodeId>,
    pub(super) pointing: Pointing,
    pub(super) hierarchy: Hierarchy,
    pub(super) details: Details,
    pub(super) status: Status,
    /// The toolbar and panels, which are opened in the first update.
    pub(super) chrome: Option<Chrome>,
    /// Whether the panels are behind the file or the selection.
    pub(super) is_stale: bool,
}

impl Designer {
    /// Brings the canvas in line with the editor.
    pub(super) fn show_file(&mut self) {
        let first = self.editor.nodes().first().map(|it| it.id);
        self.selected = self.selected.and_then(|it| self.editor.node(it).map(|it| it.id).or(first));
        self.pointing = Pointing::default();
        self.stage.show(&mut self.editor, self.selected);
        self.is_stale = true;
    }

    pub(super) fn select(&mut self, node: Option<NodeId>) {
        if std::mem::replace(&mut self.selected, node) != node {
            self.stage.reveal(node);
            self.is_stale = true;
        }
    }

    pub(super) fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        self.is_stale |= outcome.is_err();
        outcome.map_err(|error| self.status = Status::of(&error)).ok()
    }
}
