//! The edit that merges a file's nodes and animations into the document.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use lissom::{Motion, Name, Node};
use lissom_formats::{Document, Import, Imported};

use super::super::animations::has_only_the_first_clip;
use super::super::names::unique_name;
use super::super::references::{drop_stale_targets, follow_animations, follow_nodes};
use super::digest;
use super::record::{Joining, record_of};
use crate::draft::Draft;
use crate::refusal::Edited;

/// What an import did, by the names that things have in the document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportReport {
    pub added_nodes: Vec<Name>,
    pub added: Vec<Name>,
    pub updated: Vec<Name>,
    /// Animations that both the user and the file have changed: the user's, and the file's beside it.
    pub set_beside: Vec<(Name, Name)>,
    /// Animations that the file no longer has. They stay.
    pub missing: Vec<Name>,
    /// Nodes that the file no longer has. They stay, so that nothing which uses them breaks.
    pub missing_nodes: Vec<Name>,
    /// The clips that still drive those.
    pub stranded: Vec<Name>,
    /// Nodes whose number of morph targets has changed, so that any animation of the old ones is gone.
    pub reshaped: Vec<Name>,
    /// The file's nodes that the document lacks, whose tracks were left out.
    pub left_out: Vec<Name>,
}

/// Merges `incoming`, which was read from `path`, and opens the first animation that is new.
pub fn import(
    draft: &mut Draft,
    mut incoming: Document,
    path: &Path,
    joining: Joining,
) -> Edited<ImportReport> {
    let (mut report, mut record) =
        (ImportReport::default(), record_of(&incoming, draft.document.reference(path)));
    let from = Document { folder: incoming.folder.clone(), ..Document::default() };
    incoming.change_files(&mut |file| *file = draft.document.reference(&from.resolve(file)));
    if draft.scene().nodes.is_empty() {
        draft.document.frame_rate = incoming.frame_rate;
    }
    if has_only_the_first_clip(draft) && !incoming.scene.animations.is_empty() {
        // It would be the animation that is exported or played by default.
        draft.document.scene.animations.clear();
    }
    let has_own_nodes = match &joining {
        Joining::Update(earlier) => !earlier.nodes.is_empty(),
        other => *other == Joining::NewNodes,
    };
    let earlier = if let Joining::Update(earlier) = joining { earlier } else { Import::default() };
    draft.document.imports.retain(|own| *own != earlier);

    let (selection, pending) = Default::default();
    let mut arriving = Draft { document: incoming, selection, pending, ..*draft };
    if has_own_nodes {
        merge_nodes(draft, &mut arriving, &earlier, &mut record, &mut report);
    } else {
        let rig = draft.library.rig();
        let lacking = std::mem::take(&mut record.nodes).into_iter().map(|node| node.name);
        let driven = |node: &Name| !drivers(&arriving.document, &[node.clone()].into()).is_empty();
        report.left_out = lacking.filter(|node| rig.node(node).is_err() && driven(node)).collect();
        follow_nodes(&mut arriving, &|node| rig.node(node).is_ok().then(|| node.clone()));
    }
    merge_animations(draft, arriving, &earlier, &mut record, &mut report);
    report.stranded = drivers(&draft.document, &report.missing_nodes.iter().cloned().collect());
    draft.document.imports.push(record);
    if let Some(first) = report.added.first().filter(|_| earlier == Import::default()) {
        draft.selection.open(Some(first.clone()));
    }
    Ok(report)
}

/// The clips that drive any of `nodes`.
fn drivers(document: &Document, nodes: &BTreeSet<Name>) -> Vec<Name> {
    let drives = |motion: &Motion| matches!(motion, Motion::Clip(clip) if clip.tracks.iter().any(|(target, _)| nodes.contains(&target.node)));
    document.scene.animations.iter().filter(|own| drives(&own.motion)).map(|own| own.name.clone()).collect()
}

/// Gives each entry the name that it had before or else a free one, and returns them by the names in the file.
fn name_all(
    entries: &mut [Imported],
    had: impl Fn(&Name) -> Option<Name>,
    mut taken: HashSet<Name>,
) -> HashMap<Name, Name> {
    let in_file: HashSet<_> = entries.iter().map(|entry| entry.name.clone()).collect();
    let name = |entry: &mut Imported| {
        let is_taken = |name: &str| taken.contains(name) || (*name != *entry.name && in_file.contains(name));
        let name = had(&entry.name).unwrap_or_else(|| unique_name(&entry.name, is_taken));
        taken.insert(name.clone());
        entry.rename(name.clone());
        (entry.name.clone(), name)
    };
    entries.iter_mut().map(name).collect()
}

