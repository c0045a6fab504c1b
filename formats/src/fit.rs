//! Finds keys that follow a function of time, for whatever cannot be carried over key for key.
//!
//! A span gets the cubic through four of its values, so a function that is a cubic there is found exactly. If
//! that strays at any probe, the span is split. A jump becomes two keys at one time.

use lissom::{FrameRate, Interpolation, Key, Tangent, Time, Track, Value};

use crate::Error;

/// How far a number may stray: this much, plus a tenth of it for each unit of its size.
const TOLERANCE: f32 = 1e-4;
/// The same for a quaternion's components, about 0.005°.
const ROTATION_TOLERANCE: f32 = 2.5e-5;
/// The longest gap between probes.
const PROBE_GAP: i64 = Time::TICKS_PER_SECOND / 120;
const LONGEST_HOURS: i64 = 2;
const MOST_PIECES: usize = 2_000_000;

/// A function to follow, from time zero.
pub struct Fit<'a> {
    pub value_at: &'a mut dyn FnMut(Time) -> Value,
    pub is_rotation: bool,
    pub length: Time,
    /// Times that get a key in any case.
    pub keys: Vec<Time>,
    /// Times where something may change, in order. Spans are split there first, and next on frames.
    pub hints: &'a [Time],
    pub frame_rate: FrameRate,
}

/// A cubic up to, but without, the time `to`.
struct Piece {
    from: Time,
    to: Time,
    ends: [Value; 2],
    /// Per whole piece.
    slopes: [Value; 2],
    is_straight: bool,
}

fn combine<const N: usize>(weights: [f64; N], values: [&Value; N]) -> Value {
    let sum = |index: usize| {
        weights.iter().zip(values).map(|(weight, value)| weight * f64::from(value[index])).sum::<f64>()
    };
    (0..values[0].len()).map(|index| sum(index) as f32).collect()
}

fn dot(a: &Value, b: &Value) -> f32 {
    a.iter().zip(b.iter()).map(|(a, b)| a * b).sum()
}

impl Piece {
    fn still(from: Time, to: Time, value: Value) -> Self {
        let flat = Value::splat(0.0, value.len());
        Self { from, to, ends: [value.clone(), value], slopes: [flat.clone(), flat], is_straight: true }
    }

    fn at(&self, time: Time) -> Value {
        let u = (time - self.from).seconds() / (self.to - self.from).seconds();
        let (rest, arrived) = (1.0 - u, u * u * (3.0 - 2.0 * u));
        let weights = [1.0 - arrived, arrived, u * rest * rest, -u * u * rest];
        combine(weights, [&self.ends[0], &self.ends[1], &self.slopes[0], &self.slopes[1]])
    }

    fn slope(&self, end: usize) -> Value {
        combine([1.0 / (self.to - self.from).max(Time::TICK).seconds()], [&self.slopes[end]])
    }
}

