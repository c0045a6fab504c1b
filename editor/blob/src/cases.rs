//! The triangles for each of a cube's 256 cases, derived rather than listed.
//!
//! How the surface crosses a face depends on that face's corners alone, so the two cubes that share it agree, and
//! the mesh has no cracks. A corner's bits are x = 4, y = 1 and z = 2, so that one shift moves along a row.

use std::sync::LazyLock;

/// An edge's lower corner, and its axis.
pub(crate) type Edge = (u8, u8);

const AXIS_BITS: [u8; 3] = [4, 1, 2];

/// By the bits of the corners that are inside: the edges that are crossed, three to a triangle, anticlockwise from
/// outside.
pub(crate) static CASES: LazyLock<Vec<Vec<Edge>>> = LazyLock::new(|| (0..=255).map(triangles).collect());

fn triangles(inside: u8) -> Vec<Edge> {
    let (mut corners, mut links) =
        (Vec::new(), faces().flat_map(|face| links(face, inside)).collect::<Vec<_>>());
    while let Some((first, mut next)) = links.pop() {
        let mut ring = vec![first];
        while let Some(index) = links.iter().position(|(from, _)| *from == next) {
            ring.push(next);
            next = links.swap_remove(index).1;
        }
        // A diagonal that lay in a face could meet one of the neighbour's.
        let is_on = |face: &[u8; 4], (corner, axis): Edge| {
            face.contains(&corner) && face.contains(&(corner | AXIS_BITS[usize::from(axis)]))
        };
        let is_clear = |apex: &usize| {
            let mut others = (2..ring.len() - 1).map(|step| ring[(apex + step) % ring.len()]);
            !others.any(|other| faces().any(|face| is_on(&face, ring[*apex]) && is_on(&face, other)))
        };
        let apex = (0..ring.len()).find(is_clear).unwrap_or(0);
        ring.rotate_left(apex);
        corners.extend(ring[1..].array_windows().flat_map(|[second, third]| [ring[0], *second, *third]));
    }
    corners
}

/// Each face's corners, anticlockwise from outside the cube.
fn faces() -> impl Iterator<Item = [u8; 4]> {
    (0..3).flat_map(|axis| {
        let [out, u, v] = [0, 1, 2].map(|turn| AXIS_BITS[(axis + turn) % 3]);
        [[0, v, u | v, u], [out, out | u, out | u | v, out | v]]
    })
}

/// Going round a face: from each edge that enters the inside, to the next that leaves it.
fn links(face: [u8; 4], inside: u8) -> impl Iterator<Item = (Edge, Edge)> {
    let is_inside = move |place: usize| inside >> face[place % 4] & 1 == 1;
    let edge = move |place: usize| {
        let (a, b) = (face[place % 4], face[(place + 1) % 4]);
        (a & b, AXIS_BITS.iter().position(|bit| *bit == a ^ b).unwrap_or(0) as u8)
    };
    (0..4).filter(move |place| !is_inside(*place) && is_inside(place + 1)).filter_map(move |entry| {
        Some((edge(entry), edge((entry + 1..entry + 4).find(|place| !is_inside(place + 1))?)))
    })
}
