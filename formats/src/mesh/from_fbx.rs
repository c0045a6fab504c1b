//! What an FBX file draws.

use std::collections::HashMap;
use std::path::Path;

use glam::Vec3;

use super::{
    Alpha, Image, MAX_MORPHED_VERTICES, MAX_VERTICES, Material, Mesh, Meshes, Part, Primitive, Sampling,
    Skin, Texture, Vertex, Wrap,
};
use crate::fbx::{morphs, nodes, open, vector};
use crate::{Error, Warning};

pub fn read(path: &Path) -> Result<Meshes, Error> {
    let (scene, mut all, mut images) = (open(&crate::disk::read(path)?)?, Meshes::default(), HashMap::new());
    for node in nodes(&scene).filter(|node| node.visible) {
        let Some(mesh) = node.mesh.as_deref().filter(|mesh| mesh.num_triangles > 0) else { continue };
        let morph_count: usize = morphs::channels(mesh).map(|channel| channel.keyframes.len()).sum();
        if mesh.num_indices > MAX_VERTICES || mesh.num_vertices * morph_count > MAX_MORPHED_VERTICES {
            all.warnings
                .push(Warning::new(format!("the mesh of `{}` is too large to draw", node.element.name)));
            continue;
        }
        let deformer = mesh
            .skin_deformers
            .first()
            .map(|skin| &**skin)
            .filter(|skin| (1..u16::MAX.into()).contains(&skin.clusters.len()));
        let primitive = |part: &ufbx::MeshPart| Primitive {
            mesh: triangles(mesh, part, deformer),
            material: (node.materials.get(part.index as usize))
                .map_or_else(Material::default, |own| material(own, path, &mut all.images, &mut images)),
        };
        let primitives =
            mesh.material_parts.iter().filter(|part| part.num_triangles > 0).map(primitive).collect();
        let skin_index = deformer.map(|_| all.skins.len());
        all.parts.push(Part { node: node.element.typed_id, mesh: all.meshes.len(), skin: skin_index });
        all.meshes.push(primitives);
        all.skins.extend(deformer.map(|deformer| skin(node, deformer)));
    }
    Ok(all)
}

pub fn image_files(path: &Path) -> Result<Vec<String>, Error> {
    let file = |image| if let Image::File(file) = image { Some(file.to_string_lossy().into()) } else { None };
    Ok(read(path)?.images.into_iter().filter_map(file).collect())
}

/// If any vertex has no weights, the mesh's own node is one more joint for those to follow.
fn skin(node: &ufbx::Node, deformer: &ufbx::SkinDeformer) -> Skin {
    let columns = |m: &ufbx::Matrix| {
        [
            m.m00, m.m10, m.m20, 0.0, m.m01, m.m11, m.m21, 0.0, m.m02, m.m12, m.m22, 0.0, m.m03, m.m13,
            m.m23, 1.0,
        ]
        .map(|n| n as f32)
    };
    let bones = deformer
        .clusters
        .iter()
        .map(|cluster| (cluster.bone_node.as_deref().unwrap_or(node), &cluster.geometry_to_bone));
    let has_loose = deformer.vertices.iter().any(|vertex| vertex.num_weights == 0);
    let joints = bones.chain(has_loose.then_some((node, &node.geometry_to_node)));
    Skin { joints: joints.map(|(bone, matrix)| (bone.element.typed_id, columns(matrix))).collect() }
}

