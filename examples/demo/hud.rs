//! The HUD: built once, and then only told its new values.

use proscenium::{Result, prelude::*};

use crate::world::{SHARDS, World};

pub struct Hud {
    shards: Handle<Text>,
    clock: Handle<Text>,
    stamina: Handle<Panel>,
}

pub fn shard_icon() -> Element<Vector> {
    path(Path::polygon([(12.0, 0.0), (24.0, 14.0), (12.0, 34.0), (0.0, 14.0)]))
        .fill(Gradient::linear(135.0, [(0.2, Color::hex(0xFFE2A3)), (0.8, Color::hex(0xF59E1B))]))
}

fn plate(anchor: Anchor) -> Element<Panel> {
    row()
        .anchor(anchor)
        .margin(28.0)
        .padding((18.0, 10.0))
        .gap(12.0)
        .align(Align::Center)
        .corner_radius(12.0)
        .background(Color::hex(0x0B0E16).with_alpha(0.72))
        .border(1.0, Color::WHITE.with_alpha(0.1))
}

fn figure(name: &str) -> Element<Text> {
    text("").name(name).font_size(24.0).font_weight(FontWeight::SEMIBOLD)
}

impl Hud {
    pub fn open(ui: &mut Ui) -> Result<Self> {
        let fill = row()
            .name("Stamina")
            .corner_radius(Corners::ROUND)
            .background(Gradient::horizontal(Color::hex(0x2FA4BC), Color::hex(0x7BE8E0)));
        let bar = row()
            .size(200.0, 10.0)
            .corner_radius(Corners::ROUND)
            .background(Color::WHITE.with_alpha(0.14))
            .child(fill);
        let layout = stack().children((
            plate(Anchor::TOP_LEFT).children((shard_icon().height(26.0), figure("Shards"))),
            plate(Anchor::TOP_RIGHT).child(figure("Clock").width(64.0).text_align(TextAlign::Center)),
            plate(Anchor::BOTTOM_LEFT).children((text("Stamina").look(Look::CAPTION), bar)),
            plate(Anchor::BOTTOM_RIGHT)
                .child(text("W A S D  Walk      Shift  Run      Esc  Pause").look(Look::CAPTION)),
        ));
        let screen = ui.player(PlayerId::ONE).open(Layer::GAME, layout);
        Ok(Self {
            shards: ui.find(screen, "Shards")?,
            clock: ui.find(screen, "Clock")?,
            stamina: ui.find(screen, "Stamina")?,
        })
    }

    /// Setters compare first, so this costs next to nothing in a frame where nothing changed.
    pub fn show(&self, ui: &mut Ui, world: &World) -> Result<()> {
        let seconds = world.time as u32;
        ui.edit(self.shards)?.set_text(format!("{} / {SHARDS}", world.collected()));
        ui.edit(self.clock)?.set_text(format!("{}:{:02}", seconds / 60, seconds % 60));
        ui.edit(self.stamina)?.set_width(percent(world.stamina * 100.0));
        Ok(())
    }
}
