//! Turns columns into tracks, with a key on every frame.

use std::f64::consts::PI;

use glam::{DQuat, DVec3, Vec3};
use lissom::{Clip, Interpolation, Keys, Name, Property, Target, Track};

use super::hierarchy::Joint;
use super::motion::Motion;
use crate::import::make_signs_continuous;
use crate::{Error, Progress};

pub fn clip(joints: &[Joint], names: &[Name], motion: &Motion, progress: &Progress) -> Result<Clip, Error> {
    let times: Vec<_> = (0..).zip(motion.rows()).map(|(frame, _)| motion.rate.time(frame)).collect();
    let (adds, mut clip, mut numbers) = (positions_add_to_offsets(joints, motion), Clip::new(), Vec::new());
    for (index, (joint, name)) in joints.iter().zip(names).enumerate().filter(|_| !times.is_empty()) {
        progress.step(index, joints.len())?;
        let mut add_track = |property, numbers: &mut Vec<f32>| {
            let neighbour = clip.tracks.last().map(|(_, track)| &track.keys);
            let keys = Keys::plain(&times, numbers, Interpolation::Linear, neighbour);
            clip.tracks
                .push((Target::new(name.clone(), property), Track { keys, ..Track::default() }.into()));
            numbers.clear();
        };
        if joint.position != [None; 3] {
            let (added, default) = if adds { (joint.offset, [0.0; 3]) } else { ([0.0; 3], joint.offset) };
            numbers.extend(
                motion
                    .rows()
                    .flat_map(|row| (vector(row, joint.position, default) + Vec3::from(added)).to_array()),
            );
            add_track(Property::Translation, &mut numbers);
        }
        if !joint.rotation.is_empty() {
            numbers.extend(motion.rows().flat_map(|row| rotation(row, &joint.rotation)));
            make_signs_continuous(&mut numbers);
            add_track(Property::Rotation, &mut numbers);
        }
        if joint.scale != [None; 3] {
            numbers.extend(motion.rows().flat_map(|row| vector(row, joint.scale, [1.0; 3]).to_array()));
            add_track(Property::Scale, &mut numbers);
        }
    }
    Ok(clip)
}

fn vector(row: &[f32], columns: [Option<usize>; 3], default: [f32; 3]) -> Vec3 {
    [0, 1, 2].map(|axis| columns[axis].map_or(default[axis], |column| row[column])).into()
}

fn rotation(row: &[f32], turns: &[(usize, usize)]) -> [f32; 4] {
    let turn = |&(axis, column): &(usize, usize)| {
        let (sine, cosine) = libm::sincos(f64::from(row[column]) * (PI / 360.0));
        DQuat::from_vec4((DVec3::AXES[axis] * sine).extend(cosine))
    };
    turns.iter().map(turn).product::<DQuat>().to_array().map(|number| number as f32 + 0.0)
}

/// Producers disagree: most write a joint's whole position, and some its distance from the offset. Bones keep
/// their lengths, so in the second kind the values below the root lie nearer to zero than to the offsets.
fn positions_add_to_offsets(joints: &[Joint], motion: &Motion) -> bool {
    let nearer_to_zero_by = |joint: &Joint| {
        let lead = |row| {
            let from_offset = vector(row, joint.position, joint.offset).distance(joint.offset.into());
            f64::from(from_offset - vector(row, joint.position, [0.0; 3]).length())
        };
        motion.rows().map(lead).sum::<f64>()
    };
    let below_root = joints.iter().filter(|joint| joint.parent.is_some() && joint.position != [None; 3]);
    below_root.map(nearer_to_zero_by).sum::<f64>() > 0.0
}
