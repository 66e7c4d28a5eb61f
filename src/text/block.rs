//! A text with its shaping, kept between frames.

use std::{ops::Range, sync::Arc};

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    Shaped, SpanStyle, TextLayout, TextOverflow, TextStyle, Typesetter,
    fit::TOLERANCE,
    itemize::{Content, OBJECT},
};
use crate::{
    diagnostic::Code,
    geometry::{MAX_LENGTH, sanitize},
    locale::{Language, Phrase, Syntax, Words},
};

/// Layout asks about a few widths many times over.
const REMEMBERED_WIDTHS: usize = 4;
const MOST_SPANS: usize = 16 * 1024;

/// Text that a widget measures and draws. It is translated and shaped again only when its words or style change.
///
/// Keep one in the widget, and hand it to `MeasureCx::measure_text` and `PaintCx::text`.
#[derive(Debug, Default)]
pub struct TextBlock {
    text: String,
    extras: Option<Box<Extras>>,
    shaping: Option<Shapings>,
}

/// What plain text does without.
#[derive(Clone, Debug, Default, PartialEq)]
struct Extras {
    message: Option<Phrase>,
    language: Option<Language>,
    spans: Vec<(usize, SpanStyle)>,
    rooms: Vec<(usize, Vec2)>,
}

#[derive(Debug)]
struct Shapings {
    style: TextStyle,
    revision: u32,
    whole: Arc<Shaped>,
    last_fitted: Option<(Vec2, Arc<Shaped>)>,
    sizes_by_width: SmallVec<[(f32, Vec2); 1]>,
}

impl TextBlock {
    /// The most bytes that are shown. Longer text is kept whole, and shown up to here.
    pub const MAX_SHOWN_BYTES: usize = 256 * 1024;

    /// A block with these words.
    pub fn new(words: impl Into<Phrase>) -> Self {
        match words.into().into_plain() {
            Ok(text) => Self { text, ..Self::default() },
            Err(message) => {
                let text = message.source().to_owned();
                Self {
                    text,
                    extras: Some(Box::new(Extras { message: Some(message), ..Extras::default() })),
                    shaping: None,
                }
            }
        }
    }

    /// The text. That of a message is in the language that it was last measured or drawn in.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What it was given.
    pub fn phrase(&self) -> Phrase {
        self.message().cloned().unwrap_or_else(|| self.as_str().into())
    }

    /// Whether it was given these words.
    pub fn says(&self, words: &impl Words) -> bool {
        self.message().map_or_else(|| words.as_plain() == Some(&self.text), |message| words.is(message))
    }

    /// Replaces the words, and says whether they differ. The same ones keep their shaping.
    pub fn set(&mut self, words: impl Words) -> bool {
        let differs = !self.says(&words);
        if differs {
            *self = Self::new(words);
        }
        differs
    }

    /// Adds text in a style of its own, and returns its bytes. After 16,384 changes of style the last one stays.
    pub fn push(&mut self, text: &str, style: &SpanStyle) -> Range<usize> {
        let (start, extras) = (self.text.len(), self.extras.get_or_insert_default());
        if extras.spans.is_empty() && start > 0 {
            extras.spans.push((start, SpanStyle::new()));
        }
        self.text += text;
        let is_full = extras.spans.len() >= MOST_SPANS;
        match extras.spans.last_mut() {
            Some((end, last)) if last == style || is_full => *end = self.text.len(),
            _ => extras.spans.push((self.text.len(), style.clone())),
        }
        extras.message = None;
        self.shaping = None;
        start..self.text.len()
    }

    /// Adds room for an icon, which wraps like a word. [`TextLayout::room`] finds it by the byte that this returns.
    pub fn push_room(&mut self, size: Vec2, style: &SpanStyle) -> usize {
        let at = self.push(OBJECT, style).start;
        self.extras.get_or_insert_default().rooms.push((at, size.map(sanitize).max(Vec2::ZERO)));
        at
    }

    /// Says which language its text is in, if not the widget's. It then runs that way, whatever its first letter.
    pub fn set_language(&mut self, language: Option<Language>) {
        self.extras.get_or_insert_default().language = language;
        self.shaping = None;
    }

    /// The size of the text when it may be `width` wide.
    pub(crate) fn measure(&mut self, typesetter: &mut Typesetter, style: &TextStyle, width: f32) -> Vec2 {
        let shapings = self.shapings(typesetter, style);
        let (whole, room) = (shapings.whole.size, Vec2::new(width.min(MAX_LENGTH), f32::INFINITY));
        match style.overflow {
            _ if shapings.has_too_many_lines() => shapings.fitted(typesetter, room).size,
            _ if width + TOLERANCE >= whole.x => whole,
            TextOverflow::Spill => whole.with_x(width.max((whole.x * style.least_scale()).ceil())),
            TextOverflow::Ellipsis => whole.with_x(width),
            TextOverflow::Wrap => match shapings.sizes_by_width.iter().find(|(known, _)| *known == width) {
                Some((_, size)) => *size,
                None => shapings.fitted(typesetter, room).size,
            },
        }
    }

