//! One key or button as a plate, letters and vector marks.

use glam::Vec2;

use crate::{
    color::Color,
    geometry::{Corners, Direction, Rect},
    paint::{FillRule, ImageBrush, Path},
    text::TextBlock,
    tree::{MeasureCx, PaintCx, Room},
};

/// Marks are drawn on this square, in the middle of the icon.
const CANVAS: Rect = Rect::new(-13.0, -13.0, 26.0, 26.0);
/// Under a pad's face buttons, whose colours need a dark ground whatever the theme is.
const FACE: Color = Color::hex(0x1A1E29);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plate {
    None,
    Key,
    Round,
    Face,
    LeftShoulder,
    RightShoulder,
    Trigger,
}

#[derive(Debug)]
struct Mark {
    path: Path,
    /// The width of its stroke. `None` fills it.
    pen: Option<f32>,
    strength: f32,
}

#[derive(Debug)]
pub(super) struct Icon {
    plate: Plate,
    legend: TextBlock,
    marks: Vec<Mark>,
    /// The colour of the legend and the marks, if that is not the text's.
    tint: Option<Color>,
    /// The game's own picture, which is drawn in place of all that.
    picture: Option<ImageBrush>,
    /// As last measured.
    pub width: f32,
}

/// Turns points that are drawn for Up to face another way.
pub(super) fn facing<const N: usize>(direction: Direction, points: [(f32, f32); N]) -> [Vec2; N] {
    points.map(|point| direction.vector().perp().rotate(point.into()))
}

impl Icon {
    pub fn new(plate: Plate) -> Self {
        Self { plate, legend: TextBlock::default(), marks: Vec::new(), tint: None, picture: None, width: 0.0 }
    }

    pub fn legend(self, letters: &str) -> Self {
        Self { legend: letters.into(), ..self }
    }

    pub fn tint(self, tint: Color) -> Self {
        Self { tint: Some(tint), ..self }
    }

    pub fn picture(self, picture: Option<&ImageBrush>) -> Self {
        Self { picture: picture.cloned(), ..self }
    }

    pub fn fill(self, path: Path) -> Self {
        self.mark(Mark { path, pen: None, strength: 1.0 })
    }

    pub fn stroke(self, path: Path, pen: f32) -> Self {
        self.mark(Mark { path, pen: Some(pen), strength: 1.0 })
    }

    /// Weakens the last mark, to be the ground for others.
    pub fn faint(mut self, strength: f32) -> Self {
        if let Some(mark) = self.marks.last_mut() {
            mark.strength = strength;
        }
        self
    }

    fn mark(mut self, mark: Mark) -> Self {
        self.marks.push(mark);
        self
    }

    pub fn letters(&self) -> &str {
        self.legend.as_str()
    }

    pub fn measure(&mut self, cx: &mut MeasureCx) -> f32 {
        let height = 2.0 * cx.style().font_size;
        let around_legend = (cx.measure_text(&mut self.legend, Room::Unlimited).x + height * 0.5).round();
        self.width = match self.plate {
            _ if let Some(size) = self.picture.as_ref().map(ImageBrush::size) => {
                (height * size.x / size.y.max(1e-3)).round()
            }
            Plate::None | Plate::Round | Plate::Face => height,
            Plate::Key | Plate::Trigger => around_legend.max(height),
            Plate::LeftShoulder | Plate::RightShoulder => around_legend.max(height * 1.3),
        };
        self.width
    }

    pub fn paint(&mut self, cx: &mut PaintCx, rect: Rect, progress: Option<f32>) {
        match &self.picture {
            Some(picture) => cx.fill(rect, 0.0, picture.clone()),
            None => self.paint_shapes(cx, rect),
        }
        if let Some(progress) = progress {
            self.paint_hold(cx, rect, progress);
        }
    }

    fn paint_shapes(&mut self, cx: &mut PaintCx, rect: Rect) {
        let (ink, unit) = (cx.style().color, rect.height() / CANVAS.height());
        let square = Rect::at(rect.center(), Vec2::ZERO).inflate(rect.height() * 0.5);
        let lowered = Rect { min: rect.min + Vec2::Y * 3.0 * unit, max: rect.max - Vec2::Y * 3.0 * unit };
        let (plate, radii) = match self.plate {
            Plate::None | Plate::Key => (rect, [5.0; 4]),
            Plate::Round | Plate::Face => (rect, [13.0; 4]),
            Plate::LeftShoulder => (lowered, [12.0, 4.0, 4.0, 4.0]),
            Plate::RightShoulder => (lowered, [4.0, 12.0, 4.0, 4.0]),
            Plate::Trigger => (rect, [12.0, 12.0, 4.0, 4.0]),
        };
        let radii = Corners::from(radii.map(|radius| radius * unit));
        if self.plate != Plate::None {
            cx.fill(plate, radii, if self.plate == Plate::Face { FACE } else { cap_color(ink) });
            cx.border(plate, radii, unit, ink.with_alpha(ink.a * 0.5));
        }

        let tint = self.tint.unwrap_or(ink);
        for Mark { path, pen, strength } in &self.marks {
            let color = tint.with_alpha(tint.a * strength);
            match *pen {
                Some(pen) => cx.stroke_path(path, pen, CANVAS, square, color),
                None => cx.fill_path(path, FillRule::default(), CANVAS, square, color),
            }
        }
        cx.text(&mut self.legend, rect, tint);
    }

    /// A ring around a round icon, and a bar under any other.
    fn paint_hold(&self, cx: &mut PaintCx, rect: Rect, progress: f32) {
        let (ink, unit) = (cx.style().color, rect.height() / CANVAS.height());
        let parts = [(1.0, ink.with_alpha(ink.a * 0.3)), (progress, cx.palette().accent)];
        for (share, color) in parts.into_iter().filter(|(share, _)| *share > 0.0) {
            if matches!(self.plate, Plate::Round | Plate::Face) {
                let ring = Path::builder().arc(Vec2::ZERO, 15.75, 0.0, 360.0 * share).build();
                cx.stroke_path(&ring, 2.5, CANVAS, rect, color);
            } else {
                let bar = Rect::new(rect.min.x, rect.max.y + 2.0 * unit, rect.width() * share, 3.0 * unit);
                cx.fill(bar, Corners::ROUND, color);
            }
        }
    }
}

/// A faint tint of the ink. Under light ink it also dims what is behind, so that the letter stands out over a bright scene.
fn cap_color(ink: Color) -> Color {
    if ink.g > 0.5 {
        Color::BLACK.mix(ink.with_alpha(1.0), 0.28).with_alpha(ink.a * 0.6)
    } else {
        ink.with_alpha(ink.a * 0.14)
    }
}
