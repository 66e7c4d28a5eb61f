//! The games' scenes on egui.

use egui::{Align, Color32, Layout, ScrollArea, TextureHandle};

use super::*;
use crate::peers::egui_grid;

/// The icons that have been shown so far. egui keeps them all on the GPU.
pub type Textures = std::collections::HashMap<usize, TextureHandle>;

fn position(point: Vec2) -> egui::Pos2 {
    point.to_array().into()
}

pub fn events(state: &GameState) -> Vec<egui::Event> {
    state.moves.iter().map(|&to| egui::Event::PointerMoved(position(to))).collect()
}

pub fn show(ui: &mut egui::Ui, scene: GameScene, model: &Model, textures: &mut Textures) {
    let state = &model.game;
    let lines = |ui: &mut egui::Ui| {
        for line in &state.lines {
            ui.label(line);
        }
    };
    match scene {
        GameScene::Feed => {
            egui_grid(ui, model);
            let corner =
                egui::Rect::from_min_size(egui::pos2(VIEWPORT[0] - 200.0, 0.0), egui::vec2(200.0, 200.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(corner), lines);
        }
        GameScene::Chat => {
            ui.set_max_width(CHAT_WIDTH);
            ScrollArea::vertical().max_height(SCROLLER_HEIGHT).stick_to_bottom(true).show(ui, lines);
        }
        GameScene::Scoreboard => scoreboard(ui, state),
        GameScene::Icons => icons(ui, state, textures),
        GameScene::Paths => {
            let pen = egui::Stroke::new(LINE_WIDTH * state.zoom, Color32::WHITE);
            for ends in &state.strokes {
                ui.painter().line_segment(ends.map(|end| position(state.on_screen(end))), pen);
            }
        }
        GameScene::Hover => egui_grid(ui, model),
        GameScene::SameData | GameScene::Scrollbar(_) | GameScene::Table(_) | GameScene::Pan => {
            unreachable!("egui is no peer of these")
        }
    }
}

fn scoreboard(ui: &mut egui::Ui, state: &GameState) {
    let rows = |ui: &mut egui::Ui| {
        for (name, score) in state.names.iter().zip(&state.scores) {
            ui.horizontal(|ui| {
                ui.label(name);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    _ = ui.button("Mute");
                    ui.label(score);
                });
            });
        }
    };
    ui.allocate_ui_with_layout(SCOREBOARD.into(), Layout::right_to_left(Align::Min), |ui| {
        ui.label("Details");
        ui.vertical(|ui| ScrollArea::vertical().show(ui, rows));
    });
}

fn icons(ui: &mut egui::Ui, state: &GameState, textures: &mut Textures) {
    let area = ScrollArea::vertical().max_height(SCROLLER_HEIGHT).vertical_scroll_offset(state.scroll);
    area.show_rows(ui, TILE, ICONS.len().div_ceil(TILES_ACROSS), |ui, lines| {
        for line in lines {
            ui.horizontal(|ui| {
                for (index, icon) in ICONS.iter().enumerate().skip(line * TILES_ACROSS).take(TILES_ACROSS) {
                    let texture = textures.entry(index).or_insert_with(|| {
                        let pixels = egui::ColorImage::from_rgba_unmultiplied(
                            [ICON_SIDE as usize; 2],
                            icon.as_bytes(),
                        );
                        ui.ctx().load_texture("icon", pixels, Default::default())
                    });
                    ui.image((texture.id(), egui::Vec2::splat(TILE)));
                }
            });
        }
    });
}
