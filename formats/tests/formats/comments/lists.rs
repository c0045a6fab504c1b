//! In every list and map of the format, comments go where their items go.

use lissom::{Blend, Cascade, Layer, Name, Play, Shape, StepKind};

use super::*;

/// Each item's comment is `// is` and a piece of its text.
const LISTS: &str = r#"(
    version: 1,
    models: [
        (file: "a/m.glb", textures: {
            "t1.png": "x.png", // is "t1.png"
            "t2.png": "y.png", // is "t2.png"
            "t3.png": "z.png", // is "t3.png"
        }),
        (file: "m.glb"), // is "m.glb"
        (file: "m3.glb"), // is m3.glb"
    ],
    nodes: [
        (name: "a", properties: {
            "p1": 1.0, // is : 1.0
            "p2": 2.0, // is : 2.0
            "p3": 3.0, // is : 3.0
        }),
        (name: "b", shape: Path(points: [
            (1.0, 0.0), // is (1.0,
            (2.0, 0.0), // is (2.0,
            (3.0, 0.0), // is (3.0,
        ])),
        (name: "c"),
    ],
    animations: {
        "one": Clip(length: 1.0),
        "two": Clip(length: 1.0),
        "three": Clip(length: 1.0),
        "mix": Mix([
            (animation: "one", weight: 0.1), // is 0.1
            (animation: "two", weight: 0.2), // is 0.2
            (animation: "three", weight: 0.3), // is 0.3
        ]),
        "space": Space(axes: [
            "x", // is "x"
            "y", // is "y"
        ], points: [
            (animation: "one", at: [
                7.0, // is 7.0
                8.0, // is 8.0
            ]),
            (animation: "two", at: [0.0, 2.0]), // is "two"
            (animation: "three", at: [3.0, 0.0]), // is "three"
        ]),
        "layers": Layers(base: "one", layers: [
            (animation: "two", mask: Some({
                "a": 0.25, // is 0.25
                "b": 0.5, // is 0.5
                "c": 0.75, // is 0.75
            })),
            (animation: "three"), // is "three"
        ]),
        "story": Timeline([
            Cascade(every: 0.1, nodes: [
                "a", // is "a
                "b", // is "b
                "c", // is "c
            ], steps: [Wait(1.0)]),
            Play(animation: "mix", over: 9.0, set: {
                "one": 0.4, // is 0.4
                "two": 0.6, // is 0.6
            }, tweens: [
                (parameter: "one", to: 0.1, over: 1.0), // is 0.1
                (parameter: "one", to: 0.2, at: 2.0, over: 1.0), // is 0.2
                (parameter: "one", to: 0.3, at: 4.0, over: 1.0), // is 0.3
            ]),
        ]),
    },
    imports: [
        (
            file: "i1.glb", // is i1.glb
            nodes: [
                (name: "n1"), // is "n1"
                (name: "n2"), // is "n2"
            ],
            animations: [
                (name: "c1"), // is "c1"
                (name: "c2"), // is "c2"
            ],
        ),
        (
            file: "i2.glb", // is i2.glb
        ),
    ],
)"#;

/// Changes the order or the length of a list, by giving the old place of each new item.
type Shuffle = fn(usize) -> Vec<usize>;

fn apply<T: Clone>(items: &mut Vec<T>, shuffle: Shuffle) {
    *items = shuffle(items.len()).into_iter().map(|from| items[from].clone()).collect();
}

fn blend<'a>(document: &'a mut Document, name: &str) -> &'a mut Blend {
    let Some(Motion::Blend(blend)) = document.scene.motion_mut(name) else { panic!("not a blend") };
    Arc::make_mut(blend)
}

fn layers(document: &mut Document) -> &mut Vec<Layer> {
    let Blend::Layers { layers, .. } = blend(document, "layers") else { panic!("not layers") };
    layers
}

fn steps(document: &mut Document) -> (&mut Cascade, &mut Play) {
    let Some(Motion::Timeline(story)) = document.scene.motion_mut("story") else { panic!("not a timeline") };
    let [first, second] = &mut Arc::make_mut(story).steps[..] else { panic!("not two steps") };
    let (StepKind::Cascade(cascade), StepKind::Play(play)) = (first.kind_mut(), second.kind_mut()) else {
        panic!("other steps")
    };
    (cascade, play)
}

