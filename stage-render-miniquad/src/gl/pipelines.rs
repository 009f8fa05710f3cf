//! The shaders of plain items, and the layouts that feed them.

use miniquad::{
    BufferId, Pipeline, RenderingBackend, UniformDesc, UniformType, VertexAttribute, VertexFormat,
};
use stage_core::RenderError;
use stage_gpu::{DrawCall, Layout, MAX_TEXTURES};

use super::program::{BEST_PRECISION, Program, place_uniforms};

/// The uniforms of `place.glsl` and `item.vert`, in their order.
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

/// Mixed variants are compiled when they are first needed.
pub(super) struct Pipelines(Vec<(Variant, Program)>);

impl Pipelines {
    pub(super) fn new(gl: &mut dyn RenderingBackend) -> Result<Self, String> {
        let mut programs = Vec::new();
        for layout in [Layout::Quads, Layout::Triangles] {
            let plain = Variant {
                layout,
                samplers: 1,
                mixed: false,
            };
            programs.push((plain, plain.compile(gl)?));
        }
        Ok(Self(programs))
    }

    pub(super) fn get(
        &mut self,
        gl: &mut dyn RenderingBackend,
        call: &DrawCall<'_, BufferId>,
    ) -> Result<Pipeline, RenderError> {
        let variant = Variant {
            layout: call.layout,
            samplers: call.samplers(),
            mixed: call.is_mixed(),
        };
        let known = self.0.iter().position(|(known, _)| *known == variant);
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            let program = variant.compile(gl).map_err(RenderError::Backend)?;
            self.0.push((variant, program));
        }
        self.0[index].1.pipeline(gl, call.blend)
    }
}

impl Variant {
    fn compile(self, gl: &mut dyn RenderingBackend) -> Result<Program, String> {
        let (layout, attributes): (_, &[_]) = match self.layout {
            Layout::Quads => ("#define QUAD\n", &QUAD_ATTRIBUTES),
            Layout::Triangles => ("", &TRIANGLE_ATTRIBUTES),
            other => return Err(format!("no shader reads the layout {other:?}")),
        };
        let mixed = if self.mixed { "#define MIXED\n" } else { "" };
        let defines = format!("{layout}{mixed}#define SAMPLERS {}\n", self.samplers);
        let vertex = [
            &defines,
            include_str!("place.glsl"),
            include_str!("item.vert"),
        ]
        .concat();
        let fragment = [&defines, BEST_PRECISION, include_str!("item.frag")].concat();
        let mut uniforms = place_uniforms();
        uniforms.push(UniformDesc::new("textures", UniformType::Float3).array(self.samplers));
        Program::new(
            gl,
            [&vertex, &fragment],
            attributes.to_vec(),
            uniforms,
            self.samplers,
        )
    }
}
