//! From nodes to the parts of a block.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    sync::{Arc, LazyLock},
};

use rustc_hash::FxHashMap;

use super::{
    Setting, Site, Thing,
    assign::Target,
    class::Builder,
    imports::Resolved,
    interface::{Named, SlotInfo},
    values::Context,
};
use crate::{
    class::{Block, Child, Expr, Function, Group, Maker, Part, ScreenSetup, default_slot, slot},
    diagnostic::{Code, suggestion},
    markup::{
        dream::{self, Parent},
        registry::{Label, WidgetKind, built_in},
        syntax::ast::{Member, Node},
    },
    name::Name,
    style::Anchor,
    tree::MAX_DEPTH,
};

static SLOTS: LazyLock<[Arc<WidgetKind>; 2]> = LazyLock::new(|| {
    [slot, default_slot].map(|make| {
        Arc::new(WidgetKind {
            rust_type: "::proscenium::widgets::Slot".into(),
            ..WidgetKind::new("slot", move || make("").erase())
        })
    })
});

/// Where a node stands.
#[derive(Clone)]
pub struct Spot {
    pub parent: Parent,
    /// What the `if`s around it come to.
    pub guard: Option<Expr>,
    /// The root is at 1.
    pub level: usize,
    /// It stands for an id that is not written.
    pub key: u64,
}

impl Spot {
    pub fn root() -> Self {
        Self { parent: Parent::root(), guard: None, level: 1, key: 0 }
    }

    pub fn within(&self, parent: Parent, levels: usize) -> Self {
        Self { parent, guard: None, level: self.level + levels, key: self.key }
    }

    pub fn keyed(&self, by: impl Hash) -> Self {
        Self { key: hash((self.key, by)), ..self.clone() }
    }
}

fn hash(of: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(of)
}

/// The children of one group, as they are gathered.
pub struct Brood {
    /// The part and its group.
    pub place: (usize, usize),
    pub is_in_list: bool,
    /// How many of each type have no id.
    counts: FxHashMap<Arc<str>, usize>,
}

impl Brood {
    pub fn new(block: &mut Block, part: usize, slot: Option<Name>) -> Self {
        let groups = &mut block.parts[part].groups;
        let group = groups.iter().position(|it| it.slot == slot).unwrap_or(groups.len());
        groups.extend((group == groups.len()).then(|| Group { slot, children: Vec::new() }));
        Self { place: (part, group), is_in_list: false, counts: FxHashMap::default() }
    }

    pub fn add(&self, block: &mut Block, child: Child) {
        block.parts[self.place.0].groups[self.place.1].children.push(child);
    }

    /// A spot that stays the same while siblings of other types come and go.
    pub fn next_spot(&mut self, spot: &Spot, kind: &Arc<str>) -> Spot {
        let count = self.counts.entry(kind.clone()).or_default();
        *count += 1;
        spot.keyed((kind, *count))
    }
}

fn is_child(member: &&Member) -> bool {
    matches!(member, Member::Node(_) | Member::If(_) | Member::Loop(_))
}

