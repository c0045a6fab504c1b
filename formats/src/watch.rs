//! Hot reload, for games that have no asset system.
//!
//! The watcher looks at what the path leads to, every so often, rather than subscribing to one file. So it follows
//! a save that renames a new file over the old one, a link, and a folder that is deleted and made again.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, SystemTime};

use lissom::Library;

use crate::Error;

const INTERVAL: Duration = Duration::from_millis(50);
/// FAT keeps times to two seconds. A file that is younger than this is read to see whether it changed.
const COARSEST_CLOCK: Duration = Duration::from_secs(3);

/// The outcome of the latest load, until the game takes it.
type Mailbox = Mutex<Option<Result<Library, Error>>>;

/// Keeps the last good version of a file, and loads newer ones on a thread of its own.
///
/// Playheads, crossfaders, parameters and poses carry on with the new library. Look up any `NodeId` or `Channel`
/// again.
///
/// ```no_run
/// let mut hero = lissom_formats::Watcher::new("hero.ron")?;
/// let (mut playhead, mut pose) = (lissom::Playhead::default(), hero.library().rest_pose());
/// loop {
///     if let Some(Err(error)) = hero.poll() {
///         eprintln!("{error}");
///     }
///     let walk = hero.library().animation("walk")?;
///     playhead.advance(walk, lissom::Time::from_frames(1, 60));
///     walk.sample(playhead.time(), &mut pose);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Watcher {
    library: Library,
    mailbox: Arc<Mailbox>,
}

impl Watcher {
    /// Loads the file, in any readable format, and watches it until this is dropped.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let cannot_watch = |error| Error::new(format!("cannot watch the file: {error}")).in_file(path);
        let mut source = Source::new(std::path::absolute(path).map_err(cannot_watch)?);
        let watcher = Self { library: source.load()?, mailbox: Arc::default() };
        let mailbox = Arc::downgrade(&watcher.mailbox);
        let thread = thread::Builder::new().name("lissom watcher".into());
        thread.spawn(move || source.follow(&mailbox)).map_err(cannot_watch)?;
        Ok(watcher)
    }

    /// The last good version that [`poll`](Self::poll) has taken.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Takes the latest save, if there has been one, without waiting. A broken one gives its error, once, and
    /// leaves the library as it was.
    pub fn poll(&mut self) -> Option<Result<&Library, Error>> {
        let latest = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        Some(latest.map(|library| {
            self.library = library;
            &self.library
        }))
    }
}

/// What tells one version of a file from another. A file that is missing has none.
#[derive(PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// A hash, since two saves within one tick of the file system's clock may have the same size and time.
    content: u64,
}

struct Source {
    path: PathBuf,
    /// The files that were last loaded, and their stamps from just before.
    files: Vec<PathBuf>,
    loaded: Vec<Option<Stamp>>,
}

impl Source {
    fn new(path: PathBuf) -> Self {
        Self { path, files: Vec::new(), loaded: Vec::new() }
    }

    fn stamps(&self) -> Vec<Option<Stamp>> {
        let stamp = |(index, path): (usize, &PathBuf)| {
            let file = fs::metadata(path).ok()?;
            let (bytes, modified) = (file.len(), file.modified().ok());
            let is_settled =
                modified.and_then(|time| time.elapsed().ok()).is_none_or(|age| age > COARSEST_CLOCK);
            let known = self.loaded.get(index).and_then(Option::as_ref);
            let content = match known
                .filter(|known| is_settled && (known.bytes, known.modified) == (bytes, modified))
            {
                Some(known) => known.content,
                None => BuildHasherDefault::<DefaultHasher>::default().hash_one(crate::disk::read(path).ok()),
            };
            Some(Stamp { bytes, modified, content })
        };
        self.files.iter().enumerate().map(stamp).collect()
    }

    fn load(&mut self) -> Result<Library, Error> {
        self.files = vec![self.path.clone()];
        #[cfg(feature = "gltf")]
        if self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gltf")) {
            let buffers =
                crate::gltf::Gltf::open(&self.path).into_iter().flat_map(|gltf| gltf.buffer_files());
            self.files.extend(buffers.map(|(_, file)| self.path.with_file_name(file)));
        }
        self.loaded = self.stamps();
        crate::load_library(&self.path)
    }

    fn follow(mut self, mailbox: &Weak<Mailbox>) {
        let mut before = self.stamps();
        while let Some(mailbox) = mailbox.upgrade() {
            thread::sleep(INTERVAL);
            let now = self.stamps();
            // A file that is still changing is half written.
            if now != self.loaded && now == before {
                let outcome = self.load();
                *mailbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
            }
            before = now;
        }
    }
}
