//! One node's lines, sorted into ours and those that must be combined first.

use super::{
    algebra::nothing,
    names::{APPROXIMATE, Does, On, Rule, Takes, blend_mode, rules_for},
};
use crate::{
    class::{Expr, Surroundings, convert},
    data::Data,
    diagnostic::{Code, suggestion},
    markup::ir::{Attached, Place, Report, Setting, Site},
    style::{State, Value, ValueKind},
};

pub struct Known<'a> {
    pub on: On,
    /// Where the node's type is written.
    pub site: &'a Site,
    pub report: &'a mut Report,
    pub ours: Vec<Setting>,
    /// The name of a slot line starts with `@`, in [`get`](Self::get).
    theirs: Vec<(&'static Rule, Setting)>,
    derived: Vec<Setting>,
    /// Our attachments that stand for DreamGUI's.
    pub attached: Vec<Attached>,
}

struct Nowhere;

impl Surroundings for Nowhere {
    fn image(&self, _: &str) -> Option<crate::paint::ImageBrush> {
        None
    }

    fn action(&self, _: &str) -> Option<crate::input::Action> {
        None
    }
}

impl<'a> Known<'a> {
    pub fn new(on: On, site: &'a Site, report: &'a mut Report) -> Self {
        Self {
            on,
            site,
            report,
            ours: Vec::new(),
            theirs: Vec::new(),
            derived: Vec::new(),
            attached: Vec::new(),
        }
    }

    pub fn sort(&mut self, setting: Setting, on: On) {
        let setting = Setting { place: Place::Own, ..setting };
        let applies = |rule: &&Rule| match rule.does {
            Does::Nothing => true,
            Does::Event(_) => setting.is_route(),
            Does::Combine | Does::Choose => setting.condition.is_always() && !setting.is_route(),
            _ => !setting.is_route(),
        };
        let mut rules = rules_for(&setting.name, on).filter(applies).peekable();
        if rules.peek().is_none() {
            return self.ours.push(setting);
        }
        for rule in rules {
            let Some(expr) = self.checked(rule, &setting) else { continue };
            match rule.does {
                Does::Rename(name) | Does::Event(name) => {
                    self.ours.push(Setting { name: name.into(), expr, ..setting.clone() })
                }
                Does::Map(name, map) => {
                    self.ours.extend(Some(map(expr)).filter(|it| *it != nothing()).map(|expr| Setting {
                        name: name.into(),
                        expr,
                        ..setting.clone()
                    }));
                }
                Does::Choose if expr.constant().is_none() => self
                    .ignore(&setting.site, format!("`{}` cannot be bound, so it has no effect", rule.name)),
                Does::Combine | Does::Choose => self
                    .theirs
                    .extend((expr != nothing()).then(|| (rule, Setting { expr, ..setting.clone() }))),
                // Lengths are in units anyway.
                Does::Nothing if rule.name.ends_with("UnitMode") && expr == "Value".into() => {}
                Does::Nothing => self.ignore(
                    &setting.site,
                    format!("`{}` is accepted for DreamGUI's files, and has no effect", setting.written()),
                ),
            }
        }
    }

    /// A constant comes back in one spelling.
    fn checked(&mut self, rule: &Rule, setting: &Setting) -> Option<Expr> {
        let (Some(data), site) = (setting.expr.constant().filter(|it| !it.is_none()), setting.value_site())
        else {
            return Some(setting.expr.clone());
        };
        let outcome = match rule.takes {
            Takes::Same => Ok(data.clone()),
            Takes::Numbers(count) if data.as_number().is_some() => {
                Ok(std::iter::repeat_n(data.clone(), count).collect())
            }
            Takes::Numbers(count)
                if data.items().len() == count && data.items().iter().all(|it| it.as_number().is_some()) =>
            {
                Ok(data.clone())
            }
            Takes::Numbers(count) => Err(format!("{count} numbers")),
            Takes::Kind(ValueKind::Brush)
                if let Some(shape @ ("diamond" | "reflected" | "corners")) =
                    data.as_str().and_then(|it| it.split('-').next()) =>
            {
                self.ignore(&site, format!("a `{shape}-gradient` is not drawn"));
                return None;
            }
            Takes::Kind(ValueKind::Brush) if setting.names_a_class(self.report) => return None,
            Takes::Kind(kind) => convert(data, kind, &Nowhere).map(Data::from),
        };
        let data = outcome.map_err(|expected| {
            let help = || suggestion(data.as_str()?, expected.strip_prefix("one of ")?.split(", "));
            self.report.fault(&site, Code::WrongValue, format!("`{}` takes {expected}", rule.name), help);
        });
        let data = data.ok()?;
        if let Some((name, word)) =
            APPROXIMATE.iter().find(|it| it.0 == rule.name && Some(it.1) == data.as_str())
        {
            self.ignore(&site, format!("`{name} = {word}` is only approximated"));
        } else if rule.on == On::ANIMATED
            && data.items().len() == 3
            && data.items()[..2].iter().any(Data::is_true)
        {
            self.ignore(&site, format!("the pitch and yaw of `{}` cannot be animated", rule.name));
        } else if rule.name.ends_with("BlendMode") && blend_mode(data.clone().into()) == nothing() {
            self.ignore(
                &site,
                "only the blend modes Alpha, Additive, Multiply and Screen have an effect".into(),
            );
        }
        Some(data.into())
    }

