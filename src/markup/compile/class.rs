//! One class, from its declarations to its plan.

use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    Compiler, Interface, Site, Thing, imports::Resolved, interface::Prop, loops::LoopItem, nodes::Spot,
    settings::Sheet,
};
use crate::{
    class::{Block, Expr, Model, ModelSource, Plan, Readers},
    color::Color,
    data::Data,
    diagnostic::{Code, suggestion},
    markup::{
        dream,
        library::Source,
        syntax::ast::{self, Declared, Supplier, Type, Word},
    },
    name::Name,
    tree::MAX_WIDGETS,
};

/// Styles and resources let a small file ask for much. This is in lines of a usual length.
const MOST_WORK: usize = 8_000_000;

/// A class in the making.
pub struct Builder<'a, 'b> {
    pub compiler: &'a mut Compiler<'b>,
    pub source: Arc<Source>,
    pub interface: Interface,
    pub plan: Plan,
    /// A record of the props' samples.
    pub samples: Data,
    pub types: FxHashMap<Arc<str>, Option<Resolved>>,
    /// By file and index. One that has no value yet is being worked out.
    pub sheets: FxHashMap<(Arc<str>, usize), Option<Arc<Sheet>>>,
    pub resources: FxHashMap<(Arc<str>, usize), Option<Expr>>,
    /// How many of those two are being worked out.
    pub pending: usize,
    /// The loops around the present node, from the outermost.
    pub loops: Vec<LoopItem>,
    /// Ids that are referred to, and may be declared further down.
    pub mentions: Vec<(Site, Arc<str>)>,
    work: usize,
}

impl Compiler<'_> {
    /// `cycle` is the code for a class that is on the way to itself.
    pub(super) fn class(&mut self, source: &Arc<Source>, site: &Site, cycle: Code) -> Option<Arc<Interface>> {
        if let Some(known) = self.store.classes.get(&source.path) {
            return Some(known.clone());
        }
        self.may_enter(site, source, cycle, |this| &this.making).then_some(())?;
        self.making.push(source.path.clone());
        let failed = self.check_aliases(source);
        // Every class that it needs is made first, so that the stack never holds several deep trees.
        let mut types = FxHashMap::default();
        for Word { text, span } in &source.document.file.types {
            if !types.contains_key(text) {
                types.insert(text.clone(), self.resolve(&Site::new(source, *span), text, &failed));
            }
        }
        self.making.pop();
        Some(self.finish_class(source, types))
    }

    fn finish_class(
        &mut self,
        source: &Arc<Source>,
        types: FxHashMap<Arc<str>, Option<Resolved>>,
    ) -> Arc<Interface> {
        let mut builder = Builder { types, ..Builder::new(self, source) };
        builder.build();
        let Builder { interface, mut plan, .. } = builder;
        plan.handlers = interface.handlers.keys().cloned().collect();
        self.plans.push((interface.class.clone(), Arc::new(plan)));
        self.store.classes.entry(source.path.clone()).or_insert(Arc::new(interface)).clone()
    }

    pub(super) fn check_library(&mut self, source: &Arc<Source>) {
        self.check_aliases(source);
        let mut builder = Builder::new(self, source);
        builder.check_declarations();
        builder.add_to_inherited(&mut Block::default());
    }
}

