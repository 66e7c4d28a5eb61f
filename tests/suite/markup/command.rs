//! The `proscenium` command.

use std::{fs, process::Command};

use serde_json::{Value, json};

use proscenium::Image;

const MENU: &str = r#"props { Text Who = "nobody"  String Name }
Column { Width = 200  Height = 300  Background = #FF000080
    Text Hello { Text <- Who }
    Button Play { Text = "Play"  OnClick -> Start(3) }
    TextField Field { Text <-> Name }
    /card Card
}"#;

const LOGIN: &str = r#"props { String Secret }
Column {
    TextField Field { Kind = Password  Text <-> Secret  OnChange -> Changed }
    Button Go { Text = "Go"  Font = "Garamond"  OnClick -> SignIn(Secret) }
}"#;

/// The status, the standard output and the standard error, in a folder with a few files.
fn run(arguments: &[&str], inspect: impl FnOnce(&std::path::Path)) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("menu.dui", MENU),
        ("card.dui", super::language::CARD),
        ("bad.dui", "Row {\n Gapp = 1 }"),
        (
            "tight.dui",
            "Row {\n Button Go { Width = 90  TextOverflow = Ellipsis  Text = \"Go\" @key(\"go\") } }",
        ),
        ("login.dui", LOGIN),
        ("badge.dui", "Row { Column Badge { Look = Badge  Height = 5 } }"),
        ("skin.dui", "look Badge { Width = 77 }"),
        ("en.ftl", "go = Go"),
        ("de.ftl", "go = Weiterspielen"),
        ("data.json", "\u{FEFF}{\"who\": \"Wren\"}"),
    ];
    files.into_iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let output =
        Command::new(env!("CARGO_BIN_EXE_proscenium")).args(arguments).current_dir(&folder).output().unwrap();
    inspect(folder.path());
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn the_status_tells_success_faults_and_wrong_usage_apart() {
    for (arguments, status, complaint) in [
        ("check menu.dui card.dui", 0, ""),
        ("check bad.dui --syntax-only", 0, ""),
        ("check menu.dui bad.dui", 1, "bad.dui:2:2"),
        ("check gone.dui", 1, "gone.dui"),
        ("check badge.dui skin.dui --theme skin.dui", 0, ""),
        ("check menu.dui --theme light", 0, ""),
        ("check menu.dui --theme gone.dui", 1, "gone.dui"),
        ("check menu.dui --theme card.dui", 1, "no theme"),
        ("render bad.dui --json", 1, "DUI4001"),
        ("render menu.dui --json --data card.dui", 1, "card.dui"),
        ("render menu.dui --play dance", 2, "dance"),
        ("audit tight.dui --messages en.ftl", 0, ""),
        ("audit bad.dui --json", 1, "DUI4001"),
        ("audit menu.dui card.dui --out a.png", 2, "one file"),
        ("render menu.dui --json --script card.dui", 1, "card.dui: line"),
        ("render menu.dui --size 0x5", 2, "1280x720"),
    ] {
        let (found, _, said) = run(&arguments.split(' ').collect::<Vec<_>>(), |_| {});
        assert!(
            found == status && said.contains(complaint) && said.is_empty() == (status == 0),
            "{arguments}: {said}"
        );
    }
}

#[test]
fn render_wears_a_themes_file() {
    let (_, printed, _) = run(&["render", "badge.dui", "--json", "--theme", "skin.dui"], |_| {});
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["nodes"]["Badge"]["rect"][2], json!(77));
}

#[test]
fn render_plays_steps_and_prints_the_state() {
    let steps = "confirm; focus Field; type \"a;b\"";
    let (_, printed, said) =
        run(&["render", "menu.dui", "--json", "--data", "data.json", "--play", steps], |_| {});
    let state: Value = serde_json::from_str(&printed).expect(&said);
    assert_eq!(state["events"], json!([{"name": "Start", "source": "Play", "arguments": [3]}]));
    assert_eq!(
        [&state["focus"], &state["open"], &state["edits"]["Name"]],
        [&json!("Field"), &json!(true), &json!("a;b")]
    );
    assert_eq!(
        [&state["nodes"]["Hello"]["text"], &state["nodes"]["Card.Heading"]["text"]],
        ["Wren", "Untitled"]
    );
    assert_eq!(state["nodes"]["Hello"]["rect"][0], 540);
}

#[test]
fn render_writes_straight_alpha_over_nothing() {
    let (status, ..) =
        run(&["render", "menu.dui", "--size", "600x700", "--scale", "2", "--out", "a.png"], |folder| {
            let picture = Image::decode(&fs::read(folder.join("a.png")).unwrap()).unwrap();
            let [red, _, _, alpha] = picture.pixel(490, 60).unwrap();
            assert!(
                picture.pixel(95, 60).unwrap()[3] == 0 && red > 252 && alpha.abs_diff(128) < 2,
                "{red} {alpha}"
            );
        });
    assert_eq!(status, 0);
}

#[test]
fn audit_tells_tools_where_the_german_does_not_fit() {
    let arguments = "audit tight.dui --json --out a.png --langs en,de --sizes 640x360,800x600 --messages en.ftl --messages de=de.ftl";
    let (status, printed, said) =
        run(&arguments.split(' ').collect::<Vec<_>>(), |folder| assert!(folder.join("a.png").exists()));
    let report: Value = serde_json::from_str(&printed).expect(&said);
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{printed}") };
    let brief = ["line", "code", "widget"].map(|it| finding[it].clone());
    assert_eq!((status, brief), (1, [json!(2), json!("DUI8004"), json!("Go")]));
    assert_eq!(finding["setups"][1], json!({"size": [800, 600], "scale": 1, "lang": "de"}));
}

#[test]
fn a_profile_adds_a_platforms_rules() {
    let (status, printed, said) = run(&["audit", "login.dui", "--profile", "console"], |_| {});
    assert!(
        status == 1 && printed.contains("TextTooSmall: Go") && printed.contains("1920x1080"),
        "{printed}{said}"
    );
    assert!(run(&["audit", "login.dui", "--profile", "phone"], |_| {}).2.contains("deck, console and pc"));
}

#[test]
fn twenty_writers_at_once_each_get_their_value_into_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.dui");
    let nodes: String = (0..20).map(|index| format!("Text T{index} {{ Text = \"a\" }}\n")).collect();
    fs::write(&file, format!("Column {{\n{nodes}}}\n")).unwrap();
    let start = |index| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_proscenium"));
        command.arg("set").arg(&file).args([&format!("T{index}"), "Text", "b"]).spawn().unwrap()
    };
    let writers: Vec<_> = (0..20).map(start).collect();
    writers.into_iter().for_each(|mut writer| assert!(writer.wait().unwrap().success()));
    assert_eq!(fs::read_to_string(&file).unwrap().matches("\"b\"").count(), 20);
}

#[test]
fn the_state_has_no_password_and_what_the_ui_finds_is_on_standard_error() {
    let steps = r#"confirm; text "qua"; text "rtz"; confirm; down; confirm"#;
    let (status, state, complaints) = run(&["render", "login.dui", "--json", "--play", steps], |_| {});
    assert!(status == 0 && state.contains("SignIn") && !state.contains("qua"), "{state}");
    assert_eq!(complaints.matches("font=Garamond").count(), 1, "{complaints}");
}
