//! Masks, blur and perspective.

use glam::Vec2;

use super::{
    algebra::*,
    known::Known,
    names::On,
    shapes::{arc, outline},
};
use crate::{class::Expr, data::Data};

/// How far away the viewer of a tilted node is. DreamGUI has one camera for the whole screen.
const VIEWING_DISTANCE: f64 = 1200.0;
/// How many times the strongest blur halves its picture.
const MOST_HALVINGS: f32 = 7.0;
const MOST_CORNERS: f32 = 64.0;

pub fn derive(known: &mut Known) {
    if known.our("rotation_x").or(known.our("rotation_y")).is_some() && known.has_renamed("rotation") {
        known.set("perspective", VIEWING_DISTANCE);
    }
    if let Some(radii) = known.get("ClippingCornerRadius") {
        known.set("corner_radius", list([2, 1, 0, 3].map(|corner| part(&radii, corner))));
    }
    if known.our("clip").is_some() {
        clip_mask(known);
    }
    if known.on.contains(On::MASK_TRANSITION) {
        mask_transition(known);
    }
    if known.on.intersects(On::BLUR | On::GLASS) {
        blur(known);
    }
}

fn clip_mask(known: &mut Known) {
    let (size, corners) =
        (Vec2::splat(100.0), known.number("ClipMask.Sides", 5.0).round().clamp(3.0, MOST_CORNERS));
    let (inner, turn) = (known.number("ClipMask.InnerRatio", 0.5), known.number("ClipMask.Rotation", 0.0));
    let shrunk = |point: Vec2| size * 0.5 + (point - size * 0.5) * inner;
    let circle = |step: f32| arc(size, 0.0, step, 72);
    let stops = if known.is_on("ClipMask.bReverse") { "#000, #0000" } else { "#0000, #000" };
    let mask = match (known.word("ClipMask.Source"), known.word("ClipMask.Shape")) {
        (Some("Texture"), _) => {
            return known.set("mask", known.get("ClipMask.Texture").unwrap_or_else(nothing));
        }
        (Some("Procedural"), _) => match known.word("ClipMask.Pattern").unwrap_or("Linear") {
            "Linear" => format!("linear-gradient({}deg, {stops})", 90.0 + turn),
            "Radial" => format!("radial-gradient({stops})"),
            "Angular" => format!("conic-gradient(from {turn}deg, {stops})"),
            _ => {
                return known
                    .ignore_line("ClipMask.Pattern", "is only honoured as Linear, Radial and Angular");
            }
        },
        (_, Some("Ellipse")) => outline(circle(5.0), true),
        // The hole winds the other way.
        (_, Some("Ring")) => outline(circle(5.0), true) + &outline(circle(-5.0).map(shrunk), true),
        (_, Some("Polygon")) => outline(arc(size, 90.0, 360.0 / corners, corners as usize), true),
        (_, Some("Star")) => {
            let points = arc(size, 90.0, 180.0 / corners, 2 * corners as usize).enumerate();
            outline(points.map(|(index, point)| if index % 2 == 0 { point } else { shrunk(point) }), true)
        }
        _ => return,
    };
    known.set("mask", mask.as_str());
}

/// Shows as much of the node as `Progress` says.
fn mask_transition(known: &mut Known) {
    let (progress, angle) = (known.number("Progress", 1.0), known.number("Angle", 0.0));
    let stops = format!("#000 {0}%, #0000 {0}%", progress * 100.0);
    match known.word("Preset").unwrap_or("Wipe") {
        _ if progress >= 1.0 => {}
        _ if progress <= 0.0 => known.set("visibility", "Hidden"),
        "Wipe" => known.set("mask", format!("linear-gradient({}deg, {stops})", 90.0 + angle).as_str()),
        "Clock" => known.set("mask", format!("conic-gradient(from {angle}deg, {stops})").as_str()),
        "Iris" => known.set("mask", format!("radial-gradient({stops})").as_str()),
        _ => {
            known.set("opacity", f64::from(progress));
            known.ignore_line("Preset", "fades here, unless it is Wipe, Clock or Iris");
        }
    }
}

fn blur(known: &mut Known) {
    if known
        .constant("StrengthMap.Kind")
        .and_then(Data::as_str)
        .is_some_and(|kind| !kind.eq_ignore_ascii_case("None"))
    {
        return known.ignore_line("StrengthMap.Kind", "cannot shape a blur, so there is none");
    }
    // Its range is 0 to 1, but DreamGUI's own screens also write pixels.
    let strength = known.number(if known.on.contains(On::GLASS) { "Frost" } else { "BlurStrength" }, 0.1);
    let pixels =
        if strength > 1.0 { strength } else { (strength.powf(1.0 / 2.2) * MOST_HALVINGS - 1.0).exp2() };
    if strength > 0.0 {
        known.set("backdrop_filter", Expr::from(format!("blur({pixels}px)").as_str()));
    }
}
