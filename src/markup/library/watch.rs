//! Hearing from the system when files are saved.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::Duration,
};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::markup::resolve::Files;
use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
};

/// Editors save in several steps, and a file is read once they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);
/// A log that is written beside the files must not hold a reload up for ever.
const MOST_STEPS: usize = 50;

/// Windows and macOS open a file by a name in any letter case, and report it by its own. Elsewhere this only costs a read.
fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// The names of the files and folders that something has happened to.
#[derive(Default)]
pub(super) struct Touched {
    names: BTreeSet<String>,
    /// The system has lost count.
    is_everything: bool,
}

impl Touched {
    pub fn includes(&self, path: &str) -> bool {
        self.is_everything || Path::new(path).iter().any(|part| self.names.contains(&folded(part)))
    }
}

pub(super) struct Watch {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    touched: Arc<Mutex<Option<Touched>>>,
}

impl Watch {
    /// Starts a thread that gathers the system's events, and calls `wake` after each burst of them.
    pub fn start(files: &Files, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let (sender, events) = mpsc::channel::<Event>();
        let hear = move |event: notify::Result<Event>| {
            // Our own reading is an event too.
            if let Ok(event) = event
                && !matches!(event.kind, EventKind::Access(_))
            {
                _ = sender.send(event);
            }
        };
        let watcher = notify::recommended_watcher(hear).map_err(|error| Error::Watch(error.to_string()))?;
        // Something may have been saved before now.
        let touched = Arc::new(Mutex::new(Some(Touched { is_everything: true, ..Touched::default() })));
        let mut watch = Watch { watcher, folders: BTreeSet::new(), touched: touched.clone() };
        let gather = move || {
            while let Ok(first) = events.recv() {
                let steps: Vec<_> = std::iter::successors(Some(first), |_| events.recv_timeout(QUIET).ok())
                    .take(MOST_STEPS)
                    .collect();
                let mut guard = touched.lock().unwrap_or_else(PoisonError::into_inner);
                let touched = guard.get_or_insert_default();
                touched.is_everything |= steps.iter().any(Event::need_rescan);
                touched.names.extend(
                    steps.iter().flat_map(|it| &it.paths).filter_map(|it| it.file_name()).map(folded),
                );
                drop(guard);
                wake();
            }
        };
        std::thread::Builder::new()
            .name("dui watcher".into())
            .spawn(gather)
            .map_err(|error| Error::Watch(error.to_string()))?;
        watch.follow(files);
        Ok(watch)
    }

    /// Watches folders and not files, since a save may put a new file in the old one's place.
    pub fn follow(&mut self, files: &Files) {
        let paths = files.assets.folders().flat_map(|root| files.paths().map(move |path| root.join(&**path)));
        let folders = paths.flat_map(|path| {
            let folder = path.ancestors().skip(1).map(|it| Path::new(".").join(it)).find(|it| it.is_dir());
            let of_link = path.is_symlink().then(|| path.canonicalize().ok()?.parent().map(Into::into));
            folder.into_iter().chain(of_link.flatten())
        });
        for folder in folders.collect::<BTreeSet<_>>() {
            if self.folders.insert(folder.clone())
                && let Err(error) = self.watcher.watch(&folder, RecursiveMode::NonRecursive)
            {
                Diagnostic::warning(Code::Platform, format!("{} is not watched: {error}", folder.display()))
                    .log();
            }
        }
    }

    pub fn touched(&mut self, files: &Files) -> Option<Touched> {
        let touched = self.touched.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        // A folder that was made again is a new one to the system.
        self.folders.retain(|it| it.file_name().is_none_or(|name| !touched.names.contains(&folded(name))));
        self.follow(files);
        Some(touched)
    }
}
