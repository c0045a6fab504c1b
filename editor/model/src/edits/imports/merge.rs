//! The edit that merges a file's nodes and animations into the document.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lissom::{EACH_NODE, Motion, Name, StepKind};
use lissom_formats::{Document, Import};

use super::animations::{digests_now, merge_animations};
use super::nodes::merge_nodes;
use super::record::{Joining, record_of};
use super::report::ImportReport;
use crate::draft::Draft;
use crate::edits::animations::has_only_the_first_clip;
use crate::edits::references::follow_nodes;
use crate::plan::{identify, steps_of};
use crate::refusal::Edited;

/// Merges `incoming`, which was read from `path`, and opens the first animation that is new.
pub fn import(
    draft: &mut Draft,
    mut incoming: Document,
    path: &Path,
    joining: Joining,
) -> Edited<ImportReport> {
    let (mut report, file) = (ImportReport::default(), draft.document.reference(path));
    let mut record = record_of(&incoming, file.clone());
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
    let earlier = match joining {
        Joining::Update(earlier) => take_record(&mut draft.document.imports, earlier),
        _ => Import::default(),
    };
    // Before anything changes them on the user's behalf.
    let digests = digests_now(draft.scene(), &earlier);

    // A step that is left out leaves a wait, whose length only the file's own animations can tell.
    identify(&mut incoming.scene);
    let has_steps = incoming.scene.animations.iter().any(|own| matches!(own.motion, Motion::Timeline(_)));
    let library = (has_steps && !has_own_nodes).then(|| incoming.compile()).transpose()?;
    let (library, (selection, pending)) = (library.as_ref().unwrap_or(draft.library), Default::default());
    let mut arriving = Draft { document: incoming, selection, pending, library, ..*draft };
    if has_own_nodes {
        merge_nodes(draft, &mut arriving, &earlier, &mut record, &mut report);
    } else {
        report.left_out = fit_to_nodes(draft, &mut arriving);
        // Of the animations as they arrive, so that what was left out does not count as the user's edit.
        record = Import { nodes: Vec::new(), ..record_of(&arriving.document, file) };
    }
    merge_animations(draft, arriving, (&earlier, &digests), &mut record, &mut report);
    let missing: HashSet<_> = report.missing_nodes.iter().collect();
    let stranded = draft.scene().animations.iter().filter(|own| !driven(&own.motion).is_disjoint(&missing));
    report.stranded = stranded.map(|own| own.name.clone()).collect();
    draft.document.imports.push(record);
    if let Some(first) = report.added.first().filter(|_| earlier == Import::default()) {
        draft.selection.open(Some(first.clone()));
    }
    Ok(report)
}

/// Takes a record off the list, less any deleted node whose name a later import has taken.
fn take_record(imports: &mut Vec<Import>, mut record: Import) -> Import {
    let later = imports.iter().skip_while(|own| **own != record).filter(|own| **own != record);
    let claimed: HashSet<_> = later.flat_map(|own| &own.nodes).map(|node| node.current().clone()).collect();
    imports.retain(|own| *own != record);
    record.nodes.retain(|node| !claimed.contains(node.current()));
    record
}

/// Aims arriving animations at the document's nodes that have, or were imported with, the same names. Returns the
/// nodes that they drive and the document lacks.
fn fit_to_nodes(draft: &Draft, arriving: &mut Draft) -> Vec<Name> {
    let (rig, scene) = (draft.library.rig(), arriving.scene().clone());
    let in_file: HashSet<_> = scene.nodes.iter().map(|node| &node.name).collect();
    let imported = draft.document.imports.iter().flat_map(|import| &import.nodes);
    let renamed = imported.filter(|own| rig.node(own.current()).is_ok() && !in_file.contains(own.current()));
    let renamed: HashMap<_, _> = renamed.map(|own| (&own.name, own.current())).collect();
    let fate = |node: &Name| {
        let stays = **node == *EACH_NODE || rig.node(node).is_ok();
        if stays { Some(node.clone()) } else { renamed.get(node).copied().cloned() }
    };
    follow_nodes(arriving, &fate);
    let driven: HashSet<_> = scene.animations.iter().flat_map(|own| driven(&own.motion)).collect();
    let names = scene.nodes.iter().map(|node| &node.name);
    names.filter(|node| driven.contains(node) && fate(node).is_none()).cloned().collect()
}

/// The nodes that an animation's own tracks or steps move.
fn driven(motion: &Motion) -> HashSet<&Name> {
    if let Motion::Clip(clip) = motion {
        return clip.tracks.iter().map(|(target, _)| &target.node).collect();
    }
    let moved = steps_of(motion).flat_map(|step| match &*step.kind {
        StepKind::Cascade(cascade) => cascade.nodes.iter().collect(),
        kind => Vec::from_iter(kind.node()),
    });
    moved.collect()
}
