//! From local values to world matrices.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x4};

use super::layout::{NodeId, Plane};
use super::local::Pose;
use crate::number::{Real, four};
use crate::quat;
use crate::simd::{LANES, Lanes, Row, rows};

/// An affine transform as four columns; the last is the translation. Its bottom row is 0, 0, 0, 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct Matrix(pub [[f32; 4]; 4]);

impl Matrix {
    /// Changes nothing.
    pub const IDENTITY: Self =
        Self([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]]);

    /// Scales, then rotates by a unit quaternion, then moves.
    pub fn from_parts(translation: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Self {
        Self::from_columns(local_columns(translation, rotation, scale))
    }

    #[inline(always)]
    fn from_columns(columns: [[f32; 3]; 4]) -> Self {
        Self(four!(index => [columns[index][0], columns[index][1], columns[index][2], f32::from(index == 3)]))
    }

    /// Where it puts the origin.
    pub fn translation(&self) -> [f32; 3] {
        let [x, y, z, _] = self.0[3];
        [x, y, z]
    }

    /// Where it puts `point`.
    #[inline]
    pub fn transform_point(&self, point: [f32; 3]) -> [f32; 3] {
        core::array::from_fn(|row| combine(four!(column => self.0[column][row]), point, true))
    }
}

/// `other`, then `self`.
impl core::ops::Mul for Matrix {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let column = |index: usize| {
            let [x, y, z, _] = other.0[index];
            four!(row => combine(four!(column => self.0[column][row]), [x, y, z], index == 3))
        };
        Self(four!(index => column(index)))
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

#[inline(always)]
fn local_columns<N: Real>(translation: [N; 3], rotation: [N; 4], [sx, sy, sz]: [N; 3]) -> [[N; 3]; 4] {
    let [x, y, z] = quat::columns(rotation);
    [
        [x[0] * sx, x[1] * sx, x[2] * sx],
        [y[0] * sy, y[1] * sy, y[2] * sy],
        [z[0] * sz, z[1] * sz, z[2] * sz],
        translation,
    ]
}

/// A matrix's columns, or one row of them, applied to a direction or a point.
#[inline(always)]
fn combine<V>(columns: [V; 4], [x, y, z]: [f32; 3], is_point: bool) -> V
where
    V: Copy + core::ops::Add<Output = V> + core::ops::Mul<f32, Output = V>,
{
    let (first, second) = (columns[0] * x + columns[1] * y, columns[2] * z);
    first + if is_point { second + columns[3] } else { second }
}

/// Every node's transform in the world. Keep one and [`update`](Self::update) it; it allocates only to grow.
///
/// ```
/// use lissom::{Node, Scene, World};
/// let arm = Node { angles: [0.0, 0.0, 90.0], ..Node::new("arm") };
/// let hand = Node { translation: [2.0, 0.0, 0.0], ..Node::child("hand", "arm") };
/// let library = Scene::new([arm, hand]).compile()?;
/// let world = World::from(&library.rest_pose());
/// assert!((world.position(library.rig().node("hand")?)[1] - 2.0).abs() < 1e-6);
/// # Ok::<(), lissom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct World {
    matrices: Vec<Matrix>,
    /// The local matrices of each block of nodes, by column and row.
    locals: Vec<[[Row; 3]; 4]>,
}

impl From<&Pose> for World {
    fn from(pose: &Pose) -> Self {
        let mut world = Self::default();
        world.update(pose);
        world
    }
}

impl World {
    /// Computes every matrix from `pose`.
    pub fn update(&mut self, pose: &Pose) {
        self.matrices.resize(pose.rig.len(), Matrix::IDENTITY);
        self.locals.resize(pose.rig.layout.blocks, Default::default());
        dispatch!(pose.frame.simd.0, simd => self.compute(simd, pose));
    }

    #[inline(always)]
    fn compute<S: Simd>(&mut self, simd: S, pose: &Pose) {
        let (rig, all) = (&*pose.rig, &pose.frame.rows[..]);
        let start = |plane: Plane, block: usize| rig.layout.rows_of(plane).start + block * plane.width();
        for (block, local) in self.locals.iter_mut().enumerate() {
            let rotation = match pose.has_angles() {
                true => Lanes::load4(simd, &final_rotations(pose, block)),
                false => Lanes::load4(simd, rows(all, start(Plane::Rotation, block))),
            };
            let translation = Lanes::load3(simd, rows(all, start(Plane::Translation, block)));
            let columns = local_columns(
                translation,
                rotation,
                Lanes::load3(simd, rows(all, start(Plane::Scale, block))),
            );
            for index in 0..12 {
                columns[index / 3][index % 3].store(&mut local[index / 3][index % 3]);
            }
        }
        let (matrices, locals) = (&mut self.matrices[..], &self.locals[..]);
        for root in &rig.roots {
            matrices[root.index()] = Matrix::from_columns(local_of(locals, *root));
        }
        for (node, parent) in &rig.descent {
            let (parent, local) = (&matrices[parent.index()].0, local_of(locals, *node));
            let parent = four!(index => f32x4::load_array_ref(simd, &parent[index]));
            matrices[node.index()] =
                Matrix(four!(index => combine(parent, local[index], index == 3).to_array()));
        }
    }

    /// A node's matrix.
    #[inline]
    pub fn matrix(&self, node: NodeId) -> Matrix {
        self.matrices[node.index()]
    }

    /// Where a node's origin is.
    #[inline]
    pub fn position(&self, node: NodeId) -> [f32; 3] {
        self.matrices[node.index()].translation()
    }

    /// Every node's matrix, in the scene's order.
    pub fn matrices(&self) -> &[Matrix] {
        &self.matrices
    }

    /// The matrices that deform a skinned mesh: for each joint, its world matrix times its inverse bind matrix.
    pub fn skinning_matrices<'a>(
        &'a self,
        joints: &'a [NodeId],
        inverse_binds: &'a [Matrix],
    ) -> impl ExactSizeIterator<Item = Matrix> + 'a {
        joints.iter().zip(inverse_binds).map(|(joint, inverse_bind)| self.matrix(*joint) * *inverse_bind)
    }
}

impl Pose {
    /// A node's transform in its parent.
    pub fn local_matrix(&self, node: NodeId) -> Matrix {
        Matrix::from_parts(self.translation(node), self.rotation(node), self.scale(node))
    }

    /// One node's transform in the world. For many, a [`World`] is quicker.
    pub fn world_matrix(&self, node: NodeId) -> Matrix {
        self.rig.lineage(node).fold(Matrix::IDENTITY, |below, node| self.local_matrix(node) * below)
    }

    /// The transform of the space that a node lies in.
    pub(crate) fn parent_matrix(&self, node: NodeId) -> Matrix {
        self.rig.parent(node).map_or(Matrix::IDENTITY, |parent| self.world_matrix(parent))
    }
}

#[inline(always)]
fn local_of(locals: &[[[Row; 3]; 4]], node: NodeId) -> [[f32; 3]; 4] {
    let (block, lane) = (&locals[node.index() / LANES], node.index() % LANES);
    four!(column => [block[column][0].0[lane], block[column][1].0[lane], block[column][2].0[lane]])
}

/// One block's rotations with their angles folded in.
#[inline(never)]
fn final_rotations(pose: &Pose, block: usize) -> [Row; 4] {
    let mut rows = [Row::default(); 4];
    for lane in 0..LANES {
        let rotation = pose.rotation(NodeId((block * LANES + lane) as u32));
        rows.iter_mut().zip(rotation).for_each(|(row, number)| row.0[lane] = number);
    }
    rows
}
