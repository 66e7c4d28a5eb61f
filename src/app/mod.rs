//! A window and a loop, for a game that has none of its own.

mod surface;

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowAttributes, WindowId},
};

use crate::{
    error::{Error, Result},
    input::InputEvent,
    platform::WinitBridge,
    render::Canvas,
    tree::Reply,
    ui::Ui,
};
use surface::WindowSurface;

/// Opens a window on `ui`, and calls `frame` after each update until it exits, fails or the window is closed.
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
    struct Closure<F>(F);

    impl<F: FnMut(&mut Ui, &mut GameCx) -> Result<()>> Game for Closure<F> {
        fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
            (self.0)(ui, cx)
        }
    }

    App::new(title).run(ui, Closure(frame))
}

/// A game that [`App::run`] runs, and that a [`Session`](crate::testing::Session) plays with no window.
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
///         ui.edit(self.face)?.set_text(format!("{:.1}", self.seconds));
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
    /// An error ends the game, and `run` returns it. [`Error::other`] wraps one of the game's own.
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()>;

    /// Input that the UI did not consume. [`Ui::player_of`] says whose it is.
    fn input(&mut self, _ui: &mut Ui, _event: &InputEvent) {}

    /// Draws the scene under the UI.
    fn draw(&mut self, _canvas: &mut Canvas) {}

    /// The player asks to close the window. This is the time to save. Taking it keeps the window open, as to ask first.
    fn close_requested(&mut self, _ui: &mut Ui) -> Reply {
        Reply::Pass
    }

    /// The device was lost, as after a driver's reset, and the next `draw` has a new one. Drop all that was made on the
    /// old one.
    fn device_lost(&mut self) {}
}

/// Lent to [`Game::update`].
#[derive(Debug)]
pub struct GameCx {
    dt: Duration,
    exiting: bool,
    wants_frame: bool,
    window: Option<Arc<Window>>,
}

impl GameCx {
    /// One for a frame of this length, to play a [`Game`] without a window.
    pub fn new(dt: Duration) -> Self {
        Self { dt, exiting: false, wants_frame: false, window: None }
    }

    /// The window, if there is one, as for a fullscreen setting.
    pub fn window(&self) -> Option<&Window> {
        self.window.as_deref()
    }

    /// The seconds since the last frame, not counting time spent waiting for input.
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
        move || window.upgrade().iter().for_each(|window| window.request_redraw())
    }

    /// Closes the window and returns from `run`.
    pub fn exit(&mut self) {
        self.exiting = true;
    }

    /// Whether [`exit`](Self::exit) was called.
    pub fn is_exiting(&self) -> bool {
        self.exiting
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
    recording: Option<PathBuf>,
}

impl App {
    /// A resizable window of 1280×720.
    pub fn new(title: &str) -> Self {
        let size = winit::dpi::LogicalSize::new(1280, 720);
        Self { window: Window::default_attributes().with_title(title).with_inner_size(size), recording: None }
    }

    /// Changes anything else about the window.
    pub fn window(self, change: impl FnOnce(WindowAttributes) -> WindowAttributes) -> Self {
        Self { window: change(self.window), ..self }
    }

    /// Writes all input to this file when the game ends, as a [`Script`](crate::testing::Script) for a test to play.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Self { recording: Some(path.into()), ..self }
    }

    /// Runs until the game exits or the window is closed. With the feature `gamepad` it reads the pads too.
    pub fn run(self, mut ui: Ui, game: impl Game) -> Result<()> {
        if self.recording.is_some() {
            ui.start_recording();
        }
        let event_loop =
            EventLoop::with_user_event().build().map_err(|error| Error::Window(error.to_string()))?;
        #[cfg(feature = "gamepad")]
        {
            let proxy = event_loop.create_proxy();
            crate::platform::GilrsBridge::watch(ui.subsystem.tree.diagnostics.clone(), move |event| {
                proxy.send_event(event).is_ok()
            });
        }
        let mut runner = Runner {
            attributes: self.window,
            ui,
            game,
            shown: None,
            clock: None,
            dozing_since: None,
            outcome: Ok(()),
        };
        event_loop.run_app(&mut runner).map_err(|error| Error::Window(error.to_string()))?;
        self.recording.map_or(Ok(()), |path| runner.ui.stop_recording().save(path))?;
        runner.outcome
    }
}

