//! The items of a loop: their keys, and the rows of a virtual list that show them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::expr::{Env, Expr};
use crate::{
    data::{Data, DataValue},
    style::Theme,
    tree::{Behavior, Edit, Event, EventCx, Reply},
};

/// The item that a row of a virtual list shows, and its index.
#[derive(Clone)]
pub(super) struct Row(pub [Data; 2]);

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
    pub(super) fn new(key: Option<&Expr>, items: &[Data], env: &Env, theme: &Theme) -> Self {
        let mut keys = Self { expr: key.cloned(), env: env.clone(), theme: theme.clone(), known: Vec::new() };
        let Some(expr) = key else { return keys };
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
            (Some((known, key)), _) if known.is_same(item) || known == item => *key,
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
        DataValue::Text(text) => {
            std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new().hash_one(text)
        }
        _ => std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new().hash_one(format!("{key:?}")),
    }
}

pub(super) fn with_item(env: &Env, item: [Data; 2]) -> Env {
    let mut env = env.clone();
    env.items.push(item);
    env
}
