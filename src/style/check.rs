//! What an audit looks for.

/// One kind of finding of an [`Audit`](crate::testing::Audit). The style's `waive` takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Check {
    /// Directions do not lead to a control.
    Unreachable = 8001,
    /// They lead to it, and from there never back.
    FocusTrap,
    /// Neither Cancel nor any control or binding of a screen does anything.
    NoWayOut,
    /// Text ends in an ellipsis, or a word is broken in two.
    TextCut,
    /// Text reaches past a box around it.
    TextOverflow,
    /// No font has a character.
    MissingGlyph,
    /// The language lacks a message.
    MissingTranslation,
    /// A control is not wholly in view, and cannot be scrolled there.
    OutsideViewport,
    /// A control reaches past the safe area.
    OutsideSafeArea,
    /// A screen reader has no name for a control.
    Unnamed,
    /// Text is smaller than a profile allows.
    TextTooSmall,
    /// Text does not stand out enough from what is drawn behind it.
    LowContrast,
    /// A pad cannot do or read something that a pointer can.
    NeedsPointer,
    /// Stands for every check, so that they can all be waived at once.
    All,
}

impl Check {
    /// The check's code, such as `DUI8001`.
    pub fn code(self) -> String {
        format!("DUI{}", self as u16)
    }
}

crate::word_values! {
    Check: Unreachable FocusTrap NoWayOut TextCut TextOverflow MissingGlyph MissingTranslation OutsideViewport OutsideSafeArea Unnamed TextTooSmall LowContrast NeedsPointer All;
}
