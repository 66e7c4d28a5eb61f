//! The parent class, props, view models and events that a file declares.

use glam::Vec2;

use super::resolver::{Resolver, TypeName};
use crate::{
    class::{Model, ModelSource},
    color::Color,
    data::Data,
    diagnostic::Code,
    markup::{
        ir::{Localiser, Site},
        registry::{Interface, Prop, ResolvedType},
        syntax::ast::{self, Declared, Supplier, Type, Word},
    },
    name::Name,
};

impl Resolver<'_, '_> {
    /// Adds all that a class declares to its interface and its plan.
    pub fn declare_all(&mut self, file: &ast::File) {
        if let Some(parent) = &file.parent {
            self.inherit(parent);
        }
        for prop in &file.props {
            self.prop(prop);
        }
        for model in &file.models {
            self.model(model);
        }
        self.data.samples =
            Data::named(self.interface.props.iter().map(|(name, prop)| (name.clone(), prop.sample.clone())));
        for ast::Event { name, parameters } in &file.events {
            self.plan.events.push((*name.text).into());
            let types = parameters.iter().map(|parameter| parameter.kind).collect();
            if self.interface.events.insert((*name.text).into(), types).is_some() {
                self.loader.report.repeated(&self.source, name);
            }
        }
        self.interface
            .timelines
            .extend(file.timelines.iter().map(|timeline| Name::from(&*timeline.name.text)));
    }

    /// Works out each style and resource of the file, so that those that nothing uses are checked too.
    pub fn check_styles_and_resources(&mut self) {
        let (source, site) = (self.source.clone(), Site::start_of(&self.source));
        for index in 0..source.document.file.resources.len() {
            self.resource_at(&site, &(source.clone(), index));
        }
        for index in 0..source.document.file.styles.len() {
            self.style_at(&site, &(source.clone(), index));
        }
    }

    fn inherit(&mut self, parent: &Word) {
        match self.types.get(&parent.text) {
            Some(TypeName::Resolved(ResolvedType::Instance(interface))) => {
                self.plan.parent = Some(interface.class.clone());
                self.interface = Interface {
                    class: self.interface.class.clone(),
                    parent: Some(interface.clone()),
                    ..Interface::clone(interface)
                };
            }
            Some(TypeName::Unknown) | None => {}
            Some(_) => {
                let message = format!("`{}` is no class", parent.text);
                self.loader.report.fault(&self.site(parent), Code::Misplaced, message, || None);
            }
        }
    }

    fn prop(&mut self, prop: &Declared) {
        let (site, name) = (self.site(&prop.name), Name::from(&*prop.name.text));
        let zero = match prop.kind {
            Type::Text | Type::String => "".into(),
            Type::Number | Type::Integer => 0.into(),
            Type::Bool => false.into(),
            Type::Color => Color::WHITE.into(),
            Type::Vector2 => Vec2::ZERO.into(),
            _ => Data::default(),
        };
        let written = prop.value.as_ref().and_then(|(value, notes)| {
            let (site, key) = (site.at(value.span), format!("{}-{name}", self.interface.class.id()));
            let expr = self.typed(&site, prop.kind, &prop.name.text, value)?;
            let Some(data) = expr.constant() else {
                return self.loader.report.error(
                    &site,
                    Code::WrongValue,
                    "a prop's default cannot follow the theme".into(),
                );
            };
            Some(if prop.kind == Type::Text {
                let mut localiser = Localiser {
                    class_id: self.interface.class.id(),
                    source: &self.source,
                    report: &mut self.loader.report,
                    found: self.loader.index.as_mut().map(|index| &mut index.strings),
                };
                localiser.localised(&site, data, notes, Some(key))
            } else {
                data.clone()
            })
        });
        // A default shows only a part of what a list or record may hold.
        let default = written.unwrap_or_else(|| zero.clone());
        self.add_prop(&prop.name, Prop { kind: prop.kind, default, sample: zero });
    }

    fn model(&mut self, model: &ast::Model) {
        let kind = Name::from(model.kind.text.rsplit(['/', '.']).next().unwrap_or_default());
        let sample = self.loader.registry.models.get(&kind).cloned().unwrap_or_default();
        let default = if model.source == Supplier::New { sample.clone() } else { Data::default() };
        self.add_prop(&model.name, Prop { kind: Type::Data, default, sample });
        let source = match model.source {
            Supplier::Global => ModelSource::Global,
            Supplier::Parent => ModelSource::Parent,
            Supplier::Host | Supplier::New => return,
        };
        let key = model.key.as_ref().unwrap_or(&model.name);
        self.plan.models.push(Model { name: (*model.name.text).into(), source, key: (*key.text).into() });
    }

    fn add_prop(&mut self, word: &Word, prop: Prop) {
        let name = Name::from(&*word.text);
        let is_inherited = || self.plan.props.iter().all(|it| it.0 != name);
        if self.interface.props.contains_key(&name) && !is_inherited() {
            return self.loader.report.repeated(&self.source, word);
        }
        self.plan.props.push((name.clone(), prop.default.clone()));
        self.interface.props.insert(name, prop);
    }
}
