//! Finding the property that each line means, and giving it its value or binding.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    compiler::{Compiler, Target},
    names::{extras, has_property, style_property},
};
use crate::{
    class::{
        BindingTarget, Block, DataBinding, Expr, Function, Maker, Route, RouteAction, Surroundings, convert,
    },
    data::Data,
    diagnostic::{Code, suggestion},
    image::Image,
    input::Action,
    markup::{
        ir::{Attached, Link, Localiser, Place, Setting},
        registry::{
            AttachmentType, apply_screen_fields, event_of_copy, pascal_case, state_names, timeline_name,
        },
        syntax::ast::{Form, Operator, Type},
    },
    name::Name,
    paint::ImageBrush,
    style::{Condition, State, Subject, Value, ValueKind},
};

pub const WEIGHTS: [(&str, u16); 6] =
    [("Light", 300), ("Regular", 400), ("Medium", 500), ("SemiBold", 600), ("Bold", 700), ("Black", 900)];

/// A line's value, once it is known to suit its property.
pub enum Checked {
    Known(Value),
    /// It is bound, or names what only the UI knows.
    Later(Expr),
    /// Such as an image that is missing.
    Nothing,
}

impl<'r> Compiler<'r> {
    pub fn assign(
        &mut self,
        block: &mut Block,
        target: &Target,
        settings: Vec<Setting>,
        attached: Vec<Attached>,
    ) {
        let registry = self.registry;
        let attached: Vec<_> = attached
            .iter()
            .filter_map(|Attached { name, site }| Some((self.attachment(target, name, site)?, site)))
            .collect();
        let attachments: Vec<_> = attached.iter().map(|it| it.0).collect();
        // For each attachment, the names and values of the fields of each of its copies.
        let mut fields: Vec<_> =
            attachments.iter().map(|it| vec![Vec::new(); self.count_copies(it, &settings)]).collect();
        // The later line wins, though a value still serves a binding below it as its default.
        let last: FxHashMap<_, _> = settings
            .iter()
            .enumerate()
            .map(|(index, it)| ((&it.place, &it.condition, &it.name), index))
            .collect();
        let mut defaults = FxHashMap::default();
        for (index, setting) in settings.iter().enumerate() {
            let has_field = |it: &&AttachmentType| it.fields.iter().any(|field| field.name == setting.name);
            let holder = match &setting.place {
                Place::Attached(name) if !registry.attachments.contains_key(name) => continue,
                Place::Attached(name) => attachments.iter().position(|it| it.name == *name),
                _ => attachments
                    .iter()
                    .position(has_field)
                    .filter(|_| !has_property(target.node_type, &setting.name)),
            };
            if setting.is_route() {
                self.route(block, target, setting, &attachments);
                if let Some(owner) =
                    attachments.iter().position(|it| it.events.iter().any(|event| event.0 == setting.name))
                {
                    route_copies(block, setting, fields[owner].len());
                }
            } else if let Some(holder) = holder {
                let copy = setting.copy.min(fields[holder].len() - 1);
                fields[holder][copy]
                    .extend(self.field(target, setting, attachments[holder]).into_iter().flatten());
            } else {
                let (bindings, routes) = (block.bindings.len(), block.routes.len());
                self.property(
                    block,
                    target,
                    setting,
                    defaults.entry((&setting.condition, &setting.name)).or_default(),
                );
                if last[&(&setting.place, &setting.condition, &setting.name)] != index {
                    block.bindings.truncate(bindings);
                    block.routes.truncate(routes);
                }
            }
        }
        self.warn_of_dead_click(target, &settings, &attachments);
        for ((attachment, site), copies) in attached.into_iter().zip(fields) {
            let mut records = copies.into_iter().enumerate().map(|(copy, mut fields)| {
                let routes_it = |it: &Setting| {
                    attachment.events.iter().any(|event| it.name == event.0)
                        && (it.copy == copy || it.place == Place::Own)
                };
                if settings.iter().any(routes_it) {
                    fields.extend(["IsRouted".into(), true.into()]);
                }
                Expr::call(Function::Record, fields)
            });
            let expr = if attachment.is_repeatable {
                Expr::call(Function::List, records)
            } else {
                records.next().unwrap_or_else(|| Data::default().into())
            };
            match (&mut self.plan.screen, expr.constant()) {
                _ if !attachment.name.is("Screen") => {
                    block.bindings.push(DataBinding {
                        part: target.part,
                        target: BindingTarget::Call(attachment.apply.clone()),
                        expr,
                        default: None,
                    });
                }
                (Some(setup), Some(options)) if target.is_root => apply_screen_fields(setup, options),
                _ => self.report.fault(
                    site,
                    Code::Misplaced,
                    "`+ Screen` stands on a root, and takes no bindings".into(),
                    || None,
                ),
            }
        }
    }

