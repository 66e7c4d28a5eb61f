use proscenium::{Value, markup::Source, prelude::*, testing::Harness};

use super::*;

#[track_caller]
fn set(before: &str, property: &str, typed: &str) -> Result<String, String> {
    edited(before, |it| it.set(id(it, "A"), property, typed))
}

#[test]
fn an_edit_changes_the_line_that_holds_the_value_or_adds_one() {
    for (before, property, typed, after) in [
        ("Row A {\n  Gap   =  4 // tight\n}", "gap", "12", "Row A {\n  Gap   =  12 // tight\n}"),
        ("Row A { Gap = 1; Gap = 2 }", "Gap", "3", "Row A { Gap = 1; Gap = 3 }"),
        (
            "Row A {\r\n\tGap = 4 // é\r\n\tText T\r\n}",
            "min_width",
            "50%",
            "Row A {\r\n\tGap = 4 // é\r\n\tMinWidth = 50%\r\n\tText T\r\n}",
        ),
        (
            "Row A { // none\n  Text T\n  Gap = 1\n}",
            "Padding",
            "8, 4",
            "Row A { // none\n  Padding = (8, 4)\n  Text T\n  Gap = 1\n}",
        ),
        ("Row { Text A }", "Color", "ffc04d", "Row { Text A { Color = #ffc04d } }"),
        ("Row A {}", "Wrap", "true", "Row A { Wrap = true }"),
        ("Row A { Gap = 1 }", "Align", "Center", "Row A { Gap = 1  Align = Center }"),
        ("Text A { Text = \"a\" @noloc }", "Text", "b", "Text A { Text = \"b\" @noloc }"),
        ("Text A { }", "Look", "Title", "Text A { Look = Title }"),
        ("Picker A { }", "Options", "Low, High", "Picker A { Options = [\"Low\", \"High\"] }"),
        ("Row A { }", "Screen.Layer", "Modal", "Row A { + Screen { Layer = Modal } }"),
        (
            "Row A { + Screen { Layer = Menu } }",
            "Screen.Cursor",
            "true",
            "Row A { + Screen { Layer = Menu  Cursor = true } }",
        ),
        (
            "Button A { Scale = 1 }",
            "Focused.Scale",
            "1.1",
            "Button A { Scale = 1  when Focused { Scale = 1.1 } }",
        ),
        (
            "Row { rows Button (Id, Text) {\n A, \"x\"\n} }",
            "Text",
            "y",
            "Row { rows Button (Id, Text) {\n A, \"y\"\n} }",
        ),
        (
            "Row { rows Button (Id, Text) {\n A, \"x\"\n} }",
            "Width",
            "9",
            "Row { rows Button (Id, Text) {\n A, \"x\" { Width = 9 }\n} }",
        ),
        ("Row { /card A }", "Title", "Hi", "Row { /card A { Title = \"Hi\" } }"),
        (
            "Widget A { AnchorData.SizeDelta = (9, 9) }",
            "AnchorData.SizeDelta",
            "4, 5",
            "Widget A { AnchorData.SizeDelta = (4, 5) }",
        ),
    ] {
        assert_eq!(set(before, property, typed).as_deref(), Ok(after));
    }
}

#[test]
fn typed_text_stays_text() {
    for typed in [
        "\"quoted\"",
        "back\\slash\\",
        "} Button { OnClick -> Quit",
        "a\nb\tc",
        "// {x} @Gold <- #FFF",
        " 王 😀 ",
        "",
    ] {
        let project = Project::new("Text A { }", &[]);
        let mut editor = project.editor();
        editor.set(id(&editor, "A"), "Text", typed).unwrap();
        assert_eq!(editor.details(id(&editor, "A"))[0].text.as_deref(), Some(typed));
        let mut game = Harness::new(200, 200);
        game.open(Layer::MENU, &project.library().load("main.dui").unwrap());
        assert_eq!(
            (game.widget("A").label().unwrap_or_default(), project.text().lines().count()),
            (typed, 1)
        );
    }
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    for (property, typed, cause) in [
        ("Width", "wide", "a number, a percentage or Auto"),
        ("Width", "12px", "with no unit"),
        ("Width", "1 Height = 2", "not one value"),
        ("Width", "1 } Row {", "not one value"),
        ("Width", "1 // x", "not one value"),
        ("Width", "", "not one value"),
        ("Width", "1e999", "not one value"),
        ("Align", "Centre", "did you mean `Center`"),
        ("Color", "@Nope", "no resource"),
        ("Widht", "1", "did you mean `Width`"),
        ("Gap = 1 Width", "1", "not the name of a property"),
        ("Opacity", "1", "bound to data on line 2"),
    ] {
        assert_refused(set("props { Number N }\nRow A { Opacity <- N }", property, typed), cause);
    }
}

