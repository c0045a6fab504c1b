//! Mirroring motion from one side of a figure to the other.
//!
//! A node's counterpart moves from its own rest pose as the mirror image of how the node moves from its. So the two
//! sides' joints may have any axes, and the figure may stand anywhere and face any way.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DQuat, DVec3};
use lissom::{Clip, Name, Node, Property, Scene, Target, Time, Track, Value};

use super::convert::{convert_rotation, key_times};
use super::numbers::{numbers, sampled, vector};
use super::remap::remapped;
use super::rotation::{from_angles, quaternion};
use super::sides::{pair_up, swap_sides};
use super::slopes::compile;
use super::trace::follow;
use crate::outline::Outline;

/// How far angles may stray where they have to be fitted afresh, in degrees.
const TOLERANCE: f32 = 0.02;

/// A scene's pairs of nodes, and the plane between them.
pub struct Mirror<'a> {
    nodes: &'a [Node],
    indices: HashMap<&'a str, usize>,
    others: Vec<usize>,
    /// Each node's axes in the world at rest, with only the signs of its scale.
    axes: Vec<DMat3>,
    reflection: DMat3,
}

/// How one node's transform becomes its counterpart's: `outer · rotation · inner`, and `outer · translation`.
struct Pair<'a> {
    node: &'a Node,
    other: &'a Node,
    outer: DMat3,
    inner: DMat3,
}

impl<'a> Mirror<'a> {
    /// The plane is square to the line from the left nodes to the right ones; with no such pairs, to x.
    pub fn new(scene: &'a Scene) -> Self {
        let nodes = &scene.nodes[..];
        let names: Vec<&str> = nodes.iter().map(|node| &*node.name).collect();
        let indices: HashMap<_, _> = names.iter().copied().zip(0..).collect();
        let mut axes = vec![DMat3::IDENTITY; nodes.len()];
        let mut places = vec![DAffine3::IDENTITY; nodes.len()];
        for index in Outline::new(nodes).rows.into_iter().map(|row| row.node) {
            let node = &nodes[index];
            let parent = node.parent.as_deref().and_then(|name| indices.get(name).copied());
            let (above, place) =
                parent.map_or((DMat3::IDENTITY, DAffine3::IDENTITY), |own: usize| (axes[own], places[own]));
            let (scale, turn) = (triple(&node.scale), rest_turn(node));
            axes[index] = above * DMat3::from_quat(turn) * signs(node);
            places[index] =
                place * DAffine3::from_scale_rotation_translation(scale, turn, triple(&node.translation));
        }
        let others = pair_up(&names);
        let gaps = (0..nodes.len()).map(|own| places[own].translation - places[others[own]].translation);
        let across = gaps.fold(DVec3::ZERO, |sum, gap| sum + gap * gap.dot(sum).signum());
        let mut normal = across.normalize_or(DVec3::X);
        // A rest pose is seldom quite even, and the plane that was meant is one of the world's.
        let nearest = DVec3::AXES[normal.abs().max_position()];
        if normal.dot(nearest).abs() > 15_f64.to_radians().cos() {
            normal = nearest;
        }
        let [x, y, z] = DVec3::AXES.map(|axis| axis.reflect(normal));
        Self { nodes, indices, others, axes, reflection: DMat3::from_cols(x, y, z) }
    }

