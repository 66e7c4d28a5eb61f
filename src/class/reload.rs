//! Changing live instances to what their classes now say. A widget that is still there keeps its id and its state.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Block, Child, Maker, Part,
    instance::{Instance, put},
    runtime::{ClassCx, LiveBlockId},
};
use crate::{
    data::Data,
    style::{Changes, Style},
    tree::{Edit, WidgetId},
};

impl ClassCx<'_> {
    pub fn reload(&mut self) {
        self.run();
        let mut instances: Vec<_> =
            self.classes.live.keys().filter_map(|&id| Some((self.tree.nodes.get(id)?.depth, id))).collect();
        // A host needs the new slots of what it holds.
        instances.sort_unstable_by(|a, b| b.cmp(a));
        for (_, id) in instances {
            _ = self.reload_instance(id);
        }
        self.run();
    }

    fn reload_instance(&mut self, id: WidgetId) -> Option<()> {
        let instance = Instance::of(self.tree, id)?;
        let new = Some(instance.class.lineage()).filter(|it| !it.has_same_files(&instance.lineage))?;
        let old = std::mem::replace(&mut instance.lineage, new.clone());
        let before = old.defaults();
        for (name, default) in new.defaults().fields() {
            if instance.data.field(name) == before.field(name) {
                _ = instance.data.put(std::slice::from_ref(name), default.clone());
            }
        }

        let mut of_tree = None;
        for live_block in self.classes.live.get(&id)?.live_blocks.clone() {
            match new.tree_plan().filter(|_| self.classes.live_blocks[live_block].is_built) {
                Some(plan) => {
                    self.patch(live_block, &plan.body, true);
                    of_tree = Some(live_block);
                }
                None => {
                    self.unbind(live_block);
                    self.drop_live_block(live_block);
                }
            }
        }
        let anchors = [&old, &new].map(|it| Some(it.tree_plan()?.screen.as_ref()?.anchor));
        let node = &self.tree.nodes[id];
        let is_screen = usize::from(node.depth) == crate::tree::FRAME_LEVELS && node.pin.is_none();
        if is_screen
            && anchors[0] != anchors[1]
            && node.own_style.declared_anchor().is_none_or(|it| Some(it) == anchors[0])
        {
            self.tree.edit(id).ok()?.set_anchor(anchors[1]);
        }
        self.tree.dirty.instances.stale.push(id);
        self.link(id, of_tree)
    }

    /// Takes back what a live block's bindings and routes have done.
    fn unbind(&mut self, id: LiveBlockId) {
        let live_block = &self.classes.live_blocks[id];
        let (block, widgets) = (live_block.block.clone(), live_block.widgets.clone());
        for binding in block.bindings.iter() {
            self.apply(widgets[binding.part], binding, &Data::default());
        }
        self.stop_listening(id);
    }

    /// A `root` that is its instance's stays so, whatever it becomes.
    fn patch(&mut self, id: LiveBlockId, new: &Arc<Block>, is_instance: bool) {
        self.unbind(id);
        let live_block = &mut self.classes.live_blocks[id];
        let old = std::mem::replace(&mut live_block.block, new.clone());
        let old_widgets =
            std::mem::replace(&mut live_block.widgets, vec![WidgetId::default(); new.parts.len()]);
        let old_copies = std::mem::replace(&mut live_block.copies, vec![Vec::new(); new.loops.len()]);
        live_block.has_run = false;
        live_block.eased.clear();

        let mut unmatched: FxHashMap<_, _> =
            old.parts.iter().zip(old_widgets.iter().copied()).skip(1).map(|it| (&*it.0.key, it)).collect();
        let (root, mut leftovers) = (old_widgets[0], Vec::new());
        if old.parts[0].maker == new.parts[0].maker {
            self.patch_part(root, &old.parts[0], &new.parts[0], is_instance);
        } else if self.tree.nodes.contains_key(root) {
            leftovers.extend(&self.tree.nodes[root].children);
            self.tree.swap_style(root, &base_style(&old.parts[0]).with(&old.parts[0].style), &Style::new());
            _ = self.tree.refit(root, new.parts[0].shell(0), is_instance);
            self.rename(root, &new.parts[0], is_instance);
        }
        self.classes.live_blocks[id].widgets[0] = root;

        let mut old_loops: FxHashMap<_, _> =
            old.loops.iter().zip(old_copies).map(|it| (&*it.0.body.parts[0].key, it)).collect();
        for it in old.loops.iter() {
            _ = self.classes.lists.remove(&old_widgets[it.place.0]);
        }
        let groups = new
            .parts
            .iter()
            .enumerate()
            .flat_map(|(at, part)| part.groups.iter().enumerate().map(move |it| ((at, it.0), it.1)));
        for (place, group) in groups {
            let Some(holder) = self.holder(id, place) else { continue };
            let is_guest = group.slot.is_some();
            for &child in &group.children {
                match child {
                    Child::Part(index) => {
                        let part = &new.parts[index];
                        let is_it = |(old, widget): &(&Part, WidgetId)| {
                            old.maker == part.maker && self.tree.nodes.contains_key(*widget)
                        };
                        let key = keys(part).find(|key| unmatched.get(key).is_some_and(is_it));
                        let widget = match key.and_then(|key| unmatched.remove(key)) {
                            Some((old, widget)) => {
                                self.patch_part(widget, old, part, false);
                                widget
                            }
                            None => {
                                self.tree.insert(holder, usize::MAX, part.shell(index)).unwrap_or_default()
                            }
                        };
                        self.hang(widget, holder, is_guest);
                        self.classes.live_blocks[id].widgets[index] = widget;
                    }
                    Child::Loop(index) => {
                        let it = &new.loops[index];
                        let is_it = |(old, _): &(&super::Loop, _)| {
                            old.fill.is_some() == it.fill.is_some()
                                && (it.fill.is_none() || old_widgets[old.place.0] == holder)
                        };
                        let key = keys(&it.body.parts[0]).find(|key| old_loops.get(key).is_some_and(is_it));
                        let copies =
                            key.and_then(|key| old_loops.remove(key)).map(|it| it.1).unwrap_or_default();
                        for &copy in &copies {
                            self.patch(copy, &it.body, false);
                            self.hang(self.classes.live_blocks[copy].widgets[0], holder, is_guest);
                        }
                        self.classes.live_blocks[id].copies[index] = copies;
                    }
                }
            }
            self.put_in_order(id, place);
        }

        for copy in old_loops.into_values().flat_map(|it| it.1) {
            leftovers.push(self.classes.live_blocks[copy].widgets[0]);
            self.drop_live_block(copy);
        }
        let live_block = &self.classes.live_blocks[id];
        let of_copies =
            live_block.copies.iter().flatten().map(|&copy| &self.classes.live_blocks[copy].widgets[0]);
        let kept: FxHashSet<_> = live_block.widgets.iter().chain(of_copies).collect();
        for widget in leftovers.iter().chain(&old_widgets).filter(|it| !kept.contains(it)) {
            _ = self.tree.edit(*widget).map(Edit::remove);
        }
        self.listen(id);
    }

    /// Moves a widget into a holder, unless it is there.
    fn hang(&mut self, widget: WidgetId, holder: WidgetId, is_guest: bool) {
        let Some(node) = self.tree.nodes.get_mut(widget) else { return };
        node.scope_info.is_guest = is_guest;
        // One that floats may be showing in an overlay.
        let parent =
            if node.floats && node.pin.is_some() { Some(self.tree.host_of(widget)) } else { node.parent };
        if parent != Some(holder) {
            _ = self.tree.reparent(widget, holder, usize::MAX);
        }
    }

    /// Sets only what the file has changed, and so leaves what the player and the game have.
    fn patch_part(&mut self, widget: WidgetId, old: &Part, new: &Part, is_instance: bool) -> Option<()> {
        self.tree.get(widget)?;
        // The class of an instance may just have changed what its host overrides.
        let is_nested = matches!(new.maker, Maker::Class(_));
        let (from, to) = (base_style(old).with(&old.style), base_style(new).with(&new.style));
        self.tree.swap_style(widget, &from, &to);
        if is_nested {
            self.tree.swap_style(widget, &Style::new(), &new.style);
        }

        let mut fresh = None;
        let mut as_new = || fresh.get_or_insert_with(|| new.shell(0)).parts.look;
        if old.look != new.look || (is_nested && new.look.is_some()) {
            let node = &mut self.tree.nodes[widget];
            node.look = as_new().or(node.widget.look());
            self.tree.invalidate(widget, Changes::STYLE);
        }
        let value_in = |part: &Part, name: &str| {
            part.values.iter().find(|it| it.0.info().name == name).map(|it| it.1.clone())
        };
        for (property, _) in old.values.iter().chain(&new.values) {
            let name = property.info().name;
            if value_in(old, name) != value_in(new, name) {
                let value = property.read(&*fresh.get_or_insert_with(|| new.shell(0)).parts.widget)?;
                _ = self.tree.edit(widget).ok()?.set_property(name, value);
            }
        }
        let prop_in = |part: &Part, name: &crate::name::Name| {
            part.props.iter().find(|it| it.0 == *name).map(|it| it.1.clone())
        };
        for (name, _) in
            old.props.iter().chain(&new.props).filter(|it| prop_in(old, &it.0) != prop_in(new, &it.0))
        {
            let default = Instance::of(self.tree, widget)?.lineage.defaults().field(name).clone();
            _ = put(self.tree, widget, std::slice::from_ref(name), prop_in(new, name).unwrap_or(default));
        }
        self.rename(widget, new, is_instance);
        Some(())
    }

    fn rename(&mut self, widget: WidgetId, part: &Part, is_instance: bool) {
        let node = &mut self.tree.nodes[widget];
        // An instance that its host has named keeps that name.
        if !is_instance
            || node.name.as_deref().unwrap_or_default()
                == node.scope_info.inner_name.as_deref().unwrap_or_default()
        {
            node.name = part.name.as_deref().map(Into::into);
        }
        if is_instance {
            node.scope_info.inner_name = Some(part.name.clone().unwrap_or_default());
        }
    }
}

fn keys(part: &Part) -> impl Iterator<Item = &str> {
    [&*part.key].into_iter().chain(part.former_key.as_deref())
}

/// What a part's type sets by itself.
fn base_style(part: &Part) -> Style {
    match &part.maker {
        Maker::Widget(recipe) => (recipe.make)().parts.style,
        Maker::Class(class) => class
            .lineage()
            .tree_plan()
            .map(|plan| &plan.body.parts[0])
            .map(|root| base_style(root).with(&root.style))
            .unwrap_or_default(),
        Maker::Elsewhere => Style::new(),
    }
}
