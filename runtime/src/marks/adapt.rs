//! Carries marks through laps and through changes of pace.

use super::{Hit, Marked, Search, Stretch};
use crate::Time;
use crate::laps::{Laps, Position};

/// The marks of `inner`, by position along `laps`. At a seam one lap's last marks come before the next one's first;
/// where a ping-pong turns, they fire once.
pub(crate) struct Lapped<M> {
    pub inner: M,
    pub laps: Laps,
}

impl<M> Lapped<M> {
    /// The part of `stretch` that belongs to `lap`, in the animation's own time.
    fn local(&self, lap: Position, stretch: Stretch) -> Option<Stretch> {
        let laps = &self.laps;
        let start = laps.start_of(lap);
        let own =
            Stretch::new(start + Position::from(laps.ping_pong && lap > laps.first), laps.start_of(lap + 1));
        let shared = Some(stretch.within(own)).filter(|shared| !shared.is_empty())?;
        let [a, b] = [shared.low, shared.high]
            .map(|end| laps.local(lap, Time::from_ticks((end - start) as i64)).ticks());
        Some(Stretch::new(a.min(b), a.max(b)))
    }

    /// The first `count` laps that a search from `position` meets.
    fn laps_from(
        &self,
        position: Position,
        search: Search,
        count: Position,
    ) -> impl Iterator<Item = Position> {
        let (first, _) = self.laps.split(position - Position::from(search.forwards));
        let count = if self.laps.length == Time::ZERO { 1 } else { count };
        let laps = (0..count).map(move |step| if search.forwards { first + step } else { first - step });
        laps.filter(|lap| (self.laps.first..=self.laps.last).contains(lap))
    }
}

impl<'a, M: Marked<'a>> Marked<'a> for Lapped<M> {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position> {
        let [near_end, _] = search.in_order(stretch.low, stretch.high);
        // Part of a lap and then a whole one each way: what is not in those is in none.
        self.laps_from(near_end, search, 3).find_map(|lap| {
            let found = self
                .inner
                .nearest(self.local(lap, stretch)?, search.reversed_if(self.laps.is_backwards(lap)))?;
            Some(
                self.laps.start_of(lap)
                    + Position::from(self.laps.along(lap, Time::from_ticks(found as i64)).ticks()),
            )
        })
    }

    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'a>> {
        self.laps_from(position, search, 2).find_map(|lap| {
            let (local, backwards) =
                (self.local(lap, Stretch::new(position, position))?, self.laps.is_backwards(lap));
            let hit = self.inner.nth(local.low, search.reversed_if(backwards), skip)?;
            let speed = if backwards { -hit.speed } else { hit.speed };
            Some(Hit { speed, local: Time::from_ticks(local.low as i64), ..hit })
        })
    }
}

/// The marks of `inner`, each at the first position in `domain` by which it has been reached.
///
/// Only the map inwards is needed, so there is no inverse whose rounding could drop a mark or fire it twice.
pub(crate) struct Warped<M, F> {
    pub inner: M,
    pub domain: Stretch,
    /// The last inner position that is passed by an outer one. It never falls, and is asked from just before the
    /// domain to its end.
    pub reached: F,
    pub speed: f64,
}

impl<M, F: Fn(Position) -> Position> Warped<M, F> {
    fn inner_stretch(&self, outer: Stretch) -> Option<Stretch> {
        let outer = Some(outer.within(self.domain)).filter(|outer| !outer.is_empty())?;
        Some(Stretch::new((self.reached)(outer.low - 1) + 1, (self.reached)(outer.high)))
            .filter(|inner| !inner.is_empty())
    }
}

impl<'a, M: Marked<'a>, F: Fn(Position) -> Position> Marked<'a> for Warped<M, F> {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position> {
        let inner = self.inner_stretch(stretch)?;
        let found = self.inner.nearest(inner, search)?;
        let Stretch { mut low, mut high } = stretch.within(self.domain);
        // The pace is nearly always even, so try around where that would put it before halving.
        let share = (found - inner.low) as f64 / (inner.high - inner.low + 1) as f64;
        let guess = low + (share * (high - low + 1) as f64) as Position;
        let mut probes = [guess - 2, guess + 2].into_iter();
        while low < high {
            let probe = probes.next().map_or(low + (high - low) / 2, |probe| probe.clamp(low, high - 1));
            if (self.reached)(probe) >= found { high = probe } else { low = probe + 1 }
        }
        Some(low)
    }

    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'a>> {
        let mut ahead = self.inner_stretch(Stretch::new(position, position))?;
        while !ahead.is_empty() {
            let found =
                if ahead.low == ahead.high { ahead.low } else { self.inner.nearest(ahead, search)? };
            if let Some(hit) = self.inner.nth(found, search, skip) {
                return Some(Hit { speed: hit.speed * self.speed, ..hit });
            }
            ahead = ahead.beyond(found, search);
        }
        None
    }
}
