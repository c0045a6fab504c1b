//! Importing into the open document, retargeting, and exporting for other programs.

use std::path::{Path, PathBuf};

use lissom::Name;
use lissom_formats::{Loaded, READABLE_EXTENSIONS, Warning};
use lissom_model::edits::{self, ImportReport, Joining};
use lissom_model::retarget::Retargeting;

use super::wording::{file_name, warning_lines};
use super::{Choice, Editor};
use crate::words::count;

impl Editor {
    pub fn choose_import(&mut self) {
        self.choose_file("Import", READABLE_EXTENSIONS, None, Self::import);
    }

    /// Reads a file, and asks how it should join the document if there is more than one way.
    pub fn import(&mut self, path: PathBuf) {
        self.read_then(path, |editor, path, loaded| {
            let mut ways = edits::joinings(editor.session.document(), &loaded.document, &path);
            if ways.len() == 1 {
                return editor.merge(path, loaded, ways.remove(0));
            }
            let revised = ways
                .iter()
                .find_map(|way| if let Joining::Update(earlier) = way { Some(&earlier.file) } else { None });
            let mut text = String::from("The document already has nodes like those in this file.");
            text.extend(revised.map(|file| {
                format!(
                    "\n\nUpdate takes it as a revision of {}. Your own animations, events and edits stay.",
                    file_name(Path::new(&**file))
                )
            }));
            let choice = |way: Joining| {
                let label = match way {
                    Joining::Update(_) => "Update",
                    Joining::ExistingNodes => "Animations only",
                    Joining::NewNodes => "Add a copy",
                };
                let (path, loaded) = (path.clone(), loaded.clone());
                Choice::new(label, move |editor| editor.merge(path, loaded, way))
            };
            editor.question(
                format!("Import {}", file_name(&path)),
                text,
                ways.into_iter().map(choice).collect(),
            );
        });
    }

    fn read_then(&mut self, path: PathBuf, then: impl FnOnce(&mut Self, PathBuf, Loaded) + Send + 'static) {
        let (name, read) = (file_name(&path), path.clone());
        self.in_background(
            format!("Reading {name}"),
            |progress| lissom_formats::load_watched(read, progress),
            move |editor, loaded| match loaded {
                Ok(loaded) => then(editor, path, loaded),
                Err(error) => editor.alert(format!("Could not import {name}"), error),
            },
        );
    }

    fn merge(&mut self, path: PathBuf, Loaded { document, warnings, .. }: Loaded, joining: Joining) {
        let name = file_name(&path);
        self.edit_in_background(
            [format!("Importing {name}"), format!("Import {name}")],
            move |draft, _| edits::import(draft, document, &path, joining),
            move |editor, merged| match merged {
                Ok(report) => editor.report_import(&name, &report, &warnings),
                Err(refusal) => editor.alert(format!("Could not import {name}"), refusal),
            },
        );
    }

    fn report_import(&mut self, name: &str, report: &ImportReport, warnings: &[Warning]) {
        let summary = summary(report);
        if !report.added_nodes.is_empty() {
            // The curves follow the selection, which is of another figure.
            self.session.select(|selection| selection.nodes.clear());
            self.show_what_moves();
        }
        let notes = [notes(report), warning_lines(warnings)].concat();
        match notes.is_empty() {
            true => self.say(format!("Imported {name}. {summary}")),
            false => self.alert(format!("Imported {name}"), format!("{summary}\n\n{}", notes.join("\n\n"))),
        }
    }

    /// Files differ in units, so a new figure can be a speck or out of sight. A camera's view is left alone.
    fn show_what_moves(&mut self) {
        if !self.view.stage.output {
            self.ask("stage.frame_moved");
        }
    }

    /// Adds the retargeted clip, named after its animation and `skeleton`, and opens it.
    pub fn retarget(&mut self, retargeting: Retargeting, skeleton: &str) {
        let name = format!("{}_{skeleton}", retargeting.animation);
        self.edit_in_background(
            [format!("Retargeting {}", retargeting.animation), "Retarget".into()],
            move |draft, progress| {
                let clip = retargeting.bake(draft.scene(), draft.library, progress)?;
                edits::add_animation(draft, &name, clip)
            },
            |editor, added| match added {
                Ok(()) => editor.show_what_moves(),
                Err(refusal) => editor.complain(refusal),
            },
        );
    }

    /// Writes every animation, or only the open one, in the format of `extensions`.
    pub fn export_data(&mut self, extensions: &'static [&'static str], only_open: bool) {
        let animation = self.session.selection().animation.clone().filter(|_| only_open);
        let title = Path::new(&self.session.title()).with_extension("").to_string_lossy().into_owned();
        let stem = animation.as_deref().unwrap_or(&title).replace(['/', '\\'], "-");
        self.choose_file("Export", extensions, Some(format!("{stem}.{}", extensions[0])), |editor, path| {
            editor.export_to(path, animation);
        });
    }

    pub fn export_to(&mut self, path: PathBuf, animation: Option<Name>) {
        let (document, name) = (self.session.document().clone(), file_name(&path));
        if document.uses(&path) {
            let reason = "This document draws its meshes from that file. Choose another name.";
            return self.alert(format!("Could not export {name}"), reason);
        }
        self.in_background(
            format!("Exporting {name}"),
            move |progress| lissom_formats::export_watched(&document, animation.as_deref(), path, progress),
            move |editor, outcome| match outcome {
                Ok(warnings) if warnings.is_empty() => editor.say(format!("Exported {name}")),
                Ok(warnings) => editor
                    .alert(format!("Exported {name} with warnings"), warning_lines(&warnings).join("\n")),
                Err(error) => editor.alert(format!("Could not export {name}"), error),
            },
        );
    }
}

fn summary(report: &ImportReport) -> String {
    let counts = [
        (report.added_nodes.len(), "new node"),
        (report.added.len(), "new animation"),
        (report.updated.len(), "updated animation"),
    ];
    let parts: Vec<_> = counts
        .into_iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, noun)| count(number, noun))
        .collect();
    if parts.is_empty() { "No new nodes or animations.".into() } else { format!("{}.", parts.join(", ")) }
}

fn notes(report: &ImportReport) -> Vec<String> {
    let beside: Vec<Name> =
        report.set_beside.iter().map(|(own, new)| format!("{own} (the file's is {new})").into()).collect();
    let lists = [
        ("No longer in the file, and kept as plain nodes", &report.missing_nodes),
        ("Animations that still drive those nodes", &report.stranded),
        ("Animations no longer in the file, and kept", &report.missing),
        ("Changed both by you and in the file, so yours is kept", &beside),
        (
            "Their number of morph targets has changed, so check that your keys still move the right ones",
            &report.reshaped,
        ),
        ("Not in the document, so their tracks are left out", &report.left_out),
    ];
    let line = |(title, names): (&str, &Vec<Name>)| format!("{title}: {}.", names.join(", "));
    lists.into_iter().filter(|(_, names)| !names.is_empty()).map(line).collect()
}
