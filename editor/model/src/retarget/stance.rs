//! Telling hands, feet and the head from how a figure stands, for skeletons whose names say nothing.

use std::collections::BTreeMap;

use glam::Vec3;
use lissom::{NodeId, Pose, World};

use crate::keys::BodySide;

/// How much the two limbs of a pair may differ in length.
const LIKENESS: f32 = 0.1;

/// For an upright figure with two legs and two arms: the side of each limb's joints, and a word for those that have
/// one. `joints` lists parents first.
pub(super) fn roles(
    rest: &Pose,
    joints: &[NodeId],
) -> Option<BTreeMap<NodeId, (Option<BodySide>, &'static str)>> {
    let tree = Tree::new(rest, joints);
    let mut pairs: Vec<_> = joints.iter().filter_map(|fork| Some((*fork, tree.pair(*fork)?))).collect();
    // Fingers come in pairs too, but short ones.
    pairs.sort_by(|(_, a), (_, b)| tree.length(&b[0]).total_cmp(&tree.length(&a[0])));
    let mut pairs: [_; 2] = pairs.get(..2)?.to_vec().try_into().ok()?;
    pairs.sort_by(|(a, _), (b, _)| tree.at(*a).y.total_cmp(&tree.at(*b).y));
    let [(_, legs), (chest, arms)] = pairs;
    let (leg, ankle) = (&legs[0], tree.end_of_limb(&legs[0]));
    let drop = tree.at(leg[ankle - 2]).y - tree.at(leg[ankle]).y;
    if drop < 0.5 * tree.length(leg) || tree.at(arms[0][0]).y - tree.at(leg[0]).y < 0.2 * drop {
        return None;
    }
    // Toes point forwards. With none, it faces +z, as glTF asks.
    let toes = legs.iter().map(|leg| tree.at(leg[leg.len() - 1]) - tree.at(leg[tree.end_of_limb(leg)]));
    let left = Vec3::Y.cross(toes.sum::<Vec3>().with_y(0.0).normalize_or(Vec3::Z));

    let mut roles = BTreeMap::new();
    let necks = tree.children[&chest].iter().filter(|own| arms.iter().all(|arm| arm[0] != **own));
    let neck = necks.map(|own| tree.chain(*own)).max_by(|a, b| tree.top(a).total_cmp(&tree.top(b)));
    roles.extend(neck.map(|neck| (neck[1.min(neck.len() - 1)], (None, "head"))));
    for (mut limbs, words) in [(legs, ["foot", "toe"]), (arms, ["hand", ""])] {
        let out = |limb: &[NodeId]| tree.at(limb[tree.end_of_limb(limb) - 2]).dot(left);
        limbs.sort_by(|a, b| out(b).total_cmp(&out(a)));
        for (limb, side) in limbs.iter().zip([BodySide::Left, BodySide::Right]) {
            let words = std::iter::repeat_n("", tree.end_of_limb(limb)).chain(words);
            roles.extend(limb.iter().zip(words).map(|(joint, word)| (*joint, (Some(side), word))));
        }
    }
    Some(roles)
}

struct Tree {
    world: World,
    children: BTreeMap<NodeId, Vec<NodeId>>,
    /// The most joints in a line from each, itself included.
    depths: BTreeMap<NodeId, usize>,
}

impl Tree {
    fn new(rest: &Pose, joints: &[NodeId]) -> Self {
        let (mut children, mut depths) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        for &joint in joints.iter().rev() {
            let below = children.entry(joint).or_default().iter().map(|child| depths[child]).max();
            depths.insert(joint, below.unwrap_or(0) + 1);
            if let Some(parent) = rest.rig().parent(joint) {
                children.entry(parent).or_default().push(joint);
            }
        }
        Self { world: World::from(rest), children, depths }
    }

    fn at(&self, joint: NodeId) -> Vec3 {
        self.world.position(joint).into()
    }

    /// The longest line of joints from `first`.
    fn chain(&self, first: NodeId) -> Vec<NodeId> {
        let next = |joint: &NodeId| self.children[joint].iter().copied().max_by_key(|own| self.depths[own]);
        std::iter::successors(Some(first), next).collect()
    }

    fn length(&self, chain: &[NodeId]) -> f32 {
        chain.array_windows().map(|[from, to]| self.at(*from).distance(self.at(*to))).sum()
    }

    fn top(&self, chain: &[NodeId]) -> f32 {
        self.at(chain[chain.len() - 1]).y
    }

    /// The two longest like chains, of two bones or more, that leave `fork`.
    fn pair(&self, fork: NodeId) -> Option<[Vec<NodeId>; 2]> {
        let firsts = self.children[&fork].iter().filter(|own| self.depths[*own] >= 3);
        firsts.clone().nth(1)?;
        let mut chains: Vec<_> = firsts.map(|own| self.chain(*own)).collect();
        chains.sort_by(|a, b| self.length(b).total_cmp(&self.length(a)));
        let are_like = |[a, b]: &&[Vec<NodeId>; 2]| {
            let slack = LIKENESS * self.length(a);
            self.length(a) - self.length(b) < slack && (self.top(a) - self.top(b)).abs() < 5.0 * slack
        };
        chains.array_windows().find(are_like).cloned()
    }

    /// Where in `limb` its wrist or ankle is: at the end of the longest two bones in a row.
    fn end_of_limb(&self, limb: &[NodeId]) -> usize {
        let reach = |end: &usize| self.length(&limb[end - 2..=*end]);
        (2..limb.len()).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(2)
    }
}
