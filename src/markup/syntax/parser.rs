//! The parser's place in the tokens, and how it goes on after an error.

use super::{
    ast::{File, Span, Word},
    lexer::{Kind, Role, Token, ends_line},
};
use crate::{
    diagnostic::{Code, MOST_DIAGNOSTICS},
    tree::MAX_DEPTH,
};

const LONGEST_NAME: usize = 512;
const RESERVED: [&str; 12] = [
    "class",
    "style",
    "resources",
    "slot",
    "for",
    "each",
    "in",
    "was",
    "use",
    "timeline",
    "external",
    "ease",
];

/// Whether text can be an id.
pub fn is_name(text: &str) -> bool {
    let is_one_name = || matches!(super::lexer::tokens(text)[..], [Token { kind: Kind::Name, .. }]);
    text.len() <= LONGEST_NAME && is_one_name() && !RESERVED.contains(&text)
}

pub struct Fault {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

/// The statement is given up, and its fault has been noted.
pub struct Stop;

pub type Parsed<T> = Result<T, Stop>;

pub struct Parser<'a> {
    text: &'a str,
    /// The tokens that mean something, each with whether it is the first of its line. The last is the end.
    tokens: Vec<(Token, bool)>,
    at: usize,
    /// How deep it is in nodes, in `if` and loops, and in expressions.
    depths: [usize; 3],
    /// Within brackets, lines do not count.
    open_brackets: usize,
    is_abandoned: bool,
    pub is_in_header: bool,
    pub file: File,
    faults: Vec<Fault>,
}

#[derive(Clone, Copy)]
pub enum Nesting {
    Nodes,
    Flow,
    Values,
}

/// Also gives each token its role.
pub fn parse(text: &str, all: &mut [Token]) -> (File, Vec<Fault>) {
    let (mut tokens, mut starts_line) = (Vec::with_capacity(all.len() / 2), true);
    for &token in &*all {
        match token.kind {
            Kind::Space | Kind::Comment => starts_line |= text[token.span.bytes()].contains(ends_line),
            _ => tokens.push((token, std::mem::take(&mut starts_line))),
        }
    }
    let end = tokens.last().map_or(0, |it| it.0.span.end);
    tokens.push((Token { kind: Kind::End, role: Role::Plain, span: Span { start: end, end } }, true));
    let (at, depths, open_brackets, is_abandoned, is_in_header, file, faults) = Default::default();
    let mut parser =
        Parser { text, tokens, at, depths, open_brackets, is_abandoned, is_in_header, file, faults };
    parser.statements(Kind::End, Parser::declaration);
    for (token, (parsed, _)) in all.iter_mut().filter(|token| !token.kind.is_trivia()).zip(&parser.tokens) {
        token.role = parsed.role;
    }
    (parser.file, parser.faults)
}

impl<'a> Parser<'a> {
    fn token(&self, ahead: usize) -> (Token, bool) {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    /// The next token's kind, on whichever line.
    pub fn peek(&self) -> Kind {
        self.kind_at(0)
    }

    pub fn kind_at(&self, ahead: usize) -> Kind {
        self.token(ahead).0.kind
    }

    /// The kind of a token further on, if that goes on with its line.
    pub fn on_line(&self, ahead: usize) -> Kind {
        let (token, starts_line) = self.token(ahead);
        if starts_line && self.open_brackets == 0 { Kind::End } else { token.kind }
    }

    pub fn text_at(&self, ahead: usize) -> &'a str {
        self.source(self.token(ahead).0.span)
    }

