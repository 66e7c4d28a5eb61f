//! The texts that the editor has open, and their checks.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use gen_lsp_types::{TextDocumentContentChangeEvent as Change, Uri};
use url::Url;

use super::{
    positions::Positions,
    workspaces::{Membership, Workspaces},
};
use crate::{
    assets::normalized,
    error::{Error, Result},
    markup::analysis::{Checked, Draft, Workspace},
    project::{Project, path_under, whole_path},
};

pub struct OpenDocument {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// Its path through no links, if it is a file.
    file: Option<PathBuf>,
    pub membership: Membership,
    /// Its last check, unless it or a file that it uses has changed since.
    pub checked: Option<Checked>,
}

pub struct Documents<'a> {
    /// By their URIs, as the editor spells them.
    open: BTreeMap<String, OpenDocument>,
    workspaces: Workspaces<'a>,
}

/// One open document after its check, with its workspace.
pub struct Session<'a> {
    pub workspace: &'a mut Workspace,
    pub checked: &'a Checked,
    pub document: &'a OpenDocument,
    pub others: &'a BTreeMap<String, OpenDocument>,
}

impl OpenDocument {
    /// What diagnostics call it.
    pub fn shown_path(&self) -> String {
        self.file.as_ref().map_or_else(|| self.uri.to_string(), |file| file.display().to_string())
    }

    fn draft(&self) -> Draft {
        // The parser takes one byte order mark off, and the editor's columns count any that it has sent.
        Draft { shown_path: self.shown_path(), bytes: ["\u{FEFF}", &self.text].concat().as_bytes().into() }
    }
}

impl<'a> Documents<'a> {
    pub fn new(project_of: &'a dyn Fn(&Path) -> Result<Project>) -> Self {
        Self { open: BTreeMap::new(), workspaces: Workspaces::new(project_of) }
    }

    pub fn all(&self) -> &BTreeMap<String, OpenDocument> {
        &self.open
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        let path = Url::parse(uri.as_ref()).ok().and_then(|url| url.to_file_path().ok());
        let file = path.map(|path| whole_path(&path).unwrap_or(path));
        let document =
            OpenDocument { uri, version, text, file, membership: Membership::default(), checked: None };
        self.open.insert(document.uri.to_string(), document);
        self.forget_checks();
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(&uri.to_string());
        self.workspaces.retain(|id| self.open.values().any(|document| document.membership.workspace == *id));
        self.forget_checks();
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let Some(document) = self.open.get_mut(&uri.to_string()) else { return };
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => document.text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let positions = Positions::of(&document.text);
                    let [start, end] =
                        [part.range.start, part.range.end].map(|end| positions.byte(end) as usize);
                    document.text.replace_range(start.min(end)..start.max(end), &part.text);
                }
            }
        }
        document.version = version;
        document.checked = None;
        let path = document.membership.path.clone();
        for other in self.open.values_mut() {
            other.checked.take_if(|checked| checked.depends_on(&path));
        }
    }

    /// Has every document checked again, as after a change on the disk.
    pub fn forget_checks(&mut self) {
        for document in self.open.values_mut() {
            document.checked = None;
        }
    }

    /// A document that has changed since its last check.
    pub fn next_unchecked(&self) -> Option<Uri> {
        self.open.values().find(|document| document.checked.is_none()).map(|document| document.uri.clone())
    }

    /// Checks a document unless its last check still holds.
    pub fn session(&mut self, uri: &Uri) -> Result<Session<'_>> {
        let (key, not_open) = (uri.to_string(), || Error::Refused(format!("{uri} is not open")));
        let document = self.open.get_mut(&key).ok_or_else(not_open)?;
        if document.checked.is_none() || self.workspaces.get(&document.membership.workspace).is_none() {
            document.membership = self.workspaces.join(document.file.as_deref());
        }
        let membership = document.membership.clone();
        let workspace = self.workspaces.get(&membership.workspace).ok_or_else(not_open)?;
        let mut drafts = BTreeMap::new();
        for other in self.open.values().filter(|other| other.uri != *uri) {
            let path = other.file.as_ref().and_then(|file| path_in(workspace, file));
            drafts.extend(path.map(|path| (path.into(), other.draft())));
        }
        let document = self.open.get_mut(&key).ok_or_else(not_open)?;
        drafts.insert(membership.path.clone(), document.draft());
        workspace.drafts = drafts;
        if document.checked.is_none() {
            let mut checked = workspace.check(&membership.path);
            checked.samples = membership.samples;
            document.checked = Some(checked);
        }
        let document = &self.open[&key];
        Ok(Session {
            workspace,
            checked: document.checked.as_ref().ok_or_else(not_open)?,
            document,
            others: &self.open,
        })
    }
}

/// The path by which a workspace reaches a file, unless another root has a file that hides it.
fn path_in(workspace: &Workspace, file: &Path) -> Option<String> {
    let (index, path) =
        workspace.folders().enumerate().find_map(|(index, root)| Some((index, path_under(root, file)?)))?;
    let is_hidden = workspace.folders().take(index).any(|root| root.join(&path).exists());
    (!is_hidden).then(|| normalized(&path.to_string_lossy()))
}

/// The URI of a file as the editor spells it if it is open, and otherwise as its path does.
pub fn uri_of(open: &BTreeMap<String, OpenDocument>, shown_path: &str) -> Option<Uri> {
    let whole = whole_path(Path::new(shown_path)).ok();
    let is_it = |document: &&OpenDocument| {
        document.shown_path() == shown_path || (whole.is_some() && document.file == whole)
    };
    match open.values().find(is_it) {
        Some(document) => Some(document.uri.clone()),
        None => Some(Url::from_file_path(whole?).ok()?.as_str().into()),
    }
}
