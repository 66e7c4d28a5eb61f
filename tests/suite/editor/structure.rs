use proscenium::markup::NodeRole;

use super::*;

fn outline(editor: &Editor) -> String {
    let row = |it: &proscenium::markup::Node| {
        format!("{}{} {}", " ".repeat(it.depth), it.kind, it.name.as_deref().unwrap_or_default())
    };
    editor.nodes().iter().map(|it| row(it).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

#[test]
fn an_instance_is_one_row_with_its_slots_beneath() {
    let file = "props { Bool B }  Row { /card C { Text T }  if B { Text U } else { for x in [1] { Text {} } }  rows Text (Id) { V } }";
    let project = Project::new(file, &[("card.dui", CARD)]);
    let expected = "Row\n /card C\n  slot Badge\n  slot Body\n   Text T\n if B\n  Text U\n else\n  for x in [1]\n   Text\n rows Text (Id)\n  Text V";
    assert_eq!(outline(&project.editor()), expected);
}

#[test]
fn new_nodes_take_the_files_indentation_and_line_ends() {
    type Where = fn(NodeId) -> Place;
    let cases: [(&str, Where, &str); 6] = [
        ("Row A {\r\n\tGap = 1\r\n}", Place::Into, "Row A {\r\n\tGap = 1\r\n\tToggle Toggle1 {\r\n\t}\r\n}"),
        ("Row A { Gap = 1 }", Place::Into, "Row A {\n    Gap = 1\n    Toggle Toggle1 {\n    }\n}"),
        ("Row {\n  Row A\n}", Place::Into, "Row {\n  Row A {\n    Toggle Toggle1 {\n    }\n  }\n}"),
        ("Row {\n  // a\n  Row A\n}", Place::Before, "Row {\n  Toggle Toggle1 {\n  }\n  // a\n  Row A\n}"),
        ("Row {\n  Row A // a\n}", Place::After, "Row {\n  Row A // a\n  Toggle Toggle1 {\n  }\n}"),
        (
            "Row {\n  if true { Row A }\n}",
            Place::After,
            "Row {\n  if true { Row A\n    Toggle Toggle1 {\n    }\n    }\n}",
        ),
    ];
    for (before, place, after) in cases {
        assert_eq!(edited(before, |it| it.insert("Toggle", place(id(it, "A")))).as_deref(), Ok(after));
    }
}

#[test]
fn everything_in_the_palette_can_be_added_with_no_warning() {
    let project = Project::new(
        "// mine\n",
        &[("card.dui", CARD), ("row.dui", "Row {}"), ("styles.dui", "style A { Gap = 1 }")],
    );
    let mut library = project.library();
    library.add_widget("Gauge", || proscenium::widgets::progress_ring(0.0));
    let mut editor = Editor::open(library, "main.dui").unwrap();
    let (root, palette) = (editor.insert("Column", Place::Root).unwrap(), editor.palette());
    for it in &palette {
        let node =
            editor.insert(&it.kind, Place::Into(root)).unwrap_or_else(|error| panic!("{}: {error}", it.kind));
        assert_eq!(editor.node(node).unwrap().parent, Some(root));
    }
    assert_eq!(editor.diagnostics(), []);
    assert!(
        project
            .text()
            .starts_with("// mine\n\nuse \"card.dui\" as Card\nuse \"row.dui\" as Row2\n\nColumn Column1 {"),
        "{}",
        project.text()
    );

    let reference = editor.library().reference();
    let types = reference.lines().filter_map(|it| it.strip_prefix("### ")).filter(|it| !it.starts_with('+'));
    let mut expected: Vec<_> = types.chain(["slot", "Card", "Row"]).collect();
    let mut names: Vec<_> = palette.iter().map(|it| it.name.as_str()).collect();
    (_, _) = (expected.sort(), names.sort());
    assert_eq!(names, expected);
}

#[test]
fn a_node_moves_with_its_comments_and_into_slots() {
    let before =
        "Column {\n  // first\n  Text A { // inner\n    Gap = 1\n  } // last\n  Row B {\n  }\n  /card C\n}";
    let moved = |place: fn(&Editor) -> Place| {
        edited(before, |it| it.move_to(id(it, "A"), place(it)).inspect(|a| assert_eq!(*a, id(it, "A"))))
    };
    let inner = "    // first\n    Text A { // inner\n      Gap = 1\n    } // last\n";
    assert_eq!(
        moved(|it| Place::Into(id(it, "B"))).unwrap(),
        format!("Column {{\n  Row B {{\n{inner}  }}\n  /card C\n}}")
    );
    assert_eq!(
        moved(|it| Place::Into(id(it, "C"))).unwrap(),
        format!("Column {{\n  Row B {{\n  }}\n  /card C {{\n{inner}  }}\n}}")
    );
    let in_slot = moved(|it| Place::Into(it.node(id(it, "C")).unwrap().children[0])).unwrap();
    assert!(in_slot.contains("  /card C {\n    slot Badge {\n      // first\n      Text A"), "{in_slot}");
    assert_eq!(moved(|it| Place::Before(id(it, "B"))).unwrap(), before);
    assert_refused(moved(|it| Place::Into(id(it, "A"))), "into itself");
    assert_refused(moved(|it| Place::After(it.nodes()[0].id)), "only the root");
}

#[test]
fn a_copy_has_new_ids_and_refers_to_its_own() {
    let before = "Row {\n  Row A { Button B2 { OnClick -> A.Focus  NeighborUp = \"C\" } }\n  Button C\n}";
    let copy = "  Row A2 { Button B3 { OnClick -> A2.Focus  NeighborUp = \"C\" } }\n  Button C";
    assert_eq!(edited(before, |it| it.duplicate(id(it, "A"))).unwrap(), before.replace("  Button C", copy));
}

#[test]
fn references_follow_a_rename_through_the_project() {
    let main = |id: &str| {
        format!(
            "timeline T {{ {id}.Opacity: 0 = 0, 1 = 1 }}\nRow {{ + Screen {{ Focus = {id} }}\n slot {id} {{ Text {{ Text = \"Play\" }} }} // Play\n \
             Button {{ OnClick -> {id}.Focus  OnPressed -> Play  NeighborLeft = \"{id}\" }} }}"
        )
    };
    let host = |id: &str| {
        format!(
            "timeline T {{ Play/{id}.Opacity: 0 = 0 }}\nRow {{ /main Play {{ slot {id} {{ Text X }} }} }}"
        )
    };
    let heir = |id: &str| format!("extends /main\nwith {id} {{ Gap = 1 }}");
    let project = Project::new(main("Play"), &[("host.dui", &host("Play")), ("heir.dui", &heir("Play"))]);
    let files =
        || ["main.dui", "host.dui", "heir.dui"].map(|it| String::from_utf8(project.bytes(it)).unwrap());
    let mut editor = project.editor();
    let start = editor.rename(id(&editor, "play"), "Start").unwrap();
    assert_eq!(files(), [main("Start"), host("Start"), heir("Start")]);
    assert!(editor.remove(start).unwrap_err().to_string().contains("refers to it"));
    editor.undo().unwrap();
    assert_eq!(files(), [main("Play"), host("Play"), heir("Play")]);

    for (name, cause) in [
        ("b", "already"),
        ("2nd", "cannot be an id"),
        ("slot", "cannot be an id"),
        ("A {", "cannot be an id"),
    ] {
        assert_refused(edited("Row A { Row B }", |it| it.rename(id(it, "A"), name)), cause);
    }
    assert_eq!(edited("Row { }", |it| it.rename(it.nodes()[0].id, "Menü")).unwrap(), "Row Menü { }");
}

#[test]
fn removing_takes_a_nodes_lines_and_no_others() {
    for (before, after) in [
        ("Row {\r\n  // note\r\n  Row A {\r\n  }\r\n  Row B\r\n}", "Row {\r\n  // note\r\n  Row B\r\n}"),
        ("Row { Row A; Row B }", "Row { Row B }"),
        ("Row { Row B  Row A }", "Row { Row B }"),
        ("// top\nRow A {}\n", "// top\n"),
    ] {
        assert_eq!(edited(before, |it| it.remove(id(it, "A"))).as_deref(), Ok(after));
    }
    assert_refused(edited("Row { for x in [1] { Row A } }", |it| it.remove(id(it, "A"))), "exactly one node");
    let last_branch = |it: &Editor| it.nodes().iter().rfind(|it| it.role == NodeRole::Branch).unwrap().id;
    assert_eq!(
        edited("Row { if true { Row A } else { Row B } }", |it| it.remove(last_branch(it))).unwrap(),
        "Row { if true { Row A } }"
    );
}

#[test]
fn an_id_that_a_subclass_with_its_own_root_shares_is_neither_renamed_nor_removed() {
    let file = "props { Text Title }  Column { Text Head { Text <- Title } }";
    let project = Project::new(file, &[("sub.dui", "extends /main\nRow { Text Head }")]);
    let mut editor = project.editor();
    let head = id(&editor, "Head");
    for error in [editor.rename(head, "Top").unwrap_err(), editor.remove(head).unwrap_err()] {
        assert!(error.to_string().contains("sub.dui:2"), "{error}");
    }
    assert_eq!(project.text(), file);
}
