//! The looks that widgets wear, and the default set of them.

use rustc_hash::FxHashMap;

use super::{Align, Flow, Justify, State, Style};
use crate::{
    color::Color,
    paint::{Gradient, Shadow},
    text::{FontWeight, TextAlign, TextOverflow},
};

/// Names one of a [`Theme`]'s styles. A game makes its own with [`Look::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look(&'static str);

impl Look {
    /// The frame around each screen. What it says about text holds for every widget that says nothing else.
    pub const SCREEN: Self = Self("Screen");
    /// Worn over [`SCREEN`](Self::SCREEN) by the frame of a screen that dims what lies behind it.
    pub const BACKDROP: Self = Self("Backdrop");
    /// A card that holds a menu or a dialog.
    pub const PANEL: Self = Self("Panel");
    /// A screen's heading.
    pub const TITLE: Self = Self("Title");
    /// The heading of a dialog or of a part of a screen.
    pub const HEADING: Self = Self("Heading");
    /// Running text, such as a dialog's question.
    pub const BODY: Self = Self("Body");
    /// Small, quiet text.
    pub const CAPTION: Self = Self("Caption");
    /// A button.
    pub const BUTTON: Self = Self("Button");
    /// A scroller.
    pub const SCROLLER: Self = Self("Scroller");

    /// The icon of a key or button. It is twice its font size high.
    pub const PROMPT: Self = Self("Prompt");
    /// The list of actions along the bottom of a screen.
    pub const ACTION_BAR: Self = Self("ActionBar");
    /// One action in that list.
    pub const ACTION: Self = Self("Action");
    /// The chevron beside the selection. Where each player has one, it takes their colour from the palette.
    pub const CURSOR: Self = Self("Cursor");
    /// The reticle around a selection in the world.
    pub const WORLD_CURSOR: Self = Self("WorldCursor");
    /// The arrow of a marker that is held at the viewport's edge.
    pub const EDGE_ARROW: Self = Self("EdgeArrow");
    /// A damage number, or other floating text.
    pub const POPUP: Self = Self("Popup");

    /// A look of the game's own, to be given a style with [`Theme::set`].
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

/// The colours that the built-in looks are made from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Palette {
    /// Behind everything, when there is no game to show.
    pub background: Color,
    /// Panels.
    pub surface: Color,
    /// Controls at rest.
    pub control: Color,
    /// Text.
    pub text: Color,
    /// Captions and hints.
    pub muted: Color,
    /// The selection.
    pub accent: Color,
    /// Text on the selection.
    pub on_accent: Color,
    /// What tells players apart, from the first on.
    pub players: [Color; 4],
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            background: Color::hex(0x0B0E16),
            surface: Color::hex(0x151A27),
            control: Color::hex(0x252D40),
            text: Color::hex(0xEDF0F7),
            muted: Color::hex(0x98A2B8),
            accent: Color::hex(0xFFC04D),
            on_accent: Color::hex(0x21180A),
            players: [0x5AD1FF, 0xFF6B81, 0x7BE87B, 0xC79BFF].map(Color::hex),
        }
    }
}

/// A style for each [`Look`].
///
/// ```
/// # use proscenium::{prelude::*, Palette};
/// let mut palette = Palette::default();
/// palette.accent = Color::hex(0x5AD1FF);
/// let mut theme = Theme::new(palette);
/// theme.extend(Look::BUTTON, &Style::new().corner_radius(0.0));
/// Ui::new().set_theme(theme);
/// ```
#[derive(Clone, Debug)]
pub struct Theme {
    palette: Palette,
    styles: FxHashMap<Look, Style>,
}

