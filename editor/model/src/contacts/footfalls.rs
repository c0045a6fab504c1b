//! When feet land, from their heights alone. An imported character has no floor, and its ankles never reach one.

use std::ops::Range;

use glam::Vec3;
use lissom::{Animation, Library, Name, NodeId, Parameters, Rig, Time, World};

use super::marks::Contact;
use crate::refusal::{Edited, Refusal};

const FOOT_WORDS: [&str; 4] = ["foot", "ankle", "paw", "hoof"];
pub(super) const SAMPLES_A_SECOND: u32 = 120;
/// The most nodes posed in one search.
const WORK: f64 = 1e8;
/// As shares of the figure's height: the least lift that is a step, and the most that counts, so that one high kick
/// does not hide the steps around it.
const LIFTS: [f32; 2] = [0.01, 0.15];
/// As shares of that lift: the least rise or fall that counts, and how near its lowest a foot is when it lands.
const SWING: f32 = 0.4;
const LOWERED: f32 = 0.2;
/// It has landed once its fall has slowed to this share of the fastest.
const SLOWED: f32 = 0.25;

/// One foot's way through an animation.
pub(super) struct Stride {
    pub foot: NodeId,
    /// Where it is in the world, [`SAMPLES_A_SECOND`] times a second.
    pub path: Vec<Vec3>,
    /// The places in `path` from each landing until it lifts. In a loop, one may run on into the next lap.
    pub stances: Vec<Range<usize>>,
}

/// Each landing of `feet`, in order. With none given, the feet are found by name.
pub fn footfalls(
    library: &Library,
    animation: &Animation,
    parameters: &Parameters,
    feet: &[Name],
) -> Edited<Vec<Contact>> {
    let mut found = Vec::new();
    for Stride { foot, stances, .. } in strides(library, animation, parameters, feet)? {
        let nodes = [library.rig().name(foot).clone(), "ground".into()];
        let contact =
            |stance: Range<usize>| Contact { time: time(stance.start), nodes: nodes.clone(), is_touch: true };
        found.extend(stances.into_iter().map(contact));
    }
    found.sort_by_key(|contact| contact.time);
    Ok(found)
}

fn time(place: usize) -> Time {
    Time::from_frames(place as i64, SAMPLES_A_SECOND)
}

/// Of those of `feet` that ever land, of which there must be one.
pub(super) fn strides(
    library: &Library,
    animation: &Animation,
    parameters: &Parameters,
    feet: &[Name],
) -> Edited<Vec<Stride>> {
    let rig = library.rig();
    let feet = match feet {
        [] => named_feet(rig),
        chosen => chosen.iter().map(|name| rig.node(name)).collect::<Result<_, _>>()?,
    };
    if feet.is_empty() {
        return Err(Refusal::new("No node is named like a foot; choose the feet first"));
    }
    let steps = (animation.duration_with(parameters).seconds() * f64::from(SAMPLES_A_SECOND)).ceil();
    if steps * (rig.len() + 16) as f64 > WORK {
        return Err(Refusal::new("That is too long to search for footfalls"));
    }
    let (mut pose, mut world) = (library.rest_pose(), World::default());
    let mut all: Vec<_> =
        feet.into_iter().map(|foot| Stride { foot, path: Vec::new(), stances: Vec::new() }).collect();
    for place in 0..=steps as usize {
        animation.sample_with(time(place), parameters, &mut pose);
        world.update(&pose);
        all.iter_mut().for_each(|own| own.path.push(world.position(own.foot).into()));
    }
    for stride in &mut all {
        let top = |node| rig.lineage(node).last();
        let body = rig.nodes().filter(|node| top(*node) == top(stride.foot));
        let heights: Vec<_> = stride.path.iter().map(|place| place.y).collect();
        stride.stances = stances(&heights, span(body.map(|node| world.position(node)[1])));
    }
    all.retain(|stride| !stride.stances.is_empty());
    if all.is_empty() {
        return Err(Refusal::new("No foot lifts and lands in this animation"));
    }
    Ok(all)
}

/// The topmost node of each chain that is called a foot.
fn named_feet(rig: &Rig) -> Vec<NodeId> {
    let is_foot = |node: &NodeId| {
        let name = rig.name(*node).to_lowercase();
        FOOT_WORDS.iter().any(|word| name.contains(word))
    };
    // A top-level node is the whole figure, whatever it is called.
    let is_joint = |node: &NodeId| rig.parent(*node).is_some() && is_foot(node);
    rig.nodes().filter(is_joint).filter(|node| !rig.lineage(*node).skip(1).any(|up| is_joint(&up))).collect()
}

fn span(numbers: impl Iterator<Item = f32>) -> f32 {
    let [low, high] = numbers.fold([f32::MAX, f32::MIN], |[low, high], own| [low.min(own), high.max(own)]);
    high - low
}

fn stances(heights: &[f32], stature: f32) -> Vec<Range<usize>> {
    let (range, last) = (span(heights.iter().copied()), heights.len() - 1);
    let [least, most] = LIFTS.map(|share| share * stature.max(range));
    if range <= least {
        return Vec::new();
    }
    let lift = range.min(most);
    // A loop's steps reach over its seam, so it is read between two more laps.
    let is_loop = (heights[0] - heights[last]).abs() < LOWERED * lift;
    let (heights, start) = if is_loop { (heights[..last].repeat(3), last) } else { (heights.to_vec(), 0) };
    let land = |(top, floor): (usize, f32)| {
        let (mut fastest, is_low) = (0.0_f32, |height: &f32| *height < floor + LOWERED * lift);
        let after = heights[top..].array_windows().position(|[now, next]| {
            fastest = fastest.max(now - next);
            is_low(now) && now - next <= SLOWED * fastest
        })?;
        let place = (top + after).checked_sub(start).filter(|place| *place < last)?;
        Some(place..place + heights[top + after..].iter().take_while(|own| is_low(own)).count())
    };
    descents(&heights, SWING * lift).into_iter().filter_map(land).collect()
}

/// For each fall of more than `swing`: where it starts, and how low it gets before it has risen as much again.
///
/// Each has a floor of its own, because the ground of a capture is seldom level.
fn descents(heights: &[f32], swing: f32) -> Vec<(usize, f32)> {
    let (mut found, mut top, mut floor) = (Vec::new(), 0, None::<f32>);
    for (place, &height) in heights.iter().enumerate() {
        match floor {
            Some(low) if height > low + swing => {
                found.push((top, low));
                (top, floor) = (place, None);
            }
            Some(low) => floor = Some(low.min(height)),
            None if height > heights[top] => top = place,
            None => floor = (height < heights[top] - swing).then_some(height),
        }
    }
    found.extend(floor.map(|low| (top, low)));
    found
}
