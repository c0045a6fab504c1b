//! The lines that a space's points stand on.

use lissom::SpacePoint;

#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    /// The coordinates that points have on each axis, sorted.
    pub stops: Vec<Vec<f32>>,
    /// Whether every crossing has a point, so that the space is weighted as a grid. A line always is.
    pub is_full: bool,
}

impl Lattice {
    pub fn new(points: &[SpacePoint]) -> Self {
        let along = |axis: usize| {
            let mut stops: Vec<f32> = points.iter().map(|point| point.at[axis] + 0.0).collect();
            stops.sort_by(f32::total_cmp);
            stops.dedup();
            stops
        };
        let stops = (0..points.first().map_or(0, |point| point.at.len())).map(along).collect();
        let lattice = Self { stops, is_full: false };
        Self { is_full: lattice.crossings() == points.len(), ..lattice }
    }

    pub fn crossings(&self) -> usize {
        self.stops.iter().fold(1, |count, stops| count.saturating_mul(stops.len()))
    }

    /// The least and greatest coordinate on an axis.
    pub fn range(&self, axis: usize) -> (f32, f32) {
        (self.stops[axis][0], self.stops[axis][self.stops[axis].len() - 1])
    }

    /// The stop nearest to `value`.
    pub fn nearest(&self, axis: usize, value: f32) -> f32 {
        let stops = self.stops[axis].iter().copied();
        stops.min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs())).unwrap_or(value)
    }

    /// A place past the last stop, as far on as that is from the one before.
    pub fn beyond(&self, axis: usize) -> f32 {
        match self.stops[axis][..] {
            [.., before, last] => last + (last - before),
            _ => self.range(axis).1 + 1.0,
        }
    }

    /// The crossings that no point stands on, the first axis changing fastest.
    pub(crate) fn gaps(&self, points: &[SpacePoint]) -> impl Iterator<Item = Vec<f32>> {
        let place = |mut crossing: usize| {
            let step = |stops: &Vec<f32>| {
                let stop = stops[crossing % stops.len()];
                crossing /= stops.len();
                stop
            };
            self.stops.iter().map(step).collect::<Vec<_>>()
        };
        (0..self.crossings()).map(place).filter(|at| points.iter().all(|point| point.at != *at))
    }

    /// Which stop a place is at, on each axis.
    pub(super) fn steps(&self, at: &[f32]) -> Vec<usize> {
        self.stops.iter().zip(at).map(|(stops, at)| stops.partition_point(|stop| stop < at)).collect()
    }
}
