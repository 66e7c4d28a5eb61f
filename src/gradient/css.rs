//! Gradients as CSS writes them.

use std::str::FromStr;

use super::Gradient;
use crate::{color::Color, error::Error};

const MOST_STOPS: usize = 16;

/// A colour in any of CSS's notations.
pub(crate) fn css_color(text: &str) -> Option<Color> {
    let svgtypes::Color { red, green, blue, alpha } = text.parse().ok()?;
    Some(Color::from_bytes([red, green, blue, alpha]))
}

/// The parts between separators that are not in brackets.
pub(crate) fn split_css(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|it| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0 && is_separator(it)
    });
    parts.map(str::trim).filter(|it| !it.is_empty()).collect()
}

fn degrees(word: &str) -> Option<f32> {
    Some(word.parse::<svgtypes::Angle>().ok()?.to_degrees() as f32)
}

fn share(word: &str) -> Option<f32> {
    match word {
        "left" | "top" => Some(0.0),
        "center" => Some(0.5),
        "right" | "bottom" => Some(1.0),
        _ => word
            .strip_suffix('%')
            .map_or_else(|| Some(degrees(word)? / 360.0), |it| Some(it.parse::<f32>().ok()? / 100.0)),
    }
}

fn stops(parts: &[&str]) -> Result<Vec<(f32, Color)>, String> {
    let mut stops = Vec::new();
    for part in parts {
        let words = split_css(part, char::is_whitespace);
        let color = css_color(words[0]).ok_or_else(|| format!("{:?} is no colour", words[0]))?;
        if words.len() == 1 {
            stops.push((None, color));
        }
        for word in &words[1..] {
            stops.push((Some(share(word).ok_or_else(|| format!("{word:?} is no percentage"))?), color));
        }
    }
    if !(1..=MOST_STOPS).contains(&stops.len()) {
        return Err(format!("it must have 1 to {MOST_STOPS} stops"));
    }
    // Those without a place lie evenly between those with one.
    let last = stops.len() - 1;
    let known = |index: usize| {
        Some((index, stops[index].0.or((index == 0).then_some(0.0)).or((index == last).then_some(1.0))?))
    };
    let place = |index: usize| {
        let ((before, from), (after, to)) =
            ((0..=index).rev().find_map(known)?, (index..=last).find_map(known)?);
        Some(from + (to - from) * (index - before) as f32 / (after - before).max(1) as f32)
    };
    Ok((0..=last).map(|index| (place(index).unwrap_or(0.0), stops[index].1)).collect())
}

fn parse(text: &str) -> Result<Gradient, String> {
    let call = text.strip_suffix(')').and_then(|it| it.split_once("-gradient("));
    let (kind, inside) = call.ok_or("it should look like linear-gradient(90deg, #F00, #00F)")?;
    let parts = split_css(inside, |it| it == ',');
    let first = split_css(parts.first().unwrap_or(&""), char::is_whitespace);
    let has_head = first.first().is_some_and(|word| css_color(word).is_none());
    let (head, stops) = (if has_head { &first[..] } else { &[] }, stops(&parts[usize::from(has_head)..])?);
    let head = head.split(|word| *word == "in").next().unwrap_or_default();
    let after = |keyword| head.split(|word| *word == keyword).nth(1).unwrap_or_default();
    let wrong = || format!("{:?} is no direction or place", head.join(" "));
    let mut center = [0.5; 2];
    for (index, word) in after("at").iter().enumerate().take(2) {
        let is_vertical =
            matches!(*word, "top" | "bottom") || (index == 1 && !matches!(*word, "left" | "right"));
        center[usize::from(is_vertical)] = share(word).ok_or_else(wrong)?;
    }
    let gradient = match (kind, head) {
        ("linear", []) => Gradient::linear(180.0, stops),
        ("linear", ["to", sides @ ..]) => {
            let pull = |more, less| f32::from(sides.contains(&more)) - f32::from(sides.contains(&less));
            let toward = Some((pull("right", "left"), pull("top", "bottom"))).filter(|it| *it != (0.0, 0.0));
            toward.map(|(x, y)| Gradient::linear(x.atan2(y).to_degrees(), stops)).ok_or_else(wrong)?
        }
        ("linear", [angle, ..]) => Gradient::linear(degrees(angle).ok_or_else(wrong)?, stops),
        ("radial", _) if head.contains(&"closest-side") => Gradient::radial(stops),
        ("radial", _) => {
            let [x, y] = center.map(|it: f32| it.max(1.0 - it) * std::f32::consts::SQRT_2);
            Gradient::radial(stops).radius(x, y)
        }
        ("conic", _) => Gradient::conic(
            after("from").first().map_or(Some(0.0), |it| degrees(it)).ok_or_else(wrong)?,
            stops,
        ),
        _ => return Err("it must be linear, radial or conic".into()),
    };
    Ok(gradient.center(center[0], center[1]))
}

impl FromStr for Gradient {
    type Err = Error;

    /// Reads CSS's `linear-gradient`, `radial-gradient` or `conic-gradient` with up to 16 stops. It always mixes in sRGB,
    /// and a radial one has the shape of its box.
    fn from_str(text: &str) -> Result<Self, Error> {
        parse(&text.trim().to_ascii_lowercase()).map_err(Error::Gradient)
    }
}
