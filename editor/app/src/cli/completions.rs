//! `lissom completions`

use std::io::Write;

use clap_complete::{Generator, Shell};

use super::report::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut program: clap::Command, out: &mut impl Write) -> Result<(), Failure> {
    program.set_bin_name("lissom");
    program.build();
    Ok(arguments.shell.try_generate(&program, out)?)
}
