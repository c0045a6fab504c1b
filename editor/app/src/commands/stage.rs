//! The stage's tools and views, and export.

use crate::command::{Command, Menu};
use crate::editor::Dialog;
use crate::stage_options::Tool;
use crate::view::Region;

macro_rules! tool {
    ($id:literal, $name:literal, $tool:ident) => {
        Command::new($id, $name, |editor| editor.view.stage.tool = Tool::$tool)
            .menu(Menu::Pose, 0)
            .checked(|_, view| view.stage.tool == Tool::$tool)
    };
}

macro_rules! switch {
    ($id:literal, $name:literal, $option:ident) => {
        Command::new($id, $name, |editor| editor.view.stage.$option ^= true)
            .checked(|_, view| view.stage.$option)
    };
}

const STAGE: &[Region] = &[Region::Stage];
/// Where nodes are picked.
const NEAR_STAGE: &[Region] = &[Region::Stage, Region::Nodes, Region::Animations, Region::Inspector];

pub const COMMANDS: &[Command] = &[
    Command::new("file.export", "Export video or pictures…", |editor| editor.dialog = Some(Dialog::Export))
        .menu(Menu::File, 2)
        .keys("Ctrl+E")
        .when(|_, view| !view.export.is_running),
    tool!("stage.move", "Move tool", Move).keys("W"),
    tool!("stage.rotate", "Rotate tool", Rotate).keys("E"),
    tool!("stage.scale", "Scale tool", Scale).keys("R"),
    tool!("stage.reach", "Reach tool (IK)", Reach).keys("T"),
    switch!("stage.local", "Local axes", local).menu(Menu::Pose, 0).keys("Q"),
    Command::ask("stage.place_camera", "Put the camera at this view")
        .menu(Menu::Pose, 1)
        .when(|_, view| !view.stage.output),
    on_stage(Command::ask("stage.frame", "Frame the selection")).within(NEAR_STAGE).keys("F"),
    on_stage(Command::ask("stage.frame_all", "Frame everything")).within(NEAR_STAGE).keys("A"),
    on_stage(Command::ask("stage.frame_moved", "Frame the figure that moves")),
    on_stage(Command::ask("stage.front", "From the front")).keys("1"),
    on_stage(Command::ask("stage.side", "From the side")).keys("3"),
    on_stage(Command::ask("stage.top", "From above")).keys("7"),
    on_stage(switch!("stage.flat", "2D", flat)).keys("2"),
    on_stage(switch!("stage.output", "Through the output frame", output)).keys("0"),
    on_stage(switch!("stage.ghosts", "Ghosts", ghosts)).keys("O"),
    on_stage(switch!("stage.paths", "Motion paths", paths)).keys("P"),
    on_stage(switch!("stage.arrows", "Velocity and acceleration", arrows)).keys("V"),
    on_stage(switch!("stage.bones", "Bones", bones)).keys("B"),
    on_stage(switch!("stage.grid", "Grid", grid)).keys("G"),
];

const fn on_stage(command: Command) -> Command {
    command.menu(Menu::View, 1).submenu("Stage").within(STAGE)
}
