//! Chooses what each frame shows.

use glam::{UVec2, Vec2, Vec3};
use lissom::{Pose, Time, World};

use super::frames::Shot;
use crate::framing::finished_picture;
use crate::{Camera, Framing, Performance, Posed, Scenery, Setting};

pub struct Director<'a> {
    scenery: &'a mut Scenery,
    played: Performance<'a>,
    framing: Framing,
    size: Vec2,
    has_alpha: bool,
    pose: Pose,
    world: World,
}

impl<'a> Director<'a> {
    pub fn new(scenery: &'a mut Scenery, played: Performance<'a>, plan: &super::Plan) -> Self {
        let size = UVec2::from(plan.size).as_vec2();
        let framing = Framing::of_render(scenery, played, size);
        let (pose, world) = (played.library.rest_pose(), World::default());
        Self { scenery, played, framing, size, has_alpha: plan.format.has_alpha(), pose, world }
    }

    pub fn shot(&mut self, time: Time) -> Shot {
        self.played.sample(time, &mut self.pose);
        let posed = Posed::update(&self.pose, &mut self.world);
        let Camera { view, background, shadow } = self.framing.camera(self.scenery, posed, self.size);
        let sky = if self.has_alpha { background } else { background.with_w(1.0) };
        Shot {
            picture: finished_picture(self.scenery, posed, view.rotation * Vec3::Z),
            view,
            setting: Setting { sky: [sky; 2], grid: None, ground: self.framing.ground, shadow },
        }
    }
}
