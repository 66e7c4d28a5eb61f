//! How data becomes a brush, a sheet, a filter or a mask.

use super::{Outcome, Surroundings, color, edges, is, number, numbers, pair, path, with_fields, words_of};
use crate::{
    data::{Data, DataValue},
    geometry::Rect,
    gradient::Gradient,
    image::Image,
    locale::Phrase,
    paint::{Brush, Filter, ImageBrush, Mask, SpriteSheet},
    style::Value,
};

const IMAGE_FIELDS: [&str; 8] = ["Image", "Frame", "Slice", "Density", "Tint", "Flat", "Region", "Pixelated"];
const SHEET_FIELDS: [&str; 7] = ["Image", "Columns", "Rows", "Spacing", "Margin", "Frames", "Animation"];

pub(super) fn brush(data: &Data, around: &dyn Surroundings) -> Outcome<Brush> {
    match (&data.0, data.as_value()) {
        (_, Some(Value::Brush(brush))) => Ok(brush.clone()),
        _ if is(data, "None") => Ok(Brush::NONE),
        (DataValue::Text(text), _) if text.contains("-gradient(") => text
            .parse::<Gradient>()
            .map(Brush::from)
            .map_err(|error| format!("a colour, gradient or image, and this is {error}")),
        _ if data.fields().any(|(name, _)| name.is("Material")) => material(data, around),
        // Its image is missing, or not bound yet.
        (DataValue::Record(_), _) if data.get("image").is_none() => {
            with_fields(data, &IMAGE_FIELDS, Brush::NONE, |it, _, _| Ok(it))
        }
        (DataValue::Record(_), _) => {
            let image = match picture(data, around)? {
                Brush::Image(image) => image,
                other => return Ok(other),
            };
            let image = with_fields(data, &IMAGE_FIELDS, ImageBrush::clone(&image), |image, name, it| {
                Ok(match name {
                    "Slice" => image.nine_slice(edges(it)?),
                    "Density" => image.density(number(it)?),
                    "Tint" => image.tint(color(it)?),
                    "Region" => image.region(
                        numbers(it)
                            .map(|[x, y, width, height]| Rect::new(x, y, width, height))
                            .ok_or("(x, y, width, height)")?,
                    ),
                    "Flat" if let Ok(color) = color(it) => image.flat_color(color),
                    "Flat" if it.as_str().is_some() => return Err("true or a colour".into()),
                    "Flat" if it.is_true() => image.flat(),
                    "Pixelated" => image.pixelated(it.is_true()),
                    _ => image,
                })
            });
            image.map(Brush::from)
        }
        _ => {
            let image = data.as_str().and_then(|name| around.image(name)).map(Brush::from);
            Ok(image.or_else(|| color(data).ok().map(Brush::from)).ok_or("a colour, gradient or image")?)
        }
    }
}

fn material(data: &Data, around: &dyn Surroundings) -> Outcome<Brush> {
    let known = ["Material", "Params", "Color", "Image", "Animated"];
    let start = match data.get("Material").as_value() {
        Some(Value::Brush(Brush::Material(material))) => Some((**material).clone()),
        _ if data.get("Material").is_none() => None,
        _ => return Err("for its Material the path of a WGSL file".into()),
    };
    let material = with_fields(data, &known, start, |material, name, field| {
        let Some(material) = material else { return Ok(None) };
        Ok(Some(match name {
            "Params" => material.params(numbers::<4>(field).ok_or("four numbers")?),
            "Color" => material.color(color(field)?),
            "Image" if let Brush::Image(image) = brush(field, around)? => material.image((*image).clone()),
            "Image" => return Err("an image".into()),
            "Animated" if field.is_true() => material.animated(),
            _ => material,
        }))
    });
    Ok(material?.map_or(Brush::NONE, Brush::from))
}

