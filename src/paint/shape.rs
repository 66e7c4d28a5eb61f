//! The primitives that widgets are drawn with.

use std::sync::Arc;

use glam::Vec2;

use super::{Brush, Mesh, Shadow};
use crate::{
    color::Color,
    geometry::{Corners, Rect},
    text::Shaped,
};

/// One primitive, in its widget's own units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// A filled box with a border inside its edge.
    Box { rect: Rect, radii: Corners, fill: Brush, border_width: f32, border_color: Color, wedge: Wedge },
    /// A line around a box, `gap` away from it. The gap is snapped on its own, to be even on all sides.
    Outline { rect: Rect, radii: Corners, gap: f32, width: f32, color: Color },
    /// The shadow around a box, or inside it.
    Shadow { rect: Rect, radii: Corners, shadow: Shadow, is_inner: bool },
    /// A tessellated path, with its vertices at `vertex * scale + origin`.
    Mesh { mesh: Arc<Mesh>, origin: Vec2, scale: Vec2, fill: Brush },
    Text {
        shaped: Arc<Shaped>,
        origin: Vec2,
        color: Color,
        /// What lies outside this is cut off.
        clip: Option<Rect>,
    },
}

/// The slice of a box that is drawn, in 65,536ths of a turn clockwise from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wedge {
    pub start: u16,
    /// How much of the turn is left out.
    pub missing: u16,
}

impl Wedge {
    /// From an angle in degrees, over a share of a turn that is negative to go anticlockwise. `None` if it is empty.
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
    /// Holds everything that it draws.
    pub fn ink(&self) -> Rect {
        match self {
            Self::Box { rect, .. } | Self::Shadow { rect, is_inner: true, .. } => *rect,
            Self::Outline { rect, gap, width, .. } => rect.inflate((gap + width).max(0.0)),
            Self::Shadow { rect, shadow, .. } => {
                rect.translate(shadow.offset).inflate((shadow.spread + shadow.blur * 1.5).max(0.0))
            }
            Self::Mesh { mesh, origin, scale, .. } => {
                Rect { min: mesh.bounds.min * *scale, max: mesh.bounds.max * *scale }.translate(*origin)
            }
            Self::Text { shaped, origin, clip, .. } => {
                let ink = shaped.ink.translate(*origin);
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
