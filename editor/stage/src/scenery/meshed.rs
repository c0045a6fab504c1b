//! A node that carries a mesh of a model.

use std::collections::HashMap;

use glam::{Affine3A, Mat4};
use lissom::{Channel, NodeId, Origin, Property, Rig};

use crate::Posed;
use crate::assets::Dressed;
use crate::item::{Item, Placement};

/// The node that moves each node of each model.
pub type Movers = HashMap<(u32, u32), NodeId>;

pub struct Meshed {
    pub node: NodeId,
    /// Each primitive, not yet placed.
    items: Vec<Item>,
    /// Each joint's node, unless it has been deleted, and its inverse bind matrix. Empty without a skin.
    pub joints: Vec<(Option<NodeId>, Affine3A)>,
    weights: Option<Channel>,
}

impl Meshed {
    /// `None` if that node of the model has no mesh.
    pub fn new(node: NodeId, origin: Origin, dressed: &Dressed, movers: &Movers, rig: &Rig) -> Option<Self> {
        let part = dressed.model.parts.get(&origin.node)?;
        let items = dressed.model.meshes[part.mesh].iter().map(|(geometry, material)| Item {
            material: *material,
            image: material.texture.map(|texture| dressed.images[texture.image].clone()),
            ..Item::new(node.index(), geometry.clone(), Placement::Rigid(Affine3A::IDENTITY))
        });
        let joints = part.skin.iter().flat_map(|skin| &dressed.model.skins[*skin].joints).map(
            |(joint, inverse_bind)| {
                (
                    movers.get(&(origin.model, *joint)).copied(),
                    Affine3A::from_mat4(Mat4::from_cols_array(inverse_bind)),
                )
            },
        );
        Some(Self {
            node,
            items: items.collect(),
            joints: joints.collect(),
            weights: rig.property(node, &Property::Weights),
        })
    }

    pub fn items(&self, posed: Posed) -> impl Iterator<Item = Item> {
        let own = posed.transform(self.node);
        // What hung from a deleted joint goes with the joint listed before it, which is usually its parent.
        let joints = self.joints.iter().scan(own, |last, (joint, inverse_bind)| {
            *last = joint.map_or(*last, |joint| posed.transform(joint) * *inverse_bind);
            Some(*last)
        });
        let placement =
            if self.joints.is_empty() { Placement::Rigid(own) } else { Placement::Skinned(joints.collect()) };
        self.items.iter().map(move |item| {
            let weights = self.weights.into_iter().flat_map(|channel| posed.pose.numbers(channel));
            let morphs = weights
                .take(item.geometry.mesh.morphs.len())
                .enumerate()
                .filter(|(_, weight)| *weight != 0.0);
            Item { placement: placement.clone(), morphs: morphs.collect(), ..item.clone() }
        })
    }
}
