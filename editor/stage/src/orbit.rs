//! The viewpoint that a person steers, and that frames things.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::{Bounds, Lens, View};

const FIELD_OF_VIEW: f32 = 32.0;
const RADIANS_PER_UNIT: f32 = 0.007;
const DISTANCES: (f32, f32) = (1e-5, 1e9);

/// An eye that circles a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub focus: Vec3,
    pub distance: f32,
    /// Radians about y. At 0 the eye looks along negative z.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
    pub orthographic: bool,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { focus: Vec3::Y * 0.8, distance: 8.0, yaw: 0.0, pitch: 0.2, orthographic: false }
    }
}

impl Orbit {
    /// The orbit that sees about what `view` does, circling the point ahead that is as deep as `subject`.
    pub fn matching(view: &View, subject: Vec3) -> Self {
        let (yaw, tilt, _) = view.rotation.to_euler(EulerRot::YXZ);
        let orthographic = matches!(view.lens, Lens::Orthographic { .. });
        let depth = view.depth(subject);
        let depth = if orthographic || depth > 0.0 { depth } else { Self::default().distance };
        let distance = view.lens.height_at(depth) / Lens::spread(FIELD_OF_VIEW);
        Self { focus: view.eye + view.forward() * depth, distance, yaw, pitch: -tilt, orthographic }
    }

    /// Square on to the xy plane, without perspective.
    #[must_use]
    pub fn flattened(self) -> Self {
        Self { yaw: 0.0, pitch: 0.0, orthographic: true, ..self }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    pub fn view(&self, size: Vec2) -> View {
        let (rotation, spread) = (self.rotation(), Lens::spread(FIELD_OF_VIEW));
        let lens = if self.orthographic {
            Lens::Orthographic { height: spread * self.distance }
        } else {
            Lens::Perspective { spread, near: self.distance / 100.0 }
        };
        View { eye: self.focus + rotation * Vec3::Z * self.distance, rotation, lens, size }
    }

    /// Circles the focus as a drag by `offset` asks.
    pub fn turn(&mut self, offset: Vec2) {
        self.yaw -= offset.x * RADIANS_PER_UNIT;
        self.pitch = (self.pitch + offset.y * RADIANS_PER_UNIT).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Slides so that what is at the focus follows a drag by `offset`.
    pub fn pan(&mut self, offset: Vec2, size: Vec2) {
        self.focus = self.view(size).unproject(size / 2.0 - offset, self.distance);
    }

    /// Enlarges by `factor`, keeping still what is seen at `at`.
    pub fn zoom(&mut self, factor: f32, at: Vec2, size: Vec2) {
        let anchor = self.view(size).unproject(at, self.distance);
        let distance = (self.distance / factor).clamp(DISTANCES.0, DISTANCES.1);
        self.focus = anchor + (self.focus - anchor) * (distance / self.distance);
        self.distance = distance;
    }

    /// Moves, without turning, until `points` reach across the share `fill` of a picture of `size`.
    pub fn frame(&mut self, points: impl IntoIterator<Item = Vec3>, size: Vec2, fill: f32) {
        let rotation = self.rotation();
        let slopes = Vec2::new(size.x / size.y, 1.0) * Lens::spread(FIELD_OF_VIEW) / 2.0 * fill;
        let lean = if self.orthographic { Vec2::ZERO } else { slopes };
        // Each side of the view's pyramid is pushed out until it touches a point.
        let (mut low, mut high, mut seen) = (Vec2::INFINITY, Vec2::NEG_INFINITY, Bounds::default());
        for point in points.into_iter().filter(|point| point.is_finite()) {
            let point = rotation.inverse() * point;
            low = low.min(point.truncate() - lean * point.z);
            high = high.max(point.truncate() + lean * point.z);
            seen.add(point);
        }
        if seen.size() == Vec3::ZERO {
            self.focus = if seen.is_empty() { self.focus } else { rotation * seen.center() };
            return;
        }
        let reach = ((high - low) / 2.0 / slopes).max_element();
        let distance = if self.orthographic { reach } else { reach - seen.center().z };
        self.distance = distance.max(seen.size().z * 0.55).clamp(DISTANCES.0, DISTANCES.1);
        self.focus = rotation * low.midpoint(high).extend(seen.center().z);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vec2 = Vec2::new(800.0, 450.0);

    #[test]
    fn framing_fills_the_picture_at_any_scale_and_angle() {
        let mut random = fastrand::Rng::with_seed(1);
        for case in 0..200 {
            let scale = 10_f32.powi(random.i32(-3..5));
            let mut point = || Vec3::new(random.f32(), random.f32(), random.f32()) * scale;
            let points: Vec<_> = (0..20).map(|_| point()).collect();
            let (yaw, orthographic) = (random.f32() * 6.0, case % 2 == 0);
            let mut orbit = Orbit { yaw, orthographic, ..Orbit::default() };
            orbit.frame(points.iter().copied(), SIZE, 0.8);
            let reach =
                |point| (orbit.view(SIZE).project(point).unwrap() / SIZE * 2.0 - 1.0).abs().max_element();
            let farthest = points.into_iter().map(reach).fold(0.0, f32::max);
            assert!((farthest - 0.8).abs() < 1e-3, "case {case} reaches {farthest}");
        }
    }

    #[test]
    fn zooming_keeps_what_is_under_the_pointer() {
        let (mut orbit, at) = (Orbit::default(), Vec2::new(700.0, 100.0));
        let point = orbit.view(SIZE).unproject(at, orbit.distance);
        orbit.zoom(3.0, at, SIZE);
        assert!(orbit.view(SIZE).project(point).unwrap().distance(at) < 0.01);
    }

    #[test]
    fn panning_follows_the_pointer() {
        let mut orbit = Orbit { yaw: 1.0, ..Orbit::default() };
        let (point, offset) = (orbit.focus, Vec2::new(30.0, -70.0));
        orbit.pan(offset, SIZE);
        assert!(orbit.view(SIZE).project(point).unwrap().distance(SIZE / 2.0 + offset) < 0.01);
    }
}
