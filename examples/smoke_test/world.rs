//! A small world for the two stations that select in one.

use proscenium::{
    Camera, Marker, MarkerId, Popup, PopupClass, WorldAnchor, WorldEvent, WorldFrame, WorldId,
    WorldSelection,
    glam::{Vec3, camera::rh},
    prelude::*,
};

use crate::HUB;

const PLACES: [Vec3; 3] = [Vec3::new(-3.0, 0.0, 0.0), Vec3::new(0.0, 1.0, -2.0), Vec3::new(3.0, 0.0, 0.0)];

#[derive(Clone, Copy, PartialEq)]
pub enum Things {
    Entities,
    Locations,
}

pub struct Field {
    time: f32,
    /// The station's screen, and the markers that stand in for what a game would draw.
    shown: Option<(Things, ScreenId, [MarkerId; 3])>,
    popup: PopupClass,
}

fn anchor(things: Things, id: WorldId) -> WorldAnchor {
    if things == Things::Entities { id.into() } else { PLACES[id.0 as usize].into() }
}

impl Field {
    pub fn new() -> Self {
        let over_the_cursor = || text("").look(Look::POPUP).offset((0.0, -28.0));
        Self {
            time: 0.0,
            shown: None,
            popup: PopupClass::new("Confirmed", over_the_cursor).pop_scale(1.5).stack_height(0.4),
        }
    }

    fn open(&mut self, ui: &mut Ui, things: Things) {
        let ids = [0, 1, 2].map(WorldId);
        let (title, selection) = match things {
            Things::Entities => ("Entities", WorldSelection::entities(ids)),
            Things::Locations => ("Locations", WorldSelection::locations(ids.into_iter().zip(PLACES))),
        };
        let heading = text(title).look(Look::TITLE).anchor(Anchor::TOP_LEFT).margin(48.0);
        let screen = Screen::new(heading).selection_mode(selection).action_bar();
        let markers = ids.map(|id| {
            let color = ui.theme().palette().players[id.0 as usize];
            let ball = row().anchor(Anchor::CENTER).size(28.0, 28.0).corner_radius(14.0).background(color);
            ui.add_marker(PlayerId::ONE, Marker::new(anchor(things, id), ball))
        });
        // On the list's own layer it hides the list.
        self.shown = Some((things, ui.player(PlayerId::ONE).open(HUB, screen), markers));
    }

    /// Returns whether anything is moving.
    pub fn update(&mut self, ui: &mut Ui, dt: f32) -> bool {
        if let Some((.., markers)) = self.shown.take_if(|(_, screen, _)| !ui.is_open(*screen)) {
            markers.into_iter().for_each(|marker| ui.remove_marker(marker));
        }
        if let Some(things) = ui.drain::<Things>().last() {
            self.open(ui, things);
        }
        for event in ui.drain::<WorldEvent>() {
            if let (WorldEvent::Confirmed(id), Some((things, ..))) = (event, self.shown) {
                ui.show_popup(
                    PlayerId::ONE,
                    Popup::new(&self.popup, anchor(things, id)).text(format!("Hit {id}")),
                );
            }
        }

        self.time += dt;
        let (size, eye) = (ui.player(PlayerId::ONE).viewport().size(), Vec3::new(0.0, 2.0, 9.0));
        let projection = rh::proj::directx::perspective(0.9, size.x / size.y, 0.1, 100.0);
        let camera = Camera::new(projection * rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y), eye, Vec3::Y);
        let positions =
            |WorldId(id)| Some(*PLACES.get(id as usize)? + Vec3::Y * 0.5 * (self.time + id as f32).sin());
        ui.update_world(WorldFrame::new(dt).camera(PlayerId::ONE, camera).source(&positions));
        matches!(self.shown, Some((Things::Entities, ..)))
    }
}
