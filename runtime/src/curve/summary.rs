//! The bounds of any run of a spline's segments, in logarithmic time.

use alloc::vec::Vec;

use super::Spline;
use super::turning::{Extent, Trace, Turn};
use crate::quat;

/// So many segments' bounds fill a cache line, and are quicker to run through than three more levels of a tree.
const BLOCK: usize = 8;

/// For one component.
#[derive(Debug)]
pub(super) struct Summary {
    segments: Vec<Extent>,
    /// A binary tree of whole blocks: leaves in the second half, each parent at half the index.
    tree: Vec<Extent>,
}

fn joined(extents: &[Extent]) -> Extent {
    extents.iter().copied().fold(Extent::EMPTY, Extent::join)
}

impl Summary {
    /// One for each component.
    pub fn of_each(spline: &Spline, is_rotation: bool) -> Vec<Self> {
        let (count, width) = (spline.len(), spline.width);
        // A rotation's components share most of the work.
        let (normalised, turns_back): (Vec<_>, Vec<_>) = (0..if is_rotation { count } else { 0 })
            .map(|at| (quat::normalize(spline.quaternion((at, 0.0))), Turn::new(spline, at).turns_back()))
            .unzip();
        let values = if is_rotation { normalised.as_flattened() } else { &spline.values };
        let summary = |component: usize| {
            let trace = Trace { spline, component, is_rotation };
            Self::new((0..count).map(|at| {
                let ends = [at, (at + 1).min(count - 1)].map(|at| values[at * width + component]);
                let may_turn =
                    if is_rotation { turns_back[at][component] } else { spline.is_bent(at, component) };
                trace.whole_extent(at, ends, may_turn)
            }))
        };
        (0..width).map(summary).collect()
    }

    fn new(segments: impl Iterator<Item = Extent>) -> Self {
        let segments: Vec<_> = segments.collect();
        let blocks = segments.as_chunks::<BLOCK>().0.iter().map(|block| joined(block));
        let count = blocks.len();
        let mut tree: Vec<_> = core::iter::repeat_n(Extent::EMPTY, count).chain(blocks).collect();
        for index in (1..count).rev() {
            tree[index] = tree[2 * index].join(tree[2 * index + 1]);
        }
        Self { segments, tree }
    }

    /// The bounds of the segments from `first` up to, but without, `end`.
    pub fn extent(&self, first: usize, end: usize) -> Extent {
        let blocks = first.div_ceil(BLOCK)..end / BLOCK;
        if blocks.is_empty() {
            return joined(&self.segments[first.min(end)..end]);
        }
        let mut extent = joined(&self.segments[first..blocks.start * BLOCK])
            .join(joined(&self.segments[blocks.end * BLOCK..end]));
        let (mut left, mut right) = (blocks.start + self.tree.len() / 2, blocks.end + self.tree.len() / 2);
        while left < right {
            // Taking a node twice is harmless, and cheaper than asking whether it is needed.
            extent = extent.join(self.tree[left]).join(self.tree[right - 1]);
            (left, right) = (left.div_ceil(2), right / 2);
        }
        extent
    }
}
