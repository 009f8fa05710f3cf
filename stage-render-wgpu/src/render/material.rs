//! Compiles the program of a shaded call, and gathers what it reads.

use stage_core::glam::{UVec2, Vec2};
use stage_core::shader::{Emitted, Shader};
use stage_core::{RenderError, Texture};
use stage_gpu::{CallInputs, DrawCall, MAX_TEXTURES, ScreenLevels, ShadedCall, sampler_frame};
use wgpu::VertexFormat::{Float32x3, Float32x4, Uint16x4};

use super::bindings::{Sampling, Units};
use super::canvas::Destination;
use super::geometry::Handle;
use super::program::Program;
use super::recorder::Recorder;
use super::screen::ScreenCopy;
use super::source;
use super::textures::Found;
use super::uniforms::{CONSTANTS, LEVEL_TEXTURES, SAMPLERS, SCREEN, SHARED_VALUES, Vector, joined};

pub(super) struct Material {
    pub(super) program: Program,
    /// Items with only an overlay have no shader.
    emitted: Option<Emitted>,
}

impl Material {
    #[cold]
    pub(super) fn compile(
        recorder: &Recorder,
        call: &DrawCall<'_, Handle>,
        shading: &ShadedCall<'_>,
    ) -> Result<Self, RenderError> {
        let shader = shading.batch.shader();
        let emitted = shader.map(|shader| shader.wgsl(shading.slots));
        let mut attributes = vec![Float32x4, Float32x4, Float32x4, Uint16x4, Float32x3];
        attributes.extend([Float32x4].repeat(shading.vectors()));
        let source = source::shaded(call, shading, emitted.as_ref());
        let name = shader.map_or("overlay", Shader::name);
        Ok(Self {
            program: Program::new(recorder, name, &source, &[&attributes])?,
            emitted,
        })
    }

    /// Adds the uniforms that follow those of a plain call, but for the samplers'.
    pub(super) fn add_uniforms(
        &self,
        uniforms: &mut Vec<Vector>,
        (shading, inputs): (&ShadedCall<'_>, &mut CallInputs),
        (to, screen): (&Destination, &ScreenCopy),
    ) {
        let viewport = to.screen.viewport();
        let [even, odd] = (screen.canvases.each_ref()).map(|canvas| {
            canvas
                .as_ref()
                .map_or(Vec2::ONE, |canvas| canvas.size.as_vec2())
        });
        uniforms.resize(CONSTANTS, [0.0; 4]);
        uniforms[SCREEN] = joined(viewport.min, viewport.size());
        uniforms[LEVEL_TEXTURES] = joined(even, odd);
        uniforms[SHARED_VALUES..SAMPLERS].copy_from_slice(shading.shared_values().as_chunks().0);
        if let Some(emitted) = &self.emitted {
            let constants = inputs.constants(shading, emitted, to.viewport_size());
            uniforms.extend_from_slice(constants.as_chunks().0);
        }
    }
}

/// Binds a material's samplers from `first_unit` on, and fills in a `Reader` for each.
pub(super) fn bind_samplers(
    (units, first_unit, uniforms): (&mut Units, usize, &mut [Vector]),
    shading: &ShadedCall<'_>,
    (screen, screen_size): (&ScreenCopy, UVec2),
    mut find: impl FnMut(Texture) -> Result<Found, RenderError>,
) -> Result<(), RenderError> {
    let Some(shader) = shading.batch.shader() else {
        return Ok(());
    };
    let readers = uniforms[SAMPLERS..].as_chunks_mut::<3>().0;
    for (index, (sampler, reader)) in shader.samplers().iter().zip(readers).enumerate() {
        let unit = first_unit + index;
        if sampler.is_screen {
            [units[unit], units[MAX_TEXTURES]] = (screen.canvases.each_ref())
                .map(|canvas| Some((canvas.as_ref()?.view.clone(), Sampling::Precise)));
            let last_level = ScreenLevels::new(shader, screen_size).count() - 1;
            reader[0][0] = last_level as f32;
        } else if let Some(Some(region)) = shading.batch.textures().get(index) {
            let mut found = find(region.texture())?;
            found.is_smooth = sampler.linear.unwrap_or(found.is_smooth);
            let read = sampler_frame(region, found.size);
            *reader = [
                joined(read.frame.min, read.frame.size()),
                joined(read.source.min, read.source.max),
                found.image(),
            ];
            units[unit] = Some(found.into_unit(Sampling::Precise));
        }
    }
    Ok(())
}
