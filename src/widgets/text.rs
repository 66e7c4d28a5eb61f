//! Plain text.

use glam::Vec2;

use super::properties::documented;
use crate::properties;
use crate::{
    description::{Description, Role},
    locale::{Phrase, Words},
    style::{Align, Level, Look},
    text::TextBlock,
    tree::{AnyProperty, Edit, Element, IntoElement, MeasureCx, Offer, PaintCx, Property, View, Widget},
};

/// Words in the font, size and colour that its style says or inherits. They are never read as markup.
#[derive(Debug)]
pub struct Text {
    block: TextBlock,
    vertical_align: Align,
}

/// A widget that shows some text.
///
/// ```
/// # use proscenium::prelude::*;
/// let heading = text("Paused").font_size(32.0).text_align(TextAlign::Center);
/// ```
pub fn text(text: impl Into<Phrase>) -> Element<Text> {
    Element::new(Text { block: TextBlock::new(text), vertical_align: Align::Center })
}

impl Text {
    documented! {
        /// The words that it shows.
        pub const TEXT: Property<Self, TextBlock> =
            Property::new("text", Level::Layout, |it| &it.block, |it| &mut it.block);
    }

    /// The words. Those of a message are in the language of the last update.
    pub fn text(&self) -> &str {
        self.block.as_str()
    }

    /// What it was given.
    pub fn phrase(&self) -> Phrase {
        self.block.phrase()
    }
}

properties!(Text, also TEXT {
    /// Where its lines lie in a box that is higher than they are.
    VERTICAL_ALIGN, vertical_align(Align), set_vertical_align: Align = vertical_align, Paint;
});

impl Edit<'_, Text> {
    /// Replaces the words.
    pub fn set_text(&mut self, text: impl Words) -> &mut Self {
        // Comparing before converting spares a HUD that sets its labels each frame an allocation for each.
        if self.view().block.says(&text) { self } else { self.set(Text::TEXT, text) }
    }
}

impl Widget for Text {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn label(&self) -> Option<&str> {
        Some(self.text())
    }

    fn describe(&self, this: View, description: &mut Description) {
        let is_heading = matches!(this.look(), Some(Look::TITLE | Look::HEADING));
        description.role =
            (!self.text().trim().is_empty()).then_some(if is_heading { Role::Heading } else { Role::Text });
        description.name = self.text().trim().to_owned();
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        let same = old
            .downcast_mut::<Self>()
            .filter(|old| old.block == self.block && old.vertical_align == self.vertical_align);
        same.map(|old| std::mem::swap(self, old)).is_some()
    }

    fn measure(&mut self, cx: &mut MeasureCx, offer: Offer) -> Vec2 {
        cx.measure_text(&mut self.block, offer.width)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let mut rect = cx.content_rect();
        if let Some(end) = [Align::Start, Align::End].iter().position(|it| *it == self.vertical_align) {
            let lines = cx.lay_out_text(&cx.style().text_style(), &mut self.block, rect.size()).bounds();
            rect = rect.translate(Vec2::Y * (rect.height() - lines.height()).max(0.0) * (end as f32 - 0.5));
        }
        cx.text(&mut self.block, rect, cx.style().color);
    }
}

macro_rules! words_as_elements {
    ($($words:ty),*) => {$(
        impl IntoElement for $words {
            type Widget = Text;

            fn into_element(self) -> Element<Text> {
                text(self)
            }
        }
    )*};
}

words_as_elements!(&str, String, Phrase);
