use std::fs;

use proscenium::{
    options::{self, OptionKey, Options},
    prelude::*,
};

use super::{click, example::*, visit};
use crate::common::*;

/// What version 1 wrote. It must always open whole.
const VERSION_1: &str = "version = 1

field_of_view = 95.0
frame_limit = 30
name = \"Zoë \\\"Z\\\"\"
shadows = \"Low\"
subtitle_backing = 0.35
vsync = false
";

fn read(text: &str) -> (proscenium::Result<Options>, Vec<String>) {
    let mut game = proscenium::testing::Harness::new(64, 64);
    let mut options = declare(&mut game.ui);
    let outcome = options.read_toml(&mut game.ui, text).map(|()| options);
    (outcome, game.diagnostics().into_iter().map(|it| it.message).collect())
}

#[test]
fn version_1_opens_whole_however_it_was_saved() {
    let as_saved = [
        VERSION_1.into(),
        format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n")),
        VERSION_1.replace("95.0", "95"),
    ];
    for text in as_saved {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("options.toml"), &text).unwrap();
        let mut game = visit(declare, Some(folder.path()));
        let options = &game.game.options;
        assert_eq!((options.get(FIELD_OF_VIEW), options.get(FRAME_LIMIT)), (95.0, Some(30)));
        assert_eq!((options.get(NAME).as_str(), options.get(SHADOWS)), ("Zoë \"Z\"", Quality::Low));
        assert_eq!((options.get(VSYNC), game.ui.subtitle_settings().backing), (false, 0.35));
        game.assert_no_diagnostics();
    }
}

#[test]
fn what_is_set_is_read_back() {
    let mut options = read("frame_limit = 60").0.unwrap();
    options.set(FRAME_LIMIT, None).unwrap();
    options.set(NAME, "a\"\n[b]".into()).unwrap();
    options.set(options::SUBTITLE_BACKING, 0.35).unwrap();
    let text = options.to_toml().unwrap();
    let again = read(&text).0.unwrap();
    assert_eq!((again.get(FRAME_LIMIT), again.get(NAME).as_str()), (None, "a\"[b]"));
    assert!(text.contains("subtitle_backing = 0.35\n"), "{text}");
    assert!(options.set(FRAME_LIMIT, Some(45)).is_err());
}

#[test]
fn a_patch_may_add_remove_and_reorder_options_and_languages() {
    const NEW: OptionKey<bool> = OptionKey::new("new");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("options.toml");
    fs::write(&file, "version = 1\nlanguage = \"de\"\nshadows = \"Low\"\nvsync = false\n[mod]\nfog = 2\n")
        .unwrap();
    let patched = |ui: &mut Ui| {
        ["ar", "fr", "de"]
            .into_iter()
            .for_each(|tag| ui.add_translations(tag.parse().unwrap(), "a = b").unwrap());
        let shadows = SHADOWS.choice("Shadows", [(Quality::Low, "Low"), (Quality::Off, "Off")], Quality::Off);
        Options::new().option(NEW.toggle("New", true)).option(shadows).option(options::language(ui))
    };
    let mut game = visit(patched, Some(folder.path()));
    assert_eq!((game.ui.language().as_str(), game.game.options.get(SHADOWS)), ("de", Quality::Low));
    click(&mut game, &["new", "Apply"]);
    let saved = fs::read_to_string(&file).unwrap();
    assert!(["new = false", "vsync = false", "fog = 2"].iter().all(|it| saved.contains(it)), "{saved}");

    // German is gone for a while, and is not forgotten.
    let mut game = visit(declare, Some(folder.path()));
    assert!(game.diagnostics().iter().any(|it| it.message.contains("`language` cannot be \"de\"")));
    click(&mut game, &["vsync", "Apply"]);
    assert_eq!(visit(patched, Some(folder.path())).ui.language().as_str(), "de");
}

#[test]
fn a_value_that_cannot_be_is_reported_with_its_line() {
    let (options, said) =
        read("field_of_view = 500\nvsync = \"no\"\nmusic = nan\nname = \"Seventeen letters\"");
    let options = options.unwrap();
    assert_eq!((options.get(FIELD_OF_VIEW), options.get(VSYNC), options.get(MUSIC)), (110.0, true, 80.0));
    assert_eq!(options.get(NAME), "Seventeen letter");
    assert!(said.len() == 4 && said[1].starts_with("line 2 of the options: `vsync`"), "{said:?}");
}

