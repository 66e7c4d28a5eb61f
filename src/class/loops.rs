//! Keeping one copy of a loop's body for each item.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Child, Expr, Loop,
    expr::Env,
    runtime::{ClassCx, FrameId},
    slot::find_slot,
};
use crate::{
    data::{Data, DataValue},
    style::Theme,
    text::Missing,
    tree::{Behavior, Edit, Event, EventCx, MAX_WIDGETS, Reply, WidgetId},
};

/// What a row of a virtual list shows.
#[derive(Clone)]
pub(super) struct Row([Data; 2]);

impl Behavior for Row {
    fn event(&mut self, _: &mut EventCx, _: &Event) -> Reply {
        Reply::Pass
    }
}

/// Has the bindings of a virtual list's row run for this item.
pub(crate) fn show_in_row(row: &mut Edit, index: usize, item: &Data) {
    row.set_behavior(Row([item.clone(), index.into()]));
    row.tree.dirty.instances.stale.push(row.id);
}

/// What tells the items of a loop apart.
pub(crate) struct ItemKeys {
    /// The loop's `key`. Without one, items go by their index.
    expr: Option<Expr>,
    env: Env,
    theme: Theme,
    /// The items of the loop's source with their keys, in which those with the same `key` count as different ones.
    known: Vec<(Data, u64)>,
}

impl ItemKeys {
    fn new(of: &Loop, items: &[Data], env: &Env, theme: &Theme) -> Self {
        let mut keys =
            Self { expr: of.key.clone(), env: env.clone(), theme: theme.clone(), known: Vec::new() };
        let Some(expr) = &of.key else { return keys };
        let (mut env, mut repeats) = (with_item(env, Default::default()), FxHashMap::<u64, u64>::default());
        for (index, item) in items.iter().enumerate() {
            env.items.pop();
            env.items.push([item.clone(), index.into()]);
            let key = hash(&expr.evaluate(&env, theme));
            let repeat = repeats.entry(key).or_default();
            keys.known.push((item.clone(), FxBuildHasher.hash_one((key, *repeat))));
            *repeat += 1;
        }
        keys
    }

    /// The key of an item of the source, or of one that Rust has put into the loop's list.
    pub fn of(&self, index: usize, item: &Data) -> u64 {
        match (self.known.get(index), &self.expr) {
            (_, None) => index as u64,
            (Some((known, key)), _) if known == item => *key,
            (_, Some(expr)) => {
                let env = with_item(&self.env, [item.clone(), index.into()]);
                FxBuildHasher.hash_one((hash(&expr.evaluate(&env, &self.theme)), 0_u64))
            }
        }
    }
}

fn hash(key: &Data) -> u64 {
    match &key.0 {
        DataValue::Number(number) => FxBuildHasher.hash_one(number.to_bits()),
        _ => std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new().hash_one(format!("{key:?}")),
    }
}

fn with_item(env: &Env, item: [Data; 2]) -> Env {
    let mut env = env.clone();
    env.items.push(item);
    env
}

