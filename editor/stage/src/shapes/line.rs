//! Lines of points: the outlines of simple figures, and cutting a line by length.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

const STEPS_PER_TURN: f32 = 160.0;
/// Dashes finer than this many to a line are drawn as a whole stroke.
const MAX_DASHES: f32 = 4096.0;

/// Angles are in radians. A whole turn ends exactly where it starts.
pub fn arc(center: Vec2, radius: f32, start: f32, sweep: f32) -> Vec<Vec3> {
    let sweep = sweep.clamp(-TAU, TAU);
    let steps = (sweep.abs() / TAU * STEPS_PER_TURN).ceil().max(1.0);
    let angle = |step: u32| start + (sweep * (step as f32 / steps)) % TAU;
    (0..=steps as u32).map(|step| (center + Vec2::from_angle(angle(step)) * radius).extend(0.0)).collect()
}

/// Clockwise from the middle of the top.
pub fn rectangle(size: Vec2, corner: f32) -> Vec<Vec3> {
    let half = size.abs() / 2.0;
    let corner = corner.min(half.min_element()).max(0.0);
    let top = Vec3::Y * half.y;
    let quadrants = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].into_iter().zip(0..);
    let corners = quadrants.flat_map(|((x, y), turns)| {
        arc((half - corner) * Vec2::new(x, y), corner, FRAC_PI_2 * (1 - turns) as f32, -FRAC_PI_2)
    });
    let mut line: Vec<_> = [top].into_iter().chain(corners).chain([top]).collect();
    line.dedup();
    line
}

/// A line that knows how far along it each point is.
pub struct Measured<'a> {
    points: &'a [Vec3],
    distances: Vec<f32>,
}

impl<'a> Measured<'a> {
    /// `None` for a line of no length.
    pub fn new(points: &'a [Vec3]) -> Option<Self> {
        let steps = points.windows(2).scan(0.0, |sum, pair| {
            *sum += pair[0].distance(pair[1]);
            Some(*sum)
        });
        let line = Self { points, distances: [0.0].into_iter().chain(steps).collect() };
        line.length().is_normal().then_some(line)
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    pub fn at(&self, distance: f32) -> Vec3 {
        let next = self.distances.partition_point(|own| *own <= distance).max(1);
        let Some(to) = self.points.get(next) else { return self.points[next - 1] };
        let (start, end) = (self.distances[next - 1], self.distances[next]);
        let from = self.points[next - 1];
        from + (to - from) * ((distance - start) / (end - start)).max(0.0)
    }

    fn between(&self, from: f32, to: f32) -> Vec<Vec3> {
        let first = self.distances.partition_point(|own| *own <= from);
        let end = self.distances.partition_point(|own| *own < to).max(first);
        [&[self.at(from)], &self.points[first..end], &[self.at(to)]].concat()
    }

    /// The dashes between two distances. They are counted from the line's start, so they stay still as it is
    /// drawn on. On a closed line they stretch a little, to meet evenly.
    pub fn dashes(&self, from: f32, to: f32, [dash, gap]: [f32; 2]) -> Vec<Vec<Vec3>> {
        let dash = dash.max(0.0);
        let count = self.length() / (dash + gap);
        if from >= to {
            return Vec::new();
        }
        if gap <= 0.0 || count > MAX_DASHES {
            return vec![self.between(from, to)];
        }
        let count = if self.points.first() == self.points.last() { count.round().max(1.0) } else { count };
        let period = self.length() / count;
        // A dash of no length is a dot, and needs a direction for its caps.
        let dash = (period * dash / (dash + gap)).max(period * 0.01);
        let spans = (0..count.ceil() as u32).map(|index| index as f32 * period);
        let spans = spans.map(|start| (start.max(from), (start + dash).min(to)));
        spans.filter(|(start, end)| start < end).map(|(start, end)| self.between(start, end)).collect()
    }
}
