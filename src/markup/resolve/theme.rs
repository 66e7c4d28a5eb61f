//! The resolve pass for a theme's file.

use std::sync::Arc;

use super::{
    loader::Loader,
    resolver::{Resolver, Types},
};
use crate::{
    class::Class,
    data::Data,
    diagnostic::Code,
    markup::{
        ir::{ClassTree, LookTree, OtherNames, Place, Setting, SourceFile, ThemeTree},
        registry::{Interface, Prop},
        syntax::ast::{self, Member, Type},
    },
    name::Name,
};

/// What a look's template can read without declaring it. Its file's `props` may add any other property of the widget.
const TEMPLATE_PROPS: [(&str, Type); 6] = [
    ("Share", Type::Number),
    ("Value", Type::Number),
    ("Min", Type::Number),
    ("Max", Type::Number),
    ("Selected", Type::Number),
    ("On", Type::Bool),
];

/// The tokens and looks of a file. The themes and templates in other files that it names have been compiled already.
pub fn resolve_theme<'s>(loader: &mut Loader, source: &'s Arc<SourceFile>) -> ThemeTree<'s> {
    let file = &source.document.file;
    let mut resolver = Resolver::new(loader, source, Types::default());
    resolver.check_styles_and_resources();
    if let Some(stray) = file.roots.first().or(file.additions.first()) {
        let message = "a theme's file has no root; a template stands in the block of its `look`".into();
        resolver.loader.report.fault(&resolver.site(&stray.kind), Code::Misplaced, message, || None);
    }
    let tokens = file.theme.as_ref().map_or_else(Vec::new, |theme| {
        if let Some(stray) = resolver.only_node(theme) {
            resolver.misplaced(&stray.kind, "`theme` holds tokens, and no nodes");
        }
        resolver.plain_lines(theme)
    });
    let looks = file.looks.iter().filter_map(|look| resolver.look(look)).collect();
    ThemeTree { tokens, looks, fonts: resolver.plan.fonts }
}

/// The class that the node in a look's block makes.
pub fn resolve_template<'s>(
    loader: &mut Loader,
    source: &'s Arc<SourceFile>,
    types: Types,
    root: &'s ast::Node,
    class: Class,
) -> ClassTree<'s> {
    let file = &source.document.file;
    let mut resolver =
        Resolver { interface: Interface::empty(class), ..Resolver::new(loader, source, types) };
    for (name, kind) in TEMPLATE_PROPS {
        if file.props.iter().all(|declared| !Name::from(name).is(&declared.name.text)) {
            let default = if kind == Type::Bool { Data::from(false) } else { 0.into() };
            resolver.plan.props.push((name.into(), default.clone()));
            resolver.interface.props.insert(name.into(), Prop { kind, sample: default.clone(), default });
        }
    }
    resolver.declare_all(file);
    let root = resolver.node(root);
    let timelines = file.timelines.iter().map(|timeline| resolver.timeline(timeline)).collect::<Vec<_>>();
    if let Some(track) =
        timelines.iter().flat_map(|timeline| &timeline.tracks).find(|track| track.way.is_some())
    {
        let message =
            "every template of a theme has its timelines, so their tracks cannot name widgets".into();
        resolver.loader.report.fault(&track.site, Code::Misplaced, message, || None);
    }
    let Resolver { interface, plan, data, .. } = resolver;
    ClassTree {
        source,
        interface,
        plan,
        data,
        root,
        additions: Vec::new(),
        timelines,
        other_names: OtherNames::default(),
    }
}

impl Resolver<'_, '_> {
    fn look<'s>(&mut self, syntax: &'s ast::Node) -> Option<LookTree<'s>> {
        let name = syntax.id.as_ref()?;
        let template = self.only_node(syntax).map(|root| {
            let key = format!("{}#{}", self.source.path, Name::from(&*name.text).key());
            (root, self.loader.files.class(&key.into(), &name.text))
        });
        Some(LookTree { name, site: self.site(name), settings: self.plain_lines(syntax), template })
    }

    /// The node in a block. It is an error if there are more, or an `if` or a loop.
    fn only_node<'s>(&mut self, block: &'s ast::Node) -> Option<&'s ast::Node> {
        let mut first = None;
        for member in &block.members {
            match member {
                Member::Node(node) if first.is_none() => first = Some(node),
                Member::Node(ast::Node { kind, .. }) => {
                    self.misplaced(kind, "a template has one root; put them in a `Stack`")
                }
                Member::If(_) | Member::Loop(_) => {
                    self.misplaced(&block.kind, "an `if` or a loop stands inside the template's root")
                }
                _ => {}
            }
        }
        first
    }

    /// The lines of a block that can have no routes, attachments or bindings to data.
    fn plain_lines(&mut self, block: &ast::Node) -> Vec<Setting> {
        let lines = self.lines(block).unwrap_or_default();
        let is_plain = |setting: &Setting| setting.place == Place::Own && !setting.is_route();
        let (plain, others): (Vec<_>, Vec<_>) = lines.settings.into_iter().partition(is_plain);
        for site in lines
            .attached
            .iter()
            .map(|attached| &attached.site)
            .chain(others.iter().map(|setting| &setting.site))
        {
            self.loader.report.fault(site, Code::Misplaced, "a theme only sets properties".into(), || None);
        }
        plain
    }

    fn misplaced(&mut self, word: &ast::Word, message: &str) {
        self.loader.report.fault(&self.site(word), Code::Misplaced, message.into(), || None);
    }
}
