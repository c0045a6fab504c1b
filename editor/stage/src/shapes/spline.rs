//! Turns a spline into points.

use glam::Vec3;
use lissom::Spline;

use crate::Bounds;

/// How far the points may stray from the curve, as a share of the curve's size.
const TOLERANCE: f32 = 1e-4;
/// A path of very many segments gets fewer chords for each, so that its stroke fits in a GPU buffer.
const MAX_CHORDS: usize = 50_000;

/// Points along the spline. A closed one ends where it starts. Points left over after the last whole segment
/// are not used.
pub fn flatten(spline: Spline, points: &[Vec3], closed: bool) -> Vec<Vec3> {
    let points: Vec<_> = points.iter().map(Vec3::to_array).collect();
    let segments: Vec<_> =
        spline.segments(&points, closed).into_iter().map(|own| own.map(Vec3::from)).collect();
    let size = segments.iter().flatten().copied().collect::<Bounds>().size().length();
    let mut line: Vec<_> = segments.first().map(|segment| segment[0]).into_iter().collect();
    let most_steps = (MAX_CHORDS / segments.len().max(1)).clamp(1, 256) as u32;
    for [a, b, c, d] in segments {
        // Wang's bound on the number of chords.
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        let steps = ((0.75 * bend / (size * TOLERANCE)).sqrt().ceil() as u32).clamp(1, most_steps);
        line.extend((1..steps).map(|step| {
            let (t, s) = (step as f32 / steps as f32, 1.0 - step as f32 / steps as f32);
            let rise = (b - a) * (3.0 * s * s * t) + (c - a) * (3.0 * s * t * t) + (d - a) * (t * t * t);
            a + rise
        }));
        line.push(d);
    }
    if closed && line.first() != line.last() {
        line.push(line[0]);
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_passes_through_the_middle_that_its_basis_gives() {
        let points = [(0.0, 0.0), (1.0, 4.0), (3.0, 4.0), (8.0, 0.0)].map(|(x, y)| Vec3::new(x, y, 0.0));
        let bases = [
            (Spline::Bezier, [1.0, 3.0, 3.0, 1.0], 8.0),
            (Spline::Hermite, [4.0, 1.0, 4.0, -1.0], 8.0),
            (Spline::CatmullRom, [-1.0, 9.0, 9.0, -1.0], 16.0),
            (Spline::BSpline, [1.0, 23.0, 23.0, 1.0], 48.0),
        ];
        for (spline, shares, sum) in bases {
            let middle = points.iter().zip(shares).map(|(point, share)| point * share / sum).sum::<Vec3>();
            let line = flatten(spline, &points, false);
            let distance = |pair: &[Vec3]| {
                let along = (middle - pair[0]).dot(pair[1] - pair[0]) / pair[0].distance_squared(pair[1]);
                pair[0].lerp(pair[1], along.clamp(0.0, 1.0)).distance(middle)
            };
            assert!(line.windows(2).map(distance).any(|distance| distance < 2e-3), "{spline:?}");
            assert_eq!(line[0], points[0], "{spline:?}");
        }
    }

    #[test]
    fn any_number_of_points_gives_a_line_that_closes_when_asked() {
        for spline in [Spline::Bezier, Spline::Hermite, Spline::CatmullRom, Spline::BSpline, Spline::Straight]
        {
            for count in 0..9 {
                let points: Vec<_> = (0..count).map(|i| Vec3::new(i as f32, (i * i) as f32, 0.0)).collect();
                assert!(flatten(spline, &points, false).iter().all(|point| point.is_finite()));
                let closed = flatten(spline, &points, true);
                assert_eq!(closed.first(), closed.last());
            }
        }
    }
}
