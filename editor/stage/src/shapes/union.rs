//! Removes the overlaps of a stroke's triangles, which would show as bright spots while it is see-through.

use std::collections::BTreeMap;

use glam::Vec3;
use lissom_formats::mesh::{Mesh, Vertex};
use lyon_tessellation::math::point;
use lyon_tessellation::path::Path;

use super::ink::fill_path;
use crate::Bounds;

/// An outline of more edges could cross itself too often to be filled within a frame.
const MAX_EDGES: usize = 8192;

/// Triangles that cover once what those of `mesh`, which lie in a plane of one z, cover at all.
pub fn without_overlaps(mesh: Mesh) -> Mesh {
    let places: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position.into()).collect();
    let bounds: Bounds = places.iter().copied().collect();
    let (center, size, mut edges) = (bounds.center(), bounds.size().length(), outline(&mesh, &places));
    if !size.is_normal() || edges.len() > MAX_EDGES || !places.iter().all(|place| place.is_finite()) {
        return mesh;
    }
    // The tessellator is at its best at about one unit.
    let at = |index: u32| (places[index as usize] - center) / size;
    let mut path = Path::builder();
    while let Some((first, mut next)) = edges.pop() {
        path.begin(point(at(first).x, at(first).y));
        while next != first {
            path.line_to(point(at(next).x, at(next).y));
            // As many edges leave each corner as arrive there.
            next = edges.remove(edges.partition_point(|(from, _)| *from < next)).1;
        }
        path.end(true);
    }
    let vertex = |x: f32, y: f32| Vertex::new(center + Vec3::new(x, y, 0.0) * size, Vec3::Z);
    let filled = fill_path(&path.build(), 1e-5, |at, _| vertex(at.x, at.y));
    if filled.indices.is_empty() { mesh } else { filled }
}

/// The edges, in order, that are left when all triangles run anticlockwise and opposite edges cancel.
fn outline(mesh: &Mesh, places: &[Vec3]) -> Vec<(u32, u32)> {
    let mut runs = BTreeMap::<_, isize>::new();
    for &[a, b, c] in mesh.indices.as_chunks().0 {
        let [first, second, third] = [a, b, c].map(|index| places[index as usize]);
        let sense = if (second - first).cross(third - first).z < 0.0 { -1 } else { 1 };
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *runs.entry((from, to)).or_default() += sense;
            *runs.entry((to, from)).or_default() -= sense;
        }
    }
    runs.into_iter().flat_map(|(edge, count)| std::iter::repeat_n(edge, count.max(0) as usize)).collect()
}
