//! From what is written to expressions.

use super::{resolver::Resolver, scope::Defined};
use crate::{
    class::{Expr, FUNCTIONS, Function, Path, Root, modifier_keys, theme_tokens},
    data::{Data, DataValue},
    diagnostic::{Code, suggestion},
    markup::{
        ir::{SAMPLE_THEME, Site},
        syntax::ast::{Binary, Form, Type, Value, Word},
    },
    name::{self, Name},
    tree::MAX_DEPTH,
};

const MOST_GRADIENT_RESOURCES: usize = 32;

/// What a bare name is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameMeaning {
    /// A word, such as `Center`.
    Literal,
    /// Data.
    Binding,
    /// Data, or as `Value` and `Modifiers` what the event carries.
    Route,
}

fn is_gradient_with_resources(text: &str) -> bool {
    let function =
        text.split_once("-gradient(").map(|(shape, _)| shape.trim().trim_start_matches("repeating-"));
    matches!(function, Some("linear" | "radial" | "conic")) && text.contains('@')
}

impl Resolver<'_, '_> {
    /// A gradient's CSS, with the value of each resource or theme token that it names in place of that name.
    fn gradient(&mut self, site: &Site, css: &str) -> Option<Expr> {
        let mut pieces = css.split('@');
        let mut whole = Expr::from(pieces.next()?);
        for (count, piece) in pieces.enumerate() {
            if count == MOST_GRADIENT_RESOURCES {
                let message =
                    format!("a gradient names at most {MOST_GRADIENT_RESOURCES} resources and tokens");
                return self.loader.report.error(site, Code::WrongValue, message);
            }
            let is_in_name = |letter: char| unicode_ident::is_xid_continue(letter) || letter == '.';
            let (name, rest) =
                piece.split_at(piece.find(|letter| !is_in_name(letter)).unwrap_or(piece.len()));
            let tail = Expr::call(Function::Add, [self.resource(site, name)?, rest.into()]);
            whole = Expr::call(Function::Add, [whole, tail]);
        }
        Some(whole)
    }

    /// The expression that a written value stands for. `site` says which file it is in.
    pub fn expression(&mut self, site: &Site, value: &Value, meaning: NameMeaning) -> Option<Expr> {
        let site = &site.at(value.span);
        Some(match &value.form {
            Form::Number(number) => (*number).into(),
            Form::Text(css) if is_gradient_with_resources(css) => self.gradient(site, css)?,
            Form::Text(text) => Data(DataValue::Text(text.clone())).into(),
            Form::Color(color) => (*color).into(),
            Form::Name(name) if name.eq_ignore_ascii_case("true") => true.into(),
            Form::Name(name) if name.eq_ignore_ascii_case("false") => false.into(),
            Form::Name(name)
                if meaning == NameMeaning::Literal || name.starts_with(|it: char| it.is_ascii_digit()) =>
            {
                (**name).into()
            }
            Form::Name(name) => Expr::Read(self.path(site, name, meaning)?),
            Form::Path(path) => {
                let Some(medium) = self.loader.medium(site, path) else {
                    return Some(Data::default().into());
                };
                self.plan
                    .fonts
                    .extend(medium.font.filter(|font| self.plan.fonts.iter().all(|it| it.font != font.font)));
                medium.data.into()
            }
            Form::Resource(name) => self.resource(site, name)?,
            Form::List(items) => Expr::call(Function::List, self.expressions(site, items, meaning)?),
            Form::Map(entries) => {
                let entry = |(name, value): &(Value, Value)| {
                    let name = if let Form::Number(number) = name.form {
                        Some(number.to_string().into())
                    } else {
                        self.expression(site, name, NameMeaning::Literal)
                    };
                    [name, self.expression(site, value, meaning)]
                };
                Expr::call(
                    Function::Record,
                    entries
                        .iter()
                        .flat_map(entry)
                        .collect::<Vec<_>>()
                        .into_iter()
                        .collect::<Option<Vec<_>>>()?,
                )
            }
            Form::Call(name, arguments) => self.call(site, name, arguments, meaning)?,
            Form::Emit(..) => {
                self.loader.report.error(site, Code::Misplaced, "only an event can `emit`".into())?
            }
            Form::Set(..) => {
                self.loader.report.error(site, Code::Misplaced, "only an event can set data".into())?
            }
            Form::Not(inner) => Expr::call(Function::Not, [self.expression(site, inner, meaning)?]),
            Form::Binary(operator, operands) => {
                let [a, b] = self.expressions(site, &**operands, meaning)?.try_into().ok()?;
                binary(*operator, a, b)
            }
        })
    }

