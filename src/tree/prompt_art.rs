//! A game's own pictures of keys and buttons.

use rustc_hash::FxHashMap;

use crate::{
    input::{Input, PadButton, PadFamily},
    paint::{ImageBrush, SpriteSheet},
};

/// Pictures that stand in for the built-in icons wherever a prompt shows. Give it to
/// [`Ui::set_prompt_art`](crate::Ui::set_prompt_art). What it has no picture for keeps its icon.
///
/// Each is drawn as high as an icon, and as wide as its shape makes it.
///
/// ```
/// # use proscenium::{Image, PadFamily, PromptArt, SpriteSheet, prelude::*};
/// # let (sheet, space_bar) = (Image::from_rgba(4, 1, vec![255; 16])?, Image::from_rgba(2, 1, vec![255; 8])?);
/// let faces = [PadButton::South, PadButton::East, PadButton::West, PadButton::North];
/// let art = PromptArt::new().family(PadFamily::Xbox, &SpriteSheet::new(sheet, 4, 1), faces).input(Key::Space, space_bar);
/// Ui::new().set_prompt_art(art);
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PromptArt {
    for_all: FxHashMap<Input, ImageBrush>,
    by_family: FxHashMap<(PadFamily, PadButton), ImageBrush>,
}

impl PromptArt {
    /// With no pictures.
    pub fn new() -> Self {
        Self::default()
    }

    /// The picture of a key, a mouse button, a turn of the wheel, or a button of every family of pads.
    ///
    /// A key's picture goes with what is printed on it: that of `KeyZ` also shows for the key that types Z in France.
    pub fn input(mut self, input: impl Into<Input>, picture: impl Into<ImageBrush>) -> Self {
        self.for_all.insert(input.into(), picture.into());
        self
    }

    /// The picture of one family's button.
    pub fn button(mut self, family: PadFamily, button: PadButton, picture: impl Into<ImageBrush>) -> Self {
        self.by_family.insert((family, button), picture.into());
        self
    }

    /// The pictures of one family's buttons, which are the frames of a sheet in this order.
    pub fn family(
        self,
        family: PadFamily,
        sheet: &SpriteSheet,
        buttons: impl IntoIterator<Item = PadButton>,
    ) -> Self {
        let frames = buttons.into_iter().zip(0..sheet.frames());
        frames.fold(self, |art, (button, frame)| art.button(family, button, sheet.frame(frame)))
    }

    /// The picture that it has for an input. The family matters only for a pad's.
    pub fn get(&self, input: Input, family: PadFamily) -> Option<&ImageBrush> {
        let of_family = match input {
            Input::Pad(button) => self.by_family.get(&(family, button)),
            _ => None,
        };
        of_family.or(self.for_all.get(&input))
    }
}
