//! The HUD: a layout of extension points, which a feature fills for each player. Its parts read the layout's view model.

use proscenium::{Feature, Registration, Result, prelude::*};
use serde::Serialize;

use super::{
    screens::Screens,
    terminal,
    world::{SHARDS, World},
};

#[derive(Default, Serialize)]
pub struct Status {
    collected: usize,
    shards: usize,
    seconds: u32,
    stamina: f32,
    is_playing: bool,
    can_use: bool,
    is_at_terminal: bool,
    /// From 1, or 0 for someone who plays alone.
    seat: usize,
}

/// Dropping the result takes the HUD away.
pub fn open(ui: &mut Ui, screens: &Screens) -> Registration {
    let layout = Feature::new().layout(&screens.hud, Layer::GAME);
    ui.enable(&screens.hud_parts.iter().fold(layout, |feature, (class, tag)| feature.widget(class, *tag)))
}

/// Only the bindings that read what differs run, so this is cheap enough for each frame.
pub fn show(ui: &mut Ui, screens: &Screens, player: PlayerId, world: &World) -> Result<()> {
    let Some(hud) = ui.player(player).find(&screens.hud) else { return Ok(()) };
    let status = Status {
        collected: world.collected(),
        shards: SHARDS,
        seconds: world.time as u32,
        stamina: world.heroes[player.index()].stamina,
        is_playing: ui.player(player).active_screen().is_none() && ui.player(player).gameplay_allowed(),
        can_use: terminal::is_near(ui, player, world),
        is_at_terminal: ui.player(player).engaged_surface().is_some(),
        seat: if world.heroes.len() > 1 { player.index() + 1 } else { 0 },
    };
    ui.edit(hud)?.sync_data("Status", &status)?;
    Ok(())
}
