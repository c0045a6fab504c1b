//! Writes unsaved work to a slot, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use lissom_formats::{Document, Error};

use super::slot::{Abandoned, Slot};
use crate::session::{Origin, Session};

/// A large document takes at most one part in this many of the time.
const REST: u32 = 5;
const RETRY: Duration = Duration::from_secs(5);

/// Dropping it finishes writing, and leaves the work to be recovered; [`clear`](Self::clear) it first if all is well.
pub struct Autosave {
    folder: PathBuf,
    orders: Sender<Order>,
    faults: Receiver<Error>,
    thread: Option<JoinHandle<()>>,
    /// The revision that is being kept, and the visit to the file that its origin tells of.
    kept: Option<(u64, u64)>,
}

enum Order {
    Keep(Box<(Document, Origin)>),
    /// Write the latest work without the pause.
    Hurry,
    /// Discard this slot once the latest work is safe.
    Supersede(Slot),
    Clear,
    Stop,
}

impl Autosave {
    /// Keeps work in `folder`, with at least `pause` between writes. `wake` is called when there is a fault to take.
    pub fn new(folder: PathBuf, pause: Duration, wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (outbox, faults)) = (mpsc::channel(), mpsc::channel());
        let writer = Writer { folder: folder.clone(), slot: None, superseded: Vec::new() };
        let report = move |error| _ = outbox.send(error).map(|()| wake());
        let thread = Some(std::thread::spawn(move || writer.run(&inbox, pause, report)));
        Self { folder, orders, faults, thread, kept: None }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Call it after anything that may have changed or saved the document. It only clones what is shared.
    pub fn follow(&mut self, session: &Session) {
        let state = Some((session.revision(), session.visit()));
        if !session.needs_saving() {
            self.clear();
        } else if session.before_drag().is_none() && self.kept != state {
            let earlier = std::mem::replace(&mut self.kept, state);
            self.order(Order::Keep((session.document().clone(), session.origin()).into()));
            // After a save, the slot may be older than the file, and would take that for another program's.
            if earlier.is_some_and(|(_, visit)| visit != session.visit()) {
                self.order(Order::Hurry);
            }
        }
    }

    /// Keeps a `session` that was recovered from `abandoned`, in its place.
    pub fn take_over(&mut self, session: &Session, abandoned: Abandoned) {
        self.order(Order::Supersede(abandoned.slot));
        self.follow(session);
    }

    pub fn clear(&mut self) {
        if self.kept.take().is_some() {
            self.order(Order::Clear);
        }
    }

    /// Why writing has begun to fail. It goes on trying.
    pub fn fault(&self) -> Option<Error> {
        self.faults.try_recv().ok()
    }

    fn order(&self, order: Order) {
        // The thread only ends early by a panic, which has been printed.
        _ = self.orders.send(order);
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.order(Order::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Writer {
    folder: PathBuf,
    slot: Option<Slot>,
    superseded: Vec<Slot>,
}

impl Writer {
    fn run(mut self, orders: &Receiver<Order>, pause: Duration, report: impl Fn(Error)) {
        let (mut work, mut due, mut is_failing) = (None, Instant::now(), false);
        loop {
            let patience = if work.is_some() { due - Instant::now() } else { Duration::MAX };
            match orders.recv_timeout(patience) {
                Ok(Order::Keep(latest)) => work = Some(latest),
                Ok(Order::Hurry) => due = Instant::now(),
                // Anything still waiting is of the document before.
                Ok(Order::Supersede(slot)) => {
                    work = None;
                    self.superseded.push(slot);
                }
                Ok(Order::Clear) => {
                    // If it fails for the next work too, that is news again.
                    (work, is_failing, due) = (None, false, due.min(Instant::now() + pause));
                    self.superseded.drain(..).chain(self.slot.take()).for_each(Slot::discard);
                }
                Ok(Order::Stop) | Err(RecvTimeoutError::Disconnected) => {
                    return work.iter().filter_map(|work| self.write(work).err()).for_each(report);
                }
                Err(RecvTimeoutError::Timeout) => {
                    let began = Instant::now();
                    let fault = work.as_ref().and_then(|work| self.write(work).err());
                    let was_failing = std::mem::replace(&mut is_failing, fault.is_some());
                    fault.filter(|_| !was_failing).into_iter().for_each(&report);
                    work = work.filter(|_| is_failing);
                    due =
                        (began + began.elapsed() * REST).max(began + if is_failing { RETRY } else { pause });
                }
            }
        }
    }

    fn write(&mut self, (document, origin): &(Document, Origin)) -> Result<(), Error> {
        // Someone may have cleared the folder out.
        let slot = match self.slot.take().filter(Slot::exists) {
            Some(slot) => slot,
            None => Slot::new(&self.folder).map_err(|error| Error::new(error).in_file(&self.folder))?,
        };
        self.slot.insert(slot).write(document, origin)?;
        self.superseded.drain(..).for_each(Slot::discard);
        Ok(())
    }
}
