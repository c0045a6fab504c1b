//! Reading and moving tangent handles, and picking tangent and interpolation modes.

use lissom::{Clip, Interpolation, Key, Tangent, Time, Track};

use super::numbers::{largest, nearly, scaled};
use super::rewrite::update_each;
use super::slopes::{Side, in_effect, make_bendable, written};
use super::{Indices, KeySelection, Lens, OpenTrack, Rotations};

/// One handle of a key on one curve, in shown numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    /// Per second.
    pub slope: f32,
    /// Its reach, as a share of `span`.
    pub weight: f32,
    /// The length of its segment.
    pub span: Time,
    /// Whether it moves apart from the handle across the key.
    pub is_broken: bool,
}

/// The handle on one side of a key, where it shapes the curve or could bend a straight segment.
pub fn handle(track: &Track, lens: &Lens, index: usize, part: usize, side: Side) -> Option<Handle> {
    let key = track.keys.get(index)?;
    let span = |side: Side| {
        let first = side.segment(track, index)?;
        Some(track.keys.time(first + 1)? - track.keys.time(first)?)
    };
    let (plain, own) = (Key::PLAIN_WEIGHTS[0], key.weights[side as usize]);
    let (span, weight) = match side.interpolation(track, index) {
        Some(Interpolation::Hermite) => (span(side)?, own),
        Some(Interpolation::Linear) => (span(side)?, plain),
        None if side.runs_out(track, index) => (span(side.other()).unwrap_or(Time::SECOND), plain),
        Some(Interpolation::Step) | None => return None,
    };
    let slope = *lens.slope(&key, &in_effect(track, index, lens.is_rotation())[side as usize]).get(part)?;
    Some(Handle { slope, weight, span, is_broken: is_broken(lens, &key, part) })
}

/// A vector's key that was broken for the sake of other parts is still whole on this one.
fn is_broken(lens: &Lens, key: &Key, part: usize) -> bool {
    let Tangent::Broken(arriving, leaving) = &key.tangent else { return false };
    let [a, b] = [arriving, leaving].map(|slope| lens.slope(key, slope));
    let size = largest(&a).max(largest(&b));
    a == b || a.iter().zip(b.iter()).nth(part).is_some_and(|(a, b)| (a - b).abs() > 1e-5 * size)
}

/// A new place for a handle.
#[derive(Clone, Copy, Debug)]
pub struct HandleMove {
    /// Which key.
    pub index: usize,
    /// Which of the track's curves.
    pub part: usize,
    /// Which of its handles.
    pub side: Side,
    /// The shown slope, per second.
    pub slope: f32,
    /// A new reach. A vector's curves share it.
    pub weight: Option<f32>,
    /// Leaves the handle across the key where it is.
    pub breaks: bool,
}

impl OpenTrack {
    /// Moves a handle. The slopes of the track's other curves stay, and a straight segment becomes Hermite.
    pub fn move_handle(&mut self, to: HandleMove) {
        let Self { track, lens, .. } = self;
        let Some(was) = handle(track, lens, to.index, to.part, to.side) else { return };
        let is_alone = to.breaks || was.is_broken;
        let sides = if is_alone { &[to.side][..] } else { &Side::BOTH };
        if to.side.interpolation(track, to.index) == Some(Interpolation::Linear) {
            let segments = sides.iter().filter_map(|side| side.segment(track, to.index)).collect();
            make_bendable(track, &segments, lens.is_rotation());
        }
        let mut slopes = track.slopes(to.index, lens.is_rotation());
        track.keys.update(to.index, |key| {
            for side in sides {
                slopes[*side as usize] = lens.with_slope(key, &slopes[*side as usize], to.part, to.slope);
            }
            let [arriving, leaving] = slopes;
            key.tangent =
                if is_alone { Tangent::Broken(arriving, leaving) } else { written([arriving, leaving]) };
            if let Some(weight) = to.weight {
                key.weights[to.side as usize] = weight.clamp(0.0, 1.0);
            }
        });
    }
}

/// The ways to set the selected keys' tangents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TangentMode {
    /// Never overshoots.
    Auto,
    /// Catmull-Rom.
    Smooth,
    /// Level.
    Flat,
    /// One written slope, the mean of the two.
    Aligned,
    /// Two written slopes, as they are.
    Broken,
}

impl TangentMode {
    /// The mode of a key's tangent.
    pub fn of(key: &Key) -> Self {
        match key.tangent {
            Tangent::Auto => Self::Auto,
            Tangent::Smooth => Self::Smooth,
            Tangent::Flat => Self::Flat,
            Tangent::Slope(_) => Self::Aligned,
            Tangent::Broken(..) => Self::Broken,
        }
    }
}

/// Sets the selected keys' tangents, and makes straight segments beside them Hermite so that it shows.
///
/// On a vector's key, curves that are not selected keep their slopes.
pub fn set_tangents(clip: &mut Clip, selection: &KeySelection, mode: TangentMode, rotations: Rotations) {
    for (mut open, selected) in OpenTrack::selected(clip, selection, rotations) {
        let (chosen, is_rotation, parts) = (selected.keys(), open.lens.is_rotation(), open.parts());
        let beside = chosen.runs().map(|run| run.start.saturating_sub(1)..run.end).collect();
        make_bendable(&mut open.track, &beside, is_rotation);
        let before = open.track.clone();
        update_each(&mut open.track.keys, &chosen, |index, key| {
            let [arriving, leaving] = before.slopes(index, is_rotation);
            let sum = arriving.iter().zip(leaving.iter()).map(|(a, b)| a + b).collect::<lissom::Value>();
            key.tangent = match mode {
                TangentMode::Auto => Tangent::Auto,
                TangentMode::Smooth => Tangent::Smooth,
                TangentMode::Flat => Tangent::Flat,
                TangentMode::Aligned => Tangent::Slope(scaled(&sum, 0.5)),
                TangentMode::Broken => Tangent::Broken(arriving, leaving),
            };
        });
        let is_partial =
            |index: &usize| mode != TangentMode::Broken && selected.parts_at(*index).count() < parts;
        let (whole, partial): (Track, Indices) =
            (open.track.clone(), chosen.iter().filter(is_partial).collect());
        update_each(&mut open.track.keys, &partial, |index, key| {
            let (mut slopes, wanted) = (before.slopes(index, is_rotation), whole.slopes(index, is_rotation));
            for (slope, wanted) in slopes.iter_mut().zip(&wanted) {
                let shown = open.lens.slope(key, wanted);
                for part in selected.parts_at(index).filter(|part| *part < shown.len()) {
                    *slope = open.lens.with_slope(key, slope, part, shown[part]);
                }
            }
            if !slopes.iter().zip(&wanted).all(|(slope, wanted)| nearly(slope, wanted)) {
                key.tangent = written(slopes);
            }
        });
        open.save(clip);
    }
}

/// Sets the shape of the segment that leaves each selected key.
pub fn set_interpolation(clip: &mut Clip, selection: &KeySelection, interpolation: Interpolation) {
    change_selected(clip, selection, |key| key.interpolation = interpolation);
}

/// Gives the selected keys' handles the reach of a plain Hermite curve.
pub fn reset_weights(clip: &mut Clip, selection: &KeySelection) {
    change_selected(clip, selection, |key| key.weights = Key::PLAIN_WEIGHTS);
}

fn change_selected(clip: &mut Clip, selection: &KeySelection, change: impl Fn(&mut Key)) {
    for (mut open, selected) in OpenTrack::selected(clip, selection, Rotations::Quaternions) {
        update_each(&mut open.track.keys, &selected.keys(), |_, key| change(key));
        open.save(clip);
    }
}
