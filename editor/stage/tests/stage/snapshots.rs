//! Pictures that guard the look of the renderer. `LISSOM_UPDATE_SNAPSHOTS=1` writes them afresh; look at them then.

use std::path::Path;

use crate::support::{document, has_gpu, open, render};

/// Drivers differ a little along edges, so a few pixels may be off.
fn check(name: &str, nodes: &str) {
    if !has_gpu() {
        return;
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stage/snapshots/{name}.png"));
    let image = render(&document(nodes, ""), 0.0, [320, 180]);
    if std::env::var_os("LISSOM_UPDATE_SNAPSHOTS").is_some() {
        image.save(&path).unwrap();
    }
    let expected = open(&path);
    let pairs = image.pixels().zip(expected.pixels());
    let seen =
        |pixel: &image::Rgba<u8>| pixel.0.map(|channel| u32::from(channel) * u32::from(pixel[3]) / 255);
    let differing =
        pairs.filter(|(a, b)| seen(a).iter().zip(seen(b)).any(|(a, b)| a.abs_diff(b) > 16)).count();
    assert!(
        image.dimensions() == expected.dimensions() && differing < 150,
        "{differing} pixels of {name} differ"
    );
}

#[test]
fn solids_are_lit_and_cast_shadows() {
    check(
        "solids",
        r#"(name: "camera", translation: (0.0, 3.0, 7.0), angles: (-19.0, 0.0, 0.0), shape: Camera(fov: 30.0, background_opacity: 1.0)),
        (name: "floor", color: (0.6, 0.62, 0.7), shape: Plane(size: (6.0, 3.0))),
        (name: "box", translation: (-2.0, 0.5, 0.0), angles: (0.0, 35.0, 0.0), scale: (-1.0, 1.0, 1.0), color: (1.0, 0.4, 0.4), shape: Box()),
        (name: "ball", translation: (-0.5, 1.3, 0.0), color: (1.0, 0.7, 0.3), shape: Sphere()),
        (name: "pill", translation: (0.8, 0.8, -0.3), angles: (0.0, 0.0, -25.0), color: (0.4, 0.9, 0.6), shape: Capsule()),
        (name: "glass", translation: (1.5, 0.5, 0.6), opacity: 0.5, color: (0.4, 0.6, 1.0), shape: Cylinder())"#,
    );
}

#[test]
fn text_and_strokes_are_crisp() {
    check(
        "flat",
        r#"(name: "camera", shape: Camera(projection: Orthographic, height: 4.5, background_opacity: 1.0)),
        (name: "title", translation: (0.0, 1.5, 0.0), shape: Text(text: "AVA fit é", size: 0.9, bold: true)),
        (name: "lines", translation: (3.6, 0.2, 0.0), shape: Text(text: "two\ntyped lines", align: Right, draw: 0.8)),
        (name: "image", translation: (-3.0, 0.2, 0.0), angles: (0.0, 0.0, 10.0), shape: Image()),
        (name: "frame", translation: (-0.9, 0.2, 0.0), color: (0.4, 0.7, 1.0), shape: Rectangle(corner: 0.3, thickness: 0.08, dash: (0.2, 0.2))),
        (name: "wave", translation: (-2.0, -1.3, 0.0), color: (1.0, 0.7, 0.3), shape: Path(thickness: 0.15, draw: 0.9)),
        (name: "blob", translation: (0.5, -1.3, 0.0), color: (0.4, 0.9, 0.6), shape: Path(spline: BSpline, closed: true, thickness: 0.0,
            points: [(-1.0, -0.8), (1.0, -0.8), (0.0, 0.0), (1.0, 0.8), (-1.0, 0.8)])),
        (name: "arrow", translation: (2.0, -1.8, 0.0), color: (1.0, 0.4, 0.4), shape: Arrow(to: (1.5, 1.0, 2.0), head: 0.6, thickness: 0.1))"#,
    );
}

#[test]
fn nodes_with_nothing_to_show_are_drawn_as_bones() {
    check(
        "bones",
        r#"(name: "hip", translation: (0.0, 1.0, 0.0)), (name: "neck", parent: "hip", translation: (0.0, 0.6, 0.0)),
        (name: "elbow", parent: "neck", translation: (0.5, -0.1, 0.0)), (name: "hand", parent: "elbow", translation: (0.3, 0.3, 0.0)),
        (name: "knee", parent: "hip", translation: (-0.2, -0.5, 0.2)), (name: "foot", parent: "knee", translation: (0.0, -0.5, -0.2))"#,
    );
}
