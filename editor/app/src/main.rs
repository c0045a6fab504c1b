//! The `lissom` program: the editor, or a command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
