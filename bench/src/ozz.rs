//! ozz-animation's side of the races on characters.

use std::hint::black_box;
use std::path::Path;

use ozz_animation_rs::{
    Animation, Archive, BlendingContext, BlendingJob, BlendingLayer, LocalToModelJobRef, SamplingContext,
    SamplingJobRef, Skeleton, SoaTransform,
};
use ozz_glam::Mat4;

use crate::Result;
use crate::ours::{CROWD_CLIPS, STAGGER, WEIGHTS};
use crate::race::{Runner, nth, runner};

pub struct Ozz {
    skeleton: Skeleton,
    /// The animation's file. ozz reads a path a few bytes at a time, which takes minutes for a crowd.
    archive: Vec<u8>,
}

/// Four animations and the job that blends them. The job is kept, so that no frame allocates.
struct Character<'a> {
    animations: Vec<(Animation, SamplingContext)>,
    job: BlendingJob<&'a Skeleton, Vec<SoaTransform>, Vec<SoaTransform>>,
    models: Vec<Mat4>,
}

impl Character<'_> {
    fn blend(&mut self, ratio: impl Fn(usize) -> f32) {
        for (input, ((animation, context), layer)) in
            self.animations.iter_mut().zip(self.job.layers_mut()).enumerate()
        {
            sample(animation, context, &mut layer.transform, ratio(input));
        }
        self.job.run().expect("the buffers fit");
    }

    fn update_matrices(&mut self) {
        let mut job = LocalToModelJobRef::default();
        job.set_skeleton(self.job.skeleton().expect("it was set"));
        job.set_input(self.job.output().expect("it was set"));
        job.set_output(&mut self.models);
        job.run().expect("the buffers fit");
    }
}

fn sample(animation: &Animation, context: &mut SamplingContext, locals: &mut [SoaTransform], ratio: f32) {
    let mut job = SamplingJobRef::default();
    job.set_animation(animation);
    job.set_context(context);
    job.set_output(locals);
    job.set_ratio(ratio);
    job.run().expect("the buffers fit");
}

impl Ozz {
    pub fn beside(gltf: &Path) -> Result<Option<Self>> {
        let path = gltf.with_extension("anim.ozz");
        if !path.exists() {
            return Ok(None);
        }
        Ok(Some(Self {
            skeleton: Skeleton::from_path(gltf.with_extension("skel.ozz"))?,
            archive: std::fs::read(path)?,
        }))
    }

    pub fn bytes(&self) -> usize {
        self.archive.len()
    }

    fn animation(&self) -> Result<Animation> {
        Ok(Animation::from_archive(&mut Archive::from_slice(&self.archive)?)?)
    }

    fn context(&self) -> SamplingContext {
        SamplingContext::new(self.skeleton.num_joints())
    }

    fn locals(&self) -> Vec<SoaTransform> {
        self.skeleton.joint_rest_poses().to_vec()
    }

    fn ratios(&self, seconds: &[f64]) -> Result<Vec<f32>> {
        let length = f64::from(self.animation()?.duration());
        Ok(seconds.iter().map(|seconds| (seconds / length) as f32).collect())
    }

    fn character(&self) -> Result<Character<'_>> {
        let mut job = BlendingJob::default();
        job.set_skeleton(&self.skeleton);
        job.set_context(BlendingContext::new(self.skeleton.num_soa_joints()));
        job.set_output(self.locals());
        job.layers_mut().extend(WEIGHTS.map(|weight| BlendingLayer::with_weight(self.locals(), weight)));
        let animations =
            WEIGHTS.iter().map(|_| Ok((self.animation()?, self.context()))).collect::<Result<_>>()?;
        Ok(Character { animations, job, models: vec![Mat4::IDENTITY; self.skeleton.num_joints()] })
    }

    /// Every joint's position in the world, from the blend of the clip at four times.
    pub fn positions(&self, seconds: [f64; 4]) -> Result<Vec<[f32; 3]>> {
        let (mut character, ratios) = (self.character()?, self.ratios(&seconds)?);
        character.blend(|input| ratios[input]);
        character.update_matrices();
        Ok(character.models.iter().map(|matrix| matrix.w_axis.truncate().to_array()).collect())
    }

    pub fn sample(&self, seconds: &[f64]) -> Result<Runner<'_>> {
        let (ratios, animation, mut context, mut locals) =
            (self.ratios(seconds)?, self.animation()?, self.context(), self.locals());
        Ok(runner(move |index| sample(&animation, &mut context, black_box(&mut locals), nth(&ratios, index))))
    }

    pub fn blend(&self, seconds: &[f64], with_matrices: bool) -> Result<Runner<'_>> {
        let (ratios, mut character) = (self.ratios(seconds)?, self.character()?);
        Ok(runner(move |index| {
            black_box(&mut character).blend(|input| nth(&ratios, index + input * STAGGER));
            if with_matrices {
                character.update_matrices();
            }
        }))
    }

    pub fn matrices(&self) -> Result<Runner<'_>> {
        let mut character = self.character()?;
        character.blend(|_| 0.0);
        Ok(runner(move |_| black_box(&mut character).update_matrices()))
    }

    pub fn crowd<'a>(&self, seconds: &[f64], starts: &'a [(usize, usize)]) -> Result<Runner<'a>> {
        let (ratios, animations) =
            (self.ratios(seconds)?, (0..CROWD_CLIPS).map(|_| self.animation()).collect::<Result<Vec<_>>>()?);
        let mut instances: Vec<_> = starts.iter().map(|_| (self.context(), self.locals())).collect();
        Ok(runner(move |frame| {
            for ((clip, start), (context, locals)) in starts.iter().zip(&mut instances) {
                sample(&animations[*clip], context, black_box(locals), nth(&ratios, start + frame));
            }
        }))
    }
}
