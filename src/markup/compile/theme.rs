//! The compile pass for a theme: checks its tokens and the lines of its looks.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    assign::Checked,
    compiler::{Compiler, Target},
    names::style_property,
};
use crate::{
    class::{Class, Expr, Plan, Root, theme_tokens},
    data::Data,
    diagnostic::{Code, suggestion},
    markup::{
        ir::{
            CompiledTheme, DataScope, LookLine, LookRecipe, LookTree, OtherNames, Report, SAMPLE_THEME,
            Setting, SourceFile, SourceIndex, ThemeRecipe, ThemeTree, Token,
        },
        registry::{Extra, Interface, Registry, ResolvedType, built_in},
    },
    name::Name,
    style::{Changes, Condition, Key, Look, Theme, Value, ValueKind},
};

/// `themes` are those that have been compiled, of which one may be its base.
pub fn compile_theme(
    tree: ThemeTree,
    source: &Arc<SourceFile>,
    themes: &BTreeMap<Arc<str>, Arc<CompiledTheme>>,
    registry: &Registry,
    looks: &BTreeMap<Name, Look>,
    report: &mut Report,
    index: Option<&mut SourceIndex>,
) -> ThemeRecipe {
    let mut compiler = Compiler {
        registry,
        report,
        index,
        source,
        interface: Interface::empty(Class::empty("Theme".into())),
        plan: Plan::default(),
        data: DataScope::default(),
        other_names: OtherNames::default(),
        ids: BTreeMap::new(),
        mentions: Vec::new(),
        ancestors: Vec::new(),
        looks,
    };
    let (bases, tokens): (Vec<_>, Vec<_>) = tree.tokens.iter().partition(|setting| setting.is("BaseTheme"));
    let base = bases.last().and_then(|setting| compiler.base_theme(setting)).unwrap_or_default();
    let mut recipe = match themes.values().find(|compiled| compiled.theme == base) {
        Some(compiled) => compiled.recipe.clone(),
        None => ThemeRecipe { start: base, tokens: Vec::new(), looks: Vec::new(), fonts: Vec::new() },
    };
    recipe.fonts.extend(tree.fonts);
    recipe.tokens.extend(tokens.into_iter().filter_map(|setting| compiler.token(setting)));

    let so_far = recipe.start.looks().chain(recipe.looks.iter().map(|earlier| earlier.look));
    let mut known: BTreeMap<Name, Look> = so_far.map(|look| (look.name().into(), look)).collect();
    for look in tree.looks {
        recipe.looks.push(compiler.look(look, &mut known));
    }
    recipe
}

