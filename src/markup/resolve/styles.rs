//! A node's lines with those of its styles, in the order that they count in.

use crate::class::Expr;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    resolver::{Lines, Resolver},
    scope::Defined,
    values::NameMeaning,
};
use crate::{
    data::Data,
    diagnostic::{Code, suggestion},
    markup::{
        dream,
        ir::{Attached, Link, Place, Setting, Site, SourceFile, is_route},
        registry::state_names,
        syntax::ast::{self, Form, Line, Member, Node, Operator, Word},
    },
    name::{self, Name},
    style::{Condition, State, Value},
    tree::MAX_DEPTH,
};

/// Numbers the blocks of one node that attach the same thing. A block that sets a field again starts another copy, and any
/// other adds to the last.
#[derive(Default)]
struct Copies(FxHashMap<Name, (usize, FxHashSet<Name>)>);

impl Copies {
    fn of_block(&mut self, attachment: &Name, lines: &[Arc<Line>]) -> usize {
        let fields: FxHashSet<_> =
            lines.iter().filter(|line| !is_route(line)).map(|line| Name::from(&*line.name.text)).collect();
        let (copy, known) = self.0.entry(attachment.clone()).or_default();
        if !known.is_disjoint(&fields) {
            *copy += 1;
            known.clear();
        }
        known.extend(fields);
        *copy
    }
}

impl Resolver<'_, '_> {
    /// A node's lines with their values worked out. `None` once the class has too many.
    pub fn lines(&mut self, node: &Node) -> Option<Lines> {
        let mut lines = self.lines_of(&self.source.clone(), node)?;
        lines.settings.retain_mut(|setting| self.work_out(setting).is_some());
        Some(lines)
    }

    /// Gives a setting its value, or for a route its arguments. `None` if they are faulty, which has been reported.
    fn work_out(&mut self, setting: &mut Setting) -> Option<()> {
        let line = setting.line.clone()?;
        if is_route(&line) {
            if let Form::Call(_, arguments) | Form::Emit(_, Some(arguments)) = &line.value.form {
                self.spend(&setting.site, line.value.span.bytes().len())?;
                let arguments = self.expressions(&setting.site, arguments, NameMeaning::Route)?;
                setting.link = Some(Arc::new(Link::Passes(arguments)));
            }
            if let Form::Set(path, value) = &line.value.form {
                self.spend(&setting.site, line.value.span.bytes().len())?;
                let written =
                    Expr::Read(self.path(&setting.site.at(path.span), &path.text, NameMeaning::Binding)?);
                let value = self.expression(&setting.site, value, NameMeaning::Route)?;
                setting.link = self.data.steps(&written).map(|steps| Arc::new(Link::Sets(steps, value)));
            }
            return Some(());
        }
        self.spend(&setting.site, line.value.span.bytes().len())?;
        if let Some(path) = line.linked_path() {
            setting.expr = Data::from(self.linked(&setting.site, &line, &path.text)?).into();
            return Some(());
        }
        let meaning =
            if line.operator == Operator::Assign { NameMeaning::Literal } else { NameMeaning::Binding };
        let unquoted = match &line.value.form {
            Form::Text(path) if path.starts_with('/') && dream::takes_asset(&line.name.text) => {
                Some(ast::Value { form: Form::Path(path.clone()), span: line.value.span })
            }
            _ => None,
        };
        setting.expr = self.expression(&setting.site, unquoted.as_ref().unwrap_or(&line.value), meaning)?;
        if line.operator == Operator::Share {
            setting.link = self.data.steps(&setting.expr).map(|steps| Arc::new(Link::WritesTo(steps)));
        }
        Some(())
    }

