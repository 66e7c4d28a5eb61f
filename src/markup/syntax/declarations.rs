//! What stands at the top of a file.

use super::{
    ast::{Declared, Event, Key, Model, Supplier, Timeline, Track, Type, Use, Word},
    lexer::{Kind, Role},
    parser::{Parsed, Parser},
};
use crate::diagnostic::{Code, suggestion};

impl Parser<'_> {
    pub fn declaration(&mut self) -> Parsed<()> {
        let has_block = self.kind_at(1) == Kind::OpenBrace;
        match self.text_at(0) {
            "class" => {
                let keyword = self.word();
                let path =
                    if self.on_line(0) == Kind::Path { self.word() } else { self.name("the class's path")? };
                self.once(&keyword, |this| this.file.class.replace(path))
            }
            "extends" if !has_block => {
                let (keyword, parent) = (self.word(), self.node_type("the parent class")?);
                self.once(&keyword, |this| this.file.parent.replace(parent))
            }
            "use" => self.import(),
            "resources" => self.section(|this| this.declared(true).map(|it| this.file.resources.push(it))),
            "props" if has_block => {
                self.section(|this| this.declared(false).map(|it| this.file.props.push(it)))
            }
            "events" if has_block => self.section(Self::event),
            "viewmodels" if has_block => self.section(Self::model),
            "timeline" => self.timeline(),
            "theme" if has_block => {
                let keyword = self.word();
                let theme = self.node_after(keyword.clone())?;
                self.once(&keyword, |this| this.file.theme.replace(theme).map(|earlier| earlier.kind))
            }
            "look" if self.on_line(1) == Kind::Name => {
                let keyword = self.word();
                self.node_after(keyword).map(|look| self.file.looks.push(look))
            }
            keyword @ ("style" | "with") => {
                let kind = self.word();
                if self.on_line(0) != Kind::Name {
                    return self.unexpected("a name");
                }
                let node = self.node_after(kind)?;
                if keyword == "style" { &mut self.file.styles } else { &mut self.file.additions }.push(node);
                Ok(())
            }
            _ if self.is_at_line() => self.fail(
                Code::UnexpectedToken,
                self.span(),
                "a property stands in the block of a node or style".into(),
                None,
            ),
            _ => self.node().map(|root| self.file.roots.push(root)),
        }
    }

    fn once(&mut self, keyword: &Word, set: impl FnOnce(&mut Self) -> Option<Word>) -> Parsed<()> {
        match set(self) {
            Some(_) => self.fail(
                Code::Repeated,
                keyword.span,
                format!("a file has one `{}` line", keyword.text),
                None,
            ),
            None => Ok(()),
        }
    }

    fn section(&mut self, entry: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.advance();
        self.block(entry)
    }

    fn import(&mut self) -> Parsed<()> {
        self.advance();
        let source = if self.on_line(0) == Kind::Path { self.word() } else { self.string()? };
        let alias = self.eat_keyword("as").then(|| self.name("an alias")).transpose()?;
        self.file.uses.push(Use { source, alias });
        Ok(())
    }

    fn declared(&mut self, needs_value: bool) -> Parsed<Declared> {
        let word = self.first_name("a type")?;
        let Some(&(_, kind)) = Type::ALL.iter().find(|it| it.0.eq_ignore_ascii_case(&word.text)) else {
            let names = Type::ALL.map(|it| it.0);
            let help = suggestion(&word.text, names)
                .unwrap_or_else(|| format!("the types are {}", names.join(", ")));
            return self.fail(
                Code::UnknownType,
                word.span,
                format!("`{}` is no type of value", word.text),
                Some(help),
            );
        };
        if kind == Type::Enum {
            self.eat(Kind::Path);
        }
        let name = self.name("a name")?;
        let has_value =
            if needs_value { self.expect(Kind::Assign).map(|()| true)? } else { self.eat(Kind::Assign) };
        let value = if has_value { Some((self.literal()?, self.notes()?)) } else { None };
        Ok(Declared { kind, name, value, span: self.since(word.span) })
    }

    fn event(&mut self) -> Parsed<()> {
        let name = self.first_name("an event's name")?;
        let parameters = match self.on_line(0) {
            Kind::OpenParen => {
                self.set_role(Role::ArgumentsOpen);
                self.separated(Kind::CloseParen, |this| this.declared(false))?
            }
            _ => Vec::new(),
        };
        self.file.events.push(Event { name, parameters });
        Ok(())
    }

    fn model(&mut self) -> Parsed<()> {
        let kind =
            if self.peek() == Kind::Path { self.word() } else { self.first_name("a view model's type")? };
        let name = self.name("its name")?;
        let source = match self.eat(Kind::Assign) {
            false => Supplier::Host,
            true if self.eat_keyword("new") => Supplier::New,
            true if self.eat_keyword("global") => Supplier::Global,
            true if self.eat_keyword("parent") => Supplier::Parent,
            true => return self.unexpected("`new`, `global` or `parent`"),
        };
        let has_key = matches!(source, Supplier::Global | Supplier::Parent) && self.on_line(0) == Kind::Text;
        let key = has_key.then(|| self.string()).transpose()?;
        self.file.models.push(Model { kind, name, source, key });
        Ok(())
    }

    fn timeline(&mut self) -> Parsed<()> {
        let start = self.word().span;
        let name = self.name("the timeline's name")?;
        let is_external = self.eat_keyword("external");
        let (settings, tracks, cues, extent) = Default::default();
        let (mut timeline, open) =
            (Timeline { name, is_external, settings, tracks, cues, extent }, self.span());
        if !is_external {
            self.block(|this| this.timeline_entry(&mut timeline))?;
            timeline.extent.block = Some(self.since(open));
        }
        timeline.extent.span = self.since(start);
        self.file.timelines.push(timeline);
        Ok(())
    }

    fn timeline_entry(&mut self, timeline: &mut Timeline) -> Parsed<()> {
        if self.peek() == Kind::At {
            let (_, seconds) = (self.advance(), self.number()?);
            self.expect(Kind::Arrow)?;
            timeline.cues.push((seconds, self.name("an event")?));
            return Ok(());
        }
        let target = self
            .first_name("a track, a cue or a setting")
            .map(|first| self.joined(first, &[Kind::Dot, Kind::Slash]))?;
        if self.eat(Kind::Assign) {
            timeline.settings.push((target, self.literal()?));
            return Ok(());
        }
        self.expect(Kind::Colon)?;
        let mut keys = Vec::new();
        while keys.is_empty() || self.eat(Kind::Comma) {
            let (start, seconds) = (self.span(), self.number()?);
            self.expect(Kind::Assign)?;
            let value = self.literal()?;
            let ease = self.eat_keyword("ease").then(|| self.name("an ease")).transpose()?;
            keys.push(Key { seconds, value, ease, span: self.since(start) });
        }
        timeline.tracks.push(Track { target, keys });
        Ok(())
    }
}
