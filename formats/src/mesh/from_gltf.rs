//! Gathers what a glTF file draws. A primitive or image that cannot be read is left out, with a warning.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::json::{self, Root};
use super::{Image, Material, Meshes, Part, Primitive, Skin, Texture, Vertex, material, primitive};
use crate::gltf::{Gltf, Whole, find, local_path};
use crate::{Error, limits};

struct Reader {
    gltf: Gltf,
    root: Root,
    meshes: Meshes,
    /// From the file's index of each image that is used, to its place in `meshes`.
    images: HashMap<usize, usize>,
    failed_textures: HashSet<usize>,
}

pub fn read(path: &Path) -> Result<Meshes, Error> {
    let gltf = Gltf::open(path)?;
    let mut reader = Reader {
        root: gltf.json()?,
        gltf,
        meshes: Meshes::default(),
        images: HashMap::new(),
        failed_textures: HashSet::new(),
    };
    check_size(&reader.gltf, &reader.root)?;
    let skins = reader.root.skins.iter().enumerate();
    let skins = skins.map(|(index, skin)| {
        read_skin(&reader.gltf, skin).map_err(|error| error.within(format!("skin {index}")))
    });
    reader.meshes.skins = skins.collect::<Result<_, _>>()?;
    let (nodes, meshes) = (std::mem::take(&mut reader.root.nodes), std::mem::take(&mut reader.root.meshes));
    let (hidden, tinted) = (only_in_other_scenes(&reader.root, &nodes), reader.gltf.tinted_nodes());
    let tinted: HashMap<_, _> = tinted.into_iter().collect();
    let mut places = HashMap::new();
    for (index, node) in nodes.iter().enumerate().filter(|(index, _)| !hidden[*index]) {
        let Some(Whole(mesh)) = node.mesh else { continue };
        let source = find(&meshes, mesh, "mesh")?;
        let mesh =
            *places.entry(mesh).or_insert_with(|| reader.add_mesh(mesh, source, tinted.contains_key(&index)));
        let is_skinned = source.primitives.iter().any(|own| own.attributes.contains_key("JOINTS_0"));
        let skin = node
            .skin
            .filter(|_| is_skinned)
            .map(|Whole(skin)| find(&reader.meshes.skins, skin, "skin").map(|_| skin));
        reader.meshes.parts.push(Part { node: index as u32, mesh, skin: skin.transpose()? });
    }
    Ok(reader.meshes)
}

/// Those that are not drawn count too, since exporting copies them.
pub fn image_files(path: &Path) -> Result<Vec<String>, Error> {
    let root: Root = Gltf::open(path)?.json()?;
    Ok(root.images.iter().filter_map(|image| local_path(image.uri.as_ref()?)).collect())
}

/// Meshes may share accessors, so a small file can ask for any amount of memory.
fn check_size(gltf: &Gltf, root: &Root) -> Result<(), Error> {
    let numbers =
        |accessor: Option<&Whole>| accessor.and_then(|own| gltf.number_count(own.0).ok()).unwrap_or(0) as f64;
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|primitive| {
        let influences = primitive.attributes.keys().filter(|name| name.starts_with("JOINTS_")).count();
        let vertex = size_of::<Vertex>() + 24 * primitive.targets.len() + 32 * influences.saturating_sub(1);
        numbers(primitive.attributes.get("POSITION")) / 3.0 * vertex as f64
            + 4.0 * numbers(primitive.indices.as_ref())
    });
    let skins = root.skins.iter().map(|skin| 4.0 * numbers(skin.inverse_bind_matrices.as_ref()));
    if primitives.chain(skins).sum::<f64>() > limits::FILE_BYTES as f64 {
        return Err(Error::new(format!("its meshes are past the limit of {} GiB", limits::FILE_BYTES >> 30)));
    }
    Ok(())
}

