//! The window's swap chain, and what to do when it fails.

use std::sync::Arc;

use stage_core::glam::{UVec2, uvec2};
use stage_host::HostError;
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceTexture, TextureFormat};
use winit::window::Window;

use super::overlay::{self, Overlay};
use super::{WgpuHost, no_window};
use crate::render::catch;
use crate::{WgpuRenderer, adapter};

/// The run ends when the surface is lost for more pictures in a row than this, which take seconds.
const MAX_FAILURES: u32 = 60;

pub(super) type Faults = Box<dyn FnMut(&mut UVec2) -> Option<CurrentSurfaceTexture>>;

enum Failure {
    Outdated,
    Lost(String),
}

pub(super) struct Surface {
    pub(super) renderer: WgpuRenderer,
    overlays: Vec<overlay::Draw>,
    faults: Option<Faults>,
    /// `None` once it is lost. A window can have only one at a time.
    surface: Option<wgpu::Surface<'static>>,
    /// What it is set up for. `None` if it has to be set up again.
    size: Option<UVec2>,
    format: TextureFormat,
    present_mode: PresentMode,
    failures: u32,
    adapter: wgpu::Adapter,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Surface {
    pub(super) fn open(
        window: &Arc<Window>,
        host: WgpuHost,
        vsync: bool,
    ) -> Result<Self, HostError> {
        let instance = adapter::instance();
        // With no driver at all, it is the surface that fails first.
        let surface = (instance.create_surface(Arc::clone(window)))
            .map_err(|cause| no_window(adapter::none_found(cause)))?;
        let (adapter, device, queue) =
            adapter::open(&instance, Some(&surface)).map_err(no_window)?;
        let offered = surface.get_capabilities(&adapter).formats;
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let format = offered
            .iter()
            .find(|format| plain.contains(format))
            .or(offered.first());
        let mut renderer = WgpuRenderer::new(&device, &queue).map_err(no_window)?;
        renderer.set_shrink_to_fit(true);
        Ok(Self {
            renderer,
            overlays: host.overlays,
            faults: host.faults,
            surface: Some(surface),
            size: None,
            format: *format.ok_or_else(|| no_window("the graphics adapter cannot draw in it"))?,
            present_mode: if vsync {
                PresentMode::AutoVsync
            } else {
                PresentMode::AutoNoVsync
            },
            failures: 0,
            adapter,
            instance,
            window: Arc::clone(window),
        })
    }

    pub(super) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Shows the renderer's last frame in a window of `size`, and returns whether it could.
    pub(super) fn present(&mut self, size: UVec2) -> Result<bool, HostError> {
        // A surface that was outdated or lost has been mended by the second try.
        let texture = match self.acquire(size).or_else(|_| self.acquire(size)) {
            Ok(Some(texture)) => texture,
            // While a window is being resized, its surface can be outdated time after time.
            Ok(None) | Err(Failure::Outdated) => return Ok(false),
            Err(Failure::Lost(cause)) if self.failures == MAX_FAILURES => {
                return Err(HostError::backend(format!(
                    "the window takes no more pictures: {cause}"
                )));
            }
            Err(_) => {
                self.failures += 1;
                return Ok(false);
            }
        };
        self.failures = 0;
        let device = self.renderer.device().clone();
        let shown = catch(&device, || self.show(texture));
        shown
            .map_err(|cause| HostError::backend(format!("cannot draw in the window: {cause}")))??;
        Ok(true)
    }

    /// `None` while the window cannot be seen. An error may pass by the next try.
    fn acquire(&mut self, mut size: UVec2) -> Result<Option<SurfaceTexture>, Failure> {
        let fault = self.faults.as_mut().and_then(|fault| fault(&mut size));
        let device = self.renderer.device();
        let size = size.min(UVec2::splat(device.limits().max_texture_dimension_2d));
        if size.min_element() == 0 {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => {
                let made = self.instance.create_surface(Arc::clone(&self.window));
                lost.insert(made.map_err(|cause| Failure::Lost(cause.to_string()))?)
            }
        };
        if self.size.take() != Some(size) {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                color_space: wgpu::SurfaceColorSpace::Auto,
                width: size.x,
                height: size.y,
                present_mode: self.present_mode,
                desired_maximum_frame_latency: 2,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            // One that cannot be set up may have been lost since it last answered.
            if let Err(cause) = catch(device, || surface.configure(device, &configuration)) {
                self.surface = None;
                return Err(Failure::Lost(cause));
            }
        }
        let answer = match fault {
            Some(fault) => fault,
            None => catch(device, || surface.get_current_texture())
                .unwrap_or(CurrentSurfaceTexture::Validation),
        };
        // Unless the size is put back here, the next try sets the surface up again.
        match answer {
            CurrentSurfaceTexture::Success(texture) => {
                self.size = Some(size);
                Ok(Some(texture))
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                self.size = Some(size);
                Ok(None)
            }
            CurrentSurfaceTexture::Suboptimal(texture) => Ok(Some(texture)),
            CurrentSurfaceTexture::Outdated => Err(Failure::Outdated),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.surface = None;
                Err(Failure::Lost("its surface was lost".into()))
            }
        }
    }

    fn show(&mut self, texture: SurfaceTexture) -> Result<(), HostError> {
        let view = texture.texture.create_view(&Default::default());
        self.renderer.copy_to(&view, self.format)?;
        let (device, queue) = (self.renderer.device(), self.renderer.queue());
        for draw in &mut self.overlays {
            let mut encoder = device.create_command_encoder(&Default::default());
            draw(&mut Overlay {
                device,
                queue,
                encoder: &mut encoder,
                view: &view,
                format: self.format,
                size: uvec2(texture.texture.width(), texture.texture.height()),
                window: &self.window,
            });
            queue.submit([encoder.finish()]);
        }
        // On Wayland, winit then holds back the next redraw until the window can take a picture.
        // Without that, presenting to a hidden window would block.
        self.window.pre_present_notify();
        queue.present(texture);
        Ok(())
    }
}
