//! The files that the tools read and write.

use std::{
    collections::BTreeSet,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{refusal::refuse, syntax::MOST_MEBIBYTES};
use crate::{
    assets::{Assets, normalized},
    error::{Error, Result},
    storage::{self, WriteLock},
    text_file,
};

/// A file may lie in a home folder.
const MOST_ENTRIES: usize = 50_000;

#[derive(Clone)]
pub struct Rewrite {
    /// The file's path from the asset roots, if it has one.
    pub path: Arc<str>,
    pub file: PathBuf,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

/// Where a file is, or is to be made.
pub fn locate(assets: &Assets, path: &str) -> Result<PathBuf> {
    let places = || assets.folders().map(|folder| folder.join(path));
    let is_new = || assets.read(path, MOST_MEBIBYTES).is_none();
    let file = places().find(|it| it.exists()).or_else(|| places().next().filter(|_| is_new()));
    file.map_or_else(|| refuse(format!("{path} is in no `Assets::folder`, so it cannot be edited")), Ok)
}

/// A file that is not there counts as empty.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    match text_file::read_bytes(file, MOST_MEBIBYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        other => other.map_err(Error::io(file)),
    }
}

/// An error if the file is read-only.
pub fn check_writable(file: &Path) -> Result<()> {
    match fs::metadata(file) {
        Ok(it) if it.permissions().readonly() => refuse(format!("{} is read-only", file.display())),
        _ => Ok(()),
    }
}

/// Writes all or none, and none if any is no longer what it was when it was read.
pub fn write(all: &[Rewrite]) -> Result<()> {
    let Some(first) = all.first() else { return Ok(()) };
    let _lock = WriteLock::acquire(all.iter().map(|rewrite| rewrite.file.as_path()))
        .map_err(Error::io(&first.file))?;
    for Rewrite { file, old, .. } in all {
        if read(file)? != *old {
            return Err(Error::ChangedOnDisk(file.clone()));
        }
        check_writable(file)?;
        if file.exists() {
            fs::File::options().write(true).open(file).map_err(Error::io(file))?;
        }
    }
    for (index, Rewrite { file, new, .. }) in all.iter().enumerate() {
        if let Err(error) = storage::replace(file, new) {
            all[..index]
                .iter()
                .try_for_each(|it| storage::replace(&it.file, &it.old).map_err(Error::io(&it.file)))?;
            return refuse(format!("{} cannot be written, and is as it was: {error}", file.display()));
        }
    }
    Ok(())
}

/// Writes one file, unless it is no longer what it was when it was read.
pub fn replace(file: &Path, old: Vec<u8>, new: Vec<u8>) -> Result<()> {
    write(&[Rewrite { path: Arc::default(), file: file.into(), old, new }])
}

/// The `.dui` files in the folders.
pub fn project(assets: &Assets) -> Vec<Arc<str>> {
    let mut all = all_files(assets);
    all.retain(|path| path.ends_with(".dui"));
    all
}

/// The paths of the files in the folders, but for those in hidden ones and in Cargo's `target`.
pub fn all_files(assets: &Assets) -> Vec<Arc<str>> {
    let in_folder = |root: &PathBuf| {
        let root = Path::new(".").join(root);
        let is_left_out = |name: &str| name.starts_with('.') || name == "target";
        let entries = walkdir::WalkDir::new(&root)
            .into_iter()
            .filter_entry(|it| it.depth() == 0 || !is_left_out(&it.file_name().to_string_lossy()));
        let files = entries.take(MOST_ENTRIES).flatten().filter(|entry| !entry.file_type().is_dir());
        let paths =
            files.filter_map(|entry| Some(normalized(entry.path().strip_prefix(&root).ok()?.to_str()?)));
        paths.map(Arc::from).collect::<Vec<_>>()
    };
    assets.folders().flat_map(in_folder).collect::<BTreeSet<_>>().into_iter().collect()
}
