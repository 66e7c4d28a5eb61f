//! The shapes that point at things: a chevron, and a reticle for the world.

use glam::Vec2;

use crate::{
    geometry::Rect,
    paint::{FillRule, Path, PathBuilder, Stroke},
    style::Look,
    tree::{Element, PaintCx, Widget},
};

const CHEVRON_CANVAS: Rect = Rect::new(0.0, 0.0, 16.0, 16.0);
const RETICLE_CANVAS: Rect = Rect::new(-24.0, -24.0, 48.0, 48.0);

/// A shape in the colour of text, unless its look has a background of its own.
struct Pointer {
    path: Path,
    canvas: Rect,
}

impl Widget for Pointer {
    fn paint(&mut self, cx: &mut PaintCx) {
        if !cx.style().background.is_visible() {
            let to = cx.content_rect();
            // The dark edge keeps it clear over something bright.
            cx.stroke_path(&self.path, Stroke::new(2.0), self.canvas, to, cx.palette().background);
            cx.fill_path(&self.path, FillRule::default(), self.canvas, to, cx.style().color);
        }
    }
}

/// It points to the right.
pub(crate) fn chevron(look: Look) -> Element {
    let path = Path::polygon([(2.0, 1.0), (15.0, 8.0), (2.0, 15.0), (5.5, 8.0)]);
    Element::new(Pointer { path, canvas: CHEVRON_CANVAS }).look(look).erase()
}

/// Four corners around its middle.
pub(super) fn reticle() -> Element {
    let corner = [(23.0, 23.0), (10.0, 23.0), (10.0, 19.5), (19.5, 19.5), (19.5, 10.0), (23.0, 10.0)];
    let add =
        |path: PathBuilder, turn: Vec2| path.lines(corner.map(|point| turn.rotate(point.into()))).close();
    let path = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().fold(Path::builder(), add);
    Element::new(Pointer { path: path.build(), canvas: RETICLE_CANVAS }).look(Look::WORLD_CURSOR).erase()
}