    /// The node on the other side; for one in the middle, itself.
    pub fn counterpart(&self, node: &str) -> Option<&'a Name> {
        Some(&self.nodes[self.others[*self.indices.get(node)?]].name)
    }

    /// Swaps left and right in the clip's tracks and in the names of its events.
    pub fn apply(&self, clip: &mut Clip) {
        let (duration, mut order, mut groups) = (clip.duration(), Vec::new(), HashMap::<_, Clip>::new());
        for (target, track) in std::mem::take(&mut clip.tracks) {
            let group = groups.entry(target.node.clone()).or_insert_with(|| {
                order.push(target.node.clone());
                Clip::new().length(duration)
            });
            group.tracks.push((target, track));
        }
        for (node, mut group) in order.iter().filter_map(|node| groups.remove_entry(node)) {
            self.pair(&node).inspect(|pair| pair.apply(&mut group));
            clip.tracks.extend(group.tracks);
        }
        clip.events.iter_mut().for_each(|event| event.name = self.event_name(&event.name).into());
    }

    /// A contact's name starts with its node's, whose counterpart may differ in more than the side.
    fn event_name(&self, name: &str) -> String {
        let mut cuts = name.rmatch_indices(' ').map(|(space, _)| name.split_at(space));
        let paired =
            cuts.find_map(|(node, rest)| Some((self.counterpart(node).filter(|own| ***own != *node)?, rest)));
        paired.map_or_else(|| swap_sides(name), |(other, rest)| format!("{other}{}", swap_sides(rest)))
    }

    fn pair(&self, node: &str) -> Option<Pair<'a>> {
        let index = *self.indices.get(node)?;
        let (node, other) = (&self.nodes[index], &self.nodes[self.others[index]]);
        let above = |node: &Node| {
            let parent = node.parent.as_deref().and_then(|name| self.indices.get(name));
            parent.map_or(DMat3::IDENTITY, |parent| self.axes[*parent])
        };
        let own = self.axes[index].transpose() * self.reflection * self.axes[self.others[index]];
        let outer = above(other).transpose() * self.reflection * above(node);
        Some(Pair { node, other, outer, inner: signs(node) * own * signs(other) })
    }
}

impl Pair<'_> {
    /// `clip` holds the tracks of the node alone.
    fn apply(&self, clip: &mut Clip) {
        let (node, other) = (self.node, self.other);
        let drives =
            |clip: &Clip, own: Property| clip.tracks.iter().any(|(target, _)| target.property == own);
        let flips = self.angle_signs(clip);
        let refits_angles = flips.is_none() && !drives(clip, Property::Rotation);
        if flips.is_none() {
            convert_rotation(clip, node, &Property::Rotation, TOLERANCE);
        }
        let scales = self.scale_map();
        let flips = DMat3::from_diagonal(flips.unwrap_or(DVec3::ONE));
        for (property, map, from, to) in [
            (Property::Translation, self.outer, node.translation, other.translation),
            (Property::Angles, flips, node.angles, other.angles),
            (Property::Scale, scales, node.scale, other.scale),
        ] {
            let target = Target::new(node.name.clone(), property);
            map_vectors(clip, &target, map, triple(&from), triple(&to));
        }
        let (before, after) = (proper(self.outer), self.after_rotation());
        for (target, track) in &mut clip.tracks {
            if target.property == Property::Rotation {
                let turn = |value: &Value| numbers(before * DQuat::from_vec4(vector(value)) * after);
                *track = Arc::new(remapped(track, true, turn, &[]));
            }
            target.node = other.name.clone();
        }
        let width = |node: &Node, target: &Target| node.rest(&target.property).map(<[f32]>::len);
        clip.tracks.retain(|(target, _)| width(node, target) == width(other, target));
        if refits_angles {
            convert_rotation(clip, other, &Property::Angles, TOLERANCE);
        }
    }

    /// What follows the `rotation` property, given that both nodes' angles follow it too.
    fn after_rotation(&self) -> DQuat {
        let angles = |node: &Node| from_angles(triple(&node.angles));
        angles(self.node) * proper(self.inner) * angles(self.other).conjugate()
    }

    /// The signs that mirror the angles that `clip` drives, if the two joints' axes are alike enough for that.
    fn angle_signs(&self, clip: &Clip) -> Option<DVec3> {
        let driven = clip.tracks.iter().filter(|(target, _)| target.property == Property::Angles);
        let probe = driven.fold(DVec3::ZERO, |probe, (target, _)| {
            let share = target.component.map_or(DVec3::ONE, |axis| DVec3::AXES[usize::from(axis) % 3]);
            probe + share * DVec3::new(37.0, 23.0, 51.0)
        });
        let turned = from_angles(triple(&self.node.angles) + probe);
        let wanted = self.after_rotation().conjugate() * turned * proper(self.inner);
        let all =
            (0..8).map(|bits| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 })));
        all.into_iter().find(|signs| {
            from_angles(triple(&self.other.angles) + probe * signs).dot(wanted).abs() > 1.0 - 1e-8
        })
    }

    /// Each of the counterpart's axes is stretched as the node's axis nearest to it is.
    fn scale_map(&self) -> DMat3 {
        let mut map = DMat3::ZERO;
        for axis in 0..3 {
            let free = DVec3::from([0, 1, 2].map(|own| f64::from(map.col(own) == DVec3::ZERO)));
            let source = ((self.inner.col(axis).abs() + 1.0) * free).max_position();
            let ratio = f64::from(self.other.scale[axis] / self.node.scale[source]);
            map.col_mut(source)[axis] = if ratio.is_normal() { ratio } else { 1.0 };
        }
        map
    }
}

