//! Polygons, rings and lines, which become paths.

use glam::Vec2;

use super::{known::Known, names::On};
use crate::{class::Expr, data::Data};

/// A polygon or a ring has at most this many pieces, which look like a curve.
const MOST_PIECES: f32 = 360.0;

/// A path through some points, in SVG's notation.
pub fn outline(points: impl IntoIterator<Item = Vec2>, is_closed: bool) -> String {
    let points: Vec<_> = points.into_iter().map(|point| format!("{} {}", point.x, point.y)).collect();
    format!("M{}{}", points.join(" L"), if is_closed { " Z" } else { "" })
}

/// Points on the ellipse inside a box, at even steps of degrees anticlockwise from three o'clock.
pub fn arc(size: Vec2, start: f32, step: f32, count: usize) -> impl Iterator<Item = Vec2> {
    let direction = move |index: usize| Vec2::from_angle(-(start + step * index as f32).to_radians());
    (0..count).map(move |index| size * 0.5 * (direction(index) + 1.0))
}

/// `color` is the shape's own, with its tints.
pub fn derive(known: &mut Known, color: Expr) {
    // A pen would be squeezed with its path, so the path is drawn at the size that the node has if that is written.
    let size = Vec2::new(
        known.written_length(0).unwrap_or(100.0) as f32,
        known.written_length(1).unwrap_or(100.0) as f32,
    );
    let (start, sweep) =
        (known.number("StartAngle", 0.0), known.number("EndAngle", 90.0) - known.number("StartAngle", 0.0));
    let pieces = |name, default| known.number(name, default).round().clamp(1.0, MOST_PIECES);
    let points: Vec<_> = match known.on & On::SHAPES {
        On::RING => {
            arc(size, start, sweep / (pieces("Segment", 12.0) + 1.0), pieces("Segment", 12.0) as usize + 2)
                .collect()
        }
        On::SHAPE => {
            let unit = if known.word("PointUnit") == Some("Pixels") { Vec2::ONE } else { size };
            listed(known, "Points")
                .map(|point| Vec2::new(point.x * unit.x, size.y - point.y * unit.y))
                .collect()
        }
        On::POLYLINE => {
            listed(known, "PointArray").map(|point| size * 0.5 + Vec2::new(point.x, -point.y)).collect()
        }
        _ if known.constant("FullCycle").is_none_or(Data::is_true) => {
            arc(size, start, 360.0 / pieces("Sides", 3.0), pieces("Sides", 3.0) as usize).collect()
        }
        _ => arc(size, start, sweep / pieces("Sides", 3.0), pieces("Sides", 3.0) as usize + 1)
            .chain([size * 0.5])
            .collect(),
    };
    if points.len() > 1 {
        known.set("path", outline(points, !known.on.intersects(On::RING | On::POLYLINE)).as_str());
    }
    known.set("view_box", size);
    known.set("fit", "Stretch");
    if known.on.intersects(On::POLYGON | On::SHAPE) {
        known.set("fill", color);
    } else {
        known.set("stroke", color);
        known.set("pen_width", known.or("LineWidth", 10));
        known.set("pen_cap", "Butt");
        known.set("pen_join", "Miter");
    }
}

/// The pairs of numbers in a list.
fn listed<'a>(known: &'a Known, name: &str) -> impl Iterator<Item = Vec2> + use<'a> {
    known.constant(name).map_or(&[][..], Data::items).iter().filter_map(|point| match point.items() {
        [x, y] => Some(Vec2::new(x.as_number()? as f32, y.as_number()? as f32)),
        _ => None,
    })
}
