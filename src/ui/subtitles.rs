//! The `Ui`'s subtitles.

use super::Ui;
use crate::subtitles::{Subtitle, SubtitleSettings};

/// Subtitles.
impl Ui {
    /// Queues a line of speech, or shows the caption of a sound. Both show along the bottom of the safe area, over all menus.
    /// Up to 1,024 lines wait, and three sounds show at once. Lines that the player has turned off keep their time all the same.
    pub fn show_subtitle(&mut self, line: Subtitle) {
        self.subtitles.add(&self.coordinator, line);
    }

    /// Whether a line of speech shows or waits.
    pub fn has_subtitles(&self) -> bool {
        self.subtitles.has_speech()
    }

    /// Ends the line of speech whose turn it is.
    pub fn skip_subtitle(&mut self) {
        self.subtitles.skip();
    }

    /// Drops all that show or wait, as the end of a level does.
    pub fn clear_subtitles(&mut self) {
        self.subtitles.clear();
    }

    /// While they are paused, as they should be with the game's sound, they are hidden and their time stands still. The end
    /// of a level ends the pause.
    pub fn set_subtitles_paused(&mut self, is_paused: bool) {
        self.subtitles.set_paused(is_paused);
    }

    /// How the player wants them.
    pub fn subtitle_settings(&self) -> SubtitleSettings {
        self.subtitles.settings()
    }

    /// Changes that, also for those that show.
    pub fn set_subtitle_settings(&mut self, settings: SubtitleSettings) {
        self.subtitles.set_settings(settings);
    }
}
