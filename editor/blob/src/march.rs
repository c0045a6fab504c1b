//! Marching cubes and squares. Cells share their points, so a solid is closed and a flat figure has no seams.

use std::ops::Range;

use glam::{Vec3, Vec3A};

use crate::cases::{AXIS_BITS, CASES};
use crate::field::{Field, LEVEL, Source, probe};
use crate::grid::{Grid, Sheet, union};

/// As a share of an edge.
const LONGEST_STEP: f32 = 0.1;
const UNMADE: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    pub points: Vec<Point>,
    /// Three to a triangle, anticlockwise from outside.
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub position: Vec3,
    /// From the field's gradient, so it is smooth however coarse the grid.
    pub normal: Vec3,
    pub color: Vec3,
}

impl Surface {
    fn add(&mut self, position: Vec3A, normal: Vec3A, color: Vec3A) -> u32 {
        self.points.push(Point { position: position.into(), normal: normal.into(), color: color.into() });
        self.points.len() as u32 - 1
    }

    /// Adds the point where an edge with these values at its ends meets the surface: by a straight line, and then
    /// one step of Newton's method.
    fn add_crossing(&mut self, near: &[Source], from: Vec3A, edge: Vec3A, [low, high]: [f32; 2]) -> u32 {
        let share = (LEVEL - low) / (high - low);
        let (value, gradient, color) = probe(near, from + edge * share);
        // On an edge that only grazes the surface the step means little, so it is kept short.
        let step = ((LEVEL - value) / gradient.dot(edge)).clamp(-LONGEST_STEP, LONGEST_STEP);
        let share = if step.is_nan() { share } else { (share + step).clamp(0.0, 1.0) };
        self.add(from + edge * share, -gradient.normalize_or(edge.normalize() * (high - low).signum()), color)
    }
}

/// The cells that have a corner in any of `spans`.
fn cells_touching<const N: usize>(spans: [&Range<usize>; N]) -> Range<usize> {
    let all = spans.into_iter().fold(0..0, |all, span| union(&all, span));
    all.start.saturating_sub(1)..all.end
}

impl Field {
    /// The closed surface, with `cells` along the longest side of what the field reaches.
    pub fn solid(&self, cells: usize) -> Surface {
        self.march(cells, |sheet, near, grid, z| {
            if (1..grid.counts.z - 1).contains(&z) {
                sheet.splat(near, grid, z)
            } else {
                sheet.splat(&[], grid, z)
            }
        })
    }

    /// The same by evaluating every cell: the plain way, which [`solid`](Self::solid) is tested and timed against.
    pub fn solid_from_every_cell(&self, cells: usize) -> Surface {
        self.march(cells, |sheet, _, grid, z| sheet.evaluate(self, grid, z))
    }

