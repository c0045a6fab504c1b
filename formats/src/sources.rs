//! The files that a document draws its meshes from, and what it has imported from each.

use lissom::Name;

/// A file that holds the meshes of imported nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    /// Its path, with forward slashes; see [`Document::resolve`](crate::Document::resolve).
    pub file: Name,
    /// Images that have been relinked: the path that the model gives, and the file to read instead.
    pub textures: Vec<(Name, Name)>,
}

/// What came from one imported file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// Its path, like a model's. It need not exist any more.
    pub file: Name,
    /// Empty if only its animations were taken.
    pub nodes: Vec<Imported>,
    /// Including any that have since been deleted.
    pub animations: Vec<Imported>,
}

/// A node or an animation from an imported file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// Its name in the file.
    pub name: Name,
    /// Its name in the document, if that is another.
    pub renamed: Option<Name>,
    /// A checksum of it as the file had it.
    pub digest: u32,
}

impl Imported {
    /// Its name in the document.
    pub fn current(&self) -> &Name {
        self.renamed.as_ref().unwrap_or(&self.name)
    }

    /// Records its name in the document.
    pub fn rename(&mut self, name: Name) {
        self.renamed = Some(name).filter(|name| *name != self.name);
    }
}

impl Model {
    /// The model in `file`.
    pub fn new(file: impl Into<Name>) -> Self {
        Self { file: file.into(), textures: Vec::new() }
    }
}
