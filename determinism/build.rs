//! Embeds the frozen documents and the samples, since WebAssembly has no files to read.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn documents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(documents(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "ron") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [here, out] = [env::var("CARGO_MANIFEST_DIR")?, env::var("OUT_DIR")?].map(PathBuf::from);
    for (list, folder) in [("frozen.rs", "documents"), ("samples.rs", "../samples")] {
        println!("cargo::rerun-if-changed={folder}");
        let entry =
            |path: &PathBuf| format!("({:?}, include_str!({path:?})),", path.file_name().unwrap_or_default());
        let entries: String = documents(&here.join(folder))?.iter().map(entry).collect();
        fs::write(out.join(list), format!("&[{entries}]"))?;
    }
    Ok(())
}