impl ClassCx<'_> {
    pub(super) fn run_loop(
        &mut self,
        id: FrameId,
        index: usize,
        env: &Env,
        has_new_theme: bool,
    ) -> Option<()> {
        let block = self.classes.frames.get(id)?.block.clone();
        let (it, holder) = (&block.loops[index], self.holder(id, block.loops[index].place)?);
        let source = it.source.evaluate(env, &self.tree.resources.theme);
        let (items, keys) =
            (source.items(), ItemKeys::new(it, source.items(), env, &self.tree.resources.theme));
        let frame = &mut self.classes.frames[id];
        let (owner, old) = (frame.owner, std::mem::take(&mut frame.copies[index]));
        if let Some(fill) = it.fill {
            self.classes.lists.insert(holder, (id, index));
            fill(&mut self.tree.edit(holder).ok()?, items.to_vec(), keys, it.body.clone());
            for &row in &old {
                let item = self.classes.frames[row].seen.items.last().cloned().unwrap_or_default();
                self.update(row, with_item(env, item), has_new_theme);
            }
            self.classes.frames.get_mut(id)?.copies[index] = old;
            return Some(());
        }

        let is_there = |copy: &&FrameId| self.tree.nodes.contains_key(self.classes.frames[**copy].widgets[0]);
        let mut spare: FxHashMap<_, _> =
            old.iter().filter(is_there).map(|&copy| (self.classes.frames[copy].key, copy)).collect();
        let (mut copies, is_guest) =
            (Vec::with_capacity(items.len()), block.parts[it.place.0].groups[it.place.1].slot.is_some());
        for (index, item) in items.iter().enumerate() {
            let key = keys.of(index, item);
            let Some(copy) = spare.remove(&key).or_else(|| self.add_copy(owner, it, holder, is_guest)) else {
                break;
            };
            self.classes.frames[copy].key = key;
            self.update(copy, with_item(env, [item.clone(), index.into()]), has_new_theme);
            copies.push(copy);
        }
        let kept: rustc_hash::FxHashSet<_> = copies.iter().collect();
        let gone: Vec<_> = old.iter().copied().filter(|copy| !kept.contains(copy)).collect();
        self.tree
            .remove_among(holder, &gone.iter().map(|&copy| self.classes.frames[copy].widgets[0]).collect());
        gone.into_iter().for_each(|copy| _ = self.drop_frame(copy));
        let has_changed = copies != old;
        self.classes.frames.get_mut(id)?.copies[index] = copies;
        has_changed.then(|| self.put_in_order(id, it.place))?
    }

    fn add_copy(&mut self, owner: WidgetId, it: &Loop, holder: WidgetId, is_guest: bool) -> Option<FrameId> {
        let mut element = it.body.build();
        element.parts.standing.is_guest = is_guest;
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
        Some(self.add_frame(owner, &it.body, self.marked(root, &it.body, false), true))
    }

    pub(super) fn show_row(&mut self, row: WidgetId, Row(item): Row) -> Option<()> {
        let (id, index) = *self.classes.lists.get(&self.tree.nodes[row].parent?)?;
        let frame = self.classes.frames.get(id)?;
        let (owner, body, env) =
            (frame.owner, frame.block.loops[index].body.clone(), with_item(&frame.seen, item));
        if !self.classes.rows.contains_key(&row) {
            // The list has removed those that it no longer needs.
            let copies = std::mem::take(&mut self.classes.frames[id].copies[index]);
            let is_there =
                |copy: &FrameId| self.tree.nodes.contains_key(self.classes.frames[*copy].widgets[0]);
            let (mut copies, gone): (Vec<_>, Vec<_>) = copies.into_iter().partition(is_there);
            gone.into_iter().for_each(|copy| _ = self.drop_frame(copy));
            let copy = self.add_frame(owner, &body, self.marked(row, &body, false), true);
            copies.push(copy);
            self.classes.frames[id].copies[index] = copies;
            self.classes.rows.insert(row, copy);
        }
        self.update(self.classes.rows[&row], env, false)
    }

    /// The widget whose children a group's are.
    pub(super) fn holder(&self, id: FrameId, (part, group): (usize, usize)) -> Option<WidgetId> {
        let frame = self.classes.frames.get(id)?;
        let (widget, part) = (self.tree.get(frame.widgets[part])?.id(), &frame.block.parts[part]);
        match &part.groups[group].slot {
            Some(slot) => find_slot(self.tree, widget, slot),
            None => part
                .holder()
                .iter()
                .try_fold(widget, |widget, &index| self.tree.nodes[widget].children.get(index).copied()),
        }
    }

    /// A group's widgets go first, as they are written, and any others after them.
    pub(super) fn put_in_order(&mut self, id: FrameId, place: (usize, usize)) -> Option<()> {
        let (frames, holder) = (&self.classes.frames, self.holder(id, place)?);
        let (frame, mut order) = (&frames[id], Vec::new());
        for child in &frame.block.parts[place.0].groups[place.1].children {
            match *child {
                Child::Part(part) => order.push(frame.widgets[part]),
                Child::Loop(index) if frame.block.loops[index].fill.is_some() => return None,
                Child::Loop(index) => {
                    order.extend(frame.copies[index].iter().map(|&copy| frames[copy].widgets[0]))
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
