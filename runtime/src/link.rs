//! Compiles a scene's animations in order, each after those that it plays or blends.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::clip::{self, PackedClip};
use crate::error::Within;
use crate::inputs::Inputs;
use crate::library::animation_names;
use crate::order::needs_first;
use crate::{
    Animation, Cause, Clip, Error, Library, Motion, Name, Packing, Rig, Scene, Spot, blend, check,
    constraints, limits, timeline,
};

impl Scene {
    /// Checks the scene, and compiles it with every value exact.
    ///
    /// # Errors
    /// At the first fault, with its place and cause.
    pub fn compile(&self) -> Result<Library, Error> {
        self.compile_with(Packing::Exact)
    }

    /// The same, with clips stored as `packing` says.
    ///
    /// # Errors
    /// At the first fault, with its place and cause.
    pub fn compile_with(&self, packing: Packing) -> Result<Library, Error> {
        link(self, Arc::new(constraints::rig(&self.nodes)?), |_, clip, rig| clip::packed(rig, clip, packing))
    }

    /// Finds what compiling would refuse, without laying out the clips that nothing else plays.
    ///
    /// # Errors
    /// At the first fault, with its place and cause.
    pub fn check(&self) -> Result<(), Error> {
        let used: BTreeSet<_> = self.animations.iter().flat_map(|source| source.motion.uses()).collect();
        let pack = |index: usize, clip: &Clip, rig: &Rig| match used.contains(&self.animations[index].name) {
            true => clip::packed(rig, clip, Packing::Exact),
            false => clip::hollow(rig, clip),
        };
        link(self, Arc::new(constraints::rig(&self.nodes)?), pack).map(drop)
    }
}

/// `pack` is given each clip with its index.
pub(crate) fn link(
    scene: &Scene,
    rig: Arc<Rig>,
    mut pack: impl FnMut(usize, &Clip, &Rig) -> Result<PackedClip, Error>,
) -> Result<Library, Error> {
    let uses: Vec<_> = scene.animations.iter().map(|source| source.motion.uses().into()).collect();
    relink(scene, rig, &uses, &|_| None, &mut pack).map(|(library, _)| library)
}

type Pack<'a> = &'a mut dyn FnMut(usize, &Clip, &Rig) -> Result<PackedClip, Error>;

/// The same, given what each animation `uses`. One that is `unchanged` is kept if all that it uses is too.
///
/// Each animation comes and goes with the work that compiling it was charged, which counts even if it is kept:
/// otherwise editing could build a scene that cannot be compiled afresh, and so cannot be saved.
pub(crate) fn relink(
    scene: &Scene,
    rig: Arc<Rig>,
    uses: &[Arc<[Name]>],
    unchanged: &dyn Fn(usize) -> Option<(Animation, u64)>,
    pack: Pack<'_>,
) -> Result<(Library, Vec<u64>), Error> {
    let sources = &scene.animations;
    let spot = |index: usize| move || Spot::Animation(index, sources[index].name.clone());
    let names = animation_names(sources.iter().map(|source| &source.name))?;
    let order = needs_first(sources.len(), |index| uses[index].iter().filter_map(|name| names.find(name)))
        .or_else(|circle| {
            Err(Cause::Circle(circle.iter().map(|index| sources[*index].name.clone()).collect()))
                .within(spot(circle[0]))
        })?;

    let mut done: Vec<Option<Animation>> = alloc::vec![None; sources.len()];
    let (mut is_kept, mut budget) = (alloc::vec![false; sources.len()], limits::COMPILE_WORK);
    let mut charges = alloc::vec![0; sources.len()];
    for index in order {
        let inputs_stand = uses[index].iter().all(|name| names.find(name).is_some_and(|used| is_kept[used]));
        if let Some((animation, charge)) =
            unchanged(index).filter(|(_, charge)| inputs_stand && *charge <= budget)
        {
            (done[index], is_kept[index], charges[index]) = (Some(animation), true, charge);
            budget -= charge;
            continue;
        }
        let (source, find) = (&sources[index], |name: &str| done[names.find(name)?].clone());
        let before = budget;
        let mut inputs = Inputs { rig: &rig, find: &find, budget: &mut budget };
        let animation = match &source.motion {
            Motion::Clip(clip) => {
                pack(index, clip, &rig).and_then(|clip| clip.into_animation(&source.name, &rig))
            }
            Motion::Timeline(timeline) => timeline::compile(&source.name, timeline, &mut inputs),
            Motion::Blend(blend) => blend::compile(&source.name, blend, &mut inputs),
        };
        done[index] = Some(animation.and_then(within_limits).within(spot(index))?);
        charges[index] = before - budget;
    }
    Ok((Library { rig, names: Arc::new(names), animations: done.into_iter().flatten().collect() }, charges))
}

fn within_limits(animation: Animation) -> Result<Animation, Error> {
    check::require(!animation.name().is_empty(), "an animation needs a name")?;
    check::limit(animation.facts().nesting, limits::NESTING, "levels of animations within animations")?;
    if !animation.facts().cost.is_within_limit() {
        return Err(Cause::Limit("units of work in one sample", limits::WORK).into());
    }
    Ok(animation)
}
