//! Where a widget lies in its parent once its transform has had its say.

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3};

use super::{Node, Tree};
use crate::{
    geometry::{Rect, sanitize},
    style::Visibility,
    transform::Transform,
};

/// A skew of a right angle would be endless.
const STEEPEST_SKEW: f32 = 89.0;

/// A widget's plane in its parent's space, before any perspective.
struct Plane {
    /// Where each point lies when it is seen from infinitely far away.
    flat: Affine2,
    /// The point of the widget that it turns about.
    pivot: Vec2,
    /// How far each of its axes comes towards the viewer.
    rise: Vec2,
}

/// The sine and cosine of an angle in degrees, which are exact at right angles.
fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

impl Node {
    /// From its own space to its parent's, before the parent scrolls and without perspective.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        let own = self.unpinned_transform();
        self.pin.as_ref().map_or(own, |pin| pin.transform() * own)
    }

    #[inline]
    pub fn unpinned_transform(&self) -> Affine2 {
        let style = &self.style;
        if style.rotation == 0.0
            && style.scale.0 == Vec2::ONE
            && style.skew.0 == Vec2::ZERO
            && !self.is_tilted()
        {
            return Affine2::from_translation(self.corner());
        }
        self.plane().flat
    }

    /// Whether it is turned out of its parent's plane.
    #[inline]
    pub fn is_tilted(&self) -> bool {
        self.style.rotation_x != 0.0 || self.style.rotation_y != 0.0
    }

    /// Whether it may have to be drawn into a layer of its own, whatever its opacity.
    #[inline]
    pub fn has_effects(&self) -> bool {
        self.effects.is_some() || self.is_tilted()
    }

    /// Whether a transform of its own shows its back, and that is not to be drawn.
    pub fn hides_back(&self, to_parent: Transform) -> bool {
        self.style.backface_visibility != Visibility::Visible
            && to_parent.matrix().determinant() * self.style.scale.0.element_product() < 0.0
    }

    /// Whether its own tilt has turned it so far that it does not show.
    pub fn is_turned_away(&self) -> bool {
        let style = &self.style;
        style.backface_visibility != Visibility::Visible
            && sin_cos(style.rotation_x).1 * sin_cos(style.rotation_y).1 < 0.0
    }

    /// What it and its descendants may draw on in its own space, once its filter and its mask have had their say.
    pub fn extent_after_effects(&self, extent: Rect) -> Rect {
        match &self.effects {
            Some(effects) if effects.mask.is_some() => Rect::from_size(self.size),
            Some(effects) => extent.inflate(effects.filter.reach()),
            None => extent,
        }
    }

    /// Its top left corner in its parent, before it is turned or scaled.
    #[inline]
    fn corner(&self) -> Vec2 {
        let mut corner = self.position + self.style.translation;
        if let Some(width) = self.mirrored_in {
            corner.x = width - corner.x - self.size.x;
        }
        corner + self.shift
    }

    /// The box that layout has given it in its parent, mirrored if that is.
    pub fn laid_out_box(&self) -> Rect {
        let unmirrored = Rect::at(self.position, self.size);
        self.mirrored_in.map_or(unmirrored, |width| unmirrored.mirrored(width))
    }

    /// As CSS's `rotateX() rotateY() rotate() skew() scale()` about the pivot.
    fn plane(&self) -> Plane {
        let style = &self.style;
        let (mut pivot, mut skew, mut rotation_y) = (style.pivot, style.skew.0, style.rotation_y);
        if self.mirrored_in.is_some() {
            pivot.x = 1.0 - pivot.x;
            skew = -skew;
            rotation_y = -rotation_y;
        }
        let pivot = (self.size * pivot).map(sanitize);
        let mut matrix = Mat2::from_scale_angle(style.scale.0, (style.rotation % 360.0).to_radians());
        if skew != Vec2::ZERO {
            let slope = skew.map(|angle| angle.clamp(-STEEPEST_SKEW, STEEPEST_SKEW).to_radians().tan());
            let shear = Mat2::from_cols(Vec2::new(1.0, slope.y), Vec2::new(slope.x, 1.0));
            matrix = Mat2::from_angle((style.rotation % 360.0).to_radians())
                * shear
                * Mat2::from_diagonal(style.scale.0);
        }
        let mut rise = Vec2::ZERO;
        if self.is_tilted() {
            let ((sin_x, cos_x), (sin_y, cos_y)) = (sin_cos(style.rotation_x), sin_cos(rotation_y));
            rise = matrix.transpose() * Vec2::new(-sin_y * cos_x, sin_x);
            matrix = Mat2::from_cols(Vec2::new(cos_y, sin_y * sin_x), Vec2::new(0.0, cos_x)) * matrix;
        }
        Plane {
            flat: Affine2::from_mat2_translation(matrix, self.corner() + pivot - matrix * pivot),
            pivot,
            rise,
        }
    }
}

impl Tree {
    /// From a widget's own space to its parent's, before the parent scrolls.
    #[inline]
    pub(crate) fn transform_to_parent(&self, node: &Node) -> Transform {
        if node.is_tilted() { self.in_perspective(node) } else { node.transform().into() }
    }

    /// What a widget and its descendants may draw on, in its parent's space.
    #[inline]
    pub(crate) fn extent_in_parent(&self, node: &Node) -> Rect {
        if !node.has_effects() {
            return node.extent.transform(&node.transform());
        }
        self.transform_to_parent(node).bounds(node.extent_after_effects(node.extent))
    }

    fn in_perspective(&self, node: &Node) -> Transform {
        let Plane { flat, pivot, rise } = node.plane();
        let (distance, vanishing_point) = match node.parent.map(|parent| &self.nodes[parent]) {
            Some(parent) if node.style.perspective <= 0.0 && node.pin.is_none() => {
                (parent.style.perspective, parent.size * 0.5 + parent.scroll_shift())
            }
            _ => (node.style.perspective, flat.transform_point2(pivot)),
        };
        if distance <= 0.0 || rise == Vec2::ZERO {
            return node.transform().into();
        }
        // What has come a share of the way to the viewer is seen further from the vanishing point.
        let share = rise.extend(-rise.dot(pivot)) / distance.max(1.0);
        let towards = |share: f32| -> Vec3 { vanishing_point.extend(1.0) * share };
        let matrix = Mat3::from(flat) - Mat3::from_cols(towards(share.x), towards(share.y), towards(share.z));
        Transform::from(node.pin.as_ref().map_or(Affine2::IDENTITY, |pin| pin.transform()))
            * Transform::Projective(matrix)
    }
}
