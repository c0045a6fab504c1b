use lissom::{Library, Time, World};

/// The world at every 120th of a second through one lap.
fn frames(library: &Library, animation: &str) -> Vec<World> {
    let (animation, mut pose) = (library.animation(animation).unwrap(), library.rest_pose());
    let times =
        (0..).map(|frame| Time::from_frames(frame, 120)).take_while(|time| *time <= animation.duration());
    let world_at = |time| {
        let mut world = World::default();
        animation.sample(time, &mut pose);
        world.update(&pose);
        world
    };
    times.map(world_at).collect()
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

#[test]
fn the_legs_always_reach_the_shoes() {
    let library = crate::library("figure.ron");
    for animation in ["idle", "walk", "run", "cheer", "stroll"] {
        for (frame, world) in frames(&library, animation).iter().enumerate() {
            let at = |name: String| world.position(library.rig().node(&name).unwrap());
            let gaps =
                ["l", "r"].map(|side| distance(at(format!("ankle.{side}")), at(format!("socket.{side}"))));
            assert!(gaps.iter().all(|gap| *gap < 0.005), "{animation}, frame {frame}: {gaps:?}");
        }
    }
}

#[test]
fn a_planted_foot_does_not_slide() {
    let library = crate::library("figure.ron");
    for (animation, stance_frames) in [("idle", 360), ("walk", 72), ("run", 21)] {
        let (frames, heel) = (frames(&library, animation), library.rig().node("heel.l").unwrap());
        let landed = frames[0].position(heel);
        assert_eq!(landed[1], 0.0);
        assert!(frames[..=stance_frames].iter().all(|world| distance(world.position(heel), landed) < 1e-5));
    }
}

#[test]
fn every_cycle_ends_in_the_pose_that_it_began_in() {
    let library = crate::library("figure.ron");
    for animation in ["idle", "walk", "run", "wave", "cheer"] {
        let frames = frames(&library, animation);
        let (first, last) = (&frames[0], frames.last().unwrap());
        let [_, _, travel] = last.position(library.rig().node("figure").unwrap());
        for node in library.rig().nodes() {
            let [x, y, z] = first.position(node);
            assert!(distance([x, y, z + travel], last.position(node)) < 1e-4, "{animation}");
        }
    }
}
