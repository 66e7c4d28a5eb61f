//! A game's crate with a build script, built for real.

use std::{fs, path::Path};

use crate::common::cargo;

const HUD: &str = r#"use "parts/meter.dui" as Meter
props { Integer Score }
timeline Flash { Opacity: 0 = 0, 1 = 1 }
Column {
    Text Points { Text <- Score }
    Meter Health
    Button Buy { OnClick -> Bought(Score, "gem") }
}"#;

const MAIN: &str = r#"
use proscenium::{markup::Library, prelude::*, testing::Harness};

mod ui {
    proscenium::include_ui!();
}

fn main() -> proscenium::Result<()> {
    let (classes, mut game) = (ui::Classes::load(&mut Library::new(ui::assets()))?, Harness::new(320, 240));
    let screen = game.open(Layer::MENU, &classes.hud);
    let hud: ui::Hud = game.ui.find_handles(screen)?;
    hud.set_score(&mut game.ui, 12)?;
    hud.play_flash(&mut game.ui)?;
    game.ui.edit(hud.health.bar)?.set_value(0.5);
    game.press(Key::Enter);
    let points: Handle<Text> = hud.points;
    let events = game.drain::<ui::HudEvent>();
    println!("{:?} {events:?}", game.ui.get(points).and_then(|it| it.label()));
    Ok(())
}"#;

#[test]
fn a_missing_or_retyped_widget_fails_the_build() {
    let (ours, game) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("game"));
    let write = |path: &str, text: &str| {
        fs::create_dir_all(game.join(path).parent().unwrap())
            .and_then(|()| fs::write(game.join(path), text))
            .unwrap()
    };
    let write_manifest = |draws: bool| {
        let manifest = format!(
            "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false
            [dependencies]\nproscenium = {{ path = {ours:?}, default-features = {draws} }}
            [build-dependencies]\nproscenium = {{ path = {ours:?}, default-features = false }}"
        );
        write("Cargo.toml", &manifest);
        fs::copy(ours.join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    };
    let run = |arguments: &str| {
        let mut cargo = cargo();
        let cargo = cargo.current_dir(&game).env("CARGO_TARGET_DIR", game.join("target"));
        let output = cargo.args(arguments.split(' ')).args(["--offline", "--color=never"]).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    };
    write("build.rs", "fn main() { proscenium::markup::Build::new(\"ui\").run() }");
    write("src/main.rs", MAIN);
    write("ui/hud.dui", HUD);
    write("ui/parts/meter.dui", "Row { ProgressBar Bar }");

    write_manifest(true);
    let tree = run("tree --no-dedupe").unwrap();
    let (for_the_game, for_the_script) = tree.split_once("\n[build-dependencies]").unwrap();
    assert!(
        for_the_game.contains(" wgpu v")
            && !for_the_script.contains("wgpu")
            && !for_the_script.contains("winit")
    );

    write_manifest(false);
    assert_eq!(run("run").unwrap_or_else(|error| panic!("{error}")), "Some(\"12\") [Bought(12, \"gem\")]\n");
    for (old, new, complaints) in [
        ("Text Points", "Text Total", ["no field `points`", "main.rs:16"]),
        ("Text Points", "Button Points", ["mismatched types", "main.rs:16"]),
        ("Text <- Score", "Txt <- Score", ["DUI4001", "hud.dui:5:19"]),
    ] {
        write("ui/hud.dui", &HUD.replace(old, new));
        let error = run("build").unwrap_err();
        assert!(complaints.iter().all(|it| error.contains(it)), "{error}");
    }

    // What was built needs no files.
    write("ui/hud.dui", HUD);
    run("build").unwrap();
    fs::remove_dir_all(game.join("ui")).unwrap();
    assert!(std::process::Command::new(game.join("target/debug/game")).output().unwrap().status.success());
}
