use proscenium::{
    Assets, Language,
    markup::{FluentRole, FluentUpdate, Library, Strings},
    prelude::*,
    testing::Harness,
};

use super::Folder;

const PAUSE: &str = r#"Column {
    Button Resume { Text = "Resume" @note("Goes back to the game") @max(12)  Tooltip = "Play on" }
    Text { Text = "Paused" }
    Text Build { Text = "v1" @noloc }
}"#;

const GERMAN: &str = "### Deutsch\n\n-game   = Scherben\n\n# Kurz halten!\npause-Resume=\n  .Text   = Weiter\n\nown = { $n ->\n    [one] eins\n\n   *[other] viele\n}\n";

impl Folder {
    fn strings(&self) -> Strings {
        Strings::of(&mut Library::new(Assets::folder(self.path("")))).unwrap()
    }

    fn update(&self, file: &str, role: FluentRole) -> FluentUpdate {
        let update = self.strings().update([self.path(file)], role).unwrap();
        update.clone().save().unwrap();
        assert_eq!(
            self.strings().update([self.path(file)], role).unwrap().changed_files().count(),
            0,
            "{}",
            self.text(file)
        );
        update
    }

    fn template(&self) -> String {
        self.update("strings.ftl", FluentRole::Template);
        self.text("strings.ftl")
    }

    fn labels_in(&self, messages: &str) -> Vec<String> {
        let (mut game, german) = (Harness::new(800, 600), "de".parse::<Language>().unwrap());
        game.ui.load_translations(german, self.path(messages)).unwrap();
        game.ui.set_language(german);
        game.open(Layer::MENU, &Library::new(Assets::folder(self.path(""))).load("pause.dui").unwrap());
        game.labels().into_iter().map(Into::into).collect()
    }
}

#[test]
fn the_template_has_each_string_with_its_notes_and_follows_the_files() {
    let folder = Folder::with(&[("pause.dui", PAUSE)]);
    let resume = "# @file .Text: pause.dui\n# @source .Text: Resume\n# @note .Text: Goes back to the game\n# @max .Text: 12 characters\n\
        # @file .Tooltip: pause.dui\n# @source .Tooltip: Play on\npause-Resume =\n    .Text = Resume\n    .Tooltip = Play on\n";
    let paused = "\n# @file: pause.dui\n# @source: Paused\npause-paused = Paused\n";
    assert_eq!(folder.template(), [resume, paused].concat());
    folder.save(
        "pause.dui",
        PAUSE.replace("\"Resume\"", "\"Go on\"").replace("Text { Text = \"Paused\" }", ""),
    );
    assert_eq!(folder.template(), resume.replace(" Resume", " Go on"));
}

#[test]
fn a_translation_survives_new_words_a_new_id_and_the_loss_of_its_string() {
    for role in [FluentRole::Translation, FluentRole::Template] {
        let folder = Folder::with(&[("pause.dui", PAUSE), ("de.ftl", &GERMAN.replace('\n', "\r\n"))]);
        let keeps_every_line = || {
            let text = folder.text("de.ftl");
            let mut lines = text.split("\r\n");
            assert!(GERMAN.lines().all(|old| lines.any(|new| new == old)), "{text}");
        };
        let missing = folder.update("de.ftl", role).missing;
        assert_eq!(
            missing.join(" "),
            if role == FluentRole::Template { "" } else { "pause-Resume.Tooltip pause-paused" }
        );

        let reworded = PAUSE.replace("\"Resume\"", "\"Go on\"");
        folder.save("pause.dui", &reworded);
        assert_eq!(folder.update("de.ftl", role).to_review, ["pause-Resume.Text"]);
        assert!(folder.text("de.ftl").contains("# @review .Text: it was translated from Resume"));

        folder.save("pause.dui", reworded.replace("Button Resume", "Button Back"));
        assert_eq!(folder.update("de.ftl", role).unused, ["pause-Resume.Text"]);
        assert_eq!(folder.labels_in("de.ftl"), ["Weiter", "Paused", "v1"]);

        folder.save("pause.dui", "Column { }");
        assert_eq!(folder.update("de.ftl", role).unused, ["pause-Resume.Text", "pause-Back.Text"]);
        keeps_every_line();
    }
}

#[test]
fn any_words_read_the_same_through_the_template() {
    let words = [" a {b} ", "[x] *y\n.z = 1\n", "# \"q\" \\ $n", "-t\tü😀", "{", " "];
    let nodes: String =
        words.iter().zip(0..).map(|(text, id)| format!("Text T{id} {{ Text = {text:?} }}")).collect();
    let folder = Folder::with(&[("pause.dui", &format!("Column {{ {nodes} }}"))]);
    folder.update("strings.ftl", FluentRole::Template);
    folder.save(
        "pause.dui",
        format!(
            "Column {{ {} }}",
            (0..6).map(|id| format!("Text T{id} {{ Text = \"?\" }}")).collect::<String>()
        ),
    );
    assert_eq!(folder.labels_in("strings.ftl"), words);
}

