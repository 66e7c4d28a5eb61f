//! Prints a file's tokens in the standard layout.
//!
//! Only the spaces between tokens change. The author's line breaks stay, and more are added where a block spans several
//! lines or a line is too long.

use super::lexer::{Kind, Role, Token, ends_line};

const INDENT: &str = "    ";
/// A line of more characters is broken, if it has a block or a second statement to break at.
const MOST_COLUMNS: usize = 120;
/// The most line breaks in a row, which leave one empty line.
const MOST_BREAKS: usize = 2;

/// A token other than a space.
struct Piece<'a> {
    token: Token,
    text: &'a str,
    /// How many line breaks the author has put before it.
    breaks: usize,
    follows_space: bool,
    /// What stands before it when it does not start a line.
    gap: &'static str,
    /// The index of the last piece of the statement or block that it starts.
    last: usize,
    /// The column that it would end at if the whole file were on one line.
    flat_end: usize,
    /// How many of the pieces up to this one start a line or span several.
    lines_so_far: usize,
}

/// A bracket that has been opened, or the file itself.
struct Bracket {
    /// The levels of indentation of the line that it was opened on.
    outer_indent: usize,
    inner_indent: usize,
    /// Whether it is a block whose braces stand on other lines than its statements.
    is_spread: bool,
    /// The line that its latest statement has started on.
    statement_line: usize,
}

struct Printer<'a> {
    pieces: &'a [Piece<'a>],
    line_end: &'static str,
    output: String,
    line: usize,
    column: usize,
    /// The levels of indentation of the present line.
    indent: usize,
    /// From the outermost.
    open: Vec<Bracket>,
    /// Whether the bracket that was closed last was a spread block.
    has_closed_spread_block: bool,
}

/// `tokens` must have been parsed with no fault.
pub fn print(text: &str, tokens: &[Token], line_end: &'static str) -> String {
    let pieces = pieces(text, tokens);
    let mut printer = Printer {
        pieces: &pieces,
        line_end,
        output: String::new(),
        line: 0,
        column: 0,
        indent: 0,
        open: Vec::new(),
        has_closed_spread_block: false,
    };
    for index in 0..pieces.len() {
        printer.print_piece(index);
    }
    if !pieces.is_empty() {
        printer.output += line_end;
    }
    printer.output
}

fn pieces<'a>(source: &'a str, tokens: &[Token]) -> Vec<Piece<'a>> {
    let (mut pieces, mut space) = (Vec::<Piece>::new(), "");
    for &token in tokens {
        let text = &source[token.span.bytes()];
        if token.kind == Kind::Space {
            space = text;
            continue;
        }
        let mut piece = Piece {
            token,
            text: text.trim_end(),
            breaks: space.matches(ends_line).count() - space.matches("\r\n").count(),
            follows_space: !space.is_empty(),
            gap: "",
            last: pieces.len(),
            flat_end: 0,
            lines_so_far: 0,
        };
        if let Some(previous) = pieces.last() {
            piece.gap = gap_between(previous, &piece);
            piece.flat_end = previous.flat_end + piece.gap.len();
            piece.lines_so_far = previous.lines_so_far;
        }
        piece.flat_end += piece.text.chars().count();
        piece.lines_so_far += usize::from(piece.breaks > 0 || text.contains(ends_line));
        pieces.push(piece);
        space = "";
    }
    find_ends(&mut pieces);
    pieces
}

/// Tells each piece that starts a statement or a block where that ends.
fn find_ends(pieces: &mut [Piece]) {
    let (mut blocks, mut statement) = (Vec::new(), None);
    for index in 0..pieces.len() {
        match pieces[index].token.role {
            Role::StatementStart => statement = Some(index),
            Role::BlockOpen => blocks.push((index, statement.take())),
            Role::BlockClose if let Some((open, outer_statement)) = blocks.pop() => {
                pieces[open].last = index;
                statement = outer_statement;
            }
            _ => {}
        }
        if let Some(start) = statement
            && !matches!(pieces[index].token.kind, Kind::Comment | Kind::Semicolon)
        {
            pieces[start].last = index;
        }
    }
}

