//! glTF models: skins, morph targets, textures, culling and missing files.

use std::path::Path;

use glam::{Vec2, Vec3};
use lissom::{Clip, Key, Node, Root, Scene, Shape, Time, Track, World};
use lissom_formats::Document;
use lissom_stage::{Framing, Link, Performance, Picture, Posed, Scenery};
use tempfile::TempDir;

use crate::support::{CAMERA, document, has_gpu, pixel, still};

/// A square from -1 to 1 that faces z. Its morph target raises the top edge by 2. With the skin, the left edge
/// follows node 1 and the right edge node 2, by a weight that is not normalised.
fn write_model(material: &str, skin: &str) -> TempDir {
    let positions = [-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, -1.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    let morph = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 2.0, 0.0];
    let uvs = [0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0];
    let weights = [1.0, 0.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0].repeat(2);
    let floats = [&positions[..], &morph, &uvs, &weights].concat().into_iter().flat_map(f32::to_le_bytes);
    let bytes: Vec<_> = floats.chain([0, 1, 0, 0].repeat(4)).collect();
    let accessors = [(0, 5126, 3), (48, 5126, 3), (96, 5126, 2), (128, 5126, 4), (192, 5121, 4)].map(|(at, kind, width)| {
        format!(r#"{{"bufferView": 0, "byteOffset": {at}, "componentType": {kind}, "count": 4, "type": "VEC{width}"}}"#)
    });
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "square.bin", "byteLength": 208}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 208}}], "accessors": [{}],
        "nodes": [{{"mesh": 0 {skin}}}, {{}}, {{}}], "skins": [{{"joints": [1, 2]}}],
        "meshes": [{{"primitives": [{{"mode": 5, "material": 0, "targets": [{{"POSITION": 1}}],
            "attributes": {{"POSITION": 0, "TEXCOORD_0": 2, "WEIGHTS_0": 3, "JOINTS_0": 4}}}}]}}],
        "materials": [{{"extensions": {{"KHR_materials_unlit": {{}}}} {material}}}],
        "textures": [{{"source": 0, "sampler": 0}}], "samplers": [{{"magFilter": 9728}}],
        "images": [{{"uri": "my%20paint.png"}}]}}"#,
        accessors.join(",")
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("square.gltf"), json).unwrap();
    std::fs::write(folder.path().join("square.bin"), bytes).unwrap();
    folder
}

/// The model's nodes, changed by `pose`, before [`CAMERA`].
fn posed(folder: &Path, pose: impl FnOnce(&mut Vec<lissom::Node>)) -> Document {
    let mut model = lissom_formats::load(folder.join("square.gltf")).unwrap();
    let nodes = std::sync::Arc::make_mut(&mut model.scene.nodes);
    pose(nodes);
    nodes.push(document(CAMERA, "").scene.nodes[0].clone());
    model
}

const TEXTURED: &str = r#", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}"#;

