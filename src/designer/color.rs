//! A colour's swatch, and the picker that it opens.

use proscenium::{
    Brush, Corners, Gradient, Rect, Value,
    glam::Vec3,
    markup::{Detail, NodeId},
    prelude::*,
    widget::{Event, EventCx, Interaction, Level, Overlay, PaintCx},
};

use super::{
    command::Command,
    skin::{QUIET, ROW_HEIGHT, TEXT},
};

const TOKENS: [&str; 9] =
    ["Accent", "Text", "Muted", "Background", "Surface", "Control", "Edge", "OnAccent", "Danger"];
/// Saturation and value, hue, and alpha.
const ZONES: [Rect; 3] = [
    Rect::new(0.0, 0.0, 232.0, 132.0),
    Rect::new(0.0, 142.0, 232.0, 12.0),
    Rect::new(0.0, 164.0, 232.0, 12.0),
];

#[derive(Clone)]
struct Subject {
    node: NodeId,
    name: String,
    property: Option<&'static str>,
}

pub struct Swatch {
    subject: Subject,
    brush: Brush,
    open: Option<WidgetId>,
}

pub fn swatch(node: NodeId, Detail { name, property, .. }: &Detail) -> Element<Swatch> {
    let swatch = Swatch {
        subject: Subject { node, name: name.clone(), property: *property },
        brush: Brush::NONE,
        open: None,
    };
    Element::new(swatch)
        .name(format!("Swatch.{name}"))
        .accessible_name(format!("Pick {name}"))
        .look(QUIET)
        .width(ROW_HEIGHT)
}

pub fn show(swatch: &mut Edit<Swatch>, brush: Brush) {
    swatch.update(Level::Paint, |it| it.brush = brush);
}

/// What shows through a colour that is not opaque.
fn chequer(cx: &mut PaintCx, rect: Rect, side: f32) {
    let counts = (rect.size() / side).ceil().as_uvec2();
    for (x, y) in (0..counts.x).flat_map(|x| (0..counts.y).map(move |y| (x, y))) {
        let cell = Rect::at(rect.min + Vec2::new(x as f32, y as f32) * side, Vec2::splat(side));
        cx.fill(cell.intersection(rect), 0.0, Color::hex(if (x + y) % 2 == 0 { 0x6B6F78 } else { 0x45484F }));
    }
}

