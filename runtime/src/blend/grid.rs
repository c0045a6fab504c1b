//! Points that fill a grid of any number of axes, weighted multilinearly. A line is a grid of one.

use alloc::vec::Vec;

use crate::limits::SPACE_AXES;
use crate::number::Scalar;

#[derive(Debug)]
pub(super) struct Grid {
    /// The coordinates on each axis, sorted.
    stops: Vec<Vec<f32>>,
    /// The input at each crossing, the first axis changing fastest.
    inputs: Vec<u16>,
}

/// Where a cursor lies.
pub(super) struct Cell<N> {
    /// The crossing at its lowest corner.
    corner: usize,
    /// For each axis on which it lies between two stops: the step to the next crossing, and how far along it is.
    between: [(u16, N); SPACE_AXES],
    count: usize,
}

impl Grid {
    pub fn stops(places: &[&[f32]]) -> Vec<Vec<f32>> {
        let along = |axis: usize| {
            let mut stops: Vec<f32> = places.iter().map(|place| place[axis] + 0.0).collect();
            stops.sort_by(f32::total_cmp);
            stops.dedup();
            stops
        };
        (0..places[0].len()).map(along).collect()
    }

    /// `places` are all different. Fails with a crossing that has none.
    pub fn new(stops: Vec<Vec<f32>>, places: &[&[f32]]) -> Result<Self, Vec<f32>> {
        let crossing_of = |place: &[f32]| {
            let steps = stops
                .iter()
                .zip(place)
                .rev()
                .map(|(stops, at)| (stops.len(), stops.partition_point(|stop| stop < at)));
            steps.fold(0_usize, |index, (count, step)| index.saturating_mul(count).saturating_add(step))
        };
        let mut filled: Vec<(usize, u16)> =
            places.iter().zip(0..).map(|(place, input)| (crossing_of(place), input)).collect();
        filled.sort_unstable();
        if stops.iter().fold(1_usize, |count, stops| count.saturating_mul(stops.len())) == places.len() {
            return Ok(Self { stops, inputs: filled.into_iter().map(|(_, input)| input).collect() });
        }
        let mut gap =
            filled.iter().enumerate().take_while(|(index, (crossing, _))| index == crossing).count();
        let coordinate = |stops: &Vec<f32>| {
            let step = gap % stops.len();
            gap /= stops.len();
            stops[step]
        };
        Err(stops.iter().map(coordinate).collect())
    }

    /// `cursor` lies within the stops.
    #[inline(always)]
    pub fn cell<N: Scalar>(&self, cursor: impl Iterator<Item = N>) -> Cell<N> {
        let mut cell = Cell { corner: 0, between: [(0, 0.0.into()); SPACE_AXES], count: 0 };
        let mut stride = 1;
        for (stops, at) in self.stops.iter().zip(cursor) {
            let step = stops[1..].partition_point(|stop| *stop <= at.value());
            cell.corner += step * stride;
            if let Some(next) = stops.get(step + 1).filter(|_| at.value() > stops[step]) {
                cell.between[cell.count] =
                    (stride as u16, (at - stops[step].into()) / (next - stops[step]).into());
                cell.count += 1;
            }
            stride *= stops.len();
        }
        cell
    }

    #[inline]
    pub fn corners<N: Scalar>(&self, cell: &Cell<N>) -> impl Iterator<Item = (usize, N)> {
        (0..1_usize << cell.count).map(|corner| {
            let (mut crossing, mut weight) = (cell.corner, N::from(1.0));
            for (axis, (stride, share)) in cell.between[..cell.count].iter().enumerate() {
                let is_far = corner >> axis & 1 == 1;
                crossing += usize::from(is_far) * usize::from(*stride);
                weight = weight * if is_far { *share } else { N::from(1.0) - *share };
            }
            (self.inputs[crossing].into(), weight)
        })
    }
}
