//! What texts, images, blocks and controls draw.

use glam::Vec2;

use super::{algebra::*, known::Known, names::On, shapes, types::is_default_bold_font};
use crate::{
    class::Expr,
    color::Color,
    data::{Data, FromData},
    markup::ir::Setting,
    style::Computed,
};

pub fn derive(known: &mut Known) {
    match known.on {
        on if on.contains(On::TEXT) => text(known),
        on if on.contains(On::IMAGE) => image(known),
        on if on.contains(On::RECT) => block(known),
        on if on.intersects(On::SHAPES) => {
            let color = tinted(known, "Brush.TintColor");
            shapes::derive(known, color)
        }
        on if on.contains(On::GLASS) => corners(known),
        on if on.contains(On::SLIDER) => {
            let for_drags = select(known.or("bMouseUsesStep", false), known.or("StepSize", 0.01), nothing());
            known.set("step", select(known.or("bWholeNumbers", false), 1, for_drags));
        }
        _ => known.ignore_line("BrushColor", "colours an `Image` or `RectBlock`, and this node is neither"),
    }
    let is_bold_default = |setting: &Setting| {
        setting.name.is("font")
            && setting.expr.constant().and_then(Data::as_str).is_some_and(is_default_bold_font)
    };
    for setting in known.ours.iter_mut().filter(|setting| is_bold_default(setting)) {
        setting.name = "font_weight".into();
        setting.expr = 700.into();
    }
}

fn text(known: &mut Known) {
    if known.is_on("bRichText") {
        for it in known.ours.iter_mut().filter(|it| it.is("Text")) {
            it.name = "markup".into();
        }
        if known.word("VAlign") != Some("Middle") {
            known.ignore_line("VAlign", "has no effect on rich text");
        }
    } else if let Some(word) = known.get("VAlign") {
        known.set(
            "vertical_align",
            word.looked_up(&[("Top", "Start"), ("Middle", "Center"), ("Bottom", "End")]),
        );
    }
    if let Some(word) = known.get("OverflowType") {
        let ours = [
            ("VerticalOverflow", "Wrap"),
            ("HorizontalOverflow", "Spill"),
            ("Truncate", "Spill"),
            ("Ellipsis", "Ellipsis"),
            ("MiddleEllipsis", "Ellipsis"),
        ];
        known.set(
            "text_overflow",
            select(known.or("bAutoWrapText", false), "Wrap", word.clone().looked_up(&ours)),
        );
        known.set("clip", word.looked_up(&[("Truncate", true)]));
    }
    if known.has_any("bBestFit") {
        known.set(
            "min_font_size",
            select(known.or("bBestFit", false), known.or("BestFitMinSize", 8), nothing()),
        );
    }

    let defaults = || Computed::default();
    let em = |known: &Known| known.our("font_size").cloned().unwrap_or_else(|| defaults().font_size.into());
    if known.has_any("FontSpace") || known.has_any("LineHeight") {
        let space = known.or("FontSpace", Vec2::ZERO);
        known.set("letter_spacing", part(&space, 0) / em(known));
        known.set(
            "line_height",
            known.or("LineHeightPercentage", 1) * defaults().line_height + part(&space, 1) / em(known),
        );
    }
    let in_units = |known: &Known, name| known.or(name, 0) * em(known);
    if let Some(color) = known.get("TextStyle.OutlineColor") {
        known.set("text_outline_color", color);
        known.set("text_outline_width", in_units(known, "TextStyle.OutlineWidth"));
    }
    if let Some(color) = known.get("TextStyle.UnderlayColor") {
        let offset = known.or("TextStyle.UnderlayOffset", Vec2::splat(0.05));
        let offset = list([0, 1].map(|axis| part(&offset, axis) * em(known)));
        let (blur, spread) =
            (in_units(known, "TextStyle.UnderlaySoftness"), in_units(known, "TextStyle.UnderlayDilate"));
        known.set(
            "text_shadow",
            record([("Color", color), ("Offset", offset), ("Blur", blur), ("Spread", spread)]),
        );
    }
    if let Some(color) = known.get("TextStyle.GlowColor") {
        known.set("text_glow", record([("Color", color), ("Blur", in_units(known, "TextStyle.GlowWidth"))]));
    }
}

