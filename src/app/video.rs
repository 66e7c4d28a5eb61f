//! What a video menu sets.

use glam::UVec2;
use serde::{Deserialize, Serialize};
use winit::{
    dpi::PhysicalSize,
    window::{Fullscreen, Window},
};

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
    /// The width and height of the window's inside, in device pixels. It is kept for later while fullscreen.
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

    pub(super) fn fullscreen(self) -> Option<Fullscreen> {
        (self.mode == WindowMode::Fullscreen).then_some(Fullscreen::Borderless(None))
    }

    /// A size from a damaged file must still leave a window that can be seen and drawn to.
    pub(super) fn inner_size(self) -> PhysicalSize<u32> {
        self.window_size.map(|side| side.clamp(64, 16_384)).into()
    }

    /// The same, with what the player or the system has since done to the window.
    pub(super) fn as_shown_by(self, window: &Window, size: UVec2) -> Self {
        match window.fullscreen() {
            Some(_) => self.mode(WindowMode::Fullscreen),
            // A minimised window has no size, and one that is just leaving fullscreen still has the display's.
            None if size.min_element() == 0 || self.mode == WindowMode::Fullscreen => {
                self.mode(WindowMode::Windowed)
            }
            None => self.window_size(size),
        }
    }

    /// Asks the system for what differs from `before`.
    pub(super) fn apply(self, before: Self, window: &Window) {
        if self.mode != before.mode {
            window.set_fullscreen(self.fullscreen());
        }
        if self.mode == WindowMode::Windowed
            && (self.mode, self.window_size) != (before.mode, before.window_size)
        {
            _ = window.request_inner_size(self.inner_size());
        }
    }
}
