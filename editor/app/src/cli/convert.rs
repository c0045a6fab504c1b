//! `lissom convert`

use std::path::PathBuf;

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
    let lissom_formats::Loaded { document, library, .. } = input::open(&arguments.input)?;
    if let Some(packing) = arguments.packing {
        let packing = match packing {
            Packing::Exact => lissom::Packing::Exact,
            Packing::Fastest => lissom::Packing::Fastest,
            Packing::Smallest => lissom::Packing::Smallest,
        };
        return Ok(lissom_formats::save_baked(&document, packing, &arguments.output)?);
    }
    let chosen = arguments.animation.as_deref().map(|wanted| input::find_animation(&library, Some(wanted)));
    let chosen = chosen.transpose().map_err(|error| error.in_file(&arguments.input))?;
    let name = chosen.map(|animation| &**animation.name());
    report::warnings(&lissom_formats::export(&document, name, &arguments.output)?);
    Ok(())
}
