use std::sync::Arc;

use fastrand::Rng;
use glam::{DMat4, DQuat, EulerRot, Mat4, Vec3};
use lissom::*;

use crate::random;
use crate::support::*;

fn clip_mut(scene: &mut Scene) -> &mut Clip {
    let Motion::Clip(clip) = &mut scene.animations[0].motion else { unreachable!() };
    Arc::make_mut(clip)
}

#[test]
fn a_one_key_track_does_not_hide_later_tracks() {
    let clip = still("a/opacity", 3.0).track("b/opacity", Track::new([Key::new(0.0, 7.0)]));
    let library = scene(&["a", "b"]).with("pose", clip).compile().unwrap();
    for time in [-1.0, 0.0, 9.0] {
        assert_eq!(
            ["a/opacity", "b/opacity"].map(|target| number(&library, "pose", target, time)),
            [3.0, 7.0]
        );
    }
}

#[test]
fn extrapolation_stops_at_the_clips_length() {
    let track = Track::new([linear(1.0, 1.0), linear(2.0, 2.0)])
        .extrapolate(Extrapolation::Linear, Extrapolation::Linear);
    let library = scene(&["a"])
        .with("clip", Clip::new().track("a/translation.x", track).length(3.0))
        .compile()
        .unwrap();
    assert_eq!(
        [-5.0, 0.5, 2.5, 9.0].map(|time| number(&library, "clip", "a/translation.x", time)),
        [0.0, 0.5, 2.5, 3.0]
    );
    let (clip, x) = (library.animation("clip").unwrap(), library.rig().channel("a/translation.x").unwrap());
    assert_eq!(
        [-1.0, 0.0, 3.0, 3.5].map(|time| clip.derivatives(x, 0, s(time)).velocity),
        [0.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn every_layout_and_simd_level_gives_the_bits_of_the_bare_curves() {
    for seed in 0..25 {
        let rng = &mut Rng::with_seed(seed);
        let count = [3, 16, 17, 40][seed as usize % 4];
        let nodes = random::nodes(rng, count);
        let clips = [random::clip(rng, &nodes), random::clip(rng, &nodes)];
        let scene = Scene::new(nodes).with("a", clips[0].clone()).with("b", clips[1].clone());
        let (packed, editable) = (scene.compile().unwrap(), Compiler::default().compile(&scene).unwrap());
        let mut used = packed.rest_pose();
        for (name, clip) in ["a", "b"].into_iter().zip(&clips).cycle().take(8) {
            let time = random::any_time(rng, clip.duration());
            assert_every_way_agrees(
                &packed,
                packed.animation(name).unwrap(),
                time,
                Parameters::DEFAULTS,
                &mut used,
            );
            let mut expected = packed.rest_pose();
            for (target, track) in &clip.tracks {
                let channel = packed.rig().channel(target).unwrap();
                let curve =
                    if channel.is_rotation() { Curve::rotation(track) } else { Curve::new(track) }.unwrap();
                let mut value = vec![0.0; channel.width()];
                curve.sample(time.clamp(Time::ZERO, clip.duration()), &mut value);
                expected.set(channel, &value);
            }
            assert_eq!(used, expected, "seed {seed}");
            assert_eq!(pose_at(&editable, name, time, &[]), expected, "seed {seed}");
        }
    }
}

#[test]
fn packed_forms_keep_within_their_bounds_and_agree_with_themselves() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let nodes = random::nodes(rng, [2, 20][seed as usize % 2]);
        let mut clip = random::clip(rng, &nodes);
        if seed % 4 < 2 {
            // Off the grid and minutes long, so that tracks keep their own keys, at rounded times.
            for (_, track) in &mut clip.tracks {
                let stretch = 50.0 + rng.f64();
                Arc::make_mut(track).keys =
                    track.keys.iter().map(|key| Key { time: key.time.scaled(stretch), ..key }).collect();
            }
        }
        let scene = Scene::new(nodes).with("clip", clip.clone());
        let (exact, mut compiler) = (scene.compile().unwrap(), Compiler::default());
        compiler.compile(&scene).unwrap();
        for packing in [Packing::Fastest, Packing::Smallest] {
            let packed = scene.compile_with(packing).unwrap();
            let (animation, mut got) = (packed.animation("clip").unwrap(), packed.rest_pose());
            for time in
                (0..6).map(|_| random::any_time(rng, clip.duration())).chain([Time::ZERO, clip.duration()])
            {
                assert_every_way_agrees(&packed, animation, time, Parameters::DEFAULTS, &mut got);
                let mut want = pose_at(&exact, "clip", time, &[]);
                for (target, _) in &clip.tracks {
                    let channel = exact.rig().channel(target).unwrap();
                    let (a, b) = (got.get(channel), want.get(channel));
                    let is_near = |component: usize| {
                        let (low, high) = compiler.curve("clip", target).unwrap().bounds(
                            component,
                            Time::ZERO,
                            clip.duration(),
                        );
                        (a[component] - b[component]).abs() <= Packing::RANGE_ERROR * (high - low)
                    };
                    let is_within = match channel.is_rotation() {
                        true => degrees_between(wide(&a), wide(&b)) <= Packing::ROTATION_ERROR.into(),
                        false => (0..channel.width()).all(is_near),
                    };
                    assert!(is_within, "seed {seed}, {packing:?}, {target} at {time:?}: {a:?}, not {b:?}");
                    want.set(channel, &a);
                }
                assert_eq!(got, want);
            }
        }
    }
}

#[test]
fn derivatives_do_not_depend_on_the_layout() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let nodes = random::nodes(rng, 12);
        let scene = Scene::new(nodes.clone()).with("clip", random::clip(rng, &nodes));
        let libraries = [scene.compile().unwrap(), Compiler::default().compile(&scene).unwrap()];
        for channel in channels(libraries[0].rig()) {
            let time = random::grid_time(rng, 40);
            let [packed, loose] =
                libraries.each_ref().map(|library| library.animations()[0].derivatives(channel, 0, time));
            assert_eq!(packed, loose, "seed {seed}, {channel:?} at {time:?}");
        }
    }
}

