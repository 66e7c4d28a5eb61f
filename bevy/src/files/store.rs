//! The bytes of the files that the UI has asked the asset server for.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::{
    asset::{
        AssetLoader, AssetPath, AssetServerMode, LoadContext,
        io::{AssetSourceId, Reader},
    },
    platform::collections::HashMap,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

/// Any file that the UI reads.
#[derive(Asset, TypePath)]
pub(super) struct UiFile(Arc<[u8]>);

#[derive(TypePath)]
pub(super) struct Loader;

impl AssetLoader for Loader {
    type Asset = UiFile;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<UiFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(UiFile(bytes.into()))
    }
}

/// Clones share their files.
#[derive(Clone)]
pub(super) struct Store {
    server: AssetServer,
    files: Arc<Mutex<HashMap<String, File>>>,
}

enum File {
    /// A library tries several paths for one name. The server would log an error for each that is not there, so a task
    /// first finds out whether this one is.
    Sought(Task<bool>),
    Loading(Handle<UiFile>),
    Loaded(Handle<UiFile>, Arc<[u8]>),
    Missing,
}

async fn exists(server: AssetServer, path: PathBuf) -> bool {
    let Ok(source) = server.get_source(AssetSourceId::Default) else { return false };
    let reader = match server.mode() {
        AssetServerMode::Unprocessed => source.reader(),
        AssetServerMode::Processed => source.processed_reader().unwrap_or(source.reader()),
    };
    reader.read(&path).await.is_ok()
}

impl Store {
    pub fn new(server: AssetServer) -> Self {
        Self { server, files: default() }
    }

    fn files(&self) -> MutexGuard<'_, HashMap<String, File>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A file's bytes if they have come. The first call asks for them.
    pub fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        let seek = || File::Sought(IoTaskPool::get().spawn(exists(self.server.clone(), path.into())));
        match self.files().entry_ref(path).or_insert_with(seek) {
            File::Loaded(_, bytes) => Some(bytes.clone()),
            File::Sought(_) | File::Loading(_) | File::Missing => None,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.files().values().any(|file| matches!(file, File::Sought(_) | File::Loading(_)))
    }

    /// Takes in the files that have come or changed, and returns their paths.
    pub fn catch_up(&self, assets: &Assets<UiFile>) -> Vec<String> {
        let (mut files, mut changed, mut was_any_saved) = (self.files(), Vec::new(), false);
        for (path, file) in files.iter_mut() {
            *file = match file {
                File::Sought(task) => match check_ready(task) {
                    Some(true) => File::Loading(self.server.load(AssetPath::from_path_buf(path.into()))),
                    Some(false) => File::Missing,
                    None => continue,
                },
                File::Loading(handle) => match assets.get(&*handle) {
                    Some(UiFile(bytes)) => File::Loaded(handle.clone(), bytes.clone()),
                    None if self.server.load_state(&*handle).is_loading() => continue,
                    None => File::Missing,
                },
                File::Loaded(handle, known) => match assets.get(&*handle) {
                    Some(UiFile(bytes)) if !Arc::ptr_eq(known, bytes) => {
                        was_any_saved = true;
                        File::Loaded(handle.clone(), bytes.clone())
                    }
                    _ => continue,
                },
                File::Missing => continue,
            };
            if matches!(file, File::Loaded(..)) {
                changed.push(path.clone());
            }
        }
        // Nothing watches a file that is not there, so it is looked for again whenever another has been saved.
        files.retain(|_, file| !(was_any_saved && matches!(file, File::Missing)));
        changed
    }
}
