//! Turns one word in one face into glyphs, with harfrust, and remembers the short ones.

use std::{hash::BuildHasher, ops::Range};

use cosmic_text::harfrust::{Direction, Feature, Script, ShapePlan, Tag, UnicodeBuffer};
use glam::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::face::{Face, FaceId};
use crate::locale::Language;

const LONGEST_REMEMBERED: usize = 32;
/// How many words a generation has. Both together take 12 MB at the most, and about 3 MB of ordinary words.
const GENERATION: usize = 7 * 1024;
const MOST_PLANS: usize = 256;

/// All that a word's glyphs depend on. Its size is not among that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    pub face: FaceId,
    pub language: Language,
    pub is_right_to_left: bool,
    /// Whether its letters are spaced out, which a ligature would not follow.
    pub is_spaced: bool,
}

/// One glyph of a shaped word, in ems, with Y down.
#[derive(Clone, Copy)]
pub(super) struct WordGlyph {
    pub id: u16,
    /// The byte of its word that its cluster starts at.
    pub start: u16,
    pub advance: f32,
    pub nudge: Vec2,
}

struct Word {
    text: SmallVec<[u8; 16]>,
    setting: Setting,
    glyphs: Box<[WordGlyph]>,
}

/// A word that is not used for two generations is forgotten.
#[derive(Default)]
pub(super) struct Shaper {
    buffer: Option<UnicodeBuffer>,
    plans: FxHashMap<(Setting, Script), ShapePlan>,
    recent: FxHashMap<u64, Word>,
    older: FxHashMap<u64, Word>,
    unremembered: Box<[WordGlyph]>,
}

impl Shaper {
    /// The glyphs of a part of `text`, in reading order.
    pub fn word(&mut self, face: &Face, setting: Setting, text: &str, bytes: Range<usize>) -> &[WordGlyph] {
        let (before, word, after) = (&text[..bytes.start], &text[bytes.clone()], &text[bytes.end..]);
        // Arabic letters join across a change of face, as into a bold part of a word.
        let joins = setting.is_right_to_left
            && word.contains(char::is_alphabetic)
            && (before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic));
        if joins || word.len() > LONGEST_REMEMBERED {
            self.unremembered = self.shape(face, setting, word, joins.then_some([before, after]));
            return &self.unremembered;
        }
        let key = FxBuildHasher.hash_one((word, setting));
        let is_it = |known: &Word| known.setting == setting && *known.text == *word.as_bytes();
        if !self.recent.get(&key).is_some_and(is_it) {
            let known = self.older.remove(&key).filter(is_it).unwrap_or_else(|| Word {
                text: word.as_bytes().into(),
                setting,
                glyphs: self.shape(face, setting, word, None),
            });
            if self.recent.len() >= GENERATION {
                self.older = std::mem::take(&mut self.recent);
            }
            self.recent.insert(key, known);
        }
        &self.recent[&key].glyphs
    }

    fn shape(
        &mut self,
        face: &Face,
        setting: Setting,
        word: &str,
        context: Option<[&str; 2]>,
    ) -> Box<[WordGlyph]> {
        let mut buffer = self.buffer.take().unwrap_or_default();
        if let Some([before, _]) = context {
            buffer.set_pre_context(before);
        }
        buffer.push_str(word);
        if let Some([_, after]) = context {
            buffer.set_post_context(after);
        }
        buffer.set_direction(if setting.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();

        let no_ligatures = [b"liga", b"clig"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        let features = if setting.is_spaced { &no_ligatures[..] } else { &[] };
        if self.plans.len() > MOST_PLANS {
            self.plans.clear();
        }
        let plan = self.plans.entry((setting, buffer.script())).or_insert_with(|| {
            let language = setting.language.as_str().parse().ok();
            ShapePlan::new(
                face.font.shaper(),
                buffer.direction(),
                Some(buffer.script()),
                language.as_ref(),
                features,
            )
        });
        let shaped = face.font.shaper().shape_with_plan(plan, buffer, features);
        let glyphs =
            shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| WordGlyph {
                id: info.glyph_id as u16,
                start: info.cluster as u16,
                advance: position.x_advance as f32 * face.em_per_unit,
                nudge: Vec2::new(position.x_offset as f32, -position.y_offset as f32) * face.em_per_unit,
            });
        let glyphs = if setting.is_right_to_left { glyphs.rev().collect() } else { glyphs.collect() };
        self.buffer = Some(shaped.clear());
        glyphs
    }
}