fn triangles(mesh: &ufbx::Mesh, part: &ufbx::MeshPart, skin: Option<&ufbx::SkinDeformer>) -> Mesh {
    let (mut built, mut points, mut known) = (Mesh::default(), Vec::new(), HashMap::new());
    let mut corners = vec![0; 3 * mesh.max_face_triangles];
    for face in part.face_indices.iter() {
        let count = mesh.triangulate_face(&mut corners, mesh.faces[*face as usize]) as usize;
        for corner in corners[..3 * count].iter().map(|corner| *corner as usize) {
            let (point, vertex) = (mesh.vertex_indices[corner] as usize, vertex(mesh, corner, skin));
            let looks = (
                vertex.normal.map(f32::to_bits),
                vertex.uv.map(f32::to_bits),
                vertex.color.map(f32::to_bits),
            );
            built.indices.push(*known.entry((point, looks)).or_insert_with(|| {
                points.push(point);
                built.vertices.push(vertex);
                built.vertices.len() as u32 - 1
            }));
        }
    }
    for shape in morphs::channels(mesh).flat_map(|channel| channel.keyframes.iter()).map(|stop| &*stop.shape)
    {
        let change = |point: &usize| {
            let index = ufbx::get_blend_shape_offset_index(shape, *point) as usize;
            [&shape.position_offsets, &shape.normal_offsets]
                .map(|all| all.get(index).copied().map_or([0.0; 3], vector))
        };
        built.morphs.push(points.iter().map(change).collect());
    }
    built
}

fn vertex(mesh: &ufbx::Mesh, corner: usize, skin: Option<&ufbx::SkinDeformer>) -> Vertex {
    let normal = Vec3::from(vector(mesh.vertex_normal[corner])).normalize_or(Vec3::Y);
    let mut vertex = Vertex::new(vector(mesh.vertex_position[corner]), normal);
    if mesh.vertex_uv.exists {
        vertex.uv = [mesh.vertex_uv[corner].x as f32, 1.0 - mesh.vertex_uv[corner].y as f32];
    }
    if mesh.vertex_color.exists {
        vertex.color = color(mesh.vertex_color[corner]);
    }
    if let Some((skin, own)) =
        skin.and_then(|skin| Some((skin, skin.vertices.get(mesh.vertex_indices[corner] as usize)?)))
    {
        // They come heaviest first.
        let heaviest = &skin.weights.as_ref()[own.weight_begin as usize..][..own.num_weights.min(4) as usize];
        let total: f64 = heaviest.iter().map(|weight| weight.weight).sum();
        vertex.joints[0] = skin.clusters.len() as u16;
        for (slot, weight) in heaviest.iter().enumerate() {
            (vertex.joints[slot], vertex.weights[slot]) =
                (weight.cluster_index as u16, (weight.weight / total) as f32);
        }
    }
    vertex
}

fn color(color: ufbx::Vec4) -> [f32; 4] {
    [color.x, color.y, color.z, color.w].map(|part| part.clamp(0.0, 1.0) as f32)
}

fn material(
    own: &ufbx::Material,
    model: &Path,
    images: &mut Vec<Image>,
    known: &mut HashMap<u32, usize>,
) -> Material {
    let mut material = Material { double_sided: true, ..Material::default() };
    let base = &own.pbr.base_color;
    if let Some(file) = base.texture.as_deref().and_then(|texture| texture.file_textures.iter().next()) {
        let image = *known.entry(file.file_index).or_insert_with(|| {
            images.push(image(file, model));
            images.len() - 1
        });
        let wrap = [file.wrap_u, file.wrap_v]
            .map(|wrap| if wrap == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        material.texture = Some(Texture { image, sampling: Sampling { wrap, nearest: false } });
    } else if base.has_value {
        material.color[..3].copy_from_slice(&color(base.value_vec4)[..3]);
    }
    if own.pbr.opacity.has_value && (0.01..1.0).contains(&own.pbr.opacity.value_vec4.x) {
        (material.color[3], material.alpha) = (own.pbr.opacity.value_vec4.x as f32, Alpha::Blend);
    }
    material
}

/// A path from the author's machine is taken to mean a file of that name beside the model.
fn image(texture: &ufbx::Texture, model: &Path) -> Image {
    if !texture.content.is_empty() {
        return Image::Embedded(texture.content.to_vec());
    }
    let stated = texture.relative_filename.replace('\\', "/");
    let is_local =
        !stated.starts_with('/') && !stated.contains(':') && model.with_file_name(&stated).is_file();
    Image::File(if is_local { &stated } else { stated.rsplit('/').next().unwrap_or_default() }.into())
}
