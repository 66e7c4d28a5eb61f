//! Keeping one copy of a loop's body for each item.

use rustc_hash::FxHashMap;

use super::items::{ItemKeys, Row, with_item};
use super::{
    Child, Loop,
    expr::Env,
    runtime::{ClassCx, LiveBlockId},
    slot::find_slot,
};
use crate::{
    text::Missing,
    tree::{MAX_WIDGETS, WidgetId},
};

impl ClassCx<'_> {
    pub(super) fn run_loop(
        &mut self,
        id: LiveBlockId,
        index: usize,
        env: &Env,
        has_new_theme: bool,
    ) -> Option<()> {
        let block = self.classes.live_blocks.get(id)?.block.clone();
        let (it, holder) = (&block.loops[index], self.holder(id, block.loops[index].place)?);
        let source = it.source.evaluate(env, &self.tree.resources.theme);
        let (items, keys) =
            (source.items(), ItemKeys::new(it.key.as_ref(), source.items(), env, &self.tree.resources.theme));
        let live_block = &mut self.classes.live_blocks[id];
        let (owner, old) = (live_block.owner, std::mem::take(&mut live_block.copies[index]));
        if let Some(fill) = it.fill {
            self.classes.lists.insert(holder, (id, index));
            fill(&mut self.tree.edit(holder).ok()?, items.to_vec(), keys, it.body.clone());
            for &row in &old {
                let item = self.classes.live_blocks[row].seen.items.last().cloned().unwrap_or_default();
                self.update(row, with_item(env, item), has_new_theme);
            }
            self.classes.live_blocks.get_mut(id)?.copies[index] = old;
            return Some(());
        }

        let is_there =
            |copy: &&LiveBlockId| self.tree.nodes.contains_key(self.classes.live_blocks[**copy].widgets[0]);
        let mut spare: FxHashMap<_, _> =
            old.iter().filter(is_there).map(|&copy| (self.classes.live_blocks[copy].key, copy)).collect();
        let (mut copies, is_guest) =
            (Vec::with_capacity(items.len()), block.parts[it.place.0].groups[it.place.1].slot.is_some());
        for (index, item) in items.iter().enumerate() {
            let key = keys.of(index, item);
            let Some(copy) = spare.remove(&key).or_else(|| self.add_copy(owner, it, holder, is_guest)) else {
                break;
            };
            self.classes.live_blocks[copy].key = key;
            self.update(copy, with_item(env, [item.clone(), index.into()]), has_new_theme);
            copies.push(copy);
        }
        let kept: rustc_hash::FxHashSet<_> = copies.iter().collect();
        let gone: Vec<_> = old.iter().copied().filter(|copy| !kept.contains(copy)).collect();
        self.tree.remove_among(
            holder,
            &gone.iter().map(|&copy| self.classes.live_blocks[copy].widgets[0]).collect(),
        );
        for copy in gone {
            _ = self.drop_live_block(copy);
        }
        let has_changed = copies != old;
        self.classes.live_blocks.get_mut(id)?.copies[index] = copies;
        has_changed.then(|| self.put_in_order(id, it.place))?
    }

    fn add_copy(
        &mut self,
        owner: WidgetId,
        it: &Loop,
        holder: WidgetId,
        is_guest: bool,
    ) -> Option<LiveBlockId> {
        let mut element = it.body.build();
        element.parts.scope_info.is_guest = is_guest;
        let outcome = match self.tree.nodes.len() + it.body.weight <= MAX_WIDGETS {
            true => self.tree.insert(holder, usize::MAX, element).map_err(|error| error.to_string()),
            false => Err(format!(
                "there would be more than {MAX_WIDGETS} widgets; `each` needs only those in view"
            )),
        };
        let root = outcome
            .map_err(|fault| {
                self.tree.resources.typesetter.report(Missing::Binding(format!("a loop ends early: {fault}")))
            })
            .ok()?;
        Some(self.add_live_block(owner, &it.body, self.marked(root, &it.body, false), true))
    }

    pub(super) fn show_row(&mut self, row: WidgetId, Row(item): Row) -> Option<()> {
        let (id, index) = *self.classes.lists.get(&self.tree.nodes[row].parent?)?;
        let live_block = self.classes.live_blocks.get(id)?;
        let (owner, body, env) =
            (live_block.owner, live_block.block.loops[index].body.clone(), with_item(&live_block.seen, item));
        if !self.classes.rows.contains_key(&row) {
            // The list has removed those that it no longer needs.
            let copies = std::mem::take(&mut self.classes.live_blocks[id].copies[index]);
            let is_there =
                |copy: &LiveBlockId| self.tree.nodes.contains_key(self.classes.live_blocks[*copy].widgets[0]);
            let (mut copies, gone): (Vec<_>, Vec<_>) = copies.into_iter().partition(is_there);
            for copy in gone {
                _ = self.drop_live_block(copy);
            }
            let copy = self.add_live_block(owner, &body, self.marked(row, &body, false), true);
            copies.push(copy);
            self.classes.live_blocks[id].copies[index] = copies;
            self.classes.rows.insert(row, copy);
        }
        self.update(self.classes.rows[&row], env, false)
    }

    /// The widget whose children a group's are.
    pub(super) fn holder(&self, id: LiveBlockId, (part, group): (usize, usize)) -> Option<WidgetId> {
        let live_block = self.classes.live_blocks.get(id)?;
        let (widget, part) = (self.tree.get(live_block.widgets[part])?.id(), &live_block.block.parts[part]);
        match &part.groups[group].slot {
            Some(slot) => find_slot(self.tree, widget, slot),
            None => part
                .holder()
                .iter()
                .try_fold(widget, |widget, &index| self.tree.nodes[widget].children.get(index).copied()),
        }
    }

    /// A group's widgets go first, as they are written, and any others after them.
    pub(super) fn put_in_order(&mut self, id: LiveBlockId, place: (usize, usize)) -> Option<()> {
        let (live_blocks, holder) = (&self.classes.live_blocks, self.holder(id, place)?);
        let (live_block, mut order) = (&live_blocks[id], Vec::new());
        for child in &live_block.block.parts[place.0].groups[place.1].children {
            match *child {
                Child::Part(part) => order.push(live_block.widgets[part]),
                Child::Loop(index) if live_block.block.loops[index].fill.is_some() => return None,
                Child::Loop(index) => {
                    order.extend(live_block.copies[index].iter().map(|&copy| live_blocks[copy].widgets[0]))
                }
            }
        }
        if !self.tree.nodes[holder].children.starts_with(&order) {
            let ranks: FxHashMap<_, _> = order.into_iter().zip(0..).collect();
            self.tree
                .edit(holder)
                .ok()?
                .sort_children_by_key(|id| ranks.get(&id).copied().unwrap_or(usize::MAX));
        }
        Some(())
    }
}
