//! A backend with no device.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use super::Clock;

/// A kira backend that renders when asked, repeatably. Its time passes only as it renders.
pub struct Offline {
    renderer: Option<Renderer>,
    clock: Clock,
    sample_rate: u32,
    start: Instant,
    frames: u64,
}

impl Offline {
    /// A manager on this backend.
    pub fn manager(sample_rate: u32) -> AudioManager<Self> {
        let settings = AudioManagerSettings { backend_settings: sample_rate, ..Default::default() };
        let Ok(manager) = AudioManager::new(settings);
        manager
    }

    /// What a player on this backend needs.
    pub fn clock(&self) -> Clock {
        self.clock.clone()
    }

    /// When the frame with this number, counted from the first one rendered, is heard.
    pub fn instant(&self, frame: u64) -> Instant {
        self.start + Duration::from_secs(frame) / self.sample_rate
    }

    /// Renders the next frames.
    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        self.clock.set(self.instant(self.frames));
        if let Some(renderer) = &mut self.renderer {
            renderer.on_start_processing();
            renderer.process(out.as_flattened_mut(), 2);
        }
        self.frames += out.len() as u64;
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
