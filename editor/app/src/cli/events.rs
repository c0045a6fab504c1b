//! `lissom events`

use std::io::Write;

use super::input::{self, Subject};
use super::json;
use super::report::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Where the playhead starts, in seconds; an event at this very time is left out
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = input::finite)]
    from: f64,
    /// Where it ends, which may be earlier; an event at this very time is included
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = input::finite)]
    to: f64,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (library, _) = input::open_to_play(&arguments.subject.file)?;
    let (animation, parameters) = arguments.subject.choose(&library)?;
    let events = animation.events_with(input::time(arguments.from), input::time(arguments.to), &parameters);
    json::list(out, 0, events, |out, event| {
        write!(out, r#"{{"time": {}, "name": {}}}"#, event.time, json::text(event.name))
    })?;
    Ok(writeln!(out)?)
}
