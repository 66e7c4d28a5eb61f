//! The ruler and the tracks of the timeline's panel.

use proscenium::{
    FillRule, Path, Rect,
    markup::{KeyDetail, KeyId},
    prelude::*,
    widget::{Event, EventCx, Interaction, Level, PaintCx, TextBlock},
};

use super::{
    command::{Animation, Command},
    skin::{ACCENT, KEYING, MUTED, RULE, TEXT},
};

/// The room before the time 0 and after the last that shows.
const MARGIN: f32 = 12.0;
/// Half the width of a key, and how near the pointer must be to hold it.
const KEY_RADIUS: f32 = 6.0;
/// The times on the ruler are at least this far apart.
const LEAST_LABEL_GAP: f32 = 56.0;

/// The times that all lanes show.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TimeView {
    /// The time at the right end.
    pub span: f32,
    /// Where the timeline ends.
    pub length: f32,
    pub playhead: f32,
}

/// The ruler, or one track.
#[derive(Default)]
pub struct Lane {
    pub view: TimeView,
    /// The ruler has none.
    pub track: Option<LaneTrack>,
    /// The time of each cue, which the ruler marks.
    pub cues: Vec<f32>,
    held: Option<Held>,
    labels: Vec<TextBlock>,
}

#[derive(Clone, PartialEq)]
pub struct LaneTrack {
    pub timeline: String,
    pub index: usize,
    pub keys: Vec<KeyDetail>,
    /// The time of its selected key.
    pub selected: Option<f32>,
}

#[derive(Clone, Copy)]
enum Held {
    Playhead,
    /// A key's index, and the time that it has been dragged to if it has.
    Key(usize, Option<f32>),
}

impl TimeView {
    fn x(self, seconds: f32, width: f32) -> f32 {
        MARGIN + seconds / self.span * (width - 2.0 * MARGIN)
    }

    /// To the nearest hundredth of a second.
    fn seconds(self, x: f32, width: f32) -> f32 {
        (((x - MARGIN) / (width - 2.0 * MARGIN)).clamp(0.0, 1.0) * self.span * 100.0).round() / 100.0
    }
}

impl Lane {
    fn paint_ruler(&mut self, cx: &mut PaintCx) {
        let (view, size) = (self.view, cx.size());
        let least = view.span * LEAST_LABEL_GAP / (size.x - 2.0 * MARGIN).max(1.0);
        let decade = 10_f32.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|factor| factor * decade)
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(10.0 * decade);
        self.labels.resize_with((view.span / step) as usize + 1, TextBlock::default);
        for (index, label) in self.labels.iter_mut().enumerate() {
            let seconds = (index as f32 * step * 1000.0).round() / 1000.0;
            let x = view.x(seconds, size.x).round();
            cx.fill(Rect::new(x, size.y - 9.0, 1.0, 9.0), 0.0, MUTED.with_alpha(0.6));
            cx.fill(
                Rect::new(view.x(seconds + step * 0.5, size.x).round(), size.y - 4.0, 1.0, 4.0),
                0.0,
                MUTED.with_alpha(0.4),
            );
            label.set(seconds.to_string());
            cx.text(label, Rect::new(x + 4.0, 0.0, LEAST_LABEL_GAP, size.y - 4.0), MUTED);
        }
        for &cue in &self.cues {
            cx.fill(Rect::new(view.x(cue, size.x) - 3.0, size.y - 7.0, 6.0, 6.0), 3.0, Color::hex(0x5EEAD4));
        }
        cx.fill(Rect::new(view.x(view.playhead, size.x).round() - 4.0, size.y - 10.0, 9.0, 8.0), 2.0, ACCENT);
    }

    fn paint_track(&self, cx: &mut PaintCx, track: &LaneTrack) {
        let (size, whole) = (cx.size(), Rect::from_size(cx.size()));
        let time_of = |index: usize| match self.held {
            Some(Held::Key(held, Some(seconds))) if held == index => seconds,
            _ => track.keys[index].seconds,
        };
        let x_of = |index: usize| self.view.x(time_of(index), size.x);
        // Between two keys lies the curve of the first one's ease.
        for index in 1..track.keys.len() {
            let (from, to, ease) = (x_of(index - 1), x_of(index), track.keys[index - 1].ease);
            let point =
                |share: f32| Vec2::new(from + (to - from) * share, size.y * (0.75 - 0.5 * ease.at(share)));
            cx.fill(
                Rect::new(from.min(to), 3.0, (to - from).abs(), size.y - 6.0),
                2.0,
                KEYING.with_alpha(0.1),
            );
            cx.stroke_path(
                &Path::polyline((0..=32).map(|step| point(step as f32 / 32.0))),
                1.0,
                whole,
                whole,
                KEYING.with_alpha(0.6),
            );
        }
        let diamond = Path::polygon([(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]);
        for (index, key) in track.keys.iter().enumerate() {
            let rect =
                Rect::at(Vec2::new(x_of(index).round() + 0.5, size.y * 0.5), Vec2::ZERO).inflate(KEY_RADIUS);
            let color = if track.selected == Some(key.seconds) { TEXT } else { KEYING };
            cx.fill_path(&diamond, FillRule::NonZero, diamond.bounds(), rect, color);
        }
    }

    fn key_id(&self, index: usize) -> Option<KeyId> {
        let track = self.track.as_ref()?;
        Some(KeyId {
            timeline: track.timeline.clone(),
            track: track.index,
            seconds: track.keys.get(index)?.seconds,
        })
    }

    fn key_at(&self, x: f32, width: f32) -> Option<usize> {
        let distances = self
            .track
            .as_ref()?
            .keys
            .iter()
            .map(|key| (self.view.x(key.seconds, width) - x).abs())
            .enumerate();
        distances
            .filter(|(_, distance)| *distance <= KEY_RADIUS)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(index, _)| index)
    }
}

