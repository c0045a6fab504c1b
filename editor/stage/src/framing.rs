//! A viewpoint for an animation that has no camera.

use std::collections::HashSet;

use glam::{Vec2, Vec3};
use lissom::{NodeId, World};

use crate::item::{Item, Style};
use crate::{Bounds, Camera, Orbit, Performance, Picture, Posed, Scenery};

/// How much of the picture the animation reaches across.
const FILL: f32 = 0.88;
/// A model that dips below y = 0 by less than this share of its height stands on it.
const FOOTING: f32 = 0.06;
const LOOKS_PER_SECOND: f64 = 30.0;
/// Bounds the work of framing a render, as nodes times looks.
const NODES_LOOKED_AT: usize = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    pub orbit: Orbit,
    /// At y = 0, unless a model hangs below that.
    pub ground: f32,
}

impl Framing {
    /// Sees all that is `played` in a picture of `size`. It looks at no more than `looks`
    /// evenly spread instants.
    pub fn new(scenery: &mut Scenery, played: Performance, size: Vec2, looks: u32) -> Self {
        let (rest, mut world) = (played.library.rest_pose(), World::default());
        let meshes: HashSet<_> = scenery.meshes().map(|(node, _)| node.index()).collect();
        let is_mesh = |node: NodeId| meshes.contains(&node.index());
        let models: Bounds =
            scenery.picture(Posed::update(&rest, &mut world), Vec3::Z, is_mesh).positions().collect();
        let hangs = !models.is_empty() && models.min.y < -FOOTING * models.size().y;
        let (mut orbit, mut ground) = (angle(scenery, models), 0.0_f32);
        let pictures = pictures(scenery, played, orbit, looks).inspect(|picture| {
            let hanging = picture.items.iter().filter(|item| hangs && meshes.contains(&item.node));
            ground = hanging.flat_map(Item::hull).fold(ground, |lowest, point| lowest.min(point.y));
        });
        // A model's shadow is part of the picture.
        let feet = if hangs { models.min.y } else { 0.0 };
        let stands = !models.is_empty() && models.min.y < models.size().y;
        let points = pictures.flat_map(Picture::into_hull);
        orbit.frame(
            points.flat_map(|point| [point, if stands { point.with_y(feet) } else { point }]),
            size,
            FILL,
        );
        Self { orbit, ground }
    }

    /// The same without turning `orbit`.
    pub fn from_angle(
        mut orbit: Orbit,
        scenery: &mut Scenery,
        played: Performance,
        size: Vec2,
        looks: u32,
    ) -> Orbit {
        orbit.frame(pictures(scenery, played, orbit, looks).flat_map(Picture::into_hull), size, FILL);
        orbit
    }

    /// The framing that a render uses. It depends on neither the range nor the frame rate.
    pub fn of_render(scenery: &mut Scenery, played: Performance, size: Vec2) -> Self {
        let (rest, mut world) = (played.library.rest_pose(), World::default());
        // With a camera only the ground is needed.
        let has_camera = scenery.camera(Posed::update(&rest, &mut world), size).is_some();
        let looks = if has_camera {
            16
        } else {
            (NODES_LOOKED_AT / played.library.rig().len().max(1)).clamp(60, 3000)
        };
        Self::new(scenery, played, size, looks as u32)
    }

    /// What a render sees: through the document's camera, or else from here.
    pub fn camera(&self, scenery: &Scenery, posed: Posed, size: Vec2) -> Camera {
        scenery.camera(posed, size).map_or_else(|| Camera::plain(self.orbit.view(size)), |(_, camera)| camera)
    }
}

/// Pictures of evenly spread instants, from the first to the last.
fn pictures(
    scenery: &mut Scenery,
    played: Performance,
    from: Orbit,
    looks: u32,
) -> impl Iterator<Item = Picture> {
    let (mut pose, mut world) = (played.library.rest_pose(), World::default());
    let duration = played.duration();
    let steps = ((duration.seconds() * LOOKS_PER_SECOND).ceil() as u32).min(looks);
    (0..=steps).map(move |step| {
        played.sample(duration.scaled(f64::from(step) / f64::from(steps.max(1))), &mut pose);
        finished_picture(scenery, Posed::update(&pose, &mut world), from.rotation() * Vec3::Z)
    })
}

/// What a render shows: the shapes and meshes, or the bones when there are none.
pub(crate) fn finished_picture(scenery: &mut Scenery, posed: Posed, facing: Vec3) -> Picture {
    let mut picture = scenery.picture(posed, facing, |_| true);
    if scenery.is_bare() {
        let color =
            |node| (posed.pose.opacity(node) > 0.0).then(|| Vec3::from(posed.pose.color(node)) * 0.85);
        scenery.skeleton().draw(&mut picture, posed, false, color);
    }
    picture
}

/// Flat work is seen square on, a character from three quarters, a long animal more from the side, and a squat
/// thing more from above.
fn angle(scenery: &Scenery, models: Bounds) -> Orbit {
    let orbit = Orbit::default();
    match (scenery.has(Style::Flat), scenery.has(Style::Solid) || !models.is_empty()) {
        (true, false) => orbit.flattened(),
        (true, true) => orbit,
        _ if models.size().z > 1.5 * models.size().x => Orbit { yaw: 1.05, pitch: 0.24, ..orbit },
        _ if models.size().y < 1.2 * models.size().z => Orbit { yaw: 0.55, pitch: 0.42, ..orbit },
        _ => Orbit { yaw: 0.42, pitch: 0.24, ..orbit },
    }
}
