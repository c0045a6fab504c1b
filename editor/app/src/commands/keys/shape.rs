//! Commands that shape curves: tangents, interpolation, eases, extrapolation, filters and conversions.

use lissom::{Ease, EaseShape, Extrapolation, Interpolation, Key, Property, Target, Track};
use lissom_model::Session;
use lissom_model::keys::{self, TangentMode};

use super::common::{KEY_REGIONS, change, change_apart, has_tracks, on_keys};
use crate::channels;
use crate::command::{Command, Menu};
use crate::editor::{Dialog, Editor};
use crate::view::View;
use crate::words::count;

/// Resampling refuses to make more keys than this.
const MOST_RESAMPLED: i64 = 5_000_000;

macro_rules! tangent {
    ($id:literal, $mode:ident) => {
        on_keys("Tangent", concat!("keys.tangent.", $id), stringify!($mode), |editor| {
            set_tangents(editor, TangentMode::$mode)
        })
        .checked(|session, _| {
            first_key(session).is_some_and(|key| TangentMode::of(&key) == TangentMode::$mode)
        })
    };
}

macro_rules! interpolation {
    ($id:literal, $kind:ident) => {
        on_keys("Interpolation", concat!("keys.interpolation.", $id), stringify!($kind), |editor| {
            change_apart(editor, "Set interpolation", |clip, keys| {
                keys::set_interpolation(clip, keys, Interpolation::$kind)
            });
        })
        .checked(|session, _| first_key(session).is_some_and(|key| key.interpolation == Interpolation::$kind))
    };
}

macro_rules! extrapolation {
    ($side:ident, $title:literal, $id:literal, $name:literal, $mode:ident) => {
        on_tracks($title, concat!("keys.", stringify!($side), ".", $id), $name, |editor| {
            change_tracks(editor, |track| track.$side = Extrapolation::$mode);
        })
        .checked(|session, view| {
            working_tracks(session, view).next().is_some_and(|(_, own)| own.$side == Extrapolation::$mode)
        })
    };
}

macro_rules! ease {
    ($id:literal, $name:literal, $ease:expr) => {
        on_keys("Ease", concat!("keys.ease.", $id), $name, |editor| {
            change_apart(editor, "Ease", |clip, selection| {
                *selection = keys::apply_ease(clip, selection, $ease)
            });
        })
    };
}

pub const COMMANDS: &[Command] = &[
    Command::new("keys.reduce", "Reduce keys…", |editor| editor.dialog = Some(Dialog::Reduce))
        .menu(Menu::Key, 3)
        .when(has_tracks),
    tangent!("auto", Auto).keys("Shift+A"),
    tangent!("smooth", Smooth).keys("Shift+C"),
    tangent!("flat", Flat).keys("Shift+H"),
    tangent!("aligned", Aligned).keys("U"),
    tangent!("broken", Broken).keys("B"),
    on_keys("Tangent", "keys.reset_weights", "Reset reach", |editor| {
        change(editor, "Reset reach", |clip, selection| keys::reset_weights(clip, selection));
    }),
    interpolation!("hermite", Hermite).keys("1"),
    interpolation!("linear", Linear).keys("2"),
    interpolation!("step", Step).keys("3"),
    ease!("in_out", "In and out", Ease::default()),
    ease!("in", "In", Ease::In(EaseShape::Cubic)),
    ease!("out", "Out", Ease::Out(EaseShape::Cubic)),
    ease!("fall", "Fall", Ease::In(EaseShape::Quad)),
    ease!("rise", "Rise", Ease::Out(EaseShape::Quad)),
    ease!("anticipate", "Anticipate", Ease::In(EaseShape::Back)),
    ease!("overshoot", "Overshoot", Ease::Out(EaseShape::Back)),
    ease!("elastic", "Elastic", Ease::Out(EaseShape::Elastic)),
    ease!("bounce", "Bounce", Ease::Out(EaseShape::Bounce)),
    on_keys("Adjust", "keys.push_earlier", "Push towards the key before", |editor| push(editor, -0.2))
        .keys("Comma")
        .repeats(),
    on_keys("Adjust", "keys.push_later", "Push towards the key after", |editor| push(editor, 0.2))
        .keys("Period")
        .repeats(),
    on_keys("Adjust", "keys.smooth", "Smooth", smooth).keys("Alt+S").repeats(),
    on_keys("Adjust", "keys.resample", "Resample", resample),
    extrapolation!(before, "Before the keys", "hold", "Hold", Hold),
    extrapolation!(before, "Before the keys", "linear", "Linear", Linear),
    extrapolation!(before, "Before the keys", "loop", "Loop", Loop),
    extrapolation!(before, "Before the keys", "ping_pong", "Ping-pong", PingPong),
    extrapolation!(before, "Before the keys", "offset", "Offset", Offset),
    extrapolation!(after, "After the keys", "hold", "Hold", Hold),
    extrapolation!(after, "After the keys", "linear", "Linear", Linear),
    extrapolation!(after, "After the keys", "loop", "Loop", Loop),
    extrapolation!(after, "After the keys", "ping_pong", "Ping-pong", PingPong),
    extrapolation!(after, "After the keys", "offset", "Offset", Offset),
    on_tracks("Track", "keys.close_seam", "Close the loop's seam", close_seam),
    on_tracks("Track", "keys.split", "Split into components", split).when(|session, view| {
        working_tracks(session, view).any(|(target, track)| keys::can_split(&target, track))
    }),
    on_tracks("Track", "keys.to_angles", "Convert to angles", |editor| {
        convert(editor, Property::Rotation, Property::Angles)
    })
    .when(|session, view| {
        working_tracks(session, view).any(|(target, _)| target.property == Property::Rotation)
    }),
    on_tracks("Track", "keys.to_quaternions", "Convert to quaternions", |editor| {
        convert(editor, Property::Angles, Property::Rotation);
    })
    .when(|session, view| {
        working_tracks(session, view).any(|(target, _)| target.property == Property::Angles)
    }),
    Command::new("keys.weighted", "Weighted handles", |editor| editor.view.keys.weighs_handles ^= true)
        .menu(Menu::Key, 5)
        .checked(|_, view| view.keys.weighs_handles),
    Command::new("keys.link_ends", "Link loop ends", |editor| editor.view.keys.links_ends ^= true)
        .menu(Menu::Key, 5)
        .checked(|_, view| view.keys.links_ends),
];

