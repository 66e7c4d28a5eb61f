//! Modules import only from the floors below theirs, which the manual lists.

use std::collections::{BTreeMap, BTreeSet};

use super::{files, read};

/// These lie in the crate's root, wherever they are defined.
const EXPORTED_MACROS: [&str; 3] = ["properties", "signals", "word_values"];

fn floors() -> BTreeMap<String, u32> {
    let row = |line: &str| {
        let mut cells = line.split('|').skip(1);
        let floor: u32 = cells.next()?.trim().parse().ok()?;
        Some(
            cells
                .next()?
                .split(',')
                .map(|it| (it.trim().trim_matches('`').to_owned(), floor))
                .collect::<Vec<_>>(),
        )
    };
    read("docs/architecture.md").lines().filter_map(row).flatten().collect()
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|it: char| !(it.is_alphanumeric() || it == '_')).next().unwrap_or_default()
}

/// What follows a path's start: one name, or the first of each item in braces.
pub(super) fn names_in(rest: &str) -> Vec<&str> {
    if !rest.starts_with('{') {
        return vec![first_word(rest)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, letter) in rest.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (0, _) => break,
            (1, '{' | ',') => names.push(first_word(&rest[at + 1..])),
            _ => {}
        }
    }
    // A list may end in a comma.
    names.retain(|name| !name.is_empty());
    names
}

/// The names in the crate's root that a file uses. It lies `depth` modules below that.
fn imports(source: &str, depth: usize) -> BTreeSet<String> {
    let code: Vec<_> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    // An exported macro names things as a game would.
    let code = code.join("\n").replace("$crate::", "");
    let starts = ["crate::".to_owned(), "super::".repeat(depth)];
    let rests =
        starts.iter().flat_map(|start| code.match_indices(start).map(|(at, it)| &code[at + it.len()..]));
    rests.flat_map(names_in).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

#[test]
fn modules_import_only_downward() {
    let (floors, mut modules, mut faults) = (floors(), BTreeSet::new(), Vec::new());
    for file in files("src", "rs") {
        let stem = file.with_extension("");
        let path: Vec<_> =
            stem.iter().skip(1).filter_map(|it| it.to_str()).filter(|&it| it != "mod").collect();
        let module = path[0];
        if matches!(module, "lib" | "bin") {
            continue;
        }
        modules.insert(module.to_owned());
        for used in imports(&read(&file), path.len()) {
            let is_lower = floors.get(&used).is_some_and(|floor| Some(floor) < floors.get(module));
            if used != module && !is_lower && !EXPORTED_MACROS.contains(&&*used) {
                faults.push(format!("{} uses `{used}`", file.display()));
            }
        }
    }
    assert_eq!(modules, floors.into_keys().collect(), "the table in docs/architecture.md lists each module");
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn imports_are_found_however_they_are_written() {
    let source = "use crate::{a::{x, y},\n b,\n};\n// crate::no\nfn f(_: crate::c::T, _: super::super::d::U, _: super::no) {}";
    assert_eq!(Vec::from_iter(imports(source, 2)), ["a", "b", "c", "d"]);
}
