//! Undo and redo, as the bytes that each edit has changed.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ops::Range,
    path::PathBuf,
    sync::Arc,
};

use super::disk::{self, Rewrite};
use crate::error::{Error, Result};

/// Beyond this the oldest steps are forgotten.
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct History {
    pub done: VecDeque<Step>,
    pub undone: Vec<Step>,
}

/// A rename may reach several files.
type Step = Vec<WayBack>;

pub struct WayBack {
    path: Arc<str>,
    file: PathBuf,
    /// A hash of what the file must hold.
    hash: u64,
    bytes: Range<usize>,
    before: Vec<u8>,
}

fn hash(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes)
}

impl WayBack {
    fn from(Rewrite { path, file, old, new }: &Rewrite) -> Self {
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let kept =
            old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        let (bytes, before) = (start..new.len() - kept, old[start..old.len() - kept].into());
        Self { path: path.clone(), file: file.clone(), hash: hash(new), bytes, before }
    }

    fn rewrite(&self) -> Result<Rewrite> {
        let old = disk::read(&self.file)?;
        if hash(&old) != self.hash {
            return Err(Error::ChangedOnDisk(self.file.clone()));
        }
        let new = [&old[..self.bytes.start], &self.before, &old[self.bytes.end..]].concat();
        Ok(Rewrite { path: self.path.clone(), file: self.file.clone(), old, new })
    }
}

/// Returns the step that leads back again.
fn take(step: &Step) -> Result<Step> {
    let rewrites = step.iter().map(WayBack::rewrite).collect::<Result<Vec<_>>>()?;
    disk::write(&rewrites).map(|()| rewrites.iter().map(WayBack::from).collect())
}

fn paths(step: &Step) -> Vec<Arc<str>> {
    step.iter().map(|it| it.path.clone()).collect()
}

impl History {
    pub fn record(&mut self, rewrites: &[Rewrite]) {
        self.undone.clear();
        self.done.push_back(rewrites.iter().map(WayBack::from).collect());
        let size = |step: &Step| {
            step.iter().map(|it| size_of::<WayBack>() + it.before.len().max(it.bytes.len())).sum::<usize>()
        };
        let mut total: usize = self.done.iter().map(size).sum();
        while let Some(oldest) = self.done.pop_front_if(|_| total > MOST_BYTES) {
            total -= size(&oldest);
        }
    }

    /// Returns the files that it has written, as `redo` does.
    pub fn undo(&mut self) -> Result<Vec<Arc<str>>> {
        let Some(step) = self.done.back() else { return Ok(Vec::new()) };
        self.undone.push(take(step)?);
        Ok(self.done.pop_back().iter().flat_map(paths).collect())
    }

    pub fn redo(&mut self) -> Result<Vec<Arc<str>>> {
        let Some(step) = self.undone.last() else { return Ok(Vec::new()) };
        self.done.push_back(take(step)?);
        Ok(self.undone.pop().iter().flat_map(paths).collect())
    }
}
