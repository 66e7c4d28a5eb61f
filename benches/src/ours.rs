//! The scenes on Proscenium, through its public API.

use crate::games::in_proscenium::Widgets;
use proscenium::{
    Camera, Gpu, Popup, PopupClass, Renderer, ScreenClass, Scroll, Split, WorldFrame, WorldId, glam::Vec3,
    prelude::*, wgpu,
};

use crate::{
    contender::{Contender, Drawn, FORMAT, submit},
    effects_menu::EffectsMenu,
    fight::Fight,
    scene::*,
    terminals::Terminals,
};

pub struct Ours {
    ui: Ui,
    fight: Option<Fight>,
    effects_menu: Option<EffectsMenu>,
    terminals: Option<Terminals>,
    game: Option<Widgets>,
    labels: Vec<Handle<Text>>,
    popups: Option<PopupClass>,
    list: Option<Handle<List<u32>>>,
    /// With its class, if it is pooled.
    settings: Option<Option<ScreenClass>>,
    /// How many of the quads in view are no glyphs, at the most.
    boxes: usize,
    gpu: Gpu,
    renderer: Renderer,
    /// The host's, which it makes whether or not it has a UI.
    encoder: wgpu::CommandEncoder,
    pub bytes_per_widget: Option<i64>,
}

/// Gives the first player a HUD, and each of the others a menu with an action bar and a cursor.
fn add_players(ui: &mut Ui, players: u8) {
    ui.set_split(Split::Off);
    for player in (0..players).map(PlayerId).filter(|_| players > 1) {
        let menu = panel().children((button("Buy"), button("Sell")));
        match player {
            PlayerId::ONE => {
                ui.player(player).open(Layer::GAME, row().children((prompt(Action::MENU), "Pause")))
            }
            _ => ui.player(player).open(Layer::MENU, Screen::new(menu).action_bar().cursor(true)),
        };
    }
}

/// Opens a menu in the top left corner, with no backdrop.
pub fn open_plainly(ui: &mut Ui, tree: Element) -> ScreenId {
    let tree = tree.anchor(Anchor::TOP_LEFT).font_size(FONT_SIZE);
    ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(tree).backdrop(false))
}

/// More buttons than fill the view are put in a scroller, or else made smaller.
pub fn grid_of_buttons(model: &Model) -> Element {
    let columns = if model.labels.len() > VISIBLE_CELLS && !model.scene.scrolls() { 128 } else { COLUMNS };
    let scale = COLUMNS as f32 / columns as f32;
    let cell = |label: &String| {
        let cell = button(label.as_str())
            .size(CELL[0] * scale, CELL[1] * scale)
            .padding(0.0)
            .font_weight(FontWeight::REGULAR);
        if columns == COLUMNS { cell } else { cell.min_height(0.0).font_size(FONT_SIZE * scale) }
    };
    let rows = model.labels.chunks(columns).map(|labels| row().extend(labels.iter().map(cell)));
    if model.scene.scrolls() {
        scroller().scroll(Scroll::Vertical).height(SCROLLER_HEIGHT).padding(0.0).extend(rows).erase()
    } else {
        column().extend(rows).erase()
    }
}

/// Returns the labels, and the bytes that a widget takes.
fn open_grid(ui: &mut Ui, model: &Model) -> proscenium::Result<(Vec<Handle<Text>>, i64)> {
    let mut screen = None;
    let memory = crate::allocator::measure(|| {
        screen = Some(open_plainly(ui, grid_of_buttons(model)));
        ui.update(Frame::new(DT));
    });
    let frame = screen.and_then(|screen| ui.get(screen)).ok_or(proscenium::Error::StaleHandle)?;
    let labels = frame.subtree().filter_map(|it| it.downcast::<Text>()).map(|it| it.handle()).collect();
    Ok((labels, memory.bytes / frame.subtree().count() as i64))
}

pub fn open_list(ui: &mut Ui, rows: u32) -> proscenium::Result<Handle<List<u32>>> {
    let build = || button("").padding(0.0).font_weight(FontWeight::REGULAR);
    let list =
        list((0..rows).collect(), |row| *row, build, |button, row| _ = button.set_label(row.to_string()));
    let list = list.name("List").row_height(ROW[1]).size(ROW[0], SCROLLER_HEIGHT).padding(0.0);
    let screen = open_plainly(ui, list.erase());
    ui.find(screen, "List")
}

pub fn settings_screen(model: &Model) -> Screen {
    let cell = |(label, control): (&str, Control)| {
        let cell = match control {
            Control::Button => button(label).padding(0.0).font_weight(FontWeight::REGULAR).erase(),
            Control::Checkbox => checkbox(label, true).erase(),
            Control::Slider => {
                labelled(label, slider(0.0..=1.0, 0.5).width(SLIDER_WIDTH)).min_height(0.0).erase()
            }
        };
        cell.size(SETTING[0], SETTING[1])
    };
    let lines = model.settings().map(|line| row().extend(line.map(cell)));
    Screen::new(column().extend(lines).anchor(Anchor::TOP_LEFT).font_size(FONT_SIZE)).backdrop(false)
}

