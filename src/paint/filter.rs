//! CSS's filter functions.

use std::{fmt, str::FromStr, sync::Arc};

use glam::Vec2;
use svgtypes::{FilterValue, FilterValueListParser, Length, LengthUnit};

use super::Material;
use crate::{color::Color, error::Error, geometry::sanitize};

/// A list of changes to a picture, each with the meaning that it has in CSS. Its lengths are in UI units.
///
/// An animation between two filters goes function by function, if one list starts with the functions of the other.
///
/// ```
/// # use proscenium::{Filter, prelude::*};
/// let locked = panel().filter(Filter::NONE.grayscale(1.0).brightness(0.6));
/// let glass = panel().backdrop_filter("blur(16px) saturate(1.4)".parse()?);
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Filter(Option<Arc<[FilterFunction]>>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FilterFunction {
    /// A Gaussian blur with this standard deviation.
    Blur(f32),
    Recolor(Recoloring, f32),
    /// With no colour, it has that of the widget's text.
    DropShadow {
        offset: Vec2,
        sigma: f32,
        color: Option<Color>,
    },
    Material(Arc<Material>),
}

/// The functions that change each pixel by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recoloring {
    Brightness,
    Contrast,
    Grayscale,
    HueRotate,
    Invert,
    Opacity,
    Saturate,
    Sepia,
}

impl Recoloring {
    /// The amount at which it changes nothing.
    fn neutral(self) -> f32 {
        match self {
            Self::Brightness | Self::Contrast | Self::Opacity | Self::Saturate => 1.0,
            Self::Grayscale | Self::HueRotate | Self::Invert | Self::Sepia => 0.0,
        }
    }

    fn limit(self, amount: f32) -> f32 {
        let amount = if amount.is_nan() { self.neutral() } else { sanitize(amount) };
        match self {
            Self::HueRotate => amount,
            Self::Brightness | Self::Contrast | Self::Saturate => amount.max(0.0),
            Self::Grayscale | Self::Invert | Self::Opacity | Self::Sepia => amount.clamp(0.0, 1.0),
        }
    }
}

impl FilterFunction {
    fn limited(self) -> Self {
        let length = |length: f32| sanitize(length).clamp(-Filter::MAX_LENGTH, Filter::MAX_LENGTH);
        match self {
            Self::Blur(sigma) => Self::Blur(length(sigma).max(0.0)),
            Self::Recolor(kind, amount) => Self::Recolor(kind, kind.limit(amount)),
            Self::DropShadow { offset, sigma, color } => Self::DropShadow {
                offset: offset.map(length),
                sigma: length(sigma).max(0.0),
                color: color.map(Color::sanitized),
            },
            Self::Material(_) => self,
        }
    }

    /// The function of the same kind that changes nothing. A material has none.
    fn neutral(&self) -> Option<Self> {
        Some(match *self {
            Self::Blur(_) => Self::Blur(0.0),
            Self::Recolor(kind, _) => Self::Recolor(kind, kind.neutral()),
            Self::DropShadow { .. } => {
                Self::DropShadow { offset: Vec2::ZERO, sigma: 0.0, color: Some(Color::TRANSPARENT) }
            }
            Self::Material(_) => return None,
        })
    }

    pub fn is_neutral(&self) -> bool {
        match self {
            Self::DropShadow { color: Some(color), .. } => !color.is_visible(),
            _ => self.neutral().as_ref() == Some(self),
        }
    }

    fn mix(&self, other: &Self, amount: f32) -> Option<Self> {
        let number = |from: f32, to: f32| from + (to - from) * amount;
        Some(match (self, other) {
            (Self::Blur(from), Self::Blur(to)) => Self::Blur(number(*from, *to)),
            (Self::Recolor(kind, from), Self::Recolor(other, to)) if kind == other => {
                Self::Recolor(*kind, number(*from, *to))
            }
            (
                Self::DropShadow { offset, sigma, color },
                Self::DropShadow { offset: to_offset, sigma: to_sigma, color: to_color },
            ) => Self::DropShadow {
                offset: offset.lerp(*to_offset, amount),
                sigma: number(*sigma, *to_sigma),
                color: color.zip(*to_color).map(|(from, to)| from.mix(to, amount)),
            },
            (Self::Material(from), Self::Material(to)) => Self::Material(Arc::new(from.mix(to, amount)?)),
            _ => return None,
        })
    }
}

