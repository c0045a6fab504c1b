//! Adding a file's nodes and models, and updating those of its earlier revision.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use lissom::{Name, Node, Origin};
use lissom_formats::{Document, Import};

use super::digest;
use super::morphs::resize_morphs;
use super::record::name_all;
use super::report::ImportReport;
use crate::draft::Draft;
use crate::edits::references::follow_nodes;

pub(super) fn merge_nodes(
    draft: &mut Draft,
    arriving: &mut Draft,
    earlier: &Import,
    record: &mut Import,
    report: &mut ImportReport,
) {
    let rig = draft.library.rig();
    let present =
        earlier.nodes.iter().filter_map(|entry| Some((entry, rig.node(entry.current()).ok()?.index())));
    let before: HashMap<_, _> = present.clone().map(|own| (&own.0.name, own)).collect();
    let taken = draft.scene().nodes.iter().map(|node| node.name.clone()).collect();
    let names = name_all(&mut record.nodes, |name| Some(before.get(name)?.0.current().clone()), taken);
    follow_nodes(arriving, &|name| Some(names.get(name).unwrap_or(name).clone()));
    let models = merge_models(draft, &arriving.document, earlier);

    let were_imported: HashSet<_> = before.values().map(|(entry, _)| entry.current()).collect();
    let (old_nodes, mut resized) = (draft.scene().nodes.clone(), HashMap::new());
    let nodes = Arc::make_mut(&mut draft.document.scene.nodes);
    for mut node in arriving.scene().nodes.iter().cloned() {
        let was = before.get(&node.name);
        node.name = names[&node.name].clone();
        node.origin.iter_mut().for_each(|origin| origin.model = models[origin.model as usize]);
        let Some((entry, index)) = was else {
            report.added_nodes.push(node.name.clone());
            nodes.push(node);
            continue;
        };
        let own = &mut nodes[*index];
        if own.weights.len() != node.weights.len() {
            report.reshaped.extend((!own.weights.is_empty()).then(|| own.name.clone()));
            node.weights.iter_mut().zip(&own.weights).for_each(|(new, old)| *new = *old);
            resized.insert(own.name.clone(), node.weights.clone());
            own.weights = node.weights;
        }
        own.origin = node.origin;
        if digest::of_node(own).digest == entry.digest {
            let Node { translation, rotation, angles, scale, .. } = node;
            let parent = own.parent.take().filter(|parent| !were_imported.contains(parent)).or(node.parent);
            *own = Node { parent, translation, rotation, angles, scale, ..own.clone() };
        }
    }
    for (entry, index) in present.clone().filter(|(entry, _)| !names.contains_key(&entry.name)) {
        nodes[index].origin = None;
        report.missing_nodes.push(entry.current().clone());
    }
    renumber_copies(&mut draft.document, &old_nodes, &present.map(|(_, index)| index).collect());
    resize_morphs(draft, &resized);
}

/// A revision may number its nodes afresh, so whatever else draws from its file follows the `updated` nodes.
fn renumber_copies(document: &mut Document, before: &[Node], updated: &BTreeSet<usize>) {
    let part =
        |origin: Origin| -> (&Name, u32) { (&document.models[origin.model as usize].file, origin.node) };
    let nodes = Arc::make_mut(&mut document.scene.nodes);
    let change =
        |index: &usize| Some((part(before[*index].origin?), nodes[*index].origin.map(|own| own.node)));
    let changes: HashMap<_, _> = updated.iter().filter_map(change).collect();
    for index in (0..before.len()).filter(|index| !updated.contains(index)) {
        if let Some(origin) = nodes[index].origin
            && let Some(new) = changes.get(&part(origin))
        {
            nodes[index].origin = new.map(|node| Origin { node, ..origin });
        }
    }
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