impl Builder<'_, '_> {
    pub fn node(&mut self, block: &mut Block, node: &Node, mut spot: Spot) -> Option<usize> {
        let site = self.site(&node.kind);
        if let Some(id) = &node.id {
            spot.key = hash(id.key());
        }
        let resolved = match node.is_slot() {
            true => Some(Resolved::Thing(Thing::Widget(SLOTS[usize::from(node.is_default)].clone()))),
            false => self.types.get(&node.kind.text)?.clone(),
        };
        let Some(resolved) = resolved else {
            // What is in it may have faults of its own.
            let part = self.add_part(block, &Thing::Widget(built_in("Column")), Some(node), &spot);
            self.content(block, part, node, &spot.within(Parent::plain(), 1), false);
            return Some(part);
        };
        let (settings, attached) = self.settings(node)?;
        let mut children = node.members.iter().filter(is_child);
        let content = match (children.next(), children.next()) {
            (None, _) => dream::Content::None,
            (Some(Member::Loop(it)), None) if it.is_virtual => dream::Content::Each,
            _ => dream::Content::Some,
        };
        let (tag, thing) = match resolved {
            Resolved::Dream(tag) => (Some(tag), None),
            Resolved::Thing(thing) => (None, Some(thing)),
        };
        let as_written = self.is_surveyed().then(|| settings.clone());
        let written = dream::Written { tag, thing, settings, attached, content, site: &site };
        let dream::Translated { thing, mut settings, attached, inner, frame } =
            dream::translate(written, &spot.parent, &mut self.compiler.report);

        self.survey(node, &thing, as_written, &settings, &attached);
        // One widget cannot be the root of two classes.
        let frame =
            frame.or_else(|| (spot.level == 1 && thing.interface().is_some()).then(|| ("Stack", Vec::new())));
        let outer = frame.map(|(kind, settings)| self.helper(block, kind, settings, &mut spot));
        if let Some(guard) = spot.guard.take() {
            let own = settings.iter().rfind(|it| it.is("Visibility")).map(|it| it.expr.clone());
            let shown = Expr::call(Function::Otherwise, own.into_iter().chain(["Visible".into()]));
            settings.push(Setting::derived(
                "Visibility",
                Expr::call(Function::Select, [guard, shown, "Collapsed".into()]),
                &site,
            ));
        }
        let part = self.add_part(block, &thing, Some(node), &spot);
        outer.into_iter().for_each(|outer| Brood::new(block, outer, None).add(block, Child::Part(part)));
        let is_root = outer.unwrap_or(part) == 0 && self.loops.is_empty();
        if is_root {
            let sizes_itself = settings.iter().any(|it| it.is("Width") || it.is("Height"));
            let anchor = if sizes_itself { Anchor::CENTER } else { Anchor::FILL };
            self.plan.screen = Some(ScreenSetup { anchor, config: Default::default(), beside: None });
            self.interface.root = thing.kind().filter(|_| outer.is_none()).cloned();
            if outer.is_some() && sizes_itself {
                block.parts[0].style =
                    std::mem::take(&mut block.parts[0].style).align(crate::style::Align::Start);
            }
        }

        let id = node.id.as_ref().map(|it| it.text.clone());
        self.label(block, part, &thing, id.clone(), &mut settings, &spot);
        self.assign(block, &Target { part, thing: &thing, id, is_root }, settings, attached);
        match &thing {
            Thing::Instance(interface) => self.fill_slots(block, part, &interface.clone(), node, &spot),
            Thing::Widget(_) if node.is_slot() => self.declare_slot(block, part, node, &spot),
            Thing::Widget(kind) => {
                let is_list = kind.name.is("List") || kind.name.is("Tiles");
                self.content(
                    block,
                    part,
                    node,
                    &spot.within(inner.clone(), 1 + kind.recipe.holder.len()),
                    is_list,
                );
                inner.finish(block, part);
            }
        }
        Some(outer.unwrap_or(part))
    }

