//! The rules for curves of plain numbers, written as directly as possible in f64.

use lissom::*;

pub struct Reference {
    keys: Vec<Key>,
    track: Track,
    component: usize,
}

impl Reference {
    pub fn new(track: &Track, component: usize) -> Self {
        Self { keys: track.keys.iter().collect(), track: track.clone(), component }
    }

    fn value(&self, index: usize) -> f64 {
        self.keys[index].value[self.component].into()
    }

    /// A segment's length and slope, unless it is a jump.
    fn chord(&self, index: usize) -> Option<(f64, f64)> {
        let length = (self.keys.get(index + 1)?.time - self.keys[index].time).seconds();
        (length > 0.0).then(|| (length, (self.value(index + 1) - self.value(index)) / length))
    }

    fn slope(&self, index: usize, leaving: bool) -> f64 {
        let last = self.keys.len() - 1;
        let has = |mode| self.track.before == mode || self.track.after == mode;
        let closed = last > 0
            && (has(Extrapolation::Offset) || has(Extrapolation::Loop) && self.value(0) == self.value(last));
        let before =
            if index > 0 { self.chord(index - 1) } else { closed.then(|| self.chord(last - 1)).flatten() };
        let after = if index < last { self.chord(index) } else { closed.then(|| self.chord(0)).flatten() };
        match (&self.keys[index].tangent, before, after) {
            (Tangent::Slope(slope), ..) => slope[self.component].into(),
            (Tangent::Broken(first, second), ..) => {
                (if leaving { second } else { first })[self.component].into()
            }
            (Tangent::Auto, Some((h0, d0)), Some((h1, d1))) if d0 * d1 > 0.0 => {
                3.0 * (h0 + h1) / ((2.0 * h1 + h0) / d0 + (h1 + 2.0 * h0) / d1)
            }
            (Tangent::Smooth, Some((h0, d0)), Some((h1, d1))) => (h0 * d0 + h1 * d1) / (h0 + h1),
            (Tangent::Smooth, Some((_, only)), None) | (Tangent::Smooth, None, Some((_, only))) => only,
            _ => 0.0,
        }
    }

    fn inside(&self, time: Time) -> f64 {
        let Some(index) = self.keys.iter().rposition(|key| key.time <= time) else { return self.value(0) };
        let Some((length, slope)) = self.chord(index) else { return self.value(index) };
        let elapsed = (time - self.keys[index].time).seconds();
        match self.keys[index].interpolation {
            Interpolation::Step => self.value(index),
            Interpolation::Linear => self.value(index) + slope * elapsed,
            Interpolation::Hermite => {
                let [out, into] = [self.keys[index].weights[1], self.keys[index + 1].weights[0]]
                    .map(|w| f64::from(w) * length);
                let (start, end) = (self.value(index), self.value(index + 1));
                let bezier = |[a, b, c, d]: [f64; 4], u: f64| {
                    let v = 1.0 - u;
                    v * v * v * a + 3.0 * v * v * u * b + 3.0 * v * u * u * c + u * u * u * d
                };
                let (mut low, mut high) = (0.0, 1.0);
                for _ in 0..50 {
                    let middle = (low + high) / 2.0;
                    if bezier([0.0, out, length - into, length], middle) < elapsed {
                        low = middle
                    } else {
                        high = middle
                    }
                }
                bezier(
                    [
                        start,
                        start + out * self.slope(index, true),
                        end - into * self.slope(index + 1, false),
                        end,
                    ],
                    low,
                )
            }
        }
    }

    pub fn at(&self, time: Time) -> f64 {
        let last = self.keys.len() - 1;
        let (start, end) = (self.keys[0].time, self.keys[last].time);
        if (start..=end).contains(&time) {
            return self.inside(time);
        }
        let (mode, key, is_after) =
            if time > end { (self.track.after, last, true) } else { (self.track.before, 0, false) };
        if mode == Extrapolation::Linear {
            let segment = if is_after { last.checked_sub(1) } else { Some(0) };
            let slope = match segment.filter(|_| self.keys[key].tangent.written().is_none()) {
                Some(segment) if self.keys[segment].interpolation == Interpolation::Step => 0.0,
                Some(segment) if self.keys[segment].interpolation == Interpolation::Linear => {
                    self.chord(segment).map_or(0.0, |chord| chord.1)
                }
                _ => self.slope(key, is_after),
            };
            return self.value(key) + slope * (time - self.keys[key].time).seconds();
        }
        let period = (end - start).ticks();
        if mode == Extrapolation::Hold || period == 0 {
            return self.value(key);
        }
        let (lap, rest) = (
            (time - start).ticks().div_euclid(period),
            Time::from_ticks((time - start).ticks().rem_euclid(period)),
        );
        match mode {
            Extrapolation::PingPong if lap % 2 != 0 => self.inside(end - rest),
            Extrapolation::Offset => {
                self.inside(start + rest) + lap as f64 * (self.value(last) - self.value(0))
            }
            _ => self.inside(start + rest),
        }
    }
}
