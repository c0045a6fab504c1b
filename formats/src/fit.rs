//! Finds keys that follow a function of time, for whatever cannot be carried over key for key.
//!
//! A span gets the cubic through four of its values, so a function that is a cubic there is found exactly. If that
//! strays at any probe, the span is split, and neighbours that one cubic can cover are merged again. A jump becomes
//! two keys at one time.

use lissom::{FrameRate, Interpolation, Key, Tangent, Time, Value};

/// The share of the tolerance that a piece may use at its probes. The rest is for joining it to the next.
const MARGIN: f32 = 0.8;
/// The longest gap between probes.
const PROBE_GAP: i64 = Time::TICKS_PER_SECOND / 120;
/// A span of fewer ticks has no room for four distinct times near its ends.
const FEWEST_TICKS: i64 = 256;

/// A function to follow.
pub struct Fit<'a> {
    /// The value at a time. Where several mean the same, as a quaternion's signs do, the nearest to the one given.
    pub value_at: &'a mut dyn FnMut(Time, &Value) -> Value,
    /// How far the second value is from the first, as a share of the tolerance.
    pub error: &'a dyn Fn(&Value, &Value) -> f32,
    /// Whether the values are quaternions, which are normalised when they are played.
    pub is_rotation: bool,
    /// Who the keys are for.
    pub purpose: Purpose<'a>,
}

/// What fitted keys are for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// Few keys, each with whatever two slopes fit best. Spans are split at hints first, and next on frames.
    Playing {
        /// Times where something may change, in order.
        hints: &'a [Time],
        /// The frames.
        frame_rate: FrameRate,
    },
    /// Keys with the motion's own slopes, so that a smooth motion has no broken handles.
    Editing,
}

/// A cubic up to, but without, the time `to`.
struct Piece {
    from: Time,
    to: Time,
    ends: [Value; 2],
    /// Per second.
    slopes: [Value; 2],
    is_straight: bool,
}

fn combine<const N: usize>(weights: [f64; N], values: [&Value; N]) -> Value {
    let sum = |index: usize| {
        weights.iter().zip(values).map(|(weight, value)| weight * f64::from(value[index])).sum::<f64>()
    };
    (0..values[0].len()).map(|index| sum(index) as f32 + 0.0).collect()
}

fn dot(a: &Value, b: &Value) -> f32 {
    a.iter().zip(b.iter()).map(|(a, b)| a * b).sum()
}

/// Whichever of the two quaternions of one rotation is nearer to `near`.
pub fn with_sign_of(rotation: Value, near: &Value) -> Value {
    if dot(&rotation, near) < 0.0 { combine([-1.0], [&rotation]) } else { rotation }
}

/// The weights of the values at 0, `p`, `q` and 1 in the slope at 0 of the cubic through them.
fn slope_weights(p: f64, q: f64) -> [f64; 4] {
    let [b, c, d] =
        [q / (p * (q - p) * (1.0 - p)), -p / (q * (q - p) * (1.0 - q)), p * q / ((1.0 - p) * (1.0 - q))];
    [-(b + c + d), b, c, d]
}

impl Piece {
    fn still(from: Time, to: Time, value: Value) -> Self {
        let flat = Value::splat(0.0, value.len());
        Self { from, to, ends: [value.clone(), value], slopes: [flat.clone(), flat], is_straight: true }
    }

    fn at(&self, time: Time) -> Value {
        let seconds = (self.to - self.from).seconds();
        let u = (time - self.from).seconds() / seconds;
        let (rest, arrived) = (1.0 - u, u * u * (3.0 - 2.0 * u));
        let weights = [1.0 - arrived, arrived, u * rest * rest * seconds, -u * u * rest * seconds];
        combine(weights, [&self.ends[0], &self.ends[1], &self.slopes[0], &self.slopes[1]])
    }
}

