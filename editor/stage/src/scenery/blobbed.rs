//! A node whose child spheres and discs merge.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use lissom::{Channel, NodeId, Pose, Property, Rig, Shape};
use lissom_blob::{Ball, Field, Surface};
use lissom_formats::mesh::{Mesh, Vertex};

use crate::geometry::Geometry;
use crate::item::{Item, Placement, Style};
use crate::{Posed, color};

const CELLS: [f32; 2] = [4.0, 192.0];
/// A flat figure's outline shows each corner, and its cells are cheap, so it gets this many for each of a solid's.
const FLAT_CELLS: usize = 3;

pub struct Blobbed {
    pub node: NodeId,
    /// Solid for spheres, flat for discs. A blob with both is two of these.
    style: Style,
    /// Each with its radius.
    pub balls: Vec<(NodeId, Channel)>,
    made: Option<(Recipe, Arc<Geometry>)>,
}

#[derive(PartialEq)]
struct Recipe {
    balls: Vec<Ball>,
    spread: f32,
    cells: usize,
}

impl Blobbed {
    /// `shapes` gives each node's shape.
    pub fn all<'a>(rig: &Rig, shapes: impl Fn(NodeId) -> Option<&'a Shape>) -> Vec<Self> {
        let ball = |node: NodeId| {
            let blob =
                rig.parent(node).filter(|parent| matches!(shapes(*parent), Some(Shape::Blob { .. })))?;
            let style = match shapes(node)? {
                Shape::Sphere { .. } => Style::Solid,
                Shape::Disc { .. } => Style::Flat,
                _ => return None,
            };
            Some((blob, style, (node, rig.property(node, &"radius".into())?)))
        };
        let mut balls: Vec<_> = rig.nodes().filter_map(ball).collect();
        balls.sort_by_key(|(blob, style, _)| (*blob, *style == Style::Flat));
        let blob = |own: &[(NodeId, Style, _)]| {
            let balls = own.iter().map(|(.., ball)| *ball).collect();
            Self { node: own[0].0, style: own[0].1, balls, made: None }
        };
        balls.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(blob).collect()
    }

    /// It is meshed in its own space, so moving it as a whole costs nothing.
    pub fn item(&mut self, posed: Posed) -> Item {
        let recipe = self.recipe(posed.pose);
        let (_, geometry) = match self.made.take().filter(|(last, _)| *last == recipe) {
            Some(made) => self.made.insert(made),
            None => {
                let field = Field::new(recipe.balls.iter().copied(), recipe.spread);
                let is_flat = self.style == Style::Flat;
                let surface =
                    if is_flat { field.flat(recipe.cells * FLAT_CELLS) } else { field.solid(recipe.cells) };
                self.made.insert((recipe, Geometry::new(mesh(surface))))
            }
        };
        let placement = Placement::Rigid(posed.transform(self.node));
        Item { style: self.style, ..Item::new(self.node.index(), geometry.clone(), placement) }
    }

    /// The ball whose surface is nearest to a point in the blob's space.
    pub fn ball_at(&self, point: Vec3) -> Option<NodeId> {
        let distance = |ball: &Ball| ball.place.inverse().transform_point3(point).length();
        let distances = self.balls.iter().zip(self.made.as_ref()?.0.balls.iter().map(distance));
        let seen = distances.filter(|(_, distance)| distance.is_finite());
        seen.min_by(|a, b| a.1.total_cmp(&b.1)).map(|((node, _), _)| *node)
    }

    fn recipe(&self, pose: &Pose) -> Recipe {
        let own = |name: &str| {
            pose.rig().property(self.node, &Property::from(name)).map_or(0.0, |own| pose.number(own))
        };
        let ball = |&(node, radius): &(NodeId, Channel)| {
            let size = Affine3A::from_scale(Vec3::splat(pose.number(radius)));
            let mut place = Affine3A::from(pose.local_matrix(node)) * size;
            if self.style == Style::Flat {
                // A disc counts as its shadow on the blob's plane.
                let [x, y, center] =
                    [place.x_axis, place.y_axis, place.translation].map(|own| own.with_z(0.0));
                place = Affine3A::from_cols(x, y, Vec3::Z.into(), center);
            }
            let color = color::linear_from_srgb(pose.color(node).into());
            Ball { place, color, strength: pose.opacity(node).clamp(0.0, 1.0) }
        };
        let cells = own("resolution").clamp(CELLS[0], CELLS[1]) as usize;
        Recipe { balls: self.balls.iter().map(ball).collect(), spread: own("spread"), cells }
    }
}

fn mesh(Surface { points, indices }: Surface) -> Mesh {
    let vertex = |point: lissom_blob::Point| Vertex {
        color: point.color.extend(1.0).into(),
        ..Vertex::new(point.position, point.normal)
    };
    Mesh { vertices: points.into_iter().map(vertex).collect(), indices, morphs: Vec::new() }
}