#[test]
fn a_broken_or_newer_file_is_named_and_kept() {
    for (text, cause) in [
        ("mute = true\nvsync = ", "line 2"),
        ("version = 2", "version 2"),
        ("mute = true\nMute = false", "twice"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("options.toml"), text).unwrap();
        let mut ui = Ui::new();
        let mut options = declare(&mut ui);
        let error = options.load(&mut ui, folder.path()).unwrap_err().to_string();
        assert!(error.contains("options.toml") && error.contains(cause) && !options.get(MUTE), "{error}");
        options.save(&mut ui).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("options.toml.broken")).unwrap(), text);
    }
}

#[test]
fn a_player_is_told_when_saving_fails_and_can_try_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("options.toml");
    let mut game = visit(declare, Some(folder.path()));
    fs::create_dir(&file).unwrap();
    click(&mut game, &["vsync", "Apply"]);
    assert!(game.labels().contains(&"The options were not saved"));
    fs::remove_dir(&file).unwrap();
    click(&mut game, &["OK", "Apply"]);
    assert!(fs::read_to_string(&file).unwrap().contains("vsync = false"));
}

#[test]
fn reset_replaces_a_value_that_the_option_could_not_have() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("options.toml");
    fs::write(&file, "frame_limit = 45").unwrap();
    let mut game = visit(declare, Some(folder.path()));
    click(&mut game, &["Reset", "Revert", "vsync", "Apply"]);
    assert!(fs::read_to_string(&file).unwrap().contains("frame_limit = 45"));
    click(&mut game, &["Reset", "Apply"]);
    assert!(!fs::read_to_string(&file).unwrap().contains("frame_limit"));
}

#[test]
fn a_patch_changes_the_defaults_that_a_player_has_left_and_takes_no_key_of_theirs() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = visit(declare, Some(folder.path()));
    click(&mut game, &["Keys", "Jump SecondaryKey"]);
    game.press(Key::KeyG);
    game.frame();
    click(&mut game, &["Apply"]);

    let [jump, crouch, dash] = ["Jump", "Crouch", "Dash"].map(Action::gameplay);
    let patched = |ui: &mut Ui| {
        ui.bind(jump, Key::Space).bind(crouch, Key::KeyZ).bind(dash, Key::KeyG);
        Options::new().bindings()
    };
    let mut game = visit(patched, Some(folder.path()));
    let bindings = game.ui.player(ONE).bindings().clone();
    assert!(bindings.actions(Key::KeyG).eq([jump]) && bindings.actions(Key::KeyZ).eq([crouch]));
    assert!(game.diagnostics()[0].message.contains("Dash goes without it"));
}

#[test]
fn saving_keeps_a_newcomers_file_and_leaves_out_what_is_not_applied() {
    let folder = tempfile::tempdir().unwrap();
    let second = folder.path().join("keys-2.toml");
    fs::write(&second, "[keys]\nJump = [\"Pad.North\"]\nConfirm = [\"F\", \"Pad.East\"]\nCancel = [\"Escape\", \"Pad.South\"]").unwrap();
    let mut game = visit(declare, Some(folder.path()));
    click(&mut game, &["Keys", "Jump PrimaryKey"]);
    game.press(Key::KeyJ);
    let (host, ui) = game.parts();
    for _ in 0..2 {
        ui.leave(TWO);
        ui.join(TWO);
        host.options.save(ui).unwrap();
        assert!(fs::read_to_string(&second).unwrap().contains("Pad.North"));
    }
    assert!(!folder.path().join("keys.toml").exists());
    // The option says on which button Confirm is.
    assert!(ui.player(TWO).bindings().actions(PadButton::South).eq([Action::CONFIRM]));
}

#[test]
fn a_value_that_is_set_back_after_a_save_is_saved_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = visit(declare, Some(folder.path()));
    let (host, ui) = game.parts();
    for is_muted in [true, false] {
        host.options.set(MUTE, is_muted).unwrap();
        host.options.save(ui).unwrap();
        assert_eq!(visit(declare, Some(folder.path())).game.options.get(MUTE), is_muted);
    }
}