impl Fit<'_> {
    /// Keys from the first of `times` to the last, with one at each. They are in order, and the first key's value is
    /// the one nearest to `near`. `watch` is told how far the keys have come and how many they are.
    ///
    /// # Errors
    /// Only those of `watch`.
    pub fn keys<E>(
        mut self,
        times: &[Time],
        near: &Value,
        mut watch: impl FnMut(Time, usize) -> Result<(), E>,
    ) -> Result<Vec<Key>, E> {
        let Some(&end) = times.last() else { return Ok(Vec::new()) };
        // A piece of no length stands for what comes before the first.
        let mut pieces = vec![Piece::still(times[0], times[0], (self.value_at)(times[0], near))];
        for span in times.windows(2).filter(|span| span[0] < span[1]) {
            let (first, mut from, mut ends) = (pieces.len(), span[0], vec![span[1]]);
            while let Some(&to) = ends.last() {
                if self.cover(from, to, &mut pieces, first) {
                    watch(to, pieces.len())?;
                    (from, _) = (to, ends.pop());
                } else {
                    ends.push(self.middle(from, to));
                }
            }
        }
        let last = (self.value_at)(end, &pieces[pieces.len() - 1].ends[1]);
        pieces.push(Piece::still(end, end, last));
        Ok(self.join(&pieces))
    }

    /// Adds a piece if one will do, and merges it with those from `first` on.
    fn cover(&mut self, from: Time, to: Time, pieces: &mut Vec<Piece>, first: usize) -> bool {
        // A few steps of the 32-bit seconds that formats store: what is narrower can only be a jump.
        let is_narrow = (to - from).seconds() < 1e-6 * to.seconds().max(1.0);
        let before = &pieces[pieces.len() - 1];
        let mut piece = match self.piece(before, to) {
            Some(piece) => piece,
            None if is_narrow => Piece::still(from, to, (self.value_at)(from, &before.ends[1])),
            None => return false,
        };
        while pieces.len() > first
            && let Some(merged) = self.piece(&pieces[pieces.len() - 2], to)
        {
            pieces.pop();
            piece = merged;
        }
        pieces.push(piece);
        true
    }

    fn middle(&self, from: Time, to: Time) -> Time {
        let middle = from + (to - from).scaled(0.5);
        let Purpose::Playing { hints, frame_rate } = self.purpose else { return middle };
        let hint = within(hints, from, to).iter().copied().min_by_key(|hint| (*hint - middle).abs());
        hint.or(Some(frame_rate.snap(middle)).filter(|frame| from < *frame && *frame < to)).unwrap_or(middle)
    }

    /// The piece from the end of `before`, if it follows the function.
    fn piece(&mut self, before: &Piece, to: Time) -> Option<Piece> {
        let (from, last) = (before.to, to - Time::TICK);
        if (to - from).ticks() < FEWEST_TICKS {
            return None;
        }
        // The nearer the inner two values are to the ends, the nearer the slopes are to the function's own.
        let (inset, fewest_steps, hints) = match self.purpose {
            Purpose::Playing { hints, .. } => (1.0 / 3.0, 0, hints),
            Purpose::Editing => (1.0 / 64.0, 21, &[][..]),
        };
        let (share, seconds) = (|share: f64| from + (last - from).scaled(share), (last - from).seconds());
        let inner = [inset, 1.0 - inset].map(share);
        let a = (self.value_at)(from, &before.ends[1]);
        let b = (self.value_at)(inner[0], &a);
        let c = (self.value_at)(inner[1], &b);
        let d = (self.value_at)(last, &c);
        let [p, q] = inner.map(|time| (time - from).seconds() / seconds);
        let slopes = [
            combine(slope_weights(p, q).map(|weight| weight / seconds), [&a, &b, &c, &d]),
            combine(slope_weights(1.0 - q, 1.0 - p).map(|weight| -weight / seconds), [&d, &c, &b, &a]),
        ];
        let mut piece = Piece { from, to, ends: [a, d], slopes, is_straight: false };
        self.simplify(&mut piece, before);

        // First where a cubic through those four strays most.
        let steps =
            Some((to - from).ticks() / PROBE_GAP).filter(|steps| *steps > 6).unwrap_or(0).max(fewest_steps);
        let grid = (1..=steps).map(|step| share(step as f64 / (steps + 1) as f64));
        let hints = within(hints, from, to).iter().flat_map(|hint| [*hint - Time::TICK, *hint]);
        let mut probes = [0.5, 0.127, 0.873].map(share).into_iter().chain(grid).chain(hints);
        let follows = probes.all(|time| {
            let mut fitted = piece.at(time);
            if self.is_rotation {
                fitted = combine([f64::from(dot(&fitted, &fitted)).sqrt().recip()], [&fitted]);
            }
            (self.error)(&(self.value_at)(time, &fitted), &fitted) <= MARGIN
        });
        follows.then_some(piece)
    }

    /// Makes a piece straight if it nearly is, or else lets it leave as `before` arrives if it nearly does.
    fn simplify(&self, piece: &mut Piece, before: &Piece) {
        let seconds = (piece.to - piece.from).seconds();
        let chord = combine([-1.0 / seconds, 1.0 / seconds], piece.ends.each_ref());
        let follows_chord = |slope| {
            let moved = combine([1.0, 2.0 * seconds, -2.0 * seconds], [&piece.ends[0], slope, &chord]);
            (self.error)(&piece.ends[0], &moved) <= 1.0
        };
        if piece.slopes.iter().all(follows_chord) {
            (piece.slopes, piece.is_straight) = ([chord.clone(), chord], true);
        } else if matches!(self.purpose, Purpose::Editing) {
            let kink = combine([1.0, -1.0], [&piece.slopes[0], &before.slopes[1]]);
            if dot(&kink, &kink).sqrt() <= 0.02 * dot(&piece.slopes[0], &piece.slopes[0]).sqrt() {
                piece.slopes[0] = before.slopes[1].clone();
            }
        }
    }

    fn join(&self, pieces: &[Piece]) -> Vec<Key> {
        let mut keys = Vec::<Key>::new();
        for [before, piece] in pieces.array_windows() {
            if (self.error)(&piece.ends[0], &before.ends[1]) <= 1.0 - MARGIN {
                keys.push(key(Some(before), piece));
                continue;
            }
            let is_held = before.is_straight && before.ends[0] == before.ends[1];
            match keys.last_mut() {
                Some(held) if is_held && matches!(self.purpose, Purpose::Editing) => {
                    held.interpolation = Interpolation::Step;
                }
                _ => keys
                    .push(key(Some(before), &Piece::still(piece.from, piece.from, before.ends[1].clone()))),
            }
            keys.push(key(None, piece));
        }
        keys
    }
}

fn within(hints: &[Time], from: Time, to: Time) -> &[Time] {
    let after = &hints[hints.partition_point(|hint| *hint <= from)..];
    &after[..after.partition_point(|hint| *hint < to)]
}

fn key(before: Option<&Piece>, piece: &Piece) -> Key {
    let leaving = (!piece.is_straight).then(|| &piece.slopes[0]);
    let tangent = match (before.filter(|before| !before.is_straight).map(|own| &own.slopes[1]), leaving) {
        (Some(arriving), Some(leaving)) if arriving != leaving => {
            Tangent::Broken(arriving.clone(), leaving.clone())
        }
        (Some(slope), _) | (_, Some(slope)) => Tangent::Slope(slope.clone()),
        (None, None) => Tangent::Auto,
    };
    let interpolation = if piece.is_straight { Interpolation::Linear } else { Interpolation::Hermite };
    Key::new(piece.from, piece.ends[0].clone()).tangent(tangent).interpolation(interpolation)
}
