//! A Fluent file as its lines, so that messages can be changed and every other line stays as it is.

use std::fmt;

use rustc_hash::FxHashMap;

/// A message's value, or one of its attributes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MessageKey {
    pub id: String,
    pub attribute: Option<String>,
}

/// What a comment such as `# @note .Text: …` says about a part of the message below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    /// The `.dui` file that has the string.
    File,
    /// The string's words when the file was last updated.
    Source,
    Note,
    Max,
    /// Why a translator should look at it again. It stays until they delete it.
    Review,
    /// No file has the string any more.
    Unused,
}

pub struct FluentFile {
    entries: Vec<Entry>,
    /// The index of the entry that defines each message, which is the last if there are several.
    indices: FxHashMap<String, usize>,
}

enum Entry {
    Message(Message),
    /// An empty line, a comment that belongs to no message, or a line of a term.
    Line(String),
}

struct Message {
    id: String,
    /// The lines of the comment just above it.
    comment: Vec<String>,
    /// Its value, which may be empty, and then its attributes.
    parts: Vec<Part>,
}

struct Part {
    attribute: Option<String>,
    /// Its first line, up to and with the `=`.
    head: String,
    /// All that follows the `=`.
    pattern: String,
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}

/// A pattern on one line that shows exactly this text.
pub fn pattern_for(text: &str) -> String {
    let inner = text.len() - text.trim_start().len()..text.trim_end().len();
    let mut pattern = String::new();
    for (at, letter) in text.char_indices() {
        match letter {
            _ if letter.is_control() => pattern += &format!("{{\"\\u{:04X}\"}}", u32::from(letter)),
            _ if "{}".contains(letter) || !inner.contains(&at) => pattern += &format!("{{\"{letter}\"}}"),
            _ => pattern.push(letter),
        }
    }
    pattern
}

impl MessageKey {
    /// `None` if Fluent cannot spell it.
    pub fn parse(key: &str) -> Option<Self> {
        let (id, attribute) = key.split_once('.').map_or((key, None), |(id, name)| (id, Some(name)));
        let is_valid = is_identifier(id) && attribute.is_none_or(is_identifier);
        is_valid.then(|| Self { id: id.into(), attribute: attribute.map(Into::into) })
    }

    /// How a comment about it starts.
    fn comment_start(&self, tag: Tag) -> String {
        let word = match tag {
            Tag::File => "file",
            Tag::Source => "source",
            Tag::Note => "note",
            Tag::Max => "max",
            Tag::Review => "review",
            Tag::Unused => "unused",
        };
        match &self.attribute {
            Some(attribute) => format!("# @{word} .{attribute}:"),
            None => format!("# @{word}:"),
        }
    }
}

impl fmt::Display for MessageKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id)?;
        self.attribute.iter().try_for_each(|attribute| write!(f, ".{attribute}"))
    }
}

impl FluentFile {
    /// `text` must be valid Fluent.
    pub fn parse(text: &str) -> Self {
        let mut file = Self { entries: Vec::new(), indices: FxHashMap::default() };
        let mut empty_lines = Vec::new();
        for line in text.lines().flat_map(|line| line.split('\r')) {
            let (name, pattern) = line.split_once('=').unwrap_or(("", ""));
            let part = |attribute| Part { attribute, head: format!("{name}="), pattern: pattern.into() };
            let starts_other_entry = line.starts_with('#') || (line.starts_with('-') && !name.is_empty());
            if line.trim_matches(' ').is_empty() {
                empty_lines.push(line);
            } else if is_identifier(name.trim_end()) {
                file.entries.extend(empty_lines.drain(..).map(|line| Entry::Line(line.into())));
                let comment = file.take_comment();
                file.push(Message { id: name.trim_end().into(), comment, parts: vec![part(None)] });
            } else if let Some(Entry::Message(Message { parts, .. })) = file.entries.last_mut()
                && let Some(last) = parts.last_mut()
                && !starts_other_entry
            {
                last.pattern.extend(empty_lines.drain(..).flat_map(|line| ["\n", line]));
                match name.trim().strip_prefix('.').filter(|name| is_identifier(name)) {
                    Some(attribute) => parts.push(part(Some(attribute.into()))),
                    None => last.pattern.extend(["\n", line]),
                }
            } else {
                file.entries.extend(empty_lines.drain(..).chain([line]).map(|line| Entry::Line(line.into())));
            }
        }
        file.entries.extend(empty_lines.into_iter().map(|line| Entry::Line(line.into())));
        file
    }

    /// The key of each value and attribute.
    pub fn keys(&self) -> Vec<MessageKey> {
        let mut keys = Vec::new();
        for entry in &self.entries {
            if let Entry::Message(Message { id, parts, .. }) = entry {
                let written = parts.iter().filter(|part| !part.pattern.trim().is_empty());
                keys.extend(
                    written.map(|part| MessageKey { id: id.clone(), attribute: part.attribute.clone() }),
                );
            }
        }
        keys
    }

    /// Whether it has the message of a key, with or without that key's attribute.
    pub fn has_message(&self, key: &MessageKey) -> bool {
        self.message(key).is_some()
    }

    /// What follows the `=` of a value or attribute, from its first word on that line.
    pub fn pattern(&self, key: &MessageKey) -> Option<&str> {
        let part = self.message(key)?.parts.iter().find(|part| part.attribute == key.attribute)?;
        Some(part.pattern.trim_start_matches(' ').trim_end()).filter(|pattern| !pattern.is_empty())
    }

