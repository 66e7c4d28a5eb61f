//! What a path covers, as triangles that do not overlap and the edges around them.

use glam::Vec2;
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use rustc_hash::FxHashMap;

/// Some shapes would take a number of flips that is quadratic in their triangles.
const MOST_FLIPS_FOR_A_TRIANGLE: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Area {
    pub vertices: Vec<Vec2>,
    pub triangles: Vec<[usize; 3]>,
    /// The edges that have a triangle on one side only. Each runs clockwise around it.
    pub edges: Vec<[usize; 2]>,
    /// How many square units it covers.
    pub size: f32,
}

/// Twice the area of a triangle, which is positive if it runs clockwise.
fn signed_area(vertices: &[Vec2], [a, b, c]: [usize; 3]) -> f32 {
    (vertices[b] - vertices[a]).perp_dot(vertices[c] - vertices[a])
}

/// The edges that no neighbour runs along the other way.
fn outer_edges(triangles: &[[usize; 3]]) -> Vec<[usize; 2]> {
    let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut balances = FxHashMap::<[usize; 2], i32>::default();
    for [from, to] in edges.filter(|[from, to]| from != to) {
        *balances.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
    }
    let left_over = balances.into_iter().flat_map(|([low, high], balance)| {
        std::iter::repeat_n(
            if balance > 0 { [low, high] } else { [high, low] },
            balance.unsigned_abs() as usize,
        )
    });
    let mut edges: Vec<_> = left_over.collect();
    edges.sort_unstable();
    edges
}

/// Flips inner edges until the triangles are Delaunay's. A sliver would turn over when the outline is moved in for
/// antialiasing, and its pixels would then be drawn twice.
fn remove_slivers(vertices: &[Vec2], triangles: &mut [[usize; 3]]) {
    let edges_of = |[a, b, c]: [usize; 3]| [[a, b], [b, c], [c, a]];
    let mut owners: FxHashMap<[usize; 2], usize> =
        (0..triangles.len()).flat_map(|index| edges_of(triangles[index]).map(|edge| (edge, index))).collect();
    let mut doubtful: Vec<_> =
        triangles.iter().flat_map(|&triangle| edges_of(triangle)).filter(|[from, to]| from < to).collect();
    let mut flips_left = MOST_FLIPS_FOR_A_TRIANGLE * triangles.len();
    while flips_left > 0
        && let Some([a, b]) = doubtful.pop()
    {
        let (Some(&one), Some(&other)) = (owners.get(&[a, b]), owners.get(&[b, a])) else { continue };
        let tip =
            |triangle: usize| triangles[triangle].into_iter().find(|&corner| corner != a && corner != b);
        let (Some(c), Some(d)) = (tip(one), tip(other)) else { continue };
        // Each has the cosine and the sine of the angle at a tip, and their product those of the two angles together.
        let angle = |tip: usize, from: usize, to: usize| {
            let (from, to) = (
                (vertices[from] - vertices[tip]).normalize_or_zero(),
                (vertices[to] - vertices[tip]).normalize_or_zero(),
            );
            Vec2::new(from.dot(to), from.perp_dot(to))
        };
        if angle(c, a, b).rotate(angle(d, b, a)).y > -1e-4
            || c == d
            || owners.contains_key(&[c, d])
            || owners.contains_key(&[d, c])
        {
            continue;
        }
        owners.remove(&[a, b]);
        owners.remove(&[b, a]);
        for (index, triangle) in [(one, [c, a, d]), (other, [d, b, c])] {
            triangles[index] = triangle;
            owners.extend(edges_of(triangle).map(|edge| (edge, index)));
        }
        doubtful.extend([[c, a], [a, d], [d, b], [b, c]]);
        flips_left -= 1;
    }
}

