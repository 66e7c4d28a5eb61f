//! A window and a loop, for a game that has none of its own.

mod connection;
mod game;
mod runner;
mod stand_in;
mod surface;
mod video;

use std::path::PathBuf;

use winit::window::{Window, WindowAttributes};

use crate::{error::Result, ui::Ui};
pub use game::{Game, GameCx};
pub use video::{Video, WindowMode};

/// Opens a window on `ui`, and calls `frame` after each update until it exits, fails or the window is closed. When the
/// player or the system ends the game, `frame` gets a last call in which to save, with [`GameCx::is_exiting`].
///
/// ```no_run
/// # use proscenium::prelude::*;
/// #[derive(Clone)]
/// struct Quit;
///
/// let mut ui = Ui::new();
/// ui.player(PlayerId::ONE).open(Layer::MENU, button("Quit").on_click(Quit));
/// proscenium::run("My game", ui, |ui, cx| {
///     if ui.drain::<Quit>().next().is_some() {
///         cx.exit();
///     }
///     Ok(())
/// })
/// # .unwrap();
/// ```
pub fn run(title: &str, ui: Ui, frame: impl FnMut(&mut Ui, &mut GameCx) -> Result<()>) -> Result<()> {
    App::new(title).run_with(ui, frame)
}

struct Closure<F> {
    frame: F,
    /// A call that exits or fails is the last.
    has_had_last_call: bool,
}

impl<F: FnMut(&mut Ui, &mut GameCx) -> Result<()>> Game for Closure<F> {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        let outcome = (self.frame)(ui, cx);
        self.has_had_last_call = cx.is_exiting() || outcome.is_err();
        outcome
    }

    fn exiting(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        if self.has_had_last_call { Ok(()) } else { self.update(ui, cx) }
    }
}

/// A window to run a [`Game`] in.
///
/// ```
/// # use proscenium::{App, Game, Result, Ui};
/// fn start(ui: Ui, game: impl Game) -> Result<()> {
///     App::new("My game").window(|window| window.with_maximized(true)).run(ui, game)
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct App {
    window: WindowAttributes,
    video: Option<Video>,
    recording: Option<PathBuf>,
}

impl App {
    /// A resizable window of 1280×720. In a browser it is the page's `<canvas id="proscenium">`, or else a new canvas that
    /// fills the page.
    pub fn new(title: &str) -> Self {
        let size = winit::dpi::LogicalSize::new(1280, 720);
        let window = Window::default_attributes().with_title(title).with_inner_size(size);
        #[cfg(target_family = "wasm")]
        let window = crate::platform::web::page::with_canvas(window);
        Self { window, video: None, recording: None }
    }

    /// Starts as the game's video menu was last left, in a window no larger than a display.
    pub fn video(self, video: Video) -> Self {
        Self { video: Some(video), ..self }
    }

    /// Changes anything else about the window.
    pub fn window(self, change: impl FnOnce(WindowAttributes) -> WindowAttributes) -> Self {
        Self { window: change(self.window), ..self }
    }

    /// Writes all input to this file when the game ends or panics, as a [`Script`](crate::testing::Script) for a test to play.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Self { recording: Some(path.into()), ..self }
    }

    /// Runs until the game exits or the window is closed. With the feature `gamepad` it reads the pads too.
    ///
    /// In a browser it never returns, and shows an error on the page. Save in [`Game::exiting`], and not after this call.
    pub fn run(self, ui: Ui, game: impl Game) -> Result<()> {
        runner::run(self, ui, game)
    }

    /// Runs a closure as the game, calling it after each update as [`run`] does.
    pub fn run_with(self, ui: Ui, frame: impl FnMut(&mut Ui, &mut GameCx) -> Result<()>) -> Result<()> {
        self.run(ui, Closure { frame, has_had_last_call: false })
    }
}