const fn on_tracks(
    submenu: &'static str,
    id: &'static str,
    name: &'static str,
    run: fn(&mut Editor),
) -> Command {
    Command::new(id, name, run).menu(Menu::Key, 3).submenu(submenu).within(KEY_REGIONS).when(has_tracks)
}

fn first_key(session: &Session) -> Option<Key> {
    let (curve, indices) = session.selection().keys.curves().next()?;
    session.clip()?.1.find(&curve.target)?.keys.get(indices.first()?)
}

fn working_tracks<'a>(
    session: &'a Session,
    view: &View,
) -> impl Iterator<Item = (Target, &'a Track)> + use<'a> {
    let mut targets: Vec<_> =
        channels::working(session, &view.keys).into_iter().map(|curve| curve.target).collect();
    targets.dedup();
    targets.into_iter().filter_map(|target| Some((target.clone(), &**session.clip()?.1.find(&target)?)))
}

fn working_targets(editor: &Editor) -> Vec<Target> {
    working_tracks(&editor.session, &editor.view).map(|(target, _)| target).collect()
}

fn change_tracks(editor: &mut Editor, set: fn(&mut Track)) {
    let targets = working_targets(editor);
    change(editor, "Set extrapolation", |clip, _| {
        targets.iter().for_each(|target| clip.find_mut(target).into_iter().for_each(set));
    });
}

fn set_tangents(editor: &mut Editor, mode: TangentMode) {
    let rotations = editor.view.keys.rotations();
    change(editor, "Set tangents", |clip, selection| keys::set_tangents(clip, selection, mode, rotations));
}

fn push(editor: &mut Editor, amount: f32) {
    let rotations = editor.view.keys.rotations();
    change(editor, "Push keys", |clip, selection| keys::push(clip, selection, amount, rotations));
}

fn smooth(editor: &mut Editor) {
    let rotations = editor.view.keys.rotations();
    change(editor, "Smooth keys", |clip, selection| keys::smooth(clip, selection, rotations));
}

fn resample(editor: &mut Editor) {
    let (session, every) = (&editor.session, editor.view.keys.frames);
    let rate = session.frame_rate();
    if session.clip().is_some_and(|(_, clip)| {
        keys::resampled_count(clip, &session.selection().keys, rate, every) > MOST_RESAMPLED
    }) {
        return editor.complain(format!("Resampling would make more than {MOST_RESAMPLED} keys"));
    }
    let counts = change_apart(editor, "Resample keys", |clip, selection| {
        let replaced;
        (*selection, replaced) = keys::resample(clip, selection, rate, every);
        (replaced, selection.key_count())
    });
    if let Some((replaced, now)) = counts {
        let (every, replaced) = (count(every as usize, "frame"), count(replaced, "key"));
        editor.say(format!("Resampled every {every}: replaced {replaced}, and the range now has {now}"));
    }
}

fn close_seam(editor: &mut Editor) {
    let (session, rotations) = (&editor.session, editor.view.keys.rotations());
    let mut curves = channels::working(session, &editor.view.keys);
    let (asked, revision) = (curves.len(), session.revision());
    // Whoever works on the root alone means it.
    if curves.iter().any(|curve| curve.target.node != curves[0].target.node)
        && let Some(((name, _), root)) = session.clip().zip(session.root())
        && let Ok(clip) = session.library().animation(name)
    {
        let is_carrying = lissom_model::blends::carrying(clip, session.pose(), &root);
        curves.retain(|curve| !is_carrying(curve));
    }
    if change(editor, "Close the seam", |clip, _| keys::close_seam(clip, &curves, rotations)).is_some() {
        if editor.session.revision() == revision {
            return editor.say("The seam is closed already");
        }
        let kept = if curves.len() < asked { ", and kept the root motion" } else { "" };
        editor.say(format!("Closed the seam of {}{kept}", count(curves.len(), "curve")));
    }
}

fn split(editor: &mut Editor) {
    let targets = working_targets(editor);
    change(editor, "Split into components", |clip, selection| {
        targets.iter().for_each(|target| keys::split_components(clip, target, selection));
    });
}

fn convert(editor: &mut Editor, from: Property, to: Property) {
    let (mut targets, tolerance) = (working_targets(editor), editor.view.keys.tolerance);
    targets.retain(|target| target.property == from);
    targets.dedup_by(|a, b| a.node == b.node);
    let scene = editor.session.scene().clone();
    let converted = change(editor, "Convert rotations", |clip, selection| {
        selection.clear();
        let nodes = targets.iter().filter_map(|target| scene.node(&target.node));
        nodes.for_each(|node| keys::convert_rotation(clip, node, &to, tolerance));
    });
    if converted.is_some() {
        editor.say(format!(
            "Replaced the keys of {} with `{to}` keys, within {tolerance}°",
            count(targets.len(), "node")
        ));
    }
}
