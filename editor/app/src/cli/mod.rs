//! The command line. Each command is a module with its `Arguments` and a `run`.
//!
//! Results go to standard output and messages to standard error. The exit status is 0, 1 for bad input, or 2 for
//! wrong usage.

mod check;
mod completions;
mod contacts;
mod convert;
mod editor;
mod events;
mod info;
mod input;
mod json;
mod render;
mod report;
mod sample;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use report::Failure;

/// A keyframe animation editor. With no command, it opens FILE or else a sample.
#[derive(Parser)]
#[command(name = "lissom", version, propagate_version = true, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A document to edit, or a file to import
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print every node's values at some times, as JSON
    Sample(sample::Arguments),
    /// Print the events passed between two times, as JSON
    Events(events::Arguments),
    /// Print when shapes touch and part, as JSON; or mark that, or bounce throws off them
    Contacts(contacts::Arguments),
    /// Describe a file's nodes and animations
    Info(info::Arguments),
    /// Report what is wrong with files
    Check(check::Arguments),
    /// Write a file in another format
    Convert(convert::Arguments),
    /// Draw an animation as a video, a GIF or PNG pictures
    Render(render::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(completions::Arguments),
}

pub fn main() -> ExitCode {
    std::env::args_os().nth(1).inspect(|word| refuse_misspelt_command(word.as_ref()));
    let Arguments { file, command } = Arguments::parse();
    let out = &mut BufWriter::new(io::stdout());
    let result = match command {
        None => editor::run(file),
        Some(Command::Sample(arguments)) => sample::run(&arguments, out),
        Some(Command::Events(arguments)) => events::run(&arguments, out),
        Some(Command::Contacts(arguments)) => contacts::run(&arguments, out),
        Some(Command::Info(arguments)) => info::run(&arguments, out),
        Some(Command::Check(arguments)) => check::run(&arguments, out),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Arguments::command(), out),
    };
    result.and_then(|()| Ok(out.flush()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// A command that is misspelt would otherwise be taken for a file.
fn refuse_misspelt_command(file: &Path) {
    let (mut program, word) = (Arguments::command(), file.to_string_lossy());
    let is_unknown = program.find_subcommand(file).is_none() && !word.contains(['.', '-']) && !file.exists();
    let hint = lissom_formats::did_you_mean(&word, program.get_subcommands().map(clap::Command::get_name));
    if let Some(hint) = hint.filter(|_| is_unknown) {
        program.error(ErrorKind::InvalidSubcommand, format!("there is no command `{word}`; {hint}")).exit();
    }
}
