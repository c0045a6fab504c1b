//! Opening: picks the format, and has what was read checked.

use std::borrow::Cow;
use std::path::Path;

use lissom::Library;

use crate::check::{Loaded, check};
use crate::disk::{BAKED_EXTENSION, extension, unknown_format};
use crate::{Document, Error, Progress, disk, paths, ron};

/// The extensions that [`load`] reads, in lower case.
pub const READABLE_EXTENSIONS: &[&str] = &[
    "ron",
    #[cfg(feature = "gltf")]
    "gltf",
    #[cfg(feature = "gltf")]
    "glb",
    #[cfg(feature = "bvh")]
    "bvh",
    #[cfg(feature = "fbx")]
    "fbx",
];

/// Reads and checks a file in the format that its extension names.
pub fn load(path: impl AsRef<Path>) -> Result<Document, Error> {
    load_with_warnings(path).map(|loaded| loaded.document)
}

/// Like [`load`], and also tells what was left out or looks wrong.
pub fn load_with_warnings(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    load_watched(path, &Progress::default())
}

/// Like [`load_with_warnings`], and tells `progress` how far it is, unless the file is RON. Fails if that is cancelled.
pub fn load_watched(path: impl AsRef<Path>, progress: &Progress) -> Result<Loaded, Error> {
    let path = path.as_ref();
    in_file(read(path, || disk::read(path), progress), path)
}

/// Like [`load_with_warnings`], for a file that an asset system has already read.
pub fn load_bytes(path: &Path, bytes: Vec<u8>) -> Result<Loaded, Error> {
    in_file(read(path, || Ok(bytes), &Progress::default()), path)
}

/// Like [`load_with_warnings`], for a glTF file that is already open.
#[cfg(feature = "gltf")]
pub fn load_gltf(path: &Path, gltf: &crate::gltf::Gltf) -> Result<Loaded, Error> {
    let imported = crate::gltf::import(gltf, path, &Progress::default());
    in_file(imported.and_then(|(document, warnings)| check(document, warnings, None)), path)
}

/// Whether `path` names a baked file, which holds a [`Library`] and no [`Document`].
pub fn is_baked(path: &Path) -> bool {
    extension(path) == BAKED_EXTENSION
}

/// What a game plays, from a baked file or from any that [`load`] reads.
pub fn load_library(path: impl AsRef<Path>) -> Result<Library, Error> {
    let path = path.as_ref();
    load_library_bytes(path, disk::read(path).map_err(|error| error.in_file(path))?)
}

/// Like [`load_library`], for a file that an asset system has already read.
pub fn load_library_bytes(path: &Path, bytes: Vec<u8>) -> Result<Library, Error> {
    if is_baked(path) {
        Library::from_baked(&bytes).map_err(|error| Error::from(error).in_file(path))
    } else {
        load_bytes(path, bytes).map(|loaded| loaded.library)
    }
}

fn in_file(loaded: Result<Loaded, Error>, path: &Path) -> Result<Loaded, Error> {
    let mut loaded = loaded.map_err(|error| error.in_file(path))?;
    loaded.warnings = loaded.warnings.into_iter().map(|warning| warning.in_file(path)).collect();
    Ok(loaded)
}

/// Reads and checks RON text.
pub fn from_ron(text: &str) -> Result<Document, Error> {
    read_ron(disk::without_mark(text)).map(|loaded| loaded.document)
}

fn read(
    path: &Path,
    bytes: impl FnOnce() -> Result<Vec<u8>, Error>,
    progress: &Progress,
) -> Result<Loaded, Error> {
    // The rest is for checking, by which time the file's bytes have been freed.
    let reading = &progress.part(0.0, 0.7);
    let imported = match extension(path).as_str() {
        "ron" => {
            let mut loaded = read_ron(disk::text(&bytes()?)?)?;
            loaded.document.folder = Some(disk::folder_of(path));
            return Ok(loaded);
        }
        #[cfg(feature = "gltf")]
        "gltf" | "glb" => {
            let gltf = crate::gltf::Gltf::from_bytes(bytes()?, path.parent().unwrap_or(path))?;
            crate::gltf::import(&gltf, path, reading)
        }
        #[cfg(feature = "bvh")]
        "bvh" => crate::bvh::import(&bytes()?, path, reading),
        #[cfg(feature = "fbx")]
        "fbx" => crate::fbx::import(&bytes()?, path, reading),
        BAKED_EXTENSION => Err(Error::new(
            "a baked file can only be played: it holds no keys, so use the file that it was made from",
        )),
        _ => Err(unknown_format("reads", READABLE_EXTENSIONS)),
    };
    let (document, warnings) = imported?;
    reading.report(1.0)?;
    check(document, warnings, None)
}

fn read_ron(text: &str) -> Result<Loaded, Error> {
    // A line may end within quotes, and should mean the same on every system.
    let text = &if text.contains('\r') { Cow::from(text.replace("\r\n", "\n")) } else { text.into() };
    let mut document = ron::read(text)?;
    let warnings = paths::straighten(&mut document);
    check(document, warnings, Some(text))
}