    fn march(&self, cells: usize, fill: impl Fn(&mut Sheet, &[Source], &Grid, usize)) -> Surface {
        let mut surface = Surface::default();
        let Some(grid) = Grid::around(self, cells, Vec3::ONE) else { return surface };
        let (width, cases) = (grid.counts.x, &CASES[..]);
        let mut sheets = [(); 2].map(|()| Sheet::new(&grid));
        // The point on each edge that leaves a corner of the two sheets.
        let mut made = [(); 2].map(|()| vec![[UNMADE; 3]; width * grid.counts.y]);
        let (mut near, mut nearer) = (Vec::new(), Vec::new());
        for z in 0..grid.counts.z - 1 {
            near.clear();
            near.extend(reaching(&self.sources, 2, grid.corner(0, 0, z).z, grid.step));
            sheets.swap(0, 1);
            made.swap(0, 1);
            fill(&mut sheets[1], &near, &grid, z + 1);
            made[1].fill([UNMADE; 3]);
            for y in 0..grid.counts.y - 1 {
                let places = [(0, y), (0, y + 1), (1, y), (1, y + 1)];
                let run = cells_touching(places.map(|(sheet, y)| &sheets[sheet].spans[y]));
                if run.is_empty() {
                    continue;
                }
                nearer.clear();
                nearer.extend(reaching(&near, 1, grid.corner(0, y, z).y, grid.step));
                let rows = places.map(|(sheet, y)| sheets[sheet].row(y));
                // The run starts outside the surface.
                let mut inside = 0;
                for x in run {
                    inside = (0..4).fold(inside >> 4, |bits, row| {
                        bits | usize::from(rows[row][x + 1] > LEVEL) << (4 + row)
                    });
                    if inside == 0 || inside == 255 {
                        continue;
                    }
                    let (case, mut points) = (&cases[inside], [0; 12]);
                    for (point, &(corner, axis)) in points.iter_mut().zip(&case.edges) {
                        let (corner, axis) = (usize::from(corner), usize::from(axis));
                        let (own_x, own_y, up) = (x + (corner >> 2), y + (corner & 1), corner >> 1 & 1);
                        let known = &mut made[up][own_y * width + own_x][axis];
                        if *known == UNMADE {
                            let ends = [corner, corner | usize::from(AXIS_BITS[axis])];
                            let values = ends.map(|end| rows[end & 3][x + (end >> 2)]);
                            let (from, edge) =
                                (grid.corner(own_x, own_y, z + up), Vec3A::AXES[axis] * grid.step);
                            *known = surface.add_crossing(&nearer, from, edge, values);
                        }
                        *point = *known;
                    }
                    surface.indices.extend(case.corners.iter().map(|place| points[usize::from(*place)]));
                }
            }
        }
        surface
    }

    /// The filled figure in the plane z = 0, facing +z, with `cells` along its longer side.
    pub fn flat(&self, cells: usize) -> Surface {
        let mut surface = Surface::default();
        let Some(grid) = Grid::around(self, cells, Vec3::new(1.0, 1.0, 0.0)) else { return surface };
        let mut sheet = Sheet::new(&grid);
        sheet.splat(&self.sources, &grid, 0);
        // For each corner, the points on the edges that leave it along x and y, and its own.
        let mut made = vec![[UNMADE; 3]; grid.counts.x * grid.counts.y];
        let (mut near, mut ring) = (Vec::new(), Vec::new());
        for y in 0..grid.counts.y - 1 {
            near.clear();
            near.extend(reaching(&self.sources, 1, grid.corner(0, y, 0).y, grid.step));
            for x in cells_touching([&sheet.spans[y], &sheet.spans[y + 1]]) {
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
                let value = |(x, y): (usize, usize)| sheet.row(y)[x];
                let mut point = |(x, y): (usize, usize), which: usize, ends: [f32; 2]| {
                    let (known, at) = (&mut made[y * grid.counts.x + x][which], grid.corner(x, y, 0));
                    if *known == UNMADE {
                        *known = match which {
                            2 => surface.add(at, Vec3A::Z, probe(&near, at).2),
                            axis => surface.add_crossing(&near, at, Vec3A::AXES[axis] * grid.step, ends),
                        };
                    }
                    *known
                };
                // The inside corners and the crossings, in order round the cell, are a convex polygon.
                ring.clear();
                for (side, corner) in corners.into_iter().enumerate() {
                    let next = corners[(side + 1) % 4];
                    let (low, high) = (corner.min(next), corner.max(next));
                    let ends = [low, high].map(value);
                    ring.extend((value(corner) > LEVEL).then(|| point(corner, 2, ends)));
                    ring.extend(((ends[0] > LEVEL) != (ends[1] > LEVEL)).then(|| point(low, side % 2, ends)));
                }
                surface.indices.extend(ring.windows(2).skip(1).flat_map(|pair| [ring[0], pair[0], pair[1]]));
            }
        }
        surface.points.iter_mut().for_each(|point| point.normal = Vec3::Z);
        surface
    }
}

/// The sources that reach the slab from `at` to `at + depth` along `axis`.
fn reaching(sources: &[Source], axis: usize, at: f32, depth: f32) -> impl Iterator<Item = &Source> {
    sources.iter().filter(move |source| source.high[axis] > at && source.low[axis] < at + depth)
}
