//! Output is written beside its destination and moved there only when all of it is whole.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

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
        if output.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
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
        for entry in fs::read_dir(self.folder())? {
            let entry = entry?;
            fs::rename(entry.path(), self.destination.with_file_name(entry.file_name()))?;
        }
        self.made.0.clear();
        Ok(())
    }
}