    /// The least width at which no word is broken.
    pub(crate) fn narrowest(&mut self, typesetter: &mut Typesetter, style: &TextStyle) -> f32 {
        let whole = &self.shapings(typesetter, style).whole;
        let width = match style.overflow {
            TextOverflow::Wrap => whole.longest_word().min(whole.size.x),
            TextOverflow::Ellipsis => 0.0,
            TextOverflow::Spill => whole.size.x,
        };
        (width * style.least_scale()).ceil()
    }

    /// The glyphs for a box.
    pub(crate) fn place(&mut self, typesetter: &mut Typesetter, style: &TextStyle, room: Vec2) -> TextLayout {
        let shrinks = style.min_size > 0.0;
        let room = Vec2::new(sanitize(room.x), if shrinks { sanitize(room.y) } else { f32::INFINITY })
            .max(Vec2::ZERO);
        let shapings = self.shapings(typesetter, style);
        let fits = (room + TOLERANCE).cmpge(shapings.whole.size).all()
            || (style.overflow == TextOverflow::Spill && !shrinks);
        let shaped = if fits && !shapings.has_too_many_lines() {
            &shapings.whole
        } else {
            shapings.fitted(typesetter, room)
        };
        // It is aligned by moving it whole, which snaps to a pixel.
        let spare = room.x - shaped.size.x;
        let spills_from_its_start = spare < 0.0 && style.align == super::TextAlign::Start;
        let share =
            if spills_from_its_start { shaped.lines[0].is_right_to_left.into() } else { shaped.share_before };
        TextLayout::new(shaped.clone(), spare * share)
    }

    fn message(&self) -> Option<&Phrase> {
        self.extras.as_ref()?.message.as_ref()
    }

    fn shapings(&mut self, typesetter: &mut Typesetter, style: &TextStyle) -> &mut Shapings {
        self.shaping.take_if(|old| old.style != *style || old.revision != typesetter.revision);
        self.shaping.get_or_insert_with(|| {
            if let Some(Extras { message: Some(message), language, .. }) = self.extras.as_deref_mut() {
                let translation = typesetter.translate(message, style.language, Syntax::Plain);
                self.text = translation.text;
                *language = translation.language;
            }
            let text = &self.text[..self.text.floor_char_boundary(Self::MAX_SHOWN_BYTES)];
            if text.len() < self.text.len() {
                typesetter.diagnostics.warn(
                    Code::OverLimit,
                    format!("only the first {} of a text's {} bytes are shown", text.len(), self.text.len()),
                );
            }
            let content = match self.extras.as_deref() {
                Some(Extras { spans, rooms, language, .. }) => {
                    Content { text, spans, rooms, language: *language }
                }
                None => Content { text, ..Content::default() },
            };
            Shapings {
                style: style.clone(),
                revision: typesetter.revision,
                whole: typesetter.set(content, style),
                last_fitted: None,
                sizes_by_width: SmallVec::new(),
            }
        })
    }
}

impl Shapings {
    fn has_too_many_lines(&self) -> bool {
        self.style.max_lines > 0 && self.whole.lines.len() > self.style.max_lines as usize
    }

    fn fitted(&mut self, typesetter: &mut Typesetter, room: Vec2) -> &Arc<Shaped> {
        self.last_fitted.take_if(|(known, _)| *known != room);
        let (_, shaped) = self.last_fitted.get_or_insert_with(|| {
            let shaped = typesetter.fit(&self.whole, &self.style, room);
            if room.y == f32::INFINITY {
                self.sizes_by_width.truncate(REMEMBERED_WIDTHS - 1);
                self.sizes_by_width.insert(0, (room.x, shaped.size));
            }
            (room, Arc::new(shaped))
        });
        shaped
    }
}

impl Clone for TextBlock {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), extras: self.extras.clone(), shaping: None }
    }
}

impl PartialEq for TextBlock {
    fn eq(&self, other: &Self) -> bool {
        match (self.message(), other.message()) {
            (None, None) => (&self.text, &self.extras) == (&other.text, &other.extras),
            (ours, theirs) => ours == theirs,
        }
    }
}

impl<T: Into<Phrase>> From<T> for TextBlock {
    fn from(words: T) -> Self {
        Self::new(words)
    }
}
