//! Joins the world to the UI.

use proscenium::{
    Canvas, Chord, CursorMode, Game, GameCx, Inspector, Modifiers, Result, Settings, prelude::*,
};

use crate::{
    controls::{Held, default_bindings},
    hud::Hud,
    menus::{self, Command},
    scene::Scene,
    world::{Controls, World},
};

/// A longer frame would let the player step through a pillar.
const LONGEST_STEP: f32 = 0.1;

pub struct Shardkeeper {
    pub world: World,
    /// `None` at the title.
    hud: Option<Hud>,
    scene: Option<Scene>,
    held: Held,
    inspector: Inspector,
}

impl Shardkeeper {
    pub fn new() -> (Self, Ui) {
        let mut settings = Settings::default();
        settings.bindings = default_bindings();
        settings.release_chord = Some(Chord::new(Modifiers::SHIFT, Key::F1));

        let mut ui = Ui::new();
        ui.set_settings(settings);
        ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
        ui.set_game_cursor(CursorMode::Captured);
        ui.set_layer(Layer::MENU, ui.layer(Layer::MENU).transition(Transition::slide(Direction::Up, 0.2)));
        ui.set_layer(Layer::MODAL, ui.layer(Layer::MODAL).transition(Transition::zoom(0.16)));
        ui.player(PlayerId::ONE).open(Layer::MENU, menus::title());

        let (world, held, inspector) = (World::new(), Held::default(), Inspector::new());
        (Self { world, hud: None, scene: None, held, inspector }, ui)
    }

    fn obey(&mut self, command: Command, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        match command {
            Command::NewGame => {
                self.end_level(ui);
                self.hud = Some(Hud::open(ui)?);
            }
            Command::ShowTitle => {
                self.end_level(ui);
                ui.player(PlayerId::ONE).open(Layer::MENU, menus::title());
            }
            Command::ShowControls => _ = ui.player(PlayerId::ONE).open(Layer::MENU, menus::controls()),
            Command::AskToQuit => _ = ui.player(PlayerId::ONE).open(Layer::MODAL, menus::quit_dialog()),
            Command::Quit => cx.exit(),
            Command::Stay => {}
        }
        Ok(())
    }

    fn end_level(&mut self, ui: &mut Ui) {
        (self.world, self.hud) = (World::new(), None);
        ui.end_level();
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        for command in ui.drain::<Command>() {
            self.obey(command, ui, cx)?;
        }
        for notice in ui.drain::<Notice>() {
            self.held.heed(&notice);
            let mut player = ui.player(PlayerId::ONE);
            match notice {
                Notice::Menu | Notice::PadLost(_) if player.active_screen().is_none() => {
                    player.open(Layer::MENU, menus::pause());
                }
                Notice::Rebound(_, outcome) => menus::show_rebinding(ui, outcome),
                _ => {}
            }
        }

        let dt = cx.dt().min(LONGEST_STEP);
        let controls = self.held.controls(ui.player(PlayerId::ONE).bindings(), dt);
        match &self.hud {
            None => self.world.step(Controls { look: Vec2::X * 0.06 * dt, ..Controls::default() }, dt),
            Some(hud) if ui.player(PlayerId::ONE).gameplay_allowed() => {
                self.world.step(controls, dt);
                hud.show(ui, &self.world)?;
                if self.world.shards.is_empty() {
                    ui.player(PlayerId::ONE).open(Layer::MODAL, menus::victory(self.world.time));
                }
            }
            // While it is paused nothing moves, so the loop may sleep.
            Some(hud) => return hud.show(ui, &self.world),
        }
        cx.request_frame();
        Ok(())
    }
}

impl Game for Shardkeeper {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) {
        self.frame(ui, cx).expect("the HUD's handles are used only while it is open");
        self.inspector.update(ui);
    }

    fn input(&mut self, _: &mut Ui, event: &InputEvent) {
        self.held.hear(event);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.scene.get_or_insert_with(|| Scene::new(canvas)).draw(canvas, &self.world);
    }
}