    pub fn ignore(&mut self, site: &Site, message: String) {
        self.report.warn(site, Code::NotHonoured, message, || None);
    }

    /// Warns of a line, if it is there.
    pub fn ignore_line(&mut self, name: &str, why: &str) {
        if let Some(site) = self.find(name).map(|it| it.site.clone()) {
            self.ignore(&site, format!("`{}` {why}", name.trim_start_matches('@')));
        }
    }

    fn find(&self, name: &str) -> Option<&Setting> {
        let (is_slot, name) = (name.starts_with('@'), name.trim_start_matches('@'));
        self.theirs
            .iter()
            .rfind(|(rule, _)| rule.name == name && (rule.on == On::SLOT) == is_slot)
            .map(|it| &it.1)
    }

    pub fn get(&self, name: &str) -> Option<Expr> {
        self.find(name).map(|it| it.expr.clone())
    }

    /// The default also stands in while a binding has no value.
    pub fn or(&self, name: &str, default: impl Into<Expr>) -> Expr {
        Expr::call(crate::class::Function::Otherwise, self.get(name).into_iter().chain([default.into()]))
    }

    pub fn constant(&self, name: &str) -> Option<&Data> {
        self.find(name)?.expr.constant()
    }

    pub fn word(&self, name: &str) -> Option<&str> {
        self.constant(name)?.as_str()
    }

    /// A constant number, or the default.
    pub fn number(&self, name: &str, default: f32) -> f32 {
        self.constant(name).and_then(Data::as_number).map_or(default, |number| number as f32)
    }

    /// The node's width or height, if that is written as a number above 0.
    pub fn written_length(&self, axis: usize) -> Option<f64> {
        let delta = self.constant("AnchorData.SizeDelta").map(|size| &size.items()[axis]);
        let ours = self.our(["width", "height"][axis]).and_then(Expr::constant);
        ours.or(delta)?.as_number().filter(|length| *length > 0.0)
    }

    /// Whether one of our properties is set by a line with another name.
    pub fn has_renamed(&self, name: &str) -> bool {
        self.ours.iter().any(|setting| setting.is(name) && !setting.name.is(setting.written()))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.constant(name).is_some_and(Data::is_true)
    }

    pub fn has_any(&self, prefix: &str) -> bool {
        self.theirs.iter().any(|it| it.0.name.starts_with(prefix))
    }

    pub fn has_leftovers(&self) -> bool {
        !self.theirs.is_empty()
    }

    /// What the node says in our own names.
    pub fn our(&self, name: &str) -> Option<&Expr> {
        self.ours.iter().rfind(|it| it.is(name)).map(|it| &it.expr)
    }

    pub fn set(&mut self, name: &str, expr: impl Into<Expr>) {
        self.derived.extend(
            Some(expr.into()).filter(|it| *it != nothing()).map(|it| Setting::derived(name, it, self.site)),
        );
    }

    pub fn set_when(&mut self, state: State, name: &str, expr: Expr) {
        self.derived.push(Setting { condition: state.into(), ..Setting::derived(name, expr, self.site) });
    }

    /// Adds one of our attachments, with one field.
    pub fn attach(&mut self, attachment: &str, field: &str, expr: Expr) {
        self.attached.push(Attached { name: attachment.into(), site: self.site.clone() });
        self.derived.push(Setting {
            place: Place::Attached(attachment.into()),
            ..Setting::derived(field, expr, self.site)
        });
    }

    pub fn derived(&self, name: &str) -> Option<&Expr> {
        self.derived.iter().rfind(|it| it.is(name)).map(|it| &it.expr)
    }

    /// The size in pixels of the image that a line names.
    pub fn image_size(&self, name: &str) -> Option<glam::Vec2> {
        if let Value::Brush(crate::paint::Brush::Image(image)) = self.constant(name)?.as_value()? {
            Some(image.size())
        } else {
            None
        }
    }

    /// What is written in our names wins.
    pub fn into_settings(mut self) -> Vec<Setting> {
        self.derived.append(&mut self.ours);
        self.derived
    }
}
