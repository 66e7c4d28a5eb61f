//! Where in the grammar a cursor is. It goes by tokens, since the statement that is being typed does not parse.

use crate::markup::{
    Document,
    syntax::{
        ast::Span,
        lexer::{Kind, Role, Token, ends_line},
    },
};

pub struct Cursor<'a> {
    document: &'a Document,
    /// What has been typed of the word at the cursor, or of the string that it is in.
    pub word: Span,
    pub is_in_string: bool,
    /// The tokens of its statement before that word, but for spaces and comments.
    pub statement: Vec<Token>,
    /// The tokens before the `{` of each block around it, from the outermost.
    pub headers: Vec<Vec<Token>>,
    /// Whether it is between the brackets of a list, a record or a call.
    pub is_in_brackets: bool,
}

impl<'a> Cursor<'a> {
    /// `None` inside a comment.
    pub fn at(document: &'a Document, byte: u32) -> Option<Self> {
        let before = &document.tokens[..document.tokens.partition_point(|token| token.span.start < byte)];
        let mut cursor = Self {
            document,
            word: Span { start: byte, end: byte },
            is_in_string: false,
            statement: Vec::new(),
            headers: Vec::new(),
            is_in_brackets: false,
        };
        let mut word_tokens = 0;
        if let Some(last) = before.last() {
            let (text, is_inside) = (document.source(last.span), byte < last.span.end);
            match last.kind {
                Kind::Comment if is_inside || text.starts_with("//") => return None,
                Kind::Unclosed if !text.starts_with('"') => return None,
                Kind::Unclosed => cursor.is_in_string = true,
                Kind::Text => cursor.is_in_string = is_inside,
                _ => word_tokens = count_word_tokens(before),
            }
            if cursor.is_in_string {
                word_tokens = 1;
            }
        }
        let (earlier, word) = before.split_at(before.len() - word_tokens);
        if let Some(first) = word.first() {
            cursor.word.start = first.span.start + u32::from(cursor.is_in_string);
        }
        cursor.follow(earlier, word.first());
        Some(cursor)
    }

    fn follow(&mut self, tokens: &[Token], next: Option<&Token>) {
        let mut brackets = 0_usize;
        for &token in tokens {
            match (token.role, token.kind) {
                (Role::BlockOpen, _) => self.headers.push(std::mem::take(&mut self.statement)),
                (Role::BlockClose, _) => {
                    self.headers.pop();
                    self.statement.clear();
                }
                (Role::StatementStart, _) => self.statement = vec![token],
                (_, Kind::Semicolon) => self.statement.clear(),
                (_, Kind::Space) if brackets == 0 && self.breaks_line(token) => {
                    // The `{` of a block may stand on a line of its own.
                    let following =
                        self.document.tokens_in(Span { start: token.span.end, end: self.word.start }).next();
                    if following.is_none_or(|following| following.role != Role::BlockOpen) {
                        self.statement.clear();
                    }
                }
                (_, Kind::Space | Kind::Comment) => {}
                _ => self.statement.push(token),
            }
            brackets = match (token.role, token.kind) {
                (Role::BlockOpen | Role::BlockClose | Role::StatementStart, _) => 0,
                (_, Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace) => brackets + 1,
                (_, Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace) => brackets.saturating_sub(1),
                _ => brackets,
            };
        }
        if next.is_some_and(|next| next.role == Role::StatementStart) {
            self.statement.clear();
            brackets = 0;
        }
        self.is_in_brackets = brackets > 0;
    }

    /// Whether a space has a line break before the cursor.
    fn breaks_line(&self, space: Token) -> bool {
        self.document
            .source(Span { end: space.span.end.min(self.word.start), ..space.span })
            .contains(ends_line)
    }

    pub fn text(&self, token: Token) -> &'a str {
        self.document.source(token.span)
    }

    pub fn typed(&self) -> &'a str {
        self.document.source(self.word)
    }

    /// The text of a token of its statement, counted back from the word. The last is 1.
    pub fn before(&self, steps: usize) -> &'a str {
        self.statement.len().checked_sub(steps).map_or("", |index| self.text(self.statement[index]))
    }

    /// The text of some tokens, with no spaces.
    pub fn joined(&self, tokens: &[Token]) -> String {
        tokens.iter().map(|&token| self.text(token)).collect()
    }
}

/// How many of the last tokens make one word, such as `@Theme.Acc` or `/art/`.
fn count_word_tokens(tokens: &[Token]) -> usize {
    let is_in_word =
        |token: &&Token| matches!(token.kind, Kind::Name | Kind::Dot | Kind::At | Kind::Path | Kind::Slash);
    let count = tokens.iter().rev().take_while(is_in_word).count();
    let word = &tokens[tokens.len() - count..];
    // After a name, a slash divides or leads into an instance.
    match word.iter().rposition(|token| token.kind == Kind::Slash) {
        Some(slash) if word[0].kind == Kind::Name => count - slash - 1,
        _ => count,
    }
}
