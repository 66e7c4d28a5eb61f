//! Works out each visible widget's transform, clip and opacity.

use glam::{Affine2, Vec2};

use super::item::{Placement, RoundedClip, Space};
use crate::{
    geometry::Rect,
    tree::{Node, Root},
};

/// A widget's own placement, from that of its parent's content.
#[inline(always)]
pub(super) fn place(node: &Node, outer: &Placement) -> Placement {
    Placement {
        transform: outer.transform * node.transform(),
        opacity: if node.is_visible() { outer.opacity * node.opacity() } else { 0.0 },
        gliding: outer.gliding || node.style.glide || node.in_motion,
        fades_as_group: outer.fades_as_group && node.style.group_opacity,
        ..*outer
    }
}

/// Whether a widget is translucent, and has parts that could show through each other. One with a single child and no
/// drawing hands its opacity down.
#[inline]
pub(super) fn wants_group(node: &Node, placement: &Placement) -> bool {
    placement.fades_as_group
        && placement.opacity > 0.0
        && placement.opacity < 1.0
        && !node.holds_blending
        && node.under.shapes().len() + node.decorations.len() + node.children.len() + node.over.shapes().len()
            > 1
}

/// At least the part of its own space in which a widget and its descendants draw.
#[inline(always)]
pub(super) fn own_extent(node: &Node) -> Rect {
    if node.style.clips() {
        Rect::from_size(node.size).union(node.under.ink()).union(node.over.ink())
    } else {
        node.extent
    }
}

/// The device pixels in which a widget and its descendants may draw, unless none of those can be seen.
#[inline(always)]
pub(super) fn visible_bounds(node: &Node, placement: &Placement) -> Option<Rect> {
    let bounds = own_extent(node).transform(&placement.transform).inflate(1.0).intersection(placement.clip);
    (node.is_visible() && !bounds.is_empty()).then_some(bounds)
}

/// The placement of a widget's content, and the clip that it needs if a rectangle will not do.
#[inline]
pub(super) fn place_content(node: &Node, own: &Placement) -> (Placement, Option<RoundedClip>) {
    let mut content = *own;
    if !node.style.clips() {
        return (content, None);
    }
    let snaps = own.snaps();
    let scroll = own.transform.transform_vector2((node.scroll + node.scroll_lag) * node.scroll_axes());
    // Whole pixels keep each label still against its box while both scroll.
    content.transform.translation -= if snaps { scroll.round() } else { scroll };

    let bounds = Rect::from_size(node.size).transform(&own.transform);
    let bounds =
        if snaps { bounds.snapped() } else { Rect { min: bounds.min.floor(), max: bounds.max.ceil() } };
    content.clip = own.clip.intersection(bounds);

    let radii = node.style.corner_radius.fitted(node.size).to_array();
    let matrix = own.transform.matrix2;
    let scale = Vec2::new(matrix.x_axis.length(), matrix.y_axis.length());
    let (from_device, size) = match snaps {
        true if radii == [0.0; 4] => return (content, None),
        true => (Affine2::from_translation(-bounds.min), bounds.size()),
        false => (Affine2::from_scale(scale) * own.transform.inverse(), node.size * scale),
    };
    let radii = radii.map(|radius| radius * scale.min_element()).into();
    (content, Some(RoundedClip { from_device, size, radii, parent: own.rounded_clip }))
}

/// `resolution` is how many pixels of the root's layer make one of its device pixels.
pub(super) fn viewport_placement(root: &Root, resolution: f32) -> Placement {
    let to_layer = Affine2::from_scale(Vec2::splat(resolution));
    let clip = root.viewport.transform(&to_layer).snapped();
    Placement {
        transform: to_layer * root.transform(),
        opacity: 1.0,
        clip,
        rounded_clip: None,
        group: None,
        gliding: false,
        fades_as_group: true,
        space: Space::Window,
    }
}
