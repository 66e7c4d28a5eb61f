//! The columns and rows of a grid.

use std::{fmt, str::FromStr, sync::Arc};

use crate::{error::Error, geometry::sanitize, gradient::split_css};

/// A track that repeats is at least this long, which bounds how many there are.
const SHORTEST_REPEATED: f32 = 1.0;

/// The size of one column or row of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Track {
    /// As large as its content.
    Auto,
    /// A track of a fixed length in UI units.
    Units(f32),
    /// This share of the room that the other tracks leave. Unlike CSS's `1fr`, it may be smaller than its content.
    Share(f32),
    /// A track of so many hundredths of the grid.
    Percent(f32),
    /// A track with a least and a greatest size, as CSS's `minmax()`.
    MinMax(TrackLimit, TrackLimit),
    /// As many such tracks as fit, as CSS's `repeat(auto-fill, minmax())`. A grid takes one of these, and then no `Auto` track.
    AutoFill(TrackLimit, TrackLimit),
    /// The same, but those that stay empty give up their room, as with CSS's `auto-fit`.
    AutoFit(TrackLimit, TrackLimit),
}

/// The least or the greatest size of a [`Track`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TrackLimit {
    /// That of its content.
    Auto,
    /// A length in UI units.
    Units(f32),
    /// So many hundredths of the grid.
    Percent(f32),
    /// A share of the spare room. As a least size it is 0.
    Share(f32),
}

impl TrackLimit {
    fn sanitized(self, least: f32) -> Self {
        match self {
            Self::Auto => self,
            Self::Units(units) => Self::Units(sanitize(units).max(least)),
            Self::Percent(share) => Self::Percent(sanitize(share).clamp(least, 10_000.0)),
            Self::Share(share) => Self::Share(sanitize(share).max(0.0)),
        }
    }

    fn is_fixed(self) -> bool {
        matches!(self, Self::Units(_) | Self::Percent(_))
    }
}

impl Track {
    /// Its least and its greatest size.
    pub(crate) fn limits(self) -> [TrackLimit; 2] {
        match self {
            Self::Auto => [TrackLimit::Auto; 2],
            Self::Units(units) => [TrackLimit::Units(units); 2],
            Self::Share(share) => [TrackLimit::Units(0.0), TrackLimit::Share(share)],
            Self::Percent(share) => [TrackLimit::Percent(share); 2],
            Self::MinMax(least, most) | Self::AutoFill(least, most) | Self::AutoFit(least, most) => {
                [least, most]
            }
        }
    }

    fn repeats(self) -> bool {
        matches!(self, Self::AutoFill(..) | Self::AutoFit(..))
    }

    fn sanitized(self) -> Self {
        let length = |length| sanitize(length).max(0.0);
        match self {
            Self::Auto => self,
            Self::Units(units) => Self::Units(length(units)),
            Self::Share(share) => Self::Share(length(share)),
            Self::Percent(share) => Self::Percent(length(share).min(10_000.0)),
            Self::MinMax(least, most) => Self::MinMax(least.sanitized(0.0), most.sanitized(0.0)),
            Self::AutoFill(least, most) => {
                Self::AutoFill(least.sanitized(SHORTEST_REPEATED), most.sanitized(SHORTEST_REPEATED))
            }
            Self::AutoFit(least, most) => {
                Self::AutoFit(least.sanitized(SHORTEST_REPEATED), most.sanitized(SHORTEST_REPEATED))
            }
        }
    }
}

/// The columns or rows of a grid. A count converts into that many equal tracks, and an array into its tracks.
///
/// ```
/// # use proscenium::{Tracks, prelude::*};
/// let bag = grid("repeat(auto-fill, minmax(96px, 1fr))".parse::<Tracks>()?);
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracks(Option<Arc<[Track]>>);

impl Tracks {
    /// The most tracks that can be listed, and the furthest one that a child can name.
    pub const MAX: u16 = 1024;

    /// Each track, in order.
    pub fn as_slice(&self) -> &[Track] {
        self.0.as_deref().unwrap_or_default()
    }

    /// Why a grid cannot have them, if it cannot. It could not tell how often a track fits.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let all = self.as_slice();
        match all.iter().filter(|track| track.repeats()).count() {
            0 => None,
            1 if all.iter().all(|track| track.limits().into_iter().any(TrackLimit::is_fixed)) => None,
            1 => Some(
                "beside `auto-fill` or `auto-fit`, and in it, each track needs a least or a greatest length",
            ),
            _ => Some("only one track of a grid can be `auto-fill` or `auto-fit`"),
        }
    }
}

