//! The scenes on egui and yakui. Neither uploads anything while it is timed, except in the scene of icons.

use crate::games::{GameScene, in_egui, in_yakui};
use std::sync::Arc;

use proscenium::{Gpu, wgpu};

use crate::{
    contender::{Contender, Drawn, FORMAT, submit},
    scene::*,
};

const SCREEN: egui_wgpu::ScreenDescriptor = egui_wgpu::ScreenDescriptor {
    size_in_pixels: [VIEWPORT[0] as u32, VIEWPORT[1] as u32],
    pixels_per_point: 1.0,
};

pub struct Egui {
    scene: Scene,
    context: egui::Context,
    meshes: Vec<egui::ClippedPrimitive>,
    textures: egui::TexturesDelta,
    icons: in_egui::Textures,
    gpu: Gpu,
    encoder: wgpu::CommandEncoder,
    renderer: egui_wgpu::Renderer,
}

impl Egui {
    pub fn new(scene: Scene, gpu: &Gpu) -> Self {
        let context = egui::Context::default();
        let mut fonts = egui::FontDefinitions::empty();
        fonts.font_data.insert("Inter".into(), Arc::new(egui::FontData::from_static(FONT)));
        for family in [egui::FontFamily::Proportional, egui::FontFamily::Monospace] {
            fonts.families.insert(family, vec!["Inter".into()]);
        }
        context.set_fonts(fonts);
        context.all_styles_mut(|style| {
            style.override_font_id = Some(egui::FontId::proportional(FONT_SIZE));
            (style.spacing.item_spacing, style.spacing.button_padding) = (egui::Vec2::ZERO, egui::Vec2::ZERO);
        });
        // We do not dither either.
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = egui_wgpu::Renderer::new(&gpu.device, FORMAT, options);
        Self {
            scene,
            context,
            meshes: Vec::new(),
            textures: Default::default(),
            icons: Default::default(),
            gpu: gpu.clone(),
            encoder: gpu.device.create_command_encoder(&Default::default()),
            renderer,
        }
    }

    fn upload_textures(&mut self) {
        for (&id, deltas) in &self.textures.set {
            deltas
                .iter()
                .for_each(|it| self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, it));
        }
        self.textures.clear();
    }

    fn meshes(&self) -> impl Iterator<Item = &egui::Mesh> {
        self.meshes.iter().filter_map(|it| match &it.primitive {
            egui::epaint::Primitive::Mesh(mesh) => Some(mesh),
            _ => None,
        })
    }
}

fn input() -> egui::RawInput {
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, VIEWPORT.into()));
    egui::RawInput { screen_rect, ..Default::default() }
}

/// Fading through the placeholder colour keeps each text in egui's cache.
fn egui_popups(painter: &egui::Painter, model: &Model) {
    for (label, at, opacity) in model.popups() {
        let font = egui::FontId::proportional(FONT_SIZE);
        let galley = painter.layout_no_wrap(label.clone(), font, egui::Color32::PLACEHOLDER);
        let corner = egui::Align2::CENTER_BOTTOM.anchor_size(egui::pos2(at.x, at.y), galley.size()).min;
        painter.galley(corner, galley, egui::Color32::WHITE.gamma_multiply(opacity));
    }
}

pub fn egui_grid(ui: &mut egui::Ui, model: &Model) {
    for labels in model.labels.chunks(COLUMNS) {
        ui.horizontal(|ui| {
            for label in labels {
                ui.add(egui::Button::new(label.as_str()).min_size(CELL.into()));
            }
        });
    }
}

fn egui_list(ui: &mut egui::Ui, model: &Model, rows: u32) {
    let area = egui::ScrollArea::vertical()
        .max_height(SCROLLER_HEIGHT)
        .vertical_scroll_offset(model.position as f32);
    area.show_rows(ui, ROW[1], rows as usize, |ui, in_view| {
        in_view.for_each(|row| _ = ui.add(egui::Button::new(row.to_string()).min_size(ROW.into())));
    });
}

fn egui_settings(ui: &mut egui::Ui, model: &Model) {
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    for line in model.settings() {
        ui.horizontal(|ui| {
            for (label, control) in line {
                match control {
                    Control::Button => ui.add(egui::Button::new(label).min_size(SETTING.into())),
                    Control::Checkbox => ui.add_sized(SETTING, egui::Checkbox::new(&mut true, label)),
                    Control::Slider => {
                        ui.add(egui::Slider::new(&mut 0.5, 0.0..=1.0).show_value(false).text(label))
                    }
                };
            }
        });
    }
}

impl Contender for Egui {
    /// A frame without the screen, after which egui has forgotten its texts.
    fn set_up(&mut self) {
        if matches!(self.scene.subject, Subject::Settings(_)) {
            self.textures = self.context.run_ui(input(), |_| {}).textures_delta;
            self.finish();
        }
    }

    fn frame(&mut self, model: &Model) {
        let grid = |ui: &mut egui::Ui| egui_grid(ui, model);
        let input = egui::RawInput { events: in_egui::events(&model.game), ..input() };
        let output = self.context.run_ui(input, |ui| {
            if let Subject::Game(scene) = self.scene.subject {
                in_egui::show(ui, scene, model, &mut self.icons);
            } else if let Subject::List(rows) = self.scene.subject {
                egui_list(ui, model, rows);
            } else if self.scene.subject != Subject::Labels {
                egui_settings(ui, model);
            } else if self.scene.popup_frames.is_some() {
                egui_popups(ui.painter(), model);
            } else if self.scene.scrolls() {
                egui::ScrollArea::vertical().max_height(SCROLLER_HEIGHT).show(ui, grid);
            } else {
                grid(ui);
            }
        });
        self.textures = output.textures_delta;
        self.meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
        if self.scene.subject == Subject::Game(GameScene::Icons) {
            self.upload_textures();
            let Gpu { device, queue, .. } = &self.gpu;
            self.renderer.update_buffers(device, queue, &mut self.encoder, &self.meshes, &SCREEN);
        }
    }

