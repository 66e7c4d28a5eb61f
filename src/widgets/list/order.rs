//! Which of a list's items show, and in what order.
//!
//! An item's *index* is its place among those that the game gave. A *slot* is a place among those that show, once they
//! are sorted, grouped and folded. A list that loops has many copies of those slots, one after another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{items::TypedItems, sort_key::Comparable};
use crate::{locale::Phrase, tree::View};

/// About how many slots a list that loops has. It starts in their middle, hours of scrolling from either end.
const LOOP_SLOTS: usize = 1 << 17;

/// What the order is told to be.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    pub sort_by: String,
    pub descending: bool,
    pub loops: bool,
    pub starts_open: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { sort_by: String::new(), descending: false, loops: false, starts_open: true }
    }
}

#[derive(Debug)]
pub(super) struct Section {
    pub first_slot: usize,
    pub title: Phrase,
}

/// An item's place in a tree.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub depth: usize,
    pub parent: Option<usize>,
    pub has_children: bool,
}

#[derive(Default)]
pub(super) struct Order {
    /// The rules that it was last worked out by.
    pub rules: Rules,
    /// How many items show.
    count: usize,
    /// How many copies of those lie before the middle one, and after it.
    copies_before: usize,
    /// The indices of the items that show, unless that is all of them as they are.
    indices: Option<Vec<usize>>,
    /// One for each item of a tree.
    branches: Vec<Branch>,
    pub sections: Vec<Section>,
    /// The keys of the branches that are not as they started.
    toggled: FxHashSet<u64>,
}

impl Order {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn slots(&self) -> usize {
        self.count * (2 * self.copies_before + 1)
    }

    /// Whether each item shows once, in the slot of its index.
    pub fn is_plain(&self) -> bool {
        self.indices.is_none() && self.copies_before == 0
    }

    /// The first slot of the middle copy, if it loops.
    pub fn middle(&self) -> Option<usize> {
        (self.copies_before > 0).then_some(self.copies_before * self.count)
    }

    /// Which copy a slot is in, counted from the middle one.
    pub fn copy_of(&self, slot: usize) -> isize {
        self.middle().map_or(0, |_| (slot / self.count) as isize - self.copies_before as isize)
    }

    /// A slot's place within its copy.
    pub fn place_of(&self, slot: usize) -> usize {
        self.middle().map_or(slot, |_| slot % self.count)
    }

    pub fn index_at(&self, slot: usize) -> usize {
        let place = self.place_of(slot);
        self.indices.as_ref().map_or(place, |indices| indices.get(place).copied().unwrap_or(usize::MAX))
    }

    /// The slot that shows an item. Of several copies, it is the one nearest to the slot `near`.
    pub fn slot_of(&self, index: usize, near: usize) -> Option<usize> {
        let place = match &self.indices {
            Some(indices) => indices.iter().position(|&shown| shown == index)?,
            None => index,
        };
        if self.middle().is_none() {
            return Some(place);
        }
        let same_copy = near - self.place_of(near) + place;
        let copies = [Some(same_copy), same_copy.checked_sub(self.count), Some(same_copy + self.count)];
        copies
            .into_iter()
            .flatten()
            .filter(|&slot| slot < self.slots())
            .min_by_key(|slot| slot.abs_diff(near))
    }

    pub fn branch(&self, index: usize) -> Option<Branch> {
        self.branches.get(index).copied()
    }

    pub fn is_open(&self, key: u64) -> bool {
        self.rules.starts_open != self.toggled.contains(&key)
    }

    /// Says whether that is a change, which shows once the order has been worked out again.
    pub fn set_open(&mut self, key: u64, is_open: bool) -> bool {
        if is_open == self.rules.starts_open { self.toggled.remove(&key) } else { self.toggled.insert(key) }
    }

