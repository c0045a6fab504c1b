//! Compiling while editing.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::link::relink;
use crate::{
    Animation, AnimationSource, Channel, Clip, Curve, Error, Library, Motion, Name, Rig, Scene, Target, clip,
    constraints,
};

/// Compiles a scene again and again as it is edited, redoing only what changed.
///
/// Its libraries give the same bits as [`Scene::compile`]'s, but are laid out to be rebuilt quickly: changing one key
/// of a million recompiles a few thousand.
#[derive(Clone, Debug, Default)]
pub struct Compiler {
    last: Option<Build>,
}

type Curves = Arc<[(Channel, Arc<Curve>)]>;

#[derive(Clone, Debug)]
struct Build {
    scene: Scene,
    library: Library,
    /// For each animation, those that it plays or blends.
    uses: Vec<Arc<[Name]>>,
    /// For each clip, one for each track.
    curves: Vec<Curves>,
    /// For each animation, the work that compiling it was charged.
    charges: Vec<u64>,
}

/// An animation as the last build had it.
#[derive(Clone, Copy)]
struct Earlier<'a> {
    source: &'a AnimationSource,
    animation: &'a Animation,
    uses: &'a Arc<[Name]>,
    curves: &'a Curves,
    charge: u64,
}

impl Compiler {
    /// Checks and compiles `scene`. What it shares with the last scene that compiled is reused.
    ///
    /// # Errors
    /// At the first fault, with its place and cause. The compiler is then as it was.
    pub fn compile(&mut self, scene: &Scene) -> Result<Library, Error> {
        let (last, sources) = (self.last.as_ref(), &scene.animations);
        let same_rig =
            last.filter(|last| Arc::ptr_eq(&last.scene.nodes, &scene.nodes)).map(|last| &last.library.rig);
        let rig = same_rig.cloned().map_or_else(|| constraints::rig(&scene.nodes).map(Arc::new), Ok)?;
        let earlier: Vec<_> =
            sources.iter().enumerate().map(|(index, source)| last?.earlier(index, &source.name)).collect();
        let unchanged =
            |index: usize| earlier[index].filter(|earlier| is_same(earlier.source, &sources[index]));
        let kept = |index: usize| match unchanged(index) {
            Some(earlier) => (earlier.uses.clone(), earlier.curves.clone()),
            None => (sources[index].motion.uses().into(), Curves::default()),
        };
        let (uses, mut curves): (Vec<_>, Vec<_>) = (0..sources.len()).map(kept).unzip();
        let reusable = |index: usize| {
            same_rig.and(unchanged(index)).map(|earlier| (earlier.animation.clone(), earlier.charge))
        };
        let (library, charges) = relink(scene, rig, &uses, &reusable, &mut |index, clip, rig| {
            curves[index] = clip_curves(rig, clip, earlier[index])?.into();
            Ok(clip::loose(clip, &curves[index]))
        })?;
        self.last = Some(Build { scene: scene.clone(), library: library.clone(), uses, curves, charges });
        Ok(library)
    }

    /// The curve of a clip's track, from the last scene that compiled.
    pub fn curve(&self, animation: &str, target: &Target) -> Option<&Curve> {
        let build = self.last.as_ref()?;
        let index = build.library.names.find(animation)?;
        let Motion::Clip(clip) = &build.scene.animations[index].motion else { return None };
        self.curve_at(animation, clip.tracks.iter().position(|(own, _)| own == target)?).map(|curve| &**curve)
    }

    /// The same, by the track's place in the clip.
    pub fn curve_at(&self, animation: &str, track: usize) -> Option<&Arc<Curve>> {
        let build = self.last.as_ref()?;
        Some(&build.curves[build.library.names.find(animation)?].get(track)?.1)
    }
}

impl Build {
    /// By name, or else by place, which finds one that was renamed.
    fn earlier(&self, index: usize, name: &str) -> Option<Earlier<'_>> {
        let index = self.library.names.find(name).unwrap_or(index);
        let source = self.scene.animations.get(index)?;
        Some(Earlier {
            source,
            animation: &self.library.animations[index],
            uses: &self.uses[index],
            curves: &self.curves[index],
            charge: self.charges[index],
        })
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
) -> Result<Vec<(Channel, Arc<Curve>)>, Error> {
    let (old_tracks, old_curves) = match earlier {
        Some(Earlier { source: AnimationSource { motion: Motion::Clip(old), .. }, curves, .. }) => {
            (&old.tracks[..], &curves[..])
        }
        _ => (&[][..], &[][..]),
    };
    // Tracks mostly keep their order, so the search for each starts after the last one found.
    let mut next = 0;
    clip::curves(rig, clip, |index, form, neighbour| {
        let (target, track) = &clip.tracks[index];
        let is_it = |old: &usize| Arc::ptr_eq(&old_tracks[*old].1, track) || old_tracks[*old].0 == *target;
        let found = (next..old_tracks.len()).chain(0..next).find(is_it).inspect(|old| next = old + 1);
        match found.map(|old| (&old_tracks[old].1, &old_curves[old].1)) {
            Some((old, curve)) if Arc::ptr_eq(old, track) && curve.form() == form => Ok(curve.clone()),
            before => Curve::in_parts(track, form, before.map(|(old, curve)| (&**old, &**curve)), neighbour)
                .map(Arc::new),
        }
    })
}
