//! glTF materials, as far as their base colour.

use super::json::{self, Root, TextureUse};
use super::{Alpha, Material, Sampling, Texture, Wrap};
use crate::Error;
use crate::gltf::{Whole, find};

const NEAREST: Whole = Whole(9728);
const CLAMP: Whole = Whole(33071);
const MIRROR: Whole = Whole(33648);

impl json::Material {
    fn surface(&self) -> &json::Surface {
        self.extensions.specular.as_ref().unwrap_or(&self.pbr_metallic_roughness)
    }

    pub fn texture(&self) -> Option<&TextureUse> {
        self.surface().base_color_texture.as_ref()
    }
}

impl TextureUse {
    /// The attribute that holds its coordinates.
    pub fn attribute(&self) -> String {
        format!("TEXCOORD_{}", self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).0)
    }

    /// Applies `KHR_texture_transform`.
    pub fn transform(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        let transform = &self.extensions.transform;
        let ([across, down], (sin, cos)) =
            (transform.scale.unwrap_or([1.0; 2]), libm::sincosf(transform.rotation));
        let (u, v) = (u * across, v * down);
        [cos * u + sin * v + transform.offset[0], cos * v - sin * u + transform.offset[1]]
    }
}

/// All but its [`texture`].
pub fn read(material: &json::Material) -> Material {
    let surface = material.surface();
    Material {
        color: surface.base_color_factor.unwrap_or([1.0; 4]),
        texture: None,
        // A map says where the light comes from; without it the whole surface would glow.
        emissive: if material.emissive_texture.is_some() { [0.0; 3] } else { material.emissive_factor },
        roughness: surface.roughness_factor.unwrap_or(1.0).clamp(0.0, 1.0),
        alpha: match material.alpha_mode.as_str() {
            "BLEND" => Alpha::Blend,
            "MASK" => Alpha::Mask(material.alpha_cutoff.unwrap_or(0.5)),
            _ => Alpha::Opaque,
        },
        double_sided: material.double_sided,
        unlit: material.extensions.unlit.is_some(),
    }
}

/// Its image is named by the file's own index.
pub fn texture(root: &Root, used: &TextureUse) -> Result<Texture, Error> {
    let texture = find(&root.textures, used.index.0, "texture")?;
    let plain = json::Sampler::default();
    let sampler = texture.sampler.map_or(Ok(&plain), |index| find(&root.samplers, index.0, "sampler"))?;
    let wrap = [sampler.wrap_s, sampler.wrap_t].map(|wrap| match wrap {
        CLAMP => Wrap::Clamp,
        MIRROR => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let sampling = Sampling { wrap, nearest: sampler.mag_filter == NEAREST };
    let Whole(image) = texture.source.ok_or_else(|| without_image(texture))?;
    Ok(Texture { image, sampling })
}

fn without_image(texture: &json::Texture) -> Error {
    let format = match texture.extensions.keys().next().map(String::as_str) {
        None => return Error::new("it has no image"),
        Some("EXT_texture_webp") => "WebP",
        Some("KHR_texture_basisu") => "KTX2",
        Some(extension) => extension,
    };
    Error::new(format!("its {format} image is not drawn; export the model with PNG or JPEG textures"))
}
