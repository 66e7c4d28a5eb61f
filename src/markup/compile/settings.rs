//! A node's lines with those of its styles, in the order that they count in.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Site, class::Builder, imports::Defined, values::Context};
use crate::{
    class::Expr,
    data::Data,
    diagnostic::{Code, suggestion},
    markup::{
        library::Source,
        registry::pascal_case,
        syntax::ast::{Form, Line, Member, Node, Operator, Word},
    },
    name::Name,
    style::State,
    tree::MAX_DEPTH,
};

/// Which block a line stands in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Place {
    Own,
    Slot,
    Attached(Name),
}

/// One property of one node.
#[derive(Clone)]
pub struct Setting {
    pub name: Name,
    pub place: Place,
    /// Which of several attachments of one kind it belongs to, counted from 0.
    pub copy: usize,
    pub state: State,
    /// That of a route has no value.
    pub expr: Expr,
    /// That of its name.
    pub site: Site,
    /// One that follows from others has none.
    pub line: Option<Arc<Line>>,
}

impl Setting {
    pub fn derived(name: &str, expr: impl Into<Expr>, site: &Site) -> Self {
        Self {
            name: name.into(),
            place: Place::Own,
            copy: 0,
            state: State::empty(),
            expr: expr.into(),
            site: site.clone(),
            line: None,
        }
    }

    pub fn value_site(&self) -> Site {
        self.site.at(self.line.as_ref().map_or(self.site.span, |it| it.value.span))
    }

    /// Its name, as the file spells it.
    pub fn written(&self) -> &str {
        self.line.as_ref().map_or(self.name.as_str(), |it| &it.name.text)
    }

    /// For a line that takes an image: whether its path has only found a `.dui` file. It then warns.
    pub fn names_a_class(&self, report: &mut super::Report) -> bool {
        let is_path = self.line.as_ref().is_some_and(|it| matches!(it.value.form, Form::Path(_)));
        let path = self.expr.constant().and_then(Data::as_str).filter(|_| is_path);
        path.inspect(|it| {
            report.warn(&self.value_site(), Code::MissingAsset, format!("there is no image `{it}`"), || None)
        })
        .is_some()
    }

    pub fn is_route(&self) -> bool {
        self.line.as_ref().is_some_and(|it| is_route(it))
    }

    /// Whether it is the node's own property with this name, in every state.
    pub fn is(&self, name: &str) -> bool {
        self.place == Place::Own && self.state.is_empty() && self.name.is(name)
    }
}

/// `OnClick = Buy` is one too.
fn is_route(line: &Line) -> bool {
    let is_event = line.name.text.strip_prefix("On").is_some_and(|it| it.starts_with(char::is_uppercase));
    let is_target = match &line.value.form {
        Form::Name(name) => !["true", "false"].iter().any(|it| name.eq_ignore_ascii_case(it)),
        other => matches!(other, Form::Call(..) | Form::Emit(..)),
    };
    line.operator == Operator::Route || (line.operator == Operator::Assign && is_event && is_target)
}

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

type Attached = Vec<(Name, Site)>;

/// Lines before their values are worked out, which depends on the loops around the node.
#[derive(Default)]
pub struct Sheet {
    lines: Vec<Setting>,
    attached: Attached,
}

impl Builder<'_, '_> {
    /// With what is attached to it.
    pub fn settings(&mut self, node: &Node) -> Option<(Vec<Setting>, Attached)> {
        let Sheet { mut lines, attached } = self.sheet_of(&self.source.clone(), node)?;
        lines.retain_mut(|it| {
            let Some(line) = it.line.clone().filter(|_| !it.is_route()) else { return true };
            let context = if line.operator == Operator::Assign { Context::Literal } else { Context::Binding };
            let lowered = self
                .spend(&it.site, line.value.span.bytes().len())
                .and_then(|()| self.lower(&it.site, &line.value, context));
            lowered.map(|expr| it.expr = expr).is_some()
        });
        Some((lines, attached))
    }

