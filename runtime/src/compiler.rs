//! From a scene to a library.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::Within;
use crate::inputs::Inputs;
use crate::names::Names;
use crate::order::needs_first;
use crate::{
    Animation, AnimationSource, Cause, Channel, Clip, Curve, Error, Library, Motion, Name, Rig, Scene, Spot,
    Target, blend, check, clip, constraints, limits, timeline,
};

impl Scene {
    /// Checks the scene, and compiles it into the form that is quickest to sample.
    ///
    /// # Errors
    /// At the first fault, with its place and cause.
    pub fn compile(&self) -> Result<Library, Error> {
        Ok(Build::new(self, None, true)?.library)
    }
}

/// Compiles a scene again and again as it is edited, redoing only what changed.
///
/// Its libraries give the same bits as [`Scene::compile`]'s, but are laid out to be rebuilt quickly: changing one key
/// of a million recompiles a few thousand.
#[derive(Clone, Debug, Default)]
pub struct Compiler {
    last: Option<Build>,
}

impl Compiler {
    /// Checks and compiles `scene`. What it shares with the last scene that compiled is reused.
    ///
    /// # Errors
    /// At the first fault, with its place and cause. The compiler is then as it was.
    pub fn compile(&mut self, scene: &Scene) -> Result<Library, Error> {
        let build = Build::new(scene, self.last.as_ref(), false)?;
        Ok(self.last.insert(build).library.clone())
    }

    /// The curve of a clip's track, from the last scene that compiled.
    pub fn curve(&self, animation: &str, target: &Target) -> Option<&Curve> {
        let build = self.last.as_ref()?;
        let index = build.library.names.find(animation)?;
        let Motion::Clip(clip) = &build.scene.animations[index].motion else { return None };
        let track = clip.tracks.iter().position(|(own, _)| own == target)?;
        Some(&build.units[index].curves[track].1)
    }
}

#[derive(Clone, Debug)]
struct Build {
    scene: Scene,
    library: Library,
    /// One for each animation.
    units: Vec<Unit>,
}

/// What is kept of one animation for the next build.
#[derive(Clone, Debug, Default)]
struct Unit {
    uses: Arc<[Name]>,
    /// One for each track of a clip.
    curves: Arc<[(Channel, Arc<Curve>)]>,
}

/// An animation as the last build had it.
#[derive(Clone, Copy)]
struct Earlier<'a> {
    source: &'a AnimationSource,
    animation: &'a Animation,
    unit: &'a Unit,
}

