//! Trees and shorthands that many tests use.

use proscenium::{Edit, Image, Rect, prelude::*, testing::Harness};

/// What a button made by [`item`] sends.
#[derive(Clone, Debug, PartialEq)]
pub struct Clicked(pub String);

/// A 120×40 button that is named and labelled alike.
pub fn item(name: &str) -> Element<Button> {
    button(name).name(name).size(120.0, 40.0).padding(0.0).on_click(Clicked(name.into()))
}

pub fn menu(names: &[&str]) -> Element<Panel> {
    column().gap(10.0).extend(names.iter().map(|name| item(name)))
}

/// Buttons named `0`, `1` and so on.
pub fn numbered(range: std::ops::Range<usize>) -> Vec<Element<Button>> {
    range.map(|index| item(&index.to_string())).collect()
}

/// A plain box.
pub fn block(name: &str, width: f32, height: f32) -> Element<Panel> {
    column().name(name).size(width, height)
}

/// An 800×600 UI with a menu in its top left corner.
pub fn showing<W: ?Sized>(tree: Element<W>) -> Harness {
    let mut game = Harness::new(800, 600);
    game.open(Layer::MENU, Screen::new(tree.erase().anchor(Anchor::TOP_LEFT)).backdrop(false));
    game
}

pub trait Shorthands {
    fn edit(&mut self, name: &str) -> Edit<'_>;
    fn set_text(&mut self, name: &str, words: &str);
    fn rect(&mut self, name: &str) -> Rect;
    fn clicks(&mut self) -> Vec<String>;
    fn notices(&mut self) -> Vec<(PlayerId, Notice)>;
    /// Presses each key, and lists where focus is after each.
    fn walk(&mut self, keys: &[Key]) -> String;
}

impl Shorthands for Harness {
    fn edit(&mut self, name: &str) -> Edit<'_> {
        let id = self.widget(name).id();
        self.ui.edit(id).unwrap()
    }

    fn set_text(&mut self, name: &str, words: &str) {
        self.edit(name).set_property("text", words).unwrap();
    }

    fn rect(&mut self, name: &str) -> Rect {
        self.settle();
        self.widget(name).rect()
    }

    fn clicks(&mut self) -> Vec<String> {
        self.drain::<Clicked>().into_iter().map(|clicked| clicked.0).collect()
    }

    fn notices(&mut self) -> Vec<(PlayerId, Notice)> {
        self.ui.drain_messages().map(|message| (message.player, message.value)).collect()
    }

    fn walk(&mut self, keys: &[Key]) -> String {
        let stops = keys.iter().map(|&key| {
            self.press(key);
            self.focused().unwrap_or("-").to_owned()
        });
        stops.collect::<Vec<_>>().join(" ")
    }
}

pub fn picture(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let pixels = (0..width * height).flat_map(|index| pixel(index % width, index / width));
    Image::from_rgba(width, height, pixels.collect()).unwrap()
}

/// The largest difference in any channel of any pixel.
pub fn difference(a: &Image, b: &Image) -> u8 {
    assert_eq!(a.size(), b.size());
    a.as_bytes().iter().zip(b.as_bytes()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// How many seeds a property test tries. `PROSCENIUM_SEEDS` asks for more.
pub fn seeds(usual: u64) -> u64 {
    std::env::var("PROSCENIUM_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

pub fn cargo() -> std::process::Command {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    // Cargo sets these for a test. Some build scripts watch them, and would rebuild all that depends on them.
    std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        .for_each(|(name, _)| _ = cargo.env_remove(name));
    cargo
}

pub const UP: Key = Key::ArrowUp;
pub const DOWN: Key = Key::ArrowDown;
pub const LEFT: Key = Key::ArrowLeft;
pub const RIGHT: Key = Key::ArrowRight;

pub const ONE: PlayerId = PlayerId::ONE;
pub const TWO: PlayerId = PlayerId::TWO;

/// Draws as a game would, with no transition finished first.
pub fn offscreen(game: &mut Harness) -> Image {
    let mut offscreen = proscenium::testing::with_gpu(|gpu| proscenium::Offscreen::new(gpu).unwrap());
    offscreen.render(&mut game.ui).unwrap()
}
