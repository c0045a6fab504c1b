//! `lissom convert`

use std::path::PathBuf;

use lissom::Motion;
use lissom_formats::reduce::{Progress, Reduction, Stray};
use lissom_formats::{Document, Error};

use super::input;
use super::report::{self, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file in any format that Lissom reads
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, in the format that its extension names
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Export only this animation, by name or else by index from 0 [default: all, or for BVH the first]
    #[arg(long, value_name = "A")]
    animation: Option<String>,
    /// How a baked .lissom file keeps its keys [default: exact]
    #[arg(long, conflicts_with = "animation")]
    packing: Option<Packing>,
    /// Reduce keys, so that nothing strays by more than this distance in the world, in the file's units
    #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_negative_numbers = true)]
    tolerance: Option<f32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Packing {
    /// The same bits as the source
    Exact,
    /// In sixteen bits, laid out for speed
    Fastest,
    /// In sixteen bits, as tightly as can be
    Smallest,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let lissom_formats::Loaded { mut document, library, .. } = input::open(&arguments.input)?;
    let chosen = arguments.animation.as_deref().map(|wanted| input::find_animation(&library, Some(wanted)));
    let chosen = chosen.transpose().map_err(|error| error.in_file(&arguments.input))?;
    let name = chosen.map(|animation| &**animation.name());
    if let Some(tolerance) = arguments.tolerance {
        reduce(&mut document, name, tolerance).map_err(|error| error.in_file(&arguments.input))?;
    }
    if let Some(packing) = arguments.packing {
        let packing = match packing {
            Packing::Exact => lissom::Packing::Exact,
            Packing::Fastest => lissom::Packing::Fastest,
            Packing::Smallest => lissom::Packing::Smallest,
        };
        return Ok(lissom_formats::save_baked(&document, packing, &arguments.output)?);
    }
    report::warnings(&lissom_formats::export(&document, name, &arguments.output)?);
    Ok(())
}

fn distance(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|distance: &f32| *distance > 0.0 && distance.is_finite())
        .ok_or("it must be a number above zero")
}

/// Reduces every clip, or `only` if that names one.
fn reduce(document: &mut Document, only: Option<&str>, tolerance: f32) -> Result<(), Error> {
    let scene = document.scene.clone();
    let only = only.filter(|name| matches!(scene.motion(name), Some(Motion::Clip(_))));
    for source in
        document.scene.animations.iter_mut().filter(|source| only.is_none_or(|only| *source.name == *only))
    {
        let Motion::Clip(clip) = &source.motion else { continue };
        let reduced = Reduction::new(tolerance).apply(&scene, clip, &Progress::default())?;
        let worst = reduced.worst.map_or(String::new(), |Stray { distance, node, time }| {
            format!("; the worst error is {distance}, at {node}, {:.3} s", time.seconds())
        });
        report::say(format_args!(
            "{}: {} of {} keys{worst}",
            source.name, reduced.keys_after, reduced.keys_before
        ));
        source.motion = reduced.clip.into();
    }
    Ok(())
}
