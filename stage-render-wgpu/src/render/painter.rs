//! Turns draw lists and passes into commands.

use stage_core::glam::Affine2;
use stage_core::{
    Color, DrawList, Pass, PassStart, PassState, Rect, RenderError, RenderStats, Resources,
};
use stage_gpu::{CallInputs, ChunkCache, DrawCall, Layout, ProgramCache, ScreenLevels, check_size};
use wgpu::VertexFormat::{Float32x2, Uint16x4, Unorm8x4};

use super::bindings::{Sampling, Units};
use super::canvas::{Canvas, Destination};
use super::copier::Copier;
use super::geometry::Handle;
use super::material::{Material, bind_samplers};
use super::program::{Output, Program};
use super::recorder::{Recorder, State};
use super::screen::ScreenCopy;
use super::source;
use super::textures::Textures;
use super::uniforms::{self, NO_TEXTURE, SCREEN, TEXTURES, Vector};

pub(super) struct Painter {
    pub(super) recorder: Recorder,
    /// Made by the first draw list.
    pub(super) chunks: Option<ChunkCache<Handle>>,
    pub(super) textures: Textures,
    pub(super) materials: ProgramCache<Result<Material, RenderError>>,
    /// Each is for a layout, a number of samplers, and whether slots are mixed.
    plain: Vec<((Layout, usize, bool), Program)>,
    copier: Copier,
    screen: ScreenCopy,
    inputs: CallInputs,
    uniforms: Vec<Vector>,
    pub(super) stats: RenderStats,
}

impl Painter {
    pub(super) fn new(recorder: Recorder, max_side: u32) -> Result<Self, RenderError> {
        Ok(Self {
            copier: Copier::new(&recorder)?,
            recorder,
            chunks: None,
            textures: Textures {
                max_side,
                ..Textures::default()
            },
            materials: ProgramCache::default(),
            plain: Vec::new(),
            screen: ScreenCopy::default(),
            inputs: CallInputs::default(),
            uniforms: Vec::new(),
            stats: RenderStats::default(),
        })
    }

    /// Drops every buffer and texture. After an error of the device, any of them may be invalid, or
    /// have missed an upload.
    pub(super) fn forget(&mut self) {
        self.recorder.forget();
        (self.chunks, self.screen) = Default::default();
        (self.textures.uploaded, self.textures.passes) = Default::default();
    }

    /// Gives the viewport its background, and the bars black.
    pub(super) fn clear(&mut self, to: &Destination, background: Color) -> Result<(), RenderError> {
        let color = background.to_premultiplied();
        if to.viewport_size() == to.canvas.size || background == Color::BLACK {
            self.recorder.clear(&to.canvas, color);
            return Ok(());
        }
        self.recorder.clear(&to.canvas, [0, 0, 0, 255]);
        (self.copier).fill(
            &mut self.recorder,
            (&to.canvas, to.screen.viewport()),
            color,
        )
    }

    pub(super) fn draw_list(
        &mut self,
        to: &Destination,
        list: &DrawList<'_>,
        resources: &Resources,
    ) -> Result<(), RenderError> {
        self.textures.uploaded.compare(resources);
        self.textures.passes.compare(resources);
        // Its calls borrow it while all the rest is needed to draw them.
        let mut chunks =
            (self.chunks.take()).unwrap_or_else(|| ChunkCache::new(&mut self.recorder.buffers()));
        let drawn = list.chunks().try_for_each(|chunk| {
            let to_pixels = to.screen.transform() * chunk.transform();
            (chunks.prepare(&mut self.recorder.buffers(), &chunk, &mut self.stats)?)
                .try_for_each(|call| self.draw_call(&call, (to, to_pixels), resources))
        });
        self.chunks = Some(chunks);
        drawn
    }

