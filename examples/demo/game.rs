//! The way from the title to a level and back, and the order of a frame.

use proscenium::{
    Camera, Canvas, Chord, CursorMode, CursorShape, Game, GameCx, InputEvent, Inspector, Message, Modifiers,
    Narration, PadAssignment, PadId, Rebinding, Rect, Result, Settings, Split, Subtitle, WorldFrame,
    glam::Vec3, options::Options, prelude::*,
};

use super::{
    art,
    controls::default_bindings,
    languages,
    level::Level,
    loading::Loader,
    menus::{self, Command},
    options::{self, FIELD_OF_VIEW, FULLSCREEN, NAME},
    profile::Profile,
    saves::{Save, SaveSlot, Saves},
    scene::{Scene, Shot},
    screens::Screens,
    sound::Sound,
    world::World,
};

/// How fast the camera circles behind the title, in radians a second.
const TITLE_TURN: f32 = 0.06;

enum Stage {
    Title,
    Loading(Loader),
    Playing(Level),
}

pub struct Shardkeeper {
    pub world: World,
    pub options: Options,
    pub profile: Profile,
    pub sound: Sound,
    /// One for each player, as of the last update.
    pub shots: Vec<Shot>,
    stage: Stage,
    screens: Screens,
    scene: Option<Scene>,
    inspector: Inspector,
}

fn new_ui() -> Result<Ui> {
    let mut settings = Settings::default();
    settings.bindings = default_bindings();
    settings.release_chord = Some(Chord::new(Modifiers::SHIFT, Key::F1));

    let mut ui = Ui::new();
    languages::load(&mut ui)?;
    ui.add_image("shard", art::decode(include_bytes!("../art/shard.png")));
    ui.set_settings(settings);
    ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
    ui.set_split(Split::Rows);
    ui.set_pad_assignment(PadAssignment::DropIn);
    ui.set_cursor_image(CursorShape::Arrow, art::cursor());
    ui.set_game_cursor(CursorMode::Captured);
    ui.set_layer(Layer::MENU, ui.layer(Layer::MENU).transition(Transition::slide(Direction::Up, 0.2)));
    ui.set_layer(Layer::MODAL, ui.layer(Layer::MODAL).transition(Transition::zoom(0.16)));
    Ok(ui)
}

impl Shardkeeper {
    pub fn new(profile: Profile) -> Result<(Self, Ui)> {
        let (mut ui, screens) = (new_ui()?, Screens::load()?);
        let mut options = options::declare(&ui, &screens);
        let loaded = options.load(&mut ui, profile.path(""));
        menus::report(&mut ui, loaded);
        let game = Self {
            world: World::new(&Default::default()),
            options,
            profile,
            shots: Vec::new(),
            stage: Stage::Title,
            screens,
            sound: Sound::new(),
            scene: None,
            inspector: Inspector::new(),
        };
        game.show_title(&mut ui)?;
        Ok((game, ui))
    }

    fn obey(&mut self, ui: &mut Ui, cx: &mut GameCx, player: PlayerId, command: Command) -> Result<()> {
        match command {
            Command::Enter => self.enter(ui),
            // A second press in the frame in which loading began is from a screen that has now gone.
            _ if self.is_loading() => {}
            Command::Continue => {
                SaveSlot::last_played(&self.profile).into_iter().for_each(|it| self.play(ui, it))
            }
            Command::ShowSlots => _ = ui.player(player).open(Layer::MENU, &self.screens.slots),
            Command::Play(slot) => self.play(ui, slot),
            Command::PlayAgain(slot) => self.load(ui, slot, None),
            Command::AskToErase(slot) => _ = ui.player(player).open(Layer::MODAL, menus::erase_dialog(slot)),
            Command::Erase(slot) => {
                menus::report(ui, slot.erase(&self.profile));
                Saves::show(ui, &self.profile)?;
            }
            Command::ShowSettings => _ = self.options.open(ui, player),
            Command::DropOut => {
                if let Stage::Playing(level) = &mut self.stage {
                    level.drop_out(ui, &mut self.world);
                }
            }
            Command::AskToQuit => _ = ui.player(player).open(Layer::MODAL, menus::quit_dialog()),
            Command::ShowTitle if !self.save_to_leave(ui, player, Command::ShowTitleUnsaved) => {}
            Command::ShowTitle | Command::ShowTitleUnsaved => {
                self.leave_stage(ui);
                // So that whoever comes next can choose anew which pad is whose.
                ui.player(PlayerId::ONE).free_pads();
                self.show_title(ui)?;
            }
            Command::Quit if !self.save_to_leave(ui, player, Command::QuitUnsaved) => {}
            Command::Quit | Command::QuitUnsaved => cx.exit(),
            Command::Stay => {}
        }
        Ok(())
    }