impl Theme {
    /// The built-in looks in these colours.
    pub fn new(palette: Palette) -> Self {
        let styles = [
            (Look::SCREEN, Style::new().color(palette.text)),
            (Look::BACKDROP, Style::new().background(palette.background.with_alpha(0.62))),
            (Look::PANEL, panel(&palette)),
            (
                Look::TITLE,
                Style::new().font_size(36.0).font_weight(FontWeight::SEMIBOLD).letter_spacing(-0.015),
            ),
            (
                Look::HEADING,
                Style::new().font_size(28.0).font_weight(FontWeight::SEMIBOLD).letter_spacing(-0.01),
            ),
            (Look::BODY, Style::new().color(palette.muted.mix(palette.text, 0.3)).line_height(1.4)),
            (Look::CAPTION, Style::new().font_size(14.0).color(palette.muted)),
            (Look::BUTTON, button(&palette)),
            (Look::PROMPT, prompt()),
            (Look::ACTION_BAR, Style::new().flow(Flow::Row).wrap(true).justify(Justify::End).gap(8.0)),
            (Look::ACTION, action(&palette)),
            (Look::CURSOR, Style::new().size(16.0, 16.0).margin([0.0, 0.0, 8.0, 0.0]).color(palette.accent)),
            (Look::WORLD_CURSOR, Style::new().size(48.0, 48.0).color(palette.accent)),
            (Look::EDGE_ARROW, Style::new().size(18.0, 18.0).color(palette.accent)),
            (Look::POPUP, Style::new().font_size(26.0).font_weight(FontWeight::SEMIBOLD).line_height(1.1)),
            // Room for focus rings, and on the right for the bar.
            (Look::SCROLLER, Style::new().padding([6.0, 6.0, 16.0, 6.0])),
        ];
        Self { styles: styles.into_iter().collect(), palette }
    }

    /// Its colours.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The style of a look, if it has one.
    pub fn get(&self, look: Look) -> Option<&Style> {
        self.styles.get(&look)
    }

    /// Replaces the style of a look.
    pub fn set(&mut self, look: Look, style: Style) {
        self.styles.insert(look, style);
    }

    /// Adds to the style of a look.
    pub fn extend(&mut self, look: Look, style: &Style) {
        let known = self.styles.remove(&look).unwrap_or_default();
        self.set(look, known.with(style));
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::new(Palette::default())
    }
}

/// A surface that seems lit from above.
fn lit(color: Color, strength: f32) -> Gradient {
    Gradient::vertical(color.mix(Color::WHITE, strength), color)
}

fn panel(palette: &Palette) -> Style {
    Style::new()
        .padding(32.0)
        .gap(12.0)
        .corner_radius(16.0)
        .background(lit(palette.surface, 0.025))
        .border(1.0, palette.text.with_alpha(0.09))
        .shadow(Shadow::new(Color::BLACK.with_alpha(0.5), 40.0).offset(0.0, 16.0))
}

fn prompt() -> Style {
    Style::new()
        .font_size(13.0)
        .font_weight(FontWeight::SEMIBOLD)
        .text_align(TextAlign::Center)
        .text_overflow(TextOverflow::Spill)
        .line_height(1.3)
        .letter_spacing(0.0)
        .shrink(0.0)
}

fn action(palette: &Palette) -> Style {
    Style::new()
        .flow(Flow::Row)
        .align(Align::Center)
        .gap(8.0)
        .padding((10.0, 6.0))
        .corner_radius(8.0)
        .font_size(16.0)
        .color(palette.text)
        .when(State::HOVERED, Style::new().background(palette.text.with_alpha(0.1)))
        .when(State::PRESSED, Style::new().background(palette.text.with_alpha(0.2)))
}

fn button(palette: &Palette) -> Style {
    let Palette { control, text, accent, on_accent, .. } = *palette;
    let hovered =
        Style::new().background(lit(control.mix(text, 0.12), 0.04)).border_color(text.with_alpha(0.3));
    let focused = Style::new()
        .background(lit(accent, 0.22))
        .border_color(Color::WHITE.with_alpha(0.35))
        .color(on_accent)
        .outline(2.0, accent.with_alpha(0.55))
        .outline_gap(2.0)
        .shadow(Shadow::new(accent.with_alpha(0.2), 14.0));
    let pressed = Style::new()
        .background(accent.mix(on_accent, 0.22))
        .border_color(Color::TRANSPARENT)
        .color(on_accent)
        .shadow(Shadow::NONE);
    let disabled = Style::new()
        .background(control.with_alpha(0.4))
        .border_color(text.with_alpha(0.04))
        .color(palette.muted.mix(control, 0.45));
    Style::new()
        .flow(Flow::Row)
        .align(Align::Center)
        .justify(Justify::Center)
        .gap(10.0)
        .padding((24.0, 12.0))
        .corner_radius(8.0)
        .background(lit(control, 0.03))
        .border(1.0, text.with_alpha(0.1))
        .color(text)
        .font_weight(FontWeight::SEMIBOLD)
        .text_align(TextAlign::Center)
        .when(State::HOVERED, hovered)
        .when(State::FOCUSED, focused)
        .when(State::PRESSED, pressed)
        .when(State::DISABLED, disabled)
}
