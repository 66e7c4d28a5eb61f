//! Each limit refuses by name, in a process that has less memory than the input would take.

use std::{fs, process::Command};

use proscenium::{
    Assets, Error, Image, Language, MAX_WIDGETS, Settings, markup::Library, prelude::*, testing::Script,
};

use crate::common::*;

const CAP_IN_KIB: u32 = 1_500_000;
const UNDER_CAP: &str = "PROSCENIUM_UNDER_CAP";

#[track_caller]
fn assert_refused<T>(outcome: proscenium::Result<T>, limit: &str) {
    let error = outcome.err().expect(limit).to_string();
    assert!(error.contains(limit), "{error}");
}

#[test]
fn each_holds_under_a_memory_cap() {
    if std::env::var_os(UNDER_CAP).is_some() {
        return [files, trees, pictures, words].into_iter().for_each(|it| it());
    }
    let script =
        format!("ulimit -v {CAP_IN_KIB} && exec \"$0\" --exact {}", std::thread::current().name().unwrap());
    let output = Command::new("sh")
        .args(["-c", &script])
        .arg(std::env::current_exe().unwrap())
        .env(UNDER_CAP, "1")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

fn files() {
    let (folder, mut ui) = (tempfile::tempdir().unwrap(), Ui::new());
    let path = folder.path().join("huge.dui");
    // It is sparse, and takes no room on the disk.
    fs::File::create(&path).unwrap().set_len(8 << 30).unwrap();
    assert_refused(Library::new(Assets::folder(folder.path())).load("huge.dui"), "16 MiB");
    assert_refused(Image::open(&path), "256 MiB");
    assert_refused(ui.load_font(&path), "256 MiB");
    assert_refused(ui.load_translations(Language::ENGLISH, &path), "64 MiB");
    assert_refused(Settings::default().load(&path), "1 MiB");
    assert_refused(Script::open(&path), "128 MiB");
    #[cfg(feature = "svg")]
    assert_refused(proscenium::Svg::open(&path), "16 MiB");
}

fn trees() {
    let mut game = showing(column().extend(std::iter::repeat_with(column)));
    assert!(game.labels()[0].contains("more than 1000000 widgets"));
    game.open(Layer::MENU, column().name("Room"));
    let outcome = game.edit("Room").append(column().extend((1..MAX_WIDGETS).map(|_| column())));
    assert!(matches!(outcome, Err(Error::TooManyWidgets { .. })));

    let load = |files: Vec<(String, String)>| Library::new(Assets::embedded(files)).load("c0.dui");
    assert_refused(load(vec![("c0.dui".into(), "Row { ".repeat(100_000))]), "128");
    let tenfold = |level: usize| {
        format!(
            "Row {{ {} }}",
            if level < 9 { format!("/c{} {{ }} ", level + 1).repeat(10) } else { String::new() }
        )
    };
    assert_refused(load((0..10).map(|it| (format!("c{it}.dui"), tenfold(it))).collect()), "widgets");
}

fn pictures() {
    // A whole header that promises 60,000 pixels a side, and the start of the data.
    let png =
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xea\x60\0\0\xea\x60\x08\x06\0\0\0\x80\xd2\x75\x42\0\0\0\0IDAT";
    assert_refused(Image::decode(png), "16384");
    assert_refused(Image::from_rgba(60_000, 60_000, Vec::new()), "16384");
}

fn words() {
    let mut game = showing(column().children((
        text("word ".repeat(10_000_000)).width(500.0).name("Book"),
        text("A").font_size(1e9).name("Giant"),
    )));
    assert!(game.rect("Book").height() < 200_000.0 && game.rect("Giant").height() < 20_000.0);
}