    fn add_part(&mut self, block: &mut Block, thing: &Thing, node: Option<&Node>, spot: &Spot) -> usize {
        let (maker, weight, levels) = match thing {
            Thing::Widget(kind) => (Maker::Widget(kind.recipe.clone()), kind.weight, kind.levels),
            Thing::Instance(it) => (Maker::Class(it.class.clone()), it.weight, it.levels),
        };
        let (id, deepest) = (node.and_then(|it| it.id.as_ref()), spot.level + levels.saturating_sub(1));
        if let Some(node) =
            node.filter(|_| deepest > MAX_DEPTH && self.interface.levels <= MAX_DEPTH && levels <= MAX_DEPTH)
        {
            let message = format!("here the tree is {deepest} widgets deep, and the limit is {MAX_DEPTH}");
            self.compiler.report.fault(&self.site(&node.kind), Code::TooDeep, message, || None);
        }
        self.interface.levels = self.interface.levels.max(deepest);
        if let Some(id) = id {
            let named = Named {
                id: id.text.clone(),
                file: Some(self.source.path.clone()),
                thing: thing.clone(),
                is_in_loop: !self.loops.is_empty(),
            };
            if self.interface.named.insert(id.key(), named).is_some() {
                self.repeated(id);
            }
        }
        let key = id.map_or_else(|| format!("#{:x}", spot.key), |it| it.key());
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

    /// A widget that no node stands for. It takes the spot, and leaves the one inside it.
    pub fn helper(
        &mut self,
        block: &mut Block,
        kind: &str,
        settings: Vec<Setting>,
        spot: &mut Spot,
    ) -> usize {
        let thing = Thing::Widget(built_in(kind));
        let part = self.add_part(block, &thing, None, &spot.keyed(kind));
        self.assign(block, &Target { part, thing: &thing, id: None, is_root: false }, settings, Vec::new());
        spot.level += 1 + block.parts[part].holder().len();
        part
    }

    fn label(
        &mut self,
        block: &mut Block,
        part: usize,
        of: &Thing,
        id: Option<Arc<str>>,
        settings: &mut Vec<Setting>,
        spot: &Spot,
    ) -> Option<()> {
        let label = if let Thing::Widget(kind) = of { kind.label? } else { None? };
        let mut own: Vec<_> = settings
            .extract_if(.., |it| it.is("Text") || it.is("Label"))
            .map(|it| Setting { name: "text".into(), ..it })
            .collect();
        if label == Label::Leading {
            own.push(Setting::derived("grow", 1, &Site::start_of(&self.source)));
        }
        let thing = (!own.is_empty()).then(|| Thing::Widget(built_in("Text")))?;
        let text = self.add_part(block, &thing, None, &spot.within(Parent::plain(), 1).keyed("label"));
        self.assign(block, &Target { part: text, thing: &thing, id, is_root: false }, own, Vec::new());
        Brood::new(block, part, None).add(block, Child::Part(text));
        Some(())
    }

    fn content(&mut self, block: &mut Block, part: usize, node: &Node, spot: &Spot, is_in_list: bool) {
        if node.members.iter().any(|it| is_child(&it)) {
            let mut brood = Brood { is_in_list, ..Brood::new(block, part, None) };
            self.children(block, &mut brood, &mut node.members.iter().filter(is_child), spot);
        }
    }

    fn children(
        &mut self,
        block: &mut Block,
        brood: &mut Brood,
        members: &mut dyn Iterator<Item = &Member>,
        spot: &Spot,
    ) {
        for member in members {
            match member {
                Member::Loop(it) => _ = self.repetition(block, brood, it, spot),
                Member::Node(node) if brood.is_in_list => {
                    self.compiler.report.fault(
                        &self.site(&node.kind),
                        Code::Misplaced,
                        "a list holds one `each`, and nothing else".into(),
                        || None,
                    );
                }
                Member::Node(node) => {
                    let spot =
                        if node.id.is_some() { spot.clone() } else { brood.next_spot(spot, &node.kind.text) };
                    self.node(block, node, spot)
                        .into_iter()
                        .for_each(|part| brood.add(block, Child::Part(part)));
                }
                Member::If(branches) => {
                    let site = Site::start_of(&self.source);
                    let conditions = branches
                        .iter()
                        .filter_map(|it| it.0.as_ref())
                        .map(|it| self.lower(&site, it, Context::Binding).unwrap_or(false.into()));
                    let chosen = Expr::call(Function::FirstTrue, conditions.collect::<Vec<_>>());
                    for (index, (_, members, _)) in branches.iter().enumerate() {
                        let is_chosen = Expr::call(Function::Equal, [chosen.clone(), index.into()]);
                        let guard = spot
                            .guard
                            .clone()
                            .map_or(is_chosen.clone(), |outer| Expr::call(Function::And, [outer, is_chosen]));
                        self.children(
                            block,
                            brood,
                            &mut members.iter(),
                            &Spot { guard: Some(guard), ..spot.clone() },
                        );
                    }
                }
                other => self.refuse_line(other),
            }
        }
    }

    fn refuse_line(&mut self, member: &Member) {
        let word = match member {
            Member::Line(line) | Member::SlotLine(line) => &line.name,
            Member::Attach(word, ..) | Member::Tag(word) => word,
            Member::When(words, ..) => &words[0],
            _ => return,
        };
        let help = || {
            Some(
                "a property that depends on something is bound, as in `Color <- select(IsLow, #F00, #FFF)`"
                    .into(),
            )
        };
        self.compiler.report.fault(&self.site(word), Code::Misplaced, "only nodes stand here".into(), help);
    }

    fn declare_slot(&mut self, block: &mut Block, part: usize, node: &Node, spot: &Spot) {
        let Some(id) = &node.id else { return };
        if !self.loops.is_empty() {
            self.compiler.report.fault(
                &self.site(id),
                Code::Misplaced,
                "a slot cannot be in a loop".into(),
                || None,
            );
        } else if let Some(first) = self.interface.slots.iter().find(|it| it.is_default && node.is_default) {
            let message = format!("`{}` is the default slot already", first.name);
            self.compiler.report.fault(&self.site(id), Code::SecondDefaultSlot, message, || None);
        }
        self.interface.slots.push(SlotInfo {
            name: (*id.text).into(),
            is_default: node.is_default,
            level: spot.level,
        });
        if node.members.iter().any(|it| is_child(&it)) {
            // Guests hide it as a whole, and so leave what its own `if`s say.
            let mut spot = spot.within(Parent::plain(), 1);
            let fallback = self.helper(block, "Column", Vec::new(), &mut spot);
            block.parts[fallback].style = block.parts[part].style.arrangement();
            Brood::new(block, part, None).add(block, Child::Part(fallback));
            self.content(block, fallback, node, &spot, false);
        }
    }

    fn fill_slots(
        &mut self,
        block: &mut Block,
        part: usize,
        class: &super::Interface,
        node: &Node,
        spot: &Spot,
    ) {
        let mut broods = FxHashMap::default();
        for member in node.members.iter().filter(is_child) {
            let fill = if let Member::Node(it) = member {
                Some(it).filter(|it| it.is_slot() && it.extent.block.is_some() && !it.is_default)
            } else {
                None
            };
            let name = fill.and_then(|it| it.id.as_ref());
            let Some(slot) =
                class.slots.iter().find(|it| name.map_or(it.is_default, |name| it.name.is(&name.text)))
            else {
                let (id, known) = (class.class.id(), || class.slots.iter().map(|it| it.name.as_str()));
                let message = name.map_or_else(
                    || format!("`{id}` has no default slot for its children"),
                    |it| format!("`{id}` has no slot `{}`", it.text),
                );
                let list = || {
                    known().next().map(|first| format!("fill one of its slots, as in `slot {first} {{ }}`"))
                };
                let help = || name.and_then(|it| suggestion(&it.text, known())).or_else(list);
                self.compiler.report.fault(
                    &self.site(name.unwrap_or(&node.kind)),
                    Code::UndeclaredSlot,
                    message,
                    help,
                );
                continue;
            };
            if let Some((name, named)) = name.and_then(|it| Some((it, class.named.get(&it.key())?))) {
                self.compiler
                    .survey
                    .iter_mut()
                    .for_each(|it| it.refer(&Site::new(&self.source, name.span), named, 0));
            }
            let brood =
                broods.entry(&slot.name).or_insert_with(|| Brood::new(block, part, Some(slot.name.clone())));
            let members = fill.map_or(std::slice::from_ref(member), |it| &it.members);
            self.children(
                block,
                brood,
                &mut members.iter(),
                &spot.within(Parent::plain(), slot.level).keyed(&slot.name),
            );
        }
    }

    /// What a subclass with no tree of its own says `with` the widgets that it inherits.
    pub fn add_to_inherited(&mut self, block: &mut Block) {
        let source = self.source.clone();
        let file = &source.document.file;
        for node in &file.additions {
            let (Some(id), site) = (&node.id, self.site(&node.kind)) else { continue };
            if file.parent.is_none() || !file.roots.is_empty() || node.members.iter().any(|it| is_child(&it))
            {
                let message =
                    "`with` adds lines, and no nodes, in a class that `extends` another and has no root"
                        .into();
                self.compiler.report.fault(&site, Code::Misplaced, message, || None);
            } else if let Some(((thing, id), (settings, attached))) =
                self.named(&self.site(id), &id.text).zip(self.settings(node))
            {
                let as_written = self.is_surveyed().then(|| settings.clone());
                let written = dream::Written {
                    tag: None,
                    thing: Some(thing),
                    settings,
                    attached,
                    content: dream::Content::Some,
                    site: &site,
                };
                let dream::Translated { thing, settings, attached, .. } =
                    dream::translate(written, &Parent::plain(), &mut self.compiler.report);
                self.survey(node, &thing, as_written, &settings, &attached);
                let part = Part::new(id.as_str().into(), Some(id.as_str().into()), Maker::Elsewhere);
                block.parts.push(Part { origin: Some(self.origin(node)), ..part });
                self.assign(
                    block,
                    &Target {
                        part: block.parts.len() - 1,
                        thing: &thing,
                        id: Some(id.into()),
                        is_root: false,
                    },
                    settings,
                    attached,
                );
            }
        }
    }
}
