//! Remembers short plain texts as they were set, since games show the same numbers and words again and again.

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{Shaped, TextStyle, shaped::Glyph};

const LONGEST_LABEL: usize = 24;
/// About how much memory one generation takes.
const GENERATION_BYTES: usize = 4 << 20;

struct Label {
    text: SmallVec<[u8; LONGEST_LABEL]>,
    style: TextStyle,
    shaped: Arc<Shaped>,
}

/// A label that is not used for two generations is forgotten.
#[derive(Default)]
pub(super) struct LabelCache {
    recent: FxHashMap<u64, Label>,
    older: FxHashMap<u64, Label>,
    recent_bytes: usize,
}

fn key(text: &str, style: &TextStyle) -> u64 {
    FxBuildHasher.hash_one((text, style.size.to_bits(), style.weight, style.align, style.italic, &style.font))
}

impl LabelCache {
    pub fn get(&mut self, text: &str, style: &TextStyle) -> Option<Arc<Shaped>> {
        if text.len() > LONGEST_LABEL {
            return None;
        }
        let (key, is_it) =
            (key(text, style), |label: &Label| *label.text == *text.as_bytes() && label.style == *style);
        if let Some(label) = self.recent.get(&key).filter(|label| is_it(label)) {
            return Some(label.shaped.clone());
        }
        let shaped = self.older.remove(&key).filter(is_it)?.shaped;
        self.insert(text, style, &shaped);
        Some(shaped)
    }

    pub fn insert(&mut self, text: &str, style: &TextStyle, shaped: &Arc<Shaped>) {
        if text.len() > LONGEST_LABEL {
            return;
        }
        if self.recent_bytes >= GENERATION_BYTES {
            std::mem::swap(&mut self.older, &mut self.recent);
            self.recent.clear();
            self.recent_bytes = 0;
        }
        self.recent_bytes +=
            size_of::<Label>() + size_of::<Shaped>() + shaped.glyphs.len() * size_of::<Glyph>();
        self.recent.insert(
            key(text, style),
            Label { text: text.as_bytes().into(), style: style.clone(), shaped: shaped.clone() },
        );
    }
}
