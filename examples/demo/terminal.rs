//! The terminal that opens the north gate: a screen on a surface in the world.

use proscenium::{Result, Surface, SurfaceId, glam::Vec3, prelude::*};

use super::{ruins::TERMINAL, world::World};

/// What the terminal sends.
#[derive(Clone)]
pub struct OpenGate;

pub struct Terminal {
    surface: SurfaceId,
    screen: ScreenId,
}

impl Terminal {
    pub fn put_up(ui: &mut Ui, class: &Class) -> Self {
        // The reach is from the camera, which is seven metres behind the hero.
        let surface = ui.add_surface(
            Surface::new((600.0, 330.0), TERMINAL).width(1.5).facing(Vec3::Z, Vec3::Y).reach(10.0),
        );
        Self { surface, screen: ui.open_on(surface, Layer::MENU, class) }
    }

    /// Has a player use it if they are near. Returns whether they do.
    pub fn offer_to(&self, ui: &mut Ui, player: PlayerId, world: &mut World) -> bool {
        let is_used = is_near(ui, player, world) && ui.player(player).engage(self.surface);
        if is_used {
            // They step aside for the camera.
            world.heroes[player.index()].position = TERMINAL.with_y(0.0) + Vec3::new(1.7, 0.0, 0.9);
        }
        is_used
    }

    pub fn update(&self, ui: &mut Ui, world: &mut World) -> Result<()> {
        for message in ui.drain_messages::<OpenGate>() {
            world.gate.is_open = true;
            ui.player(message.player).disengage();
        }
        ui.edit(self.screen)?.set_data("IsOpen", world.gate.is_open)?;
        Ok(())
    }
}

/// Whether a player could open the gate from where they stand.
pub fn is_near(ui: &mut Ui, player: PlayerId, world: &World) -> bool {
    !world.gate.is_open && ui.player(player).nearest_surface().is_some()
}
