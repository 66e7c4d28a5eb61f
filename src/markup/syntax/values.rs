//! Literals and expressions.

use super::{
    ast::{Binary, Form, Notes, Value, Word},
    lexer::{Kind, Role},
    parser::{Nesting, Parsed, Parser},
};
use crate::{diagnostic::Code, gradient::css_color};

/// With how tightly it binds.
fn binary(kind: Kind) -> Option<(Binary, u8)> {
    Some(match kind {
        Kind::Or => (Binary::Or, 1),
        Kind::And => (Binary::And, 2),
        Kind::Equal => (Binary::Equal, 3),
        Kind::Unequal => (Binary::Unequal, 3),
        Kind::Less => (Binary::Less, 4),
        Kind::LessOrEqual => (Binary::LessOrEqual, 4),
        Kind::Greater => (Binary::Greater, 4),
        Kind::GreaterOrEqual => (Binary::GreaterOrEqual, 4),
        Kind::Plus => (Binary::Add, 5),
        Kind::Minus => (Binary::Subtract, 5),
        Kind::Star => (Binary::Multiply, 6),
        Kind::Slash => (Binary::Divide, 6),
        Kind::Percent => (Binary::Remainder, 6),
        _ => return None,
    })
}

impl Parser<'_> {
    /// What follows `=`.
    pub fn literal(&mut self) -> Parsed<Value> {
        if self.on_line(0) == Kind::End { self.unexpected("a value") } else { self.first_literal() }
    }

    /// Takes a literal that may be the first token of its line.
    pub fn first_literal(&mut self) -> Parsed<Value> {
        let start = self.span();
        let form = match self.peek() {
            Kind::Number if self.on_line(1) == Kind::Percent => {
                Form::Name([self.advance(), self.advance()].concat().into())
            }
            Kind::Minus => Form::Number(self.number()?),
            _ => self.atom(Self::literal)?,
        };
        Ok(Value { form, span: self.since(start) })
    }

    pub fn expression(&mut self) -> Parsed<Value> {
        self.binding_at_least(1)
    }

    pub fn number(&mut self) -> Parsed<f64> {
        let sign = if self.peek() == Kind::Minus { (self.advance(), -1.0).1 } else { 1.0 };
        match self.text_at(0).parse::<f64>() {
            _ if self.peek() != Kind::Number => self.unexpected_here("a number"),
            Ok(number) if number.is_finite() => Ok((self.advance(), sign * number).1),
            _ => self.fail(
                Code::Malformed,
                self.span(),
                "this is no number".into(),
                Some("numbers are written like 24, -0.5 and 1e-3, with no unit".into()),
            ),
        }
    }

    pub fn string(&mut self) -> Parsed<Word> {
        if self.peek() != Kind::Text {
            return self.unexpected("a string");
        }
        let (span, quoted) = (self.span(), self.advance());
        let (mut text, mut letters) = (String::new(), quoted[1..quoted.len() - 1].chars());
        while let Some(letter) = letters.next() {
            text.push(match (letter == '\\').then(|| letters.next()).flatten() {
                None => letter,
                Some('n') => '\n',
                Some('t') => '\t',
                Some('r') => '\r',
                Some(same @ ('"' | '\\')) => same,
                Some(other) => {
                    let help = r#"the escapes are \" \\ \n \t and \r"#.into();
                    return self.fail(Code::Malformed, span, format!("`\\{other}` is no escape"), Some(help));
                }
            });
        }
        Ok(Word { text: text.into(), span })
    }

    pub fn notes(&mut self) -> Parsed<Notes> {
        let mut notes = Notes::default();
        while self.on_line(0) == Kind::At && ["key", "note", "max", "noloc"].contains(&self.text_at(1)) {
            let (_, name) = (self.advance(), self.advance());
            if name == "noloc" {
                notes.is_never_localised = true;
                continue;
            }
            if !self.eat_as(Kind::OpenParen, Role::ArgumentsOpen) {
                return self.unexpected("`(`");
            }
            match name {
                "key" => notes.key = Some(self.string()?),
                "max" => notes.most_characters = Some(self.number()?),
                _ => notes.for_translator = Some(self.string()?.text),
            }
            self.expect(Kind::CloseParen)?;
        }
        Ok(notes)
    }

    pub fn arguments(&mut self) -> Parsed<Option<Vec<Value>>> {
        if self.on_line(0) != Kind::OpenParen {
            return Ok(None);
        }
        self.set_role(Role::ArgumentsOpen);
        self.separated(Kind::CloseParen, Self::expression).map(Some)
    }

    fn binding_at_least(&mut self, least: u8) -> Parsed<Value> {
        self.nested(Nesting::Values, |this| {
            let mut left = this.operand()?;
            while let Some((operator, tightness)) =
                binary(this.on_line(0)).filter(|it| it.1 >= least && !this.is_at_attachment())
            {
                this.set_role(Role::BinaryOperator);
                this.advance();
                this.deepen(Nesting::Values)?;
                let (start, right) = (left.span, this.binding_at_least(tightness + 1)?);
                left =
                    Value { form: Form::Binary(operator, Box::new([left, right])), span: this.since(start) };
            }
            Ok(left)
        })
    }

    /// Whether a `+` starts an attachment and not a sum, as in `a + Overlay {}`.
    fn is_at_attachment(&self) -> bool {
        self.peek() == Kind::Plus && self.on_line(2) == Kind::OpenBrace && !self.is_in_header
    }

    fn operand(&mut self) -> Parsed<Value> {
        let start = self.span();
        let form = match self.on_line(0) {
            Kind::End => self.unexpected("an expression")?,
            Kind::Not => Form::Not(Box::new((self.advance(), self.binding_at_least(u8::MAX)?).1)),
            Kind::Minus => {
                let zero = Value { form: Form::Number(0.0), span: self.word().span };
                Form::Binary(Binary::Subtract, Box::new([zero, self.binding_at_least(u8::MAX)?]))
            }
            _ => match self.atom(Self::expression)? {
                Form::List(mut one) if one.len() == 1 && self.source(start) == "(" => one.remove(0).form,
                other => other,
            },
        };
        Ok(Value { form, span: self.since(start) })
    }

    fn atom(&mut self, inner: fn(&mut Self) -> Parsed<Value>) -> Parsed<Form> {
        let inner = |this: &mut Self| this.nested(Nesting::Values, inner);
        Ok(match self.peek() {
            Kind::Number if self.text_at(0).ends_with("fr") => Form::Name(self.word().text),
            Kind::Number => Form::Number(self.number()?),
            Kind::Text => Form::Text(self.string()?.text),
            Kind::Path => Form::Path(self.word().text),
            Kind::Color => match css_color(self.text_at(0)) {
                Some(color) => (self.advance(), Form::Color(color)).1,
                None => {
                    let help = "a colour is `#` and 3, 4, 6 or 8 hex digits".into();
                    self.fail(Code::Malformed, self.span(), "this is no colour".into(), Some(help))?
                }
            },
            Kind::At => Form::Resource((self.advance(), self.dotted("a resource's name")?).1.text),
            Kind::Name => {
                let first = self.first_name("a value")?;
                let name = self.joined(first, &[Kind::Dot]);
                match self.arguments()? {
                    Some(arguments) => Form::Call(name, arguments),
                    None => Form::Name(name.text),
                }
            }
            Kind::OpenParen => Form::List(self.separated(Kind::CloseParen, inner)?),
            Kind::OpenBracket => Form::List(self.separated(Kind::CloseBracket, inner)?),
            Kind::OpenBrace => {
                let entries = self.separated(Kind::CloseBrace, |this| {
                    let first = this.nested(Nesting::Values, Self::literal)?;
                    Ok((first, this.eat(Kind::Colon).then(|| inner(this)).transpose()?))
                })?;
                match entries.iter().find(|it| it.1.is_none()) {
                    None => Form::Map(
                        entries.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
                    ),
                    Some(_) if entries.iter().all(|it| it.1.is_none()) => {
                        Form::List(entries.into_iter().map(|it| it.0).collect())
                    }
                    Some((lone, _)) => self.fail(
                        Code::UnexpectedToken,
                        lone.span,
                        "expected `:` and a value after this".into(),
                        None,
                    )?,
                }
            }
            _ => self.unexpected_here("a value")?,
        })
    }

    /// An expression that a block follows.
    pub fn header(&mut self) -> Parsed<Value> {
        self.is_in_header = true;
        let parsed = self.expression();
        self.is_in_header = false;
        parsed
    }
}
