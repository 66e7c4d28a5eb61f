//! Turns a path's triangles into an antialiased mask, whatever the sample count of the host's pass.

use glam::{UVec2, Vec2};

use super::Mesh;

/// Rows of samples in a pixel. Along a row, coverage is exact.
const ROWS_PER_PIXEL: u32 = 16;

/// How much of each pixel the mesh covers, from 0 to 255, once its vertices are at `vertex * scale + offset`.
///
/// Spans are merged before they are summed, so neither shared edges nor a stroke that crosses itself show.
pub(crate) fn rasterize(mesh: &Mesh, scale: Vec2, offset: Vec2, size: UVec2) -> Vec<u8> {
    let (width, rows) = (size.x as usize, size.y * ROWS_PER_PIXEL);
    let to_rows = Vec2::new(1.0, ROWS_PER_PIXEL as f32);
    let mut triangles: Vec<[Vec2; 3]> = mesh
        .indices
        .chunks_exact(3)
        .map(|corners| {
            let mut corners =
                [0, 1, 2].map(|i| (mesh.vertices[corners[i] as usize] * scale + offset) * to_rows);
            corners.sort_by(|a, b| a.y.total_cmp(&b.y));
            corners
        })
        .collect();
    triangles.sort_by(|a, b| a[0].y.total_cmp(&b[0].y));

    let mut waiting = triangles.into_iter().peekable();
    let (mut active, mut spans) = (Vec::new(), Vec::new());
    // The change in coverage from each pixel to the next, so that a long span costs no more than a short one.
    let mut steps = vec![0.0_f32; width + 2];
    let mut mask = Vec::with_capacity(width * size.y as usize);
    for row in 0..rows {
        let y = row as f32 + 0.5;
        active.extend(std::iter::from_fn(|| waiting.next_if(|triangle| triangle[0].y <= y)));
        active.retain(|triangle| triangle[2].y > y);

        spans.clear();
        spans.extend(active.iter().map(|triangle| span(triangle, y)));
        spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut covered_to = 0.0_f32;
        for &(left, right) in &spans {
            let (left, right) = (left.max(covered_to), right.min(width as f32));
            if left < right {
                for (x, sign) in [(left, 1.0), (right, -1.0)] {
                    steps[x as usize] += sign * (1.0 - x.fract());
                    steps[x as usize + 1] += sign * x.fract();
                }
                covered_to = right;
            }
        }

        if (row + 1) % ROWS_PER_PIXEL == 0 {
            let mut coverage = 0.0;
            mask.extend(steps[..width].iter().map(|step| {
                coverage += step;
                (coverage * (255.0 / ROWS_PER_PIXEL as f32) + 0.5) as u8
            }));
            steps.fill(0.0);
        }
    }
    mask
}

/// Where the line at height `y` enters and leaves a triangle whose corners are sorted from the top.
fn span(&[top, middle, bottom]: &[Vec2; 3], y: f32) -> (f32, f32) {
    let crossing = |from: Vec2, to: Vec2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    let long = crossing(top, bottom);
    let short = if y < middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
    (long.min(short), long.max(short))
}
