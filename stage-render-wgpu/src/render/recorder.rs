//! Records commands, and submits them.

use std::collections::VecDeque;
use std::ops::Range;

use stage_core::{Rect, RenderError};
use stage_gpu::DrawCall;
use wgpu::{CommandEncoder, Device, LoadOp, Queue, RenderPass, RenderPipeline, TextureView};

use super::bindings::{Bindings, Units};
use super::canvas::Canvas;
use super::geometry::{Buffers, Geometry, Handle};
use super::scope::lost;
use super::stream::Stream;
use super::uniforms::Vector;

/// How far the device may fall behind. Each frame that it has not drawn holds on to memory.
const MAX_FRAMES_IN_FLIGHT: usize = 3;

/// All that a draw needs but its vertices.
pub(super) struct State<'a> {
    pub(super) canvas: &'a Canvas,
    pub(super) scissor: Rect,
    pub(super) pipeline: &'a RenderPipeline,
    pub(super) units: &'a Units,
    pub(super) uniforms: &'a [Vector],
}

/// A render pass, with what has been set in it. It lasts until something is drawn elsewhere.
struct OpenPass {
    pass: RenderPass<'static>,
    canvas: Canvas,
    scissor: Option<Rect>,
    pipeline: Option<RenderPipeline>,
    units: Option<Units>,
    uniforms: Vec<Vector>,
    indices: Option<(wgpu::Buffer, u64)>,
}

pub(super) struct Recorder {
    pub(super) device: Device,
    pub(super) queue: Queue,
    pub(super) bindings: Bindings,
    /// It borrows the encoder, and so is dropped first.
    open: Option<OpenPass>,
    encoder: CommandEncoder,
    stream: Stream,
    geometry: Geometry,
    uniform_alignment: u64,
    submissions: u64,
    /// A submission in the middle of this frame was refused.
    has_failed: bool,
    in_flight: VecDeque<wgpu::SubmissionIndex>,
}

