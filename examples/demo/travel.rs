//! The waypoint, and the map with its travel points.

use proscenium::{Marker, MarkerId, Result, WorldEvent, WorldId, WorldSelection, glam::Vec3, prelude::*};

use crate::{
    controls::MAP,
    hud::{plate, shard_icon},
    ruins::TRAVEL_POINTS,
    world::World,
};

/// What the map sends.
struct Choice(WorldEvent);

pub struct Travel {
    waypoint: MarkerId,
    distance: Handle<Text>,
    /// The map's screen, and its markers.
    map: Option<(ScreenId, Vec<MarkerId>)>,
}

fn tag() -> Element<Panel> {
    plate().height(26.0).padding((9.0, 0.0)).gap(6.0).corner_radius(13.0).font_size(14.0)
}

impl Travel {
    pub fn start(ui: &mut Ui) -> Result<Self> {
        let sign = tag().children((shard_icon().height(15.0), text("").name("Distance")));
        // The margin keeps it clear of the HUD.
        let waypoint =
            ui.add_marker(PlayerId::ONE, Marker::new(Vec3::ZERO, sign).clamp_to_edge((16.0, 84.0)));
        Ok(Self { waypoint, distance: ui.find(waypoint, "Distance")?, map: None })
    }

    pub fn is_on_map(&self) -> bool {
        self.map.is_some()
    }

    pub fn show_map(&mut self, ui: &mut Ui, world: &World) {
        if self.is_on_map() {
            return;
        }
        let places = (0..).map(WorldId).zip(TRAVEL_POINTS.map(|(_, at)| at));
        let distance = |(_, at): &(WorldId, Vec3)| at.distance(world.position);
        let nearest = places.clone().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let screen = Screen::new(
            plate().anchor(Anchor::TOP).margin(28.0).child(text(tr("travel")).look(Look::HEADING)),
        )
        .selection_mode(WorldSelection::locations(places).map(Choice))
        .preferred_target(nearest.map_or(WorldId(0), |(id, _)| id))
        .bind(ActionBinding::new(Action::CONFIRM, tr("travel")))
        .bind(ActionBinding::unlisted(MAP).send(CloseScreen))
        .action_bar();
        let name = |(key, at)| Marker::new(at, tag().anchor(Anchor::TOP).offset((0.0, 38.0)).child(tr(key)));
        let you = tag().offset((0.0, -14.0)).background(Color::hex(0x2FA4BC)).child(tr("you"));
        let markers = TRAVEL_POINTS.map(name).into_iter().chain([Marker::new(world.position, you)]);
        let markers = markers.map(|marker| ui.add_marker(PlayerId::ONE, marker)).collect();
        self.map = Some((ui.player(PlayerId::ONE).open(Layer::GAME_MENU, screen), markers));
    }

    pub fn update(&mut self, ui: &mut Ui, world: &mut World) -> Result<()> {
        for choice in ui.drain::<Choice>() {
            if let (Choice(WorldEvent::Confirmed(WorldId(index))), Some((screen, _))) = (choice, &self.map) {
                world.position = TRAVEL_POINTS[index as usize].1;
                ui.close(*screen);
            }
        }
        if let Some((_, names)) = self.map.take_if(|(screen, _)| !ui.is_open(*screen)) {
            names.into_iter().for_each(|name| ui.remove_marker(name));
        }

        let shard = world.nearest_shard();
        ui.edit(self.waypoint)?.set_shown(shard.is_some() && !self.is_on_map());
        if let Some(shard) = shard {
            ui.move_marker(self.waypoint, shard + Vec3::Y * 0.8)?;
            ui.edit(self.distance)?
                .set_text(tr("metres").arg("metres", shard.distance(world.position).round()));
        }
        Ok(())
    }
}
