//! The triangles of a glTF primitive.

use super::json::{Attributes, Primitive, TextureUse};
use super::{MAX_MORPHED_VERTICES, MAX_TRIANGLES, MAX_VERTICES, Mesh, Vertex};
use crate::Error;
use crate::gltf::{Elements, Gltf, Whole};

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// Reads the attributes of `count` vertices.
struct Reader<'a> {
    gltf: &'a Gltf,
    count: usize,
}

impl Reader<'_> {
    /// Each vertex's numbers, laid over `default`. Empty if there is no such attribute.
    fn get<const N: usize>(
        &self,
        all: &Attributes,
        name: &str,
        default: [f32; N],
    ) -> Result<Vec<[f32; N]>, Error> {
        let Some(accessor) = all.get(name) else { return Ok(Vec::new()) };
        let Elements { width, numbers } = self.gltf.floats(accessor.0).map_err(|error| error.within(name))?;
        if numbers.len() != width * self.count {
            return Err(Error::new(format!("it does not have {} elements, as POSITION does", self.count))
                .within(name));
        }
        let padded = |own: &[f32]| std::array::from_fn(|at| own.get(at).copied().unwrap_or(default[at]));
        Ok(numbers.chunks(width).map(padded).collect())
    }
}

pub fn read(gltf: &Gltf, primitive: &Primitive, texture: Option<&TextureUse>) -> Result<Mesh, Error> {
    let attributes = &primitive.attributes;
    let Some(positions) = attributes.get("POSITION") else { return Ok(Mesh::default()) };
    let positions = gltf.floats(positions.0).map_err(|error| error.within("POSITION"))?;
    let count = positions.numbers.len() / positions.width;
    if positions.width != 3 {
        return Err(Error::new("it is not VEC3").within("POSITION"));
    }
    if count > MAX_VERTICES || count * primitive.targets.len() > MAX_MORPHED_VERTICES {
        return Err(Error::new(format!(
            "it is too large: the limits are {MAX_VERTICES} vertices, and {MAX_MORPHED_VERTICES} over all morph targets"
        )));
    }
    let is_compressed = primitive.extensions.contains_key("KHR_draco_mesh_compression");
    if is_compressed && positions.numbers.iter().all(|number| *number == 0.0) {
        return Err(Error::new("Draco compression is not supported"));
    }
    let reader = Reader { gltf, count };
    let mut vertices: Vec<_> =
        positions.numbers.as_chunks().0.iter().map(|at| Vertex::new(*at, [0.0; 3])).collect();
    vertices
        .iter_mut()
        .zip(reader.get(attributes, "NORMAL", [0.0; 3])?)
        .for_each(|(vertex, own)| vertex.normal = own);
    vertices
        .iter_mut()
        .zip(reader.get(attributes, "COLOR_0", [1.0; 4])?)
        .for_each(|(vertex, own)| vertex.color = own);
    if let Some(texture) = texture {
        let uvs = reader.get(attributes, &texture.attribute(), [0.0; 2])?;
        vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.uv = texture.transform(uv));
    }
    read_influences(&reader, attributes, &mut vertices)?;
    let morph = |target: &Attributes| {
        let (positions, normals) =
            (reader.get(target, "POSITION", [0.0; 3])?, reader.get(target, "NORMAL", [0.0; 3])?);
        Ok((0..count)
            .map(|index| [&positions, &normals].map(|all| all.get(index).copied().unwrap_or_default()))
            .collect())
    };
    let morphs = primitive.targets.iter().map(morph).collect::<Result<_, Error>>()?;
    Ok(Mesh { vertices, indices: triangles(gltf, primitive, count)?, morphs })
}

/// Keeps the four heaviest joints of each vertex, with weights that sum to 1.
fn read_influences(reader: &Reader, attributes: &Attributes, vertices: &mut [Vertex]) -> Result<(), Error> {
    let mut sets = Vec::new();
    while attributes.contains_key(&format!("JOINTS_{}", sets.len())) {
        let set = |name| reader.get(attributes, &format!("{name}_{}", sets.len()), [0.0; 4]);
        sets.push((set("JOINTS")?, set("WEIGHTS")?));
    }
    let mut shares = Vec::new();
    for (index, vertex) in vertices.iter_mut().enumerate() {
        shares.clear();
        for (joints, weights) in sets.iter().filter(|(_, weights)| !weights.is_empty()) {
            shares.extend(joints[index].into_iter().zip(weights[index]).filter(|(_, weight)| *weight > 0.0));
        }
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares.truncate(4);
        let sum: f32 = shares.iter().map(|(_, weight)| weight).sum();
        for (slot, (joint, weight)) in shares.iter().enumerate() {
            (vertex.joints[slot], vertex.weights[slot]) = (*joint as u16, weight / sum);
        }
    }
    Ok(())
}

fn triangles(gltf: &Gltf, primitive: &Primitive, count: usize) -> Result<Vec<u32>, Error> {
    let corners = match primitive.indices {
        Some(Whole(accessor)) => gltf.integers(accessor).map_err(|error| error.within("indices"))?.numbers,
        None => (0..count as u32).collect(),
    };
    if let Some(past) = corners.iter().find(|corner| **corner as usize >= count) {
        return Err(Error::new(format!("there is no vertex {past}")).within("indices"));
    }
    let mode = primitive.mode.map_or(TRIANGLES, |mode| mode.0);
    if corners.len() / if mode == TRIANGLES { 3 } else { 1 } > MAX_TRIANGLES {
        return Err(Error::new(format!("it is too large: the limit is {MAX_TRIANGLES} triangles")));
    }
    let runs = corners.windows(3).enumerate();
    Ok(match mode {
        TRIANGLES => corners.as_chunks::<3>().0.as_flattened().into(),
        STRIP => runs.flat_map(|(index, run)| [run[0], run[1 + index % 2], run[2 - index % 2]]).collect(),
        FAN => corners.windows(3).flat_map(|run| [run[1], run[2], corners[0]]).collect(),
        _ => return Err(Error::new("points and lines are not drawn")),
    })
}
