//! Helpers for the properties that `properties!` cannot declare, since they have no builder.

use crate::locale::Phrase;

/// Gives a property that is declared by hand its own doc comment.
macro_rules! documented {
    ($($(#[doc = $doc:literal])* $visibility:vis const $constant:ident: $type:ty = $property:expr;)*) => {$(
        $(#[doc = $doc])*
        $visibility const $constant: $type = <$type>::doc($property, concat!($($doc),*));
    )*};
}

pub(super) use documented;

pub(super) fn phrases(all: impl IntoIterator<Item = impl Into<Phrase>>) -> Vec<Phrase> {
    all.into_iter().map(Into::into).collect()
}