struct Runner<G> {
    attributes: WindowAttributes,
    ui: Ui,
    game: G,
    shown: Option<(WindowSurface, WinitBridge)>,
    /// When the last frame began, or the loop woke. `None` while it sleeps.
    clock: Option<Instant>,
    /// When the last frame began, while the loop sleeps until a time that the UI has asked for.
    dozing_since: Option<Instant>,
    outcome: Result<()>,
}

impl<G: Game> Runner<G> {
    /// Lets the time of a doze pass by itself, so that what the next input starts does not skip that far.
    fn end_doze(&mut self) {
        if let Some(since) = self.dozing_since.take() {
            self.ui.update(since.elapsed());
            self.wake();
        }
    }

    fn wake(&mut self) {
        self.end_doze();
        self.clock.get_or_insert_with(Instant::now);
        if let Some((surface, _)) = &self.shown {
            surface.window.request_redraw();
        }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some((surface, bridge)) = &mut self.shown else { return Ok(()) };
        if surface.recover(&self.ui)? {
            self.game.device_lost();
        }
        let now = Instant::now();
        let mut cx = GameCx::new(now - self.clock.take().unwrap_or(now));
        cx.window = Some(surface.window.clone());
        #[cfg(feature = "screen-reader")]
        surface.reader.poll(&mut self.ui);
        self.ui.update(cx.dt);
        self.game.update(&mut self.ui, &mut cx)?;
        if cx.exiting {
            event_loop.exit();
            return Ok(());
        }
        #[cfg(feature = "screen-reader")]
        surface.reader.publish(&mut self.ui);
        bridge.load_cursors(&self.ui, event_loop);
        bridge.apply(&self.ui, &surface.window);
        let must_retry = surface.present(&mut self.ui, |canvas| self.game.draw(canvas))?;
        event_loop.set_control_flow(ControlFlow::Wait);
        match if must_retry || cx.wants_frame { Some(Duration::ZERO) } else { self.ui.next_frame_in() } {
            Some(Duration::ZERO) => {
                self.clock = Some(now);
                self.wake();
            }
            Some(wait) => {
                self.dozing_since = Some(now);
                event_loop.set_control_flow(
                    now.checked_add(wait).map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
                );
            }
            None => {}
        }
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler<InputEvent> for Runner<G> {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.wake();
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.shown.is_none() {
            let opened = WindowSurface::open(event_loop, self.attributes.clone()).map(|surface| {
                let bridge = WinitBridge::new(&mut self.ui, &surface.window);
                self.shown = Some((surface, bridge));
            });
            self.stop_on_error(event_loop, opened);
            self.wake();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.end_doze();
        let Some((surface, bridge)) = self.shown.as_mut().filter(|_| !event_loop.exiting()) else { return };
        #[cfg(feature = "screen-reader")]
        surface.reader.on_window_event(&surface.window, &event);
        let (response, inputs) = bridge.forward(&mut self.ui, &surface.window, &event);
        for input in inputs.into_iter().flatten().filter(|_| !response.consumed) {
            self.game.input(&mut self.ui, &input);
        }
        match event {
            WindowEvent::CloseRequested if self.game.close_requested(&mut self.ui) == Reply::Take => {
                self.wake()
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let outcome = self.frame(event_loop);
                self.stop_on_error(event_loop, outcome);
            }
            _ => self.wake(),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(input) =
            WinitBridge::translate_device_event(&event).filter(|it| !self.ui.handle(it).consumed)
        {
            self.game.input(&mut self.ui, &input);
            self.wake();
        }
    }

    /// A pad's event, from the thread that reads them.
    fn user_event(&mut self, _: &ActiveEventLoop, event: InputEvent) {
        self.end_doze();
        if !self.ui.handle(&event).consumed {
            self.game.input(&mut self.ui, &event);
        }
        self.wake();
    }

    /// The surface must go while the connection to the display is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shown = None;
    }
}
