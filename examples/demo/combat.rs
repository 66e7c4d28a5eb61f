//! Target selection, damage numbers and health bars.

use std::collections::HashMap;

use proscenium::{
    Gradient, Marker, Popup, PopupClass, Result, Sight, Subtitle, WorldAnchor, WorldEvent, WorldId,
    WorldSelection, WorldSource, glam::Vec3, prelude::*,
};

use super::{
    controls::TARGET,
    world::{Enemy, FULL_HEALTH, World},
};

const INK: Color = Color::hex(0x0B0E16);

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
    /// The filled part of each enemy's bar.
    bars: Vec<(u64, Handle<Panel>)>,
    hit: PopupClass,
    critical: PopupClass,
}

/// Words that can be read over any part of the scene.
fn outlined(words: impl Into<Phrase>, width: f32) -> Element<Text> {
    text(words).text_outline(width, INK)
}

fn damage_number(id: &str, size: f32, top: Color, bottom: Color) -> PopupClass {
    let number = move || {
        outlined("", 2.0).look(Look::POPUP).font_size(size).text_fill(Gradient::vertical(top, bottom))
    };
    PopupClass::new(id, number).rise_speed(0.8).stack_height(0.55).max_active(8)
}

fn nameplate(enemy: &Enemy) -> Marker {
    let fill = Gradient::vertical(Color::hex(0xFF8A97), Color::hex(0xE23D56));
    let bar = row().size(84.0, 10.0).padding(2.0).corner_radius(5.0).background(INK.with_alpha(0.8));
    let plate = column().gap(2.0).align(Align::Center).children((
        outlined(tr(enemy.name), 1.5).font_size(15.0).font_weight(FontWeight::SEMIBOLD),
        bar.child(row().name("Health").corner_radius(3.0).background(fill)),
    ));
    Marker::new(WorldAnchor::entity(WorldId(enemy.id), Vec3::Y * 0.95), plate)
        .scale_with_distance(14.0, 0.85..=1.2)
        .fade_with_distance(26.0..32.0)
        .hide_when_blocked(true)
}

fn living(world: &World) -> impl Iterator<Item = WorldId> {
    world.enemies.iter().filter(|enemy| enemy.health > 0).map(|enemy| WorldId(enemy.id))
}

impl Combat {
    pub fn start(ui: &mut Ui, player: PlayerId, world: &World) -> Result<Self> {
        let bar = |enemy: &Enemy| {
            let plate = ui.add_marker(player, nameplate(enemy));
            Ok((enemy.id, ui.find(plate, "Health")?))
        };
        Ok(Self {
            player,
            targeting: None,
            bars: world.enemies.iter().map(bar).collect::<Result<_>>()?,
            hit: damage_number("Hit", 26.0, Color::WHITE, Color::hex(0xD5DCEC)).pop_scale(1.4),
            critical: damage_number("Critical", 34.0, Color::hex(0xFFE9A8), Color::hex(0xFF9A1F))
                .pop_scale(2.0),
        })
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

    pub fn aim(&mut self, ui: &mut Ui, world: &mut World, aim: Aim) {
        let Aim(WorldEvent::Confirmed(id)) = aim else { return };
        let Some(blow) = world.strike(self.player.index(), id.0) else { return };
        let class = if blow.is_critical { &self.critical } else { &self.hit };
        let popup = Popup::new(class, WorldAnchor::entity(id, Vec3::Y * 1.6)).text(blow.damage.to_string());
        for onlooker in ui.players() {
            ui.show_popup(onlooker, popup.clone());
        }
        if let Some(enemy) = world.enemy(id.0).filter(|_| !ui.has_subtitles()) {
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
        for &(id, bar) in &self.bars {
            if let Some(enemy) = world.enemy(id) {
                ui.edit(bar)?.set_width(percent(100.0 * enemy.health as f32 / FULL_HEALTH as f32));
            }
        }
        Ok(())
    }
}
