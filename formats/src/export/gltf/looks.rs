//! Gives each node its mesh, skin and materials, from its model or its shape.
//!
//! Until a mesh is placed on a node its primitives hold their materials whole, so that the node can tint them.

use std::collections::HashMap;

use lissom::{Animation, Node, NodeId, Origin, Property};
use serde_json::{Value, json};

use super::builder::Builder;
use super::copy::Copier;
use super::meshes::{MeshWriter, solid};
use super::source::{ImageFiles, Source};
use crate::export::Export;
use crate::{Document, Error, Warning, srgb};

/// What a node's animation needs to know of its mesh.
#[derive(Clone, Default)]
pub struct Look {
    pub has_morphs: bool,
    /// Each material that is this node's alone, and its colour before tinting.
    pub tinted: Vec<(usize, [f32; 4])>,
}

fn open(document: &Document, model: &crate::Model, out: &mut Builder) -> Result<Box<dyn Source>, Error> {
    let path = document.resolve(&model.file);
    let relinked = model.textures.iter().map(|(from, to)| (from.to_string(), document.resolve(to))).collect();
    let images = ImageFiles { folder: path.parent().unwrap_or(&path).into(), relinked };
    Ok(match crate::disk::extension(&path).as_str() {
        "gltf" | "glb" => Box::new(Copier::open(&path, images, out)?),
        _ => Box::new(MeshWriter::new(crate::mesh::load(&path)?, images)),
    })
}

pub fn write(export: &mut Export, out: &mut Builder) -> Vec<Look> {
    let (document, rig) = (export.document, export.library.rig());
    let without = |error: Error| Warning::new(format!("meshes are left out: {error}"));
    let open_model =
        |model| open(document, model, out).map_err(|error| export.warnings.push(without(error))).ok();
    let mut sources: Vec<_> = document.models.iter().map(open_model).collect();
    let origins =
        document.scene.nodes.iter().enumerate().rev().filter_map(|(index, node)| Some((node.origin?, index)));
    let places: HashMap<_, _> =
        origins.map(|(Origin { model, node }, index)| ((model, u64::from(node)), index)).collect();
    let (mut solids, mut looks) = (HashMap::new(), Vec::new());
    for (id, node) in rig.nodes().zip(document.scene.nodes.iter()) {
        let mut warnings = Vec::new();
        let source =
            node.origin.and_then(|origin| Some((sources[origin.model as usize].as_mut()?, origin.node)));
        let drawn = source.map(|(source, index)| source.drawn(index, out, &mut warnings));
        let mut drawn = drawn
            .and_then(|drawn| drawn.map_err(|error| warnings.push(without(error))).ok())
            .unwrap_or_default();
        if let Some(shape) = &node.shape {
            let mut mesh = || solids.entry(format!("{shape:?}")).or_insert_with(|| solid(shape, out)).clone();
            match drawn.mesh.is_none().then(&mut mesh).flatten() {
                Some(mesh) => drawn.mesh = Some(mesh),
                None => warnings.push(Warning::new(format!("its {} is left out", shape.name()))),
            }
        }
        if let Some((mut skin, origin)) = drawn.skin.zip(node.origin) {
            let joints = skin["joints"].as_array().into_iter().flatten();
            let joints: Option<Vec<_>> =
                joints.map(|joint| places.get(&(origin.model, joint.as_f64()? as u64)).copied()).collect();
            match joints {
                Some(joints) => {
                    skin["joints"] = joints.into();
                    drawn.fields.push(("skin", out.share("skins", skin).into()));
                }
                None => warnings.push(Warning::new("its skin is left out, since one of its joints is gone")),
            }
        }
        drawn.fields.into_iter().for_each(|(name, value)| out.root["nodes"][id.index()][name] = value);
        looks.push(drawn.mesh.map(|mesh| place_mesh(export, id, node, mesh, out)).unwrap_or_default());
        export
            .warnings
            .extend(warnings.into_iter().map(|warning| warning.within(format!("node `{}`", node.name))));
    }
    looks
}

fn place_mesh(export: &Export, id: NodeId, node: &Node, mut mesh: Value, out: &mut Builder) -> Look {
    let opacities =
        || export.library.rig().lineage(id).map(|above| export.document.scene.nodes[above.index()].opacity);
    let is_driven = export.animations.iter().any(|animation| is_tint_driven(animation, id));
    let is_clear = opacities().any(|opacity| opacity < 1.0)
        || export.animations.iter().any(|own| is_opacity_driven(own, id));
    let mut look = Look::default();
    for primitive in mesh["primitives"].as_array_mut().into_iter().flatten() {
        look.has_morphs |= !node.weights.is_empty()
            && primitive["targets"].as_array().map(Vec::len) == Some(node.weights.len());
        let mut material =
            primitive.as_object_mut().and_then(|fields| fields.remove("material")).unwrap_or_default();
        let factor = material["pbrMetallicRoughness"]["baseColorFactor"].clone();
        let base: [f32; 4] = serde_json::from_value(factor).unwrap_or([1.0; 4]);
        if is_driven || is_clear || node.color != [1.0; 3] {
            material["pbrMetallicRoughness"]["baseColorFactor"] = json!(tint(base, node.color, opacities()));
        }
        if is_clear && material["alphaMode"] != "MASK" {
            material["alphaMode"] = "BLEND".into();
        }
        if is_driven {
            look.tinted.push((out.push("materials", material), base));
            primitive["material"] = look.tinted.last().map(|(index, _)| *index).into();
        } else if !material.is_null() {
            primitive["material"] = out.share("materials", material).into();
        }
    }
    out.root["nodes"][id.index()]["mesh"] = out.share("meshes", mesh).into();
    if look.has_morphs {
        out.root["nodes"][id.index()]["weights"] = node.weights.clone().into();
    }
    look
}

/// A base colour factor under a node's colour, and the opacity of that node and each above it.
pub fn tint(
    [red, green, blue, alpha]: [f32; 4],
    color: [f32; 3],
    opacities: impl Iterator<Item = f32>,
) -> [f32; 4] {
    let [r, g, b] = color.map(|part| srgb::to_linear(part.clamp(0.0, 1.0)));
    [red * r, green * g, blue * b, alpha * opacities.map(|opacity| opacity.clamp(0.0, 1.0)).product::<f32>()]
}

fn is_opacity_driven(animation: &Animation, node: NodeId) -> bool {
    let rig = animation.rig();
    rig.lineage(node)
        .filter_map(|above| rig.property(above, &Property::Opacity))
        .any(|channel| animation.drives(channel))
}

pub fn is_tint_driven(animation: &Animation, node: NodeId) -> bool {
    let color = animation.rig().property(node, &Property::Color);
    color.is_some_and(|channel| animation.drives(channel)) || is_opacity_driven(animation, node)
}
