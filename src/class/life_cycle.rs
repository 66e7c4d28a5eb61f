//! The bind pass, which brings instances to life, keeps them up to date and sees them off.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Block, ClassController, InstanceCx, ModelSource,
    expr::Env,
    instance::Instance,
    items::Row,
    runtime::{ClassCx, LiveBlock, LiveBlockId, LiveInstance, Runtime},
};
use crate::{
    data::Data,
    diagnostic::Code,
    input::PlayerId,
    name::{self, Name},
    tree::WidgetId,
    unwind,
};

/// Controllers that keep changing each other's data go on in the next pass.
const MOST_ROUNDS: usize = 2 * crate::tree::MAX_DEPTH;

impl ClassCx<'_> {
    pub fn run(&mut self) {
        for _ in 0..MOST_ROUNDS {
            if self.tree.dirty.instances.is_empty() {
                return;
            }
            for (id, mut behaviors) in std::mem::take(&mut self.tree.dirty.instances.departed) {
                self.depart(id, Instance::among(&mut behaviors).map_or(&mut [], |it| &mut it.controllers));
            }
            for id in std::mem::take(&mut self.tree.dirty.instances.templated) {
                self.update_template(id);
            }
            let has_new_theme = std::mem::take(&mut self.tree.dirty.instances.has_new_theme);
            let mut stale = std::mem::take(&mut self.tree.dirty.instances.stale);
            if has_new_theme {
                stale.extend(self.classes.live.keys());
            }
            // A host goes first, since it sets the props of what it holds.
            stale.sort_unstable_by_key(|&id| (self.tree.nodes.get(id).map(|it| it.depth), id));
            stale.dedup();
            for id in stale {
                if let Some(row) = self.tree.get(id).and_then(|it| it.behavior::<Row>()).cloned() {
                    self.show_row(id, row);
                }
                let is_new = !self.classes.live.contains_key(&id) && self.arrive(id);
                self.refresh(id, has_new_theme);
                if is_new {
                    self.hook(id, None, |it, cx| it.initialized(cx));
                }
            }
        }
    }

    /// Tells the controllers of new instances that their widgets have places. Layout must be up to date.
    pub fn construct(&mut self) {
        for id in std::mem::take(&mut self.classes.unconstructed) {
            self.hook(id, None, |it, cx| it.construct(cx));
        }
    }

    /// Brings a new instance to life. Returns whether the widget is an instance.
    fn arrive(&mut self, id: WidgetId) -> bool {
        let Some(instance) = Instance::of(self.tree, id) else { return false };
        let has_controllers = !instance.controllers.is_empty();
        let player = self.tree.player_of(id).unwrap_or(PlayerId::ONE);
        self.classes.live.insert(
            id,
            LiveInstance {
                live_blocks: Vec::new(),
                player,
                dependents: FxHashSet::default(),
                followed_models: Vec::new(),
            },
        );
        self.tree.nodes[id].scope_info.is_live = true;
        if has_controllers {
            self.classes.unconstructed.push(id);
        }
        self.link(id, None);
        self.hook(id, None, |it, cx| it.pre_construct(cx));
        true
    }

    /// Makes an instance's live blocks, but for that of its tree if it has one already.
    pub(super) fn link(&mut self, id: WidgetId, mut of_tree: Option<LiveBlockId>) -> Option<()> {
        let lineage = Instance::of(self.tree, id)?.lineage.clone();
        let mut live_blocks = Vec::new();
        for plan in lineage.plans() {
            for font in plan.fonts.iter() {
                self.tree.add_font(font);
            }
            // The library has logged them already.
            for warning in plan.warnings.iter() {
                _ = self.tree.diagnostics.keep(warning);
            }
            let (block, is_built) = (&plan.body, lineage.tree_plan().is_some_and(|it| Arc::ptr_eq(it, plan)));
            live_blocks.push(match of_tree.take_if(|_| is_built) {
                Some(live_block) => live_block,
                None if is_built => self.add_live_block(id, block, self.marked(id, block, true), true),
                None => self.add_live_block(id, block, self.by_name(id, block), false),
            });
        }
        self.check_handlers(id, &lineage);
        self.classes.live.get_mut(&id)?.live_blocks = live_blocks;
        Some(())
    }

    /// The widgets of a copy of a block that has just been built.
    pub(super) fn marked(&self, root: WidgetId, block: &Block, is_entered: bool) -> Vec<WidgetId> {
        let mut widgets = vec![WidgetId::default(); block.parts.len()];
        for id in self.tree.own_parts(root, is_entered) {
            if let Some(place) =
                self.tree.nodes[id].scope_info.part.and_then(|part| widgets.get_mut(part as usize))
            {
                *place = id;
            }
        }
        widgets[0] = root;
        widgets
    }

    /// The widgets of a block whose parts are in a tree that another plan has built. Each is found by its name.
    fn by_name(&self, root: WidgetId, block: &Block) -> Vec<WidgetId> {
        if block.parts.is_empty() {
            return Vec::new();
        }
        let mut named = FxHashMap::<Name, Vec<(&str, WidgetId)>>::default();
        for id in self.tree.own_parts(root, true) {
            let node = &self.tree.nodes[id];
            if let Some(name) =
                if id == root { node.scope_info.inner_name.as_deref() } else { node.name.as_deref() }
            {
                named.entry(name.into()).or_default().push((name, id));
            }
        }
        let find = |name: &str| {
            name::find(named.get(&Name::from(name))?, name, |(spelling, _)| spelling).map(|(_, id)| *id)
        };
        let widget_of = |part: &super::Part| {
            let Some(name) = &part.name else { return WidgetId::default() };
            let found = find(name);
            if found.is_none() && matches!(part.maker, super::Maker::Elsewhere) {
                let message = format!("its class binds or routes {:?}, which is not in its tree", part.key);
                self.tree.warn(root, Code::UnknownName, message);
            }
            found.unwrap_or_default()
        };
        block.parts.iter().map(widget_of).collect()
    }

    pub(super) fn add_live_block(
        &mut self,
        owner: WidgetId,
        block: &Arc<Block>,
        widgets: Vec<WidgetId>,
        is_built: bool,
    ) -> LiveBlockId {
        let (block, copies) = (block.clone(), vec![Vec::new(); block.loops.len()]);
        let live_block = LiveBlock {
            owner,
            block,
            widgets,
            copies,
            seen: Env::default(),
            has_run: false,
            eased: Vec::new(),
            key: 0,
            is_built,
        };
        let live_block = self.classes.live_blocks.insert(live_block);
        self.listen(live_block);
        live_block
    }

    /// Forgets a live block and its copies. Their widgets are the caller's to remove.
    pub(super) fn drop_live_block(&mut self, id: LiveBlockId) -> Option<()> {
        self.stop_listening(id);
        let live_block = self.classes.live_blocks.remove(id)?;
        if let Some(root) = live_block.widgets.first().filter(|root| self.classes.rows.get(root) == Some(&id))
        {
            self.classes.rows.remove(root);
        }
        for it in live_block.block.loops.iter() {
            _ = self.classes.lists.remove(&live_block.widgets[it.place.0]);
        }
        for copy in live_block.copies.into_iter().flatten() {
            _ = self.drop_live_block(copy);
        }
        Some(())
    }

    fn depart(&mut self, id: WidgetId, controllers: &mut [Box<dyn ClassController>]) -> Option<()> {
        let LiveInstance { live_blocks, player, .. } = self.classes.live.remove(&id)?;
        for live_block in live_blocks {
            _ = self.drop_live_block(live_block);
        }
        self.classes.readers_of_globals.remove(&id);
        let Runtime { sent, is_in_designer, .. } = self.classes;
        let mut cx = InstanceCx { tree: self.tree, id, player, sent, is_in_designer: *is_in_designer };
        for controller in controllers.iter_mut().rev() {
            controller.destruct(&mut cx);
        }
        Some(())
    }

    /// Runs the bindings whose data has changed.
    fn refresh(&mut self, id: WidgetId, has_new_theme: bool) -> Option<()> {
        let lineage = Instance::of(self.tree, id)?.lineage.clone();
        for model in lineage.plans().flat_map(|plan| &plan.models) {
            let data = match model.source {
                ModelSource::Global => {
                    self.classes.readers_of_globals.insert(id);
                    self.classes.globals.field(&model.key).clone()
                }
                ModelSource::Parent => {
                    let Some(provider) = self.provider(id, &model.key) else { continue };
                    self.classes.live.get_mut(&provider).map(|it| it.dependents.insert(id));
                    Instance::of(self.tree, provider)?.data.field(&model.key).clone()
                }
            };
            // Until its source has a value it keeps its own. From then on it follows that, even when that is cleared.
            let followed = &mut self.classes.live.get_mut(&id)?.followed_models;
            if data != Data::default() && !followed.contains(&model.name) {
                followed.push(model.name.clone());
            }
            if followed.contains(&model.name) {
                _ = Instance::of(self.tree, id)?.data.put(std::slice::from_ref(&model.name), data);
            }
        }
        let env = Env { own: Instance::of(self.tree, id)?.data.clone(), ..Env::default() };
        let live = self.classes.live.get_mut(&id)?;
        live.dependents.retain(|dependent| self.tree.nodes.contains_key(*dependent));
        self.tree.dirty.instances.stale.extend(&live.dependents);
        for live_block in live.live_blocks.clone() {
            _ = self.update(live_block, env.clone(), has_new_theme);
        }
        Some(())
    }

    /// The nearest instance around one that has a view model with this name.
    pub(super) fn provider(&self, id: WidgetId, name: &Name) -> Option<WidgetId> {
        let has_it = |view: &crate::tree::View| {
            view.behavior::<Instance>().is_some_and(|it| it.data.fields().any(|(known, _)| known == name))
        };
        self.tree.event_path(id).skip(1).filter_map(|id| self.tree.get(id)).find(has_it).map(|it| it.id())
    }

    /// Calls each of an instance's controllers, the eldest's first.
    pub(super) fn hook(
        &mut self,
        id: WidgetId,
        player: Option<PlayerId>,
        mut hook: impl FnMut(&mut dyn ClassController, &mut InstanceCx),
    ) {
        self.with_controllers(id, player, |all, cx| all.iter_mut().for_each(|it| hook(&mut **it, cx)));
    }

    pub(super) fn with_controllers<T>(
        &mut self,
        id: WidgetId,
        player: Option<PlayerId>,
        work: impl FnOnce(&mut [Box<dyn ClassController>], &mut InstanceCx) -> T,
    ) -> Option<T> {
        let player = player.unwrap_or(self.classes.live.get(&id)?.player);
        let mut controllers = std::mem::take(&mut Instance::of(self.tree, id)?.controllers);
        let Runtime { sent, is_in_designer, .. } = self.classes;
        let mut cx = InstanceCx { tree: self.tree, id, player, sent, is_in_designer: *is_in_designer };
        let result = unwind::catch(|| work(&mut controllers, &mut cx));
        // A hook may have removed its own instance.
        let departed =
            self.tree.dirty.instances.departed.iter_mut().find(|it| it.0 == id).map(|it| &mut it.1);
        let behaviors = departed.or(self.tree.nodes.get_mut(id).map(|it| &mut it.behaviors));
        if let Some(instance) = behaviors.and_then(|behaviors| Instance::among(behaviors)) {
            instance.controllers.append(&mut controllers);
        }
        Some(result.resume())
    }
}
