//! Between values, what is typed into a field, and what a file says.

use super::refusal::refuse;
use crate::paint::Filter;
use crate::style::Tracks;
use crate::{
    class::ANCHORS,
    color::Color,
    error::Result,
    geometry::Corners,
    gradient::css_color,
    markup::syntax::{
        Document,
        ast::{self, Form, Member},
        is_name,
    },
    paint::Brush,
    style::{Length, Track, Value, ValueKind},
};

/// The properties for text whose values are names, which go without quotes.
const NAMING: [&str; 6] = ["Look", "Focus", "Timeline", "Entrance", "EnterAnimation", "ExitAnimation"];

pub fn quoted(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\t", "\\t"), ("\r", "\\r")];
    format!(
        "\"{}\"",
        escapes.iter().fold(text.to_owned(), |text, (letter, escape)| text.replace(letter, escape))
    )
}

/// What follows an operator, if that is one value on one line and nothing else.
pub fn parse(operator: &str, source: &str) -> Result<Form> {
    let document = Document::parse("", format!("a {{ a {operator} {source}\n}}").as_bytes())?;
    match (document.diagnostics(), document.file.roots.first().map(|it| &it.members[..])) {
        ([], Some([Member::Line(line)]))
            if document.source(line.value.span) == source && !source.contains(['\n', '\r']) =>
        {
            Ok(line.value.form.clone())
        }
        (faults, _) => {
            let fault = faults
                .first()
                .filter(|it| it.line == 1)
                .map(|it| format!(": {}", it.help.as_ref().unwrap_or(&it.message)));
            let start: String = source.chars().take(60).collect();
            refuse(format!("`{}` is not one value{}", start.escape_debug(), fault.unwrap_or_default()))
        }
    }
}

/// What is written for text that is typed into a property's field.
pub fn from_typed(property: &str, kind: Option<ValueKind>, typed: &str) -> Result<String> {
    let trimmed = typed.trim();
    let form = parse("=", trimmed);
    Ok(match (kind, &form) {
        (Some(ValueKind::Text), _) if NAMING.contains(&property) && is_name(trimmed) => trimmed.into(),
        (Some(ValueKind::Text), Ok(Form::Path(_) | Form::Resource(_))) if property == "Font" => {
            trimmed.into()
        }
        (Some(ValueKind::Text | ValueKind::Phrase), _) => quoted(typed),
        (Some(ValueKind::Language | ValueKind::Path), _) => quoted(trimmed),
        (Some(ValueKind::Phrases), _) if !trimmed.starts_with('[') => {
            let options: Vec<_> = trimmed.split_terminator(',').map(|it| quoted(it.trim())).collect();
            format!("[{}]", options.join(", "))
        }
        (Some(ValueKind::Filter), _) if trimmed.ends_with(')') && !trimmed.starts_with(['"', '{', '[']) => {
            quoted(trimmed)
        }
        (Some(ValueKind::Tracks), _)
            if !trimmed.starts_with(['"', '['])
                && trimmed.contains([' ', '('])
                && trimmed.parse::<Tracks>().is_ok() =>
        {
            quoted(trimmed)
        }
        (Some(ValueKind::Mask), Err(_)) if trimmed.starts_with(['M', 'm']) => quoted(trimmed),
        (Some(ValueKind::Brush | ValueKind::Mask), _)
            if trimmed.contains("-gradient(") && !trimmed.starts_with(['"', '{']) =>
        {
            quoted(trimmed)
        }
        (Some(ValueKind::Color | ValueKind::Brush), _)
            if trimmed.len() >= 6 && css_color(&format!("#{trimmed}")).is_some() =>
        {
            format!("#{trimmed}")
        }
        (_, Err(_)) if trimmed.contains(',') && parse("=", &format!("({trimmed})")).is_ok() => {
            format!("({trimmed})")
        }
        _ => form.map(|_| trimmed.into())?,
    })
}

/// What a property's field shows for a written value.
pub fn to_typed(kind: Option<ValueKind>, value: &ast::Value, document: &Document) -> String {
    use ValueKind::{Brush, Filter, Language, Mask, Path, Phrase, Phrases, Text};
    let option = |it: &ast::Value| match &it.form {
        Form::Text(text)
            if !text.is_empty() && text.trim() == &**text && !text.contains([',', '[', '\n']) =>
        {
            Some(text.to_string())
        }
        _ => None,
    };
    match (kind, &value.form) {
        (Some(Text | Phrase | Language | Path | Filter), Form::Text(text)) => text.to_string(),
        (Some(Brush | Mask), Form::Text(text)) if text.contains("-gradient(") => text.to_string(),
        (Some(Phrases), Form::List(all))
            if let Some(all) = all.iter().map(option).collect::<Option<Vec<_>>>() =>
        {
            all.join(", ")
        }
        _ => document
            .source(value.span)
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(" "),
    }
}

