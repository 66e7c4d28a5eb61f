use proscenium::{Language, Project, prelude::*, testing::Harness};

use super::Folder;

const PROJECT: &str = r#"roots = ["ui"]
theme = 'ui\skin.dui'
data = "samples/all.json"
language = "de"
size = [640, 360]
scaling = { height = 720 }

[messages]
de = "de.ftl"

[samples]
"hud/purse.dui" = "samples/purse.json"
"#;

fn game() -> Folder {
    Folder::with(&[
        ("proscenium.toml", PROJECT),
        ("de.ftl", "gold = { $amount } Taler"),
        ("samples/all.json", r#"{"Gold": 1, "Name": "Wren"}"#),
        ("samples/purse.json", r#"{"gold": 250}"#),
        ("ui/skin.dui", "look Coin { BaseLook = None  Width = 76 }"),
        ("ui/shared.dui", "style Tall { Height = 32 }"),
        (
            "ui/hud/purse.dui",
            r#"use "shared.dui"  props { Number Gold  Text Name }
            Row { Text Purse : Tall { Look = Coin  Text <- Name + ": " }  Text Sum { Text <- tr("gold", "amount", Gold) } }"#,
        ),
    ])
}

#[test]
fn a_file_finds_the_project_above_it_and_shows_as_in_the_game() {
    let folder = game();
    let project = Project::find(folder.path("ui/hud/purse.dui")).unwrap();
    let mut file = project.file(folder.path("ui/hud/purse.dui")).unwrap();
    let mut game = Harness::with_ui(project.ui(&mut file).unwrap());
    let class = file.library.load(&file.path).unwrap();
    let data = project.sample_data(&file.path).unwrap();
    game.open(
        Layer::MENU,
        data.into_iter().fold(class.instance(), |instance, (name, value)| instance.with_data(&name, value)),
    );
    assert_eq!((&*file.path, file.library.warnings()), ("hud/purse.dui", &[][..]));
    assert_eq!(game.labels(), ["Wren: ", "250 Taler"]);
    let purse = game.widget("Purse");
    assert_eq!((purse.style().width, purse.style().height), (76.0.into(), 32.0.into()));
    assert_eq!(purse.pixel_rect().size(), Vec2::new(38.0, 16.0));
    assert_eq!(
        (game.ui.size().to_array(), game.ui.language()),
        ([640, 360], "de".parse::<Language>().unwrap())
    );
}

#[test]
fn a_fault_names_its_file_and_line() {
    for (text, cause) in [
        ("\nroot = \"ui\"", "proscenium.toml: line 2: unknown field `root`"),
        ("version = 2", "version is 2"),
        ("roots = 3", "a path, or a list of paths"),
        ("\n\nsize = [0, 5]", "line 3: the sides"),
        ("scaling = { fixed = -1 }", "above 0"),
        ("[messages]\n\"not a tag\" = \"a.ftl\"", "line 2"),
        ("roots = \"gone\"", "gone: there is no such folder"),
        ("theme = \"gone.dui\"", "gone.dui"),
        ("fonts = \"gone.ttf\"", "gone.ttf"),
        ("data = \"a.dui\"", "a.dui"),
    ] {
        let folder = Folder::with(&[("proscenium.toml", text), ("a.dui", "Row { }")]);
        let outcome = Project::find(folder.path("a.dui"))
            .and_then(|project| project.ui(&mut project.file(folder.path("a.dui"))?));
        let error = outcome.map(drop).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_needs_no_flags_in_a_project_and_flags_override_it() {
    let folder = game();
    assert_eq!(folder.run("ui/hud", "check purse.dui"), (0, "1 file: 0 errors, 0 warnings\n".into()));
    assert!(folder.run("", "render ui/hud/purse.dui --json").1.contains("250 Taler"));
    folder.save("other.json", r#"{"Gold": 9}"#);
    assert!(folder.run("", "render ui/hud/purse.dui --json --data other.json").1.contains("9 Taler"));
}