fn merge_nodes(
    draft: &mut Draft,
    arriving: &mut Draft,
    earlier: &Import,
    record: &mut Import,
    report: &mut ImportReport,
) {
    let rig = draft.library.rig();
    let present = earlier.nodes.iter().filter(|entry| rig.node(entry.current()).is_ok());
    let before: HashMap<_, _> = present.map(|entry| (entry.name.clone(), entry)).collect();
    let taken = draft.scene().nodes.iter().map(|node| node.name.clone()).collect();
    let names = name_all(&mut record.nodes, |name| Some(before.get(name)?.current().clone()), taken);
    follow_nodes(arriving, &|name| Some(names.get(name).unwrap_or(name).clone()));
    let models = merge_models(draft, &arriving.document, earlier);

    let were_imported: HashSet<_> = before.values().map(|entry| entry.current()).collect();
    let nodes = Arc::make_mut(&mut draft.document.scene.nodes);
    for mut node in arriving.scene().nodes.iter().cloned() {
        let was =
            before.get(&node.name).and_then(|entry| Some((entry.digest, rig.node(entry.current()).ok()?)));
        node.name = names[&node.name].clone();
        node.origin.iter_mut().for_each(|origin| origin.model = models[origin.model as usize]);
        let Some((digest, id)) = was else {
            report.added_nodes.push(node.name.clone());
            nodes.push(node);
            continue;
        };
        let own = &mut nodes[id.index()];
        if own.weights.len() != node.weights.len() {
            report.reshaped.extend((!own.weights.is_empty()).then(|| own.name.clone()));
            own.weights = node.weights;
        }
        own.origin = node.origin;
        if digest::of_node(own).digest == digest {
            let Node { translation, rotation, angles, scale, .. } = node;
            let parent = node.parent.or(own.parent.take().filter(|parent| !were_imported.contains(parent)));
            *own = Node { parent, translation, rotation, angles, scale, ..own.clone() };
        }
    }
    for entry in earlier.nodes.iter().filter(|entry| !names.contains_key(&entry.name)) {
        if let Ok(id) = rig.node(entry.current()) {
            nodes[id.index()].origin = None;
            report.missing_nodes.push(entry.current().clone());
        }
    }
    drop_stale_targets(draft);
}

/// Returns the document's index for each of the file's models. A revision takes the place of the earlier model.
fn merge_models(draft: &mut Draft, incoming: &Document, earlier: &Import) -> Vec<u32> {
    let origins = earlier.nodes.iter().filter_map(|entry| draft.scene().node(entry.current())?.origin);
    let mut old = origins.map(|origin| origin.model).collect::<BTreeSet<_>>().into_iter();
    let models = &mut draft.document.models;
    let place = |model: &lissom_formats::Model| match old.next() {
        Some(index) => {
            models[index as usize].file = model.file.clone();
            index
        }
        None => {
            models.push(model.clone());
            models.len() as u32 - 1
        }
    };
    incoming.models.iter().map(place).collect()
}

fn merge_animations(
    draft: &mut Draft,
    mut arriving: Draft,
    earlier: &Import,
    record: &mut Import,
    report: &mut ImportReport,
) {
    let before: HashMap<_, _> = earlier.animations.iter().map(|entry| (&entry.name, entry)).collect();
    let digests: HashMap<_, _> =
        record.animations.iter().map(|entry| (entry.name.clone(), entry.digest)).collect();
    let own_digest = |entry: &Imported| draft.scene().motion(entry.current()).map(digest::of_motion);
    let owns: HashMap<_, _> =
        earlier.animations.iter().map(|entry| (&entry.name, own_digest(entry))).collect();
    let is_contested = |name: &Name| {
        let (then, now) = (before[name].digest, digests[name]);
        now != then && owns[name].is_some_and(|own| own != then && own != now)
    };
    let had =
        |name: &Name| before.get(name).filter(|_| !is_contested(name)).map(|entry| entry.current().clone());
    let taken = draft.scene().animations.iter().map(|source| source.name.clone()).collect();
    let names = name_all(&mut record.animations, had, taken);
    follow_animations(&mut arriving, &|name| Some(names.get(name).unwrap_or(name).clone()));

    let used: HashSet<_> =
        arriving.scene().animations.iter().flat_map(|source| source.motion.uses()).collect();
    for mut source in arriving.document.scene.animations {
        let in_file = source.name.clone();
        source.name = names[&in_file].clone();
        let name = source.name.clone();
        match (before.get(&in_file), draft.document.scene.motion_mut(&name)) {
            (Some(entry), Some(own))
                if owns[&in_file] == Some(entry.digest) && digests[&in_file] != entry.digest =>
            {
                if let (Motion::Clip(old), Motion::Clip(new)) = (&*own, &mut source.motion) {
                    let kept: Vec<_> =
                        old.events.iter().filter(|event| !new.events.contains(event)).cloned().collect();
                    Arc::make_mut(new).events.extend(kept);
                }
                *own = source.motion;
                report.updated.push(name);
            }
            (_, Some(_)) => {}
            (Some(entry), None) if is_contested(&in_file) => {
                report.set_beside.push((entry.current().clone(), name));
                draft.document.scene.animations.push(source);
            }
            // The user deleted it.
            (Some(_), None) if !used.contains(&name) => {}
            (_, None) => {
                report.added.push(name);
                draft.document.scene.animations.push(source);
            }
        }
    }
    let gone = earlier
        .animations
        .iter()
        .filter(|entry| !names.contains_key(&entry.name) && owns[&entry.name].is_some());
    report.missing.extend(gone.map(|entry| entry.current().clone()));
}
