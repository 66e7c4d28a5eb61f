//! The waypoint, and the map with its travel points.

use proscenium::{Marker, MarkerId, Result, WorldEvent, WorldId, WorldSelection, glam::Vec3, prelude::*};

use super::{ruins::TRAVEL_POINTS, screens::Screens, world::World};

/// What the map sends.
struct Choice(WorldEvent);

pub struct Travel {
    waypoint: MarkerId,
    /// The map's screen, and its markers.
    map: Option<(ScreenId, Vec<MarkerId>)>,
}

impl Travel {
    pub fn start(ui: &mut Ui, screens: &Screens) -> Self {
        let sign = screens.tag.instance().with_data("HasShard", true);
        // The margin keeps it clear of the HUD.
        let waypoint =
            ui.add_marker(PlayerId::ONE, Marker::new(Vec3::ZERO, sign).clamp_to_edge((16.0, 84.0)));
        Self { waypoint, map: None }
    }

    pub fn is_on_map(&self) -> bool {
        self.map.is_some()
    }

    pub fn show_map(&mut self, ui: &mut Ui, screens: &Screens, world: &World) {
        if self.is_on_map() {
            return;
        }
        let places = (0..).map(WorldId).zip(TRAVEL_POINTS.map(|(_, at)| at));
        let distance = |(_, at): &(WorldId, Vec3)| at.distance(world.position);
        let nearest = places.clone().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let screen = Screen::new(screens.map.instance())
            .selection_mode(WorldSelection::locations(places).map(Choice))
            .preferred_target(nearest.map_or(WorldId(0), |(id, _)| id));

        let tag = |key| screens.tag.instance().with_data("Words", tr(key));
        let name = |(key, at)| Marker::new(at, tag(key).anchor(Anchor::TOP).offset((0.0, 38.0)));
        let you = tag("you").offset((0.0, -14.0)).background(Color::hex(0x2FA4BC));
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
            let metres = tr("metres").arg("metres", shard.distance(world.position).round());
            ui.edit(self.waypoint)?.set_data("Words", metres)?;
        }
        Ok(())
    }
}
