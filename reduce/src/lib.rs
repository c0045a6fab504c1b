//! Replaces dense keys by few Hermite keys, within a distance in the world.
//!
//! Each track is a `strand` of knots on a common `grid`, at first its own keys. `thinning` removes knots one by one,
//! and gives the `pieces` around each gap new ends, values and slopes. A removal stands only if no node strays too
//! far once every track's error is added up through the `hierarchy` (`lever`, `field`). The same sum tells each fit
//! what to aim at (`judge`), so that a track makes up for the errors of the others. That work is done in independent
//! `window`s of time, on all cores. The result is then played by the runtime and held against the original
//! (`measure`), so the tolerance rests on nothing that the search assumes.
//!
//! It is a crate of its own so that even a debug build can have it optimised.

#![warn(missing_docs)]

mod field;
mod grid;
mod hierarchy;
mod judge;
mod lever;
mod measure;
mod pieces;
mod quad;
mod strand;
mod thinning;
mod window;
mod work;

use std::collections::{BTreeMap, BTreeSet};

use lissom::{Clip, Library, Name, Scene, Target, Time};

use grid::{Grid, WINDOW};
use hierarchy::Hierarchy;
use strand::Strand;
use window::Window;
use work::Stages;
pub use work::Watch;

/// How many tolerances from each node the points lie that make its rotation count, if no skin is given.
const USUAL_SKIN: f32 = 100.0;
/// They lie no nearer than this many, because the search takes every turn to be small.
const LEAST_SKIN: f32 = 10.0;
/// The share of the tolerance that the search may use. The rest is for what lies between its samples.
const MARGIN: f32 = 0.975;
/// What removing a knot may add to the cost, sweep by sweep in each round. Raising it slowly keeps the first tracks
/// from taking all of the tolerance.
const PRICES: [&[f32]; 5] = [&[0.001, 0.03], &[1.0, 10.0], &[ANY, ANY], &[ANY, ANY], &[ANY]];
const ANY: f32 = 1e9;
/// The last round takes this many cells times nodes at once, so that a small scene can have long pieces.
const LAST_WINDOW: usize = 8192;
/// Constraints can magnify an error. The search is then run again more strictly, up to this many times in all.
const TRIES: usize = 6;

/// Why a clip was not reduced.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The tolerance is zero or less, or not finite.
    #[error("a tolerance is a distance above zero")]
    Tolerance,
    /// The skin is zero or less, or not finite.
    #[error("a skin is a distance above zero")]
    Skin,
    /// The clip does not compile.
    #[error(transparent)]
    Clip(#[from] lissom::Error),
    /// The caller asked to stop.
    #[error("it was cancelled")]
    Cancelled,
}

/// What to reduce a clip to.
#[derive(Clone, Debug, PartialEq)]
pub struct Reduction {
    /// How far, in the world, any node may stray at any time, and any point within [`radius`](Self::radius) of it.
    pub tolerance: f32,
    /// How far from a node lies what it carries, in the world. The nearer, the further a leaf may turn.
    pub skin: Option<f32>,
    /// Keys that keep their time and value, by track and index.
    pub protected: BTreeMap<Target, BTreeSet<usize>>,
}

/// A reduced clip, and what it cost.
#[derive(Clone, Debug)]
pub struct Reduced {
    /// The clip, with the same tracks, events and length.
    pub clip: Clip,
    /// How many keys it had.
    pub keys_before: usize,
    /// How many it has.
    pub keys_after: usize,
    /// Where it strays most, if anywhere.
    pub worst: Option<Stray>,
}

/// How far a node, or a point around it, is from where it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Stray {
    /// In the world.
    pub distance: f32,
    /// Which node.
    pub node: Name,
    /// When, in the clip.
    pub time: Time,
}

impl Reduction {
    /// With no skin given and no key protected.
    pub fn new(tolerance: f32) -> Self {
        Self { tolerance, skin: None, protected: BTreeMap::new() }
    }

