//! The fields of shapes that are not properties.

use glam::Vec3;
use lissom::{FieldMut, Shape, Spline};

use super::properties::set_shape;
use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

fn shape(draft: &Draft, node: &str) -> Edited<Shape> {
    let shape = draft.scene().node(node).and_then(|node| node.shape.clone());
    shape.ok_or_else(|| Refusal::new(format!("`{node}` has no shape")))
}

/// Lets `change` set one field of a node's shape. The animation of any point that it removes goes too.
pub fn change_shape_field(
    draft: &mut Draft,
    node: &str,
    field: &str,
    change: impl FnOnce(FieldMut),
) -> Edited {
    let mut shape = shape(draft, node)?;
    change(shape.field_mut(field).ok_or_else(|| Refusal::new(format!("`{node}` has no `{field}`")))?);
    set_shape(draft, node, Some(shape))
}

/// How many points make one segment.
fn stride(shape: &Shape) -> usize {
    match shape {
        Shape::Path { spline: Spline::Bezier, .. } => 3,
        Shape::Path { spline: Spline::Hermite, .. } => 2,
        _ => 1,
    }
}

/// Adds a segment to the end of a path, or a corner to a polygon.
pub fn add_segment(draft: &mut Draft, node: &str) -> Edited {
    let shape = shape(draft, node)?;
    change_shape_field(draft, node, "points", |field| {
        let FieldMut::Points(points) = field else { return };
        let back = |steps: usize| {
            Vec3::from(points.len().checked_sub(steps).map_or([0.0; 3], |index| points[index]))
        };
        let onward = Some(back(1) - back(2)).filter(|step| *step != Vec3::ZERO).unwrap_or(Vec3::X);
        let new = match shape {
            Shape::Path { spline: Spline::Hermite, .. } => vec![back(2) + back(1), back(1)],
            Shape::Polygon { .. } => vec![back(1).midpoint(back(points.len()))],
            _ => (1..=stride(&shape)).map(|step| back(1) + onward * step as f32).collect(),
        };
        points.extend(new.into_iter().map(<[f32; 3]>::from));
    })
}

/// Removes the last segment of a path, or the last corner of a polygon.
pub fn remove_segment(draft: &mut Draft, node: &str) -> Edited {
    let stride = stride(&shape(draft, node)?);
    change_shape_field(draft, node, "points", |field| {
        if let FieldMut::Points(points) = field {
            points.truncate(points.len().saturating_sub(stride));
        }
    })
}