    fn property(
        &mut self,
        block: &mut Block,
        target: &Target,
        setting: &Setting,
        default: &mut Option<Value>,
    ) -> Option<()> {
        let (name, condition, part) = (&setting.name, &setting.condition, target.part);
        let is_made_here = !matches!(block.parts[part].maker, Maker::Elsewhere);
        let (kind, style) = (target.node_type.kind(), style_property(name));
        let prop = target
            .node_type
            .interface()
            .and_then(|it| it.props.get_key_value(name))
            .filter(|_| condition.is_always());
        let own = kind.and_then(|it| it.property(name)).filter(|_| prop.is_none());
        let extra = extras(target.node_type).find(|it| name.is(it.name)).filter(|_| condition.is_always());
        if is_made_here {
            self.check_ancestors(setting)?;
        }
        let mut binding = |destination, expr, default| {
            block.bindings.push(DataBinding { part, target: destination, expr, default })
        };

        if let Some((name, prop)) = prop {
            self.data.check_type(
                self.report,
                &setting.value_site(),
                prop.kind,
                setting.written(),
                &setting.expr,
            )?;
            match if prop.kind == Type::Text { self.words(target, setting)? } else { setting.expr.clone() } {
                Expr::Constant(data) if data.is_none() => {}
                Expr::Constant(data) if is_made_here => {
                    set(&mut block.parts[part].props, |it| it.0 == *name, (name.clone(), data))
                }
                expr => binding(BindingTarget::Prop(name.clone(), prop.default.clone()), expr, None),
            }
        } else if let Some(info) = own.map(|it| &it.info).or(style.map(|it| &it.1)) {
            let destination = || BindingTarget::Property(info.name.into(), condition.clone());
            let subject =
                own.map(|own| Subject::Own(own.info.name)).or(style.map(|(key, _)| Subject::Style(*key)))?;
            // A rule with no value sets nothing.
            let own_default = own.filter(|_| condition.is_always()).map(|own| own.default.clone());
            match self.checked(target, setting, info.kind)? {
                Checked::Nothing => {}
                Checked::Later(_) if own.is_some_and(|it| it.access.is_none()) => {}
                Checked::Later(expr) => {
                    if is_made_here && !condition.is_always() {
                        block.parts[part].style.set(condition, subject, None);
                    }
                    binding(destination(), expr, default.clone().or(own_default))
                }
                Checked::Known(value) if !is_made_here => {
                    binding(destination(), Data::from(value).into(), own_default)
                }
                Checked::Known(value) => {
                    let (part, value) = (&mut block.parts[part], default.insert(value).clone());
                    let fits = match own.map(|it| it.access) {
                        Some(None) => true,
                        Some(Some(access)) => {
                            let fits = value != Value::None
                                || access.write(&mut *part.shell(0).parts.widget, Value::None).is_some();
                            if condition.is_always() {
                                set(&mut part.values, |it| it.0.info().name == info.name, (access, value));
                            } else {
                                part.style.set(condition, subject, Some(value));
                            }
                            fits
                        }
                        None => part.style.set(condition, subject, Some(value)).is_some(),
                    };
                    if !fits {
                        return self.wrong_value(setting, &info.kind.to_string());
                    }
                }
            }
        } else if let Some(extra) = extra {
            let expr = self.field_value(target, setting, extra.kind)?;
            let look = expr.constant().and_then(Data::as_str).filter(|_| extra.name == "Look");
            match look.map(|it| (it, self.looks.get(&Name::from(it)))) {
                Some((_, Some(look))) if is_made_here => block.parts[part].look = Some(*look),
                found => {
                    if let Some((name, None)) = found {
                        self.warn_of_unknown(&setting.value_site(), "look", name, self.looks.keys());
                    }
                    binding(BindingTarget::Call(Arc::new(extra.set)), expr, None);
                }
            }
        } else {
            return self.unknown_property(target, setting);
        }
        self.write_back(block, target, setting, prop.is_some(), own.map(|it| it.info.name))
    }

    /// It is an error if a `when` names what is not around its node.
    fn check_ancestors(&mut self, setting: &Setting) -> Option<()> {
        let known = || self.ancestors.iter().map(|id| &**id).chain([Condition::CONTROL]);
        let mut named = setting.condition.ancestors.iter().map(|ancestor| &*ancestor.name);
        let Some(unknown) = named.find(|name| !known().any(|id| crate::name::same(id, name))) else {
            return Some(());
        };
        let message = format!("its `when` asks about `{unknown}`, and no node around this one has that id");
        self.report.error_with(&setting.site, Code::UnknownName, message, || suggestion(unknown, known()))
    }

