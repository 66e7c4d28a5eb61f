//! Joins the world to the UI.

use std::collections::HashSet;

use proscenium::{Canvas, CursorMode, Game, GameCx, Input, Result, Scaling, prelude::*};

use crate::{
    hud::Hud,
    menus::{self, Command},
    scene::Scene,
    world::{Controls, World},
};

const RADIANS_PER_MOUSE_COUNT: f32 = 0.004;
/// A longer frame would let the player step through a pillar.
const LONGEST_STEP: f32 = 0.1;

pub struct Shardkeeper {
    pub world: World,
    /// `None` at the title.
    hud: Option<Hud>,
    scene: Option<Scene>,
    held: HashSet<Input>,
    mouse_motion: Vec2,
}

impl Shardkeeper {
    pub fn new() -> (Self, Ui) {
        let mut ui = Ui::new();
        ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
        ui.set_game_cursor(CursorMode::Captured);
        ui.bindings_mut().bind(Action::CANCEL, MouseButton::Right);
        ui.bindings_mut().bind(Action::MENU, MouseButton::Right);
        ui.player(PlayerId::ONE).open(Layer::MENU, menus::title());
        (
            Self {
                world: World::new(),
                hud: None,
                scene: None,
                held: HashSet::new(),
                mouse_motion: Vec2::ZERO,
            },
            ui,
        )
    }

    fn obey(&mut self, command: Command, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        let mut player = ui.player(PlayerId::ONE);
        match command {
            Command::NewGame => {
                player.close_all();
                (self.world, self.hud) = (World::new(), Some(Hud::open(ui)?));
            }
            Command::ShowTitle => {
                player.close_all();
                player.open(Layer::MENU, menus::title());
                (self.world, self.hud) = (World::new(), None);
            }
            Command::ShowControls => _ = player.open(Layer::MENU, menus::controls()),
            Command::AskToQuit => _ = player.open(Layer::MODAL, menus::quit_dialog()),
            Command::Quit => cx.exit(),
        }
        Ok(())
    }

    fn controls(&mut self, dt: f32) -> Controls {
        let held = |input: Input| self.held.contains(&input);
        let axis = |less: Key, more: Key| f32::from(held(more.into())) - f32::from(held(less.into()));
        let keys_look =
            Vec2::new(axis(Key::ArrowLeft, Key::ArrowRight) * 2.2, axis(Key::ArrowUp, Key::ArrowDown));
        Controls {
            walk: Vec2::new(
                axis(Key::KeyA, Key::KeyD),
                axis(Key::KeyS, Key::KeyW) + f32::from(held(MouseButton::Left.into())),
            ),
            run: held(Key::ShiftLeft.into()),
            jump: held(Key::Space.into()),
            look: std::mem::take(&mut self.mouse_motion) * RADIANS_PER_MOUSE_COUNT + keys_look * dt,
        }
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        for command in ui.drain::<Command>() {
            self.obey(command, ui, cx)?;
        }
        for notice in ui.drain::<Notice>() {
            match notice {
                Notice::Menu => _ = ui.player(PlayerId::ONE).open(Layer::MENU, menus::pause()),
                Notice::LetGo(input) => _ = self.held.remove(&input),
                _ => {}
            }
        }

        let dt = cx.dt().min(LONGEST_STEP);
        let controls = self.controls(dt);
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
            Some(_) => return Ok(()),
        }
        cx.request_frame();
        Ok(())
    }
}

impl Game for Shardkeeper {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) {
        self.frame(ui, cx).expect("the HUD's handles are used only while it is open");
    }

    fn input(&mut self, event: &InputEvent) {
        let (input, state) = match *event {
            InputEvent::Key(key, state) => (key.into(), state),
            InputEvent::Mouse(button, state) => (button.into(), state),
            InputEvent::MouseMotion(by) => return self.mouse_motion += by,
            _ => return,
        };
        match state {
            ButtonState::Pressed => self.held.insert(input),
            ButtonState::Released => self.held.remove(&input),
        };
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.scene.get_or_insert_with(|| Scene::new(canvas)).draw(canvas, &self.world);
    }
}
