//! The shape of the source: no circles of imports, and no type whose methods are scattered.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use regex::Regex;

use super::{files, floors::names_in, read};

/// Within these folders, and the folders inside them, imports go one way.
const WITHOUT_CIRCLES: [&str; 5] =
    ["src/class", "src/designer", "src/markup", "src/render", "src/render_frame"];

/// Widgets and features add builders and accessors to these from their own folders.
const EXTENDED_FROM_ELSEWHERE: [&str; 5] = ["Element", "Edit", "View", "Screen", "Player"];

/// Only these may have methods in more than `MOST_FILES` files.
const FACADES: [&str; 4] = ["Ui", "Tree", "Element", "Edit"];
const MOST_FILES: usize = 8;

type Graph = BTreeMap<String, BTreeSet<String>>;

fn code_of(file: &Path) -> String {
    read(file).lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn stem(part: &std::ffi::OsStr) -> String {
    part.to_str().unwrap().trim_end_matches(".rs").to_owned()
}

/// Which of a folder's files and subfolders import from which. Its `mod.rs` counts as one, but for what it re-exports.
fn imports_within(folder: &Path) -> Graph {
    let all = files(folder.to_str().unwrap(), "rs");
    let child_of = |file: &PathBuf| stem(file.strip_prefix(folder).unwrap().iter().next().unwrap());
    let children: BTreeSet<_> = all.iter().map(child_of).collect();
    let own_code = code_of(&folder.join("mod.rs"));
    let uses = Regex::new(r"(?m)^(pub\S* )?use (?:self::)?(\w+)::([^;]*);").unwrap();
    let mut homes = BTreeMap::new();
    for line in uses.captures_iter(&own_code).filter(|line| children.contains(&line[2])) {
        homes.extend(names_in(&line[3]).into_iter().map(|name| (name.to_owned(), line[2].to_owned())));
    }
    let mut graph = Graph::new();
    for file in &all {
        let (child, code) = (child_of(file), code_of(file));
        let mut used = BTreeSet::new();
        if child == "mod" {
            let code = uses.replace_all(&code, |line: &regex::Captures| {
                if line.get(1).is_some() { String::new() } else { line[0].to_owned() }
            });
            used.extend(
                children
                    .iter()
                    .filter(|child| Regex::new(&format!(r"[^:\w]{child}::")).unwrap().is_match(&code))
                    .cloned(),
            );
        } else {
            let depth = file.strip_prefix(folder).unwrap().iter().filter(|part| *part != "mod.rs").count();
            let own_name = stem(folder.file_name().unwrap());
            let starts = Regex::new(&format!(r"[^:](super::){{{depth}}}|\b{own_name}::")).unwrap();
            for name in starts.find_iter(&code).flat_map(|start| names_in(&code[start.end()..])) {
                let is_defined_in_mod = || {
                    Regex::new(&format!(r"(struct|enum|fn|const|type|trait) {name}\b"))
                        .unwrap()
                        .is_match(&own_code)
                };
                match homes.get(name) {
                    _ if children.contains(name) => used.insert(name.to_owned()),
                    Some(home) => used.insert(home.clone()),
                    None => !name.is_empty() && is_defined_in_mod() && used.insert("mod".into()),
                };
            }
        }
        used.remove(&child);
        graph.entry(child).or_default().extend(used);
    }
    graph
}

/// The part of a graph that lies on or between circles.
fn circles(mut graph: Graph) -> Graph {
    loop {
        let is_on_no_circle =
            |name: &&String| graph[*name].is_empty() || graph.values().all(|used| !used.contains(*name));
        let Some(name) = graph.keys().find(is_on_no_circle).cloned() else { return graph };
        graph.remove(&name);
        graph.values_mut().for_each(|used| _ = used.remove(&name));
    }
}

#[test]
fn imports_make_no_circles() {
    let mod_files =
        WITHOUT_CIRCLES.iter().flat_map(|folder| files(folder, "rs")).filter(|file| file.ends_with("mod.rs"));
    let mut faults = Vec::new();
    for file in mod_files {
        let graph = imports_within(file.parent().unwrap());
        assert!(graph.values().any(|used| !used.is_empty()), "no import was found beside {}", file.display());
        let circles = circles(graph);
        if !circles.is_empty() {
            faults.push(format!("beside {}: {circles:?}", file.display()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_architecture_page_lists_the_passes_as_the_code_has_them() {
    let names = |pattern: &str, text: &str| -> Vec<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
    };
    let page = read("docs/architecture.md");
    let section = page.split("\n## ").find(|section| section.starts_with("The passes")).unwrap();
    assert_eq!(
        names(r"(?m)^\| (\w+) \|.*`", section),
        names(r"entry\(Pass::(\w+)", &read("src/coordinator/passes.rs"))
    );
    for path in names(r"`([\w./]+/[\w.]+\.(?:rs|wgsl))`", &page) {
        assert!(super::root().join("src").join(&path).exists(), "there is no src/{path}");
    }
}

#[test]
fn a_circle_is_told_from_a_chain() {
    let graph = |edges: [(&str, &str); 4]| -> Graph {
        edges
            .into_iter()
            .map(|(from, to)| (from.into(), to.split_whitespace().map(Into::into).collect()))
            .collect()
    };
    assert!(circles(graph([("a", "b c"), ("b", "c"), ("c", "d"), ("d", "")])).is_empty());
    assert!(circles(graph([("a", "b"), ("b", "c"), ("c", "b d"), ("d", "")])).keys().eq(["b", "c"]));
}

#[test]
fn each_type_has_its_methods_in_a_few_files_of_its_own_folder() {
    let definition = Regex::new(r"(?m)^\s*(?:pub(?:\(.*?\))? )?(?:struct|enum) (\w+)").unwrap();
    let inherent_impl =
        Regex::new(r"(?m)^impl(?:<[^{]*?>)? (?:\w+::)*(\w+)(?:<[^{ ]*(?:, [^{ ]*)*>)? \{").unwrap();
    let (mut homes, mut impls) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for file in files("src", "rs") {
        let code = code_of(&file);
        definition
            .captures_iter(&code)
            .for_each(|found| homes.entry(found[1].to_owned()).or_default().push(file.clone()));
        impls.extend(inherent_impl.captures_iter(&code).map(|found| (found[1].to_owned(), file.clone())));
    }
    // A file directly in `src` is a folder of its own.
    let folder_of = |file: &PathBuf| file.iter().take(2).collect::<PathBuf>();
    let (mut spread, mut faults) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
    for (name, file) in &impls {
        let Some(homes) = homes.get(name) else { continue };
        let shared_depth = |home: &&PathBuf| home.iter().zip(file).take_while(|(a, b)| a == b).count();
        let home = homes.iter().max_by_key(shared_depth).unwrap();
        if folder_of(home) != folder_of(file) && !EXTENDED_FROM_ELSEWHERE.contains(&&**name) {
            faults.push(format!("{} has methods of `{name}`, from {}", file.display(), home.display()));
        }
        spread.entry((name, home)).or_default().insert(file);
    }
    assert!(
        spread.iter().any(|((name, _), files)| *name == "Tree" && files.len() > MOST_FILES),
        "no `impl` is found"
    );
    for ((name, _), files) in spread {
        if files.len() > MOST_FILES && !FACADES.contains(&&**name) {
            faults.push(format!("`{name}` has methods in {files:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
