//! Changes to a document's text that keep its layout, and every byte that they need not touch.

use std::ops::Range;

use super::{
    Document,
    ast::{Extent, Span},
    lexer::{Kind, Token, ends_line},
};

const USUAL_INDENT: &str = "    ";

/// Statements on their way to a place. Their lines end in `\n`, and are indented as if they stood at the top of a file.
pub struct Snippet {
    pub text: String,
    /// How many of its lines are comments above the statement.
    pub lead: usize,
    /// The statement's own indentation within it.
    pub inset: usize,
}

impl Snippet {
    pub fn new(text: String) -> Self {
        Self { text, lead: 0, inset: 0 }
    }

    /// It in the block of a new statement.
    pub fn within(self, header: &str, unit: &str) -> Self {
        let text = format!("{header} {{\n{unit}{}\n}}", indented(&self.text, "\n", unit));
        Self { text, lead: self.lead + 1, inset: self.inset + unit.len() }
    }

    /// It with another on the lines below.
    pub fn followed_by(self, next: Self) -> Self {
        Self { text: format!("{}\n{}", self.text, next.text), ..self }
    }

    fn fits_inline(&self) -> bool {
        !self.text.contains('\n') && !self.text.contains("//")
    }
}

/// Each line but the first, unless it is empty.
fn indented(text: &str, line_end: &str, indent: &str) -> String {
    let line = |(index, line): (usize, &str)| match index {
        0 => line.to_owned(),
        _ => [line_end, if line.is_empty() { "" } else { indent }, line].concat(),
    };
    text.split('\n').enumerate().map(line).collect()
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() && !ends_line(letter)
}

/// All its places are those of the text before any change.
pub struct Patch<'a> {
    document: &'a Document,
    splices: Vec<Splice>,
}

struct Splice {
    bytes: Range<usize>,
    text: String,
    /// Where in that a snippet's statement starts.
    mark: Option<usize>,
}

