//! A clip to be timed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lissom::{Clip, Library, Motion, Packing, Scene, Time};

use crate::Result;
use crate::ozz::Ozz;

pub struct BenchClip {
    pub name: String,
    pub path: PathBuf,
    /// The nodes alone.
    pub skeleton: Scene,
    pub clip: Arc<Clip>,
    pub ozz: Option<Ozz>,
}

pub fn paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths: Vec<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|extension| {
            extension.eq_ignore_ascii_case("glb") || extension.eq_ignore_ascii_case("gltf")
        })
    });
    paths.sort();
    Ok(paths)
}

pub fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

impl BenchClip {
    /// Takes the file's clip with the most keys, if it has one that moves.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        let scene = lissom_formats::load(path)?.scene;
        let clips = scene.animations.iter().filter_map(|source| match &source.motion {
            Motion::Clip(clip) if clip.duration() > Time::ZERO => Some(clip.clone()),
            _ => None,
        });
        let Some(clip) =
            clips.max_by_key(|clip| clip.tracks.iter().map(|(_, track)| track.keys.len()).sum::<usize>())
        else {
            return Ok(None);
        };
        let skeleton = Scene { animations: Vec::new(), ..scene };
        Ok(Some(Self { name: name_of(path), path: path.into(), skeleton, clip, ozz: Ozz::beside(path)? }))
    }

    pub fn seconds(&self) -> f64 {
        self.clip.duration().seconds()
    }

    /// A scene with so many copies of the clip, called `0`, `1` and so on.
    pub fn copies(&self, count: usize) -> Scene {
        (0..count).fold(self.skeleton.clone(), |scene, index| {
            scene.with(index.to_string(), Motion::Clip(self.clip.clone()))
        })
    }

    /// Each copy is compiled by itself, so none shares memory with another.
    pub fn compiled(&self, count: usize, packing: Packing) -> Result<Library> {
        Ok(self.copies(count).compile_with(packing)?)
    }
}
