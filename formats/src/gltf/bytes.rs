//! A file's bytes. A GLB's stay on the disk until they are wanted, so that keys are read straight to where they are
//! kept, and importing never reads meshes or textures.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use crate::{Error, disk, limits};

pub const GLB_SIGNATURE: &[u8; 4] = b"glTF";

pub enum Bytes {
    Held(Vec<u8>),
    OnDisk { file: File, length: usize },
}

impl Bytes {
    pub fn open(path: &Path) -> Result<Self, Error> {
        // Reading anything else whole also says what is wrong with it.
        Self::open_glb(path).map_or_else(|| disk::read(path).map(Self::Held), Ok)
    }

    fn open_glb(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|own| own.is_file() && own.len() <= limits::FILE_BYTES)?;
        let bytes = Self::OnDisk { file: File::open(path).ok()?, length: metadata.len() as usize };
        (bytes.word(0)? == *GLB_SIGNATURE).then_some(bytes)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Held(bytes) => bytes.len(),
            Self::OnDisk { length, .. } => *length,
        }
    }

    /// The four bytes at `start`, if the file has them.
    pub fn word(&self, start: usize) -> Option<[u8; 4]> {
        let mut word = [0; 4];
        (start + word.len() <= self.len() && self.copy(start, &mut word).is_ok()).then_some(word)
    }

    /// `range` lies within the file.
    pub fn get(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Error> {
        if let Self::Held(bytes) = self {
            return Ok(bytes[range].into());
        }
        let mut bytes = vec![0; range.len()];
        self.copy(range.start, &mut bytes).map(|()| bytes.into())
    }

    /// Fills `out` from `start` on, all of which lies within the file.
    pub fn copy(&self, start: usize, out: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Held(bytes) => out.copy_from_slice(&bytes[start..][..out.len()]),
            Self::OnDisk { file, .. } => {
                read_at(file, start as u64, out)
                    .map_err(|error| Error::new(format!("cannot read the file: {error}")))?;
            }
        }
        Ok(())
    }
}

#[cfg(unix)]
fn read_at(file: &File, start: u64, out: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, out, start)
}

/// Threads share the file's cursor, so they take turns.
#[cfg(not(unix))]
fn read_at(mut file: &File, start: u64, out: &mut [u8]) -> io::Result<()> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    io::Seek::seek(&mut file, io::SeekFrom::Start(start))?;
    io::Read::read_exact(&mut file, out)
}
