//! Draws one texture onto another, or onto the window.

use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend, TextureId, UniformDesc,
    UniformType, UniformsSource, VertexAttribute, VertexFormat,
};
use stage_core::glam::Vec2;
use stage_core::{Blend, Rect, RenderError};

use super::program::{BEST_PRECISION, Program};
use super::target::Target;

/// Both rectangles are a corner and a size. `to` is in clip space, and `from` in texture coordinates.
const VERTEX: &str = "attribute vec2 pos;
uniform vec4 to;
uniform vec4 from;
varying vec2 uv;
void main() {
    uv = from.xy + pos * from.zw;
    gl_Position = vec4(to.xy + pos * to.zw, 0.0, 1.0);
}";

const COPY: &str = "uniform sampler2D picture0;
varying vec2 uv;
void main() {
    gl_FragColor = texture2D(picture0, uv);
}";

/// Two smooth reads, three quarters of a texel to either side, weigh four texels by 1, 3, 3, 1.
const HALVE: &str = "uniform sampler2D picture0;
uniform vec4 limits;
uniform vec4 spread;
varying vec2 uv;
void main() {
    vec4 at = min(max(uv.xyxy + spread, limits.xyxy), limits.zwzw);
    gl_FragColor = 0.25 * (texture2D(picture0, at.xy) + texture2D(picture0, at.zy)
        + texture2D(picture0, at.xw) + texture2D(picture0, at.zw));
}";

const UNIFORMS: [&str; 4] = ["to", "from", "limits", "spread"];

pub(super) struct Copier {
    copy: Program,
    /// Compiled when it is first needed.
    halve: Option<Program>,
    unit_square: Square,
}

#[derive(Clone, Copy)]
struct Square {
    corners: BufferId,
    indices: BufferId,
}

impl Copier {
    pub(super) fn new(gl: &mut dyn RenderingBackend) -> Result<Self, String> {
        let corners: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let mut buffer = |kind, data| gl.new_buffer(kind, BufferUsage::Immutable, data);
        let unit_square = Square {
            corners: buffer(BufferType::VertexBuffer, BufferSource::slice(&corners)),
            indices: buffer(
                BufferType::IndexBuffer,
                BufferSource::slice(&[0_u16, 1, 2, 0, 2, 3]),
            ),
        };
        let mut copy = compile(gl, COPY)?;
        for blend in [Blend::Replace, Blend::Normal] {
            copy.pipeline(gl, blend)
                .map_err(|error| error.to_string())?;
        }
        Ok(Self {
            copy,
            halve: None,
            unit_square,
        })
    }

    /// A clear keeps to the scissor and the colour mask, which only a pipeline sets.
    pub(super) fn prepare_to_clear(
        &mut self,
        gl: &mut dyn RenderingBackend,
    ) -> Result<(), RenderError> {
        let pipeline = self.copy.pipeline(gl, Blend::Replace)?;
        gl.apply_pipeline(&pipeline);
        Ok(())
    }

    /// Stretches a picture over the open pass. Its first row is its top, and a window's is its bottom.
    pub(super) fn show(&mut self, gl: &mut dyn RenderingBackend, picture: &Target, blend: Blend) {
        let uniforms = [
            [-1.0, 1.0, 2.0, -2.0],
            [0.0, 0.0, 1.0, 1.0],
            [0.0; 4],
            [0.0; 4],
        ];
        // Its pipelines were made at the start.
        _ = (self.unit_square).draw(gl, (&mut self.copy, blend), picture.texture, uniforms);
    }

    /// Fills an area of one target with the texels of another, from `corner` on. It binds the first.
    pub(super) fn copy(
        &mut self,
        gl: &mut dyn RenderingBackend,
        (from, corner): (&Target, Vec2),
        (to, area): (&Target, Rect),
    ) -> Result<(), RenderError> {
        let read = Rect::from_pos_size(corner, area.size());
        let uniforms = [
            in_clip_space(to, area),
            in_texture(from, read),
            [0.0; 4],
            [0.0; 4],
        ];
        to.bind(gl);
        (self.unit_square).draw(gl, (&mut self.copy, Blend::Replace), from.texture, uniforms)
    }

    /// Blurs an area of a smooth target into one of half its size, rounded up. It binds the second.
    pub(super) fn halve(
        &mut self,
        gl: &mut dyn RenderingBackend,
        (from, source): (&Target, Rect),
        (to, area): (&Target, Rect),
    ) -> Result<(), RenderError> {
        let program = match &mut self.halve {
            Some(program) => program,
            none => none.insert(compile(gl, HALVE).map_err(RenderError::Backend)?),
        };
        let texel = from.size.as_vec2().recip();
        let (least, most) = ((source.min + 0.5) * texel, (source.max - 0.5) * texel);
        let Vec2 { x, y } = texel * 0.75;
        let uniforms = [
            in_clip_space(to, area),
            in_texture(from, Rect::from_pos_size(source.min, area.size() * 2.0)),
            [least.x, least.y, most.x, most.y],
            [-x, -y, x, y],
        ];
        to.bind(gl);
        self.unit_square
            .draw(gl, (program, Blend::Replace), from.texture, uniforms)
    }
}

impl Square {
    fn draw(
        self,
        gl: &mut dyn RenderingBackend,
        (program, blend): (&mut Program, Blend),
        texture: TextureId,
        uniforms: [[f32; 4]; UNIFORMS.len()],
    ) -> Result<(), RenderError> {
        let pipeline = program.pipeline(gl, blend)?;
        gl.apply_pipeline(&pipeline);
        gl.apply_bindings_from_slice(&[self.corners], self.indices, &[texture]);
        gl.apply_uniforms(UniformsSource::table(&uniforms));
        gl.draw(0, 6, 1);
        Ok(())
    }
}

fn in_texture(target: &Target, area: Rect) -> [f32; 4] {
    let [corner, size] = [area.min, area.size()].map(|part| part / target.size.as_vec2());
    [corner.x, corner.y, size.x, size.y]
}

fn in_clip_space(target: &Target, area: Rect) -> [f32; 4] {
    let [x, y, width, height] = in_texture(target, area).map(|part| part * 2.0);
    [x - 1.0, y - 1.0, width, height]
}

fn compile(gl: &mut dyn RenderingBackend, fragment: &str) -> Result<Program, String> {
    let attributes = vec![VertexAttribute::new("pos", VertexFormat::Float2)];
    let uniforms = UNIFORMS.map(|name| UniformDesc::new(name, UniformType::Float4));
    let fragment = [BEST_PRECISION, fragment].concat();
    Program::new(gl, [VERTEX, &fragment], attributes, uniforms.into(), 1)
}
