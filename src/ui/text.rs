//! The `Ui`'s fonts and languages.

use std::{path::Path, sync::Arc};

use super::Ui;
use crate::{
    error::{Error, Result},
    locale::{Argument, FunctionCall, Language, Phrase, Syntax},
    paint::ImageBrush,
    style::Changes,
    text::Font,
    text_file,
};

const LARGEST_FONT_FILE_IN_MIB: u64 = 256;
const LARGEST_FLUENT_FILE_IN_MIB: u64 = 64;

/// Fonts and languages.
impl Ui {
    /// Adds the faces of a TrueType or OpenType font, and returns its family for `.font(..)`. They also stand in for
    /// letters that other fonts lack.
    pub fn add_font(&mut self, bytes: impl Into<Vec<u8>>) -> Result<Font> {
        self.coordinator.tree.reset_text(|it| it.fonts.add(bytes.into()))
    }

    /// Adds the fonts in a file of up to 256 MiB, as [`add_font`](Self::add_font) does with bytes.
    pub fn load_font(&mut self, path: impl AsRef<Path>) -> Result<Font> {
        let path = path.as_ref();
        let bytes = text_file::read_bytes(path, LARGEST_FONT_FILE_IN_MIB).map_err(Error::io(path))?;
        self.add_font(bytes).map_err(|error| error.in_file(path))
    }

    /// The families that are tried first, in a language, for what a text's own font lacks.
    pub fn set_fallback_fonts(
        &mut self,
        language: Language,
        fonts: impl IntoIterator<Item = impl Into<Font>>,
    ) {
        self.coordinator
            .tree
            .reset_text(|it| it.fonts.set_fallbacks(language, fonts.into_iter().map(Into::into).collect()));
    }

    /// Puts another family in front of one in a language, as for a title font that has no Cyrillic.
    pub fn substitute_font(&mut self, language: Language, font: impl Into<Font>, with: impl Into<Font>) {
        self.coordinator.tree.reset_text(|it| it.fonts.substitute(language, font.into(), with.into()));
    }

    /// Lets the system's fonts be named, and stand in for what the game's all lack, as in players' names. It can take a
    /// second, and such text then differs between machines.
    pub fn use_system_fonts(&mut self) {
        self.coordinator.tree.reset_text(|it| it.fonts.add_installed());
    }

    /// The language of every screen.
    pub fn language(&self) -> Language {
        self.coordinator.tree.resources.language
    }

    /// Changes the UI's language. Every message is translated again and layouts are mirrored as it needs, with focus and
    /// state kept.
    pub fn set_language(&mut self, language: Language) {
        if std::mem::replace(&mut self.coordinator.tree.resources.language, language) != language {
            self.coordinator.tree.reset_text(|_| {});
        }
    }

    /// The languages that have messages, in the order in which they came.
    pub fn languages(&self) -> impl Iterator<Item = Language> {
        self.coordinator.tree.resources.typesetter.catalog.languages()
    }

    /// Where messages come from that a language lacks. Source texts count as in the last. The default is English.
    pub fn set_fallback_languages(&mut self, languages: impl IntoIterator<Item = Language>) {
        self.coordinator.tree.reset_text(|it| it.catalog.fallbacks = languages.into_iter().collect());
    }

    /// Adds the messages of a Fluent file, in place of any with the same keys. An error lists the lines that are broken,
    /// and the other messages are added all the same.
    pub fn add_translations(&mut self, language: Language, fluent: &str) -> Result<()> {
        self.coordinator.tree.reset_text(|it| it.catalog.add(language, fluent))
    }

    /// Adds the messages in a Fluent file of up to 64 MiB, as [`add_translations`](Self::add_translations) does with text.
    pub fn load_translations(&mut self, language: Language, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let fluent = text_file::read(path, LARGEST_FLUENT_FILE_IN_MIB)?;
        self.add_translations(language, &fluent).map_err(|error| error.in_file(path))
    }

    /// Lets messages call a function, whose name is in capitals as Fluent requires. What it returns can be shown or
    /// choose a variant, and is never read as markup. With `None` the call shows by name, and is reported.
    ///
    /// ```
    /// # use proscenium::{Language, prelude::*};
    /// let mut ui = Ui::new();
    /// ui.add_message_function("SHOUT", |call| Some(call.text(0)?.to_uppercase().into()));
    /// ui.add_translations(Language::ENGLISH, "cry = { SHOUT($who) }!")?;
    /// assert_eq!(ui.translate(&tr("cry").arg("who", "Wren")), "WREN!");
    /// # Ok::<(), proscenium::Error>(())
    /// ```
    pub fn add_message_function(
        &mut self,
        name: impl Into<String>,
        function: impl Fn(&FunctionCall) -> Option<Argument> + Send + Sync + 'static,
    ) {
        self.coordinator.tree.reset_text(|it| it.catalog.functions.insert(name.into(), Arc::new(function)));
    }

    /// A phrase in the UI's language, as for the window's title.
    pub fn translate(&mut self, phrase: &Phrase) -> String {
        let tree = &mut self.coordinator.tree;
        tree.resources.typesetter.translate(phrase, tree.resources.language, Syntax::Plain).text
    }

    /// Names an image for `<img=name/>` in rich text, and for `.dui` files.
    pub fn add_image(&mut self, name: impl Into<String>, image: impl Into<ImageBrush>) {
        self.coordinator.tree.resources.images.insert(name.into(), image.into());
        self.coordinator.tree.invalidate_all(Changes::PAINT);
    }
}
