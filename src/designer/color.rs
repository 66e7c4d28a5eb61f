//! A value's swatch, and the widget that mixes a colour or a gradient.

use proscenium::{
    Brush, Corners, Gradient, Rect, Value,
    glam::Vec3,
    markup::{Detail, NodeId},
    prelude::*,
    widget::{Event, EventCx, Interaction, Level, PaintCx},
};

use super::{
    command::{Command, ValueChange},
    skin::{ACCENT, QUIET, ROW_HEIGHT, TEXT, chequer},
};

const WIDTH: f32 = 252.0;
const SHADE: Rect = Rect::new(0.0, 0.0, WIDTH, 116.0);
const HUE: Rect = Rect::new(0.0, 126.0, WIDTH, 12.0);
const ALPHA: Rect = Rect::new(0.0, 148.0, WIDTH, 12.0);
const STOPS: Rect = Rect::new(0.0, 172.0, WIDTH, 20.0);
/// A stop is held from this far away, and one that is dragged further than four times that from its bar is removed.
const STOP_REACH: f32 = 7.0;
const MOST_STOPS: usize = 16;

pub struct Swatch {
    property: String,
    brush: Brush,
}

pub fn swatch(property: &str) -> Element<Swatch> {
    Element::new(Swatch { property: property.into(), brush: Brush::NONE })
        .name(format!("Swatch.{property}"))
        .accessible_name(format!("Pick {property}"))
        .look(QUIET)
        .width(ROW_HEIGHT)
}

pub fn show(swatch: &mut Edit<Swatch>, brush: Brush) {
    swatch.update(Level::Paint, |swatch| swatch.brush = brush);
}

impl Widget for Swatch {
    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let rect = Rect::from_size(cx.size()).inflate(-3.0);
        chequer(cx, rect);
        cx.fill(rect, 0.0, self.brush.clone());
        cx.border(rect, 0.0, 1.0, TEXT.with_alpha(0.25));
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Event::Click = event else { return Reply::Pass };
        cx.send(Command::OpenPicker(self.property.clone(), cx.id()));
        Reply::Take
    }
}

/// Mixes one colour, which for a gradient is that of the chosen stop.
pub struct Mixer {
    node: NodeId,
    name: String,
    property: Option<&'static str>,
    /// Each from 0 to 1.
    hsv: Vec3,
    alpha: f32,
    gradient: Option<Ramp>,
    held: Option<Zone>,
}

/// A gradient as it is being mixed.
struct Ramp {
    /// Its CSS up to its first stop, such as `linear-gradient(90deg, `.
    start: String,
    stops: Vec<(f32, Color)>,
    chosen: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Shade,
    Hue,
    Alpha,
    Stops,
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

/// `brush` is the property's present value. With the `start` of some CSS, it mixes a gradient of that shape.
pub fn mixer(node: NodeId, detail: &Detail, brush: &Brush, start: Option<String>) -> Element<Mixer> {
    let stops = stops_of(brush);
    let (color, gradient) = (stops[0].1, start.map(|start| Ramp { start, stops, chosen: 0 }));
    let height = if gradient.is_some() { STOPS.max.y } else { ALPHA.max.y } + 4.0;
    let (name, property) = (detail.name.clone(), detail.property);
    let mixer = Mixer { node, name, property, hsv: to_hsv(color), alpha: color.a, gradient, held: None };
    Element::new(mixer).name("Picker").size(WIDTH, height).shrink(0.0)
}

impl Ramp {
    fn css(&self) -> String {
        let mut stops = self.stops.clone();
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        let stop = |(position, color): (f32, Color)| {
            format!("{} {}%", Value::from(color).to_typed().unwrap_or_default(), (position * 100.0).round())
        };
        format!("{}{})", self.start, stops.into_iter().map(stop).collect::<Vec<_>>().join(", "))
    }

    /// Chooses the stop at a share of the bar, or adds one there.
    fn choose(&mut self, share: f32) {
        let distance = |index: &usize| (self.stops[*index].0 - share).abs() * STOPS.width();
        let nearest = (0..self.stops.len()).min_by(|one, other| distance(one).total_cmp(&distance(other)));
        match nearest.filter(|nearest| distance(nearest) <= STOP_REACH || self.stops.len() >= MOST_STOPS) {
            Some(nearest) => self.chosen = nearest,
            None => {
                self.chosen = self.stops.len();
                self.stops.push((share, self.bar().color_at(share)));
            }
        }
    }

    fn bar(&self) -> Gradient {
        let mut stops = self.stops.clone();
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        Gradient::linear(90.0, stops)
    }
}

impl Mixer {
    /// Its value as it would be typed.
    fn typed(&self) -> String {
        self.gradient
            .as_ref()
            .map_or_else(|| Value::from(self.color()).to_typed().unwrap_or_default(), Ramp::css)
    }

    fn color(&self) -> Color {
        from_hsv(self.hsv).with_alpha(self.alpha)
    }

    fn zones(&self) -> impl Iterator<Item = (Zone, Rect)> + use<> {
        let for_stops = self.gradient.as_ref().map(|_| (Zone::Stops, STOPS));
        [(Zone::Shade, SHADE), (Zone::Hue, HUE), (Zone::Alpha, ALPHA)].into_iter().chain(for_stops)
    }

    fn show_chosen_stop(&mut self) {
        if let Some(Ramp { stops, chosen, .. }) = &self.gradient {
            self.hsv = to_hsv(stops[*chosen].1);
            self.alpha = stops[*chosen].1.a;
        }
    }

