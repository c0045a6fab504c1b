//! A pose together with its world matrices.

use glam::{Affine3A, Mat3, Quat, Vec3};
use lissom::{NodeId, Pose, World};

/// `world` has been updated from `pose`.
#[derive(Clone, Copy)]
pub struct Posed<'a> {
    pub pose: &'a Pose,
    pub world: &'a World,
}

impl<'a> Posed<'a> {
    /// Updates `world` from `pose`.
    pub fn update(pose: &'a Pose, world: &'a mut World) -> Self {
        world.update(pose);
        Self { pose, world }
    }

    pub fn position(&self, node: NodeId) -> Vec3 {
        self.world.position(node).into()
    }

    pub fn transform(&self, node: NodeId) -> Affine3A {
        self.world.matrix(node).into()
    }

    /// The node's rotation in the world, without its scale.
    pub fn orientation(&self, node: NodeId) -> Quat {
        orientation(self.transform(node))
    }

    /// The space that the node's translation is in.
    pub fn parent_transform(&self, node: NodeId) -> Affine3A {
        self.pose.rig().parent(node).map_or(Affine3A::IDENTITY, |parent| self.transform(parent))
    }
}

/// The rotation of a transform that may be stretched, mirrored or flattened.
pub(crate) fn orientation(transform: Affine3A) -> Quat {
    let Mat3 { x_axis, y_axis, z_axis } = transform.matrix3.into();
    let z = z_axis.try_normalize().unwrap_or(x_axis.cross(y_axis).normalize_or(Vec3::Z));
    let x = y_axis.cross(z).try_normalize().unwrap_or(Quat::from_rotation_arc(Vec3::Z, z) * Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}
