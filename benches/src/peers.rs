//! The scenes on egui and yakui. Neither uploads anything.

use std::sync::Arc;

use crate::scene::{CELL, COLUMNS, Contender, FONT, FONT_SIZE, Model, SCROLLER_HEIGHT, Scene, VIEWPORT};

pub struct Egui {
    scene: Scene,
    context: egui::Context,
    meshes: Vec<egui::ClippedPrimitive>,
}

impl Egui {
    pub fn new(scene: Scene) -> Self {
        let context = egui::Context::default();
        let mut fonts = egui::FontDefinitions::empty();
        fonts.font_data.insert("Inter".into(), Arc::new(egui::FontData::from_static(FONT)));
        for family in [egui::FontFamily::Proportional, egui::FontFamily::Monospace] {
            fonts.families.insert(family, vec!["Inter".into()]);
        }
        context.set_fonts(fonts);
        context.all_styles_mut(|style| {
            style.override_font_id = Some(egui::FontId::proportional(FONT_SIZE));
            style.spacing.item_spacing = egui::Vec2::ZERO;
        });
        Self { scene, context, meshes: Vec::new() }
    }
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

impl Contender for Egui {
    fn frame(&mut self, model: &Model) {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, VIEWPORT.into()));
        let grid = |ui: &mut egui::Ui| {
            for labels in model.labels.chunks(COLUMNS) {
                ui.horizontal(|ui| {
                    for label in labels {
                        ui.add(egui::Button::new(label.as_str()).min_size(CELL.into()));
                    }
                });
            }
        };
        let mut output = self.context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
            if self.scene.popup_frames.is_some() {
                egui_popups(ui.painter(), model);
            } else if self.scene.scrolls() {
                egui::ScrollArea::vertical().max_height(SCROLLER_HEIGHT).show(ui, grid);
            } else {
                grid(ui);
            }
        });
        output.textures_delta.clear();
        self.meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
    }

    fn glyphs_drawn(&self) -> usize {
        let textured =
            |mesh: &egui::Mesh| mesh.vertices.iter().filter(|it| it.uv != egui::epaint::WHITE_UV).count();
        let vertices = self.meshes.iter().map(|it| match &it.primitive {
            egui::epaint::Primitive::Mesh(mesh) => textured(mesh),
            _ => 0,
        });
        vertices.sum::<usize>() / 4
    }
}

pub struct Yakui {
    scene: Scene,
    state: yakui::Yakui,
    glyphs: usize,
}

impl Yakui {
    pub fn new(scene: Scene) -> Self {
        let mut state = yakui::Yakui::new();
        state.set_surface_size(VIEWPORT.into());
        state.set_unscaled_viewport(yakui::Rect::from_pos_size(yakui::Vec2::ZERO, VIEWPORT.into()));
        let font =
            yakui::font::Font::from_bytes(FONT, Default::default()).expect("the bundled font is sound");
        state.dom().get_global_or_init(yakui::font::Fonts::default).add(font, Some("default"));
        Self { scene, state, glyphs: 0 }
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

impl Contender for Yakui {
    fn frame(&mut self, model: &Model) {
        let cell = |label: &String| {
            yakui::constrained(yakui::Constraints::tight(CELL.into()), || {
                let mut button = yakui::widgets::Button::styled(label.clone());
                button.padding = yakui::widgets::Pad::ZERO;
                button.style.text.font_size = FONT_SIZE;
                button.show();
            });
        };
        let grid = || {
            yakui::column(|| {
                for labels in model.labels.chunks(COLUMNS) {
                    yakui::row(|| labels.iter().for_each(cell));
                }
            });
        };
        self.state.start();
        if self.scene.popup_frames.is_some() {
            yakui_popups(model);
        } else if self.scene.scrolls() {
            let size = yakui::Vec2::new(VIEWPORT[0], SCROLLER_HEIGHT);
            yakui::constrained(yakui::Constraints::tight(size), || _ = yakui::scroll_vertical(grid));
        } else {
            grid();
        }
        self.state.finish();
        let calls = self.state.paint().layers().iter().flat_map(|layer| &layer.calls);
        let text = calls.filter(|call| call.pipeline == yakui::paint::Pipeline::Text);
        self.glyphs = text.map(|call| call.vertices.len() / 4).sum();
    }

    fn glyphs_drawn(&self) -> usize {
        self.glyphs
    }
}
