//! Finding the joints that a blend can make jump.
//!
//! A blend brings each input's quaternion to the side of a reference before it sums them: the heaviest input's, or
//! the rest rotation. A joint jumps when one of them changes sides while it has weight.

use glam::Quat;
use lissom::{Animation, Blend, Library, Name, NodeId, Parameters, Property, Scene};

use super::arcs::degrees_between;
use super::graph::{inputs, reachable};
use super::lattice::Lattice;

/// The phases looked at in a lap, unless that would take more than `MOST_SAMPLES` rotations.
const PHASES: usize = 48;
const MOST_SAMPLES: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PopKind {
    /// Three inputs lie round a circle, so it jumps when another becomes the heaviest.
    Weights,
    /// Two inputs pass through being a half turn apart as they play.
    Time,
    /// It does not jump, but the short way between two inputs passes behind the rest pose.
    Detour,
    /// It blends from rest, and an input passes through being a half turn from that.
    FromRest,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pop {
    pub blend: Name,
    pub node: Name,
    pub kind: PopKind,
    /// Two inputs that cause it, and how far apart they are there.
    pub inputs: [Name; 2],
    pub degrees: f64,
    pub phase: f64,
    /// Whether the other reference would be smooth throughout.
    pub has_remedy: bool,
}

/// One joint's rotations by phase and then by input, each with the sign that follows on from the phase before.
struct Joint {
    rest: Quat,
    phases: Vec<Vec<Quat>>,
}

/// A phase and two inputs.
type Place = (usize, [usize; 2]);

/// The first trouble that each joint has in the blend called `name`, and in each blend inside it.
pub fn pops(scene: &Scene, library: &Library, name: &Name) -> Vec<Pop> {
    let mut found = Vec::new();
    for (name, blend) in reachable(scene, name) {
        let (groups, names) = (groups(blend), inputs(blend));
        let Some(animation) = library.animation(name).ok().filter(|_| !groups.is_empty()) else { continue };
        for (node, joint) in joints(library, animation, blend) {
            let first = |find: fn(&Joint, &[usize]) -> Option<Place>| {
                groups.iter().find_map(|group| find(&joint, group))
            };
            let jumps = (first(Joint::circle).map(|place| (PopKind::Weights, place)))
                .or_else(|| Some((PopKind::Time, first(Joint::crossing)?)));
            let from_rest = first(Joint::crossing_rest);
            let (trouble, has_remedy) = if scene.nodes[node.index()].blend_from_rest {
                (from_rest.map(|place| (PopKind::FromRest, place)), jumps.is_none())
            } else {
                let detour = || first(Joint::detour).filter(|_| from_rest.is_none());
                (jumps.or_else(|| Some((PopKind::Detour, detour()?))), from_rest.is_none())
            };
            found.extend(trouble.map(|(kind, (phase, pair))| {
                let [one, other] = pair.map(|input| joint.phases[phase][input].as_dquat());
                Pop {
                    blend: name.clone(),
                    node: library.rig().name(node).clone(),
                    kind,
                    inputs: pair.map(|input| names[input].clone()),
                    degrees: degrees_between(one, other),
                    phase: phase as f64 / (joint.phases.len() - 1).max(1) as f64,
                    has_remedy,
                }
            }));
        }
    }
    found
}

/// The sets of two or more inputs that can have weight together.
fn groups(blend: &Blend) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = blend.triangles().into_iter().map(Vec::from).collect();
    match blend {
        Blend::Mix(inputs) => groups.push((0..inputs.len()).collect()),
        Blend::Space { points, .. } if groups.is_empty() => {
            let lattice = Lattice::new(points);
            let steps: Vec<_> = points.iter().map(|point| lattice.steps(&point.at)).collect();
            let is_near = |a: &[usize], b: &[usize]| match lattice.is_full {
                true => a.iter().zip(b).all(|(a, b)| b.wrapping_sub(*a) <= 1),
                false => b[0].wrapping_sub(a[0]) <= 1,
            };
            let cell = |own: &Vec<usize>| (0..steps.len()).filter(|to| is_near(own, &steps[*to])).collect();
            groups.extend(steps.iter().map(cell));
        }
        _ => {}
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// The parameters that give one input all the weight. Sampling through the blend keeps the inputs in step.
fn alone(library: &Library, blend: &Blend, input: usize) -> Parameters {
    let values: Vec<_> = match blend {
        Blend::Space { axes, points } => axes.iter().zip(points[input].at.iter().copied()).collect(),
        _ => inputs(blend).into_iter().zip((0..).map(|own| f32::from(own == input))).collect(),
    };
    let mut parameters = library.parameters();
    for (name, value) in values {
        parameters.set(name, value).expect("the library was compiled from this blend");
    }
    parameters
}

fn joints(library: &Library, animation: &Animation, blend: &Blend) -> Vec<(NodeId, Joint)> {
    let (rig, count, mut pose) = (library.rig(), inputs(blend).len(), library.rest_pose());
    let rotations = rig.nodes().filter_map(|node| Some((node, rig.property(node, &Property::Rotation)?)));
    let driven: Vec<_> = rotations.filter(|(_, channel)| animation.drives(*channel)).collect();
    let phases = (MOST_SAMPLES / (count * driven.len()).max(1)).clamp(1, PHASES + 1);
    let read = |pose: &lissom::Pose, channel| Quat::from_array(pose.get(channel).to_array());
    let empty = |channel| Joint { rest: read(&pose, channel), phases: vec![Vec::new(); phases] };
    let mut joints: Vec<_> = driven.iter().map(|(node, channel)| (*node, empty(*channel))).collect();
    for input in 0..count {
        let parameters = alone(library, blend, input);
        for phase in 0..phases {
            animation.sample_phase(phase as f64 / (phases - 1).max(1) as f64, &parameters, &mut pose);
            for ((_, joint), (_, channel)) in joints.iter_mut().zip(&driven) {
                let before = phase.checked_sub(1).map_or(joint.rest, |before| joint.phases[before][input]);
                joint.phases[phase].push(towards(read(&pose, *channel), before));
            }
        }
    }
    // Inputs that all stay within 90° of rest are safe, and that is nearly every joint.
    let is_far = |turn: &Quat, rest: Quat| turn.dot(rest) <= std::f32::consts::FRAC_1_SQRT_2;
    joints.retain(|(_, joint)| joint.phases.iter().flatten().any(|turn| is_far(turn, joint.rest)));
    joints
}

fn towards(turn: Quat, side: Quat) -> Quat {
    if turn.dot(side) < 0.0 { -turn } else { turn }
}

impl Joint {
    fn find(&self, group: &[usize], is_trouble: impl Fn(usize, usize, usize) -> bool) -> Option<Place> {
        let pairs = || (0..group.len()).flat_map(|a| group[a + 1..].iter().map(move |b| [group[a], *b]));
        (0..self.phases.len())
            .find_map(|phase| Some((phase, pairs().find(|[a, b]| is_trouble(phase, *a, *b))?)))
    }

    /// Two inputs that lie on opposite sides of each other once both are on the side of `reference`.
    fn opposed(&self, group: &[usize], reference: impl Fn(&[Quat]) -> Quat) -> Option<Place> {
        self.find(group, |phase, a, b| {
            let (turns, side) = (&self.phases[phase], reference(&self.phases[phase]));
            towards(turns[a], side).dot(towards(turns[b], side)) < 0.0
        })
    }

    /// Of three inputs that lie round a circle, the two that are farthest apart.
    fn circle(&self, group: &[usize]) -> Option<Place> {
        let (phase, [a, b]) = self.opposed(&group[1..], |turns| turns[group[0]])?;
        let nearness = |[a, b]: &[usize; 2]| self.phases[phase][*a].dot(self.phases[phase][*b]).abs();
        let pairs = [[a, b], [group[0], a], [group[0], b]].into_iter();
        Some((phase, pairs.min_by(|one, other| nearness(one).total_cmp(&nearness(other)))?))
    }

    fn detour(&self, group: &[usize]) -> Option<Place> {
        self.opposed(group, |_| self.rest)
    }

    fn crossing(&self, group: &[usize]) -> Option<Place> {
        let side = |phase: usize, a: usize, b: usize| self.phases[phase][a].dot(self.phases[phase][b]) < 0.0;
        self.find(group, |phase, a, b| side(phase, a, b) != side(0, a, b))
    }

    /// Inputs that cross together, such as two spins in step, still sum to the same rotation.
    fn crossing_rest(&self, group: &[usize]) -> Option<Place> {
        let side = |phase: usize, input: usize| self.phases[phase][input].dot(self.rest) < 0.0;
        self.find(group, |phase, a, b| side(phase, a) != side(phase, b))
    }
}
