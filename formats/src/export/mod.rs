//! Writers of other tools' formats, and what each is given.

#[cfg(feature = "bvh")]
pub mod bvh;
pub mod csv;
#[cfg(feature = "gltf")]
pub mod gltf;

use lissom::{Animation, Library, Time};

use crate::{Document, Error, Progress, Warning, limits};

pub struct Export<'a> {
    pub document: &'a Document,
    pub library: &'a Library,
    /// Those to write.
    pub animations: &'a [Animation],
    /// What is left out.
    pub warnings: Vec<Warning>,
    pub progress: Progress,
}

impl Export<'_> {
    /// The time of every frame up to the first that shows the end, for a table with `columns` numbers in each.
    pub fn frames(&self, animation: &Animation, columns: usize) -> Result<Vec<Time>, Error> {
        let rate = self.document.frame_rate;
        let count = rate.frame(animation.duration() - Time::TICK).max(-1).saturating_add(2);
        if count.saturating_mul(columns.max(8) as i64) > limits::NUMBERS as i64 {
            let cause = format!("its {count} frames are past the limit of {} numbers", limits::NUMBERS);
            return Err(Error::new(cause).within(format!("animation `{}`", animation.name())));
        }
        Ok((0..count).map(|frame| rate.time(frame)).collect())
    }
}

/// Whether each node's rotation is set by a constraint, which only sampling a whole pose applies.
pub fn constrained_nodes(document: &Document, library: &Library) -> Vec<bool> {
    let mut constrained = vec![false; document.scene.nodes.len()];
    for (id, node) in library.rig().nodes().zip(document.scene.nodes.iter()) {
        let chain = if node.reach.is_some() { 3 } else { usize::from(node.aim.is_some()) };
        library.rig().lineage(id).take(chain).for_each(|joint| constrained[joint.index()] = true);
    }
    constrained
}
