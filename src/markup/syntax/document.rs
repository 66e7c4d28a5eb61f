//! One file, parsed.

use std::{fmt, path::Path};

use encoding_rs::{Encoding, UTF_8};

use super::{
    ast::{File, Span},
    lexer::{self, Token, ends_line},
    parser, printer,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    text_file,
};

pub(in crate::markup) const MOST_MEBIBYTES: u64 = 16;

/// The syntax of one `.dui` file, with every byte of it. It checks no names and reads no other file.
///
/// ```
/// # use proscenium::markup::Document;
/// let source = b"Text Title { Text = } // unfinished\r\n";
/// let document = Document::parse("title.dui", source)?;
/// assert_eq!(document.diagnostics()[0].column, 21);
/// assert_eq!(document.to_bytes(), source);
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Document {
    path: String,
    pub(crate) text: String,
    /// What its byte order mark says.
    mark: Option<&'static Encoding>,
    pub(in crate::markup) tokens: Vec<Token>,
    line_starts: Vec<u32>,
    diagnostics: Vec<Diagnostic>,
    pub(in crate::markup) file: File,
}

impl Document {
    /// Parses UTF-8, or UTF-16 with a byte order mark. `path` is what diagnostics call it. Other bytes, or more than
    /// 16 MiB, are an error; a fault in the syntax is not.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self> {
        let unreadable = |cause: String| Diagnostic::new(Code::Unreadable, path, cause);
        text_file::check_size(bytes, MOST_MEBIBYTES)
            .map_err(|error| Error::Markup(vec![unreadable(error.to_string())]))?;
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        let ends = text.match_indices(ends_line).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|(at, end)| (at + end.len()) as u32)).collect();
        let (mark, mut tokens) = (Encoding::for_bom(bytes).map(|it| it.0), lexer::tokens(&text));
        let (file, faults) = parser::parse(&text, &mut tokens);
        let mut this = Self {
            path: path.into(),
            text: text.into(),
            mark,
            tokens,
            line_starts,
            diagnostics: Vec::new(),
            file,
        };

        if is_malformed {
            let start = this.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default() as u32;
            let fault = unreadable(format!("this is not {}", encoding.name()))
                .helped(Some("save the file as UTF-8".into()));
            return Err(Error::Markup(vec![this.locate(fault, Span { start, end: start })]));
        }
        let located = faults
            .into_iter()
            .map(|it| this.locate(Diagnostic::new(it.code, path, it.message).helped(it.help), it.span));
        this.diagnostics = located.collect();
        Ok(this)
    }

    /// Reads a file and parses it, as [`parse`](Self::parse) does with bytes.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (bytes, path) =
            (text_file::read_bytes(path.as_ref(), MOST_MEBIBYTES), path.as_ref().to_string_lossy());
        Self::parse(
            &path,
            &bytes.map_err(|error| {
                Error::Markup(vec![Diagnostic::new(Code::Unreadable, &path, error.to_string())])
            })?,
        )
    }

    /// What is wrong with its syntax, up to 100 faults.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The file again, in its own encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encode(&self.to_string())
    }

    /// The file in the standard layout, as `proscenium fmt` writes it. It keeps its encoding, its comments and its meaning.
    /// A fault in its syntax is an error.
    ///
    /// ```
    /// # use proscenium::markup::Document;
    /// let document = Document::parse("title.dui", b"Text Title:Big{Width=50 % Text<-a+b}")?;
    /// assert_eq!(document.formatted()?, b"Text Title : Big { Width = 50%  Text <- a + b }\n");
    /// # Ok::<(), proscenium::Error>(())
    /// ```
    pub fn formatted(&self) -> Result<Vec<u8>> {
        self.formatted_text().map(|text| self.encode(&text))
    }

    pub(crate) fn formatted_text(&self) -> Result<String> {
        if !self.diagnostics.is_empty() {
            return Err(Error::Markup(self.diagnostics.clone()));
        }
        let text = printer::print(&self.text, &self.tokens, self.line_end());
        text_file::check_size(&self.encode(&text), MOST_MEBIBYTES).map_err(|error| {
            Error::Markup(vec![Diagnostic::new(
                Code::Unreadable,
                &self.path,
                format!("once formatted, {error}"),
            )])
        })?;
        Ok(text)
    }

    /// The line ending of its first line.
    pub(super) fn line_end(&self) -> &'static str {
        let rest = self.text.find(['\r', '\n']).map_or("", |at| &self.text[at..]);
        ["\r\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("\n")
    }

    /// Other text in its encoding.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        text_file::encode_text(text, self.mark)
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(in crate::markup) fn source(&self, span: Span) -> &str {
        &self.text[span.bytes()]
    }

    /// The tokens that start within a span, but for spaces and comments.
    pub(in crate::markup) fn tokens_in(&self, span: Span) -> impl Iterator<Item = &Token> {
        let first = self.tokens.partition_point(|token| token.span.start < span.start);
        let within = self.tokens[first..].iter().take_while(move |token| token.span.start < span.end);
        within.filter(|token| !token.kind.is_trivia())
    }

    /// Where the names within a span are, such as the parts of `Card.Title`.
    #[cfg(feature = "lsp")]
    pub(in crate::markup) fn names_in(&self, span: Span) -> impl Iterator<Item = Span> {
        self.tokens_in(span).filter(|token| token.kind == lexer::Kind::Name).map(|token| token.span)
    }

    /// Counted from 1.
    pub(in crate::markup) fn line_at(&self, byte: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    pub(super) fn line_start(&self, byte: usize) -> usize {
        self.line_starts[self.line_at(byte as u32) - 1] as usize
    }

    pub(in crate::markup) fn locate(&self, mut diagnostic: Diagnostic, span: Span) -> Diagnostic {
        diagnostic.bytes = span.start..span.end;
        let (line, start) = (self.line_at(span.start), self.line_start(span.start as usize));
        diagnostic.at(
            line,
            self.line_around(span.start),
            span.start as usize - start..span.end as usize - start,
        )
    }

    /// The text of the line that a byte is on, without its ending.
    pub(in crate::markup) fn line_around(&self, byte: u32) -> &str {
        let end = self.line_starts.get(self.line_at(byte)).map_or(self.text.len(), |&next| next as usize);
        self.text[self.line_start(byte as usize)..end].trim_end_matches(ends_line)
    }
}

impl fmt::Display for Document {
    /// Its text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tokens.iter().try_for_each(|token| f.write_str(&self.text[token.span.bytes()]))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Document({:?})", self.path)
    }
}
