//! Replaces dense keys by few Hermite keys, within a distance in the world.
//!
//! Each track is a `strand` of knots on a common `grid`, at first its own keys. Knots are removed one by one, and the
//! pieces around each gap get new values and slopes by least squares (`pieces`). A removal stands only if no node
//! strays too far once every track's error is added up through the hierarchy (`field`). That work is done in
//! independent `window`s of time, on all cores. The result is then played by the runtime and held against the
//! original (`measure`), so the tolerance rests on nothing that the search assumes.

mod field;
mod grid;
mod measure;
mod pieces;
mod strand;
mod window;
mod work;

use std::collections::{BTreeMap, BTreeSet};

use lissom::{Clip, Library, Name, Scene, Target, Time};

use crate::Error;
use field::Hierarchy;
use grid::{Grid, WINDOW};
use strand::Strand;
use window::Window;
pub use work::Progress;

/// How many tolerances from each node the points lie that make its rotation count.
const REACH: f32 = 100.0;
/// The share of the tolerance that the search may use. The rest is for what lies between its samples.
const MARGIN: f32 = 0.975;
/// The share of the tolerance that one track alone may use, round by round. Raising it slowly keeps the first tracks
/// from taking it all.
const SHARES: [f32; 10] = [0.05, 0.1, 0.17, 0.25, 0.34, 0.45, 0.6, 0.8, 1.5, 1.5];
/// The last round takes this many cells times nodes at once, so that a small scene can have long pieces.
const LAST_WINDOW: usize = 8192;
/// Constraints can magnify an error. The search is then run again more strictly, up to this many times in all.
const TRIES: usize = 6;

/// What to reduce a clip to.
#[derive(Clone, Debug, PartialEq)]
pub struct Reduction {
    /// How far, in the world, any node may stray at any time, and any point a hundred times as far from it.
    pub tolerance: f32,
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
    /// With no key protected.
    pub fn new(tolerance: f32) -> Self {
        Self { tolerance, protected: BTreeMap::new() }
    }

    /// Reduces `clip`, which drives the nodes of `scene`. The result does not depend on the number of cores.
    ///
    /// # Errors
    /// If the tolerance is not above zero, the clip does not compile, or `progress` is cancelled.
    pub fn apply(&self, scene: &Scene, clip: &Clip, progress: &Progress) -> Result<Reduced, Error> {
        if !(self.tolerance > 0.0 && self.tolerance.is_finite()) {
            return Err(Error::new("a tolerance is a distance above zero"));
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
            progress.begin(SHARES.len() + 1);
            let window = Window {
                original: &original,
                grid: &grid,
                hierarchy: &hierarchy,
                radius: self.radius(),
                limit,
            };
            let reduced = self.search(clip, &window, progress)?;
            let worst =
                measure::worst(&original, &compile(scene, &reduced)?, &grid, self.radius(), progress)?;
            match worst {
                Some(Stray { distance, .. }) if distance > self.tolerance => {
                    limit *= (0.97 * self.tolerance / distance).max(0.1);
                }
                _ => return Ok(result(reduced, worst)),
            }
        }
        Ok(result(clip.clone(), None))
    }

    fn radius(&self) -> f32 {
        self.tolerance * REACH
    }

    fn search(&self, clip: &Clip, window: &Window, progress: &Progress) -> Result<Clip, Error> {
        let (none, length) = (BTreeSet::new(), clip.duration());
        let strand = |index: usize| {
            let (target, track) = &clip.tracks[index];
            Strand::new(target, track, length, self.protected.get(target).unwrap_or(&none), window.grid)
        };
        let mut strands = work::in_parallel(clip.tracks.len(), &Progress::default(), strand)?;
        let longest = (LAST_WINDOW / window.hierarchy.node_count().max(4)).max(WINDOW);
        for (round, share) in SHARES.into_iter().enumerate() {
            // The borders move each round, so that the knots on them get their turn.
            let size = if round + 1 == SHARES.len() { longest } else { WINDOW };
            let spans = window.grid.windows(size, round % 2 == 1);
            let active: Vec<_> = strands.iter().flatten().collect();
            let thin = |index: usize| window.thin(&active, spans[index].clone(), share);
            let parts = work::in_parallel(spans.len(), progress, thin)?;
            strands.iter_mut().flatten().for_each(|strand| strand.knots.clear());
            for part in parts {
                strands.iter_mut().flatten().zip(part).for_each(|(strand, knots)| strand.knots.extend(knots));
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
    alone.compile().map_err(Error::new)
}

fn key_count(clip: &Clip) -> usize {
    clip.tracks.iter().map(|(_, track)| track.keys.len()).sum()
}
