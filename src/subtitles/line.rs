//! One subtitle, and how the player wants them all.

use std::time::Duration;

use crate::{
    color::Color,
    geometry::sanitize,
    input::PlayerId,
    locale::Phrase,
    paint::Path,
    style::{Justify, Look, Theme},
    tree::Element,
    widgets::{Panel, path, rich_spans, row, span, stack},
};

const LONGEST: f32 = 3600.0;

/// A line of speech or the caption of a sound, for [`Ui::show_subtitle`](crate::Ui::show_subtitle). Its words are never markup.
///
/// ```
/// # use proscenium::{Subtitle, prelude::*};
/// let mut ui = Ui::new();
/// ui.show_subtitle(Subtitle::new("The gate is open.").speaker("Warden").seconds(2.0));
/// ui.show_subtitle(Subtitle::new("Then we go tonight.").speaker("Wren").delay(0.5));
/// ui.show_subtitle(Subtitle::sound("Footsteps").direction(-90.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Subtitle {
    pub(super) words: Phrase,
    pub(super) is_sound: bool,
    speaker: Phrase,
    speaker_color: Option<Color>,
    pub(super) length: Option<Duration>,
    pub(super) delay: Duration,
    pub(super) direction: Option<f32>,
    pub(super) interrupts: bool,
    pub(super) player: Option<PlayerId>,
}

/// How a player wants subtitles, for [`Ui::set_subtitle_settings`](crate::Ui::set_subtitle_settings).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SubtitleSettings {
    /// Whether speech shows, as it does by default.
    pub shows_speech: bool,
    /// Whether the captions of sounds show. By default they do.
    pub shows_sounds: bool,
    /// How many times as large as the theme says they are, from 0.5 to 4. The default is 1.
    pub scale: f32,
    /// How opaque the black behind them is, from 0 to 1. The default is 0.75. With under a half, the letters get an outline.
    pub backing: f32,
}

impl Default for SubtitleSettings {
    fn default() -> Self {
        Self { shows_speech: true, shows_sounds: true, scale: 1.0, backing: 0.75 }
    }
}

fn duration(seconds: f32) -> Duration {
    Duration::from_secs_f32(sanitize(seconds).clamp(0.0, LONGEST))
}

impl Subtitle {
    /// A line of speech. It waits until the lines before it have ended.
    pub fn new(words: impl Into<Phrase>) -> Self {
        Self {
            words: words.into(),
            is_sound: false,
            speaker: Phrase::default(),
            speaker_color: None,
            length: None,
            delay: Duration::ZERO,
            direction: None,
            interrupts: false,
            player: None,
        }
    }

    /// The caption of a sound. It shows at once, in brackets above any speech. One that shows already is renewed.
    pub fn sound(words: impl Into<Phrase>) -> Self {
        Self { is_sound: true, ..Self::new(words) }
    }

    /// Who says it.
    pub fn speaker(self, name: impl Into<Phrase>) -> Self {
        Self { speaker: name.into(), ..self }
    }

    /// The colour of the speaker's name, in place of the theme's.
    pub fn speaker_color(self, color: Color) -> Self {
        Self { speaker_color: Some(color), ..self }
    }

    /// How long it shows, up to an hour. By default that is long enough to read it.
    pub fn seconds(self, seconds: f32) -> Self {
        Self { length: Some(duration(seconds)), ..self }
    }

    /// A pause before it, once its turn has come.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: duration(seconds), ..self }
    }

    /// Where it comes from, in degrees clockwise from straight ahead. An arrow points that way.
    pub fn direction(self, degrees: f32) -> Self {
        Self { direction: Some(sanitize(degrees)), ..self }
    }

    /// Has it replace the speech that shows and all that waits.
    pub fn interrupting(self) -> Self {
        Self { interrupts: true, ..self }
    }

    /// Shows it in one player's viewport, in a queue of their own. By default it is for everyone.
    pub fn for_player(self, player: PlayerId) -> Self {
        Self { player: Some(player), ..self }
    }

    /// The line as it shows, for a sample on an options screen.
    pub fn element(&self, settings: SubtitleSettings, theme: &Theme) -> Element<Panel> {
        let (scale, backing) =
            (sanitize(settings.scale).clamp(0.5, 4.0), sanitize(settings.backing).clamp(0.0, 1.0));
        let size = scale * theme.part(Look::SUBTITLE, &Default::default(), Default::default()).font_size;
        let speaker = theme.part(Look::SPEAKER, &Default::default(), Default::default());
        let name = span(Phrase::from("{ $name }:{ \" \" }").arg("name", self.speaker.clone()))
            .weight(speaker.font_weight)
            .color(self.speaker_color.unwrap_or(speaker.color));
        let words = match self.is_sound {
            true => span(Phrase::from("[{ $words }]").arg("words", self.words.clone())),
            false => span(self.words.clone()),
        };
        let arrow = self.direction.map(|degrees| {
            let dart = Path::polygon(
                [(0.35, 0.0), (0.7, 0.8), (0.35, 0.6), (0.0, 0.8)]
                    .map(|point| glam::Vec2::from(point) * size),
            );
            stack().shrink(0.0).child(path(dart).rotation(degrees))
        });
        let line = row()
            .look(Look::SUBTITLE)
            .min_width(0.0)
            .font_size(size)
            .max_width(size * 32.0)
            .background(Color::BLACK.with_alpha(backing))
            .text_outline_width(if backing < 0.5 { size / 12.0 } else { 0.0 })
            .children((
                arrow,
                rich_spans((!self.speaker.is_empty()).then_some(name).into_iter().chain([words])),
            ));
        // In a row it can shrink to the room that there is.
        row().justify(Justify::Center).child(line)
    }
}
