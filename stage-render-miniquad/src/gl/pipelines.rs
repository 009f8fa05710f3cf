//! The shaders, and the layouts that feed them.

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, GlContext, Pipeline,
    PipelineParams, RenderingBackend, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat,
};
use stage_core::{Blend, RenderError};

use super::geometry::Layout;

/// The uniforms of `item.vert`, in its order.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Uniforms {
    pub(super) axes: [f32; 4],
    pub(super) offset: [f32; 2],
    pub(super) target_size: [f32; 2],
    pub(super) texture_size: [f32; 2],
    pub(super) texel_nudge: f32,
}

const UNIFORMS: [(&str, UniformType); 5] = [
    ("axes", UniformType::Float4),
    ("offset", UniformType::Float2),
    ("target_size", UniformType::Float2),
    ("texture_size", UniformType::Float2),
    ("texel_nudge", UniformType::Float1),
];

/// A triangle's vertex has them all, and a quad's all but the last.
const ATTRIBUTES: [VertexAttribute; 4] = [
    VertexAttribute::new("pos", VertexFormat::Float2),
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

const COPY_FRAGMENT: &str = "uniform sampler2D picture;
varying vec2 uv;
void main() {
    gl_FragColor = texture2D(picture, uv);
}";

pub(super) struct Pipelines {
    quads: [Pipeline; 3],
    triangles: [Pipeline; 3],
    /// Stretches a picture over the window, from the corners of the unit square.
    pub(super) copy: Pipeline,
}

impl Pipelines {
    pub(super) fn new(gl: &mut GlContext) -> Result<Self, String> {
        let mut items = |defines: &str, attributes: &[VertexAttribute]| {
            let vertex = [defines, include_str!("item.vert")].concat();
            let shader = compile(gl, &vertex, include_str!("item.frag"), &UNIFORMS)?;
            let uncovered = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
            let factors = [
                (BlendFactor::One, uncovered),
                (BlendFactor::One, BlendFactor::One),
                (BlendFactor::Value(BlendValue::DestinationColor), uncovered),
            ];
            Ok::<_, String>(factors.map(|(source, destination)| {
                let color_blend = Some(BlendState::new(Equation::Add, source, destination));
                let params = PipelineParams {
                    color_blend,
                    ..PipelineParams::default()
                };
                gl.new_pipeline(&[BufferLayout::default()], attributes, shader, params)
            }))
        };
        let (quads, triangles) = (
            items("#define QUAD\n", &ATTRIBUTES[..3])?,
            items("", &ATTRIBUTES)?,
        );
        let shader = compile(gl, COPY_VERTEX, COPY_FRAGMENT, &[])?;
        let copy = gl.new_pipeline(
            &[BufferLayout::default()],
            &ATTRIBUTES[..1],
            shader,
            PipelineParams::default(),
        );
        Ok(Self {
            quads,
            triangles,
            copy,
        })
    }

    pub(super) fn get(&self, layout: Layout, blend: Blend) -> Result<Pipeline, RenderError> {
        let [normal, add, multiply] = match layout {
            Layout::Quads => self.quads,
            Layout::Triangles => self.triangles,
        };
        match blend {
            Blend::Normal => Ok(normal),
            Blend::Add => Ok(add),
            Blend::Multiply => Ok(multiply),
            other => Err(RenderError::Unsupported(format!("the blend {other:?}"))),
        }
    }
}

fn compile(
    gl: &mut GlContext,
    vertex: &str,
    fragment: &str,
    uniforms: &[(&str, UniformType)],
) -> Result<ShaderId, String> {
    let uniforms = uniforms
        .iter()
        .map(|&(name, kind)| UniformDesc::new(name, kind))
        .collect();
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: vec!["picture".into()],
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
