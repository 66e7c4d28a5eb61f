//! Joins the world to the UI.

use proscenium::{
    Camera, Canvas, Chord, CursorMode, CursorShape, Game, GameCx, Inspector, Modifiers, Narration,
    Registration, Result, Settings, WorldFrame,
    glam::{UVec2, Vec3},
    prelude::*,
};

use super::{
    art,
    bag::Bag,
    combat::Combat,
    controls::{Held, default_bindings},
    dialogue::Dialogue,
    hud, languages,
    menus::{self, Command},
    scene::Scene,
    screens::Screens,
    settings::{self, Meters, Options},
    travel::Travel,
    world::{Controls, Viewpoint, World},
};

/// A longer frame would let the player step through a wall.
const LONGEST_STEP: f32 = 0.08;

/// The UI of a game in progress.
struct Level {
    _hud: Registration,
    combat: Combat,
    travel: Travel,
    bag: Bag,
    dialogue: Dialogue,
}

pub struct Shardkeeper {
    pub world: World,
    pub options: Options,
    /// `None` at the title.
    level: Option<Level>,
    screens: Screens,
    meters: Meters,
    scene: Option<Scene>,
    held: Held,
    inspector: Inspector,
}

impl Shardkeeper {
    pub fn new() -> Result<(Self, Ui)> {
        let mut settings = Settings::default();
        settings.bindings = default_bindings();
        settings.release_chord = Some(Chord::new(Modifiers::SHIFT, Key::F1));

        let mut ui = Ui::new();
        languages::load(&mut ui)?;
        ui.add_image("shard", art::decode(include_bytes!("../art/shard.png")));
        ui.set_settings(settings);
        ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
        ui.set_theme(settings::theme(0));
        ui.set_cursor_image(CursorShape::Arrow, art::cursor());
        ui.set_game_cursor(CursorMode::Captured);
        ui.set_layer(Layer::MENU, ui.layer(Layer::MENU).transition(Transition::slide(Direction::Up, 0.2)));
        ui.set_layer(Layer::MODAL, ui.layer(Layer::MODAL).transition(Transition::zoom(0.16)));

        let (screens, options) = (Screens::load()?, Options::default());
        ui.set_global("Options", Data::of(&options)?)?;
        ui.player(PlayerId::ONE).open(Layer::MENU, &screens.title);
        let (world, meters, held, inspector) =
            (World::new(), Meters::default(), Held::default(), Inspector::new());
        Ok((Self { world, options, level: None, screens, meters, scene: None, held, inspector }, ui))
    }

    fn obey(&mut self, command: Command, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        match command {
            Command::NewGame => {
                self.end_level(ui);
                self.level = Some(Level {
                    _hud: hud::open(ui, &self.screens),
                    combat: Combat::start(ui, &self.world)?,
                    travel: Travel::start(ui, &self.screens),
                    bag: Bag::new(),
                    dialogue: Dialogue::open(ui, &self.screens.dialogue),
                });
            }
            Command::ShowTitle => {
                self.end_level(ui);
                ui.player(PlayerId::ONE).open(Layer::MENU, &self.screens.title);
            }
            Command::ShowSettings => {
                self.meters.screen = Some(ui.player(PlayerId::ONE).open(Layer::MENU, &self.screens.settings))
            }
            Command::ShowBag => {
                self.level.iter_mut().try_for_each(|it| it.bag.open(ui, &self.screens.bag))?
            }
            Command::AskToQuit => _ = ui.player(PlayerId::ONE).open(Layer::MODAL, menus::quit_dialog()),
            Command::Quit => cx.exit(),
            Command::Stay => {}
            Command::ChooseTarget => {
                self.level.iter_mut().for_each(|it| it.combat.choose_target(ui, &self.world))
            }
            Command::ShowMap => {
                self.level.iter_mut().for_each(|it| it.travel.show_map(ui, &self.screens, &self.world))
            }
        }
        Ok(())
    }

    fn end_level(&mut self, ui: &mut Ui) {
        (self.world, self.level) = (World::new(), None);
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
                Notice::Menu | Notice::PadLost(_)
                    if player.gameplay_allowed() || player.active_screen().is_none() =>
                {
                    player.open(Layer::MENU, &self.screens.pause);
                }
                Notice::Rebound(_, outcome) => settings::explain_rebinding(ui, outcome),
                _ => {}
            }
        }
        ui.drain::<Narration>().for_each(|narration| println!("{}", narration.text));

        self.options.update(ui, cx)?;
        self.meters.update(ui, cx, self.options.gains())?;
        let game_dt = self.play(ui, cx)?;
        let Viewpoint { view_projection, eye, .. } = self.viewpoint(ui.size());
        let camera = Camera::new(view_projection, eye, Vec3::Y);
        ui.update_world(WorldFrame::new(game_dt).camera(PlayerId::ONE, camera).source(&self.world));
        Ok(())
    }

    /// Returns the game time that passed.
    fn play(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<f32> {
        let is_running = self.level.is_none() || ui.player(PlayerId::ONE).gameplay_allowed();
        let dt = if is_running { cx.dt().min(LONGEST_STEP) } else { 0.0 };
        // While it is paused nothing moves, so the loop may sleep.
        if is_running {
            cx.request_frame();
        }
        let mut controls = self.held.controls(ui.player(PlayerId::ONE).bindings(), dt);
        controls.look *= self.options.look_factor();
        let Some(level) = &mut self.level else {
            self.world.step(Controls { look: Vec2::X * 0.06 * dt, ..Controls::default() }, dt);
            return Ok(dt);
        };
        if is_running {
            self.world.step(controls, dt);
            if self.world.shards.is_empty() {
                ui.player(PlayerId::ONE).open(Layer::MODAL, menus::victory(self.world.time));
            }
        }
        level.dialogue.update(ui)?;
        level.bag.update(ui, &mut self.world)?;
        level.combat.update(ui, &mut self.world)?;
        level.travel.update(ui, &mut self.world)?;
        hud::show(ui, &self.world)?;
        Ok(dt)
    }

    pub fn viewpoint(&self, size: UVec2) -> Viewpoint {
        let aspect = size.x as f32 / size.y as f32;
        match &self.level {
            Some(level) if level.travel.is_on_map() => Viewpoint::map(aspect),
            _ => self.world.viewpoint(aspect, self.options.field_of_view),
        }
    }
}

impl Game for Shardkeeper {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) {
        self.screens.reload(ui, cx);
        self.frame(ui, cx).expect("a level's handles are used only while it lasts");
        self.inspector.update(ui);
    }

    fn input(&mut self, _: &mut Ui, event: &InputEvent) {
        self.held.hear(event);
    }

    fn device_lost(&mut self) {
        self.scene = None;
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let viewpoint = self.viewpoint(canvas.size);
        self.scene.get_or_insert_with(|| Scene::new(canvas)).draw(canvas, &self.world, viewpoint);
    }
}