    fn heed(&mut self, ui: &mut Ui, player: PlayerId, notice: Notice) {
        match (notice, &mut self.stage) {
            (Notice::Rebound(_, Rebinding::Refused { .. }), _) => ui.player(player).toast(tr("key-refused")),
            (Notice::UnownedPad(pad, button), _) => self.seat_pad(ui, pad, button),
            (Notice::Menu, Stage::Playing(level)) => level.pause(ui, &self.screens, player),
            (Notice::PadLost(_), Stage::Playing(level)) => {
                ui.player(player).toast(tr("pad-lost"));
                level.pause(ui, &self.screens, player);
            }
            _ => {}
        }
    }

    /// Someone has pressed a button on a pad that is nobody's.
    fn seat_pad(&mut self, ui: &mut Ui, pad: PadId, button: PadButton) {
        match &mut self.stage {
            Stage::Playing(level) if button == PadButton::Start => {
                level.join(ui, &self.screens, &mut self.world, pad)
            }
            Stage::Title if ui.player(PlayerId::ONE).pads().count() == 0 => {
                _ = ui.player(PlayerId::ONE).take_pad(pad)
            }
            _ => {}
        }
    }

    fn show_title(&self, ui: &mut Ui) -> Result<()> {
        Saves::show(ui, &self.profile)?;
        self.sound.mixer.play_music(self.sound.prelude.clone());
        ui.player(PlayerId::ONE).open(Layer::MENU, &self.screens.title);
        Ok(())
    }

    fn play(&mut self, ui: &mut Ui, slot: SaveSlot) {
        match slot.read(&self.profile) {
            Ok(save) => self.load(ui, slot, save),
            Err(error) => _ = ui.player(PlayerId::ONE).open(Layer::MODAL, menus::damaged_dialog(&error)),
        }
    }

    fn load(&mut self, ui: &mut Ui, slot: SaveSlot, save: Option<Save>) {
        self.leave_stage(ui);
        self.stage = Stage::Loading(Loader::start(ui, &self.screens, slot, save));
    }

    fn enter(&mut self, ui: &mut Ui) {
        let Stage::Loading(loader) = &mut self.stage else { return };
        ui.close(loader.screen);
        self.sound.mixer.play_music(loader.tune.take().unwrap_or_default().into());
        let (level, world) = Level::start(ui, &self.screens, loader.slot, loader.save.take());
        self.stage = Stage::Playing(level);
        self.world = world;
        self.save(ui);
    }

    pub fn is_loading(&self) -> bool {
        matches!(&self.stage, Stage::Loading(loader) if loader.tune.is_none())
    }

    fn leave_stage(&mut self, ui: &mut Ui) {
        if let Stage::Playing(mut level) = std::mem::replace(&mut self.stage, Stage::Title) {
            level.drop_out(ui, &mut self.world);
            self.world = World::new(&Default::default());
        }
        ui.end_level();
    }

    fn try_to_save(&self) -> Result<()> {
        let Stage::Playing(level) = &self.stage else { return Ok(()) };
        level.slot.write(&self.profile, &level.save(&self.world))
    }

    /// Returns whether it worked. If not, the player has been told.
    fn save(&self, ui: &mut Ui) -> bool {
        menus::report(ui, self.try_to_save()).is_some()
    }

    /// Returns whether it worked. If not, the player is asked whether to leave anyway.
    fn save_to_leave(&self, ui: &mut Ui, player: PlayerId, anyway: Command) -> bool {
        let ask = |error: &_| _ = ui.player(player).open(Layer::MODAL, menus::unsaved_dialog(error, anyway));
        self.try_to_save().inspect_err(ask).is_ok()
    }

