//! Plain text.

use glam::Vec2;

use crate::{
    style::Level,
    text::TextBlock,
    tree::{AnyProperty, Edit, Element, IntoElement, MeasureCx, Offer, PaintCx, Property, Widget},
};

/// Words in the font, size and colour that its style says or inherits. They are never read as markup.
#[derive(Debug)]
pub struct Text {
    block: TextBlock,
}

/// Some text.
///
/// ```
/// # use proscenium::prelude::*;
/// let heading = text("Paused").font_size(32.0).text_align(TextAlign::Center);
/// ```
pub fn text(text: impl Into<String>) -> Element<Text> {
    Element::new(Text { block: TextBlock::new(text) })
}

impl Text {
    /// The words.
    pub const TEXT: Property<Self, TextBlock> =
        Property::new("text", Level::Layout, |it| &it.block, |it| &mut it.block);

    /// The words.
    pub fn text(&self) -> &str {
        self.block.as_str()
    }
}

impl Edit<'_, Text> {
    /// Replaces the words.
    pub fn set_text(&mut self, text: impl AsRef<str> + Into<String>) -> &mut Self {
        // Comparing before converting spares a HUD that sets its labels each frame an allocation for each.
        if self.view().text() == text.as_ref() { self } else { self.set(Text::TEXT, text) }
    }
}

impl Widget for Text {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[&Self::TEXT]
    }

    fn label(&self) -> Option<&str> {
        Some(self.text())
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        let same = old.downcast_mut::<Self>().filter(|old| old.block == self.block);
        same.map(|old| std::mem::swap(self, old)).is_some()
    }

    fn measure(&mut self, cx: &mut MeasureCx, offer: Offer) -> Vec2 {
        cx.measure_text(&mut self.block, offer.width)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        cx.text(&mut self.block, cx.content_rect(), cx.style().color);
    }
}

impl IntoElement for &str {
    type Widget = Text;

    fn into_element(self) -> Element<Text> {
        text(self)
    }
}

impl IntoElement for String {
    type Widget = Text;

    fn into_element(self) -> Element<Text> {
        text(self)
    }
}