    fn sheet_of(&mut self, source: &Arc<Source>, node: &Node) -> Option<Sheet> {
        let (mut sheet, site) = (Sheet::default(), |word: &Word| Site::new(source, word.span));
        for name in node.styles.iter() {
            let Some(base) = self.sheet_named(&site(name), &name.text) else { continue };
            self.spend(&site(name), 32 * (base.lines.len() + base.attached.len()))?;
            sheet.lines.extend_from_slice(&base.lines);
            sheet.attached.extend_from_slice(&base.attached);
        }
        // A base that styles have in common counts once, before them all.
        if node.styles.len() > 1 {
            let mut seen = FxHashSet::default();
            sheet.lines.retain(|it| seen.insert(it.line.as_ref().map(Arc::as_ptr)));
        }
        let mut copies = Copies::default();
        for member in &node.members {
            let (lines, place, state) = match member {
                Member::Line(line) => (std::slice::from_ref(line), Place::Own, State::empty()),
                Member::SlotLine(line) => (std::slice::from_ref(line), Place::Slot, State::empty()),
                Member::Attach(name, lines, _) => {
                    sheet.attached.push(((*name.text).into(), site(name)));
                    (&lines[..], Place::Attached((*name.text).into()), State::empty())
                }
                Member::When(states, lines, _) => {
                    let Some(state) = states.iter().map(|it| self.state(&site(it), &it.text)).collect()
                    else {
                        continue;
                    };
                    (&lines[..], Place::Own, state)
                }
                Member::Tag(tag) => {
                    self.compiler.report.warn(
                        &site(tag),
                        Code::NotHonoured,
                        format!("the tag `{}` has no effect", tag.text),
                        || None,
                    );
                    continue;
                }
                _ if &*node.kind.text == "style" => {
                    self.compiler.report.fault(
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
            sheet.lines.extend(lines.iter().map(|line| Setting {
                copy,
                place: place.clone(),
                state,
                line: Some(line.clone()),
                ..Setting::derived(&line.name.text, Data::default(), &site(&line.name))
            }));
        }
        let mut seen = FxHashSet::default();
        sheet.attached.retain(|it| seen.insert(it.0.clone()));
        Some(sheet)
    }

    fn state(&mut self, site: &Site, word: &str) -> Option<State> {
        let (name, all) = (Name::from(word), || State::all().iter_names());
        all().find(|it| name.is(it.0)).map(|it| it.1).or_else(|| {
            let help = || suggestion(word, all().map(|it| pascal_case(&it.0.to_lowercase())));
            self.compiler.report.error_with(
                site,
                Code::UnknownName,
                format!("there is no state `{word}`"),
                help,
            )
        })
    }

    fn sheet_named(&mut self, site: &Site, name: &str) -> Option<Arc<Sheet>> {
        let scope = self.compiler.scope(&site.source);
        let Some(defined) = scope.enter(name).and_then(|(scope, key)| scope.styles.get(&key)) else {
            let known = scope
                .styles
                .values()
                .filter_map(|(source, index)| Some(&source.document.file.styles[*index].id.as_ref()?.text));
            return self.compiler.report.error_with(
                site,
                Code::UnknownStyle,
                format!("there is no style `{name}`"),
                || suggestion(name, known),
            );
        };
        self.sheet_at(site, defined)
    }

    pub fn sheet_at(&mut self, site: &Site, (source, index): &Defined) -> Option<Arc<Sheet>> {
        let (style, key) = (&source.document.file.styles[*index], (source.path.clone(), *index));
        match self.sheets.get(&key) {
            Some(Some(known)) => return Some(known.clone()),
            Some(None) => self.compiler.report.error(
                site,
                Code::StyleCycle,
                format!("the style `{}` is based on itself", style.id.as_ref()?.text),
            )?,
            None if self.pending >= MAX_DEPTH => self.compiler.report.error(
                site,
                Code::TooDeep,
                format!("styles are based on each other more than {MAX_DEPTH} deep"),
            )?,
            None => {}
        }
        self.sheets.insert(key.clone(), None);
        self.pending += 1;
        let sheet = Arc::new(self.sheet_of(source, style).unwrap_or_default());
        self.pending -= 1;
        self.sheets.insert(key, Some(sheet.clone()));
        Some(sheet)
    }
}
