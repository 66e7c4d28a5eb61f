//! A walk through each layer, input policy and selection mode, beside the inspector. F9 destroys the graphics
//! device, as a driver's reset would.
//!
//! With `--auto` it takes that walk with no window, checks every step, and ends on `N passed, N failed`.

#[path = "smoke_test/auto.rs"]
mod auto;
#[path = "smoke_test/stations.rs"]
mod stations;
#[path = "smoke_test/world.rs"]
mod world;

use std::process::ExitCode;

use proscenium::{
    App, ButtonState, Canvas, Chord, Game, GameCx, InputEvent, Inspector, LayerConfig, Modifiers, Rect,
    Settings, prelude::*,
};

use stations::{Report, Station};

/// Under all the others, so that each of them can be tried over it.
const HUB: Layer = Layer::new("UI.Layer.Hub");
const QUEUE: Layer = Layer::new("UI.Layer.Queue");

struct SmokeTest {
    inspector: Inspector,
    status: Handle<Text>,
    field: world::Field,
    destroys_device: bool,
}

#[derive(Clone)]
struct DestroyDevice;

impl SmokeTest {
    fn new() -> (Self, Ui) {
        let mut settings = Settings::default();
        settings.cursor.shown = true;
        settings.release_chord = Some(Chord::new(Modifiers::SHIFT, Key::F1));

        let mut ui = Ui::new();
        ui.set_settings(settings);
        ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
        ui.set_layer(HUB, LayerConfig::stack(50));
        ui.set_layer(QUEUE, LayerConfig::queue(350));
        let mut player = ui.player(PlayerId::ONE);
        player.set_viewport(Rect::new(0.0, 0.0, 1.0 - Inspector::WIDTH / 1280.0, 1.0));
        player.set_scale(1280.0 / (1280.0 - Inspector::WIDTH));
        player.open(HUB, stations::hub());

        let status = text("Escape closes the list, and opens it again.").name("Status").look(Look::BODY);
        let hud = player.open(
            Layer::GAME,
            stack()
                .name("Hud")
                .bind_action(ActionBinding::fixed(Key::F9).persistent().send(DestroyDevice))
                .child(status.anchor(Anchor::BOTTOM_LEFT).margin((48.0, 30.0))),
        );
        let mut inspector = Inspector::new();
        inspector.set_open(true);
        let status = ui.find(hud, "Status").expect("it was just named");
        (Self { inspector, status, field: world::Field::new(), destroys_device: false }, ui)
    }

    fn say(&self, ui: &mut Ui, words: String) {
        ui.edit(self.status).expect("the HUD stays open").set_text(words);
    }
}

impl Game for SmokeTest {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> proscenium::Result<()> {
        for station in ui.drain::<Station>() {
            station.visit(ui.player(PlayerId::ONE));
        }
        for report in ui.drain::<Report>() {
            match report {
                Report::Say(words) => self.say(ui, words),
                Report::Remove(screen) => ui.remove_from_viewport(screen),
            }
        }
        if ui.drain::<Notice>().any(|notice| notice == Notice::Menu)
            && ui.player(PlayerId::ONE).active_screen().is_none()
        {
            ui.player(PlayerId::ONE).open(HUB, stations::hub());
        }
        if self.field.update(ui, cx.dt()) {
            cx.request_frame();
        }
        self.destroys_device |= ui.drain::<DestroyDevice>().next().is_some();
        self.inspector.update(ui);
        Ok(())
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if std::mem::take(&mut self.destroys_device) {
            canvas.gpu.device.destroy();
        }
    }

    fn device_lost(&mut self) {
        println!("The device has been replaced.");
    }

    fn input(&mut self, ui: &mut Ui, event: &InputEvent) {
        match *event {
            InputEvent::Key(key, ButtonState::Pressed) => {
                self.say(ui, format!("The game got {}.", Chord::from(key)))
            }
            InputEvent::Mouse(button, ButtonState::Pressed) => {
                self.say(ui, format!("The game got {}.", Chord::from(button)))
            }
            InputEvent::PadButton(_, button, ButtonState::Pressed) => {
                self.say(ui, format!("The game got {}.", Chord::from(button)))
            }
            _ => {}
        }
    }
}

fn main() -> ExitCode {
    let (game, ui) = SmokeTest::new();
    match std::env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [flag] if flag == "--auto" => auto::walk(game, ui),
        [] => App::new("Smoke test").run(ui, game).map_or_else(
            |error| {
                eprintln!("error: {error}");
                ExitCode::FAILURE
            },
            |()| ExitCode::SUCCESS,
        ),
        _ => {
            eprintln!("usage: smoke_test [--auto]");
            ExitCode::from(2)
        }
    }
}
