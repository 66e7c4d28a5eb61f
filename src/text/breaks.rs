//! Where a text may be broken.

use std::ops::Range;

use unicode_linebreak::{BreakClass, break_property, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use super::shaped::Marks;

/// A longer row of closing marks may be broken after all.
const MOST_CLINGING: usize = 4;

/// The bytes of each paragraph, without what ends it.
pub(super) fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = |it| matches!(it, '\n'..='\r' | '\u{1C}'..='\u{1E}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let Some((at, end)) = text[start..].match_indices(ends).next() else {
            return Some(start..text.len());
        };
        next = Some(start + at + if text[start + at..].starts_with("\r\n") { 2 } else { end.len() });
        Some(start..start + at)
    })
}

/// Fills `marks` with an entry for each byte of a paragraph.
pub(super) fn mark(paragraph: &str, marks: &mut Vec<Marks>) {
    marks.clear();
    marks.resize(paragraph.len(), Marks::empty());
    let (mut holds_next, mut clinging) = (false, 0);
    let mut add = |at: usize, letter: char| {
        use BreakClass::*;
        let class = break_property(letter.into());
        // Thai and Lao write some vowels before their consonant and some after it, each as a grapheme of its own.
        let clings = holds_next
            || matches!(
                class,
                ClosePunctuation
                    | CloseParenthesis
                    | Exclamation
                    | InfixSeparator
                    | NonStarter
                    | ConditionalJapaneseStarter
            )
            || matches!(letter, 'ะ' | 'า' | 'ๅ' | 'ๆ' | 'ະ' | 'າ');
        holds_next = class == OpenPunctuation || matches!(letter, 'เ'..='ไ' | 'ເ'..='ໄ');
        clinging = if clings { clinging + 1 } else { 0 };
        marks[at] = Marks::START;
        marks[at].set(Marks::CLINGS, (1..=MOST_CLINGING).contains(&clinging));
        marks[at].set(Marks::SPACE, letter.is_whitespace() && class != NonBreakingGlue);
    };
    if paragraph.is_ascii() {
        for (at, letter) in paragraph.char_indices() {
            add(at, letter);
        }
    } else {
        for (at, it) in paragraph.grapheme_indices(true) {
            add(at, it.chars().next().unwrap_or_default());
        }
    }
    let chances = linebreaks(paragraph).map(|(at, _)| at);
    #[cfg(feature = "thai")]
    let chances = chances.chain(between_unspaced_words(paragraph));
    for at in chances {
        if let Some(mark) = marks.get_mut(at).filter(|it| it.contains(Marks::START)) {
            *mark |= Marks::MAY_BREAK;
        }
    }
}

/// Where words end in Thai, Lao, Khmer and Burmese.
#[cfg(feature = "thai")]
fn between_unspaced_words(paragraph: &str) -> Vec<usize> {
    use icu_segmenter::LineSegmenter;
    let is_unspaced = |it: char| break_property(it.into()) == BreakClass::ComplexContext;
    if paragraph.is_ascii() || !paragraph.contains(is_unspaced) {
        return Vec::new();
    }
    let breaks = LineSegmenter::new_dictionary(Default::default()).segment_str(paragraph);
    breaks
        .filter(|&at| paragraph[..at].ends_with(is_unspaced) && paragraph[at..].starts_with(is_unspaced))
        .collect()
}
