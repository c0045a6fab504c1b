//! BVH motion capture: a hierarchy of joints, then a row of numbers for each frame.

mod hierarchy;
mod motion;
mod tracks;
mod words;

use std::path::Path;

use lissom::{Node, Scene};

use crate::import::unique_names;
use crate::{Document, Error, Progress, Warning, disk};

/// The joints and the take in the file at `path`, which also names the take.
pub fn import(bytes: Vec<u8>, path: &Path, progress: &Progress) -> Result<(Document, Vec<Warning>), Error> {
    let (mut words, mut warnings) = (words::Words::new(disk::text(&bytes)?), Vec::new());
    let skeleton = hierarchy::read(&mut words)?;
    let motion = motion::read(&mut words, &skeleton, &mut warnings, &progress.part(0.0, 0.5))?;
    drop(bytes);

    // End sites go last, so that joints keep their indices.
    let (joints, ends) = (&skeleton.joints, &skeleton.ends);
    let end_names: Vec<_> = ends.iter().map(|(joint, _)| format!("{}_end", joints[*joint].name)).collect();
    let wanted = joints.iter().map(|joint| joint.name.as_str()).chain(end_names.iter().map(String::as_str));
    let names = unique_names(wanted.map(Some), "joint");
    let places = joints.iter().map(|joint| (joint.parent, joint.offset));
    let places = places.chain(ends.iter().map(|(joint, offset)| (Some(*joint), *offset)));
    let nodes = names.iter().zip(places).map(|(name, (parent, translation))| Node {
        parent: parent.map(|parent| names[parent].clone()),
        translation,
        ..Node::new(name.clone())
    });
    let take = path.file_stem().unwrap_or_default().to_string_lossy();
    let scene =
        Scene::new(nodes).with(take, tracks::clip(joints, &names, &motion, &progress.part(0.5, 1.0))?);
    let folder = Some(disk::folder_of(path));
    Ok((Document { scene, frame_rate: motion.rate, folder, ..Document::default() }, warnings))
}
