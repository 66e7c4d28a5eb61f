//! The demo at its busiest: the HUD, waypoints, nameplates, a target cursor and damage numbers, under a camera that turns.

use std::time::Duration;

use proscenium::{ButtonState, Game, GameCx, InputEvent, prelude::*};

use crate::{
    demo::{game::Shardkeeper, tour, world::FULL_HEALTH},
    scene::{DT, VIEWPORT},
};

const FRAMES_TO_A_BLOW: u32 = 10;

pub struct Fight {
    game: Shardkeeper,
    frame: u32,
}

impl Fight {
    /// The demo's UI takes the place of this one.
    pub fn start(ui: &mut Ui) -> Self {
        let mut tour = tour::start();
        tour.ui.resize(VIEWPORT[0] as u32, VIEWPORT[1] as u32);
        tour::enter_level(&mut tour);
        tour::walk(&mut tour, [Key::Escape, Key::KeyF]);
        std::mem::swap(ui, &mut tour.ui);
        Self { game: tour.game, frame: 0 }
    }

    /// The game's own small world is timed too.
    pub fn update(&mut self, ui: &mut Ui) {
        self.frame += 1;
        self.game.world.heroes[0].look.x = 0.2 * (self.frame as f32 * DT).sin();
        if self.frame.is_multiple_of(FRAMES_TO_A_BLOW) {
            let health = self.game.world.enemies.iter_mut().map(|it| &mut it.health);
            let wounds = health.map(|it| FULL_HEALTH - std::mem::replace(it, FULL_HEALTH)).max();
            assert!(wounds > Some(0) || self.frame == FRAMES_TO_A_BLOW, "the last blow did not land");
            for state in [ButtonState::Pressed, ButtonState::Released] {
                _ = ui.handle(&InputEvent::Key(Key::Enter, state));
            }
        }
        self.game.update(ui, &mut GameCx::new(Duration::from_secs_f32(DT))).unwrap();
    }
}
