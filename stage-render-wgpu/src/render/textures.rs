//! Finds the texture that a call names: a pass's picture, or a copy of the game's texels.

use std::ops::Range;

use stage_core::glam::UVec2;
use stage_core::{RenderError, RenderStats, Resources, Texture};
use stage_gpu::{Passes, TextureCache, TextureDevice, check_size, is_smooth};
use wgpu::TextureView;

use super::bindings::Sampling;
use super::canvas::Canvas;
use super::recorder::Recorder;
use super::uniforms::Vector;

#[derive(Default)]
pub(super) struct Textures {
    pub(super) uploaded: TextureCache<Uploaded>,
    pub(super) passes: Passes<Canvas>,
    pub(super) max_side: u32,
    /// Whether a texture beyond `max_side` is drawn from a smaller copy.
    pub(super) shrinks: bool,
}

pub(super) struct Uploaded {
    canvas: Canvas,
    /// The last submission that reads it.
    read_by: Option<u64>,
}

pub(super) struct Found {
    view: TextureView,
    /// The size that the game knows, even if the device has a smaller copy.
    pub(super) size: UVec2,
    pub(super) is_smooth: bool,
}

impl Found {
    /// What shaders know of it: its size, and whether it is smooth.
    pub(super) fn image(&self) -> Vector {
        [
            self.size.x as f32,
            self.size.y as f32,
            f32::from(self.is_smooth),
            0.0,
        ]
    }

    /// `smooth` is how to read it if it is smooth.
    pub(super) fn into_unit(self, smooth: Sampling) -> (TextureView, Sampling) {
        (
            self.view,
            if self.is_smooth {
                smooth
            } else {
                Sampling::Nearest
            },
        )
    }
}

impl Textures {
    pub(super) fn find(
        &mut self,
        recorder: &mut Recorder,
        (texture, resources): (Texture, &Resources),
        stats: &mut RenderStats,
    ) -> Result<Found, RenderError> {
        let (view, size, filter) = match self.passes.picture(texture, resources) {
            Some((canvas, filter)) => (&canvas.view, canvas.size, filter),
            None => {
                let data = resources.texture_or_placeholder(texture);
                if !self.shrinks {
                    check_size(data.size(), self.max_side)?;
                }
                let held =
                    (self.uploaded).get(recorder, (texture, resources), self.max_side, stats);
                held.read_by = Some(recorder.submission());
                (&held.canvas.view, data.size(), data.filter())
            }
        };
        Ok(Found {
            view: view.clone(),
            size,
            is_smooth: is_smooth(filter)?,
        })
    }
}

impl TextureDevice for Recorder {
    type Texture = Uploaded;

    fn texture_add(&mut self, size: UVec2, texels: &[u8]) -> Uploaded {
        Uploaded {
            canvas: Canvas::with_texels(&self.device, &self.queue, size, texels),
            read_by: None,
        }
    }

    fn texture_replace(&mut self, texture: &mut Uploaded, size: UVec2, texels: &[u8]) {
        *texture = self.texture_add(size, texels);
    }

    fn write_rows(&mut self, texture: &mut Uploaded, _: u32, rows: Range<u32>, texels: &[u8]) {
        // The queue's writes come before all the commands that are submitted with them.
        if texture.read_by == Some(self.submission()) {
            self.submit();
        }
        texture.canvas.write(&self.queue, rows.start, texels);
    }
}