/// Gives each fan of triangles around a point a vertex of its own, as where two tips of a star meet. Each vertex on the outline
/// then has one edge that arrives and one that leaves, and so one way out. Returns the new vertices.
fn split_where_parts_touch(vertices: &[Vec2], triangles: &mut [[usize; 3]]) -> Vec<Vec2> {
    // Corners are numbered through all triangles, and each edge is known by the corner that it starts at.
    let old = triangles.as_flattened().to_vec();
    let (next, previous) = (
        |corner: usize| corner / 3 * 3 + (corner + 1) % 3,
        |corner: usize| corner / 3 * 3 + (corner + 2) % 3,
    );
    let edges: FxHashMap<_, _> =
        (0..old.len()).map(|corner| ([old[corner], old[next(corner)]], corner)).collect();
    let neighbours = |corner: usize| {
        let across_leaving = edges.get(&[old[next(corner)], old[corner]]).map(|&twin| next(twin));
        [across_leaving, edges.get(&[old[corner], old[previous(corner)]]).copied()].into_iter().flatten()
    };

    let (mut split, mut is_done, mut fan) = (Vec::new(), vec![false; old.len()], Vec::new());
    for first in 0..old.len() {
        if is_done[first] {
            continue;
        }
        fan.push(first);
        while let Some(corner) = fan.pop() {
            if !std::mem::replace(&mut is_done[corner], true) {
                triangles.as_flattened_mut()[corner] = split.len();
                fan.extend(neighbours(corner));
            }
        }
        split.push(vertices[old[first]]);
    }
    split
}

impl Area {
    /// The area of lyon's triangles for a fill, which do not overlap and all run the same way round.
    pub fn of_fill(vertices: Vec<Vec2>, indices: &[u32]) -> Self {
        let mut triangles: Vec<_> =
            indices.as_chunks().0.iter().map(|corners| corners.map(|index| index as usize)).collect();
        let doubled: f32 = triangles.iter().map(|&triangle| signed_area(&vertices, triangle)).sum();
        if doubled < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        remove_slivers(&vertices, &mut triangles);
        let vertices = split_where_parts_touch(&vertices, &mut triangles);
        Self { edges: outer_edges(&triangles), vertices, triangles, size: doubled.abs() * 0.5 }
    }

    /// The area of a stroke's triangles. They overlap where the path crosses itself, so their outline is filled afresh.
    pub fn of_stroke(vertices: &[Vec2], indices: &[u32]) -> Self {
        let mut first_at = FxHashMap::default();
        let mut shared = |index: u32| {
            *first_at.entry(vertices[index as usize].to_array().map(f32::to_bits)).or_insert(index as usize)
        };
        let clockwise = |[a, b, c]: [usize; 3]| {
            if signed_area(vertices, [a, b, c]) < 0.0 { [c, b, a] } else { [a, b, c] }
        };
        let triangles: Vec<_> =
            indices.as_chunks().0.iter().map(|corners| clockwise(corners.map(&mut shared))).collect();

        let mut leaving = vec![smallvec::SmallVec::<[usize; 2]>::new(); vertices.len()];
        for [from, to] in outer_edges(&triangles) {
            leaving[from].push(to);
        }
        // As many edges leave each vertex as reach it, so following them always leads back to the start.
        let mut outline = lyon::path::Path::builder();
        for start in 0..vertices.len() {
            if !leaving[start].is_empty() {
                let mut at = start;
                outline.begin(vertices[at].to_array().into());
                while let Some(next) = leaving[at].pop() {
                    outline.line_to(vertices[next].to_array().into());
                    at = next;
                }
                outline.close();
            }
        }

        let mut filled = VertexBuffers::<Vec2, u32>::new();
        let mut output =
            BuffersBuilder::new(&mut filled, |vertex: FillVertex| vertex.position().to_array().into());
        // The outline has no curves, and lyon would take points within the tolerance for one.
        let options = FillOptions::non_zero().with_tolerance(1e-4);
        match FillTessellator::new().tessellate_path(&outline.build(), &options, &mut output) {
            Ok(()) => Self::of_fill(filled.vertices, &filled.indices),
            Err(_) => Self::of_fill(vertices.to_vec(), indices),
        }
    }
}
