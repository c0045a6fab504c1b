//! A command to add a node of each shape.

use lissom::Shape;
use lissom_model::edits;

use crate::command::{Command, Menu};
use crate::editor::Editor;

macro_rules! add {
    ($shape:ident) => {
        Command::edit(concat!("node.add.", stringify!($shape)), stringify!($shape), |draft| {
            edits::add_node(
                draft,
                Shape::all().into_iter().find(|shape| matches!(shape, Shape::$shape { .. })),
            )
        })
        .menu(Menu::Add, 2)
    };
}

pub const COMMANDS: &[Command] = &[
    add!(Box).submenu("Solid"),
    add!(Sphere).submenu("Solid"),
    add!(Capsule).submenu("Solid"),
    add!(Cylinder).submenu("Solid"),
    add!(Plane).submenu("Solid"),
    add!(Disc).submenu("Flat shape"),
    add!(Ring).submenu("Flat shape"),
    add!(Arc).submenu("Flat shape"),
    add!(Line).submenu("Flat shape"),
    add!(Arrow).submenu("Flat shape"),
    add!(Rectangle).submenu("Flat shape"),
    add!(Polygon).submenu("Flat shape"),
    add!(Path).submenu("Flat shape"),
    Command::new("node.add.Text", "Text", add_text).menu(Menu::Add, 2),
    add!(Image),
    add!(Camera),
];

/// Leaves its words selected in the inspector, to be typed over.
fn add_text(editor: &mut Editor) {
    let text = Shape::all().into_iter().find(|shape| matches!(shape, Shape::Text { .. }));
    editor.edit("Text", |draft| edits::add_node(draft, text));
    editor.ask("node.type_text");
}