/// A visual's colour, times those that tint it.
fn tinted(known: &mut Known, own: &str) -> Expr {
    let names = [own, "Color", "BrushColor"];
    let given: Vec<_> = names.into_iter().filter_map(|name| Some((name, known.get(name)?))).collect();
    if let Some((bound, expr)) = given.iter().find(|it| it.1.constant().is_none()) {
        for it in names.into_iter().filter(|it| it != bound) {
            known.ignore_line(it, "has no effect beside a colour that is bound");
        }
        return expr.clone();
    }
    let colors = given.iter().filter_map(|it| Color::from_data(it.1.constant()?));
    colors.fold(Color::WHITE, |a, b| Color::rgba(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a)).into()
}

fn image(known: &mut Known) {
    let tint = tinted(known, "Brush.TintColor");
    let background =
        match ["Brush.ResourceObject", "Texture", "Sprite"].into_iter().find_map(|name| known.get(name)) {
            _ if known.word("Brush.DrawAs") == Some("None") => nothing(),
            None => tint,
            Some(image) => {
                let pixels = known.image_size("Brush.ResourceObject").map_or_else(nothing, Expr::from);
                let in_pixels =
                    |shares: Expr| [0, 1, 2, 3].map(|side| part(&shares, side) * part(&pixels, side % 2));
                let is_sliced = matches!(known.word("Brush.DrawAs"), Some("Box" | "Border"));
                let slice = known
                    .get("Brush.Margin")
                    .filter(|_| is_sliced)
                    .map_or_else(nothing, |it| list(in_pixels(it)));
                let region = known.get("Brush.UVRegion").map(in_pixels).map_or_else(
                    nothing,
                    |[left, top, right, bottom]| {
                        list([left.clone(), top.clone(), right - left, bottom - top])
                    },
                );
                record([
                    ("Image", image),
                    ("Tint", tint),
                    ("Slice", slice),
                    ("Region", region),
                    ("Density", known.or("Brush.PixelsPerUnitMultiplier", 1)),
                ])
            }
        };
    known.set("background", background);
}

fn block(known: &mut Known) {
    let color = tinted(known, "BodyColor");
    let picture = known.get("BodyTexture").or(known.get("BodySpriteTexture"));
    let plain = picture.map_or(color.clone(), |it| record([("Image", it), ("Tint", color)]));
    let body = select(known.or("bEnableBodyGradient", false), known.or("BodyGradient", plain.clone()), plain);
    known.set("background", select(known.or("bEnableBody", true), body, "None"));
    known
        .set("border_width", select(known.or("bEnableBorder", false), known.or("BorderWidth", 2), nothing()));
    known.set("border_color", known.or("BorderColor", Color::BLACK));
    for (side, ours, alpha, distance) in [("Outer", "shadow", 0.5, 4), ("Inner", "inner_shadow", 1.0, 0)] {
        let or = |part, default: Expr| known.or(&format!("{side}Shadow{part}"), default);
        let angle = known
            .constant(&format!("{side}ShadowAngle"))
            .and_then(Data::as_number)
            .unwrap_or(45.0)
            .to_radians();
        let offset = list([-angle.cos(), angle.sin()].map(|it| or("Distance", distance.into()) * it));
        let color = or("Color", Color::BLACK.with_alpha(alpha).into());
        let shadow = record([
            ("Color", color),
            ("Spread", or("Size", 0.into())),
            ("Blur", or("Blur", 4.into())),
            ("Offset", offset),
        ]);
        known.set(ours, select(known.or(&format!("bEnable{side}Shadow"), false), shadow, nothing()));
    }
    known.set(
        "radial_fill",
        select(known.or("bEnableRadialFill", false), known.or("RadialFillAngle", 270) / 360, nothing()),
    );
    known.set("radial_start", known.get("RadialFillRotation").unwrap_or_else(nothing));
    corners(known);
}

fn corners(known: &mut Known) {
    let radii = known.or("CornerRadius", [0.1; 4].into_iter().collect::<Data>());
    // DreamGUI's are always four, so anything else is meant our way.
    if radii.constant().is_some_and(|it| it.items().len() != 4) {
        return known.set("corner_radius", radii);
    }
    let shorter =
        known.written_length(0).zip(known.written_length(1)).map(|(width, height)| width.min(height));
    let is_share = known.word("CornerRadiusUnitMode") != Some("Value");
    if is_share && shorter.is_none() {
        known.ignore_line("CornerRadius", "is a share of a size that is not written here, so 100 is assumed");
    }
    let unit = if is_share { shorter.unwrap_or(100.0) / 2.0 } else { 1.0 };
    known.set("corner_radius", list([2, 1, 0, 3].map(|corner| part(&radii, corner) * unit)));
}
