//! Decodes sound files once, on other threads, and notices when they change.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::Recording;
use crate::decode::decode;

/// Two, so that one long file does not hold up the short ones.
const WORKERS: usize = 2;

/// What is known of a sound file.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// It is being decoded.
    Loading,
    /// There is no such file.
    Missing,
    /// It cannot be played, for this reason.
    Broken(String),
    /// It can be played and drawn.
    Ready(Recording),
}

impl Status {
    /// The sound, once it is ready.
    pub fn recording(&self) -> Option<&Recording> {
        if let Self::Ready(recording) = self { Some(recording) } else { None }
    }

    /// A sentence on what is wrong with the file named `file`, if anything.
    pub fn problem(&self, file: &str) -> Option<String> {
        match self {
            Self::Missing => Some(format!("the sound {file} is missing")),
            Self::Broken(cause) => Some(format!("the sound {file} cannot be played: {cause}")),
            Self::Loading | Self::Ready(_) => None,
        }
    }
}

impl From<Recording> for Status {
    fn from(recording: Recording) -> Self {
        Self::Ready(recording)
    }
}

/// The recordings in use, by path. Clones share them.
#[derive(Clone, Default)]
pub struct Bank(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    wake: Option<Box<dyn Fn() + Send + Sync>>,
}

#[derive(Default)]
struct State {
    entries: HashMap<PathBuf, Entry>,
    embedded: HashMap<PathBuf, &'static [u8]>,
    queue: VecDeque<PathBuf>,
    workers: usize,
    revision: u64,
}

struct Entry {
    status: Status,
    stamp: Stamp,
    is_queued: bool,
}

/// What tells that a file has been written again.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.len(), file.modified().ok()))
}

impl Bank {
    /// A bank that calls `wake`, on another thread, whenever a file's status has changed.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared { wake: Some(Box::new(wake)), ..Shared::default() }))
    }

    /// Makes `path` stand for `bytes`, whatever is on disk.
    pub fn embed(&self, path: impl Into<PathBuf>, bytes: &'static [u8]) {
        let (path, mut state) = (path.into(), self.lock());
        state.entries.remove(&path);
        state.embedded.insert(path, bytes);
    }

    /// Never waits. The first call for a path starts decoding it.
    pub fn get(&self, path: &Path) -> Status {
        self.status(&mut self.lock(), path)
    }

    /// Waits until the file is no longer [`Loading`](Status::Loading).
    pub fn wait(&self, path: &Path) -> Status {
        let mut state = self.lock();
        loop {
            let status = self.status(&mut state, path);
            if state.entries.get(path).is_some_and(|entry| !entry.is_queued) {
                return status;
            }
            state = self.0.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Goes up whenever a file's status changes.
    pub fn revision(&self) -> u64 {
        self.lock().revision
    }

    /// Decodes again the files that have changed on disk, appeared or gone. Each keeps its status meanwhile.
    pub fn refresh(&self) {
        let known: Vec<_> = {
            let state = self.lock();
            let on_disk = state.entries.iter().filter(|(path, _)| !state.embedded.contains_key(*path));
            on_disk.map(|(path, entry)| (path.clone(), entry.stamp)).collect()
        };
        for (path, _) in known.into_iter().filter(|(path, known)| stamp(path) != *known) {
            self.enqueue(&mut self.lock(), path);
        }
    }

    /// Forgets the files that `keep` turns down, to free their memory.
    pub fn retain(&self, keep: impl Fn(&Path) -> bool) {
        self.lock().entries.retain(|path, entry| entry.is_queued || keep(path));
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn status(&self, state: &mut State, path: &Path) -> Status {
        state.entries.get(path).map(|entry| entry.status.clone()).unwrap_or_else(|| {
            self.enqueue(state, path.into());
            Status::Loading
        })
    }

    fn enqueue(&self, state: &mut State, path: PathBuf) {
        let unread = Entry { status: Status::Loading, stamp: None, is_queued: false };
        if std::mem::replace(&mut state.entries.entry(path.clone()).or_insert(unread).is_queued, true) {
            return;
        }
        state.queue.push_back(path);
        if state.workers < WORKERS {
            state.workers += 1;
            let bank = self.clone();
            std::thread::spawn(move || while bank.decode_next().is_some() {});
        }
    }

    /// `None` once the queue is empty, and then the worker no longer counts.
    fn decode_next(&self) -> Option<()> {
        let (path, bytes) = {
            let mut state = self.lock();
            state.workers -= usize::from(state.queue.is_empty());
            let path = state.queue.pop_front()?;
            let bytes = state.embedded.get(&path).copied();
            (path, bytes)
        };
        let stamp = stamp(&path);
        // A decoder that panics on a damaged file must not leave it loading for ever.
        let status = std::panic::catch_unwind(|| read(&path, bytes))
            .unwrap_or_else(|_| Status::Broken("it is damaged".into()));
        {
            let mut state = self.lock();
            state.entries.insert(path, Entry { status, stamp, is_queued: false });
            state.revision += 1;
        }
        self.0.changed.notify_all();
        self.0.wake.iter().for_each(|wake| wake());
        Some(())
    }
}

fn read(path: &Path, embedded: Option<&'static [u8]>) -> Status {
    let decoded = match (embedded, path.metadata()) {
        (Some(bytes), _) => decode(Cursor::new(bytes)),
        (None, Err(error)) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Status::Missing;
        }
        // Opening a pipe would wait for ever.
        (None, Ok(found)) if !found.is_file() => Err("it is not a file".into()),
        (None, _) => File::open(path).map_err(|error| error.to_string()).and_then(decode),
    };
    decoded.map_or_else(Status::Broken, Status::Ready)
}