impl<'a> Patch<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, splices: Vec::new() }
    }

    /// The file, and where the statement of the last snippet now starts.
    pub fn finish(mut self) -> (Vec<u8>, Option<u32>) {
        self.splices.sort_by_key(|it| it.bytes.start);
        let (old, mut new, mut copied, mut marked) = (self.text(), String::new(), 0, None);
        for Splice { bytes, text, mark } in self.splices {
            // Two may claim the same spaces.
            new += &old[copied..bytes.start.max(copied)];
            marked = mark.map(|it| (new.len() + it) as u32).or(marked);
            new += &text;
            copied = copied.max(bytes.end);
        }
        (self.document.encode(&(new + &old[copied..])), marked)
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.splice(span.bytes(), text.into());
    }

    /// Takes a statement out, with its lines if it has them to itself.
    pub fn remove(&mut self, span: Span) {
        let (text, Range { start, end }) = (self.text(), span.bytes());
        let rest = text[end..].trim_start_matches(|it| is_blank(it) || it == ';');
        let (next, is_last) = (text.len() - rest.len(), rest.is_empty() || rest.starts_with(ends_line));
        let bytes = match self.starts_line(start) {
            true if is_last => {
                let line_end =
                    if rest.starts_with("\r\n") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
                self.document.line_start(start)..next + line_end
            }
            false if is_last => self.before_blanks(start)..next,
            false if rest.starts_with('}') => self.before_blanks(start)..end,
            _ => start..next,
        };
        self.splice(bytes, String::new());
    }

    /// Takes several statements out, which are in order. Those that follow each other on one line go as one.
    pub fn remove_all(&mut self, spans: &[Span]) {
        let are_neighbours = |one: &Span, next: &Span| {
            let between = self.document.text.get(one.end as usize..next.start as usize);
            between.is_some_and(|between| between.chars().all(|letter| is_blank(letter) || letter == ';'))
        };
        let runs: Vec<_> = spans.chunk_by(are_neighbours).map(|run| run[0].to(run[run.len() - 1])).collect();
        for run in runs {
            self.remove(run);
        }
    }

    /// Adds lines to a statement's block: after the one that ends at `after`, or else first.
    pub fn add_lines(&mut self, to: Extent, after: Option<u32>, lines: &[String]) {
        let inline = lines.join("  ");
        let Some(block) = to.block else {
            return self.insert(to.span.end as usize, format!(" {{ {inline} }}"));
        };
        let at = after.unwrap_or(block.start + 1) as usize;
        if let Some(end) = self.end_of_quiet_line(at) {
            let start = [self.document.line_end(), &self.indent_in(to)].concat();
            return self.insert(end, lines.iter().flat_map(|it| [&start, it]).map(String::as_str).collect());
        }
        let rest = &self.text()[at..];
        let gap = match (after, rest.trim_start().starts_with('}')) {
            (None, true) if rest.starts_with('}') => " ",
            (None, false) => {
                if rest.starts_with(is_blank) {
                    " "
                } else {
                    "  "
                }
            }
            (Some(_), _) if !rest.starts_with(|it| is_blank(it) || it == ';' || it == '}') => "  ",
            _ => "",
        };
        self.insert(at, format!("{}{inline}{gap}", if after.is_some() { "  " } else { " " }));
    }

    /// Makes a snippet the last in a statement's block, which it spreads over several lines.
    pub fn append(&mut self, to: Extent, snippet: &Snippet) {
        let (line_end, inner) = (self.document.line_end(), self.indent_in(to));
        let (opening, closing) =
            ([line_end, &inner].concat(), [line_end, self.indent_at(to.span.start as usize)].concat());
        let Some(block) = to.block else {
            let end = to.span.end as usize;
            return self.put(end..end, &format!(" {{{opening}"), snippet, &inner, &(closing + "}"));
        };
        let (open, close) = (block.start as usize + 1, block.end as usize - 1);
        if self.starts_line(close) {
            let start = self.document.line_start(close);
            return self.put(start..start, &inner, snippet, &inner, line_end);
        }
        let inside = &self.text()[open..close];
        if !inside.trim().is_empty() && !inside.contains(ends_line) {
            self.splice(open..close - inside.trim_start().len(), opening.clone());
        }
        self.put(self.before_blanks(close)..close, &opening, snippet, &inner, &closing);
    }

    /// Puts a snippet above a statement and its comments.
    pub fn put_before(&mut self, statement: Span, snippet: &Snippet) {
        let start = self.with_comments(statement).start as usize;
        let (indent, line_end) = (self.indent_for(start), self.document.line_end());
        let line_break = [line_end, &indent].concat();
        match self.starts_line(start) {
            true => {
                let start = self.document.line_start(start);
                self.put(start..start, &indent, snippet, &indent, line_end)
            }
            false if snippet.fits_inline() => self.put(start..start, "", snippet, "", "  "),
            false => self.put(self.before_blanks(start)..start, &line_break, snippet, &indent, &line_break),
        }
    }

    pub fn put_after(&mut self, statement: Span, snippet: &Snippet) {
        let (end, indent) = (statement.end as usize, self.indent_for(statement.start as usize));
        let line_break = [self.document.line_end(), &indent].concat();
        match self.end_of_quiet_line(end) {
            Some(end) => self.put(end..end, &line_break, snippet, &indent, ""),
            None if snippet.fits_inline() => self.put(end..end, "  ", snippet, "", " "),
            None => {
                let next = self.text().len() - self.text()[end..].trim_start_matches(is_blank).len();
                self.put(end..next, &line_break, snippet, &indent, &line_break)
            }
        }
    }

    /// Puts a snippet at the end of the file, below an empty line.
    pub fn put_last(&mut self, snippet: &Snippet) {
        let (text, line_end) = (self.text(), self.document.line_end());
        let ends = text[text.trim_end().len()..].replace("\r\n", "\n").matches(ends_line).count();
        let missing = if text.trim().is_empty() { 0 } else { 2_usize.saturating_sub(ends) };
        self.put(text.len()..text.len(), &line_end.repeat(missing), snippet, "", line_end);
    }

    /// Adds a declaration, such as a style: above the root or the first `with`, and otherwise at the end of the file.
    pub fn add_declaration(&mut self, text: &str) {
        let file = &self.document.file;
        match file.roots.first().or(file.additions.first()) {
            Some(root) => {
                let (start, line_end) =
                    (self.with_comments(root.extent.span).start as usize, self.document.line_end());
                self.insert(start, [&indented(text, line_end, ""), line_end, line_end].concat());
            }
            None => self.put_last(&Snippet::new(text.into())),
        }
    }

    /// Takes a declaration out, with the empty lines below it.
    pub fn remove_declaration(&mut self, span: Span) {
        let rest = &self.text()[span.end as usize..];
        self.splice(span.start as usize..self.text().len() - rest.trim_start().len(), String::new());
    }

    /// Adds a `use` line: below the last, or else above the first statement.
    pub fn add_import(&mut self, line: &str) {
        let (file, line_end) = (&self.document.file, self.document.line_end());
        if let Some(last) = file.uses.last() {
            let end = last.alias.as_ref().unwrap_or(&last.source).span.end as usize;
            return self.insert(self.end_of_quiet_line(end).unwrap_or(end), [line_end, line].concat());
        }
        let first = self.document.tokens.iter().find(|it| !it.kind.is_trivia());
        let start = first.map_or(0, |it| self.with_comments(it.span).start as usize);
        self.insert(start, [line, line_end, if first.is_some() { line_end } else { "" }].concat());
    }

    /// A statement with the lines of comments just above it and a comment at its end, if it has its lines to itself.
    pub fn with_comments(&self, statement: Span) -> Span {
        let end = self
            .end_of_quiet_line(statement.end as usize)
            .filter(|_| self.starts_line(statement.start as usize));
        let Some(end) = end else { return statement };
        let mut start = statement.start;
        for pair in self.document.tokens[..self.token_at(start as usize)].rchunks_exact(2) {
            let is_just_above = self.document.line_at(pair[0].span.end) + 1 == self.document.line_at(start);
            if (pair[0].kind, pair[1].kind) != (Kind::Comment, Kind::Space)
                || !(is_just_above && self.starts_line(pair[0].span.start as usize))
            {
                break;
            }
            start = pair[0].span.start;
        }
        Span { start, end: self.before_blanks(end) as u32 }
    }

    /// A copy of some text that holds a statement at `start`, with some words in it replaced. Those are in order.
    pub fn copy(&self, span: Span, start: u32, words: &[(Span, String)]) -> Snippet {
        let (mut text, mut copied) = (String::new(), span.start);
        for (word, new) in words {
            text.extend([self.document.source(Span { start: copied, end: word.start }), new]);
            copied = word.end;
        }
        text += self.document.source(Span { start: copied, end: span.end });
        let (text, indent) = (text.replace("\r\n", "\n").replace('\r', "\n"), self.indent_at(start as usize));
        let lines: Vec<_> = text.split('\n').map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
        let lead = self
            .document
            .source(Span { start: span.start, end: start })
            .replace("\r\n", "\n")
            .matches(['\n', '\r'])
            .count();
        Snippet { text: lines.join("\n"), lead, inset: 0 }
    }

    /// What the file indents one level by.
    pub fn indent_unit(&self) -> &'a str {
        let statements = self.document.tokens.iter().filter(|it| it.kind == Kind::Name);
        let starts = statements.map(|it| it.span.start as usize).filter(|&it| self.starts_line(it));
        starts.map(|it| self.indent_at(it)).find(|it| !it.is_empty()).unwrap_or(USUAL_INDENT)
    }

    fn text(&self) -> &'a str {
        &self.document.text
    }

    fn splice(&mut self, bytes: Range<usize>, text: String) {
        self.splices.push(Splice { bytes, text, mark: None });
    }

    fn insert(&mut self, at: usize, text: String) {
        self.splice(at..at, text);
    }

    fn put(&mut self, bytes: Range<usize>, before: &str, snippet: &Snippet, indent: &str, after: &str) {
        let (line_end, body) =
            (self.document.line_end(), indented(&snippet.text, self.document.line_end(), indent));
        let lead = body.split_inclusive(line_end).take(snippet.lead).map(str::len).sum::<usize>();
        let mark = before.len() + if lead == 0 { 0 } else { lead + indent.len() + snippet.inset };
        self.splices.push(Splice { bytes, text: [before, &body, after].concat(), mark: Some(mark) });
    }

    fn before_blanks(&self, at: usize) -> usize {
        self.text()[..at].trim_end_matches(is_blank).len()
    }

    fn starts_line(&self, at: usize) -> bool {
        self.before_blanks(at) == self.document.line_start(at)
    }

    fn indent_at(&self, at: usize) -> &'a str {
        let line = &self.text()[self.document.line_start(at)..];
        &line[..line.len() - line.trim_start_matches(is_blank).len()]
    }

    /// For a new line beside a statement.
    fn indent_for(&self, start: usize) -> String {
        [self.indent_at(start), if self.starts_line(start) { "" } else { self.indent_unit() }].concat()
    }

    /// For a new line in a statement's block.
    fn indent_in(&self, statement: Extent) -> String {
        let inside = statement.block.into_iter().flat_map(|block| {
            self.tokens_from(block.start as usize + 1).take_while(move |it| it.span.end < block.end)
        });
        let first = inside.filter(|it| it.kind != Kind::Space).map(|it| it.span.start as usize).next();
        match first.filter(|&it| self.starts_line(it)) {
            Some(first) => self.indent_at(first).into(),
            None => [self.indent_at(statement.span.start as usize), self.indent_unit()].concat(),
        }
    }

    /// Where a line ends, if nothing but comments is on the rest of it.
    fn end_of_quiet_line(&self, at: usize) -> Option<usize> {
        for token in self.tokens_from(at) {
            match (token.kind, self.document.source(token.span).find(ends_line)) {
                (Kind::Space, Some(end)) => return Some(token.span.start as usize + end),
                (Kind::Space | Kind::Comment | Kind::Semicolon, None) => {}
                _ => return None,
            }
        }
        Some(self.text().len())
    }

    fn token_at(&self, at: usize) -> usize {
        self.document.tokens.partition_point(|it| (it.span.start as usize) < at)
    }

    fn tokens_from(&self, at: usize) -> impl Iterator<Item = &'a Token> + use<'a> {
        self.document.tokens[self.token_at(at)..].iter()
    }
}
