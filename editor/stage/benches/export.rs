//! Shows where export's time goes: `cargo bench -p lissom-stage [-- FILE…]`.
//!
//! Each row exports two seconds from the middle of a file's first animation, at 1280x720 and 30 frames a second.
//! A stage's share is how long it worked, over the time that the export took; stages overlap, so shares can sum to
//! more than 100%.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use lissom::{FrameRate, Time};
use lissom_sound::Bank;
use lissom_stage::export::{self, Busy, DEFAULT_SIZE, Progress, Settings};

const SAMPLES: [&str; 2] = ["explainer.ron", "figure.ron"];
const OUTPUTS: [&str; 3] = ["%04d.png", "out.gif", "out.mp4"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut files: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).map(PathBuf::from).collect();
    if files.is_empty() {
        files.extend(
            SAMPLES.map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples").join(name)),
        );
    }
    println!("| File | Output | Frames a second | Sampling | Drawing | Reading back | Encoding |");
    println!("|---|---|---|---|---|---|---|");
    for file in files {
        for output in OUTPUTS.into_iter().filter(|output| !output.ends_with("mp4") || export::has_ffmpeg()) {
            measure(&file, output)?;
        }
    }
    Ok(())
}

fn measure(file: &Path, output: &str) -> Result<(), Box<dyn Error>> {
    let loaded = lissom_formats::load_with_warnings(file)?;
    let animation = loaded.library.animations().first().ok_or("the file has no animation")?;
    let (folder, from) =
        (tempfile::tempdir()?, (animation.duration().scaled(0.5) - Time::SECOND).max(Time::ZERO));
    let settings = Settings {
        output: folder.path().join(output),
        animation: Some(animation.name().clone()),
        parameters: loaded.library.parameters(),
        from,
        to: Some(from + Time::SECOND * 2),
        rate: FrameRate::new(30, 1).unwrap_or_default(),
        size: DEFAULT_SIZE,
    };
    let start = Instant::now();
    let report =
        export::run(&loaded.document, &loaded.library, &Bank::default(), &settings, &Progress::default())?;
    let (taken, Busy { sampling, drawing, reading, encoding }) = (start.elapsed(), report.busy);
    let shares = [sampling, drawing, reading, encoding]
        .map(|busy| format!("{:.1}%", 100.0 * busy.div_duration_f64(taken)));
    let (name, rate) =
        (file.file_name().unwrap_or_default(), report.plan.frame_count() as f64 / taken.as_secs_f64());
    println!("| {} | {output} | {rate:.1} | {} |", name.display(), shares.join(" | "));
    Ok(())
}
