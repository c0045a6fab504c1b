//! The asset, and the loader that reads it from RON, glTF and baked files.

use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use lissom::Library;
use lissom_formats::{Error, Loaded};

use crate::moving::Moving;

/// Compiled nodes and animations, from a file or built in code. Clones share them.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LissomLibrary(Arc<(Library, Vec<Moving>)>);

impl LissomLibrary {
    /// The runtime's library.
    pub fn library(&self) -> &Library {
        &self.0.0
    }

    /// For each node, what any of the animations changes.
    pub(crate) fn moving(&self) -> &[Moving] {
        &self.0.1
    }

    /// Whether `other` is a clone of this one, rather than another file or a reload.
    pub(crate) fn is(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| Arc::ptr_eq(&self.0, &other.0))
    }
}

impl From<Library> for LissomLibrary {
    fn from(library: Library) -> Self {
        let moving = Moving::of_each_node(&library);
        Self(Arc::new((library, moving)))
    }
}

/// Loads a [`LissomLibrary`] from a RON, glTF or baked file.
#[derive(Default, TypePath)]
pub struct LissomLoader;

impl AssetLoader for LissomLoader {
    type Asset = LissomLibrary;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LissomLibrary, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        if lissom_formats::is_baked(context.path().path()) {
            return Ok(lissom_formats::load_library_bytes(context.path().path(), bytes)?.into());
        }
        let loaded = read(bytes, context).await?;
        for warning in &loaded.warnings {
            tracing::warn!("{warning}");
        }
        Ok(loaded.library.into())
    }

    /// A `Handle<LissomLibrary>` picks this loader for any file. Claiming `ron` or `glb` here would take those
    /// files from their own loaders whenever the type is not known, as in `fox.glb#Scene0`.
    fn extensions(&self) -> &[&str] {
        &["lissom", "lissom.ron"]
    }
}

async fn read(bytes: Vec<u8>, context: &mut LoadContext<'_>) -> Result<Loaded, Error> {
    let path = context.path().clone();
    #[cfg(feature = "gltf")]
    if ["gltf", "glb"]
        .iter()
        .any(|own| path.get_extension().is_some_and(|given| given.eq_ignore_ascii_case(own)))
    {
        let opened = lissom_formats::gltf::Gltf::from_bytes(bytes, "".as_ref());
        let mut gltf = opened.map_err(|error| error.in_file(path.path()))?;
        for (index, file) in gltf.buffer_files() {
            let beside = path.resolve_embed(&bevy_asset::AssetPath::from_path(file.as_ref()));
            gltf.supply_buffer(index, context.read_asset_bytes(beside).await.map_err(Error::new));
        }
        return lissom_formats::load_gltf(path.path(), &gltf);
    }
    lissom_formats::load_bytes(path.path(), bytes)
}
