//! Times reducing a file's first clip, played `LAPS` times over: `time_reducing FILE TOLERANCE LAPS [SKIN]`.

#[path = "shared/memory.rs"]
mod memory;

use std::error::Error;
use std::time::Instant;

use lissom::{Clip, Key, Motion, Packing, Scene, Time, Track};
use lissom_formats::Progress;
use lissom_formats::reduce::{Reduced, Reduction};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, tolerance, laps, skin @ ..] = &arguments[..] else {
        return Err("usage: time_reducing FILE TOLERANCE LAPS [SKIN]".into());
    };
    let document = lissom_formats::load(file)?;
    let Some(Motion::Clip(clip)) = document.scene.animations.first().map(|source| &source.motion) else {
        return Err("its first animation is not a clip".into());
    };
    let clip = repeated(clip, clip.duration() + document.frame_rate.time(1), laps.parse()?);

    let skin = skin.first().map(|skin| skin.parse()).transpose()?;
    let reduction = Reduction { skin, ..Reduction::new(tolerance.parse()?) };

    let start = Instant::now();
    let Reduced { clip, keys_before, keys_after, worst } =
        reduction.apply(&document.scene, &clip, &Progress::default())?;
    let (seconds, peak) = (start.elapsed().as_secs_f64(), memory::peak_bytes().unwrap_or(0) / 1_000_000);
    let (length, worst) = (clip.duration().seconds(), worst.map_or(0.0, |worst| worst.distance));
    let packed =
        Scene { animations: Vec::new(), ..document.scene }.with("it", clip).bake(Packing::Smallest)?;
    println!("{keys_after} of {keys_before} keys, {worst} off at worst, {} bytes at smallest", packed.len());
    println!("{seconds:.2} s for {length:.1} s, in {peak} MB");
    Ok(())
}

fn repeated(clip: &Clip, period: Time, laps: i64) -> Clip {
    clip.tracks.iter().fold(Clip::new(), |clip, (target, track)| {
        let lap = |lap| track.keys.iter().map(move |key| Key { time: key.time + period * lap, ..key });
        clip.track(target.clone(), Track::new((0..laps).flat_map(lap)))
    })
}
