//! A flip-book.

use std::time::Duration;

use glam::Vec2;

use super::{Fit, picture::measure_keeping_shape};
use crate::properties;
use crate::{
    paint::SpriteSheet,
    tree::{AnyProperty, Element, MeasureCx, Offer, PaintCx, Widget},
};

/// Shows one cell of a [`SpriteSheet`], or plays them in turn.
#[derive(Debug)]
pub struct Sprite {
    sheet: SpriteSheet,
    frame: u32,
    frame_rate: f32,
    /// When it began to play.
    since: Option<Duration>,
}

/// The first cell of a sheet. Give it a `frame_rate`, or animate its `frame`.
pub fn sprite(sheet: SpriteSheet) -> Element<Sprite> {
    Element::new(Sprite { sheet, frame: 0, frame_rate: 0.0, since: None })
}

properties!(Sprite {
    /// The cell that shows, or that it starts on.
    FRAME, frame(u32), set_frame: u32 = frame, Paint;
    /// How many cells it goes through in a second, round and round. At 0, or under reduced motion, it stands still.
    FRAME_RATE, frame_rate(f32), set_frame_rate: f32 = frame_rate, Paint;
});

impl crate::tree::Edit<'_, Sprite> {
    /// Shows the cells of another sheet.
    pub fn set_sheet(&mut self, sheet: SpriteSheet) -> &mut Self {
        self.update(crate::style::Level::Layout, |it| it.sheet = sheet)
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
        let plays = self.frame_rate >= 1e-3 && !cx.reduced_motion();
        self.since = plays.then(|| self.since.unwrap_or(cx.now()));
        let played = self.since.map_or(0, |since| {
            let played = ((cx.now() - since).as_secs_f64() * f64::from(self.frame_rate) + 1e-4).floor();
            cx.repaint_at(
                since + Duration::from_secs_f64((played + 1.0 - 5e-5) / f64::from(self.frame_rate)),
            );
            played as u64
        });
        let cell =
            self.sheet.frame(((u64::from(self.frame) + played) % u64::from(self.sheet.frames())) as u32);
        cx.fill(Fit::Contain.place(cell.size(), cx.content_rect()), cx.style().corner_radius, cell);
    }
}
