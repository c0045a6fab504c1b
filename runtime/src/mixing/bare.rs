//! Mixing poses by hand.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;

use tinyvec::ArrayVec;

use super::Cover;
use super::mean::{BATCH, Mean};
use crate::error::Within;
use crate::number::clamp;
use crate::pose::{Frame, Plane};
use crate::{Cause, Error, Name, Pose, Rig, check, limits, quat};

/// A weight from 0 to 1 for each node, which says where a layer applies.
#[derive(Clone, Debug)]
pub struct Mask {
    nodes: Vec<f32>,
    cover: Cover,
    rows: usize,
}

impl Mask {
    /// Every node, fully.
    pub fn all(rig: &Rig) -> Self {
        Self::of(rig, alloc::vec![1.0; rig.len()])
    }

    /// Each weight covers its node's descendants too, down to the next one listed. Any other node gets 0.
    ///
    /// # Errors
    /// If a node is unknown or listed twice, or a weight is not between 0 and 1.
    pub fn new(rig: &Rig, weights: impl IntoIterator<Item = (impl AsRef<str>, f32)>) -> Result<Self, Error> {
        Ok(Self::of(rig, Self::node_weights(rig, weights)?))
    }

    /// Each node's weight, in the scene's order.
    pub fn weights(&self) -> &[f32] {
        &self.nodes
    }

    pub(crate) fn node_weights(
        rig: &Rig,
        weights: impl IntoIterator<Item = (impl AsRef<str>, f32)>,
    ) -> Result<Vec<f32>, Error> {
        let mut nodes = alloc::vec![None; rig.len()];
        for (name, weight) in weights {
            check::share(weight).field("mask")?;
            if nodes[rig.node(name.as_ref()).field("mask")?.index()].replace(weight).is_some() {
                return Err(Cause::DuplicateName(Name::from(name.as_ref()))).field("mask");
            }
        }
        for (node, parent) in &rig.descent {
            nodes[node.index()] = nodes[node.index()].or(nodes[parent.index()]);
        }
        Ok(nodes.into_iter().map(Option::unwrap_or_default).collect())
    }

    fn of(rig: &Rig, nodes: Vec<f32>) -> Self {
        let lanes = |node| rig.properties(node).flat_map(|(_, channel)| channel.lanes());
        let mut slots: Vec<_> = rig
            .nodes()
            .zip(&nodes)
            .flat_map(|(node, weight)| lanes(node).map(|slot| (slot, *weight)))
            .collect();
        slots.sort_unstable_by_key(|(slot, _)| *slot);
        Self { nodes, cover: Cover::new(rig, slots), rows: rig.layout.rows }
    }
}

impl Pose {
    /// Becomes the weighted mean of `inputs`, with the same bits in whatever order they come.
    ///
    /// Weights are divided by their sum; one that is not positive is left out, and so is a pose of another library
    /// than the heaviest. With none left the result is rest.
    ///
    /// ```
    /// use lissom::{Node, Scene};
    /// let library = Scene::new([Node::new("ball")]).compile()?;
    /// let ball = library.rig().node("ball")?;
    /// let [rest, mut high, mut mixed] = [(); 3].map(|()| library.rest_pose());
    /// high.set_translation(ball, [0.0, 4.0, 0.0]);
    /// mixed.blend(&[(&rest, 3.0), (&high, 1.0)]);
    /// assert_eq!(mixed.translation(ball), [0.0, 1.0, 0.0]);
    /// # Ok::<(), lissom::Error>(())
    /// ```
    pub fn blend(&mut self, inputs: &[(&Self, f32)]) {
        let mut batch = next_batch(inputs, None);
        let Some(heaviest) = batch.first().map(|first| inputs[*first].0) else { return self.reset() };
        self.prepare(&heaviest.rig, 1);
        let mut mean = Mean::new(&self.rig, &mut self.frame, &mut self.spare[0]).canonical();
        loop {
            let next = (batch.len() == BATCH).then(|| next_batch(inputs, batch.last().copied()));
            let next = next.filter(|next| !next.is_empty());
            let poses = batch.iter().map(|index| inputs[*index]);
            let fitting = poses.filter(|(pose, _)| Arc::ptr_eq(&pose.rig, &heaviest.rig));
            mean.add(fitting.map(|(pose, weight)| (&pose.frame, weight.min(limits::VALUE))), next.is_none());
            let Some(next) = next else { return };
            batch = next;
        }
    }

