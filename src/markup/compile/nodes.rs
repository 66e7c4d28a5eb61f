//! From nodes to the parts of a block.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    children::{ChildList, NodeContext, hash},
    compiler::{Compiler, Target},
};
use crate::{
    class::{Block, Child, Expr, Function, Maker, Part, ScreenSetup},
    diagnostic::{Code, suggestion},
    markup::{
        ir::{self, Addition, Node, Setting, Site, Wrapper},
        registry::{Interface, Label, Named, ResolvedType, SlotInfo, built_in},
        syntax::ast::{self, Word},
    },
    name,
    style::{Align, Anchor, Computed, Style},
    tree::MAX_DEPTH,
};

impl Compiler<'_> {
    /// Adds the parts of a node and its descendants, and returns the outermost.
    pub fn node(&mut self, block: &mut Block, mut node: Node, mut context: NodeContext) -> usize {
        let syntax = node.syntax;
        if let Some(id) = &syntax.id {
            context.key = hash(id.key());
        }
        let Some(node_type) = node.resolved_type().cloned() else {
            // What is in it may have faults of its own.
            let part =
                self.add_part(block, &ResolvedType::Widget(built_in("Column")), Some(syntax), &context);
            self.content(block, part, node.children, &context.within(1), false);
            return part;
        };
        if let Some(index) = &mut self.index {
            index.add(self.source, &mut node, &self.data.loops);
        }
        let Node { mut settings, attached, children, mut wrapper, leniency, style_from_children, .. } = node;

        // One widget cannot be the root of two classes.
        if context.level == 1 && node_type.interface().is_some() {
            wrapper.get_or_insert(Wrapper { kind: "Stack", settings: Vec::new(), holds_children: false });
        }
        let wrapper_holds_children = wrapper.as_ref().is_some_and(|wrapper| wrapper.holds_children);
        let outer = wrapper.map(|wrapper| self.helper(block, wrapper.kind, wrapper.settings, &mut context));
        if let Some(guard) = context.guard.take() {
            settings.push(guarded_visibility(guard, &settings, &self.site(&syntax.kind)));
        }
        let part = self.add_part(block, &node_type, Some(syntax), &context);
        if let Some(outer) = outer {
            ChildList::new(block, outer, None).add(block, Child::Part(part));
        }
        let is_root = outer.unwrap_or(part) == 0 && self.data.loops.is_empty();
        if is_root {
            self.set_up_root(block, &node_type, &settings, outer.is_some());
        }
        let id = syntax.id.as_ref().map(|id| id.text.clone());
        self.label(block, part, &node_type, id.clone(), &mut settings, &context);
        let target =
            Target { part, node_type: &node_type, id, is_root, written_type: &syntax.kind.text, leniency };
        self.assign(block, &target, settings, attached);

        let around = self.ancestors.len();
        self.ancestors.extend(syntax.id.as_ref().map(|id| id.text.clone()));
        match &node_type {
            _ if wrapper_holds_children && let Some(outer) = outer => {
                self.content(block, outer, children, &context, false)
            }
            ResolvedType::Instance(class) => self.fill_slots(block, part, class, syntax, children, &context),
            ResolvedType::Widget(_) if syntax.is_slot() => {
                self.declare_slot(block, part, syntax, children, &context)
            }
            ResolvedType::Widget(kind) => {
                self.content(
                    block,
                    part,
                    children,
                    &context.within(1 + kind.recipe.holder.len()),
                    node_type.is_list(),
                );
                if let Some(work_out) = style_from_children {
                    add_style_from_children(block, part, work_out);
                }
            }
        }
        self.ancestors.truncate(around);
        outer.unwrap_or(part)
    }

    /// Adds what a subclass says `with` a widget that it inherits.
    pub fn addition(&mut self, block: &mut Block, Addition { path, mut node }: Addition) {
        let Some(node_type) = node.resolved_type().cloned() else { return };
        if let Some(index) = &mut self.index {
            index.add(self.source, &mut node, &self.data.loops);
        }
        let path = Arc::<str>::from(path);
        let part = Part::new(path.clone(), Some(path.clone()), Maker::Elsewhere);
        block.parts.push(Part { origin: Some(self.origin(node.syntax)), ..part });
        let target = Target { id: Some(path), ..Target::unnamed(block.parts.len() - 1, &node_type) };
        self.assign(block, &target, node.settings, node.attached);
    }

    /// Decides how the class lies in a screen, and which widget's properties an instance has.
    fn set_up_root(
        &mut self,
        block: &mut Block,
        node_type: &ResolvedType,
        settings: &[Setting],
        is_wrapped: bool,
    ) {
        let sizes_itself = settings.iter().any(|setting| setting.is("Width") || setting.is("Height"));
        let anchor = if sizes_itself { Anchor::CENTER } else { Anchor::FILL };
        self.plan.screen = Some(ScreenSetup { anchor, config: Default::default(), beside: None });
        self.interface.root = if is_wrapped { None } else { node_type.kind().cloned() };
        if is_wrapped && sizes_itself {
            block.parts[0].style = std::mem::take(&mut block.parts[0].style).align(Align::Start);
        }
    }

    fn add_part(
        &mut self,
        block: &mut Block,
        node_type: &ResolvedType,
        node: Option<&ast::Node>,
        context: &NodeContext,
    ) -> usize {
        let (maker, weight, levels) = match node_type {
            ResolvedType::Widget(kind) => (Maker::Widget(kind.recipe.clone()), kind.weight, kind.levels),
            ResolvedType::Instance(it) => (Maker::Class(it.class.clone()), it.weight, it.levels),
        };
        let (id, deepest) = (node.and_then(|it| it.id.as_ref()), context.level + levels.saturating_sub(1));
        if let Some(node) = node
            && deepest > MAX_DEPTH
            && self.interface.levels <= MAX_DEPTH
            && levels <= MAX_DEPTH
        {
            let message = format!("here the tree is {deepest} widgets deep, and the limit is {MAX_DEPTH}");
            self.report.fault(&self.site(&node.kind), Code::TooDeep, message, || None);
        }
        self.interface.levels = self.interface.levels.max(deepest);
        if let Some(id) = id {
            let named = Named {
                id: id.text.clone(),
                file: Some(self.source.path.clone()),
                node_type: node_type.clone(),
                is_in_loop: !self.data.loops.is_empty(),
            };
            if self.interface.named.insert(id.key(), named).is_some() {
                self.report.repeated(self.source, id);
            }
        }
        let key = id.map_or_else(|| format!("#{:x}", context.key), |it| it.key());
        let former_key = node.and_then(|it| it.former_id.as_ref()).map(|it| it.key().into());
        block.weight = block.weight.saturating_add(weight);
        let origin = node.map(|it| self.origin(it));
        block.parts.push(Part {
            former_key,
            origin,
            ..Part::new(key.into(), id.map(|it| it.text.clone()), maker)
        });
        block.parts.len() - 1
    }

    /// A widget that no node stands for. It takes the context, and leaves that of what is inside it.
    pub fn helper(
        &mut self,
        block: &mut Block,
        kind: &str,
        settings: Vec<Setting>,
        context: &mut NodeContext,
    ) -> usize {
        let node_type = ResolvedType::Widget(built_in(kind));
        let part = self.add_part(block, &node_type, None, &context.keyed(kind));
        self.assign(block, &Target::unnamed(part, &node_type), settings, Vec::new());
        context.level += 1 + block.parts[part].holder().len();
        part
    }

    /// Moves the `Text` or `Label` of a control, such as a button, to a text inside it.
    fn label(
        &mut self,
        block: &mut Block,
        part: usize,
        of: &ResolvedType,
        id: Option<Arc<str>>,
        settings: &mut Vec<Setting>,
        context: &NodeContext,
    ) {
        let ResolvedType::Widget(kind) = of else { return };
        let Some(label) = kind.label else { return };
        let is_label = |setting: &Setting| {
            setting.place == ir::Place::Own && (setting.name.is("Text") || setting.name.is("Label"))
        };
        let mut own: Vec<_> = settings
            .extract_if(.., |setting| is_label(setting) && (kind.is_control || setting.condition.is_always()))
            .map(|setting| Setting {
                name: "text".into(),
                condition: setting.condition.clone().of_control(),
                ..setting
            })
            .collect();
        if label == Label::Leading {
            own.push(Setting::derived("grow", 1, &Site::start_of(self.source)));
        }
        if own.is_empty() {
            return;
        }
        let node_type = ResolvedType::Widget(built_in("Text"));
        let text = self.add_part(block, &node_type, None, &context.within(1).keyed("label"));
        self.assign(block, &Target { id, ..Target::unnamed(text, &node_type) }, own, Vec::new());
        ChildList::new(block, part, None).add(block, Child::Part(text));
    }

    fn content(
        &mut self,
        block: &mut Block,
        part: usize,
        children: Vec<ir::Child>,
        context: &NodeContext,
        is_in_list: bool,
    ) {
        if !children.is_empty() {
            let mut list = ChildList::new(block, part, None);
            list.is_in_list = is_in_list;
            self.children(block, &mut list, children, context);
        }
    }

    fn children(
        &mut self,
        block: &mut Block,
        list: &mut ChildList,
        children: Vec<ir::Child>,
        context: &NodeContext,
    ) {
        for child in children {
            match child {
                ir::Child::Loop(repetition) => self.repetition(block, list, *repetition, context),
                ir::Child::Node(node) if list.is_in_list => {
                    let message = "a list holds one `each`, and nothing else".into();
                    self.report.fault(&self.site(&node.syntax.kind), Code::Misplaced, message, || None);
                }
                ir::Child::Node(node) => {
                    let context = match node.syntax.id {
                        Some(_) => context.clone(),
                        None => list.next_context(context, &node.syntax.kind.text),
                    };
                    let part = self.node(block, *node, context);
                    list.add(block, Child::Part(part));
                }
                ir::Child::If { chosen, branches } => {
                    for (index, branch) in branches.into_iter().enumerate() {
                        let is_chosen = Expr::call(Function::Equal, [chosen.clone(), index.into()]);
                        let guard = match context.guard.clone() {
                            Some(outer) => Expr::call(Function::And, [outer, is_chosen]),
                            None => is_chosen,
                        };
                        self.children(
                            block,
                            list,
                            branch,
                            &NodeContext { guard: Some(guard), ..context.clone() },
                        );
                    }
                }
                ir::Child::Fill(fill) => self.children(block, list, fill.children, context),
            }
        }
    }

    fn declare_slot(
        &mut self,
        block: &mut Block,
        part: usize,
        syntax: &ast::Node,
        children: Vec<ir::Child>,
        context: &NodeContext,
    ) {
        let Some(id) = &syntax.id else { return };
        if !self.data.loops.is_empty() {
            self.report.fault(&self.site(id), Code::Misplaced, "a slot cannot be in a loop".into(), || None);
        } else if syntax.is_default
            && let Some(first) = self.interface.slots.iter().find(|slot| slot.is_default)
        {
            let message = format!("`{}` is the default slot already", first.name);
            self.report.fault(&self.site(id), Code::SecondDefaultSlot, message, || None);
        }
        self.interface.slots.push(SlotInfo {
            name: (*id.text).into(),
            is_default: syntax.is_default,
            level: context.level,
        });
        if !children.is_empty() {
            // Guests hide the fallback as a whole, and so leave alone what its own `if`s say.
            let mut context = context.within(1);
            let fallback = self.helper(block, "Column", Vec::new(), &mut context);
            block.parts[fallback].style = block.parts[part].style.arrangement();
            ChildList::new(block, part, None).add(block, Child::Part(fallback));
            self.content(block, fallback, children, &context, false);
        }
    }

    fn fill_slots(
        &mut self,
        block: &mut Block,
        part: usize,
        class: &Interface,
        syntax: &ast::Node,
        children: Vec<ir::Child>,
        context: &NodeContext,
    ) {
        let mut lists = FxHashMap::default();
        for child in children {
            let name = if let ir::Child::Fill(fill) = &child { Some(fill.slot) } else { None };
            let Some(slot) = self.slot_of(class, name, syntax) else { continue };
            let list = lists
                .entry(&slot.name)
                .or_insert_with(|| ChildList::new(block, part, Some(slot.name.clone())));
            self.children(block, list, vec![child], &context.within(slot.level).keyed(&slot.name));
        }
    }

    /// The slot of a class with this name, or its default slot. It is an error if it has none.
    fn slot_of<'c>(
        &mut self,
        class: &'c Interface,
        name: Option<&Word>,
        instance: &ast::Node,
    ) -> Option<&'c SlotInfo> {
        let site = self.site(name.unwrap_or(&instance.kind));
        if let Some(index) = &mut self.index
            && let Some(named) = name.and_then(|name| name::look_up(&class.named, &name.text))
        {
            index.refer(&site, named, 0);
        }
        let slot =
            class.slots.iter().find(|slot| name.map_or(slot.is_default, |name| slot.name.is(&name.text)));
        slot.or_else(|| {
            let (id, known) = (class.class.id(), || class.slots.iter().map(|slot| slot.name.as_str()));
            let message = match name {
                Some(name) => format!("`{id}` has no slot `{}`", name.text),
                None => format!("`{id}` has no default slot for its children"),
            };
            let example =
                || known().next().map(|first| format!("fill one of its slots, as in `slot {first} {{ }}`"));
            let help = || name.and_then(|name| suggestion(&name.text, known())).or_else(example);
            self.report.error_with(&site, Code::UndeclaredSlot, message, help)
        })
    }
}

/// The visibility of a node inside an `if`: its own while the guard holds, and otherwise collapsed.
fn guarded_visibility(guard: Expr, settings: &[Setting], site: &Site) -> Setting {
    let own = settings.iter().rfind(|setting| setting.is("Visibility")).map(|setting| setting.expr.clone());
    let shown = Expr::call(Function::Otherwise, own.into_iter().chain(["Visible".into()]));
    Setting::derived("Visibility", Expr::call(Function::Select, [guard, shown, "Collapsed".into()]), site)
}

/// What the part sets itself wins over what follows from its children.
fn add_style_from_children(block: &mut Block, part: usize, work_out: fn(&[Computed]) -> Style) {
    let mut children = Vec::new();
    for child in block.parts[part].groups.iter().flat_map(|group| &group.children) {
        if let Child::Part(child) = child {
            let mut computed = Computed::default();
            block.parts[*child].style.apply_always(&mut computed);
            children.push(computed);
        }
    }
    block.parts[part].style = work_out(&children).with(&block.parts[part].style);
}
