//! The games' scenes on yakui.

use yakui::{Constraints, Vec2};

use super::{CHAT_WIDTH, GameScene, GameState, SCOREBOARD};
use crate::{
    peers::yakui_grid,
    scene::{FONT_SIZE, Model, SCROLLER_HEIGHT},
};

pub fn send_events(yakui: &mut yakui::Yakui, state: &GameState) {
    for to in &state.moves {
        yakui.handle_event(yakui::event::Event::CursorMoved(Some(to.to_array().into())));
    }
}

pub fn show(scene: GameScene, model: &Model) {
    let state = &model.game;
    let lines = || {
        yakui::column(|| {
            for line in &state.lines {
                yakui::text(FONT_SIZE, line.clone());
            }
        });
    };
    match scene {
        GameScene::Feed => {
            yakui_grid(model);
            yakui::align(yakui::Alignment::TOP_RIGHT, lines);
        }
        // Code cannot scroll its scroller, which costs the same wherever it stands.
        GameScene::Chat => {
            let size = Constraints::tight(Vec2::new(CHAT_WIDTH, SCROLLER_HEIGHT));
            yakui::constrained(size, || _ = yakui::scroll_vertical(lines));
        }
        GameScene::Scoreboard => scoreboard(state),
        GameScene::Hover => yakui_grid(model),
        _ => unreachable!("yakui is no peer of the others"),
    }
}

fn scoreboard(state: &GameState) {
    let rows = || {
        for (name, score) in state.names.iter().zip(&state.scores) {
            yakui::row(|| {
                yakui::expanded(|| _ = yakui::text(FONT_SIZE, name.clone()));
                yakui::text(FONT_SIZE, score.clone());
                yakui::button("Mute");
            });
        }
    };
    yakui::constrained(Constraints::tight(SCOREBOARD.into()), || {
        yakui::row(|| {
            yakui::expanded(|| _ = yakui::scroll_vertical(|| _ = yakui::column(rows)));
            yakui::text(FONT_SIZE, "Details");
        });
    });
}
