//! Target selection, damage numbers and health bars.

use std::collections::HashMap;

use proscenium::{
    Gradient, Marker, MarkerId, Popup, PopupClass, Result, Sight, Subtitle, WorldAnchor, WorldEvent, WorldId,
    WorldSelection, WorldSource, glam::Vec3, prelude::*,
};

use super::{
    controls::TARGET,
    feed::Feed,
    screens::Screens,
    world::{Enemy, FULL_HEALTH, World},
};

const INK: Color = Color::hex(0x070D12);

impl WorldSource for World {
    fn position(&self, WorldId(id): WorldId) -> Option<Vec3> {
        self.enemy(id).map(|enemy| enemy.position)
    }

    fn is_blocked(&self, sight: Sight) -> bool {
        self.stones.iter().any(|stone| stone.blocks(sight.from, sight.to))
    }
}

/// What the targeting screen sends.
pub struct Aim(WorldEvent);

pub struct Combat {
    player: PlayerId,
    targeting: Option<ScreenId>,
    /// Each enemy's id, and its nameplate.
    nameplates: Vec<(u64, MarkerId)>,
    hit: PopupClass,
    critical: PopupClass,
}

fn damage_number(id: &str, size: f32, top: Color, bottom: Color) -> PopupClass {
    let number = move || {
        text("")
            .text_outline(2.0, INK)
            .look(Look::POPUP)
            .font_size(size)
            .text_fill(Gradient::vertical(top, bottom))
    };
    PopupClass::new(id, number).rise_speed(0.8).stack_height(0.7).max_active(8)
}

fn nameplate(screens: &Screens, enemy: &Enemy) -> Marker {
    let plate = screens.nameplate.instance().with_data("Name", tr(enemy.name));
    Marker::new(WorldAnchor::entity(WorldId(enemy.id), Vec3::Y * 0.95), plate)
        .scale_with_distance(14.0, 0.85..=1.2)
        .fade_with_distance(26.0..32.0)
        .hide_when_blocked(true)
}

fn living(world: &World) -> impl Iterator<Item = WorldId> {
    world.enemies.iter().filter(|enemy| enemy.health > 0).map(|enemy| WorldId(enemy.id))
}

impl Combat {
    pub fn start(ui: &mut Ui, player: PlayerId, screens: &Screens, world: &World) -> Self {
        let plate = |enemy: &Enemy| (enemy.id, ui.add_marker(player, nameplate(screens, enemy)));
        Self {
            player,
            targeting: None,
            nameplates: world.enemies.iter().map(plate).collect(),
            hit: damage_number("Hit", 28.0, Color::WHITE, Color::hex(0xE3DCC8)).pop_scale(1.4),
            critical: damage_number("Critical", 38.0, Color::hex(0xFFE9A8), Color::hex(0xFF9A1F))
                .pop_scale(2.0),
        }
    }

    /// The game goes on under this screen, and keeps the keys that it does not take.
    pub fn choose_target(&mut self, ui: &mut Ui, world: &World) {
        let mut player = ui.player(self.player);
        let names: HashMap<_, _> =
            world.enemies.iter().map(|enemy| (WorldId(enemy.id), enemy.name)).collect();
        let targets = WorldSelection::entities(living(world)).names(move |id| tr(names[&id]));
        let screen = Screen::from(targets.pointer_reach(36.0).map(Aim))
            .interactive(true)
            .bind_action(ActionBinding::new(Action::CONFIRM, tr("attack")))
            .bind_action(ActionBinding::unlisted(TARGET).send(CloseScreen))
            .action_bar();
        if player.active_screen().is_none() {
            self.targeting = Some(player.open(Layer::GAME, screen));
        }
    }

    pub fn aim(&mut self, ui: &mut Ui, world: &mut World, feed: &mut Feed, aim: Aim) {
        let Aim(WorldEvent::Confirmed(id)) = aim else { return };
        let Some(blow) = world.strike(self.player.index(), id.0) else { return };
        let class = if blow.is_critical { &self.critical } else { &self.hit };
        let popup = Popup::new(class, WorldAnchor::entity(id, Vec3::Y * 1.6)).text(blow.damage.to_string());
        for onlooker in ui.players() {
            ui.show_popup(onlooker, popup.clone());
        }
        let Some(enemy) = world.enemy(id.0) else { return };
        if enemy.health == 0 {
            feed.post(tr("news.defeated").arg("name", tr(enemy.name)));
        } else if !ui.has_subtitles() {
            let hero = &world.heroes[self.player.index()];
            let toward = enemy.position - hero.position;
            let bearing = (toward.x.atan2(-toward.z) - hero.look.x).to_degrees();
            let line = Subtitle::new(tr("guard-warns")).speaker(tr(enemy.name)).direction(bearing);
            ui.show_subtitle(line.for_player(self.player));
        }
        if let Some(mut screen) = self.targeting.and_then(|screen| ui.screen(screen))
            && let Some(selection) = screen.selection_mode_mut::<WorldSelection>()
        {
            selection.set_entities(living(world));
        }
    }

    pub fn update(&self, ui: &mut Ui, world: &World) -> Result<()> {
        for &(id, plate) in &self.nameplates {
            if let Some(enemy) = world.enemy(id) {
                ui.edit(plate)?.set_data("Health", enemy.health as f32 / FULL_HEALTH as f32)?;
            }
        }
        Ok(())
    }
}
