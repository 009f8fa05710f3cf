//! Compiles the program of a shaded call, and gives it its uniforms and textures.

use miniquad::{
    BufferId, RenderingBackend, TextureId, UniformDesc, UniformType, VertexAttribute, VertexFormat,
};
use stage_core::glam::{Affine2, Vec2};
use stage_core::shader::{Emitted, Shader};
use stage_core::{Region, RenderError, RenderStats, Resources, TextureFrame};
use stage_gpu::{
    CallInputs, DrawCall, MAX_TEXTURES, MAX_VECTORS, ProgramCache, ScreenLevels, ShadedCall,
    sampler_frame,
};

use super::screen::ScreenCopy;
use super::source::{self, VECTORS};
use crate::gl::copier::Copier;
use crate::gl::program::{Program, place_uniforms};
use crate::gl::target::Destination;
use crate::gl::textures::{Bound, Reader, Textures};

const ATTRIBUTES: [VertexAttribute; 5] = [
    VertexAttribute::new("point", VertexFormat::Float4),
    VertexAttribute::new("colors", VertexFormat::Float4),
    VertexAttribute::new("frame", VertexFormat::Float4),
    VertexAttribute::new("source", VertexFormat::Short4),
    VertexAttribute::new("extra", VertexFormat::Float3),
];

#[derive(Default)]
pub(in crate::gl) struct Shading {
    /// A driver's refusal is kept too, as compiling is slow.
    programs: ProgramCache<Result<Compiled, RenderError>>,
    inputs: CallInputs,
    /// In the order of `compile`.
    uniforms: Vec<[f32; 4]>,
    screen: ScreenCopy,
}

struct Compiled {
    program: Program,
    emitted: Option<Emitted>,
}

