//! Where a game's files come from.

use std::{
    fmt,
    io::{self, ErrorKind},
    path::PathBuf,
    sync::Arc,
};

use crate::text_file;

type Reader = dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync;

/// The places where files are looked for, in order. Paths in them have `/` between their parts.
///
/// ```
/// # use proscenium::Assets;
/// let assets = Assets::folder("mods/ui").or(Assets::embedded([("hello.dui", "Text Root { Text = \"Hello\" }")]));
/// ```
#[derive(Clone, Default)]
pub struct Assets(Vec<AssetRoot>);

#[derive(Clone)]
enum AssetRoot {
    Folder(PathBuf),
    Reader(Arc<Reader>),
}

/// A file, and what messages call it.
pub(crate) struct Found {
    pub shown_path: String,
    pub bytes: io::Result<Vec<u8>>,
}

impl Assets {
    /// The files under a folder.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self(vec![AssetRoot::Folder(path.into())])
    }

    /// Files in memory, each with its path.
    pub fn embedded<B: AsRef<[u8]> + Send + Sync + 'static>(
        files: impl IntoIterator<Item = (impl Into<String>, B)>,
    ) -> Self {
        let files: std::collections::HashMap<String, B> =
            files.into_iter().map(|(path, bytes)| (path.into(), bytes)).collect();
        Self::reader(move |path| Ok(files.get(path).ok_or(ErrorKind::NotFound)?.as_ref().to_vec()))
    }

    /// Whatever a function reads, as from a game's archive. It answers `NotFound` for what it lacks.
    pub fn reader(read: impl Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self(vec![AssetRoot::Reader(Arc::new(read))])
    }

    /// Looks in others for what these lack.
    #[must_use]
    pub fn or(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    pub(crate) fn read(&self, path: &str, most_mebibytes: u64) -> Option<Found> {
        let is_absent = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory)
        };
        let read = |source: &AssetRoot| match source {
            AssetRoot::Folder(folder) => {
                let path = folder.join(path);
                Found {
                    bytes: text_file::read_bytes(&path, most_mebibytes),
                    shown_path: path.display().to_string(),
                }
            }
            AssetRoot::Reader(read) => Found {
                bytes: read(path).and_then(|it| text_file::check_size(&it, most_mebibytes).map(|()| it)),
                shown_path: path.into(),
            },
        };
        self.0.iter().map(read).find(|found| !found.bytes.as_ref().is_err_and(is_absent))
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.0
            .iter()
            .filter_map(|source| if let AssetRoot::Folder(folder) = source { Some(folder) } else { None })
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Assets({} places)", self.0.len())
    }
}

/// A path in its one spelling: from the roots, with no `.`, and with `..` only at its start.
pub(crate) fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|it| *it != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
