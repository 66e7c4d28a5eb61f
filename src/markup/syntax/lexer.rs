//! Cutting text into tokens that cover all of it.

use super::ast::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    Name,
    Number,
    Text,
    Color,
    Path,
    Stray,
    /// A string or comment that does not end.
    Unclosed,
    End,
    Share,
    Bind,
    Arrow,
    PlusEquals,
    Equal,
    Unequal,
    LessOrEqual,
    GreaterOrEqual,
    And,
    Or,
    Assign,
    Less,
    Greater,
    Not,
    Plus,
    Minus,
    Star,
    Slash,
    Percent,
    At,
    Dot,
    Comma,
    Colon,
    Semicolon,
    OpenBrace,
    CloseBrace,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
}

/// The longer before the shorter.
const MARKS: [(&str, Kind); 30] = [
    ("<->", Kind::Share),
    ("<-", Kind::Bind),
    ("->", Kind::Arrow),
    ("+=", Kind::PlusEquals),
    ("==", Kind::Equal),
    ("!=", Kind::Unequal),
    ("<=", Kind::LessOrEqual),
    (">=", Kind::GreaterOrEqual),
    ("&&", Kind::And),
    ("||", Kind::Or),
    ("=", Kind::Assign),
    ("{", Kind::OpenBrace),
    ("}", Kind::CloseBrace),
    ("(", Kind::OpenParen),
    (")", Kind::CloseParen),
    (".", Kind::Dot),
    (",", Kind::Comma),
    (":", Kind::Colon),
    (";", Kind::Semicolon),
    ("@", Kind::At),
    ("<", Kind::Less),
    (">", Kind::Greater),
    ("!", Kind::Not),
    ("+", Kind::Plus),
    ("-", Kind::Minus),
    ("*", Kind::Star),
    ("/", Kind::Slash),
    ("%", Kind::Percent),
    ("[", Kind::OpenBracket),
    ("]", Kind::CloseBracket),
];

impl Kind {
    /// Whether it is a space or a comment, which the parser passes over.
    pub fn is_trivia(self) -> bool {
        matches!(self, Self::Space | Self::Comment)
    }

    pub fn mark(self) -> &'static str {
        MARKS.iter().find(|it| it.1 == self).map_or("", |it| it.0)
    }
}

/// What the parser has taken a token for, where its kind does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// The first token of a statement.
    StatementStart,
    /// The `{` of a block of statements, and not of a record.
    BlockOpen,
    BlockClose,
    /// An operator between two operands, and not a sign or a unit.
    BinaryOperator,
    /// The `:` before a style's name.
    StyleColon,
    /// The `(` of a call's arguments or an event's parameters.
    ArgumentsOpen,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub role: Role,
    pub span: Span,
}

pub fn ends_line(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Files that were joined have a byte order mark in the middle.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{FEFF}'
}

fn is_in_name(letter: char) -> bool {
    unicode_ident::is_xid_continue(letter)
}

fn length_of(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|it| !belongs(it)).unwrap_or(text.len())
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut start) = (Vec::<Token>::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let (kind, length) = token(&text[start..], first, tokens.last().map(|it| it.kind));
        let span = Span { start: start as u32, end: (start + length) as u32 };
        tokens.push(Token { kind, role: Role::Plain, span });
        start += length;
    }
    tokens
}

fn token(rest: &str, first: char, previous: Option<Kind>) -> (Kind, usize) {
    let follows_operand = matches!(previous, Some(Kind::Name | Kind::Number | Kind::CloseParen | Kind::Text));
    match first {
        _ if is_space(first) => (Kind::Space, length_of(rest, is_space)),
        '0'..='9' => (Kind::Number, number(rest)),
        _ if first == '_' || unicode_ident::is_xid_start(first) => (Kind::Name, length_of(rest, is_in_name)),
        '"' => string(rest),
        '#' => (Kind::Color, 1 + length_of(&rest[1..], is_in_name)),
        '/' if rest.starts_with("//") => (Kind::Comment, length_of(rest, |it| !ends_line(it))),
        '/' if let Some(inside) = rest.strip_prefix("/*") => {
            inside.find("*/").map_or((Kind::Unclosed, rest.len()), |end| (Kind::Comment, end + 4))
        }
        '/' if !follows_operand
            && rest[1..].starts_with(|it: char| is_in_name(it) && !it.is_ascii_digit()) =>
        {
            (Kind::Path, path(rest))
        }
        _ => {
            let mark = MARKS.iter().find(|it| rest.starts_with(it.0));
            mark.map_or((Kind::Stray, first.len_utf8()), |it| (it.1, it.0.len()))
        }
    }
}

/// Letters that follow belong to it, as a unit or as a mistake.
fn number(text: &str) -> usize {
    let mut end = length_of(text, is_in_name);
    for signs in [&['.'][..], &['+', '-']] {
        let may_go_on = signs == ['.'] || text[..end].ends_with(['e', 'E']);
        let more = text[end..]
            .strip_prefix(signs)
            .filter(|it| may_go_on && it.starts_with(|it: char| it.is_ascii_digit()));
        end += more.map_or(0, |it| 1 + length_of(it, is_in_name));
    }
    end
}

fn string(text: &str) -> (Kind, usize) {
    let mut is_escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' | b'\r' => return (Kind::Unclosed, index),
            b'"' if !is_escaped => return (Kind::Text, index + 1),
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    (Kind::Unclosed, text.len())
}

fn path(text: &str) -> usize {
    let is_past = |&(index, letter): &(usize, char)| match letter {
        '/' | '.' | '-' => !text[index + 1..].starts_with(is_in_name),
        _ => !is_in_name(letter),
    };
    text.char_indices().find(is_past).map_or(text.len(), |it| it.0)
}
