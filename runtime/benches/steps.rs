//! What each motion step costs against a tween: `cargo bench -p lissom --bench steps`.
//!
//! Each moves the translation of 1 or of 256 nodes, and is sampled at seeded random times while it is under way.
//! A figure is the quickest of 200 rounds, and the steps take turns within a round.

use std::hint::black_box;
use std::time::Instant;

use lissom::*;

const TIMES: usize = 256;

fn steps() -> Vec<(&'static str, Step)> {
    let (place, goal) = ("*/translation", [3.0, 0.0, 1.0]);
    vec![
        ("Tween", Tween::to(place, goal, 2.0).into()),
        ("Throw", Throw::to("*", goal, 2.0).into()),
        ("Throw with drag", Throw::to("*", goal, 2.0).drag(0.8).into()),
        ("Throw with 6 bounces", Throw::lob("*", goal, 2.0).bounces(6).into()),
        ("Spring, underdamped", Spring::to(place, goal).damping(0.3).into()),
        ("Spring, critical", Spring::to(place, goal).damping(1.0).into()),
        ("Spring, overdamped", Spring::to(place, goal).damping(2.0).into()),
        ("Float", Float::new("*", 1.0).into()),
        ("Wiggle", Wiggle::new(place, 0.2, 2.0).into()),
        ("Wiggle of 3 octaves", Wiggle { octaves: 3, ..Wiggle::new(place, 0.2, 2.0) }.into()),
        ("Follow", Follow::new("*", "path", 2.0).into()),
        ("Follow, facing", Follow { face: Some([1.0, 0.0, 0.0]), ..Follow::new("*", "path", 2.0) }.into()),
    ]
}

fn nanoseconds(count: usize) -> Vec<f64> {
    let names: Vec<_> = (0..count).map(|index| format!("n{index}")).collect();
    let path = Node { shape: Shape::all().into_iter().find(|own| own.name() == "Path"), ..Node::new("path") };
    let scene = Scene::new(names.iter().map(|name| Node::new(&**name)).chain([path]));
    // Staggered a little, so that no two nodes are at the same point of their step.
    let each = |step| Timeline::new().cascade(Cascade::each(0.0005, names.iter().map(|name| &**name), step));
    let library = steps().into_iter().fold(scene, |scene, (name, step)| scene.with(name, each(step)));
    let (library, mut rng) = (library.compile().expect("the scene is valid"), fastrand::Rng::with_seed(1));
    let (mut pose, mut best) = (library.rest_pose(), vec![f64::MAX; library.animations().len()]);
    for _ in 0..200 {
        for (animation, best) in library.animations().iter().zip(&mut best) {
            let (first, last) =
                (0.0005 * count as f64, animation.duration().seconds() - 0.0005 * count as f64);
            let times = [(); TIMES].map(|()| Time::from_seconds(first + rng.f64() * (last - first)));
            let start = Instant::now();
            times.iter().for_each(|time| animation.sample(*time, black_box(&mut pose)));
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / (TIMES * count) as f64);
        }
    }
    best
}

fn main() {
    let (one, many) = (nanoseconds(1), nanoseconds(256));
    println!("| Step | 1 node, ns | × tween | 256 nodes, ns each | × tween |\n|---|---|---|---|---|");
    for (((name, _), own), each) in steps().into_iter().zip(&one).zip(&many) {
        println!("| {name} | {own:.1} | {:.1} | {each:.1} | {:.1} |", own / one[0], each / many[0]);
    }
}
