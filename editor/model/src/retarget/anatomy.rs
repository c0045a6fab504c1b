//! The parts of a body in a tree of nodes.
//!
//! Rigs disagree on what `Leg`, `Hip` and `Shoulder` mean, but not on hands, feet and heads. So those are found by
//! name, or failing that by stance, and the rest by how they are joined.

use std::collections::BTreeMap;

use lissom::{Animation, NodeId, Pose, Rig, Scene};

use super::stance;
use crate::keys::{BodySide, without_side};
use crate::outline::Outline;

const FINGERS: [&[&str]; 5] = [&["thumb"], &["index"], &["mid"], &["ring"], &["pinky", "little"]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Hips,
    Spine,
    Neck,
    Head,
    Collar(BodySide),
    /// The upper and the lower bone.
    Arm(BodySide),
    Hand(BodySide),
    Finger(BodySide, usize),
    /// The upper and the lower bone.
    Leg(BodySide),
    Foot(BodySide),
    Toe(BodySide),
}

/// The top-level nodes that have others under them, the largest first.
pub fn skeletons(scene: &Scene, rig: &Rig) -> Vec<NodeId> {
    let (nodes, mut rows): (Vec<_>, _) = (rig.nodes().collect(), Outline::new(&scene.nodes).rows);
    rows.retain(|row| row.depth == 0 && row.descendants > 0);
    rows.sort_by_key(|row| std::cmp::Reverse(row.descendants));
    rows.into_iter().map(|row| nodes[row.node]).collect()
}

/// `top` and the nodes under it, each before its own descendants.
pub fn joints(scene: &Scene, rig: &Rig, top: NodeId) -> Vec<NodeId> {
    let nodes: Vec<_> = rig.nodes().collect();
    let indices = Outline::new(&scene.nodes).subtrees(|index| index == top.index());
    indices.into_iter().map(|index| nodes[index]).collect()
}

/// The one of the [`skeletons`] in which `animation` drives the most nodes.
pub fn driven_skeleton(scene: &Scene, animation: &Animation) -> Option<NodeId> {
    let (rig, mut counts) = (animation.rig(), BTreeMap::<NodeId, usize>::new());
    let driven =
        rig.nodes().filter(|node| rig.properties(*node).any(|(_, channel)| animation.drives(channel)));
    driven.filter_map(|node| rig.lineage(node).last()).for_each(|top| *counts.entry(top).or_default() += 1);
    skeletons(scene, rig).into_iter().filter(|top| counts.contains_key(top)).max_by_key(|top| counts[top])
}

/// A joint's side, and the letters of its name without the side or an exporter's prefix.
pub(super) fn meaning(name: &str) -> (Option<BodySide>, String) {
    let name = name.rsplit([':', '|']).next().unwrap_or(name);
    let (side, rest) = without_side(name.strip_prefix("DEF-").unwrap_or(name));
    (side, rest.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect())
}

struct Body<'a> {
    rig: &'a Rig,
    joints: &'a [NodeId],
    meanings: BTreeMap<NodeId, (Option<BodySide>, String)>,
}

/// The joints of each part that can be found among `joints`, from the hips outwards.
pub(super) fn parts(rest: &Pose, joints: &[NodeId]) -> BTreeMap<Part, Vec<NodeId>> {
    let rig = rest.rig();
    let meanings = joints.iter().map(|own| (*own, meaning(rig.name(*own)))).collect();
    let named = parts_of(&Body { rig, joints, meanings });
    let Some(roles) = named.is_empty().then(|| stance::roles(rest, joints)).flatten() else { return named };
    let meaning = |joint: &NodeId| {
        let (side, word) = roles.get(joint).copied().unwrap_or_default();
        // Numbered, since neighbours with one name count as one bone.
        (*joint, (side, format!("{word}{}", joint.index())))
    };
    parts_of(&Body { rig, joints, meanings: joints.iter().map(meaning).collect() })
}

