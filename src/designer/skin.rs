//! The designer's own theme, icons and small parts.

use proscenium::{Flow, Metrics, Palette, Path, Rect, TextOverflow, prelude::*, widget::PaintCx};

use super::command::Command;

pub const ACCENT: Color = Color::hex(0x3B82F6);
pub const BACKDROP: Color = Color::hex(0x2A2C31);
pub const SURFACE: Color = Color::hex(0x1C1D21);
pub const RULE: Color = Color::hex(0x34363C);
pub const TEXT: Color = Color::hex(0xE4E6EB);
pub const MUTED: Color = Color::hex(0x9499A5);
pub const DANGER: Color = Color::hex(0xFF7A85);
pub const WARNING: Color = Color::hex(0xF5C15C);
pub const ROW_HEIGHT: f32 = 24.0;

/// A control that has no box until it is pointed at.
pub const QUIET: Look = Look::new("Quiet");
/// A row of the hierarchy. It shows the designer's selection, and not the row that its list last saw chosen.
pub const NODE_ROW: Look = Look::new("NodeRow");

pub fn theme() -> Theme {
    let (mut palette, mut metrics) = (Palette::dark(), Metrics::default());
    palette.background = BACKDROP;
    palette.surface = SURFACE;
    palette.control = Color::hex(0x2B2D33);
    palette.well = Color::hex(0x131417);
    palette.text = TEXT;
    palette.muted = MUTED;
    palette.accent = ACCENT;
    palette.on_accent = Color::WHITE;
    metrics.font_size = 12.0;
    metrics.corner_radius = 4.0;
    metrics.ring_width = 1.0;
    metrics.sheen = 0.0;
    metrics.control_height = ROW_HEIGHT;
    metrics.control_width = 120.0;
    metrics.transition = 0.0;
    let style = Style::new;
    let quiet =
        (style().flow(Flow::Row).align(Align::Center).gap(6.0).height(ROW_HEIGHT).padding((6.0, 0.0)))
            .corner_radius(4.0)
            .text_overflow(TextOverflow::Ellipsis)
            .when(State::HOVERED, style().background(TEXT.with_alpha(0.08)))
            .when(State::CHECKED, style().background(ACCENT.with_alpha(0.32)))
            .when(State::FOCUSED, style().border(1.0, ACCENT.with_alpha(0.7)))
            .when(State::PRESSED, style().background(TEXT.with_alpha(0.16)))
            .when(State::DRAGGED, style().opacity(0.5))
            .when(State::DISABLED, style().color(MUTED.with_alpha(0.45)));
    let mut theme = Theme::with_metrics(palette, metrics);
    theme.set(NODE_ROW, quiet.clone());
    theme.set(QUIET, quiet.when(State::SELECTED, style().background(ACCENT.with_alpha(0.32))));
    theme.set(Look::DRAG_GHOST, style().translation((28.0, 24.0)));
    for (look, changes) in [
        (Look::TEXT_FIELD, style().padding((7.0, 4.0))),
        (Look::DROPDOWN, style().padding([7.0, 0.0, 0.0, 0.0])),
        (Look::STEPPER, style().width(24.0)),
        (Look::DROPDOWN_OPTION, style().height(ROW_HEIGHT).padding((7.0, 0.0))),
        (Look::TOGGLE, style().padding((0.0, 3.0))),
        (Look::TOGGLE_TRACK, style().size(32.0, 18.0)),
        (Look::TOGGLE_KNOB, style().size(12.0, 12.0)),
        (Look::SCROLLER, style().padding([8.0, 0.0, 12.0, 8.0])),
        (Look::TOOLTIP, style().font_size(12.0).padding((8.0, 6.0)).margin(4.0)),
        (Look::CAPTION, style().font_size(11.0)),
    ] {
        theme.extend(look, &changes);
    }
    theme
}

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Toward(Direction),
    Arrow(Direction),
    Undo,
    Redo,
    Plus,
    Minus,
    Fit,
    Cross,
    Copy,
    Bin,
    Play,
    Stop,
    Tick,
}

