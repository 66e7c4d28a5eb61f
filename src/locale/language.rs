//! The names of languages.

use std::{fmt, str::FromStr};

use icu_locale::{LanguageIdentifier, LocaleCanonicalizer, LocaleDirectionality, subtags::language};

use crate::error::Error;

/// The way that lines and layouts run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ReadingDirection {
    /// Text and layout run from left to right, as in English.
    #[default]
    LeftToRight,
    /// Text and layout run from right to left, as in Arabic and Hebrew.
    RightToLeft,
}

/// A language, perhaps with its script and region, as a BCP 47 tag names it.
///
/// ```
/// # use proscenium::{Language, ReadingDirection};
/// let arabic: Language = "ar_EG.UTF-8".parse()?;
/// assert_eq!((arabic.as_str(), arabic.direction()), ("ar-EG", ReadingDirection::RightToLeft));
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language {
    tag: [u8; 12],
    len: u8,
    direction: ReadingDirection,
}

impl Language {
    /// `en`, which a UI starts in.
    pub const ENGLISH: Self = Self::new("en", ReadingDirection::LeftToRight);
    /// `en-XA`. It shows each message accented, longer and in brackets, to expose tight layouts and untranslated text.
    pub const PSEUDO: Self = Self::new("en-XA", ReadingDirection::LeftToRight);
    /// `en-XB`: the pseudo-language of [`PSEUDO`](Self::PSEUDO), with the layout mirrored.
    pub const PSEUDO_MIRRORED: Self = Self::new("en-XB", ReadingDirection::RightToLeft);

    const fn new(text: &str, direction: ReadingDirection) -> Self {
        let mut tag = [0; 12];
        tag.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self { tag, len: text.len() as u8, direction }
    }

    /// The language's tag, such as `pt-BR`.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.tag[..self.len.into()]).unwrap_or_default()
    }

    /// The way that it is read.
    pub fn direction(self) -> ReadingDirection {
        self.direction
    }

    pub(crate) fn is_pseudo(self) -> bool {
        self == Self::PSEUDO || self == Self::PSEUDO_MIRRORED
    }

    /// Its language, script and region. Chinese always has a script, which its region implies.
    pub(crate) fn parts(&self) -> (&str, Option<&str>, Option<&str>) {
        let mut parts = self.as_str().split('-').peekable();
        let (language, script) = (parts.next().unwrap_or_default(), parts.next_if(|it| it.len() == 4));
        let implied = match (language, parts.peek()) {
            ("zh", Some(&("TW" | "HK" | "MO"))) => Some("Hant"),
            ("zh", _) => Some("Hans"),
            _ => None,
        };
        (language, script.or(implied), parts.next())
    }

    /// Of some things that each have a language, those that serve a reader of this language, the nearest first.
    pub(crate) fn served_by<'a, T>(self, all: impl Iterator<Item = &'a (Self, T)>) -> Vec<&'a (Self, T)> {
        let (language, script, region) = self.parts();
        let serves = |(other, _): &&(Self, T)| {
            let (its_language, its_script, _) = other.parts();
            its_language == language && script.zip(its_script).is_none_or(|(ours, its)| ours == its)
        };
        let mut serving: Vec<_> = all.filter(serves).collect();
        serving.sort_by_key(|(other, _)| {
            (other.parts().1 != script, other.parts().2 != region, other.parts().2.is_some())
        });
        serving
    }

    pub(super) fn identifier(self) -> LanguageIdentifier {
        with_current_codes(self.as_str().parse().unwrap_or(LanguageIdentifier::UNKNOWN))
    }
}

/// CLDR files a language under one code, such as `fil` for `tl` and `fa-AF` for `prs`.
fn with_current_codes(identifier: LanguageIdentifier) -> LanguageIdentifier {
    let mut locale = identifier.into();
    LocaleCanonicalizer::new_common().canonicalize(&mut locale);
    locale.id
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl FromStr for Language {
    type Err = Error;

    /// Reads a tag in any letter case, or a POSIX locale. Variants are left out.
    fn from_str(text: &str) -> Result<Self, Error> {
        let tag = text.trim().split(['.', '@']).next().unwrap_or_default();
        let mut identifier: LanguageIdentifier =
            tag.replace('_', "-").parse().map_err(|_| Error::Language(text.to_owned()))?;
        identifier.variants.clear();
        // Android still gives Hebrew's old code.
        if identifier.language == language!("iw") {
            identifier.language = language!("he");
        }
        let tag = identifier.to_string();
        let is_mirrored = LocaleDirectionality::new_extended()
            .is_right_to_left(&with_current_codes(identifier))
            || tag == Self::PSEUDO_MIRRORED.as_str();
        Ok(Self::new(
            &tag,
            if is_mirrored { ReadingDirection::RightToLeft } else { ReadingDirection::LeftToRight },
        ))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