impl Widget for Lane {
    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (view, size) = (self.view, cx.size());
        if view.span <= 0.0 {
            return;
        }
        let end = view.x(view.length, size.x).round();
        cx.fill(Rect::new(end, 0.0, size.x - end, size.y), 0.0, Color::BLACK.with_alpha(0.22));
        cx.fill(Rect::new(0.0, size.y - 1.0, size.x, 1.0), 0.0, RULE.with_alpha(0.6));
        cx.fill(Rect::new(view.x(view.playhead, size.x).round(), 0.0, 1.0, size.y), 0.0, ACCENT);
        match &self.track {
            Some(track) => self.paint_track(cx, track),
            None => self.paint_ruler(cx),
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let (view, width) = (self.view, cx.size().x);
        let asked =
            match (*event, self.held) {
                (Event::PointerDown(pointer), _) => {
                    let key = self.key_at(pointer.position.x, width);
                    self.held = Some(key.map_or(Held::Playhead, |index| Held::Key(index, None)));
                    Some(key.and_then(|index| self.key_id(index)).map_or(
                        Animation::Scrub(view.seconds(pointer.position.x, width)),
                        Animation::SelectKey,
                    ))
                }
                (Event::DoubleClick(pointer), _) if self.key_at(pointer.position.x, width).is_none() => {
                    self.track.as_ref().map(|track| Animation::AddKey(track.index))
                }
                (Event::PointerMoved(pointer), Some(Held::Playhead)) => {
                    Some(Animation::Scrub(view.seconds(pointer.position.x, width)))
                }
                (Event::PointerMoved(pointer), Some(Held::Key(index, dragged))) => {
                    // A click on a key leaves its time as it is.
                    if dragged.is_some() || self.key_at(pointer.position.x, width) != Some(index) {
                        self.held = Some(Held::Key(index, Some(view.seconds(pointer.position.x, width))));
                    }
                    None
                }
                (Event::PointerUp(_), Some(Held::Key(index, Some(seconds)))) => {
                    self.key_id(index).map(|key| Animation::MoveKey(key, seconds))
                }
                (Event::PointerUp(_) | Event::PointerCancelled, Some(_)) => None,
                _ => return Reply::Pass,
            };
        self.held.take_if(|_| matches!(event, Event::PointerUp(_) | Event::PointerCancelled));
        if let Some(animation) = asked {
            cx.send(Command::Animate(animation));
        }
        cx.invalidate(Level::Paint);
        Reply::Take
    }
}
