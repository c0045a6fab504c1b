//! Messages on standard error, and the ways that a command fails.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use lissom_formats::Warning;

pub enum Failure {
    /// Bad input, in words.
    Message(String),
    /// Bad input that has been reported already.
    Reported,
    /// Standard output would not take the result.
    Output(io::Error),
}

impl From<lissom_formats::Error> for Failure {
    fn from(error: lissom_formats::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match self {
            // The reader has all that it wanted, as with `| head`.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(cause) => error(format!("cannot write the output: {cause}")),
            Self::Message(message) => error(message),
            Self::Reported => {}
        }
        ExitCode::FAILURE
    }
}

/// Unlike `eprintln!`, this does not panic when nobody is reading.
pub fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

pub fn error(message: impl Display) {
    say(format_args!("error: {message}"));
}

pub fn warnings(warnings: &[Warning]) {
    warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
}
