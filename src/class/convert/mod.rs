//! How data becomes the value of a property.

use glam::Vec2;
use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};

mod art;

use self::art::{brush, filter, mask, sheet};
use crate::{
    color::Color,
    data::{Data, DataValue},
    geometry::{Corners, Direction, Edges},
    gradient::css_color,
    input::Action,
    locale::Phrase,
    name::Name,
    paint::{ImageBrush, Path, Shadow},
    style::{Anchor, FocusEdge, FocusGroup, GridSpan, Length, Skew, Theme, Track, Tracks, Value, ValueKind},
};

pub(crate) const ANCHORS: [(&str, Anchor); 16] = [
    ("TopLeft", Anchor::TOP_LEFT),
    ("Top", Anchor::TOP),
    ("TopRight", Anchor::TOP_RIGHT),
    ("Left", Anchor::LEFT),
    ("Center", Anchor::CENTER),
    ("Right", Anchor::RIGHT),
    ("BottomLeft", Anchor::BOTTOM_LEFT),
    ("Bottom", Anchor::BOTTOM),
    ("BottomRight", Anchor::BOTTOM_RIGHT),
    ("Fill", Anchor::FILL),
    ("FillTop", Anchor::TOP.stretch_x()),
    ("FillBottom", Anchor::BOTTOM.stretch_x()),
    ("FillLeft", Anchor::LEFT.stretch_y()),
    ("FillRight", Anchor::RIGHT.stretch_y()),
    ("FillWidth", Anchor::CENTER.stretch_x()),
    ("FillHeight", Anchor::CENTER.stretch_y()),
];

/// What names stand for.
pub(crate) trait Surroundings {
    fn image(&self, name: &str) -> Option<ImageBrush>;
    fn action(&self, name: &str) -> Option<Action>;
}

/// What goes wrong says what was expected.
type Outcome<T> = Result<T, String>;

pub(crate) fn theme_tokens(theme: &Theme) -> impl Iterator<Item = (&'static str, Data)> {
    let colors = theme.palette().to_owned().tokens().map(|(name, color)| (name, Data::from(*color)));
    let numbers = theme.metrics().to_owned().tokens().map(|(name, number)| (name, Data::from(*number)));
    colors.into_iter().chain(numbers)
}

pub(super) fn theme_token(theme: &Theme, name: &Name) -> Option<Data> {
    theme_tokens(theme).find(|(known, _)| name.is(known)).map(|it| it.1)
}

/// Data as a label shows it.
pub(super) fn words_of(data: &Data) -> Option<Phrase> {
    Some(match &data.0 {
        DataValue::Text(text) => (**text).into(),
        DataValue::Number(number) => ((number * 1e6).round() / 1e6 + 0.0).to_string().into(),
        DataValue::Large(number) => number.to_string().into(),
        DataValue::Bool(it) => it.to_string().into(),
        DataValue::Other(value) if let Value::Phrase(words) = &**value => words.clone(),
        DataValue::Other(value) if let Value::Color(_) = &**value => value.to_typed()?.into(),
        _ => return None,
    })
}

