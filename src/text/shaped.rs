//! Glyphs on their lines.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Fonts, TextAlign, TextStyle, face::FaceId};
use crate::{color::Color, geometry::Rect, gradient::Gradient, locale::ReadingDirection};

/// How far glyphs are taken to reach past their em, in ems.
const OVERHANG: f32 = 0.3;
/// How far above the baseline the middle of a room lies, in ems. That is half the height of a capital.
const ROOM_RISE: f32 = 0.36;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Marks: u8 {
        /// It is the first glyph of a cluster, which is never taken apart. The next three are only on such a one.
        const START = 1;
        /// A line may start with it.
        const MAY_BREAK = 1 << 1;
        /// Not even a word that is too long for a line is broken before it.
        const CLINGS = 1 << 2;
        /// It may hang past the end of a line.
        const SPACE = 1 << 3;
        /// It is not drawn.
        const BLANK = 1 << 4;
        /// It keeps room for something else, which is `nudge.y` high.
        const ROOM = 1 << 5;
        /// It is a hyphen, `nudge.x` wide, that shows only at the end of a line.
        const SOFT = 1 << 6;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glyph {
    pub id: u16,
    pub face: FaceId,
    pub run: u16,
    /// Odd where it runs from right to left.
    pub level: u8,
    pub marks: Marks,
    /// The byte of the text that its cluster starts at.
    pub start: u32,
    /// Its left edge.
    pub x: f32,
    pub advance: f32,
    /// From there on the baseline to where it is drawn.
    pub nudge: Vec2,
}

/// The look of some glyphs. The first is the widget's own.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderer reads some of it"))]
pub(crate) struct Run {
    /// The face whose measures count. Those that stand in for it do not move the baseline.
    pub face: FaceId,
    pub size: f32,
    pub rise: f32,
    pub underline: bool,
    pub strike: bool,
    pub color: Option<Color>,
    pub fill: Option<Gradient>,
    pub motion: Option<super::LetterMotion>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub glyphs: Range<u32>,
    pub bytes: Range<u32>,
    pub is_right_to_left: bool,
    /// Whether the next line goes on with its paragraph.
    pub wraps: bool,
    /// Without the spaces that hang.
    pub rect: Rect,
    pub baseline: f32,
}

/// Positioned glyphs, in reading order. They never change, so the display list can share them.
#[derive(Debug, Default)]
pub(crate) struct Shaped {
    pub glyphs: Box<[Glyph]>,
    pub runs: SmallVec<[Run; 1]>,
    /// At least one.
    pub lines: SmallVec<[Line; 1]>,
    /// The extent of the lines, rounded up: a box of exactly this width never breaks them again.
    pub size: Vec2,
    /// Holds every glyph.
    pub ink: Rect,
    /// How much of the spare width of its box lies on its left.
    pub share_before: f32,
    /// Whether some of it has given way to an ellipsis.
    pub is_cut: bool,
    /// Whether a word has been broken that was too long for a line.
    pub splits_word: bool,
}

impl Glyph {
    pub fn is_drawn(&self) -> bool {
        !self.marks.contains(Marks::BLANK)
    }
}

impl Run {
    /// How far its line reaches above and below the baseline.
    fn reach(&self, fonts: &Fonts, style: &TextStyle) -> Vec2 {
        let face = fonts.face(self.face);
        let height =
            (self.size * crate::geometry::sanitize(style.line_height).clamp(0.1, 100.0)).round().max(1.0);
        let above = (height + (face.ascent - face.descent) * self.size) * 0.5;
        // Raised and lowered text does not push lines apart.
        Vec2::new(above, height - above)
    }
}

impl Shaped {
    pub fn glyphs_of(&self, line: &Line) -> &[Glyph] {
        &self.glyphs[line.glyphs.start as usize..line.glyphs.end as usize]
    }

    pub fn run_of(&self, glyph: &Glyph) -> &Run {
        &self.runs[usize::from(glyph.run)]
    }

    pub fn largest_size(&self) -> f32 {
        self.runs.iter().map(|run| run.size).fold(0.0, f32::max)
    }

    /// The box of a glyph that keeps room.
    pub(super) fn room(&self, glyph: &Glyph, baseline: f32) -> Rect {
        let run = self.run_of(glyph);
        Rect::new(
            glyph.x,
            baseline - run.rise - run.size * ROOM_RISE - glyph.nudge.y * 0.5,
            glyph.advance,
            glyph.nudge.y,
        )
    }

    /// Gives each glyph and line its place. Justified lines fill `width`.
    pub(super) fn placed(mut self, fonts: &Fonts, style: &TextStyle, width: Option<f32>) -> Self {
        let starts_right = self.lines[0].is_right_to_left || style.direction == ReadingDirection::RightToLeft;
        self.share_before = match (style.align, starts_right) {
            (TextAlign::Center, _) => 0.5,
            (TextAlign::End, false) | (TextAlign::Start | TextAlign::Justify, true) => 1.0,
            _ => 0.0,
        };
        self.size = Vec2::ZERO;
        self.ink = Rect::NOTHING;
        for index in 0..self.lines.len() {
            let (reach, line) = (self.reach(&self.lines[index], fonts, style), &mut self.lines[index]);
            let glyphs = &mut self.glyphs[line.glyphs.start as usize..line.glyphs.end as usize];
            let justified = width.filter(|_| style.align == TextAlign::Justify && line.wraps);
            line.rect = Rect::new(
                0.0,
                self.size.y,
                place_across(glyphs, line, justified),
                reach.element_sum().round(),
            );
            line.baseline = self.size.y + reach.x;
            self.size = self.size.max(line.rect.max);
        }
        for line in &mut self.lines {
            let shift = (self.size.x - line.rect.width()) * self.share_before;
            line.rect = line.rect.translate(Vec2::X * shift);
            for glyph in &mut self.glyphs[line.glyphs.start as usize..line.glyphs.end as usize] {
                glyph.x += shift;
                let (size, face) = (self.runs[usize::from(glyph.run)].size, fonts.face(glyph.face));
                if glyph.is_drawn() {
                    let (pen, overhang) = (Vec2::new(glyph.x, line.baseline) + glyph.nudge, size * OVERHANG);
                    self.ink = self.ink.union(Rect {
                        min: pen - Vec2::new(overhang, size * face.ascent.max(1.0 + OVERHANG)),
                        max: pen
                            + Vec2::new(glyph.advance.max(0.0) + overhang, size * face.descent.max(OVERHANG)),
                    });
                }
            }
        }
        self.size = self.size.ceil();
        self
    }

    fn reach(&self, line: &Line, fonts: &Fonts, style: &TextStyle) -> Vec2 {
        let (mut reach, mut run) = (self.runs[0].reach(fonts, style), 0);
        for glyph in self.glyphs_of(line) {
            if std::mem::replace(&mut run, glyph.run) != glyph.run && self.run_of(glyph).rise == 0.0 {
                reach = reach.max(self.run_of(glyph).reach(fonts, style));
            }
            if glyph.marks.contains(Marks::ROOM) {
                let room = self.room(glyph, 0.0);
                reach = reach.max(Vec2::new(-room.min.y, room.max.y));
            }
        }
        reach
    }
}

/// Gives the glyphs of a line their places from 0 on, and returns its width.
fn place_across(glyphs: &mut [Glyph], line: &Line, justified: Option<f32>) -> f32 {
    let is_space = |glyph: &Glyph| glyph.marks.contains(Marks::SPACE);
    let hanging = if line.wraps { glyphs.iter().rev().take_while(|it| is_space(it)).count() } else { 0 };
    let (glyphs, hanging) = glyphs.split_at_mut(glyphs.len() - hanging);
    if let Some(width) = justified {
        let spare = width - glyphs.iter().map(|it| it.advance).sum::<f32>();
        let more = spare.max(0.0) / glyphs.iter().filter(|it| is_space(it)).count() as f32;
        for it in glyphs.iter_mut().filter(|it| is_space(it)) {
            it.advance += more;
        }
    }
    let mut width = 0.0;
    let mut put = |glyph: &mut Glyph| (glyph.x, width) = (width, width + glyph.advance);
    if glyphs.iter().all(|it| it.level == 0) {
        glyphs.iter_mut().for_each(put);
    } else {
        let levels: Vec<_> = glyphs.iter().map(|it| it.level.into()).collect();
        for index in unicode_bidi::BidiInfo::reorder_visual(&levels) {
            put(&mut glyphs[index]);
        }
    }
    for glyph in hanging {
        glyph.x = if line.is_right_to_left { 0.0 } else { width };
        glyph.advance = 0.0;
        glyph.level = line.is_right_to_left.into();
    }
    width.max(0.0)
}

impl PartialEq for Shaped {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
