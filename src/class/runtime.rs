//! The pass that brings instances to life, keeps them up to date and sees them off.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SlotMap;
use smallvec::SmallVec;

use super::{Block, ClassController, InstanceCx, ModelSource, expr::Env, instance::Instance, loops::Row};
use crate::{
    data::Data,
    diagnostic::Code,
    error::Result,
    input::PlayerId,
    name::Name,
    players::Players,
    text::FontFile,
    tree::{Sent, Tree, WidgetId},
    unwind,
};

/// Controllers that keep changing each other's data go on in the next pass.
const MOST_ROUNDS: usize = 2 * crate::tree::MAX_DEPTH;

slotmap::new_key_type! {
    pub(super) struct FrameId;
}

/// One live copy of a block.
pub(super) struct Frame {
    pub owner: WidgetId,
    pub block: Arc<Block>,
    /// One for each part. That of a part which was not found is null.
    pub widgets: Vec<WidgetId>,
    /// For each loop, in order.
    pub copies: Vec<Vec<FrameId>>,
    /// What its bindings last ran with.
    pub seen: Env,
    pub has_run: bool,
    /// That of its item.
    pub key: u64,
    /// Whether its parts are the tree, and not only found in it by name.
    pub is_built: bool,
}

pub(super) struct Live {
    /// One for each plan of its lineage.
    pub frames: Vec<FrameId>,
    pub player: PlayerId,
    /// The instances inside it that read its view models.
    heirs: FxHashSet<WidgetId>,
    /// Its view models whose global or parent source has had a value.
    followed_models: Vec<Name>,
}

#[derive(Default)]
pub(crate) struct Runtime {
    /// The view models that any instance can ask for.
    globals: Data,
    readers_of_globals: FxHashSet<WidgetId>,
    pub(super) live: FxHashMap<WidgetId, Live>,
    pub(super) frames: SlotMap<FrameId, Frame>,
    /// The frames that have routes for a widget.
    pub(super) listeners: FxHashMap<WidgetId, SmallVec<[FrameId; 1]>>,
    /// The frame and loop that fill each virtual list, and the frame of each of their rows.
    pub(super) lists: FxHashMap<WidgetId, (FrameId, usize)>,
    pub(super) rows: FxHashMap<WidgetId, FrameId>,
    unconstructed: Vec<WidgetId>,
    pub is_in_designer: bool,
    /// For the screens' controllers and the game.
    pub(super) sent: Vec<Sent>,
}

/// The runtime at work on a tree.
pub(crate) struct ClassCx<'a> {
    pub(super) classes: &'a mut Runtime,
    pub(super) tree: &'a mut Tree,
    pub(super) players: &'a Players,
}

impl Runtime {
    pub fn on<'a>(&'a mut self, tree: &'a mut Tree, players: &'a Players) -> ClassCx<'a> {
        ClassCx { classes: self, tree, players }
    }

    /// Takes what routes and controllers have sent to the screens' controllers and the game.
    pub fn take_sent(&mut self) -> Vec<Sent> {
        std::mem::take(&mut self.sent)
    }

    pub fn is_idle(&self) -> bool {
        self.unconstructed.is_empty() && self.sent.is_empty()
    }

    pub fn origins(&self) -> impl Iterator<Item = (WidgetId, &super::Origin)> {
        let parts = self.frames.values().flat_map(|frame| frame.widgets.iter().zip(&frame.block.parts));
        parts.filter_map(|(widget, part)| Some((*widget, part.origin.as_ref()?)))
    }

    pub fn globals(&self) -> &Data {
        &self.globals
    }

    pub fn set_global(&mut self, tree: &mut Tree, path: &[Name], data: Data) -> Result<()> {
        if self.globals.put(path, data)? {
            tree.dirty.instances.stale.extend(&self.readers_of_globals);
        }
        Ok(())
    }
}

