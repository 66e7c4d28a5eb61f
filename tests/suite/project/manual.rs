//! The manual's samples are sound, and its links lead somewhere.

use std::path::PathBuf;

use proscenium::{Assets, markup::Library};

use super::{files, read, root};

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files("docs", "md").into_iter().chain(["README.md".into()]);
    paths.map(|path| (path.clone(), read(path))).collect()
}

fn blocks<'a>(page: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(opening).skip(1).filter_map(|rest| rest.split_once('\n')?.1.split("```").next())
}

#[test]
fn its_dui_samples_compile_without_a_warning() {
    let mut count = 0;
    for (_, page) in pages() {
        // Each starts with its file's name.
        let named =
            |it: &str| (it.lines().next().unwrap().trim_start_matches("// ").to_owned(), it.to_owned());
        let samples: Vec<_> = blocks(&page, "```dui").map(named).collect();
        let mut library = Library::new(Assets::embedded(samples.clone()));
        library.add_actions([proscenium::Action::gameplay("Chat")]);
        assert_eq!(samples.iter().flat_map(|(path, _)| library.check(path)).collect::<Vec<_>>(), []);
        count += samples.len();
    }
    assert!(count > 5);
}

#[test]
fn its_rust_samples_are_all_doctests() {
    let libraries = read("src/lib.rs") + &read("bevy/src/lib.rs");
    for (path, page) in pages() {
        let is_included = libraries.contains(&format!("../{}\")", path.display()));
        assert!(is_included || !page.contains("```rust"), "src/lib.rs leaves out {}", path.display());
        assert!(!page.contains("```rust,ignore"));
    }
}

#[test]
fn its_whole_programs_are_the_examples() {
    for (page, example) in [
        ("README.md", "examples/minimal.rs"),
        ("docs/tutorial.md", "examples/tutorial.rs"),
        ("docs/bevy.md", "bevy/examples/pause.rs"),
    ] {
        let (page, example) = (read(page), read(example));
        assert_eq!(blocks(&page, "```rust").next(), example.split_once("\n\n").map(|(_, code)| code));
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md");
    for page in files("docs", "md") {
        assert!(readme.contains(&format!("({})", page.display())), "it leaves out {}", page.display());
    }
}

#[test]
fn its_links_lead_to_files_and_headings() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || it == '-').collect()
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split_once(')'));
        for (link, _) in links.filter(|(link, _)| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || read(&target).lines().any(|it| it.starts_with('#') && anchor(it) == heading);
            if !(root().join(&target).exists() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