    fn lines_of(&mut self, source: &Arc<SourceFile>, node: &Node) -> Option<Lines> {
        let (mut all, site) = (Lines::default(), |word: &Word| Site::new(source, word.span));
        for name in node.styles.iter() {
            let Some(base) = self.style_named(&site(name), &name.text) else { continue };
            self.spend(&site(name), 32 * (base.settings.len() + base.attached.len()))?;
            all.settings.extend_from_slice(&base.settings);
            all.attached.extend_from_slice(&base.attached);
        }
        // A base that styles have in common counts once, before them all.
        if node.styles.len() > 1 {
            let mut seen = FxHashSet::default();
            all.settings.retain(|it| seen.insert(it.line.as_ref().map(Arc::as_ptr)));
        }
        let mut copies = Copies::default();
        for member in &node.members {
            let (lines, place, condition) = match member {
                Member::Line(line) => (std::slice::from_ref(line), Place::Own, Condition::default()),
                Member::SlotLine(line) => (std::slice::from_ref(line), Place::Slot, Condition::default()),
                Member::Attach(name, lines, _) => {
                    all.attached.push(Attached { name: (*name.text).into(), site: site(name) });
                    (&lines[..], Place::Attached((*name.text).into()), Condition::default())
                }
                Member::When(states, lines, _) => {
                    let parts: Option<Vec<_>> =
                        states.iter().map(|word| self.condition(&site(word), &word.text)).collect();
                    let Some(parts) = parts else { continue };
                    (&lines[..], Place::Own, parts.iter().fold(Condition::default(), Condition::and))
                }
                Member::Tag(tag) => {
                    self.loader.report.warn(
                        &site(tag),
                        Code::NotHonoured,
                        format!("the tag `{}` has no effect", tag.text),
                        || None,
                    );
                    continue;
                }
                _ if &*node.kind.text == "style" => {
                    self.loader.report.fault(
                        &site(&node.kind),
                        Code::Misplaced,
                        "a style holds properties, and no nodes".into(),
                        || None,
                    );
                    continue;
                }
                _ => continue,
            };
            let copy = if let Place::Attached(name) = &place { copies.of_block(name, lines) } else { 0 };
            all.settings.extend(lines.iter().map(|line| Setting {
                copy,
                place: place.clone(),
                condition: condition.clone(),
                line: Some(line.clone()),
                ..Setting::derived(&line.name.text, Data::default(), &site(&line.name))
            }));
        }
        let mut seen = FxHashSet::default();
        all.attached.retain(|it| seen.insert(it.name.clone()));
        Some(all)
    }

    /// One part of a `when`, such as `Focused` or `Card.Focused`.
    fn condition(&mut self, site: &Site, written: &str) -> Option<Condition> {
        Some(match written.rsplit_once('.') {
            Some((ancestor, state)) => {
                if let Some(index) = &mut self.loader.index
                    && site.source.path == self.source.path
                {
                    index.refer_in(&self.source.path, site, ancestor, 0);
                }
                Condition::of_ancestor(ancestor, self.state(site, state)?)
            }
            None => self.state(site, written)?.into(),
        })
    }

    /// The theme or the template in another file, which has been compiled by now.
    fn linked(&mut self, site: &Site, line: &Line, path: &str) -> Option<Value> {
        let site = site.at(line.value.span);
        let file = self.loader.file_named(&site, path)?;
        let (store, wants_template) = (&self.loader.store, name::same(&line.name.text, "Template"));
        match (store.classes.get(&file.path), store.themes.get(&file.path)) {
            (Some(interface), _) if wants_template => Some(Value::Template((&interface.class).into())),
            (_, Some(compiled)) if !wants_template => Some(compiled.theme.clone().into()),
            _ => {
                let expected = if wants_template { "class" } else { "theme" };
                self.loader.report.error(&site, Code::WrongValue, format!("`{path}` is no {expected}"))
            }
        }
    }

    fn state(&mut self, site: &Site, word: &str) -> Option<State> {
        let (name, all) = (Name::from(word), || State::all().iter_names());
        all().find(|it| name.is(it.0)).map(|it| it.1).or_else(|| {
            let help = || suggestion(word, state_names(State::all()));
            self.loader.report.error_with(
                site,
                Code::UnknownName,
                format!("there is no state `{word}`"),
                help,
            )
        })
    }

    fn style_named(&mut self, site: &Site, name: &str) -> Option<Arc<Lines>> {
        let scope = self.loader.scope(&site.source);
        let Some(defined) = scope.enter(name).and_then(|(scope, key)| name::look_up(&scope.styles, &key))
        else {
            let known = scope
                .styles
                .values()
                .filter_map(|(source, index)| Some(&source.document.file.styles[*index].id.as_ref()?.text));
            return self.loader.report.error_with(
                site,
                Code::UnknownStyle,
                format!("there is no style `{name}`"),
                || suggestion(name, known),
            );
        };
        self.style_at(site, defined)
    }

    pub fn style_at(&mut self, site: &Site, (source, index): &Defined) -> Option<Arc<Lines>> {
        let (style, key) = (&source.document.file.styles[*index], (source.path.clone(), *index));
        match self.styles.get(&key) {
            Some(Some(known)) => return Some(known.clone()),
            Some(None) => self.loader.report.error(
                site,
                Code::StyleCycle,
                format!("the style `{}` is based on itself", style.id.as_ref()?.text),
            )?,
            None if self.pending >= MAX_DEPTH => self.loader.report.error(
                site,
                Code::TooDeep,
                format!("styles are based on each other more than {MAX_DEPTH} deep"),
            )?,
            None => {}
        }
        self.styles.insert(key.clone(), None);
        self.pending += 1;
        let all = Arc::new(self.lines_of(source, style).unwrap_or_default());
        self.pending -= 1;
        self.styles.insert(key, Some(all.clone()));
        Some(all)
    }
}
