//! The editor itself: its file, the last check of that, and committing an edit.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    disk::{self, Rewrite},
    history::History,
    outline::{Node, NodeId, Outline},
    refusal::refuse,
};
use crate::markup::{
    Library,
    ir::{NodeFacts, SourceIndex},
    pipeline::Pipeline,
    resolve::{Loader, Store},
    syntax::{Document, Patch},
};
use crate::{
    assets::normalized,
    class::Origin,
    diagnostic::{Diagnostic, Severity, suggestion},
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
    history: History,
    checks: u64,
}

/// What some bytes of the file come to.
#[derive(Default)]
pub(super) struct Version {
    pub(super) bytes: Vec<u8>,
    pub(super) store: Store,
    pub(super) index: SourceIndex,
    pub(super) outline: Outline,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Editor {
    /// Reads the file at a path in one of the library's folders, and writes nothing. It may have errors. If there is
    /// none, the first edit makes it in the first folder.
    pub fn open(library: Library, path: &str) -> Result<Self> {
        let path: Arc<str> = normalized(path).into();
        let file = disk::locate(&library.files.assets, &path)?;
        let (version, history) = Default::default();
        let mut this = Self { library, path, file, version, history, checks: 0 };
        this.refresh().map(|_| this)
    }

    /// Reads and checks the file again, and says whether it differs. If so, what was done before cannot be undone.
    pub fn refresh(&mut self) -> Result<bool> {
        let bytes = disk::read(&self.file)?;
        let differs = bytes != self.version.bytes;
        if differs {
            self.history = History::default();
        }
        self.version = self.check(bytes);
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

    fn retrace(&mut self, step: fn(&mut History) -> Result<Vec<Arc<str>>>) -> Result<bool> {
        let outcome = step(&mut self.history);
        let written = self.yield_to_disk(outcome)?;
        self.version = self.check(disk::read(&self.file)?);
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

    /// The file's syntax tree. Only a file that has errors lacks one.
    pub(super) fn document(&self) -> Result<&Document> {
        let source = self.version.store.sources.get(&self.path);
        source.map(|it| &it.document).ok_or_else(|| Error::Markup(self.diagnostics().to_vec()))
    }

    pub(super) fn patch(&self) -> Result<Patch<'_>> {
        self.document().map(Patch::new)
    }

    /// Writes a finished patch if the file is then sound, with those for other files. Returns the node that it placed.
    pub(super) fn commit(
        &mut self,
        (bytes, mark): (Vec<u8>, Option<u32>),
        mut others: Vec<Rewrite>,
    ) -> Result<Option<NodeId>> {
        let version = self.check(bytes);
        if version.errors().next().is_some() {
            return Err(Error::Markup(version.errors().cloned().collect()));
        }
        if version.bytes != self.version.bytes {
            let (old, new) = (self.version.bytes.clone(), version.bytes.clone());
            others.insert(0, Rewrite { path: self.path.clone(), file: self.file.clone(), old, new });
            self.yield_to_disk(disk::write(&others))?;
            self.library.written.extend(others.iter().map(|it| it.path.clone()));
            self.history.record(&others);
        }
        self.version = version;
        Ok(mark.and_then(|it| self.version.outline.starting_at(it)))
    }

    pub(super) fn check(&mut self, bytes: Vec<u8>) -> Version {
        self.checks += 1;
        let path = self.path.clone();
        let (store, index, diagnostics) = self.check_files(&bytes, &[path]);
        let outline = store.sources.get(&self.path).map(|it| Outline::of(&it.document, &index));
        Version { bytes, store, index, outline: outline.unwrap_or_default(), diagnostics }
    }

    /// Checks some files, with these bytes in place of its own.
    pub(super) fn check_files(
        &mut self,
        bytes: &[u8],
        paths: &[Arc<str>],
    ) -> (Store, SourceIndex, Vec<Diagnostic>) {
        // Pictures and fonts take long to decode.
        let store = Store { media: self.library.store().media.clone(), ..Store::default() };
        let Library { registry, files, .. } = &mut self.library;
        files.draft = Some((self.path.clone(), self.file.display().to_string(), bytes.into()));
        let mut pipeline = Pipeline::new(registry, files, store);
        pipeline.loader.index = Some(SourceIndex::of(&self.path));
        for path in paths {
            pipeline.check(path);
        }
        let Loader { store, index, report, .. } = pipeline.loader;
        files.draft = None;
        (store, index.unwrap_or_default(), report.into_diagnostics())
    }
}

impl Version {
    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.severity == Severity::Error)
    }
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Editor({:?})", self.file)
    }
}