    /// The expressions of several values. Each is checked, even after one has failed.
    pub fn expressions(&mut self, site: &Site, values: &[Value], meaning: NameMeaning) -> Option<Vec<Expr>> {
        values.iter().map(|it| self.expression(site, it, meaning)).collect::<Vec<_>>().into_iter().collect()
    }

    pub fn path(&mut self, site: &Site, written: &str, meaning: NameMeaning) -> Option<Path> {
        let names = Name::path(written);
        let keys = modifier_keys(Default::default());
        let (root, sample, skipped) = match self.data.loops.iter().rposition(|it| it.name == names[0]) {
            Some(depth) => (Root::Item(depth), &self.data.loops[depth].sample, 1),
            None if self.interface.props.contains_key(&names[0]) => (Root::Own, &self.data.samples, 0),
            None if meaning == NameMeaning::Route && names[0].is("Modifiers") => (Root::Modifiers, &keys, 1),
            None if meaning == NameMeaning::Route && names[0].is("Value") => {
                return Some(Path { root: Root::Argument(0), names: names[1..].into() });
            }
            None => {
                let known = self
                    .interface
                    .props
                    .keys()
                    .chain(self.data.loops.iter().map(|it| &it.name))
                    .map(Name::as_str);
                let help = || {
                    suggestion(names[0].as_str(), known)
                        .or(Some("declare it in `props` or `viewmodels`; a word needs quotes here".into()))
                };
                self.loader.report.warn(
                    site,
                    Code::UnknownName,
                    format!("`{}` is not declared, so only the game can give it a value", names[0]),
                    help,
                );
                return Some(Path { root: Root::Own, names: names.into() });
            }
        };
        let mut sample = sample;
        for (index, name) in names.iter().enumerate().skip(skipped) {
            let is_closed =
                matches!(sample.0, DataValue::Number(_) | DataValue::Bool(_) | DataValue::Text(_))
                    || sample.fields().next().is_some();
            if is_closed && sample.fields().all(|it| it.0 != name) {
                let help = || {
                    suggestion(
                        name.as_str(),
                        sample.fields().map(|it| crate::markup::registry::pascal_case(it.0.as_str())),
                    )
                };
                let message = format!("`{}` has no field `{name}`", names[index.saturating_sub(1)]);
                return self.loader.report.error_with(site, Code::UnknownName, message, help);
            }
            sample = sample.field(name);
        }
        Some(Path { root, names: names[skipped..].into() })
    }

    fn call(&mut self, site: &Site, name: &Word, arguments: &[Value], meaning: NameMeaning) -> Option<Expr> {
        let known = FUNCTIONS.iter().find(|it| name::same(it.0, &name.text));
        match (known, arguments) {
            (Some(&(_, function, least, most, _)), _) if (least..=most).contains(&arguments.len()) => {
                let meaning = if meaning == NameMeaning::Literal { NameMeaning::Binding } else { meaning };
                Some(Expr::call(function, self.expressions(site, arguments, meaning)?))
            }
            (Some(&(name, _, least, most, _)), _) => {
                let count = if least == most { least.to_string() } else { format!("{least} to {most}") };
                self.loader.report.error(
                    site,
                    Code::WrongValue,
                    format!("`{name}` takes {count} arguments, and here has {}", arguments.len()),
                )
            }
            (None, [item]) if name.text.eq_ignore_ascii_case("index") => {
                match self.expression(site, item, NameMeaning::Binding)? {
                    Expr::Read(Path { root: Root::Item(depth), names }) if names.is_empty() => {
                        Some(Expr::Read(Path { root: Root::Index(depth), names }))
                    }
                    _ => self.loader.report.error(
                        site,
                        Code::WrongValue,
                        "`index` takes the item of a loop".into(),
                    ),
                }
            }
            // A getter is data like any other.
            (None, []) => self.path(site, &name.text, meaning).map(Expr::Read),
            (None, _) => {
                let is_css = ["minmax", "repeat", "blur"].contains(&&*name.text);
                let help = || {
                    if is_css {
                        Some("CSS is written in quotes".into())
                    } else {
                        suggestion(&name.text, FUNCTIONS.iter().map(|it| it.0))
                    }
                };
                self.loader.report.warn(
                    &site.at(name.span),
                    Code::UnknownName,
                    format!("there is no function `{}`, so this has no value", name.text),
                    help,
                );
                Some(Data::default().into())
            }
        }
    }

