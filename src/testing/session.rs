//! A whole game with no window.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

use super::{FRAME, Harness, Playable, with_gpu};
use crate::{
    app::{Game, GameCx},
    image::Image,
    render::Offscreen,
    ui::Ui,
};

/// A [`Game`] and its UI, run as [`App`](crate::App) runs them. It derefs to its [`Harness`], and its own `frame`, `wait`
/// and `render` take the game along.
pub struct Session<G> {
    /// The game.
    pub game: G,
    harness: Harness,
}

impl<G: Game> Session<G> {
    /// No frame has run yet.
    pub fn new(game: G, ui: Ui) -> Self {
        Self { game, harness: Harness::with_ui(ui) }
    }

    /// Runs one frame of a sixtieth of a second.
    pub fn frame(&mut self) {
        self.run_frame(FRAME);
    }

    /// Runs frames until this many seconds have passed.
    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds / FRAME.as_secs_f32()).round() as u32).for_each(|_| self.frame());
    }

    /// The game's scene with the UI over it.
    #[track_caller]
    pub fn render(&mut self) -> Image {
        let Self { game, harness } = self;
        let picture = with_gpu(|gpu| {
            let offscreen = match &mut harness.offscreen {
                Some(offscreen) => offscreen,
                none => none.insert(Offscreen::new(gpu)?),
            };
            offscreen.render_over(&mut harness.ui, |canvas| game.draw(canvas))
        });
        picture.unwrap_or_else(|error| panic!("{error}"))
    }

    /// The game and the UI at once.
    pub fn parts(&mut self) -> (&mut G, &mut Ui) {
        (&mut self.game, &mut self.harness.ui)
    }
}

impl<G: Game> Playable for Session<G> {
    fn harness(&mut self) -> &mut Harness {
        &mut self.harness
    }

    fn run_frame(&mut self, dt: Duration) {
        self.harness.game_input().iter().for_each(|event| self.game.input(&mut self.harness.ui, event));
        self.harness.ui.update(dt);
        self.game.update(&mut self.harness.ui, &mut GameCx::new(dt));
        self.harness.settle();
    }
}

impl<G> Deref for Session<G> {
    type Target = Harness;

    fn deref(&self) -> &Harness {
        &self.harness
    }
}

impl<G> DerefMut for Session<G> {
    fn deref_mut(&mut self) -> &mut Harness {
        &mut self.harness
    }
}
