//! The selected throw: its arc, peak and impacts, and the handles that aim it.

use egui::{Align2, Painter, Pos2, Stroke, vec2};
use glam::{Affine3A, Vec3};
use lissom::{Flight, Launch, Property, StepId, StepKind, Throw, Time};

use super::screen::{Screen, nearest, paint_arrow};
use super::sight::Sight;
use crate::{theme, widgets};

/// The arrow is as long as the launch velocity goes in this many seconds.
const ARROW_SECONDS: f32 = 0.2;
/// The sine of the angle under which the ground is too flat on the screen to drag over.
const EDGE_ON: f32 = 0.12;
const POINTS_PER_HOP: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Velocity,
    Landing,
    Peak,
}

#[derive(Clone)]
pub struct Arc {
    pub step: StepId,
    throw: Throw,
    flight: Flight,
    /// From the thrown node's parent into the world.
    space: Affine3A,
}

impl Arc {
    pub fn of_selected(sight: &Sight) -> Option<Self> {
        let session = sight.session;
        let placed = session.selected_step().filter(|_| session.selection().inside.is_none())?;
        let StepKind::Throw(throw) = &*placed.step.kind else { return None };
        let rig = session.library().rig();
        let node = rig.node(placed.resolve(&throw.node)).ok()?;
        let from = session.animation()?.value(rig.property(node, &Property::Translation)?, placed.start);
        let flight = throw.flight(from.to_array()).ok()?;
        Some(Self {
            step: placed.step.id,
            throw: throw.clone(),
            flight,
            space: sight.posed.parent_transform(node),
        })
    }

    fn at(&self, time: Time) -> Vec3 {
        self.flight.at(time).map(|axis| axis.value).into()
    }

    fn landing_time(&self) -> Time {
        self.flight.impacts().next().unwrap_or(self.flight.length())
    }

    fn up(&self) -> Vec3 {
        -Vec3::from(self.throw.gravity).normalize_or(Vec3::NEG_Y)
    }

    /// How far a point is above the higher end of the first arc.
    fn height(&self, point: Vec3) -> f32 {
        let [start, end] = [Time::ZERO, self.landing_time()].map(|time| self.at(time).dot(self.up()));
        point.dot(self.up()) - start.max(end)
    }

    /// In the parent's space.
    fn handle(&self, aim: Aim) -> Option<Vec3> {
        match aim {
            Aim::Velocity => {
                Some(self.at(Time::ZERO) + Vec3::from(self.flight.hops()[0].velocity) * ARROW_SECONDS)
            }
            Aim::Landing => Some(self.at(self.landing_time())),
            Aim::Peak => self.flight.peak().map(|time| self.at(time)),
        }
    }

    fn place(&self, screen: &Screen, point: Vec3) -> Option<Pos2> {
        screen.place(self.space.transform_point3(point))
    }

    pub fn aim_at(&self, screen: &Screen, at: Pos2) -> Option<Aim> {
        // A little nearer than they are, since the handles are larger than a point.
        let distance = |aim| Some((aim, self.place(screen, self.handle(aim)?)?.distance(at) - 4.0));
        nearest([Aim::Landing, Aim::Velocity, Aim::Peak].into_iter().filter_map(distance))
    }

    /// The normal of the ground that the landing point slides over, unless that is seen edge on.
    pub fn ground(&self, screen: &Screen) -> Option<Vec3> {
        let landing = self.space.transform_point3(self.at(self.landing_time()));
        let up = self.space.transform_vector3(self.up()).try_normalize()?;
        (up.dot(screen.view.towards_eye(landing)).abs() > EDGE_ON).then_some(up)
    }

