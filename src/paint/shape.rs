//! The primitives that widgets are drawn with.

use std::sync::Arc;

use glam::Vec2;

use super::{Brush, Filter, Mesh, Shadow};
use crate::{
    color::Color,
    geometry::{Corners, Rect},
    gradient::Gradient,
    text::{LetterMotion, Shaped},
};

/// One primitive, in its widget's own units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// A filled box with a border inside its edge.
    Box {
        rect: Rect,
        radii: Corners,
        fill: Brush,
        border_width: f32,
        border_color: Color,
        wedge: Wedge,
    },
    /// A line around a box, `gap` away from it. The gap is snapped on its own, to be even on all sides.
    Outline {
        rect: Rect,
        radii: Corners,
        gap: f32,
        width: f32,
        color: Color,
    },
    /// The shadow around a box, or inside it.
    Shadow {
        rect: Rect,
        radii: Corners,
        shadow: Shadow,
        is_inner: bool,
    },
    /// What has been drawn behind a box, filtered. It can only be the first shape of a drawing.
    Backdrop {
        rect: Rect,
        radii: Corners,
        filter: Filter,
    },
    /// A tessellated path, with its vertices at `vertex * scale + origin`.
    Mesh {
        mesh: Arc<Mesh>,
        origin: Vec2,
        scale: Vec2,
        fill: Brush,
    },
    Text(Lettering),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lettering {
    pub shaped: Arc<Shaped>,
    pub origin: Vec2,
    pub color: Color,
    /// What lies outside this is cut off.
    pub clip: Option<Rect>,
    /// Only what starts before this byte is drawn.
    pub shown: u32,
    pub effects: Option<Arc<TextEffects>>,
    /// The seconds that it is painted at, if any of its letters move.
    pub time: Option<f32>,
}

/// What is drawn under and into letters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextEffects {
    pub fill: Option<Gradient>,
    /// Back to front: the shadow, the glow and the outline. Each is a copy of the letters, spread and blurred.
    pub layers: [Shadow; 3],
}

impl TextEffects {
    /// The most that a copy is spread or blurred, in ems.
    pub const WIDEST: f32 = 1.0;

    /// The layers that show, for text of this size.
    pub fn visible_layers(&self, font_size: f32) -> impl Iterator<Item = Shadow> {
        let limited = move |it: &Shadow| Shadow {
            spread: it.spread.clamp(0.0, font_size * Self::WIDEST),
            blur: it.blur.min(font_size * Self::WIDEST),
            ..*it
        };
        self.layers.iter().filter(|it| it.color.is_visible()).map(limited)
    }
}

/// The slice of a box that is drawn, in 65,536ths of a turn clockwise from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wedge {
    pub start: u16,
    /// How much of the turn is left out.
    pub missing: u16,
}

impl Wedge {
    /// Whether it holds a direction from the middle of its box.
    pub fn contains(self, way: Vec2) -> bool {
        let turn = way.x.atan2(-way.y) / std::f32::consts::TAU * 65536.0;
        (turn - f32::from(self.start)).rem_euclid(65536.0) <= 65536.0 - f32::from(self.missing)
    }

    /// A slice from an angle in degrees, over a share of a turn that is negative to go anticlockwise. `None` if it is empty.
    pub fn new(start: f32, share: f32) -> Option<Self> {
        let share = share.clamp(-1.0, 1.0);
        let start = (start / 360.0 + share.min(0.0)).rem_euclid(1.0);
        (share.abs() > 1e-4).then_some(Self {
            start: (start * 65536.0) as u16,
            missing: ((1.0 - share.abs()) * 65536.0) as u16,
        })
    }
}

impl Shape {
    /// Turns a box over, left for right, within this width.
    pub fn mirror_box(&mut self, width: f32) {
        if let Self::Box { rect, radii, .. }
        | Self::Outline { rect, radii, .. }
        | Self::Shadow { rect, radii, .. }
        | Self::Backdrop { rect, radii, .. } = self
        {
            let [top_left, top_right, bottom_right, bottom_left] = radii.to_array();
            *rect = rect.mirrored(width);
            *radii = [top_right, top_left, bottom_left, bottom_right].into();
        }
        if let Self::Box { fill: Brush::Gradient(gradient), .. } = self {
            gradient.mirror();
        }
    }

    /// Holds everything that it draws.
    pub fn ink(&self) -> Rect {
        match self {
            Self::Box { rect, .. }
            | Self::Backdrop { rect, .. }
            | Self::Shadow { rect, is_inner: true, .. } => *rect,
            Self::Outline { rect, gap, width, .. } => rect.inflate((gap + width).max(0.0)),
            Self::Shadow { rect, shadow, .. } => {
                rect.translate(shadow.offset).inflate((shadow.spread + shadow.blur * 1.5).max(0.0))
            }
            Self::Mesh { mesh, origin, scale, .. } => {
                Rect { min: mesh.bounds.min * *scale, max: mesh.bounds.max * *scale }.translate(*origin)
            }
            Self::Text(Lettering { shaped, origin, clip, effects, time, .. }) => {
                let moved = if time.is_some() { LetterMotion::FURTHEST * shaped.largest_size() } else { 0.0 };
                let letters = shaped.ink.translate(*origin).inflate(moved);
                let layers = effects.iter().flat_map(|it| it.visible_layers(shaped.largest_size()));
                let ink = layers.fold(letters, |ink, it| {
                    ink.union(letters.translate(it.offset).inflate(it.spread + it.blur * 1.5))
                });
                clip.map_or(ink, |clip| clip.intersection(ink))
            }
        }
    }
}

/// The shapes of one widget, back to front, shared between the tree and the display list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing(Option<Arc<[Shape]>>);

impl Drawing {
    pub fn shapes(&self) -> &[Shape] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn has_backdrop(&self) -> bool {
        matches!(self.shapes().first(), Some(Shape::Backdrop { .. }))
    }

    /// Whether the two are clones, which is cheaper to ask than whether they are equal.
    pub fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    /// Takes `shapes`, leaving it empty, and says whether they differ from the old ones.
    pub fn replace(&mut self, shapes: &mut Vec<Shape>) -> bool {
        let changed = self.shapes() != shapes.as_slice();
        if changed {
            self.0 = (!shapes.is_empty()).then(|| shapes.drain(..).collect());
        }
        shapes.clear();
        changed
    }

    pub fn ink(&self) -> Rect {
        self.shapes().iter().fold(Rect::NOTHING, |ink, shape| ink.union(shape.ink()))
    }
}
