//! What a widget can ask about words and their layout, outside painting.

use super::{Edit, View, WidgetType};
use crate::{
    geometry::Rect,
    locale::{Phrase, Syntax, Translation},
    paint::{ImageBrush, Shape},
    style::Theme,
    text::{Missing, TextBlock, TextLayout},
};

impl<'a, W: WidgetType + ?Sized> View<'a, W> {
    /// A phrase in its language.
    pub fn translate(&self, phrase: &Phrase) -> String {
        self.tree
            .resources
            .typesetter
            .catalog
            .translate(phrase, self.style().language, Syntax::Plain, &mut Vec::new())
            .text
    }

    /// Whether its language has a phrase's message, or is the one that the phrase is written in.
    pub fn has_translation(&self, phrase: &Phrase) -> bool {
        let mut lacks = Vec::new();
        self.tree.resources.typesetter.catalog.translate(
            phrase,
            self.style().language,
            Syntax::Plain,
            &mut lacks,
        );
        lacks.is_empty()
    }

    /// The texts that it last drew, from its own top left corner.
    pub fn texts(&self) -> impl Iterator<Item = TextLayout> + use<'a, W> {
        self.node.under.shapes().iter().chain(self.node.over.shapes()).filter_map(|shape| match shape {
            Shape::Text(it) => {
                Some(TextLayout { shaped: it.shaped.clone(), offset: it.origin, shown: it.shown })
            }
            _ => None,
        })
    }

    /// The family that its first text has at this byte, which may be a fallback.
    pub fn font_at(&self, place: usize) -> Option<&'a str> {
        let face = self.texts().next()?.glyph_at(place)?.1.face;
        Some(&self.tree.resources.typesetter.fonts.face(face).family)
    }

    /// The theme that it wears.
    pub fn theme(&self) -> &'a Theme {
        self.tree.resources.theme.unless_replaced(self.style())
    }

    /// The image that [`Ui::add_image`](crate::Ui::add_image) gave this name.
    pub fn named_image(&self, name: &str) -> Option<&'a ImageBrush> {
        self.tree.resources.images.get(name)
    }
}

impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// A phrase in its language.
    pub fn translate(&mut self, phrase: &Phrase) -> Translation {
        self.tree.resources.typesetter.translate(
            phrase,
            self.tree.nodes[self.id].style.language,
            Syntax::Plain,
        )
    }

    /// Translates a phrase for rich text. Its arguments are escaped, so that only the translator's tags count.
    pub fn translate_markup(&mut self, phrase: &Phrase) -> Translation {
        self.tree.resources.typesetter.translate(
            phrase,
            self.tree.nodes[self.id].style.language,
            Syntax::Markup,
        )
    }

    /// Tells the game of something that it has not supplied, unless it has been told.
    pub fn report(&mut self, missing: Missing) {
        self.tree.resources.typesetter.report(missing);
    }

    /// Sets text in its style in a box, to learn where the letters are.
    pub fn lay_out_text(&mut self, text: &mut TextBlock, rect: Rect) -> TextLayout {
        text.place(
            &mut self.tree.resources.typesetter,
            &self.tree.nodes[self.id].style.text_style(),
            rect.size(),
        )
    }
}