/// What is written for a value.
pub fn source_of(value: &Value) -> Result<String> {
    let Some(typed) = value.to_typed() else { return refuse("such a value cannot be written into a file") };
    Ok(match value {
        Value::Text(_) | Value::Phrase(_) | Value::Language(_) => quoted(&typed),
        Value::Filter(filter) if !filter.functions().is_empty() => quoted(&typed),
        _ => typed,
    })
}

pub fn number(number: f32) -> String {
    ((f64::from(number) * 1000.0).round() / 1000.0 + 0.0).to_string()
}

fn tuple(numbers: &[f32]) -> String {
    format!("({})", numbers.iter().copied().map(number).collect::<Vec<_>>().join(", "))
}

pub fn color(color: Color) -> String {
    let bytes = color.to_bytes();
    bytes[..if bytes[3] == u8::MAX { 3 } else { 4 }]
        .iter()
        .fold("#".into(), |hex, it| format!("{hex}{it:02X}"))
}

impl Value {
    /// It as it would be typed into a field, for [`Editor::set`](super::Editor::set). Pictures, gradients, paths, masks, materials, themes
    /// and focus groups do not remember what they were made from.
    pub fn to_typed(&self) -> Option<String> {
        Some(match self {
            Self::None => "None".into(),
            Self::Word(word) => (*word).into(),
            Self::Bool(it) => it.to_string(),
            Self::Number(it) | Self::Length(Length::Units(it)) => number(*it),
            Self::Length(Length::Percent(it)) => number(*it) + "%",
            Self::Length(Length::Auto) => "Auto".into(),
            Self::Text(text) => text.clone(),
            Self::Phrase(words) => words.source().into(),
            Self::Phrases(all) => {
                format!("[{}]", all.iter().map(|it| quoted(it.source())).collect::<Vec<_>>().join(", "))
            }
            Self::Language(it) => it.as_str().into(),
            Self::Action(it) => it.name().into(),
            Self::Vec2(it) => tuple(&it.to_array()),
            Self::Skew(skew) if skew.0.y == 0.0 => number(skew.0.x),
            Self::Skew(skew) => tuple(&skew.0.to_array()),
            Self::Filter(filter) if filter.functions().is_empty() => "None".into(),
            Self::Filter(filter) => {
                let css = filter.to_string();
                css.parse::<Filter>().is_ok().then_some(css)?
            }
            Self::Corners(it) if *it == Corners::ROUND => "Round".into(),
            Self::Corners(it) if it.to_array() == [it.to_array()[0]; 4] => number(it.to_array()[0]),
            Self::Corners(it) => tuple(&it.to_array()),
            Self::Edges(it) => match it.to_array() {
                all if all == [all[0]; 4] => number(all[0]),
                [left, top, right, bottom] if (left, top) == (right, bottom) => tuple(&[left, top]),
                all => tuple(&all),
            },
            Self::Brush(it) if *it == Brush::NONE => "None".into(),
            Self::Color(it) | Self::Brush(Brush::Solid(it)) => color(*it),
            Self::Shadow(it) if !it.color.is_visible() => "None".into(),
            Self::Shadow(it) => {
                let (blur, offset, spread) =
                    (number(it.blur), tuple(&it.offset.to_array()), number(it.spread));
                format!("{{ Color: {}, Blur: {blur}, Offset: {offset}, Spread: {spread} }}", color(it.color))
            }
            Self::Anchor(it) if let Some((name, _)) = ANCHORS.iter().find(|known| known.1 == *it) => {
                (*name).into()
            }
            Self::Anchor(it) => {
                let [min, max, pivot] = [it.min, it.max, it.pivot].map(|it| tuple(&it.to_array()));
                format!("{{ Min: {min}, Max: {max}, Pivot: {pivot} }}")
            }
            Self::Tracks(all) if !all.as_slice().is_empty() => {
                let track = |it: &Track| match *it {
                    Track::Auto => "Auto".into(),
                    Track::Units(units) => number(units),
                    Track::Share(share) => number(share) + "fr",
                    other => quoted(&other.to_string()),
                };
                format!("[{}]", all.as_slice().iter().map(track).collect::<Vec<_>>().join(", "))
            }
            Self::GridSpan(it) => {
                format!("({}, {})", it.start.map_or("Auto".into(), |it| it.to_string()), it.len)
            }
            Self::Tracks(_)
            | Self::Mask(_)
            | Self::Sheet(_)
            | Self::Brush(_)
            | Self::Path(_)
            | Self::Theme(_)
            | Self::Template(_)
            | Self::FocusGroup(_) => {
                return None;
            }
        })
    }
}
