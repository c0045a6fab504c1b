//! When feet land, from their heights alone. An imported character has no floor, and its ankles never reach one.

use lissom::{Animation, Library, Name, NodeId, Parameters, Rig, Time, World};

use super::marks::Contact;
use crate::refusal::{Edited, Refusal};

const FOOT_WORDS: [&str; 4] = ["foot", "ankle", "paw", "hoof"];
const SAMPLES_A_SECOND: u32 = 120;
/// The most nodes posed in one search.
const WORK: f64 = 1e8;
/// As shares of the figure's height: the least lift that is a step, and the most that counts, so that one high kick
/// does not hide the steps around it.
const LIFTS: [f32; 2] = [0.01, 0.15];
/// As shares of that lift: a foot must rise past one, and then come down past the other.
const RAISED: f32 = 0.5;
const LOWERED: f32 = 0.2;
/// It has landed once its fall has slowed to this share of the fastest.
const SLOWED: f32 = 0.25;

/// Each landing of `feet` on level ground, in order. With none given, the feet are found by name.
pub fn footfalls(
    library: &Library,
    animation: &Animation,
    parameters: &Parameters,
    feet: &[Name],
) -> Edited<Vec<Contact>> {
    let rig = library.rig();
    let feet = match feet {
        [] => named_feet(rig),
        chosen => chosen.iter().map(|name| rig.node(name)).collect::<Result<_, _>>()?,
    };
    if feet.is_empty() {
        return Err(Refusal::new("No node is named like a foot; choose the feet first"));
    }
    let length = animation.duration_with(parameters);
    let steps = (length.seconds() * f64::from(SAMPLES_A_SECOND)).ceil();
    if steps * (rig.len() + 16) as f64 > WORK {
        return Err(Refusal::new("That is too long to search for footfalls"));
    }
    let time = |step: usize| Time::from_frames(step as i64, SAMPLES_A_SECOND).min(length);
    let (mut pose, mut world) = (library.rest_pose(), World::default());
    let mut heights = vec![Vec::new(); feet.len()];
    for step in 0..=steps as usize {
        animation.sample_with(time(step), parameters, &mut pose);
        world.update(&pose);
        heights.iter_mut().zip(&feet).for_each(|(own, foot)| own.push(world.position(*foot)[1]));
    }
    let mut found = Vec::new();
    for (foot, heights) in feet.into_iter().zip(heights) {
        let top = |node| rig.lineage(node).last();
        let body = rig.nodes().filter(|node| top(*node) == top(foot)).map(|node| world.position(node)[1]);
        let [low, high] = body.fold([f32::MAX, f32::MIN], |[low, high], own| [low.min(own), high.max(own)]);
        let nodes = [rig.name(foot).clone(), "ground".into()];
        let contact = |step| Contact { time: time(step), nodes: nodes.clone(), is_touch: true };
        found.extend(landings(&heights, high - low).into_iter().map(contact));
    }
    if found.is_empty() {
        return Err(Refusal::new("No foot lifts and lands in this animation"));
    }
    found.sort_by_key(|contact| contact.time);
    Ok(found)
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

/// The places in `heights` where a foot lands.
fn landings(heights: &[f32], stature: f32) -> Vec<usize> {
    let (mut sorted, last) = (heights.to_vec(), heights.len() - 1);
    sorted.sort_by(f32::total_cmp);
    // Not the very lowest: a capture often starts with one frame of a T-pose that stands somewhere else.
    let (floor, peak) = (sorted[last / 20], sorted[last]);
    let [least, most] = LIFTS.map(|share| share * stature.max(peak - floor));
    if peak - floor <= least {
        return Vec::new();
    }
    let lift = (peak - floor).min(most);
    // A loop's first step began in the lap before, and its last sample is its first.
    let (laps, lap) =
        if (heights[0] - heights[last]).abs() < LOWERED * lift { (2, last) } else { (1, last + 1) };
    let height = |place: usize| (heights[place % lap] - floor) / lift;
    // While the foot is in the air: its fastest fall so far.
    let mut flight = (laps == 1 && height(0) > RAISED).then_some(0.0_f32);
    let mut found = Vec::new();
    for place in 0..laps * last {
        let fall = height(place) - height(place + 1);
        flight = flight.or((height(place) > RAISED).then_some(0.0)).map(|fastest| fastest.max(fall));
        if flight.take_if(|fastest| height(place) < LOWERED && fall <= SLOWED * *fastest).is_some() {
            found.extend(place.checked_sub((laps - 1) * last));
        }
    }
    found
}
