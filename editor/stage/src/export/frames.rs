//! Draws frames and reads them back, with one on the GPU while the one before is read.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::Error;
use crate::render::{Halver, targets};
use crate::{Gpu, Picture, Renderer, Setting, View};

/// Rows of sRGB pixels with premultiplied alpha, from the top.
pub type Pixels = Vec<[u8; 4]>;

/// The frames of an export, in order. They end early when it is stopped.
pub trait Frames: Iterator<Item = Pixels> {}

impl<T: Iterator<Item = Pixels>> Frames for T {}

/// Everything needed to draw one frame.
pub struct Shot {
    pub picture: Picture,
    pub view: View,
    pub setting: Setting,
}

pub struct Studio {
    gpu: Gpu,
    renderer: Renderer,
    size: [u32; 2],
    /// Shrinks a frame that was drawn at twice the size into this texture.
    halver: Option<(Halver, wgpu::TextureView)>,
    started: VecDeque<(wgpu::Buffer, wgpu::SubmissionIndex)>,
    spare: Vec<wgpu::Buffer>,
    failure: Arc<OnceLock<String>>,
}

impl Studio {
    pub fn new(gpu: &Gpu, size: [u32; 2], supersample: bool) -> Result<Self, Error> {
        if size[0].max(size[1]) > gpu.max_side() {
            return Err(Error::Driver(format!("it draws at most {} pixels a side", gpu.max_side())));
        }
        let failure = Arc::<OnceLock<String>>::default();
        let note = failure.clone();
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = note.set(error.to_string())));
        let halver = supersample.then(|| (Halver::new(&gpu.device), targets::picture(&gpu.device, size)));
        let (started, spare) = Default::default();
        Ok(Self { gpu: gpu.clone(), renderer: Renderer::new(gpu), size, halver, started, spare, failure })
    }

    fn row_bytes(&self) -> u32 {
        (4 * self.size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }

    /// How many frames have been started and not yet read.
    pub fn started(&self) -> usize {
        self.started.len()
    }

    pub fn start(&mut self, shot: &Shot) {
        let (device, row_bytes) = (&self.gpu.device, self.row_bytes());
        let size = self.size.map(|side| if self.halver.is_some() { 2 * side } else { side });
        let mut drawn = self.renderer.draw(&shot.picture, &shot.view, &shot.setting, size);
        let mut encoder = device.create_command_encoder(&Default::default());
        if let Some((halver, halved)) = &self.halver {
            halver.halve(&mut encoder, drawn, halved);
            drawn = halved;
        }
        let buffer = self.spare.pop().unwrap_or_else(|| {
            let (size, usage) = (
                u64::from(row_bytes * self.size[1]),
                wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            );
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(drawn.texture().as_image_copy(), into, drawn.texture().size());
        let submission = self.gpu.queue.submit([encoder.finish()]);
        // A failure to map shows when the buffer is read.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.started.push_back((buffer, submission));
    }

    /// Waits until the oldest frame has been drawn.
    pub fn wait(&self) -> Result<(), Error> {
        let submission_index = self.started.front().map(|(_, submission)| submission.clone());
        let waited = self.gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        let failure = self.failure.get().cloned().or(waited.err().map(|error| error.to_string()));
        failure.map_or(Ok(()), |cause| Err(Error::Driver(cause)))
    }

    /// The oldest frame, after [`wait`](Self::wait).
    pub fn read(&mut self) -> Result<Pixels, Error> {
        let Some((buffer, _)) = self.started.pop_front() else { return Ok(Vec::new()) };
        let [width, height] = self.size.map(|side| side as usize);
        let mut pixels = Vec::with_capacity(width * height);
        let mapped = buffer.get_mapped_range(..).map_err(|error| Error::Driver(error.to_string()))?;
        for row in mapped.chunks(self.row_bytes() as usize) {
            pixels.extend_from_slice(&row.as_chunks().0[..width]);
        }
        drop(mapped);
        buffer.unmap();
        self.spare.push(buffer);
        Ok(pixels)
    }
}
