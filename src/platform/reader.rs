//! Between the system's screen reader and a `Ui`.

use std::sync::{Arc, Weak, mpsc};

use accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, Role, TreeUpdate};
use accesskit_winit::{Adapter, WindowEvent as Said};
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    input::InputEvent,
    opaque::opaque_debug,
    ui::Ui,
};

/// Shows a [`Ui`] to the system's screen reader. Until one connects it costs nothing.
///
/// The `run` helper has one. A game's own loop calls the three methods; see `docs/accessibility.md`.
pub struct ReaderBridge {
    adapter: Adapter,
    said: mpsc::Receiver<Said>,
    title: String,
    is_connected: bool,
    /// Whether no reader can ever connect, and that is still to be reported.
    lacks_bus: bool,
}

opaque_debug!(ReaderBridge);

/// The system calls it on any thread.
#[derive(Clone)]
struct Relay(mpsc::Sender<Said>, Weak<Window>);

impl Relay {
    fn send(&self, said: Said) {
        _ = self.0.send(said);
        if let Some(window) = self.1.upgrade() {
            window.request_redraw();
        }
    }
}

impl ActivationHandler for Relay {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.send(Said::InitialTreeRequested);
        None
    }
}

impl ActionHandler for Relay {
    fn do_action(&mut self, request: ActionRequest) {
        self.send(Said::ActionRequested(request));
    }
}

impl DeactivationHandler for Relay {
    fn deactivate_accessibility(&mut self) {
        self.send(Said::AccessibilityDeactivated);
    }
}

impl ReaderBridge {
    /// A bridge for a window that was made `with_visible(false)`, to be shown afterwards. A reader's requests ask it for
    /// a redraw.
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>, title: &str) -> Result<Self> {
        if window.is_visible() == Some(true) {
            return Err(Error::Window(
                "a screen reader's bridge must be made before the window is visible".into(),
            ));
        }
        let (sender, said) = mpsc::channel();
        let relay = Relay(sender, Arc::downgrade(window));
        let adapter = Adapter::with_direct_handlers(event_loop, window, relay.clone(), relay.clone(), relay);
        Ok(Self { adapter, said, title: title.to_owned(), is_connected: false, lacks_bus: lacks_bus() })
    }

    /// Whether a screen reader is listening.
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Call this with each of the window's events.
    pub fn on_window_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Hands the UI what the reader has asked for. Call it before each update.
    pub fn poll(&mut self, ui: &mut Ui) {
        if std::mem::take(&mut self.lacks_bus) {
            ui.report(Diagnostic::warning(
                Code::Platform,
                "no screen reader can connect, as there is no D-Bus session",
            ));
        }
        for said in self.said.try_iter() {
            if let Said::ActionRequested(request) = said {
                ui.handle(&InputEvent::Reader(request));
            } else {
                self.is_connected = matches!(said, Said::InitialTreeRequested);
                ui.reset_accessibility();
            }
        }
    }

    /// Tells the reader what has changed. Call it after the game's own edits of each frame.
    pub fn publish(&mut self, ui: &mut Ui) {
        if let Some(mut update) = self.is_connected.then(|| ui.accessibility_update()).flatten() {
            let windows = update.nodes.iter_mut().filter(|(_, node)| node.role() == Role::Window);
            for (_, window) in windows {
                window.set_label(&*self.title);
            }
            self.adapter.update_if_active(|| update);
        }
    }
}

/// On Linux a reader comes through D-Bus, and AccessKit says nothing if there is none. These are the two places that it looks in.
fn lacks_bus() -> bool {
    let usual = std::env::var_os("XDG_RUNTIME_DIR").map(|folder| std::path::Path::new(&folder).join("bus"));
    cfg!(target_os = "linux")
        && std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_none()
        && !usual.is_some_and(|socket| socket.exists())
}
