//! Saving and exporting: picks the format, and replaces the file.

use std::path::Path;

use lissom::Packing;

use crate::check::compile;
use crate::disk::{BAKED_EXTENSION, extension, unknown_format};
use crate::export::Export;
use crate::{Document, DraftFile, Error, Progress, Warning, disk, draft, ron};

/// The extensions that [`save`] writes, in lower case.
pub const WRITABLE_EXTENSIONS: &[&str] = &[
    "ron",
    #[cfg(feature = "gltf")]
    "glb",
    #[cfg(feature = "gltf")]
    "gltf",
    #[cfg(feature = "bvh")]
    "bvh",
    "csv",
    BAKED_EXTENSION,
];

/// Writes a file in the format that its extension names, with paths that lead from there to the same files.
///
/// The file is replaced all at once, and keeps its permissions and any link to it. A document that could not be
/// opened again is refused.
pub fn save(document: &Document, path: impl AsRef<Path>) -> Result<(), Error> {
    export(document, None, path).map(drop)
}

/// Like [`save`] for RON, in the style of the `old` text of the same document: whatever has not changed keeps its
/// layout and its spelling, and the file keeps its line ends. Returns what was written.
pub fn save_like(document: &Document, old: &[u8], path: impl AsRef<Path>) -> Result<String, Error> {
    let (text, draft) = draft_like(document, old, &path)?;
    draft.commit().map(|()| text).map_err(|error| error.in_file(path.as_ref()))
}

/// All of [`save_like`] but its last, quick step, so that the caller can look at the old file once more.
pub fn draft_like(
    document: &Document,
    old: &[u8],
    path: impl AsRef<Path>,
) -> Result<(String, DraftFile), Error> {
    let path = path.as_ref();
    let write = || {
        compile(document)?;
        let text = ron::in_style_of(str::from_utf8(old).unwrap_or_default(), to_ron_at(document, path));
        DraftFile::new(path, text.as_bytes()).map(|draft| (text, draft))
    };
    write().map_err(|error| error.in_file(path))
}

fn to_ron_at(document: &Document, path: &Path) -> String {
    ron::to_ron(&document.rebased(&disk::folder_of(path)))
}

/// Like [`save`], and tells what the format has no place for. Outside RON, one `animation` may be chosen.
pub fn export(
    document: &Document,
    animation: Option<&str>,
    path: impl AsRef<Path>,
) -> Result<Vec<Warning>, Error> {
    export_watched(document, animation, path, &Progress::default())
}

/// Like [`export`], and tells `progress` how far it is. If that is cancelled, it fails and leaves the file alone.
pub fn export_watched(
    document: &Document,
    animation: Option<&str>,
    path: impl AsRef<Path>,
    progress: &Progress,
) -> Result<Vec<Warning>, Error> {
    write(document, animation, path.as_ref(), progress).map_err(|error| error.in_file(path.as_ref()))
}

/// Writes a baked file, which [`load_library`](crate::load_library) opens. [`save`] bakes with [`Packing::Exact`].
pub fn save_baked(document: &Document, packing: Packing, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    let write = || {
        if extension(path) != BAKED_EXTENSION {
            return Err(Error::new(format!("a baked file's name must end in .{BAKED_EXTENSION}")));
        }
        draft::replace(path, &bake(document, packing, path)?)
    };
    write().map_err(|error| error.in_file(path))
}

fn bake(document: &Document, packing: Packing, path: &Path) -> Result<Vec<u8>, Error> {
    Ok(document.rebased(&disk::folder_of(path)).scene.bake(packing)?)
}

fn write(
    document: &Document,
    animation: Option<&str>,
    path: &Path,
    progress: &Progress,
) -> Result<Vec<Warning>, Error> {
    let library = &compile(document)?;
    let chosen = animation.map(|name| library.animation(name)).transpose()?;
    let animations = chosen.map_or(library.animations(), std::slice::from_ref);
    let mut export =
        Export { document, library, animations, warnings: Vec::new(), progress: progress.part(0.1, 0.95) };
    let bytes = match extension(path).as_str() {
        "ron" | BAKED_EXTENSION if chosen.is_some() => {
            return Err(Error::new("this format always holds every animation"));
        }
        BAKED_EXTENSION => bake(document, Packing::Exact, path)?,
        "ron" => to_ron_at(document, path).into_bytes(),
        #[cfg(feature = "gltf")]
        kind @ ("gltf" | "glb") => crate::export::gltf::write(&mut export, kind == "glb")?,
        #[cfg(feature = "bvh")]
        "bvh" => crate::export::bvh::write(&mut export)?,
        "csv" => crate::export::csv::write(&mut export)?,
        _ => return Err(unknown_format("writes", WRITABLE_EXTENSIONS)),
    };
    progress.report(1.0)?;
    draft::replace(path, &bytes)?;
    Ok(export.warnings.into_iter().map(|warning| warning.in_file(path)).collect())
}