    fn glyphs_drawn(&mut self) -> usize {
        let vertices = self.meshes().flat_map(|mesh| &mesh.vertices);
        match self.scene.subject {
            Subject::Game(GameScene::Icons | GameScene::Paths) => vertices.count() / 4,
            _ => vertices.filter(|vertex| vertex.uv != egui::epaint::WHITE_UV).count() / 4,
        }
    }

    fn finish(&mut self) {
        self.upload_textures();
        let encoder =
            std::mem::replace(&mut self.encoder, self.gpu.device.create_command_encoder(&Default::default()));
        submit(&self.gpu, encoder);
    }
}

impl Drawn for Egui {
    fn draws(&self) -> u32 {
        self.meshes().count() as u32
    }

    fn uploaded_bytes(&self) -> u64 {
        self.meshes().map(|it| (size_of_val(&*it.vertices) + size_of_val(&*it.indices)) as u64).sum()
    }

    fn upload(&mut self) {
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.update_buffers(device, queue, &mut encoder, &self.meshes, &SCREEN);
        submit(&self.gpu, encoder);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'static>) {
        self.renderer.render(pass, &self.meshes, &SCREEN);
    }
}

pub struct Yakui {
    scene: Scene,
    state: yakui::Yakui,
}

impl Yakui {
    pub fn new(scene: Scene) -> Self {
        let mut state = yakui::Yakui::new();
        state.set_surface_size(VIEWPORT.into());
        state.set_unscaled_viewport(yakui::Rect::from_pos_size(yakui::Vec2::ZERO, VIEWPORT.into()));
        let font =
            yakui::font::Font::from_bytes(FONT, Default::default()).expect("the bundled font is sound");
        state.dom().get_global_or_init(yakui::font::Fonts::default).add(font, Some("default"));
        Self { scene, state }
    }
}

fn yakui_popups(model: &Model) {
    for (label, at, opacity) in model.popups() {
        yakui::offset(at.to_array().into(), || {
            let mut text = yakui::widgets::Text::new(FONT_SIZE, label.clone());
            text.style.color.a = (opacity * 255.0) as u8;
            text.show();
        });
    }
}

fn yakui_button(label: String, size: [f32; 2]) {
    yakui::constrained(yakui::Constraints::tight(size.into()), || {
        let mut button = yakui::widgets::Button::styled(label);
        button.padding = yakui::widgets::Pad::ZERO;
        button.style.text.font_size = FONT_SIZE;
        button.show();
    });
}

/// yakui has no virtual list, so the rows in view are built by hand.
fn yakui_list(model: &Model) {
    let shift = -(model.position % f64::from(ROW[1])) as f32;
    yakui::offset([0.0, shift].into(), || {
        yakui::column(|| model.rows_in_view().for_each(|row| yakui_button(row.to_string(), ROW)));
    });
}

pub fn yakui_grid(model: &Model) {
    yakui::column(|| {
        for labels in model.labels.chunks(COLUMNS) {
            yakui::row(|| labels.iter().for_each(|label| yakui_button(label.clone(), CELL)));
        }
    });
}

fn yakui_settings(model: &Model) {
    let cell = |(label, control): (&str, Control)| {
        let labelled = |control: fn()| {
            yakui::constrained(yakui::Constraints::tight(SETTING.into()), || {
                yakui::row(|| {
                    yakui::text(FONT_SIZE, label.to_owned());
                    control();
                });
            });
        };
        match control {
            Control::Button => yakui_button(label.to_owned(), SETTING),
            Control::Checkbox => labelled(|| _ = yakui::checkbox(true)),
            Control::Slider => labelled(|| _ = yakui::slider(0.5, 0.0, 1.0)),
        }
    };
    yakui::column(|| model.settings().for_each(|line| _ = yakui::row(|| line.for_each(cell))));
}

impl Contender for Yakui {
    /// It slows with each reopening, so it gets a fresh instance for each turn, which the turn's first frames warm up.
    fn begin_turn(&mut self) {
        if matches!(self.scene.subject, Subject::Settings(_)) {
            *self = Self::new(self.scene);
        }
    }

    /// A frame without the screen.
    fn set_up(&mut self) {
        if matches!(self.scene.subject, Subject::Settings(_)) {
            self.state.start();
            self.state.finish();
            self.state.paint();
        }
    }

    fn frame(&mut self, model: &Model) {
        let grid = || yakui_grid(model);
        in_yakui::send_events(&mut self.state, &model.game);
        self.state.start();
        if let Subject::Game(scene) = self.scene.subject {
            in_yakui::show(scene, model);
        } else if let Subject::List(_) = self.scene.subject {
            yakui_list(model);
        } else if self.scene.subject != Subject::Labels {
            yakui_settings(model);
        } else if self.scene.popup_frames.is_some() {
            yakui_popups(model);
        } else if self.scene.scrolls() {
            let size = yakui::Vec2::new(VIEWPORT[0], SCROLLER_HEIGHT);
            yakui::constrained(yakui::Constraints::tight(size), || _ = yakui::scroll_vertical(grid));
        } else {
            grid();
        }
        self.state.finish();
        std::hint::black_box(self.state.paint());
    }

    fn glyphs_drawn(&mut self) -> usize {
        let calls = self.state.paint().layers().iter().flat_map(|layer| &layer.calls);
        calls
            .filter(|call| call.pipeline == yakui::paint::Pipeline::Text)
            .map(|call| call.vertices.len() / 4)
            .sum()
    }
}