impl Ours {
    pub fn new(scene: Scene, model: &Model, gpu: &Gpu) -> proscenium::Result<Self> {
        let mut ui = Ui::new();
        ui.resize(VIEWPORT[0] as u32, VIEWPORT[1] as u32);
        let popups = scene.popup_frames.map(|frames| {
            let (class, seconds) =
                (PopupClass::new("Number", || text("").font_size(FONT_SIZE)), frames as f32 * DT);
            class
                .lifetime(seconds)
                .fade_in(0.0)
                .fade_out(seconds)
                .rise_speed(0.0)
                .stack_height(0.0)
                .max_distance(100.0)
                .max_active(10_000)
        });
        let (mut grid, mut list, mut settings, mut fight) = (None, None, None, None);
        let (mut game, mut effects_menu, mut terminals) = (None, None, None);
        let boxes = match scene.subject {
            Subject::Labels if popups.is_some() => 0,
            Subject::Labels => grid.insert(open_grid(&mut ui, model)?).0.len().min(VISIBLE_CELLS),
            Subject::List(rows) => {
                list = Some(open_list(&mut ui, rows)?);
                model.rows_in_view().len() + 3
            }
            Subject::Settings(opening) => {
                let model = Model::new(scene);
                let class = ScreenClass::new("Settings", move || settings_screen(&model)).pooled();
                settings = Some((opening == Opening::Pooled).then_some(class));
                scene.labels.min(200) * 7 / 3
            }
            Subject::Game(game_scene) => {
                game = Some(Widgets::open(&mut ui, game_scene, model)?);
                scene.labels
            }
            Subject::EffectsMenu => {
                effects_menu = Some(EffectsMenu::open(&mut ui, gpu)?);
                0
            }
            Subject::Surfaces => {
                terminals = Some(Terminals::open(&mut ui));
                0
            }
            Subject::Demo => {
                fight = Some(Fight::start(&mut ui));
                0
            }
        };
        add_players(&mut ui, scene.players);
        let mut ours = Self {
            bytes_per_widget: grid.as_ref().map(|(_, bytes)| *bytes),
            labels: grid.map(|(labels, _)| labels).unwrap_or_default(),
            fight,
            effects_menu,
            terminals,
            game,
            popups,
            list,
            settings,
            boxes,
            ui,
            renderer: Renderer::new(&gpu.device, &gpu.queue, FORMAT)?,
            encoder: gpu.device.create_command_encoder(&Default::default()),
            gpu: gpu.clone(),
        };
        if ours.terminals.is_some() {
            // This tells the renderer that the host draws them.
            ours.frame(model);
            ours.finish();
            crate::contender::draw_once(&ours, gpu, &crate::contender::target(gpu));
        }
        Ok(ours)
    }

    pub fn layouts(&self) -> u32 {
        self.ui.counts().layouts
    }

    /// How many widgets the last frame laid out, texts it shaped, glyphs and paths it rasterised, and surfaces it drew again.
    pub fn work(&self) -> u32 {
        let stats = self.renderer.stats();
        self.layouts() + self.ui.counts().shapings + stats.rasterized + stats.redrawn_surfaces
    }

    /// How often the setters and `update` allocate in one frame.
    pub fn allocations(&mut self, model: &Model) -> u64 {
        crate::allocator::measure(|| self.update(model)).allocations
    }

    fn update(&mut self, model: &Model) {
        for &index in &model.changed {
            let label = model.labels[index].as_str();
            match &self.popups {
                Some(class) => {
                    self.ui.show_popup(PlayerId::ONE, Popup::new(class, WorldId(index as u64)).text(label));
                }
                None => _ = self.ui.edit(self.labels[index]).expect("the screen stays open").set_text(label),
            }
        }
        if let Some(game) = &mut self.game {
            game.change(&mut self.ui, &model.game).expect("the screen stays open");
        }
        if let Some(menu) = &mut self.effects_menu {
            menu.update(&mut self.ui, &mut self.renderer);
        }
        if let Some(list) = self.list {
            self.ui.edit(list).expect("the screen stays open").set_position(model.position);
        }
        if let Some(class) = &self.settings {
            self.ui.player(PlayerId::ONE).open(
                Layer::MENU,
                class.as_ref().map_or_else(|| settings_screen(model), ScreenClass::screen),
            );
        }
        self.ui.update(Frame::new(DT));
        self.fight.iter_mut().for_each(|it| it.update(&mut self.ui));
        if let Some(terminals) = &mut self.terminals {
            terminals.update(&mut self.ui);
        }
        if self.popups.is_some() {
            let camera = Camera::new(view_projection(), EYE, Vec3::Y);
            let positions = |WorldId(index)| model.points.get(index as usize).copied();
            self.ui.update_world(WorldFrame::new(DT).camera(PlayerId::ONE, camera).source(&positions));
        }
    }
}

impl Contender for Ours {
    fn frame(&mut self, model: &Model) {
        self.update(model);
        self.renderer.prepare(&self.gpu.device, &self.gpu.queue, &mut self.encoder, &mut self.ui);
    }

    fn set_up(&mut self) {
        if self.settings.is_some() {
            self.ui.player(PlayerId::ONE).close_all();
            self.ui.update(Frame::new(DT));
            self.renderer.prepare(&self.gpu.device, &self.gpu.queue, &mut self.encoder, &mut self.ui);
            self.finish();
        }
    }

    fn finish(&mut self) {
        let encoder =
            std::mem::replace(&mut self.encoder, self.gpu.device.create_command_encoder(&Default::default()));
        submit(&self.gpu, encoder);
    }

    fn glyphs_drawn(&mut self) -> usize {
        let stats = self.renderer.stats();
        if self.terminals.is_some() {
            return stats.draws as usize;
        }
        ((stats.quads + stats.still_glyphs) as usize).saturating_sub(self.boxes)
    }
}

impl Drawn for Ours {
    fn draws(&self) -> u32 {
        self.renderer.stats().draws
    }

    fn uploaded_bytes(&self) -> u64 {
        self.renderer.stats().uploaded_bytes
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'static>) {
        self.renderer.surfaces().draw(pass, FORMAT, PlayerId::ONE);
        self.renderer.draw(pass);
    }
}
