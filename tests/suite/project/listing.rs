//! The public API as text that is short enough to review.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use public_api::{PublicItem, tokens::Token};

/// Of the traits that the compiler implements, only `Send` and `Sync` are promised.
const UNPROMISED: [&str; 6] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

/// An item of a module, with all that belongs to it.
#[derive(Default)]
struct Entry {
    head: String,
    /// The traits that each type implements.
    traits: BTreeMap<String, Vec<String>>,
    members: Vec<String>,
}

fn without_modules(item: &PublicItem) -> String {
    let mut kept: Vec<&Token> = Vec::new();
    for token in item.tokens() {
        match (kept.last(), token.text()) {
            (Some(Token::Identifier(name)), "::") if name.starts_with(char::is_lowercase) => _ = kept.pop(),
            _ => kept.push(token),
        }
    }
    kept.into_iter().map(Token::text).collect()
}

impl Entry {
    fn add(&mut self, line: String) {
        if line.split([' ', '!']).any(|word| UNPROMISED.contains(&word)) {
            return;
        }
        match line.strip_prefix("impl ").map(|rest| rest.split_once(" for ")) {
            Some(Some((name, owner))) => self.traits.entry(owner.into()).or_default().push(name.into()),
            // With no bounds, the members say it all.
            Some(None) => {}
            None => self.members.push(line),
        }
    }

    fn lines(self) -> impl Iterator<Item = String> {
        let traits =
            self.traits.into_iter().map(|(owner, all)| format!("impl {} for {owner}", all.join(" + ")));
        [self.head].into_iter().chain(traits.chain(self.members).map(|line| format!("    {line}")))
    }
}

pub fn of(rustdoc_json: &Path) -> String {
    let api = public_api::Builder::from_rustdoc_json(rustdoc_json).omit_blanket_impls(true).build();
    let api = api.expect("`public-api` must be a version that reads this compiler's rustdoc JSON");
    let (mut modules, mut trait_impls, mut entries) = (HashSet::new(), HashSet::new(), Vec::<Entry>::new());
    for item in api.items() {
        let (line, parent) = (without_modules(item), item.parent_id());
        if line.starts_with("pub mod ") {
            modules.insert(item.id());
        } else if line.starts_with("impl") && line.contains(" for ") {
            trait_impls.insert(item.id());
        }
        if parent.is_none_or(|it| modules.contains(&it)) {
            let head = item.to_string();
            let module = ["markup", "prelude", "testing", "widget", "widgets"].into_iter().find(|it| {
                head.split(['(', '<', '=']).next().unwrap().contains(&format!(" proscenium::{it}::"))
            });
            let head = module.map_or(line.clone(), |it| format!("[{it}] {line}"));
            entries.push(Entry { head, ..Entry::default() });
        } else if let Some(entry) = entries.last_mut().filter(|it| !it.head.starts_with("[prelude]"))
            && (!parent.is_some_and(|it| trait_impls.contains(&it)) || line.starts_with("pub type"))
        {
            entry.add(line);
        }
    }
    entries.into_iter().flat_map(Entry::lines).map(|line| line + "\n").collect()
}