    /// Returns the game time that passed.
    fn advance(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<f32> {
        match &mut self.stage {
            Stage::Title => {
                self.world.heroes[0].look.x += TITLE_TURN * cx.dt();
                self.world.step(cx.dt());
                cx.request_frame();
                Ok(cx.dt())
            }
            Stage::Loading(loader) => {
                loader.update(ui)?;
                if self.is_loading() {
                    cx.request_frame();
                }
                Ok(0.0)
            }
            Stage::Playing(level) => {
                let collected = self.world.collected();
                let dt = level.update(ui, &self.screens, &mut self.world, &self.options, cx.dt())?;
                // While it is paused nothing moves, so the loop may sleep.
                if level.is_running(ui)
                    || self.world.heroes.iter().any(|hero| hero.at_terminal.fract() != 0.0)
                {
                    cx.request_frame();
                }
                if self.world.collected() > collected {
                    self.sound.mixer.play_effect(self.sound.shard.clone());
                    ui.show_subtitle(Subtitle::sound(tr("shard-chimes")));
                    ui.show_subtitle(Subtitle::new(tr("shard-found")).speaker(self.options.get(NAME)));
                    if self.save(ui) {
                        ui.player(PlayerId::ONE).toast(tr("saved"));
                    }
                }
                Ok(dt)
            }
        }
    }

    /// Gives the scene and the UI the same cameras, so that nothing in the world lags a frame.
    fn aim_cameras(&mut self, ui: &mut Ui, game_dt: f32) {
        let (mut frame, window) = (WorldFrame::new(game_dt).source(&self.world), ui.size().as_vec2());
        self.shots.clear();
        for player in ui.players() {
            let (viewport, field_of_view) = (ui.player(player).viewport(), self.options.get(FIELD_OF_VIEW));
            let aspect = viewport.width().max(1.0) / viewport.height().max(1.0);
            let viewpoint = match &self.stage {
                Stage::Playing(level) => {
                    level.seats[player.index()].viewpoint(&self.world, aspect, field_of_view)
                }
                _ => self.world.heroes[0].viewpoint(aspect, field_of_view),
            };
            frame = frame.camera(player, Camera::new(viewpoint.view_projection, viewpoint.eye, Vec3::Y));
            self.shots.push(Shot {
                player,
                share: Rect { min: viewport.min / window, max: viewport.max / window },
                viewpoint,
            });
        }
        ui.update_world(frame);
    }
}

impl Game for Shardkeeper {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        self.screens.reload(ui, cx);
        // What a player sent just before they left would make them join again.
        let is_here = |ui: &Ui, player| ui.players().any(|it| it == player);
        for Message { value, player, .. } in ui.drain_messages::<Command>() {
            if is_here(ui, player) {
                self.obey(ui, cx, player, value)?;
            }
        }
        for Message { value, player, .. } in ui.drain_messages::<Notice>() {
            if is_here(ui, player) {
                self.heed(ui, player, value);
            }
        }
        ui.drain::<Narration>().for_each(|narration| println!("{}", narration.text));

        if self.options.update(ui).has(FULLSCREEN) {
            cx.set_video(cx.video().mode(options::window_mode(&self.options)));
        }
        self.sound.update(ui, cx, options::gains(&self.options));
        let game_dt = self.advance(ui, cx)?;
        self.aim_cameras(ui, game_dt);
        self.inspector.update(ui);
        Ok(())
    }

    fn input(&mut self, ui: &mut Ui, event: &InputEvent) {
        if let (InputEvent::MouseMotion(by), Stage::Playing(level)) = (event, &mut self.stage)
            && let Some(seat) = ui.player_of(event).and_then(|player| level.seat(player))
        {
            seat.impulses.mouse_motion += *by;
        }
    }

    fn close_requested(&mut self, ui: &mut Ui) -> Reply {
        if self.save_to_leave(ui, PlayerId::ONE, Command::QuitUnsaved) { Reply::Pass } else { Reply::Take }
    }

    /// The system may end the game without asking. There is no time left to ask the player about a save that fails.
    fn exiting(&mut self, _: &mut Ui, _: &mut GameCx) -> Result<()> {
        _ = self.try_to_save().inspect_err(|error| eprintln!("The game was not saved: {error}"));
        Ok(())
    }

    fn device_lost(&mut self) {
        self.scene = None;
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.scene.get_or_insert_with(|| Scene::new(canvas)).draw(canvas, &self.world, &self.shots);
    }
}
