//! Where events lead.

use super::compiler::{Compiler, Target};
use crate::{
    class::{Block, COMMON_EVENTS, Expr, Path, Root, Route, RouteAction},
    data::DataValue,
    diagnostic::{Code, suggestion},
    markup::{
        ir::{Link, Setting, Site},
        registry::{AttachmentType, ResolvedType, operation, pascal_case},
        syntax::ast::{Form, Operator, Type, Value},
    },
    name::Name,
};

impl Compiler<'_> {
    pub fn route(
        &mut self,
        block: &mut Block,
        target: &Target,
        setting: &Setting,
        attached: &[&AttachmentType],
    ) -> Option<()> {
        let (line, event, site) = (setting.line.as_ref()?, &setting.name, &setting.value_site());
        let of_class = target.node_type.interface().into_iter().flat_map(|it| &it.events);
        let of_widget = target
            .node_type
            .kind()
            .into_iter()
            .flat_map(|it| &it.events)
            .chain(attached.iter().flat_map(|it| &it.events));
        let known = of_class
            .chain(of_widget.map(|it| (&it.0, &it.1)))
            .map(|(name, carried)| (name.as_str(), &carried[..]));
        let known = known.chain(COMMON_EVENTS.iter().map(|it| (it.0, &[][..])));
        let Some((_, carried)) = known.clone().find(|it| event.is(it.0)) else {
            let message = format!("`{}` has no event `{}`", target.written_type, setting.written());
            let names = || known.clone().map(|it| pascal_case(it.0));
            if self.excuse(target, setting, names()) {
                return None;
            }
            let help = || {
                suggestion(event.as_str(), names())
                    .or_else(|| Some(format!("it has {}", names().collect::<Vec<_>>().join(", "))))
            };
            return self.report.error_with(&setting.site, Code::UnknownName, message, help);
        };
        let passed =
            if let Some(Link::Passes(passed)) = setting.link.as_deref() { Some(&passed[..]) } else { None };
        let action = match &line.value.form {
            Form::Emit(name, arguments) => {
                self.emission(&site.at(name.span), &name.text, arguments.as_deref().zip(passed))?
            }
            Form::Set(path, value) => {
                let Some(Link::Sets(steps, expr)) = setting.link.as_deref() else {
                    return self.report.error(
                        &site.at(path.span),
                        Code::WrongValue,
                        "this is worked out, so it cannot be written to".into(),
                    );
                };
                if let Some(prop) = self.interface.props.get(&Name::from(&*path.text)) {
                    self.data.check_type(self.report, &site.at(value.span), prop.kind, &path.text, expr)?;
                }
                RouteAction::Set(steps.clone(), expr.clone())
            }
            Form::Call(name, _) => self.action(site, &name.text, passed, carried)?,
            Form::Name(name) => self.action(site, name, None, carried)?,
            _ => {
                return self.report.error(site, Code::WrongValue, "a route leads to a handler's name".into());
            }
        };
        if line.operator == Operator::Assign {
            let is_replaced =
                |it: &Route| it.event == *event && !matches!(it.action, RouteAction::WriteBack(..));
            let own = block.routes.partition_point(|it| it.part < target.part);
            block.routes.extract_if(own.., |it| it.part == target.part && is_replaced(it)).for_each(drop);
        }
        block.routes.push(Route { part: target.part, event: event.clone(), action });
        Some(())
    }

    pub fn warn_of_dead_click(
        &mut self,
        target: &Target,
        settings: &[Setting],
        attached: &[&AttachmentType],
    ) {
        let is_inert =
            matches!(target.node_type, ResolvedType::Widget(it) if !it.is_control && !it.doc.is_empty());
        let takes_focus = || {
            settings.iter().any(|it| it.is("Focusable")) || attached.iter().any(|it| it.name.is("Draggable"))
        };
        if let Some(route) = settings.iter().find(|it| is_inert && it.is("OnClick"))
            && !takes_focus()
        {
            let help = || Some("make it a `Button`, or give it `Focusable = true`".into());
            let message = format!("a `{}` cannot be clicked", target.written_type);
            self.report.warn(&route.site, Code::NotHonoured, message, help);
        }
    }

    /// An `emit`. Its arguments come as they are written, and as expressions.
    fn emission(
        &mut self,
        site: &Site,
        name: &str,
        arguments: Option<(&[Value], &[Expr])>,
    ) -> Option<RouteAction> {
        let Some((event, parameters)) =
            self.interface.events.get_key_value(&Name::from(name)).map(|it| (it.0.clone(), it.1.clone()))
        else {
            let help = || {
                suggestion(name, self.interface.events.keys().map(Name::as_str))
                    .or(Some("declare it in `events`".into()))
            };
            return self.report.error_with(
                site,
                Code::UnknownName,
                format!("this class has no event `{name}`"),
                help,
            );
        };
        let Some((arguments, passed)) = arguments else { return Some(RouteAction::Emit(event, None)) };
        if arguments.len() != parameters.len() {
            let message =
                format!("`{name}` takes {} arguments, and here has {}", parameters.len(), arguments.len());
            return self.report.error(site, Code::WrongValue, message);
        }
        for ((expr, written), kind) in passed.iter().zip(arguments).zip(parameters) {
            self.data.check_type(self.report, &site.at(written.span), kind, name, expr)?;
        }
        Some(RouteAction::Emit(event, Some(passed.to_vec())))
    }

    fn action(
        &mut self,
        site: &Site,
        name: &str,
        arguments: Option<&[Expr]>,
        carried: &[Type],
    ) -> Option<RouteAction> {
        let (subject, verb) =
            name.rsplit_once('.').map_or(("", Name::from("")), |(subject, verb)| (subject, verb.into()));
        if verb.is("Close") && crate::name::clash(subject, "Screen") {
            return Some(RouteAction::CloseScreen);
        } else if subject == "Screen"
            && !verb.is("Focus")
            && !self.interface.props.contains_key(&Name::from(subject))
        {
            let help = || Some("did you mean `Screen.Close`?".into());
            return self.report.error_with(
                site,
                Code::UnknownName,
                format!("a screen cannot `{verb}`"),
                help,
            );
        } else if !subject.is_empty()
            && let Some(operate) = crate::name::look_up(&self.ids, subject)
                .and_then(|named| operation(named.node_type.kind()?, &verb))
        {
            return Some(RouteAction::Operate(self.mention(site, subject), operate));
        } else if verb.is("Focus") {
            return Some(RouteAction::Focus(self.mention(site, subject)));
        } else if (verb.is("Play") || verb.is("Stop"))
            && !self.interface.props.contains_key(&Name::from(subject))
        {
            let timeline = self.timeline_named(site, subject)?;
            return Some(if verb.is("Play") {
                RouteAction::Play(timeline)
            } else {
                RouteAction::Stop(timeline)
            });
        }
        let arguments = arguments.map(<[Expr]>::to_vec);
        let types = arguments
            .as_ref()
            .map_or(carried.to_vec(), |all| all.iter().map(|it| self.type_of(it, carried)).collect());
        let known = self.interface.handlers.entry(name.into()).or_insert_with(|| types.clone());
        // Routes that do not agree hand over plain data.
        let common = |index: usize| {
            known.get(index).filter(|it| types.get(index) == Some(*it)).copied().unwrap_or(Type::Data)
        };
        *known = (0..known.len().max(types.len())).map(common).collect();
        Some(RouteAction::Handle(name.into(), arguments))
    }

    fn type_of(&self, expr: &Expr, carried: &[Type]) -> Type {
        match expr {
            Expr::Read(Path { root: Root::Index(_), .. }) => Type::Integer,
            Expr::Read(Path { root: Root::Argument(index), names }) if names.is_empty() => {
                carried.get(*index).copied().unwrap_or(Type::Data)
            }
            Expr::Read(Path { root: Root::Own, names }) if let [name] = &**names => {
                self.interface.props.get(name).map_or(Type::Data, |it| it.kind)
            }
            // A sample's 0 does not say whether others are whole.
            _ => match (self.data.sample(expr).0, expr.constant()) {
                (DataValue::Bool(_), _) => Type::Bool,
                (DataValue::Text(_), _) => Type::String,
                (DataValue::Number(number), Some(_)) if number.fract() == 0.0 => Type::Integer,
                (DataValue::Number(_), Some(_)) => Type::Number,
                _ => Type::Data,
            },
        }
    }
}
