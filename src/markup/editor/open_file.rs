//! The editor itself: its file, the last check of that, and committing an edit.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    disk::{self, Rewrite},
    history::History,
    outline::{Node, NodeId},
    refusal::refuse,
    version::{Check, Version},
};
use crate::markup::{
    Library,
    ir::{NodeFacts, SourceFile},
    resolve::{Draft, Store},
    syntax::{Document, Patch},
};
use crate::{
    assets::normalized,
    class::Origin,
    diagnostic::{Diagnostic, suggestion},
    error::{Error, Result},
};

/// Edits one `.dui` file as the designer does. Each edit is checked, written at once and can be undone. It changes or
/// adds the lines that it is about, and every other byte stays. One that fails leaves the file as it was.
///
/// ```
/// use proscenium::{Assets, markup::{Editor, Library, Place}};
/// # let folder = tempfile::tempdir().unwrap();
///
/// let mut editor = Editor::open(Library::new(Assets::folder(folder.path())), "pause.dui")?;
/// let menu = editor.insert("Column", Place::Root)?;
/// let button = editor.insert("Button", Place::Into(menu))?;
/// let resume = editor.rename(button, "Resume")?;
/// editor.set(resume, "Text", "Back to the game")?;
/// editor.add_route(resume, "OnClick", "Screen.Close")?;
/// assert!(editor.set(resume, "Width", "wide").is_err());
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Editor {
    pub(super) library: Library,
    /// The file's path from the asset roots.
    pub(super) path: Arc<str>,
    pub(super) file: PathBuf,
    pub(super) version: Version,
    /// What the file held when it was last read or written.
    bytes: Vec<u8>,
    /// The edits that have been checked but not written, by the paths of their files.
    pending: BTreeMap<Arc<str>, Rewrite>,
    /// Whether edits wait for the end of a [`group`](Self::group).
    is_grouping: bool,
    history: History,
    checks: u64,
}

/// The new bytes of one file.
pub(super) struct Change {
    path: Arc<str>,
    old: Vec<u8>,
    new: Vec<u8>,
    /// Where the statement that was placed last now starts.
    mark: Option<u32>,
}

impl Change {
    pub fn of(source: &SourceFile, patch: Patch) -> Self {
        let (new, mark) = patch.finish();
        Self { path: source.path.clone(), old: source.document.to_bytes(), new, mark }
    }
}

impl Editor {
    /// Reads the file at a path in one of the library's folders, and writes nothing. It may have errors. If there is
    /// none, the first edit makes it in the first folder.
    pub fn open(library: Library, path: &str) -> Result<Self> {
        let path: Arc<str> = normalized(path).into();
        let file = disk::locate(&library.files.assets, &path)?;
        let (version, bytes, pending, history) = Default::default();
        let mut this =
            Self { library, path, file, version, bytes, pending, is_grouping: false, history, checks: 0 };
        this.refresh().map(|_| this)
    }

    /// Turns to another file of the library, and returns an error if that cannot be read. What was done so far can still be
    /// undone, whichever file it was in.
    pub fn switch_to(&mut self, path: &str) -> Result<()> {
        if self.is_grouping {
            return refuse("a group of edits stays in one file");
        }
        let path: Arc<str> = normalized(path).into();
        let file = disk::locate(&self.library.files.assets, &path)?;
        self.bytes = disk::read(&file)?;
        self.path = path;
        self.file = file;
        self.version = self.check(&[]);
        Ok(())
    }

    /// Reads and checks the file again, and says whether it differs. If so, what was done before cannot be undone.
    pub fn refresh(&mut self) -> Result<bool> {
        let bytes = disk::read(&self.file)?;
        let differs = bytes != self.bytes;
        if differs {
            self.history = History::default();
        }
        self.bytes = bytes;
        self.pending.clear();
        self.version = self.check(&[]);
        Ok(differs)
    }

