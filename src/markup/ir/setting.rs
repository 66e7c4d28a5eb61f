//! One line of a node, with its value as an expression.

use std::sync::Arc;

use super::report::{Report, Site};
use crate::{
    class::{Expr, Step},
    data::Data,
    diagnostic::Code,
    markup::syntax::ast::{Form, Line, Operator},
    name::Name,
    style::Condition,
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
    pub condition: Condition,
    /// Its value. A route has none.
    pub expr: Expr,
    /// Where its name is written.
    pub site: Site,
    /// The line as it is written, unless the setting follows from others.
    pub line: Option<Arc<Line>>,
    pub link: Option<Arc<Link>>,
}

impl Setting {
    /// A setting that no line stands for.
    pub fn derived(name: &str, expr: impl Into<Expr>, site: &Site) -> Self {
        Self {
            name: name.into(),
            place: Place::Own,
            copy: 0,
            condition: Condition::default(),
            expr: expr.into(),
            site: site.clone(),
            line: None,
            link: None,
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
    pub fn names_a_class(&self, report: &mut Report) -> bool {
        let is_path = self.line.as_ref().is_some_and(|it| matches!(it.value.form, Form::Path(_)));
        let path = self.expr.constant().and_then(Data::as_str).filter(|_| is_path);
        if let Some(path) = path {
            report.warn(
                &self.value_site(),
                Code::MissingAsset,
                format!("there is no image `{path}`"),
                || None,
            );
        }
        path.is_some()
    }

    pub fn is_route(&self) -> bool {
        self.line.as_ref().is_some_and(|it| is_route(it))
    }

    /// Whether it is the node's own property with this name, in every state.
    pub fn is(&self, name: &str) -> bool {
        self.place == Place::Own && self.condition.is_always() && self.name.is(name)
    }
}

/// Whether a line leads an event to a handler, as `OnClick -> Buy` and `OnClick = Buy` do.
pub fn is_route(line: &Line) -> bool {
    let is_event = line.name.text.strip_prefix("On").is_some_and(|it| it.starts_with(char::is_uppercase));
    let is_target = match &line.value.form {
        Form::Name(name) => !["true", "false"].iter().any(|it| name.eq_ignore_ascii_case(it)),
        other => matches!(other, Form::Call(..) | Form::Emit(..)),
    };
    line.operator == Operator::Route || (line.operator == Operator::Assign && is_event && is_target)
}

/// What a line needs beside its value.
pub enum Link {
    /// The data that a two-way binding writes to.
    WritesTo(Vec<Step>),
    /// The arguments that a route passes, in place of those of its event.
    Passes(Vec<Expr>),
    /// The data that a route sets, and its new value.
    Sets(Vec<Step>, Expr),
}

/// A `+ Name { }` on a node. Its lines are among the node's settings.
#[derive(Clone)]
pub struct Attached {
    pub name: Name,
    pub site: Site,
}
