use proscenium::{
    Assets,
    markup::{Document, Library, format_file},
    prelude::*,
    testing::Harness,
};

use super::Folder;

/// Each kind of statement. A `~` is a place where any spaces or a comment may stand, and a `|` ends a statement.
const EVERYTHING: &str = r#"resources ~{~Color Gold~=~#FFC04D|Number Step~=~-~2~}|props ~{~Number Gold~=~30|Data Names~=~[~"a  b"~,~"// c"~]~}|
events ~{~Chosen~(~Integer Index~)~}|style Wide~{~MinWidth~=~50~%|when Focused~&&~Pressed~{~Scale~=~(~1~,~2~)~}~}|
timeline In~{~duration~=~1|Title~.~Opacity~:~0~=~0.5 ease OutQuad~,~1~=~1|@~0.5~->~Landed~}|
Column Root~{~+~Screen~{~Backdrop~=~false~}|Gap~=~4|Shadow~=~{~Color~:~@~Gold~,~Blur~:~3~}|
Text Title~:~Wide~(~was~:~Old~)~{~Text~<-~"x"~+~(~Gold / 2~-~-~Gold~%~7~)~*~max~(~1~,~2~)~}|
if !~(~Gold~>~3~)~{~Text A~{~Text~=~"poor"~@~key~(~"k"~)~}~}~else ~{~Text B~{~Text~=~"rich"~@~noloc~}~}|
for name in Names key name~{~Button~{~Text~<-~name|OnClick~->~emit Chosen~(~index~(~name~)~)~}~}|
rows Text~:~Wide~(~Id~,~Text~)~{~R1~,~"one"|R2~,~"two"~{~Opacity~=~0.5~}~}~}"#;

fn formatted(text: &str) -> String {
    String::from_utf8(Document::parse("a.dui", text.as_bytes()).unwrap().formatted().unwrap()).unwrap()
}

/// Each widget that the file makes, with its words, its place and its look.
fn meaning(text: &str) -> Vec<String> {
    let class = Library::new(Assets::embedded([("a.dui", text.to_owned())])).load("a.dui");
    let mut game = Harness::new(800, 600);
    let screen = game.open(Layer::MENU, &class.unwrap_or_else(|error| panic!("{error}")));
    let widgets = game.ui.get(screen).unwrap().subtree();
    widgets
        .map(|view| {
            format!(
                "{:?}",
                (view.name(), view.label(), view.rect(), view.style().shadow, view.style().opacity)
            )
        })
        .collect()
}

#[test]
fn any_spacing_keeps_its_comments_and_meaning_and_is_formatted_for_good() {
    let expected = meaning(&EVERYTHING.replace('~', " ").replace('|', "\n"));
    assert!(expected.len() > 10);
    for seed in 0..60 {
        let (mut random, mut text, mut comments) =
            (fastrand::Rng::with_seed(seed), String::new(), Vec::new());
        let odds = [3, 12, 200][seed as usize % 3];
        for letter in EVERYTHING.replace('\n', "").chars() {
            let comment = format!("note {} {{ \"", comments.len());
            let choices = match letter {
                '~' if random.u8(..odds) == 0 => vec![format!(" /* {comment} */ ")],
                '~' => ["", " ", "\t  "].map(Into::into).into(),
                '|' if random.u8(..odds) == 0 => {
                    vec![format!("// {comment}  \n"), format!("\n\n/* {comment}\n  */\n")]
                }
                '|' => [";", " ; ", "\n", "\r\n\n\n  ", "\n\t"].map(Into::into).into(),
                _ => vec![letter.into()],
            };
            let chosen: String = random.choice(choices).unwrap();
            if chosen.contains(&comment) {
                comments.push(comment);
            }
            text += &chosen;
        }
        let once = formatted(&text);
        let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(without_spaces(&once), without_spaces(&text), "seed {seed}");
        assert!(comments.iter().all(|comment| once.contains(comment)), "seed {seed}: {once}");
        assert_eq!(meaning(&once), expected, "seed {seed}: {once}");
        assert_eq!(formatted(&once), once, "seed {seed}");
    }
}

#[test]
fn the_standard_layout_keeps_the_authors_lines_and_breaks_long_ones() {
    let before = "\n\nuse \"a.dui\"   as A style S{Gap=1}\nPanel P\n{ Width=50 % // half\n\n\n\tif A{Text{}}\n\telse{Row{Gap=-1\n}} Grow=1\n\
        Columns=[\n1fr,\n2]\n\n}  ";
    let after = "use \"a.dui\" as A\nstyle S { Gap = 1 }\nPanel P {\n    Width = 50% // half\n\n    if A { Text { } }\n    else {\n        \
        Row {\n            Gap = -1\n        }\n    }\n    Grow = 1\n    Columns = [\n        1fr,\n        2]\n}\n";
    assert_eq!(formatted(before), after);
    let long = formatted(&format!("Row {{ {} }}", "Gap = 1000 ".repeat(14)));
    assert_eq!(long.lines().map(str::len).collect::<Vec<_>>(), [5, 110, 62, 1]);
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends_and_one_with_a_fault_is_left_alone() {
    let utf16 =
        |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::with(&[("broken.dui", "Row{Gap=}")]);
    folder.save("wide.dui", utf16("Row{\r\nGap=1}"));
    assert_eq!([(); 2].map(|()| format_file(folder.path("wide.dui")).unwrap()), [true, false]);
    assert_eq!(std::fs::read(folder.path("wide.dui")).unwrap(), utf16("Row {\r\n    Gap = 1\r\n}\r\n"));
    assert!(format_file(folder.path("broken.dui")).unwrap_err().to_string().contains("expected a value"));
    assert_eq!(folder.text("broken.dui"), "Row{Gap=}");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_checks_or_formats_files_and_folders() {
    let folder = Folder::with(&[("ui/a.dui", "Row{}"), ("ui/b/c.dui", "Row { }\n"), ("broken.dui", "Row{")]);
    assert_eq!(
        folder.run("", "fmt --check ui"),
        (
            1,
            format!(
                "ui{}a.dui\n2 files: 1 not formatted, 0 left alone for errors\n",
                std::path::MAIN_SEPARATOR
            )
        )
    );
    assert_eq!(folder.text("ui/a.dui"), "Row{}");
    let (status, output) = folder.run("", "fmt broken.dui ui/a.dui");
    assert!(status == 1 && output.contains("broken.dui:1:4"), "{output}");
    assert_eq!((folder.text("ui/a.dui"), folder.run("", "fmt --check ui").0), ("Row { }\n".into(), 0));
}