impl Recorder {
    pub(super) fn new(device: &Device, queue: &Queue) -> Self {
        let bindings = Bindings::new(device, queue);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            open: None,
            encoder: encoder(device),
            stream: Stream::new(device, &bindings.uniforms_layout),
            bindings,
            geometry: Geometry::default(),
            uniform_alignment: device
                .limits()
                .min_uniform_buffer_offset_alignment
                .max(4)
                .into(),
            submissions: 0,
            has_failed: false,
            in_flight: VecDeque::new(),
        }
    }

    /// Drops what has not been submitted, and every buffer.
    pub(super) fn forget(&mut self) {
        (self.open, self.has_failed) = (None, false);
        self.encoder = encoder(&self.device);
        self.stream = Stream::new(&self.device, &self.bindings.uniforms_layout);
        self.geometry = Geometry::default();
        self.bindings.forget();
    }

    pub(super) fn buffers(&mut self) -> Buffers<'_> {
        Buffers(&mut self.geometry, &mut self.stream)
    }

    /// Numbers the submission that is being recorded.
    pub(super) fn submission(&self) -> u64 {
        self.submissions
    }

    pub(super) fn clear(&mut self, canvas: &Canvas, premultiplied: [u8; 4]) {
        let [r, g, b, a] = premultiplied.map(|channel| f64::from(channel) / 255.0);
        self.open = None;
        let load = LoadOp::Clear(wgpu::Color { r, g, b, a });
        self.open = Some(OpenPass::new(&mut self.encoder, canvas, load));
    }

    /// Runs a shader on every pixel of the scissor.
    pub(super) fn cover(&mut self, state: &State<'_>) -> Result<(), RenderError> {
        self.apply(state)?.0.pass.draw(ONE_TRIANGLE, 0..1);
        Ok(())
    }

    pub(super) fn draw(
        &mut self,
        state: &State<'_>,
        call: &DrawCall<'_, Handle>,
    ) -> Result<(), RenderError> {
        // Its buffers may never have been written.
        if call.indices.is_empty() {
            return Ok(());
        }
        let (open, geometry) = self.apply(state)?;
        for (slot, vertices) in (0..).zip(call.vertex_buffers) {
            open.pass.set_vertex_buffer(slot, geometry.slice(vertices)?);
        }
        let indices = geometry.slice(call.index_buffer)?;
        let place = (indices.buffer(), indices.offset());
        if open
            .indices
            .as_ref()
            .map(|(buffer, offset)| (buffer, *offset))
            != Some(place)
        {
            open.indices = Some((place.0.clone(), place.1));
            (open.pass).set_index_buffer(indices, wgpu::IndexFormat::Uint16);
        }
        open.pass.draw_indexed(call.indices.clone(), 0, 0..1);
        Ok(())
    }

    /// Sends what has been recorded, so that a texture which it reads can be changed.
    pub(super) fn submit(&mut self) -> Option<wgpu::SubmissionIndex> {
        self.open = None;
        let mut uploads = encoder(&self.device);
        self.stream.flush(&mut uploads);
        let draws = std::mem::replace(&mut self.encoder, encoder(&self.device));
        self.submissions += 1;
        let index = self.queue.submit([uploads.finish(), draws.finish()]);
        self.has_failed |= index.is_none();
        index
    }

    pub(super) fn end_frame(&mut self) -> Result<(), RenderError> {
        self.open = None;
        (self.geometry).settle(&self.device, &mut self.encoder, self.stream.frame());
        let index = self
            .submit()
            .filter(|_| !self.has_failed)
            .ok_or_else(lost)?;
        self.stream.end_frame();
        self.bindings.end_frame();
        self.in_flight.push_back(index);
        if self.in_flight.len() > MAX_FRAMES_IN_FLIGHT {
            let oldest = wgpu::PollType::Wait {
                submission_index: self.in_flight.pop_front(),
                timeout: None,
            };
            self.device.poll(oldest).map_err(|_| lost())?;
        }
        Ok(())
    }

    /// Sets whatever differs from the last draw.
    fn apply(&mut self, state: &State<'_>) -> Result<(&mut OpenPass, &Geometry), RenderError> {
        self.open.take_if(|open| open.canvas != *state.canvas);
        let resume = || OpenPass::new(&mut self.encoder, state.canvas, LoadOp::Load);
        let open = self.open.get_or_insert_with(resume);
        if open.scissor.replace(state.scissor) != Some(state.scissor) {
            let corner = state.scissor.min.as_uvec2().min(state.canvas.size);
            let size = state
                .scissor
                .max
                .as_uvec2()
                .clamp(corner, state.canvas.size)
                - corner;
            (open.pass).set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
        if open.pipeline.as_ref() != Some(state.pipeline) {
            open.pass.set_pipeline(state.pipeline);
            open.pipeline = Some(state.pipeline.clone());
        }
        if open.units.as_ref() != Some(state.units) {
            (open.pass).set_bind_group(0, &self.bindings.textures(state.units), &[]);
            open.units = Some(state.units.clone());
        }
        if open.uniforms != state.uniforms {
            let bytes = bytemuck::cast_slice(state.uniforms);
            let (page, offset) = self.stream.write(bytes, self.uniform_alignment)?;
            (open.pass).set_bind_group(1, &page.uniforms, &[offset as u32; 2]);
            state.uniforms.clone_into(&mut open.uniforms);
        }
        Ok((open, &self.geometry))
    }
}

/// The vertices that `cover.wgsl` makes.
pub(super) const ONE_TRIANGLE: Range<u32> = 0..3;

impl OpenPass {
    fn new(encoder: &mut CommandEncoder, canvas: &Canvas, load: LoadOp<wgpu::Color>) -> Self {
        Self {
            pass: begin_pass(encoder, &canvas.view, load),
            canvas: canvas.clone(),
            scissor: None,
            pipeline: None,
            units: None,
            uniforms: Vec::new(),
            indices: None,
        }
    }
}

pub(super) fn encoder(device: &Device) -> CommandEncoder {
    device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
        label: Some("stage"),
    })
}

pub(crate) fn begin_pass(
    encoder: &mut CommandEncoder,
    view: &TextureView,
    load: LoadOp<wgpu::Color>,
) -> RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load,
            store: wgpu::StoreOp::Store,
        },
    };
    let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("stage"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.forget_lifetime()
}
