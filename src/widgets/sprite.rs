//! A flip-book.

use std::time::Duration;

use glam::Vec2;

use super::{Fit, picture::measure_keeping_shape, properties::documented};
use crate::properties;
use crate::{
    paint::SpriteSheet,
    style::Level,
    tree::{AnyProperty, Element, MeasureCx, Offer, PaintCx, Property, Widget},
};

/// Shows one cell of a [`SpriteSheet`], or plays them in turn.
#[derive(Debug)]
pub struct Sprite {
    sheet: SpriteSheet,
    frame: u32,
    frame_rate: f32,
    speed: f32,
    looping: bool,
    /// When it began to play, and the sheet that it has played since.
    since: Option<(Duration, SpriteSheet)>,
}

/// The first cell of a sheet. Give it a `frame_rate`, or animate its `frame`. A sheet whose file has times plays by those.
pub fn sprite(sheet: SpriteSheet) -> Element<Sprite> {
    Element::new(Sprite { sheet, frame: 0, frame_rate: 0.0, speed: 1.0, looping: true, since: None })
}

properties!(Sprite, also SHEET {
    /// The cell that shows, or that it starts on.
    FRAME, frame(u32), set_frame: u32 = frame, Paint;
    /// How many cells it goes through in a second. At 0 it goes by the sheet's own times, and stands still if that has none.
    FRAME_RATE, frame_rate(f32), set_frame_rate: f32 = frame_rate, Paint;
    /// How much faster than that it plays. At 0, or under reduced motion, it stands still.
    SPEED, speed(f32), set_speed: f32 = speed, Paint;
    /// Whether it starts again after the last cell, or stays there.
    LOOPING, looping(bool), set_looping: bool = looping, Paint;
});

impl crate::tree::Edit<'_, Sprite> {
    /// Shows the cells of another sheet.
    pub fn set_sheet(&mut self, sheet: SpriteSheet) -> &mut Self {
        self.set(Sprite::SHEET, sheet)
    }
}

impl Sprite {
    documented! {
            /// Its frames. Another sheet plays from its start.
            pub const SHEET: Property<Self, SpriteSheet> =
                Property::new("sheet", Level::Layout, |it| &it.sheet, |it| &mut it.sheet);
    }

    /// How long a frame shows at a speed of 1, if it plays.
    fn seconds_of(&self, frame: u32) -> Option<f64> {
        if self.frame_rate >= 1e-3 {
            Some(f64::from(self.frame_rate).recip())
        } else {
            self.sheet.seconds_of(frame).map(f64::from)
        }
    }

    /// The frame that shows after it has played so long, and how much longer that does unless it is the last for good.
    fn frame_after(&self, played: f64) -> (u32, Option<f64>) {
        let (count, first) = (self.sheet.frames(), self.frame % self.sheet.frames());
        let seconds_of = |frame| self.seconds_of(frame).unwrap_or(0.0);
        // Frame times seldom add up to a round number.
        let mut left = played + 1e-5;
        if self.frame_rate >= 1e-3 {
            let steps = (left / seconds_of(0)).floor();
            let frame = f64::from(first) + steps;
            return match frame >= f64::from(count - 1) && !self.looping {
                true => (count - 1, None),
                false => ((frame % f64::from(count)) as u32, Some((steps + 1.0) * seconds_of(0) - left)),
            };
        }
        if self.looping {
            left %= (0..count).map(seconds_of).sum::<f64>();
        }
        let end = if self.looping { first + count } else { count - 1 };
        for frame in first..end {
            left -= seconds_of(frame);
            if left < 0.0 {
                return (frame, Some(-left));
            }
        }
        (count - 1, None)
    }
}

impl Widget for Sprite {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn measure(&mut self, _cx: &mut MeasureCx, offer: Offer) -> Vec2 {
        measure_keeping_shape(self.sheet.frame(0).size(), offer)
    }

    fn stretches(&self) -> bool {
        false
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let plays = self.seconds_of(0).is_some() && self.speed >= 1e-3 && !cx.reduced_motion();
        self.since.take_if(|(_, sheet)| !plays || *sheet != self.sheet);
        let mut frame = self.frame;
        if plays {
            let (since, speed) =
                (self.since.get_or_insert_with(|| (cx.now(), self.sheet.clone())).0, f64::from(self.speed));
            let (shown, left) = self.frame_after((cx.now() - since).as_secs_f64() * speed);
            frame = shown;
            if let Some(left) = left {
                cx.repaint_at(cx.now() + Duration::from_secs_f64((left + 5e-6).max(0.0) / speed));
            }
        }
        let cell = self.sheet.frame(frame);
        cx.fill(Fit::Contain.place(cell.size(), cx.content_rect()), cx.style().corner_radius, cell);
    }
}