impl Fit<'_> {
    pub fn track(mut self) -> Result<Track, Error> {
        if self.length > Time::SECOND * 3600 * LONGEST_HOURS {
            return Err(Error::new(format!("it is past the limit of {LONGEST_HOURS} hours for baking")));
        }
        let mut times = std::mem::take(&mut self.keys);
        times.retain(|time| (Time::ZERO..self.length).contains(time));
        times.extend([Time::ZERO, self.length]);
        times.sort_unstable();
        times.dedup();
        let mut pieces = Vec::new();
        for span in times.windows(2) {
            let first = pieces.len();
            self.cover(span[0], span[1], &mut pieces, first)?;
        }
        pieces.push(Piece::still(self.length, self.length, (self.value_at)(self.length)));
        Ok(self.join(pieces))
    }

    /// Adds pieces up to `to`. Those from `first` on may be merged.
    fn cover(&mut self, from: Time, to: Time, pieces: &mut Vec<Piece>, first: usize) -> Result<(), Error> {
        // A few steps of the 32-bit seconds that formats store: what is narrower can only be a jump.
        let is_narrow = (to - from).seconds() < 1e-6 * to.seconds().max(1.0);
        let hold = |fit: &mut Self| is_narrow.then(|| Piece::still(from, to, (fit.value_at)(from)));
        let Some(mut piece) = self.piece(from, to).or_else(|| hold(self)) else {
            let middle = self.middle(from, to);
            return self
                .cover(from, middle, pieces, first)
                .and_then(|()| self.cover(middle, to, pieces, first));
        };
        while let Some(merged) = pieces[first..].last().and_then(|before| self.piece(before.from, to)) {
            pieces.pop();
            piece = merged;
        }
        pieces.push(piece);
        if pieces.len() > MOST_PIECES {
            return Err(Error::new(format!("baking it is past the limit of {MOST_PIECES} keys in a track")));
        }
        Ok(())
    }

    fn hints_within(hints: &[Time], from: Time, to: Time) -> &[Time] {
        let after = &hints[hints.partition_point(|hint| *hint <= from)..];
        &after[..after.partition_point(|hint| *hint < to)]
    }

    fn middle(&self, from: Time, to: Time) -> Time {
        let middle = from + (to - from).scaled(0.5);
        let hint = Self::hints_within(self.hints, from, to)
            .iter()
            .copied()
            .min_by_key(|hint| (*hint - middle).abs());
        hint.or(Some(self.frame_rate.snap(middle)).filter(|frame| from < *frame && *frame < to))
            .unwrap_or(middle)
    }

    fn piece(&mut self, from: Time, to: Time) -> Option<Piece> {
        let last = to - Time::TICK;
        let share = |share: f64| from + (last - from).scaled(share);
        let a = (self.value_at)(from);
        let b = self.value_near(share(1.0 / 3.0), &a);
        let c = self.value_near(share(2.0 / 3.0), &b);
        let d = self.value_near(last, &c);
        let slopes = [[-5.5, 9.0, -4.5, 1.0], [-1.0, 4.5, -9.0, 5.5]]
            .map(|weights| combine(weights, [&a, &b, &c, &d]));
        let mut piece = Piece { from, to, ends: [a, d], slopes, is_straight: false };

        let chord = combine([-1.0, 1.0], piece.ends.each_ref());
        let follows_chord =
            |slope| self.is_near(&piece.ends[0], &combine([1.0, 2.0, -2.0], [&piece.ends[0], slope, &chord]));
        if piece.slopes.iter().all(follows_chord) {
            (piece.slopes, piece.is_straight) = ([chord.clone(), chord], true);
        }

        // First where a cubic through those four strays most.
        let steps = Some((to - from).ticks() / PROBE_GAP).filter(|steps| *steps > 6).unwrap_or(0);
        let grid = (1..=steps).map(|step| share(step as f64 / (steps + 1) as f64));
        let hints =
            Self::hints_within(self.hints, from, to).iter().flat_map(|hint| [*hint - Time::TICK, *hint]);
        let mut probes = [0.5, 0.127, 0.873].map(share).into_iter().chain(grid).chain(hints);
        let follows = probes.all(|time| {
            let mut fitted = piece.at(time);
            if self.is_rotation {
                fitted = combine([f64::from(dot(&fitted, &fitted)).sqrt().recip()], [&fitted]);
            }
            let truth = self.value_near(time, &fitted);
            self.is_near(&truth, &fitted)
        });
        follows.then_some(piece)
    }

    /// The value at `time`; for a rotation, with the sign that is nearer to `near`.
    fn value_near(&mut self, time: Time, near: &Value) -> Value {
        let value = (self.value_at)(time);
        if self.is_rotation && dot(&value, near) < 0.0 { combine([-1.0], [&value]) } else { value }
    }

    fn is_near(&self, a: &Value, b: &Value) -> bool {
        let slack = |size: f32| {
            if self.is_rotation { ROTATION_TOLERANCE } else { TOLERANCE * (1.0 + size.abs() / 10.0) }
        };
        a.iter().zip(b.iter()).all(|(a, b)| (a - b).abs() <= slack(*a))
    }

    fn join(&self, mut pieces: Vec<Piece>) -> Track {
        let start = pieces[0].ends[0].clone();
        if pieces.iter().all(|piece| piece.is_straight && piece.ends.iter().all(|end| *end == start)) {
            return Track::new([Key::new(Time::ZERO, start)]);
        }
        let mut keys = Vec::new();
        for index in 0..pieces.len() {
            let (earlier, [piece, ..]) = pieces.split_at_mut(index) else { break };
            let mut before = earlier.last();
            if let Some(own) = before {
                if self.is_rotation && dot(&own.ends[1], &piece.ends[0]) < 0.0 {
                    piece
                        .ends
                        .iter_mut()
                        .chain(&mut piece.slopes)
                        .for_each(|value| *value = combine([-1.0], [value]));
                }
                if !self.is_near(&own.ends[1], &piece.ends[0]) {
                    keys.push(key(before.take(), &Piece::still(own.to, own.to, own.ends[1].clone())));
                }
            }
            keys.push(key(before, piece));
        }
        Track::new(keys)
    }
}

fn key(before: Option<&Piece>, piece: &Piece) -> Key {
    let tangent = match before.filter(|before| !before.is_straight) {
        Some(before) => Tangent::Broken(before.slope(1), piece.slope(0)),
        None if piece.is_straight => Tangent::Auto,
        None => Tangent::Slope(piece.slope(0)),
    };
    let interpolation = if piece.is_straight { Interpolation::Linear } else { Interpolation::Hermite };
    Key::new(piece.from, piece.ends[0].clone()).tangent(tangent).interpolation(interpolation)
}
