//! The folder that saves and settings are kept in.

use std::{fs, io::Write, path::PathBuf};

use proscenium::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use tempfile::{NamedTempFile, TempDir};

pub struct Profile {
    folder: PathBuf,
    _temporary: Option<TempDir>,
}

impl Profile {
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self> {
        let folder = folder.into();
        fs::create_dir_all(&folder).map_err(|source| Error::Io { path: folder.clone(), source })?;
        Ok(Self { folder, _temporary: None })
    }

    /// An empty one, which is removed when it is dropped.
    pub fn guest() -> Result<Self> {
        let temporary = TempDir::new().map_err(Error::other)?;
        Ok(Self { folder: temporary.path().into(), _temporary: Some(temporary) })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// `None` if there is no such file yet.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.path(name);
        match proscenium::read_text(&path) {
            Err(error) if error.is_missing_file() => Ok(None),
            text => {
                serde_json::from_str(&text?).map(Some).map_err(|it| Error::Io { path, source: it.into() })
            }
        }
    }

    /// The old file stays until the new one is whole.
    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let write = || -> std::io::Result<()> {
            let mut file = NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec_pretty(value)?)?;
            file.persist(self.path(name))?;
            Ok(())
        };
        write().map_err(|source| Error::Io { path: self.path(name), source })
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        fs::remove_file(self.path(name)).map_err(|source| Error::Io { path: self.path(name), source })
    }
}