#[test]
fn recompiling_after_edits_gives_the_bits_of_compiling_afresh() {
    let rng = &mut Rng::with_seed(7);
    let mut long = |width| {
        Track::new(
            (0..2600).map(|frame| random::key(rng, Time::from_frames(frame, 20), width, width == 4, true)),
        )
    };
    let clip = Clip::new()
        .track("a/rotation", long(4))
        .track("a/opacity", long(1).extrapolate(Extrapolation::Hold, Extrapolation::Offset));
    let (mut scene, mut compiler) = (scene(&["a"]).with("clip", clip.length(140.0)), Compiler::default());
    for round in 0..60 {
        let (target, track) = &mut clip_mut(&mut scene).tracks[round % 2];
        let (target, keys, width) =
            (target.clone(), &mut Arc::make_mut(track).keys, if round % 2 == 0 { 4 } else { 1 });
        // Edits cluster at the ends and where chunks meet.
        let index = (rng.usize(0..7) * 512 + rng.usize(0..5)).saturating_sub(2).min(keys.len() - 1);
        let time = keys.time(index).unwrap();
        let new =
            (0..rng.usize(0..3)).map(|_| random::key(rng, time, width, width == 4, true)).collect::<Vec<_>>();
        keys.splice(index..index + 1, new);
        let earlier = compiler.curve("clip", &target).cloned();
        let (edited, fresh) = (compiler.compile(&scene).unwrap(), scene.compile().unwrap());
        if let Some((earlier, now)) = earlier.zip(compiler.curve("clip", &target)) {
            let spans = now.differences(&earlier);
            let times = (-8..8).map(|step| time + s(0.02) * step).chain((-1..30).map(|step| s(5.0) * step));
            let same: Vec<_> = times.filter(|time| !spans.iter().any(|span| span.contains(time))).collect();
            // An edit of a rotation may change the sign of all later keys.
            assert!(width == 4 || same.len() >= 4, "round {round}: {spans:?}");
            assert!(same.iter().all(|time| now.value(*time) == earlier.value(*time)), "round {round}");
        }
        for time in (-8..8).map(|step| time + s(0.02) * step).chain([s(0.01), s(129.9), s(135.0)]) {
            assert_eq!(
                pose_at(&edited, "clip", time, &[]),
                pose_at(&fresh, "clip", time, &[]),
                "round {round} at {time:?}"
            );
        }
        let track = clip_mut(&mut scene.clone()).find(&target).unwrap().clone();
        let whole = if width == 4 { Curve::rotation(&track) } else { Curve::new(&track) }.unwrap();
        let (from, to) = (time - s(rng.f64() * 60.0), time + s(rng.f64() * 0.3));
        assert_eq!(compiler.curve("clip", &target).unwrap().bounds(0, from, to), whole.bounds(0, from, to));
        assert_eq!(compiler.curve("clip", &target).unwrap().extrema(0, from, to), whole.extrema(0, from, to));
    }
}

#[test]
fn editing_one_key_of_a_long_track_costs_little() {
    let track =
        Track::new((0..200_000).map(|frame| Key::new(Time::from_frames(frame, 60), (frame % 7) as f32)));
    let (mut scene, mut compiler) =
        (scene(&["a"]).with("clip", Clip::new().track("a/opacity", track.clone())), Compiler::default());
    let first = allocation_counter::measure(|| drop(compiler.compile(&scene).unwrap()));
    let keys = &mut clip_mut(&mut scene).find_mut(&"a/opacity".into()).unwrap().keys;
    keys.update(100_000, |key| key.value[0] = 9.0);
    assert!(keys.bytes_apart_from(&track.keys) < 20_000);
    let second = allocation_counter::measure(|| drop(compiler.compile(&scene).unwrap()));
    assert!(second.bytes_total * 50 < first.bytes_total);
}

