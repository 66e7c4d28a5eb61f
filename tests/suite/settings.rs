//! The settings file and the bindings file.

use std::{fs, time::Duration};

use proscenium::{ActionEvent, Bindings, Chord, CursorCurve, Modifiers, OnConflict, Settings, prelude::*};

use crate::common::*;

const CLEAN: &str = r#"version = 1
release_chord = "Shift+F1"

[repeat]
delay = 0.2
interval = 0.05

[cursor]
shown = true
speed = 30
curve = "linear"

[keys]
Down = ["S", "Pad.DPadDown"]
"#;

fn load(bytes: impl AsRef<[u8]>) -> proscenium::Result<Settings> {
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), Settings::default());
    let path = folder.path().join("ui.toml");
    fs::write(&path, bytes).unwrap();
    settings.load(path).map(|()| settings)
}

#[test]
fn a_settings_file_changes_how_input_behaves() {
    let (mut game, settings) = (showing(column().children(numbered(0..12))), load(CLEAN).unwrap());
    assert_eq!((settings.cursor.speed, settings.cursor.curve), (30.0, CursorCurve::Linear));
    assert_eq!(settings.release_chord, Some(Chord::new(Modifiers::SHIFT, Key::F1)));
    game.ui.set_settings(settings);
    game.press(DOWN);
    game.hold(Key::KeyS);
    game.wait(0.3);
    assert_eq!(game.focused(), Some("4"));
    assert!(game.ui.player(ONE).cursor_position().is_some());
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let utf16: Vec<u8> = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.to_lowercase(),
        CLEAN.to_uppercase().replace("TRUE", "true"),
        CLEAN.replace("Shift+F1", "shift + f1").replace("\"S\"", "'KeyS'"),
        format!("# Mine\n\n{}", CLEAN.trim_end()),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(load(&bytes).unwrap(), load(CLEAN).unwrap(), "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(load("").unwrap(), Settings::default());
}

#[test]
fn a_bad_file_names_its_line_changes_nothing_and_is_kept_aside_by_a_save() {
    let faults = [
        ("version = 1", "version = 2\nfuture = 1", "line 1: the file is of version 2"),
        ("delay = 0.2", "delay = = 0.2", "line 5: "),
        ("delay = 0.2", "dealy = 0.2", "line 5: unknown field `dealy`"),
        ("delay = 0.2", "delay = -1", "line 5: expected a number from 0 to 3600"),
        ("delay = 0.2", "delay = nan", "line 5: expected a number"),
        ("delay = 0.2", "delay = 0.2\nDelay = 0.3", "is there twice"),
        ("\"linear\"", "\"wobbly\"", "line 11: unknown variant `wobbly`"),
        ("Down =", "down = []\nDown =", "is there twice"),
        ("\"S\"", "\"Ess\"", "line 14: \"Ess\" is no key or button"),
        ("Down = [\"S\", ", "Cancel = [", "line 14: Cancel needs a key"),
        ("Down = [\"S\"", "Cancel = [\"Enter\"", "line 14: Enter cannot be both Confirm and Cancel"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ui.toml");
    for (index, (good, bad, expected)) in faults.into_iter().enumerate() {
        let (text, mut settings) = (CLEAN.replace(good, bad), Settings::default());
        fs::write(&path, &text).unwrap();
        let error = settings.load(&path).unwrap_err().to_string();
        assert!(error.contains("ui.toml: line ") && error.contains(expected), "{error}");
        assert_eq!(settings, Settings::default());

        settings.save(&path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), settings.to_toml());
        let copy = if index == 0 { "ui.toml.broken".into() } else { format!("ui.toml.broken-{}", index + 1) };
        assert_eq!(fs::read_to_string(folder.path().join(copy)).unwrap(), text);
    }
}

#[test]
fn a_missing_or_huge_file_says_so() {
    assert!(Bindings::default().load("no/such/file.toml").unwrap_err().is_missing_file());
    assert!(load(vec![b'\n'; (1 << 20) + 1]).unwrap_err().to_string().contains("limit of 1 MiB"));
    assert!(load(format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn saved_settings_load_as_they_were_and_leave_no_other_file() {
    let (mut settings, folder) = (load(CLEAN).unwrap(), tempfile::tempdir().unwrap());
    (settings.wheel_step, settings.stick.off, settings.rebind_timeout) =
        (33.3, 0.2, Duration::from_millis(2500));
    let path = folder.path().join("new/ui.toml");
    Settings::default().save(&path).unwrap();
    settings.save(&path).unwrap();
    assert_eq!(load(fs::read(&path).unwrap()).unwrap(), settings);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_in_one_step_and_keeps_a_link_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real.toml", "link.toml"].map(|name| folder.path().join(name));
    fs::write(&real, "version = 1\n").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    let reader = fs::File::open(&real).unwrap();
    Bindings::default().save(&link).unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), "version = 1\n", "a reader never sees half a file");
    assert!(link.is_symlink() && fs::read_to_string(real).unwrap() == Bindings::default().to_toml());
}

#[cfg(unix)]
#[test]
fn a_save_keeps_hard_links_and_links_to_what_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let [link, middle, real, twin, circle] =
        ["link", "middle", "cloud/real", "twin", "circle"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("middle", &link).unwrap();
    std::os::unix::fs::symlink("cloud/real", &middle).unwrap();
    Bindings::default().save(&link).unwrap();
    assert!(link.is_symlink() && middle.is_symlink() && real.is_file());

    fs::hard_link(&real, &twin).unwrap();
    let mut bindings = Bindings::default();
    bindings.unbind(Action::CONFIRM, Key::Space).save(&link).unwrap();
    assert_eq!(fs::read_to_string(twin).unwrap(), bindings.to_toml());

    std::os::unix::fs::symlink("circle", &circle).unwrap();
    assert!(bindings.save(&circle).unwrap_err().to_string().contains("circle"));
}

#[test]
fn a_read_only_file_is_left_with_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ui.toml");
    fs::write(&path, "broken").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for outcome in [Settings::default().save(&path), proscenium::testing::Script::default().save(&path)] {
        assert!(outcome.unwrap_err().to_string().contains("ui.toml: the file is read-only"));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "broken");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn any_name_of_an_action_survives_saving() {
    let mut bindings = Bindings::default();
    for name in ["Say \"hi\"", "a.b", "Überholen", "line\nbreak"] {
        bindings.bind(Action::gameplay(name), Key::KeyA);
    }
    let mut loaded = bindings.clone();
    proscenium::Input::all().for_each(|input| _ = bindings.bind(Action::gameplay("a.b"), input));
    loaded.read_toml(&bindings.to_toml()).unwrap();
    assert_eq!(loaded, bindings);
}

#[test]
fn changing_other_settings_keeps_what_a_player_rebound() {
    let mut ui = Ui::new();
    ui.player(ONE).bindings_mut().bind(Action::UP, Key::KeyW);
    let mut settings = ui.settings().clone();
    settings.wheel_step = 10.0;
    ui.set_settings(settings);
    assert_eq!(ui.player(ONE).bindings().actions(Key::KeyW).next(), Some(Action::UP));
}

const JUMP: Action = Action::gameplay("Jump");
const GLIDE: Action = Action::gameplay("Glide");

fn chords(bindings: &Bindings, action: Action) -> Vec<String> {
    bindings.chords(action).map(|chord| chord.to_string()).collect()
}

#[test]
fn an_action_that_a_patch_retires_does_nothing_and_keeps_its_keys_for_its_return() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keys.toml");
    Bindings::default().bind(JUMP, Key::KeyJ).bind(GLIDE, Key::KeyG).save(&path).unwrap();

    let mut game = proscenium::testing::Harness::new(400, 300);
    game.ui.bind(JUMP, Key::Space).player(ONE).bindings_mut().load(&path).unwrap();
    game.hold(Key::KeyG);
    game.hold(Key::KeyJ);
    assert_eq!(Vec::from_iter(game.ui.drain::<ActionEvent>().map(|event| event.action)), [JUMP]);
    assert!(game.diagnostics().iter().any(|it| it.message.contains("\"Glide\"")));

    // Neither a save after loading nor one after a reset to the defaults loses it.
    game.ui.player(ONE).bindings().save(&path).unwrap();
    Bindings::default().bind(JUMP, Key::Space).save(&path).unwrap();
    let mut later = Bindings::default();
    later.bind(GLIDE, Key::KeyH).load(&path).unwrap();
    assert_eq!(chords(&later, GLIDE), ["G"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_action_with_no_default_works_after_a_restart_with_the_key_that_it_was_given() {
    let mut before = Bindings::default();
    before.rebind(GLIDE, Key::KeyG, OnConflict::Swap);
    let mut game = proscenium::testing::Harness::new(400, 300);
    game.ui.player(ONE).bindings_mut().read_toml(&before.to_toml()).unwrap();
    game.hold(Key::KeyG);
    assert!(game.ui.drain::<ActionEvent>().any(|event| event.is_press_of(GLIDE)));
    assert_eq!(game.ui.player(ONE).bindings().to_toml(), before.to_toml());
    game.assert_no_diagnostics();
}

#[test]
fn an_action_that_is_declared_after_loading_gets_its_saved_keys() {
    let mut bindings = Bindings::default();
    bindings.read_toml("[keys]\nglide = [\"G\"]").unwrap();
    assert_eq!((chords(&bindings, GLIDE), bindings.unknown_actions().count()), (vec!["G".into()], 1));
    assert_eq!(Vec::from_iter(bindings.declare(GLIDE).actions(Key::KeyG)), [GLIDE]);
    assert_eq!(bindings.unknown_actions().count(), 0);
}

#[test]
fn actions_of_like_names_keep_their_own_keys() {
    let actions =
        [Action::menu("Use"), Action::gameplay("Use"), Action::gameplay("use"), Action::gameplay("Confirm")];
    let (mut saved, mut loaded) = (Bindings::default(), Bindings::default());
    for (action, key) in actions.into_iter().zip([Key::KeyA, Key::KeyB, Key::KeyC, Key::KeyD]) {
        saved.bind(action, key);
        loaded.bind(action, Key::KeyZ);
    }
    loaded.read_toml(&saved.to_toml()).unwrap();
    assert_eq!(loaded, saved);
}
