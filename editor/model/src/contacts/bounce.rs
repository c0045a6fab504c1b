//! Turns a throw into arcs that bounce off the stage's shapes. Each is a plain throw, so games need no collisions.

use glam::{Affine3A, DMat3, DVec3, Vec3};
use lissom::{Launch, NodeId, Placed, Pose, Step, StepKind, Throw, Time};

use super::search::{Cast, Closeness, Search};
use crate::draft::Draft;
use crate::edits::{change_step, selected_motion, start_value};
use crate::refusal::{Edited, Refusal};

/// An arc that meets nothing in this time never will.
const LONGEST_ARC: Time = Time::from_ticks(10 * Time::TICKS_PER_SECOND);
/// For a throw that does not say how many.
const BOUNCES: u32 = 50;
/// It comes to rest once it rebounds at less than this share of its fastest impact: a hop of 0.1% of that fall.
const SPENT: f64 = 0.032;
/// Nearer than marking contacts asks, so that it finds every bounce.
const CLOSE: Closeness = Closeness { margin: 0.0, share: 0.25 };
/// The time over which a moving obstacle's velocity is measured.
const INSTANT: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 1000);

/// Replaces the selected throw with a sequence of its arcs, using its restitution and friction.
pub fn bounce_off_shapes(draft: &mut Draft) -> Edited {
    let own = selected_motion(draft)?;
    let StepKind::Throw(throw) = &*own.step.kind else { return Err(Refusal::new("Select a throw first")) };
    let arcs = arcs(draft, own, throw)?;
    change_step(draft, own.step.id, |kind| *kind = StepKind::Sequence(arcs))
}

fn arcs(draft: &mut Draft, own: &Placed, throw: &Throw) -> Edited<Vec<Step>> {
    let mut from =
        start_value(draft, own, &lissom::Target::new(throw.node.clone(), lissom::Property::Translation))?
            .to_array();
    let mut velocity = Vec3::from(throw.flight(from)?.hops()[0].velocity).as_dvec3();
    // The obstacles move as they will, with what comes after the throw still waiting for it.
    change_step(draft, own.step.id, |kind| {
        *kind = StepKind::Wait(LONGEST_ARC * lissom::limits::BOUNCES as i64)
    })?;
    let (scene, name) = (draft.scene(), draft.animation()?);
    let library = lissom::Compiler::default().compile(scene)?;
    let (around, node) = (library.animation(&name)?, library.rig().node(&throw.node)?);
    let cast = Cast::new(&scene.nodes, library.rig(), std::slice::from_ref(&throw.node))?;

    let free = |velocity: DVec3, over| {
        let launch = Launch::Velocity { velocity: velocity.as_vec3().into(), over: Some(over), floor: None };
        Throw { launch, bounces: 0, ..throw.clone() }
    };
    let (mut arcs, mut start, mut fastest) = (Vec::<Step>::new(), own.start, 0.0);
    while arcs.len() <= if throw.bounces == 0 { BOUNCES } else { throw.bounces } as usize {
        let still = |time, pose: &mut Pose| {
            around.sample(time, pose);
            pose.set_translation(node, from);
        };
        let mut search = Search::new(&cast, &still, library.rest_pose(), start, CLOSE);
        let Some(leaving) = rebound(&cast, &mut search, (node, start), throw, velocity, &mut fastest) else {
            break;
        };
        let flight = free(leaving, LONGEST_ARC).flight(from)?;
        let flying = |time, pose: &mut Pose| {
            around.sample(time, pose);
            pose.set_translation(node, flight.at(time - start).map(|axis| axis.value));
        };
        let mut search = Search::new(&cast, &flying, library.rest_pose(), start, CLOSE);
        let Some(hit) = first_touch(&mut search, start + LONGEST_ARC)? else {
            // It falls off the edge of things, for as long as the throw had left.
            let over = (own.end - start).max(Time::SECOND);
            arcs.extend((!arcs.is_empty()).then(|| free(leaving, over).into()));
            break;
        };
        let arc = free(leaving, hit - start);
        let arrival = arc.flight(from)?.at(hit - start + Time::TICK);
        velocity = DVec3::from(flight.at(hit - start).map(|axis| axis.velocity.into()));
        (from, start) = (arrival.map(|axis| axis.value), hit);
        arcs.push(arc.into());
    }
    if arcs.is_empty() {
        return Err(Refusal::new("This throw does not fly into any shape"));
    }
    Ok(arcs)
}

fn first_touch(search: &mut Search, end: Time) -> Edited<Option<Time>> {
    while let Some(changes) = search.advance(end)? {
        if let Some(touch) = changes.iter().find(|change| change.is_touch) {
            return Ok(Some(touch.time));
        }
    }
    Ok(None)
}

/// The velocity after bouncing off all that the node touches now, or `None` if that leaves it at rest on something.
fn rebound(
    cast: &Cast,
    search: &mut Search,
    (node, time): (NodeId, Time),
    throw: &Throw,
    mut velocity: DVec3,
    fastest: &mut f64,
) -> Option<DVec3> {
    let (later, now) = (search.moment(time + INSTANT), search.moment(time));
    let parent = search.pose.rig().parent(node).map(|parent| Affine3A::from(search.world.matrix(parent)));
    let space = parent.map_or(DMat3::IDENTITY, |parent| parent.as_daffine3().matrix3);
    let surface = |pair: usize| {
        let [own, other] = cast.pairs[pair];
        let (point, normal) = now.hulls[own].touch(&now.hulls[other])?;
        let moved =
            (later.hulls[other].transform * now.hulls[other].transform.inverse()).transform_point3(point);
        let drift = space.inverse() * (moved - point) / INSTANT.seconds();
        Some((
            (space.transpose() * normal).try_normalize()?,
            if drift.is_finite() { drift } else { DVec3::ZERO },
        ))
    };
    let surfaces: Vec<_> = search.touching().filter_map(surface).collect();
    // In a corner, bouncing off one side may send it into the other.
    for (normal, drift) in surfaces.iter().cycle().take(4 * surfaces.len()) {
        let (relative, impact) = (velocity - drift, -(velocity - drift).dot(*normal));
        if impact > 0.0 {
            let along = relative.reject_from_normalized(*normal) * (1.0 - f64::from(throw.friction));
            velocity = drift + along + normal * impact * f64::from(throw.restitution);
            *fastest = fastest.max(impact);
        }
    }
    let gravity = Vec3::from(throw.gravity).as_dvec3();
    let rests = |(normal, drift): &(DVec3, DVec3)| {
        normal.dot(gravity) < -0.05 * gravity.length() && (velocity - drift).dot(*normal) <= SPENT * *fastest
    };
    (!surfaces.iter().any(rests)).then_some(velocity)
}