#[test]
fn a_failed_compile_leaves_the_compiler_as_it_was() {
    let (good, mut compiler) =
        (scene(&["a"]).with("clip", ramp("a/opacity", 0.0, 1.0, 1.0)), Compiler::default());
    compiler.compile(&good).unwrap();
    compiler.compile(&scene(&["a"]).with("clip", ramp("a/opacity", 0.0, f32::NAN, 1.0))).unwrap_err();
    assert_eq!(compiler.curve("clip", &"a/opacity".into()).unwrap().value(s(0.5)), 0.5);
}

#[test]
fn world_matrices_match_glam_on_every_simd_level() {
    fn expected(nodes: &[Node], node: &Node) -> DMat4 {
        let [x, y, z] = node.angles.map(|degrees| f64::from(degrees).to_radians());
        let rotation = wide(&node.rotation) * DQuat::from_euler(EulerRot::ZYX, z, y, x);
        let local = DMat4::from_scale_rotation_translation(
            Vec3::from(node.scale).into(),
            rotation,
            Vec3::from(node.translation).into(),
        );
        nodes
            .iter()
            .find(|other| node.parent.as_ref() == Some(&other.name))
            .map_or(local, |parent| expected(nodes, parent) * local)
    }
    for seed in 0..20 {
        let nodes = random::nodes(&mut Rng::with_seed(seed), 1 + 3 * seed as usize);
        let mut pose = Scene::new(nodes.clone()).compile().unwrap().rest_pose();
        let world = World::from(&pose);
        for (id, node) in pose.rig().nodes().zip(&nodes) {
            let want = expected(&nodes, node).as_mat4().to_cols_array();
            assert_all_near(world.matrix(id).0.as_flattened(), &want, 2e-5);
            assert_all_near(pose.world_matrix(id).0.as_flattened(), &want, 2e-5);
        }
        for (_, level) in SimdLevel::available() {
            pose.set_simd(level);
            assert_eq!(World::from(&pose).matrices(), world.matrices());
        }
    }
}

#[test]
fn skinning_matrices_undo_the_bind_pose() {
    let pose = Scene::new(random::nodes(&mut Rng::with_seed(3), 6)).compile().unwrap().rest_pose();
    let (world, joints) = (World::from(&pose), pose.rig().nodes().rev().collect::<Vec<_>>());
    let inverse = |joint: &NodeId| {
        Matrix(Mat4::from_cols_array_2d(&world.matrix(*joint).0).inverse().to_cols_array_2d())
    };
    for matrix in world.skinning_matrices(&joints, &joints.iter().map(inverse).collect::<Vec<_>>()) {
        assert_all_near(matrix.0.as_flattened(), Matrix::IDENTITY.0.as_flattened(), 1e-4);
    }
}

#[test]
fn a_pose_follows_a_reloaded_library() {
    let mut pose = scene(&["a"]).compile().unwrap().rest_pose();
    let reloaded = random::full_scene(&mut Rng::with_seed(1), 20).compile().unwrap();
    reloaded.animation("steered").unwrap().sample(s(2.0), &mut pose);
    assert_eq!(pose, pose_at(&reloaded, "steered", s(2.0), &[]));
}

#[test]
fn playing_allocates_nothing() {
    let mut scene = random::full_scene(&mut Rng::with_seed(2), 20);
    let extra = [
        Node::new("upper"),
        Node::child("lower", "upper"),
        Node { reach: Some(Reach::new("n0")), ..Node::child("end", "lower") },
    ];
    Arc::make_mut(&mut scene.nodes).extend(extra.map(|node| Node { translation: [0.0, 1.0, 0.0], ..node }));
    let library = scene.compile().unwrap();
    let [mut pose, mut other, mut mixed] = [(); 3].map(|()| library.rest_pose());
    let (mut world, mut parameters, mut fader) =
        (World::from(&pose), library.parameters(), Crossfader::new());
    let (root, mask) = (Root::new(library.rig().node("n1").unwrap()), Mask::all(library.rig()));
    let counted = allocation_counter::measure(|| {
        for (frame, animation) in library.animations().iter().cycle().take(64).enumerate() {
            parameters.set("x", frame as f32 / 64.0).unwrap();
            animation.sample_with(Time::from_frames(frame as i64, 10), &parameters, &mut pose);
            std::hint::black_box(animation.events(s(-1.0), s(9.0)).count());
            fader.play(animation, 0.3);
            let passed = fader.advance(&library, &parameters, s(0.1));
            std::hint::black_box((passed.root_motion(&root), passed.count()));
            fader.sample(&library, &parameters, &mut other);
            mixed.blend(&[(&pose, 1.0), (&other, 1.0)]);
            mixed.overlay(&pose, &mask, 0.5);
            mixed.pin(&root);
            world.update(&mixed);
        }
    });
    assert_eq!(counted.count_total, 0);
}
