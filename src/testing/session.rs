//! A whole game with no window.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

use super::{FRAME, Harness, Playable, assert_snapshot, harness::run_until_still, with_gpu};
use crate::{
    app::{Game, GameCx, Video},
    image::Image,
    input::{PadId, Rumble},
    render::Offscreen,
    tree::Reply,
    ui::Ui,
};

/// A [`Game`] and its UI, run as [`App`](crate::App) runs them. It derefs to its [`Harness`], and its own `frame`, `wait`,
/// `finish_animations`, `render` and `assert_snapshot` take the game along. The game hears of input in the next frame. An
/// error from it panics.
///
/// ```
/// # use proscenium::{Game, GameCx, Result, prelude::*, testing::Session};
/// #[derive(Clone)]
/// struct Quit;
/// struct Title;
///
/// impl Game for Title {
///     fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
///         ui.drain().for_each(|Quit| cx.exit());
///         Ok(())
///     }
/// }
///
/// let mut session = Session::new(Title, Ui::new());
/// session.open(Layer::MENU, button("Quit").on_click(Quit));
/// session.click("Quit");
/// session.frame();
/// assert!(session.has_exited());
/// ```
#[derive(Debug)]
pub struct Session<G> {
    /// The game that is being run.
    pub game: G,
    harness: Harness,
    has_exited: bool,
    video: Video,
    /// The rumbles that the game asked for in the last frame.
    rumbles: Vec<(PadId, Rumble)>,
}

impl<G: Game> Session<G> {
    /// No frame has run yet.
    pub fn new(game: G, ui: Ui) -> Self {
        Self {
            game,
            harness: Harness::with_ui(ui),
            has_exited: false,
            video: Video::default(),
            rumbles: Vec::new(),
        }
    }

    /// Runs one frame of a sixtieth of a second.
    pub fn frame(&mut self) {
        self.run_frame(FRAME);
    }

    /// Runs frames until this many seconds have passed.
    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()).round() as u32 {
            self.frame();
        }
    }

    /// Runs frames until transitions and tweens have ended, as [`Harness::finish_animations`] does.
    pub fn finish_animations(&mut self) {
        run_until_still(self, |session, dt| {
            session.run_frame(dt);
            &session.harness.ui
        });
    }

    /// The game's scene with the UI over it.
    #[track_caller]
    pub fn render(&mut self) -> Image {
        let Self { game, harness, .. } = self;
        let picture = with_gpu(|gpu| {
            let offscreen = match &mut harness.offscreen {
                Some(offscreen) => offscreen,
                none => none.insert(Offscreen::new(gpu)?),
            };
            offscreen.render_over(&mut harness.ui, |canvas| game.draw(canvas))
        });
        picture.unwrap_or_else(|error| panic!("{error}"))
    }

    /// Draws the game with its UI and compares the picture with `tests/snapshots/NAME.png`, as [`Harness::assert_snapshot`]
    /// does.
    #[track_caller]
    pub fn assert_snapshot(&mut self, name: &str) {
        self.harness.finish_blends();
        assert_snapshot(name, &self.render());
    }

    /// Presses the window's close button.
    pub fn close_window(&mut self) {
        if self.game.close_requested(&mut self.harness.ui) == Reply::Pass {
            self.quit();
        }
    }

    /// Ends the game without asking it first, as Command+Q does on macOS. It gets its last call, unless it has had that.
    pub fn quit(&mut self) {
        if !std::mem::replace(&mut self.has_exited, true) {
            let mut cx = GameCx::for_last_call(self.video);
            self.game
                .exiting(&mut self.harness.ui, &mut cx)
                .unwrap_or_else(|error| panic!("the game failed: {error}"));
        }
    }

    /// How the game has last asked to be shown.
    pub fn video(&self) -> Video {
        self.video
    }

    /// The rumbles that the game asked for in the last frame.
    pub fn rumbles(&self) -> &[(PadId, Rumble)] {
        &self.rumbles
    }

    /// Whether the game has called [`GameCx::exit`], or let the window close. It can still be played.
    pub fn has_exited(&self) -> bool {
        self.has_exited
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
        for event in self.harness.game_input().iter() {
            self.game.input(&mut self.harness.ui, event);
        }
        self.harness.ui.update(dt);
        let mut cx = GameCx::new(dt);
        cx.video = self.video;
        self.game
            .update(&mut self.harness.ui, &mut cx)
            .unwrap_or_else(|error| panic!("the game failed: {error}"));
        self.video = cx.video;
        self.rumbles = std::mem::take(&mut cx.rumbles);
        if cx.is_exiting() {
            self.quit();
        }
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
