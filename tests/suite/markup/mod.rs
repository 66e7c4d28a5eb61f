mod bad_input;
mod bindings;
mod build_script;
#[cfg(feature = "cli")]
mod command;
mod diagnostics;
mod dream;
mod identity;
mod language;
mod motion;
mod own;
mod reload;
mod skins;

use std::{
    collections::HashMap,
    io::ErrorKind,
    sync::{Arc, Mutex},
};

use proscenium::{Assets, Routed, markup::Library, prelude::*, testing::Harness};

use crate::common::*;

/// Files in memory that a test can save again.
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<HashMap<String, Vec<u8>>>>);

impl Disk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let disk = Self::default();
        files.iter().for_each(|(path, text)| disk.save(path, text));
        disk
    }

    pub fn save(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.0.lock().unwrap().insert(path.into(), bytes.as_ref().into());
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.0.lock().unwrap()[path].clone()).unwrap();
        assert!(text.contains(old), "{old:?} is not in {text}");
        self.save(path, text.replace(old, new));
    }

    pub fn library(&self) -> Library {
        let files = self.0.clone();
        Library::new(Assets::reader(move |path| {
            Ok(files.lock().unwrap().get(path).ok_or(ErrorKind::NotFound)?.clone())
        }))
    }
}

pub struct Stage {
    pub game: Harness,
    pub screen: ScreenId,
    pub library: Library,
    pub disk: Disk,
}

/// An 800×600 UI that shows `main.dui`.
pub fn stage(main: &str) -> Stage {
    stage_with(main, &[], |_| {})
}

pub fn stage_with(main: &str, others: &[(&str, &str)], prepare: impl FnOnce(&mut Library)) -> Stage {
    let disk = Disk::with(&[&[("main.dui", main)], others].concat());
    let (mut library, mut game) = (disk.library(), Harness::new(800, 600));
    prepare(&mut library);
    let class = library.load("main.dui").unwrap_or_else(|error| panic!("{error}"));
    assert!(library.warnings().is_empty(), "{}", library.warnings()[0]);
    let screen = game.open(Layer::MENU, &class);
    Stage { game, screen, library, disk }
}

impl Stage {
    pub fn set(&mut self, path: &str, data: impl Into<Data>) {
        self.game.ui.edit(self.screen).unwrap().set_data(path, data).unwrap();
        self.game.frame();
    }

    pub fn data(&self, path: &str) -> Data {
        self.game.ui.get(self.screen).unwrap().data(path).clone()
    }

    pub fn labels(&self) -> String {
        self.game.labels().join(" ")
    }

    pub fn rect(&mut self, name: &str) -> [f32; 4] {
        let rect = self.game.rect(name);
        [rect.min.x, rect.min.y, rect.width(), rect.height()]
    }

    /// As in `Buy[3] Close[]`.
    pub fn routes(&mut self) -> String {
        let all = self.game.drain::<Routed>().into_iter().map(|it| format!("{}{:?}", it.name, it.arguments));
        all.collect::<Vec<_>>().join(" ")
    }
}

macro_rules! data {
    ($($json:tt)*) => { proscenium::Data::of(&serde_json::json!($($json)*)).unwrap() };
}
use data;
