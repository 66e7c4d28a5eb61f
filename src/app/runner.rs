//! The event loop: when a frame runs, when the loop sleeps, and how it ends.

use std::{path::PathBuf, time::Duration};

use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{WindowAttributes, WindowId},
};

use super::{
    App, Game, GameCx,
    surface::{Presented, WindowSurface},
    video::VideoTracker,
};
#[cfg(target_family = "wasm")]
use crate::platform::web::page;
#[cfg(feature = "gamepad")]
use crate::platform::{Motors, PadNews};
use crate::{
    clock::Instant,
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    input::{InputEvent, PadId, Rumble},
    platform::{WinitBridge, translate_device_event},
    tree::Reply,
    ui::Ui,
};

/// The most time that one of the game's frames is told of.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
/// The time between frames while nobody can see them, and between tries at capturing the mouse.
const SLOW_FRAME: Duration = Duration::from_millis(100);

#[cfg(not(feature = "gamepad"))]
type PadNews = ();

pub(super) fn run(app: App, mut ui: Ui, game: impl Game) -> Result<()> {
    #[cfg(target_family = "wasm")]
    page::show_panics();
    if app.recording.is_some() {
        ui.start_recording();
    }
    let event_loop =
        EventLoop::with_user_event().build().map_err(|error| Error::Window(error.to_string()))?;
    #[cfg(feature = "gamepad")]
    {
        let proxy = event_loop.create_proxy();
        crate::platform::watch_pads(ui.coordinator.tree.diagnostics.clone(), move |news| {
            proxy.send_event(news).is_ok()
        });
    }
    let mut runner = Runner {
        attributes: app.window,
        has_saved_video: app.video.is_some(),
        video: VideoTracker::new(app.video.unwrap_or_default()),
        recording: app.recording,
        ui,
        game,
        shown: None,
        #[cfg(feature = "gamepad")]
        motors: Default::default(),
        clock: None,
        dozing_since: None,
        #[cfg(target_family = "wasm")]
        has_drawn: false,
        has_ended: false,
        outcome: Ok(()),
    };
    // In a browser this never returns: it leaves by an exception of JavaScript's, and so all that a game borrows lives on.
    let outcome = crate::unwind::catch(|| event_loop.run_app(&mut runner));
    // A recording that led to a panic is the one that is wanted most. The game itself may be in no state to save.
    if outcome.has_panicked() {
        _ = runner.save_recording().inspect_err(|error| runner.report(error));
    }
    let ended = outcome.resume().map_err(|error| Error::Window(error.to_string()));
    // winit leaves out its last call when the connection to the display breaks.
    runner.end();
    ended.and(runner.outcome)
}

struct Runner<G> {
    attributes: WindowAttributes,
    /// Whether the window is to open as `video` says, and not as the attributes do.
    has_saved_video: bool,
    video: VideoTracker,
    /// Where the input is still to be written.
    recording: Option<PathBuf>,
    ui: Ui,
    game: G,
    shown: Option<(WindowSurface, WinitBridge)>,
    #[cfg(feature = "gamepad")]
    motors: rustc_hash::FxHashMap<PadId, Motors>,
    /// When the last frame began, or the loop woke. `None` while it sleeps.
    clock: Option<Instant>,
    /// When the last frame began, while the loop sleeps until a time that the UI has asked for.
    dozing_since: Option<Instant>,
    #[cfg(target_family = "wasm")]
    has_drawn: bool,
    has_ended: bool,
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
        if surface.drop_lost_device(&self.ui) {
            self.game.device_lost();
        }
        let Some(gpu) = surface.gpu()?.cloned() else {
            self.clock = None;
            return Ok(());
        };
        let now = Instant::now();
        let dt = now - self.clock.take().unwrap_or(now);
        self.video.follow(&surface.window, self.ui.size());
        let mut cx = GameCx::new(dt.min(LONGEST_FRAME));
        cx.window = Some(surface.window.clone());
        cx.gpu = Some(gpu);
        cx.video = self.video.video;
        #[cfg(feature = "screen-reader")]
        surface.reader.poll(&mut self.ui);
        self.ui.update(dt);
        self.game.update(&mut self.ui, &mut cx)?;
        self.video.apply(cx.video, &surface.window);
        if cx.is_exiting() {
            event_loop.exit();
            return Ok(());
        }
        let size = surface.window.inner_size();
        bridge.follow_size(&mut self.ui, size);
        #[cfg(feature = "screen-reader")]
        surface.reader.publish(&mut self.ui);
        bridge.load_cursors(&self.ui, event_loop);
        bridge.apply(&self.ui, &surface.window);
        let presented =
            surface.present(&mut self.ui, size, cx.video.vsync, |canvas| self.game.draw(canvas))?;
        #[cfg(target_family = "wasm")]
        if let (Presented::Shown, Some(gpu)) = (presented, &cx.gpu)
            && !std::mem::replace(&mut self.has_drawn, true)
        {
            page::announce(page::Stage::Running(gpu.adapter.get_info().backend));
        }

