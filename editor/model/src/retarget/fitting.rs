//! How two skeletons differ: in the way that they face, in their rest poses and in size.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Quat, Vec3};
use lissom::{Library, NodeId, Pose, Rig, Time};

use super::Retargeting;
use super::anatomy::{Part, parts};
use crate::keys::BodySide;
use crate::refusal::{Edited, Refusal};

/// A joint that follows another.
pub(super) struct Link {
    pub goal: NodeId,
    pub source: NodeId,
    /// The goal's rotation in the world is `facing`, times the source's, times this.
    pub offset: Quat,
    /// Whether it follows the source's position too.
    pub travels: bool,
}

pub(super) struct Fit {
    /// Parents first.
    pub links: Vec<Link>,
    /// Turns the source's forward and up into the goal's.
    pub facing: Quat,
    pub scale: f32,
    /// The source's stance that answers to the goal's rest pose.
    pub reference: Pose,
    /// The links of the feet and toes.
    pub feet: Vec<(NodeId, NodeId)>,
    pub hips: Option<NodeId>,
}

pub(super) fn position(pose: &Pose, node: NodeId) -> Vec3 {
    Affine3A::from(pose.world_matrix(node)).translation.into()
}

/// A node's rotation in the world, whatever the scales above it.
pub(super) fn rotation(pose: &Pose, node: NodeId) -> Quat {
    pose.rig().lineage(node).fold(Quat::IDENTITY, |below, own| Quat::from_array(pose.rotation(own)) * below)
}

impl Retargeting {
    /// What travel is multiplied by.
    pub fn travel_scale(&self, library: &Library) -> Edited<f32> {
        Ok(self.fit(library)?.scale)
    }

    pub(super) fn fit(&self, library: &Library) -> Edited<Fit> {
        let (rig, rest, mut reference) = (library.rig(), library.rest_pose(), library.rest_pose());
        if self.matches_first_frame {
            library.animation(&self.animation)?.sample(Time::ZERO, &mut reference);
        }
        let ids = self.map.iter().map(|(goal, source)| Ok((rig.node(goal)?, rig.node(source)?)));
        let map = ids.collect::<Edited<BTreeMap<_, _>>>()?;
        let top = map.keys().next().and_then(|goal| rig.lineage(*goal).last());
        let top = top.ok_or_else(|| Refusal::new("Choose a joint to follow for at least one joint"))?;
        let mut joints: Vec<_> = rig.nodes().filter(|node| rig.lineage(*node).last() == Some(top)).collect();
        joints.sort_by_cached_key(|node| rig.lineage(*node).count());
        let skeletons =
            Skeletons { rig, rest: &rest, reference: &reference, parts: parts(&rest, &joints), map };
        joints.retain(|joint| skeletons.map.contains_key(joint));

        let (facing, hips) = (skeletons.facing().unwrap_or_default(), skeletons.first(Part::Hips));
        let mut bends = BTreeMap::new();
        let link = |goal: &NodeId| {
            let (source, above) = (skeletons.map[goal], skeletons.above(*goal));
            let bend = skeletons.bend(*goal, facing, above.map_or(Quat::IDENTITY, |own| bends[&own]));
            bends.insert(*goal, bend);
            let offset = (facing * rotation(&reference, source)).conjugate() * bend * rotation(&rest, *goal);
            let carries_hips = hips.is_some_and(|hips| rig.lineage(hips).any(|own| own == *goal));
            Link { goal: *goal, source, offset, travels: above.is_none() || carries_hips }
        };
        let links = joints.iter().map(link).collect();
        let feet = skeletons.parts.iter().filter(|(part, _)| matches!(part, Part::Foot(_) | Part::Toe(_)));
        let feet = feet.filter_map(|(_, own)| Some((own[0], *skeletons.map.get(&own[0])?))).collect();
        let scale = self.scale.unwrap_or_else(|| skeletons.scale());
        Ok(Fit { links, facing, scale, reference, feet, hips })
    }
}

