//! Output is written beside its destination and moved there only when all of it is whole.

use std::path::{Path, PathBuf};
use std::{fs, io};

use lissom_formats::Document;
use tempfile::TempDir;

use super::Error;

/// Refuses to write at `outputs` if anything there should not be replaced.
pub fn check_replaceable(outputs: impl Iterator<Item = PathBuf>, document: &Document) -> Result<(), Error> {
    let sources = document.sources();
    for output in outputs {
        let reason = match fs::metadata(&output) {
            Ok(old) if !old.is_file() => "is not an ordinary file",
            Ok(old) if old.permissions().readonly() => "is read-only",
            Ok(_) if sources.contains(&fs::canonicalize(&output)?) => "the document itself uses",
            _ => continue,
        };
        return Err(Error::InTheWay(output, reason));
    }
    Ok(())
}

pub struct Staging {
    // Declared first, so that it is gone before the folders above it are removed.
    hidden: TempDir,
    made: MadeFolders,
    destination: PathBuf,
}

/// Deepest first.
struct MadeFolders(Vec<PathBuf>);

impl Drop for MadeFolders {
    fn drop(&mut self) {
        // This fails, rightly, on a folder that another job has written to.
        _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

impl Staging {
    /// Makes the folder of `output` if need be. Dropping this removes whatever it made.
    pub fn new(output: &Path) -> io::Result<Self> {
        let destination = fs::canonicalize(output).or_else(|_| std::path::absolute(output))?;
        let folder = destination.parent().unwrap_or(&destination);
        let made =
            MadeFolders(folder.ancestors().take_while(|up| !up.exists()).map(Path::to_owned).collect());
        fs::create_dir_all(folder)?;
        Ok(Self { hidden: TempDir::with_prefix_in(".lissom-", folder)?, made, destination })
    }

    /// Whatever is left in it is moved beside the output.
    pub fn folder(&self) -> &Path {
        self.hidden.path()
    }

    /// Where to write the output itself.
    pub fn path(&self) -> PathBuf {
        self.folder().join(self.destination.file_name().unwrap_or_default())
    }

    pub fn commit(mut self) -> io::Result<()> {
        let names = fs::read_dir(self.folder())?.map(|entry| Ok(entry?.file_name()));
        let names = names.collect::<io::Result<Vec<_>>>()?;
        let moves =
            names.iter().map(|name| (self.folder().join(name), self.destination.with_file_name(name)));
        for (new, place) in moves.clone() {
            // What takes a good file's place must be on the disk first, or a power cut would lose both.
            if let Ok(old) = fs::metadata(place) {
                let file = fs::File::options().write(true).open(new)?;
                file.set_permissions(old.permissions())?;
                file.sync_all()?;
            }
        }
        for (new, place) in moves {
            fs::rename(new, place)?;
        }
        self.made.0.clear();
        Ok(())
    }
}
