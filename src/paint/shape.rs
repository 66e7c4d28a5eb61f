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
    Box {
        rect: Rect,
        radii: Corners,
        fill: Brush,
        border_width: f32,
        border_color: Color,
    },
    /// A line around a box, `gap` away from it. The gap is snapped on its own, to be even on all sides.
    Outline {
        rect: Rect,
        radii: Corners,
        gap: f32,
        width: f32,
        color: Color,
    },
    /// The shadow of a box.
    Shadow {
        rect: Rect,
        radii: Corners,
        shadow: Shadow,
    },
    /// A tessellated path, with its vertices at `vertex * scale + origin`.
    Mesh {
        mesh: Arc<Mesh>,
        origin: Vec2,
        scale: Vec2,
        fill: Brush,
    },
    Text {
        shaped: Arc<Shaped>,
        origin: Vec2,
        color: Color,
    },
}

impl Shape {
    /// Holds everything that it draws.
    pub fn ink(&self) -> Rect {
        match self {
            Self::Box { rect, .. } => *rect,
            Self::Outline { rect, gap, width, .. } => rect.inflate((gap + width).max(0.0)),
            Self::Shadow { rect, shadow, .. } => {
                rect.translate(shadow.offset).inflate((shadow.spread + shadow.blur * 1.5).max(0.0))
            }
            Self::Mesh { mesh, origin, scale, .. } => {
                Rect { min: mesh.bounds.min * *scale, max: mesh.bounds.max * *scale }.translate(*origin)
            }
            Self::Text { shaped, origin, .. } => shaped.ink.translate(*origin),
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
