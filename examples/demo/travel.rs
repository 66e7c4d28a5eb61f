//! The waypoint, and the map with its travel points.

use proscenium::{Marker, MarkerId, Result, WorldEvent, WorldId, WorldSelection, glam::Vec3, prelude::*};

use super::{
    hero::COATS,
    ruins::{TRAVEL_POINTS, nearest},
    screens::Screens,
    world::World,
};

/// What the map sends.
pub struct Choice(WorldEvent);

pub struct Travel {
    player: PlayerId,
    waypoint: MarkerId,
    /// The map's screen, and its markers.
    map: Option<(ScreenId, Vec<MarkerId>)>,
}

impl Travel {
    pub fn start(ui: &mut Ui, player: PlayerId, screens: &Screens) -> Self {
        let sign = screens.tag.instance().with_data("HasShard", true);
        // The margin keeps it clear of the HUD.
        let waypoint = ui.add_marker(player, Marker::new(Vec3::ZERO, sign).clamp_to_edge((16.0, 84.0)));
        Self { player, waypoint, map: None }
    }

    pub fn is_on_map(&self) -> bool {
        self.map.is_some()
    }

    pub fn show_map(&mut self, ui: &mut Ui, screens: &Screens, world: &World) {
        if self.is_on_map() {
            return;
        }
        let places = (0..).map(WorldId).zip(TRAVEL_POINTS.map(|(_, at)| at));
        let position = world.heroes[self.player.index()].position;
        let nearest = nearest(position, places.clone(), |(_, at)| *at);
        let selection = WorldSelection::locations(places)
            .through_walls(true)
            .names(|id| tr(TRAVEL_POINTS[id.0 as usize].0));
        let screen = Screen::new(screens.map.instance())
            .selection_mode(selection.map(Choice))
            .preferred_target(nearest.map_or(WorldId(0), |(id, _)| id));

        let tag = |key| screens.tag.instance().with_data("Words", tr(key));
        let name = |(key, at)| Marker::new(at, tag(key).anchor(Anchor::TOP).offset((0.0, 38.0)));
        let you = row().size(18.0, 18.0).anchor(Anchor::CENTER).corner_radius(9.0).border(3.0, Color::WHITE);
        let you = you.background(COATS[self.player.index()]);
        let markers = TRAVEL_POINTS.map(name).into_iter().chain([Marker::new(position, you)]);
        let markers = markers.map(|marker| ui.add_marker(self.player, marker)).collect();
        self.map = Some((ui.player(self.player).open(Layer::GAME_MENU, screen), markers));
    }

    pub fn choose(&self, ui: &mut Ui, world: &mut World, choice: Choice) {
        if let (Choice(WorldEvent::Confirmed(WorldId(index))), Some((screen, _))) = (choice, &self.map) {
            world.heroes[self.player.index()].position = TRAVEL_POINTS[index as usize].1;
            ui.close(*screen);
        }
    }

    pub fn update(&mut self, ui: &mut Ui, world: &World) -> Result<()> {
        if let Some((_, names)) = self.map.take_if(|(screen, _)| !ui.is_open(*screen)) {
            names.into_iter().for_each(|name| ui.remove_marker(name));
        }

        let position = world.heroes[self.player.index()].position;
        let shard = nearest(position, world.shards.iter().copied(), |at| *at);
        ui.edit(self.waypoint)?.set_shown(shard.is_some() && !self.is_on_map());
        if let Some(shard) = shard {
            ui.move_marker(self.waypoint, shard + Vec3::Y * 0.8)?;
            let metres = tr("metres").arg("metres", shard.distance(position).round());
            ui.edit(self.waypoint)?.set_data("Words", metres)?;
        }
        Ok(())
    }
}
