//! Opening and saving: picks the format, and has the runtime check what was read.

use std::path::Path;

use lissom::{Library, Motion};

use crate::disk::extension;
use crate::export::Export;
use crate::{Document, Error, Warning, disk, limits, ron};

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
];

/// A document, with what came of checking it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What the file holds.
    pub document: Document,
    /// The document compiled.
    pub library: Library,
    /// What was left out or looks wrong.
    pub warnings: Vec<Warning>,
}

/// Reads and checks a file in the format that its extension names.
pub fn load(path: impl AsRef<Path>) -> Result<Document, Error> {
    load_with_warnings(path).map(|loaded| loaded.document)
}

/// Like [`load`], and also tells what was left out or looks wrong.
pub fn load_with_warnings(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    let path = path.as_ref();
    in_file(read(path, || disk::read(path)), path)
}

/// Like [`load_with_warnings`], for a file that an asset system has already read.
pub fn load_bytes(path: &Path, bytes: Vec<u8>) -> Result<Loaded, Error> {
    in_file(read(path, || Ok(bytes)), path)
}

/// Like [`load_with_warnings`], for a glTF file that is already open.
#[cfg(feature = "gltf")]
pub fn load_gltf(path: &Path, gltf: &crate::gltf::Gltf) -> Result<Loaded, Error> {
    let imported = crate::gltf::import(gltf, path);
    in_file(imported.and_then(|(document, warnings)| check(document, warnings, None)), path)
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

/// Writes a file in the format that its extension names, with paths that lead from there to the same files.
///
/// The file is replaced all at once, and keeps its permissions and any link to it. A document that could not be
/// opened again is refused.
pub fn save(document: &Document, path: impl AsRef<Path>) -> Result<(), Error> {
    export(document, None, path).map(drop)
}

/// Like [`save`], and tells what the format has no place for. Outside RON, one `animation` may be chosen.
pub fn export(
    document: &Document,
    animation: Option<&str>,
    path: impl AsRef<Path>,
) -> Result<Vec<Warning>, Error> {
    write(document, animation, path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
}

fn unknown_format(verb: &str, extensions: &[&str]) -> Error {
    Error::new(format!("unknown format: Lissom {verb} files that end in .{}", extensions.join(", .")))
}

fn read(path: &Path, bytes: impl FnOnce() -> Result<Vec<u8>, Error>) -> Result<Loaded, Error> {
    match extension(path).as_str() {
        "ron" => {
            let mut loaded = read_ron(disk::text(&bytes()?)?)?;
            loaded.document.folder = Some(disk::folder_of(path));
            Ok(loaded)
        }
        #[cfg(feature = "gltf")]
        "gltf" | "glb" => {
            load_gltf(path, &crate::gltf::Gltf::from_bytes(bytes()?, path.parent().unwrap_or(path))?)
        }
        #[cfg(feature = "bvh")]
        "bvh" => crate::bvh::import(path).and_then(|(document, warnings)| check(document, warnings, None)),
        #[cfg(feature = "fbx")]
        "fbx" => crate::fbx::import(path).and_then(|(document, warnings)| check(document, warnings, None)),
        _ => Err(unknown_format("reads", READABLE_EXTENSIONS)),
    }
}

fn read_ron(text: &str) -> Result<Loaded, Error> {
    check(ron::read(text)?, Vec::new(), Some(text))
}

fn check(document: Document, mut warnings: Vec<Warning>, ron_text: Option<&str>) -> Result<Loaded, Error> {
    // Finding a line reads the text again, so a flood of warnings goes without.
    const LOCATED_WARNINGS: usize = 4;
    let place = |fault: lissom::Error, text: Option<&str>| Error {
        position: text.and_then(|text| ron::locate(text, &fault.place)),
        ..explain(fault, &document)
    };
    let library = compile(&document).map_err(|fault| place(fault, ron_text))?;
    for (index, warning) in library.warnings().iter().enumerate() {
        warnings.push(place(warning.clone(), ron_text.filter(|_| index < LOCATED_WARNINGS)));
    }
    Ok(Loaded { document, library, warnings })
}

/// Compiles, and checks what the runtime knows nothing of.
fn compile(document: &Document) -> Result<Library, lissom::Error> {
    let clips = document.scene.animations.iter().filter_map(|source| match &source.motion {
        Motion::Clip(clip) => Some(clip),
        _ => None,
    });
    if clips.flat_map(|clip| &clip.tracks).map(|(_, track)| track.keys.len()).sum::<usize>() > limits::KEYS {
        return Err(lissom::Cause::Limit("keys", limits::KEYS as u64).into());
    }
    for (index, node) in document.scene.nodes.iter().enumerate() {
        if let Some(origin) = node.origin.filter(|origin| origin.model as usize >= document.models.len()) {
            return Err(lissom::Error {
                place: vec![lissom::Spot::Node(index, node.name.clone()), lissom::Spot::Field("origin")],
                cause: lissom::Cause::Invalid(format!("`models` has no model at index {}", origin.model)),
            });
        }
    }
    document.compile()
}

/// Words a fault, with the name that was probably meant.
fn explain(fault: lissom::Error, document: &Document) -> Error {
    let scene = &document.scene;
    let hint = match &fault.cause {
        lissom::Cause::UnknownNode(name) => {
            crate::did_you_mean(name, scene.nodes.iter().map(|node| &node.name))
        }
        lissom::Cause::UnknownAnimation(name) => {
            crate::did_you_mean(name, scene.animations.iter().map(|source| &source.name))
        }
        lissom::Cause::UnknownProperty(node, property) => scene.node(node).and_then(|node| {
            crate::did_you_mean(property.name(), node.rest_values().iter().map(|(own, _)| own.name()))
        }),
        _ => None,
    };
    let mut error = Error::from(fault);
    error.cause.extend(hint.map(|hint| format!("; {hint}")));
    error
}

fn write(document: &Document, animation: Option<&str>, path: &Path) -> Result<Vec<Warning>, Error> {
    let library = &compile(document)?;
    let chosen = animation.map(|name| library.animation(name)).transpose()?;
    let animations = chosen.map_or(library.animations(), std::slice::from_ref);
    let mut export = Export { document, library, animations, warnings: Vec::new() };
    let bytes = match extension(path).as_str() {
        "ron" if chosen.is_some() => return Err(Error::new("a RON file always holds every animation")),
        "ron" => ron::to_ron(&document.rebased(&disk::folder_of(path))).into_bytes(),
        #[cfg(feature = "gltf")]
        kind @ ("gltf" | "glb") => crate::export::gltf::write(&mut export, kind == "glb")?,
        #[cfg(feature = "bvh")]
        "bvh" => crate::export::bvh::write(&mut export)?,
        "csv" => crate::export::csv::write(&export)?,
        _ => return Err(unknown_format("writes", WRITABLE_EXTENSIONS)),
    };
    disk::replace(path, &bytes)?;
    Ok(export.warnings.into_iter().map(|warning| warning.in_file(path)).collect())
}