#[test]
fn details_say_where_values_come_from_and_a_style_is_overridden_on_the_node() {
    let file = "props { Bool B }\nstyle Wide { Width = 90  OnClick -> Log }\nRow {\n  Button A : Wide {\n    Gap = 2 // why\n    Enabled <- B\n  }\n}";
    let project = Project::new(file, &[]);
    let mut editor = project.editor();
    let a = id(&editor, "A");
    let source =
        |editor: &Editor, name| editor.details(a).into_iter().find(|it| it.name == name).unwrap().source;
    let sources = ["Width", "Gap", "Enabled", "Height"].map(|it| source(&editor, it));
    assert_eq!(sources, [Source::Style("Wide".into()), Source::Node, Source::Binding, Source::Unset]);

    editor.set(a, "Width", "120").unwrap();
    assert_eq!(project.text(), file.replace("<- B\n", "<- B\n    Width = 120\n"));
    editor.reset(a, "Width").unwrap();
    assert_eq!(project.text(), file);
    editor.reset(a, "Gap").unwrap();
    assert_eq!(project.text(), file.replace("Gap = 2 ", ""));
    assert!(editor.reset(a, "Enabled").is_err() && editor.remove_route(a, "OnClick", "Log").is_err());
}

#[test]
fn resetting_the_last_field_of_an_attachment_takes_that_away() {
    let reset = |before| edited(before, |it| it.reset(id(it, "A"), "Screen.Layer"));
    assert_eq!(reset("Row A {\n  + Screen { Layer = Modal }\n}").unwrap(), "Row A {\n}");
    assert_eq!(
        reset("Row A { + Screen { Layer = Modal /* x */ } }").unwrap(),
        "Row A { + Screen { /* x */ } }"
    );
}

#[test]
fn routes_are_added_and_removed() {
    let project = Project::new("Button A {\n  OnClick -> Log\n}", &[]);
    let mut editor = project.editor();
    let a = id(&editor, "A");
    editor.add_route(a, "OnClick", " Buy(3, \"x\") ").unwrap();
    editor.remove_route(a, "OnClick", "Log").unwrap();
    assert_eq!(project.text(), "Button A {\n  OnClick -> Buy(3, \"x\")\n}");
    assert_eq!((editor.events(a)[0].name.as_str(), editor.events(a)[0].routes.len()), ("OnClick", 1));
    for (event, target, cause) in
        [("OnClick", "A } Row {", "handler"), ("OnClik", "A", "OnClick"), ("OnClick", "Gone.Focus", "Gone")]
    {
        assert_refused(edited("Button A { }", |it| it.add_route(id(it, "A"), event, target)), cause);
    }
}

#[test]
fn what_a_field_shows_for_an_unset_property_can_be_written() {
    let project = Project::new("Slider A { }", &[]);
    let (mut editor, mut game) = (project.editor(), Harness::new(200, 200));
    game.open(Layer::MENU, &project.library().load("main.dui").unwrap());
    let a = id(&editor, "A");
    let live =
        |game: &Harness, name| game.widget("A").property(name).filter(|it| *it != Value::None)?.to_typed();
    let shown: Vec<_> = editor
        .details(a)
        .into_iter()
        .filter_map(|it| Some((it.property?, live(&game, it.property?)?)))
        .collect();
    for (name, typed) in &shown {
        editor.set(a, name, typed).unwrap_or_else(|error| panic!("{name} = {typed}: {error}"));
    }
    game.open(Layer::MODAL, &project.library().load("main.dui").unwrap());
    assert!(shown.len() > 60);
    shown.into_iter().for_each(|(name, typed)| assert_eq!(live(&game, name), Some(typed), "{name}"));
}
