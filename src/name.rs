//! The one rule for comparing names: neither case nor underscores count, so that `MaxHealth` is Rust's `max_health`.
//!
//! Where several candidates match, the one that is spelt most like the name wins.

use std::{borrow::Borrow, cmp::Ordering, collections::BTreeMap, fmt, hash::Hash, sync::Arc};

/// Whether two spellings are the same name.
pub(crate) fn same(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// Whether two spellings differ in case at most. Such names cannot both be declared in one scope, since nobody could
/// tell which is meant.
pub(crate) fn clash(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// The candidate that a name means. An exact spelling comes before one that differs in case, and that before one that
/// differs in underscores. Among equals the first wins.
pub(crate) fn find<T>(
    candidates: impl IntoIterator<Item = T>,
    name: &str,
    name_of: impl Fn(&T) -> &str,
) -> Option<T> {
    let mut best = None;
    for candidate in candidates {
        let spelling = name_of(&candidate);
        if spelling == name {
            return Some(candidate);
        }
        if same(spelling, name) {
            let differs_in_case_only = clash(spelling, name);
            if best.as_ref().is_none_or(|(_, best_is_close)| differs_in_case_only && !best_is_close) {
                best = Some((candidate, differs_in_case_only));
            }
        }
    }
    best.map(|(candidate, _)| candidate)
}

/// What a name means in a map of declarations, whose keys are in lower case.
pub(crate) fn look_up<'a, T>(declared: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    declared.get(&name.to_lowercase()).or_else(|| Some(find(declared, name, |(key, _)| key)?.1))
}

/// A name as a key for maps, with the spelling that it was given.
#[derive(Clone)]
pub(crate) struct Name {
    key: Arc<str>,
    written: Arc<str>,
}

impl Name {
    /// What is compared.
    pub fn key(&self) -> &str {
        &self.key
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.written
    }

    pub fn is(&self, other: &str) -> bool {
        self.key.chars().eq(folded(other))
    }

    /// Whether it comes before another spelling in the order of names.
    pub fn sorts_before(&self, other: &str) -> bool {
        self.key.chars().lt(folded(other))
    }

    /// The parts of a path with dots.
    pub fn path(text: &str) -> Vec<Self> {
        text.split('.').map(Self::from).collect()
    }
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|it| *it != '_').flat_map(char::to_lowercase)
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        let written = Arc::<str>::from(text);
        let is_folded = text.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        Self {
            key: if is_folded { written.clone() } else { folded(text).collect::<String>().into() },
            written,
        }
    }
}

/// Maps can be asked with a key.
impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.key
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written.fmt(f)
    }
}