impl Shading {
    /// Makes the copy of the screen, if this call needs a new one.
    pub(in crate::gl) fn copy_screen(
        &mut self,
        gl: &mut dyn RenderingBackend,
        tools: (&mut Textures, &mut Copier),
        (shading, to): (&ShadedCall<'_>, &Destination),
        stats: &mut RenderStats,
    ) -> Result<(), RenderError> {
        let Some(shader) = shading.batch.shader().filter(|_| shading.copies_screen) else {
            return Ok(());
        };
        let levels = ScreenLevels::new(shader, to.screen_size());
        stats.draw_calls += levels.count() as usize;
        self.screen.update(gl, tools, to, levels)?;
        to.bind(gl);
        Ok(())
    }

    /// Applies the pipeline, the bindings and the uniforms of a call.
    pub(in crate::gl) fn apply(
        &mut self,
        gl: &mut dyn RenderingBackend,
        (textures, resources): (&mut Textures, &Resources),
        (call, shading): (&DrawCall<'_, BufferId>, &ShadedCall<'_>),
        (to, to_pixels): (&Destination, Affine2),
        stats: &mut RenderStats,
    ) -> Result<(), RenderError> {
        let compiled = (self.programs).get(call, shading, || compile(gl, call, shading));
        let Compiled { program, emitted } = compiled.as_mut().map_err(|error| error.clone())?;
        let shader = shading.batch.shader();
        let samplers = shader.map_or(&[][..], Shader::samplers);

        let (uniforms, viewport) = (&mut self.uniforms, to.screen.viewport());
        let (mut units, white) = ([textures.white; MAX_TEXTURES], textures.white);
        let [even, odd] = self.screen.targets.each_ref().map(|target| match target {
            Some(target) => (target.texture, target.size.as_vec2()),
            None => (white, Vec2::ONE),
        });
        uniforms.clear();
        uniforms.extend([
            to_pixels.matrix2.to_cols_array(),
            pair(to_pixels.translation, to.target.size.as_vec2()),
            pair(viewport.min, viewport.size()),
            pair(even.1, odd.1),
        ]);
        uniforms.extend_from_slice(shading.shared_values().as_chunks().0);

        let reader = match samplers.iter().any(|sampler| sampler.linear == Some(true)) {
            true => Reader::SmoothMaterial,
            false => Reader::Material,
        };
        let mut bind = |texture| textures.get(gl, (texture, reader), resources, stats);
        for (slot, unit) in units.iter_mut().enumerate().take(call.samplers()) {
            let bound = call
                .textures
                .get(slot)
                .copied()
                .map(&mut bind)
                .transpose()?;
            *unit = bound.map_or(white, |bound| bound.id);
            uniforms.push(bound.map_or([1.0, 1.0, 0.0, 0.0], |bound| image(bound, None)));
        }
        let own_units = &mut units[call.samplers()..];
        for (index, sampler) in samplers.iter().enumerate() {
            let vectors;
            (own_units[index], vectors) = match (shading.batch.textures().get(index), shader) {
                (_, Some(shader)) if sampler.is_screen => {
                    let last = ScreenLevels::new(shader, to.screen_size()).count() - 1;
                    (even.0, [[last as f32; 4]; 3])
                }
                (Some(Some(region)), _) => sampled(region, bind(region.texture())?, sampler.linear),
                _ => (white, [[1.0; 4]; 3]),
            };
            uniforms.extend(vectors);
        }
        if let Some(unit) = own_units.get_mut(samplers.len()) {
            *unit = odd.0;
        }
        if let Some(emitted) = emitted {
            let constants = self.inputs.constants(shading, emitted, to.screen_size());
            uniforms.extend_from_slice(constants.as_chunks().0);
        }

        let pipeline = program.pipeline(gl, call.blend)?;
        gl.apply_pipeline(&pipeline);
        gl.apply_bindings_from_slice(call.vertex_buffers, *call.index_buffer, &units);
        gl.apply_uniforms_from_bytes(uniforms.as_ptr().cast(), size_of_val(&uniforms[..]));
        Ok(())
    }

    pub(in crate::gl) fn end_frame(
        &mut self,
        gl: &mut dyn RenderingBackend,
        textures: &mut Textures,
    ) {
        self.screen.end_frame(gl, textures);
        self.programs.end_frame(|compiled| {
            if let Ok(compiled) = compiled {
                compiled.program.free(gl);
            }
        });
    }

    pub(in crate::gl) fn program_count(&self) -> usize {
        self.programs.count()
    }
}

fn pair(first: Vec2, second: Vec2) -> [f32; 4] {
    [first.x, first.y, second.x, second.y]
}

/// An `image` of `read.glsl`.
fn image(bound: Bound, linear_hint: Option<bool>) -> [f32; 4] {
    let is_smooth = linear_hint.unwrap_or(bound.is_smooth);
    pair(bound.size.as_vec2(), Vec2::new(f32::from(is_smooth), 0.0))
}

/// The texture and the three vectors of a sampler that reads `region`.
fn sampled(region: &Region, bound: Bound, hint: Option<bool>) -> (TextureId, [[f32; 4]; 3]) {
    let TextureFrame { frame, source, .. } = sampler_frame(region, bound.size);
    let vectors = [
        pair(frame.min, frame.size()),
        pair(source.min, source.max),
        image(bound, hint),
    ];
    (bound.id, vectors)
}

#[cold]
fn compile(
    gl: &mut dyn RenderingBackend,
    call: &DrawCall<'_, BufferId>,
    shading: &ShadedCall<'_>,
) -> Result<Compiled, RenderError> {
    let shader = shading.batch.shader();
    let emitted = shader.map(|shader| shader.glsl(shading.slots));
    let samplers = shader.map_or(0, |shader| shader.samplers().len());
    let arrays = [
        ("screen", 1),
        ("level_textures", 1),
        ("shared_values", MAX_VECTORS),
        ("textures", call.samplers()),
        ("samplers", 3 * samplers),
        (
            "constants",
            emitted.as_ref().map_or(0, Emitted::constant_count),
        ),
    ];
    let mut uniforms = place_uniforms();
    for (name, count) in arrays.into_iter().filter(|&(_, count)| count > 0) {
        uniforms.push(UniformDesc::new(name, UniformType::Float4).array(count));
    }
    let mut attributes = ATTRIBUTES.to_vec();
    let vectors = VECTORS[..shading.vectors()].iter();
    attributes.extend(vectors.map(|name| VertexAttribute::new(name, VertexFormat::Float4)));
    let units =
        call.samplers() + samplers + usize::from(shader.is_some_and(Shader::reads_blurred_screen));

    let [vertex, fragment] = source::write(call, shading, emitted.as_ref());
    match Program::new(gl, [&vertex, &fragment], attributes, uniforms, units) {
        Ok(program) => Ok(Compiled { program, emitted }),
        Err(cause) => {
            let name = shader.map_or("overlay", Shader::name);
            let cause = format!("the graphics driver cannot compile the shader `{name}`: {cause}");
            Err(RenderError::Backend(cause))
        }
    }
}