    pub fn source(&self, span: Span) -> &'a str {
        &self.text[span.bytes()]
    }

    pub fn fault_count(&self) -> usize {
        self.faults.len()
    }

    pub fn span(&self) -> Span {
        self.token(0).0.span
    }

    /// The span from a start to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].0.span)
    }

    pub fn advance(&mut self) -> &'a str {
        let text = self.text_at(0);
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        text
    }

    /// Takes the next token if it is of this kind and on this line, and gives it a role.
    pub fn eat_as(&mut self, kind: Kind, role: Role) -> bool {
        if self.on_line(0) == kind {
            self.set_role(role);
        }
        self.eat(kind)
    }

    /// Gives the next token a role.
    pub fn set_role(&mut self, role: Role) {
        self.tokens[self.at].0.role = role;
    }

    pub fn word(&mut self) -> Word {
        let (span, text) = (self.span(), self.advance());
        self.bounded(text, span)
    }

    /// Names are copied into keys and messages, so each must be short.
    fn bounded(&mut self, text: &str, span: Span) -> Word {
        if text.len() > LONGEST_NAME {
            self.note(
                Code::Malformed,
                span,
                format!("this name is longer than the limit of {LONGEST_NAME} bytes"),
                None,
            );
        }
        Word { text: text[..text.floor_char_boundary(LONGEST_NAME)].into(), span }
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        (self.on_line(0) == kind).then(|| self.advance()).is_some()
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.text_at(0) == keyword && self.eat(Kind::Name)
    }

    pub fn expect(&mut self, kind: Kind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { self.unexpected(&format!("`{}`", kind.mark())) }
    }

    /// A name on this line.
    pub fn name(&mut self, what: &str) -> Parsed<Word> {
        if self.on_line(0) == Kind::Name { self.first_name(what) } else { self.unexpected(what) }
    }

    /// Takes a name that may be the first token of its line.
    pub fn first_name(&mut self, what: &str) -> Parsed<Word> {
        match self.text_at(0) {
            _ if self.peek() != Kind::Name => self.unexpected_here(what),
            word if RESERVED.contains(&word) => self.fail(
                Code::UnexpectedToken,
                self.span(),
                format!("expected {what}, found the reserved word `{word}`"),
                None,
            ),
            _ => Ok(self.word()),
        }
    }

    /// Adds the parts that follow a name, each after one of these marks.
    pub fn joined(&mut self, first: Word, marks: &[Kind]) -> Word {
        let mut text = String::new();
        while marks.contains(&self.on_line(0)) && self.on_line(1) == Kind::Name {
            text.extend([self.advance(), self.advance()]);
        }
        if text.is_empty() {
            first
        } else {
            self.bounded(&format!("{}{text}", first.text), self.since(first.span))
        }
    }

    pub fn dotted(&mut self, what: &str) -> Parsed<Word> {
        self.name(what).map(|first| self.joined(first, &[Kind::Dot]))
    }

    /// Whether the name ahead starts a line such as `a.b = 1`.
    pub fn is_at_line(&self) -> bool {
        let parts = (0..).take_while(|it| self.on_line(2 * it + 1) == Kind::Dot).count();
        self.peek() == Kind::Name
            && matches!(
                self.on_line(2 * parts + 1),
                Kind::Assign | Kind::Bind | Kind::Share | Kind::Arrow | Kind::PlusEquals
            )
    }

    pub fn note(&mut self, code: Code, span: Span, message: String, help: Option<String>) {
        if !self.is_abandoned {
            self.faults.push(Fault { code, span, message, help });
        }
        // What follows these would only be noise.
        if code == Code::TooDeep || self.faults.len() >= MOST_DIAGNOSTICS {
            self.is_abandoned = true;
            self.at = self.tokens.len() - 1;
        }
    }

    pub fn fail<T>(&mut self, code: Code, span: Span, message: String, help: Option<String>) -> Parsed<T> {
        self.note(code, span, message, help);
        Err(Stop)
    }

    /// For what should have been on this line.
    pub fn unexpected<T>(&mut self, expected: &str) -> Parsed<T> {
        if self.on_line(0) != Kind::End || self.peek() == Kind::End {
            return self.unexpected_here(expected);
        }
        let end = self.since(Span::default()).end;
        self.fail(
            Code::UnexpectedToken,
            Span { start: end, end },
            format!("expected {expected}, found the end of the line"),
            None,
        )
    }

    pub fn unexpected_here<T>(&mut self, expected: &str) -> Parsed<T> {
        let found: String = self.text_at(0).chars().take(40).collect();
        let (code, message) = match self.peek() {
            Kind::End => (Code::UnexpectedToken, format!("expected {expected}, found the end of the file")),
            Kind::Stray => (Code::StrayCharacter, format!("the character {found:?} has no meaning here")),
            Kind::Unclosed if found.starts_with('"') => {
                (Code::Unclosed, "this string does not end on its line".into())
            }
            Kind::Unclosed => (Code::Unclosed, "this comment does not end".into()),
            _ => (Code::UnexpectedToken, format!("expected {expected}, found `{found}`")),
        };
        let help = match found.as_str() {
            "'" | "“" | "”" | "„" => Some("strings stand between straight double quotes"),
            "\0" => Some("a file in UTF-16 needs a byte order mark"),
            "<-" => Some("to compare with a negative number, put a space before the `-`"),
            _ => None,
        };
        self.fail(code, self.span(), message, help.map(Into::into))
    }

    pub fn nested<T>(&mut self, nesting: Nesting, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let before = self.depths[nesting as usize];
        let parsed = self.deepen(nesting).and_then(|()| parse(self));
        self.depths[nesting as usize] = before;
        parsed
    }

    /// It lasts until the enclosing [`nested`](Self::nested) ends.
    pub fn deepen(&mut self, nesting: Nesting) -> Parsed<()> {
        self.depths[nesting as usize] += 1;
        if self.depths[nesting as usize] > MAX_DEPTH {
            return self.fail(
                Code::TooDeep,
                self.span(),
                format!("this is nested deeper than the limit of {MAX_DEPTH}"),
                None,
            );
        }
        Ok(())
    }

    /// Items parted by commas, between the bracket ahead and `close`.
    pub fn separated<T>(
        &mut self,
        close: Kind,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.advance();
        self.open_brackets += 1;
        let mut all = Vec::new();
        let mut fill = || {
            while !self.eat(close) {
                all.push(item(self)?);
                if !self.eat(Kind::Comma) && self.peek() != close {
                    self.unexpected(&format!("`,` or `{}`", close.mark()))?;
                }
            }
            Ok(())
        };
        let outcome = fill();
        self.open_brackets -= 1;
        outcome.map(|()| all)
    }

    /// Statements between braces. The first brace may start its line.
    pub fn block(&mut self, statement: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        if self.peek() != Kind::OpenBrace {
            return self.unexpected("`{`");
        }
        self.set_role(Role::BlockOpen);
        let open = self.word().span;
        self.statements(Kind::CloseBrace, statement);
        self.set_role(Role::BlockClose);
        // A string that does not end has probably swallowed it.
        if self.advance().is_empty() && self.faults.last().is_none_or(|it| it.code != Code::Unclosed) {
            self.note(Code::UnexpectedToken, open, "this `{` is never closed".into(), None);
        }
        Ok(())
    }

    fn statements(&mut self, until: Kind, mut statement: impl FnMut(&mut Self) -> Parsed<()>) {
        while ![until, Kind::End].contains(&self.peek()) {
            let start = self.at;
            if self.peek() == Kind::Semicolon {
                self.advance();
                continue;
            }
            self.set_role(Role::StatementStart);
            if statement(self).is_err() && !self.is_abandoned {
                self.skip_statement(start);
            }
        }
    }

    /// Goes past the fault, to the next line that is outside the statement's braces.
    fn skip_statement(&mut self, start: usize) {
        let (fault, mut braces) = (std::mem::replace(&mut self.at, start), 0_usize);
        loop {
            let is_past = self.at > start && self.at >= fault && braces == 0;
            match self.peek() {
                Kind::End => return,
                Kind::CloseBrace | Kind::Semicolon if is_past => return,
                _ if is_past && self.on_line(0) == Kind::End => return,
                Kind::OpenBrace => braces += 1,
                Kind::CloseBrace => braces = braces.saturating_sub(1),
                _ => {}
            }
            self.advance();
        }
    }
}
