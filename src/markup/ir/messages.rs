//! Turns the strings of a file into messages that can be translated.

use super::report::{Report, Site};
use crate::{data::Data, diagnostic::Code, locale::tr, markup::syntax::ast::Notes};

/// Makes messages of a string or of those in a list. With no `key`, each is named for its words.
pub fn localised(
    report: &mut Report,
    class_id: &str,
    site: &Site,
    data: &Data,
    notes: &Notes,
    key: Option<String>,
) -> Data {
    let key = notes.key.as_ref().map(|it| it.text.to_string()).or(key);
    if !data.items().is_empty() {
        let notes = Notes { key: None, ..notes.clone() };
        let item = |(it, number)| {
            localised(report, class_id, site, it, &notes, key.as_ref().map(|key| format!("{key}-{number}")))
        };
        return data.items().iter().zip(1..).map(item).collect();
    }
    let Some(text) = data.as_str() else { return data.clone() };
    if let Some(most) = notes.most_characters.filter(|&most| text.chars().count() as f64 > most) {
        report.warn(site, Code::WrongValue, format!("this has more than its {most} characters"), || None);
    }
    let named_for_words = || {
        let words: Vec<_> =
            text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).take(8).collect();
        let slug = words.join("-").to_lowercase();
        slug.contains(|it: char| it.is_ascii_alphabetic()).then(|| format!("{class_id}-{slug}"))
    };
    match key
        .or_else(named_for_words)
        .filter(|_| !notes.is_never_localised && (!text.is_empty() || notes.key.is_some()))
    {
        Some(key) => tr(key).or_verbatim(text.to_owned()).into(),
        None => data.clone(),
    }
}
