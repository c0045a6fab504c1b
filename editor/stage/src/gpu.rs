//! The graphics device.

/// A device and its queue. Clones share them.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// No graphics driver would start.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "no graphics driver could be started. A software one will do; on Debian or Ubuntu, install \
     mesa-vulkan-drivers ({0})"
)]
pub struct NoGpu(String);

impl Gpu {
    /// Opens the best adapter, hardware or software, without a display. `WGPU_BACKEND` picks the backend.
    pub fn headless() -> Result<Self, NoGpu> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        // Starting GL is slow and noisy where there is no display, so it is the last resort.
        let open = |backends| Self::open(descriptor.backends & backends);
        open(wgpu::Backends::PRIMARY).or_else(|_| open(wgpu::Backends::GL))
    }

    fn open(backends: wgpu::Backends) -> Result<Self, NoGpu> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let adapter =
            instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() });
        let adapter = pollster::block_on(adapter).map_err(|error| NoGpu(error.to_string()))?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let device =
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        let (device, queue) = pollster::block_on(device).map_err(|error| NoGpu(error.to_string()))?;
        Ok(Self { device, queue })
    }

    /// The longest side that a picture can have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}
