//! Makes draw calls, in the frame's target or in the open pass.

use miniquad::{BufferId, Pipeline, RenderingBackend, UniformsSource};
use stage_core::glam::Affine2;
use stage_core::{Pass, PassStart, PassState, Rect, RenderError, RenderStats, Resources};
use stage_gpu::{DrawCall, MAX_TEXTURES};

use super::copier::Copier;
use super::pipelines::{Pipelines, Uniforms};
use super::shaded::Shading;
use super::target::{Destination, Target, clear};
use super::textures::{Reader, Textures};

/// Keeps a sample that falls on the border of two texels from flickering between them.
const NEAREST_NUDGE: f32 = 1.0 / 1024.0;

pub(super) struct Painter {
    pipelines: Pipelines,
    pub(super) textures: Textures,
    pub(super) shading: Shading,
    pub(super) copier: Copier,
    /// The pipeline of the last call, while it is known to be still applied.
    applied: Option<Pipeline>,
}

impl Painter {
    pub(super) fn new(gl: &mut dyn RenderingBackend) -> Result<Self, String> {
        Ok(Self {
            pipelines: Pipelines::new(gl)?,
            textures: Textures::new(gl),
            shading: Shading::default(),
            copier: Copier::new(gl)?,
            applied: None,
        })
    }

    /// Prepares for the calls of one draw list.
    pub(super) fn begin_list(
        &mut self,
        gl: &mut dyn RenderingBackend,
        to: &Destination,
        resources: &Resources,
    ) {
        to.apply_scissor(gl);
        self.textures.compare(resources);
        self.applied = None;
    }

    /// `to` must be bound. `to_pixels` leads there from the world.
    #[inline]
    pub(super) fn draw(
        &mut self,
        gl: &mut dyn RenderingBackend,
        call: &DrawCall<'_, BufferId>,
        (to, to_pixels): (&Destination, Affine2),
        resources: &Resources,
        stats: &mut RenderStats,
    ) -> Result<(), RenderError> {
        if let Some(shading) = &call.shading {
            let tools = (&mut self.textures, &mut self.copier);
            self.shading.copy_screen(gl, tools, (shading, to), stats)?;
            let textures = (&mut self.textures, resources);
            (self.shading).apply(gl, textures, (call, shading), (to, to_pixels), stats)?;
            self.applied = None;
        } else {
            let mut units = [self.textures.white; MAX_TEXTURES];
            let mut uniforms = Uniforms {
                axes: to_pixels.matrix2.to_cols_array(),
                offset: to_pixels.translation.into(),
                target_size: to.target.size.as_vec2().into(),
                textures: [[1.0, 1.0, 0.0]; MAX_TEXTURES],
            };
            for (slot, &texture) in call.textures.iter().enumerate() {
                let bound = self
                    .textures
                    .get(gl, (texture, Reader::Plain), resources, stats)?;
                let nudge = if bound.is_smooth { 0.0 } else { NEAREST_NUDGE };
                units[slot] = bound.id;
                uniforms.textures[slot] = bound.size.as_vec2().extend(nudge).into();
            }
            let pipeline = self.pipelines.get(gl, call)?;
            if self.applied.replace(pipeline) != Some(pipeline) {
                gl.apply_pipeline(&pipeline);
            }
            gl.apply_bindings_from_slice(call.vertex_buffers, *call.index_buffer, &units);
            gl.apply_uniforms(UniformsSource::table(&uniforms));
        }
        gl.draw(call.indices.start as i32, call.indices.len() as i32, 1);
        Ok(())
    }

    /// Opens a pass within `outer`, and leaves it bound. If it is kept, the binding stays.
    pub(super) fn begin_pass(
        &mut self,
        gl: &mut dyn RenderingBackend,
        pass: &Pass,
        outer: &Target,
        stats: &mut RenderStats,
    ) -> Result<PassState, RenderError> {
        self.textures.check_size(pass.size)?;
        let Textures {
            passes,
            spare_targets,
            ..
        } = &mut self.textures;
        let state = passes.begin(pass, stats, || {
            spare_targets.take_sized(gl, pass.target.size())
        })?;
        let Some((_, target)) = passes.innermost().filter(|_| state == PassState::Open) else {
            return Ok(state);
        };
        match pass.start {
            PassStart::Clear(color) => {
                target.bind(gl);
                clear(gl, color.to_premultiplied());
            }
            PassStart::Copy(corner) => {
                let area = Rect::from_size(pass.size.as_vec2());
                (self.copier).copy(gl, (outer, corner.as_vec2()), (target, area))?;
            }
            _ => return Err(RenderError::Unsupported("this start of a pass".into())),
        }
        Ok(state)
    }

    /// Frees what is no longer needed. Call it after `commit_frame`.
    pub(super) fn end_frame(&mut self, gl: &mut dyn RenderingBackend) {
        self.shading.end_frame(gl, &mut self.textures);
        self.textures.end_frame(gl);
    }
}