/// Checks that each comment is marked as deleted or is beside its subject, and gives how many are marked.
#[track_caller]
fn count_deleted(text: &str) -> usize {
    assert_eq!(text.matches(" is ").count(), LISTS.matches(" is ").count(), "{text}");
    for (item, piece) in text.lines().filter_map(|line| line.split_once("// is ")) {
        assert!(item.contains(piece), "{piece} is not beside its subject in\n{text}");
    }
    text.matches("// [deleted ").count()
}

#[test]
fn through_reordering_and_deleting() {
    let lists: [fn(&mut Document, Shuffle); 16] = [
        |own, how| apply(&mut own.models, how),
        |own, how| apply(&mut own.models[0].textures, how),
        |own, how| apply(&mut own.imports, how),
        |own, how| apply(&mut own.imports[0].nodes, how),
        |own, how| apply(&mut own.imports[0].animations, how),
        |own, how| apply(Arc::make_mut(&mut own.scene.nodes), how),
        |own, how| apply(&mut own.scene.node_mut("a").unwrap().properties, how),
        |own, how| {
            let Some(Shape::Path { points, .. }) = &mut own.scene.node_mut("b").unwrap().shape else {
                panic!()
            };
            apply(points, how);
        },
        |own, how| {
            let Blend::Mix(inputs) = blend(own, "mix") else { panic!() };
            apply(inputs, how);
        },
        |own, how| {
            let Blend::Space { points, .. } = blend(own, "space") else { panic!() };
            apply(points, how);
        },
        |own, how| {
            let Blend::Space { axes, points } = blend(own, "space") else { panic!() };
            apply(axes, how);
            points.iter_mut().for_each(|point| apply(&mut point.at, how));
        },
        |own, how| apply(layers(own), how),
        |own, how| apply(layers(own)[0].mask.as_mut().unwrap(), how),
        |own, how| apply(&mut steps(own).0.nodes, how),
        |own, how| apply(&mut steps(own).1.set, how),
        |own, how| apply(&mut steps(own).1.tweens, how),
    ];
    let shuffles: [(Shuffle, bool); 3] = [
        (|count| (0..count).rev().collect(), false),
        (|count| (1..count).chain([0]).collect(), false),
        (|count| (1..count).collect(), true),
    ];
    let original = from_ron(LISTS).unwrap();
    for (list, (shuffle, deletes)) in lists.into_iter().flat_map(|list| shuffles.map(|own| (list, own))) {
        let mut document = original.clone();
        list(&mut document, shuffle);
        let text = to_ron(&document);
        assert_eq!(count_deleted(&text) > 0, deletes, "{text}");
        if document.compile().is_ok() {
            assert_eq!(count_deleted(&saved_like(&document, LISTS)), count_deleted(&text));
        }
        document.follow_comments();
        assert_eq!(to_ron(&document), text);
    }
}

#[test]
fn through_renaming_but_not_onto_another_node() {
    let mut document = from_ron(LISTS).unwrap();
    let name = Name::from("b2");
    document.scene.node_mut("b").unwrap().name = name.clone();
    document.scene.node_mut("a").unwrap().properties[0].0 = "glow".into();
    layers(&mut document)[0].mask.as_mut().unwrap()[1].0 = name.clone();
    steps(&mut document).0.nodes = vec![name, "c".into(), "a".into()];
    steps(&mut document).1.set[0].0 = "three".into();
    assert_eq!(count_deleted(&saved_like(&document, LISTS)), 0);

    steps(&mut document).0.nodes = vec!["c".into()];
    document.follow_comments();
    steps(&mut document).0.nodes = vec!["a".into()];
    assert!(to_ron(&document).contains("// [deleted member `c`] is \"c"));
}

#[test]
fn through_saving_where_one_model_takes_the_path_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let document = Document { folder: Some(folder.path().into()), ..from_ron(LISTS).unwrap() };
    let text = to_ron(&document.rebased(&folder.path().join("a")));
    assert!(text.contains("(file: \"../m.glb\"), // is \"m.glb\"") && !text.contains("[deleted"), "{text}");
}

#[test]
fn a_point_that_moves_to_where_another_was_keeps_its_own_comment() {
    let mut document = from_ron(LISTS).unwrap();
    let Some(Shape::Path { points, .. }) = &mut document.scene.node_mut("b").unwrap().shape else { panic!() };
    points.iter_mut().for_each(|point| point[0] += 1.0);
    assert!(to_ron(&document).contains("(2.0, 0.0), // is (1.0,"));
}
