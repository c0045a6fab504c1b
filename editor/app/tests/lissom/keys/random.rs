//! Thousands of random commands, drags and cancels, through the whole command table.

use fastrand::Rng;
use lissom::{Extrapolation, Interpolation, Motion};
use lissom_editor::command::Command;
use lissom_editor::key_view::key_edit;
use lissom_editor::view::Region;
use lissom_editor::{App, Editor};
use lissom_formats::{from_ron, to_ron};
use lissom_model::keys::{self, HandleMove, KeySelection, OpenTrack, Side, TimeMap, ValueMap};

use super::*;

fn scene(random: &mut Rng) -> Scene {
    let mut keys = |width: usize, kind: Interpolation| {
        let key = |frame: i64| {
            let value: lissom::Value = (0..width).map(|_| random.f32() * 2.0 - 1.0).collect();
            Key::new(Time::from_frames(frame * 12 + random.i64(0..8), 60), value).interpolation(kind)
        };
        Track::new((0..6).map(key))
    };
    let clip = Clip::new()
        .track("arm.L/rotation", keys(4, Interpolation::Linear))
        .track("arm.L/translation", keys(3, Interpolation::Linear))
        .track(
            "arm.R/angles.z",
            keys(1, Interpolation::Hermite).extrapolate(Extrapolation::Loop, Extrapolation::Offset),
        )
        .track("body/scale", keys(3, Interpolation::Hermite))
        .track("body/opacity", keys(1, Interpolation::Step))
        .event(0.5, "step");
    Scene::new([Node::new("body"), Node::child("arm.L", "body"), Node::child("arm.R", "body")])
        .with("walk", clip)
}

/// Opens a clip that has keys, undoing as far as it takes if they were all deleted.
fn return_to_keys(Editor { session, .. }: &mut Editor) {
    loop {
        let has_keys = |motion: &Motion| matches!(motion, Motion::Clip(clip) if !clip.tracks.is_empty());
        match session.scene().animations.iter().find(|source| has_keys(&source.motion)).cloned() {
            Some(source) => return session.select(|selection| selection.open(Some(source.name))),
            None => session.undo(),
        }
    }
}

fn select_some(editor: &mut Editor, random: &mut Rng) {
    let mut chosen = KeySelection::default();
    if let Some((_, clip)) = editor.session.clip() {
        for (target, track) in random.choose_multiple(clip.tracks.iter(), 2) {
            let (start, part) = (random.usize(..track.keys.len()), random.usize(..keys::width(track)));
            chosen.insert(&CurveId::new(target.clone(), part), start..start + random.usize(1..5));
        }
        chosen.events.insert(0..random.usize(0..2));
    }
    editor.session.select(|selection| selection.keys = chosen);
    editor.session.seek(Time::from_frames(random.i64(0..90), 60));
}

/// A few frames of a move, scale or handle drag, which is then kept or cancelled.
fn drag_in_model(editor: &mut Editor, random: &mut Rng) {
    let Some(clip) = editor.session.clip().map(|(_, clip)| clip.clone()) else { return };
    let (view, before, selection) = (
        editor.view.keys.clone(),
        editor.session.document().clone(),
        editor.session.selection().keys.clone(),
    );
    let grab = view.grab(&clip, &selection, editor.session.frame_rate());
    let handle = selection.curves().next().filter(|_| random.bool());
    for _ in 0..3 {
        let [a, b, c, d] = [(); 4].map(|()| random.f64() * 4.0 - 2.0);
        let (side, breaks, snap) =
            (Side::BOTH[random.usize(..2)], random.bool(), random.bool().then(Default::default));
        let change = key_edit(|clip, selection| match &handle {
            Some((curve, indices)) => {
                let mut open = OpenTrack::new(clip, &curve.target, view.rotations()).unwrap();
                let (index, weight) = (indices.first().unwrap(), breaks.then_some(b as f32));
                open.move_handle(HandleMove {
                    index,
                    part: curve.part,
                    side,
                    slope: a as f32,
                    weight,
                    breaks,
                });
                open.save(clip);
            }
            None => {
                let time = TimeMap { pivot: 0.5.into(), scale: a, shift: b.into(), snap };
                *selection = grab.apply(clip, time, |_| ValueMap { scale: c, shift: d });
            }
        });
        editor.session.drag("Drag", view.linked(change)).unwrap();
        let count = |clip: &Clip| clip.tracks.iter().map(|(_, track)| track.keys.len()).sum::<usize>();
        assert_eq!(count(editor.session.clip().unwrap().1), count(&clip));
    }
    if random.bool() {
        editor.session.cancel_drag();
        assert_eq!(*editor.session.document(), before);
    }
    editor.session.end_drag();
}

/// A drag by the pointer in the lower panel, perhaps with a modifier, perhaps cancelled.
fn drag_in_window(window: &mut Window, random: &mut Rng) {
    window.editor().view.tab = [Region::Curves, Region::DopeSheet][random.usize(..2)];
    window.run("keys.select_all");
    let Some(name) = ["Curve graph", "Key rows"].into_iter().find(|name| window.shows(name)) else { return };
    let rect = window.rect(name);
    let [from, to] = [(); 2].map(|()| rect.lerp_inside([random.f32(), random.f32() * 0.7]));
    window.hold(
        [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND]
            [random.usize(..5)],
    );
    let before = window.session().document().clone();
    window.start_drag(from, to);
    if random.bool() {
        window.press("Escape");
        assert_eq!(*window.session().document(), before);
    }
    window.release();
    window.hold(Modifiers::NONE);
}

fn run_any(app: &mut App, random: &mut Rng) -> &'static str {
    // Files are left alone, and half of the commands are those on keys.
    let prefix = if random.bool() { "keys." } else { "" };
    let is_wanted = |command: &&Command| command.id.starts_with(prefix) && !command.id.starts_with("file.");
    let command = *random.choice(app.commands.iter().filter(is_wanted).collect::<Vec<_>>()).unwrap();
    command.run(&mut app.editor);
    app.editor.dialog = None;
    command.id
}

#[test]
fn random_work_keeps_the_document_valid_and_undoes_to_the_same_bytes() {
    let mut undone = 0;
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut window = Window::new(scene(&mut random));
        let original = to_ron(window.session().document());
        for step in 0..300 {
            let mut did = "a drag or a selection";
            match random.u8(..100) {
                0 => drag_in_window(&mut window, &mut random),
                1..5 => window.harness.step(),
                5..25 => select_some(window.editor(), &mut random),
                25..40 => drag_in_model(window.editor(), &mut random),
                40..45 => return_to_keys(window.editor()),
                _ => did = run_any(window.harness.state_mut(), &mut random),
            }
            let outcome = window.session().scene().compile().map(drop);
            assert_eq!(outcome, Ok(()), "seed {seed}, step {step}, after {did}");
        }
        let last = to_ron(window.session().document());
        assert_eq!(to_ron(&from_ron(&last).unwrap()), last, "seed {seed}");
        let (session, mut steps) = (&mut window.editor().session, 0);
        while session.history().undo_name().is_some() {
            session.undo();
            steps += 1;
        }
        undone += steps;
        assert_eq!(to_ron(session.document()), original, "seed {seed}");
        (0..steps).for_each(|_| session.redo());
        assert_eq!(to_ron(session.document()), last, "seed {seed}");
    }
    assert!(undone > 12 * 20, "only {undone} edits were made");
}
