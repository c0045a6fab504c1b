//! Plays two animations in the runtime, and finds where they are farthest apart.

use glam::Vec3A;
use lissom::{Library, NodeId, World};

use crate::Error;
use crate::Stray;
use crate::field::axes;
use crate::grid::{Grid, WINDOW};
use crate::work::Stages;

/// How many times are looked at in each cell.
const CHECKS: usize = 16;

/// Over every node, and every point `radius` from one. `None` if they never differ.
pub fn worst(
    original: &Library,
    reduced: &Library,
    grid: &Grid,
    radius: f32,
    stages: &mut Stages,
) -> Result<Option<Stray>, Error> {
    let (rig, windows) = (original.rig(), grid.windows(WINDOW, false));
    let found = stages.run(windows.len(), |window| {
        let mut played = [original, reduced]
            .map(|library| (&library.animations()[0], library.rest_pose(), World::default()));
        let (mut most, mut place) = (0.0, None);
        for time in grid.samples(windows[window].clone(), CHECKS) {
            for (animation, pose, world) in &mut played {
                animation.sample(time, pose);
                world.update(pose);
            }
            for node in rig.nodes() {
                let distance = distance(&played[0].2, &played[1].2, node, radius);
                if distance > most {
                    (most, place) = (distance, Some((node, time)));
                }
            }
        }
        place.map(|(node, time)| Stray { distance: most, node: rig.name(node).clone(), time })
    })?;
    Ok(found.into_iter().flatten().max_by(|a, b| a.distance.total_cmp(&b.distance)))
}

/// Exact for a shift and a turn, and a bound where the node is stretched too.
fn distance(was: &World, is: &World, node: NodeId, radius: f32) -> f32 {
    let (shift, frame) = (Vec3A::from(is.position(node)) - Vec3A::from(was.position(node)), axes(was, node));
    let change = (axes(is, node) - frame) * frame.inverse();
    // A node that is scaled to nothing has no points around it.
    if !change.is_finite() {
        return shift.length();
    }
    let (skew, even) = ((change - change.transpose()) * 0.5, (change + change.transpose()) * 0.5);
    let turn = Vec3A::new(skew.y_axis.z, skew.z_axis.x, skew.x_axis.y);
    let square = even * even;
    let strain = (square.x_axis.abs() + square.y_axis.abs() + square.z_axis.abs()).max_element().sqrt();
    let swing = turn * radius;
    let square = shift.length_squared() + swing.length_squared() + 2.0 * shift.cross(swing).length();
    square.sqrt() + strain * radius
}
