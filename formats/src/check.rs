//! Has the runtime check a document, and traces what it finds back to the file.

use lissom::{Blend, Library, Motion, Name};

use crate::{Document, Error, Warning, limits, ron};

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

/// A file that has been read, and not yet checked.
pub struct Draft {
    pub document: Document,
    pub warnings: Vec<Warning>,
    /// Where the lines of faults are looked for.
    pub ron_text: Option<String>,
}

impl Draft {
    pub fn imported((document, warnings): (Document, Vec<Warning>)) -> Self {
        Self { document, warnings, ron_text: None }
    }

    pub fn check(self) -> Result<Document, Error> {
        let checked = check_beyond_the_scene(&self.document).and_then(|()| self.document.scene.check());
        checked.map_err(|fault| self.place(fault, true))?;
        Ok(self.document)
    }

    pub fn compile(mut self) -> Result<Loaded, Error> {
        // Finding a line reads the text again, so a flood of warnings goes without.
        const LOCATED_WARNINGS: usize = 4;
        let library = compile(&self.document).map_err(|fault| self.place(fault, true))?;
        for (index, warning) in library.warnings().into_iter().enumerate().take(limits::WARNINGS + 1) {
            self.warnings.push(self.place(warning, index < LOCATED_WARNINGS));
        }
        let Self { document, mut warnings, .. } = self;
        if warnings.len() > limits::WARNINGS {
            warnings.truncate(limits::WARNINGS);
            warnings.push(Warning::new("further warnings are left out"));
        }
        Ok(Loaded { document, library, warnings })
    }

    fn place(&self, fault: lissom::Error, finds_line: bool) -> Error {
        let text = self.ron_text.as_ref().filter(|_| finds_line);
        Error {
            position: text.and_then(|text| ron::locate(text, &fault.place)),
            ..explain(fault, &self.document)
        }
    }
}

/// Compiles, and checks what the runtime knows nothing of.
pub fn compile(document: &Document) -> Result<Library, lissom::Error> {
    check_beyond_the_scene(document).and_then(|()| document.compile())
}

fn check_beyond_the_scene(document: &Document) -> Result<(), lissom::Error> {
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
    Ok(())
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
        lissom::Cause::UnknownParameter(name) => {
            crate::did_you_mean(name, scene.animations.iter().flat_map(|source| parameters(&source.motion)))
        }
        _ => None,
    };
    Error::from(fault).hinting(hint)
}

/// Those that a blend itself brings.
fn parameters(motion: &Motion) -> Vec<&Name> {
    let Motion::Blend(blend) = motion else { return Vec::new() };
    match &**blend {
        Blend::Mix(inputs) => inputs.iter().map(|input| &input.animation).collect(),
        Blend::Space { axes, .. } => axes.iter().collect(),
        Blend::Layers { layers, .. } => layers.iter().map(|layer| &layer.animation).collect(),
    }
}
