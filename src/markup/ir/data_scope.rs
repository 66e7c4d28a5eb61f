//! The data that an expression can read, as samples by which its type is checked.

use std::sync::LazyLock;

use super::report::{Report, Site};
use crate::{
    class::{Env, Expr, Path, Root, Step, modifier_keys},
    data::{Data, DataValue},
    diagnostic::Code,
    markup::syntax::ast::Type,
    name::Name,
    style::Theme,
};

/// The theme whose tokens stand in for those of the game's.
pub static SAMPLE_THEME: LazyLock<Theme> = LazyLock::new(Theme::dark);

#[derive(Default)]
pub struct DataScope {
    /// A record with a sample of each prop.
    pub samples: Data,
    /// The loops around the present node, from the outermost.
    pub loops: Vec<LoopItem>,
}

/// What a loop's name for its item stands for.
#[derive(Clone)]
pub struct LoopItem {
    pub name: Name,
    pub sample: Data,
    /// The way from the instance's data to the item, unless the list is worked out.
    pub steps: Option<Vec<Step>>,
}

impl DataScope {
    /// What an expression comes to with the samples of the props.
    pub fn sample(&self, expr: &Expr) -> Data {
        let env = || Env {
            own: self.samples.clone(),
            items: self.loops.iter().map(|it| [it.sample.clone(), 0.into()]).collect(),
            arguments: Vec::new(),
            modifiers: modifier_keys(Default::default()),
        };
        expr.constant().cloned().unwrap_or_else(|| expr.evaluate(&env(), &SAMPLE_THEME))
    }

    /// The way from the instance's data to what an expression reads, if it only reads.
    pub fn steps(&self, expr: &Expr) -> Option<Vec<Step>> {
        let Expr::Read(Path { root, names }) = expr else { return None };
        let start = match root {
            Root::Own => Vec::new(),
            Root::Item(depth) => self.loops[*depth].steps.clone()?,
            _ => return None,
        };
        Some(start.into_iter().chain(names.iter().cloned().map(Step::Name)).collect())
    }

    /// Reports an expression whose value does not suit the type that `name` is declared with.
    pub fn check_type(
        &self,
        report: &mut Report,
        site: &Site,
        kind: Type,
        name: &str,
        expr: &Expr,
    ) -> Option<()> {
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
        if fits || data.is_none() {
            return Some(());
        }
        report.error(site, Code::WrongValue, format!("`{name}` takes {expected}"))
    }
}