/// CSS's text, a material, or a list of those.
pub(super) fn filter(data: &Data, around: &dyn Surroundings) -> Outcome<Filter> {
    let expected = "a filter, such as \"blur(8px) grayscale(1)\"";
    match &data.0 {
        DataValue::Text(css) => css.parse().map_err(|error| format!("{expected}, and this is {error}")),
        DataValue::List(parts) => parts.iter().try_fold(Filter::NONE, |all, part| {
            let part = filter(part, around)?;
            if all.functions().len() + part.functions().len() > Filter::MAX_FUNCTIONS {
                return Err(format!("at most {} functions", Filter::MAX_FUNCTIONS));
            }
            Ok(all.and(&part))
        }),
        _ if data.is_none() => Ok(Filter::NONE),
        _ => match brush(data, around) {
            Ok(Brush::Material(material)) => Ok(Filter::NONE.material((*material).clone())),
            // Its material is missing, which has been reported.
            Ok(brush) if brush == Brush::NONE => Ok(Filter::NONE),
            Err(expected) if matches!(data.0, DataValue::Record(_)) => Err(expected),
            _ => Err(expected.into()),
        },
    }
}

pub(super) fn mask(data: &Data, around: &dyn Surroundings) -> Outcome<Mask> {
    let of_path =
        |data: &Data| Some(Mask::path(path(data.as_str().filter(|text| text.starts_with(['M', 'm']))?)?));
    if data.get("Path").is_none() {
        return of_path(data).map_or_else(|| brush(data, around).map(Mask::brush), Ok);
    }
    let start =
        of_path(data.get("Path")).ok_or("for its Path SVG's notation, such as \"M0 0 L10 0 L5 10 Z\"")?;
    with_fields(data, &["Path", "Fill"], start, |mask, name, field| {
        Ok(if name == "Fill" { mask.fill(brush(field, around)?) } else { mask })
    })
}

/// The picture of a record: its `Image`, or one `Frame` of that if it is a sheet.
fn picture(data: &Data, around: &dyn Surroundings) -> Outcome<Brush> {
    let (image, frame) = (data.get("Image"), data.get("Frame"));
    let Some(Value::Sheet(sheet)) = image.as_value() else {
        return if frame.is_none() {
            brush(image, around)
        } else {
            Err("a `Frame` only of a sheet's JSON file".into())
        };
    };
    let words = words_of(frame).filter(|_| frame.as_number().is_none());
    match words.as_ref().map(Phrase::source) {
        Some(name) => Ok(sheet
            .named(name)
            .ok_or_else(|| format!("a frame of its sheet, which has none named {name:?}"))?
            .into()),
        None => Ok(sheet.frame(frame.as_number().unwrap_or(0.0) as u32).into()),
    }
}

pub(super) fn sheet(data: &Data, around: &dyn Surroundings) -> Outcome<SpriteSheet> {
    let count = |name| {
        if data.get(name).is_none() { Ok(1) } else { number(data.get(name)).map(|count| count as u32) }
    };
    let image = data.get("Image");
    let start = match image.as_value() {
        Some(Value::Sheet(sheet))
            if ["Columns", "Rows", "Spacing", "Margin"].iter().all(|name| data.get(name).is_none()) =>
        {
            sheet.clone()
        }
        Some(Value::Sheet(_)) => {
            return Err("no columns, rows, spacing or margin beside a JSON file, which has its own".into());
        }
        // Its image is missing, or not bound yet.
        _ if image.is_none() => {
            return with_fields(
                data,
                &SHEET_FIELDS,
                SpriteSheet::new(Image::blank(), 1, 1),
                |blank, _, _| Ok(blank),
            );
        }
        _ => match brush(image, around) {
            Ok(Brush::Image(image)) => {
                SpriteSheet::new(ImageBrush::clone(&image), count("Columns")?, count("Rows")?)
            }
            _ => return Err("for its Image a picture, or a sheet's JSON file".into()),
        },
    };
    let start = match data.get("Animation").as_str() {
        Some(name) => start
            .animation(name)
            .ok_or_else(|| format!("an animation of its sheet, which has none named {name:?}"))?,
        None => start,
    };
    with_fields(data, &SHEET_FIELDS, start, |sheet, name, field| {
        Ok(match name {
            "Spacing" => pair(field).map(|pixels| sheet.spacing(pixels.x, pixels.y))?,
            "Margin" => pair(field).map(|pixels| sheet.margin(pixels.x, pixels.y))?,
            "Frames" => sheet.first(number(field)? as u32),
            _ => sheet,
        })
    })
}
