//! What is done to a message once Fluent has put it together: its arguments are set apart, and a pseudo-language
//! lengthens the rest.

use unicode_bidi::BidiClass;

use super::{Language, ReadingDirection};

/// Around each argument. Unicode keeps these two for a program's own use.
const FENCE: [char; 2] = ['\u{FDD0}', '\u{FDD1}'];
/// What lies between these takes its own direction, and does not change that of the text around it.
const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// How a message will be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Plain,
    Markup,
}

pub(crate) fn is_isolate(letter: char) -> bool {
    matches!(letter, '\u{2066}'..='\u{2069}')
}

/// Whether any of a text could run from right to left.
pub(crate) fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    !text.is_ascii()
        && text.chars().any(|it| {
            it >= '\u{590}' && matches!(unicode_bidi::bidi_class(it), R | AL | AN | RLE | RLO | RLI)
        })
}

/// An argument, without what would let it out.
pub(super) fn fenced(argument: &str) -> String {
    let inside = argument.chars().filter(|it| !(FENCE.contains(it) || is_isolate(*it)));
    [FENCE[0]].into_iter().chain(inside).chain([FENCE[1]]).collect()
}

/// A resolved pattern without the fences around its arguments.
pub(super) fn unfenced(text: &str) -> String {
    text.replace(FENCE, "")
}

/// In markup an argument is escaped and always isolated, so that it can complete no tag or entity either.
pub(super) fn finish(text: &str, syntax: Syntax, language: Language) -> String {
    let is_markup = syntax == Syntax::Markup;
    let isolates =
        is_markup || language.direction() == ReadingDirection::RightToLeft || has_right_to_left(text);
    let (mut finished, mut in_argument, mut awaited) = (String::with_capacity(text.len()), false, None);
    let mut letters = 0;
    for letter in text.chars() {
        match letter {
            _ if FENCE.contains(&letter) => {
                in_argument = letter == FENCE[0];
                if isolates {
                    finished.push(ISOLATE[usize::from(!in_argument)]);
                }
            }
            '<' if in_argument && is_markup => finished += "&lt;",
            '>' if in_argument && is_markup => finished += "&gt;",
            '&' if in_argument && is_markup => finished += "&amp;",
            _ if in_argument || !language.is_pseudo() => finished.push(letter),
            _ => {
                // The names in tags and entities must stay.
                awaited = match (awaited, letter) {
                    (None, '<') if is_markup => Some(">"),
                    (None, '&') if is_markup => Some("; "),
                    (ends, _) => ends.filter(|it: &&str| !it.contains(letter)),
                };
                letters += usize::from(awaited.is_none());
                finished.push(if awaited.is_none() { accented(letter) } else { letter });
                finished.extend(
                    awaited.is_none().then(|| accented(letter)).filter(|_| "aeiouy".contains(letter)),
                );
            }
        }
    }
    // With its doubled vowels that is about half as long again, and more if it is short.
    if language.is_pseudo() { format!("[{finished}{}]", "·".repeat(1 + letters / 12)) } else { finished }
}

fn accented(letter: char) -> char {
    let index = "aceinosuyzACEINOSUYZ".chars().position(|it| it == letter);
    index.and_then(|index| "åçéîñöšüýžÅÇÉÎÑÖŠÜÝŽ".chars().nth(index)).unwrap_or(letter)
}