impl Glyph {
    /// Its outline, in a square from -8 to 8.
    fn path(self) -> Path {
        let (lines, turned): (&[&[(f32, f32)]], _) = match self {
            Self::Toward(way) => (&[&[(-1.5, -3.5), (2.0, 0.0), (-1.5, 3.5)]], way.vector()),
            Self::Arrow(way) => {
                (&[&[(-4.5, 0.0), (4.5, 0.0)], &[(0.5, -4.0), (4.5, 0.0), (0.5, 4.0)]], way.vector())
            }
            Self::Undo | Self::Redo => {
                let at = |x: f32, y| Vec2::new(if self == Self::Undo { x } else { -x }, y);
                let head = Path::builder().lines([at(-2.5, -5.0), at(-5.5, -2.0), at(-2.5, 1.0)]);
                let shaft = head.move_to(at(-5.5, -2.0)).line_to(at(1.5, -2.0));
                return shaft
                    .cubic_to(at(6.5, -2.0), at(6.5, 5.0), at(1.5, 5.0))
                    .line_to(at(-1.0, 5.0))
                    .build();
            }
            Self::Plus => (&[&[(-4.5, 0.0), (4.5, 0.0)], &[(0.0, -4.5), (0.0, 4.5)]], Vec2::X),
            Self::Tick => (&[&[(-5.0, 0.5), (-1.5, 4.0), (5.0, -4.0)]], Vec2::X),
            Self::Minus => (&[&[(-4.5, 0.0), (4.5, 0.0)]], Vec2::X),
            Self::Cross => (&[&[(-3.0, -3.0), (3.0, 3.0)], &[(-3.0, 3.0), (3.0, -3.0)]], Vec2::X),
            Self::Fit => {
                let corner =
                    |(x, y): (f32, f32)| [(2.5 * x, 5.5 * y), (5.5 * x, 5.5 * y), (5.5 * x, 2.5 * y)];
                return [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
                    .map(corner)
                    .into_iter()
                    .fold(Path::builder(), |path, it| path.lines(it))
                    .build();
            }
            Self::Copy => (
                &[
                    &[(-2.5, -2.5), (5.5, -2.5), (5.5, 5.5), (-2.5, 5.5), (-2.5, -2.5)],
                    &[(-5.5, 2.5), (-5.5, -5.5), (2.5, -5.5)],
                ],
                Vec2::X,
            ),
            Self::Bin => (
                &[
                    &[(-5.5, -3.5), (5.5, -3.5)],
                    &[(-2.0, -5.5), (2.0, -5.5)],
                    &[(-4.0, -3.5), (-3.5, 5.5), (3.5, 5.5), (4.0, -3.5)],
                ],
                Vec2::X,
            ),
            Self::Play => (&[&[(-3.5, -4.5), (4.5, 0.0), (-3.5, 4.5), (-3.5, -4.5)]], Vec2::X),
            Self::Stop => (&[&[(-4.5, -4.5), (4.5, -4.5), (4.5, 4.5), (-4.5, 4.5), (-4.5, -4.5)]], Vec2::X),
        };
        lines
            .iter()
            .fold(Path::builder(), |path, line| path.lines(line.iter().map(|&it| turned.rotate(it.into()))))
            .build()
    }
}

pub struct Icon(Path);

impl Widget for Icon {
    fn paint(&mut self, cx: &mut PaintCx) {
        cx.stroke_path(
            &self.0,
            1.3,
            Rect::new(-8.0, -8.0, 16.0, 16.0),
            Rect::from_size(cx.size()),
            cx.style().color,
        );
    }
}

pub fn icon(glyph: Glyph) -> Element<Icon> {
    Element::new(Icon(glyph.path())).size(16.0, 16.0)
}

pub fn icon_button(glyph: Glyph, name: &str, tooltip: &str, command: Command) -> Element<Button> {
    let button = button(icon(glyph)).look(QUIET).padding(0.0).width(ROW_HEIGHT).justify(Justify::Center);
    button.name(name).accessible_name(name.to_owned()).tooltip(tooltip.to_owned()).on_click(command)
}

/// The bar at the top of a panel.
pub fn heading(words: &'static str) -> Element<Panel> {
    let title = text(words).font_weight(FontWeight::SEMIBOLD).grow(1.0);
    row().height(36.0).align(Align::Center).padding([14.0, 0.0, 8.0, 0.0]).child(title)
}

pub fn rule(flow: Flow) -> Element<Panel> {
    let rule = column().background(RULE).shrink(0.0);
    if flow == Flow::Row { rule.height(1.0) } else { rule.width(1.0) }
}

/// What follows the pointer in a drag.
pub fn chip(words: String) -> Element<Panel> {
    row().padding((8.0, 3.0)).corner_radius(4.0).background(ACCENT).color(Color::WHITE).child(text(words))
}
