//! The named values of a record or a map.

use super::Data;
use crate::name::Name;

/// Up to this many fields are quicker to go through than to search by halves.
const MOST_SCANNED: usize = 64;

/// Sorted by name. A name finds the field that is written just like it, or else one that differs only in case or underscores.
/// So a file's `MaxHealth` reads `max_health`, and a map can still hold both `Wren` and `wren`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record(Vec<(Name, Data)>);

impl Record {
    /// Of fields whose names are `same`, the last counts.
    pub fn new(fields: impl IntoIterator<Item = (Name, Data)>, same: fn(&Name, &Name) -> bool) -> Self {
        let mut fields: Vec<_> = fields.into_iter().collect();
        fields.reverse();
        fields.sort_by(|(a, _), (b, _)| {
            if same(a, b) { std::cmp::Ordering::Equal } else { (a, a.as_str()).cmp(&(b, b.as_str())) }
        });
        fields.dedup_by(|(a, _), (b, _)| same(a, b));
        Self(fields)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Data)> {
        self.0.iter().map(|(name, data)| (name, data))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Name, &mut Data)> {
        self.0.iter_mut().map(|(name, data)| (&*name, data))
    }

    /// The index of the field that is written just like this.
    #[inline]
    pub fn exactly(&self, written: &str) -> Option<usize> {
        let start = if self.0.len() > MOST_SCANNED {
            self.0.partition_point(|(known, _)| known.sorts_before(written))
        } else {
            0
        };
        let near =
            self.0[start..].iter().take_while(|(known, _)| self.0.len() <= MOST_SCANNED || known.is(written));
        near.map(|(known, _)| known.as_str()).position(|known| known == written).map(|offset| start + offset)
    }

    #[inline]
    pub fn field(&self, index: usize) -> &(Name, Data) {
        &self.0[index]
    }

    /// The field that a name finds, with its own name.
    pub fn get(&self, name: &Name) -> Option<&(Name, Data)> {
        self.position(name).ok().map(|index| &self.0[index])
    }

    /// The field that a name finds, which is added if there is none.
    pub fn get_or_insert(&mut self, name: &Name) -> &mut Data {
        let index = self.position(name).unwrap_or_else(|index| {
            self.0.insert(index, (name.clone(), Data::default()));
            index
        });
        &mut self.0[index].1
    }

    /// Whether several fields differ from this name only in case or underscores.
    pub fn is_ambiguous(&self, name: &Name) -> bool {
        self.0
            .get(self.0.partition_point(|(known, _)| known < name) + 1)
            .is_some_and(|(known, _)| known == name)
    }

    /// The index of the field that a name finds, or else of the place for it.
    fn position(&self, name: &Name) -> Result<usize, usize> {
        let first = self.0.partition_point(|(known, _)| known < name);
        if self.0.get(first).is_none_or(|(known, _)| known != name) {
            return Err(first);
        }
        let mut alike = self.0[first..].iter().take_while(|(known, _)| known == name);
        Ok(first + alike.position(|(known, _)| known.as_str() == name.as_str()).unwrap_or(0))
    }
}