    /// Adds the route by which a two-way binding writes to its data.
    fn write_back(
        &mut self,
        block: &mut Block,
        target: &Target,
        setting: &Setting,
        is_prop: bool,
        own: Option<&str>,
    ) -> Option<()> {
        if setting.line.as_ref().is_none_or(|line| line.operator != Operator::Share) {
            return Some(());
        }
        let (site, change) = (setting.value_site(), Name::from("on_change"));
        let Some(Link::WritesTo(steps)) = setting.link.as_deref() else {
            return self.report.error(
                &site,
                Code::WrongValue,
                "this is worked out, so it cannot be written to".into(),
            );
        };
        let (event, action) = match own
            .filter(|_| target.node_type.kind().is_some_and(|it| it.events.iter().any(|it| it.0 == change)))
        {
            _ if is_prop => (setting.name.clone(), RouteAction::ShareProp(steps.clone())),
            Some(property) => (change, RouteAction::WriteBack(property.into(), steps.clone())),
            None => {
                let message = format!("the player cannot change `{}`", setting.written());
                return self.report.error_with(&setting.site, Code::WrongValue, message, || {
                    Some("bind it one way, with `<-`".into())
                });
            }
        };
        block.routes.push(Route { part: target.part, event, action });
        Some(())
    }

    pub fn checked(&mut self, target: &Target, setting: &Setting, kind: ValueKind) -> Option<Checked> {
        let takes_images = matches!(kind, ValueKind::Brush | ValueKind::Mask);
        if takes_images && setting.names_a_class(self.report) {
            return Some(Checked::Nothing);
        }
        let is_words = matches!(kind, ValueKind::Phrase | ValueKind::Phrases);
        let mut expr = if is_words { self.words(target, setting)? } else { setting.expr.clone() };
        if setting.name.is("FontWeight") && expr.constant().is_none_or(|it| it.as_str().is_some()) {
            expr = expr.translated(&WEIGHTS);
        }
        let (data, registry) = (self.data.sample(&expr), self.registry);
        let is_quoted = setting.line.as_ref().is_none_or(|it| !matches!(it.value.form, Form::Name(_)));
        Some(match (convert(&data, kind, registry), expr.constant().is_some(), data.as_str()) {
            (_, true, _) if data == Data::default() => Checked::Nothing,
            // As a brush that word would be a clear one, and the letters would not show.
            (_, true, Some("None")) if setting.name.is("TextFill") => Checked::Known(Value::None),
            (Ok(value), true, _) => Checked::Known(value),
            (_, true, word) if data.is_none() || word == Some("None") => Checked::Known(Value::None),
            (Err(_), true, Some(name)) if kind == ValueKind::Action => {
                self.warn_of_unknown(&setting.value_site(), "action", name, registry.actions.keys());
                Checked::Later(expr)
            }
            // Its image has a name that only the UI knows.
            (Err(_), true, None)
                if convert(&data, kind, &WithAnyImage(registry)).is_ok()
                    && data.get("Image").as_str().is_some() =>
            {
                Checked::Later(expr)
            }
            // It is the name of an image.
            (Err(_), true, Some(name))
                if takes_images
                    && is_quoted
                    && !name.contains(['(', '#'])
                    && !(kind == ValueKind::Mask && name.contains(' ')) =>
            {
                Checked::Later(expr)
            }
            // The sample of a text does not say what the text will be.
            (Err(_), false, Some(_))
                if !matches!(kind, ValueKind::Number | ValueKind::Bool | ValueKind::Vec2) =>
            {
                Checked::Later(expr)
            }
            (Err(expected), ..)
                if !data.is_none() && (expr.constant().is_some() || data.fields().next().is_none()) =>
            {
                self.wrong_value(setting, &expected)?
            }
            _ => Checked::Later(expr),
        })
    }

    /// A string that is written on a property for words becomes a message.
    fn words(&mut self, target: &Target, setting: &Setting) -> Option<Expr> {
        let written = setting.line.as_ref().filter(|it| it.operator == Operator::Assign);
        let Some((line, data)) = written.zip(setting.expr.constant()) else {
            return Some(setting.expr.clone());
        };
        if matches!(line.value.form, Form::Name(_)) && data.as_str().is_some() {
            return self.wrong_value(setting, "text in quotes");
        }
        let class_id = self.interface.class.id();
        let key = target.id.as_ref().map(|id| {
            let ancestors = setting.condition.ancestors.iter().map(|ancestor| ancestor.state);
            let states = ancestors.fold(setting.condition.own, State::union);
            let suffix: String = state_names(states).map(|state| format!("-{state}")).collect();
            format!("{class_id}-{id}.{}{suffix}", pascal_case(setting.written()))
        });
        let found = self.index.as_mut().map(|index| &mut index.strings);
        let mut localiser = Localiser { class_id, source: self.source, report: self.report, found };
        Some(localiser.localised(&setting.value_site(), data, &line.notes, key).into())
    }