pub(crate) fn convert(data: &Data, kind: ValueKind, around: &dyn Surroundings) -> Outcome<Value> {
    if let Some(value) = data.as_value().and_then(|value| kind.admit(value.clone())) {
        return Ok(value);
    }
    let (wrong, text) = (|| kind.to_string(), || data.as_str().ok_or_else(|| kind.to_string()));
    let plain = || words_of(data).ok_or_else(wrong);
    Ok(match kind {
        ValueKind::Word(words) => Value::Word(word(data, words.iter().map(|&it| (it, it)))?),
        ValueKind::Bool if matches!(data.0, DataValue::Bool(_) | DataValue::Number(_)) => {
            data.is_true().into()
        }
        ValueKind::Bool => return Err(wrong()),
        ValueKind::Number => number(data)?.into(),
        ValueKind::Text => plain()?.source().into(),
        ValueKind::Phrase => plain()?.into(),
        ValueKind::Phrases if matches!(data.0, DataValue::List(_)) => {
            Value::Phrases(data.items().iter().map(words_of).collect::<Option<_>>().ok_or_else(wrong)?)
        }
        ValueKind::Phrases => return Err(wrong()),
        ValueKind::Language => Value::Language(text()?.parse().map_err(|_| wrong())?),
        ValueKind::Action => around.action(text()?).ok_or_else(wrong)?.into(),
        ValueKind::Theme => word(
            data,
            [
                ("Dark", Theme::dark as fn() -> _),
                ("Light", Theme::light),
                ("HighContrast", Theme::high_contrast),
            ],
        )?()
        .into(),
        ValueKind::Template if is(data, "None") => Value::None,
        ValueKind::Template => return Err(wrong()),
        ValueKind::Vec2 => pair(data)?.into(),
        ValueKind::Length => length(data)?.into(),
        ValueKind::Edges => edges(data)?.into(),
        ValueKind::Corners if is(data, "Round") => Corners::ROUND.into(),
        ValueKind::Corners => {
            Corners::from(numbers(data).ok_or("a radius, four clockwise from the top left, or Round")?).into()
        }
        ValueKind::Color => color(data)?.into(),
        ValueKind::Brush => brush(data, around)?.into(),
        ValueKind::Shadow => shadow(data)?.into(),
        ValueKind::Path => path(text()?).ok_or("a path in SVG's notation, such as \"M0 0 L10 10\"")?.into(),
        ValueKind::Sheet => sheet(data, around)?.into(),
        ValueKind::Filter => filter(data, around)?.into(),
        ValueKind::Mask if is(data, "None") => Value::None,
        ValueKind::Mask => mask(data, around)?.into(),
        ValueKind::Skew => match data.as_number() {
            Some(along_x) => Skew::from(along_x as f32).into(),
            None => Skew(pair(data).map_err(|_| wrong())?).into(),
        },
        ValueKind::Anchor => anchor(data)?.into(),
        ValueKind::FocusGroup => focus_group(data)?.into(),
        ValueKind::Tracks => match data.as_number() {
            Some(count) => Tracks::from(count as usize).into(),
            None if let Some(css) = data.as_str() => css
                .parse::<Tracks>()
                .map_err(|error| format!("a number of tracks or a list of them, and this is {error}"))?
                .into(),
            None if data.items().is_empty() => return Err("a number of tracks, or a list of them".into()),
            None => data.items().iter().map(track).collect::<Outcome<Tracks>>()?.into(),
        },
        ValueKind::GridSpan => match data.items() {
            [start, len] => {
                GridSpan { start: start.as_number().map(|it| it as u16), len: number(len)? as u16 }.into()
            }
            _ => {
                GridSpan::from(number(data).map_err(|_| "a track's index, or (first, count)")? as u16).into()
            }
        },
    })
}

fn is(data: &Data, word: &str) -> bool {
    data.as_str().is_some_and(|it| crate::name::same(it, word))
}

