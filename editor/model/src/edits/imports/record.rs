//! What the document remembers of a file, and so the ways that a file can join it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lissom::{AnimationSource, Motion, Name};
use lissom_formats::{Document, Import, Imported};

use super::digest;
use crate::edits::names::Numbering;

/// What becomes of a file's nodes.
#[derive(Clone, Debug, PartialEq)]
pub enum Joining {
    /// They are added, under other names where theirs are taken.
    NewNodes,
    /// Only the animations are added, and drive the document's nodes of the same names.
    ExistingNodes,
    /// The file is a revision of one imported earlier.
    Update(Import),
}

/// The record of a document that was read whole from `file`.
pub(crate) fn record_of(document: &Document, file: Name) -> Import {
    let animation = |source: &AnimationSource| Imported {
        name: source.name.clone(),
        renamed: None,
        digest: digest::of_motion(&source.motion),
    };
    let nodes = document.scene.nodes.iter().map(digest::of_node).collect();
    Import { file, nodes, animations: document.scene.animations.iter().map(animation).collect() }
}

/// Gives each entry the name that it had before or else a free one, and returns them by the names in the file.
pub(super) fn name_all(
    entries: &mut [Imported],
    had: impl Fn(&Name) -> Option<Name>,
    mut taken: HashSet<Name>,
) -> HashMap<Name, Name> {
    let in_file: HashSet<_> = entries.iter().map(|entry| entry.name.clone()).collect();
    let mut numbering = Numbering::default();
    let name = |entry: &mut Imported| {
        let is_taken = |name: &str| taken.contains(name) || (*name != *entry.name && in_file.contains(name));
        let name = had(&entry.name).unwrap_or_else(|| numbering.free_name(&entry.name, is_taken));
        taken.insert(name.clone());
        entry.rename(name.clone());
        (entry.name.clone(), name)
    };
    entries.iter_mut().map(name).collect()
}

/// The ways that `incoming`, read from `path`, could join `document`, the likeliest first.
pub fn joinings(document: &Document, incoming: &Document, path: &Path) -> Vec<Joining> {
    let is_this_file = |file: &Name| document.reference(&document.resolve(file)) == document.reference(path);
    let recorded = document.imports.iter().rfind(|import| is_this_file(&import.file)).cloned();
    let drawn = || document.models.iter().position(|model| is_this_file(&model.file));
    if let Some(earlier) = recorded.or_else(|| Some(converted(document, incoming, drawn()?))) {
        return vec![Joining::Update(earlier), Joining::NewNodes];
    }
    let mostly_within = |names: HashSet<&Name>| {
        incoming.scene.nodes.iter().filter(|node| names.contains(&node.name)).count() * 2
            > incoming.scene.nodes.len()
    };
    let mut ways = Vec::new();
    if !incoming.scene.animations.is_empty()
        && mostly_within(document.scene.nodes.iter().map(|node| &node.name).collect())
    {
        ways.push(Joining::ExistingNodes);
    }
    ways.push(Joining::NewNodes);
    let alike =
        document.imports.iter().find(|own| mostly_within(own.nodes.iter().map(|node| &node.name).collect()));
    ways.extend(alike.cloned().map(Joining::Update));
    ways
}

/// A record for a model that `lissom convert` brought in. Nothing says that its clips are unedited, so none is replaced.
fn converted(document: &Document, incoming: &Document, model: usize) -> Import {
    let drawn =
        document.scene.nodes.iter().filter(|node| node.origin.is_some_and(|own| own.model as usize == model));
    let clips: HashMap<_, _> = document.scene.animations.iter().map(|own| (&own.name, &own.motion)).collect();
    let names = incoming.scene.animations.iter().map(|source| &source.name);
    let shared = names.filter(|name| matches!(clips.get(name), Some(Motion::Clip(_))));
    Import {
        file: document.models[model].file.clone(),
        nodes: drawn.map(digest::of_node).collect(),
        animations: shared.map(|name| Imported { name: name.clone(), renamed: None, digest: 0 }).collect(),
    }
}
