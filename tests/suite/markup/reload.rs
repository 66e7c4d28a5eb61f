//! Saving a file while its instances are on screen.

use proscenium::Error;

use super::*;

impl Stage {
    fn edit(&mut self, path: &str, old: &str, new: &str) -> proscenium::Result<bool> {
        self.disk.replace(path, old, new);
        let outcome = self.game.ui.reload(&mut self.library);
        self.game.frame();
        outcome
    }
}

const FORM: &str = r#"props { Text Greeting = "Hello" }
Column {
    Text Title { Text <- Greeting }
    TextField Name { Text = "" }
    Scroller Saves { Height = 100  for n in [1, 2, 3, 4, 5, 6] { Button { Text <- n } } }
}"#;

#[test]
fn state_survives_a_new_default_an_error_and_its_fix() {
    let mut it = stage(FORM);
    it.game.click("Name");
    it.game.type_text("Wren");
    it.game.edit("Saves").set_scroll_offset((0.0, 90.0));
    let (name, state) = (it.game.widget("Name").id(), |it: &mut Stage| {
        (
            it.game.ui.player(ONE).focused(),
            it.game.widget("Saves").scroll_offset().y,
            ["Title", "Name"].map(|name| it.game.widget(name).label().unwrap()).join(" "),
        )
    });
    assert!(!it.game.ui.reload(&mut it.library).unwrap());

    assert!(it.edit("main.dui", "Hello", "Welcome").unwrap());
    assert_eq!(state(&mut it), (Some(name), 90.0, "Welcome Wren".into()));

    assert!(matches!(it.edit("main.dui", "Height = 100", "Height = = 80"), Err(Error::Markup(_))));
    assert_eq!(state(&mut it), (Some(name), 90.0, "Welcome Wren".into()));
    assert!(it.game.labels().contains(&"main.dui:5:31"), "{}", it.labels());

    assert!(it.edit("main.dui", "= =", "=").unwrap());
    it.game.type_text("na");
    assert_eq!(state(&mut it), (Some(name), 90.0, "Welcome Wrenna".into()));
    assert!(it.rect("Saves")[3] == 80.0 && it.game.try_widget("ReloadErrors").is_none());
}

#[test]
fn a_widget_keeps_its_handle_when_it_is_moved_or_renamed() {
    let mut it = stage("Column { Row Left { Toggle Old }  Row Right {} }");
    let toggle = it.game.widget("Old").id();
    it.game.press(Key::Enter);
    it.edit("main.dui", "Toggle Old }  Row Right {", "}  Row Right { Toggle New (was: Old) ").unwrap();
    let new = it.game.widget("New");
    assert_eq!(
        (new.id(), new.parent().unwrap().name(), new.property("on")),
        (toggle, Some("Right"), Some(true.into()))
    );
}

#[test]
fn an_edit_reaches_every_class_that_uses_the_file() {
    let files = [
        (
            "card.dui",
            &*format!("use \"lib.dui\"\n{}", super::language::CARD.replace("Heading {", "Heading : Big {")),
        ),
        ("lib.dui", "style Big { FontSize = 30 }"),
    ];
    let mut it =
        stage_with("Column { /card A { Toggle Guest }  /card B { Title = \"Own\" } }", &files, |_| {});
    let guest = it.game.widget("Guest").id();
    it.edit("lib.dui", "30", "44").unwrap();
    it.edit("card.dui", "Untitled", "Nameless").unwrap();
    it.edit("card.dui", "slot Body default", "Row { slot Body default }").unwrap();
    assert_eq!(["A.Heading", "B.Heading"].map(|name| it.game.widget(name).style().font_size), [44.0; 2]);
    assert_eq!(
        (it.labels().as_str(), it.game.widget("Guest").id()),
        ("Nameless Plain Close Own Plain Close", guest)
    );
}

