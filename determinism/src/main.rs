//! Prints each scene's hash on this target.
//!
//! WebAssembly can print nothing, so the comparison is made here too. Built with `LISSOM_HOST_HASHES` set to what the
//! host printed, it exits with the number of the first line that differs.

use std::process::ExitCode;

use lissom::SimdLevel;
use lissom_determinism::{FROZEN_HASH, combine, frozen_parts, sample_parts};

fn main() -> ExitCode {
    let frozen = frozen_parts(SimdLevel::best());
    let all_frozen = combine(&frozen);
    let parts =
        frozen.into_iter().chain([("all frozen scenes", all_frozen)]).chain(sample_parts(SimdLevel::best()));
    let lines: Vec<_> = parts.map(|(name, hash)| format!("{hash:016x} {name}")).collect();
    println!("{}", lines.join("\n"));

    let host = option_env!("LISSOM_HOST_HASHES").map(str::lines);
    let differs = host.and_then(|mut host| lines.iter().position(|line| host.next() != Some(line)));
    match differs {
        Some(index) => u8::try_from(index + 1).unwrap_or(u8::MAX).into(),
        None if all_frozen == FROZEN_HASH => ExitCode::SUCCESS,
        None => {
            eprintln!("the frozen scenes should come to {FROZEN_HASH:016x}");
            u8::MAX.into()
        }
    }
}