    pub fn work_out<T>(&mut self, items: &TypedItems<T>, list: View) {
        let sort_key = items.sort_key.as_ref().filter(|_| !self.rules.sort_by.is_empty());
        let section_title = items.section_title.as_ref().filter(|_| !self.rules.loops);
        self.branches =
            items.depth.as_ref().map_or(Vec::new(), |depth| branches(items.all.iter().map(depth)));
        self.sections.clear();
        self.indices = None;
        if sort_key.is_some() || section_title.is_some() || items.depth.is_some() {
            let mut indices: Vec<_> = (0..items.all.len()).collect();
            if let Some(sort_key) = sort_key {
                let keys =
                    items.all.iter().map(|item| Comparable::new(sort_key(item, &self.rules.sort_by), list));
                self.sort(&mut indices, &keys.collect::<Vec<_>>());
            }
            let groups =
                section_title.map(|title| Groups::new(items.all.iter().map(title), &self.branches, list));
            if let Some(groups) = &groups {
                indices.sort_by_key(|&index| groups.of_item[index]);
            }
            if items.depth.is_some() {
                indices = self.unfolded(&indices, |index| items.key(index));
            }
            self.sections = groups.map_or(Vec::new(), |groups| groups.sections(&indices));
            self.indices = Some(indices);
        }
        self.count = self.indices.as_ref().map_or(items.all.len(), Vec::len);
        self.copies_before =
            if self.rules.loops && self.count > 1 { (LOOP_SLOTS / 2 / self.count).max(1) } else { 0 };
    }

    /// Items with equal keys keep their order, whichever way it sorts.
    fn sort(&self, indices: &mut [usize], keys: &[Comparable]) {
        match self.rules.descending {
            true => indices.sort_by(|&first, &second| keys[second].compare(&keys[first])),
            false => indices.sort_by(|&first, &second| keys[first].compare(&keys[second])),
        }
    }

    /// The items of a tree that show, each before its children. Siblings come in the order that they have in `sorted`.
    fn unfolded(&self, sorted: &[usize], key: impl Fn(usize) -> u64) -> Vec<usize> {
        let (mut first_root, mut first_child, mut next_sibling) =
            (None, vec![None; sorted.len()], vec![None; sorted.len()]);
        for &index in sorted.iter().rev() {
            let first =
                self.branches[index].parent.map_or(&mut first_root, |parent| &mut first_child[parent]);
            next_sibling[index] = first.replace(index);
        }
        let (mut shown, mut waiting) = (Vec::new(), Vec::from_iter(first_root));
        while let Some(index) = waiting.pop() {
            shown.push(index);
            waiting.extend(next_sibling[index]);
            waiting.extend(first_child[index].filter(|_| self.is_open(key(index))));
        }
        shown
    }
}

/// An item's parent is the nearest one before it that lies less deep.
fn branches(depths: impl Iterator<Item = usize>) -> Vec<Branch> {
    let (depths, mut ancestors) = (depths.collect::<Vec<_>>(), Vec::<usize>::new());
    let mut all: Vec<Branch> = Vec::with_capacity(depths.len());
    for (index, &depth) in depths.iter().enumerate() {
        ancestors.truncate(ancestors.partition_point(|&ancestor| depths[ancestor] < depth));
        let parent = ancestors.last().copied();
        if let Some(parent) = parent {
            all[parent].has_children = true;
        }
        all.push(Branch { depth: ancestors.len(), parent, has_children: false });
        ancestors.push(index);
    }
    all
}

/// The items that share a title. Groups are numbered as their titles first come.
struct Groups {
    titles: Vec<Phrase>,
    of_item: Vec<usize>,
}

impl Groups {
    /// In a tree, each item is in the group of its root.
    fn new(titles: impl Iterator<Item = Phrase>, branches: &[Branch], list: View) -> Self {
        let (mut groups, mut known) =
            (Self { titles: Vec::new(), of_item: Vec::new() }, FxHashMap::default());
        for (index, title) in titles.enumerate() {
            let group = match branches.get(index).and_then(|branch| branch.parent) {
                Some(parent) => groups.of_item[parent],
                None => *known.entry(list.translate(&title)).or_insert_with(|| {
                    groups.titles.push(title);
                    groups.titles.len() - 1
                }),
            };
            groups.of_item.push(group);
        }
        groups
    }

    /// A first group with no title needs no room for one.
    fn sections(&self, shown: &[usize]) -> Vec<Section> {
        let (mut sections, mut first_slot) = (Vec::new(), 0);
        for members in shown.chunk_by(|&first, &next| self.of_item[first] == self.of_item[next]) {
            let title = &self.titles[self.of_item[members[0]]];
            if first_slot > 0 || !title.is_empty() {
                sections.push(Section { first_slot, title: title.clone() });
            }
            first_slot += members.len();
        }
        sections
    }
}
