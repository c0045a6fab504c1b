//! `lissom convert`

use std::path::PathBuf;

use super::input;
use super::report::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file in any format that Lissom reads
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, in the format that its extension names
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    Ok(lissom_formats::save(&input::open(&arguments.input)?.document, &arguments.output)?)
}
