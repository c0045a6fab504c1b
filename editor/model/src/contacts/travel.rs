//! Giving a clip that walks on the spot the travel that its feet imply.

use glam::Vec3;
use lissom::{Interpolation, Key, Parameters, Property, Target, Time, Track};

use super::footfalls::{SAMPLES_A_SECOND, strides};
use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

/// Travel to one side that is less than this share of the whole is only the feet's wobble.
const WOBBLE: f32 = 0.1;

/// Keys the figure's top node to go as fast as its feet slide back while they are down. The feet are the selected
/// nodes, or else found by name. Returns the speed.
pub fn add_travel(draft: &mut Draft) -> Edited<f32> {
    let (rig, animation) = (draft.library.rig(), draft.library.animation(&draft.animation()?)?);
    let strides = strides(draft.library, animation, Parameters::DEFAULTS, &draft.selection.nodes)?;
    let mut slides = Vec::new();
    for stride in &strides {
        let places = stride.stances.iter().cloned().flatten().map(|place| place % (stride.path.len() - 1));
        slides.extend(places.map(|place| stride.path[place] - stride.path[place + 1]));
    }
    // A foot still swings as it lands, and rolls as it leaves.
    let [x, z] = [0, 2].map(|axis| {
        slides.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        slides[slides.len() / 2][axis] * SAMPLES_A_SECOND as f32
    });
    let velocity = Vec3::new(x, 0.0, z).map(|own| if own.abs() < WOBBLE * x.hypot(z) { 0.0 } else { own });
    if velocity == Vec3::ZERO {
        return Err(Refusal::new("The feet do not slide, so there is no travel to add"));
    }

    let top = rig.name(rig.lineage(strides[0].foot).last().unwrap_or(strides[0].foot));
    let (target, length) = (Target::new(top.clone(), Property::Translation), animation.duration());
    let channel = rig.channel(target.clone())?;
    if animation.drives(channel) {
        return Err(Refusal::new(format!(
            "`{top}` is already moved; put it under an empty node to carry it"
        )));
    }
    let start = Vec3::from_slice(&animation.value(channel, Time::ZERO));
    let key = |time: Time| {
        Key::new(time, (start + velocity * time.seconds() as f32).to_array())
            .interpolation(Interpolation::Linear)
    };
    draft.clip_mut()?.tracks.push((target, Track::new([key(Time::ZERO), key(length)]).into()));
    Ok(velocity.length())
}
