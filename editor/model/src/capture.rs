//! Cleaning a whole clip at once, as a capture needs: smoothing it, finding a cycle in it, and making it loop.

use glam::Vec3;
use lissom::{Animation, Clip, FrameRate, Library, NodeId, Root, Scene, Time, World};

use crate::blends::carrying;
use crate::keys::{self, CurveId, KeySelection, Rotations};

/// The most frames that are compared at once at each end of a cycle.
const CANDIDATES: i64 = 200;
/// Two poses match if they also lead to the same poses this much later.
const LOOK_AHEAD: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 20);

fn curves(clip: &Clip) -> impl Iterator<Item = CurveId> {
    let tracks = clip.tracks.iter();
    tracks.flat_map(|(target, track)| (0..keys::width(track)).map(|part| CurveId::new(target.clone(), part)))
}

/// [`keys::smooth`] on every key, `passes` times over. Rotations are smoothed as quaternions, which have no poles.
pub fn smooth(clip: &mut Clip, passes: u32) {
    let mut all = KeySelection::default();
    for curve in curves(clip) {
        all.insert(&curve, 0..clip.find(&curve.target).map_or(0, |track| track.keys.len()));
    }
    (0..passes).for_each(|_| keys::smooth(clip, &all, Rotations::Quaternions));
}

/// Makes every track of `clip`, which drives the nodes of `scene`, end as it starts. A `root` keeps its root motion.
pub fn close_loop(clip: &mut Clip, scene: &Scene, root: Option<NodeId>) -> Result<(), lissom::Error> {
    let mut closed: Vec<_> = curves(clip).collect();
    if let Some(root) = root {
        let alone = Scene { nodes: scene.nodes.clone(), animations: Vec::new() }.with("clip", clip.clone());
        let library = alone.compile()?;
        let is_carrying = carrying(&library.animations()[0], &library.rest_pose(), &Root::new(root));
        closed.retain(|curve| !is_carrying(curve));
    }
    keys::close_seam(clip, &closed, Rotations::Quaternions);
    Ok(())
}

/// The frame in the first third of `span` and the one in the last third whose poses and speeds are most alike,
/// wherever on the ground `root` has come to. Of cycles that match as well, it is the longest.
pub fn find_cycle(
    animation: &Animation,
    library: &Library,
    root: Option<NodeId>,
    rate: FrameRate,
    span: (Time, Time),
) -> (Time, Time) {
    let (mut pose, mut world) = (library.rest_pose(), World::default());
    let rig = library.rig();
    let is_carried = |node: &NodeId| root.is_none_or(|root| rig.lineage(*node).any(|own| own == root));
    let figure: Vec<_> = rig.nodes().filter(is_carried).collect();
    let mut look = |frame: i64| {
        let (mut places, mut ground) = (Vec::new(), None);
        for time in [rate.time(frame), rate.time(frame) + LOOK_AHEAD] {
            animation.sample(time, &mut pose);
            world.update(&pose);
            let under_root = root.map_or(Vec3::ZERO, |root| Vec3::from(world.position(root)).with_y(0.0));
            let ground = *ground.get_or_insert(under_root);
            places.extend(figure.iter().map(|node| Vec3::from(world.position(*node)) - ground));
        }
        (frame, places)
    };
    let first = rate.nearest_frame(span.0);
    let last = rate.nearest_frame(span.1.min(animation.duration() - LOOK_AHEAD));
    let third = (last - first) / 3;
    if third < 1 {
        return span;
    }
    let limits = [(first, first + third), (last - third, last)];
    let mut ranges = limits;
    loop {
        // A long take is searched coarsely, then again around the best.
        let step = 1 + ranges.iter().map(|(low, high)| high - low).max().unwrap_or(0) / CANDIDATES;
        let [starts, ends] =
            ranges.map(|(low, high)| (low..=high).step_by(step as usize).map(&mut look).collect::<Vec<_>>());
        let pairs = starts.iter().flat_map(|start| ends.iter().rev().map(move |end| (start, end)));
        let gaps = pairs.map(|((start, a), (end, b))| {
            (a.iter().zip(b).map(|(a, b)| a.distance_squared(*b)).sum::<f32>(), [*start, *end])
        });
        let Some((_, best)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)) else { return span };
        if step == 1 {
            return best.map(|frame| rate.time(frame)).into();
        }
        ranges =
            [0, 1].map(|end| ((best[end] - step).max(limits[end].0), (best[end] + step).min(limits[end].1)));
    }
}
