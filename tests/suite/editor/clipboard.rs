//! Several nodes at once: copying, pasting, moving and removing them.

use super::*;

const MENU: &str = r#"use "card.dui" as Card
resources { Color Gold = #FC4  Color Spare = #000 }
style Base { Gap = 2 }
style Rich : Base { Color = @Gold }
Column Root {
    // The offer.
    Card Offer : Rich { Closed -> Buy.Focus }
    Button Buy { NeighborUp = Offer  Text = "Offer"  Text { when Buy.Focused { Opacity = 0.5 } } }
    Row Tail { Spacer { }  Spacer { } }
}
"#;

#[test]
fn pasted_nodes_get_free_ids_and_refer_to_each_other() {
    let project = Project::new(MENU, &[("card.dui", CARD)]);
    let mut editor = project.editor();
    let text = editor.copy(&[id(&editor, "Buy"), id(&editor, "Offer")]).unwrap();
    let pasted = editor.paste(&text, Place::After(id(&editor, "Tail"))).unwrap();
    assert_eq!(pasted, [id(&editor, "Offer2"), id(&editor, "Buy2")]);
    let added = r#"    // The offer.
    Card Offer2 : Rich { Closed -> Buy2.Focus }
    Button Buy2 { NeighborUp = Offer2  Text = "Offer"  Text { when Buy2.Focused { Opacity = 0.5 } } }
}
"#;
    assert_eq!(project.text(), [&MENU[..MENU.len() - 2], added].concat());
    editor.undo().unwrap();
    assert_eq!(project.text(), MENU);
}

#[test]
fn another_file_gets_what_the_pasted_nodes_need_and_one_history_covers_both() {
    let project = Project::new(MENU, &[("card.dui", CARD), ("other.dui", "Row Top {\n}\n")]);
    let mut editor = project.editor();
    let both = [id(&editor, "Offer"), id(&editor, "Buy")];
    let text = editor.copy(&both).unwrap();
    editor.remove_all(&both).unwrap();
    editor.switch_to("other.dui").unwrap();
    editor.paste(&text, Place::Into(id(&editor, "Top"))).unwrap();
    let other = String::from_utf8(project.bytes("other.dui")).unwrap();
    let head = "use \"card.dui\" as Card\n\nresources { Color Gold = #FC4 }\n\nstyle Base { Gap = 2 }\n\nstyle Rich : Base { Color = @Gold }\n\nRow Top {\n    // The offer.\n    Card Offer :";
    assert!(other.starts_with(head), "{other}");
    assert!(editor.undo().unwrap() && editor.undo().unwrap());
    assert_eq!((project.text().as_str(), &project.bytes("other.dui")[..]), (MENU, &b"Row Top {\n}\n"[..]));
}

#[test]
fn text_that_is_no_node_is_not_pasted() {
    for text in ["", "hello there, world", "Row { } }", "Nonsense { }"] {
        assert!(
            edited(MENU, |editor| editor.paste(text, Place::Into(id(editor, "Root")))).is_err(),
            "{text}"
        );
    }
}

#[test]
fn nodes_with_no_ids_move_together() {
    let moved = edited(MENU, |editor| {
        let spacers = editor.node(id(editor, "Tail")).unwrap().children.clone();
        let moved = editor.move_all(&[spacers[1], spacers[0]], Place::Before(id(editor, "Buy")))?;
        assert_eq!(moved, editor.node(id(editor, "Root")).unwrap().children[1..3]);
        Ok(())
    });
    let expected = MENU
        .replace("Spacer { }  Spacer { } ", "")
        .replace("    Button Buy", "    Spacer { }\n    Spacer { }\n    Button Buy");
    assert_eq!(moved.unwrap(), expected);
}

#[test]
fn a_group_is_one_step_and_writes_nothing_if_one_of_its_edits_fails() {
    let grouped = |last_width: &'static str| {
        move |editor: &mut Editor| {
            editor.group(|editor| {
                editor.set(id(editor, "Buy"), "Width", "1")?;
                editor.set(id(editor, "Tail"), "Width", last_width)
            })
        }
    };
    assert_refused(edited(MENU, grouped("wide")), "takes a number");
    let undone = edited(MENU, |editor| grouped("2")(editor).and_then(|()| editor.undo()));
    assert_eq!(undone.unwrap(), MENU);
}

#[test]
fn a_rename_reaches_the_states_that_name_the_node() {
    let renamed = edited(MENU, |editor| editor.rename(id(editor, "Buy"), "Get"));
    assert_eq!(renamed.unwrap(), MENU.replace("Buy", "Get"));
}
