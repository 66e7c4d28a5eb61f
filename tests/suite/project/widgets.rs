//! The built-in widgets use only the public API: their source also compiles as a game's crate.

use std::{fs, path::Path};

use regex::{Captures, Regex};

use super::{files, read, root};
use crate::common::cargo;

/// The private modules that `src/widgets` imports from. In the copy, each is the whole public API.
const MODULES: &str = "color coordinator data description diagnostic error geometry gradient image input locale paint \
                       screens style text tree";

/// Rewrites the things that only the crate of `Element` may do, as a game would write them.
#[derive(Default)]
struct Rewriter {
    /// The paths of the traits that have been made, which every file then imports.
    traits: Vec<String>,
}

impl Rewriter {
    fn new_trait(&mut self, module: &str) -> String {
        let name = format!("Trait{}", self.traits.len());
        self.traits.push(format!("{module}::{name}"));
        name
    }

    fn rewrite(&mut self, module: &str, source: &str) -> String {
        let mut replace = |source: &str,
                           pattern: &str,
                           with: &dyn Fn(&Captures, String, String) -> String| {
            let replacement = |found: &Captures| {
                let first = self.new_trait(module);
                let second =
                    if found[0].starts_with("properties") { self.new_trait(module) } else { String::new() };
                with(found, first, second)
            };
            Regex::new(pattern).unwrap().replace_all(source, replacement).into_owned()
        };
        let extension =
            r"(?m)^impl(<.*>)? (crate::tree::)?(Element|Edit|Screen|Player)\b[^{]*\{\n(?s:.*?)\n\}";
        let source = replace(source, extension, &|found, name, _| {
            let block = Regex::new(r"(?m)^    pub\S* fn").unwrap().replace_all(&found[0], "    fn");
            format!("#[easy_ext::ext({name})]\npub {block}")
        });
        let source = replace(&source, r"(?m)^properties!\(", &|_, builders, setters| {
            format!("properties!(pub trait {builders}, {setters} for ")
        });
        let source =
            replace(&source, r"(?m)^signals!\(", &|_, name, _| format!("signals!(pub trait {name} for "));
        // A game cannot say what a string becomes as a child.
        let source = Regex::new(r"(?m)^words_as_elements!.*;").unwrap().replace_all(&source, "");
        let source = Regex::new(r"(?m)^mod ").unwrap().replace_all(&source, "pub mod ");
        format!("{source}\nuse crate::traits::*;\n")
    }
}

#[test]
fn the_built_in_widgets_compile_outside_the_crate() {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("widgets");
    let write = |path: &Path, text: &str| {
        fs::create_dir_all(copy.join(path).parent().unwrap()).unwrap();
        fs::write(copy.join(path), text).unwrap();
    };
    let mut rewriter = Rewriter::default();
    for file in files("src/widgets", "rs") {
        let stem = file.with_extension("");
        let path: Vec<_> =
            stem.iter().skip(1).filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
        write(&file, &rewriter.rewrite(&path.join("::"), &read(&file)));
    }
    let mut lib =
        "#![allow(unused)]\npub mod widgets;\nuse proscenium::{properties, signals, word_values};\n"
            .to_owned();
    lib += "mod class { pub use proscenium::widgets::{Slot, default_slot, slot}; }\n";
    for module in MODULES.split_whitespace() {
        lib += &format!("mod {module} {{ pub use proscenium::{{*, widget::*}}; }}\n");
    }
    lib += &format!("mod traits {{ pub use crate::{{{}}}; }}\n", rewriter.traits.join(", "));
    write("src/lib.rs".as_ref(), &lib);
    let manifest = format!(
        "[package]\nname = 'widgets'\nedition = '2024'\n[workspace]\n[dependencies]
        proscenium = {{ path = {:?}, default-features = false }}
        easy-ext = '*'\nglam = '*'\nrustc-hash = '*'\nsmallvec = '*'\nunicode-normalization = '*'\nunicode-segmentation = '*'",
        root()
    );
    write("Cargo.toml".as_ref(), &manifest);
    write("Cargo.lock".as_ref(), &read("Cargo.lock"));

    let mut check = cargo();
    check.current_dir(&copy).env("CARGO_TARGET_DIR", copy.join("target"));
    let output =
        check.args(["check", "--offline", "--color=never", "--message-format=short"]).output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    let errors: Vec<_> =
        report.lines().filter(|line| line.starts_with("src/") && line.contains(": error")).collect();
    // A game would add a wildcard to each match on a non-exhaustive enum. We want to be told of new variants instead.
    let only_lacks_wildcards = !errors.is_empty() && errors.iter().all(|error| error.contains("E0004"));
    assert!(output.status.success() || only_lacks_wildcards, "{report}");
}