fn parts_of(body: &Body) -> BTreeMap<Part, Vec<NodeId>> {
    let rig = body.rig;
    let mut parts = BTreeMap::new();
    for side in [BodySide::Left, BodySide::Right] {
        if let Some((hand, bones)) = body.limb(side, &["hand", "wrist"]) {
            let (above, arm) = bones.split_at(bones.len() - 2);
            parts.insert(Part::Collar(side), above.iter().take(1).copied().collect());
            parts.extend([(Part::Arm(side), arm.to_vec()), (Part::Hand(side), vec![hand])]);
            for (finger, words) in FINGERS.into_iter().enumerate() {
                let is_tip_or_palm =
                    |own: &NodeId| body.has(*own, &["end", "nub", "inhand", "metacarpal", "palm"]);
                parts.insert(
                    Part::Finger(side, finger),
                    body.under(hand, words).filter(|own| !is_tip_or_palm(own)).collect(),
                );
            }
        }
        if let Some((foot, bones)) = body.limb(side, &["foot", "ankle"]) {
            parts.extend([
                (Part::Leg(side), bones[bones.len() - 2..].to_vec()),
                (Part::Foot(side), vec![foot]),
            ]);
            parts.insert(Part::Toe(side), body.under(foot, &["toe", "ball"]).take(1).collect());
        }
    }
    let fork = |part: fn(BodySide) -> Part| {
        let [left, right] =
            [BodySide::Left, BodySide::Right].map(|side| parts.get(&part(side)).map(|own| own[0]));
        rig.lineage(left?)
            .find(|above| right.is_some_and(|right| rig.lineage(right).any(|own| own == *above)))
    };
    if let Some((hips, chest)) = fork(Part::Foot).zip(fork(Part::Hand)) {
        parts.extend([(Part::Hips, vec![hips]), (Part::Spine, body.chain(hips, chest))]);
        if let Some(head) = body.under(chest, &["head"]).next() {
            let mut neck = body.chain(chest, head);
            neck.pop();
            parts.extend([(Part::Neck, neck), (Part::Head, vec![head])]);
        }
    }
    parts.retain(|_, joints| !joints.is_empty());
    parts
}

impl Body<'_> {
    fn has(&self, joint: NodeId, words: &[&str]) -> bool {
        words.iter().any(|word| self.meanings[&joint].1.contains(word))
    }

    fn under(&self, top: NodeId, words: &[&str]) -> impl Iterator<Item = NodeId> {
        let named = self.joints.iter().copied().filter(move |own| self.has(*own, words));
        named.filter(move |own| self.rig.lineage(*own).skip(1).any(|above| above == top))
    }

    /// The joints from just past `top`, or past where the two meet, to `end`.
    fn chain(&self, top: NodeId, end: NodeId) -> Vec<NodeId> {
        let is_below = |own: &NodeId| self.rig.lineage(top).all(|above| above != *own);
        let mut chain: Vec<_> = self.rig.lineage(end).take_while(is_below).collect();
        chain.reverse();
        chain
    }

    /// A hand or foot, and the two or more bones above it on its side, without those that only share out a twist.
    fn limb(&self, side: BodySide, words: &[&str]) -> Option<(NodeId, Vec<NodeId>)> {
        let is_on_side = |own: &NodeId| self.meanings.get(own).is_some_and(|(own, _)| *own == Some(side));
        let mut ends = self.joints.iter().copied().filter(|own| is_on_side(own) && self.has(*own, words));
        ends.find_map(|end| {
            let mut bones: Vec<_> = self.rig.lineage(end).skip(1).take_while(is_on_side).collect();
            bones.reverse();
            let mut main = bones.clone();
            main.retain(|own| !self.has(*own, &["twist", "roll"]));
            main.dedup_by_key(|own| &self.meanings[own].1);
            Some((end, [main, bones].into_iter().find(|bones| bones.len() >= 2)?))
        })
    }
}
