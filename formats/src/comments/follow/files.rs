//! Models, and the records of imports.

use std::path::PathBuf;

use lissom::Name;

use super::list::{by_index, field, matched_map, rearrange};
use crate::comments::Notes;
use crate::matching::Matching;
use crate::sources::{Import, Imported, Model};

/// What a document lists beside its scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    pub models: Vec<Model>,
    pub imports: Vec<Import>,
    pub folder: Option<PathBuf>,
}

impl Files {
    pub fn follow(&self, notes: &mut Notes, new: &Self) {
        let has_moved = self.folder.is_some() && self.folder != new.folder;
        if let Some(notes) = field(notes, "models").filter(|_| self.models != new.models) {
            by_file(notes, "model", [&self.models, &new.models], |own| &own.file, has_moved, textures);
        }
        if let Some(notes) = field(notes, "imports").filter(|_| self.imports != new.imports) {
            by_file(
                notes,
                "import",
                [&self.imports, &new.imports],
                |own| &own.file,
                has_moved,
                |own, old, new| {
                    imported(field(own, "nodes"), [&old.nodes, &new.nodes]);
                    imported(field(own, "animations"), [&old.animations, &new.animations]);
                },
            );
        }
    }
}

/// A file may be relinked, or replaced by a revision with another name.
fn by_file<T>(
    notes: &mut Notes,
    noun: &str,
    [old, new]: [&[T]; 2],
    file: fn(&T) -> &Name,
    has_moved: bool,
    follow_inside: impl Fn(&mut Notes, &T, &T),
) {
    let mut matching = Matching::new(old.len(), new.len());
    // From another folder, the same path is another file.
    if !has_moved {
        matching = matching.by(old, new, file);
    }
    let matching = matching.by(old, new, |item| file(item).rsplit(['/', '\\']).next()).in_order().in_place();
    let subject = |item: &T| format!("{noun} `{}`", file(item));
    rearrange(notes, [old, new], &matching, by_index, subject, follow_inside);
}

fn textures(notes: &mut Notes, old: &Model, new: &Model) {
    if let Some(notes) = field(notes, "textures") {
        let (old, new) = (&old.textures, &new.textures);
        let matching = Matching::new(old.len(), new.len()).by(old, new, |(name, _)| name);
        matched_map(notes, "texture", [old, new], &matching);
    }
}

/// They keep the names that their file gave them.
fn imported(notes: Option<&mut Notes>, [old, new]: [&[Imported]; 2]) {
    let Some(notes) = notes else { return };
    let matching = Matching::new(old.len(), new.len()).by(old, new, |own| &own.name);
    rearrange(notes, [old, new], &matching, by_index, |own| format!("entry `{}`", own.name), |_, _, _| ());
}