struct Skeletons<'a> {
    rig: &'a Rig,
    rest: &'a Pose,
    reference: &'a Pose,
    /// Of the goal.
    parts: BTreeMap<Part, Vec<NodeId>>,
    map: BTreeMap<NodeId, NodeId>,
}

impl Skeletons<'_> {
    fn first(&self, part: Part) -> Option<NodeId> {
        self.parts.get(&part).map(|joints| joints[0])
    }

    /// The nearest joint above `goal` that follows another.
    fn above(&self, goal: NodeId) -> Option<NodeId> {
        self.rig.lineage(goal).skip(1).find(|own| self.map.contains_key(own))
    }

    /// From one joint to another: in the goal, and then between those that they follow.
    fn spans(&self, from: NodeId, to: NodeId) -> Option<[Vec3; 2]> {
        let source = |goal| Some(position(self.reference, *self.map.get(&goal)?));
        Some([position(self.rest, to) - position(self.rest, from), source(to)? - source(from)?])
    }

    fn facing(&self) -> Option<Quat> {
        let [left, right] = [BodySide::Left, BodySide::Right].map(|side| self.first(Part::Leg(side)));
        let across = self.spans(right?, left?)?;
        let up =
            self.spans(self.first(Part::Foot(BodySide::Left))?, self.first(Part::Arm(BodySide::Left))?)?;
        let nearest_axis = |way: Vec3| Vec3::AXES[way.abs().max_position()] * way.signum();
        // A stance leans a little; what was meant is one of the world's axes.
        let frame = |which: usize| {
            let up = nearest_axis(up[which]);
            let across = across[which].reject_from(up).try_normalize()?;
            let across = if nearest_axis(across).dot(across) > 0.94 { nearest_axis(across) } else { across };
            Some(Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up))))
        };
        Some(frame(0)? * frame(1)?.conjugate())
    }

    /// What turns a joint from its rest pose into the source's stance, as from an A-pose to a T-pose. A trunk, hand
    /// or foot differs by build and not by stance, so it only goes along with the joint above it.
    fn bend(&self, goal: NodeId, facing: Quat, inherited: Quat) -> Quat {
        let is_bone = |part: &Part| matches!(part, Part::Arm(_) | Part::Leg(_) | Part::Finger(..));
        let is_built = self.parts.iter().any(|(part, joints)| !is_bone(part) && joints.contains(&goal));
        let carries_hips =
            self.first(Part::Hips).is_some_and(|hips| self.rig.lineage(hips).any(|own| own == goal));
        let below: Vec<_> = self.map.keys().filter(|own| self.above(**own) == Some(goal)).collect();
        let turn = || {
            let (&[next], false) = (&below[..], is_built || carries_hips) else { return None };
            let [own, source] = self.spans(goal, *next)?;
            Some(Quat::from_rotation_arc(
                (inherited * own).try_normalize()?,
                (facing * source).try_normalize()?,
            ))
        };
        turn().unwrap_or_default() * inherited
    }

    /// The ratio of the legs, or with none of all the bones.
    fn scale(&self) -> f32 {
        let ratio = |bones: Vec<(NodeId, NodeId)>| {
            let spans = bones.into_iter().filter_map(|(from, to)| self.spans(from, to));
            let (own, source) =
                spans.fold((0.0, 0.0), |sums, [a, b]| (sums.0 + a.length(), sums.1 + b.length()));
            Some(own / source).filter(|ratio: &f32| ratio.is_normal())
        };
        let leg = |side| {
            let (leg, foot) = (self.parts.get(&Part::Leg(side))?, self.first(Part::Foot(side))?);
            Some([(leg[0], leg[1]), (leg[1], foot)])
        };
        let legs = [BodySide::Left, BodySide::Right].into_iter().filter_map(leg).flatten().collect();
        let all = || self.map.keys().filter_map(|goal| Some((self.above(*goal)?, *goal))).collect();
        ratio(legs).or_else(|| ratio(all())).unwrap_or(1.0)
    }
}
