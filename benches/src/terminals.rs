//! Fifty still surfaces along a street, under a camera that walks up and down it and looks about.

use proscenium::{
    Camera, Surface, WorldFrame,
    glam::{Vec3, camera::rh},
    prelude::*,
};

use crate::scene::{DT, VIEWPORT};

pub const TERMINALS: usize = 50;
/// The camera is back where it began after this many frames.
const FRAMES_IN_A_WALK: u32 = 600;

pub struct Terminals {
    frame: u32,
}

impl Terminals {
    /// Takes one walk too, in which each texture grows to the size that it needs.
    pub fn open(ui: &mut Ui) -> Self {
        for index in 0..TERMINALS {
            let side = if index % 2 == 0 { -1.0 } else { 1.0 };
            let at = Vec3::new(3.0 * side, 1.5, -2.0 * (index / 2) as f32);
            let surface = ui.add_surface(
                Surface::new((480.0, 320.0), at).width(1.5).facing(Vec3::new(-side, 0.0, 1.0), Vec3::Y),
            );
            let controls =
                (labelled("Power", slider(0.0..=1.0, 0.5)), checkbox("Alarm", true), button("Open the door"));
            let page =
                panel().anchor(Anchor::FILL).child(text(format!("Terminal {index}")).look(Look::HEADING));
            ui.open_on(surface, Layer::MENU, page.children(controls));
        }
        let mut terminals = Self { frame: 0 };
        for _ in 0..FRAMES_IN_A_WALK {
            terminals.update(ui);
        }
        terminals
    }

    pub fn update(&mut self, ui: &mut Ui) {
        self.frame = (self.frame + 1) % FRAMES_IN_A_WALK;
        let turn = self.frame as f32 / FRAMES_IN_A_WALK as f32 * std::f32::consts::TAU;
        let eye = Vec3::new(0.0, 1.7, 4.0 * turn.cos() + 2.0);
        let view = rh::view::look_at_mat4(eye, eye + Vec3::new(0.4 * (3.0 * turn).sin(), 0.0, -1.0), Vec3::Y);
        let projection = rh::proj::directx::perspective(1.0, VIEWPORT[0] / VIEWPORT[1], 0.1, 100.0);
        ui.update_world(
            WorldFrame::new(DT).camera(PlayerId::ONE, Camera::new(projection * view, eye, Vec3::Y)),
        );
    }
}
