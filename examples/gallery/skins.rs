//! The page of two skins that are written only in files, which lie in `skins/`.

use proscenium::{Assets, Result, markup::Library, prelude::*};

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("skins/", $name)))),*]
    };
}

pub fn library() -> Library {
    Library::new(Assets::embedded(files!(
        "page.dui",
        "title.dui",
        "heist.dui",
        "rays.wgsl",
        "orbit.dui",
        "planet.wgsl"
    )))
}

pub fn page() -> Result<Element<Panel>> {
    Ok(column().child(library().load("page.dui")?.instance().grow(1.0)))
}