/// Whether each node belongs to some scene, but not to the one that the file shows.
fn only_in_other_scenes(root: &Root, nodes: &[json::Node]) -> Vec<bool> {
    let mut hidden = vec![false; nodes.len()];
    let shown = root.scenes.get(root.scene.0).filter(|scene| !scene.nodes.is_empty());
    let all = root.scenes.iter().filter(|_| shown.is_some()).map(|scene| (scene, true));
    for (scene, hide) in all.chain(shown.map(|scene| (scene, false))) {
        let mut open = scene.nodes.clone();
        while let Some(Whole(node)) = open.pop() {
            if hidden.get_mut(node).is_some_and(|own| std::mem::replace(own, hide) != hide) {
                open.extend(&nodes[node].children);
            }
        }
    }
    hidden
}

fn read_skin(gltf: &Gltf, skin: &json::Skin) -> Result<Skin, Error> {
    let identity: [f32; 16] = std::array::from_fn(|index| f32::from(index % 5 == 0));
    let matrices = skin
        .inverse_bind_matrices
        .map(|Whole(accessor)| gltf.floats(accessor))
        .transpose()?
        .unwrap_or_default();
    let matrices = matrices.numbers.as_chunks().0.iter().copied().chain(std::iter::repeat(identity));
    Ok(Skin { joints: skin.joints.iter().map(|joint| joint.0 as u32).zip(matrices).collect() })
}

impl Reader {
    /// A tinted mesh takes its colour from its node instead of its material.
    fn add_mesh(&mut self, index: usize, mesh: &json::Mesh, is_tinted: bool) -> usize {
        let mut primitives = Vec::new();
        for (number, source) in mesh.primitives.iter().enumerate() {
            match self.primitive(source) {
                Ok(Primitive { mesh, material }) => {
                    let color = if is_tinted { [1.0; 4] } else { material.color };
                    primitives.push(Primitive { mesh, material: Material { color, ..material } });
                }
                Err(error) => {
                    self.meshes.warnings.push(error.within(format!("mesh {index}, primitive {number}")))
                }
            }
        }
        self.meshes.meshes.push(primitives);
        self.meshes.meshes.len() - 1
    }

    fn primitive(&mut self, source: &json::Primitive) -> Result<Primitive, Error> {
        let worn =
            source.material.map(|Whole(index)| find(&self.root.materials, index, "material")).transpose()?;
        let used = worn.and_then(json::Material::texture);
        let mesh = primitive::read(&self.gltf, source, used)?;
        let material = worn.map_or_else(Material::default, material::read);
        let found = used.map(|used| (used.index.0, material::texture(&self.root, used)));
        let texture = found.and_then(|(index, found)| self.add_texture(index, found));
        Ok(Primitive { mesh, material: Material { texture, ..material } })
    }

    fn add_texture(&mut self, index: usize, found: Result<Texture, Error>) -> Option<Texture> {
        let added =
            found.and_then(|texture| Ok(Texture { image: self.add_image(texture.image)?, ..texture }));
        let warn = |error: Error| {
            if self.failed_textures.insert(index) {
                self.meshes.warnings.push(error.within(format!("texture {index}")));
            }
        };
        added.map_err(warn).ok()
    }

    fn add_image(&mut self, index: usize) -> Result<usize, Error> {
        if !self.images.contains_key(&index) {
            let image = self.image(index).map_err(|error| error.within(format!("image {index}")))?;
            self.images.insert(index, self.meshes.images.len());
            self.meshes.images.push(image);
        }
        Ok(self.images[&index])
    }

    fn image(&self, index: usize) -> Result<Image, Error> {
        match find(&self.root.images, index, "image")? {
            json::Image { buffer_view: Some(Whole(view)), .. } => {
                Ok(Image::Embedded(self.gltf.view(*view)?.into()))
            }
            json::Image { uri: Some(uri), .. } => match local_path(uri) {
                Some(path) => Ok(Image::File(path.into())),
                None => self.gltf.resource(uri).map(Image::Embedded),
            },
            _ => Err(Error::new("it has no data")),
        }
    }
}
