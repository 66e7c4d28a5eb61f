//! Nodes and what stands in their blocks.

use std::sync::Arc;

use super::{
    ast::{Extent, Form, Line, Loop, Member, Node, Notes, Operator, Span, Value, Word},
    lexer::{Kind, Role},
    parser::{Nesting, Parsed, Parser},
};
use crate::{diagnostic::Code, tree::MAX_DEPTH};

fn assignment(name: Word, value: Value, notes: Notes) -> Arc<Line> {
    Arc::new(Line { name, operator: Operator::Assign, value, notes, span: None })
}

impl Parser<'_> {
    pub fn node(&mut self) -> Parsed<Node> {
        let kind = self.node_type("a node")?;
        let node = self.node_after(kind)?;
        if node.id.is_none() && node.styles.is_empty() && node.extent.block.is_none() {
            return self.unexpected("`=`, `<-`, `->`, an id or `{`");
        }
        Ok(node)
    }

    /// All that follows a node's type, or the keyword of a slot or style.
    pub fn node_after(&mut self, kind: Word) -> Parsed<Node> {
        let id =
            (self.on_line(0) == Kind::Name && !self.is_at_line()).then(|| self.name("an id")).transpose()?;
        let (mut styles, mut former_id, mut is_default) = (Vec::new(), None, false);
        loop {
            if self.eat_as(Kind::Colon, Role::StyleColon) {
                styles.push(self.dotted("a style's name")?);
            } else if self.eat(Kind::OpenParen) {
                if !self.eat_keyword("was") {
                    return self.unexpected("`was`");
                }
                self.expect(Kind::Colon)?;
                former_id = Some(self.name("the former id")?);
                self.expect(Kind::CloseParen)?;
            } else if &*kind.text == "slot" && self.eat_keyword("default") {
                is_default = true;
            } else {
                break;
            }
        }
        let (members, extent) = self.nested(Nesting::Nodes, |this| this.members_if_any(kind.span))?;
        Ok(Node { kind, id, styles: styles.into(), former_id, is_default, members, extent, table: None })
    }

    pub fn node_type(&mut self, what: &str) -> Parsed<Word> {
        let kind = match self.peek() {
            Kind::Path => self.word(),
            Kind::At => {
                let (at, name) = (self.word(), self.dotted("a resource's name")?);
                Word { text: format!("@{}", name.text).into(), span: at.span.to(name.span) }
            }
            _ => self.first_name(what).map(|first| self.joined(first, &[Kind::Dot]))?,
        };
        self.file.types.push(kind.clone());
        Ok(kind)
    }

    /// The block that ends a statement which began at `start`.
    fn members(&mut self, start: Span) -> Parsed<(Vec<Member>, Extent)> {
        let (mut members, open) = (Vec::new(), self.span());
        self.block(|this| this.member(&mut members))?;
        Ok((members, self.extent(start, open)))
    }

    fn members_if_any(&mut self, start: Span) -> Parsed<(Vec<Member>, Extent)> {
        match self.peek() {
            Kind::OpenBrace => self.members(start),
            _ => Ok((Vec::new(), Extent { span: self.since(start), block: None })),
        }
    }

    fn extent(&self, start: Span, open: Span) -> Extent {
        Extent { span: self.since(start), block: Some(self.since(open)) }
    }

    fn member(&mut self, members: &mut Vec<Member>) -> Parsed<()> {
        let start = self.span();
        let member = match (self.peek(), self.text_at(0), self.text_at(1)) {
            _ if self.is_at_line() => Member::Line(self.line(start)?),
            (Kind::Plus, ..) => {
                self.advance();
                let name = if self.on_line(0) == Kind::Path {
                    self.word()
                } else {
                    self.dotted("an attachment's name")?
                };
                self.lines(start).map(|(lines, extent)| Member::Attach(name, lines, extent))?
            }
            (Kind::At, _, "slot") => {
                self.advance();
                self.advance();
                let lines = if self.peek() == Kind::OpenBrace {
                    self.lines(start)?.0
                } else {
                    vec![self.line(start)?]
                };
                members.extend(lines.into_iter().map(Member::SlotLine));
                return Ok(());
            }
            (Kind::At, _, "fill") => return self.fill(members),
            (Kind::At, _, "tag") => {
                self.advance();
                members.extend(self.names_after(Kind::Comma, "a tag")?.into_iter().map(Member::Tag));
                return Ok(());
            }
            (Kind::Name, "slot", _) => {
                let keyword = self.word();
                if self.on_line(0) != Kind::Name {
                    return self.unexpected("the slot's name");
                }
                Member::Node(self.node_after(keyword)?)
            }
            (Kind::Name, "if", _) => self.nested(Nesting::Flow, Self::branches)?,
            (Kind::Name, "for" | "each", _) => self.nested(Nesting::Flow, Self::repetition)?,
            (Kind::Name, "rows", _) => return self.rows(members),
            (Kind::Name, "when", _) => {
                let (states, (lines, extent)) = (self.names_after(Kind::And, "a state")?, self.lines(start)?);
                Member::When(states, lines, extent)
            }
            (Kind::Name, "else", _) => {
                self.fail(Code::UnexpectedToken, self.span(), "this `else` follows no `if`".into(), None)?
            }
            (Kind::Name | Kind::Path | Kind::At, ..) => Member::Node(self.node()?),
            _ => self.unexpected_here("a property or a node")?,
        };
        members.push(member);
        Ok(())
    }

    /// The names after the keyword ahead.
    fn names_after(&mut self, separator: Kind, what: &str) -> Parsed<Vec<Word>> {
        let mut names = Vec::new();
        while names.is_empty() || self.on_line(0) == separator {
            self.advance();
            names.push(self.dotted(what)?);
        }
        Ok(names)
    }

    fn lines(&mut self, start: Span) -> Parsed<(Vec<Arc<Line>>, Extent)> {
        let (mut lines, open) = (Vec::new(), self.span());
        self.block(|this| this.line(this.span()).map(|line| lines.push(line)))?;
        Ok((lines, self.extent(start, open)))
    }

    fn line(&mut self, first: Span) -> Parsed<Arc<Line>> {
        let name = self.first_name("a property").map(|first| self.joined(first, &[Kind::Dot]))?;
        let operator = match self.on_line(0) {
            Kind::Assign => Operator::Assign,
            Kind::Bind => Operator::Bind,
            Kind::Share => Operator::Share,
            Kind::Arrow | Kind::PlusEquals => Operator::Route,
            _ => return self.unexpected("`=`, `<-`, `<->` or `->`"),
        };
        self.advance();
        let start = self.span();
        let value = match operator {
            Operator::Bind => self.expression()?,
            Operator::Share => {
                self.dotted("a path to data").map(|it| Value { form: Form::Name(it.text), span: it.span })?
            }
            _ if self.on_line(1) == Kind::Name && self.eat_keyword("emit") => {
                Value { form: Form::Emit(self.name("an event")?, self.arguments()?), span: self.since(start) }
            }
            Operator::Route if self.on_line(0) != Kind::Name => self.unexpected("a handler's name")?,
            Operator::Route => self.route_target()?,
            _ => self.literal()?,
        };
        let line = Line { name, operator, value, notes: self.notes()?, span: Some(self.since(first)) };
        self.file.links.extend(line.linked_path());
        Ok(Arc::new(line))
    }

    /// A handler, or the data that the route sets with its new value.
    fn route_target(&mut self) -> Parsed<Value> {
        let target = self.literal()?;
        let (Form::Name(path), Kind::Assign) = (&target.form, self.on_line(0)) else { return Ok(target) };
        self.advance();
        let form = Form::Set(Word { text: path.clone(), span: target.span }, Box::new(self.expression()?));
        Ok(Value { form, span: self.since(target.span) })
    }

    fn fill(&mut self, members: &mut Vec<Member>) -> Parsed<()> {
        let span = self.word().span.to(self.word().span);
        let mut add = |name: &str, value| {
            members.push(Member::SlotLine(assignment(
                Word { text: name.into(), span },
                value,
                Notes::default(),
            )))
        };
        add("SizeRule", Value { form: Form::Name("Fill".into()), span });
        add(
            "FillWeight",
            if self.on_line(0) == Kind::Number {
                self.literal()?
            } else {
                Value { form: Form::Number(1.0), span }
            },
        );
        Ok(())
    }

    fn branches(&mut self) -> Parsed<Member> {
        let (mut branches, mut start) = (Vec::new(), self.span());
        loop {
            let condition =
                (self.text_at(0) == "if").then(|| (self.advance(), self.header()).1).transpose()?;
            let is_last = condition.is_none();
            self.members(start).map(|(members, extent)| branches.push((condition, members, extent)))?;
            if is_last || self.text_at(0) != "else" || self.is_at_line() {
                return Ok(Member::If(branches));
            } else if branches.len() == MAX_DEPTH {
                return self.fail(
                    Code::TooDeep,
                    self.span(),
                    format!("an `if` has more than {MAX_DEPTH} branches"),
                    None,
                );
            }
            start = self.word().span;
        }
    }

    fn repetition(&mut self) -> Parsed<Member> {
        let (keyword, item) = (self.word(), self.name("a name for the item")?);
        if !self.eat_keyword("in") {
            return self.unexpected("`in`");
        }
        let (source, key) = (self.header()?, self.eat_keyword("key").then(|| self.header()).transpose()?);
        let faults = self.fault_count();
        let (members, extent) = self.members(keyword.span)?;
        match <[Member; 1]>::try_from(members) {
            Ok([Member::Node(body)]) => Ok(Member::Loop(Box::new(Loop {
                keyword: keyword.span,
                is_virtual: &*keyword.text == "each",
                item,
                source,
                key,
                body,
                extent,
            }))),
            _ if self.fault_count() > faults => Err(super::parser::Stop),
            _ => {
                let help = "put what belongs to one item in a `Row` or `Column`".into();
                self.fail(
                    Code::UnexpectedToken,
                    keyword.span,
                    "the block of a loop holds exactly one node".into(),
                    Some(help),
                )
            }
        }
    }

    fn rows(&mut self, members: &mut Vec<Member>) -> Parsed<()> {
        let (keyword, kind, mut styles) = (self.word().span, self.node_type("the rows' type")?, Vec::new());
        while self.eat_as(Kind::Colon, Role::StyleColon) {
            styles.push(self.dotted("a style's name")?);
        }
        if self.on_line(0) != Kind::OpenParen {
            return self.unexpected("the columns in `(` and `)`");
        }
        let (styles, columns) = (
            Arc::<[Word]>::from(styles),
            self.separated(Kind::CloseParen, |this| this.dotted("a property"))?,
        );
        let (first, open) = (members.len(), self.span());
        self.block(|this| {
            let (start, mut cells) = (this.span(), vec![(this.first_literal()?, this.notes()?)]);
            while this.eat(Kind::Comma) {
                cells.push((this.literal()?, this.notes()?));
            }
            if cells.len() != columns.len() {
                let message = format!("this row has {} values for {} columns", cells.len(), columns.len());
                return this.fail(Code::UnexpectedToken, this.since(start), message, None);
            }
            let (kind, styles) = (kind.clone(), styles.clone());
            let mut node = Node {
                kind,
                id: None,
                styles,
                former_id: None,
                is_default: false,
                members: Vec::new(),
                extent: Extent { span: this.since(start), block: None },
                table: None,
            };
            for (column, (value, notes)) in columns.iter().zip(cells) {
                match value.form {
                    Form::Name(text) if column.text.eq_ignore_ascii_case("Id") => {
                        node.id = Some(Word { text, span: value.span })
                    }
                    _ => node.members.push(Member::Line(assignment(column.clone(), value, notes))),
                }
            }
            if this.on_line(0) == Kind::OpenBrace {
                let (more, extent) = this.nested(Nesting::Nodes, |this| this.members(start))?;
                node.members.extend(more);
                node.extent = extent;
            }
            members.push(Member::Node(node));
            Ok(())
        })?;
        for member in &mut members[first..] {
            if let Member::Node(row) = member {
                row.table = Some(self.extent(keyword, open));
            }
        }
        Ok(())
    }
}
