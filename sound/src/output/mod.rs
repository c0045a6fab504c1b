//! Where sound goes. kira renders when asked, on the [`Offline`] backend, and a device that asks also says when the
//! result will be heard, which kira's own backends do not.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;
mod offline;
mod speaker;

pub use offline::Offline;
pub use speaker::{Device, Speaker};
