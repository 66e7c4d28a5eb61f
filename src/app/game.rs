//! What a game gives `run`, and what it is lent in each frame.

use std::{sync::Arc, time::Duration};

use glam::UVec2;
use winit::window::Window;

use super::Video;
use crate::{
    error::Result,
    input::{InputEvent, PadId, Rumble},
    render::{Canvas, Gpu},
    tree::Reply,
    ui::Ui,
};

/// A game that [`App::run`](crate::App::run) runs, and that a [`Session`](crate::testing::Session) plays with no window.
///
/// ```no_run
/// # use proscenium::{App, Game, GameCx, Result, prelude::*};
/// struct Stopwatch {
///     seconds: f32,
///     face: Handle<Text>,
/// }
///
/// impl Game for Stopwatch {
///     fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
///         self.seconds += cx.dt();
///         // The widget is gone once its screen has closed, and that is no reason to end the game.
///         if let Ok(mut face) = ui.edit(self.face) {
///             face.set_text(format!("{:.1}", self.seconds));
///         }
///         cx.request_frame();
///         Ok(())
///     }
/// }
///
/// let mut ui = Ui::new();
/// let hud = ui.player(PlayerId::ONE).open(Layer::GAME, text("").name("Face"));
/// let face = ui.find(hud, "Face")?;
/// App::new("Stopwatch").run(ui, Stopwatch { seconds: 0.0, face })
/// # ?; Ok::<(), proscenium::Error>(())
/// ```
pub trait Game {
    /// One frame, after the UI's own update. What it changes in the UI shows in this frame.
    ///
    /// An error ends the game, and `run` returns it. [`Error::other`](crate::Error::other) wraps one of the game's own.
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()>;

    /// Input that the UI did not consume. [`Ui::player_of`] says whose it is.
    fn input(&mut self, _ui: &mut Ui, _event: &InputEvent) {}

    /// Draws the scene under the UI, and in it the canvas's [`surfaces`](Canvas::surfaces).
    fn draw(&mut self, _canvas: &mut Canvas) {}

    /// The player asks to close the window. Taking it keeps the window open, as to ask first.
    fn close_requested(&mut self, _ui: &mut Ui) -> Reply {
        Reply::Pass
    }

    /// The last call, in which to save. It comes on every way out that the system reports: the window's close button,
    /// [`GameCx::exit`], an error, and Command+Q on macOS, which asks nothing first.
    fn exiting(&mut self, _ui: &mut Ui, _cx: &mut GameCx) -> Result<()> {
        Ok(())
    }

    /// The device was lost, as after a driver's reset, and the next `draw` has a new one. Drop all that was made on the
    /// old one.
    fn device_lost(&mut self) {}
}

/// What a game can ask of its window and its loop during [`Game::update`].
#[derive(Debug)]
pub struct GameCx {
    dt: Duration,
    exiting: bool,
    pub(super) wants_frame: bool,
    pub(super) window: Option<Arc<Window>>,
    pub(super) gpu: Option<Gpu>,
    pub(crate) video: Video,
    pub(crate) rumbles: Vec<(PadId, Rumble)>,
}

impl GameCx {
    /// One for a frame of this length, to play a [`Game`] without a window.
    pub fn new(dt: Duration) -> Self {
        Self {
            dt,
            exiting: false,
            wants_frame: false,
            window: None,
            gpu: None,
            video: Video::default(),
            rumbles: Vec::new(),
        }
    }

    /// For [`Game::exiting`]: no time has passed, and the game is on its way out.
    pub(crate) fn for_last_call(video: Video) -> Self {
        Self { exiting: true, video, ..Self::new(Duration::ZERO) }
    }

    /// The window, if there is one.
    pub fn window(&self) -> Option<&Window> {
        self.window.as_deref()
    }

    /// The device that [`Game::draw`] will get, if there is a window. With it a game can make a texture and show it in the
    /// UI in the same frame.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.gpu.as_ref()
    }

    /// How the game is shown. It follows what the player does to the window.
    pub fn video(&self) -> Video {
        self.video
    }

    /// Changes how the game is shown, after this update. The system may take some frames over it, or refuse a size.
    pub fn set_video(&mut self, video: Video) {
        self.video = video;
    }

    /// The usual window sizes that fit a display, largest first, for a menu to offer. With no window they all fit. In a
    /// browser there is only the size that the page gives.
    pub fn window_sizes(&self) -> Vec<UVec2> {
        if let Some(canvas) = self.window().filter(|_| super::video::IS_IN_BROWSER) {
            return vec![UVec2::from_array(
                canvas.inner_size().to_logical::<u32>(canvas.scale_factor()).into(),
            )];
        }
        super::video::window_sizes(self.window().into_iter().flat_map(Window::available_monitors))
    }

    /// Rumbles a pad, in place of any rumble that it has. It takes the feature `gamepad`, and a pad with motors.
    pub fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        self.rumbles.push((pad, rumble));
    }

    /// The seconds since the last frame, not counting time spent waiting for input. It is at most a half, so that a hidden
    /// window or a sleeping computer does not make the game leap.
    pub fn dt(&self) -> f32 {
        self.dt.as_secs_f32()
    }

    /// Asks for another frame. Without this, the loop sleeps until there is input or the UI needs one.
    pub fn request_frame(&mut self) {
        self.wants_frame = true;
    }

    /// A function that asks for a frame from any thread, as for `Library::watch`.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let window = self.window.as_ref().map(Arc::downgrade).unwrap_or_default();
        move || {
            if let Some(window) = window.upgrade() {
                window.request_redraw();
            }
        }
    }

    /// Closes the window and returns from `run`.
    pub fn exit(&mut self) {
        self.exiting = true;
    }

    /// Whether [`exit`](Self::exit) was called, or this is the game's last call.
    pub fn is_exiting(&self) -> bool {
        self.exiting
    }
}
