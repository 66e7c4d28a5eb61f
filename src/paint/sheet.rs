//! Pictures that hold many frames.

use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::ImageBrush;
use crate::geometry::{Rect, sanitize};

/// The frames in one picture: equal cells, which are counted row by row, or those that a packer's JSON file lists.
///
/// ```
/// # use proscenium::{Image, prelude::*, SpriteSheet};
/// # let art = Image::from_rgba(64, 32, vec![255; 64 * 32 * 4])?;
/// let coins = SpriteSheet::new(art, 4, 2);
/// let (still, spinning) = (image(coins.frame(5)), sprite(coins).frame_rate(12.0));
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    cut: Cut,
    /// At least 1.
    frames: u32,
}

#[derive(Clone, Debug, PartialEq)]
enum Cut {
    Cells(Arc<Cells>),
    Packed(Arc<Packed>),
}

#[derive(Clone, Debug, PartialEq)]
struct Cells {
    whole: ImageBrush,
    counts: UVec2,
    spacing: Vec2,
    margin: Vec2,
}

#[derive(Debug, PartialEq)]
pub(super) struct Packed {
    pub frames: Vec<PackedFrame>,
    pub animations: Vec<Animation>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PackedFrame {
    pub name: Arc<str>,
    pub brush: ImageBrush,
    pub seconds: Option<f32>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Animation {
    pub name: String,
    /// At least one.
    pub frames: Vec<usize>,
}

impl Cells {
    fn frame(&self, index: u32) -> ImageBrush {
        let (counts, region) = (self.counts.as_vec2(), self.whole.region);
        let room = region.size() - 2.0 * self.margin - self.spacing * (counts - 1.0);
        let size = (room / counts).floor().max(Vec2::ONE);
        let cell = UVec2::new(index % self.counts.x, index / self.counts.x).as_vec2();
        self.whole.clone().region(Rect::at(region.min + self.margin + cell * (size + self.spacing), size))
    }
}

impl SpriteSheet {
    /// Cuts a picture, or a brush's region, into this many columns and rows: at least one, and at most one to a pixel.
    pub fn new(picture: impl Into<ImageBrush>, columns: u32, rows: u32) -> Self {
        let whole = picture.into();
        let counts = UVec2::new(columns, rows).clamp(UVec2::ONE, whole.region.size().as_uvec2());
        let cells = Cells { whole, counts, spacing: Vec2::ZERO, margin: Vec2::ZERO };
        Self { frames: counts.x.saturating_mul(counts.y), cut: Cut::Cells(Arc::new(cells)) }
    }

    /// It must have a frame.
    pub(super) fn packed(packed: Packed) -> Self {
        Self { frames: packed.frames.len() as u32, cut: Cut::Packed(Arc::new(packed)) }
    }

    /// Says how many pixels lie between its columns, and between its rows. A packer's file knows that itself.
    #[must_use]
    pub fn spacing(self, x: f32, y: f32) -> Self {
        self.with_cells(|cells| cells.spacing = whole_pixels(x, y))
    }

    /// Says how many pixels lie beside its outer columns, and above and below its outer rows.
    #[must_use]
    pub fn margin(self, x: f32, y: f32) -> Self {
        self.with_cells(|cells| cells.margin = whole_pixels(x, y))
    }

    /// Leaves out the frames after this many, for a sheet whose last row is not full.
    #[must_use]
    pub fn first(self, frames: u32) -> Self {
        Self { frames: frames.clamp(1, self.frames), ..self }
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// One frame. After the last comes the first again.
    pub fn frame(&self, index: u32) -> ImageBrush {
        match &self.cut {
            Cut::Cells(cells) => cells.frame(index % self.frames),
            Cut::Packed(packed) => packed.frames[(index % self.frames) as usize].brush.clone(),
        }
    }

    /// How long a frame shows, if its file says.
    pub fn seconds_of(&self, index: u32) -> Option<f32> {
        self.listed()?.frames[(index % self.frames) as usize].seconds
    }

    /// The frame that its file gives this name, with or without the extension that it has there.
    pub fn named(&self, name: &str) -> Option<ImageBrush> {
        let frames = &self.listed()?.frames;
        let has_stem =
            |frame: &&PackedFrame| frame.name.rsplit_once('.').is_some_and(|(stem, _)| stem == name);
        let found = frames.iter().find(|frame| *frame.name == *name).or_else(|| frames.iter().find(has_stem));
        found.map(|frame| frame.brush.clone())
    }

    /// The frames of one of its file's tags or animations, in the order in which they play.
    pub fn animation(&self, name: &str) -> Option<Self> {
        let packed = self.listed()?;
        let animation = packed.animations.iter().find(|animation| animation.name == name)?;
        let frames = animation.frames.iter().map(|&index| packed.frames[index].clone()).collect();
        Some(Self::packed(Packed { frames, animations: Vec::new() }))
    }

    fn listed(&self) -> Option<&Packed> {
        if let Cut::Packed(packed) = &self.cut { Some(packed) } else { None }
    }

    fn with_cells(mut self, change: impl FnOnce(&mut Cells)) -> Self {
        if let Cut::Cells(cells) = &mut self.cut {
            change(Arc::make_mut(cells));
        }
        self
    }
}

fn whole_pixels(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y).map(sanitize).max(Vec2::ZERO).round()
}
