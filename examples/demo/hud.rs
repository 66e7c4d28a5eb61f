//! The HUD: a layout of extension points, which a feature fills. Its parts all read one view model.

use proscenium::{Feature, Registration, Result, prelude::*};
use serde::Serialize;

use super::{
    screens::Screens,
    world::{SHARDS, World},
};

#[derive(Default, Serialize)]
pub struct Status {
    collected: usize,
    shards: usize,
    seconds: u32,
    stamina: f32,
    is_playing: bool,
}

/// Dropping the result takes the HUD away.
pub fn open(ui: &mut Ui, screens: &Screens) -> Registration {
    let layout = Feature::new().layout(&ScreenClass::from(screens.hud.clone()), Layer::GAME);
    ui.enable(&screens.hud_parts.iter().fold(layout, |feature, (class, tag)| feature.widget(class, *tag)))
}

/// Only the bindings that read what differs run, so this is cheap enough for each frame.
pub fn show(ui: &mut Ui, world: &World) -> Result<()> {
    let status = Status {
        collected: world.collected(),
        shards: SHARDS,
        seconds: world.time as u32,
        stamina: world.stamina,
        is_playing: ui.player(PlayerId::ONE).active_screen().is_none(),
    };
    ui.set_global("Status", Data::of(&status)?)
}