/// The spaces between two pieces on one line.
fn gap_between(previous: &Piece, next: &Piece) -> &'static str {
    let (before, after) = (previous.token, next.token);
    let is_path_slash = |token: Token| token.kind == Kind::Slash && token.role != Role::BinaryOperator;
    match (before.kind, after.kind) {
        (Kind::Comment, _) | (_, Kind::Comment) => " ",
        (_, Kind::Semicolon) => "",
        (Kind::Semicolon, _) => " ",
        _ if before.role == Role::BlockOpen => " ",
        _ if after.role == Role::StatementStart => "  ",
        _ if before.role == Role::BinaryOperator || after.role == Role::BinaryOperator => " ",
        _ if after.role == Role::StyleColon => " ",
        _ if after.role == Role::ArgumentsOpen => "",
        // The spaces around a slash decide whether it starts the path of a file.
        _ if is_path_slash(before) || is_path_slash(after) => {
            if next.follows_space {
                " "
            } else {
                ""
            }
        }
        (Kind::OpenParen | Kind::OpenBracket | Kind::Dot | Kind::At | Kind::Not | Kind::Minus, _) => "",
        (
            _,
            Kind::CloseParen | Kind::CloseBracket | Kind::Dot | Kind::Comma | Kind::Colon | Kind::Percent,
        ) => "",
        _ => " ",
    }
}

fn opens(kind: Kind) -> bool {
    matches!(kind, Kind::OpenBrace | Kind::OpenParen | Kind::OpenBracket)
}

fn closes(kind: Kind) -> bool {
    matches!(kind, Kind::CloseBrace | Kind::CloseParen | Kind::CloseBracket)
}

impl Printer<'_> {
    fn print_piece(&mut self, index: usize) {
        let piece = &self.pieces[index];
        let breaks = self.breaks_before(index);
        let closed = if closes(piece.token.kind) { self.open.pop() } else { None };
        if breaks > 0 {
            self.indent = match &closed {
                Some(bracket) => bracket.outer_indent,
                None => self.open.last().map_or(0, |bracket| bracket.inner_indent),
            };
            self.write(&"\n".repeat(breaks));
            self.write(&INDENT.repeat(self.indent));
        } else {
            self.write(piece.gap);
        }
        if let Some(bracket) = closed {
            self.has_closed_spread_block = bracket.is_spread;
        }
        if let Some(bracket) = self.open.last_mut()
            && piece.token.role == Role::StatementStart
        {
            bracket.statement_line = self.line;
        }
        if opens(piece.token.kind) {
            let has_content = piece.last > index + 1;
            let is_spread = piece.token.role == Role::BlockOpen
                && (self.spans_lines(index) || (has_content && !self.fits(index, self.column)));
            self.open.push(Bracket {
                outer_indent: self.indent,
                inner_indent: self.indent + 1,
                is_spread,
                statement_line: self.line,
            });
        }
        self.write(&piece.text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    fn breaks_before(&self, index: usize) -> usize {
        let Some(previous) = index.checked_sub(1).map(|previous| self.pieces[previous].token) else {
            return 0;
        };
        let (piece, around) = (&self.pieces[index], self.open.last());
        let is_spread = around.is_some_and(|bracket| bracket.is_spread);
        let follows_comment = previous.kind == Kind::Comment;
        match piece.token.role {
            Role::BlockClose => usize::from(is_spread),
            Role::BlockOpen if !follows_comment => 0,
            Role::StatementStart if previous.role == Role::BlockOpen => usize::from(is_spread),
            Role::StatementStart if piece.breaks == 0 && !follows_comment => usize::from(match around {
                Some(block) if is_spread => {
                    block.statement_line != self.line
                        || self.spans_lines(index)
                        || !self.fits(index, self.column + piece.gap.len())
                }
                Some(_) => false,
                None => true,
            }),
            Role::Plain if piece.text == "else" && previous.role == Role::BlockClose => {
                usize::from(piece.breaks > 0 && !self.has_closed_spread_block)
            }
            _ if opens(previous.kind) || closes(piece.token.kind) => piece.breaks.min(1),
            _ => piece.breaks.min(MOST_BREAKS),
        }
    }

    /// Whether the author has written the statement or block that starts at a piece on several lines.
    fn spans_lines(&self, start: usize) -> bool {
        let first = &self.pieces[start];
        self.pieces[first.last].lines_so_far > first.lines_so_far
    }

    /// Whether the statement or block that starts at a piece has room on one line, from this column on.
    fn fits(&self, start: usize, column: usize) -> bool {
        let first = &self.pieces[start];
        let width = first.text.chars().count() + self.pieces[first.last].flat_end - first.flat_end;
        column + width <= MOST_COLUMNS
    }

    /// Writes text whose lines end in `\n`.
    fn write(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.output += self.line_end;
                self.line += 1;
                self.column = 0;
            }
            self.output += line;
            self.column += line.chars().count();
        }
    }
}