/// Makes the tracks of a property of three numbers move from `to` as `map` of how they moved from `from`.
fn map_vectors(clip: &mut Clip, whole: &Target, map: DMat3, from: DVec3, to: DVec3) {
    let goal = |axis: u16| {
        let column = map.col(usize::from(axis) % 3);
        let goal = column.abs().max_position();
        (column[goal].abs() > (1.0 - 1e-8) * column.length()).then_some(goal)
    };
    let is_oblique = |target: &Target| target.component.is_some_and(|axis| goal(axis).is_none());
    if clip.tracks.iter().any(|(target, _)| target.overlaps(whole) && is_oblique(target)) {
        join_components(clip, whole, from);
    }
    for (target, track) in clip.tracks.iter_mut().filter(|(target, _)| target.overlaps(whole)) {
        *track = Arc::new(match target.component.and_then(|axis| Some((usize::from(axis), goal(axis)?))) {
            Some((axis, goal)) => {
                let factor = f64::from(map.col(axis)[goal] as f32);
                target.component = Some(goal as u16);
                let offset = numbers([to[goal] - factor * from[axis]]);
                remapped(track, false, |value| numbers([factor * f64::from(value[0])]), &offset)
            }
            None => remapped(track, false, |value| numbers(map * triple(value)), &numbers(to - map * from)),
        });
    }
}

/// Replaces the tracks of single components with one of the whole vector.
fn join_components(clip: &mut Clip, whole: &Target, rest: DVec3) {
    let duration = clip.duration();
    let parts: Vec<_> = clip.tracks.extract_if(.., |(target, _)| target.overlaps(whole)).collect();
    let curves: Vec<_> =
        parts.iter().filter_map(|(own, track)| Some((own.component?, compile(track, false)?))).collect();
    let mut wanted = |time: Time, _: &Value| {
        let mut value = numbers(rest);
        curves.iter().for_each(|(axis, curve)| value[usize::from(*axis)] = sampled(curve, time)[0]);
        value
    };
    let (times, (before, after)) = key_times(&parts, duration);
    let at = |time: &Time| wanted(*time, &Value::default());
    let size = times.iter().map(|time| triple(&at(time)).length()).fold(1e-3, f64::max);
    let error = |a: &Value, b: &Value| (triple(a).distance(triple(b)) / (1e-4 * size)) as f32;
    let keys = follow(&mut wanted, &error, false, &times, &Value::default());
    clip.tracks.push((whole.clone(), Arc::new(Track::new(keys).extrapolate(before, after))));
}

fn triple(value: &[f32]) -> DVec3 {
    vector(value).truncate()
}

fn rest_turn(node: &Node) -> DQuat {
    quaternion(&node.rotation) * from_angles(triple(&node.angles))
}

fn signs(node: &Node) -> DMat3 {
    DMat3::from_diagonal(triple(&node.scale).signum())
}

/// The rotation in a matrix that may also reflect. Reflections come in pairs here, so their signs cancel.
fn proper(matrix: DMat3) -> DQuat {
    DQuat::from_mat3(&(matrix * matrix.determinant().signum())).normalize()
}
