//! Font files: checking them, and what choosing among their faces needs to know.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::RangeInclusive,
    sync::Arc,
};

use cosmic_text::{
    fontdb::{self, Database, Source},
    skrifa::{FontRef, MetadataProvider, Tag},
};

use super::Font;
use crate::error::{Error, Result};

/// A font file that a `.dui` file names by its path.
#[derive(Clone)]
pub(crate) struct FontFile {
    /// What picks its first face, whatever other faces and fonts have its family's name.
    pub font: Font,
    pub bytes: Arc<[u8]>,
}

impl FontFile {
    /// An error if the bytes are no whole font.
    pub fn new(path: &str, bytes: Vec<u8>) -> Result<Self> {
        let bytes: Arc<[u8]> = unpacked(bytes)?.into();
        load(&mut Database::new(), Arc::new(bytes.clone()))?;
        // Two libraries may each have a file at one path, and a file may be replaced while the game runs.
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Ok(Self { font: format!("{path}#{:08x}", hasher.finish() as u32).as_str().into(), bytes })
    }
}

/// The font inside a WOFF or WOFF2 file. Other bytes stay as they are.
pub(super) fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>> {
    match bytes.first_chunk() {
        #[cfg(feature = "woff")]
        Some(b"wOFF") => {
            wuff::decompress_woff1(&bytes).map_err(|_| Error::PackedFont("the WOFF file is damaged"))
        }
        #[cfg(feature = "woff")]
        Some(b"wOF2") => {
            wuff::decompress_woff2(&bytes).map_err(|_| Error::PackedFont("the WOFF2 file is damaged"))
        }
        #[cfg(not(feature = "woff"))]
        Some(b"wOFF" | b"wOF2") => {
            Err(Error::PackedFont("it is a WOFF or WOFF2 file, which needs the feature `woff`"))
        }
        _ => Ok(bytes),
    }
}

/// One face in the database, before a weight has been chosen for it.
#[derive(Clone)]
pub(super) struct FaceInfo {
    pub id: fontdb::ID,
    /// Its place in a collection file.
    pub index: u32,
    pub family: Font,
    /// The weight that it has when no other is asked for.
    pub weight: u16,
    /// The weights that it can take, which are several only for a variable font.
    pub weights: RangeInclusive<u16>,
    pub is_italic: bool,
    /// How many steps it is narrower or wider than normal.
    pub width_distance: u16,
}

impl FaceInfo {
    /// Describes a face, or returns `None` if it cannot be used. The database reads only a face's names, so a file that is
    /// cut short gets that far.
    pub fn read(database: &Database, id: fontdb::ID) -> Option<Self> {
        let face = database.face(id)?;
        let weights = database.with_face_data(id, |data, index| {
            let font = FontRef::from_index(data, index).ok()?;
            let mut tables = font.table_directory.table_records().iter();
            let is_whole = tables
                .all(|table| u64::from(table.offset()) + u64::from(table.length()) <= data.len() as u64);
            let axis = font.axes().get_by_tag(Tag::new(b"wght"));
            let weights =
                axis.map(|axis| axis.min_value() as u16..=axis.max_value().max(axis.min_value()) as u16);
            is_whole.then(|| weights.unwrap_or(face.weight.0..=face.weight.0))
        })??;
        Some(Self {
            id,
            index: face.index,
            family: face.families.first()?.0.as_str().into(),
            weight: face.weight.0,
            weights,
            is_italic: face.style != fontdb::Style::Normal,
            width_distance: face.stretch.to_number().abs_diff(fontdb::Stretch::Normal.to_number()),
        })
    }

    /// The weight nearest to this one that it can take.
    pub fn nearest_weight(&self, wanted: u16) -> u16 {
        wanted.clamp(*self.weights.start(), *self.weights.end())
    }

    /// How badly it fits a request, by CSS's order: width, then style, then weight. Less is better.
    pub fn mismatch(&self, wanted: u16, is_italic: bool) -> impl Ord + use<> {
        let weight = self.nearest_weight(wanted);
        // Bold text looks for a heavier face first and light text for a lighter one. Regular text tries up to 500 first.
        let side = match wanted {
            400..=500 if (wanted..=500).contains(&weight) => 0,
            ..=500 => 1 + u8::from(weight > wanted),
            _ => u8::from(weight < wanted),
        };
        (self.width_distance, self.is_italic != is_italic, side, weight.abs_diff(wanted))
    }
}

/// Adds a file's usable faces to the database. An error if it has none.
pub(super) fn load(
    database: &mut Database,
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
) -> Result<Vec<FaceInfo>> {
    let mut faces = Vec::new();
    for id in database.load_font_source(Source::Binary(bytes)) {
        match FaceInfo::read(database, id) {
            Some(face) => faces.push(face),
            None => database.remove_face(id),
        }
    }
    if faces.is_empty() { Err(Error::Font) } else { Ok(faces) }
}
