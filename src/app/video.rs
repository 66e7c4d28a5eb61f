//! What a video menu sets.

use glam::UVec2;
use serde::{Deserialize, Serialize};
use winit::{
    dpi::LogicalSize,
    monitor::MonitorHandle,
    window::{Fullscreen, Window, WindowAttributes},
};

/// The window sizes that a menu offers. winit's own list of a display's modes can panic under Wine, and a window needs no mode.
const USUAL_SIZES: [[u32; 2]; 10] = [
    [3840, 2160],
    [3440, 1440],
    [2560, 1440],
    [1920, 1200],
    [1920, 1080],
    [1600, 900],
    [1280, 800],
    [1280, 720],
    [1024, 768],
    [800, 600],
];
/// In a browser the page's styles size the canvas, and the display is only given just after a press.
pub(super) const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");
const SMALLEST: UVec2 = UVec2::splat(64);
/// For when the system names no display.
const LARGEST: UVec2 = UVec2::new(7680, 4320);

/// Whether the game has a window or a whole display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WindowMode {
    /// An ordinary window.
    #[default]
    Windowed,
    /// The whole display at its own resolution, with no border.
    Fullscreen,
}

/// How a game is shown. A game can save it with serde, and hand it to [`App::video`](crate::App::video) at its next start.
///
/// ```
/// # use proscenium::{GameCx, WindowMode};
/// fn go_fullscreen(cx: &mut GameCx) {
///     cx.set_video(cx.video().mode(WindowMode::Fullscreen).vsync(false));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Video {
    /// Whether it has a window or a whole display.
    pub mode: WindowMode,
    /// The width and height of the window's inside, in the system's logical pixels. In fullscreen it is kept for later.
    pub window_size: [u32; 2],
    /// Whether each frame waits for the display.
    pub vsync: bool,
}

impl Default for Video {
    fn default() -> Self {
        Self { mode: WindowMode::Windowed, window_size: [1280, 720], vsync: true }
    }
}

impl Video {
    /// Sets whether it has a window or a whole display.
    pub fn mode(self, mode: WindowMode) -> Self {
        Self { mode, ..self }
    }

    /// Sets the size of the window's inside.
    pub fn window_size(self, size: impl Into<UVec2>) -> Self {
        Self { window_size: size.into().into(), ..self }
    }

    /// Sets whether each frame waits for the display.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// The attributes of a window that opens like this.
    pub(super) fn applied_to(
        self,
        window: WindowAttributes,
        displays: impl Iterator<Item = MonitorHandle>,
    ) -> WindowAttributes {
        if IS_IN_BROWSER {
            return window;
        }
        window.with_inner_size(self.inner_size(displays)).with_fullscreen(self.fullscreen())
    }

    fn fullscreen(self) -> Option<Fullscreen> {
        (self.mode == WindowMode::Fullscreen).then_some(Fullscreen::Borderless(None))
    }

    /// A size from a damaged file, or from a larger display, must still leave a window that can be used.
    fn inner_size(self, displays: impl Iterator<Item = MonitorHandle>) -> LogicalSize<u32> {
        UVec2::from(self.window_size).min(largest_window(displays)).max(SMALLEST).to_array().into()
    }
}

fn largest_window(displays: impl Iterator<Item = MonitorHandle>) -> UVec2 {
    let sizes = displays
        .map(|display| UVec2::from_array(display.size().to_logical::<u32>(display.scale_factor()).into()));
    sizes.filter(|size| size.cmpgt(SMALLEST).all()).reduce(UVec2::max).unwrap_or(LARGEST)
}

/// The usual sizes that fit a display, largest first.
pub(super) fn window_sizes(displays: impl Iterator<Item = MonitorHandle>) -> Vec<UVec2> {
    let largest = largest_window(displays);
    USUAL_SIZES.into_iter().map(UVec2::from).filter(|size| size.cmple(largest).all()).collect()
}

/// Keeps a [`Video`] and a window in step. The system answers late, so only a change of the window counts as news.
#[derive(Default)]
pub(super) struct VideoTracker {
    pub video: Video,
    /// The window's mode and logical size when it was last looked at.
    seen_mode: WindowMode,
    seen_size: UVec2,
    /// Wayland ignores a request for a size until the window has left fullscreen.
    is_size_due: bool,
}

impl VideoTracker {
    pub fn new(video: Video) -> Self {
        Self { video, ..Self::default() }
    }

    /// Takes in what the player or the system has done to a window of this many device pixels.
    pub fn follow(&mut self, window: &Window, pixels: UVec2) {
        let mode = if window.fullscreen().is_some() { WindowMode::Fullscreen } else { WindowMode::Windowed };
        if std::mem::replace(&mut self.seen_mode, mode) != mode {
            self.video.mode = mode;
        }
        #[cfg(target_family = "wasm")]
        if !crate::platform::web::page::allows_fullscreen() {
            self.video.mode = WindowMode::Windowed;
        }
        let size = (pixels.as_dvec2() / window.scale_factor()).round().as_uvec2();
        let is_resized = std::mem::replace(&mut self.seen_size, size) != size;
        // A minimised window has no size.
        if is_resized && self.is_windowed() && !self.is_size_due && size.min_element() > 0 {
            self.video.window_size = size.into();
        }
    }

    /// Asks the system for what the game has changed.
    pub fn apply(&mut self, wanted: Video, window: &Window) {
        let before = std::mem::replace(&mut self.video, wanted);
        if wanted.mode != before.mode {
            window.set_fullscreen(wanted.fullscreen());
            // On X11 and Windows it has changed already, and no event may come to say so.
            window.request_redraw();
        }
        self.is_size_due |= (wanted.mode, wanted.window_size) != (before.mode, before.window_size);
        if self.is_windowed() && std::mem::take(&mut self.is_size_due) && !IS_IN_BROWSER {
            _ = window.request_inner_size(wanted.inner_size(window.available_monitors()));
        }
    }

    /// Asks a browser again for the whole display, now that a press allows it.
    pub fn follow_press(&self, window: &Window) {
        if IS_IN_BROWSER
            && self.video.mode == WindowMode::Fullscreen
            && self.seen_mode == WindowMode::Windowed
        {
            window.set_fullscreen(self.video.fullscreen());
        }
    }

    fn is_windowed(&self) -> bool {
        [self.video.mode, self.seen_mode] == [WindowMode::Windowed; 2]
    }
}
