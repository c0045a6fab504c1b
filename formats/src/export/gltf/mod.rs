//! Writes glTF and GLB, each as one file with everything inside.
//!
//! `looks` gives nodes their meshes: `copy` takes those of a glTF model as they are, and `meshes` writes any other.

mod animation;
mod builder;
mod copy;
mod looks;
mod meshes;
mod sampler;
mod source;

use lissom::{NodeId, Time};
use serde_json::json;

use crate::Error;
use crate::export::{Export, constrained_nodes};
use builder::Builder;

pub fn write(export: &mut Export, is_binary: bool) -> Result<Vec<u8>, Error> {
    let mut out = Builder::new();
    write_nodes(export, &mut out);
    let looks = looks::write(export, &mut out);
    let constrained = constrained_nodes(export.document, export.library);
    for (index, animation) in export.animations.iter().enumerate() {
        let progress = export.progress.step(index, export.animations.len())?;
        let place = |fault: Error| fault.within(format!("animation `{}`", animation.name()));
        let mut left_out: Vec<_> =
            animation::write(export, animation, &looks, &constrained, &progress, &mut out)
                .map_err(place)?
                .into_iter()
                .collect();
        let (before, end) = (-Time::TICK, animation.duration());
        left_out.extend(animation.events(before, end).next().map(|_| "its events".into()));
        left_out.extend(animation.sounds(before, end).next().map(|_| "its sounds".into()));
        if !left_out.is_empty() {
            export.warnings.push(place(Error::new(format!("glTF has no place for {}", left_out.join(", ")))));
        }
    }
    Ok(out.finish(is_binary))
}

fn write_nodes(export: &Export, out: &mut Builder) {
    let (rig, rest) = (export.library.rig(), export.library.rest_pose());
    let (mut children, mut roots) = (vec![Vec::new(); rig.len()], Vec::new());
    for node in rig.nodes() {
        rig.parent(node)
            .map(NodeId::index)
            .map_or(&mut roots, |parent| &mut children[parent])
            .push(node.index());
    }
    for (node, children) in rig.nodes().zip(children) {
        let mut fields = json!({"name": &**rig.name(node)});
        let rotation = rest.rotation(node).map(|number| number.clamp(-1.0, 1.0));
        for (name, value, default) in [
            ("translation", &rest.translation(node)[..], &[0.0; 3][..]),
            ("rotation", &rotation, &[0.0, 0.0, 0.0, 1.0]),
            ("scale", &rest.scale(node), &[1.0; 3]),
        ] {
            if value != default {
                fields[name] = value.into();
            }
        }
        if !children.is_empty() {
            fields["children"] = children.into();
        }
        out.push("nodes", fields);
    }
    if roots.is_empty() {
        // A scene, and any animation, must have a node.
        roots.push(out.push("nodes", json!({})));
    }
    out.root["scene"] = out.push("scenes", json!({"nodes": roots})).into();
}
