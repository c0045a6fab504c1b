//! The default device on macOS and Windows, through cpal.

use std::error::Error;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::AudioManager;

use super::Offline;

const POLL: Duration = Duration::from_millis(200);

/// Plays what `open` makes until `keep_going` says no. That is first asked once the device is open.
pub fn run(
    open: impl FnOnce(u32) -> AudioManager<Offline>,
    mut keep_going: impl FnMut() -> bool,
) -> Result<(), Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("the system has no output device")?;
    let config = device.default_output_config()?.config();
    let (mut manager, channels) = (open(config.sample_rate), config.channels);
    let render = move |out: &mut [f32], info: &cpal::OutputCallbackInfo| {
        let latency = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        manager.backend_mut().render_for(Instant::now() + latency, out, channels);
    };
    let (failed, failures) = mpsc::sync_channel(1);
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            _ = failed.try_send(error);
        }
    };
    let stream = device.build_output_stream(config, render, on_error, None)?;
    stream.play()?;
    while keep_going() {
        if let Ok(error) = failures.recv_timeout(POLL) {
            return Err(error.into());
        }
    }
    Ok(())
}
