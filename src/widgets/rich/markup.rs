//! Reads tags into spans. No text is an error: what is no tag shows as it is written.

use std::sync::Arc;

use super::{
    pace::Pace,
    span::{Content, Icon, Span},
};
use crate::{
    color::Color,
    input::Action,
    text::{Baseline, FontWeight, LetterMotion, SpanSize, SpanStyle},
    tree::View,
};

/// Tags inside this many others have no effect.
const DEEPEST: usize = 64;
/// How far letters move unless their tag gives a factor, in ems.
const WAVE_HEIGHT: f32 = 0.12;
const SHAKE_REACH: f32 = 0.05;
const LONGEST_TAG: usize = 256;
const LONGEST_NUMERIC_REFERENCE: usize = 12;
const ENTITIES: [(&str, char); 7] = [
    ("&apos;", '\''),
    ("&lt;", '<'),
    ("&gt;", '>'),
    ("&amp;", '&'),
    ("&quot;", '"'),
    ("&nbsp;", '\u{A0}'),
    ("&shy;", '\u{AD}'),
];
const COLORS: [(&str, u32); 10] = [
    ("black", 0x000000),
    ("white", 0xFFFFFF),
    ("gray", 0x808080),
    ("silver", 0xC0C0C0),
    ("red", 0xFF0000),
    ("green", 0x00FF00),
    ("blue", 0x0000FF),
    ("orange", 0xFFA500),
    ("purple", 0x800080),
    ("yellow", 0xFFFF00),
];

struct Tag {
    /// Its name, in lower case.
    name: String,
    value: String,
    closes: bool,
    stands_alone: bool,
}

/// The tag that a text starts with, and its length.
fn tag(text: &str) -> Option<(Tag, usize)> {
    let inside = text[..text.floor_char_boundary(LONGEST_TAG)].strip_prefix('<')?;
    let inside = &inside[..inside.find(['<', '>']).filter(|&end| inside[end..].starts_with('>'))?];
    let (name, value) = inside.split_once('=').unwrap_or((inside, ""));
    let (closes, stands_alone) = (name.starts_with('/'), inside.ends_with('/'));
    let name = name.trim_matches('/').trim_end();
    let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    let value = unescaped(value.strip_suffix('/').unwrap_or(value).trim().trim_matches(['"', '\'']), false);
    is_name.then(|| (Tag { name: name.to_ascii_lowercase(), value, closes, stands_alone }, inside.len() + 2))
}

/// The length of the `&name;`, `&#8364;` or `&#x20AC;` that a text starts with, and the character that it stands for.
fn character_reference(text: &str) -> Option<(usize, char)> {
    let rest = text.strip_prefix('&')?;
    if let Some((name, letter)) = ENTITIES.into_iter().find(|(name, _)| text.starts_with(name)) {
        return Some((name.len(), letter));
    }
    let (number, _) =
        rest[..rest.floor_char_boundary(LONGEST_NUMERIC_REFERENCE)].strip_prefix('#')?.split_once(';')?;
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |digits| (digits, 16));
    let code =
        u32::from_str_radix(digits, radix).ok().filter(|&code| code != 0 && !digits.starts_with('+'))?;
    Some((number.len() + "&#;".len(), char::from_u32(code)?))
}

fn unescaped(mut text: &str, keeps_isolates: bool) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let (length, letter) = character_reference(text).unwrap_or((first.len_utf8(), first));
        if keeps_isolates || !is_isolate(letter) {
            plain.push(letter);
        }
        text = &text[length..];
    }
    plain
}

fn number(value: &str) -> Option<f32> {
    value.parse().ok().filter(|number: &f32| number.is_finite() && *number >= 0.0)
}

/// The factor of a tag that need not have one.
fn strength(value: &str) -> Option<f32> {
    if value.is_empty() { Some(1.0) } else { number(value) }
}

/// A tag that has not been closed.
struct Open {
    name: String,
    style: SpanStyle,
    link: Option<Arc<str>>,
    /// How much faster the typewriter goes inside it.
    speed: f32,
}

