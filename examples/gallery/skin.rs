//! A theme of wood and parchment, which gives every control nine-slice art from one sheet.

use std::sync::LazyLock;

use proscenium::{ImageBrush, Metrics, Palette, Shadow, SpriteSheet, prelude::*};

static SHEET: LazyLock<SpriteSheet> = LazyLock::new(|| {
    SpriteSheet::new(
        ImageBrush::new(crate::art::decode(include_bytes!("../art/skin.png"))).density(2.0),
        8,
        1,
    )
});

/// The sheet's cells, in order.
#[derive(Clone, Copy)]
enum Art {
    Frame,
    Plank,
    RedPlank,
    Well,
    LitWell,
    Note,
    Stud,
    Brackets,
}

fn sliced(art: Art) -> ImageBrush {
    SHEET.frame(art as u32).nine_slice(if matches!(art, Art::Frame | Art::Brackets) { 30.0 } else { 18.0 })
}

pub fn frame() -> ImageBrush {
    sliced(Art::Frame)
}

/// The art in place of a look's own box.
fn wearing(art: Art) -> Style {
    Style::new().background(sliced(art)).border_width(0.0).outline_width(0.0).corner_radius(0.0)
}

/// Art at rest, and other art in some states.
fn changing(rest: Art, states: &[State], lit: Art) -> Style {
    let faded = Style::new().background(sliced(rest).tint(Color::WHITE.with_alpha(0.4)));
    let at_rest = wearing(rest).when(State::HOVERED, wearing(rest));
    states.iter().fold(at_rest, |style, &state| style.when(state, wearing(lit))).when(State::DISABLED, faded)
}

pub fn theme() -> Theme {
    let mut palette = Palette::light();
    [palette.background, palette.surface, palette.control, palette.well] =
        [0x24180F, 0xEEDCB1, 0xDCB87E, 0xF8EDD0].map(Color::hex);
    [palette.text, palette.muted, palette.accent, palette.on_accent] =
        [0x33200E, 0x6E5230, 0xA8321F, 0xFFF3D6].map(Color::hex);
    (palette.edge, palette.shadow) = (palette.text.with_alpha(0.3), Color::BLACK.with_alpha(0.35));
    let mut metrics = Metrics::default();
    metrics.corner_radius = 2.0;

    let (selected, busy) =
        ([State::FOCUSED, State::PRESSED], [State::FOCUSED, State::EDITING, State::DROP_TARGET]);
    let stud = || wearing(Art::Stud).background(SHEET.frame(Art::Stud as u32)).shadow(Shadow::NONE);
    let studded = [State::FOCUSED, State::CHECKED, State::DISABLED]
        .into_iter()
        .fold(stud(), |style, state| style.when(state, stud()));
    let marked = |shape: Style| shape.when(State::CHECKED, Style::new().background(sliced(Art::RedPlank)));
    let looks: [(&[Look], Style); 11] = [
        (&[Look::PANEL], wearing(Art::Frame)),
        (&[Look::BUTTON], changing(Art::Plank, &selected, Art::RedPlank)),
        (&[Look::HOLD_BUTTON, Look::PICKER, Look::DROPDOWN], changing(Art::Plank, &busy, Art::LitWell)),
        (&[Look::TEXT_FIELD, Look::SPIN_BOX, Look::SLOT], changing(Art::Well, &busy, Art::LitWell)),
        (&[Look::TOOLTIP, Look::TOAST, Look::DROPDOWN_LIST], wearing(Art::Note)),
        (&[Look::TOGGLE_TRACK, Look::CHECKBOX_MARK, Look::RADIO_MARK], marked(wearing(Art::Well))),
        (&[Look::SLIDER_THUMB, Look::TOGGLE_KNOB], studded.size(22.0, 22.0)),
        (&[Look::SLIDER_TRACK, Look::PROGRESS_BAR], wearing(Art::Well).height(12.0)),
        (&[Look::SLIDER_FILL, Look::PROGRESS_FILL, Look::SCROLL_THUMB], wearing(Art::RedPlank)),
        (
            &[Look::LABELLED, Look::LIST_ROW, Look::KEY_BINDING],
            [State::FOCUSED, State::FOCUS_WITHIN]
                .into_iter()
                .fold(Style::new(), |style, state| style.when(state, wearing(Art::Brackets))),
        ),
        // It lies on the dark ground, outside the parchment.
        (&[Look::ACTION], Style::new().color(palette.surface)),
    ];
    let mut theme = Theme::with_metrics(palette, metrics);
    for (looks, style) in looks {
        looks.iter().for_each(|&look| theme.extend(look, &style));
    }
    theme
}