/// What its messages and generated code are named for.
fn class_id(source: &Source) -> &str {
    let path =
        source.document.file.class.as_ref().map_or(source.path.trim_end_matches(".dui"), |it| &it.text);
    dream::without_prefix(path.rsplit('/').next().unwrap_or(path))
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(compiler: &'a mut Compiler<'b>, source: &Arc<Source>) -> Self {
        let interface = Interface::empty(compiler.files.class(&source.path, class_id(source)));
        let (plan, samples, types, sheets, resources, loops, mentions) = Default::default();
        Self {
            compiler,
            source: source.clone(),
            interface,
            plan,
            samples,
            types,
            sheets,
            resources,
            pending: 0,
            loops,
            mentions,
            work: 0,
        }
    }

    pub fn site(&self, word: &Word) -> Site {
        Site::new(&self.source, word.span)
    }

    /// `None` once it is all too much.
    pub fn spend(&mut self, site: &Site, bytes: usize) -> Option<()> {
        let was_within = self.work <= MOST_WORK;
        self.work += 1 + bytes / 32;
        if was_within && self.work > MOST_WORK {
            let message =
                format!("with its styles and resources written out, the class has over {MOST_WORK} lines");
            self.compiler.report.fault(site, Code::TooMany, message, || None);
        }
        (self.work <= MOST_WORK).then_some(())
    }

    fn build(&mut self) {
        let source = self.source.clone();
        let file = &source.document.file;
        if let Some(one_too_many) = file.types.get(MAX_WIDGETS + 1) {
            let message = format!("the file has more nodes than the limit of {MAX_WIDGETS} widgets");
            return self.compiler.report.fault(&self.site(one_too_many), Code::TooMany, message, || None);
        }
        file.parent.iter().for_each(|it| _ = self.inherit(it));
        file.props.iter().for_each(|it| _ = self.prop(it));
        file.models.iter().for_each(|it| self.model(it));
        self.samples =
            Data::named(self.interface.props.iter().map(|(name, it)| (name.clone(), it.sample.clone())));
        for ast::Event { name, parameters } in &file.events {
            self.plan.events.push((*name.text).into());
            if self
                .interface
                .events
                .insert((*name.text).into(), parameters.iter().map(|it| it.kind).collect())
                .is_some()
            {
                self.repeated(name);
            }
        }
        self.interface.timelines.extend(file.timelines.iter().map(|it| Name::from(&*it.name.text)));
        self.check_declarations();

        let mut block = Block::default();
        if let Some(second) = file.roots.get(1) {
            let help = || Some("put them in a `Column` or `Stack`".into());
            self.compiler.report.fault(
                &self.site(&second.kind),
                Code::NoSingleRoot,
                "a class has one root, and this is a second".into(),
                help,
            );
        }
        match file.roots.first() {
            Some(root) => {
                self.interface = Interface {
                    slots: Vec::new(),
                    named: Default::default(),
                    root: None,
                    levels: 0,
                    ..self.interface.clone()
                };
                self.node(&mut block, root, Spot::root());
                self.interface.weight = block.weight;
                if block.weight > MAX_WIDGETS {
                    let message = format!(
                        "an instance would have {} widgets, and the limit is {MAX_WIDGETS}",
                        block.weight
                    );
                    self.compiler.report.fault(&self.site(&root.kind), Code::TooMany, message, || None);
                    // Its hosts need not say so again.
                    self.interface.weight = 1;
                }
            }
            None if file.parent.is_none() && source.document.diagnostics().is_empty() => {
                self.compiler.report.fault(
                    &Site::start_of(&source),
                    Code::NoSingleRoot,
                    "this file has no root node, so it is no class".into(),
                    || None,
                );
            }
            None => {}
        }
        self.add_to_inherited(&mut block);
        file.timelines.iter().for_each(|it| self.timeline(it));
        for (site, id) in std::mem::take(&mut self.mentions) {
            self.named(&site, &id);
        }
        block.readers = Readers::of(&block, 0);
        self.plan.body = Arc::new(block);
    }

    /// The widget at a path of ids, and that path as it is spelt where it is declared.
    pub fn named(&mut self, site: &Site, path: &str) -> Option<(Thing, String)> {
        let (mut within, mut found, mut spelt) = (Some(&self.interface), None, Vec::new());
        for id in path.split('.') {
            let Some(named) = within.and_then(|it| it.named.get(&id.to_lowercase())) else {
                let help = || suggestion(id, within?.named.values().map(|it| &it.id));
                return self.compiler.report.error_with(
                    site,
                    Code::UnknownName,
                    format!("no node has the id `{id}`"),
                    help,
                );
            };
            (within, found) = (named.thing.interface().map(|it| &**it), Some(&named.thing));
            let repeats = spelt.iter().filter(|it: &&&str| it.to_lowercase() == id.to_lowercase()).count();
            self.compiler.survey.iter_mut().for_each(|it| it.refer(site, named, repeats));
            spelt.push(&*named.id);
        }
        Some((found?.clone(), spelt.join(".")))
    }

    pub fn repeated(&mut self, name: &Word) {
        let help = || Some("letter case does not tell names apart".into());
        self.compiler.report.fault(
            &self.site(name),
            Code::Repeated,
            format!("`{}` is declared twice", name.text),
            help,
        );
    }

    /// Those that nothing uses are checked too.
    fn check_declarations(&mut self) {
        let (source, site) = (self.source.clone(), Site::start_of(&self.source));
        (0..source.document.file.resources.len())
            .for_each(|index| _ = self.resource_at(&site, &(source.clone(), index)));
        (0..source.document.file.styles.len())
            .for_each(|index| _ = self.sheet_at(&site, &(source.clone(), index)));
    }

    fn inherit(&mut self, parent: &Word) -> Option<()> {
        let Resolved::Thing(Thing::Instance(interface)) = self.types.get(&parent.text)?.as_ref()? else {
            return self.compiler.report.error(
                &self.site(parent),
                Code::Misplaced,
                format!("`{}` is no class", parent.text),
            );
        };
        self.plan.parent = Some(interface.class.clone());
        self.interface = Interface { class: self.interface.class.clone(), ..Interface::clone(interface) };
        Some(())
    }

    fn prop(&mut self, prop: &Declared) -> Option<()> {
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
                return self.compiler.report.error(
                    &site,
                    Code::WrongValue,
                    "a prop's default cannot follow the theme".into(),
                );
            };
            Some(if prop.kind == Type::Text {
                self.localised(&site, data, notes, Some(key))
            } else {
                data.clone()
            })
        });
        // A default shows only a part of what a list or record may hold.
        let default = written.unwrap_or_else(|| zero.clone());
        self.add_prop(&prop.name, Prop { kind: prop.kind, default, sample: zero });
        Some(())
    }

    fn model(&mut self, model: &ast::Model) {
        let kind = Name::from(model.kind.text.rsplit(['/', '.']).next().unwrap_or_default());
        let sample = self.compiler.registry.models.get(&kind).cloned().unwrap_or_default();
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
            return self.repeated(word);
        }
        self.plan.props.push((name.clone(), prop.default.clone()));
        self.interface.props.insert(name, prop);
    }
}
