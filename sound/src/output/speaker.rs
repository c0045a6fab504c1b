//! Keeps the system's default device open for as long as a player has use for it.

use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Offline, device};
use crate::player::Desk;
use crate::{Head, Player};

/// How long the device stays open with nothing to play.
const LINGER: Duration = Duration::from_secs(20);
/// How long to wait before trying a device again.
const RETRY: Duration = Duration::from_secs(1);

/// Whether sound can be heard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Device {
    /// The first try is under way.
    Opening,
    /// It worked when last tried.
    Working,
    /// There is none, for this reason. It is tried again whenever there is something to play.
    Absent(String),
}

/// A [`Player`] on the default device: PulseAudio or PipeWire on Linux, and cpal elsewhere. Without one it is silent.
pub struct Speaker {
    player: Player,
    device: Arc<Mutex<Device>>,
}

impl Speaker {
    /// Returns at once. `wake` is called, on another thread, whenever [`device`](Self::device) has changed.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (player, device) = (Player::default(), Arc::new(Mutex::new(Device::Opening)));
        let (desk, shared) = (player.0.clone(), device.clone());
        std::thread::spawn(move || {
            serve(&desk, |device| {
                desk.lock().is_unheard = device != Device::Working;
                let mut known = shared.lock().unwrap_or_else(PoisonError::into_inner);
                if std::mem::replace(&mut *known, device) != *known {
                    drop(known);
                    wake();
                }
            });
        });
        Self { player, device }
    }

    /// Whether sound can be heard.
    pub fn device(&self) -> Device {
        self.device.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Deref for Speaker {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

/// The first round only finds out whether there is a device, unless there is already something to play.
fn serve(desk: &Arc<Desk>, tell: impl Fn(Device)) {
    let mut wanted_at = None;
    loop {
        let mut is_open = false;
        let open = |sample_rate| Offline::playing(sample_rate, |clock| Head::new(desk.clone(), clock));
        let result = device::run(open, || {
            if !std::mem::replace(&mut is_open, true) {
                tell(Device::Working);
            }
            let mut notes = desk.lock();
            if std::mem::take(&mut notes.is_wanted) {
                wanted_at = Some(Instant::now());
            }
            !notes.is_closed && wanted_at.is_some_and(|at| at.elapsed() < LINGER)
        });
        if let Err(cause) = result {
            tell(Device::Absent(if is_open {
                format!("the device was lost ({cause})")
            } else {
                cause.to_string()
            }));
            desk.lock().is_wanted = false;
            std::thread::sleep(RETRY);
        }
        let notes = desk.used.wait_while(desk.lock(), |notes| !notes.is_wanted && !notes.is_closed);
        if notes.unwrap_or_else(PoisonError::into_inner).is_closed {
            return;
        }
    }
}
