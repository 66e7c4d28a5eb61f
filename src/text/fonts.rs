//! The fonts that one `Ui` knows.

use std::sync::Arc;

use cosmic_text::{
    FontSystem,
    fontdb::{self, Database, Source},
};

use super::{Font, TextStyle, words::Words};
use crate::error::{Error, Result};

const BUNDLED: [&[u8]; 2] = [
    include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
];

/// The bundled font and the game's own. The system's are left out, so that text is the same everywhere.
pub(crate) struct Fonts {
    pub system: FontSystem,
    /// Goes up with each new font, since any text might now be set differently.
    pub revision: u32,
    /// How many texts have been shaped or broken into lines since this was last reset.
    pub shapings: u32,
    pub(super) words: Words,
}

impl Fonts {
    pub fn new() -> Self {
        let mut database = Database::new();
        for face in BUNDLED {
            database.load_font_source(Source::Binary(Arc::new(face)));
        }
        database.set_sans_serif_family(Font::default().name());
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".into(), database),
            revision: 0,
            shapings: 0,
            words: Words::default(),
        }
    }

    /// Adds every face in a font file and returns the family of the first.
    pub fn add(&mut self, bytes: Vec<u8>) -> Result<Font> {
        let faces = self.system.db_mut().load_font_source(Source::Binary(Arc::new(bytes)));
        let mut family = None;
        for id in faces {
            match self.usable_family(id) {
                Some(usable) => family = family.or(Some(usable)),
                None => self.system.db_mut().remove_face(id),
            }
        }
        self.revision += 1;
        self.words = Words::default();
        family.ok_or(Error::Font)
    }

    /// The database only reads a face's names, so a file that is cut short gets that far.
    fn usable_family(&mut self, id: fontdb::ID) -> Option<Font> {
        let face = self.system.db().face(id)?;
        let (family, weight) = (Font::from(face.families.first()?.0.as_str()), face.weight);
        let font = self.system.get_font(id, weight)?;
        let tables =
            cosmic_text::skrifa::FontRef::from_index(font.data(), self.system.db().face(id)?.index).ok()?;
        let whole =
            tables.table_directory.table_records().iter().all(|table| {
                u64::from(table.offset()) + u64::from(table.length()) <= font.data().len() as u64
            });
        whole.then_some(family)
    }

    /// The family to ask the shaper for. Left to itself, it would take any face for an unknown name.
    pub(super) fn family<'a>(&self, style: &'a TextStyle) -> fontdb::Family<'a> {
        let name = style.font.name();
        let known = self.system.db().faces().any(|face| face.families.iter().any(|(it, _)| it == name));
        if known { fontdb::Family::Name(name) } else { fontdb::Family::SansSerif }
    }
}
