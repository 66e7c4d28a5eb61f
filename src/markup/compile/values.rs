//! From what is written to expressions.

use super::{Site, class::Builder, imports::Defined};
use crate::{
    class::{Env, Expr, FUNCTIONS, Function, Path, Root, theme_tokens},
    data::{Data, DataValue},
    diagnostic::{Code, suggestion},
    locale::tr,
    markup::syntax::ast::{Binary, Form, Notes, Type, Value, Word},
    name::Name,
    style::Theme,
    tree::MAX_DEPTH,
};

static THEME: std::sync::LazyLock<Theme> = std::sync::LazyLock::new(Theme::dark);

/// What a bare name is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// A word, such as `Center`.
    Literal,
    /// Data.
    Binding,
    /// Data, or as `Value` what the event carries.
    Route,
}

impl Builder<'_, '_> {
    /// `site` gives the file.
    pub fn lower(&mut self, site: &Site, value: &Value, context: Context) -> Option<Expr> {
        let site = &site.at(value.span);
        Some(match &value.form {
            Form::Number(number) => (*number).into(),
            Form::Text(text) => Data(DataValue::Text(text.clone())).into(),
            Form::Color(color) => (*color).into(),
            Form::Name(name) if name.eq_ignore_ascii_case("true") => true.into(),
            Form::Name(name) if name.eq_ignore_ascii_case("false") => false.into(),
            Form::Name(name)
                if context == Context::Literal || name.starts_with(|it: char| it.is_ascii_digit()) =>
            {
                (**name).into()
            }
            Form::Name(name) => Expr::Read(self.path(site, name, context)?),
            Form::Path(path) => {
                let Some(medium) = self.compiler.medium(site, path) else {
                    return Some(Data::default().into());
                };
                self.plan
                    .fonts
                    .extend(medium.font.filter(|font| self.plan.fonts.iter().all(|it| it.font != font.font)));
                medium.data.into()
            }
            Form::Resource(name) => self.resource(site, name)?,
            Form::List(items) => Expr::call(Function::List, self.lower_all(site, items, context)?),
            Form::Map(entries) => {
                let entry = |(name, value): &(Value, Value)| {
                    let name = if let Form::Number(number) = name.form {
                        Some(number.to_string().into())
                    } else {
                        self.lower(site, name, Context::Literal)
                    };
                    [name, self.lower(site, value, context)]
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
            Form::Call(name, arguments) => self.call(site, name, arguments, context)?,
            Form::Emit(..) => {
                self.compiler.report.error(site, Code::Misplaced, "only an event can `emit`".into())?
            }
            Form::Not(inner) => Expr::call(Function::Not, [self.lower(site, inner, context)?]),
            Form::Binary(operator, operands) => {
                let [a, b] = self.lower_all(site, &**operands, context)?.try_into().ok()?;
                binary(*operator, a, b)
            }
        })
    }

    /// Each is checked, even after one has failed.
    pub fn lower_all(&mut self, site: &Site, values: &[Value], context: Context) -> Option<Vec<Expr>> {
        values.iter().map(|it| self.lower(site, it, context)).collect::<Vec<_>>().into_iter().collect()
    }

    /// What an expression comes to with the samples of the props.
    pub fn sample(&self, expr: &Expr) -> Data {
        let env = || Env {
            own: self.samples.clone(),
            items: self.loops.iter().map(|it| [it.sample.clone(), 0.into()]).collect(),
            arguments: Vec::new(),
        };
        expr.constant().cloned().unwrap_or_else(|| expr.evaluate(&env(), &THEME))
    }

    pub fn path(&mut self, site: &Site, written: &str, context: Context) -> Option<Path> {
        let names = Name::path(written);
        let (root, sample, skipped) = match self.loops.iter().rposition(|it| it.name == names[0]) {
            Some(depth) => (Root::Item(depth), &self.loops[depth].sample, 1),
            None if self.interface.props.contains_key(&names[0]) => (Root::Own, &self.samples, 0),
            None if context == Context::Route && names[0].is("Value") => {
                return Some(Path { root: Root::Argument(0), names: names[1..].into() });
            }
            None => {
                let known =
                    self.interface.props.keys().chain(self.loops.iter().map(|it| &it.name)).map(Name::as_str);
                let help = || {
                    suggestion(names[0].as_str(), known)
                        .or(Some("declare it in `props` or `viewmodels`; a word needs quotes here".into()))
                };
                self.compiler.report.warn(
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
                return self.compiler.report.error_with(site, Code::UnknownName, message, help);
            }
            sample = sample.field(name);
        }
        Some(Path { root, names: names[skipped..].into() })
    }

    fn call(&mut self, site: &Site, name: &Word, arguments: &[Value], context: Context) -> Option<Expr> {
        let known = FUNCTIONS.iter().find(|it| it.0.eq_ignore_ascii_case(&name.text));
        match (known, arguments) {
            (Some(&(_, function, least, most, _)), _) if (least..=most).contains(&arguments.len()) => {
                let context = if context == Context::Literal { Context::Binding } else { context };
                Some(Expr::call(function, self.lower_all(site, arguments, context)?))
            }
            (Some(&(name, _, least, most, _)), _) => {
                let count = if least == most { least.to_string() } else { format!("{least} to {most}") };
                self.compiler.report.error(
                    site,
                    Code::WrongValue,
                    format!("`{name}` takes {count} arguments, and here has {}", arguments.len()),
                )
            }
            (None, [item]) if name.text.eq_ignore_ascii_case("index") => {
                match self.lower(site, item, Context::Binding)? {
                    Expr::Read(Path { root: Root::Item(depth), names }) if names.is_empty() => {
                        Some(Expr::Read(Path { root: Root::Index(depth), names }))
                    }
                    _ => self.compiler.report.error(
                        site,
                        Code::WrongValue,
                        "`index` takes the item of a loop".into(),
                    ),
                }
            }
            // A getter is data like any other.
            (None, []) => self.path(site, &name.text, context).map(Expr::Read),
            (None, _) => {
                let help = || suggestion(&name.text, FUNCTIONS.iter().map(|it| it.0));
                self.compiler.report.warn(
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
        let scope = self.compiler.scope(&site.source);
        if let Some(defined) = scope.enter(name).and_then(|(scope, key)| scope.resources.get(&key)) {
            return self.resource_at(site, defined);
        }
        let tokens = || theme_tokens(&THEME).map(|it| format!("Theme.{}", it.0));
        if tokens().any(|it| Name::from(name).is(&it)) {
            return Some(Expr::Read(Path { root: Root::Theme, names: Name::path(name)[1..].into() }));
        }
        let own = scope
            .resources
            .values()
            .map(|(source, index)| source.document.file.resources[*index].name.text.to_string());
        self.compiler.report.error_with(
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
            Some(None) => self.compiler.report.error(
                site,
                Code::UnknownResource,
                format!("`{}` is defined by itself", declared.name.text),
            )?,
            None if self.pending >= MAX_DEPTH / 8 => self.compiler.report.error(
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
            Type::Data => self.compiler.report.error(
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
        let expr = self.lower(site, value, Context::Literal)?;
        self.check_type(site, kind, name, &expr).map(|()| expr)
    }

    pub fn check_type(&mut self, site: &Site, kind: Type, name: &str, expr: &Expr) -> Option<()> {
        let (data, is_constant) = (self.sample(expr), expr.constant().is_some());
        let is_words =
            data.as_str().is_some() || matches!(data.as_value(), Some(crate::style::Value::Phrase(_)));
        let (fits, expected) = match kind {
            Type::Text | Type::String => (is_words || data.as_number().is_some(), "text"),
            Type::Number => (data.as_number().is_some(), "a number"),
            Type::Integer => {
                (data.as_number().is_some_and(|it| it.fract() == 0.0 || !is_constant), "a whole number")
            }
            Type::Bool => (matches!(data.0, DataValue::Bool(_)), "true or false"),
            Type::Color => (
                <crate::color::Color as crate::data::FromData>::from_data(&data).is_some()
                    || (is_words && !is_constant),
                "a colour",
            ),
            Type::Vector2 => (
                matches!(data.items(), [x, y] if x.as_number().and(y.as_number()).is_some()),
                "a pair of numbers",
            ),
            Type::Asset | Type::Class => (is_words || data.as_value().is_some(), "a path"),
            Type::Enum => (is_words, "a word"),
            Type::Data => (true, ""),
        };
        (fits || data.is_none()).then_some(()).or_else(|| {
            self.compiler.report.error(site, Code::WrongValue, format!("`{name}` takes {expected}"))
        })
    }

    /// Makes messages of a string or of those in a list. With no `key`, each is named for its words.
    pub fn localised(&mut self, site: &Site, data: &Data, notes: &Notes, key: Option<String>) -> Data {
        let key = notes.key.as_ref().map(|it| it.text.to_string()).or(key);
        if !data.items().is_empty() {
            let notes = Notes { key: None, ..*notes };
            let item = |(it, number)| {
                self.localised(site, it, &notes, key.as_ref().map(|key| format!("{key}-{number}")))
            };
            return data.items().iter().zip(1..).map(item).collect();
        }
        let Some(text) = data.as_str() else { return data.clone() };
        if let Some(most) = notes.most_characters.filter(|&most| text.chars().count() as f64 > most) {
            self.compiler.report.warn(
                site,
                Code::WrongValue,
                format!("this has more than its {most} characters"),
                || None,
            );
        }
        let named_for_words = || {
            let words: Vec<_> = text
                .split(|it: char| !it.is_ascii_alphanumeric())
                .filter(|it| !it.is_empty())
                .take(8)
                .collect();
            let slug = words.join("-").to_lowercase();
            slug.contains(|it: char| it.is_ascii_alphabetic())
                .then(|| format!("{}-{slug}", self.interface.class.id()))
        };
        match key
            .or_else(named_for_words)
            .filter(|_| !notes.is_never_localised && (!text.is_empty() || notes.key.is_some()))
        {
            Some(key) => tr(key).or_verbatim(text.to_owned()).into(),
            None => data.clone(),
        }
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
