//! Turns a Fluent message and its arguments into text.
//!
//! The fluent-bundle crate does this too, but it brings plural rules of its own that cannot be replaced, and they are wrong
//! for many Arabic, Belarusian and Lithuanian numbers.

use fluent_syntax::{
    ast::{CallArguments, Expression, InlineExpression, Pattern, PatternElement, Variant, VariantKey},
    unicode::unescape_unicode_to_string,
};
use icu_plurals::PluralCategory;
use rustc_hash::FxHashMap;

use super::{
    Argument, FunctionCall, Language,
    bundle::{Bundle, Definition},
    finish::{fenced, unfenced},
    function::Function,
    number::Number,
};

/// Messages that name each other in a circle, or many times over, are cut off after this many references.
const MOST_REFERENCES: usize = 100;
const LONGEST_MESSAGE: usize = 1 << 20;

/// What an expression comes to.
#[derive(Clone)]
pub(super) enum Value {
    /// Words that a translator wrote.
    Text(String),
    /// Words from the game, such as a player's name, which must never be read as markup.
    Argument(String),
    Number(Number),
    /// Something that could not be worked out, with what shows in its place.
    Unresolved(String),
}

/// The values of a message's variables, by name.
pub(super) type Variables<'a> = [(&'a str, Value)];

pub(super) struct Resolver<'a> {
    bundle: &'a Bundle,
    functions: &'a FxHashMap<String, Function>,
    /// The language that the message is written in, which picks its plural forms.
    language: Language,
    /// The player's own variety of that language, which decides how numbers are written.
    locale: Language,
    references: usize,
    /// The first thing that could not be worked out, in words.
    pub fault: Option<String>,
}

impl<'a> Resolver<'a> {
    pub fn new(
        bundle: &'a Bundle,
        functions: &'a FxHashMap<String, Function>,
        language: Language,
        locale: Language,
    ) -> Self {
        Self { bundle, functions, language, locale, references: 0, fault: None }
    }

    /// The text of `message` or `message.attribute`, with its arguments fenced. `None` if there is no such message.
    pub fn format(&mut self, key: &str, variables: &Variables) -> Option<String> {
        let (message, attribute) =
            key.split_once('.').map_or((key, None), |(message, name)| (message, Some(name)));
        let pattern = self.bundle.messages.get(message)?.pattern(attribute)?;
        Some(self.pattern(pattern, variables))
    }

