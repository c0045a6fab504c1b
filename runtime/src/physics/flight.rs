//! A throw, solved: its arcs from the launch to the last landing.

use alloc::vec::Vec;

use super::smooth::{carried, seconds_since, until};
use crate::clock::Clock;
use crate::error::Within;
use crate::number::{Jet, Scalar};
use crate::vector::Vector;
use crate::{Cause, Derivatives, Error, Launch, Throw, Time, check, limits};

/// Bouncing stops once a hop would be under this share of the first fall.
const LEAST_HOP: f64 = 1e-3;

/// The whole course of a [`Throw`] from one starting point. Times count from the launch.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    hops: Vec<Hop>,
    gravity: [f32; 3],
    drag: f32,
    length: Time,
    end: [f32; 3],
    has_landed: bool,
}

/// One arc of a [`Flight`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    /// When it starts.
    pub start: Time,
    /// Where.
    pub from: [f32; 3],
    /// How fast.
    pub velocity: [f32; 3],
}

impl Flight {
    /// The launch, then one for each bounce.
    pub fn hops(&self) -> &[Hop] {
        &self.hops
    }

    /// How long it all takes.
    pub fn length(&self) -> Time {
        self.length
    }

    /// When it meets the floor or its landing point, each time.
    pub fn impacts(&self) -> impl Iterator<Item = Time> {
        self.hops[1..].iter().map(|hop| hop.start).chain(self.has_landed.then_some(self.length))
    }

    /// When the first arc is highest, unless that is at one of its ends.
    pub fn peak(&self) -> Option<Time> {
        let air = Air::new(self.gravity, self.drag);
        let time = Time::from_seconds(air.rise_time(air.up?.dot(self.hops[0].velocity.into())));
        (time > Time::ZERO && time < self.impacts().next().unwrap_or(self.length)).then_some(time)
    }

    /// Where it is, and how it moves, along x, y and z. At its very end it is still moving.
    pub fn at(&self, time: Time) -> [Derivatives; 3] {
        let clock = Clock { from_before: time == self.length, ..Clock::at(time.max(Time::ZERO)) };
        let (values, jets) = (self.place::<f32>(Time::ZERO, clock), self.place::<Jet>(Time::ZERO, clock));
        [0, 1, 2].map(|axis| Derivatives { value: values[axis], ..jets[axis].into() })
    }

    #[inline(always)]
    pub(crate) fn place<N: Scalar>(&self, start: Time, clock: Clock) -> [N; 3] {
        let elapsed = clock.side::<N>() - start;
        if elapsed >= self.length {
            return self.end.map(N::from);
        }
        let hop = &self.hops[self.hops[1..].partition_point(|hop| hop.start <= elapsed)];
        let [coasted, pushed] = carried(seconds_since::<N>(clock, start + hop.start), self.drag);
        core::array::from_fn(|axis| {
            N::from(hop.from[axis])
                + (coasted * hop.velocity[axis].into() + pushed * self.gravity[axis].into())
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.hops[..])
    }
}

/// What a body flies through.
struct Air {
    gravity: Vector,
    /// There is none without gravity.
    up: Option<Vector>,
    drag: f32,
}

impl Air {
    fn new(gravity: [f32; 3], drag: f32) -> Self {
        Self { gravity: gravity.into(), up: (Vector::from(gravity) * -1.0).unit(), drag }
    }

    fn up(&self) -> Result<Vector, Error> {
        let cause = "with no gravity it never comes down, so it needs `over`, and no peak, floor or bounces";
        self.up.ok_or_else(|| Cause::Invalid(cause.into())).field("gravity")
    }

    fn rise_time(&self, speed: f64) -> f64 {
        let (free, drag) = (speed.max(0.0) / self.gravity.length(), f64::from(self.drag));
        if drag == 0.0 { free } else { libm::log1p(drag * free) / drag }
    }

    fn rise(&self, speed: f64, seconds: f64) -> f64 {
        let [coasted, pushed] = carried(seconds, self.drag);
        speed * coasted - self.gravity.length() * pushed
    }

    /// When something that sets off upwards at `speed`, from `height` above a floor, comes down on it.
    fn fall_time(&self, height: f64, speed: f64) -> Option<Time> {
        let (top, is_above) = (self.rise_time(speed), |seconds| height + self.rise(speed, seconds) >= 0.0);
        is_above(top).then(|| until(top, is_above)).flatten()
    }

    /// The upward speed that just reaches `height`. Newton's method on a convex rise: at most 64 steps.
    fn speed_for(&self, height: f64) -> f64 {
        let mut speed = libm::sqrt(2.0 * self.gravity.length() * height);
        for _ in 0..64 {
            let top = self.rise_time(speed);
            let short = height - self.rise(speed, top);
            if short.abs() <= 1e-9 * height {
                break;
            }
            speed += short / carried(top, self.drag)[0];
        }
        speed
    }

    fn aim(&self, way: Vector, time: Time) -> Vector {
        let [coasted, pushed] = carried(time.seconds(), self.drag);
        (way - self.gravity * pushed) * coasted.recip()
    }

