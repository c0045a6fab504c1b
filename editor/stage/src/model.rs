//! A model file, decoded and ready to place.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::error::{ImageFormatHint, UnsupportedErrorKind};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};
use lissom_formats::mesh::{self, Image, Material, Part, Primitive, Skin};

use crate::geometry::Geometry;

/// Larger images are scaled down to this, which every device can hold.
const MAX_IMAGE_SIDE: u32 = 4096;
/// Once decoded, and before that scaling.
const MAX_IMAGE_BYTES: u64 = 512 << 20;

pub(crate) struct Model {
    /// By the model's own node index.
    pub parts: HashMap<u32, Part>,
    pub meshes: Vec<Vec<(Arc<Geometry>, Material)>>,
    pub skins: Vec<Skin>,
    pub images: Vec<ModelImage>,
    pub warnings: Vec<String>,
}

pub(crate) enum ModelImage {
    Decoded(Option<Arc<RgbaImage>>),
    /// Relative to the model's folder.
    File(PathBuf),
}

impl Model {
    pub fn load(path: &Path) -> Result<Self, String> {
        let file =
            mesh::load(path).map_err(|error| lissom_formats::Error { file: None, ..error }.to_string())?;
        let mut warnings: Vec<_> = file.warnings.iter().map(ToString::to_string).collect();
        let images = file.images.into_iter().map(|image| match image {
            Image::File(file) => ModelImage::File(file),
            Image::Embedded(bytes) => {
                let decoded = decode(&bytes)
                    .map_err(|cause| warnings.push(format!("an embedded texture is not drawn: {cause}")));
                ModelImage::Decoded(decoded.ok().map(Arc::new))
            }
        });
        let images = images.collect();
        let prepare = |Primitive { mesh, material }| (Geometry::new(mesh), material);
        Ok(Self {
            parts: file.parts.into_iter().map(|part| (part.node, part)).collect(),
            meshes: file.meshes.into_iter().map(|mesh| mesh.into_iter().map(prepare).collect()).collect(),
            skins: file.skins,
            images,
            warnings,
        })
    }
}

/// A PNG or JPEG file, the way up that its camera recorded.
pub(crate) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let read = || -> image::ImageResult<_> {
        let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(MAX_IMAGE_BYTES);
        limits.reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        if image.width().max(image.height()) > MAX_IMAGE_SIDE {
            image = image.thumbnail(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
        }
        image.apply_orientation(orientation);
        Ok(image.into_rgba8())
    };
    read().map_err(|error| match error {
        ImageError::Limits(_) => format!("it is past the limit of {} MiB of pixels", MAX_IMAGE_BYTES >> 20),
        ImageError::Unsupported(error) => match error.kind() {
            UnsupportedErrorKind::Format(ImageFormatHint::Exact(format)) => {
                format!("it is {format:?}, and only PNG and JPEG are drawn")
            }
            _ if bytes.starts_with(b"\xabKTX 20") => "it is KTX2, and only PNG and JPEG are drawn".into(),
            UnsupportedErrorKind::Format(_) => "it is neither PNG nor JPEG".into(),
            _ => error.to_string(),
        },
        other => other.to_string(),
    })
}
