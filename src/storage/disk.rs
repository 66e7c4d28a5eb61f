//! Files on the disk. Each is written so that neither a crash nor another writer can leave half of it.

use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::NamedTempFile;

/// How many symbolic links are followed. Linux has the same limit.
const MOST_LINKS: usize = 40;
/// The wait between two tries at a file that another program is using.
const PAUSE: Duration = Duration::from_millis(5);
/// A writer waits for another writer for ten seconds, and on Windows for a reader for one.
const LOCK_TRIES: u32 = 2000;
const RENAME_TRIES: u32 = 200;

/// The start of a file, up to this many bytes.
pub(crate) fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes).map(|_| bytes)
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether it is an ordinary file that may be written.
pub(crate) fn is_replaceable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && !file.permissions().readonly())
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Puts a new file in the old one's place in one step, with its permissions. Links to it stay links, and a read-only file
/// is left alone.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must not be replaced by a file, and a folder gives the system's own error.
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = follow_links(path)?;
    let mut draft = tempfile::Builder::new().make_in(make_folder(&path)?, |draft| File::create_new(draft))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    if let Some(old) = old {
        // Renaming asks only the folder's permission, so this asks the file's.
        let mut file = File::options().write(true).open(&path)?;
        if has_other_names(&old) {
            // A rename would part it from its hard links. The draft has shown that the disk has room.
            drop(draft);
            file.write_all(bytes)?;
            file.set_len(bytes.len() as u64)?;
            return file.sync_all();
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    put_in_place(draft, &path)
}

/// Windows refuses to replace a file while any program has it open, as a hot reload or a virus scanner does for a moment.
fn put_in_place(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    for _ in 0..RENAME_TRIES {
        match draft.persist(path) {
            Ok(_) => return Ok(()),
            Err(refusal) if cfg!(windows) && refusal.error.kind() == ErrorKind::PermissionDenied => {
                draft = refusal.file;
                std::thread::sleep(PAUSE);
            }
            Err(refusal) => return Err(refusal.error),
        }
    }
    Err(io::Error::new(
        ErrorKind::PermissionDenied,
        "another program keeps it open, or it may not be replaced",
    ))
}

/// Copies a file to a new one beside it, and returns that.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut original = File::open(path)?;
    for copy in super::names_for_broken(path) {
        match File::create_new(&copy) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => {
                let mut file = created?;
                io::copy(&mut original, &mut file)?;
                return file.sync_all().map(|()| copy);
            }
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// While it lives, other writers that take this lock wait, in any process. Hold it from reading a file to replacing it.
pub(crate) struct WriteLock {
    _files: Vec<File>,
}

impl WriteLock {
    /// Waits for up to ten seconds.
    pub fn acquire<'a>(paths: impl IntoIterator<Item = &'a Path>) -> io::Result<Self> {
        // In one order, so that two writers of the same files cannot each wait for the other.
        let places: BTreeSet<_> = paths.into_iter().map(lock_place).collect::<io::Result<_>>()?;
        Ok(Self { _files: places.iter().map(|place| lock(place)).collect::<io::Result<_>>()? })
    }
}

/// What is locked for a file. That cannot be the file itself, which each save replaces.
fn lock_place(path: &Path) -> io::Result<PathBuf> {
    if cfg!(unix) {
        return fs::canonicalize(make_folder(&follow_links(path)?)?);
    }
    // Windows cannot lock a folder. Its temporary folder is the user's own.
    let place = std::env::temp_dir().join("proscenium-save.lock");
    File::options().create(true).append(true).open(&place).map(|_| place)
}

fn lock(place: &Path) -> io::Result<File> {
    let file = File::open(place)?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            // Some network file systems have no locks, and saving must still work there.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::new(ErrorKind::TimedOut, "another program is saving there, and has not finished"))
}

/// Where a path leads, even if the last link names a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn make_folder(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder).map(|()| folder)
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}