fn word<T>(data: &Data, all: impl IntoIterator<Item = (&'static str, T), IntoIter: Clone>) -> Outcome<T> {
    let (all, name) = (all.into_iter(), data.as_str().map(Name::from));
    let found = all.clone().find(|(word, _)| name.as_ref().is_some_and(|it| it.is(word)));
    found
        .map(|it| it.1)
        .ok_or_else(|| format!("one of {}", all.map(|it| it.0).collect::<Vec<_>>().join(", ")))
}

fn number(data: &Data) -> Outcome<f32> {
    Ok(data.as_number().ok_or("a number")? as f32)
}

/// Reads a list of `N` numbers, or one number that stands for all of them.
fn numbers<const N: usize>(data: &Data) -> Option<[f32; N]> {
    let each = || data.items().iter().map(|it| number(it).ok()).collect::<Option<Vec<_>>>()?.try_into().ok();
    number(data).ok().map(|it| [it; N]).or_else(each)
}

fn pair(data: &Data) -> Outcome<Vec2> {
    Ok(numbers(data).ok_or("a pair of numbers")?.into())
}

fn edges(data: &Data) -> Outcome<Edges> {
    let edges = numbers::<4>(data).map(Edges::from).or_else(|| numbers(data).map(|[x, y]| (x, y).into()));
    let has_auto = is(data, "Auto") || data.items().iter().any(|side| is(side, "Auto"));
    let hint = if has_auto { "; `AutoMargin` names the sides whose margins are automatic" } else { "" };
    edges.ok_or_else(|| format!("a number, (sides, top and bottom) or (left, top, right, bottom){hint}"))
}

fn length(data: &Data) -> Outcome<Length> {
    let share = || Some(Length::Percent(data.as_str()?.strip_suffix('%')?.parse().ok()?));
    let length =
        number(data).ok().map(Length::Units).or_else(share).or(is(data, "Auto").then_some(Length::Auto));
    Ok(length.ok_or("a number, a percentage or Auto")?)
}

fn track(data: &Data) -> Outcome<Track> {
    let from_css =
        || data.as_str()?.parse::<Tracks>().ok()?.as_slice().try_into().ok().map(|[track]: [Track; 1]| track);
    let track = number(data).ok().map(Track::Units).or_else(from_css);
    Ok(track.ok_or("tracks that are each a number, Auto, a share such as \"1fr\", or one of CSS's such as \"minmax(96px, 1fr)\"")?)
}

fn color(data: &Data) -> Outcome<Color> {
    match data.as_value() {
        Some(Value::Color(color)) => Ok(*color),
        _ => Ok(data.as_str().and_then(css_color).ok_or("a colour, such as #FFC04D")?),
    }
}

/// Applies each field of a record.
fn with_fields<T>(
    data: &Data,
    known: &[&'static str],
    start: T,
    apply: impl Fn(T, &str, &Data) -> Outcome<T>,
) -> Outcome<T> {
    let wrong =
        || format!("{{ {} }}", known.iter().map(|it| format!("{it}: …")).collect::<Vec<_>>().join(", "));
    matches!(data.0, DataValue::Record(_)).then_some(()).ok_or_else(wrong)?;
    data.fields().filter(|(_, it)| !it.is_none()).try_fold(start, |value, (name, field)| {
        let name = known.iter().find(|it| name.is(it)).ok_or_else(wrong)?;
        apply(value, name, field).map_err(|expected| format!("for its {name} {expected}"))
    })
}

fn shadow(data: &Data) -> Outcome<Shadow> {
    if is(data, "None") {
        return Ok(Shadow::NONE);
    }
    with_fields(
        data,
        &["Color", "Blur", "Offset", "Spread"],
        Shadow::new(Color::BLACK, 0.0),
        |shadow, name, it| {
            Ok(match name {
                "Color" => Shadow { color: color(it)?, ..shadow },
                "Blur" => Shadow { blur: number(it)?, ..shadow },
                "Offset" => Shadow { offset: pair(it)?, ..shadow },
                _ => shadow.spread(number(it)?),
            })
        },
    )
}

fn anchor(data: &Data) -> Outcome<Anchor> {
    match data.0 {
        DataValue::List(_) => pair(data).map(|it| Anchor::point(it.x, it.y)),
        DataValue::Record(_) => {
            with_fields(data, &["Min", "Max", "Pivot"], Anchor::CENTER, |anchor, name, it| {
                Ok(match name {
                    "Min" => Anchor { min: pair(it)?, ..anchor },
                    "Max" => Anchor { max: pair(it)?, ..anchor },
                    _ => Anchor { pivot: pair(it)?, ..anchor },
                })
            })
        }
        _ => word(data, ANCHORS),
    }
}

fn focus_group(data: &Data) -> Outcome<FocusGroup> {
    let known = ["Horizontal", "Vertical", "Up", "Down", "Left", "Right", "Remember", "Grid", "OneTabStop"];
    let directions = [
        ("Up", Direction::Up),
        ("Down", Direction::Down),
        ("Left", Direction::Left),
        ("Right", Direction::Right),
    ];
    with_fields(data, &known, FocusGroup::new(), |group, name, it| {
        let edge = || {
            word(it, [("Escape", FocusEdge::Escape), ("Stop", FocusEdge::Stop), ("Wrap", FocusEdge::Wrap)])
        };
        Ok(match name {
            "Horizontal" => group.horizontal(edge()?),
            "Vertical" => group.vertical(edge()?),
            _ if let Ok(direction) = word(&name.into(), directions) => group.edge(direction, edge()?),
            _ if !it.is_true() => group,
            "Remember" => group.remember(),
            "Grid" => group.grid(),
            _ => group.one_tab_stop(),
        })
    })
}

fn path(text: &str) -> Option<Path> {
    let at = |x: f64, y: f64| Vec2::new(x as f32, y as f32);
    let path = SimplifyingPathParser::from(text).try_fold(Path::builder(), |path, segment| {
        Some(match segment.ok()? {
            Segment::MoveTo { x, y } => path.move_to(at(x, y)),
            Segment::LineTo { x, y } => path.line_to(at(x, y)),
            Segment::Quadratic { x1, y1, x, y } => path.quad_to(at(x1, y1), at(x, y)),
            Segment::CurveTo { x1, y1, x2, y2, x, y } => path.cubic_to(at(x1, y1), at(x2, y2), at(x, y)),
            Segment::ClosePath => path.close(),
        })
    });
    path.map(|it| it.build())
}
