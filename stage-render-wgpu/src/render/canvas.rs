//! Textures on the device.

use std::sync::mpsc;

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Image, Rect, RenderError, Screen};
use wgpu::{Device, Queue, TextureFormat, TextureUsages, TextureView};

use super::scope::{catch, lost};

/// Colours are blended as sRGB values, so the device must not convert them.
pub(super) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A texture of premultiplied colours. A clone is another handle to it.
#[derive(Clone, PartialEq)]
pub(super) struct Canvas {
    pub(super) view: TextureView,
    pub(super) size: UVec2,
}

impl Canvas {
    /// One that is only written to and sampled.
    pub(super) fn with_texels(device: &Device, queue: &Queue, size: UVec2, texels: &[u8]) -> Self {
        let canvas = Self::new(device, size, TextureUsages::empty());
        canvas.write(queue, 0, texels);
        canvas
    }

    /// One that can be drawn in, and read back.
    pub(super) fn to_draw_in(device: &Device, size: UVec2) -> Result<Self, RenderError> {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        catch(device, || Self::new(device, size, usage)).map_err(|cause| {
            let UVec2 { x, y } = size;
            RenderError::Backend(format!(
                "the device has no room for a {x}x{y} picture: {cause}"
            ))
        })
    }

    /// The canvas in `place`, which is made anew unless it has this size already.
    pub(super) fn keep(
        place: &mut Option<Self>,
        device: &Device,
        size: UVec2,
    ) -> Result<Self, RenderError> {
        // The old one goes first, to make room.
        let canvas = match place.take().filter(|old| old.size == size) {
            Some(old) => old,
            None => Self::to_draw_in(device, size)?,
        };
        Ok(place.insert(canvas).clone())
    }

    fn new(device: &Device, size: UVec2, usage: TextureUsages) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("stage texture"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        Self { view, size }
    }

    /// Replaces whole rows, from `top` down. It takes effect before the next submission's commands.
    pub(super) fn write(&self, queue: &Queue, top: u32, texels: &[u8]) {
        let row_bytes = 4 * self.size.x;
        let mut to = self.view.texture().as_image_copy();
        to.origin.y = top;
        let size = uvec2(self.size.x, (texels.len() / row_bytes as usize) as u32);
        queue.write_texture(to, texels, rows_of(row_bytes), extent(size));
    }

    /// Waits for the device, and returns the picture.
    pub(super) fn read(&self, device: &Device, queue: &Queue) -> Result<Image, RenderError> {
        let row_bytes = 4 * self.size.x as usize;
        let stride = (4 * self.size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        // The largest picture is larger than the largest buffer.
        let band_rows = (device.limits().max_buffer_size / u64::from(stride)).clamp(1, 1024) as u32;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("stage readback"),
            size: u64::from(stride) * u64::from(band_rows.min(self.size.y)),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut bytes = Vec::with_capacity(row_bytes * self.size.y as usize);
        for top in (0..self.size.y).step_by(band_rows as usize) {
            let band = uvec2(self.size.x, band_rows.min(self.size.y - top));
            let mut from = self.view.texture().as_image_copy();
            from.origin.y = top;
            let to = wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout: rows_of(stride),
            };
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(from, to, extent(band));
            queue.submit([encoder.finish()]).ok_or_else(lost)?;

            // Another thread that polls the device may be the one that calls back.
            let (sender, answer) = mpsc::channel();
            buffer.map_async(wgpu::MapMode::Read, .., move |mapped| {
                _ = sender.send(mapped)
            });
            (device.poll(wgpu::PollType::wait_indefinitely())).map_err(|_| lost())?;
            answer.recv().ok().and_then(Result::ok).ok_or_else(lost)?;
            let mapped = buffer.get_mapped_range(..).map_err(|_| lost())?;
            for row in mapped.chunks(stride as usize).take(band.y as usize) {
                bytes.extend_from_slice(&row[..row_bytes]);
            }
            drop(mapped);
            buffer.unmap();
        }
        Image::from_premultiplied(self.size, bytes)
            .map_err(|error| RenderError::Backend(error.to_string()))
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}

fn rows_of(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(bytes),
        ..Default::default()
    }
}

/// Where a draw list goes: the frame's canvas, or that of the open pass.
pub(super) struct Destination {
    pub(super) canvas: Canvas,
    pub(super) screen: Screen,
    pub(super) scissor: Rect,
}

impl Destination {
    /// The size of the screen, as a material sees it.
    pub(super) fn viewport_size(&self) -> UVec2 {
        self.screen.viewport().size().as_uvec2()
    }
}
