//! All that text is set with.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{
    Fonts, Shaped, TextStyle, itemize::Content, label_cache::LabelCache, shaped::Marks, shaper::Shaper,
};
use crate::{
    diagnostic::{Code, Diagnostics},
    locale::{Catalog, Lack, Language, Phrase, Syntax, Translation},
};

/// After this many nothing more is reported, as a chat could bring new ones for ever.
const MOST_REPORTS: usize = 4096;

/// Something that a text or a binding needed and the game has not supplied. Each is sent once as a
/// message, and is also among the UI's [diagnostics](crate::Ui::drain_diagnostics).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Missing {
    /// No font has this character.
    Glyph(char),
    /// This language has no message with this key.
    Message(Language, String),
    /// A text names this font, image, action, style or argument, and there is none.
    Name(String),
    /// A binding's data does not fit its property, for this reason.
    Binding(String),
}

impl std::fmt::Display for Missing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Glyph(letter) => write!(f, "no font has {letter:?} (U+{:04X})", u32::from(*letter)),
            Self::Message(language, key) => write!(f, "{language} has no message {key:?}"),
            Self::Binding(fault) => write!(f, "a value has no effect: {fault}"),
            Self::Name(name) => write!(f, "a text names what is not there: {name}"),
        }
    }
}

pub(crate) struct Typesetter {
    pub fonts: Fonts,
    pub catalog: Catalog,
    /// Goes up when fonts or messages change, since any text might now be set differently.
    pub revision: u32,
    /// How many texts have been set or broken into lines since this was last reset.
    pub shapings: u32,
    /// What the game has yet to be told.
    pub missing: Vec<Missing>,
    reported: FxHashSet<Missing>,
    pub diagnostics: Diagnostics,
    pub(super) shaper: Shaper,
    labels: LabelCache,
    /// Kept for its capacity.
    pub(super) marks: Vec<Marks>,
}

impl Typesetter {
    pub fn new(diagnostics: Diagnostics) -> Self {
        Self {
            fonts: Fonts::new(),
            catalog: Catalog::default(),
            revision: 0,
            shapings: 0,
            missing: Vec::new(),
            reported: FxHashSet::default(),
            diagnostics,
            shaper: Shaper::default(),
            labels: LabelCache::default(),
            marks: Vec::new(),
        }
    }

    pub fn translate(&mut self, phrase: &Phrase, language: Language, syntax: Syntax) -> Translation {
        let mut lacks = Vec::new();
        let translation = self.catalog.translate(phrase, language, syntax, &mut lacks);
        for lack in lacks {
            self.report(match lack {
                Lack::Message(key) => Missing::Message(language, key),
                Lack::Reference(what) => Missing::Name(what),
            });
        }
        translation
    }

    /// Lets everything be reported again.
    pub fn forget_reports(&mut self) {
        self.reported.clear();
        self.labels = LabelCache::default();
    }

    /// For when fonts or messages have changed, and any text may now be set differently.
    pub fn start_revision(&mut self) {
        self.revision += 1;
        self.labels = LabelCache::default();
    }

    /// Sets a text with no limit on its width, unless it is a label that has been set before.
    pub(super) fn set(&mut self, content: Content, style: &TextStyle) -> Arc<Shaped> {
        if !(content.spans.is_empty() && content.rooms.is_empty() && content.language.is_none()) {
            return Arc::new(self.shape(content, style));
        }
        if let Some(known) = self.labels.get(content.text, style) {
            self.shapings += 1;
            return known;
        }
        let shaped = Arc::new(self.shape(content, style));
        self.labels.insert(content.text, style, &shaped);
        shaped
    }

    pub fn report(&mut self, missing: Missing) {
        if self.reported.len() < MOST_REPORTS && self.reported.insert(missing.clone()) {
            let code = if matches!(missing, Missing::Binding(_)) { Code::WrongValue } else { Code::Missing };
            self.diagnostics.warn(code, missing.to_string());
            self.missing.push(missing);
        }
    }
}
