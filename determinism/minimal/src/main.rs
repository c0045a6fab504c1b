//! Loads a baked file, samples two animations and blends them. The compiler sees neither the file nor the result.

use std::hint::black_box;
use std::process::ExitCode;

use lissom::{Library, Time};

fn play(file: &[u8], time: Time, weight: f32) -> Option<[f32; 4]> {
    let load = if cfg!(feature = "everything") { Library::from_baked } else { Library::from_baked_clips };
    let library = load(file).ok()?;
    let [mut walk, mut run, mut pose] = [(); 3].map(|()| library.rest_pose());
    library.animation("walk").ok()?.sample(time, &mut walk);
    library.animation("run").ok()?.sample(time, &mut run);
    pose.blend(&[(&walk, 1.0 - weight), (&run, weight)]);
    Some(pose.rotation(library.rig().node("hips").ok()?))
}

fn main() -> ExitCode {
    let rotation = black_box(play(black_box(&[]), black_box(Time::ZERO), black_box(0.5)));
    if rotation.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