impl ClassCx<'_> {
    pub fn run(&mut self) {
        for _ in 0..MOST_ROUNDS {
            if self.tree.dirty.instances.is_empty() {
                return;
            }
            for (id, mut behaviors) in std::mem::take(&mut self.tree.dirty.instances.departed) {
                self.depart(id, Instance::among(&mut behaviors).map_or(&mut [], |it| &mut it.controllers));
            }
            let has_new_theme = std::mem::take(&mut self.tree.dirty.instances.has_new_theme);
            let mut stale = std::mem::take(&mut self.tree.dirty.instances.stale);
            stale.extend(self.classes.live.keys().filter(|_| has_new_theme));
            // A host goes first, since it sets the props of what it holds.
            stale.sort_unstable_by_key(|&id| (self.tree.nodes.get(id).map(|it| it.depth), id));
            stale.dedup();
            for id in stale {
                if let Some(row) = self.tree.get(id).and_then(|it| it.behavior::<Row>()).cloned() {
                    self.show_row(id, row);
                }
                let is_new = !self.classes.live.contains_key(&id) && self.arrive(id).is_some();
                self.refresh(id, has_new_theme);
                if is_new {
                    self.hook(id, None, |it, cx| it.initialized(cx));
                }
            }
        }
    }

    /// For after layout.
    pub fn construct(&mut self) {
        for id in std::mem::take(&mut self.classes.unconstructed) {
            self.hook(id, None, |it, cx| it.construct(cx));
        }
    }

    fn arrive(&mut self, id: WidgetId) -> Option<()> {
        let has_controllers = !Instance::of(self.tree, id)?.controllers.is_empty();
        let player = self.tree.player_of(id).unwrap_or(PlayerId::ONE);
        self.classes.live.insert(
            id,
            Live { frames: Vec::new(), player, heirs: FxHashSet::default(), followed_models: Vec::new() },
        );
        self.tree.nodes[id].standing.is_live = true;
        self.classes.unconstructed.extend(has_controllers.then_some(id));
        self.link(id, None);
        self.hook(id, None, |it, cx| it.pre_construct(cx));
        Some(())
    }

    /// Makes an instance's frames, but for that of its tree if it has one already.
    pub(super) fn link(&mut self, id: WidgetId, mut of_tree: Option<FrameId>) -> Option<()> {
        let lineage = Instance::of(self.tree, id)?.lineage.clone();
        let mut frames = Vec::new();
        for plan in lineage.plans() {
            plan.fonts.iter().for_each(|font| self.add_font(font));
            // The library has logged them already.
            plan.warnings.iter().for_each(|warning| _ = self.tree.diagnostics.keep(warning));
            let (block, is_built) = (&plan.body, lineage.tree_plan().is_some_and(|it| Arc::ptr_eq(it, plan)));
            frames.push(match of_tree.take_if(|_| is_built) {
                Some(frame) => frame,
                None if is_built => self.add_frame(id, block, self.marked(id, block, true), true),
                None => self.add_frame(id, block, self.by_name(id, block), false),
            });
        }
        self.check_handlers(id, &lineage);
        self.classes.live.get_mut(&id)?.frames = frames;
        Some(())
    }

    /// The widgets of a copy of a block that has just been built.
    pub(super) fn marked(&self, root: WidgetId, block: &Block, is_entered: bool) -> Vec<WidgetId> {
        let mut widgets = vec![WidgetId::default(); block.parts.len()];
        for id in self.tree.own_parts(root, is_entered) {
            if let Some(place) =
                self.tree.nodes[id].standing.part.and_then(|part| widgets.get_mut(part as usize))
            {
                *place = id;
            }
        }
        widgets[0] = root;
        widgets
    }

    fn by_name(&self, root: WidgetId, block: &Block) -> Vec<WidgetId> {
        let name_of = |id: WidgetId| {
            let node = &self.tree.nodes[id];
            Some((
                if id == root { node.standing.inner_name.as_deref() } else { node.name.as_deref() }?
                    .to_lowercase(),
                id,
            ))
        };
        let mut named: Vec<_> = self
            .tree
            .own_parts(root, true)
            .take(if block.parts.is_empty() { 0 } else { usize::MAX })
            .filter_map(name_of)
            .collect();
        named.reverse();
        let named = FxHashMap::from_iter(named);
        let find = |part: &super::Part| {
            let found = named.get(&part.name.as_ref()?.to_lowercase()).copied();
            if found.is_none() && matches!(part.maker, super::Maker::Elsewhere) {
                let message = format!("its class binds or routes {:?}, which is not in its tree", part.key);
                self.tree.warn(root, Code::UnknownName, message);
            }
            found
        };
        block.parts.iter().map(|part| find(part).unwrap_or_default()).collect()
    }

    pub(super) fn add_frame(
        &mut self,
        owner: WidgetId,
        block: &Arc<Block>,
        widgets: Vec<WidgetId>,
        is_built: bool,
    ) -> FrameId {
        let (block, copies) = (block.clone(), vec![Vec::new(); block.loops.len()]);
        let frame =
            Frame { owner, block, widgets, copies, seen: Env::default(), has_run: false, key: 0, is_built };
        let frame = self.classes.frames.insert(frame);
        self.listen(frame);
        frame
    }

    /// Forgets a frame and its copies. Their widgets are the caller's to remove.
    pub(super) fn drop_frame(&mut self, id: FrameId) -> Option<()> {
        self.stop_listening(id);
        let frame = self.classes.frames.remove(id)?;
        if let Some(root) = frame.widgets.first().filter(|root| self.classes.rows.get(root) == Some(&id)) {
            self.classes.rows.remove(root);
        }
        frame.block.loops.iter().for_each(|it| _ = self.classes.lists.remove(&frame.widgets[it.place.0]));
        frame.copies.into_iter().flatten().for_each(|copy| _ = self.drop_frame(copy));
        Some(())
    }

    fn depart(&mut self, id: WidgetId, controllers: &mut [Box<dyn ClassController>]) -> Option<()> {
        let Live { frames, player, .. } = self.classes.live.remove(&id)?;
        frames.into_iter().for_each(|frame| _ = self.drop_frame(frame));
        self.classes.readers_of_globals.remove(&id);
        let Runtime { sent, is_in_designer, .. } = self.classes;
        let mut cx = InstanceCx { tree: self.tree, id, player, sent, is_in_designer: *is_in_designer };
        controllers.iter_mut().rev().for_each(|it| it.destruct(&mut cx));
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
                    self.classes.live.get_mut(&provider).map(|it| it.heirs.insert(id));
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
        live.heirs.retain(|heir| self.tree.nodes.contains_key(*heir));
        self.tree.dirty.instances.stale.extend(&live.heirs);
        live.frames.clone().into_iter().for_each(|frame| _ = self.update(frame, env.clone(), has_new_theme));
        Some(())
    }

    /// The nearest instance around one that has a view model with this name.
    pub(super) fn provider(&self, id: WidgetId, name: &Name) -> Option<WidgetId> {
        let has_it = |view: &crate::tree::View| {
            view.behavior::<Instance>().is_some_and(|it| it.data.fields().any(|(known, _)| known == name))
        };
        self.tree.get(id)?.ancestors().find(has_it).map(|it| it.id())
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
        behaviors
            .and_then(|it| Instance::among(it))
            .into_iter()
            .for_each(|it| it.controllers.append(&mut controllers));
        Some(result.resume())
    }

    fn add_font(&mut self, file: &FontFile) {
        if !self.tree.resources.typesetter.fonts.has_file(file)
            && let Err(error) = self.tree.reset_text(|it| it.fonts.add_file(file))
        {
            self.tree.diagnostics.warn(Code::MissingAsset, format!("{}: {error}", file.font.name()));
        }
    }
}