    /// The library, to load the class from and to reload.
    pub fn library(&mut self) -> &mut Library {
        &mut self.library
    }

    /// The path that the library knows the file by.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file on disk.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// What is wrong with the file and those that it uses.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.version.diagnostics
    }

    /// How often it has parsed and checked the file.
    pub fn checks(&self) -> u64 {
        self.checks
    }

    /// An error that says why, if nothing can be edited now.
    pub fn check_writable(&self) -> Result<()> {
        if let Some(Diagnostic { path, line, message, .. }) = self.version.errors().next() {
            return refuse(format!("nothing can be edited while there are errors: {path}:{line}: {message}"));
        }
        disk::check_writable(&self.file)
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> &[Node] {
        &self.version.outline.nodes
    }

    /// The node with this id, if the file has it.
    pub fn node(&self, node: NodeId) -> Option<&Node> {
        self.version.outline.get(node)
    }

    /// The node with an id, in any letter case.
    pub fn find(&self, id: &str) -> Result<NodeId> {
        self.node(NodeId::named(id)).map(|it| it.id).ok_or_else(|| {
            let help = suggestion(id, self.nodes().iter().filter_map(|it| it.name.as_ref()));
            let help = help.map(|it| format!("; {it}")).unwrap_or_default();
            Error::Refused(format!("no node in {} has the id `{id}`{help}", self.path))
        })
    }

    /// The node that a widget stands for, if that was made from the file as it is now.
    pub fn node_at(&self, origin: &Origin) -> Option<NodeId> {
        self.version.outline.starting_at(origin.byte).filter(|_| origin.path == self.path)
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    /// Whether there is one to redo.
    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Puts back the bytes from before the last edit, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool> {
        self.retrace(History::undo)
    }

    /// Makes the edit again that was undone last.
    pub fn redo(&mut self) -> Result<bool> {
        self.retrace(History::redo)
    }

    /// Makes several edits as one step to undo. They are written when the last is done, and if one fails, none is.
    ///
    /// ```
    /// # use proscenium::{Assets, markup::{Editor, Library, Place}};
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let mut editor = Editor::open(Library::new(Assets::folder(folder.path())), "pause.dui")?;
    /// editor.group(|editor| {
    ///     let menu = editor.insert("Column", Place::Root)?;
    ///     editor.set(menu, "Gap", "12")
    /// })?;
    /// # Ok::<(), proscenium::Error>(())
    /// ```
    pub fn group<T>(&mut self, edits: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.is_grouping {
            return edits(self);
        }
        self.is_grouping = true;
        let outcome = edits(self);
        self.is_grouping = false;
        let outcome = outcome.and_then(|value| self.write_pending().map(|()| value));
        if !self.pending.is_empty() {
            self.pending.clear();
            self.version = self.check(&[]);
        }
        self.yield_to_disk(outcome)
    }

    fn write_pending(&mut self) -> Result<()> {
        let rewrites: Vec<_> =
            self.pending.values().filter(|rewrite| rewrite.old != rewrite.new).cloned().collect();
        disk::write(&rewrites)?;
        if !rewrites.is_empty() {
            self.library.written.extend(rewrites.iter().map(|rewrite| rewrite.path.clone()));
            self.history.record(&rewrites);
        }
        if let Some(own) = std::mem::take(&mut self.pending).remove(&self.path) {
            self.bytes = own.new;
        }
        Ok(())
    }

    fn retrace(&mut self, step: fn(&mut History) -> Result<Vec<Arc<str>>>) -> Result<bool> {
        if self.is_grouping {
            return refuse("nothing can be undone or redone inside a group of edits");
        }
        let outcome = step(&mut self.history);
        let written = self.yield_to_disk(outcome)?;
        self.bytes = disk::read(&self.file)?;
        self.version = self.check(&[]);
        self.library.written.extend(written.iter().cloned());
        Ok(!written.is_empty())
    }

    fn yield_to_disk<T>(&mut self, outcome: Result<T>) -> Result<T> {
        if let Err(Error::ChangedOnDisk(_)) = outcome {
            self.refresh()?;
        }
        outcome
    }

    /// A node that is about to be edited.
    pub(super) fn editable(&self, node: NodeId) -> Result<&Node> {
        self.check_writable()?;
        self.node(node).map_or_else(|| refuse("the node is no longer in the file"), Ok)
    }

    pub(super) fn facts(&self, node: &Node) -> Option<&NodeFacts> {
        self.version.index.nodes.get(&node.extent?.span.start).filter(|_| node.role.is_widget())
    }

    /// The parsed file. Only a file that has errors lacks one.
    pub(super) fn source(&self) -> Result<&Arc<SourceFile>> {
        self.version.source().ok_or_else(|| Error::Markup(self.diagnostics().to_vec()))
    }

    pub(super) fn document(&self) -> Result<&Document> {
        self.source().map(|source| &source.document)
    }

    pub(super) fn patch(&self) -> Result<Patch<'_>> {
        self.document().map(Patch::new)
    }

    /// What a patch of the editor's own file changes.
    pub(super) fn change(&self, patch: Patch) -> Result<Change> {
        Ok(Change::of(self.source()?, patch))
    }

    /// Writes changes if the files are then sound. Returns the node that they have placed.
    pub(super) fn commit(&mut self, changes: impl IntoIterator<Item = Change>) -> Result<Option<NodeId>> {
        self.group(|editor| {
            let (before, mut placed) = (editor.pending.clone(), None);
            for Change { path, old, new, mark } in changes {
                let is_own = path == editor.path;
                let file = if is_own {
                    editor.file.clone()
                } else {
                    disk::locate(&editor.library.files.assets, &path)?
                };
                let old = editor.pending.remove(&path).map_or(old, |earlier| earlier.old);
                editor.pending.insert(path.clone(), Rewrite { path, file, old, new });
                placed = mark.filter(|_| is_own).or(placed);
            }
            let version = editor.check(&[]);
            let errors = if version.errors().next().is_some() {
                version.errors().cloned().collect()
            } else {
                editor.errors_for_other_classes()
            };
            if !errors.is_empty() {
                editor.pending = before;
                return Err(Error::Markup(errors));
            }
            editor.version = version;
            Ok(placed.and_then(|start| editor.version.outline.starting_at(start)))
        })
    }

    /// The errors that other classes meet in the shared files that are about to be written, as when a style gets a
    /// property that one of its wearers lacks.
    fn errors_for_other_classes(&mut self) -> Vec<Diagnostic> {
        let is_shared = |path: &Arc<str>| {
            *path != self.path
                && !self.version.store.classes.contains_key(path)
                && self.version.store.sources.contains_key(path)
        };
        let shared = self.pending.values().filter(|rewrite| is_shared(&rewrite.path));
        let files: Vec<_> = shared.map(|rewrite| rewrite.file.display().to_string()).collect();
        if files.is_empty() {
            return Vec::new();
        }
        let project = self.check(&disk::project(&self.library.files.assets));
        project.errors().filter(|error| files.contains(&error.path)).cloned().collect()
    }

    /// Checks the file, and then some others, as they are with the pending edits.
    pub(super) fn check(&mut self, others: &[Arc<str>]) -> Version {
        self.checks += u64::from(others.is_empty());
        let draft =
            |file: &Path, bytes: &[u8]| Draft { shown_path: file.display().to_string(), bytes: bytes.into() };
        let mut drafts = BTreeMap::from([(self.path.clone(), draft(&self.file, &self.bytes))]);
        drafts.extend(self.pending.values().map(|edit| (edit.path.clone(), draft(&edit.file, &edit.new))));
        let known = Store { media: self.library.store().media.clone(), ..Store::default() };
        Version::of(&mut self.library, Check { path: &self.path, others, drafts, known })
    }
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Editor({:?})", self.file)
    }
}