    /// Follows a pointer that holds one of its zones.
    fn drag(&mut self, zone: Zone, position: Vec2, event: &Event) {
        let rect = self.zones().find(|(known, _)| *known == zone).map_or(SHADE, |(_, rect)| rect);
        let share = ((position - rect.min) / rect.size()).clamp(Vec2::ZERO, Vec2::ONE);
        match (zone, &mut self.gradient) {
            (Zone::Shade, _) => self.hsv = Vec3::new(self.hsv.x, share.x, 1.0 - share.y),
            (Zone::Hue, _) => self.hsv.x = share.x,
            (Zone::Alpha, _) | (Zone::Stops, None) => self.alpha = share.x,
            (Zone::Stops, Some(ramp)) => {
                let is_torn_off =
                    (position.y - STOPS.center().y).abs() > 4.0 * STOP_REACH && ramp.stops.len() > 2;
                match event {
                    Event::PointerDown(_) => ramp.choose(share.x),
                    Event::PointerUp(_) if is_torn_off => {
                        ramp.stops.remove(std::mem::take(&mut ramp.chosen));
                    }
                    Event::PointerUp(_) => {}
                    _ => ramp.stops[ramp.chosen].0 = share.x,
                }
                return self.show_chosen_stop();
            }
        }
        let color = self.color();
        if let Some(ramp) = &mut self.gradient {
            ramp.stops[ramp.chosen].1 = color;
        }
    }
}

fn knob(cx: &mut PaintCx, middle: Vec2, color: Color) {
    let rect = Rect::at(middle, Vec2::ZERO).inflate(7.0);
    cx.border(rect.inflate(1.0), Corners::ROUND, 4.0, Color::BLACK.with_alpha(0.4));
    cx.border(rect, Corners::ROUND, 2.0, color);
}

impl Widget for Mixer {
    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (color, pure) = (from_hsv(self.hsv), |hue| from_hsv(Vec3::new(hue, 1.0, 1.0)));
        cx.fill(SHADE, 3.0, Gradient::horizontal(Color::WHITE, pure(self.hsv.x)));
        cx.fill(SHADE, 3.0, Gradient::vertical(Color::TRANSPARENT, Color::BLACK));
        cx.fill(
            HUE,
            0.0,
            Gradient::linear(90.0, (0..=6).map(|sixth| (sixth as f32 / 6.0, pure(sixth as f32 / 6.0)))),
        );
        chequer(cx, ALPHA);
        cx.fill(ALPHA, 0.0, Gradient::horizontal(color.with_alpha(0.0), color));
        for (zone, share) in
            [(SHADE, (self.hsv.y, 1.0 - self.hsv.z)), (HUE, (self.hsv.x, 0.5)), (ALPHA, (self.alpha, 0.5))]
        {
            knob(cx, zone.min + zone.size() * Vec2::from(share), Color::WHITE);
        }
        let Some(ramp) = &self.gradient else { return };
        chequer(cx, STOPS);
        cx.fill(STOPS, 0.0, ramp.bar());
        for (index, &(position, color)) in ramp.stops.iter().enumerate() {
            let middle = STOPS.min + STOPS.size() * Vec2::new(position, 0.5);
            cx.fill(Rect::at(middle, Vec2::ZERO).inflate(6.0), Corners::ROUND, color.with_alpha(1.0));
            knob(cx, middle, if index == ramp.chosen { ACCENT } else { Color::WHITE });
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let (zone, position) = match (*event, self.held) {
            (Event::PointerDown(pointer), _)
                if let Some((zone, _)) =
                    self.zones().find(|(_, rect)| rect.inflate(5.0).contains(pointer.position)) =>
            {
                (zone, pointer.position)
            }
            (Event::PointerMoved(pointer) | Event::PointerUp(pointer), Some(zone)) => {
                (zone, pointer.position)
            }
            (Event::PointerCancelled, Some(_)) => {
                self.held = None;
                cx.send(Command::StopTrying);
                return Reply::Take;
            }
            _ => return Reply::Pass,
        };
        self.drag(zone, position, event);
        self.held = Some(zone).filter(|_| !matches!(event, Event::PointerUp(_)));
        let tried = match &self.gradient {
            Some(ramp) => {
                ramp.css().parse::<Gradient>().ok().map(|gradient| Value::from(Brush::from(gradient)))
            }
            None => Some(self.color().into()),
        };
        match (self.held, self.property.zip(tried)) {
            (None, _) => {
                cx.send(Command::Change(self.node, ValueChange::Set(self.name.clone(), self.typed())))
            }
            (Some(_), Some((property, value))) => cx.send(Command::Try(self.node, property, value)),
            (Some(_), None) => {}
        }
        cx.invalidate(Level::Paint);
        Reply::Take
    }
}

/// A brush as it would be typed, as a gradient whose CSS has this start, or with `None` as its first colour.
pub fn reshaped(brush: &Brush, start: Option<&str>) -> String {
    let stops = stops_of(brush);
    match start {
        Some(start) => Ramp { start: start.into(), stops, chosen: 0 }.css(),
        None => Value::from(stops[0].1).to_typed().unwrap_or_default(),
    }
}

fn stops_of(brush: &Brush) -> Vec<(f32, Color)> {
    match brush {
        Brush::Gradient(gradient) => gradient.stops().to_vec(),
        Brush::Solid(color) if color.a > 0.0 => vec![(0.0, *color), (1.0, color.mix(Color::BLACK, 0.6))],
        _ => vec![(0.0, Color::WHITE), (1.0, Color::BLACK)],
    }
}
