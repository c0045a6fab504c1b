//! Plays an animation on other nodes than those it was made for.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::number::Scalar;
use crate::pose::Plane;
use crate::{Animation, Cause, Error, NodeId, Rig, quat};

/// For each slot that is driven here, sorted, the slot of the animation that drives it.
#[derive(Debug)]
pub(super) struct Retarget(Vec<(u32, u32)>);

/// Each node's children, in the scene's order.
pub(super) fn children(rig: &Rig) -> Vec<Vec<NodeId>> {
    let mut children = alloc::vec![Vec::new(); rig.len()];
    for node in rig.nodes() {
        rig.parent(node).into_iter().for_each(|parent| children[parent.index()].push(node));
    }
    children
}

impl Retarget {
    /// `node` takes the place of the lowest node that everything the animation drives lies under or on.
    pub fn new(animation: &Animation, node: NodeId, children: &[Vec<NodeId>]) -> Result<Self, Error> {
        let rig = animation.rig();
        let mut paths: BTreeMap<NodeId, Vec<NodeId>> = BTreeMap::new();
        for owner in animation.facts().driven.iter().map(|slot| rig.owner(*slot)) {
            paths.entry(owner).or_insert_with(|| rig.lineage(owner).collect());
        }
        paths.values_mut().for_each(|path| path.reverse());
        let Some(first) = paths.values().next() else { return Ok(Self(Vec::new())) };
        let shared = paths
            .values()
            .map(|path| path.iter().zip(first).take_while(|(a, b)| a == b).count())
            .min()
            .unwrap_or(0);
        if shared == 0 {
            let message = alloc::format!(
                "`{}` drives nodes with no parent in common, so it cannot be played on one",
                animation.name()
            );
            return Err(Cause::Invalid(message).into());
        }
        let mut slots = Vec::new();
        for (source, path) in &paths {
            let counterpart = path[shared - 1..].windows(2).try_fold(node, |own, pair| {
                let place = children[pair[0].index()].binary_search(&pair[1]).unwrap_or_default();
                children[own.index()].get(place).copied().ok_or_else(|| {
                    Cause::Invalid(alloc::format!(
                        "`{}` has no child to stand for `{}`",
                        rig.name(own),
                        rig.name(pair[1])
                    ))
                })
            })?;
            for (property, from) in rig.properties(*source).filter(|(_, channel)| animation.drives(*channel))
            {
                let to = rig
                    .property(counterpart, &property)
                    .ok_or_else(|| Cause::UnknownProperty(rig.name(counterpart).clone(), property))?;
                if to.width() != from.width() {
                    return Err(Cause::Width(from.width(), to.width()).into());
                }
                slots.extend(
                    to.lanes()
                        .zip(from.lanes())
                        .filter(|(_, from)| animation.facts().driven.binary_search(from).is_ok()),
                );
            }
        }
        slots.sort_unstable();
        Ok(Self(slots))
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|(slot, _)| *slot)
    }

    /// The slot of the animation that drives `slot`.
    pub fn source(&self, slot: u32) -> Option<u32> {
        self.0.binary_search_by_key(&slot, |(slot, _)| *slot).ok().map(|index| self.0[index].1)
    }

    /// The value for `slot`. Where a node is and how it is turned are carried over as changes from rest, so that
    /// each card of a row hops in its own place.
    pub fn query<N: Scalar>(&self, rig: &Rig, slot: u32, ask: impl FnOnce(u32) -> [N; 4]) -> [N; 4] {
        let own_rest = rig.layout.read(&rig.rest, slot);
        let Some(source) = self.source(slot) else { return own_rest.map(N::from) };
        let (value, rest) = (ask(source), rig.layout.read(&rig.rest, source));
        match rig.layout.plane_of(slot) {
            _ if rest == own_rest => value,
            Plane::Translation | Plane::Angles => [value[0] - rest[0].into() + own_rest[0].into(); 4],
            Plane::Rotation => quat::renormalize(quat::multiply(
                quat::multiply(own_rest, quat::conjugate(rest)).map(N::from),
                value,
            )),
            _ => value,
        }
    }
}