    /// How many of an attachment a node has. If it can have only one, later blocks overrule earlier ones, with a warning.
    fn count_copies(&mut self, attachment: &AttachmentType, settings: &[Setting]) -> usize {
        let own = settings.iter().filter(|it| it.place == Place::Attached(attachment.name.clone()));
        match own.filter(|it| it.copy > 0).max_by_key(|it| it.copy) {
            Some(last) if attachment.is_repeatable => last.copy + 1,
            Some(last) => {
                let message =
                    format!("a node has only one `+ {}`, so this overrules the one before", attachment.name);
                self.report.warn(&last.site, Code::NotHonoured, message, || None);
                1
            }
            None => 1,
        }
    }

    fn field(
        &mut self,
        target: &Target,
        setting: &Setting,
        attachment: &AttachmentType,
    ) -> Option<[Expr; 2]> {
        let Some(field) = attachment.fields.iter().find(|it| it.name == setting.name) else {
            let help = || {
                suggestion(
                    setting.written(),
                    attachment.fields.iter().map(|it| pascal_case(it.name.as_str())),
                )
            };
            let message = format!("`+ {}` has no property `{}`", attachment.name, setting.written());
            return self.report.error_with(&setting.site, Code::UnknownProperty, message, help);
        };
        Some([field.name.as_str().into(), self.field_value(target, setting, field.kind)?])
    }

    /// For what converts its data itself.
    fn field_value(&mut self, target: &Target, setting: &Setting, kind: Option<ValueKind>) -> Option<Expr> {
        let site = setting.value_site();
        match setting.expr.constant().and_then(Data::as_str) {
            Some(name) if timeline_name(&setting.name) => _ = self.timeline_named(&site, name)?,
            Some(id) if setting.name.is("Focus") => return Some((*self.mention(&site, id)).into()),
            Some(format) if setting.name.is("Format") && !(format.contains('{') && format.contains('}')) => {
                self.wrong_value(setting, "text with `{}` where the number goes")?
            }
            _ => {}
        }
        let Some(kind) = kind else { return Some(setting.expr.clone()) };
        Some(match self.checked(target, setting, kind)? {
            Checked::Known(value) => Data::from(value).into(),
            Checked::Later(expr) => expr,
            Checked::Nothing => Data::default().into(),
        })
    }

    pub fn wrong_value<T>(&mut self, setting: &Setting, expected: &str) -> Option<T> {
        let word = setting.line.as_ref().and_then(|it| {
            if let Form::Name(word) = &it.value.form {
                Some(word).filter(|_| it.operator == Operator::Assign)
            } else {
                None
            }
        });
        let first = word.map(|it| Name::path(it).remove(0));
        let is_data = first.is_some_and(|name| {
            self.interface.props.contains_key(&name) || self.data.loops.iter().any(|it| it.name == name)
        });
        let help = || match is_data {
            true => Some(format!("to bind it, write `{} <- {}`", setting.written(), word?)),
            false => suggestion(word?, expected.strip_prefix("one of ")?.split(", ")),
        };
        self.report.error_with(
            &setting.value_site(),
            Code::WrongValue,
            format!("`{}` takes {expected}", setting.written()),
            help,
        )
    }
}

/// Takes every name for that of an image, so that the rest of a value can be checked.
struct WithAnyImage<'a>(&'a dyn Surroundings);

impl Surroundings for WithAnyImage<'_> {
    fn image(&self, _name: &str) -> Option<ImageBrush> {
        Some(Image::blank().into())
    }

    fn action(&self, name: &str) -> Option<Action> {
        self.0.action(name)
    }
}

fn set<T>(all: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: T) {
    all.retain(|it| !is_it(it));
    all.push(new);
}

/// Ties the route that has just been added for an attachment's event to its own copy, or if it stands outside their blocks, to
/// each of them.
fn route_copies(block: &mut Block, setting: &Setting, copies: usize) {
    let Some(route) = block.routes.pop_if(|route| copies > 1 && route.event == setting.name) else { return };
    let heard = if setting.place == Place::Own { 0..copies } else { setting.copy..setting.copy + 1 };
    block.routes.extend(
        heard.map(|copy| Route {
            event: (*event_of_copy(setting.name.as_str(), copy)).into(),
            ..route.clone()
        }),
    );
}