#[test]
fn any_version_reloads_to_what_it_builds_afresh() {
    let lines = [
        "Text A { Text = \"a\"  FontSize = 30 }",
        "Text A { Text <- N }",
        "Button A { Text = \"b\"  OnClick -> Hit }",
        "Button B { Width = 90  Look = Slot  OnClick -> Other }",
        "Row B { Gap = 9  Toggle C { On = true }  Text { Text = \"in\" } }",
        "Slider C { Max = 5  Value <- N  Format = \"{}!\" }",
        "for x in Items { Text { Text <- x } }",
        "for x in Items key x { Button { Text <- x + N } }",
        "each x in Items { Button { Text <- x } }",
        "if N > 1 { Text D { Text = \"big\" } } else { Text { Text = \"small\" } }",
        "/card D { Title = \"t\"  Text { Text = \"guest\" } }",
        "/card D { Padding = 7  slot Badge { Text A { Text = \"badge\" } } }",
        "Tabs { Page { Title = \"p\"  Text { Text = \"1\" } }  Page { Title = \"q\" } }",
        "Tabs { Page { Title = \"r\" } }",
        "RadioGroup { Selected = 0  Radio { Text = \"r1\" }  Radio { Text = \"r2\" } }",
    ];
    let (mut random, card) = (fastrand::Rng::with_seed(3), [("card.dui", super::language::CARD)]);
    let picture = |it: &mut Stage| {
        it.set("Items", data!([7, 8]));
        it.game.wait(0.4);
        let shown = it.game.ui.get(it.screen).unwrap().subtree().filter(|it| it.is_shown());
        shown
            .map(|it| format!("{:?} {:?} {:?}\n", it.name(), it.label(), it.size().round()))
            .collect::<String>()
    };
    let (mut live, mut before) = (stage_with("Column Root {}", &card, |_| {}), String::new());
    for _ in 0..150 {
        let body: Vec<_> = (0..random.usize(..4)).map(|_| lines[random.usize(..lines.len())]).collect();
        let root =
            ["Column Root {", "Panel Root { Width = 500", "Row Top {", "Scroller {"][random.usize(..4)];
        let file =
            format!("props {{ Data Items  Number N = {} }}\n{root}\n{}\n}}", random.u8(..4), body.join("\n"));
        live.disk.save("main.dui", &file);
        if live.game.ui.reload(&mut live.library).is_ok() {
            let (reloaded, fresh) = (picture(&mut live), picture(&mut stage_with(&file, &card, |_| {})));
            assert!(reloaded == fresh, "from\n{before}\nto\n{file}\n{reloaded}\n{fresh}");
            before = file;
        }
    }
}

#[cfg(feature = "reload")]
#[test]
fn the_watcher_hears_saves_by_rename_and_in_two_writes() {
    use std::{fs, io::Write, time::Duration};

    let folder = tempfile::tempdir().unwrap();
    let (path, file) = (folder.path().join("a.dui"), |words: &str| format!("Text {{ Text = \"{words}\" }}"));
    fs::write(&path, file("first")).unwrap();
    let (mut library, (sender, woken)) =
        (Library::new(Assets::folder(folder.path())), std::sync::mpsc::channel());
    let mut game = showing(library.load("a.dui").unwrap().instance());
    library.watch(move || _ = sender.send(())).unwrap();
    let mut await_words = |words: &str| {
        while game.labels() != [words] {
            woken.recv_timeout(Duration::from_secs(60)).expect(words);
            _ = game.ui.reload(&mut library);
            game.frame();
        }
    };

    for words in ["renamed", "renamed again"] {
        fs::write(path.with_extension("tmp"), file(words)).unwrap();
        fs::rename(path.with_extension("tmp"), &path).unwrap();
        await_words(words);
    }
    let mut open = fs::File::create(&path).unwrap();
    for half in file("in halves").as_bytes().chunks(20) {
        std::thread::sleep(Duration::from_millis(100));
        open.write_all(half).unwrap();
    }
    await_words("in halves");
}

#[cfg(all(feature = "reload", any(windows, target_os = "macos")))]
#[test]
fn a_file_that_loads_by_a_name_in_another_case_reloads() {
    let (folder, (sender, woken)) = (tempfile::tempdir().unwrap(), std::sync::mpsc::channel());
    let save =
        |words: &str| std::fs::write(folder.path().join("Menu.dui"), format!("Text {{ Text = {words:?} }}"));
    save("first").unwrap();
    let mut library = Library::new(Assets::folder(folder.path()));
    let mut game = showing(library.load("menu.dui").unwrap().instance());
    library.watch(move || _ = sender.send(())).unwrap();
    // The first reload reads every file, whatever the watcher has heard.
    game.ui.reload(&mut library).unwrap();
    save("second").unwrap();
    while game.labels() != ["second"] {
        woken.recv_timeout(std::time::Duration::from_secs(60)).expect("it did not reload");
        _ = game.ui.reload(&mut library);
        game.frame();
    }
}

#[test]
fn errors_show_over_every_screen() {
    let mut it = stage(FORM);
    it.edit("main.dui", "= 100", "= =").unwrap_err();
    it.game.open(Layer::MODAL, Dialog::ok("Title", "Body"));
    let errors = it.game.ui.screen_of(it.game.widget("ReloadErrors").id());
    assert_eq!(it.game.ui.visible_screens().next_back(), errors);
    assert_eq!(it.game.focused(), Some("OK"));
}