    /// The way gone and the velocity after `time`.
    fn fly(&self, velocity: Vector, time: Time) -> Result<(Vector, Vector), Cause> {
        let [coasted, pushed] = carried(time.seconds(), self.drag);
        let parts = [velocity, velocity * coasted, self.gravity * pushed];
        parts.iter().try_for_each(|part| check::numbers(&part.to_f32()))?;
        Ok((parts[1] + parts[2], velocity * (1.0 - f64::from(self.drag) * coasted) + self.gravity * coasted))
    }
}

impl Throw {
    /// Its course when the node starts at `from`.
    ///
    /// # Errors
    /// If its numbers make no sense, or it has no length and would never land.
    pub fn flight(&self, from: [f32; 3]) -> Result<Flight, Error> {
        self.check()?;
        check::numbers(&from)?;
        let (air, mut place) = (Air::new(self.gravity, self.drag), Vector::from(from));
        let (mut velocity, mut landing) = self.first_arc(&air, place)?;
        let (limit, aimed) = match self.launch {
            Launch::Velocity { over, .. } => (over, None),
            Launch::Timed { to, .. } | Launch::Peaked { to, .. } => (None, Some(Vector::from(to))),
        };
        let (mut hops, mut now, mut least) = (Vec::new(), Time::ZERO, None);
        let has_landed = loop {
            hops.push(Hop { start: now, from: place.to_f32(), velocity: velocity.to_f32() });
            let reached = landing.filter(|(time, _)| limit.is_none_or(|limit| now + *time <= limit));
            let time = reached.map(|(time, _)| time).or(limit.map(|limit| limit - now)).ok_or_else(|| {
                Cause::Invalid("it never comes down on its floor, so it needs a length, `over`".into())
            })?;
            let (way, arrival) = air.fly(velocity, time)?;
            (now, place) = (now + time, place + way);
            let Some((_, floor)) = reached else { break false };
            // Rounding each landing to a tick must not move the floor.
            let up = air.up.unwrap_or_default();
            place = aimed.filter(|_| hops.len() == 1).unwrap_or(place.across(up) + up * floor);
            let fall = -arrival.dot(up);
            let rebound = fall * f64::from(self.restitution);
            let least = *least.get_or_insert(fall.abs() * libm::sqrt(LEAST_HOP));
            let is_spent = hops.len() > self.bounces as usize || rebound <= least || limit == Some(now);
            landing = (!is_spent).then(|| air.fall_time(0.0, rebound)).flatten().map(|time| (time, floor));
            if landing.is_none() {
                break true;
            }
            velocity = arrival.across(up) * (1.0 - f64::from(self.friction)) + up * rebound;
        };
        let end = place.to_f32().map(|number| number + 0.0);
        check::numbers(&end).and(check::time(now))?;
        Ok(Flight { hops, gravity: self.gravity, drag: self.drag, length: now, end, has_landed })
    }

    /// The launch velocity, and when and at what height it lands, if it does.
    fn first_arc(&self, air: &Air, from: Vector) -> Result<(Vector, Option<(Time, f64)>), Error> {
        let (to, time) = match self.launch {
            Launch::Velocity { velocity, over: Some(_), floor: None } if self.bounces == 0 => {
                return Ok((velocity.into(), None));
            }
            Launch::Velocity { velocity, floor, .. } => {
                let (up, velocity) = (air.up()?, Vector::from(velocity));
                let floor = floor.map_or(from.dot(up), f64::from);
                let time = air.fall_time(from.dot(up) - floor, velocity.dot(up));
                return Ok((velocity, time.map(|time| (time, floor))));
            }
            Launch::Timed { to, over } => (Vector::from(to), over),
            Launch::Peaked { to, peak } => {
                let drop = (from - to.into()).dot(air.up()?);
                let speed = air.speed_for(f64::from(peak) + (-drop).max(0.0));
                let time = air.fall_time(drop, speed).filter(|time| *time > Time::ZERO);
                let cause = || Cause::Invalid("no flight has this peak and landing point".into());
                (to.into(), time.ok_or_else(cause).field("peak")?)
            }
        };
        let up = if self.bounces > 0 { air.up()? } else { air.up.unwrap_or_default() };
        Ok((air.aim(to - from, time), Some((time, to.dot(up)))))
    }

    /// What can be checked without knowing where it starts.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let flight_time = |over: Time| {
            check::time(over)
                .and(check::require(over > Time::ZERO, "a flight time must be above 0"))
                .field("over")
        };
        match self.launch {
            Launch::Velocity { velocity, over, floor } => {
                check::numbers(&velocity).field("velocity")?;
                check::numbers(floor.as_slice()).field("floor")?;
                over.map_or(Ok(()), flight_time)?;
            }
            Launch::Timed { to, over } => check::numbers(&to).field("to").and(flight_time(over))?,
            Launch::Peaked { to, peak } => {
                check::numbers(&to).field("to")?;
                check::numbers(&[peak])
                    .and(check::require(peak > 0.0, "a peak must be above 0"))
                    .field("peak")?;
            }
        }
        check::numbers(&self.gravity).field("gravity")?;
        check::require((0.0..=1e3).contains(&self.drag), "drag lies from 0 to 1000 a second")
            .field("drag")?;
        check::limit(self.bounces as usize, limits::BOUNCES, "bounces").field("bounces")?;
        check::share(self.restitution).field("restitution")?;
        check::share(self.friction).field("friction")
    }
}
