//! Motion paths: where each selected node is on each frame, with its keys, velocity and acceleration.

use std::ops::RangeInclusive;

use egui::{Painter, Pos2, Shape, Stroke};
use glam::Vec3;
use lissom::{Name, NodeId, Property, Time, World};
use lissom_model::Session;
use lissom_stage::Posed;

use super::screen::{Screen, paint_arrow};
use super::sight::{Played, Sight};
use crate::{theme, widgets};

const MAX_PATHS: usize = 8;
/// A longer animation shows only the frames about the playhead; fewer when there are many nodes to sample.
const MAX_FRAMES: usize = 600;
const NODES_SAMPLED: usize = 60_000;
/// Denser keys than this are a recording, which is not edited key by key.
const MAX_KEYS: usize = 80;
/// An arrow is the distance covered in this many seconds, or for acceleration the change in that distance.
const ARROW_SECONDS: f32 = 0.14;
const LONGEST_ARROW: f32 = 160.0;

/// A translation key, where it puts its node.
#[derive(Clone)]
pub struct PathKey {
    pub node: Name,
    pub time: Time,
    pub position: Vec3,
}

#[derive(Default)]
pub struct Paths {
    traced: Option<Traced>,
    lines: Vec<Vec<Vec3>>,
    pub keys: Vec<PathKey>,
}

#[derive(PartialEq)]
struct Traced {
    played: Played,
    nodes: Vec<NodeId>,
    frames: RangeInclusive<i64>,
}

/// For each of `nodes`, its position at each of `times`.
fn positions(session: &Session, nodes: &[NodeId], times: impl IntoIterator<Item = Time>) -> Vec<Vec<Vec3>> {
    let (mut pose, mut world) = (session.library().rest_pose(), World::default());
    let mut lines = vec![Vec::new(); nodes.len()];
    for time in times.into_iter().filter(|_| !nodes.is_empty()) {
        session.sample(time, &mut pose);
        let posed = Posed::update(&pose, &mut world);
        lines.iter_mut().zip(nodes).for_each(|(line, node)| line.push(posed.position(*node)));
    }
    lines
}

fn traced_nodes(sight: &Sight) -> Vec<NodeId> {
    sight
        .selected
        .iter()
        .rev()
        .take(MAX_PATHS)
        .copied()
        .filter(|node| !sight.is_looking_through(*node))
        .collect()
}

impl Paths {
    pub fn update(&mut self, sight: &Sight) {
        let (session, rate) = (sight.session, sight.session.frame_rate());
        let count = (NODES_SAMPLED / sight.posed.pose.rig().len().max(1)).clamp(30, MAX_FRAMES) as i64;
        let last = rate.nearest_frame(session.duration());
        // The window moves in jumps, so that playing does not trace it again on every frame.
        let first =
            (rate.frame(session.time()) / (count / 3) * (count / 3) - count / 3).min(last - count).max(0);
        let now = Traced {
            played: Played::of(session),
            nodes: if sight.options.paths { traced_nodes(sight) } else { Vec::new() },
            frames: first..=last.min(first + count),
        };
        if self.traced.as_ref() == Some(&now) {
            return;
        }
        self.lines = positions(session, &now.nodes, now.frames.clone().map(|frame| rate.time(frame)));
        let span = rate.time(first - 1)..=rate.time(*now.frames.end() + 1);
        let moving =
            now.nodes.iter().zip(&self.lines).filter(|(_, line)| line.iter().any(|at| *at != line[0]));
        self.keys = moving.flat_map(|(node, _)| keys(session, *node, &span)).collect();
        self.traced = Some(now);
    }

    /// `lit` indexes [`keys`](Self::keys).
    pub fn paint(&self, painter: &Painter, screen: &Screen, lit: Option<usize>) {
        for line in &self.lines {
            let places: Vec<_> = line.iter().map(|point| screen.place(*point)).collect();
            for run in places.split(Option::is_none) {
                let mut dots: Vec<Pos2> = run.iter().flatten().copied().collect();
                dots.dedup_by(|next, last| next.distance(*last) < 0.5);
                if dots.len() > 1 {
                    let stroke = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.55));
                    painter
                        .extend(dots.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], stroke)));
                    // Dots shrink where they crowd, so that their spacing still shows the speed.
                    let dot = |pair: &[Pos2]| {
                        Shape::circle_filled(
                            pair[1],
                            (pair[0].distance(pair[1]) * 0.28).clamp(0.7, 2.0),
                            theme::ACCENT,
                        )
                    };
                    painter.extend(dots.windows(2).map(dot));
                }
            }
        }
        for (index, key) in self.keys.iter().enumerate() {
            let (radius, fill) =
                if lit == Some(index) { (7.0, theme::ACCENT) } else { (5.5, theme::BACKGROUND) };
            painter.extend(
                screen
                    .place(key.position)
                    .map(|at| widgets::diamond(at, radius, fill, Stroke::new(1.5, theme::ACCENT))),
            );
        }
    }
}

fn keys(session: &Session, node: NodeId, span: &RangeInclusive<Time>) -> Vec<PathKey> {
    let (name, placement) = (session.library().rig().name(node), session.placement());
    let tracks = session.clip().into_iter().flat_map(|(_, clip)| &clip.tracks);
    let tracks =
        tracks.filter(|(target, _)| target.node == *name && target.property == Property::Translation);
    let mut times = Vec::new();
    for (_, track) in tracks {
        let within = track.keys.between(placement.local(*span.start()), placement.local(*span.end()));
        if within.len() > MAX_KEYS {
            return Vec::new();
        }
        times.extend(within.filter_map(|index| track.keys.time(index)).map(|time| placement.shown(time)));
    }
    times.sort();
    times.dedup();
    let places = positions(session, &[node], times.iter().copied()).concat();
    times
        .into_iter()
        .zip(places)
        .map(|(time, position)| PathKey { node: name.clone(), time, position })
        .collect()
}

/// They are differences of world positions, so they include the motion of every node above.
pub fn paint_arrows(painter: &Painter, sight: &Sight) {
    let (session, nodes, step) = (sight.session, traced_nodes(sight), Time::from_frames(1, 120));
    let middle = session.time().min(session.duration() - step).max(step);
    for (node, near) in nodes.iter().zip(positions(session, &nodes, [middle - step, middle, middle + step])) {
        let (origin, steps) = (sight.posed.position(*node), ARROW_SECONDS / step.seconds() as f32);
        let velocity = (near[2] - near[0]) / 2.0 * steps;
        let acceleration = ((near[2] - near[1]) - (near[1] - near[0])) * steps * steps;
        for (vector, color, label) in
            [(velocity, theme::VELOCITY, "v"), (acceleration, theme::ACCELERATION, "a")]
        {
            let vector = vector.clamp_length_max(LONGEST_ARROW * sight.screen.view.unit_at(origin).abs());
            let ends = sight.screen.place(origin).zip(sight.screen.place(origin + vector));
            if let Some((from, to)) = ends.filter(|(from, to)| from.distance(*to) > 4.0) {
                paint_arrow(painter, from, to, 9.0, Stroke::new(1.6, color));
                painter.text(
                    to + (to - from).normalized() * 9.0,
                    egui::Align2::CENTER_CENTER,
                    label,
                    theme::strong(),
                    color,
                );
            }
        }
    }
}
