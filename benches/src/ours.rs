//! The scenes on Proscenium, through its public API.

use std::time::{Duration, Instant};

use proscenium::{Gpu, Offscreen, RenderStats, Renderer, Scroll, Split, prelude::*, wgpu};

use crate::scene::{
    CELL, COLUMNS, Contender, FONT_SIZE, Model, SCROLLER_HEIGHT, Scene, VIEWPORT, VISIBLE_CELLS,
};

const DT: f32 = 1.0 / 60.0;

pub struct Ours {
    ui: Ui,
    labels: Vec<Handle<Text>>,
    gpu: Gpu,
    renderer: Renderer,
    /// The host's, which it makes whether or not it has a UI.
    encoder: wgpu::CommandEncoder,
    pub bytes_per_widget: i64,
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

impl Ours {
    pub fn new(scene: Scene, model: &Model, gpu: &Gpu) -> proscenium::Result<Self> {
        let mut ui = Ui::new();
        ui.resize(VIEWPORT[0] as u32, VIEWPORT[1] as u32);
        let mut screen = None;
        let memory = allocation_counter::measure(|| {
            let cell = |label: &String| {
                button(label.as_str()).size(CELL[0], CELL[1]).padding(0.0).font_weight(FontWeight::REGULAR)
            };
            let rows = model.labels.chunks(COLUMNS).map(|labels| row().extend(labels.iter().map(cell)));
            let grid = match scene.scrolls() {
                true => scroller()
                    .scroll(Scroll::Vertical)
                    .height(SCROLLER_HEIGHT)
                    .padding(0.0)
                    .extend(rows)
                    .erase(),
                false => column().extend(rows).erase(),
            };
            let tree = grid.anchor(Anchor::TOP_LEFT).font_size(FONT_SIZE);
            screen = Some(ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(tree).backdrop(false)));
            ui.update(Frame::new(DT));
        });
        add_players(&mut ui, scene.players);
        let frame = screen.and_then(|screen| ui.get(screen)).ok_or(proscenium::Error::StaleHandle)?;
        Ok(Self {
            bytes_per_widget: memory.bytes_current / frame.subtree().count() as i64,
            labels: frame.subtree().filter_map(|it| it.downcast::<Text>()).map(|it| it.handle()).collect(),
            ui,
            renderer: Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm)?,
            encoder: gpu.device.create_command_encoder(&Default::default()),
            gpu: gpu.clone(),
        })
    }

    pub fn stats(&self) -> RenderStats {
        self.renderer.stats()
    }

    /// How often the setters and `update` allocate in one frame.
    pub fn allocations(&mut self, model: &Model) -> u64 {
        allocation_counter::measure(|| self.update(model)).count_total
    }

    /// The median time on the wall to submit the scene, rasterise it and read it back.
    pub fn rasterizing_time(&mut self) -> proscenium::Result<Duration> {
        let mut offscreen = Offscreen::new(&self.gpu)?;
        let mut times = Vec::new();
        for _ in 0..7 {
            let start = Instant::now();
            offscreen.render(&mut self.ui)?;
            times.push(start.elapsed());
        }
        times.sort();
        Ok(times[times.len() / 2])
    }

    fn update(&mut self, model: &Model) {
        if let Some(index) = model.changed {
            self.ui
                .edit(self.labels[index])
                .expect("the screen stays open")
                .set_text(model.labels[index].as_str());
        }
        self.ui.update(Frame::new(DT));
    }
}

impl Contender for Ours {
    fn frame(&mut self, model: &Model) {
        self.update(model);
        self.renderer.prepare(&self.gpu.device, &self.gpu.queue, &mut self.encoder, &mut self.ui);
    }

    fn finish(&mut self) {
        let encoder =
            std::mem::replace(&mut self.encoder, self.gpu.device.create_command_encoder(&Default::default()));
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device stays");
    }

    /// Each visible button is one quad, and the rest are glyphs, but for a focus ring and a bar.
    fn glyphs_drawn(&self) -> usize {
        ((self.stats().quads + self.stats().still_glyphs) as usize).saturating_sub(VISIBLE_CELLS)
    }
}
