use stage_core::glam::UVec2;

pub(super) type Draw = Box<dyn FnMut(&mut Overlay<'_>)>;

/// What an [overlay](crate::WgpuHost::overlay) draws with.
#[derive(Debug)]
#[non_exhaustive]
pub struct Overlay<'a> {
    /// The device, which is the same for the whole run.
    pub device: &'a wgpu::Device,
    /// Its queue.
    pub queue: &'a wgpu::Queue,
    /// Record your commands here. The host submits them.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The window's texture, which holds the game's picture already.
    pub view: &'a wgpu::TextureView,
    /// The format of `view`. Where the window allows, it is one that stores colours unconverted, so a
    /// shader gives sRGB values.
    pub format: wgpu::TextureFormat,
    /// The size of `view` in pixels.
    pub size: UVec2,
    /// The window.
    pub window: &'a winit::window::Window,
}

impl Overlay<'_> {
    /// Begins a render pass that draws on top of the game's picture.
    pub fn begin_pass(&mut self) -> wgpu::RenderPass<'_> {
        crate::render::begin_pass(self.encoder, self.view, wgpu::LoadOp::Load)
    }
}
