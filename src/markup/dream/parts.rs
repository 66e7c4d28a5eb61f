//! Lines that set one part of a value, such as `Padding.Left` and `CornerRadius.X`.

use super::algebra::part;
use crate::{
    class::{Expr, Function},
    data::Data,
    markup::ir::Setting,
    name,
};

const SIDES: &[&str] = &["Left", "Top", "Right", "Bottom"];
const PAIR: &[&str] = &["X", "Y"];
const VECTOR: &[&str] = &["X", "Y", "Z"];

/// Some values, the names of their parts, and what each part is unless it is set.
const WHOLES: [(&str, &[&str], f64); 9] = [
    ("Padding Margin SlotPadding SafePadding Brush.Margin", SIDES, 0.0),
    ("CornerRadius", &["X", "Y", "Z", "W"], 0.1),
    ("ClippingCornerRadius", &["X", "Y", "Z", "W"], 0.0),
    ("AnchorData.AnchorMin AnchorData.AnchorMax AnchorData.Pivot RenderTransformPivot", PAIR, 0.5),
    ("AnchorData.SizeDelta", PAIR, 100.0),
    ("AnchorData.AnchoredPosition MinDesiredSize MaxDesiredSize Nudge FontSpace", PAIR, 0.0),
    ("RenderTranslation", VECTOR, 0.0),
    ("RenderScale RelativeScale", VECTOR, 1.0),
    ("RenderRotation RelativeRotationEuler", &["Pitch", "Yaw", "Roll"], 0.0),
];

/// Turns each line for a part into one for its whole value, whose other parts are those of the line before.
pub fn join(settings: &mut Vec<Setting>) {
    let mut joined = Vec::<Setting>::with_capacity(settings.len());
    for setting in std::mem::take(settings) {
        let Some((whole, parts, index, default)) = whole_of(&setting) else {
            joined.push(setting);
            continue;
        };
        let is_whole = |other: &Setting| {
            other.name.is(whole) && other.place == setting.place && other.condition == setting.condition
        };
        let earlier = joined.iter().rposition(is_whole).map(|position| joined.remove(position).expr);
        let old = |index: usize| match (&earlier, earlier.as_ref().and_then(Expr::constant).map(Data::items))
        {
            (Some(number), Some([])) => number.clone(),
            // Our own pair of sides is left and right, then top and bottom.
            (Some(list), Some(items)) => part(list, index % items.len()),
            (Some(bound), None) => part(bound, index),
            (None, _) => default.into(),
        };
        let all = (0..parts).map(|other| if other == index { setting.expr.clone() } else { old(other) });
        let expr = Expr::call(Function::List, all.collect::<Vec<_>>());
        joined.push(Setting { name: whole.into(), expr, ..setting });
    }
    *settings = joined;
}

/// The value that a line sets a part of, how many parts that has, which of them the line sets, and their default.
fn whole_of(setting: &Setting) -> Option<(&'static str, usize, usize, f64)> {
    let (written, last) = setting.name.as_str().rsplit_once('.')?;
    WHOLES.iter().find_map(|(wholes, parts, default)| {
        let whole = wholes.split(' ').find(|whole| name::same(whole, written))?;
        Some((whole, parts.len(), parts.iter().position(|known| name::same(known, last))?, *default))
    })
}