impl Build {
    fn new(scene: &Scene, last: Option<&Self>, pack: bool) -> Result<Self, Error> {
        let same_rig = last
            .filter(|last| Arc::ptr_eq(&last.scene.nodes, &scene.nodes))
            .map(|last| last.library.rig.clone());
        let rig = same_rig.clone().map_or_else(|| constraints::rig(&scene.nodes).map(Arc::new), Ok)?;
        let sources = &scene.animations;
        let spot = |index: usize| move || Spot::Animation(index, sources[index].name.clone());
        let names = Names::new(sources.iter().map(|source| source.name.clone()).collect())
            .or_else(|index| Err(Cause::DuplicateName(sources[index].name.clone())).within(spot(index)))?;
        let earlier: Vec<_> =
            sources.iter().enumerate().map(|(index, source)| last?.earlier(index, &source.name)).collect();
        let unchanged =
            |index: usize| earlier[index].filter(|earlier| is_same(earlier.source, &sources[index]));
        let mut units: Vec<Unit> = (0..sources.len())
            .map(|index| match unchanged(index) {
                Some(earlier) => earlier.unit.clone(),
                None => Unit { uses: sources[index].motion.uses().into(), ..Unit::default() },
            })
            .collect();
        let order =
            needs_first(sources.len(), |index| units[index].uses.iter().filter_map(|name| names.find(name)))
                .or_else(|circle| {
                    let members = circle.iter().map(|index| sources[*index].name.clone()).collect();
                    Err(Cause::Circle(members)).within(spot(circle[0]))
                })?;

        let mut done: Vec<Option<Animation>> = alloc::vec![None; sources.len()];
        let mut is_reused = alloc::vec![false; sources.len()];
        let mut budget = limits::COMPILE_WORK;
        for index in order {
            let (source, unit) = (&sources[index], &mut units[index]);
            let inputs_stand =
                unit.uses.iter().all(|name| names.find(name).is_some_and(|used| is_reused[used]));
            if let Some(earlier) = unchanged(index).filter(|_| same_rig.is_some() && inputs_stand) {
                (done[index], is_reused[index]) = (Some(earlier.animation.clone()), true);
                continue;
            }
            let find = |name: &str| done[names.find(name)?].clone();
            let mut inputs = Inputs { rig: &rig, find: &find, budget: &mut budget };
            let mut compile = || {
                check::require(!source.name.is_empty(), "an animation needs a name")?;
                let animation = match &source.motion {
                    Motion::Clip(clip) => {
                        let curves = clip_curves(&rig, clip, earlier[index], pack)?;
                        let animation = clip::compile(&source.name, &rig, clip, &curves, pack)?;
                        unit.curves = if pack { Arc::default() } else { curves.into() };
                        animation
                    }
                    Motion::Timeline(timeline) => timeline::compile(&source.name, timeline, &mut inputs)?,
                    Motion::Blend(blend) => blend::compile(&source.name, blend, &mut inputs)?,
                };
                check::limit(
                    animation.facts().nesting,
                    limits::NESTING,
                    "levels of animations within animations",
                )?;
                if !animation.facts().cost.is_within_limit() {
                    return Err(Cause::Limit("units of work in one sample", limits::WORK).into());
                }
                Ok::<_, Error>(animation)
            };
            done[index] = Some(compile().within(spot(index))?);
        }
        let library =
            Library { rig, names: Arc::new(names), animations: done.into_iter().flatten().collect() };
        Ok(Self { scene: scene.clone(), library, units })
    }

    /// By name, or else by place, which finds one that was renamed.
    fn earlier(&self, index: usize, name: &str) -> Option<Earlier<'_>> {
        let index = self.library.names.find(name).unwrap_or(index);
        let source = self.scene.animations.get(index)?;
        Some(Earlier { source, animation: &self.library.animations[index], unit: &self.units[index] })
    }
}

fn is_same(a: &AnimationSource, b: &AnimationSource) -> bool {
    a.name == b.name
        && match (&a.motion, &b.motion) {
            (Motion::Clip(a), Motion::Clip(b)) => Arc::ptr_eq(a, b),
            (Motion::Timeline(a), Motion::Timeline(b)) => Arc::ptr_eq(a, b),
            (Motion::Blend(a), Motion::Blend(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
}

fn clip_curves(
    rig: &Rig,
    clip: &Clip,
    earlier: Option<Earlier<'_>>,
    pack: bool,
) -> Result<Vec<(Channel, Arc<Curve>)>, Error> {
    let (old_tracks, old_curves) = match earlier {
        Some(Earlier { source: AnimationSource { motion: Motion::Clip(old), .. }, unit, .. }) => {
            (&old.tracks[..], &unit.curves[..])
        }
        _ => (&[][..], &[][..]),
    };
    // Tracks mostly keep their order, so the search for each starts after the last one found.
    let mut next = 0;
    clip::curves(rig, clip, |index, form| {
        let (target, track) = &clip.tracks[index];
        if pack {
            return Curve::whole(track, form, false).map(Arc::new);
        }
        let is_it = |old: &usize| Arc::ptr_eq(&old_tracks[*old].1, track) || old_tracks[*old].0 == *target;
        let found = (next..old_tracks.len()).chain(0..next).find(is_it).inspect(|old| next = old + 1);
        match found.map(|old| (&old_tracks[old].1, &old_curves[old].1)) {
            Some((old, curve)) if Arc::ptr_eq(old, track) && curve.form() == form => Ok(curve.clone()),
            before => {
                Curve::in_parts(track, form, before.map(|(old, curve)| (&**old, &**curve))).map(Arc::new)
            }
        }
    })
}
