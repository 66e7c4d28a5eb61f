//! Cuts a text into words of one face, direction and script, and has each shaped.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Missing, SpanStyle, TextStyle, Typesetter, breaks,
    face::FaceId,
    fonts::{Chain, Request, is_invisible},
    shaped::{Glyph, Line, Marks, Run, Shaped},
    shaper::Setting,
};
use crate::{
    geometry::sanitize,
    locale::{Language, ReadingDirection, has_right_to_left},
};

/// Stands for a room in the text.
pub(super) const OBJECT: &str = "\u{FFFC}";
const SOFT_HYPHEN: &str = "\u{AD}";
const SPACES_TO_A_TAB: f32 = 8.0;
/// The shaper takes time quadratic in a pile of accents.
const LONGEST_WORD: usize = 512;

/// What is set.
#[derive(Clone, Copy, Default)]
pub(super) struct Content<'a> {
    pub text: &'a str,
    /// The styles of its stretches, each with the byte that it ends at.
    pub spans: &'a [(usize, SpanStyle)],
    /// The room for each inline widget, with its byte.
    pub rooms: &'a [(usize, Vec2)],
    /// The language of a translated message, which also settles its direction.
    pub language: Option<Language>,
}

/// What the graphemes of a word have in common.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    setting: Setting,
    level: u8,
    size: f32,
}

struct Itemizer<'a> {
    typesetter: &'a mut Typesetter,
    content: Content<'a>,
    spacing: f32,
    is_mirrored: bool,
    runs: SmallVec<[Run; 1]>,
    /// One for each run.
    chains: SmallVec<[(Request, std::sync::Arc<Chain>); 1]>,
    glyphs: Vec<Glyph>,
}

impl Typesetter {
    /// Shapes text with no limit on its width, so that each paragraph is a line.
    pub(super) fn shape(&mut self, content: Content, style: &TextStyle) -> Shaped {
        self.shapings += 1;
        let (mut marks, mut lines) = (std::mem::take(&mut self.marks), SmallVec::new());
        let mut itemizer = Itemizer {
            typesetter: self,
            content,
            spacing: sanitize(style.letter_spacing).clamp(-1.0, 100.0),
            is_mirrored: style.direction == ReadingDirection::RightToLeft,
            runs: SmallVec::new(),
            chains: SmallVec::new(),
            glyphs: Vec::with_capacity(content.text.chars().count()),
        };
        itemizer.add_run(&SpanStyle::new(), style);
        for (_, span) in content.spans.iter() {
            itemizer.add_run(span, style);
        }
        for bytes in breaks::paragraphs(content.text) {
            breaks::mark(&content.text[bytes.clone()], &mut marks);
            lines.push(itemizer.paragraph(bytes, &marks));
        }
        let shaped =
            Shaped { glyphs: itemizer.glyphs.into(), runs: itemizer.runs, lines, ..Shaped::default() };
        self.marks = marks;
        shaped.placed(&self.fonts, style, None)
    }
}

