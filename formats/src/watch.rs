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
    _watch: Watch,
}

/// Looks at a file on a thread of its own, until this is dropped.
#[derive(Debug)]
pub struct Watch {
    _alive: Arc<()>,
}

impl Watch {
    /// Calls `on_change` on that thread: at once, and then whenever the file has changed and come to rest.
    pub fn new(path: &Path, on_change: impl FnMut(&Path) + Send + 'static) -> Result<Self, Error> {
        Self::start(Source::new(path)?, on_change)
    }

    fn start(source: Source, on_change: impl FnMut(&Path) + Send + 'static) -> Result<Self, Error> {
        let (alive, path) = (Arc::new(()), source.path.clone());
        let (weak, thread) = (Arc::downgrade(&alive), thread::Builder::new().name("lissom watcher".into()));
        thread.spawn(move || source.follow(&weak, on_change)).map_err(|error| cannot_watch(error, &path))?;
        Ok(Self { _alive: alive })
    }
}

fn cannot_watch(error: std::io::Error, path: &Path) -> Error {
    Error::new(format!("cannot watch the file: {error}")).in_file(path)
}

impl Watcher {
    /// Loads the file, in any readable format, and watches it until this is dropped.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut source = Source::new(path.as_ref())?;
        source.mark();
        let (library, mailbox) = (crate::load_library(&source.path)?, Arc::<Mailbox>::default());
        let postbox = mailbox.clone();
        let _watch = Watch::start(source, move |path| {
            let outcome = crate::load_library(path);
            *postbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
        })?;
        Ok(Self { library, mailbox, _watch })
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
    fn new(path: &Path) -> Result<Self, Error> {
        let path = std::path::absolute(path).map_err(|error| cannot_watch(error, path))?;
        Ok(Self { path, files: Vec::new(), loaded: Vec::new() })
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

    /// Notes how the files stand, just before they are read.
    fn mark(&mut self) {
        self.files = vec![self.path.clone()];
        #[cfg(feature = "gltf")]
        if self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gltf")) {
            let buffers =
                crate::gltf::Gltf::open(&self.path).into_iter().flat_map(|gltf| gltf.buffer_files());
            self.files.extend(buffers.map(|(_, file)| self.path.with_file_name(file)));
        }
        self.loaded = self.stamps();
    }

    fn follow(mut self, alive: &Weak<()>, mut on_change: impl FnMut(&Path)) {
        let mut before = Vec::new();
        while alive.strong_count() > 0 {
            let now = self.stamps();
            // A file that is still changing is half written.
            if self.files.is_empty() || (now != self.loaded && now == before) {
                self.mark();
                on_change(&self.path);
            }
            before = now;
            thread::sleep(INTERVAL);
        }
    }
}
