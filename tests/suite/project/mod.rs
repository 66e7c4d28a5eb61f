//! The repository itself: its layers, its manual and the listing of its API.

mod floors;
mod listing;
mod manual;
mod structure;
mod widgets;

use std::path::{Path, PathBuf};

use proscenium::testing::UPDATE_VARIABLE;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

/// The files under a folder, from the root.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(root().join(folder)).sort_by_file_name().into_iter().flatten();
    let chosen = all.filter(|it| it.path().extension().is_some_and(|it| it == extension));
    chosen.map(|it| it.path().strip_prefix(root()).unwrap().to_owned()).collect()
}

/// Holds a generated file to what it would be now.
#[track_caller]
pub fn assert_current(path: &str, text: &str) {
    if std::env::var_os(UPDATE_VARIABLE).is_some() {
        std::fs::write(root().join(path), text).unwrap();
    }
    let saved = read(path);
    let only_in = |one: &str, other: &str, mark| {
        let other: std::collections::HashSet<_> = other.lines().collect();
        one.lines()
            .filter(|line| !other.contains(line))
            .map(|line| format!("{mark} {line}\n"))
            .collect::<String>()
    };
    assert!(
        saved == text,
        "{path} is out of date. If that is meant, run this with {UPDATE_VARIABLE}=1.\n{}{}",
        only_in(&saved, text, '-'),
        only_in(text, &saved, '+')
    );
}

#[test]
fn the_public_api_is_as_listed() {
    let status = crate::common::cargo()
        .args(
            "rustdoc --quiet --locked --lib --all-features -- -Z unstable-options --output-format json"
                .split(' '),
        )
        .env("RUSTDOC", root().join("tests/suite/project/rustdoc"))
        .status();
    assert!(status.unwrap().success());
    let json = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../doc/proscenium.json");
    assert_current("docs/api.txt", &listing::of(&json));
}

#[test]
fn its_dui_files_are_formatted() {
    let all: Vec<_> =
        ["bevy/assets", "examples"].into_iter().flat_map(|folder| files(folder, "dui")).collect();
    assert!(all.len() > 20);
    for file in all {
        let document = proscenium::markup::Document::open(root().join(&file)).unwrap();
        assert!(
            document.formatted().unwrap() == document.to_bytes(),
            "run `proscenium fmt {}`",
            file.display()
        );
    }
}
