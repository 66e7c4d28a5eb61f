//! Whether text is large enough, and stands out from what is drawn behind it.

use glam::{UVec2, Vec2};

use super::{Notes, Profile, profile::CAPITAL_HEIGHT, shown};
use crate::{
    color::Color,
    geometry::Rect,
    image::Image,
    paint::{Lettering, Shape},
    projection::SurfaceId,
    style::{Changes, Check, State},
    transform::Transform,
    tree::{View, WidgetId},
    ui::Ui,
};

/// This share of what lies behind a text may be too like it, as a thin line that crosses it is.
const FORGIVEN_SHARE: f32 = 0.1;

/// Letters of one size and colour on one line.
struct Stretch {
    widget: WidgetId,
    /// The part of them that is in view, and their font size, in device pixels.
    rect: Rect,
    font_size: f32,
    /// The letters in their widget's units, and the map from pixels to those. Of turned letters, `rect` has more than these.
    letters: Rect,
    from_window: Transform,
    /// One, or some along a gradient.
    colors: Vec<Color>,
    outline: Option<Color>,
}

/// `engaged` are the surfaces that players were using when the audit began, and `draw` takes a picture of the UI.
pub fn check(
    ui: &mut Ui,
    profile: Profile,
    engaged: &[SurfaceId],
    draw: &mut dyn FnMut(&mut Ui) -> Image,
    notes: &mut Notes,
) {
    ui.coordinator.tree.advance_blends(true);
    ui.coordinator.tree.finish_scroll_lags();
    ui.coordinator.settle();
    // How large a surface shows is only known while a player has really engaged it, and the game has brought the camera to it.
    let is_judged =
        |widget: &View| widget.tree.surface_of(widget.id()).is_none_or(|surface| engaged.contains(&surface));
    let stretches: Vec<_> = shown(ui).filter(is_judged).flat_map(stretches_of).collect();
    let mut hide_text = |ui: &mut Ui, hides| {
        ui.coordinator.tree.resources.hides_text = hides;
        ui.coordinator.tree.invalidate_all(Changes::PAINT);
        ui.coordinator.settle();
        hides.then(|| draw(ui))
    };
    let Some(behind) = hide_text(ui, true) else { return };
    hide_text(ui, false);

    let (height, least_size) = (ui.size().y, profile.least_font_size(ui.size().y));
    for of_widget in stretches.chunk_by(|one, next| one.widget == next.widget) {
        let widget = of_widget[0].widget;
        let size = of_widget.iter().map(|stretch| stretch.font_size).fold(f32::INFINITY, f32::min);
        if size < least_size - 0.05 {
            notes.add(
                widget,
                Check::TextTooSmall,
                format!("its font size is {size:.1} pixels, and needs to be {least_size:.1}"),
            );
        }
        let is_disabled = ui.get(widget).is_some_and(|view| view.state().contains(State::DISABLED));
        let shortfalls = of_widget.iter().filter(|_| !is_disabled).filter_map(|stretch| {
            let (found, least) =
                (stretch.contrast(&behind)?, profile.least_contrast(stretch.font_size, height));
            (found < least).then_some((found, least))
        });
        if let Some((found, least)) = shortfalls.min_by(|one, other| one.0.total_cmp(&other.0)) {
            let found = (found * 10.0).floor() / 10.0;
            notes.add(
                widget,
                Check::LowContrast,
                format!("its contrast is {found:.1}:1, and needs to be {least}:1"),
            );
        }
    }
}

