//! Gives a widget with effects a layer: pixels of its own, in which it is upright and from which it is mapped to the screen.
//!
//! Its items then stay the same while it moves by whole pixels, turns or flips, and so does the layer's picture.

use glam::{Affine2, Vec2};

use super::{
    item::{Effects, Placement, Space},
    place::own_extent,
};
use crate::{
    geometry::{Rect, is_upright},
    paint::{BlendMode, Filter},
    transform::Transform,
    tree::{Node, Tree},
};

/// What is drawn of a layer grows in steps of this many pixels, so that one that is partly in view is seldom drawn again.
const CLIP_STEP: f32 = 128.0;
/// A layer that is turned has this many times the screen's pixels along each side, which keeps its text sharp.
const OVERSAMPLING: f32 = 2.0;
/// A layer that does not lie on the pixel grid is made coarser until no side is longer.
const LONGEST_SIDE: f32 = 4096.0;

/// How a widget that may have effects is drawn.
pub(super) enum Layering {
    /// Nothing of it can be seen.
    Unseen,
    /// It needs no layer after all, as with a tilt that has no perspective.
    Flat,
    Layer(Box<Layer>),
}

pub(super) struct Layer {
    pub effects: Effects,
    /// From the widget's units to the layer's pixels.
    transform: Affine2,
    space: Space,
}

impl Layer {
    /// The widget's placement inside the layer, given the one that it has outside.
    pub fn inner(&self, outer: &Placement) -> Placement {
        Placement {
            transform: self.transform,
            clip: self.effects.wanted,
            rounded_clip: None,
            gliding: false,
            space: self.space,
            ..*outer
        }
    }

    /// How many pixels its textures may have together: one for its content, one for each function and two for a mask.
    pub fn pixels(&self, node: &Node) -> f32 {
        let Effects { filter, has_mask, wanted, .. } = &self.effects;
        let drawn = own_extent(node).inflate(filter.reach()).transform(&self.transform).intersection(*wanted);
        let textures = 1 + filter.functions().len() + 2 * usize::from(*has_mask);
        (drawn.size().max(Vec2::ZERO) + super::update::GROUP_MARGIN).element_product() * textures as f32
    }
}

/// `outer` is the placement of the parent's content, and `flat` the widget's own without perspective.
pub(super) fn layering(tree: &Tree, node: &Node, outer: &Placement, flat: &Placement) -> Layering {
    let to_parent = tree.transform_to_parent(node);
    let to_pixels = Transform::from(outer.transform) * to_parent;
    let extent = own_extent(node);
    let bounds = to_pixels.bounds(node.extent_after_effects(extent)).inflate(1.0).intersection(outer.clip);
    let is_edge_on = !to_pixels.matrix().determinant().is_normal();
    if flat.opacity == 0.0 || bounds.is_empty() || is_edge_on || node.hides_back(to_parent) {
        return Layering::Unseen;
    }
    if node.effects.is_none() && matches!(to_pixels, Transform::Affine(_)) {
        return Layering::Flat;
    }

    let filter = node.effects.as_ref().map_or(Filter::NONE, |effects| effects.filter.clone());
    let seen = to_pixels.inverse().bounds(outer.clip);
    let wanted = seen.inflate(filter.reach()).intersection(extent.inflate(filter.reach()));
    if wanted.is_empty() {
        return Layering::Unseen;
    }
    let (transform, to_outer, space) = match to_pixels {
        Transform::Affine(affine) if flat.snaps() => {
            let whole = affine.translation.floor();
            let transform = Affine2 { translation: affine.translation - whole, ..affine };
            (transform, Transform::translation(whole), Space::Layer)
        }
        _ => {
            let is_turned = !matches!(to_pixels, Transform::Affine(affine) if is_upright(&affine));
            let oversampling =
                if is_turned && outer.space != Space::OversampledLayer { OVERSAMPLING } else { 1.0 };
            let scale = in_steps(magnification(node, outer, to_pixels) * oversampling);
            let coarsest = in_steps(LONGEST_SIDE / wanted.size().max_element() / std::f32::consts::SQRT_2);
            let transform = Affine2::from_scale(Vec2::splat(scale.min(coarsest)));
            let space = if is_turned { Space::OversampledLayer } else { Space::Layer };
            (transform, to_pixels * transform.inverse().into(), space)
        }
    };
    let wanted = wanted.transform(&transform).inflate(2.0);
    let effects = Effects {
        to_outer,
        bounds,
        wanted: Rect {
            min: (wanted.min / CLIP_STEP).floor() * CLIP_STEP,
            max: (wanted.max / CLIP_STEP).ceil() * CLIP_STEP,
        },
        area: Rect::from_size(node.size).transform(&transform),
        scale: Vec2::new(transform.matrix2.x_axis.x, transform.matrix2.y_axis.y),
        filter,
        has_mask: node.effects.as_ref().is_some_and(|effects| effects.mask.is_some()),
        blend_mode: node.effects.as_ref().map_or(BlendMode::Normal, |effects| effects.blend_mode),
    };
    Layering::Layer(Box::new(Layer { effects, transform, space: space.max(outer.space) }))
}

/// The pixels that a layer needs to one of the widget's units. A tilt leaves it as it is, so that a flip draws nothing again,
/// unless a corner comes so near that oversampling no longer covers it.
fn magnification(node: &Node, outer: &Placement, to_pixels: Transform) -> f32 {
    let longest = |affine: Affine2| affine.matrix2.x_axis.length().max(affine.matrix2.y_axis.length());
    let pin = node.pin.as_ref().map_or(1.0, |pin| pin.axis.length());
    let untilted = longest(outer.transform) * pin * node.style.scale.0.abs().max_element();
    let corners = [Vec2::ZERO, node.size.with_x(0.0), node.size.with_y(0.0), node.size];
    let nearest = corners.map(|corner| longest(to_pixels.around(corner))).into_iter().fold(0.0, f32::max);
    (nearest / OVERSAMPLING).min(2.0 * untilted).max(untilted)
}

/// Rounds a scale up to one of two to an octave, so that a layer that grows is seldom drawn again.
fn in_steps(scale: f32) -> f32 {
    ((scale.log2() * 2.0 - 0.01).ceil() * 0.5).exp2()
}
