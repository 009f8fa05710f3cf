//! The shaders, and the layouts that feed them.

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, Equation, GlContext, Pipeline,
    PipelineParams, RenderingBackend, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat,
};
use stage_core::{Blend, RenderError};
use stage_gpu::{DrawCall, Layout, MAX_TEXTURES};

/// The uniforms of `item.vert`, in its order.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Uniforms {
    pub(super) axes: [f32; 4],
    pub(super) offset: [f32; 2],
    pub(super) target_size: [f32; 2],
    /// Last, as a shader reads only as many as it has samplers.
    pub(super) textures: [[f32; 3]; MAX_TEXTURES],
}

const POS: VertexAttribute = VertexAttribute::new("pos", VertexFormat::Float2);

const QUAD_ATTRIBUTES: [VertexAttribute; 3] = [
    POS,
    VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
    VertexAttribute::with_buffer("source", VertexFormat::Short4, 1),
];

const TRIANGLE_ATTRIBUTES: [VertexAttribute; 4] = [
    POS,
    VertexAttribute::new("color", VertexFormat::Byte4),
    VertexAttribute::new("source", VertexFormat::Short4),
    VertexAttribute::new("texel", VertexFormat::Float2),
];

const FRAGMENT_PRELUDE: &str = "#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
precision mediump sampler2D;
";

// A picture's first row is its top, and a window's is its bottom.
const COPY_VERTEX: &str = "attribute vec2 pos;
varying vec2 uv;
void main() {
    uv = pos;
    gl_Position = vec4(pos.x * 2.0 - 1.0, 1.0 - pos.y * 2.0, 0.0, 1.0);
}";

const COPY_FRAGMENT: &str = "uniform sampler2D picture0;
varying vec2 uv;
void main() {
    gl_FragColor = texture2D(picture0, uv);
}";

/// Which shader a call needs.
#[derive(Clone, Copy, PartialEq)]
struct Variant {
    layout: Layout,
    /// A power of two. Some devices pay for every sampler at every pixel, so a call gets the fewest
    /// that will do.
    samplers: usize,
    /// Vertices differ in their slots.
    mixed: bool,
}

pub(super) struct Pipelines {
    /// A pipeline for each blend. Mixed variants are compiled when they are first needed.
    items: Vec<(Variant, [Pipeline; 3])>,
    /// Stretches a picture over the window, from the corners of the unit square.
    pub(super) copy: Pipeline,
}

impl Pipelines {
    pub(super) fn new(gl: &mut GlContext) -> Result<Self, String> {
        let mut items = Vec::new();
        for layout in [Layout::Quads, Layout::Triangles] {
            let plain = Variant {
                layout,
                samplers: 1,
                mixed: false,
            };
            items.push((plain, plain.pipelines(gl)?));
        }
        let shader = compile(gl, COPY_VERTEX, COPY_FRAGMENT, Vec::new(), 1)?;
        let copy = gl.new_pipeline(
            &[BufferLayout::default()],
            &[POS],
            shader,
            PipelineParams::default(),
        );
        Ok(Self { items, copy })
    }

    pub(super) fn get(
        &mut self,
        gl: &mut GlContext,
        call: &DrawCall<'_, BufferId>,
    ) -> Result<Pipeline, RenderError> {
        let blend = match call.blend {
            Blend::Normal => 0,
            Blend::Add => 1,
            Blend::Multiply => 2,
            other => return Err(RenderError::Unsupported(format!("the blend {other:?}"))),
        };
        let variant = Variant {
            layout: call.layout,
            samplers: call.textures.len().next_power_of_two(),
            mixed: call.textures.len() + usize::from(call.has_solids) > 1,
        };
        if let Some((_, pipelines)) = self.items.iter().find(|(known, _)| *known == variant) {
            return Ok(pipelines[blend]);
        }
        let pipelines = variant.pipelines(gl).map_err(RenderError::Backend)?;
        self.items.push((variant, pipelines));
        Ok(pipelines[blend])
    }
}

impl Variant {
    /// One for each blend.
    fn pipelines(self, gl: &mut GlContext) -> Result<[Pipeline; 3], String> {
        let (layout, attributes, buffers): (_, &[_], _) = match self.layout {
            Layout::Quads => ("#define QUAD\n", &QUAD_ATTRIBUTES, 2),
            Layout::Triangles => ("", &TRIANGLE_ATTRIBUTES, 1),
            other => return Err(format!("no shader reads the layout {other:?}")),
        };
        let mixed = if self.mixed { "#define MIXED\n" } else { "" };
        let defines = format!("{layout}{mixed}#define SAMPLERS {}\n", self.samplers);
        let [vertex, fragment] = [include_str!("item.vert"), include_str!("item.frag")]
            .map(|source| [&defines, source].concat());
        let uniforms = vec![
            UniformDesc::new("axes", UniformType::Float4),
            UniformDesc::new("offset", UniformType::Float2),
            UniformDesc::new("target_size", UniformType::Float2),
            UniformDesc::new("textures", UniformType::Float3).array(self.samplers),
        ];
        let shader = compile(gl, &vertex, &fragment, uniforms, self.samplers)?;
        let buffers = vec![BufferLayout::default(); buffers];
        let uncovered = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let factors = [
            (BlendFactor::One, uncovered),
            (BlendFactor::One, BlendFactor::One),
            (BlendFactor::Value(BlendValue::DestinationColor), uncovered),
        ];
        Ok(factors.map(|(source, destination)| {
            let params = PipelineParams {
                color_blend: Some(BlendState::new(Equation::Add, source, destination)),
                ..PipelineParams::default()
            };
            gl.new_pipeline(&buffers, attributes, shader, params)
        }))
    }
}

fn compile(
    gl: &mut GlContext,
    vertex: &str,
    fragment: &str,
    uniforms: Vec<UniformDesc>,
    samplers: usize,
) -> Result<ShaderId, String> {
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: (0..samplers).map(|slot| format!("picture{slot}")).collect(),
    };
    let (vertex, fragment) = (
        ["#version 100\n", vertex].concat(),
        [FRAGMENT_PRELUDE, fragment].concat(),
    );
    gl.new_shader(
        ShaderSource::Glsl {
            vertex: &vertex,
            fragment: &fragment,
        },
        meta,
    )
    .map_err(|error| {
        error
            .to_string()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    })
}