        let wanted = if cx.wants_frame { Some(Duration::ZERO) } else { self.ui.next_frame_in() };
        let wanted = wanted.into_iter().chain(bridge.is_waiting_for_grab().then_some(SLOW_FRAME)).min();
        for (pad, rumble) in cx.rumbles {
            self.rumble(pad, rumble);
        }
        self.schedule(event_loop, now, wanted, presented);
        Ok(())
    }

    /// Has the next frame come `wanted` after the one that began at `last`, or else with the next input.
    fn schedule(
        &mut self,
        event_loop: &ActiveEventLoop,
        last: Instant,
        wanted: Option<Duration>,
        presented: Presented,
    ) {
        let sleep = |time| {
            event_loop
                .set_control_flow(last.checked_add(time).map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
        };
        event_loop.set_control_flow(ControlFlow::Wait);
        match (presented, wanted) {
            // No display holds such a frame back, so the loop would spin. The game's time runs on.
            (Presented::Unseen, Some(Duration::ZERO)) => {
                self.clock = Some(last);
                sleep(SLOW_FRAME);
            }
            (Presented::TryAgain, _) | (_, Some(Duration::ZERO)) => {
                self.clock = Some(last);
                self.wake();
            }
            (_, Some(wait)) => {
                self.dozing_since = Some(last);
                sleep(wait);
            }
            (_, None) => {}
        }
    }

    #[cfg(feature = "gamepad")]
    fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        if let Some(Err(error)) = self.motors.get(&pad).map(|motors| motors.play(rumble)) {
            self.report(format!("a pad could not rumble: {error}"));
        }
    }

    #[cfg(not(feature = "gamepad"))]
    fn rumble(&mut self, _: PadId, _: Rumble) {
        self.report("a rumble takes the feature `gamepad`");
    }

    fn report(&self, what: impl ToString) {
        self.ui.report(Diagnostic::warning(Code::Platform, what.to_string()));
    }

    /// Gives an event to the UI, and to the game if it is not consumed. Says whether it was the game's.
    fn hand_over(&mut self, event: &InputEvent) -> bool {
        let is_the_games = !self.ui.handle(event).consumed;
        if is_the_games {
            self.game.input(&mut self.ui, event);
        }
        is_the_games
    }

    fn save_recording(&mut self) -> Result<()> {
        self.recording.take().map_or(Ok(()), |path| self.ui.stop_recording().save(path))
    }

    /// Lets the game save, once. On macOS the process may end right afterwards, so an error is reported as well as returned.
    fn end(&mut self) {
        if std::mem::replace(&mut self.has_ended, true) {
            return;
        }
        let mut cx = GameCx::for_last_call(self.video.video);
        if let Some((surface, _)) = &self.shown {
            cx.window = Some(surface.window.clone());
            cx.gpu = surface.live_gpu().cloned();
        }
        for outcome in [self.game.exiting(&mut self.ui, &mut cx), self.save_recording()] {
            if let Err(error) = outcome {
                self.report(format!("while exiting: {error}"));
                self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(Err(error));
            }
        }
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler<PadNews> for Runner<G> {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.wake();
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.shown.is_none() {
            let (mut attributes, video) = (self.attributes.clone(), self.video.video);
            if self.has_saved_video {
                attributes = video.applied_to(attributes, event_loop.available_monitors());
            }
            let opened = WindowSurface::open(event_loop, attributes).map(|surface| {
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
        if matches!(
            event,
            WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. } | WindowEvent::Touch(_)
        ) {
            self.video.follow_press(&surface.window);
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
        if translate_device_event(&event).is_some_and(|input| self.hand_over(&input)) {
            self.wake();
        }
    }

    /// Takes news of the pads.
    #[cfg(feature = "gamepad")]
    fn user_event(&mut self, _: &ActiveEventLoop, news: PadNews) {
        match news {
            PadNews::Motors(pad, motors) => _ = self.motors.insert(pad, motors),
            PadNews::Input(event) => {
                if let InputEvent::PadDisconnected(pad) = event {
                    self.motors.remove(&pad);
                }
                self.end_doze();
                self.hand_over(&event);
                self.wake();
            }
        }
    }

    /// The player has left the page. A browser keeps it for their return, but may drop it at any time without a word.
    #[cfg(target_family = "wasm")]
    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.end();
        event_loop.exit();
    }

    /// The surface must go while the connection to the display is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.end();
        self.shown = None;
        #[cfg(target_family = "wasm")]
        match &self.outcome {
            Ok(()) => page::announce(page::Stage::Ended),
            Err(error) => page::show_failure(&error.to_string()),
        }
    }
}
