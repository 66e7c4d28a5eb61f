//! Screens on surfaces in the world. `drawing::surfaces` has their pictures.

mod bad_input;
mod engaging;
mod players;
mod pointing;
mod tools;

use proscenium::{Surface, SurfaceId, glam::Vec3, prelude::*};

use crate::{common::*, stage::Stage};

/// A surface that shows in the middle of the stage with one pixel to a unit, from (200, 150) to (600, 450).
pub fn ahead() -> Surface {
    Surface::new((400.0, 300.0), Vec3::new(0.0, 0.0, -3.0)).width(4.0).facing(Vec3::Z, Vec3::Y)
}

/// A panel that fills its surface, with its content in the middle.
pub fn page<W: ?Sized>(content: Element<W>) -> Element<Panel> {
    panel().anchor(Anchor::FILL).align(Align::Center).justify(Justify::Center).child(content.erase())
}

impl Stage {
    pub fn put_up(&mut self, surface: Surface, screen: impl Into<Screen>) -> SurfaceId {
        let surface = self.game.ui.add_surface(surface);
        self.game.ui.open_on(surface, Layer::MENU, screen);
        self.frame();
        surface
    }

    pub fn turn_to(&mut self, eye: Vec3, forward: Vec3) {
        self.cameras[0].1 = crate::stage::camera(eye, forward);
        self.frame();
    }
}

/// A stage with one surface ahead, which has buttons.
fn terminal(names: &[&str]) -> (Stage, SurfaceId) {
    let mut stage = Stage::new();
    let surface = stage.put_up(ahead(), page(menu(names)));
    (stage, surface)
}