impl Compiler<'_> {
    fn base_theme(&mut self, setting: &Setting) -> Option<Theme> {
        match self.theme_value(setting, ValueKind::Theme)?.constant()?.as_value()? {
            Value::Theme(theme) => Some(theme.clone()),
            _ => None,
        }
    }

    fn token(&mut self, setting: &Setting) -> Option<Token> {
        let Some((_, sample)) = theme_tokens(&SAMPLE_THEME).find(|(name, _)| setting.is(name)) else {
            let names = || theme_tokens(&SAMPLE_THEME).map(|(name, _)| name).chain(["BaseTheme"]);
            let otherwise = || "a value of the game's own belongs in `resources`".into();
            let help = || Some(suggestion(setting.written(), names()).unwrap_or_else(otherwise));
            let message = format!("a theme has no token `{}`", setting.written());
            return self.report.error_with(&setting.site, Code::UnknownProperty, message, help);
        };
        let kind = if sample.as_number().is_some() { ValueKind::Number } else { ValueKind::Color };
        Some(Token { name: setting.name.clone(), value: self.theme_value(setting, kind)? })
    }

    /// `known` are the looks so far, which this one joins.
    fn look(&mut self, tree: LookTree, known: &mut BTreeMap<Name, Look>) -> LookRecipe {
        let name = Name::from(&*tree.name.text);
        let (bases, settings): (Vec<_>, Vec<_>) =
            tree.settings.iter().partition(|setting| setting.is("BaseLook"));
        let misspelt = (bases.is_empty() && !known.contains_key(&name))
            .then(|| suggestion(name.as_str(), known.keys().map(Name::as_str)));
        if let Some(help) = misspelt.flatten() {
            let message = format!(
                "no widget wears the look `{name}` by itself; if it is meant to be new, give it a `BaseLook`"
            );
            self.report.warn(&tree.site, Code::UnknownName, message, || Some(help));
        }
        let base = bases.last().map(|setting| self.base_look(setting, known));
        let of_game = self.looks.get(&name).copied();
        let look =
            *known.entry(name).or_insert_with(|| of_game.unwrap_or_else(|| Look::interned(&tree.name.text)));

        let mut lines: Vec<_> = settings.into_iter().filter_map(|setting| self.look_line(setting)).collect();
        if look.is_part() && (tree.template.is_some() || lines.iter().any(|line| needs_a_widget(line.key))) {
            let message = format!(
                "`{}` is a part that its control draws as a plain box, so a template, transform or effect is left out",
                look.name()
            );
            self.report.warn(&tree.site, Code::NotHonoured, message, || {
                Some("give the control's own look a template".into())
            });
        }
        if let Some((_, class)) = &tree.template {
            let value = Data::from(Value::Template(class.into())).into();
            lines.push(LookLine {
                condition: Condition::default(),
                key: Key::Template,
                kind: ValueKind::Template,
                value,
            });
        }
        LookRecipe { look, base: base.unwrap_or(Some(look)), lines }
    }

    fn base_look(&mut self, setting: &Setting, known: &BTreeMap<Name, Look>) -> Option<Look> {
        let written = setting
            .expr
            .constant()
            .and_then(Data::as_str)
            .or_else(|| self.wrong_value(setting, "a look, or None"))?;
        let name = Some(Name::from(written)).filter(|name| !name.is("None"))?;
        known.get(&name).copied().or_else(|| {
            let help = || suggestion(written, known.keys().map(Name::as_str));
            let message = format!("there is no look `{written}` above this one");
            self.report.error_with(&setting.value_site(), Code::UnknownName, message, help)
        })
    }

    fn look_line(&mut self, setting: &Setting) -> Option<LookLine> {
        let Some(&(key, info)) = style_property(&setting.name) else {
            let names = crate::style::STYLE_PROPERTIES
                .iter()
                .map(|(_, info)| crate::markup::registry::pascal_case(info.name));
            let help = || suggestion(setting.written(), names.chain(["BaseLook".into()]));
            let message = match Extra::COMMON.iter().any(|extra| setting.name.is(extra.name)) {
                true => format!("`{}` is set on a node, and not in a look", setting.written()),
                false => format!(
                    "a look sets the properties that every widget has, and `{}` is none of those",
                    setting.written()
                ),
            };
            return self.report.error_with(&setting.site, Code::UnknownProperty, message, help);
        };
        let value = self.theme_value(setting, info.kind)?;
        Some(LookLine { condition: setting.condition.clone(), key, kind: info.kind, value })
    }

    /// A value that suits its kind, and depends on nothing but the theme's tokens.
    fn theme_value(&mut self, setting: &Setting, kind: ValueKind) -> Option<Expr> {
        let node_type = ResolvedType::Widget(built_in("Column"));
        let target = Target::unnamed(0, &node_type);
        match self.checked(&target, setting, kind)? {
            Checked::Known(value) => Some(Data::from(value).into()),
            Checked::Nothing => None,
            Checked::Later(expr) => {
                let mut reads_data = false;
                expr.for_each_path(&mut |path| reads_data |= path.root != Root::Theme);
                match crate::class::convert(&self.data.sample(&expr), kind, self.registry) {
                    Ok(_) if !reads_data => Some(expr),
                    Err(expected) if !reads_data => self.wrong_value(setting, &expected),
                    _ => self.wrong_value(setting, "no data in a theme, but only tokens and resources"),
                }
            }
        }
    }
}

/// Whether a property only has an effect on a widget, and none on a part.
fn needs_a_widget(key: Key) -> bool {
    key.changes() == Changes::COMPOSE
        || matches!(key, Key::Template | Key::Filter | Key::BackdropFilter | Key::Mask | Key::BlendMode)
}
