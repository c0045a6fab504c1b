//! Nodes, with their rest values.

use glam::{DMat3, DMat4, DQuat, DVec3};
use lissom::{Node, Origin};

use super::json::{self, find};
use super::{Gltf, tint};
use crate::import::unique_names;
use crate::{Error, limits};

pub fn read(gltf: &Gltf) -> Result<Vec<Node>, Error> {
    let sources = &gltf.root.nodes;
    let names = unique_names(sources.iter().map(|node| node.name.as_deref()), "node");
    let mut nodes: Vec<_> = names.iter().cloned().map(Node::new).collect();
    // Nodes may share a mesh, so a small file can ask for any number of weights.
    let mut weights_left = limits::KEYS;
    for (index, source) in sources.iter().enumerate() {
        let mut fill = || {
            nodes[index].origin = Some(Origin { model: 0, node: index as u32 });
            set_transform(&mut nodes[index], source);
            nodes[index].weights = weights(gltf, source)?;
            let too_many =
                || Error::new(format!("the nodes are past the limit of {} morph weights", limits::KEYS));
            weights_left = weights_left.checked_sub(nodes[index].weights.len()).ok_or_else(too_many)?;
            for child in &source.children {
                let name = find(&names, child.0, "child node")?;
                if nodes[child.0].parent.replace(names[index].clone()).is_some_and(|old| old != names[index])
                {
                    return Err(Error::new(format!("its child `{name}` already has another parent")));
                }
            }
            Ok(())
        };
        fill().map_err(|error| error.within(format!("node `{}`", names[index])))?;
    }
    tint::set_rest_colors(gltf, &mut nodes);
    Ok(nodes)
}

fn set_transform(node: &mut Node, source: &json::Node) {
    if let Some(matrix) = &source.matrix {
        let matrix = DMat4::from_cols_array(matrix);
        let (rotation, scale) = decompose(DMat3::from_mat4(matrix));
        node.translation = matrix.w_axis.truncate().as_vec3().into();
        (node.rotation, node.scale) = (rotation.as_quat().into(), scale.as_vec3().into());
    }
    // Adding zero turns −0 into 0, so that defaults are seen to be defaults.
    node.translation = source.translation.unwrap_or(node.translation).map(|number| number + 0.0);
    node.rotation = source.rotation.unwrap_or(node.rotation).map(|number| number + 0.0);
    node.scale = source.scale.unwrap_or(node.scale);
}

/// A mirror goes into the scale's x. Axes that are scaled to nothing get directions that fit the others.
fn decompose(matrix: DMat3) -> (DQuat, DVec3) {
    let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    let mut scale = DVec3::from(columns.map(DVec3::length));
    if matrix.determinant() < 0.0 {
        scale.x = -scale.x;
    }
    let mut axes = [0, 1, 2].map(|axis| (columns[axis] / scale[axis]).try_normalize());
    for axis in 0..3 {
        let (next, last) = (axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        let across = next.zip(last).and_then(|(next, last)| next.cross(last).try_normalize());
        let aside = next.or(last).map(|other| other.any_orthonormal_vector());
        axes[axis] = axes[axis].or(across).or(aside);
    }
    let rotation = match axes {
        [Some(x), Some(y), Some(z)] => DQuat::from_mat3(&DMat3::from_cols(x, y, z)).normalize(),
        _ => DQuat::IDENTITY,
    };
    (rotation, scale)
}

/// One for each morph target of the node's mesh.
fn weights(gltf: &Gltf, node: &json::Node) -> Result<Vec<f32>, Error> {
    let Some(mesh) = node.mesh else { return Ok(Vec::new()) };
    let mesh = find(&gltf.root.meshes, mesh.0, "mesh")?;
    let count = mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
    if count > lissom::limits::PROPERTY_WIDTH {
        return Err(Error::new(format!(
            "it is past the limit of {} morph targets",
            lissom::limits::PROPERTY_WIDTH
        )));
    }
    let stated = node.weights.as_ref().or(mesh.weights.as_ref()).into_iter().flatten();
    Ok(stated.copied().chain(std::iter::repeat(0.0)).take(count).collect())
}
