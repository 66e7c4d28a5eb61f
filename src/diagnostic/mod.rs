//! Mistakes that the toolkit finds, in a `.dui` file or while the UI runs.

mod stream;

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
pub(crate) use stream::Diagnostics;

/// A longer line is not quoted.
const LONGEST_EXCERPT: usize = 2000;

/// The most errors, and the most warnings, that one check reports.
pub(crate) const MOST_DIAGNOSTICS: usize = 100;

/// How grave a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Something has no effect, and the rest works.
    Warning,
    /// The file cannot be used.
    Error,
}

macro_rules! codes {
    ($($(#[doc = $doc:literal])* $name:ident = $number:literal,)*) => {
        /// A kind of [`Diagnostic`]. It shows as `DUI` and its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])* $name = $number,)*
        }

        impl Code {
            /// Each, with what it means.
            pub const ALL: &[(Self, &str)] = &[$((Self::$name, concat!($($doc),*).trim_ascii())),*];
        }
    };
}

codes! {
    /// A character that has no meaning there
    StrayCharacter = 1001,
    /// A string or comment that does not end
    Unclosed = 1002,
    /// A malformed number, colour or escape
    Malformed = 1003,
    /// A file that cannot be read, is too large, or is neither UTF-8 nor UTF-16
    Unreadable = 1004,
    /// A token that the grammar does not allow there
    UnexpectedToken = 2001,
    /// A class with no root or several
    NoSingleRoot = 2006,
    /// An import that failed or is cyclic
    Import = 2012,
    /// Nesting past the limit
    TooDeep = 2013,
    /// A name that is given twice
    Repeated = 3001,
    /// An unknown type or attachment
    UnknownType = 3003,
    /// An unknown style
    UnknownStyle = 3004,
    /// An unknown id, prop, field, event, function or state
    UnknownName = 3005,
    /// Styles that are based on each other
    StyleCycle = 3015,
    /// A second default slot
    SecondDefaultSlot = 3022,
    /// An unknown property
    UnknownProperty = 4001,
    /// A value of the wrong kind
    WrongValue = 4003,
    /// An unknown resource or theme token
    UnknownResource = 4007,
    /// A font or image that is missing or unusable
    MissingAsset = 4008,
    /// A name or a value that is accepted and has no effect
    NotHonoured = 4020,
    /// Something that cannot stand where it does
    Misplaced = 5001,
    /// Content for a slot that is not declared
    UndeclaredSlot = 5020,
    /// A class that contains or extends itself
    ContainsItself = 6001,
    /// A class of too many widgets
    TooMany = 6002,
    /// While running: messages of one type were dropped, because too many of them waited
    MessagesDropped = 7001,
    /// While running: something was refused or cut down, because it is past a limit
    OverLimit = 7002,
    /// While running: a glyph, a translation or something that a text names is not there
    Missing = 7003,
    /// While running: widgets or hooks keep changing each other
    NotSettled = 7004,
    /// While running: a two-way binding could not write its value
    WriteFailed = 7005,
    /// While running: something cannot be shown, drawn or played
    NotShown = 7006,
    /// While running: the window, a device or the file system has failed
    Platform = 7007,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DUI{}", *self as u16)
    }
}

/// One mistake, in a `.dui` file or in what a game has asked of a running UI. It displays as rustc's do, with an excerpt
/// if it has one.
///
/// ```
/// # use proscenium::{Code, prelude::*};
/// let mut ui = Ui::new();
/// ui.player(PlayerId::ONE).open(Layer::GAME, text("0").name("Score").with_data("Best", 10));
/// ui.update(Frame::new(0.0));
/// let diagnostic = ui.drain_diagnostics().next().unwrap();
/// assert_eq!(diagnostic.code, Code::UnknownName);
/// assert!(diagnostic.message.starts_with("Score: Best was not set"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether what it is about can still be used.
    pub severity: Severity,
    /// What kind of mistake it is.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The file, or an empty string if the mistake is in none.
    pub path: String,
    /// The line in its file, counted from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// The line, and the bytes of it that are meant.
    excerpt: Option<(String, Range<usize>)>,
    /// The bytes of the file's text that are meant.
    pub(crate) bytes: Range<u32>,
}

impl Diagnostic {
    /// An error at the start of a file.
    pub(crate) fn new(code: Code, path: &str, message: impl Into<String>) -> Self {
        let (message, path) = (message.into(), path.to_owned());
        Self {
            severity: Severity::Error,
            code,
            message,
            help: None,
            path,
            line: 1,
            column: 1,
            excerpt: None,
            bytes: 0..0,
        }
    }

    /// A warning that is about no file, for [`Ui::report`](crate::Ui::report).
    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(code, "", message) }
    }

    /// Its line, and the bytes of that which are meant, unless the line is very long.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.excerpt.as_ref().map(|(line, meant)| (line.as_str(), meant.clone()))
    }

    /// The name that its help offers in place of a misspelt one.
    #[cfg(feature = "lsp")]
    pub(crate) fn suggested_name(&self) -> Option<&str> {
        self.help.as_deref()?.strip_prefix("did you mean `")?.strip_suffix("`?")
    }

    pub(crate) fn helped(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub(crate) fn at(self, line: usize, text: &str, bytes: Range<usize>) -> Self {
        let bytes = bytes.start.min(text.len())..bytes.end.min(text.len());
        let column = text[..bytes.start].chars().count() + 1;
        Self {
            line,
            column,
            excerpt: (text.len() <= LONGEST_EXCERPT).then(|| (text.to_owned(), bytes)),
            ..self
        }
    }
}

impl fmt::Display for Diagnostic {
    /// With `{:#}` it has a terminal's colours.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&self.message).id(self.code.to_string());
        let group = match &self.excerpt {
            Some((text, bytes)) => {
                let snippet = Snippet::source(text).path(&self.path).line_start(self.line);
                title.element(snippet.annotation(AnnotationKind::Primary.span(bytes.clone())))
            }
            None if self.path.is_empty() => Group::with_title(title),
            None => title.element(Origin::path(&self.path).line(self.line).char_column(self.column)),
        };
        let renderer = if f.alternate() { Renderer::styled() } else { Renderer::plain() };
        f.write_str(&renderer.render(&[group.elements(self.help.iter().map(|it| Level::HELP.message(it)))]))
    }
}

/// The known name that is most like an unknown one, as a question.
pub(crate) fn suggestion(unknown: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let unknown = Some(unknown).filter(|it| it.len() <= 64)?.to_lowercase();
    let rated = known.into_iter().take(10_000).filter(|it| it.as_ref().len() <= 64).map(|name| {
        let lower = name.as_ref().to_lowercase();
        let is_part =
            unknown.len().min(lower.len()) >= 4 && (lower.contains(&unknown) || unknown.contains(&lower));
        let likeness = strsim::normalized_damerau_levenshtein(&unknown, &lower);
        (if is_part { likeness.max(0.6 + likeness * 0.1) } else { likeness }, name.as_ref().to_owned())
    });
    let (_, name) = rated.filter(|it| it.0 >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))?;
    Some(format!("did you mean `{name}`?"))
}

/// A [`suggestion`] to end a message with, after a semicolon. It is empty if no known name is near.
pub(crate) fn suggestion_clause<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    suggestion(written, known).map(|it| format!("; {it}")).unwrap_or_default()
}
