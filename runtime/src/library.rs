//! Everything compiled from one scene.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::inputs::Inputs;
use crate::mixing::SampledMean;
use crate::names::{NameId, Names};
use crate::{
    Animation, Cause, Error, Name, Parameters, Pose, Rig, Schedule, SimdLevel, Spot, Timeline, limits,
    timeline,
};

/// Frames of working space that a crossfade needs besides those of what it plays.
pub(crate) const CROSSFADE_SPARE: usize = SampledMean::room(2);

/// A compiled [`Scene`](crate::Scene): its rig and its animations. It never changes, and clones share its data.
#[derive(Clone, Debug)]
pub struct Library {
    pub(crate) rig: Arc<Rig>,
    pub(crate) names: Arc<Names>,
    pub(crate) animations: Vec<Animation>,
}

impl Library {
    pub(crate) fn new(rig: Arc<Rig>, animations: Vec<Animation>) -> Result<Self, Error> {
        Ok(Self {
            rig,
            names: Arc::new(animation_names(animations.iter().map(Animation::name))?),
            animations,
        })
    }

    /// The nodes.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The animation called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn animation(&self, name: &str) -> Result<&Animation, Error> {
        let index = self.names.find(name).ok_or_else(|| Cause::UnknownAnimation(name.into()))?;
        Ok(&self.animations[index])
    }

    pub(crate) fn by_id(&self, id: NameId) -> Option<&Animation> {
        self.names.find_id(id).map(|index| &self.animations[index])
    }

    /// Every animation, in the scene's order.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// A pose with every node at rest, and room to sample any of these animations without allocating.
    pub fn rest_pose(&self) -> Pose {
        let spare = self.animations.iter().map(|animation| animation.facts().spare).max().unwrap_or(0);
        Pose::new(&self.rig, spare + CROSSFADE_SPARE, SimdLevel::best())
    }

    /// Every parameter of every blend, none of them set.
    pub fn parameters(&self) -> Parameters {
        Parameters::new(self.animations.iter().flat_map(Animation::parameters))
    }

    /// When each step of `timeline` starts and ends, given these animations. It need not be in the library.
    ///
    /// # Errors
    /// If it plays an animation that is not here, or its times do not hold together. Where a length depends on
    /// values, as a spring's does, if any of its steps would not compile.
    pub fn schedule(&self, timeline: &Timeline) -> Result<Schedule, Error> {
        let (find, mut budget) = (|name: &str| self.animation(name).ok().cloned(), limits::COMPILE_WORK);
        timeline::schedule(timeline, &mut Inputs { rig: &self.rig, find: &find, budget: &mut budget })
    }

    /// What compiled but is probably not what was meant, such as an `Until` that is overrun.
    pub fn warnings(&self) -> Vec<Error> {
        let of = |(index, animation): (usize, &Animation)| {
            let spot = Spot::Animation(index, animation.name().clone());
            animation.facts().warnings.clone().into_iter().map(move |warning| warning.within(spot.clone()))
        };
        self.animations.iter().enumerate().flat_map(of).collect()
    }
}

/// Fails at an animation whose name is taken.
pub(crate) fn animation_names<'a>(names: impl Iterator<Item = &'a Name> + Clone) -> Result<Names, Error> {
    Names::new(names.clone().cloned().collect()).map_err(|index| {
        let name = names.clone().nth(index).cloned().unwrap_or_default();
        Error::from(Cause::DuplicateName(name.clone())).within(Spot::Animation(index, name))
    })
}
