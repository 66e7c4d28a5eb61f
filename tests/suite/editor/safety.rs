//! Nothing is lost.

use proscenium::Error;

use super::*;

const BUSY: &str = "// A menu, with comments in odd places.
props { Bool B }
style Wide { Width = 90 }

Column Menu { /* why */ Gap = 4 // tight
    + Screen { Focus = Play }
    // The heading
    Text Heading { Text = \"Grüße 😀\" }   \n
    Row { Button Play : Wide { OnClick -> Go; Enabled <- B } Button Quit }
    if B { Text Yes } else if !B {
        Text No
    } else { }
    for x in [1, 2] { Row Each { Text {} } }
    rows Button (Id, Text) {
        One, \"1\" // first
        Two, \"2\" { Gap = 1 }
    }
    /card Card { slot Badge { Toggle T }
        Text Inside }
}
// the end";

fn saved(text: &str, way: usize) -> Vec<u8> {
    let marked = || format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    match way % 5 {
        0 => text.into(),
        1 => marked().into(),
        2 => text.replace("    ", "\t").replace('\n', "\r").into(),
        3 => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

fn random_edit(editor: &mut Editor, random: &mut fastrand::Rng) -> proscenium::Result<()> {
    let Some(root) = editor.nodes().first().map(|it| it.id) else {
        return editor.insert("Row", Place::Root).map(drop);
    };
    let [node, other] = [(); 2].map(|()| random.choice(&editor.nodes()[1..]).map_or(root, |it| it.id));
    let place = random.choice([Place::Into, Place::Before, Place::After]).unwrap()(other);
    let (property, typed) = random
        .choice([
            ("Gap", "7"),
            ("Text", "\"é\\\n"),
            ("Width", "x"),
            ("Focused.Scale", "2"),
            ("Action.Hold", "1"),
        ])
        .unwrap();
    match random.u8(..10) {
        0 | 1 => editor.set(node, property, typed),
        2 => editor.reset(node, property),
        3 => editor.insert(random.choice(["Button", "Tabs", "card.dui"]).unwrap(), place).map(drop),
        4 | 5 => {
            let (count, before) = (editor.nodes().len(), editor.node(node).unwrap().kind.clone());
            let moved = editor.move_to(node, place)?;
            assert_eq!((editor.nodes().len(), &editor.node(moved).unwrap().kind), (count, &before));
            Ok(())
        }
        6 => editor.duplicate(node).map(drop),
        7 => editor.rename(node, &format!("N{}", random.u8(..))).map(drop),
        8 => editor.add_route(node, "OnClick", "Go(1)"),
        _ => editor.remove(node),
    }
}

#[test]
fn any_edits_undone_restore_the_exact_bytes() {
    let mut made = 0;
    for seed in 0..20 {
        let project = Project::new(saved(BUSY, seed), &[("card.dui", CARD)]);
        let (mut editor, mut random) = (project.editor(), fastrand::Rng::with_seed(seed as u64));
        let mut versions = vec![project.bytes("main.dui")];
        for _ in 0..30 {
            match (random_edit(&mut editor, &mut random), project.bytes("main.dui")) {
                (Ok(()), now) => versions.extend((now != versions[versions.len() - 1]).then_some(now)),
                (Err(error), now) => {
                    assert!(
                        !error.to_string().contains("DUI2001"),
                        "seed {seed} made a syntax error: {error}"
                    );
                    assert_eq!(Some(&now), versions.last(), "seed {seed}");
                }
            }
        }
        let last = proscenium::markup::Document::parse("", &project.bytes("main.dui")).unwrap().to_string();
        assert_eq!(
            saved(&last.replace("\r\n", "\n").replace('\r', "\n"), seed),
            project.bytes("main.dui"),
            "seed {seed}"
        );
        for version in versions.iter().rev().skip(1) {
            assert!(editor.undo().unwrap() && project.bytes("main.dui") == *version, "seed {seed}");
        }
        assert!(!editor.undo().unwrap());
        for version in &versions[1..] {
            assert!(editor.redo().unwrap() && project.bytes("main.dui") == *version, "seed {seed}");
        }
        made += versions.len() - 1;
    }
    assert!(made > 300, "only {made} edits were made");
}

#[test]
fn opening_writes_nothing_and_the_first_edit_makes_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Editor::open(Library::new(Assets::folder(folder.path())), "new.dui").unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    editor.insert("Stack", Place::Root).unwrap();
    assert_eq!(fs::read_to_string(editor.file()).unwrap(), "Stack Stack1 {\n}\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let embedded = Editor::open(Library::new(Assets::embedded([("a.dui", "Row {}")])), "a.dui");
    assert!(embedded.unwrap_err().to_string().contains("Assets::folder"));
}

#[test]
fn a_change_on_disk_wins_over_an_edit_and_an_undo() {
    let project = Project::new("Row A { }", &[]);
    let mut editor = project.editor();
    let a = id(&editor, "A");
    project.save("main.dui", "Row A { Gap = 1 }");
    assert!(matches!(editor.set(a, "Width", "5"), Err(Error::ChangedOnDisk(_))));
    editor.set(a, "Width", "5").unwrap();
    assert_eq!(project.text(), "Row A { Gap = 1  Width = 5 }");

    project.save("main.dui", "Row A { Gap = 2  Width = 5 }");
    assert!(matches!(editor.undo(), Err(Error::ChangedOnDisk(_))));
    assert_eq!((project.text().as_str(), editor.can_undo()), ("Row A { Gap = 2  Width = 5 }", false));
}

#[test]
fn a_file_with_errors_or_a_read_only_one_is_left_alone() {
    for (bytes, cause) in [
        (&b"Row A {\n Gapp = 1 }"[..], "main.dui:2"),
        (b"Row A { Gap = }", "expected a value"),
        (b"Row A {} // \xFF", "not UTF-8"),
    ] {
        let project = Project::new(bytes, &[]);
        let error = project.editor().insert("Row", Place::Root).unwrap_err().to_string();
        assert!(error.contains(cause) && project.bytes("main.dui") == bytes, "{error}");
    }
    let project = Project::new("Row A { }", &[]);
    let mut editor = project.editor();
    let mut permissions = fs::metadata(editor.file()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(editor.file(), permissions).unwrap();
    assert!(editor.set(id(&editor, "A"), "Gap", "1").unwrap_err().to_string().contains("read-only"));
    assert_eq!(project.text(), "Row A { }");
}

#[test]
#[cfg(all(unix, feature = "cli"))]
fn the_command_sets_a_value_through_a_link_and_survives_a_disk_that_takes_no_more() {
    let project = Project::new("Text A { } // mine", &[]);
    std::os::unix::fs::symlink("main.dui", project.0.path().join("link.dui")).unwrap();
    let run = |limit: &str, arguments: &[&str]| {
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f {limit}; exec \"$@\""),
            "sh",
            env!("CARGO_BIN_EXE_proscenium"),
            "set",
        ]);
        let output = shell.args(arguments).current_dir(&project.0).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(run("9", &["link.dui", "a", "Text", "-say \"hi\""]), (0, String::new()));
    assert_eq!(run("9", &["main.dui", "A", "Font", "--source", "\"Inter\""]).0, 0);
    for (limit, arguments, cause) in [
        ("0", ["main.dui", "A", "Gap", "1"], "cannot be written, and is as it was"),
        ("9", ["main.dui", "B", "Gap", "1"], "has the id `B`"),
        ("9", ["main.dui", "A", "Gap", "wide"], "DUI4003"),
        ("9", ["gone.dui", "A", "Gap", "1"], "gone.dui"),
    ] {
        let (status, said) = run(limit, &arguments);
        assert!(status == 1 && said.contains(cause), "{said}");
    }
    assert_eq!(project.text(), r#"Text A { Text = "-say \"hi\""  Font = "Inter" } // mine"#);
    assert_eq!(fs::read_dir(&project.0).unwrap().count(), 2);
}