    /// The launch after dragging a handle in the plane that has `normal`, and the numbers to show for it.
    pub fn dragged(
        &self,
        screen: &Screen,
        aim: Aim,
        normal: Vec3,
        [from, to]: [Pos2; 2],
        snap: Option<f32>,
    ) -> (Launch, Vec3) {
        let handle = self.handle(aim).unwrap_or_default();
        let slide = screen.slide(self.space.transform_point3(handle), normal, from, to);
        let moved = handle + self.space.inverse().transform_vector3(slide);
        let tidy = |vector: Vec3| {
            snap.map_or((vector * 1e3).round() / 1e3, |grid| (vector / grid).round() * grid) + 0.0
        };
        let (landing, over) = (self.at(self.landing_time()), self.landing_time());
        match (aim, self.throw.launch) {
            (Aim::Velocity, old) => {
                let velocity = tidy((moved - self.at(Time::ZERO)) / ARROW_SECONDS);
                let (over, floor) = match old {
                    Launch::Velocity { over, floor, .. } => (over, floor),
                    _ if self.throw.gravity == [0.0; 3] || self.flight.peak().is_none() => {
                        (Some(self.flight.length()), None)
                    }
                    _ => (None, Some(landing.dot(self.up()))),
                };
                (Launch::Velocity { velocity: velocity.into(), over, floor }, velocity)
            }
            (Aim::Landing, Launch::Peaked { peak, .. }) => {
                (Launch::Peaked { to: tidy(moved).into(), peak }, tidy(moved))
            }
            (Aim::Landing, _) => (Launch::Timed { to: tidy(moved).into(), over }, tidy(moved)),
            (Aim::Peak, _) => {
                let peak = tidy(Vec3::splat(self.height(moved))).x.max(1e-3);
                (Launch::Peaked { to: landing.into(), peak }, self.up() * peak)
            }
        }
    }

    pub fn paint(&self, painter: &Painter, screen: &Screen, lit: Option<Aim>) {
        let place = |time| self.place(screen, self.at(time));
        let color = |aim, plain| if lit == Some(aim) { theme::TEXT } else { plain };
        let note =
            |at: Pos2, anchor, text: String| painter.text(at, anchor, text, theme::small(), theme::TEXT);
        let starts = self.flight.hops().iter().map(|hop| hop.start);
        for (start, end) in starts.clone().zip(starts.skip(1).chain([self.flight.length()])) {
            let time = |point| start + (end - start).scaled(f64::from(point) / f64::from(POINTS_PER_HOP));
            let line = (0..=POINTS_PER_HOP).filter_map(|point| place(time(point))).collect();
            painter.line(line, Stroke::new(if start == Time::ZERO { 2.0 } else { 1.25 }, theme::ACCENT));
        }
        for at in self.flight.impacts().skip(1).filter_map(place) {
            painter.circle(at, 3.0, theme::BACKGROUND, Stroke::new(1.25, theme::ACCENT));
        }
        let tip = self.handle(Aim::Velocity).and_then(|tip| self.place(screen, tip));
        if let Some((start, tip)) = place(Time::ZERO).zip(tip) {
            paint_arrow(painter, start, tip, 14.0, Stroke::new(2.5, color(Aim::Velocity, theme::VELOCITY)));
        }
        let outline = Stroke::new(1.5, theme::BACKGROUND);
        if let Some((time, at)) = self.flight.peak().and_then(|time| Some((time, place(time)?))) {
            painter.add(widgets::diamond(at, 6.5, color(Aim::Peak, theme::ACCENT), outline));
            note(
                at - vec2(0.0, 11.0),
                Align2::CENTER_BOTTOM,
                format!("{:.2} high", self.height(self.at(time))),
            );
        }
        if let Some(at) = place(self.landing_time()) {
            painter.circle_stroke(at, 9.0, Stroke::new(2.0, color(Aim::Landing, theme::ACCENT)));
            painter.circle(at, 4.0, color(Aim::Landing, theme::ACCENT), outline);
            note(at + vec2(0.0, 14.0), Align2::CENTER_TOP, format!("{:.2} s", self.landing_time().seconds()));
        }
    }
}