    /// Moves towards `layer` by `weight`, from 0 to 1, times each node's weight in `mask`.
    ///
    /// Nothing changes unless all three belong to one rig.
    pub fn overlay(&mut self, layer: &Self, mask: &Mask, weight: f32) {
        self.join(layer, None, mask, weight);
    }

    /// Adds the difference of `layer` from `reference`, by `weight` times each node's weight in `mask`.
    ///
    /// Rotations turn about each node's own axes, and scales multiply. Nothing changes unless all four belong to one
    /// rig.
    pub fn add(&mut self, layer: &Self, reference: &Self, mask: &Mask, weight: f32) {
        self.join(layer, Some(reference), mask, weight);
    }

    fn join(&mut self, layer: &Self, reference: Option<&Self>, mask: &Mask, weight: f32) {
        let fits = reference.into_iter().chain([layer]).all(|pose| Arc::ptr_eq(&pose.rig, &self.rig));
        if fits && (mask.rows, mask.nodes.len()) == (self.rig.layout.rows, self.rig.len()) && weight > 0.0 {
            let reference = reference.map(|pose| &pose.frame.rows[..]);
            mask.cover.apply(&mut self.frame, &layer.frame, reference, clamp(weight, 0.0, 1.0));
        }
    }
}

type Batch = ArrayVec<[usize; BATCH]>;

/// The first inputs of positive weight that come `after` one, in order. Sorting a batch at a time needs no memory.
#[inline(always)]
fn next_batch(inputs: &[(&Pose, f32)], after: Option<usize>) -> Batch {
    let precedes = |a: usize, b: usize| match inputs[a].1 == inputs[b].1 {
        true => a != b && by_values(inputs[a].0, inputs[b].0).then(a.cmp(&b)).is_lt(),
        false => inputs[a].1 > inputs[b].1,
    };
    let (mut batch, mut count) = ([0; BATCH], 0);
    for index in (0..inputs.len())
        .filter(|index| inputs[*index].1 > 0.0 && after.is_none_or(|after| precedes(after, *index)))
    {
        let mut place = count;
        while place > 0 && precedes(index, batch[place - 1]) {
            if place < BATCH {
                batch[place] = batch[place - 1];
            }
            place -= 1;
        }
        if place < BATCH {
            (batch[place], count) = (index, BATCH.min(count + 1));
        }
    }
    Batch::from_array_len(batch, count)
}

/// Orders poses of equal weight by their values, with signs made canonical.
#[inline(never)]
fn by_values(a: &Pose, b: &Pose) -> Ordering {
    let order = |plane| ordered_values(&a.rig, &a.frame, plane).cmp(ordered_values(&b.rig, &b.frame, plane));
    (a.frame.moved() | b.frame.moved())
        .iter()
        .map(order)
        .find(|order| order.is_ne())
        .unwrap_or(Ordering::Equal)
}

fn ordered_values<'a>(rig: &Rig, frame: &'a Frame, plane: Plane) -> impl Iterator<Item = [u32; 4]> + use<'a> {
    let width = if plane == Plane::Rotation { 4 } else { 1 };
    frame.rows[rig.layout.rows_of(plane)].chunks(width).flat_map(|rows| {
        (0..rows[0].0.len()).map(move |lane| match rows {
            [x, y, z, w] => quat::canonical([x, y, z, w].map(|row| row.0[lane])).map(f32::to_bits),
            _ => [rows[0].0[lane].to_bits(); 4],
        })
    })
}
