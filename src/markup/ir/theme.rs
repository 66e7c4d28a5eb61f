//! A theme's file between two passes, and once it is compiled.

use std::sync::Arc;

use super::{report::Site, setting::Setting};
use crate::{
    class::{Class, Env, Expr, convert},
    color::Color,
    data::FromData,
    markup::{registry::Registry, syntax::ast},
    name::Name,
    style::{Condition, Key, Look, Style, Subject, Theme, Value, ValueKind},
    text::FontFile,
};

/// What a theme's file says, with its styles and resources written out.
pub struct ThemeTree<'a> {
    pub tokens: Vec<Setting>,
    pub looks: Vec<LookTree<'a>>,
    pub fonts: Vec<FontFile>,
}

pub struct LookTree<'a> {
    pub name: &'a ast::Word,
    pub site: Site,
    pub settings: Vec<Setting>,
    /// The node in its block, with the class that is made of that.
    pub template: Option<(&'a ast::Node, Class)>,
}

/// The steps that make a theme. A theme that is based on a file repeats that file's, so its tokens reach that file's looks.
#[derive(Clone)]
pub struct ThemeRecipe {
    /// One of the built-in themes.
    pub start: Theme,
    pub tokens: Vec<Token>,
    pub looks: Vec<LookRecipe>,
    pub fonts: Vec<FontFile>,
}

#[derive(Clone)]
pub struct Token {
    pub name: Name,
    pub value: Expr,
}

#[derive(Clone)]
pub struct LookRecipe {
    pub look: Look,
    /// The look whose style it adds to, which is usually itself.
    pub base: Option<Look>,
    pub lines: Vec<LookLine>,
}

#[derive(Clone)]
pub struct LookLine {
    pub condition: Condition,
    pub key: Key,
    pub kind: ValueKind,
    pub value: Expr,
}

pub struct CompiledTheme {
    pub recipe: ThemeRecipe,
    pub theme: Theme,
}

impl ThemeRecipe {
    /// `path` is what the theme is known by through reloads.
    pub fn compiled(self, path: Arc<str>, registry: &Registry) -> CompiledTheme {
        let mut theme = self.with_tokens();
        for LookRecipe { look, base, lines } in &self.looks {
            let mut style = base.and_then(|base| theme.get(base)).cloned().unwrap_or_else(Style::new);
            for LookLine { condition, key, kind, value } in lines {
                let value =
                    convert(&value.evaluate(&Env::default(), &theme), *kind, registry).unwrap_or(Value::None);
                style.set(condition, Subject::Style(*key), Some(value));
            }
            theme.set(*look, style);
        }
        CompiledTheme { theme: theme.read_from(path, self.fonts.clone()), recipe: self }
    }

    /// The built-in looks in its colours and measures. A token may be worked out from those above it.
    fn with_tokens(&self) -> Theme {
        let (mut palette, mut metrics) = (*self.start.palette(), *self.start.metrics());
        for Token { name, value } in &self.tokens {
            let so_far = || value.evaluate(&Env::default(), &Theme::with_metrics(palette, metrics));
            let data = value.constant().cloned().unwrap_or_else(so_far);
            if let Some((_, color)) = palette.tokens().into_iter().find(|(known, _)| name.is(known)) {
                *color = Color::from_data(&data).unwrap_or(*color);
            }
            if let Some((_, number)) = metrics.tokens().into_iter().find(|(known, _)| name.is(known)) {
                *number = data.as_number().map_or(*number, |given| given as f32);
            }
        }
        Theme::with_metrics(palette, metrics)
    }
}
