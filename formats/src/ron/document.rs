//! The outermost record, and the kinds of animation in it.

use std::sync::Arc;

use lissom::{AnimationSource, Blend, FrameRate, Motion, Name, Node, Scene};
use serde::de::VariantAccess;

use super::blend::{LayersForm, SpaceForm};
use super::collections::items;
use super::record::record;
use super::spelling::{Spelling, spelled_as};
use super::variant::{Body, Variants, spelled_by_variant, write_with};
use super::writer::{Density, Writer};
use crate::{Document, Import, Imported, Model};

/// The version of the RON format that is written, and the newest that is read.
pub const VERSION: u32 = 1;

/// The `version` field, which refuses any that cannot be read.
#[derive(Default, PartialEq)]
struct Version;

spelled_as!(Version, u32, |_| VERSION, |version| check_version(version).map(|()| Version));

pub fn check_version(version: u32) -> Result<(), String> {
    match version {
        0 => Err("there is no version 0; the first is 1".into()),
        1..=VERSION => Ok(()),
        _ => Err(format!("version {version} is newer than this Lissom reads ({VERSION}); update Lissom")),
    }
}

#[derive(Default, PartialEq)]
pub struct DocumentForm {
    version: Version,
    frame_rate: FrameRate,
    models: Vec<Model>,
    nodes: Arc<Vec<Node>>,
    animations: Vec<(Name, Motion)>,
    imports: Vec<Import>,
}

record! {
    DocumentForm as "Document" { version: !, frame_rate, models, nodes, animations, imports }
    blank: DocumentForm::default(), layout: Tall
}

impl DocumentForm {
    pub fn text(document: &Document, density: Density) -> String {
        let notes = document.comments.placed_in(&document.scene, &document.listed_files());
        Writer::file(notes, density, |out| Self::from(document).write(out))
    }
}

impl From<&Document> for DocumentForm {
    fn from(document: &Document) -> Self {
        let Document {
            scene: Scene { nodes, animations },
            frame_rate,
            models,
            imports,
            comments: _,
            folder: _,
        } = document.clone();
        let animations = animations.into_iter().map(|source| (source.name, source.motion)).collect();
        Self { version: Version, frame_rate, models, nodes, animations, imports }
    }
}

impl From<DocumentForm> for Document {
    fn from(
        DocumentForm { version: _, frame_rate, models, nodes, animations, imports }: DocumentForm,
    ) -> Self {
        let animations =
            animations.into_iter().map(|(name, motion)| AnimationSource { name, motion }).collect();
        Self { scene: Scene { nodes, animations }, frame_rate, models, imports, ..Self::default() }
    }
}

items!(Model: "model", Motion: "animation", Import: "import", Imported: "entry");

record! {
    Import as "Import" { file: !, nodes, animations }
    blank: Import::default(), layout: Tall
}

record! {
    Imported as "Imported" { name: !, renamed, digest }
    blank: Imported::default()
}

record! {
    Model as "Model" { file: !, textures }
    blank: Model::new(""), short: Model::new
}

spelled_by_variant!(Motion);

impl Variants for Motion {
    const WHAT: &str = "kind of animation";

    fn names() -> Vec<String> {
        ["Clip", "Timeline", "Mix", "Space", "Layers"].map(Into::into).into()
    }

    fn read_variant<'de, A: VariantAccess<'de>>(name: &str, body: Body<A>) -> Option<Result<Self, A::Error>> {
        Some(match name {
            "Clip" => body.read().map(Self::Clip),
            "Timeline" => body.read().map(Self::Timeline),
            "Mix" => body.read().map(|inputs| Blend::Mix(inputs).into()),
            "Space" => body.read().map(|SpaceForm { axes, points }| Blend::Space { axes, points }.into()),
            "Layers" => body.read().map(|LayersForm { base, layers }| Blend::Layers { base, layers }.into()),
            _ => return None,
        })
    }

    fn write_variant(&self, out: &mut Writer) {
        match self {
            Self::Clip(clip) => write_with("Clip", clip, out),
            Self::Timeline(timeline) => write_with("Timeline", timeline, out),
            Self::Blend(blend) => match Blend::clone(blend) {
                Blend::Mix(inputs) => write_with("Mix", &inputs, out),
                Blend::Space { axes, points } => write_with("Space", &SpaceForm { axes, points }, out),
                Blend::Layers { base, layers } => write_with("Layers", &LayersForm { base, layers }, out),
            },
        }
    }
}
