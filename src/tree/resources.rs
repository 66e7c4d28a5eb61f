//! What all widgets are styled, worded and drawn with.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::{
    diagnostic::Diagnostics, geometry::Rect, locale::Language, paint::ImageBrush, style::Theme,
    text::Typesetter,
};

/// What a widget inherits from the UI as a whole. The tree holds it, since a `View` or an `Edit` can ask for any of it.
pub(crate) struct Resources {
    pub theme: Theme,
    pub language: Language,
    pub typesetter: Typesetter,
    /// The images that rich text and classes can name.
    pub images: BTreeMap<String, ImageBrush>,
    /// The part of the window that no notch or overscan hides, in device pixels.
    pub safe_area: Rect,
    /// Whether no text is drawn, so that an audit can see what lies behind it.
    pub hides_text: bool,
}

impl Resources {
    pub fn new(diagnostics: Diagnostics) -> Self {
        Self {
            theme: Theme::default(),
            language: Language::ENGLISH,
            typesetter: Typesetter::new(diagnostics),
            images: BTreeMap::new(),
            hides_text: false,
            safe_area: Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY },
        }
    }
}