impl Widget for Swatch {
    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::EDITING.only_if(self.open.is_some())
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let rect = Rect::from_size(cx.size()).inflate(-3.0);
        chequer(cx, rect, 6.0);
        cx.fill(rect, 0.0, self.brush.clone());
        cx.border(rect, 0.0, 1.0, TEXT.with_alpha(0.25));
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match (event, self.open) {
            (Event::Click, None) => {
                let Subject { node, name, .. } = &self.subject;
                let token = |it: &'static str| {
                    let command = Command::Set(*node, name.clone(), format!("@Theme.{it}"));
                    button(it)
                        .look(QUIET)
                        .name(format!("Token.{it}"))
                        .focusable(false)
                        .font_size(11.0)
                        .on_click(command)
                };
                let color = match self.brush {
                    Brush::Solid(color) if color.a > 0.0 => color,
                    _ => Color::WHITE,
                };
                let picker =
                    Picker { subject: self.subject.clone(), hsv: to_hsv(color), alpha: color.a, held: None };
                let card = column().look(Look::DROPDOWN_LIST).padding(10.0).gap(6.0).children((
                    Element::new(picker).name("Picker").size(ZONES[2].max.x, ZONES[2].max.y + 4.0),
                    text("From the theme").look(Look::CAPTION),
                    grid(3).width(ZONES[0].width()).extend(TOKENS.map(token)),
                ));
                self.open = Some(cx.show_overlay(Overlay::new(card, Direction::Down).modal()));
            }
            (Event::Click | Event::OverlayClosed(_) | Event::FocusLost | Event::Action(_), Some(open)) => {
                cx.close_overlay(open);
                self.open = None;
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}

struct Picker {
    subject: Subject,
    /// Each from 0 to 1.
    hsv: Vec3,
    alpha: f32,
    /// The zone that the pointer went down in.
    held: Option<usize>,
}

fn from_hsv(hsv: Vec3) -> Color {
    let channel = |shift: f32| {
        let sector = (shift + hsv.x * 6.0) % 6.0;
        hsv.z * (1.0 - hsv.y * sector.min(4.0 - sector).clamp(0.0, 1.0))
    };
    Color::rgb(channel(5.0), channel(3.0), channel(1.0))
}

fn to_hsv(color: Color) -> Vec3 {
    let rgb = Vec3::new(color.r, color.g, color.b);
    let (most, range, top) = (rgb.max_element(), rgb.max_element() - rgb.min_element(), rgb.max_position());
    let hue = (2.0 * top as f32 + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / range) / 6.0;
    if range > 0.0 { Vec3::new(hue.rem_euclid(1.0), range / most, most) } else { Vec3::new(0.0, 0.0, most) }
}

impl Widget for Picker {
    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (color, pure) = (from_hsv(self.hsv), |hue| from_hsv(Vec3::new(hue, 1.0, 1.0)));
        cx.fill(ZONES[0], 3.0, Gradient::horizontal(Color::WHITE, pure(self.hsv.x)));
        cx.fill(ZONES[0], 3.0, Gradient::vertical(Color::TRANSPARENT, Color::BLACK));
        cx.fill(
            ZONES[1],
            0.0,
            Gradient::linear(90.0, (0..=6).map(|it| (it as f32 / 6.0, pure(it as f32 / 6.0)))),
        );
        chequer(cx, ZONES[2], 6.0);
        cx.fill(ZONES[2], 0.0, Gradient::horizontal(color.with_alpha(0.0), color));
        for (zone, share) in
            ZONES.into_iter().zip([(self.hsv.y, 1.0 - self.hsv.z), (self.hsv.x, 0.5), (self.alpha, 0.5)])
        {
            let knob = Rect::at(zone.min + zone.size() * Vec2::from(share), Vec2::ZERO).inflate(7.0);
            cx.border(knob.inflate(1.0), Corners::ROUND, 4.0, Color::BLACK.with_alpha(0.4));
            cx.border(knob, Corners::ROUND, 2.0, Color::WHITE);
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let (zone, position) = match (*event, self.held) {
            (Event::PointerDown(it), _)
                if let Some(zone) = ZONES.iter().position(|zone| zone.inflate(5.0).contains(it.position)) =>
            {
                (zone, it.position)
            }
            (Event::PointerMoved(it) | Event::PointerUp(it), Some(zone)) => (zone, it.position),
            (Event::PointerCancelled, Some(_)) => {
                self.held = None;
                cx.send(Command::StopTrying);
                return Reply::Take;
            }
            _ => return Reply::Pass,
        };
        let share = ((position - ZONES[zone].min) / ZONES[zone].size()).clamp(Vec2::ZERO, Vec2::ONE);
        match zone {
            0 => (self.hsv.y, self.hsv.z) = (share.x, 1.0 - share.y),
            1 => self.hsv.x = share.x,
            _ => self.alpha = share.x,
        }
        self.held = Some(zone).filter(|_| !matches!(event, Event::PointerUp(_)));
        let (Subject { node, name, property }, value) =
            (&self.subject, Value::from(from_hsv(self.hsv).with_alpha(self.alpha)));
        match (self.held, property) {
            (None, _) => cx.send(Command::Set(*node, name.clone(), value.to_typed().unwrap_or_default())),
            (Some(_), Some(property)) => cx.send(Command::Try(*node, property, value)),
            (Some(_), None) => {}
        }
        cx.invalidate(Level::Paint);
        Reply::Take
    }
}