    fn resource(&mut self, site: &Site, name: &str) -> Option<Expr> {
        let scope = self.loader.scope(&site.source);
        if let Some(defined) =
            scope.enter(name).and_then(|(scope, key)| name::look_up(&scope.resources, &key))
        {
            return self.resource_at(site, defined);
        }
        let tokens = || theme_tokens(&SAMPLE_THEME).map(|it| format!("Theme.{}", it.0));
        if tokens().any(|it| Name::from(name).is(&it)) {
            return Some(Expr::Read(Path { root: Root::Theme, names: Name::path(name)[1..].into() }));
        }
        let own = scope
            .resources
            .values()
            .map(|(source, index)| source.document.file.resources[*index].name.text.to_string());
        self.loader.report.error_with(
            site,
            Code::UnknownResource,
            format!("there is no resource `{name}`"),
            || suggestion(name, own.chain(tokens())),
        )
    }

    pub fn resource_at(&mut self, site: &Site, (source, index): &Defined) -> Option<Expr> {
        let (declared, key) = (&source.document.file.resources[*index], (source.path.clone(), *index));
        let value = &declared.value.as_ref()?.0;
        self.spend(site, value.span.bytes().len())?;
        match self.resources.get(&key) {
            Some(Some(known)) => return Some(known.clone()),
            Some(None) => self.loader.report.error(
                site,
                Code::UnknownResource,
                format!("`{}` is defined by itself", declared.name.text),
            )?,
            None if self.pending >= MAX_DEPTH / 8 => self.loader.report.error(
                site,
                Code::TooDeep,
                format!("resources refer to each other more than {} deep", MAX_DEPTH / 8),
            )?,
            None => {}
        }
        self.resources.insert(key.clone(), None);
        self.pending += 1;
        let site = Site::new(source, value.span);
        let expr = match declared.kind {
            Type::Data => self.loader.report.error(
                &site,
                Code::WrongValue,
                "a resource holds one value, and not `Data`".into(),
            ),
            kind => self.typed(&site, kind, &declared.name.text, value),
        };
        self.pending -= 1;
        // Its fault is told once, and whatever uses it goes without.
        self.resources.entry(key).or_default().insert(expr.unwrap_or(Data::default().into())).clone().into()
    }

    /// The literal of a prop or resource.
    pub fn typed(&mut self, site: &Site, kind: Type, name: &str, value: &Value) -> Option<Expr> {
        let expr = self.expression(site, value, NameMeaning::Literal)?;
        self.data.check_type(&mut self.loader.report, site, kind, name, &expr).map(|()| expr)
    }
}

fn binary(operator: Binary, a: Expr, b: Expr) -> Expr {
    let function = match operator {
        Binary::Unequal => return Expr::call(Function::Not, [binary(Binary::Equal, a, b)]),
        Binary::Greater => return binary(Binary::Less, b, a),
        Binary::GreaterOrEqual => return binary(Binary::LessOrEqual, b, a),
        Binary::Or => Function::Or,
        Binary::And => Function::And,
        Binary::Equal => Function::Equal,
        Binary::Less => Function::Less,
        Binary::LessOrEqual => Function::LessOrEqual,
        Binary::Add => Function::Add,
        Binary::Subtract => Function::Subtract,
        Binary::Multiply => Function::Multiply,
        Binary::Divide => Function::Divide,
        Binary::Remainder => Function::Remainder,
    };
    Expr::call(function, [a, b])
}
