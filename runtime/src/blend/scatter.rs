//! Points scattered in a plane: barycentric weights in their Delaunay triangles, and the nearest edge outside.

use alloc::vec::Vec;

use crate::number::Scalar;

type Point = [f64; 2];

#[derive(Debug)]
pub(super) struct Scatter {
    points: Vec<Point>,
    pub triangles: Vec<[usize; 3]>,
    /// The outline; for points in a line, the steps along it.
    edges: Vec<[usize; 2]>,
}

/// Twice the signed area of the triangle.
fn area([a, b, c]: [Point; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// How far along the line from `a` to `b` the foot of `point` lies.
fn along([a, b]: [Point; 2], point: Point) -> f64 {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    ((point[0] - a[0]) * x + (point[1] - a[1]) * y) / (x * x + y * y)
}

impl Scatter {
    /// At least two `places`, all different.
    pub fn new(places: &[&[f32]]) -> Self {
        let points: Vec<Point> = places.iter().map(|place| [place[0].into(), place[1].into()]).collect();
        let mut line: Vec<usize> = (0..points.len()).collect();
        let spread = |axis: usize| {
            points.iter().map(|point| (point[axis] - points[0][axis]).abs()).fold(0.0, f64::max)
        };
        let axis = usize::from(spread(1) > spread(0));
        line.sort_by(|a, b| points[*a][axis].total_cmp(&points[*b][axis]));
        let ends = [line[0], line[line.len() - 1]].map(|end| points[end]);
        // Decimals that were meant to lie on a line miss it by their rounding, and would make slivers.
        let size = ends.iter().flatten().fold(spread(axis), |size, number| size.max(number.abs()));
        if points.iter().all(|point| area([ends[0], ends[1], *point]).abs() <= 1e-6 * size * spread(axis)) {
            return Self {
                points,
                triangles: Vec::new(),
                edges: line.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
            };
        }
        // Scaled by a power of two, which is exact, because the library takes very near points to be one.
        let scale = libm::scalbn(1.0, 60 - libm::ilogb(size));
        let scaled: Vec<_> =
            points.iter().map(|[x, y]| delaunator::Point { x: x * scale, y: y * scale }).collect();
        let mesh = delaunator::triangulate(&scaled);
        let triangles = mesh.triangles.as_chunks().0.to_vec();
        let edges =
            mesh.hull.iter().zip(mesh.hull.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]).collect();
        Self { points, triangles, edges }
    }

    pub fn cost(&self) -> usize {
        self.triangles.len() + self.edges.len()
    }

    /// Weights are found in f64. Within one triangle or edge they are linear in the cursor, which gives their
    /// derivatives.
    pub fn weights<N: Scalar>(&self, cursor: [N; 2]) -> [(usize, N); 3] {
        let at: Point = cursor.map(|number| number.value().into());
        let linear = |weight: &dyn Fn(Point) -> f64| {
            let here = weight(at);
            if !N::HAS_DERIVATIVES {
                return N::from(here as f32);
            }
            let change = |axis: usize, to: Point| {
                (cursor[axis] - cursor[axis].value().into()) * ((weight(to) - here) as f32).into()
            };
            N::from(here as f32) + change(0, [at[0] + 1.0, at[1]]) + change(1, [at[0], at[1] + 1.0])
        };
        for triangle in &self.triangles {
            let corners = triangle.map(|corner| self.points[corner]);
            let part =
                |corner: usize, at: Point| area([at, corners[(corner + 1) % 3], corners[(corner + 2) % 3]]);
            let whole = area(corners);
            if whole != 0.0 && (0..3).all(|corner| part(corner, at) * whole >= -1e-12 * whole * whole) {
                return [0, 1, 2].map(|corner| (triangle[corner], linear(&|at| part(corner, at) / whole)));
            }
        }
        let ends = |edge: &[usize; 2]| edge.map(|end| self.points[end]);
        let squared_distance = |edge: &[usize; 2]| {
            let ([a, b], share) = (ends(edge), along(ends(edge), at).clamp(0.0, 1.0));
            let [x, y] = [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis]) - at[axis]);
            x * x + y * y
        };
        let nearest =
            self.edges.iter().map(|edge| (squared_distance(edge), edge)).min_by(|a, b| a.0.total_cmp(&b.0));
        let edge = nearest.map_or([0, 1], |(_, edge)| *edge);
        let share = match along(ends(&edge), at) {
            ..=0.0 => N::from(0.0),
            1.0.. => N::from(1.0),
            _ => linear(&|at| along(ends(&edge), at)),
        };
        [(edge[0], N::from(1.0) - share), (edge[1], share), (0, 0.0.into())]
    }
}
