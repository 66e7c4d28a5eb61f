//! Whether text is there, and fits.

use glam::{BVec2, Vec2};

use super::{Notes, own_properties};
use crate::{
    geometry::Rect,
    locale::{Lack, Syntax},
    style::{Check, Length, Value},
    text::TextLayout,
    tree::View,
    widgets::{TextField, tooltip_of},
};

/// How far a text may stick out before that counts, in UI units.
const SLACK: f32 = 1.0;
/// A line's box is this much higher than its letters at each edge, in ems.
const LEADING: f32 = 0.2;

pub fn check(widget: View, notes: &mut Notes) {
    check_fit(widget, notes);
    let own = own_properties(widget).flat_map(|(_, value)| match value {
        Value::Phrase(words) => vec![words],
        Value::Phrases(all) => all,
        _ => Vec::new(),
    });
    let style = widget.style();
    let others =
        [&style.accessible_name, &style.accessible_hint].into_iter().chain(tooltip_of(&widget)).cloned();
    let mut lacks = Vec::new();
    for words in own.chain(others).filter(|it| !it.is_empty()) {
        widget.tree.resources.typesetter.catalog.translate(&words, style.language, Syntax::Plain, &mut lacks);
    }
    for lack in lacks {
        notes.add(
            widget.id(),
            Check::MissingTranslation,
            match lack {
                Lack::Message(key) => format!("there is no message `{key}`"),
                Lack::Reference(what) => format!("a message names what is not there: {what}"),
            },
        );
    }
}

pub fn check_fit(widget: View, notes: &mut Notes) {
    // What a player has typed scrolls, and is no fault of the game's.
    if widget.downcast::<TextField>().is_some_and(|it| !it.text().is_empty()) {
        return;
    }
    for text in widget.texts() {
        let words = widget.label().unwrap_or_default();
        let quote = || {
            if words.is_empty() {
                "its text".into()
            } else {
                format!("{:?}", &words[..words.floor_char_boundary(60)])
            }
        };
        if let Some(glyph) = text.shaped.glyphs.iter().find(|it| it.id == 0 && it.is_drawn()) {
            let letter = words.get(glyph.start as usize..).and_then(|it| it.chars().next());
            let letter = letter.map_or("a character".into(), |it| format!("U+{:04X}", u32::from(it)));
            notes.add(widget.id(), Check::MissingGlyph, format!("no font has {letter} of {}", quote()));
        }
        if text.is_cut() {
            notes.add(widget.id(), Check::TextCut, format!("{} is cut short", quote()));
        } else if text.shaped.splits_word {
            notes.add(widget.id(), Check::TextCut, format!("a word of {} is broken in two", quote()));
        } else if let Some(around) = overflowed(widget, &text) {
            let name = if around.parent().is_none() {
                "the viewport".into()
            } else {
                format!("the box of its {}", around.type_name())
            };
            notes.add(widget.id(), Check::TextOverflow, format!("{} reaches past {name}", quote()));
        }
    }
}

/// The nearest box that a text is not inside, of those that a player sees or whose size is fixed.
fn overflowed<'a>(widget: View<'a>, text: &TextLayout) -> Option<View<'a>> {
    let (tree, mut counts) = (widget.tree, BVec2::TRUE);
    let (rect, mut is_free) = (text.bounds().inset((0.0, LEADING * text.font_size()).into()), false);
    [widget].into_iter().chain(widget.ancestors()).find(|it| {
        let (node, style) = (&tree.nodes[it.id()], it.style());
        counts &= !style.scroll.axes();
        let is_fixed = [style.width, style.height].iter().any(|it| matches!(it, Length::Units(_)));
        let is_seen =
            it.id() == widget.id() || node.is_control() || style.background.is_visible() || is_fixed;
        let is_limit = node.parent.is_none() || style.clips() || (is_seen && !is_free);
        // What is anchored or moved may hang out of its parent on purpose.
        is_free |= style.anchor.is_some() || style.translation != Vec2::ZERO;
        is_free |= style.rotation != 0.0 || style.skew.0 != Vec2::ZERO || node.is_tilted();
        let (own, around) = (
            tree.transform_to(widget.id(), Some(it.id())).bounds(rect),
            Rect::from_size(node.size).inflate(SLACK),
        );
        is_limit && ((own.min.cmplt(around.min) | own.max.cmpgt(around.max)) & counts).any()
    })
}
