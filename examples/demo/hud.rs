//! The HUD: a layout of extension points, which a feature fills. It is built once, and then only told its new values.

use proscenium::{Error, Feature, Registration, Result, prelude::*};

use crate::{
    controls::{BAG, JUMP, MAP, RUN, TARGET},
    menus::Command,
    world::{SHARDS, World},
};

pub struct Hud {
    /// Dropping it takes the HUD away.
    _feature: Registration,
    shards: Handle<Text>,
    clock: Handle<Text>,
    stamina: Handle<Progress>,
    hints: Handle<Panel>,
}

/// It says where things go, and not what they are.
fn layout() -> Element<Panel> {
    let corners = [
        ("HUD.Objective", Anchor::TOP_LEFT),
        ("HUD.Time", Anchor::TOP_RIGHT),
        ("HUD.Status", Anchor::BOTTOM_LEFT),
        ("HUD.Hints", Anchor::BOTTOM_RIGHT),
    ];
    stack()
        .children(corners.map(|(tag, anchor)| extension_point(tag).anchor(anchor).margin(28.0).gap(8.0)))
        .bind(ActionBinding::unlisted(TARGET).send(Command::ChooseTarget))
        .bind(ActionBinding::unlisted(MAP).send(Command::ShowMap))
        .bind(ActionBinding::unlisted(BAG).send(Command::ShowBag))
}

pub fn shard_icon() -> Element<Vector> {
    path(Path::polygon([(12.0, 0.0), (24.0, 14.0), (12.0, 34.0), (0.0, 14.0)]))
        .fill(Gradient::linear(135.0, [(0.2, Color::hex(0xFFE2A3)), (0.8, Color::hex(0xF59E1B))]))
}

/// The same, to stand in a sentence.
pub fn shard_image() -> Image {
    crate::art::decode(include_bytes!("../art/shard.png"))
}

pub fn plate() -> Element<Panel> {
    row()
        .height(52.0)
        .padding((18.0, 0.0))
        .gap(12.0)
        .align(Align::Center)
        .corner_radius(12.0)
        .background(Color::hex(0x0B0E16).with_alpha(0.72))
        .border(1.0, Color::WHITE.with_alpha(0.1))
}

fn figure(name: &str) -> Element<Text> {
    text("").name(name).font_size(24.0).font_weight(FontWeight::SEMIBOLD)
}

fn shard_count() -> Element<Panel> {
    plate().children((shard_icon().height(26.0), figure("Shards")))
}

fn clock() -> Element<Panel> {
    plate().child(figure("Clock").width(64.0).text_align(TextAlign::Center))
}

fn stamina() -> Element<Panel> {
    let bar = progress_bar(1.0).name("Stamina").size(200.0, 10.0).color(Color::hex(0x55C6CE));
    plate().children((text(tr("stamina")).look(Look::CAPTION), bar))
}

fn hints() -> Element<Panel> {
    let hint = |(action, key)| {
        row().gap(8.0).align(Align::Center).children((prompt(action), text(tr(key)).look(Look::CAPTION)))
    };
    plate().name("Hints").gap(20.0).children(
        [
            (RUN, "action-run"),
            (JUMP, "action-jump"),
            (TARGET, "action-target"),
            (MAP, "action-map"),
            (BAG, "action-bag"),
            (Action::MENU, "action-pause"),
        ]
        .map(hint),
    )
}

impl Hud {
    pub fn open(ui: &mut Ui) -> Result<Self> {
        let layout = ScreenClass::new("Hud", layout);
        let feature = Feature::new()
            .layout(&layout, Layer::GAME)
            .widget(&Class::new("ShardCount", shard_count), "HUD.Objective")
            .widget(&Class::new("Clock", clock), "HUD.Time")
            .widget(&Class::new("Stamina", stamina), "HUD.Status")
            .widget(&Class::new("Hints", hints), "HUD.Hints");
        let feature = ui.enable(&feature);
        let screen = ui.player(PlayerId::ONE).find(&layout).ok_or(Error::StaleHandle)?;
        Ok(Self {
            _feature: feature,
            shards: ui.find(screen, "Shards")?,
            clock: ui.find(screen, "Clock")?,
            stamina: ui.find(screen, "Stamina")?,
            hints: ui.find(screen, "Hints")?,
        })
    }

    /// Setters compare first, so this costs next to nothing in a frame where nothing changed.
    pub fn show(&self, ui: &mut Ui, world: &World) -> Result<()> {
        let seconds = world.time as u32;
        ui.edit(self.shards)?.set_text(format!("{} / {SHARDS}", world.collected()));
        ui.edit(self.clock)?.set_text(format!("{}:{:02}", seconds / 60, seconds % 60));
        ui.edit(self.stamina)?.set_value(world.stamina);
        // A menu puts its own action bar in that corner.
        let is_playing = ui.player(PlayerId::ONE).active_screen().is_none();
        ui.edit(self.hints)?.set_shown(is_playing);
        Ok(())
    }
}
