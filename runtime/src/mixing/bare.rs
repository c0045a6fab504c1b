//! Mixing poses by hand.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;

use fearless_simd::{Simd, dispatch};

use super::{Cover, Mean};
use crate::error::Within;
use crate::number::clamp;
use crate::pose::{Frame, Plane};
use crate::simd::{Lanes, Row, rows_mut};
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
    /// Weights are divided by their sum; one that is not positive is left out, and with none left the result is rest.
    /// So is a pose of another library than the heaviest.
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
        let order = |a: &usize, b: &usize| precedence(inputs[*a], inputs[*b]).then(a.cmp(b));
        let weighty = || (0..inputs.len()).filter(|index| inputs[*index].1 > 0.0);
        let Some(mut latest) = weighty().min_by(order) else { return self.reset() };
        let (heaviest, weight) = (inputs[latest].0, |index: usize| inputs[index].1.min(limits::VALUE));
        self.prepare(&heaviest.rig, 1);
        self.frame.copy_from(&self.rig, &heaviest.frame);
        let usable = || weighty().filter(|index| Arc::ptr_eq(&inputs[*index].0.rig, &heaviest.rig));
        let count = usable().count();
        self.frame.moved |= Plane::Rotation.into();
        dispatch!(self.frame.simd.0, simd => make_canonical(simd, &self.rig, &mut self.frame.rows));
        let mut mean = Mean::new(&self.rig, &mut self.frame, &mut self.spare[0], weight(latest));
        for added in 2..=count {
            // Finding each next input afresh needs no memory, and weights alone nearly always decide.
            latest = usable()
                .filter(|index| *index != latest && order(index, &latest).is_gt())
                .min_by(order)
                .unwrap_or(latest);
            mean.add(&inputs[latest].0.frame, weight(latest), added == count);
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

#[inline(always)]
fn make_canonical<S: Simd>(simd: S, rig: &Rig, all: &mut [Row]) {
    for row in rig.layout.rows_of(Plane::Rotation).step_by(4) {
        let rows = rows_mut(all, row);
        Lanes::store4(quat::canonical(Lanes::load4(simd, rows)), rows);
    }
}

/// Heavier first; among equals, by their values with signs made canonical.
fn precedence((a, a_weight): (&Pose, f32), (b, b_weight): (&Pose, f32)) -> Ordering {
    b_weight.total_cmp(&a_weight).then_with(|| {
        let planes = a.frame.moved | b.frame.moved;
        let order = planes.iter().map(|plane| {
            ordered_values(&a.rig, &a.frame, plane).cmp(ordered_values(&b.rig, &b.frame, plane))
        });
        order.into_iter().find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    })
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