    fn pattern(&mut self, pattern: &Pattern<String>, variables: &Variables) -> String {
        let mut text = String::new();
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => text += value,
                PatternElement::Placeable { expression } => match self.expression(expression, variables) {
                    Value::Text(words) => text += &words,
                    Value::Argument(words) => text += &fenced(&words),
                    Value::Number(number) => text += &fenced(&number.format(self.locale)),
                    Value::Unresolved(name) => text += &format!("{{{name}}}"),
                },
            }
            if text.len() > LONGEST_MESSAGE {
                text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
                break;
            }
        }
        text
    }

    fn expression(&mut self, expression: &Expression<String>, variables: &Variables) -> Value {
        match expression {
            Expression::Inline(inline) => self.inline(inline, variables),
            Expression::Select { selector, variants } => {
                let selector = self.inline(selector, variables);
                let chosen = self.choose(&selector, variants);
                Value::Text(chosen.map(|variant| self.pattern(&variant.value, variables)).unwrap_or_default())
            }
        }
    }

    /// The first variant that fits, or else the default.
    fn choose<'v>(&self, selector: &Value, variants: &'v [Variant<String>]) -> Option<&'v Variant<String>> {
        let category = match selector {
            Value::Number(number) => Some(number.plural_category(self.language)),
            _ => None,
        };
        let fits = |variant: &&Variant<String>| match (&variant.key, selector) {
            (VariantKey::NumberLiteral { value }, Value::Number(number)) => value.parse() == Ok(number.value),
            (VariantKey::Identifier { name }, Value::Number(_)) => {
                PluralCategory::get_for_cldr_string(name) == category
            }
            (VariantKey::Identifier { name }, Value::Text(words) | Value::Argument(words)) => name == words,
            _ => false,
        };
        variants.iter().find(fits).or_else(|| variants.iter().find(|variant| variant.default))
    }

    fn inline(&mut self, expression: &InlineExpression<String>, variables: &Variables) -> Value {
        match expression {
            InlineExpression::StringLiteral { value } => {
                Value::Text(unescape_unicode_to_string(value).into_owned())
            }
            InlineExpression::NumberLiteral { value } => Value::Number(Number::from_literal(value)),
            InlineExpression::Placeable { expression } => self.expression(expression, variables),
            InlineExpression::VariableReference { id } => {
                match variables.iter().find(|(name, _)| *name == id.name) {
                    Some((_, value)) => value.clone(),
                    None => self.unresolved("there is no argument", format!("${}", id.name)),
                }
            }
            InlineExpression::MessageReference { id, attribute } => {
                let attribute = attribute.as_ref().map(|attribute| attribute.name.as_str());
                self.reference(self.bundle.messages.get(&id.name), &id.name, attribute, variables)
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                // A term sees only the arguments that it is called with, and need not be given all that it reads.
                let named = arguments.iter().flat_map(|arguments| &arguments.named);
                let own: Vec<_> =
                    named.map(|it| (it.name.name.as_str(), self.inline(&it.value, variables))).collect();
                let (term, fault_before) = (self.bundle.terms.get(&id.name), self.fault.clone());
                let attribute = attribute.as_ref().map(|attribute| attribute.name.as_str());
                let value = self.reference(term, &format!("-{}", id.name), attribute, &own);
                if matches!(&value, Value::Text(words) if !words.contains('{')) {
                    self.fault = fault_before;
                }
                value
            }
            InlineExpression::FunctionReference { id, arguments } => {
                self.call(&id.name, arguments, variables)
            }
        }
    }

    fn reference(
        &mut self,
        definition: Option<&Definition>,
        name: &str,
        attribute: Option<&str>,
        variables: &Variables,
    ) -> Value {
        let written = || attribute.map_or(name.to_owned(), |attribute| format!("{name}.{attribute}"));
        self.references += 1;
        match definition.and_then(|definition| definition.pattern(attribute)) {
            Some(_) if self.references > MOST_REFERENCES => {
                self.unresolved("too many references lead to", written())
            }
            Some(pattern) => Value::Text(self.pattern(pattern, variables)),
            None => self.unresolved("there is no", written()),
        }
    }

    fn call(&mut self, name: &str, arguments: &CallArguments<String>, variables: &Variables) -> Value {
        let values: Vec<_> =
            arguments.positional.iter().map(|argument| self.inline(argument, variables)).collect();
        let mut options = Vec::new();
        for option in &arguments.named {
            let value = match self.inline(&option.value, variables) {
                Value::Number(number) => number.value.to_string(),
                Value::Text(words) | Value::Argument(words) | Value::Unresolved(words) => words,
            };
            options.push((option.name.name.clone(), value));
        }
        let Some(function) = self.functions.get(name) else {
            return match name {
                "NUMBER" => self.number(values.into_iter().next(), &options),
                _ => self.unresolved("there is no function", format!("{name}()")),
            };
        };
        let mut call = FunctionCall { language: self.language, arguments: Vec::new(), options };
        for value in values {
            call.arguments.push(match value {
                Value::Text(words) | Value::Argument(words) => unfenced(&words).into(),
                Value::Number(number) => Argument::Number(number.value),
                Value::Unresolved(_) => return value,
            });
        }
        match function(&call) {
            Some(Argument::Words(words)) => Value::Argument(words.source().to_owned()),
            Some(Argument::Number(number)) => Value::Number(Number::new(number)),
            None => self.unresolved("there is no answer from", format!("{name}()")),
        }
    }

    /// Fluent's `NUMBER`. Words pass through it unchanged.
    fn number(&mut self, value: Option<Value>, options: &[(String, String)]) -> Value {
        let mut number = match value {
            Some(Value::Number(number)) => number,
            Some(other) => return other,
            None => return self.unresolved("there is no number in", "NUMBER()".into()),
        };
        for (name, value) in options {
            if !number.options.set(name, value) {
                self.fault.get_or_insert_with(|| format!("NUMBER has no option {name}: {value:?}"));
            }
        }
        Value::Number(number)
    }

    fn unresolved(&mut self, cause: &str, name: String) -> Value {
        self.fault.get_or_insert_with(|| format!("{cause} {name}"));
        Value::Unresolved(name)
    }
}
