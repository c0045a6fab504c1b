//! Marching cubes and squares. Cells share their points, so a solid is closed and a flat figure has no seams.

use std::array::from_fn;

use glam::{Vec3, Vec3A};

use crate::cases::CASES;
use crate::field::{Field, LEVEL, Source, reaching};
use crate::grid::Grid;
use crate::sheet::{Sheet, WORD, each_bit};
use crate::surface::{Crossing, Draft, Surface};

/// Two sheets and the cells between them.
struct Slab<'a> {
    grid: &'a Grid,
    /// Of the lower sheet.
    z: usize,
    sheets: [Sheet; 2],
    /// The points on the edges along each axis from each corner of two sheets, which take turns to be the lower.
    /// Only those of edges that are crossed mean anything.
    points: Vec<[u32; 3]>,
}

impl Slab<'_> {
    fn place(&self, x: usize, y: usize, sheet: usize) -> usize {
        ((self.z + sheet) % 2 * self.grid.counts.y + y) * self.grid.counts.x + x
    }

    /// Those within the upper sheet and between the two. The lower sheet has its own from the slab before.
    fn add_points(&mut self, draft: &mut Draft) {
        let grid = self.grid;
        for y in 0..grid.counts.y - 1 {
            for word in 0..self.sheets[1].words {
                let [lower, upper] = &self.sheets;
                let [own, along_x] = upper.inside(word, y);
                let others = [along_x, upper.inside(word, y + 1)[0], lower.inside(word, y)[0]];
                for (axis, other) in others.into_iter().enumerate() {
                    for x in each_bit(own ^ other).map(|bit| word * WORD + bit) {
                        let sheet = usize::from(axis < 2);
                        let far = upper.value(x + usize::from(axis == 0), y + usize::from(axis == 1));
                        let place = self.place(x, y, sheet);
                        self.points[place][axis] = draft.add(Crossing {
                            from: grid.corner(x, y, self.z + sheet),
                            edge: Vec3A::AXES[axis] * grid.step,
                            ends: [self.sheets[sheet].value(x, y), far],
                        });
                    }
                }
            }
        }
    }

    fn add_triangles(&self, indices: &mut Vec<u32>) {
        let cases = &CASES[..];
        let corners: [usize; 8] = from_fn(|corner| self.place(corner >> 2, corner & 1, corner >> 1 & 1));
        for y in 0..self.grid.counts.y - 1 {
            for word in 0..self.sheets[1].words {
                let rows: [_; 4] = from_fn(|row| self.sheets[row >> 1].inside(word, y + (row & 1)));
                let inside: [u64; 8] = from_fn(|corner| rows[corner & 3][corner >> 2]);
                let crossed = inside.iter().fold(0, |crossed, own| crossed | own ^ inside[0]);
                for bit in each_bit(crossed) {
                    let case = inside.iter().rev().fold(0, |case, own| case << 1 | own >> bit & 1);
                    let cell = y * self.grid.counts.x + word * WORD + bit;
                    indices.extend(cases[case as usize].iter().map(|&(corner, axis)| {
                        self.points[cell + corners[usize::from(corner & 7)]][usize::from(axis)]
                    }));
                }
            }
        }
    }
}

impl Field {
    /// The closed surface, with `cells` along the longest side of what the field reaches.
    pub fn solid(&self, cells: usize) -> Surface {
        self.march(cells, |sheet, near, grid, z| {
            sheet.splat(if z < grid.counts.z - 1 { near } else { &[] }, grid, z)
        })
    }

    /// The same by evaluating every cell: the plain way, which [`solid`](Self::solid) is tested and timed against.
    pub fn solid_from_every_cell(&self, cells: usize) -> Surface {
        self.march(cells, |sheet, _, grid, z| sheet.evaluate(self, grid, z))
    }

    fn march(&self, cells: usize, fill: impl Fn(&mut Sheet, &[Source], &Grid, usize)) -> Surface {
        let Some(grid) = &Grid::around(self, cells, Vec3::ONE) else { return Surface::default() };
        let points = vec![[0; 3]; 2 * grid.counts.x * grid.counts.y];
        let mut slab = Slab { grid, z: 0, sheets: from_fn(|_| Sheet::new(grid)), points };
        let (mut draft, mut near) = (Draft::default(), Vec::new());
        for z in 0..grid.counts.z - 1 {
            near.clear();
            near.extend(reaching(&self.sources, 2, grid.corner(0, 0, z).z, grid.step));
            slab.z = z;
            slab.sheets.swap(0, 1);
            fill(&mut slab.sheets[1], &near, grid, z + 1);
            slab.add_points(&mut draft);
            draft.place(&near);
            slab.add_triangles(&mut draft.surface.indices);
        }
        draft.surface
    }

    /// The filled figure in the plane z = 0, facing +z, with `cells` along its longer side.
    pub fn flat(&self, cells: usize) -> Surface {
        let Some(grid) = Grid::around(self, cells, Vec3::new(1.0, 1.0, 0.0)) else {
            return Surface::default();
        };
        let (mut draft, mut sheet) = (Draft::default(), Sheet::new(&grid));
        sheet.splat(&self.sources, &grid, 0);
        // For each corner, the points on the edges that leave it along x and y, and its own.
        let mut made = vec![[None; 3]; grid.counts.x * grid.counts.y];
        let (mut near, mut ring) = (Vec::new(), Vec::new());
        for y in 0..grid.counts.y - 1 {
            let touching = (0..sheet.words).flat_map(|word| {
                let corners = [y, y + 1].map(|y| sheet.inside(word, y));
                each_bit(corners.as_flattened().iter().fold(0, |any, own| any | own))
                    .map(move |bit| word * WORD + bit)
            });
            for x in touching {
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
                let value = |(x, y): (usize, usize)| sheet.value(x, y);
                let mut point = |(x, y): (usize, usize), which: usize, ends: [f32; 2]| {
                    let from = grid.corner(x, y, 0);
                    *made[y * grid.counts.x + x][which].get_or_insert_with(|| match which {
                        2 => draft.add(Crossing::at(from)),
                        axis => draft.add(Crossing { from, edge: Vec3A::AXES[axis] * grid.step, ends }),
                    })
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
                let fan = ring.array_windows().skip(1).flat_map(|[second, third]| [ring[0], *second, *third]);
                draft.surface.indices.extend(fan);
            }
            near.clear();
            near.extend(reaching(&self.sources, 1, grid.corner(0, y, 0).y, grid.step));
            draft.place(&near);
        }
        draft.surface.points.iter_mut().for_each(|point| point.normal = Vec3::Z);
        draft.surface
    }
}