    pub(super) fn begin_pass(
        &mut self,
        pass: &Pass,
        outer: &Canvas,
    ) -> Result<PassState, RenderError> {
        check_size(pass.size.max(pass.target.size()), self.textures.max_side)?;
        let make = || Canvas::to_draw_in(&self.recorder.device, pass.target.size());
        let state = self.textures.passes.begin(pass, &mut self.stats, make)?;
        if let (PassState::Open, Some((_, canvas))) = (state, self.textures.passes.innermost()) {
            match pass.start {
                PassStart::Clear(color) => self.recorder.clear(canvas, color.to_premultiplied()),
                PassStart::Copy(corner) => {
                    let to = (canvas, Rect::from_size(pass.size.as_vec2()));
                    (self.copier).copy(&mut self.recorder, (outer, corner.as_vec2()), to)?;
                }
                other => return Err(RenderError::Unsupported(format!("a pass from {other:?}"))),
            }
        }
        Ok(state)
    }

    /// Submits the frame, and lets go of what is no longer needed. wgpu frees that once it is drawn.
    pub(super) fn end_frame(&mut self) -> Result<(), RenderError> {
        self.recorder.end_frame()?;
        if let Some(chunks) = &mut self.chunks {
            chunks.end_frame(&mut self.recorder.buffers());
        }
        self.textures.uploaded.end_frame(drop);
        self.textures.passes.end_frame(drop);
        self.materials.end_frame(drop);
        self.screen.end_frame();
        Ok(())
    }

    fn draw_call(
        &mut self,
        call: &DrawCall<'_, Handle>,
        (to, to_pixels): (&Destination, Affine2),
        resources: &Resources,
    ) -> Result<(), RenderError> {
        let Self {
            recorder,
            textures,
            uniforms,
            stats,
            ..
        } = self;
        let mut units = Units::default();
        uniforms.clear();
        uniforms.extend(uniforms::placement(to_pixels, to.canvas.size));
        uniforms.resize(SCREEN, NO_TEXTURE);
        let smooth = call.shading.map_or(Sampling::Linear, |_| Sampling::Precise);
        for (slot, &texture) in call.textures.iter().enumerate() {
            let found = textures.find(recorder, (texture, resources), stats)?;
            uniforms[TEXTURES + slot] = found.image();
            units[slot] = Some(found.into_unit(smooth));
        }

        let program = if let Some(shading) = &call.shading {
            if let Some(shader) = shading.batch.shader().filter(|_| shading.copies_screen) {
                let levels = ScreenLevels::new(shader, to.viewport_size());
                stats.draw_calls += levels.count() as usize;
                (self.screen).take((recorder, &mut self.copier), to, levels, textures.max_side)?;
            }
            let material =
                (self.materials).get(call, shading, || Material::compile(recorder, call, shading));
            let material = material.as_mut().map_err(|error| error.clone())?;
            material.add_uniforms(uniforms, (shading, &mut self.inputs), (to, &self.screen));
            bind_samplers(
                (&mut units, call.samplers(), uniforms),
                shading,
                (&self.screen, to.viewport_size()),
                |texture| textures.find(recorder, (texture, resources), stats),
            )?;
            &mut material.program
        } else {
            let variant = (call.layout, call.samplers(), call.is_mixed());
            let known = self.plain.iter().position(|(known, _)| *known == variant);
            let index = known.unwrap_or(self.plain.len());
            if known.is_none() {
                self.plain.push((variant, compile_plain(recorder, call)?));
            }
            &mut self.plain[index].1
        };
        let state = State {
            canvas: &to.canvas,
            scissor: to.scissor,
            pipeline: program.pipeline(&recorder.device, Output::on_canvas("shade", call.blend))?,
            units: &units,
            uniforms,
        };
        recorder.draw(&state, call)
    }
}

#[cold]
fn compile_plain(recorder: &Recorder, call: &DrawCall<'_, Handle>) -> Result<Program, RenderError> {
    let buffers: &[&[_]] = match call.layout {
        Layout::Quads => &[&[Float32x2], &[Unorm8x4, Uint16x4]],
        Layout::Triangles => &[&[Float32x2, Unorm8x4, Uint16x4, Float32x2]],
        other => return Err(RenderError::Unsupported(format!("the layout {other:?}"))),
    };
    Program::new(recorder, "plain", &source::plain(call), buffers)
}
