//! Comparing a picture with the one that was accepted.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use glam::UVec2;

use crate::{error::Error, image::Image};

/// Set this environment variable to `1` to accept the pictures that tests draw.
pub const UPDATE_VARIABLE: &str = "PROSCENIUM_UPDATE_SNAPSHOTS";

/// Compares a picture with `tests/snapshots/NAME.png` in the package under test, with the defaults of [`Snapshots`].
///
/// Panics if they differ or there is no such file.
#[track_caller]
pub fn assert_snapshot(name: &str, picture: &Image) {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    Snapshots::new(package.join("tests").join("snapshots")).assert(name, picture);
}

/// Why a picture was not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// There is nothing to compare it with.
    #[error("there is no snapshot yet; look at {}, and set {UPDATE_VARIABLE}=1 to accept it", new.display())]
    Missing {
        /// Where the picture was written.
        new: PathBuf,
    },
    /// It has another size.
    #[error("the picture is {found} pixels, not {expected}; look at {}, and set {UPDATE_VARIABLE}=1 to accept it", new.display())]
    Resized {
        /// The snapshot's size.
        expected: UVec2,
        /// The picture's.
        found: UVec2,
        /// Where the picture was written.
        new: PathBuf,
    },
    /// Too many pixels differ.
    #[error("{pixels} pixels differ, by up to {worst}; look at {} and {}, and set {UPDATE_VARIABLE}=1 to accept it", new.display(), diff.display())]
    Different {
        /// How many are off by more than the tolerance.
        pixels: usize,
        /// The largest difference in any channel.
        worst: u8,
        /// Where the picture was written.
        new: PathBuf,
        /// Where a picture with those pixels in magenta was written.
        diff: PathBuf,
    },
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] Error),
}

/// A folder of accepted pictures, and how closely a new one must match.
#[derive(Clone, Debug)]
#[must_use]
pub struct Snapshots {
    folder: PathBuf,
    tolerance: u8,
    allowed_pixels: usize,
    update: bool,
}

impl Snapshots {
    /// The snapshots in a folder. Each channel may be off by 2, which covers the difference between backends.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let update = env::var_os(UPDATE_VARIABLE).is_some_and(|value| value == "1");
        Self { folder: folder.into(), tolerance: 2, allowed_pixels: 0, update }
    }

    /// How far each channel may be off, out of 255.
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
    }

    /// How many pixels may be off by more than the tolerance. The default is none.
    pub fn allowed_pixels(self, allowed_pixels: usize) -> Self {
        Self { allowed_pixels, ..self }
    }

    /// Whether a picture that does not match replaces its snapshot, whatever [`UPDATE_VARIABLE`] says.
    pub fn update(self, update: bool) -> Self {
        Self { update, ..self }
    }

    /// Compares a picture with its snapshot as [`check`](Self::check) does, and panics if they differ.
    #[track_caller]
    pub fn assert(&self, name: &str, picture: &Image) {
        if let Err(error) = self.check(name, picture) {
            panic!("snapshot {name:?}: {error}");
        }
    }

    /// Compares a picture with `NAME.png`. If it fails, `NAME.new.png` and `NAME.diff.png` are left beside that.
    pub fn check(&self, name: &str, picture: &Image) -> Result<(), SnapshotError> {
        let [accepted, new, diff] =
            ["png", "new.png", "diff.png"].map(|ending| self.folder.join(format!("{name}.{ending}")));
        // They are from an earlier failure, if they are there at all.
        for stale in [&new, &diff] {
            _ = fs::remove_file(stale);
        }
        match self.compare(&accepted, picture, &new, &diff) {
            Ok(()) => Ok(()),
            Err(_) if self.update => Ok(save(picture, &accepted)?),
            Err(error) => {
                save(picture, &new)?;
                Err(error)
            }
        }
    }

    fn compare(
        &self,
        accepted: &Path,
        picture: &Image,
        new: &Path,
        diff: &Path,
    ) -> Result<(), SnapshotError> {
        if !accepted.exists() {
            return Err(SnapshotError::Missing { new: new.into() });
        }
        let expected = Image::open(accepted)?;
        if expected.size() != picture.size() {
            return Err(SnapshotError::Resized {
                expected: expected.size(),
                found: picture.size(),
                new: new.into(),
            });
        }
        let pairs = || expected.as_bytes().chunks_exact(4).zip(picture.as_bytes().chunks_exact(4));
        let distance = |(a, b): (&[u8], &[u8])| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).fold(0, u8::max);
        let pixels = pairs().filter(|&pair| distance(pair) > self.tolerance).count();
        if pixels <= self.allowed_pixels {
            return Ok(());
        }
        if !self.update {
            let marked = pairs().flat_map(|pair @ (old, _)| {
                let grey = old[1] / 3;
                if distance(pair) > self.tolerance { [255, 0, 255, 255] } else { [grey, grey, grey, 255] }
            });
            save(&Image::from_rgba(picture.size().x, picture.size().y, marked.collect())?, diff)?;
        }
        let worst = pairs().map(distance).fold(0, u8::max);
        Err(SnapshotError::Different { pixels, worst, new: new.into(), diff: diff.into() })
    }
}

fn save(picture: &Image, path: &Path) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
    }
    picture.save(path)
}