    /// How far from each node points are measured: the skin, though at least ten tolerances, or else a hundred.
    pub fn radius(&self) -> f32 {
        self.skin.map_or(self.tolerance * USUAL_SKIN, |skin| skin.max(self.tolerance * LEAST_SKIN))
    }

    /// Reduces `clip`, which drives the nodes of `scene`. The result does not depend on the number of cores.
    ///
    /// # Errors
    /// If the tolerance or the skin is not above zero, the clip does not compile, or `watch` says to stop.
    pub fn apply(&self, scene: &Scene, clip: &Clip, watch: &dyn Watch) -> Result<Reduced, Error> {
        let is_distance = |distance: f32| distance > 0.0 && distance.is_finite();
        if !is_distance(self.tolerance) {
            return Err(Error::Tolerance);
        }
        if !self.skin.is_none_or(is_distance) {
            return Err(Error::Skin);
        }
        let original = compile(scene, clip)?;
        let (grid, hierarchy) = (Grid::new(clip), Hierarchy::new(original.rig(), clip));
        let result = |reduced: Clip, worst| Reduced {
            keys_before: key_count(clip),
            keys_after: key_count(&reduced),
            clip: reduced,
            worst,
        };
        let mut limit = self.tolerance * MARGIN;
        for _ in 0..TRIES {
            let stages = &mut Stages::new(PRICES.len() + 2, watch);
            let window = Window {
                original: &original,
                grid: &grid,
                hierarchy: &hierarchy,
                radius: self.radius(),
                limit,
            };
            let reduced = self.search(clip, &window, stages)?;
            let worst = measure::worst(&original, &compile(scene, &reduced)?, &grid, self.radius(), stages)?;
            match worst {
                Some(Stray { distance, .. }) if distance > self.tolerance => {
                    limit *= (0.97 * self.tolerance / distance).max(0.1);
                }
                _ => return Ok(result(reduced, worst)),
            }
        }
        Ok(result(clip.clone(), None))
    }

    fn search(&self, clip: &Clip, window: &Window, stages: &mut Stages) -> Result<Clip, Error> {
        let (none, length) = (BTreeSet::new(), clip.duration());
        let strand = |index: usize| {
            let (target, track) = &clip.tracks[index];
            Strand::new(target, track, length, self.protected.get(target).unwrap_or(&none), window.grid)
        };
        let mut strands = stages.run(clip.tracks.len(), strand)?;
        let mut active: Vec<_> =
            strands.iter_mut().flatten().filter(|strand| strand.knots.len() > 1).collect();
        let longest = (LAST_WINDOW / window.hierarchy.nodes().len().max(4)).max(WINDOW);
        for (round, prices) in PRICES.into_iter().enumerate() {
            // The borders move each round, so that the knots on them get their turn.
            let size = if round + 1 == PRICES.len() { longest } else { WINDOW };
            let spans = window.grid.windows(size, round % 2 == 1);
            let shared: Vec<_> = active.iter().map(|strand| &**strand).collect();
            let thin = |index: usize| window.thin(&shared, spans[index].clone(), prices);
            let parts = stages.run(spans.len(), thin)?;
            active.iter_mut().for_each(|strand| strand.knots.clear());
            for part in parts {
                active.iter_mut().zip(part).for_each(|(strand, knots)| strand.knots.extend(knots));
            }
        }
        let tracks: Vec<_> = strands.iter().map(|strand| strand.as_ref()?.track(window.grid)).collect();
        let mut reduced = clip.clone();
        for ((_, own), track) in reduced.tracks.iter_mut().zip(tracks) {
            *own = track.map_or(own.clone(), Into::into);
        }
        reduced.length = clip.length.or((reduced.duration() != length).then_some(length));
        Ok(reduced)
    }
}

/// A library whose only animation is `clip`.
fn compile(scene: &Scene, clip: &Clip) -> Result<Library, Error> {
    let alone = Scene { nodes: scene.nodes.clone(), animations: Vec::new() }.with("clip", clip.clone());
    Ok(alone.compile()?)
}

fn key_count(clip: &Clip) -> usize {
    clip.tracks.iter().map(|(_, track)| track.keys.len()).sum()
}