impl FromIterator<Track> for Tracks {
    fn from_iter<I: IntoIterator<Item = Track>>(tracks: I) -> Self {
        Self(Some(tracks.into_iter().take(Self::MAX.into()).map(Track::sanitized).collect()))
    }
}

impl From<usize> for Tracks {
    fn from(count: usize) -> Self {
        std::iter::repeat_n(Track::Share(1.0), count).collect()
    }
}

impl<const N: usize> From<[Track; N]> for Tracks {
    fn from(tracks: [Track; N]) -> Self {
        tracks.into_iter().collect()
    }
}

/// The two arguments of a function with this name.
fn arguments<'a>(text: &'a str, name: &str) -> Option<[&'a str; 2]> {
    let inside = text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')?;
    split_css(inside, |letter| letter == ',').try_into().ok()
}

fn parse_limit(word: &str) -> Result<TrackLimit, String> {
    let number = |unit: &str| word.strip_suffix(unit)?.parse().ok().filter(|number: &f32| number.is_finite());
    let limit = (word == "auto").then_some(TrackLimit::Auto);
    (limit.or_else(|| number("px").or_else(|| number("")).map(TrackLimit::Units)))
        .or_else(|| number("%").map(TrackLimit::Percent))
        .or_else(|| number("fr").map(TrackLimit::Share))
        .ok_or_else(|| format!("{word:?} is no length, percentage, share or `auto`"))
}

fn parse_track(word: &str) -> Result<Track, String> {
    if let Some([least, most]) = arguments(word, "minmax") {
        return Ok(Track::MinMax(parse_limit(least)?, parse_limit(most)?));
    }
    Ok(match parse_limit(word)? {
        TrackLimit::Auto => Track::Auto,
        TrackLimit::Units(units) => Track::Units(units),
        TrackLimit::Percent(share) => Track::Percent(share),
        TrackLimit::Share(share) => Track::Share(share),
    })
}

fn parse_repeat(count: &str, tracks: &str) -> Result<Vec<Track>, String> {
    let tracks =
        split_css(tracks, char::is_whitespace).into_iter().map(parse_track).collect::<Result<Vec<_>, _>>()?;
    match (count, tracks.as_slice()) {
        ("auto-fill" | "auto-fit", [Track::Share(_)]) => {
            Err(format!("`{count}` needs a length, as in minmax(96px, 1fr)"))
        }
        ("auto-fill" | "auto-fit", [track]) => {
            let [least, most] = track.limits();
            Ok(vec![if count == "auto-fill" {
                Track::AutoFill(least, most)
            } else {
                Track::AutoFit(least, most)
            }])
        }
        ("auto-fill" | "auto-fit", _) => Err(format!("`{count}` repeats one track")),
        _ => match count.parse::<usize>() {
            Ok(count) if count.saturating_mul(tracks.len()) <= Tracks::MAX.into() => Ok(tracks.repeat(count)),
            _ => Err(format!("{count:?} is no count of up to {} tracks", Tracks::MAX)),
        },
    }
}

impl FromStr for Tracks {
    type Err = Error;

    /// Reads the value of CSS's `grid-template-columns`, with lengths in `px`, `%` and `fr`, `auto`, `minmax()` and `repeat()`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (text, mut all) = (text.to_ascii_lowercase(), Vec::new());
        for word in split_css(&text, char::is_whitespace) {
            match arguments(word, "repeat") {
                Some([count, tracks]) => all.extend(parse_repeat(count, tracks).map_err(Error::Tracks)?),
                None => all.push(parse_track(word).map_err(Error::Tracks)?),
            }
            if all.len() > Self::MAX.into() {
                return Err(Error::Tracks(format!("there are over {}", Self::MAX)));
            }
        }
        let tracks = Self::from_iter(all);
        tracks.fault().map_or(Ok(tracks), |fault| Err(Error::Tracks(fault.into())))
    }
}

impl fmt::Display for TrackLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Units(units) => write!(f, "{units}px"),
            Self::Percent(share) => write!(f, "{share}%"),
            Self::Share(share) => write!(f, "{share}fr"),
        }
    }
}

/// As CSS writes it.
impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MinMax(least, most) => write!(f, "minmax({least}, {most})"),
            Self::AutoFill(least, most) => write!(f, "repeat(auto-fill, minmax({least}, {most}))"),
            Self::AutoFit(least, most) => write!(f, "repeat(auto-fit, minmax({least}, {most}))"),
            plain => plain.limits()[1].fmt(f),
        }
    }
}
