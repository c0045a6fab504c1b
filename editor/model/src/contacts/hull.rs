//! A posed shape as convex geometry, stretched and skewed as its node is.

use glam::{Affine3A, DAffine3, DMat3, DVec3};
use lissom::{Node, NodeId, Pose, Property, Shape, World};
use parry3d_f64::math::{Pose as Placement, Vector};
use parry3d_f64::query::ClosestPoints;
use parry3d_f64::query::details::closest_points_support_map_support_map;
use parry3d_f64::shape::SupportMap;

/// Shapes touch within this share of the smaller one's size, which lets one rest on another in `f32`.
const TOUCH: f64 = 1e-4;

/// The convex hull of some corners, swept by an ellipsoid and then by a sphere, in the world.
#[derive(Clone, Debug)]
pub(super) struct Hull {
    pub transform: DAffine3,
    corners: Vec<DVec3>,
    /// Takes the unit sphere to the ellipsoid, which may be flat.
    rounding: DMat3,
    /// A true sphere is kept apart, since distances to what is left are then exact.
    margin: f64,
    center: DVec3,
    /// Of a sphere about the centre that holds it all.
    radius: f64,
}

/// The corners and the radii of a shape in its own space, if it is one that can be touched.
fn parts(shape: &Shape) -> Option<(Vec<DVec3>, DVec3)> {
    let wide = |x: f32, y: f32, z: f32| DVec3::new(x.into(), y.into(), z.into());
    let point = |[x, y, z]: [f32; 3]| wide(x, y, z);
    let signs = |corner: u8| DVec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 }));
    let cuboid = |size: DVec3| (0..8).map(|corner| size * signs(corner)).collect();
    let axis = |height: f32| vec![wide(0.0, height / 2.0, 0.0), wide(0.0, -height / 2.0, 0.0)];
    let flat = |radius: f32| wide(radius, radius, 0.0);
    Some(match *shape {
        Shape::Box { size } => (cuboid(point(size)), DVec3::ZERO),
        Shape::Plane { size: [x, z] } => (cuboid(wide(x, 0.0, z)), DVec3::ZERO),
        Shape::Sphere { radius } => (vec![DVec3::ZERO], point([radius; 3])),
        Shape::Capsule { radius, height } => (axis(height), point([radius; 3])),
        Shape::Cylinder { radius, height } => (axis(height), wide(radius, 0.0, radius)),
        Shape::Disc { radius } => (vec![DVec3::ZERO], flat(radius)),
        Shape::Rectangle { size: [x, y], corner, thickness, .. } => {
            let corner = corner.min(x.abs().min(y.abs()) / 2.0).max(0.0);
            (cuboid(wide(x.abs(), y.abs(), 0.0) - flat(2.0 * corner)), flat(corner + thickness / 2.0))
        }
        Shape::Line { from, to, thickness, .. } => (vec![point(from), point(to)], flat(thickness / 2.0)),
        Shape::Polygon { ref points, thickness, .. } if !points.is_empty() => {
            (points.iter().copied().map(point).collect(), flat(thickness / 2.0))
        }
        _ => return None,
    })
}

pub(super) fn is_solid(node: &Node) -> bool {
    node.shape.as_ref().and_then(parts).is_some()
}

impl Hull {
    /// A node with no shape that can be touched is a point.
    pub fn new(id: NodeId, node: &Node, pose: &Pose, world: &World) -> Self {
        let posed = |rest: &Shape| {
            let mut shape = rest.clone();
            for (name, _) in rest.parameters() {
                let channel = pose.rig().property(id, &Property::Named(name.as_ref().into()))?;
                shape.parameter_mut(&name)?.copy_from_slice(&pose.get(channel));
            }
            parts(&shape)
        };
        let (mut corners, radii) =
            node.shape.as_ref().and_then(posed).unwrap_or((vec![DVec3::ZERO], DVec3::ZERO));
        let transform = Affine3A::from(world.matrix(id)).as_daffine3();
        corners.iter_mut().for_each(|corner| *corner = transform.transform_point3(*corner));
        let rounding = transform.matrix3 * DMat3::from_diagonal(radii);
        let (square, size) = (rounding * rounding.transpose(), longest(rounding));
        let is_sphere = square.abs_diff_eq(DMat3::IDENTITY * size * size, 1e-5 * size * size);
        let (rounding, margin) = if is_sphere { (DMat3::ZERO, size) } else { (rounding, 0.0) };
        let center = corners.iter().sum::<DVec3>() / corners.len() as f64;
        let farthest = corners.iter().map(|corner| corner.distance(center)).fold(0.0, f64::max);
        Self { transform, corners, rounding, margin, center, radius: farthest + margin + stretch(rounding) }
    }

    /// The gap within which the two count as touching.
    pub fn tolerance(&self, other: &Self) -> f64 {
        let size = if self.radius.min(other.radius) > 0.0 { self.radius.min(other.radius) } else { TOUCH };
        let extent = |hull: &Self| hull.center.abs().max_element();
        TOUCH * size + 4.0 * f64::from(f32::EPSILON) * extent(self).max(extent(other))
    }

    /// The gap is at least this.
    pub fn clearance(&self, other: &Self) -> f64 {
        self.center.distance(other.center) - self.radius - other.radius
    }

    pub fn gap(&self, other: &Self) -> f64 {
        self.nearest(other).map_or(0.0, |(own, theirs)| own.distance(theirs)) - self.margin - other.margin
    }

    /// The point of `other` that is nearest, and the direction from it to this one. There is none deep inside.
    pub fn touch(&self, other: &Self) -> Option<(DVec3, DVec3)> {
        let (own, theirs) = self.nearest(other)?;
        let normal = (own - theirs).try_normalize()?;
        Some((theirs + normal * other.margin, normal))
    }

    /// Without the margins.
    fn nearest(&self, other: &Self) -> Option<(DVec3, DVec3)> {
        let between = Placement::from_translation(Vector::from_array((other.center - self.center).into()));
        match closest_points_support_map_support_map(&between, self, other, f64::MAX) {
            ClosestPoints::WithinMargin(own, theirs) => Some((
                self.center + DVec3::from(own.to_array()),
                other.center + DVec3::from(theirs.to_array()),
            )),
            ClosestPoints::Intersecting | ClosestPoints::Disjoint => None,
        }
    }

    /// How far its centre goes in becoming `later`, and the most that any of its surface goes besides.
    pub fn travel(&self, later: &Self) -> (DVec3, f64) {
        let shift = later.center - self.center;
        let corners = self.corners.iter().zip(&later.corners).map(|(from, to)| (to - from).distance(shift));
        let swell = stretch(later.rounding - self.rounding) + (later.margin - self.margin).abs();
        (shift, corners.fold(0.0, f64::max) + swell)
    }
}

fn longest(matrix: DMat3) -> f64 {
    (0..3).map(|column| matrix.col(column).length()).fold(0.0, f64::max)
}

/// At least the most that a matrix lengthens anything.
fn stretch(matrix: DMat3) -> f64 {
    (0..3).map(|column| matrix.col(column).length_squared()).sum::<f64>().sqrt()
}

/// About the centre, and without the margin.
impl SupportMap for Hull {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let direction = DVec3::from(direction.to_array());
        let corner = self.corners.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        let round = self.rounding * (self.rounding.transpose() * direction).normalize_or_zero();
        Vector::from_array((corner.map_or(DVec3::ZERO, |corner| corner - self.center) + round).into())
    }
}
