//! Two-bone inverse kinematics and aiming: as functions on a pose (`solve`), and as constraints in a scene.

mod solve;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::error::Within;
use crate::order::needs_first;
use crate::pose::{Constraint, Goal};
use crate::vector::Vector;
use crate::{Aim, Cause, Error, Node, NodeId, Pose, Property, Reach, Rig, Spot, check, limits};

/// The rig of `nodes`, with each constraint after those that move what it looks at.
pub(crate) fn rig(nodes: &[Node]) -> Result<Rig, Error> {
    let mut rig = Rig::new(nodes)?;
    let spot = |node: NodeId| move || Spot::Node(node.index(), nodes[node.index()].name.clone());
    let mut all = Vec::new();
    for (id, node) in rig.nodes().zip(nodes) {
        all.extend(
            node.reach
                .as_ref()
                .map(|reach| resolve_reach(&rig, id, reach))
                .transpose()
                .field("reach")
                .within(spot(id))?,
        );
        all.extend(
            node.aim
                .as_ref()
                .map(|aim| resolve_aim(&rig, id, aim))
                .transpose()
                .field("aim")
                .within(spot(id))?,
        );
    }
    let mut movers: BTreeMap<NodeId, Vec<usize>> = BTreeMap::new();
    let mut work = 0;
    for (index, constraint) in all.iter().enumerate() {
        moved(&rig, constraint).for_each(|node| movers.entry(node).or_default().push(index));
        work += 8 * watched(&rig, constraint).count() + rig.lineage(constraint.node).count();
        check::limit(work, limits::WORK as usize, "units of work in one sample")
            .within(spot(constraint.node))?;
    }
    let needs = |index: usize| {
        let movers_of = |node| movers.get(&node).into_iter().flatten().copied();
        // A limb's solution does not depend on how its end is turned, so the end may also aim.
        let own = usize::from(matches!(all[index].goal, Goal::Reach { .. }));
        let above =
            rig.lineage(all[index].node).skip(own).flat_map(movers_of).filter(move |other| *other != index);
        above.chain(watched(&rig, &all[index]).flat_map(movers_of))
    };
    let order = needs_first(all.len(), needs).or_else(|circle| {
        let names: Vec<_> = circle.iter().map(|index| &**rig.name(all[*index].node)).collect();
        let message = alloc::format!(
            "the constraints on these nodes move their own targets or bones: {}",
            names.join(" → ")
        );
        Err(Cause::Invalid(message)).within(spot(all[circle[0]].node))
    })?;
    rig.constraints = order.into_iter().map(|index| all[index]).collect();
    Ok(rig)
}

fn resolve(rig: &Rig, node: NodeId, target: &str, property: &str, goal: Goal) -> Result<Constraint, Error> {
    let property = Property::from(property);
    let weight = rig
        .property(node, &property)
        .ok_or_else(|| Cause::UnknownProperty(rig.name(node).clone(), property))?;
    Ok(Constraint { node, target: rig.node(target).field("target")?, weight, goal })
}

fn resolve_reach(rig: &Rig, node: NodeId, reach: &Reach) -> Result<Constraint, Error> {
    check::require(rig.lineage(node).nth(2).is_some(), "it needs a parent and a grandparent to bend")?;
    let pole = reach.pole.as_ref().map(|pole| rig.node(pole)).transpose().field("pole")?;
    resolve(rig, node, &reach.target, Reach::PROPERTY, Goal::Reach { pole })
}

fn resolve_aim(rig: &Rig, node: NodeId, aim: &Aim) -> Result<Constraint, Error> {
    check::numbers(&aim.forward).field("forward")?;
    check::numbers(&aim.up).field("up")?;
    let side = Vector::from(aim.forward).unit().and_then(|forward| Vector::from(aim.up).side_of(forward));
    check::require(side.is_some(), "`forward` and `up` must be two different directions")?;
    resolve(rig, node, &aim.target, Aim::PROPERTY, Goal::Aim { forward: aim.forward, up: aim.up })
}

/// The nodes that a constraint turns.
fn moved(rig: &Rig, constraint: &Constraint) -> impl Iterator<Item = NodeId> {
    let (skip, count) = if matches!(constraint.goal, Goal::Reach { .. }) { (1, 2) } else { (0, 1) };
    rig.lineage(constraint.node).skip(skip).take(count)
}

/// The nodes whose turning would move its target or pole.
fn watched(rig: &Rig, constraint: &Constraint) -> impl Iterator<Item = NodeId> {
    let pole = if let Goal::Reach { pole } = constraint.goal { pole } else { None };
    pole.into_iter().chain([constraint.target]).flat_map(|node| rig.lineage(node).skip(1))
}

impl Rig {
    /// The nodes that the scene's `reach` and `aim` constraints turn.
    pub fn constrained_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.constraints.iter().flat_map(|constraint| moved(self, constraint))
    }
}

impl Pose {
    /// Applies the scene's `reach` and `aim` constraints. Sampling does this; call it after mixing poses by hand.
    #[inline]
    pub fn apply_constraints(&mut self) {
        for index in 0..self.rig.constraints.len() {
            self.apply(self.rig.constraints[index]);
        }
    }

    #[inline(never)]
    fn apply(&mut self, Constraint { node, target, weight, goal }: Constraint) {
        let weight = self.number(weight);
        if weight > 0.0 {
            let position = |node| self.world_matrix(node).translation();
            match goal {
                Goal::Reach { pole } => self.reach(node, position(target), pole.map(position), weight),
                Goal::Aim { forward, up } => self.aim(node, position(target), forward, up, weight),
            }
        }
    }
}
