//! Commands that bring animation in and send it out.

use lissom_model::{Session, retarget};

use crate::command::{Command, Menu};
use crate::editor::{Dialog, Editor};
use crate::view::View;

pub const COMMANDS: &[Command] = &[
    Command::new("file.import", "Import…", Editor::choose_import).menu(Menu::File, 2).keys("Ctrl+I"),
    export("export.glb", "GLB, with every animation…", |editor| editor.export_data(&["glb"], false)),
    export("export.gltf", "glTF, with every animation…", |editor| editor.export_data(&["gltf"], false)),
    export("export.glb_one", "GLB of the open animation…", |editor| editor.export_data(&["glb"], true))
        .when(is_open),
    export("export.bvh", "BVH of the open animation…", |editor| editor.export_data(&["bvh"], true))
        .when(is_open),
    export("export.csv", "CSV of the open animation…", |editor| editor.export_data(&["csv"], true))
        .when(is_open),
    Command::new("clip.retarget", "Retarget to another skeleton…", |editor| {
        let session = &editor.session;
        if retarget::skeletons(session.scene(), session.library().rig()).len() < 2 {
            return editor
                .alert("There is no other skeleton", "Bring one into this document with File, Import.");
        }
        editor.dialog = Some(Dialog::Retarget);
    })
    .menu(Menu::Pose, 5)
    .when(is_open),
];

const fn export(id: &'static str, name: &'static str, run: fn(&mut Editor)) -> Command {
    Command::new(id, name, run).menu(Menu::File, 2).submenu("Export")
}

fn is_open(session: &Session, _: &View) -> bool {
    session.animation().is_some()
}
