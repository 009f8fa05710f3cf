//! A compiled pair of shaders, with a pipeline for each blend that it has drawn with.

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc,
    UniformType, VertexAttribute,
};
use stage_core::{Blend, RenderError};

/// Starts a fragment shader that can make do with less than an `f32`.
pub(super) const BEST_PRECISION: &str = "#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
precision mediump sampler2D;
";

/// The uniforms of `place.glsl`.
pub(super) fn place_uniforms() -> Vec<UniformDesc> {
    vec![
        UniformDesc::new("axes", UniformType::Float4),
        UniformDesc::new("offset", UniformType::Float2),
        UniformDesc::new("target_size", UniformType::Float2),
    ]
}

pub(super) struct Program {
    shader: ShaderId,
    attributes: Vec<VertexAttribute>,
    pipelines: Vec<(Blend, Pipeline)>,
}

impl Program {
    /// Its textures are named `picture0`, `picture1` and so on. An error is the driver's own words.
    pub(super) fn new(
        gl: &mut dyn RenderingBackend,
        sources: [&str; 2],
        attributes: Vec<VertexAttribute>,
        uniforms: Vec<UniformDesc>,
        textures: usize,
    ) -> Result<Self, String> {
        let meta = ShaderMeta {
            uniforms: UniformBlockLayout { uniforms },
            images: (0..textures).map(|unit| format!("picture{unit}")).collect(),
        };
        let [vertex, fragment] = &sources.map(|source| ["#version 100\n", source].concat());
        let shader = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta);
        let one_line = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self {
            shader: shader.map_err(|error| one_line(error.to_string()))?,
            attributes,
            pipelines: Vec::new(),
        })
    }

    pub(super) fn pipeline(
        &mut self,
        gl: &mut dyn RenderingBackend,
        blend: Blend,
    ) -> Result<Pipeline, RenderError> {
        if let Some(&(_, pipeline)) = self.pipelines.iter().find(|(known, _)| *known == blend) {
            return Ok(pipeline);
        }
        let buffers = (self.attributes.last()).map_or(0, |last| last.buffer_index + 1);
        let buffers = vec![BufferLayout::default(); buffers];
        let pipeline = gl.new_pipeline(&buffers, &self.attributes, self.shader, params(blend)?);
        self.pipelines.push((blend, pipeline));
        Ok(pipeline)
    }

    pub(super) fn free(self, gl: &mut dyn RenderingBackend) {
        for (_, pipeline) in self.pipelines {
            gl.delete_pipeline(pipeline);
        }
        gl.delete_shader(self.shader);
    }
}

fn params(blend: Blend) -> Result<PipelineParams, RenderError> {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    use BlendValue::{DestinationAlpha, DestinationColor, SourceAlpha, SourceColor};

    let sum = |source, destination| Some(BlendState::new(Equation::Add, source, destination));
    let (uncovered, old_alpha) = (OneMinusValue(SourceAlpha), sum(Zero, One));
    let (color_blend, alpha_blend) = match blend {
        Blend::Normal => (sum(One, uncovered), None),
        Blend::Add => (sum(One, One), None),
        Blend::Multiply => (sum(Value(DestinationColor), uncovered), None),
        Blend::Screen => (sum(One, OneMinusValue(SourceColor)), None),
        Blend::Subtract => (
            Some(BlendState::new(Equation::ReverseSubtract, One, One)),
            old_alpha,
        ),
        Blend::Erase => (sum(Zero, uncovered), None),
        Blend::Mask => (sum(Zero, Value(SourceAlpha)), None),
        Blend::Atop => (sum(Value(DestinationAlpha), uncovered), None),
        Blend::Light => (sum(Value(DestinationColor), Value(SourceColor)), old_alpha),
        Blend::Replace => (None, None),
        other => return Err(RenderError::Unsupported(format!("the blend {other:?}"))),
    };
    Ok(PipelineParams {
        color_blend,
        alpha_blend,
        ..PipelineParams::default()
    })
}