    /// The line that a message starts on, counted from 0.
    #[cfg(feature = "lsp")]
    pub fn line_of(&self, key: &MessageKey) -> Option<usize> {
        let lines = |entry: &Entry| match entry {
            Entry::Message(Message { comment, parts, .. }) => {
                comment.len() + parts.iter().map(|part| part.pattern.split('\n').count()).sum::<usize>()
            }
            Entry::Line(_) => 1,
        };
        let above: usize = self.entries[..*self.indices.get(&key.id)?].iter().map(lines).sum();
        Some(above + self.message(key)?.comment.len())
    }

    /// Adds the message at the end of the file if it is new.
    pub fn set_pattern(&mut self, key: &MessageKey, pattern: &str) {
        if !self.indices.contains_key(&key.id) {
            if self.entries.last().is_some_and(|last| !last.is_empty_line()) {
                self.entries.push(Entry::Line(String::new()));
            }
            let value = Part { attribute: None, head: format!("{} =", key.id), pattern: String::new() };
            self.push(Message { id: key.id.clone(), comment: Vec::new(), parts: vec![value] });
        }
        let Some(Message { parts, .. }) = self.message_mut(key) else { return };
        let pattern = if pattern.starts_with('\n') { pattern.to_owned() } else { format!(" {pattern}") };
        match (parts.iter_mut().find(|part| part.attribute == key.attribute), &key.attribute) {
            (Some(part), _) => part.pattern = pattern,
            (None, Some(name)) => {
                parts.push(Part { attribute: Some(name.clone()), head: format!("    .{name} ="), pattern })
            }
            (None, None) => {}
        }
    }

    /// Removes a value or an attribute with its tags. A message with nothing left is not written.
    pub fn remove(&mut self, key: &MessageKey) {
        for tag in [Tag::File, Tag::Source, Tag::Note, Tag::Max, Tag::Review, Tag::Unused] {
            self.set_tag(key, tag, None);
        }
        let Some(Message { parts, .. }) = self.message_mut(key) else { return };
        match key.attribute {
            Some(_) => parts.retain(|part| part.attribute != key.attribute),
            None => parts[0].pattern.clear(),
        }
    }

    pub fn tag(&self, key: &MessageKey, tag: Tag) -> Option<&str> {
        let start = key.comment_start(tag);
        self.message(key)?.comment.iter().find_map(|line| Some(line.strip_prefix(&start)?.trim_matches(' ')))
    }

    /// Writes or removes one line of the message's comment.
    pub fn set_tag(&mut self, key: &MessageKey, tag: Tag, words: Option<&str>) {
        let start = key.comment_start(tag);
        let Some(Message { comment, .. }) = self.message_mut(key) else { return };
        let line =
            words.map(|words| format!("{start} {}", words.replace(['\n', '\r'], " ").trim_matches(' ')));
        match (comment.iter().position(|line| line.starts_with(&start)), line) {
            (Some(index), Some(line)) => comment[index] = line,
            (Some(index), None) => _ = comment.remove(index),
            (None, line) => comment.extend(line),
        }
    }

    fn push(&mut self, message: Message) {
        self.indices.insert(message.id.clone(), self.entries.len());
        self.entries.push(Entry::Message(message));
    }

    /// Takes the lines of a message's comment off the end.
    fn take_comment(&mut self) -> Vec<String> {
        let is_comment =
            |entry: &mut Entry| matches!(entry, Entry::Line(line) if line == "#" || line.starts_with("# "));
        let mut comment = Vec::new();
        while let Some(Entry::Line(line)) = self.entries.pop_if(is_comment) {
            comment.push(line);
        }
        comment.reverse();
        comment
    }

    fn message(&self, key: &MessageKey) -> Option<&Message> {
        match &self.entries[*self.indices.get(&key.id)?] {
            Entry::Message(message) => Some(message),
            Entry::Line(_) => None,
        }
    }

    fn message_mut(&mut self, key: &MessageKey) -> Option<&mut Message> {
        match &mut self.entries[*self.indices.get(&key.id)?] {
            Entry::Message(message) => Some(message),
            Entry::Line(_) => None,
        }
    }
}

impl Entry {
    fn is_empty_line(&self) -> bool {
        matches!(self, Self::Line(line) if line.trim().is_empty())
    }

    /// Whether it is a message that has lost all its parts, and has no comment of a person's.
    fn is_gone(&self) -> bool {
        matches!(self, Self::Message(message) if message.is_empty() && message.comment.is_empty())
    }
}

impl Message {
    fn is_empty(&self) -> bool {
        self.parts.iter().all(|part| part.pattern.trim().is_empty())
    }
}

impl fmt::Display for FluentFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, entry) in self.entries.iter().enumerate() {
            match entry {
                _ if entry.is_empty_line() && self.entries.get(index + 1).is_some_and(Entry::is_gone) => {}
                Entry::Line(line) => writeln!(f, "{line}")?,
                Entry::Message(message) => {
                    message.comment.iter().try_for_each(|line| writeln!(f, "{line}"))?;
                    if !message.is_empty() {
                        message
                            .parts
                            .iter()
                            .try_for_each(|part| writeln!(f, "{}{}", part.head, part.pattern))?;
                    }
                }
            }
        }
        Ok(())
    }
}