fn stretches_of(widget: View) -> Vec<Stretch> {
    let (tree, node) = (widget.tree, &widget.tree.nodes[widget.id()]);
    let around = || [widget].into_iter().chain(widget.ancestors());
    let opacity: f32 = around().map(|it| it.style().opacity).product();
    let clips = around().filter(|it| it.style().clips()).map(|it| it.pixel_rect());
    let Some(to_window) = tree.transform_to_window(widget.id()) else { return Vec::new() };
    let frame = tree.get(tree.roots[node.root].frame).map_or(Rect::NOTHING, |frame| frame.pixel_rect());
    let in_view = clips.fold(frame, Rect::intersection);
    let pixels_per_unit =
        match tree.surface_of(widget.id()).and_then(|surface| tree.roots.surfaces[surface].to_window) {
            Some(of_surface) => of_surface.around(widget.device_rect().center()).matrix2.y_axis.length(),
            None => 1.0,
        };
    let scale = tree.resting_scale(widget.id()) * tree.roots[node.root].scale * pixels_per_unit;

    let texts = node.under.shapes().iter().chain(node.over.shapes()).filter_map(|shape| match shape {
        Shape::Text(text) if opacity > 0.0 => Some(text),
        _ => None,
    });
    let mut stretches = Vec::new();
    for Lettering { shaped, origin, color, effects, .. } in texts {
        let outline = effects
            .as_ref()
            .map(|effects| effects.layers[2])
            .filter(|outline| outline.spread * scale >= 1.0)
            .map(|outline| outline.color);
        for line in &shaped.lines {
            let glyphs = &shaped.glyphs[line.glyphs.start as usize..line.glyphs.end as usize];
            for glyphs in glyphs
                .chunk_by(|one, next| one.run == next.run)
                .filter(|glyphs| glyphs.iter().any(|glyph| glyph.is_drawn()))
            {
                let run = &shaped.runs[usize::from(glyphs[0].run)];
                let left = glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
                let right = glyphs.iter().map(|glyph| glyph.x + glyph.advance).fold(left, f32::max);
                let letters = Rect {
                    min: Vec2::new(left, line.baseline - CAPITAL_HEIGHT * run.size),
                    max: Vec2::new(right, line.baseline),
                };
                let fill = run.fill.as_ref().or(effects
                    .as_ref()
                    .and_then(|effects| effects.fill.as_ref())
                    .filter(|_| run.color.is_none()));
                let colors = match fill {
                    Some(gradient) => [0.25, 0.5, 0.75].map(|along| gradient.color_at(along)).into(),
                    None => vec![run.color.unwrap_or(*color)],
                };
                stretches.push(Stretch {
                    widget: widget.id(),
                    rect: to_window.bounds(letters.translate(*origin)).intersection(in_view),
                    font_size: run.size * scale,
                    letters: letters.translate(*origin),
                    from_window: to_window.inverse(),
                    colors: colors.into_iter().map(|color| color.with_alpha(color.a * opacity)).collect(),
                    outline: outline.map(|color| color.with_alpha(color.a * opacity)),
                });
            }
        }
    }
    stretches
}

impl Stretch {
    /// Against a picture of what lies behind it. It has none while it is out of view.
    fn contrast(&self, behind: &Image) -> Option<f32> {
        let (min, max) = (self.rect.min.ceil().as_uvec2(), self.rect.max.floor().as_uvec2());
        let is_behind_letters =
            |place: &UVec2| self.letters.contains(self.from_window.point(place.as_vec2() + 0.5));
        let places = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| UVec2::new(x, y)));
        let pixels = places.filter(is_behind_letters).filter_map(|place| behind.pixel(place.x, place.y));
        let mut ratios: Vec<_> =
            pixels.map(|pixel| self.contrast_on(Color::from_bytes(pixel).with_alpha(1.0))).collect();
        ratios.sort_by(f32::total_cmp);
        ratios.get((ratios.len() as f32 * FORGIVEN_SHARE) as usize).copied()
    }

    /// Letters with an outline can stand out by it, or from it.
    fn contrast_on(&self, ground: Color) -> f32 {
        let over = |top: Color, below: Color| below.mix(top.with_alpha(1.0), top.a);
        let of_color = |&color: &Color| {
            let edge = self.outline.map_or(ground, |outline| over(outline, ground));
            let ink = over(color, edge);
            ratio(ink, ground).max(ratio(ink, edge))
        };
        self.colors.iter().map(of_color).fold(f32::INFINITY, f32::min)
    }
}

/// The contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21.
fn ratio(one: Color, other: Color) -> f32 {
    let linear = |channel: f32| {
        if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
    };
    let [one, other] = [one, other]
        .map(|color| 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b) + 0.05);
    one.max(other) / one.min(other)
}