#[test]
fn a_key_that_two_strings_share_or_fluent_cannot_spell_is_reported() {
    let file = r#"style Named { Text = "Styled" }
    Column { Text { Text = "Back" }  Text { Text = "Back!" }  Text Größe { Text = "Size" }
        Button Go : Named { Text = "Go"  when Focused { Text = "Go!" } } }"#;
    let folder = Folder::with(&[("pause.dui", file)]);
    let places: Vec<_> = folder.strings().warnings().iter().map(|warning| warning.column).collect();
    assert_eq!(places, [28, 52, 83]);
    let text = folder.template();
    assert!(
        text.ends_with("pause-Go =\n    .Text = Go\n    .Text-Focused = Go!\n") && !text.contains("Back"),
        "{text}"
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_command_writes_nothing_while_any_file_has_a_fault() {
    let project = "[messages]\nde = \"de.ftl\"\nfr = \"fr.ftl\"";
    let folder = Folder::with(&[
        ("proscenium.toml", project),
        ("ui/pause.dui", PAUSE),
        ("de.ftl", GERMAN),
        ("fr.ftl", "a = {"),
    ]);
    let (status, output) = folder.run("ui", "messages");
    assert!(status == 1 && output.contains("fr.ftl"), "{output}");
    folder.save("fr.ftl", "");
    folder.save("broken.dui", "Colum { }");
    assert_eq!(folder.run("", "messages").0, 1);
    folder.save("broken.dui", "Column { }");
    assert_eq!(folder.run("", "messages --check").0, 1);
    assert_eq!((folder.text("de.ftl").as_str(), folder.path("strings.ftl").exists()), (GERMAN, false));
    let (status, output) = folder.run("", "messages");
    assert!(
        status == 0
            && output.contains(
                "strings.ftl: 3 strings\nde: 2 strings to translate\n    missing: pause-Resume.Tooltip"
            ),
        "{output}"
    );
    assert_eq!(folder.run("", "messages --check").0, 0);
}

#[test]
fn a_copied_translation_joins_the_message_that_shows_whichever_file_has_that() {
    for files in [["one.ftl", "two.ftl"], ["two.ftl", "one.ftl"]] {
        let folder = Folder::with(&[
            ("pause.dui", r#"Column { Text A { Text = "One" }  Button B { Text = "Go" } }"#),
            ("one.ftl", "pause-B =\n    .Text = Los\n"),
            ("two.ftl", "pause-A =\n    .Text = Eins\n"),
        ]);
        let update = || {
            folder
                .strings()
                .update(files.map(|file| folder.path(file)), FluentRole::Translation)
                .unwrap()
                .save()
                .unwrap()
        };
        update();
        folder.save("pause.dui", r#"Column { Button B { Text = "Go"  Tooltip = "One" } }"#);
        update();
        assert!(folder.text("one.ftl").ends_with("pause-B =\n    .Text = Los\n    .Tooltip = Eins\n"));
        assert!(!folder.text("two.ftl").contains("pause-B"));
    }
}

#[test]
fn a_translation_follows_words_that_move_along_a_list_and_its_file_keeps_its_encoding() {
    let folder = Folder::with(&[("pause.dui", r#"Picker P { Options = ["Low", "High"] }"#)]);
    let german = "\u{FEFF}pause-P =\n    .Options-1 = Niedrig\n    .Options-2 = Hoch\n";
    folder.save("de.ftl", german.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let update =
        || folder.strings().update([folder.path("de.ftl")], FluentRole::Translation).unwrap().save().unwrap();
    update();
    folder.save("pause.dui", r#"Picker P { Options = ["Off", "Low", "High"] }"#);
    update();
    assert!(proscenium::read_text(folder.path("de.ftl")).unwrap().contains(".Options-3 = Hoch"));
    assert!(std::fs::read(folder.path("de.ftl")).unwrap().starts_with(&[0xFF, 0xFE]));
}

#[test]
fn words_that_give_no_key_are_reported_and_figures_are_not() {
    let folder =
        Folder::with(&[("pause.dui", r#"Column { Text { Text = "Привет" }  Text { Text = "1 / 2" } }"#)]);
    assert_eq!(folder.strings().warnings().iter().map(|warning| warning.column).collect::<Vec<_>>(), [24]);
}
