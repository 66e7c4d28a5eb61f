//! Turns the strings of a file into messages that can be translated.

use std::sync::Arc;

use super::report::{Report, Site, SourceFile};
use crate::{data::Data, diagnostic::Code, locale::tr, markup::syntax::ast::Notes};

/// A string that has become a message.
pub struct Translatable {
    pub key: String,
    pub text: String,
    pub notes: Notes,
    pub site: Site,
    /// The class's file, if the key is made of an id there. Of several such lines with one key, only the last shows.
    pub owner: Option<Arc<str>>,
}

/// Makes the messages of one class.
pub struct Localiser<'a> {
    pub class_id: &'a str,
    pub source: &'a SourceFile,
    pub report: &'a mut Report,
    /// Where it lists each message, if a tool has asked for that.
    pub found: Option<&'a mut Vec<Translatable>>,
}

impl Localiser<'_> {
    /// Makes messages of a string or of those in a list. With no key, each is named for its words.
    pub fn localised(&mut self, site: &Site, data: &Data, notes: &Notes, key_of_id: Option<String>) -> Data {
        let owner = (notes.key.is_none() && key_of_id.is_some()).then(|| self.source.path.clone());
        let key = notes.key.as_ref().map(|key| key.text.to_string()).or(key_of_id);
        if !data.items().is_empty() {
            let notes = Notes { key: None, ..notes.clone() };
            let item = |(item, number)| {
                self.localised(site, item, &notes, key.as_ref().map(|key| format!("{key}-{number}")))
            };
            return data.items().iter().zip(1..).map(item).collect();
        }
        let Some(text) = data.as_str() else { return data.clone() };
        if let Some(most) = notes.most_characters.filter(|&most| text.chars().count() as f64 > most) {
            self.report.warn(
                site,
                Code::WrongValue,
                format!("this has more than its {most} characters"),
                || None,
            );
        }
        if notes.is_never_localised || (text.is_empty() && notes.key.is_none()) {
            return data.clone();
        }
        let key = key.or_else(|| self.key_of_words(text));
        // Words that give no key, as those of other scripts do not, are listed too, so that a tool can warn of them.
        let has_letters = text.contains(char::is_alphabetic);
        if let Some(found) = &mut self.found
            && (key.is_some() || has_letters)
        {
            let key = key.clone().unwrap_or_else(|| format!("{}-{text}", self.class_id));
            found.push(Translatable {
                key,
                text: text.to_owned(),
                notes: notes.clone(),
                site: site.clone(),
                owner,
            });
        }
        key.map_or_else(|| data.clone(), |key| tr(key).or_verbatim(text.to_owned()).into())
    }

    fn key_of_words(&self, text: &str) -> Option<String> {
        let words =
            text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let slug = words.take(8).collect::<Vec<_>>().join("-").to_lowercase();
        slug.contains(|letter: char| letter.is_ascii_alphabetic())
            .then(|| format!("{}-{slug}", self.class_id))
    }
}
