//! One file, parsed.

use std::{fmt, path::Path};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{
    ast::{File, Span},
    lexer::{self, Token, ends_line},
    parser,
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
    pub(in crate::markup) text: String,
    /// What its byte order mark says.
    mark: Option<&'static Encoding>,
    pub(super) tokens: Vec<Token>,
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
        let (mark, tokens) = (Encoding::for_bom(bytes).map(|it| it.0), lexer::tokens(&text));
        let (file, faults) = parser::parse(&text, &tokens);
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

    /// Other text in its encoding.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.mark.is_some() { "\u{FEFF}" } else { "" });
        match self.mark {
            Some(it) if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(it) if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    pub(in crate::markup) fn path(&self) -> &str {
        &self.path
    }

    pub(in crate::markup) fn source(&self, span: Span) -> &str {
        &self.text[span.bytes()]
    }

    /// Counted from 1.
    pub(in crate::markup) fn line_at(&self, byte: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    pub(super) fn line_start(&self, byte: usize) -> usize {
        self.line_starts[self.line_at(byte as u32) - 1] as usize
    }

    pub(in crate::markup) fn locate(&self, diagnostic: Diagnostic, span: Span) -> Diagnostic {
        let line = self.line_at(span.start);
        let (start, end) = (
            self.line_starts[line - 1],
            self.line_starts.get(line).map_or(self.text.len(), |&it| it as usize),
        );
        let text = self.text[start as usize..end].trim_end_matches(ends_line);
        diagnostic.at(line, text, (span.start - start) as usize..(span.end - start) as usize)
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