impl Filter {
    /// Changes nothing.
    pub const NONE: Self = Self(None);
    /// The most functions that a filter has. Text with more is an error, and a builder leaves further ones out.
    pub const MAX_FUNCTIONS: usize = 16;
    /// The greatest radius of a blur, and the furthest that a shadow is moved.
    pub const MAX_LENGTH: f32 = 500.0;

    /// Adds a Gaussian blur, whose standard deviation is `radius`.
    pub fn blur(self, radius: f32) -> Self {
        self.then(FilterFunction::Blur(radius))
    }

    /// Multiplies the colours, so that 0 is black.
    pub fn brightness(self, factor: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::Brightness, factor))
    }

    /// Multiplies each colour's distance from middle grey.
    pub fn contrast(self, factor: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::Contrast, factor))
    }

    /// Takes the colours a share of the way to grey.
    pub fn grayscale(self, share: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::Grayscale, share))
    }

    /// Turns the hues by an angle in degrees.
    pub fn hue_rotate(self, degrees: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::HueRotate, degrees))
    }

    /// Takes the colours a share of the way to their opposites.
    pub fn invert(self, share: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::Invert, share))
    }

    /// Multiplies the alpha.
    pub fn opacity(self, factor: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::Opacity, factor))
    }

    /// Multiplies the saturation.
    pub fn saturate(self, factor: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::Saturate, factor))
    }

    /// Takes the colours a share of the way to those of an old photograph.
    pub fn sepia(self, share: f32) -> Self {
        self.then(FilterFunction::Recolor(Recoloring::Sepia, share))
    }

    /// Puts a moved and blurred copy of the picture's shape behind it. With no offset, that is a glow.
    pub fn drop_shadow(self, offset: impl Into<Vec2>, radius: f32, color: Color) -> Self {
        self.then(FilterFunction::DropShadow { offset: offset.into(), sigma: radius, color: Some(color) })
    }

    /// Has a material colour each pixel. Its `material_image(uv)` reads the picture so far, and `uv` goes from 0 to 1 across
    /// the widget's box.
    pub fn material(self, material: Material) -> Self {
        self.then(FilterFunction::Material(Arc::new(material)))
    }

    /// Adds the functions of another filter.
    pub fn and(self, other: &Self) -> Self {
        Self::of(self.functions().iter().chain(other.functions()).cloned())
    }

    /// Whether it changes nothing, as one with no functions and `blur(0)` do.
    pub fn is_none(&self) -> bool {
        self.functions().iter().all(FilterFunction::is_neutral)
    }

    pub(crate) fn functions(&self) -> &[FilterFunction] {
        self.0.as_deref().unwrap_or_default()
    }

    pub(crate) fn of(functions: impl Iterator<Item = FilterFunction>) -> Self {
        let all: Arc<[_]> = functions.take(Self::MAX_FUNCTIONS).map(FilterFunction::limited).collect();
        Self((!all.is_empty()).then_some(all))
    }

    /// How far past a picture's edge it can draw.
    pub(crate) fn reach(&self) -> f32 {
        let reach = |function: &FilterFunction| match *function {
            FilterFunction::Blur(sigma) => 3.0 * sigma,
            FilterFunction::DropShadow { offset, sigma, .. } => 3.0 * sigma + offset.abs().max_element(),
            FilterFunction::Recolor(..) | FilterFunction::Material(_) => 0.0,
        };
        self.functions().iter().map(reach).sum()
    }

    pub(crate) fn mix(&self, other: &Self, amount: f32) -> Option<Self> {
        let (from, to) = (self.functions(), other.functions());
        let between = |index: usize| {
            let at = |own: &[FilterFunction], other: &[FilterFunction]| {
                own.get(index).cloned().or_else(|| other[index].neutral())
            };
            at(from, to)?.mix(&at(to, from)?, amount)
        };
        let functions: Option<Vec<_>> = (0..from.len().max(to.len())).map(between).collect();
        Some(Self::of(functions?.into_iter()))
    }

    fn then(self, function: FilterFunction) -> Self {
        Self::of(self.functions().iter().cloned().chain([function]))
    }
}

