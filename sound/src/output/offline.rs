//! A backend with no device.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};
use kira::sound::SoundData;
use kira::{AudioManager, AudioManagerSettings};

use crate::Clock;

/// A kira backend that renders when asked, repeatably. Its time passes only as it renders.
pub struct Offline {
    renderer: Option<Renderer>,
    clock: Clock,
    sample_rate: u32,
    start: Instant,
    frames: u64,
}

impl Offline {
    /// A manager on this backend that plays the sound which `make` makes from the backend's clock.
    pub fn playing<S: SoundData>(sample_rate: u32, make: impl FnOnce(Clock) -> S) -> AudioManager<Self> {
        let settings = AudioManagerSettings { backend_settings: sample_rate, ..Default::default() };
        let Ok(mut manager) = AudioManager::<Self>::new(settings);
        let sound = make(manager.backend_mut().clock.clone());
        let played = manager.play(sound);
        debug_assert!(played.is_ok(), "a new manager has room for a sound");
        manager
    }

    /// When the frame with this number, counted from the first one rendered, is heard.
    pub fn instant(&self, frame: u64) -> Instant {
        self.start + Duration::from_secs(frame) / self.sample_rate
    }

    /// Renders the next frames.
    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        self.render_for(self.instant(self.frames), out.as_flattened_mut(), 2);
        self.frames += out.len() as u64;
    }

    /// Renders interleaved samples for a device, which says when they will be heard.
    pub(super) fn render_for(&mut self, due: Instant, out: &mut [f32], channels: u16) {
        self.clock.set(due);
        if let Some(renderer) = &mut self.renderer {
            renderer.on_start_processing();
            renderer.process(out, channels);
        }
    }
}

impl Backend for Offline {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        let (sample_rate, start) = (sample_rate.max(1), Instant::now());
        Ok((Self { renderer: None, clock: Clock::default(), sample_rate, start, frames: 0 }, sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}
