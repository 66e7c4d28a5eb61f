//! The parts of a file that an editor can change with a click: misspelt names and colours.

use crate::{
    color::Color,
    diagnostic::Diagnostic,
    gradient::css_color,
    markup::{
        Document,
        syntax::{ast::Span, lexer::Kind},
    },
};

/// Editors stop drawing swatches well before this many.
const MOST_COLORS: usize = 10_000;

/// The misspelt name that a diagnostic is about, and the name that it suggests.
pub fn quick_fix<'d>(document: &Document, diagnostic: &'d Diagnostic) -> Option<(Span, &'d str)> {
    let (suggested, meant) =
        (diagnostic.suggested_name()?, Span { start: diagnostic.bytes.start, end: diagnostic.bytes.end });
    let names = document.tokens_in(meant).filter_map(|token| match token.kind {
        Kind::Name => Some(token.span),
        Kind::Text => Some(Span { start: token.span.start + 1, end: token.span.end - 1 }),
        _ => None,
    });
    // The diagnostic may be about a whole path, such as `Shop.Nmae`, of which one part is wrong.
    let names: Vec<_> = names.collect();
    let length = suggested.split('.').count().min(names.len()).max(1);
    let runs = names
        .windows(length)
        .map(|run| run[0].to(run[length - 1]))
        .filter(|run| document.source(*run) != suggested);
    let likeness = |run: &Span| {
        strsim::normalized_damerau_levenshtein(
            &document.source(*run).to_lowercase(),
            &suggested.to_lowercase(),
        )
    };
    let is_short = |run: &Span| run.bytes().len() <= 4 * suggested.len();
    Some((runs.filter(is_short).max_by(|one, other| likeness(one).total_cmp(&likeness(other)))?, suggested))
}

/// Each colour that is written in hex, also inside a gradient or a filter.
pub fn colors(document: &Document) -> Vec<(Span, Color)> {
    let mut all = Vec::new();
    for token in &document.tokens {
        let text = document.source(token.span);
        let is_css =
            token.kind == Kind::Text && (text.contains("-gradient(") || text.contains("drop-shadow("));
        if token.kind != Kind::Color && !is_css {
            continue;
        }
        for (at, _) in text.match_indices('#') {
            let digits = text[at + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            let start = token.span.start + at as u32;
            let span = Span { start, end: start + 1 + digits as u32 };
            all.extend(css_color(document.source(span)).map(|color| (span, color)));
            if all.len() == MOST_COLORS {
                return all;
            }
        }
    }
    all
}