fn parse_function(value: FilterValue) -> Result<FilterFunction, String> {
    let units = |length: Length| match length.unit {
        LengthUnit::None | LengthUnit::Px => Ok(length.number as f32),
        _ => Err("its lengths must be in px, which are UI units".to_owned()),
    };
    let recolor = |kind, amount: f64| FilterFunction::Recolor(kind, amount as f32);
    Ok(match value {
        FilterValue::Blur(sigma) => FilterFunction::Blur(units(sigma)?),
        FilterValue::DropShadow { color, dx, dy, std_dev } => FilterFunction::DropShadow {
            offset: Vec2::new(units(dx)?, units(dy)?),
            sigma: units(std_dev)?,
            color: color.map(|color| Color::from_bytes([color.red, color.green, color.blue, color.alpha])),
        },
        FilterValue::Brightness(amount) => recolor(Recoloring::Brightness, amount),
        FilterValue::Contrast(amount) => recolor(Recoloring::Contrast, amount),
        FilterValue::Grayscale(amount) => recolor(Recoloring::Grayscale, amount),
        FilterValue::HueRotate(angle) => recolor(Recoloring::HueRotate, angle.to_degrees()),
        FilterValue::Invert(amount) => recolor(Recoloring::Invert, amount),
        FilterValue::Opacity(amount) => recolor(Recoloring::Opacity, amount),
        FilterValue::Saturate(amount) => recolor(Recoloring::Saturate, amount),
        FilterValue::Sepia(amount) => recolor(Recoloring::Sepia, amount),
        FilterValue::Url(_) => return Err("it cannot have a `url()`; a material does what that would".into()),
    })
}

impl FromStr for Filter {
    type Err = Error;

    /// Reads the value of CSS's `filter`, such as `blur(8px) grayscale(1)` or `none`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase().replace("currentcolor", "currentColor");
        let wrong = |cause| {
            format!(
                "it should look like blur(8px) grayscale(1), and the other functions are brightness, contrast, drop-shadow, hue-rotate, invert, opacity, saturate and sepia ({cause})"
            )
        };
        let functions = FilterValueListParser::from(text.as_str()).take(Self::MAX_FUNCTIONS + 1);
        let functions: Result<Vec<_>, _> =
            functions.map(|value| parse_function(value.map_err(wrong)?)).collect();
        match functions.map_err(Error::Filter)? {
            all if all.len() > Self::MAX_FUNCTIONS => {
                Err(Error::Filter(format!("it has over {} functions", Self::MAX_FUNCTIONS)))
            }
            all => Ok(Self::of(all.into_iter())),
        }
    }
}

impl fmt::Display for FilterFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blur(sigma) => write!(f, "blur({sigma}px)"),
            Self::Recolor(Recoloring::HueRotate, angle) => write!(f, "hue-rotate({angle}deg)"),
            Self::Recolor(kind, amount) => write!(f, "{}({amount})", format!("{kind:?}").to_lowercase()),
            Self::DropShadow { offset, sigma, color } => {
                let color = color.map_or("currentColor".into(), |color| color.to_string());
                write!(f, "drop-shadow({}px {}px {sigma}px {color})", offset.x, offset.y)
            }
            Self::Material(_) => f.write_str("material()"),
        }
    }
}

/// As CSS writes it. A material, which CSS lacks, shows as `material()`.
impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let functions: Vec<_> = self.functions().iter().map(ToString::to_string).collect();
        f.write_str(&if functions.is_empty() { "none".into() } else { functions.join(" ") })
    }
}
