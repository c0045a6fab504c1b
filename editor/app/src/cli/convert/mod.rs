//! `lissom convert`

mod cleaning;
mod folder;

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use lissom_formats::{Error, WRITABLE_EXTENSIONS};

use super::input;
use super::report::{self, Failure};
use cleaning::Cleaning;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file in any format that Lissom reads, or a folder of them
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, in the format that its extension names; for a folder, the folder to write to
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// What the files of a folder become [default: ron]
    #[arg(long, value_name = "EXTENSION", ignore_case = true, value_parser = PossibleValuesParser::new(WRITABLE_EXTENSIONS))]
    format: Option<String>,
    /// Export only this animation, by name or else by index from 0 [default: all, or for BVH the first]
    #[arg(long, value_name = "A")]
    animation: Option<String>,
    /// How a baked .lissom file keeps its keys [default: exact]
    #[arg(long, conflicts_with = "animation")]
    packing: Option<Packing>,
    #[command(flatten)]
    cleaning: Cleaning,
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
    let Arguments { input, output, format, packing, .. } = arguments;
    if input.is_dir() {
        let extension = format.as_deref().unwrap_or(if packing.is_some() { "lissom" } else { "ron" });
        return folder::convert(input, output, extension, |input, output| convert(arguments, input, output));
    }
    if format
        .as_ref()
        .is_some_and(|format| output.extension().is_none_or(|own| !own.eq_ignore_ascii_case(format)))
    {
        let cause = "--format is for a folder; a file is written in the format that its extension names";
        return Err(Error::new(cause).in_file(output).into());
    }
    Ok(convert(arguments, input, output)?)
}

fn convert(arguments: &Arguments, input: &Path, output: &Path) -> Result<(), Error> {
    let lissom_formats::Loaded { mut document, library, .. } = input::open(input)?;
    input::spare_sources(&document, input, output)?;
    let chosen = arguments.animation.as_deref().map(|wanted| input::find_animation(&library, Some(wanted)));
    let name = chosen.transpose().map_err(|error| error.in_file(input))?.map(|own| own.name().clone());
    arguments
        .cleaning
        .apply(&mut document, &library, name.as_deref())
        .map_err(|error| error.in_file(input))?;
    // Exporting compiles afresh.
    drop(library);
    if let Some(packing) = arguments.packing {
        let packing = match packing {
            Packing::Exact => lissom::Packing::Exact,
            Packing::Fastest => lissom::Packing::Fastest,
            Packing::Smallest => lissom::Packing::Smallest,
        };
        return lissom_formats::save_baked(&document, packing, output);
    }
    report::warnings(&lissom_formats::export(&document, name.as_deref(), output)?);
    Ok(())
}
