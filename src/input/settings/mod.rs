//! The numbers and keys that a game or its players may change, and the files that hold them.

pub(crate) mod file;
mod keys;
mod schema;

use std::time::Duration;

use crate::input::{Bindings, Chord, KeyRepeat, StickSettings};

/// How input behaves. Give it to [`Ui::set_settings`](crate::Ui::set_settings).
///
/// ```no_run
/// # use proscenium::{Settings, Ui};
/// let mut settings = Settings::default();
/// settings.cursor.shown = true;
/// if let Err(error) = settings.load("ui.toml") {
///     eprintln!("keeping the defaults: {error}");
/// }
/// Ui::new().set_settings(settings);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// What each player starts with.
    pub bindings: Bindings,
    /// How a held direction repeats.
    pub repeat: KeyRepeat,
    /// When a stick or trigger counts as pressed.
    pub stick: StickSettings,
    /// The marker beside the selection.
    pub cursor: CursorSettings,
    /// How far one notch of the wheel scrolls, in UI units. The default is 56.
    pub wheel_step: f32,
    /// How far a pointer moves before it is dragging, or counts as being used, in UI units. The default is 10.
    pub drag_threshold: f32,
    /// How long rebinding waits for a press. The default is 5 s.
    pub rebind_timeout: Duration,
    /// What the time of every hold button and held action is multiplied by, from 0.1 to 10. The default is 1. It is a player's
    /// option, and no part of the file.
    pub hold_scale: f32,
    /// Suspends input and frees the mouse, as losing the window's focus does. By default there is none.
    pub release_chord: Option<Chord>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            repeat: KeyRepeat::default(),
            stick: StickSettings::default(),
            cursor: CursorSettings { shown: false, speed: 18.0, curve: CursorCurve::Exponential },
            wheel_step: 56.0,
            drag_threshold: 10.0,
            rebind_timeout: Duration::from_secs(5),
            hold_scale: 1.0,
            release_chord: None,
        }
    }
}

/// The marker that glides to the selection.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CursorSettings {
    /// Whether screens show it unless they say otherwise. By default only those that everyone shares do.
    pub shown: bool,
    /// How fast it moves; see the curves. The default is 18.
    pub speed: f32,
    /// How the cursor glides to the selection.
    pub curve: CursorCurve,
}

/// How the cursor closes on the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CursorCurve {
    /// The cursor covers `1 − exp(−speed × dt)` of the remaining distance in each frame.
    Exponential,
    /// At a steady `speed` × 100 UI units a second.
    Linear,
    /// At once.
    Instant,
}
