//! What the designer holds, and the steps that all its parts share.

use proscenium::{
    Error, Project, Result,
    markup::{Editor, NodeId},
};

use super::{
    chrome::{Chrome, Status},
    details::Details,
    hierarchy::Hierarchy,
    picker::Picker,
    pointing::Pointing,
    presets::Presets,
    selection::{Flag, Selection},
    stage::{Host, Stage},
    thumbnails::Thumbnails,
    timeline::TimelinePanel,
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
    /// The project whose sample data each file is shown with, if it was opened in one.
    pub(super) project: Option<Project>,
    pub(super) selection: Selection,
    /// The files that the present one was entered from, from the first.
    pub(super) trail: Vec<Visit>,
    pub(super) pointing: Pointing,
    pub(super) hierarchy: Hierarchy,
    pub(super) details: Details,
    pub(super) timeline: TimelinePanel,
    pub(super) picker: Option<Picker>,
    pub(super) thumbnails: Thumbnails,
    pub(super) status: Status,
    /// The toolbar and panels, which are opened in the first update.
    pub(super) chrome: Option<Chrome>,
    /// Whether the panels are behind the file or the selection.
    pub(super) is_stale: bool,
}

/// A file as it was left for the class of one of its instances.
pub struct Visit {
    pub path: String,
    pub selected: Vec<NodeId>,
    pub host: Option<Host>,
}

impl Designer {
    /// Brings the canvas in line with the editor.
    pub(super) fn show_file(&mut self) {
        self.selection.follow(&self.editor);
        self.pointing = Pointing::default();
        self.stage.show(&mut self.editor, &self.selection);
        self.is_stale = true;
    }

    pub(super) fn select(&mut self, node: Option<NodeId>) {
        self.select_all(node.into_iter().collect());
    }

    pub(super) fn select_too(&mut self, node: NodeId) {
        let mut nodes = self.selection.nodes.clone();
        if nodes.extract_if(.., |other| *other == node).count() == 0 {
            nodes.push(node);
        }
        self.select_all(nodes);
    }

    pub(super) fn select_all(&mut self, nodes: Vec<NodeId>) {
        self.timeline.key = None;
        if std::mem::replace(&mut self.selection.nodes, nodes) == self.selection.nodes {
            return;
        }
        self.is_stale = true;
        self.selection.style = None;
        match self.selection.state.take() {
            // The preview still shows the last node in that state.
            Some(_) => self.stage.show(&mut self.editor, &self.selection),
            None => self.stage.reveal(self.selection.primary()),
        }
    }

    /// The nodes that move when one is dragged.
    pub(super) fn moved_with(&self, node: NodeId) -> Vec<NodeId> {
        if self.selection.nodes.contains(&node) { self.selection.nodes.clone() } else { vec![node] }
    }

    /// Whether a node lies inside another that is selected, and so moves with that.
    pub(super) fn is_inside_selection(&self, node: NodeId) -> bool {
        let around = std::iter::successors(Some(node), |&node| self.editor.node(node)?.parent);
        around.skip(1).any(|outer| self.selection.nodes.contains(&outer))
    }

    /// Whether a selected node is moved on the canvas by itself.
    pub(super) fn can_move(&self, node: NodeId) -> bool {
        !self.is_inside_selection(node) && !self.selection.inherits(&self.editor, node, Flag::Locked)
    }

    /// Makes an edit, and selects the nodes that it returns, if there are any. Returns whether it was made.
    pub(super) fn edit(&mut self, done: &str, edit: impl FnOnce(&mut Editor) -> Result<Vec<NodeId>>) -> bool {
        let outcome = edit(&mut self.editor);
        if let Err(Error::ChangedOnDisk(_)) = outcome {
            self.details.drop_typing();
        }
        let nodes = self.report(outcome);
        let is_made = nodes.is_some();
        if let Some(nodes) = nodes {
            self.status = Status::Note(done.into());
            if !nodes.is_empty() {
                self.selection.nodes = nodes;
            }
        }
        // The editor has the errors, if there are any.
        _ = self.editor.library().reload();
        self.thumbnails.forget_values();
        self.show_file();
        is_made
    }

    /// Makes an edit that leaves the selection as it is.
    pub(super) fn change(&mut self, done: &str, edit: impl FnOnce(&mut Editor) -> Result<()>) -> bool {
        self.edit(done, |editor| edit(editor).map(|()| Vec::new()))
    }

    pub(super) fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        self.is_stale |= outcome.is_err();
        outcome.map_err(|error| self.status = Status::of(&error)).ok()
    }
}
