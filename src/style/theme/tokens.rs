//! The colours and measures that the built-in looks are made from.

use crate::{color::Color, input::PlayerId};

/// A theme's colours.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Palette {
    /// Behind everything, when there is no game to show.
    pub background: Color,
    /// The background of panels.
    pub surface: Color,
    /// The background of controls at rest.
    pub control: Color,
    /// What is sunk into a panel: text fields, tracks and slots.
    pub well: Color,
    /// The borders of panels and controls.
    pub edge: Color,
    /// Under panels and overlays.
    pub shadow: Color,
    /// The colour of text.
    pub text: Color,
    /// The colour of captions and hints.
    pub muted: Color,
    /// The colour of the selection.
    pub accent: Color,
    /// Text on the selection.
    pub on_accent: Color,
    /// What cannot be undone, and what went wrong.
    pub danger: Color,
    /// What tells players apart, from the first on.
    pub players: [Color; 4],
}

impl Palette {
    /// The colour of a player's cursor. After the fourth they repeat.
    pub fn player(&self, player: PlayerId) -> Color {
        self.players[player.index() % self.players.len()]
    }

    /// Each colour, under its name in a file.
    pub(crate) fn tokens(&mut self) -> [(&'static str, &mut Color); 15] {
        let [first, second, third, fourth] = &mut self.players;
        [
            ("Background", &mut self.background),
            ("Surface", &mut self.surface),
            ("Control", &mut self.control),
            ("Well", &mut self.well),
            ("Edge", &mut self.edge),
            ("Shadow", &mut self.shadow),
            ("Text", &mut self.text),
            ("Muted", &mut self.muted),
            ("Accent", &mut self.accent),
            ("OnAccent", &mut self.on_accent),
            ("Danger", &mut self.danger),
            ("Player1", first),
            ("Player2", second),
            ("Player3", third),
            ("Player4", fourth),
        ]
    }

    /// Amber on dark blue, the default.
    pub fn dark() -> Self {
        Self {
            background: Color::hex(0x0B0E16),
            surface: Color::hex(0x151A27),
            control: Color::hex(0x252D40),
            well: Color::hex(0x0D111B),
            edge: Color::hex(0xEDF0F7).with_alpha(0.1),
            shadow: Color::BLACK.with_alpha(0.5),
            text: Color::hex(0xEDF0F7),
            muted: Color::hex(0x98A2B8),
            accent: Color::hex(0xFFC04D),
            on_accent: Color::hex(0x21180A),
            danger: Color::hex(0xF2555A),
            players: [0x5AD1FF, 0xFF6B81, 0x7BE87B, 0xC79BFF].map(Color::hex),
        }
    }

    /// Blue on white.
    pub fn light() -> Self {
        Self {
            background: Color::hex(0xDFE4EE),
            surface: Color::hex(0xF8F9FC),
            control: Color::hex(0xE6EAF3),
            well: Color::WHITE,
            edge: Color::hex(0x18203A).with_alpha(0.18),
            shadow: Color::hex(0x18203A).with_alpha(0.2),
            text: Color::hex(0x161C2E),
            muted: Color::hex(0x566079),
            accent: Color::hex(0x1D4FD1),
            on_accent: Color::WHITE,
            danger: Color::hex(0xC62833),
            players: [0x0877B8, 0xD12D4B, 0x1A8A35, 0x7E3FD6].map(Color::hex),
        }
    }

    /// White and yellow on black.
    pub fn high_contrast() -> Self {
        Self {
            background: Color::BLACK,
            surface: Color::BLACK,
            control: Color::BLACK,
            well: Color::BLACK,
            edge: Color::WHITE,
            shadow: Color::TRANSPARENT,
            text: Color::WHITE,
            muted: Color::hex(0xD6D6D6),
            accent: Color::hex(0xFFEA00),
            on_accent: Color::BLACK,
            danger: Color::hex(0xFF8080),
            ..Self::dark()
        }
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::dark()
    }
}

/// A theme's measures, in UI units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// The size of ordinary text. Headings and captions follow it. The default is 18.
    pub font_size: f32,
    /// No text of the built-in looks is smaller than this. The default is 0. A television needs 17.5 of a UI that is 720 high.
    pub smallest_font_size: f32,
    /// How round controls are. Panels are twice as round. The default is 8.
    pub corner_radius: f32,
    /// The thickness of borders. The default is 1.
    pub border_width: f32,
    /// The thickness of the focus ring. The default is 2.
    pub ring_width: f32,
    /// The height of fields, pickers and dropdowns. The default is 40.
    pub control_height: f32,
    /// The width of wide controls, such as sliders, unless they are given another. The default is 240.
    pub control_width: f32,
    /// How much surfaces seem lit and focus glows, from 0 for flat. The default is 1.
    pub sheen: f32,
    /// The seconds that a control takes to change its look. The default is 0.12.
    pub transition: f32,
}

impl Metrics {
    /// Each measure, under its name in a file.
    pub(crate) fn tokens(&mut self) -> [(&'static str, &mut f32); 9] {
        [
            ("FontSize", &mut self.font_size),
            ("SmallestFontSize", &mut self.smallest_font_size),
            ("CornerRadius", &mut self.corner_radius),
            ("BorderWidth", &mut self.border_width),
            ("RingWidth", &mut self.ring_width),
            ("ControlHeight", &mut self.control_height),
            ("ControlWidth", &mut self.control_width),
            ("Sheen", &mut self.sheen),
            ("Transition", &mut self.transition),
        ]
    }
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            font_size: 18.0,
            smallest_font_size: 0.0,
            corner_radius: 8.0,
            border_width: 1.0,
            ring_width: 2.0,
            control_height: 40.0,
            control_width: 240.0,
            sheen: 1.0,
            transition: 0.12,
        }
    }
}
