//! Boxes that fit one child to the room that there is.

use glam::Vec2;

use super::{Fit, column, stack};
use crate::properties;
use crate::{
    geometry::{Edges, Rect},
    style::{Align, Anchor, Flow},
    tree::{AnyProperty, Edit, Element, IntoElement, Widget},
};

/// The box that each of these keeps around its child, so that the child's own style stays the game's.
fn inner<'a>(this: &'a mut Edit) -> Option<Edit<'a>> {
    let id = this.view().children().next()?.id();
    this.other(id).ok()
}

fn content_rect(this: &Edit) -> Rect {
    Rect::from_size(this.view().size()).inset(this.view().style().padding)
}

/// How a [`ScaleBox`] scales its child.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stretch {
    /// Scales the child so that all of it shows.
    #[default]
    Contain,
    /// Scales the child so that it fills the box. Add `.clip(true)` to cut off the rest, as for `Width` and `Height`.
    Cover,
    /// Scales the child to the box's width.
    Width,
    /// Scales the child to the box's height.
    Height,
}

crate::word_values!(Stretch: Contain Cover Width Height;);

/// Lays its child out at the child's preferred size, and scales it to fit, in the middle. Text stays sharp.
#[derive(Debug)]
pub struct ScaleBox {
    stretch: Stretch,
    min_scale: f32,
    max_scale: f32,
}

/// A scale box. It asks for its child's size, and gives way when there is less room.
pub fn scale_box(child: impl IntoElement) -> Element<ScaleBox> {
    (Element::new(ScaleBox { stretch: Stretch::default(), min_scale: 0.0, max_scale: 64.0 }))
        .flow(Flow::Row)
        .align(Align::Start)
        .min_width(0.0)
        .min_height(0.0)
        .child(column().shrink(0.0).pivot((0.0, 0.0)).child(child))
}

properties!(ScaleBox {
    /// How it scales its child.
    STRETCH, stretch(Stretch), set_stretch: Stretch = stretch, Paint;
    /// The least scale. At 1 it only enlarges.
    MIN_SCALE, min_scale(f32), set_min_scale: f32 = min_scale, Paint;
    /// The greatest scale. At 1 it only shrinks.
    MAX_SCALE, max_scale(f32), set_max_scale: f32 = max_scale, Paint;
});

impl Widget for ScaleBox {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let room = content_rect(this).size();
        let Some(mut inner) = inner(this).filter(|it| it.view().size().min_element() > 0.0) else { return };
        let (size, ratios) = (inner.view().size(), room / inner.view().size());
        let scale = match self.stretch {
            Stretch::Contain => ratios.min_element(),
            Stretch::Cover => ratios.max_element(),
            Stretch::Width => ratios.x,
            Stretch::Height => ratios.y,
        };
        let scale = scale.min(self.max_scale).max(self.min_scale);
        inner.set_scale(scale).set_translation((room - size * scale) * 0.5);
    }
}

/// Gives its child the largest box of one shape that fits in it, or the smallest that covers it.
#[derive(Debug)]
pub struct AspectBox {
    ratio: f32,
    fit: Fit,
}

/// A box that keeps its child's width over height at `ratio`. It takes the spare room of its line.
pub fn aspect_box(ratio: f32, child: impl IntoElement) -> Element<AspectBox> {
    let aspect_box = Element::new(AspectBox { ratio: 1.0, fit: Fit::Contain }).ratio(ratio);
    aspect_box.grow(1.0).child(stack().anchor(Anchor::TOP_LEFT).size(0.0, 0.0).child(child))
}

properties!(AspectBox {
    /// The child's width over its height.
    RATIO, ratio(f32), set_ratio: f32 = ratio, Paint;
    /// Whether the child fits inside or covers it.
    FIT, fit(Fit), set_fit: Fit = fit, Paint;
});

impl Widget for AspectBox {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let rect = self.fit.place(Vec2::new(self.ratio.max(1e-3), 1.0), content_rect(this));
        if let Some(mut inner) = inner(this) {
            inner.set_offset(rect.min).set_width(rect.width()).set_height(rect.height());
        }
    }
}

/// Keeps its child, and what is anchored in that, clear of notches and overscan. It should fill its screen.
#[derive(Debug)]
pub struct SafeZone {
    sides: Edges,
    share: Edges,
}

/// A box that is inset by [`Ui::set_safe_insets`](crate::Ui::set_safe_insets), and by its own padding.
///
/// ```
/// # use proscenium::prelude::*;
/// let hud = safe_zone(stack().child(text("100").anchor(Anchor::TOP_LEFT))).share(0.025);
/// ```
pub fn safe_zone(child: impl IntoElement) -> Element<SafeZone> {
    Element::new(SafeZone { sides: Edges::all(1.0), share: Edges::ZERO })
        .flow(Flow::Stack)
        .child(stack().child(child))
}

properties!(SafeZone {
    /// How much of the display's inset counts on each side: 1 by default, or 0 for none.
    SIDES, sides(impl Into<Edges>), set_sides: Edges = sides, Paint;
    /// A further inset on each side, as a share of its own width or height.
    SHARE, share(impl Into<Edges>), set_share: Edges = share, Paint;
});

impl Widget for SafeZone {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let (size, [insets, sides, share]) =
            (this.view().size(), [this.view().safe_insets(), self.sides, self.share].map(Edges::to_array));
        let margin =
            [0, 1, 2, 3].map(|side| (insets[side] * sides[side] + size[side % 2] * share[side]).max(0.0));
        let is_mirrored = this.view().style().is_mirrored();
        if let Some(mut inner) = inner(this) {
            // A notch stays on its side.
            inner.set_margin(if is_mirrored { Edges::from(margin).mirrored() } else { margin.into() });
        }
    }
}
