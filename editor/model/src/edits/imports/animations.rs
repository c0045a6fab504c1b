//! Adding a file's animations, and replacing those of its earlier revision that the user has left alone.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lissom::{Motion, Name, Scene};
use lissom_formats::{Import, Imported};

use super::digest;
use super::record::name_all;
use super::report::ImportReport;
use crate::draft::Draft;
use crate::edits::references::follow_animations;

/// The digest that each animation from an earlier import has now, by its name in the file. A deleted one has none.
pub(super) type Digests = HashMap<Name, Option<u32>>;

pub(super) fn digests_now(scene: &Scene, earlier: &Import) -> Digests {
    let now = |entry: &Imported| (entry.name.clone(), scene.motion(entry.current()).map(digest::of_motion));
    earlier.animations.iter().map(now).collect()
}

pub(super) fn merge_animations(
    draft: &mut Draft,
    mut arriving: Draft,
    (earlier, owns): (&Import, &Digests),
    record: &mut Import,
    report: &mut ImportReport,
) {
    let before: HashMap<_, _> = earlier.animations.iter().map(|entry| (&entry.name, entry)).collect();
    let digests: HashMap<_, _> =
        record.animations.iter().map(|entry| (entry.name.clone(), entry.digest)).collect();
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
