//! The folder that saves and settings are kept in. In a browser it lies in the page's storage.

use std::path::PathBuf;

use proscenium::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use tempfile::TempDir;

pub struct Profile {
    folder: PathBuf,
    _temporary: Option<TempDir>,
}

impl Profile {
    pub fn open(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), _temporary: None }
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

    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<()> {
        proscenium::write_text(self.path(name), &serde_json::to_string_pretty(value).map_err(Error::other)?)
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        proscenium::remove_file(self.path(name))
    }
}
