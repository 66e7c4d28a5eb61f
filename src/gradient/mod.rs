//! Colours that run into each other.

mod css;

use std::sync::Arc;

pub(crate) use css::{css_color, split_css};
use glam::Vec2;

use crate::{color::Color, geometry::sanitize};

/// Colours that run into each other across a box. They mix in premultiplied sRGB, as in CSS.
///
/// Each stop is a position from 0 to 1 and the colour there.
///
/// ```
/// # use proscenium::{Gradient, prelude::*};
/// let dusk = panel().background(Gradient::vertical(Color::hex(0x1B2238), Color::hex(0xDB8F78)));
/// let glow: Gradient = "radial-gradient(#FFF, #FFF0)".parse()?;
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Gradient(Arc<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    shape: GradientShape,
    /// At least one, in order, within 0 to 1.
    stops: Box<[(f32, Color)]>,
}

/// Angles are in degrees clockwise from "towards the top", and points and radii in fractions of the box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GradientShape {
    Linear { angle: f32 },
    Radial { center: Vec2, radius: Vec2 },
    Conic { center: Vec2, angle: f32 },
}

impl GradientShape {
    fn mix(self, other: Self, amount: f32) -> Option<Self> {
        let number = |from: f32, to: f32| from + (to - from) * amount;
        Some(match (self, other) {
            (Self::Linear { angle }, Self::Linear { angle: to }) => Self::Linear { angle: number(angle, to) },
            (Self::Radial { center, radius }, Self::Radial { center: to, radius: reach }) => {
                Self::Radial { center: center.lerp(to, amount), radius: radius.lerp(reach, amount) }
            }
            (Self::Conic { center, angle }, Self::Conic { center: to, angle: turned }) => {
                Self::Conic { center: center.lerp(to, amount), angle: number(angle, turned) }
            }
            _ => return None,
        })
    }
}

impl Gradient {
    /// A gradient from the top edge to the bottom one.
    pub fn vertical(top: Color, bottom: Color) -> Self {
        Self::linear(180.0, [(0.0, top), (1.0, bottom)])
    }

    /// A gradient from the left edge to the right one.
    pub fn horizontal(left: Color, right: Color) -> Self {
        Self::linear(90.0, [(0.0, left), (1.0, right)])
    }

    /// Runs at an angle in degrees, clockwise from "towards the top".
    pub fn linear(angle: f32, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Self::new(GradientShape::Linear { angle: sanitize(angle) }, stops)
    }

    /// Runs from the middle out to the ellipse that touches the box's edges.
    pub fn radial(stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Self::new(GradientShape::Radial { center: Vec2::splat(0.5), radius: Vec2::splat(0.5) }, stops)
    }

    /// Runs clockwise round the middle, from an angle in degrees after "towards the top".
    pub fn conic(angle: f32, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Self::new(GradientShape::Conic { center: Vec2::splat(0.5), angle: sanitize(angle) }, stops)
    }

    /// Moves the middle of a radial or conic one to a point from (0, 0) at the top left to (1, 1).
    pub fn center(mut self, x: f32, y: f32) -> Self {
        if let GradientShape::Radial { center, .. } | GradientShape::Conic { center, .. } =
            &mut Arc::make_mut(&mut self.0).shape
        {
            *center = Vec2::new(x, y).map(sanitize);
        }
        self
    }

    /// How far a radial one reaches, in fractions of the box's width and height.
    pub fn radius(mut self, x: f32, y: f32) -> Self {
        if let GradientShape::Radial { radius, .. } = &mut Arc::make_mut(&mut self.0).shape {
            *radius = Vec2::new(x, y).map(sanitize);
        }
        self
    }

    /// Its colours in order, each with its position from 0 to 1.
    pub fn stops(&self) -> &[(f32, Color)] {
        &self.0.stops
    }

    /// The colour at a position from 0 to 1.
    pub fn color_at(&self, position: f32) -> Color {
        let stops = self.stops();
        let next = stops.partition_point(|(at, _)| *at <= position);
        let (start, from) = stops[next.saturating_sub(1)];
        match stops.get(next) {
            Some(&(end, to)) if next > 0 => from.mix(to, (position - start) / (end - start)),
            _ => from,
        }
    }

    /// The position along it of a point in a box of this size, as the shader finds it.
    pub(crate) fn position_of(&self, point: Vec2, size: Vec2) -> f32 {
        match self.shape() {
            GradientShape::Linear { angle } => {
                let (sin, cos) = angle.to_radians().sin_cos();
                let along = Vec2::new(sin, -cos);
                0.5 + along.dot(point - size * 0.5) / along.abs().dot(size)
            }
            GradientShape::Radial { center, radius } => ((point / size - center) / radius).length(),
            GradientShape::Conic { center, angle } => {
                let way = point - center * size;
                ((way.x.atan2(-way.y).to_degrees() - angle) / 360.0).rem_euclid(1.0)
            }
        }
    }

    /// Turns it over, left for right. A conic one stays clockwise.
    pub(crate) fn mirror(&mut self) {
        let shape = match self.0.shape {
            GradientShape::Linear { angle } if angle % 180.0 != 0.0 => {
                GradientShape::Linear { angle: -angle }
            }
            GradientShape::Radial { center, radius } if center.x != 0.5 => {
                GradientShape::Radial { center: center.with_x(1.0 - center.x), radius }
            }
            _ => return,
        };
        Arc::make_mut(&mut self.0).shape = shape;
    }

    pub(crate) fn shape(&self) -> GradientShape {
        self.0.shape
    }

    /// One colour all along the same course.
    pub(crate) fn flattened(&self, color: Color) -> Self {
        Self::new(self.shape(), self.stops().iter().map(|&(at, _)| (at, color)))
    }

    /// The gradient on the way to another, or `None` if the two are of different kinds.
    pub(crate) fn mix(&self, other: &Self, amount: f32) -> Option<Self> {
        let shape = self.shape().mix(other.shape(), amount)?;
        // Pairing the stops keeps hard edges, and lets a stop travel.
        if self.stops().len() == other.stops().len() {
            let pairs = self.stops().iter().zip(other.stops());
            return Some(Self::new(
                shape,
                pairs.map(|(a, b)| (a.0 + (b.0 - a.0) * amount, a.1.mix(b.1, amount))),
            ));
        }
        let positions = self.stops().iter().chain(other.stops()).map(|(at, _)| *at);
        Some(Self::new(shape, positions.map(|at| (at, self.color_at(at).mix(other.color_at(at), amount)))))
    }

    fn new(shape: GradientShape, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops: Vec<_> =
            stops.into_iter().map(|(at, color)| (sanitize(at).clamp(0.0, 1.0), color.sanitized())).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        if stops.is_empty() {
            stops.push((0.0, Color::TRANSPARENT));
        }
        Self(Arc::new(Parts { shape, stops: stops.into() }))
    }
}
