//! Stretches a finished picture over a texture of any format.

use stage_core::{Blend, RenderError};
use wgpu::{LoadOp, TextureFormat, TextureView};

use super::bindings::{self, Sampling};
use super::canvas::Canvas;
use super::program::{Output, Program};
use super::recorder::{self, ONE_TRIANGLE, Recorder};
use super::scope::lost;

pub(super) struct Presenter(Program);

impl Presenter {
    pub(super) fn new(recorder: &Recorder) -> Result<Self, RenderError> {
        let source = concat!(
            include_str!("wgsl/cover.wgsl"),
            include_str!("wgsl/present.wgsl")
        );
        let groups = [Some(&recorder.bindings.textures_layout)];
        Program::with_groups(&recorder.device, "present", source, &groups).map(Self)
    }

    /// `blend` is `Replace` or `Normal`. With no picture, the first gives black and the second nothing.
    pub(super) fn present(
        &mut self,
        recorder: &Recorder,
        picture: Option<&Canvas>,
        (view, format): (&TextureView, TextureFormat),
        blend: Blend,
    ) -> Result<(), RenderError> {
        let entry = match (holds_linear_light(format), blend) {
            (false, _) => "as_stored",
            (true, Blend::Replace) => "as_linear",
            (true, _) => "as_linear_layer",
        };
        let load = match blend {
            Blend::Replace => LoadOp::Clear(wgpu::Color::BLACK),
            _ => LoadOp::Load,
        };
        let samples = view.texture().sample_count();
        let pipeline = (self.0).pipeline(
            &recorder.device,
            Output {
                entry,
                blend,
                format,
                samples,
            },
        )?;
        let mut encoder = recorder::encoder(&recorder.device);
        let mut pass = recorder::begin_pass(&mut encoder, view, load);
        if let Some(picture) = picture {
            let units = bindings::only(picture, Sampling::Nearest);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &recorder.bindings.textures_once(&units), &[]);
            pass.draw(ONE_TRIANGLE, 0..1);
        }
        drop(pass);
        recorder
            .queue
            .submit([encoder.finish()])
            .map(drop)
            .ok_or_else(lost)
    }
}

/// Whether a shader that draws in this format is expected to give linear light.
fn holds_linear_light(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