pub(super) struct Reader<'a> {
    /// The rich text, for its theme and the UI's images.
    widget: View<'a>,
    actions: &'a [Action],
    open: Vec<Open>,
    too_deep: usize,
    /// The seconds that the typewriter waits before the next span.
    pause: f32,
    spans: Vec<Span>,
    unknown: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(widget: View<'a>, actions: &'a [Action]) -> Self {
        Self {
            widget,
            actions,
            open: Vec::new(),
            too_deep: 0,
            pause: 0.0,
            spans: Vec::new(),
            unknown: Vec::new(),
        }
    }

    /// The spans, and the names that stand for nothing.
    pub fn read(mut self, markup: &str, keeps_isolates: bool) -> (Vec<Span>, Vec<String>) {
        let mut done = 0;
        for (at, _) in markup.match_indices('<') {
            if let Some((tag, length)) = tag(&markup[at..]) {
                self.add_words(unescaped(&markup[done..at], keeps_isolates));
                self.apply(tag);
                done = at + length;
            }
        }
        self.add_words(unescaped(&markup[done..], keeps_isolates));
        (self.spans, self.unknown)
    }

    fn add_words(&mut self, words: String) {
        if !words.is_empty() {
            self.add(Content::Words(words.into()));
        }
    }

    fn add(&mut self, content: Content) {
        let style = self.open.iter().fold(SpanStyle::new(), |style, open| style.with(&open.style));
        let pace = self.open.iter().fold(Pace::STEADY, |pace, open| pace.times(open.speed));
        self.spans.push(Span {
            pace: pace.after(std::mem::take(&mut self.pause)),
            content,
            style,
            link: self.open.iter().rev().find_map(|open| open.link.clone()),
        });
    }

    fn apply(&mut self, Tag { name, value, closes, stands_alone }: Tag) {
        let icon = match &*name {
            _ if closes => return self.close(&name),
            "br" => return self.add_words("\n".into()),
            "pause" if let Some(seconds) = number(&value) => return self.pause += seconds,
            "img" => self.widget.named_image(&value).cloned().map(Icon::Image),
            "prompt" => self
                .actions
                .iter()
                .copied()
                .filter(|action| action.is_named(&value))
                .min_by_key(|action| action.name() != value)
                .map(Icon::Prompt),
            _ if stands_alone && name != "a" => None,
            _ if self.open.len() == DEEPEST => return self.too_deep += 1,
            _ => {
                let speed = if name == "speed" { number(&value) } else { None };
                let style = self.style(&name, &value).or(speed.map(|_| SpanStyle::new()));
                if style.is_none() {
                    self.unknown.push(if value.is_empty() {
                        name.clone()
                    } else {
                        format!("{name}={value}")
                    });
                }
                let link = (name == "a").then(|| value.into());
                return self.open.push(Open {
                    name,
                    style: style.unwrap_or_default(),
                    link,
                    speed: speed.unwrap_or(1.0),
                });
            }
        };
        match icon {
            Some(icon) => self.add(Content::Icon(icon)),
            None => self.unknown.push(if value.is_empty() { name } else { format!("{name}={value}") }),
        }
    }

    /// Tags may overlap, and one that was never opened is passed over.
    fn close(&mut self, name: &str) {
        match self.too_deep.checked_sub(1) {
            Some(fewer) => self.too_deep = fewer,
            None => {
                _ = self.open.iter().rposition(|open| open.name == name).map(|index| self.open.remove(index))
            }
        }
    }

    fn style(&self, name: &str, value: &str) -> Option<SpanStyle> {
        let (style, of_theme) =
            (SpanStyle::new(), |look| Some(self.widget.theme().find(look)?.to_span_style()));
        Some(match name {
            "a" => style,
            "b" => style.weight(FontWeight::BOLD),
            "i" => style.italic(true),
            "u" => style.underline(true),
            "s" => style.strike(true),
            "sup" => style.baseline(Baseline::Superscript),
            "sub" => style.baseline(Baseline::Subscript),
            "size" => {
                let number = value.parse().ok().filter(|it: &f32| it.is_finite())?;
                style.size(if value.starts_with(['+', '-']) {
                    SpanSize::Plus(number)
                } else {
                    SpanSize::Units(number)
                })
            }
            "color" => {
                let named = COLORS.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(value));
                style.color(named.map(|(_, rgb)| Color::hex(rgb)).or_else(|| value.parse().ok())?)
            }
            "font" => style.font(value),
            "lang" => style.language(value.parse().ok()?),
            "gradient" => of_theme(value)?,
            custom if let Some(style) = of_theme(custom) => style,
            "wave" => style.motion(LetterMotion::Wave(WAVE_HEIGHT * strength(value)?)),
            "shake" => style.motion(LetterMotion::Shake(SHAKE_REACH * strength(value)?)),
            _ => return None,
        })
    }
}

/// Whether a character opens or closes a Unicode directional isolate. A translation has those around its arguments.
pub(super) fn is_isolate(letter: char) -> bool {
    matches!(letter, '\u{2066}'..='\u{2069}')
}
