//! Finds the route of each `Follow`. Followers with one parent share a path's.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::error::Within;
use crate::inputs::Inputs;
use crate::physics::Route;
use crate::pose::Plane;
use crate::simd::Slots;
use crate::vector::{Quaternion, Vector};
use crate::{Cause, Error, Follow, Name, NodeId, Rig, check, quat};

/// The path, the follower's parent, and the bits of its axes.
type Key = (NodeId, Option<NodeId>, Option<[[u64; 3]; 2]>);

#[derive(Default)]
pub(super) struct Routes {
    pub all: Vec<Route>,
    known: BTreeMap<Key, u32>,
}

impl Routes {
    /// Checks `follow`, and returns the index of its route.
    pub fn find(
        &mut self,
        follow: &Follow,
        node: NodeId,
        path: &Name,
        inputs: &mut Inputs<'_>,
    ) -> Result<u32, Error> {
        let rig = inputs.rig;
        for (field, share) in [("from", follow.from), ("to", follow.to)] {
            check::require(share.abs() <= 1e4, "a share of a path lies within ±10000").field(field)?;
        }
        check::ease(follow.ease).field("ease")?;
        let (path, axes) = (rig.node(path).field("path")?, axes(follow)?);
        let key = (path, rig.parent(node), axes.map(|axes| axes.map(|axis| axis.0.map(f64::to_bits))));
        if !self.known.contains_key(&key) {
            self.all.push(route(path, node, axes, inputs).field("path")?);
        }
        Ok(*self.known.entry(key).or_insert(self.all.len() as u32 - 1))
    }
}

/// The follower's axes that go along the path and across it. One that goes backwards faces backwards.
fn axes(follow: &Follow) -> Result<Option<[Vector; 2]>, Error> {
    check::numbers(&follow.up).field("up")?;
    let Some(face) = follow.face else { return Ok(None) };
    check::numbers(&face).field("face")?;
    let forward = Vector::from(face).unit().ok_or(Cause::Invalid("an axis cannot be all zeros".into()));
    let forward = forward.field("face")? * if follow.to < follow.from { -1.0 } else { 1.0 };
    // A rocket that flies along its y has no use for `up`.
    let mut ups = [follow.up.into(), Vector::Z, Vector::Y].into_iter().filter_map(|up| up.side_of(forward));
    Ok(ups.next().map(|up| [forward, up]))
}

fn route(
    path: NodeId,
    node: NodeId,
    axes: Option<[Vector; 2]>,
    inputs: &mut Inputs<'_>,
) -> Result<Route, Cause> {
    let rig = inputs.rig;
    let shape = rig.path(path).ok_or_else(|| {
        Cause::Invalid(alloc::format!(
            "`{}` is not a Path, Polygon, Line, Arrow, Ring or Arc",
            rig.name(path)
        ))
    })?;
    // Up from the path to the lowest node that it shares with the follower's parent, and down again.
    let mut rising: Vec<_> = rig.lineage(path).collect();
    let mut falling: Vec<_> = rig.lineage(node).skip(1).collect();
    check::require(!rising.contains(&node), "a node cannot follow itself, or a path that moves with it")?;
    let (segments, closed) = shape.outline();
    inputs.spend((rising.len() + falling.len()) as u64 * (1 + segments.len() as u64))?;
    while !rising.is_empty() && rising.last() == falling.last() {
        rising.pop();
        falling.pop();
    }
    let [rising, falling] =
        [rising, falling].map(|nodes| nodes.iter().map(|node| rest(rig, *node)).collect::<Vec<_>>());
    let is_flat = falling.iter().any(|(_, _, scale)| scale.0.contains(&0.0));
    check::require(
        !is_flat,
        "the follower's parent has a scale of 0 at rest, so the path has no place in it",
    )?;
    let carry = |point: Vector| {
        let shared =
            rising.iter().fold(point, |point, (place, turn, scale)| (point * *scale).rotated(*turn) + *place);
        falling.iter().rfold(shared, |point, (place, turn, scale)| {
            (point - *place).rotated(quat::conjugate(*turn)) * Vector(scale.0.map(f64::recip))
        })
    };
    Route::new(segments.into_iter().map(|segment| segment.map(carry)), closed, axes, |work| {
        inputs.spend(work)
    })
}

/// A node's translation, rotation and scale at rest.
fn rest(rig: &Rig, node: NodeId) -> (Vector, Quaternion, Vector) {
    let vector = |plane| [0, 1, 2].map(|axis| rig.rest.number(rig.layout.channel(node, plane).slot(axis)));
    let rotation = rig.rest.quaternion(rig.layout.channel(node, Plane::Rotation).first);
    let turn = quat::normalize(quat::with_angles(rotation, vector(Plane::Angles)).map(f64::from));
    (vector(Plane::Translation).into(), turn, vector(Plane::Scale).into())
}
