//! Opening: picks the format, and has what was read checked.

use std::path::Path;

use lissom::Library;

use crate::check::{Draft, Loaded};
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
    let path = path.as_ref();
    read(path, None, &Progress::default()).and_then(Draft::check).map_err(|error| error.in_file(path))
}

/// Like [`load`], and also compiles it and tells what was left out or looks wrong.
pub fn load_with_warnings(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    load_watched(path, &Progress::default())
}

/// Like [`load_with_warnings`], and tells `progress` how far it is, unless the file is RON. Fails if that is cancelled.
pub fn load_watched(path: impl AsRef<Path>, progress: &Progress) -> Result<Loaded, Error> {
    let path = path.as_ref();
    compile(read(path, None, progress), path)
}

/// Like [`load_with_warnings`], for a file that an asset system has already read.
pub fn load_bytes(path: &Path, bytes: Vec<u8>) -> Result<Loaded, Error> {
    compile(read(path, Some(bytes), &Progress::default()), path)
}

/// Like [`load_with_warnings`], for a glTF file that is already open.
#[cfg(feature = "gltf")]
pub fn load_gltf(path: &Path, gltf: &crate::gltf::Gltf) -> Result<Loaded, Error> {
    compile(crate::gltf::import(gltf, path, &Progress::default()).map(Draft::imported), path)
}

/// Whether `path` names a baked file, which holds a [`Library`] and no [`Document`].
pub fn is_baked(path: &Path) -> bool {
    extension(path) == BAKED_EXTENSION
}

/// What a game plays, from a baked file or from any that [`load`] reads.
pub fn load_library(path: impl AsRef<Path>) -> Result<Library, Error> {
    let path = path.as_ref();
    if is_baked(path) {
        load_library_bytes(path, disk::read(path).map_err(|error| error.in_file(path))?)
    } else {
        load_with_warnings(path).map(|loaded| loaded.library)
    }
}

/// Like [`load_library`], for a file that an asset system has already read.
pub fn load_library_bytes(path: &Path, bytes: Vec<u8>) -> Result<Library, Error> {
    if is_baked(path) {
        Library::from_baked(&bytes).map_err(|error| Error::from(error).in_file(path))
    } else {
        load_bytes(path, bytes).map(|loaded| loaded.library)
    }
}

fn compile(draft: Result<Draft, Error>, path: &Path) -> Result<Loaded, Error> {
    let mut loaded = draft.and_then(Draft::compile).map_err(|error| error.in_file(path))?;
    loaded.warnings = loaded.warnings.into_iter().map(|warning| warning.in_file(path)).collect();
    Ok(loaded)
}

/// Reads and checks RON text.
pub fn from_ron(text: &str) -> Result<Document, Error> {
    read_ron(text.into())?.check()
}

/// `given` holds the file's bytes, unless they are to come from the disk.
fn read(path: &Path, given: Option<Vec<u8>>, progress: &Progress) -> Result<Draft, Error> {
    let bytes = |given: Option<Vec<u8>>| given.map_or_else(|| disk::read(path), Ok);
    // The rest is for checking, by which time the file's bytes have been freed.
    let reading = &progress.part(0.0, 0.7);
    let imported = match extension(path).as_str() {
        "ron" => {
            let text = String::from_utf8(bytes(given)?)
                .or_else(|error| disk::text(error.as_bytes()).map(Into::into));
            let mut draft = read_ron(text?)?;
            draft.document.folder = Some(disk::folder_of(path));
            return Ok(draft);
        }
        #[cfg(feature = "gltf")]
        "gltf" | "glb" => {
            use crate::gltf::Gltf;
            let folder = path.parent().unwrap_or(path);
            let gltf = given.map_or_else(|| Gltf::open(path), |bytes| Gltf::from_bytes(bytes, folder))?;
            crate::gltf::import(&gltf, path, reading)
        }
        #[cfg(feature = "bvh")]
        "bvh" => crate::bvh::import(bytes(given)?, path, reading),
        #[cfg(feature = "fbx")]
        "fbx" => crate::fbx::import(&bytes(given)?, path, reading),
        BAKED_EXTENSION => Err(Error::new(
            "a baked file can only be played: it holds no keys, so use the file that it was made from",
        )),
        _ => Err(unknown_format("reads", READABLE_EXTENSIONS)),
    };
    let draft = Draft::imported(imported?);
    reading.report(1.0).map(|()| draft)
}

fn read_ron(mut text: String) -> Result<Draft, Error> {
    text.drain(..text.len() - disk::without_mark(&text).len());
    // A line may end within quotes, and should mean the same on every system.
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
    }
    let mut document = ron::read(&text)?;
    let warnings = paths::straighten(&mut document);
    Ok(Draft { document, warnings, ron_text: Some(text) })
}
