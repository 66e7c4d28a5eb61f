//! The colour matrices of CSS's filter functions, with the numbers of the Filter Effects specification.

use glam::{Mat3, Mat4, Vec3};

use crate::paint::Recoloring;

/// The matrix takes red, green, blue and 1 to the new colour, and to a factor for its alpha.
pub(super) fn matrix(kind: Recoloring, amount: f32) -> Mat4 {
    let rows = |rows: [[f32; 3]; 3]| Mat3::from_cols_array_2d(&rows).transpose();
    let towards = |whole: Mat3, share: f32| Mat3::IDENTITY + (whole - Mat3::IDENTITY) * share;
    let luminance = rows([[0.213, 0.715, 0.072]; 3]);
    let (factors, offset) = match kind {
        Recoloring::Brightness => (Mat3::IDENTITY * amount, 0.0),
        Recoloring::Contrast => (Mat3::IDENTITY * amount, 0.5 - 0.5 * amount),
        Recoloring::Invert => (Mat3::IDENTITY * (1.0 - 2.0 * amount), amount),
        Recoloring::Grayscale => (towards(rows([[0.2126, 0.7152, 0.0722]; 3]), amount), 0.0),
        Recoloring::Saturate => (towards(luminance, 1.0 - amount), 0.0),
        Recoloring::Sepia => (
            towards(rows([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]]), amount),
            0.0,
        ),
        Recoloring::HueRotate => {
            let (sin, cos) = (amount % 360.0).to_radians().sin_cos();
            let quarter_turn =
                rows([[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]]);
            (towards(luminance, 1.0 - cos) + quarter_turn * sin, 0.0)
        }
        Recoloring::Opacity => return Mat4::from_diagonal(Vec3::ONE.extend(amount)),
    };
    Mat4::from_translation(Vec3::splat(offset)) * Mat4::from_mat3(factors)
}
