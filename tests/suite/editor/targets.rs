//! Styles, states, bindings and keys.

use proscenium::{
    Ease, Looping, Theme,
    markup::{Detail, EditTarget, KeyId, Source},
};

use super::*;

fn detail(editor: &Editor, target: impl Into<EditTarget>, name: &str) -> Detail {
    editor.details(target).into_iter().find(|detail| detail.name == name).unwrap()
}

#[test]
fn a_style_is_edited_where_it_is_declared_unless_another_wearer_would_break() {
    let (main, shared) =
        ("use \"shared.dui\"\nButton Go : Big { Width = 9 }", "style Big {\n\tWidth = 5\n}\n");
    let project =
        Project::new(main, &[("shared.dui", shared), ("other.dui", "use \"shared.dui\"\nRow : Big")]);
    let mut editor = project.editor();
    let big = EditTarget::from(id(&editor, "Go")).in_style("Big");
    assert_eq!(detail(&editor, big.clone(), "Width").text.as_deref(), Some("5"));
    editor.set(big.clone(), "Width", "7").unwrap();
    editor
        .set_values(big.clone().in_state("Focused"), &[("Scale", 1.5.into()), ("Opacity", 0.5.into())])
        .unwrap();
    assert_eq!(
        project.bytes("shared.dui"),
        b"style Big {\n\tWidth = 7\n\twhen Focused { Scale = 1.5  Opacity = 0.5 }\n}\n"
    );
    assert_eq!(
        detail(&editor, EditTarget::from(id(&editor, "Go")).in_state("Focused"), "Scale").source,
        Source::Style("Big".into())
    );
    assert!(editor.set(big, "Text", "Go").unwrap_err().to_string().contains("`Row` has no property `Text`"));
    assert!(editor.undo().unwrap() && editor.undo().unwrap());
    assert_eq!((project.text().as_str(), &project.bytes("shared.dui")[..]), (main, shared.as_bytes()));
}

#[test]
fn a_nodes_look_becomes_a_style_that_others_can_wear() {
    let before = "style A { }\nStack {\n    Button Go : A {\n        Text = \"Go\"\n        Gap = 3 // Tight.\n        Anchor = Top\n        \
        when Focused { Scale = 2 }\n    }\n    Text (was: Old) : A : A { }\n}\n";
    let after = edited(before, |editor| {
        editor.extract_style(id(editor, "Go"), "Loud")?;
        assert_eq!(editor.styles(), ["A", "Loud"]);
        editor.set_styles(editor.nodes()[2].id, &["Loud"])
    });
    let expected = "style A { }\nstyle Loud {\n    Gap = 3 // Tight.\n    when Focused { Scale = 2 }\n}\n\nStack {\n    Button Go : A : Loud {\n        \
        Text = \"Go\"\n        Anchor = Top\n    }\n    Text : Loud (was: Old) { }\n}\n";
    assert_eq!(after.unwrap(), expected);
}

#[test]
fn a_binding_comes_and_goes_and_leaves_the_value_as_its_default() {
    let before = "props { Number Health }\nSlider Bar {\n    Value = 0.5\n    Max = 2\n}";
    let project = Project::new(before, &[]);
    let mut editor = project.editor();
    let bar = id(&editor, "Bar");
    editor.bind(bar, "Value", "Health / 2").unwrap();
    assert_eq!(project.text(), before.replace("0.5", "0.5\n    Value <- Health / 2"));
    assert!(
        editor.bind(bar, "Value", "Health +").is_err()
            && editor.bind_both_ways(bar, "Width", "Health").is_err()
    );
    editor.bind_both_ways(bar, "Value", "Health").unwrap();
    assert!(
        detail(&editor, bar, "Value").writes_back && project.text().contains("0.5\n    Value <-> Health\n")
    );
    editor.unbind(bar, "Value").unwrap();
    assert_eq!(project.text(), before);
}

#[test]
fn keys_are_set_moved_eased_and_removed() {
    let before = "Column Root {\n    Text { }\n}\n";
    let project = Project::new(before, &[]);
    let mut editor = project.editor();
    let at = |editor: &Editor, node: usize, seconds| {
        EditTarget::from(editor.nodes()[node].id).at_key("In", seconds)
    };
    let key = |track, seconds| KeyId { timeline: "In".into(), track, seconds };
    editor.add_timeline("In").unwrap();
    editor.set(at(&editor, 0, 0.3), "Opacity", "1").unwrap();
    editor.set(at(&editor, 0, 0.0), "Opacity", "0").unwrap();
    editor.set(at(&editor, 1, 0.1), "Translation", "0, 20").unwrap();
    editor.set_ease(&key(0, 0.0), Ease::OutBack).unwrap();
    editor.move_key(&key(0, 0.3), 0.45).unwrap();
    editor.set_looping("In", Looping::PingPong).unwrap();
    let timeline = "timeline In {\n    loop = PingPong\n    Opacity: 0 = 0 ease OutBack, 0.45 = 1\n    Text1.Translation: 0.1 = (0, 20)\n}\n\n";
    assert_eq!(project.text(), timeline.to_owned() + &before.replace("Text", "Text Text1"));
    assert!(
        editor.move_key(&key(0, 0.45), 0.0).is_err()
            && editor.set(at(&editor, 0, f32::NAN), "Opacity", "0").is_err()
    );
    assert_eq!(
        [0.1, 0.2].map(|seconds| detail(&editor, at(&editor, 1, seconds), "Translation").source),
        [Source::Node, Source::Timeline]
    );
    assert_eq!(editor.timelines()[0].tracks[0].keys[0].ease, Ease::OutBack);

    editor.remove_key(&key(1, 0.1)).unwrap();
    assert_eq!(editor.timelines()[0].tracks.len(), 1);
    editor.remove_timeline("In").unwrap();
    assert_eq!(project.text(), before.replace("Text", "Text Text1"));
    while editor.undo().unwrap() {}
    assert_eq!(project.text(), before);
}

#[test]
fn a_property_is_offered_the_resources_tokens_and_assets_that_suit_it() {
    let project = Project::new(
        "resources { Color Gold = #F00  Number Step = 2 }\nRow Root { }",
        &[("bad name.png", ""), ("title.ttf", "")],
    );
    proscenium::Image::from_rgba(512, 256, vec![255; 512 * 256 * 4])
        .unwrap()
        .save(project.0.path().join("sky.png"))
        .unwrap();
    let mut editor = project.editor();
    let offered = |editor: &Editor, name| {
        let all = editor
            .suggest_values(&detail(editor, id(editor, "Root"), name))
            .into_iter()
            .map(|offer| offer.source);
        all.filter(|source| !source.starts_with("@Theme")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        ["Background", "Gap", "Font"].map(|name| offered(&editor, name)),
        ["None @Gold /sky", "@Step", "/title"]
    );
    editor.set_resource("Gold", "#0F0").unwrap();
    editor.set_resource("Sky", "/sky").unwrap();
    assert_eq!(editor.thumbnail("@Gold", &Theme::dark()), Some(proscenium::Color::hex(0x00FF00).into()));
    let Some(proscenium::Brush::Image(picture)) = editor.thumbnail("@Sky", &Theme::dark()) else { panic!() };
    assert_eq!(picture.size().to_array(), [128.0, 64.0]);
}
