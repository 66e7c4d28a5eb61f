//! Reads the JSON files of TexturePacker and Aseprite, in their forms with a hash and with an array.

use std::{collections::BTreeMap, fmt, path::Path};

use ::image::{RgbaImage, imageops};
use serde::{Deserialize, Deserializer, de};

use super::{
    ImageBrush,
    sheet::{Animation, Packed, PackedFrame, SpriteSheet},
};
use crate::{
    error::{Error, Result},
    geometry::Rect,
    image::Image,
    text_file,
};

const LARGEST_FILE_IN_MIB: u64 = 64;
/// A frame that is trimmed or turned is copied, whole and upright. The copies may have this many pixels together.
const MOST_COPIED_PIXELS: u64 = 64 << 20;
/// All animations together may list this many frames.
const MOST_ANIMATED_FRAMES: usize = 1 << 20;

/// What a sheet's JSON file says.
#[derive(Deserialize)]
pub(crate) struct SheetFile {
    frames: Frames,
    /// TexturePacker's: the names of each one's frames.
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
}

/// Aseprite's range of frames.
#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    /// Where it lies in the picture. Its size is the one that it has when it is upright.
    frame: Area,
    /// Whether it lies turned a quarter clockwise.
    #[serde(default)]
    rotated: bool,
    /// Where it lay before its clear edges were trimmed.
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// In milliseconds.
    duration: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: u16,
    #[serde(default)]
    y: u16,
    w: u16,
    h: u16,
}

/// In the order of the file, which a map would lose.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or a map of frames")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = map.next_entry::<String, Frame>()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}

impl Frame {
    /// Its size before it was trimmed.
    fn whole(&self) -> [u32; 2] {
        let Area { w, h, .. } = self.source_size.unwrap_or(self.frame);
        [w, h].map(u32::from)
    }

    fn needs_copy(&self) -> bool {
        self.rotated || self.whole() != [self.frame.w, self.frame.h].map(u32::from)
    }

    fn brush(&self, image: &Image) -> Result<ImageBrush> {
        let [x, y, w, h] = [self.frame.x, self.frame.y, self.frame.w, self.frame.h].map(u32::from);
        let (w, h) = if self.rotated { (h, w) } else { (w, h) };
        if x + w > image.size().x || y + h > image.size().y {
            let size = image.size();
            return Err(Error::Image(format!(
                "the frame {:?} lies outside its picture of {}×{}",
                self.filename, size.x, size.y
            )));
        }
        if !self.needs_copy() {
            return Ok(
                ImageBrush::new(image.clone()).region(Rect::new(x as f32, y as f32, w as f32, h as f32))
            );
        }
        let packed = imageops::crop_imm(&*image.0, x, y, w, h).to_image();
        let upright = if self.rotated { imageops::rotate270(&packed) } else { packed };
        let [width, height] = self.whole();
        let mut whole = RgbaImage::new(width, height);
        let [left, top] = self.sprite_source_size.map_or([0; 2], |place| [place.x, place.y]);
        imageops::replace(&mut whole, &upright, left.into(), top.into());
        Image::from_rgba(width, height, whole.into_raw()).map(ImageBrush::new)
    }
}

impl Tag {
    fn frames(&self) -> Vec<usize> {
        let mut frames: Vec<_> = (self.from..=self.to).collect();
        if matches!(self.direction, Direction::Reverse | Direction::PingpongReverse) {
            frames.reverse();
        }
        if matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse) && frames.len() > 2 {
            let way_back: Vec<_> = frames[1..frames.len() - 1].iter().rev().copied().collect();
            frames.extend(way_back);
        }
        frames
    }
}

impl SheetFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let wrong = |error: &dyn fmt::Display| {
            Error::Image(format!("expected a sheet's JSON, as TexturePacker and Aseprite write it ({error})"))
        };
        serde_json::from_str(&text_file::decode_text(bytes).map_err(|error| wrong(&error))?)
            .map_err(|error| wrong(&error))
    }

    /// The name of its picture, which lies beside it. Aseprite may write a whole path of the artist's machine.
    pub fn image_name(&self) -> Result<&str> {
        let path = self
            .meta
            .image
            .as_deref()
            .ok_or_else(|| Error::Image("the sheet names no `meta.image`".into()))?;
        Ok(path.rsplit(['/', '\\']).next().unwrap_or(path))
    }

    pub fn sheet(&self, image: &Image) -> Result<SpriteSheet> {
        let all = &self.frames.0;
        let copied = all
            .iter()
            .filter(|frame| frame.needs_copy())
            .map(|frame| frame.whole().map(u64::from).iter().product::<u64>());
        if all.is_empty() {
            return Err(Error::Image("the sheet has no frames".into()));
        } else if copied.sum::<u64>() > MOST_COPIED_PIXELS {
            return Err(Error::Image(
                "the sheet's trimmed and turned frames are over the limit of 256 MiB".into(),
            ));
        }
        let frame = |frame: &Frame| {
            let seconds =
                frame.duration.map(|milliseconds| crate::geometry::sanitize(milliseconds).max(1.0) / 1000.0);
            Ok(PackedFrame { name: frame.filename.as_str().into(), brush: frame.brush(image)?, seconds })
        };
        Ok(SpriteSheet::packed(Packed {
            frames: all.iter().map(frame).collect::<Result<_>>()?,
            animations: self.animations()?,
        }))
    }

    fn animations(&self) -> Result<Vec<Animation>> {
        let all = &self.frames.0;
        let wrong = |name: &str| {
            Error::Image(format!("the animation {name:?} has a frame that the sheet lacks, or none"))
        };
        let (mut animations, mut count) = (Vec::new(), 0);
        for tag in &self.meta.frame_tags {
            if tag.from > tag.to || tag.to >= all.len() {
                return Err(wrong(&tag.name));
            }
            count += tag.to - tag.from + 1;
            if count > MOST_ANIMATED_FRAMES {
                return Err(Error::Image(format!(
                    "the sheet's animations are over the limit of {MOST_ANIMATED_FRAMES} frames"
                )));
            }
            animations.push(Animation { name: tag.name.clone(), frames: tag.frames() });
        }
        let indices: BTreeMap<_, _> = all.iter().map(|frame| &frame.filename).zip(0..).collect();
        for (name, frames) in &self.animations {
            let frames: Option<Vec<_>> = frames.iter().map(|frame| indices.get(frame).copied()).collect();
            let frames = frames.filter(|frames| !frames.is_empty()).ok_or_else(|| wrong(name))?;
            animations.push(Animation { name: name.clone(), frames });
        }
        Ok(animations)
    }
}

impl SpriteSheet {
    /// Reads a JSON file of TexturePacker or Aseprite, of up to 64 MiB, and the picture that it names beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = text_file::read_bytes(path, LARGEST_FILE_IN_MIB).map_err(Error::io(path))?;
        let file = SheetFile::parse(&bytes).map_err(|error| error.in_file(path))?;
        let image =
            Image::open(path.with_file_name(file.image_name().map_err(|error| error.in_file(path))?))?;
        file.sheet(&image).map_err(|error| error.in_file(path))
    }

    /// Cuts a picture as the bytes of such a file say. Frames that were trimmed or turned are made whole and upright again.
    pub fn from_json(json: &[u8], image: &Image) -> Result<Self> {
        SheetFile::parse(json)?.sheet(image)
    }
}
