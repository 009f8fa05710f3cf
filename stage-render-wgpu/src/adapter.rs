//! Finds a graphics adapter, and opens its device.

use wgpu::{Adapter, Device, Instance, Queue, Surface};

/// It heeds wgpu's environment variables, such as `WGPU_BACKEND`.
pub(crate) fn instance() -> Instance {
    Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

/// A device that can draw on `surface`. An error is a sentence for a player.
pub(crate) fn open(
    instance: &Instance,
    surface: Option<&Surface<'_>>,
) -> Result<(Adapter, Device, Queue), String> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
        compatible_surface: surface,
        ..Default::default()
    };
    let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(none_found)?;
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("stage"),
        required_limits: adapter.limits(),
        // The default takes memory in blocks that are larger than most 2D games.
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    };
    match pollster::block_on(adapter.request_device(&descriptor)) {
        Ok((device, queue)) => Ok((adapter, device, queue)),
        Err(cause) => Err(format!(
            "cannot open the graphics adapter {}: {cause}",
            adapter.get_info().name
        )),
    }
}

pub(crate) fn none_found(cause: impl std::fmt::Display) -> String {
    format!("found no graphics adapter; install a driver for Vulkan, Metal or DirectX 12 ({cause})")
}