/// Red at the top left, and clear elsewhere.
fn write_paint(path: &Path) {
    let color = |x, y| if (x, y) == (0, 0) { [255, 0, 0, 255] } else { [0, 0, 255, 0] };
    image::RgbaImage::from_fn(2, 2, |x, y| color(x, y).into()).save(path).unwrap();
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_morphs_but_not_its_own_node() {
    let folder = write_model("", r#", "skin": 0"#);
    let document = posed(folder.path(), |nodes| {
        (nodes[0].translation, nodes[0].weights) = ([-3.0, -3.0, 0.0], vec![0.5]);
        nodes[2].translation = [2.0, 0.0, 0.0];
    });
    if has_gpu() {
        let image = still(&document);
        let covered = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 127).map(|(x, y, _)| [x, y]);
        // From x = -1 to 3, and y = 2 down to -1.
        let expected = (30..60).flat_map(|y| (40..80).map(move |x| [x, y]));
        assert!(covered.eq(expected));
    }
}

#[test]
fn backs_are_culled_unless_double_sided_and_a_mirror_keeps_the_front() {
    let cases = [
        ("", 180.0, 1.0, 0),
        ("", 0.0, -1.0, 255),
        ("", 180.0, -1.0, 0),
        (r#", "doubleSided": true"#, 180.0, 1.0, 255),
    ];
    for (material, turn, mirror, alpha) in cases.into_iter().filter(|_| has_gpu()) {
        let folder = write_model(material, "");
        let document = posed(folder.path(), |nodes| (nodes[0].angles[1], nodes[0].scale[0]) = (turn, mirror));
        assert_eq!(pixel(&still(&document), 0.0, 0.0)[3], alpha, "{material} turned {turn}, scaled {mirror}");
    }
}

#[test]
fn a_texture_is_upright_and_its_alpha_counts_only_when_the_material_says() {
    for (mode, elsewhere) in [("OPAQUE", [0, 0, 255, 255]), ("MASK", [0; 4]), ("BLEND", [0; 4])] {
        let folder = write_model(&format!(r#"{TEXTURED}, "alphaMode": "{mode}""#), "");
        write_paint(&folder.path().join("my paint.png"));
        if has_gpu() {
            let image = still(&posed(folder.path(), |_| ()));
            assert_eq!(
                [pixel(&image, -0.5, 0.5), pixel(&image, -0.5, -0.5)],
                [[255, 0, 0, 255], elsewhere],
                "{mode}"
            );
        }
    }
}

#[test]
fn missing_files_are_named_and_relinking_survives_saving_elsewhere() {
    let folder = write_model(TEXTURED, "");
    let links = |document: &Document| {
        let scenery = Scenery::new(document, &document.scene.compile().unwrap());
        scenery.missing().iter().map(|missing| missing.link.clone()).collect::<Vec<_>>()
    };
    let mut document = posed(folder.path(), |_| ());
    assert_eq!(links(&document), [Link::Texture { model: 0, name: "my paint.png".into() }]);

    write_paint(&folder.path().join("found.png"));
    document.models[0].textures.push(("my paint.png".into(), "found.png".into()));
    let elsewhere = tempfile::tempdir().unwrap();
    lissom_formats::save(&document, elsewhere.path().join("saved.ron")).unwrap();
    let saved = lissom_formats::load(elsewhere.path().join("saved.ron")).unwrap();
    assert_eq!(links(&saved), []);

    std::fs::remove_file(folder.path().join("square.gltf")).unwrap();
    assert_eq!(links(&saved), [Link::Model(0)]);
}

#[test]
fn a_damaged_primitive_is_left_out_with_its_place_and_cause() {
    let folder = write_model("", "");
    let path = folder.path().join("square.gltf");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace(r#""mode": 5"#, r#""mode": 1"#))
        .unwrap();
    let document = posed(folder.path(), |_| ());
    let scenery = Scenery::new(&document, &document.scene.compile().unwrap());
    assert!(
        matches!(scenery.warnings(), [one] if one.ends_with("mesh 0, primitive 0: points and lines are not drawn"))
    );
}

#[test]
fn every_shared_model_is_read_whole_and_stays_in_the_frame() {
    let Some(shared) = std::env::var_os("LISSOM_SHARED") else {
        return eprintln!("skipped: LISSOM_SHARED is not set");
    };
    let (mut paths, mut count, size) =
        (vec![Path::new(&shared).join("corpus/gltf")], 0, Vec2::new(160.0, 90.0));
    while let Some(path) = paths.pop() {
        paths.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.extension().is_none_or(|extension| extension != "glb" && extension != "gltf") {
            continue;
        }
        let loaded = lissom_formats::load_with_warnings(&path).unwrap();
        let (library, mut scenery) = (&loaded.library, Scenery::new(&loaded.document, &loaded.library));
        assert_eq!(scenery.warnings(), [""; 0]);
        let played = Performance {
            library,
            animation: library.animations().last(),
            parameters: &library.parameters(),
            pinned: None,
        };
        let view = Framing::of_render(&mut scenery, played, size).orbit.view(size);
        let (mut pose, mut world) = (library.rest_pose(), World::default());
        played.sample(played.duration().scaled(0.437), &mut pose);
        let picture = scenery.picture(Posed::update(&pose, &mut world), Vec3::Z, |_| true);
        let is_inside = |point| view.project(point).is_some_and(|at| at.clamp(Vec2::ZERO, size) == at);
        assert!(!picture.is_empty() && picture.positions().all(is_inside), "{}", path.display());
        count += 1;
    }
    assert!(count > 20);
}

#[test]
fn an_impatient_scenery_leaves_a_model_out_until_another_thread_has_read_it() {
    let folder = write_model("", "");
    let document = lissom_formats::load(folder.path().join("square.gltf")).unwrap();
    let (library, mut scenery) = (document.compile().unwrap(), Scenery::impatient());
    scenery.bind(&document, &library);
    assert!(scenery.is_loading() && scenery.is_bare() && scenery.missing().is_empty());
    while !scenery.bind(&document, &library) {
        std::thread::yield_now();
    }
    assert!(!scenery.is_loading() && !scenery.is_bare());
    assert_eq!(scenery.missing(), Scenery::new(&document, &library).missing());
}

#[test]
fn a_skeleton_is_drawn_the_same_beside_a_larger_one() {
    if !has_gpu() {
        return;
    }
    let small = r#"(name: "a"), (name: "b", parent: "a", translation: (0, 4, 0))"#;
    let giant =
        r#"(name: "c", translation: (500, 0, 0)), (name: "d", parent: "c", translation: (0, 400, 0))"#;
    let [none, alone, beside] = [String::new(), small.into(), format!("{small}, {giant}")]
        .map(|nodes| still(&document(&format!("{CAMERA}, {nodes}"), "")));
    assert!(alone == beside && alone != none);
}

#[test]
fn a_texture_file_in_another_format_is_named_by_it() {
    for (start, format) in [(&b"RIFF\0\0\0\0WEBPVP8 "[..], "WebP"), (b"\xabKTX 20\xbb\r\n\x1a\n", "KTX2")] {
        let folder = write_model(TEXTURED, "");
        std::fs::write(folder.path().join("my paint.png"), start).unwrap();
        let document = posed(folder.path(), |_| ());
        let scenery = Scenery::new(&document, &document.compile().unwrap());
        assert_eq!(scenery.missing()[0].cause, format!("it is {format}, and only PNG and JPEG are drawn"));
    }
}

#[test]
fn bones_stay_slim_in_a_view_much_smaller_than_their_skeleton() {
    let nodes = [Node::new("hip"), Node { translation: [0.0, 100.0, 0.0], ..Node::child("head", "hip") }];
    let document = Document::from(Scene::new(nodes));
    let (library, mut scenery) = (document.compile().unwrap(), Scenery::default());
    scenery.bind(&document, &library);
    let pose = library.rest_pose();
    let world = World::from(&pose);
    let reach = |scenery: &Scenery| {
        let mut picture = Picture::default();
        scenery
            .skeleton()
            .draw(&mut picture, Posed { pose: &pose, world: &world }, true, |_| Some(Vec3::ONE));
        picture.positions().map(|at| at.x.abs()).fold(0.0, f32::max)
    };
    assert!(reach(&scenery) > 0.5);
    scenery.slim_bones_for(2.0);
    assert!((0.005..0.05).contains(&reach(&scenery)), "{}", reach(&scenery));
}

#[test]
fn no_bone_leads_to_a_pole() {
    let text = r#"(version: 1, nodes: [(name: "pelvis"), (name: "hip", parent: "pelvis", translation: (0.2, 0.0, 0.0)),
        (name: "knee", parent: "hip", translation: (0.0, -1.0, 0.0)),
        (name: "foot", parent: "knee", translation: (0.0, -1.0, 0.0), reach: (target: "goal", pole: "pole")),
        (name: "goal", translation: (0.0, -2.0, 0.0)), (name: "pole", parent: "pelvis", translation: (0.0, 0.0, 3.0))])"#;
    let document = lissom_formats::from_ron(text).unwrap();
    let library = document.compile().unwrap();
    let (pose, scenery) = (library.rest_pose(), Scenery::new(&document, &library));
    let world = World::from(&pose);
    let segments = scenery.skeleton().segments(Posed { pose: &pose, world: &world });
    let bones = segments.filter(|(_, [from, to])| from != to).map(|(owner, _)| &**library.rig().name(owner));
    assert_eq!(bones.collect::<Vec<_>>(), ["pelvis", "hip", "knee"]);
}

#[test]
fn what_plays_in_place_is_framed_where_it_stands() {
    let walk = Track::new([Key::new(Time::ZERO, 0.0), Key::new(Time::from_seconds(1.0), 20.0)]);
    let ball = Node { shape: Some(Shape::Sphere { radius: 1.0 }), ..Node::new("ball") };
    let document =
        Document::from(Scene::new([ball]).with("go", Clip::new().track("ball/translation.x", walk)));
    let library = &document.compile().unwrap();
    let middle = |pinned| {
        let (animation, parameters) = (library.animations().first(), &library.parameters());
        let played = Performance { library, animation, parameters, pinned };
        Framing::new(&mut Scenery::new(&document, library), played, Vec2::new(160.0, 90.0), 30).orbit.focus.x
    };
    assert!(middle(None) > 5.0);
    assert!(middle(Some(Root::new(library.rig().node("ball").unwrap()))).abs() < 0.5);
}