impl Itemizer<'_> {
    fn add_run(&mut self, span: &SpanStyle, style: &TextStyle) {
        let request = Request {
            font: span.font.as_ref().unwrap_or(&style.font).clone(),
            weight: span.weight.unwrap_or(style.weight),
            italic: span.italic.unwrap_or(style.italic),
            language: span.language.or(self.content.language).unwrap_or(style.language),
        };
        let (chain, size) = (self.typesetter.fonts.chain(&request), span.font_size(style.size));
        if !self.typesetter.fonts.has_font(&request.font) {
            self.typesetter.report(Missing::Name(format!("font={}", request.font.name())));
        }
        let fonts = &self.typesetter.fonts;
        self.runs.push(Run {
            face: chain.main_face(fonts),
            size,
            rise: span.rise() * size,
            underline: span.underline.unwrap_or(style.underline),
            strike: span.strike.unwrap_or(style.strike),
            color: span.color.map(|it| it.sanitized()),
            fill: span.fill.clone(),
            motion: span.motion,
        });
        self.chains.push((request, chain));
    }

    fn run_at(&self, byte: usize) -> usize {
        Some(self.content.spans.partition_point(|(end, _)| *end <= byte) + 1)
            .filter(|&it| it < self.runs.len())
            .unwrap_or(0)
    }

    fn paragraph(&mut self, bytes: Range<usize>, marks: &[Marks]) -> Line {
        let (text, first) = (&self.content.text[bytes.clone()], self.glyphs.len());
        let base = self
            .content
            .language
            .map(|it| Level::from(u8::from(it.direction() == ReadingDirection::RightToLeft)));
        // Among right-to-left text, a Latin name at the start does not make a sentence Latin.
        let base = base.or((self.is_mirrored && has_right_to_left(text)).then(Level::rtl));
        let bidi = (has_right_to_left(text) || base.is_some_and(|it| it.is_rtl()))
            .then(|| ParagraphBidiInfo::new(text, base));
        let marks_at = |byte: usize| marks[byte - bytes.start];

        let (mut word, mut script, mut at) = (None::<(usize, Kind)>, Script::Common, bytes.start);
        let mut measured = (first, 0.0);
        while at < bytes.end {
            let end =
                (at + 1..bytes.end).find(|&it| marks_at(it).contains(Marks::START)).unwrap_or(bytes.end);
            let grapheme =
                &self.content.text[at..end.min(self.content.text.floor_char_boundary(at + LONGEST_WORD))];
            let level = bidi.as_ref().map_or(0, |it| it.levels[at - bytes.start].number());
            let stand_in = self.stand_in(grapheme, at);
            let kind =
                self.kind(stand_in.unwrap_or(grapheme), at, level, word.map(|(_, it)| it.setting.face));
            let its_script =
                grapheme.chars().map(script_of).find(|it| *it != Script::Common).unwrap_or(script);
            let is_new_script = std::mem::replace(&mut script, its_script) != its_script;
            let ends_word = |&mut (start, known): &mut (usize, Kind)| {
                known != kind
                    || stand_in.is_some()
                    || (marks_at(at) | marks_at(start)).contains(Marks::SPACE)
                    || (is_new_script
                        && self.content.text[start..at].contains(|it| script_of(it) != Script::Common))
                    || end - start > LONGEST_WORD
            };
            if let Some((start, kind)) = word.take_if(ends_word) {
                self.word(start..at, kind, marks_at);
            }
            match stand_in {
                Some(stand_in) => self.special(stand_in, at, kind, marks_at(at), &mut measured),
                // The rest of an absurd grapheme is left out.
                None if grapheme.len() < end - at => self.word(at..at + grapheme.len(), kind, marks_at),
                None => _ = word.get_or_insert((at, kind)),
            }
            at = end;
        }
        if let Some((start, kind)) = word {
            self.word(start..bytes.end, kind, marks_at);
        }
        Line {
            glyphs: first as u32..self.glyphs.len() as u32,
            bytes: bytes.start as u32..bytes.end as u32,
            is_right_to_left: bidi.is_some_and(|it| it.paragraph_level.is_rtl()),
            ..Line::default()
        }
    }

    /// For what is not shaped as it is written: the text whose glyph gives it its measures.
    fn stand_in(&self, grapheme: &str, at: usize) -> Option<&'static str> {
        match grapheme {
            _ if grapheme.starts_with(char::is_control) => Some(" "),
            _ if grapheme.len() == 1 => None,
            SOFT_HYPHEN => Some("-"),
            _ if grapheme.starts_with(OBJECT) && self.room_at(at).is_some() => Some(" "),
            _ => None,
        }
    }

    fn room_at(&self, byte: usize) -> Option<Vec2> {
        let rooms = self.content.rooms;
        rooms.binary_search_by_key(&byte, |(at, _)| *at).ok().map(|index| rooms[index].1)
    }

    fn kind(&mut self, grapheme: &str, at: usize, level: u8, before: Option<FaceId>) -> Kind {
        let run = self.run_at(at);
        let (Run { face: own, size, .. }, (request, chain)) = (&self.runs[run], &self.chains[run]);
        let fonts = &mut self.typesetter.fonts;
        let face = match *grapheme.as_bytes() {
            [byte] if fonts.face(*own).has(byte.into()) => *own,
            _ if grapheme.chars().all(is_invisible) => before.unwrap_or(*own),
            _ => fonts.face_for(grapheme, chain, request).unwrap_or(*own),
        };
        let setting = Setting {
            face,
            language: request.language,
            is_right_to_left: level % 2 == 1,
            is_spaced: self.spacing > 0.03,
        };
        Kind { setting, level, size: *size }
    }

    fn word(
        &mut self,
        bytes: Range<usize>,
        Kind { setting, level, size }: Kind,
        marks_at: impl Fn(usize) -> Marks,
    ) {
        let (text, first, Typesetter { fonts, shaper, .. }) =
            (self.content.text, self.glyphs.len(), &mut *self.typesetter);
        let shaped = shaper.word(fonts.face(setting.face), setting, text, bytes.clone());
        self.glyphs.extend(shaped.iter().map(|it| Glyph {
            id: it.id,
            face: setting.face,
            level,
            start: (bytes.start + usize::from(it.start)) as u32,
            advance: it.advance * size,
            nudge: it.nudge * size,
            ..Glyph::default()
        }));
        // Spacing would tear joined letters apart.
        let is_joined = || {
            text[bytes.clone()].contains(|it| {
                matches!(
                    script_of(it),
                    Script::Arabic | Script::Syriac | Script::Devanagari | Script::Bengali
                )
            })
        };
        let spacing = if self.spacing == 0.0 || is_joined() { 0.0 } else { self.spacing * size };
        for index in first..self.glyphs.len() {
            let start = self.glyphs[index].start;
            let (run, is_first) =
                (self.run_at(start as usize), index == first || self.glyphs[index - 1].start != start);
            // It goes on the right, where it parts no accent from its letter.
            let is_last = self.glyphs.get(index + 1).is_none_or(|next| next.start != start);
            let glyph = &mut self.glyphs[index];
            glyph.run = run as u16;
            glyph.marks = if is_first { marks_at(start as usize) } else { Marks::empty() };
            glyph.nudge.y -= self.runs[run].rise;
            let cluster = &text[start as usize..bytes.end];
            if (if setting.is_right_to_left { is_first } else { is_last })
                && spacing != 0.0
                && !cluster.starts_with(is_invisible)
            {
                glyph.advance += spacing;
            }
            if glyph.id == 0 && glyph.marks.contains(Marks::SPACE) {
                glyph.marks |= Marks::BLANK;
            } else if glyph.id == 0 {
                let face = self.typesetter.fonts.face(setting.face);
                let lacking = cluster
                    .graphemes(true)
                    .take(1)
                    .flat_map(str::chars)
                    .find(|&it| !face.has(it) && !is_invisible(it));
                // A font may have a letter and lack a part that the shaper splits it into.
                if let Some(it) = lacking.or(cluster.chars().next()) {
                    self.typesetter.report(Missing::Glyph(it));
                }
            }
        }
    }

    /// Adds a tab, a control character, a soft hyphen or a room. `measured` is the width of the line up to some glyph.
    fn special(
        &mut self,
        stand_in: &str,
        at: usize,
        Kind { setting, level, size }: Kind,
        marks: Marks,
        measured: &mut (usize, f32),
    ) {
        let (run, room, Typesetter { fonts, shaper, .. }) =
            (self.run_at(at) as u16, self.room_at(at), &mut *self.typesetter);
        let model = shaper.word(fonts.face(setting.face), setting, stand_in, 0..stand_in.len()).first();
        let (id, width) = model.map_or((0, 0.0), |it| (it.id, it.advance * size));
        let blank = Glyph {
            id,
            face: setting.face,
            run,
            level,
            marks: marks | Marks::BLANK,
            start: at as u32,
            ..Glyph::default()
        };
        let rest = &self.content.text[at..];
        let glyph = match room {
            Some(room) => {
                Glyph { marks: blank.marks | Marks::ROOM, advance: room.x, nudge: Vec2::Y * room.y, ..blank }
            }
            None if rest.starts_with(SOFT_HYPHEN) => {
                Glyph { marks: blank.marks | Marks::SOFT, nudge: Vec2::X * width, ..blank }
            }
            None if rest.starts_with('\t') => {
                *measured = (
                    self.glyphs.len(),
                    measured.1 + self.glyphs[measured.0..].iter().map(|it| it.advance).sum::<f32>(),
                );
                let stop = (width * SPACES_TO_A_TAB).max(1.0);
                Glyph { advance: stop - (measured.1 + 0.01).rem_euclid(stop) + 0.01, ..blank }
            }
            None => blank,
        };
        self.glyphs.push(glyph);
    }
}

/// `Common` for what goes with any script. Japanese mixes three within a word.
fn script_of(letter: char) -> Script {
    match letter {
        'a'..='z' | 'A'..='Z' => Script::Latin,
        _ if letter.is_ascii() => Script::Common,
        _ => match letter.script() {
            Script::Inherited | Script::Unknown => Script::Common,
            Script::Hiragana | Script::Katakana => Script::Han,
            script => script,
        },
    }
}
